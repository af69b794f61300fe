"""Turns drafts into readings: it settles each one's game, builds its sheets and gathers its doubts."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from rolecall.errors import GameUnknown, RolecallError, error_location
from rolecall.exchange.reading.drafts import MAX_FACTS, Draft, ParsedLine, SheetParsers, likely_games
from rolecall.exchange.reading.readings import Doubt, Key, Reading
from rolecall.gamekit import purses
from rolecall.gamekit.parsing.money import AMONG_GEAR, is_only_money, money_in
from rolecall.gamekit.parsing.parser import BARE, DOUBT, NOTE, Facts, ParsedFact
from rolecall.gamekit.parsing.tokens import shortened
from rolecall.model import Character
from rolecall.progress import watched
from rolecall.structs import replace
from rolecall.text import listed

_MAX_DOUBTS = 12  # for one character


def readings(parsers: SheetParsers, drafts: Sequence[Draft], hint: str = "") -> list[Reading]:
    """Returns a reading of each draft.

    A draft whose game can't be detected takes `hint`, or else the one game that all the others are for.
    """
    corrections, spans = parsers.corrections, [_span(draft) for draft in drafts]
    names, kinds, chosen = (
        _by_draft(each, spans) for each in (corrections.names, corrections.kinds, corrections.games)
    )
    games = [[chosen[at]] if at in chosen else _games(parsers, draft) for at, draft in enumerate(drafts)]
    seen = {game for each in games for game in each}
    fallback = [hint] if hint else list(seen) if len(seen) == 1 else []
    found, unnamed, starts = [], 0, Counter[tuple[int, int]]()
    for at, draft in enumerate(watched(drafts)):
        if at in kinds:
            draft.common["kind"] = kinds[at]
        if names.get(at):
            draft.name, draft.name_doubt = str(names[at]), None
        if not draft.name:
            unnamed += 1
            draft.name, draft.name_doubt = f"Unnamed {unnamed}", Doubt(spans[at][0], "No name was found.")
        if not (games[at] or fallback) and (loose := _only_loose_game(draft)):
            games[at] = [loose]
            draft.doubts.append(
                Doubt(spans[at][0], f"Little shows the game. It is read as {parsers.games[loose].title}.")
            )
        reading = Reading(
            draft.name, *spans[at], others_on_line=starts[spans[at]], is_typed_sheet=draft.is_typed_sheet
        )
        starts[spans[at]] += 1
        try:
            found.append(_Builder(parsers, draft, games[at] or fallback).build(reading))
        except RolecallError as error:
            found.append(replace(reading, problem=error))
    return found


def _span(draft: Draft) -> tuple[int, int]:
    """Returns the first and last lines of a draft."""
    return draft.place.first, max(
        draft.place.last, *draft.used, *(line.place.last for line in draft.lines), 0
    )


def _by_draft(corrections: Mapping[Key, Any], spans: list[tuple[int, int]]) -> dict[int, Any]:
    """Returns corrections by the index of the draft that holds their line."""
    order = sorted(range(len(spans)), key=lambda at: spans[at][1]) if corrections else []
    ends = [spans[at][1] for at in order]
    places = (
        (bisect_left(ends, line) + others, value)
        for (line, others), value in sorted(corrections.items(), reverse=True)
    )
    return {order[place]: value for place, value in places if place < len(order)}


def _games(parsers: SheetParsers, draft: Draft) -> list[str]:
    """Returns the games that the input states, or the one requested, or the one that its facts point to."""
    if draft.games or parsers.requested_game:
        return draft.games or [parsers.requested_game]
    likely = likely_games(draft.facts)
    return likely if len(likely) == 1 else []


def _only_loose_game(draft: Draft) -> str:
    """Returns the one game that made something of several lines, if no other did, or ""."""
    games = [game for game in draft.facts if sum(game in line.facts for line in draft.lines) > 2]
    return games[0] if len(games) == 1 and not likely_games(draft.facts) else ""


class _Builder:
    """Builds one character, sorting each line into facts or notes."""

    def __init__(self, parsers: SheetParsers, draft: Draft, games: list[str]) -> None:
        self._parsers, self._draft, self._games = parsers, draft, games
        self._facts: dict[str, list[ParsedFact]] = {game: [] for game in games}
        self._single: dict[tuple[str, str], Any] = {}
        self._notes: list[str] = []
        self._unread: list[ParsedLine] = []
        self._used = set(draft.used)
        self._doubts = [*filter(None, [draft.name_doubt]), *draft.doubts]

    def build(self, reading: Reading) -> Reading:
        draft, parsers = self._draft, self._parsers
        where = f"{parsers.name}, {draft.place.words}"
        if draft.problem:
            raise RolecallError(f"{where}: {draft.problem}")
        if not self._games:
            raise self._unknown_game(where)
        for line in draft.lines:
            self._take(line)
        sheets, money = {}, self._money()
        for game in self._games:
            gathered = Facts(
                self._facts[game],
                draft.exact,
                draft.common.get("kind", "pc" if draft.common.get("player") else None),
            )
            with error_location(f"{where} ({draft.name[:40]})"):
                sheets[game] = parsers.by_game[game].build(gathered)
            self._notes += gathered.notes
            self._doubts += [Doubt(reading.first, each) for each in gathered.doubts if not draft.exact]
            self._check_unread(game, gathered)
        character = self._character(sheets)
        is_guessed = character.kind == "pc" and not (draft.exact or {"kind", "player"} & draft.common.keys())
        if is_guessed and any(parsers.by_game[game].may_be_foe(sheet) for game, sheet in sheets.items()):
            self._doubts.append(Doubt(reading.first, "This is read as a player character, and may be a foe."))
        if money and not purses.money(character, first := parsers.games[self._games[0]]):
            character = purses.paid(character, first, money)
        return replace(
            reading,
            character=character,
            doubts=self._listed_doubts(),
            used=frozenset(self._used),
            foundry_id=draft.foundry_id,
        )

    def _unknown_game(self, where: str) -> RolecallError:
        for line in self._draft.lines:
            if line.problems and not likely_games(line.facts):
                return self._problem(line, next(iter(line.problems.values())))
        titles = listed((self._parsers.games[key].title for key in self._parsers.by_game), "or")
        return GameUnknown(f"{where}: Nothing shows whether this is for {titles}.")

    def _problem(self, line: ParsedLine, message: str) -> RolecallError:
        return RolecallError(f"{self._parsers.name}, {line.place.words}: {message}")

    def _take(self, line: ParsedLine) -> None:
        matching = [game for game in self._games if game in line.facts]
        if not matching:
            for game in self._games:
                if game in line.problems:
                    raise self._problem(line, line.problems[game])
            self._notes.append(line.text)
            self._unread += [] if line.meant_as_note else [line]
        repeated = False
        for game in matching:
            for fact in line.facts[game]:
                if fact.key == AMONG_GEAR:  # in what Rolecall wrote, it is an item with an odd name
                    fact = (
                        fact.value[1] if self._draft.exact else ParsedFact(NOTE, f"Credits: {fact.value[0]}")
                    )
                if fact.key == NOTE:
                    self._notes.append(fact.value)
                elif fact.key == DOUBT:
                    self._doubts += [] if self._draft.exact else [Doubt(line.place.first, fact.value)]
                elif fact.many or self._single.setdefault((game, fact.key), fact.value) == fact.value:
                    self._facts[game].append(fact)
                    self._used.update(
                        range(line.place.first, line.place.last + 1) if fact.key != BARE else ()
                    )
                else:
                    repeated = True
            if len(self._facts[game]) > MAX_FACTS:
                raise self._problem(line, f"A sheet can hold at most {MAX_FACTS:,} entries.")
        if repeated:
            self._notes.append(line.text)
            sentence = f"{shortened(line.text)} gives a figure a second time, and may be someone else's."
            self._doubts.append(Doubt(line.place.first, sentence))

    def _money(self) -> int:
        """Returns any money that a line of the notes says they have.

        A line that says only that is dropped.
        """
        for text in () if self._draft.exact else self._notes:
            if amount := money_in(text):
                self._used.update(each.place.first for each in self._unread if each.text == text)
                self._unread = [each for each in self._unread if each.text != text]
                if is_only_money(text):
                    self._notes.remove(text)
                return amount
        return 0

    def _check_unread(self, game: str, facts: Facts) -> None:
        """Adds a doubt for each line of the notes that looks as if it belonged on a sheet."""
        for line in self._unread:
            others = [
                key
                for key, each in line.facts.items()
                if sum(fact.evidence == "telling" for fact in each) > 1 and key not in self._games
            ]
            if others:
                title = self._parsers.games.titles[others[0]]
                sentence = f"{shortened(line.text)} looks like {title}, and is only a note."
            elif figure := self._parsers.by_game[game].unused_figure(line.text, facts):
                sentence = f"{shortened(figure)} is only a note, and is not on the sheet."
            else:
                continue
            self._doubts.append(Doubt(line.place.first, sentence))

    def _listed_doubts(self) -> tuple[Doubt, ...]:
        doubts = list({doubt.sentence: doubt for doubt in self._doubts}.values())
        if (more := len(doubts) - _MAX_DOUBTS) > 1:
            doubts[_MAX_DOUBTS:] = [
                Doubt(doubts[_MAX_DOUBTS].line, f"There are {more:,} more doubts like these.")
            ]
        return tuple(doubts)

    def _character(self, sheets: dict[str, Any]) -> Character:
        common, by_game = self._draft.common, self._parsers.by_game
        foe = all(self._facts[game] and by_game[game].is_foe(sheet) for game, sheet in sheets.items())
        return Character(
            campaign_id="",
            name=self._draft.name,
            player=common.get("player", ""),
            kind=common.get("kind", "foe" if foe and not common.get("player") else "pc"),
            state=common.get("state", "active"),
            tags=tuple(common.get("tags", ())),
            counters=tuple(common.get("counters", ())),
            notes="\n".join(self._notes),
            gm_notes="\n".join(self._draft.gm_notes),
            sheets=sheets,
        )
