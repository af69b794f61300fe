"""The characters, pages and packs that were deleted after a file had carried them."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress

import msgspec
from sqlalchemy import Connection, select

from rolecall.errors import UNREADABLE
from rolecall.exchange.lineage import Deletion
from rolecall.library.storage import ancestors, tables
from rolecall.library.storage.queries import names_by_id
from rolecall.library.storage.transaction import Transaction, encode
from rolecall.model import Campaign

TABLES = {"character": tables.characters, "page": tables.pages, "pack": tables.packs}


def stored(connection: Connection) -> dict[str, Deletion]:
    """Returns the deletions that have left or come in a file, by the key of the record's first part.

    One whose record is out of the trash again shows that the record was restored since.
    """
    found = {}
    for key, data in connection.execute(select(tables.deletions)):
        with suppress(*UNREADABLE):
            found[key] = msgspec.json.decode(data, type=Deletion)
    return found


def current(connection: Connection) -> dict[str, Deletion]:
    """Returns the deletions that stand now: of what is in the trash, has been emptied, or never came here."""
    found = stored(connection)
    for kind, table in TABLES.items():
        ids = [key.partition("/")[2] for key in found if key.startswith(f"{kind}/")]
        for restored in names_by_id(connection, table, ids):
            del found[f"{kind}/{restored}"]
    for key, deletion in _in_trash(connection):
        found[key] = joined(deletion, found.get(key))
    return found


def _in_trash(connection: Connection) -> Iterator[tuple[str, Deletion]]:
    for kind, table in TABLES.items():
        owner = table.c.get("campaign_id", table.c.id).label("owner")
        trashed = connection.execute(select(table.c.id, owner).where(table.c.trashed_at.is_not(None))).all()
        known = ancestors.descents(
            connection, [k for row in trashed for k in ancestors.part_keys(kind, row.id)]
        )
        for row in trashed:
            keys = ancestors.part_keys(kind, row.id)
            if versions := sorted(each for key in keys if key in known for each in known[key].parents):
                yield keys[0], Deletion(row.owner, tuple(versions))


def joined(deletion: Deletion, earlier: Deletion | None) -> Deletion:
    """Returns one deletion that stands for two of the same record."""
    return Deletion(
        deletion.campaign_id, tuple(sorted({*deletion.versions, *(earlier.versions if earlier else ())}))
    )


def of_campaigns(connection: Connection, chosen: Collection[Campaign]) -> dict[str, Deletion]:
    """Returns the deletions that a file of these whole campaigns carries."""
    owners = {key for campaign in chosen for key in (campaign.id, *campaign.packs)}
    found = sorted(current(connection).items())
    return {key: each for key, each in found if each.campaign_id in owners and not key.endswith("/players")}


def unshared(connection: Connection, campaign_id: str, shared: Collection[str]) -> dict[str, Deletion]:
    """Returns a deletion for each page or NPC of an earlier players' copy that is not in `shared`.

    They are by the key under which the players' versions are kept.
    """
    keys = [
        f"{kind}/{key}/players"
        for kind, table in TABLES.items()
        if "campaign_id" in table.c
        for key in connection.scalars(select(table.c.id).filter_by(campaign_id=campaign_id))
        if key not in shared
    ]
    found = ancestors.descents(connection, keys)
    return {key: Deletion(campaign_id, tuple(sorted(each.parents))) for key, each in found.items()}


def store(connection: Connection, changed: Mapping[str, Deletion | None]) -> None:
    """Stores deletions, and forgets those that are None."""
    for key, each in changed.items():
        if each is None:
            connection.execute(tables.deletions.delete().filter_by(part=key))
        else:
            connection.exec_driver_sql("INSERT OR REPLACE INTO deletions VALUES (?, ?)", (key, encode(each)))


def keep_for_good(write: Transaction) -> None:
    """Notes the deletion of what is in the trash, before that is emptied. Those of deleted campaigns go."""
    trashed = set(
        write.connection.scalars(
            select(tables.campaigns.c.id).where(tables.campaigns.c.trashed_at.is_not(None))
        )
    )
    changed = {
        key: None if each.campaign_id in trashed else each for key, each in current(write.connection).items()
    }
    write.touch(tables.deletions.c.part, changed)
    store(write.connection, changed)
