"""Sorts the lines of typed text into names, fields and asides, without yet saying whose they are."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from rolecall.exchange.reading import names
from rolecall.exchange.reading.drafts import (
    GROUP_LABELS,
    NAME_LABELS,
    NOTE_LABELS,
    ParsedLine,
    SheetParsers,
    SourcePlace,
    common_field,
    likely_games,
)
from rolecall.exchange.reading.markup_reader import SourceLine
from rolecall.exchange.reading.names import Rank
from rolecall.exchange.reading.one_liners import one_liner
from rolecall.gamekit.parsing.parser import BARE, BLANK, DOUBT, NOTE
from rolecall.gamekit.parsing.tokens import is_blank, masked, shortened
from rolecall.progress import watched
from rolecall.structs import replace
from rolecall.text import fold

_SHORT_FIELDS = {*NAME_LABELS, "player", "class", "race", "species"}
_PROSE = re.compile(r"(?: [^\W\d_]++){2}")
_LABEL_INSIDE = re.compile(r"(?<=[ ,;|])((?:[^\W\d_]{1,12} ){0,2}[^\W\d_]{2,12})(:|(?= \d))")


class Statement(Struct):
    """One thing that a line says.

    A "name" is stated, a "field" belongs on a sheet, and an "aside" is anything else. An aside with a `rank`
    may turn out to be a name. `common` is the label and value of a field that every game shares, and `game`
    is set under a game's heading in a sheet that Rolecall wrote.
    """

    kind: Literal["name", "field", "aside"]
    parsed: ParsedLine
    line: SourceLine
    rank: Rank = Rank.NONE
    common: tuple[str, str] | None = None
    game: str = ""


def statements(parsers: SheetParsers, lines: Sequence[SourceLine]) -> tuple[list[Statement], str]:
    """Returns what the lines say, and the id of a game that a heading names outside any sheet, or ""."""
    reader = _Reader(parsers)
    for at, line in enumerate(watched(lines)):
        reader.read(line, lines[at + 1] if at + 1 < len(lines) else SourceLine(0, ""))
    _rank_asides(reader.found)
    return reader.found, reader.hint


class _Reader:
    """Reads lines in order, and keeps track of the list or the game that they are under."""

    def __init__(self, parsers: SheetParsers) -> None:
        self._parsers = parsers
        self.found: list[Statement] = []
        self.hint = ""
        self._own = False  # whether the line is in a sheet that Rolecall wrote
        self._game = ""  # the game whose heading it is under there
        self._list = ""  # the label that the line may belong to
        self._list_takes: Literal["first item", "any line", "bullets"] = "bullets"
        self._after_one_liner = False

    def read(self, line: SourceLine, following: SourceLine) -> None:
        parsers = self._parsers
        if line.verbatim:
            self._add("aside", line, ParsedLine(_place(line), line.text, meant_as_note=True))
        elif line.heading and following.text.startswith("Kind: ") and not following.verbatim:
            self._own, self._game, self._list = True, "", ""
            self._add("name", line, ParsedLine(_place(line), line.text))
        elif self._own and self._list and line.bullet:
            self._read_field(line, self._list, line.text)
        elif (game := parsers.game_called(line.text[:40])) and self._read_game_heading(game, line):
            self._list = ""
        else:
            label = parsers.split_label(line.text)[0]
            if fold(label) in NAME_LABELS or (not label and (line.gap or line.heading)):
                self._own, self._game = False, ""
            parts = [line.text] if self._own else list(self._clauses(line.text, label))
            for place, text in enumerate(parts):
                part = replace(line, text=text, gap=line.gap and not place, doubt="" if place else line.doubt)
                self._read_clause(
                    part, following if place == len(parts) - 1 else SourceLine(0, parts[place + 1])
                )

    def _read_game_heading(self, game: str, line: SourceLine) -> bool:
        """Reads a line that names a game. Returns False if it is only the label "Roles", or a name."""
        if self._own and (line.heading or line.gap):
            self._game = game
            self._add("aside", line, ParsedLine(_place(line), line.text), common=("Game", game))
        elif line.heading and not self._parsers.knows_label(line.text):
            self.hint = game
        else:
            return False
        return True

    def _clauses(self, text: str, label: str) -> Iterator[str]:
        """Splits a line such as `Name: Kara, Class: Soldier | Level 2` at each further label."""
        parsers, start = self._parsers, 0
        hidden = masked(text[:2_000], brackets=True) if ":" in text else ""
        for mark in _LABEL_INSIDE.finditer(hidden):
            words = mark[1].split(" ")
            inner = next(filter(parsers.knows_label, (" ".join(words[n:]) for n in range(len(words)))), "")
            at = mark.end(1) - len(inner)
            before, is_short = hidden[start:at].rstrip(), fold(label) in _SHORT_FIELDS
            if not inner or not before or before.endswith(":") or at < start + len(label):
                continue
            if fold(label) in NOTE_LABELS:
                is_cut = mark[2] and before[-1] in ".!?" and likely_games(parsers.read_line(text[at:]).facts)
            elif mark[2]:
                is_cut = is_short or (
                    (before[-1] in ",;|.)%" or before[-1].isdigit())
                    and (label or not parsers.is_figure_label(inner))
                )
            else:
                is_cut = is_short and before[-1] in ",;|"
            if is_cut:
                yield text[start:at].strip(" ,;|")
                start, label = at, inner
        yield text[start:]

    def _read_clause(self, line: SourceLine, following: SourceLine) -> None:
        parsers = self._parsers
        label, value = parsers.split_label(line.text)
        alone = parsers.plain_label(line.text) if len(line.text) < 50 else ""
        after_one_liner, self._after_one_liner = self._after_one_liner, False
        if (
            not label
            and parsers.knows_label(alone)
            and not parsers.is_figure_label(alone)
            and not line.bullet
        ):
            label, value = alone, ""
        if label and is_blank(value) and not label[0].isdigit():
            self._list, self._list_takes = label, "first item"
        elif label:
            self._list, self._list_takes = label if fold(label) in NOTE_LABELS else "", "any line"
            self._read_field(line, label, value, line.text)
        else:
            parsed = parsers.read(_place(line), "", line.text, line.text, self._game)
            if self._list and self._read_list_item(line, parsed):
                return
            self._list = self._list if self._list_takes == "bullets" and line.bullet else ""
            if not self._read_one_liner(line, parsed, following, after_one_liner):
                self._add_parsed(line, parsed)
            if (
                line.text.endswith(":")
                and parsed.facts
                and all(fact.key == NOTE for fact in parsed.all_facts)
            ):
                self._list, self._list_takes = "Notes", "bullets"  # a list that the game has no field for

    def _read_list_item(self, line: SourceLine, parsed: ParsedLine) -> bool:
        """Reads a line as an item of the list above it, unless it plainly is something else."""
        key, is_first = fold(self._list), self._list_takes == "first item"
        goes_on = self._list_takes != "bullets" and (is_first or not line.gap) and not line.text.endswith(":")
        if line.heading or not (line.bullet or goes_on):
            return False
        if key in GROUP_LABELS or self._parsers.is_figure_label(self._list):
            return False
        self._list_takes = "bullets" if line.bullet or self._list_takes == "bullets" else "any line"
        if (
            key in NAME_LABELS
            or common_field(key) in ("player", "kind", "state", "game")
            or key in _SHORT_FIELDS
        ):
            label, self._list = self._list, ""
            if parsed.is_field or (line.gap and key not in NAME_LABELS):
                return False
            self._read_field(line, label, line.text)
        elif key in NOTE_LABELS:
            is_prose = line.bullet or (line.text.endswith((".", "!", "?")) and _PROSE.search(line.text[:500]))
            if not is_prose or line.gap:
                return False
            self._add("aside", line, ParsedLine(parsed.place, line.text, meant_as_note=line.bullet))
        else:
            return self._read_game_item(line, parsed)
        return True

    def _read_game_item(self, line: SourceLine, parsed: ParsedLine) -> bool:
        """Reads an item under one of a game's labels, such as "Equipment"."""
        firm = [fact for fact in parsed.all_facts if fact.evidence != "loose"]
        if any(not fact.many for fact in firm) or (
            not line.bullet and sum(f.evidence == "telling" for f in firm) > 1
        ):
            return False
        if common_field(self._list):
            self._read_field(line, self._list, line.text)
            return True
        item = self._parsers.read(parsed.place, self._list, line.text, line.text, self._game)
        stands_alone = likely_games(parsed.facts) and set(likely_games(parsed.facts)) <= item.facts.keys()
        if stands_alone:
            self._list_takes = "bullets"  # so a line with no such item is not one
        is_field = line.bullet or stands_alone or any(f.evidence == "telling" for f in item.all_facts)
        self._add(
            "field" if is_field and item.is_field else "aside", line, replace(item, meant_as_note=line.bullet)
        )
        return True

    def _read_one_liner(
        self, line: SourceLine, whole: ParsedLine, following: SourceLine, after_another: bool
    ) -> bool:
        """Reads a line that gives a name and then figures. Returns whether it was one."""
        if self._own or not (found := one_liner(self._parsers, whole)):
            return False
        rank, unsure = Rank.STATED if found.sums_up else Rank.FAIR, line.doubt
        if found.is_list:
            below = self._parsers.read_line(following.text)
            is_long = sum(fact.evidence != "loose" for fact in found.rest.all_facts) > 1
            above = self.found[-1] if self.found and self.found[-1].kind != "field" else None
            if after_another or (one_liner(self._parsers, below) and not (above and above.kind == "name")):
                if above and not line.gap and not names.is_collection_title(above.line.text):
                    unsure = f"{shortened(found.name)} is read as a name, and may be only a label."
            elif not is_long and (not line.gap or (above and below.is_field and not following.gap)):
                return False
            elif above and not line.gap:
                rank = Rank.FAIR
        self._add(
            "aside", replace(line, text=found.name, doubt=unsure), ParsedLine(whole.place, found.name), rank
        )
        self._add("field", replace(line, gap=False, doubt=""), replace(found.rest, place=whole.place))
        self._after_one_liner = True
        return True

    def _read_field(self, line: SourceLine, label: str, value: str, text: str = "") -> None:
        key, place, text = fold(label), _place(line), text or line.text
        if key in NAME_LABELS:
            self._add("name", line, ParsedLine(place, value))
        elif key in NOTE_LABELS:
            self._add("aside", line, ParsedLine(place, value), common=("Notes", ""))
        elif common_field(label):
            parsed = ParsedLine(place, text)
            if key == "type":  # if it is no kind of character, it may be a ship's type
                parsed = self._parsers.read(place, "", text, text, self._game)
            self._add("aside", line, parsed, common=(label, value))
        else:
            parsed = self._parsers.read(place, label, value, text, self._game)
            is_list = (
                key not in GROUP_LABELS
                and not self._parsers.is_figure_label(label)
                and not label[0].isdigit()
            )
            self._add_parsed(line, replace(parsed, meant_as_note=is_list), labelled=True)

    def _add_parsed(self, line: SourceLine, parsed: ParsedLine, labelled: bool = False) -> None:
        keys = {fact.key for fact in parsed.all_facts}
        if BLANK not in keys:  # an unfilled line of a form says nothing
            is_field = parsed.problems or keys - {NOTE, DOUBT}
            self._add(
                "field" if is_field else "aside",
                line,
                parsed,
                common=("", "") if labelled and not is_field else None,
            )

    def _add(
        self,
        kind: Literal["name", "field", "aside"],
        line: SourceLine,
        parsed: ParsedLine,
        rank: Rank = Rank.NONE,
        common: tuple[str, str] | None = None,
    ) -> None:
        self.found.append(Statement(kind, parsed, line, rank, common, self._game))


def _place(line: SourceLine) -> SourcePlace:
    return SourcePlace(f"line {line.number}", line.number, max(line.number, line.last))


def _is_bare(statement: Statement) -> bool:
    """Returns whether the line could be a name in every game that it is likely to be for."""
    facts = statement.parsed.facts
    marked = [game for game, each in facts.items() if any(fact.key == BARE for fact in each)]
    return bool(marked) and set(likely_games(facts)) <= set(marked)


def _rank_asides(found: list[Statement]) -> None:
    """Ranks each line that could be a name, including one such as "Thug 2" that passed for a field."""
    labels = Counter(each.line.text for each in found if each.line.text.endswith(":"))
    bare = [_is_bare(each) for each in found]
    for at, each in enumerate(found):
        below = found[at + 1 : at + 4]
        above_fields = bool(below) and below[0].kind == "field" and not below[0].line.gap
        if each.kind == "field" and not each.game and not each.line.bullet:
            lowest = _rank_as_a_name(each, below, bare[at], at > 0 and bare[at - 1] and not each.line.gap)
            if lowest:
                each.kind, each.rank = "aside", min(lowest, names.rank(each.line, above_fields))
        elif each.kind == "aside" and not (each.rank or each.common or each.parsed.meant_as_note):
            is_label = labels[each.line.text] > 1 or any(fact.key == NOTE for fact in each.parsed.all_facts)
            is_item = each.parsed.is_field and not above_fields
            each.rank = Rank.NONE if is_label or is_item else names.rank(each.line, above_fields)
            if each.parsed.is_field:  # the last item of a list is a name only if nothing else is
                each.rank = min(each.rank, Rank.FAIR)


def _rank_as_a_name(field: Statement, below: list[Statement], is_bare: bool, after_bare: bool) -> Rank:
    """Returns the highest rank that a line read as a field could have as a name."""
    facts, line = field.parsed.all_facts, field.line
    following = next((each for each in below if each.kind == "field"), None)
    if following is None:
        return Rank.NONE
    if not is_bare:  # as with "Goblins (3)" above another game's figures
        is_one_item = [fact.many for fact in facts if fact.evidence != "loose"] == [
            True
        ] and ":" not in line.text
        differs = not set(likely_games(field.parsed.facts)) & set(likely_games(following.parsed.facts))
        has_figures = following is below[0] and any(
            not f.many and f.evidence != "loose" for f in following.parsed.all_facts
        )
        return Rank.TITLE if line.gap and is_one_item and differs and has_figures else Rank.NONE
    is_item = any(fact.many and fact.key not in (BARE, "form") for fact in facts)
    in_a_list = is_item and _is_bare(following) and not (following.line.bullet and line.gap)
    if in_a_list or (after_bare and field.parsed.is_field):
        return Rank.NONE
    says_two_things = max(sum(not fact.many for fact in each) for each in field.parsed.facts.values()) > 1
    is_foe = any((fact.key, fact.evidence) == ("level", "telling") for fact in following.parsed.all_facts)
    return Rank.HEADING if line.heading or (line.gap and (is_foe or not says_two_things)) else Rank.FAIR
