"""Characters in the making, from labelled values, whichever format those came in."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from rolecall.errors import GameUnknown, RolecallError, located
from rolecall.gamekit.parsing.parser import NOTE, AnyParser, Fact, Facts
from rolecall.gamekit.parsing.tokens import MOST, is_nothing, number, split, take_name, unquote
from rolecall.games.registry import GAMES
from rolecall.model import KINDS, STATES, Character, Counter
from rolecall.packs.rules import AnyRules
from rolecall.progress import watched
from rolecall.text import fold, listed, one_line

MOST_FACTS = 500
_MOST_FIELD = 20_000  # characters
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
_OWN_LABELS = {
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
    """A line or cell, and what each game makes of it. `text` goes to the notes if its game makes nothing."""

    where: str
    text: str
    facts: dict[str, list[Fact]] = {}
    problems: dict[str, str] = {}
    game: str = ""  # where the input says whose it is

    @property
    def firm(self) -> bool:
        return bool(self.problems) or any(f.sign != "loose" for each in self.facts.values() for f in each)


class Draft(Struct):
    where: str
    name: str = ""
    own: dict[str, Any] = {}
    said: list[ParsedLine] = []
    games: list[str] = []  # those that the input names
    exact: bool = False
    facts: dict[str, list[Fact]] = {}

    def add(self, said: ParsedLine) -> None:
        self.said.append(said)
        for game_id, facts in said.facts.items():
            self.facts.setdefault(game_id, []).extend(facts)

    def note(self, text: str) -> None:
        self.said.append(ParsedLine("", text))

    def shown(self) -> list[str]:
        """The games that most of its telling facts are from."""
        counts = {game: sum(f.sign == "telling" for f in facts) for game, facts in self.facts.items()}
        return [game for game, count in counts.items() if count and count == max(counts.values())]


class SheetParsers:
    """Every game's typed form, for one input."""

    def __init__(self, name: str, rules: Mapping[str, AnyRules], game_id: str | None) -> None:
        self.name = name
        self.forms: dict[str, AnyParser] = {
            key: GAMES[key].typed(each.content) for key, each in rules.items()
        }
        self.asked = game_id or ""
        if self.asked and self.asked not in self.forms:
            raise RolecallError(f"There is no game called {game_id}.")
        self._titles = {fold(word): key for key in self.forms for word in (key, GAMES[key].title)}
        self._read: dict[tuple[str, str, str], tuple[dict[str, list[Fact]], dict[str, str]]] = {}

    def game_called(self, title: str) -> str:
        return self._titles.get(fold(title), "")

    def knows(self, label: str) -> bool:
        key = fold(label)
        if key in _OWN_LABELS or key in NAME_LABELS or key in NOTE_LABELS or key in GROUP_LABELS:
            return True
        return any(form.knows(label) for form in self.forms.values())

    def read(self, where: str, label: str, value: str, text: str, game: str = "") -> ParsedLine:
        if len(value) > _MOST_FIELD:
            if self.knows(label):
                raise RolecallError(f"{where}: {label} can be at most {_MOST_FIELD:,} characters long.")
            return ParsedLine(where, text)
        key = "" if fold(label) in GROUP_LABELS else label, one_line(value), game
        if key not in self._read:
            facts, problems = {}, {}
            for game_id in [game] if game else self.forms:
                try:
                    if found := self.forms[game_id].read(key[0], key[1]):
                        facts[game_id] = found
                except RolecallError as error:
                    problems[game_id] = str(error)
            self._read[key] = facts, problems
        return ParsedLine(where, text, *self._read[key], game)

    def fill(self, draft: Draft, label: str, value: str) -> bool:
        """Takes a field that every character has, whatever its game."""
        if len(value) > _MOST_FIELD:
            return False
        field, value = _OWN_LABELS.get(fold(label), ""), one_line(value)
        if field == "game" and (games := [self.game_called(each) for each in split(value)]) and all(games):
            draft.games += [game for game in games if game not in draft.games]
        elif field == "tags":
            draft.own.setdefault(field, []).extend(map(unquote, split(value)))
        elif (
            field == "counters" and (counters := [_counter(each) for each in split(value)]) and all(counters)
        ):
            draft.own.setdefault(field, []).extend(counters)
        elif field in draft.own:
            return False
        elif field == "player":
            draft.own[field] = value
        elif choice := _CHOICES.get(field, {}).get(fold(value)):
            draft.own[field] = choice
        else:
            return False
        return True

    def finish(self, drafts: Sequence[Draft], hint: str = "") -> list[Character]:
        """Someone whose game does not show is of the game that was asked for, or that all the others play."""
        if not drafts:
            raise RolecallError(f"{self.name} holds no character that Rolecall can read.")
        games = [draft.games or self._detect(draft) for draft in drafts]
        seen = {game for each in games for game in each}
        usual = self.asked or hint or (seen.pop() if len(seen) == 1 else "")
        characters, unnamed = [], 0
        for draft, each in zip(watched(drafts), games, strict=True):
            if not each and not usual:
                self._refuse(draft)
            unnamed += not draft.name
            characters.append(self._character(draft, draft.name or f"Unnamed {unnamed}", each or [usual]))
        return characters

    def _detect(self, draft: Draft) -> list[str]:
        if any(fact.sign == "telling" for fact in draft.facts.get(self.asked, ())):
            return [self.asked]
        shown = draft.shown()
        return shown if len(shown) == 1 else []

    def _refuse(self, draft: Draft) -> None:
        for said in draft.said:
            if said.problems and not said.facts:
                raise RolecallError(f"{said.where}: {next(iter(said.problems.values()))}")
        titles = listed(GAMES[key].title for key in self.forms).replace(" and ", " or ")
        raise GameUnknown(f"{draft.where}: Nothing shows whether this is for {titles}.")

    def _character(self, draft: Draft, name: str, games: list[str]) -> Character:
        facts: dict[str, list[Fact]] = {game: [] for game in games}
        single: dict[tuple[str, str], Any] = {}
        notes = []
        for said in draft.said:
            takers = [game for game in games if game in said.facts]
            for game in games:
                if game in said.problems and not takers:
                    raise RolecallError(f"{said.where}: {said.problems[game]}")
            repeated = False
            for game in takers:
                for fact in said.facts[game]:
                    if fact.key == NOTE:
                        notes.append(fact.value)
                    elif fact.many or single.setdefault((game, fact.key), fact.value) == fact.value:
                        facts[game].append(fact)
                    else:
                        repeated = True
                if len(facts[game]) > MOST_FACTS:
                    raise RolecallError(f"{said.where}: A sheet can hold at most {MOST_FACTS} entries.")
            if repeated or not takers:
                notes.append(said.text)
        sheets = {}
        for game in games:
            gathered = Facts(facts[game], draft.exact)
            with located(f"{draft.where} ({name[:40]})"):
                sheets[game] = self.forms[game].build(gathered)
            notes += gathered.notes
        foe = all(facts[game] and self.forms[game].is_foe(sheet) for game, sheet in sheets.items())
        own = draft.own
        return Character(
            campaign_id="",
            name=name,
            player=own.get("player", ""),
            kind=own.get("kind", "foe" if foe and not own.get("player") else "pc"),
            state=own.get("state", "active"),
            tags=tuple(own.get("tags", ())),
            counters=tuple(own.get("counters", ())),
            notes="\n".join(notes),
            sheets=sheets,
        )


def is_blank(value: str) -> bool:
    """What people leave in a field that they have nothing for. "None" says more than that."""
    return not value.strip(" _.") or (is_nothing(value) and fold(value) not in ("none", "nothing"))


def _counter(text: str) -> Counter | None:
    name, rest = take_name(text, r":| [−-]?\d")
    found = re.fullmatch(r":? ?([−-]?\d{1,15})(?: ?(?:/|of) ?(\d{1,15}))?", rest)
    if not found:
        return None
    return Counter(name, number(name, found[1], -(MOST**2), MOST**2), int(found[2] or 0))
