"""A character's earlier versions. `Write.keep_versions` stores them."""

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import select

from rolecall.errors import RolecallError
from rolecall.library import campaigns, characters
from rolecall.library.library import Library
from rolecall.library.storage import tables
from rolecall.library.storage.tables import versions
from rolecall.model import Character


class Version(Struct, frozen=True):
    """`replaced_by` is the label of the operation that ended it."""

    character_id: str
    number: int
    replaced_at: str
    replaced_by: str


def list_all(library: Library, character_id: str) -> list[Version]:
    """The newest first."""
    query = select(*(versions.c[name] for name in Version.__struct_fields__))
    query = query.where(versions.c.character_id == character_id).order_by(versions.c.number.desc())
    with library.read() as connection:
        return [Version(*row) for row in connection.execute(query)]


def get(library: Library, version: Version) -> Character | None:
    """None if it can't be read."""
    query = select(versions.c.data).filter_by(character_id=version.character_id, number=version.number)
    with library.read() as connection:
        return characters.decoded(connection.scalar(query) or "")


def restore(library: Library, version: Version) -> None:
    """They stay in the campaign that they are in. The version that this replaces joins the history."""
    if (old := get(library, version)) is None:
        raise RolecallError("That version can't be read.")
    with library.write(f"Restore an earlier version of {old.name}") as write:
        home = write.connection.scalar(select(tables.characters.c.campaign_id).filter_by(id=old.id))
        if home is None:
            raise RolecallError("That character is no longer in the library.")
        campaigns.ensure_stored_for(write, campaigns.load(write, home), [old])
        present = characters.load(write.connection, [old.id], trashed_too=True)
        characters.put(write, [replace(old, campaign_id=home)], present, as_they_are=True)
