"""Finds the characters in typed text: where each begins, and which label each line has."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from rolecall.errors import RolecallError
from rolecall.exchange.drafts import (
    GROUP_LABELS,
    MAX_FACTS,
    NAME_LABELS,
    NOTE_LABELS,
    Draft,
    ParsedLine,
    SheetParsers,
)
from rolecall.exchange.markup_reader import Line, lines
from rolecall.gamekit.parsing.parser import BLANK
from rolecall.gamekit.parsing.tokens import is_blank
from rolecall.model import Character
from rolecall.progress import watched
from rolecall.structs import replace
from rolecall.text import fold

_SHORT_FIELDS = {*NAME_LABELS, "player", "class", "race", "species"}
_LISTS = {*NOTE_LABELS, "gear", "equipment", "inventory"}
_PROSE = re.compile(r"(?: [^\W\d_]++){2}")
_MAX_LINES = 1_000_000


class _Block(Struct):
    """A paragraph, which may turn out to continue the character before it.

    `named` is set if it states a character's name, and `has_fields` if some game has read a field in it.
    """

    draft: Draft
    named: bool = False
    has_fields: bool = False


def read(parsers: SheetParsers, text: str) -> list[Character]:
    """Returns the characters in typed or pasted text."""
    if text.count("\n") > _MAX_LINES:
        raise RolecallError(f"{parsers.name} has more than the limit of {_MAX_LINES:,} lines.")
    reader = _Reader(parsers)
    found = list(_merge_label_rows(lines(text)))
    for place, line in enumerate(watched(found)):
        reader.read_line(line, found[place + 1] if place + 1 < len(found) else Line(0, ""))
    return parsers.build_characters(_merge_blocks(parsers, reader.blocks), reader.hint)


def _merge_label_rows(source: Iterable[Line]) -> Iterator[Line]:
    """Yields the lines, merging each row of labels with a row of numbers under it into one line."""
    previous: Line | None = None
    for line in source:
        if (
            previous
            and not line.verbatim
            and not previous.verbatim
            and re.fullmatch(r"[\d |%+/-]+", line.text)
        ):
            labels, values = (
                [cell.strip() for cell in each.split("|" if "|" in each else None)]
                for each in (previous.text, line.text)
            )
            if len(labels) == len(values) > 2:
                previous = replace(previous, text=", ".join(map(" ".join, zip(labels, values, strict=True))))
                continue
        if previous:
            yield previous
        previous = line
    if previous:
        yield previous


def _split_label(text: str) -> tuple[str, str]:
    """Splits "label: value" into its two parts. The label is "" if the line has none."""
    found = re.match(r"([^:\"]{1,60}?) ?[:=\uff1a] ?", text)
    return (found[1], text[found.end() :]) if found else ("", text)


class _Reader:
    """Groups lines into blocks, and parses each line into its block's draft."""

    def __init__(self, parsers: SheetParsers) -> None:
        self.parsers = parsers
        self.blocks: list[_Block] = []
        self.hint = ""  # a game that is named outside any sheet
        self._game = ""  # the game whose heading the line is under
        self._list_label = ""  # the label that the lines below may belong to
        self._after_stat_line = False  # whether the last line was a whole stat block, such as "Orc: HD 1"

    def _begin_block(self, where: str, name: str = "", named: bool = False) -> None:
        self.blocks.append(_Block(Draft(where, name), named))
        self._game = self._list_label = ""

    def read_line(self, line: Line, following: Line) -> None:
        """Reads one line, looking ahead to the next to tell names from fields."""
        where, parsers = f"{self.parsers.name}, line {line.number}", self.parsers
        if not self.blocks:
            self._begin_block(where)
        block = self.blocks[-1]
        label, value = _split_label(line.text)
        after_stat_line, self._after_stat_line = self._after_stat_line, False
        if line.verbatim:
            block.draft.note(line.text)
        elif line.heading and following.text.startswith("Kind: ") and not following.verbatim:
            self._begin_block(where, line.text, named=True)
        elif self._list_label and line.bullet and (self._game or fold(self._list_label) == "counters"):
            self._read_field(where, self._list_label, line.text, line.text)
        elif (
            line.heading and (game := parsers.game_called(line.text)) and self._read_game_heading(game, line)
        ):
            self._list_label = ""
        elif fold(label) in NAME_LABELS:
            if block.draft.name or line.gap or block.named:
                self._begin_block(where)
            self.blocks[-1].named = not is_blank(value)
            self._read_field(where, label, value, line.text)
        elif (
            parsers.knows_label(label or line.text)
            and is_blank(value if label else "")
            and not line.text[0].isdigit()
        ):
            if line.gap and not self._game and block.has_fields:
                self._begin_block(where)
            self._list_label = label or line.text
        else:
            self._read_other_line(where, line, following, after_stat_line)

    def _read_game_heading(self, game: str, line: Line) -> bool:
        """Reads a heading that names a game. Returns False if it is a field's label, such as "Roles"."""
        block = self.blocks[-1]
        if "kind" in block.draft.common and block.named:
            self._game, block.draft.exact = game, True
            if game not in block.draft.games:
                block.draft.games.append(game)
        elif self.parsers.knows_label(line.text):
            return False
        else:
            self.hint = game
        return True

    def _read_other_line(self, where: str, line: Line, following: Line, after_stat_line: bool) -> None:
        """Reads any other line: a one-line stat block, a name, a field, a list item or prose."""
        parsers, block = self.parsers, self.blocks[-1]
        label, value = _split_label(line.text)
        known = bool(label) and parsers.knows_label(label)
        parsed = parsers.read(where, *((label, value) if known else ("", line.text)), line.text, self._game)
        fresh = line.gap or after_stat_line or bool(not self._game and re.match(r"(?i)H[DP] ?\d", value))
        if label and not known and not parsed.is_field and (fresh or not block.has_fields):
            rest = parsers.read(where, "", value, line.text)
            if (rest.is_field or parsers.requested_game in rest.facts) and (fresh or not block.draft.name):
                self._begin_block(where, label, named=True)
                self._add_line(rest)
                self._after_stat_line = True
                return
        opens_paragraph = line.gap and not (self._list_label and (line.bullet or not block.has_fields))
        titled = line.heading or (opens_paragraph and not self._game and _could_be_a_name(line))
        if (
            titled
            and not known
            and not parsed.is_field
            and (line.heading or self._is_name(parsed, following))
        ):
            self._begin_block(where, line.text.rstrip(":"))
            return
        if opens_paragraph and not self._game and block.has_fields:
            self._begin_block(where)
        if known:
            self._list_label = label if fold(label) in NOTE_LABELS else ""
            self._read_field(where, label, value, line.text)
        elif (
            self._list_label
            and (line.bullet or not (label or line.gap))
            and (not parsed.is_field or self._belongs_to_list(line))
        ):
            self._read_field(where, self._list_label, line.text, line.text)
        else:
            self._add_line(parsed)

    def _belongs_to_list(self, line: Line) -> bool:
        """Returns whether a line that could pass for a role or a figure belongs to the list above it."""
        key = fold(self._list_label)
        if key in NOTE_LABELS and line.text.endswith((".", "!", "?")):
            return bool(_PROSE.search(line.text[:500]))
        return line.bullet and key in _LISTS and not self.parsers.knows_label(line.text.partition(" ")[0])

    def _is_name(self, parsed: ParsedLine, following: Line) -> bool:
        """Returns whether a line such as "Thug 2" is a name, and not the first in a list of similar lines."""
        if not parsed.facts:
            return True
        below = self.parsers.read(
            f"{self.parsers.name}, line {following.number}", *_split_label(following.text), ""
        )
        return below.is_field and (following.bullet or not below.facts.keys() <= parsed.facts.keys())

    def _read_field(self, where: str, label: str, value: str, text: str) -> None:
        draft, key = self.blocks[-1].draft, fold(label)
        clauses: list[tuple[str, str]] = []
        if key in _SHORT_FIELDS and not self._game and "kind" not in draft.common:
            value, clauses = self._split_clauses(value)
        if key in NAME_LABELS:
            draft.name = "" if is_blank(value) else value
        elif key in NOTE_LABELS:
            draft.note(value)
        elif not self.parsers.set_common_field(draft, label, value):
            self._add_line(
                self.parsers.read(where, label, value, f"{label}: {value}" if clauses else text, self._game)
            )
        for clause_label, clause_value in clauses:
            self._read_field(where, clause_label, clause_value, f"{clause_label}: {clause_value}")

    def _split_clauses(self, value: str) -> tuple[str, list[tuple[str, str]]]:
        """Splits `Kara, Class: Soldier | Level 2` at each label."""
        marks = re.finditer(r"(?:[,;|] ?| )([^\W\d_]{2,12})(:|(?= \d))", value[:500])
        cuts = [m for m in marks if self.parsers.knows_label(m[1]) and (m[2] or m[0][0] != " ")]
        ends = [*(cut.start() for cut in cuts), len(value)]
        clauses = [
            (cut[1], value[cut.end() : end].strip(" ,;|")) for cut, end in zip(cuts, ends[1:], strict=True)
        ]
        return value[: ends[0]].strip(" |") if cuts else value, clauses

    def _add_line(self, parsed: ParsedLine) -> None:
        """Adds a parsed line to the current block, unless it is an unfilled line of a form."""
        block = self.blocks[-1]
        if any(fact.key == BLANK for facts in parsed.facts.values() for fact in facts):
            return
        block.draft.add(parsed)
        block.has_fields = block.has_fields or parsed.is_field or bool(parsed.facts)


def _could_be_a_name(line: Line) -> bool:
    text = line.text.removesuffix(":")
    return (
        not line.bullet and len(text.split()) <= 6 and ":" not in text and not text.endswith((".", "!", "?"))
    )


def _merge_blocks(parsers: SheetParsers, blocks: list[_Block]) -> list[Draft]:
    """Returns one draft for each character, merging every block into the character that it continues."""
    drafts: list[Draft] = []
    preamble = Draft("")  # whatever comes before the first character
    for block in blocks:
        draft = block.draft
        if block.named or (
            block.has_fields and (not drafts or _is_new_character(parsers, drafts[-1], draft))
        ):
            drafts.append(draft)
        else:
            _merge_into(drafts[-1] if drafts else preamble, draft)
    if drafts:
        drafts[0].lines[:0] = preamble.lines
        drafts[0].common = preamble.common | drafts[0].common
        for draft in drafts:
            draft.games = draft.games or preamble.games
    return drafts


def _is_new_character(parsers: SheetParsers, current: Draft, following: Draft) -> bool:
    """Returns whether the draft `following` is a different character from `current`."""
    if any(len(facts) > MAX_FACTS for facts in current.facts.values()):
        return False  # it is over the limit, and will be refused when it is built
    old, new = current.likely_games(), following.likely_games()
    if current.common.keys() & following.common.keys() or (old and new and not set(old) & set(new)):
        return True
    games = new or old or list(following.facts)
    return any(
        parsers.by_game[game].starts_new_character(
            current.facts.get(game, ()), following.facts.get(game, ()), bool(following.name)
        )
        for game in games
    )


def _merge_into(draft: Draft, continuation: Draft) -> None:
    if continuation.name and fold(continuation.name) not in GROUP_LABELS:
        draft.note(continuation.name)
    for parsed in continuation.lines:
        draft.add(parsed)
    for field, value in continuation.common.items():
        if draft.common.setdefault(field, value) != value:
            draft.note(f"{field.capitalize()}: {value}")
    draft.games += [game for game in continuation.games if game not in draft.games]
