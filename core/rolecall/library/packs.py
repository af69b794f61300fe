"""The user's rule packs. No operation here changes a character."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import msgspec
from sqlalchemy import Connection, select

from rolecall.errors import RolecallError
from rolecall.exchange.pack_file import from_plain, validated
from rolecall.library.library import Library
from rolecall.library.storage.tables import packs
from rolecall.library.storage.transaction import Transaction, encode, now
from rolecall.packs.layers import Pack
from rolecall.text import natural_sort_key

_LIVE = select(packs.c.data).where(packs.c.trashed_at.is_(None))


@lru_cache(maxsize=64)
def _decode(data: str) -> Pack:
    return from_plain(msgspec.json.decode(data))


def list_all(library: Library) -> list[Pack]:
    """Returns the packs that are not in the trash, sorted by name."""
    with library.read() as connection:
        return sorted(map(_decode, connection.scalars(_LIVE)), key=lambda pack: natural_sort_key(pack.name))


def load(connection: Connection, ids: Sequence[str]) -> list[Pack]:
    """Returns the packs in the order of `ids`, leaving out any that were deleted."""
    found = map(_decode, connection.scalars(_LIVE.where(packs.c.id.in_(ids))))
    return sorted(found, key=lambda pack: ids.index(pack.id))


def get_many(library: Library, ids: Sequence[str]) -> list[Pack]:
    """Does the same as `load`, in a transaction of its own."""
    if not ids:
        return []
    with library.read() as connection:
        return load(connection, ids)


def edit(library: Library, pack_id: str, label: str, change: Callable[[Pack], Pack]) -> None:
    """Applies `change` to the pack as it is now stored."""
    with library.write(label) as write:
        if not (found := load(write.connection, [pack_id])):
            raise RolecallError("That pack is no longer in the library.")
        put(write, change(found[0]))


def delete(library: Library, pack: Pack) -> None:
    """Moves the pack to the trash. Campaigns play without it until it is restored."""
    with library.write(f"Delete pack {pack.name}") as write:
        write.update(packs.c.id, [pack.id], trashed_at=now())


def put(write: Transaction, pack: Pack) -> None:
    """Validates the pack, and stores it if it has changed."""
    pack = validated(pack)
    if load(write.connection, [pack.id]) != [pack]:
        write.put(packs.c.id, [pack.id], [{"id": pack.id, "name": pack.name, "data": encode(pack)}])
