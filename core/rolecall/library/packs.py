"""The user's rule packs. No operation here changes a character."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

import msgspec
from sqlalchemy import Connection, Executable, select

from rolecall.errors import UNREADABLE, RolecallError
from rolecall.exchange.pack_file import from_plain, validated
from rolecall.gamekit.catalogue import Catalogue
from rolecall.library.library import Library
from rolecall.library.storage.tables import packs, versions
from rolecall.library.storage.transaction import Transaction, as_stored, encode, now, reading_back
from rolecall.packs.layers import Pack, entries_in
from rolecall.structs import differences, replace
from rolecall.text import natural_sort_key

# The kind of a row in `versions` that holds a pack with only the entries that one write replaced or removed.
FORMER_ENTRIES = "former entries"

_LIVE = select(packs.c.name, packs.c.data).where(packs.c.trashed_at.is_(None))


@lru_cache(maxsize=64)
def _decode(catalogue: Catalogue, data: str) -> Pack | None:
    """Returns the pack in stored JSON, or None if it can't be read."""
    try:
        return from_plain(catalogue, msgspec.json.decode(data))
    except (RolecallError, *UNREADABLE):
        return None


def list_all(library: Library) -> list[Pack]:
    """Returns the packs that are not in the trash, by name. An unreadable one is left out, with a warning."""
    with library.read() as connection:
        return sorted(_read(library, connection, _LIVE), key=lambda pack: natural_sort_key(pack.name))


def _read(library: Library, connection: Connection, query: Executable) -> Iterator[Pack]:
    for row in connection.execute(query):
        if pack := _decode(library.games, row.data):
            yield pack
        else:
            library.warn_once(f"The pack “{row.name}” can't be read, and is left out. A backup may hold it.")


def get_many(library: Library, ids: Sequence[str]) -> list[Pack]:
    """Returns the packs in the order of `ids`, without deleted ones. An unreadable one gives a warning."""
    if not ids:
        return []
    with library.read() as connection:
        found = _read(library, connection, _LIVE.where(packs.c.id.in_(ids)))
        return sorted(found, key=lambda pack: ids.index(pack.id))


def every_version(library: Library, game_id: str) -> list[Pack]:
    """Returns packs that hold between them every entry that the game's packs have had, trash included."""
    query = select(packs.c.data).union(select(versions.c.data).filter_by(kind=FORMER_ENTRIES))
    with library.read() as connection:
        found = [_decode(library.games, data) for data in connection.scalars(query)]
    return [pack for pack in found if pack and pack.game == game_id]


def edit(library: Library, pack_id: str, label: str, change: Callable[[Pack], Pack]) -> None:
    """Applies `change` to the pack as it is now stored."""
    with library.write(label) as write:
        if not (found := _live(write, pack_id)):
            raise RolecallError("That pack is no longer in the library.")
        put(write, change(found))


def delete(library: Library, pack: Pack) -> None:
    """Moves the pack to the trash. Campaigns play without it until it is restored."""
    with library.write(f"Delete pack {pack.name}") as write:
        write.update(packs.c.id, [pack.id], trashed_at=now())


def put(write: Transaction, pack: Pack) -> None:
    """Validates the pack, and stores it if it has changed."""
    with reading_back(pack.name):
        from_plain(write.games, as_stored(pack := validated(write.games, pack)))
    if _live(write, pack.id) != pack:
        _keep_former_entries(write, pack)
        write.put(packs.c.id, [pack.id], [{"id": pack.id, "name": pack.name, "data": encode(pack)}])


def _live(write: Transaction, pack_id: str) -> Pack | None:
    """Returns the pack, or None if it is gone, in the trash or unreadable."""
    row = write.connection.execute(_LIVE.where(packs.c.id == pack_id)).first()
    return _decode(write.games, row.data) if row else None


def _keep_former_entries(write: Transaction, new: Pack) -> None:
    """Keeps the stored entries that `new` lacks, so that a sheet's copy is not taken for a hand edit."""
    old = _decode(write.games, write.connection.scalar(select(packs.c.data).filter_by(id=new.id)) or "")
    if old is None or old.game != new.game:
        return
    former = replace(old, content=type(old.content)())
    for table in differences(old.content, new.content):
        former = former.with_entries(table, (e for e in old.entries(table) if e not in new.entries(table)))
    if any(entries_in(former.content)):
        write.add_versions(FORMER_ENTRIES, {new.id: encode(former)})
