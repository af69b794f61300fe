"""Collects labelled values from any format into drafts, one for each character."""

import html
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from msgspec import Struct

from rolecall.errors import RolecallError
from rolecall.exchange.reading.gm_labels import is_gm_label
from rolecall.exchange.reading.readings import Corrections, Doubt
from rolecall.gamekit.catalogue import Catalogue
from rolecall.gamekit.parsing.parser import AnyParser, ParsedFact
from rolecall.gamekit.parsing.tokens import MAX_NUMBER, number, split, take_name, typed_name, unquote
from rolecall.model import KINDS, STATES, Counter
from rolecall.packs.rules import AnyRules
from rolecall.text import fold, one_line

_WORD = re.compile(r"[^\W\d_]+")
_OPENING = 20_000  # characters that are enough to tell which game a text may be for
MAX_FACTS = 2_000
MAX_FIELD_LENGTH = 200_000  # characters
NAME_LABELS = {
    *("name", "character", "character name", "char name", "full name"),
    *("pc name", "foe name", "npc name", "monster name", "creature name"),
}
NOTE_LABELS = {"notes", "note", "description"}
GROUP_LABELS = {
    *("stats", "statistics", "scores", "attributes", "ability scores", "characteristics"),
    *("skills", "combat", "modifiers", "percentile abilities"),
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
    | dict.fromkeys(("monster", "enemy", "creature"), "foe"),
    "state": {fold(title): state for state, title in STATES.items()},
}


class SourcePlace(Struct, frozen=True):
    """Where something is in the input: `words` for a message, such as "row 4", and its lines."""

    words: str = ""
    first: int = 0
    last: int = 0


class ParsedLine(Struct, frozen=True):
    """A line or cell, with the facts or the error that each game's parser found in it, by game id.

    `text` goes to the notes if the character's game found no facts. It is then searched for figures that
    went unused, unless it is `meant_as_note`.
    """

    place: SourcePlace
    text: str
    facts: dict[str, list[ParsedFact]] = {}
    problems: dict[str, str] = {}
    meant_as_note: bool = False

    @property
    def is_field(self) -> bool:
        """Whether some game took it for a field, valid or not, and it is not just a loose match."""
        return bool(self.problems) or any(f.evidence != "loose" for each in self.facts.values() for f in each)

    @property
    def all_facts(self) -> list[ParsedFact]:
        return [fact for each in self.facts.values() for fact in each]

    @property
    def firm_facts(self) -> list[ParsedFact]:
        """Every game's facts, without the loose ones that could be ordinary prose."""
        return [fact for each in self.facts.values() for fact in each if fact.evidence != "loose"]

    @property
    def has_figure(self) -> bool:
        """Whether it firmly gives something that a sheet has only one of, such as its HP."""
        return any(not fact.many for fact in self.firm_facts)


class Draft(Struct):
    """Everything read so far for one character.

    `common` holds the fields that every game shares, such as the player. `exact` is set if Rolecall wrote the
    input. `name_doubt` is dropped if the user gives a name.
    """

    place: SourcePlace
    name: str = ""
    common: dict[str, Any] = {}
    lines: list[ParsedLine] = []
    gm_notes: list[str] = []
    games: list[str] = []  # the games that the input names
    exact: bool = False
    is_typed_sheet: bool = False
    facts: dict[str, list[ParsedFact]] = {}
    doubts: list[Doubt] = []
    name_doubt: Doubt | None = None
    used: set[int] = set()  # the lines that gave the name or a common field
    problem: RolecallError | None = None
    foundry_id: str = ""

    def add(self, line: ParsedLine) -> None:
        self.lines.append(line)
        for game_id, facts in line.facts.items():
            self.facts.setdefault(game_id, []).extend(facts)

    def note(self, text: str, place: SourcePlace | None = None) -> None:
        """Adds a line that goes straight to the character's notes."""
        self.lines.append(ParsedLine(place or SourcePlace(), text, meant_as_note=True))

    def use(self, place: SourcePlace) -> None:
        self.used.update(range(place.first, place.last + 1))


def likely_games(facts: Mapping[str, Iterable[ParsedFact]]) -> list[str]:
    """Returns the games that the facts point to most strongly. Many kinds of fact beat many of one kind."""
    weights = {}
    for game, each in facts.items():
        firm = [fact for fact in each if fact.evidence != "loose"]
        telling = [fact.key for fact in firm if fact.evidence == "telling"]
        if firm:
            weights[game] = (
                len(set(telling)),
                len({fact.key for fact in firm}) if telling else 0,
                len(telling),
            )
    return [game for game, weight in weights.items() if weight == max(weights.values())]


def common_field(label: str) -> str:
    """Returns the field that every game shares under this label, such as "player", or ""."""
    return _COMMON_LABELS.get(fold(label), "")


def _names_game(text: str, game_id: str, title: str) -> bool:
    """Returns whether the text has a game's title or id as a whole line, cell or value."""
    names = [re.escape(each) for each in (title, game_id, html.escape(title)) if each.lower() in text.lower()]
    return bool(
        names
        and re.search(
            rf"""(?im)(?:^|(?:[:#>,\t"\]*]|--) ?)(?:{"|".join(names)})\\? ?(?:$|[:<,\t"\[*=]|--)""", text
        )
    )


class SheetParsers:
    """Every game's parser, set up to read one input. `name` names that input in error messages.

    Once a game is requested, no other is guessed: only `active` games are given lines to read. A game that is
    a file shares its labels with many others, so it takes part only where something points to it: the `text`
    names it or has all of its labels, or it is `played` in the campaign. Then that campaign's games are
    guessed.
    """

    def __init__(
        self,
        games: Catalogue,
        name: str,
        rules: Callable[[str], AnyRules],
        game_id: str | None,
        corrections: Corrections | None = None,
        text: str = "",
        played: Sequence[str] = (),
    ) -> None:
        self.games, self.name, self.corrections = games, name, corrections or Corrections()
        chosen = [*filter(None, [game_id]), *self.corrections.games.values()]
        self.by_game: dict[str, AnyParser] = {
            key: parser(rules(key).content) for key in games.built_in if (parser := games[key].parser)
        }
        guessed = list(played if set(played) - set(games.built_in) else self.by_game)
        opening = set(_WORD.findall(fold(text[:_OPENING])))
        for key in (key for key in games if key not in games.built_in):
            labels = [] if game_id or key in guessed else games[key].telling_labels
            if {word for each in labels for word in _WORD.findall(fold(each))} <= opening:
                guessed += [key] if any(not self._is_figure_label(each) for each in labels) else []
            if (key in (*chosen, *guessed) or _names_game(text, key, games.titles[key])) and (
                parser := games[key].parser
            ):
                self.by_game[key] = parser(rules(key).content)
        self.requested_game = game_id or ""
        if self.requested_game and self.requested_game not in self.by_game:
            raise RolecallError(f"{games.named(self.requested_game).title} can't read typed sheets.")
        self.active = [key for key in self.by_game if key in chosen or (not game_id and key in guessed)]
        self.knows_label, self.is_figure_label = cache(self._knows_label), cache(self._is_figure_label)
        self._titles = {fold(word): key for key in self.by_game for word in (key, games.titles[key])}
        self._cache: dict[tuple[str, ...], tuple[dict[str, list[ParsedFact]], dict[str, str]]] = {}

    def game_called(self, title: str) -> str:
        """Returns the id of the game with this title or id, or ""."""
        return self._titles.get(fold(title), "")

    def _games_called(self, titles: str) -> list[str]:
        """Returns the id of each game in a list, or "" for an unknown one. A lone title may have a comma."""
        return [self.game_called(each) for each in ([titles] if self.game_called(titles) else split(titles))]

    def _knows_label(self, label: str) -> bool:
        """Returns whether `label` is a common field, or a field of any game."""
        key = fold(label)
        if key in _COMMON_LABELS or key in NAME_LABELS or key in NOTE_LABELS or key in GROUP_LABELS:
            return True
        return any(parser.knows_label(label) for parser in self.by_game.values())

    def knows_heading(self, heading: str) -> bool:
        """Returns whether a table's heading is that of a field, or of the GM's notes."""
        return self.knows_label(heading) or is_gm_label(heading)

    def _is_figure_label(self, label: str) -> bool:
        """Returns whether some game has a number under this label."""
        return any(fold(label) in parser.figures for parser in self.by_game.values())

    def is_group(self, label: str, games: Iterable[str]) -> bool:
        """Returns whether a label such as "Skills" only heads figures, and is no field of these games."""
        return fold(label) in GROUP_LABELS and not any(self.by_game[key].knows_label(label) for key in games)

    def plain_label(self, label: str) -> str:
        """Returns a label such as "Equipment (3)" or "HP (max)" in a form that is known, if it has one."""
        found = None if self.knows_label(label) else re.fullmatch(r"(.{1,40}?) ?[(\[](.{1,30})[)\]]", label)
        forms = (f"{found[2]} {found[1]}", found[1]) if found else (label, label.rstrip("."))
        return next(filter(self.knows_label, forms), label)

    def read(self, place: SourcePlace, label: str, value: str, text: str, game: str = "") -> ParsedLine:
        """Parses a labelled value with every active game's parser, or only with that of `game`."""
        games = [game] if game else self.active
        if len(value) > MAX_FIELD_LENGTH:
            problem = f"{label} can be at most {MAX_FIELD_LENGTH:,} characters long."
            return ParsedLine(place, text, {}, dict.fromkeys(games, problem) if label else {}, True)
        key = label, one_line(value), *games
        if key not in self._cache:
            facts, problems = {}, {}
            for game_id in games:
                parser = self.by_game[game_id]
                try:
                    if found := parser.read("" if self.is_group(label, [game_id]) else label, key[1]):
                        facts[game_id] = found
                except RolecallError as error:
                    problems[game_id] = str(error)
            self._cache[key] = facts, problems
        return ParsedLine(place, text, *self._cache[key])

    def split_label(self, text: str) -> tuple[str, str]:
        """Splits "label: value" in two. The label is "" unless the line opens with a known one."""
        found = re.match(r"([^:\"]{1,60}?) ?(?:[:=\uff1a]|(?<=[a-z]) [–—-] ) ?", text)
        if found and self.knows_label(label := self.plain_label(found[1])):
            is_dash = found[0].rstrip()[-1] in "–—-"
            if not (is_dash and self.is_figure_label(label)):
                return label, text[found.end() :]
        return "", text

    def read_line(self, text: str) -> ParsedLine:
        """Parses a whole line, which may open with a label, to see what it holds. The result has no place."""
        return self.read(SourcePlace(), *self.split_label(text), text)

    def set_common_field(self, draft: Draft, label: str, value: str) -> bool:
        """Stores a field that every game shares, such as the player, and returns whether it did."""
        if len(value) > MAX_FIELD_LENGTH:
            return False
        field, value = common_field(label), one_line(value)
        if field == "game" and (games := self._games_called(value)) and all(games):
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
        elif choice := _CHOICES.get(field, {}).get(fold(typed_name(value))):
            draft.common[field] = choice
        else:
            return False
        return True


def _counter(text: str) -> Counter | None:
    name, rest = take_name(text, r":| [−-]?\d")
    found = re.fullmatch(r":? ?([−-]?\d{1,15})(?: ?(?:/|of) ?(\d{1,15}))?", rest)
    if not found:
        return None
    return Counter(name, number(name, found[1], -MAX_NUMBER), int(found[2] or 0))
