"""A character's earlier versions. `Transaction.keep_versions` stores them."""

from msgspec import Struct
from sqlalchemy import select

from rolecall.errors import RolecallError
from rolecall.library import campaigns, characters
from rolecall.library.library import Library
from rolecall.library.storage import tables
from rolecall.library.storage.tables import versions
from rolecall.model import Character
from rolecall.structs import replace


class Version(Struct, frozen=True):
    """Identifies an earlier version of a character. `replaced_by` is the label of the write that ended it."""

    character_id: str
    number: int
    replaced_at: str
    replaced_by: str


def list_all(library: Library, character_id: str) -> list[Version]:
    """Returns the character's earlier versions, newest first."""
    query = select(*(versions.c[name] for name in Version.__struct_fields__))
    query = query.where(versions.c.character_id == character_id).order_by(versions.c.number.desc())
    with library.read() as connection:
        return [Version(*row) for row in connection.execute(query)]


def get(library: Library, version: Version) -> Character | None:
    """Returns the character as they were in that version, or None if it can't be read."""
    query = select(versions.c.data).filter_by(character_id=version.character_id, number=version.number)
    with library.read() as connection:
        return characters.decoded(connection.scalar(query) or "")


def restore(library: Library, version: Version) -> None:
    """Restores an earlier version, keeping the current campaign. The replaced version joins the history."""
    if (old := get(library, version)) is None:
        raise RolecallError("That version can't be read.")
    with library.write(f"Restore an earlier version of {old.name}") as write:
        campaign_id = write.connection.scalar(select(tables.characters.c.campaign_id).filter_by(id=old.id))
        if campaign_id is None:
            raise RolecallError("That character is no longer in the library.")
        campaigns.ensure_stored_for(write, campaigns.load(write, campaign_id), [old])
        current = characters.load(write.connection, [old.id], trashed_too=True)
        characters.put(write, [replace(old, campaign_id=campaign_id)], current, skip_tidying=True)
