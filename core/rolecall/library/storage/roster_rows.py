"""The roster line that is stored with each character, so that the roster never has to read a sheet."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct
from sqlalchemy import Connection, select

from rolecall.errors import UNREADABLE
from rolecall.exchange.rolecall_file import read_character
from rolecall.gamekit.catalogue import Catalogue
from rolecall.gamekit.outline.keywords import Keyword
from rolecall.library.storage import search_texts, undo
from rolecall.library.storage.catalogue import games_of
from rolecall.library.storage.tables import characters
from rolecall.library.storage.transaction import encode
from rolecall.model import Character, Health, Kind, State
from rolecall.progress import watched
from rolecall.text import natural_sort_key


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
    search_text: str  # without the notes


def row_for(catalogue: Catalogue, character: Character) -> RosterRow:
    return _row(catalogue, character, search_texts.keywords_of(catalogue, character))


def listing_and_search_text(catalogue: Catalogue, character: Character) -> tuple[str, str]:
    """Returns what is stored beside a character: their roster line, and the text that finds them."""
    keywords = search_texts.keywords_of(catalogue, character)
    row = _row(catalogue, character, keywords)
    return encode(row), row.search_text + search_texts.notes_text(character, keywords)


def _row(catalogue: Catalogue, character: Character, keywords: Sequence[Keyword]) -> RosterRow:
    sheets = [(catalogue[game_id], sheet) for game_id, sheet in character.sheets.items()]
    healths = [game.health(sheet) for game, sheet in sheets]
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
        search_texts.short_text(character, keywords),
    )


def rebuild(connection: Connection) -> None:
    """Works out every roster line and search text again, after an upgrade.

    A line stays as it is if its character can't be read, or if a kept undo step holds a digest of its row.
    """
    held, changed, texts = undo.kept_keys(connection, characters), [], {}
    query = select(characters.c.id, characters.c.listing, characters.c.data)
    for key, stored, data in watched(connection.execute(query).all()):
        with suppress(*UNREADABLE):
            line, texts[key] = listing_and_search_text(
                games_of(connection), read_character(games_of(connection), data)
            )
            if line != stored and key not in held:
                changed.append((line, key))
    if changed:
        connection.exec_driver_sql("UPDATE characters SET listing = ? WHERE id = ?", changed)
    search_texts.store(connection, texts)
