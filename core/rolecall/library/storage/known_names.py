"""The names by which the players know NPCs, read without anyone's sheet."""

from collections.abc import Collection
from contextlib import suppress

import msgspec
from msgspec import Struct
from sqlalchemy import Connection

from rolecall.errors import UNREADABLE
from rolecall.library.storage.queries import rows_for
from rolecall.model import Introduction, Kind


class _Known(Struct, frozen=True):
    kind: Kind = "pc"
    met: Introduction | None = None


def of_npcs(connection: Connection, ids: Collection[str]) -> dict[str, str]:
    """Returns the shared name of each NPC among these, by id. It is "" for one who has not been met."""
    found = {}
    for key, data in rows_for(connection, "SELECT id, data FROM characters WHERE id IN ({})", list(ids)):
        with suppress(*UNREADABLE):
            if (known := msgspec.json.decode(data, type=_Known)).kind != "pc":
                found[key] = known.met.name if known.met else ""
    return found


def in_campaign(connection: Connection, campaign_id: str) -> dict[str, str]:
    """Returns the shared name of each of a campaign's NPCs who has been met, by id."""
    query = """SELECT id FROM characters WHERE campaign_id = ? AND instr(data, '"met":{')"""
    return of_npcs(connection, connection.exec_driver_sql(query, (campaign_id,)).scalars().all())
