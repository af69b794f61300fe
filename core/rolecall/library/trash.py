"""What has been deleted, until it is restored or the trash is emptied."""

from collections.abc import Sequence

from msgspec import Struct
from sqlalchemy import select

from rolecall.library import campaigns
from rolecall.library.library import Library, name_or_count
from rolecall.library.storage import ancestors, deletions, tables

_TABLES = {
    "campaign": tables.campaigns,
    "character": tables.characters,
    "fight": tables.fights,
    "pack": tables.packs,
    "page": tables.pages,
}


class Trashed(Struct, frozen=True):
    """A campaign, character, fight, pack or journal page in the trash."""

    kind: str
    id: str
    name: str
    campaign_id: str
    campaign_name: str
    trashed_at: str


def contents(library: Library) -> list[Trashed]:
    """Returns everything in the trash, the most recently deleted first."""
    found = []
    with library.read() as connection:
        names = {row.id: row.name for row in connection.execute(select(tables.campaigns))}
        for kind, table in _TABLES.items():
            owner = table.c.get("campaign_id", table.c.id).label("owner")
            query = select(table.c.id, table.c.name, owner, table.c.trashed_at)
            for row in connection.execute(query.where(table.c.trashed_at.is_not(None))):
                found.append(
                    Trashed(kind, row.id, row.name, row.owner, names.get(row.owner, ""), row.trashed_at)
                )
    return sorted(found, key=lambda item: item.trashed_at, reverse=True)


def restore(library: Library, items: Sequence[Trashed]) -> None:
    """Takes the items out of the trash, along with any deleted campaign that they belong to."""
    with library.write(f"Restore {name_or_count([item.name for item in items], 'items')}") as write:
        for campaign_id in {item.campaign_id for item in items if item.kind != "pack"}:
            campaigns.put_renamed(write, campaigns.load(write, campaign_id))
        for kind, table in _TABLES.items():
            write.update(table.c.id, [item.id for item in items if item.kind == kind], trashed_at=None)


def empty(library: Library) -> None:
    """Deletes everything in the trash for good, though this can be undone until the library is closed."""
    with library.write("Empty the trash", final=True) as write:
        trashed_campaigns = select(tables.campaigns.c.id).where(tables.campaigns.c.trashed_at.is_not(None))
        deletions.keep_for_good(write)
        for kind in ("fight", "character", "page", "pack", "campaign"):
            table = _TABLES[kind]
            doomed = table.c.trashed_at.is_not(None)
            in_doomed_campaign = table.c.get("campaign_id", table.c.id).in_(trashed_campaigns)
            ids = write.connection.scalars(select(table.c.id).where(doomed | in_doomed_campaign)).all()
            if kind == "fight":
                write.put(tables.fight_steps.c.fight_id, ids, [])
            else:
                write.put(tables.versions.c.record_id, ids, [])
                write.put(tables.tally_changes.c.record_id, ids, [])
                ancestors.erase(write, kind, ids)
            write.put(table.c.id, ids, [])
