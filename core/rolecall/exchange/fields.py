"""A character as the labelled values that every written form shares."""

from functools import cache

from rolecall.gamekit.parsing.parser import AnyParser, Field
from rolecall.gamekit.parsing.tokens import quote
from rolecall.games.registry import GAMES
from rolecall.model import KINDS, STATES, Character
from rolecall.text import one_line


def own_fields(character: Character, every: bool = False) -> list[Field]:
    """Kind comes first: under a heading, it tells the reader that the heading is a name."""
    counters = (f"{quote(c.name)} {c.value}{f' of {c.most}' if c.most else ''}" for c in character.counters)
    return [
        Field("Kind", KINDS[character.kind]),
        Field("Player", one_line(character.player)),
        Field("State", STATES[character.state] if every or character.state != "active" else ""),
        Field("Tags", ", ".join(map(quote, character.tags))),
        Field("Counters", ", ".join(counters)),
    ]


def game_fields(character: Character) -> list[tuple[str, list[Field]]]:
    """Each sheet, under its game's title. Fields with nothing in them are included."""
    return [(GAMES[game].title, _form(game).write(sheet)) for game, sheet in character.sheets.items()]


@cache
def _form(game_id: str) -> AnyParser:
    return GAMES[game_id].typed(GAMES[game_id].shipped)
