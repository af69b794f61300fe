"""Who is in a campaign's party."""

from collections.abc import Sequence

from sqlalchemy import Connection

from rolecall.library import characters, roster
from rolecall.library.library import Library
from rolecall.library.storage.queries import batches
from rolecall.library.storage.roster_rows import RosterRow
from rolecall.model import Character
from rolecall.progress import watched


def rows(library: Library, campaign_id: str, npcs: bool = False) -> list[RosterRow]:
    """Returns the roster rows of the active player characters, then of the active NPCs if `npcs` is set."""
    kinds = ("pc", "npc") if npcs else ("pc",)
    found = [row for row in roster.rows(library, campaign_id) if row.state == "active" and row.kind in kinds]
    return sorted(found, key=lambda row: (row.kind != "pc", row.sort_name))


def departed(library: Library, campaign_id: str) -> list[RosterRow]:
    """Returns the roster rows of the dead or retired player characters, whose gear can be passed on."""
    found = (row for row in roster.rows(library, campaign_id) if row.state != "active" and row.kind == "pc")
    return sorted(found, key=lambda row: row.sort_name)


def members(library: Library, campaign_id: str, npcs: bool = False) -> list[Character]:
    """Returns the characters whom `rows` lists."""
    return characters.get_many(library, [row.id for row in rows(library, campaign_id, npcs)])


def load(connection: Connection, ids: Sequence[str]) -> list[Character]:
    """Returns the characters as `characters.load` does, and reports its progress through a crowd."""
    return [each for batch in watched(list(batches(ids))) for each in characters.load(connection, batch)]
