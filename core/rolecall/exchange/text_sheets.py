"""Finds the characters in typed text: where each begins, and which label each line has."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from rolecall.errors import RolecallError
from rolecall.exchange.drafts import (
    GROUP_LABELS,
    MOST_FACTS,
    NAME_LABELS,
    NOTE_LABELS,
    Draft,
    ParsedLine,
    SheetParsers,
    is_blank,
)
from rolecall.exchange.markup_reader import Line, lines
from rolecall.gamekit.parsing.parser import BLANK
from rolecall.model import Character
from rolecall.progress import watched
from rolecall.text import fold

_SHORT_FIELDS = {*NAME_LABELS, "player", "class", "race", "species"}
_LISTS = {*NOTE_LABELS, "gear", "equipment", "inventory"}
_PROSE = re.compile(r"(?: [^\W\d_]++){2}")
_MOST_LINES = 1_000_000


class _Block(Struct):
    """A paragraph. Unless it is `named` outright, it may turn out to be more of the character before it."""

    draft: Draft
    named: bool = False
    firm: bool = False


def read(desk: SheetParsers, text: str) -> list[Character]:
    if text.count("\n") > _MOST_LINES:
        raise RolecallError(f"{desk.name} has more than the limit of {_MOST_LINES:,} lines.")
    reader = _Reader(desk)
    found = list(_paired(lines(text)))
    for place, line in enumerate(watched(found)):
        reader.take(line, found[place + 1] if place + 1 < len(found) else Line(0, ""))
    return desk.finish(_joined(desk, reader.blocks), reader.hint)


def _paired(found: Iterable[Line]) -> Iterator[Line]:
    """Makes one line of a row of labels over a row of numbers."""
    held: Line | None = None
    for line in found:
        if held and not line.verbatim and not held.verbatim and re.fullmatch(r"[\d |%+/-]+", line.text):
            labels, values = (
                [cell.strip() for cell in each.split("|" if "|" in each else None)]
                for each in (held.text, line.text)
            )
            if len(labels) == len(values) > 2:
                held = replace(held, text=", ".join(map(" ".join, zip(labels, values, strict=True))))
                continue
        if held:
            yield held
        held = line
    if held:
        yield held


def _labelled(text: str) -> tuple[str, str]:
    found = re.match(r"([^:\"]{1,60}?) ?[:=\uff1a] ?", text)
    return (found[1], text[found.end() :]) if found else ("", text)


class _Reader:
    def __init__(self, desk: SheetParsers) -> None:
        self.desk = desk
        self.blocks: list[_Block] = []
        self.hint = ""  # a game that is named outside any sheet
        self._game = ""  # whose heading the line is under
        self._list = ""  # the label that the lines below may belong to
        self._inline = False

    def _begin(self, where: str, name: str = "", named: bool = False) -> None:
        self.blocks.append(_Block(Draft(where, name), named))
        self._game = self._list = ""

    def take(self, line: Line, following: Line) -> None:
        where, desk = f"{self.desk.name}, line {line.number}", self.desk
        if not self.blocks:
            self._begin(where)
        block = self.blocks[-1]
        label, value = _labelled(line.text)
        inline, self._inline = self._inline, False
        if line.verbatim:
            block.draft.note(line.text)
        elif line.heading and following.text.startswith("Kind: ") and not following.verbatim:
            self._begin(where, line.text, named=True)
        elif self._list and line.bullet and (self._game or fold(self._list) == "counters"):
            self._field(where, self._list, line.text, line.text)
        elif line.heading and (game := desk.game_called(line.text)) and self._heads_a_sheet(game, line):
            self._list = ""
        elif fold(label) in NAME_LABELS:
            if block.draft.name or line.gap or block.named:
                self._begin(where)
            self.blocks[-1].named = not is_blank(value)
            self._field(where, label, value, line.text)
        elif (
            desk.knows(label or line.text) and is_blank(value if label else "") and not line.text[0].isdigit()
        ):
            if line.gap and not self._game and block.firm:
                self._begin(where)
            self._list = label or line.text
        else:
            self._line(where, line, following, inline)

    def _heads_a_sheet(self, game: str, line: Line) -> bool:
        block = self.blocks[-1]
        if "kind" in block.draft.own and block.named:
            self._game, block.draft.exact = game, True
            if game not in block.draft.games:
                block.draft.games.append(game)
        elif self.desk.knows(line.text):
            return False
        else:
            self.hint = game
        return True

    def _line(self, where: str, line: Line, following: Line, inline: bool) -> None:
        desk, block = self.desk, self.blocks[-1]
        label, value = _labelled(line.text)
        known = bool(label) and desk.knows(label)
        said = desk.read(where, *((label, value) if known else ("", line.text)), line.text, self._game)
        fresh = line.gap or inline or bool(not self._game and re.match(r"(?i)H[DP] ?\d", value))
        if label and not known and not said.firm and (fresh or not block.firm):
            rest = desk.read(where, "", value, line.text)
            if (rest.firm or desk.asked in rest.facts) and (fresh or not block.draft.name):
                self._begin(where, label, named=True)
                self._keep(rest)
                self._inline = True
                return
        opens = line.gap and not (self._list and (line.bullet or not block.firm))
        titled = line.heading or (opens and not self._game and _could_be_a_name(line))
        if titled and not known and not said.firm and (line.heading or self._apart(said, following)):
            self._begin(where, line.text.rstrip(":"))
            return
        if opens and not self._game and block.firm:
            self._begin(where)
        if known:
            self._list = label if fold(label) in NOTE_LABELS else ""
            self._field(where, label, value, line.text)
        elif self._list and (line.bullet or not (label or line.gap)) and (not said.firm or self._holds(line)):
            self._field(where, self._list, line.text, line.text)
        else:
            self._keep(said)

    def _holds(self, line: Line) -> bool:
        """Whether the list above claims a line that would also pass for a role or a figure."""
        key = fold(self._list)
        if key in NOTE_LABELS and line.text.endswith((".", "!", "?")):
            return bool(_PROSE.search(line.text[:500]))
        return line.bullet and key in _LISTS and not self.desk.knows(line.text.partition(" ")[0])

    def _apart(self, said: ParsedLine, following: Line) -> bool:
        """Whether a line such as "Thug 2" is a name, and not the first of a list of its like."""
        if not said.facts:
            return True
        below = self.desk.read(f"{self.desk.name}, line {following.number}", *_labelled(following.text), "")
        return below.firm and (following.bullet or not below.facts.keys() <= said.facts.keys())

    def _field(self, where: str, label: str, value: str, text: str) -> None:
        draft, key = self.blocks[-1].draft, fold(label)
        clauses: list[tuple[str, str]] = []
        if key in _SHORT_FIELDS and not self._game and "kind" not in draft.own:
            value, clauses = self._clauses(value)
        if key in NAME_LABELS:
            draft.name = "" if is_blank(value) else value
        elif key in NOTE_LABELS:
            draft.note(value)
        elif not self.desk.fill(draft, label, value):
            self._keep(
                self.desk.read(where, label, value, f"{label}: {value}" if clauses else text, self._game)
            )
        for more, rest in clauses:
            self._field(where, more, rest, f"{more}: {rest}")

    def _clauses(self, value: str) -> tuple[str, list[tuple[str, str]]]:
        """Splits `Kara, Class: Soldier | Level 2` at each label."""
        marks = re.finditer(r"(?:[,;|] ?| )([^\W\d_]{2,12})(:|(?= \d))", value[:500])
        cuts = [m for m in marks if self.desk.knows(m[1]) and (m[2] or m[0][0] != " ")]
        ends = [*(cut.start() for cut in cuts), len(value)]
        clauses = [
            (cut[1], value[cut.end() : end].strip(" ,;|")) for cut, end in zip(cuts, ends[1:], strict=True)
        ]
        return value[: ends[0]].strip(" |") if cuts else value, clauses

    def _keep(self, said: ParsedLine) -> None:
        block = self.blocks[-1]
        if any(fact.key == BLANK for facts in said.facts.values() for fact in facts):
            return
        block.draft.add(said)
        block.firm = block.firm or said.firm or bool(said.facts)


def _could_be_a_name(line: Line) -> bool:
    text = line.text.removesuffix(":")
    return (
        not line.bullet and len(text.split()) <= 6 and ":" not in text and not text.endswith((".", "!", "?"))
    )


def _joined(desk: SheetParsers, blocks: list[_Block]) -> list[Draft]:
    drafts: list[Draft] = []
    opening = Draft("")  # whatever comes before the first character
    for block in blocks:
        draft = block.draft
        if block.named or (block.firm and (not drafts or _another(desk, drafts[-1], draft))):
            drafts.append(draft)
        else:
            _absorb(drafts[-1] if drafts else opening, draft)
    if drafts:
        drafts[0].said[:0] = opening.said
        drafts[0].own = opening.own | drafts[0].own
        for draft in drafts:
            draft.games = draft.games or opening.games
    return drafts


def _another(desk: SheetParsers, held: Draft, more: Draft) -> bool:
    if any(len(facts) > MOST_FACTS for facts in held.facts.values()):
        return False  # it is going to be refused
    old, new = held.shown(), more.shown()
    if held.own.keys() & more.own.keys() or (old and new and not set(old) & set(new)):
        return True
    games = new or old or list(more.facts)
    return any(
        desk.forms[game].another(held.facts.get(game, ()), more.facts.get(game, ()), bool(more.name))
        for game in games
    )


def _absorb(draft: Draft, more: Draft) -> None:
    if more.name and fold(more.name) not in GROUP_LABELS:
        draft.note(more.name)
    for said in more.said:
        draft.add(said)
    for field, value in more.own.items():
        if draft.own.setdefault(field, value) != value:
            draft.note(f"{field.capitalize()}: {value}")
    draft.games += [game for game in more.games if game not in draft.games]
