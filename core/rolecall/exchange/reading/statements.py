"""Sorts the lines of typed text into names, fields and asides, without yet saying whose they are.

1. `_Reader.read` sets apart what needs no guessing: quoted notes, and the headings that Rolecall writes.
2. `_clauses` cuts any other line at each label: `Name: Kara, Class: Soldier` is two clauses.
3. `_Reader._read_clause` takes a clause as a labelled field, an item of a list, a one-liner or a plain line.
4. `_rank_asides` marks what could be a name, as `Thug 2` could above `HD 1`.
"""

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

Kind = Literal["name", "field", "aside"]
Common = tuple[str, str] | None
_SHORT_FIELDS = {*NAME_LABELS, "player", "class", "race", "species"}
_PROSE = re.compile(r"(?: [^\W\d_]++){2}")
_LABEL_INSIDE = re.compile(r"(?<=[ ,;|])((?:[^\W\d_]{1,12} ){0,2}[^\W\d_]{2,12})(:|(?= \d))")


class Statement(Struct):
    """One thing that a line says.

    A "name" is stated, a "field" belongs on a sheet, and an "aside" is anything else. An aside with a `rank`
    may turn out to be a name. `common` is the label and value of a field that every game shares, and `game`
    is set under a game's heading in a sheet that Rolecall wrote.
    """

    kind: Kind
    parsed: ParsedLine
    line: SourceLine
    rank: Rank = Rank.NONE
    common: Common = None
    game: str = ""


def statements(parsers: SheetParsers, lines: Sequence[SourceLine]) -> tuple[list[Statement], str]:
    """Returns what the lines say, and the id of a game that a heading names outside any sheet, or ""."""
    reader = _Reader(parsers)
    for at, line in enumerate(watched(lines)):
        reader.read(line, lines[at + 1] if at + 1 < len(lines) else SourceLine(0, ""))
    _rank_asides(reader.found)
    return reader.found, reader.hint


def _clauses(parsers: SheetParsers, text: str, label: str) -> Iterator[str]:
    """Yields `Name: Kara`, `Class: Soldier` and `Level 2` for `Name: Kara, Class: Soldier | Level 2`."""
    start, hidden = 0, masked(text[:2_000], brackets=True) if ":" in text else ""
    for mark in _LABEL_INSIDE.finditer(hidden):
        words = mark[1].split(" ")
        inner = next(filter(parsers.knows_label, (" ".join(words[n:]) for n in range(len(words)))), "")
        at = mark.end(1) - len(inner)
        before, is_short = hidden[start:at].rstrip(), fold(label) in _SHORT_FIELDS
        if not inner or not before or before.endswith(":") or at < start + len(label):
            continue
        if fold(label) in NOTE_LABELS:  # `Notes: Shy. HP: 4`
            is_cut = mark[2] and before[-1] in ".!?" and likely_games(parsers.read_line(text[at:]).facts)
        elif mark[2]:  # `Gear: rope; Class: Soldier`, but a run such as `STR 9, DEX: 8` stays whole
            is_set_off = before[-1] in ",;|.)%" or before[-1].isdigit()
            is_cut = is_short or (is_set_off and (label or not parsers.is_figure_label(inner)))
        else:  # `Class: Soldier, Level 2`
            is_cut = is_short and before[-1] in ",;|"
        if is_cut:
            yield text[start:at].strip(" ,;|")
            start, label = at, inner
    yield text[start:]


class _Reader:
    """Reads lines in order, and keeps track of the list or the game that they are under."""

    def __init__(self, parsers: SheetParsers) -> None:
        self._parsers, self.found, self.hint = parsers, list[Statement](), ""
        self._own = False  # whether the line is in a sheet that Rolecall wrote
        self._game = ""  # the game whose heading it is under there
        self._list = ""  # the label that the line may belong to
        self._list_takes: Literal["first item", "any line", "bullets"] = "bullets"
        self._after_one_liner = False

    def read(self, line: SourceLine, following: SourceLine) -> None:
        parsers = self._parsers
        if line.verbatim:  # `> Owes money.`, under `Notes:`
            self._add("aside", line, ParsedLine(_place(line), line.text, meant_as_note=True))
        elif line.heading and following.text.startswith("Kind: ") and not following.verbatim:  # our own sheet
            self._own, self._game, self._list = True, "", ""
            self._add("name", line, ParsedLine(_place(line), line.text))
        elif self._own and self._list and line.bullet:  # `- Rope`, under its `Gear:`
            self._read_field(line, self._list, line.text)
        elif (game := parsers.game_called(line.text[:40])) and self._read_game_heading(game, line):
            self._list = ""
        else:
            label = parsers.split_label(line.text)[0]
            if fold(label) in NAME_LABELS or (not label and (line.gap or line.heading)):
                self._own, self._game = False, ""
            parts = [line.text] if self._own else list(_clauses(parsers, line.text, label))
            after = [*(SourceLine(0, text) for text in parts[1:]), following]
            for place, text in enumerate(parts):
                part = replace(line, text=text, gap=line.gap and not place, doubt="" if place else line.doubt)
                self._read_clause(part, after[place])

    def _read_game_heading(self, game: str, line: SourceLine) -> bool:
        """Reads `## West Sector`. Returns False if the line is only the label `Roles`, or a name."""
        if self._own and (line.heading or line.gap):
            self._game = game
            self._add("aside", line, ParsedLine(_place(line), line.text), ("Game", game))
        elif line.heading and not self._parsers.knows_label(line.text):
            self.hint = game
        else:
            return False
        return True

    def _read_clause(self, line: SourceLine, following: SourceLine) -> None:
        parsers = self._parsers
        label, value = parsers.split_label(line.text)
        alone = "" if label or line.bullet or len(line.text) >= 50 else parsers.plain_label(line.text)
        after_one_liner, self._after_one_liner = self._after_one_liner, False
        if parsers.knows_label(alone) and not parsers.is_figure_label(alone):
            label, value = alone, ""
        if label and is_blank(value) and not label[0].isdigit():  # `Equipment`, which opens a list
            self._list, self._list_takes = label, "first item"
        elif label:  # `HP: 9`
            self._list, self._list_takes = label if fold(label) in NOTE_LABELS else "", "any line"
            self._read_field(line, label, value, line.text)
        else:
            parsed = parsers.read(_place(line), "", line.text, line.text, self._game)
            if self._list and self._read_list_item(line, parsed):
                return
            self._list = self._list if self._list_takes == "bullets" and line.bullet else ""
            if not self._read_one_liner(line, parsed, following, after_one_liner):
                self._add_parsed(line, parsed)
            if line.text.endswith(":") and {fact.key for fact in parsed.all_facts} == {NOTE}:
                self._list, self._list_takes = "Notes", "bullets"  # `Hooks:`, a list with no field of its own

    def _read_list_item(self, line: SourceLine, parsed: ParsedLine) -> bool:
        """Reads `Rope` under `Equipment`, or `Kara` under `Name`, unless it plainly is something else."""
        key, is_first = fold(self._list), self._list_takes == "first item"
        goes_on = self._list_takes != "bullets" and (is_first or not line.gap) and not line.text.endswith(":")
        holds_figures = self._parsers.is_group(key, self._parsers.active) or self._parsers.is_figure_label(
            self._list
        )
        if line.heading or holds_figures or not (line.bullet or goes_on):
            return False
        self._list_takes = "bullets" if line.bullet or self._list_takes == "bullets" else "any line"
        if key in _SHORT_FIELDS or common_field(key) in ("player", "kind", "state", "game"):  # it takes one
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
        """Reads `Blaster d6` under a game's label such as `Weapons`. A line such as `HP 9` ends the list."""
        is_a_whole_list = not line.bullet and sum(fact.evidence == "telling" for fact in parsed.all_facts) > 1
        if is_a_whole_list or parsed.has_figure:
            return False
        if common_field(self._list):
            self._read_field(line, self._list, line.text)
            return True
        item = self._parsers.read(parsed.place, self._list, line.text, line.text, self._game)
        stands_alone = likely_games(parsed.facts) and set(likely_games(parsed.facts)) <= item.facts.keys()
        if stands_alone:
            self._list_takes = "bullets"  # so a line with no such item is not one
        is_sure = line.bullet or stands_alone or any(fact.evidence == "telling" for fact in item.all_facts)
        self._add(
            "field" if is_sure and item.is_field else "aside", line, replace(item, meant_as_note=line.bullet)
        )
        return True

    def _read_one_liner(
        self, line: SourceLine, whole: ParsedLine, following: SourceLine, after_another: bool
    ) -> bool:
        """Reads `Tam: Chef (4), Spy (3)` as a name and a field. Returns whether the line was of that kind."""
        if self._own or not (found := one_liner(self._parsers, whole)):
            return False
        rank, unsure = Rank.STATED if found.sums_up else Rank.FAIR, line.doubt
        if found.is_list:  # so `Tam` could be a label instead, as `Hobbies` would be
            below = self._parsers.read_line(following.text)
            above = self.found[-1] if self.found and self.found[-1].kind != "field" else None
            if after_another or (one_liner(self._parsers, below) and not (above and above.kind == "name")):
                if above and not line.gap and not names.is_collection_title(above.line.text):
                    unsure = f"{shortened(found.name)} is read as a name, and may be only a label."
            elif not found.has_several_items and (
                not line.gap or (above and below.is_field and not following.gap)
            ):
                return False
            elif above and not line.gap:
                rank = Rank.FAIR
        name = replace(line, text=found.name, doubt=unsure)
        self.found.append(
            Statement("aside", ParsedLine(whole.place, found.name), name, rank, None, self._game)
        )
        self._add("field", replace(line, gap=False, doubt=""), replace(found.rest, place=whole.place))
        self._after_one_liner = True
        return True

    def _read_field(self, line: SourceLine, label: str, value: str, text: str = "") -> None:
        parsers, key, place, text = self._parsers, fold(label), _place(line), text or line.text
        if key in NAME_LABELS:  # `Name: Kara`
            self._add("name", line, ParsedLine(place, value))
        elif key in NOTE_LABELS:  # `Notes: Shy.`
            self._add("aside", line, ParsedLine(place, value), ("Notes", ""))
        elif common_field(label):  # `Player: Jo`. `Type` may be a kind of character, or a ship's type
            parsed = (
                parsers.read(place, "", text, text, self._game) if key == "type" else ParsedLine(place, text)
            )
            self._add("aside", line, parsed, (label, value))
        else:  # `HP: 9`, or a list such as `Gear: rope`
            is_figure = key in GROUP_LABELS or parsers.is_figure_label(label) or label[0].isdigit()
            parsed = replace(parsers.read(place, label, value, text, self._game), meant_as_note=not is_figure)
            self._add_parsed(line, parsed, ("", ""))

    def _add_parsed(self, line: SourceLine, parsed: ParsedLine, if_aside: Common = None) -> None:
        keys = {fact.key for fact in parsed.all_facts}
        if BLANK not in keys:  # an unfilled line of a form, such as `4: ____`, says nothing
            is_field = parsed.problems or keys - {NOTE, DOUBT}
            self._add("field" if is_field else "aside", line, parsed, None if is_field else if_aside)

    def _add(self, kind: Kind, line: SourceLine, parsed: ParsedLine, common: Common = None) -> None:
        self.found.append(Statement(kind, parsed, line, Rank.NONE, common, self._game))


def _place(line: SourceLine) -> SourcePlace:
    return SourcePlace(f"line {line.number}", line.number, max(line.number, line.last))


def _is_bare(statement: Statement) -> bool:
    """Returns whether the line could be a name in every game that it may be for, as `Elf` could."""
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
        firm = field.parsed.firm_facts
        is_one_item = len(firm) == 1 and firm[0].many and ":" not in line.text
        differs = not set(likely_games(field.parsed.facts)) & set(likely_games(following.parsed.facts))
        has_figures = following is below[0] and following.parsed.has_figure
        return Rank.TITLE if line.gap and is_one_item and differs and has_figures else Rank.NONE
    is_item = any(fact.many and fact.key not in (BARE, "form") for fact in facts)
    in_a_list = is_item and _is_bare(following) and not (following.line.bullet and line.gap)
    if in_a_list or (after_bare and field.parsed.is_field):
        return Rank.NONE
    says_two_things = max(sum(not fact.many for fact in each) for each in field.parsed.facts.values()) > 1
    is_foe = any(fact.is_hit_dice for fact in following.parsed.all_facts)
    return Rank.HEADING if line.heading or (line.gap and (is_foe or not says_two_things)) else Rank.FAIR
