"""The roster's rows. Each is worked out when its character is written, and stored ready to show."""

from collections.abc import Sequence
from contextlib import suppress

import msgspec
from sqlalchemy import func, select

from rolecall.errors import UNREADABLE
from rolecall.exchange.rolecall_file import read_character
from rolecall.library.library import Library
from rolecall.library.storage import tables
from rolecall.library.storage.queries import batches
from rolecall.library.storage.roster_rows import RosterRow, row_for
from rolecall.library.storage.tables import characters
from rolecall.model import Character
from rolecall.structs import replace

_MOST_OF_A_PLAYER = 40  # characters, with the NPCs whom they have met
_FEW = 500  # for more characters than this, it is quicker to read a whole table
_SALVAGE_COLUMNS = characters.c.id, characters.c.name, characters.c.data


def rows(library: Library, campaign_id: str, ids: Sequence[str] | None = None) -> list[RosterRow]:
    """Returns the campaign's roster rows, or only those for `ids`."""
    query = select(characters.c.listing).where(
        characters.c.campaign_id == campaign_id, characters.c.trashed_at.is_(None)
    )
    queries = [query] if ids is None else [query.where(characters.c.id.in_(batch)) for batch in batches(ids)]
    with library.read() as connection:
        joined = (each.with_only_columns(func.group_concat(characters.c.listing)) for each in queries)
        stored = [data for each in joined if (data := connection.scalar(each))]
    try:
        return msgspec.json.decode(f"[{','.join(stored)}]", type=list[RosterRow])
    except UNREADABLE:
        with library.read() as connection:
            full_rows = [
                row for each in queries for row in connection.execute(each.add_columns(*_SALVAGE_COLUMNS))
            ]
        return [_salvaged(library, *row) for row in full_rows]


def players_own(library: Library) -> dict[str, str]:
    """Returns the characters' names by id if the library is a player's, and otherwise nothing.

    A player's has a few player characters of one player, and no other sheets.
    """
    query = select(characters.c.campaign_id).where(characters.c.trashed_at.is_(None))
    with library.read() as connection:
        homes = connection.scalars(query.limit(_MOST_OF_A_PLAYER + 1)).all()
    if len(homes) > _MOST_OF_A_PLAYER:
        return {}
    own = [row for home in set(homes) for row in rows(library, home) if row.games]
    if any(row.kind != "pc" for row in own) or len({row.player for row in own} - {""}) > 1:
        return {}
    return {row.id: row.name for row in sorted(own, key=lambda row: (row.state != "active", row.sort_name))}


def search_texts(library: Library, ids: Sequence[str]) -> dict[str, str]:
    """Returns, by id, the folded text that finds each character. Unlike a row's own, it has their notes."""
    query = select(tables.search_texts)
    with library.read() as connection:
        if len(ids) <= _FEW:
            query = query.where(tables.search_texts.c.id.in_(ids))
        stored: dict[str, str] = dict(connection.execute(query).all())
    return {key: stored[key] for key in ids if key in stored}


def _salvaged(library: Library, stored: str, character_id: str, name: str, data: str) -> RosterRow:
    """Returns a stored row, rebuilt from the character if it is damaged.

    An unreadable character gets a placeholder row, through which their history can still be reached.
    """
    with suppress(*UNREADABLE):
        return msgspec.json.decode(stored, type=RosterRow)
    with suppress(*UNREADABLE):
        return row_for(library.games, read_character(library.games, data))
    library.mark_unreadable(character_id, name)
    return replace(
        row_for(library.games, Character(id=character_id, campaign_id="", name=name)),
        headline="Can't be read",
    )
