"""The earlier versions of characters, campaigns and pages. `Transaction.keep_versions` stores them."""

from msgspec import Struct
from sqlalchemy import Connection, select

from rolecall.errors import RolecallError
from rolecall.journal.pages import Page
from rolecall.library import campaigns, characters, journal
from rolecall.library.library import Library
from rolecall.library.merging.records import KINDS_BY_NAME
from rolecall.library.storage import tables
from rolecall.library.storage.tables import versions
from rolecall.library.storage.transaction import Transaction
from rolecall.model import Campaign, Character
from rolecall.structs import replace

Record = Character | Campaign | Page


class Version(Struct, frozen=True):
    """Identifies an earlier version of a record. `replaced_by` is the label of the write that ended it."""

    record_id: str
    number: int
    replaced_at: str
    replaced_by: str
    kind: str


def list_all(library: Library, record_id: str) -> list[Version]:
    """Returns the earlier versions of a record, newest first."""
    query = select(*(versions.c[name] for name in Version.__struct_fields__))
    query = query.where(versions.c.record_id == record_id).order_by(versions.c.number.desc())
    with library.read() as connection:
        return [Version(*row) for row in connection.execute(query)]


def records(connection: Connection, kind: str, record_id: str) -> list[str]:
    """Returns the JSON of every earlier version of a record, oldest first."""
    query = select(versions.c.data).filter_by(record_id=record_id, kind=kind).order_by(versions.c.number)
    return list(connection.scalars(query))


def get(library: Library, version: Version) -> Record | None:
    """Returns the record as it was in that version, or None if it can't be read."""
    query = select(versions.c.data).filter_by(record_id=version.record_id, number=version.number)
    with library.read() as connection:
        found: Record | None = KINDS_BY_NAME[version.kind].decoded(
            library.games, connection.scalar(query) or ""
        )
    return found


def present(library: Library, version: Version) -> Record | None:
    """Returns the record that the version belongs to as it is now, or None if it can't be read."""
    with library.read() as connection:
        found: Record | None = KINDS_BY_NAME[version.kind].stored(connection, version.record_id)[0]
    return found


def as_restored(old: Record | None, now: Record | None) -> Record | None:
    """Returns what restoring `old` would store. A page keeps its later events, since those did happen."""
    if not (isinstance(old, Page) and isinstance(now, Page)):
        return old
    known = {each.id for each in old.events}
    return replace(old, events=(*old.events, *(each for each in now.events if each.id not in known)))


def restore(library: Library, version: Version) -> None:
    """Restores an earlier version. The version that it replaces joins the history."""
    if (old := as_restored(get(library, version), present(library, version))) is None:
        raise RolecallError("That version can't be read.")
    with library.write(f"Restore an earlier version of {old.name}") as write:
        if isinstance(old, Campaign):
            campaigns.put_renamed(write, old)
        elif isinstance(old, Page):
            journal.put(write, old)
        else:
            _restore_character(write, old)


def _restore_character(write: Transaction, old: Character) -> None:
    """The character stays in the campaign that they are in now."""
    campaign_id = write.connection.scalar(select(tables.characters.c.campaign_id).filter_by(id=old.id))
    if campaign_id is None:
        raise RolecallError("That character is no longer in the library.")
    campaigns.ensure_stored_for(write, campaigns.load(write, campaign_id), [old])
    current = characters.load(write.connection, [old.id], trashed_too=True)
    characters.put(write, [replace(old, campaign_id=campaign_id)], current, skip_tidying=True)
