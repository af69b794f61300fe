"""Turns a character into the labelled values that every text and table format writes."""

from functools import cache

from rolecall.gamekit.catalogue import Catalogue
from rolecall.gamekit.game import AnyGame
from rolecall.gamekit.parsing.parser import AnyParser, Field
from rolecall.gamekit.parsing.tokens import is_blank, quote, unquote
from rolecall.model import KINDS, STATES, Character
from rolecall.text import one_line


def common_fields(character: Character, always_state: bool = False) -> list[Field]:
    """Returns the fields that a character has in every game. An active state is blank unless asked for.

    Kind comes first, because under a heading it tells the reader that the heading is a name.
    """
    player = one_line(character.player)
    counters = (f"{quote(c.name)} {c.value}{f' of {c.most}' if c.most else ''}" for c in character.counters)
    return [
        Field("Kind", KINDS[character.kind]),
        Field(
            "Player", quote(player) if player and (is_blank(player) or unquote(player) != player) else player
        ),
        Field("State", STATES[character.state] if always_state or character.state != "active" else ""),
        Field("Tags", ", ".join(map(quote, character.tags))),
        Field("Counters", ", ".join(counters)),
    ]


def game_fields(catalogue: Catalogue, character: Character) -> list[tuple[str, list[Field]]]:
    """Returns the game's title and the fields of each of the character's sheets, including empty fields."""
    return [
        (catalogue[key].title, _written(catalogue[key], sheet)) for key, sheet in character.sheets.items()
    ]


def _written(game: AnyGame, sheet: object) -> list[Field]:
    """A game that can't read typed sheets writes its outline."""
    if parser := _parser(game):
        return parser.write(sheet)
    return [
        Field(each.title, tuple(": ".join(filter(None, line)) for line in each.lines))
        for each in game.describe(sheet)
    ]


@cache
def _parser(game: AnyGame) -> AnyParser | None:
    return game.parser(game.shipped) if game.parser else None
