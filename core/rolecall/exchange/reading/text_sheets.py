"""Groups the statements of typed text into characters: where each begins, and what they are called."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import get_args

from msgspec import Struct

from rolecall.exchange.reading import names
from rolecall.exchange.reading.drafts import (
    MAX_FACTS,
    Draft,
    ParsedLine,
    SheetParsers,
    common_field,
    likely_games,
)
from rolecall.exchange.reading.markup_reader import SourceLine
from rolecall.exchange.reading.names import Rank
from rolecall.exchange.reading.readings import Doubt
from rolecall.exchange.reading.statements import Statement, statements
from rolecall.exchange.reading.unwrapping import unwrapped
from rolecall.gamekit.parsing.parser import Likelihood, ParsedFact
from rolecall.gamekit.parsing.tokens import shortened
from rolecall.structs import replace

_FULL_SHEET = 6  # figures: a foe seldom has more
_LOOKAHEAD = 6  # sections


class _Section(Struct):
    """A run of fields, and the asides that lead up to it. `name` is the index of the likeliest name there."""

    lead: list[Statement] = []
    fields: list[Statement] = []
    name: int | None = None
    rival: str = ""  # another line that could as well be the name
    forced: bool = False  # whether the user has said that a character starts here

    @property
    def rank(self) -> Rank:
        return Rank.NONE if self.name is None else self.lead[self.name].rank

    @property
    def is_named(self) -> bool:
        return self.name is not None and self.lead[self.name].kind == "name"


class _Group(Struct):
    """The statements of one character, with the facts in them so far."""

    statements: list[Statement] = []
    name: Statement | None = None
    name_doubt: str = ""
    doubts: list[Doubt] = []
    facts: dict[str, list[ParsedFact]] = {}
    common: set[str] = set()
    is_firm: bool = False  # whether it has a line that can only be a field
    has_gap: bool = False
    forced: bool = False

    def extend(self, more: Sequence[Statement]) -> None:
        for each in more:
            self.has_gap = self.has_gap or (each.line.gap and bool(self.statements))
            self.statements.append(each)
            self.common.add(common_field(each.common[0]) if each.common else "")
            if each.kind == "field":
                self.is_firm = self.is_firm or each.parsed.is_field
                for game, facts in each.parsed.facts.items():
                    self.facts.setdefault(game, []).extend(facts)


def drafts(parsers: SheetParsers, lines: Sequence[SourceLine]) -> tuple[list[Draft], str]:
    """Returns a draft for each character, and the id of a game that is named outside any sheet, or ""."""
    found, hint = statements(parsers, unwrapped(parsers, lines))
    found = list(_with_lone_roles_named(found))
    preamble, *groups = _groups(parsers, list(_sections(found, parsers.corrections.splits)))
    kept = _without_strays(preamble, groups, parsers.corrections.joins)
    shared = _draft(parsers, preamble) if kept and preamble.statements else None
    result = [_draft(parsers, group) for group in kept]
    if shared:
        result[0].lines[:0] = shared.lines
        result[0].common = shared.common | result[0].common
        for draft in result:
            draft.games = draft.games or shared.games
    headings = [
        (each.line.number, kind)
        for each in found
        if each.kind == "aside" and not (each.common or each.line.verbatim or each.line.bullet)
        if each.rank == Rank.WEAK and (kind := names.kind_under(each.line.text))
    ]
    for draft, group in zip(result, kept, strict=True) if headings else ():
        first = next((each for each in group.statements if each.kind != "aside"), group.statements[0])
        if above := bisect_left(headings, (first.line.number, "")):
            draft.common.setdefault("kind", headings[above - 1][1])
    return result, hint


def _with_lone_roles_named(found: Sequence[Statement]) -> Iterator[Statement]:
    """Takes a line such as "Goose (2)", between two notes of the same label, for someone of that name."""

    def label(at: int) -> str:
        before, colon, _ = found[at].line.text.partition(": ") if 0 <= at < len(found) else ("", "", "")
        return before if colon and found[at].kind == "aside" else ""

    for at, each in enumerate(found):
        is_between = (
            each.kind == "field" and not each.line.bullet and label(at - 1) and label(at - 1) == label(at + 1)
        )
        if is_between and (name := re.fullmatch(r"([^,;:(]{1,40}) \([0-9]\)", each.line.text)):
            line = replace(each.line, text=name[1])
            yield Statement("aside", ParsedLine(each.parsed.place, name[1]), line, Rank.STATED)
        yield each


def _sections(found: Sequence[Statement], splits: frozenset[int]) -> Iterator[_Section]:
    section, has_name, previous = _Section(), False, 0
    for each in found:
        forced = bool(splits) and any(previous < line <= each.parsed.place.last for line in splits)
        previous = each.parsed.place.last
        ends_fields = section.fields and (each.kind != "field" or each.line.gap)
        if forced or ends_fields or (has_name and (each.kind == "name" or each.rank == Rank.STATED)):
            yield _with_name(section)
            section, has_name = _Section(forced=forced), False
        (section.fields if each.kind == "field" else section.lead).append(each)
        has_name = has_name or each.kind == "name"
    yield _with_name(section)


def _with_name(section: _Section) -> _Section:
    """Picks the line of the lead that is most likely a name."""
    lead = section.lead
    stated = [at for at, each in enumerate(lead) if each.kind == "name" or each.rank == Rank.STATED]
    strong = [at for at, each in enumerate(lead) if each.rank >= Rank.TITLE]
    if stated or not (section.fields or section.forced):
        section.name = stated[0] if stated else None
    elif strong:
        openers = [at for at in strong if lead[at].line.gap or lead[at].line.heading]
        at = openers[-1] if openers else strong[-1]
        if lead[at].rank < Rank.HEADING and strong[-1] == len(lead) - 1 > at + 1:
            at = strong[-1]  # a name that follows the last character's prose, with no blank line
        section.name = at
        is_attached = not any(
            each.line.gap for each in [*lead[at + 1 :], section.fields[0] if section.fields else lead[at]]
        )
        called = {each: names.split_tagline(lead[each].line.text)[0] for each in strong}
        rivals = [each for each in strong if (each == at - 1 or each > at) and called[each] != called[at]]
        if (
            lead[at].rank < Rank.HEADING
            and rivals
            and not (is_attached and lead[at].line.gap and rivals[-1] < at)
        ):
            section.rival = lead[rivals[-1]].line.text
    elif any(each.rank for each in lead):
        section.name = max(range(len(lead)), key=lambda at: (lead[at].rank, lead[at].line.gap, at))
    return section


def _groups(parsers: SheetParsers, sections: list[_Section]) -> list[_Group]:
    """Returns whatever comes before the first character, and then a group for each character."""
    groups = [_Group()]
    for at, section in enumerate(sections):
        current, everything = groups[-1], [*section.lead, *section.fields]
        if not everything:
            continue
        name = None if section.name is None else section.lead[section.name]
        verdict = _is_new(parsers, groups, sections[at : at + _LOOKAHEAD])
        if verdict in ("yes", "probably"):
            start = 0 if section.forced else _start(section)
            current.extend(section.lead[:start])
            groups.append(
                current := _Group(name=name, name_doubt=_name_doubt(section), forced=section.forced)
            )
            everything = everything[start:]
        elif section.is_named:
            current.name, current.name_doubt = name, ""
        if name and verdict in ("probably", "probably not"):
            how = (
                "a new character, and may be part of the one above"
                if verdict == "probably"
                else "a note, and may be another character"
            )
            current.doubts.append(Doubt(name.line.number, f"{shortened(name.line.text)} is read as {how}."))
        current.extend(everything)
    return groups


def _start(section: _Section) -> int:
    """Returns the index in the lead at which a new character's lines start."""
    lead = section.lead
    end = len(lead) if section.name is None else section.name
    opener = [*lead, *section.fields][end]
    if opener.line.gap or (section.name is not None and not section.is_named):
        return end
    return next((at for at in range(end - 1, -1, -1) if lead[at].line.gap), end)


def _name_doubt(section: _Section) -> str:
    if section.name is None or section.is_named:
        return ""
    if section.rival:
        return f"The name could also be {shortened(section.rival)}."
    line = section.lead[section.name].line.text
    if re.search(r"\b(?:HD|HP|Hit Dice|Hit Points)\b", names.split_tagline(line)[0]):
        return f"{shortened(line)} looks like the headings of a table that could not be read."
    return f"{shortened(line)} may not be a name." if section.rank == Rank.WEAK else ""


def _is_new(parsers: SheetParsers, groups: list[_Group], sections: list[_Section]) -> Likelihood:
    """Returns whether the first of these sections starts a new character."""
    current, section = groups[-1], sections[0]
    opens_paragraph = any(each.line.gap for each in [*section.lead[section.name or 0 :], *section.fields[:1]])
    if section.forced:
        return "yes"
    if section.is_named:
        is_same_paragraph = not current.has_gap and not any(each.line.gap for each in section.lead)
        return "no" if len(groups) > 1 and current.name is None and is_same_paragraph else "yes"
    if not section.fields or section.fields[0].game:
        return "no"
    if len(groups) == 1:
        return "yes"
    titled = section.rank >= Rank.FAIR
    if not current.is_firm and current.name and current.name.kind == "name" and not current.facts:
        return "yes" if section.rank == Rank.STATED and opens_paragraph else "no"
    if any(len(facts) > MAX_FACTS for facts in current.facts.values()):
        return "yes" if titled else "no"  # it is over the limit, and will be refused when it is built
    following = _Group()
    following.extend([*section.lead[section.name or 0 :], *section.fields])
    for later in sections[1:] if titled else ():
        if later.rank >= Rank.FAIR or later.is_named:
            break
        following.extend(later.fields)
    old, new = likely_games(current.facts), likely_games(following.facts)
    if titled and following.is_firm and (section.rank == Rank.STATED or not current.is_firm):
        return "yes"
    if (titled or opens_paragraph) and (current.common & following.common) - {"", "tags", "counters"}:
        return "yes"
    if old and new and not set(old) & set(new):
        telling = sum(fact.evidence == "telling" for fact in following.facts[new[0]])
        return "yes" if (titled and telling) or (opens_paragraph and telling > 1) else "no"
    verdicts = [
        parsers.by_game[game].starts_new_character(
            current.facts.get(game, ()), following.facts.get(game, ()), titled, opens_paragraph
        )
        for game in [game for game in old if game in new] or old or new or following.facts
    ]
    verdict: Likelihood = next((each for each in get_args(Likelihood) if each in verdicts), "no")
    return "no" if verdict == "yes" and not (section.name is not None or opens_paragraph) else verdict


def _without_strays(preamble: _Group, groups: list[_Group], joins: frozenset[int]) -> list[_Group]:
    """Merges each group that the user joined, or that has only loose matches, into the one above."""
    games = {game for group in groups for game in likely_games(group.facts)}
    kept: list[_Group] = []
    for group in groups:
        is_stated = group.forced or (group.name and group.name.kind == "name")
        fields = sum(each.kind == "field" for each in group.statements)
        fits = not games or (games & group.facts.keys() and (group.name or fields > 1))
        is_joined = kept and any(
            group.statements[0].line.number <= line <= group.statements[0].parsed.place.last for line in joins
        )
        if is_joined or not (is_stated or group.is_firm or fits):
            more = [
                each if is_joined else replace(each, parsed=replace(each.parsed, facts={}))
                for each in group.statements
            ]
            (kept[-1] if kept else preamble).extend(more)
        else:
            kept.append(group)
    return kept


def _draft(parsers: SheetParsers, group: _Group) -> Draft:
    draft = Draft(group.statements[0].parsed.place, doubts=group.doubts, is_typed_sheet=True)
    for each in group.statements:
        place = each.parsed.place
        if each.line.doubt:
            draft.doubts.append(Doubt(place.first, each.line.doubt))
        if each is group.name:
            draft.name, tagline = (
                (each.parsed.text, "") if each.kind == "name" else names.split_tagline(each.line.text)
            )
            draft.name_doubt = Doubt(place.first, group.name_doubt) if group.name_doubt else None
            draft.use(place)
            if tagline:
                draft.add(_tagline(parsers, replace(each.parsed, text=tagline)))
        elif each.common and parsers.set_common_field(draft, *each.common):
            draft.exact = draft.exact or bool(each.game)
            draft.use(place)
        else:
            draft.add(each.parsed)
    if " the " in draft.name and not draft.exact:  # as in "Sella the Conjurer", on a sheet that has no class
        epithet = _tagline(parsers, ParsedLine(draft.place, draft.name.partition(" the ")[2]))
        for game, facts in epithet.facts.items():
            keys = {fact.key for fact in draft.facts.get(game, ())}
            is_new = not keys & {fact.key for fact in facts if not fact.many}
            if is_new and len(keys) > _FULL_SHEET and likely_games(draft.facts) == [game]:
                draft.add(ParsedLine(draft.place, "", {game: facts}))
    return draft


def _tagline(parsers: SheetParsers, line: ParsedLine) -> ParsedLine:
    """Reads the words after a name, which may give a race, a class or a level."""
    read = parsers.read(line.place, "", line.text.strip("()"), line.text)
    facts = {game: each for game, each in read.facts.items() if any(not fact.many for fact in each)}
    return ParsedLine(line.place, line.text, facts)
