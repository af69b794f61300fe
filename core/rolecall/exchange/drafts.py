"""Collects labelled values from any format into drafts, and builds characters from the drafts."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from rolecall.errors import GameUnknown, RolecallError, error_location
from rolecall.gamekit.parsing.parser import NOTE, AnyParser, Fact, Facts
from rolecall.gamekit.parsing.tokens import MAX_NUMBER, number, split, take_name, unquote
from rolecall.games.registry import GAMES
from rolecall.model import KINDS, STATES, Character, Counter
from rolecall.packs.rules import AnyRules
from rolecall.progress import watched
from rolecall.text import fold, listed, one_line

MAX_FACTS = 2_000
_MAX_FIELD_LENGTH = 200_000  # characters
NAME_LABELS = {"name", "character", "character name", "char name", "pc name", "foe name", "npc name"}
NOTE_LABELS = {"notes", "note", "description"}
GROUP_LABELS = {
    "stats",
    "scores",
    "attributes",
    "abilities",
    "ability scores",
    "skills",
    "combat",
    "modifiers",
}
_COMMON_LABELS = {
    **dict.fromkeys(("player", "player name", "played by"), "player"),
    **dict.fromkeys(("kind", "type"), "kind"),
    **dict.fromkeys(("state", "status"), "state"),
    **dict.fromkeys(("tags", "tag"), "tags"),
    **dict.fromkeys(("counters", "counter"), "counters"),
    **dict.fromkeys(("game", "system"), "game"),
}
_CHOICES: dict[str, dict[str, str]] = {
    "kind": {fold(word): kind for kind, title in KINDS.items() for word in (kind, title)}
    | {"monster": "foe"},
    "state": {fold(title): state for state, title in STATES.items()},
}


class ParsedLine(Struct, frozen=True):
    """A line or cell, with the facts or the error that each game's parser found in it, by game id.

    `text` goes to the notes if the character's game found no facts.
    """

    where: str
    text: str
    facts: dict[str, list[Fact]] = {}
    problems: dict[str, str] = {}
    game: str = ""  # set if the input says which game the line is for

    @property
    def is_field(self) -> bool:
        """Whether some game took it for a field, valid or not, and it is not just a loose match."""
        return bool(self.problems) or any(f.evidence != "loose" for each in self.facts.values() for f in each)


class Draft(Struct):
    """Everything read so far for one character.

    `common` holds the fields that every game shares, such as the player. `exact` is set if Rolecall wrote the
    input.
    """

    where: str
    name: str = ""
    common: dict[str, Any] = {}
    lines: list[ParsedLine] = []
    games: list[str] = []  # the games that the input names
    exact: bool = False
    facts: dict[str, list[Fact]] = {}

    def add(self, line: ParsedLine) -> None:
        self.lines.append(line)
        for game_id, facts in line.facts.items():
            self.facts.setdefault(game_id, []).extend(facts)

    def note(self, text: str) -> None:
        """Adds a line that goes straight to the character's notes."""
        self.lines.append(ParsedLine("", text))

    def likely_games(self) -> list[str]:
        """Returns the games that have the most "telling" facts in this draft."""
        counts = {game: sum(f.evidence == "telling" for f in facts) for game, facts in self.facts.items()}
        return [game for game, count in counts.items() if count and count == max(counts.values())]


class SheetParsers:
    """Every game's parser, set up to read one input. `name` names that input in error messages."""

    def __init__(self, name: str, rules: Mapping[str, AnyRules], game_id: str | None) -> None:
        self.name = name
        self.by_game: dict[str, AnyParser] = {
            key: GAMES[key].parser(each.content) for key, each in rules.items()
        }
        self.requested_game = game_id or ""
        if self.requested_game and self.requested_game not in self.by_game:
            raise RolecallError(f"There is no game called {game_id}.")
        self._titles = {fold(word): key for key in self.by_game for word in (key, GAMES[key].title)}
        self._cache: dict[tuple[str, str, str], tuple[dict[str, list[Fact]], dict[str, str]]] = {}

    def game_called(self, title: str) -> str:
        """Returns the id of the game with this title or id, or ""."""
        return self._titles.get(fold(title), "")

    def knows_label(self, label: str) -> bool:
        """Returns whether `label` is a common field, or a field of any game."""
        key = fold(label)
        if key in _COMMON_LABELS or key in NAME_LABELS or key in NOTE_LABELS or key in GROUP_LABELS:
            return True
        return any(parser.knows_label(label) for parser in self.by_game.values())

    def read(self, where: str, label: str, value: str, text: str, game: str = "") -> ParsedLine:
        """Parses a labelled value with every game's parser, or only with that of `game`."""
        if len(value) > _MAX_FIELD_LENGTH:
            if self.knows_label(label):
                raise RolecallError(f"{where}: {label} can be at most {_MAX_FIELD_LENGTH:,} characters long.")
            return ParsedLine(where, text)
        key = "" if fold(label) in GROUP_LABELS else label, one_line(value), game
        if key not in self._cache:
            facts, problems = {}, {}
            for game_id in [game] if game else self.by_game:
                try:
                    if found := self.by_game[game_id].read(key[0], key[1]):
                        facts[game_id] = found
                except RolecallError as error:
                    problems[game_id] = str(error)
            self._cache[key] = facts, problems
        return ParsedLine(where, text, *self._cache[key], game)

    def set_common_field(self, draft: Draft, label: str, value: str) -> bool:
        """Stores a field that every game shares, such as the player, and returns whether it did."""
        if len(value) > _MAX_FIELD_LENGTH:
            return False
        field, value = _COMMON_LABELS.get(fold(label), ""), one_line(value)
        if field == "game" and (games := [self.game_called(each) for each in split(value)]) and all(games):
            draft.games += [game for game in games if game not in draft.games]
        elif field == "tags":
            draft.common.setdefault(field, []).extend(map(unquote, split(value)))
        elif (
            field == "counters" and (counters := [_counter(each) for each in split(value)]) and all(counters)
        ):
            draft.common.setdefault(field, []).extend(counters)
        elif field in draft.common:
            return False
        elif field == "player":
            draft.common[field] = unquote(value)
        elif choice := _CHOICES.get(field, {}).get(fold(value)):
            draft.common[field] = choice
        else:
            return False
        return True

    def build_characters(self, drafts: Sequence[Draft], hint: str = "") -> list[Character]:
        """Builds a character from each draft.

        A draft whose game can't be detected takes the requested game, or else `hint`, or else the one game
        that all the other drafts are for.
        """
        if not drafts:
            raise RolecallError(f"{self.name} holds no character that Rolecall can read.")
        games = [draft.games or self._detect_games(draft) for draft in drafts]
        seen = {game for each in games for game in each}
        fallback = self.requested_game or hint or (seen.pop() if len(seen) == 1 else "")
        characters, unnamed = [], 0
        for draft, each in zip(watched(drafts), games, strict=True):
            if not each and not fallback:
                self._raise_unknown_game(draft)
            unnamed += not draft.name
            characters.append(
                self._build_character(draft, draft.name or f"Unnamed {unnamed}", each or [fallback])
            )
        return characters

    def _detect_games(self, draft: Draft) -> list[str]:
        if any(fact.evidence == "telling" for fact in draft.facts.get(self.requested_game, ())):
            return [self.requested_game]
        likely_games = draft.likely_games()
        return likely_games if len(likely_games) == 1 else []

    def _raise_unknown_game(self, draft: Draft) -> None:
        """Raises the error for a draft whose game can't be detected."""
        for line in draft.lines:
            if line.problems and not line.facts:
                raise RolecallError(f"{line.where}: {next(iter(line.problems.values()))}")
        titles = listed(GAMES[key].title for key in self.by_game).replace(" and ", " or ")
        raise GameUnknown(f"{draft.where}: Nothing shows whether this is for {titles}.")

    def _build_character(self, draft: Draft, name: str, games: list[str]) -> Character:
        facts: dict[str, list[Fact]] = {game: [] for game in games}
        single: dict[tuple[str, str], Any] = {}
        notes = []
        for line in draft.lines:
            matching_games = [game for game in games if game in line.facts]
            for game in games:
                if game in line.problems and not matching_games:
                    raise RolecallError(f"{line.where}: {line.problems[game]}")
            repeated = False
            for game in matching_games:
                for fact in line.facts[game]:
                    if fact.key == NOTE:
                        notes.append(fact.value)
                    elif fact.many or single.setdefault((game, fact.key), fact.value) == fact.value:
                        facts[game].append(fact)
                    else:
                        repeated = True
                if len(facts[game]) > MAX_FACTS:
                    raise RolecallError(f"{line.where}: A sheet can hold at most {MAX_FACTS} entries.")
            if repeated or not matching_games:
                notes.append(line.text)
        sheets = {}
        for game in games:
            gathered = Facts(facts[game], draft.exact)
            with error_location(f"{draft.where} ({name[:40]})"):
                sheets[game] = self.by_game[game].build(gathered)
            notes += gathered.notes
        foe = all(facts[game] and self.by_game[game].is_foe(sheet) for game, sheet in sheets.items())
        common = draft.common
        return Character(
            campaign_id="",
            name=name,
            player=common.get("player", ""),
            kind=common.get("kind", "foe" if foe and not common.get("player") else "pc"),
            state=common.get("state", "active"),
            tags=tuple(common.get("tags", ())),
            counters=tuple(common.get("counters", ())),
            notes="\n".join(notes),
            sheets=sheets,
        )


def _counter(text: str) -> Counter | None:
    name, rest = take_name(text, r":| [−-]?\d")
    found = re.fullmatch(r":? ?([−-]?\d{1,15})(?: ?(?:/|of) ?(\d{1,15}))?", rest)
    if not found:
        return None
    return Counter(name, number(name, found[1], -MAX_NUMBER), int(found[2] or 0))
