"""Turns a character into the labelled values that every text and table format writes."""

from functools import cache

from rolecall.gamekit.catalogue import Catalogue
from rolecall.gamekit.game import AnyGame
from rolecall.gamekit.parsing.parser import AnyParser, TypedField
from rolecall.gamekit.parsing.tokens import quote, written_text
from rolecall.model import KINDS, STATES, Character


def common_fields(character: Character, always_state: bool = False) -> list[TypedField]:
    """Returns the fields that a character has in every game. An active state is blank unless asked for.

    Kind comes first, because under a heading it tells the reader that the heading is a name.
    """
    counters = (f"{quote(c.name)} {c.value}{f' of {c.most}' if c.most else ''}" for c in character.counters)
    return [
        TypedField("Kind", KINDS[character.kind]),
        TypedField("Player", written_text(character.player)),
        TypedField("State", STATES[character.state] if always_state or character.state != "active" else ""),
        TypedField("Tags", ", ".join(map(quote, character.tags))),
        TypedField("Counters", ", ".join(counters)),
    ]


def game_fields(catalogue: Catalogue, character: Character) -> list[tuple[str, list[TypedField]]]:
    """Returns the game's title and the fields of each of the character's sheets, including empty fields."""
    return [
        (catalogue[key].title, _written(catalogue[key], sheet)) for key, sheet in character.sheets.items()
    ]


def _written(game: AnyGame, sheet: object) -> list[TypedField]:
    """A game that can't read typed sheets writes its outline."""
    if parser := _parser(game):
        return parser.write(sheet)
    return [
        TypedField(each.title, tuple(": ".join(filter(None, line)) for line in each.lines))
        for each in game.describe(sheet)
    ]


@cache
def _parser(game: AnyGame) -> AnyParser | None:
    return game.parser(game.shipped) if game.parser else None
