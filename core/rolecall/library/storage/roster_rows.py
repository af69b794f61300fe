"""The roster line that is stored with each character, so that the roster never has to read a sheet."""

from contextlib import suppress

from msgspec import Struct
from sqlalchemy import Connection, select

from rolecall.errors import UNREADABLE
from rolecall.exchange.rolecall_file import read_character
from rolecall.games.registry import GAMES
from rolecall.library.storage.tables import characters
from rolecall.library.storage.transaction import encode
from rolecall.model import Character, Health, Kind, State
from rolecall.text import fold, natural_sort_key


class RosterRow(Struct, frozen=True, array_like=True, gc=False):
    """What the roster shows, sorts and searches for one character. It is stored as an array."""

    id: str
    name: str
    player: str
    kind: Kind
    state: State
    tags: tuple[str, ...]
    portrait_id: str | None
    games: tuple[str, ...]
    headline: str
    health: Health
    sort_name: str
    search_text: str


def row_for(character: Character) -> RosterRow:
    sheets = [(GAMES[game_id], sheet) for game_id, sheet in character.sheets.items()]
    healths = [game.health(sheet) for game, sheet in sheets]
    words = [character.name, character.player, *character.tags]
    words += [word for game, sheet in sheets for word in game.keywords(sheet)]
    return RosterRow(
        character.id,
        character.name,
        character.player,
        character.kind,
        character.state,
        character.tags,
        character.portrait_id,
        tuple(character.sheets),
        " · ".join(game.headline(sheet) for game, sheet in sheets),
        min(healths, key=lambda health: health.share, default=Health(0, 0, "")),
        natural_sort_key(character.name),
        fold(" ".join(words)),
    )


def rebuild(connection: Connection) -> None:
    """Works out every stored line again, after an upgrade. One whose character can't be read is kept."""
    changed = []
    for key, stored, data in connection.execute(
        select(characters.c.id, characters.c.listing, characters.c.data)
    ):
        with suppress(*UNREADABLE):
            line = encode(row_for(read_character(data)))
            if line != stored:
                changed.append((line, key))
    if changed:
        connection.exec_driver_sql("UPDATE characters SET listing = ? WHERE id = ?", changed)
