"""The versions that have left or entered the library in files, which later merges use as ancestors."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import islice

import msgspec
from msgspec import Struct
from sqlalchemy import Connection

from rolecall.errors import UNREADABLE
from rolecall.exchange.lineage import MOST_VERSIONS, Lineage, ancestry
from rolecall.library.storage.tables import ancestors, lineages
from rolecall.library.storage.transaction import Transaction, encode, rows_for

Content = tuple[str, str, str]  # a part's key, one of its versions, and that version's JSON


class Descent(Struct, frozen=True, array_like=True):
    """The versions that a stored part descends from: the latest `heads`, and the `parents` of every one."""

    heads: tuple[str, ...] = ()
    parents: dict[str, tuple[str, ...]] = {}

    def joined(self, lineage: Lineage) -> "Descent":
        """Returns the descent of the part once a file's version has been merged into it."""
        if not self.heads:
            return Descent((lineage.version,), lineage.parents)
        if lineage.version in self.parents:
            return self
        heads = tuple(sorted({lineage.version, *(set(self.heads) - lineage.parents.keys())}))
        return Descent(heads, ancestry(heads, lineage.parents | self.parents))


def descents(connection: Connection, keys: Sequence[str]) -> dict[str, Descent]:
    """Returns the descent of each part that has a readable one."""
    found = {}
    for key, data in rows_for(connection, "SELECT part, data FROM lineages WHERE part IN ({})", keys):
        with suppress(*UNREADABLE):
            found[key] = msgspec.json.decode(data, type=Descent)
    return found


def contents(connection: Connection, key: str) -> dict[str, str]:
    """Returns the JSON of each kept version of a part, oldest first."""
    query = "SELECT version, data FROM ancestors WHERE part = ? ORDER BY rowid"
    return {row.version: row.data for row in connection.exec_driver_sql(query, (key,))}


def store(connection: Connection, changed: Mapping[str, Descent], versions: Iterable[Content]) -> None:
    """Stores descents and versions, and drops the versions that a long descent has forgotten."""
    if changed:
        rows = [(key, encode(descent)) for key, descent in changed.items()]
        connection.exec_driver_sql("INSERT OR REPLACE INTO lineages VALUES (?, ?)", rows)
    versions = iter(versions)
    while rows_at_once := list(islice(versions, 100)):  # so that a crowd's need not all be in memory
        connection.exec_driver_sql("INSERT OR IGNORE INTO ancestors VALUES (?, ?, ?)", rows_at_once)
    for key, descent in changed.items():
        if len(descent.parents) >= MOST_VERSIONS:
            forgotten = ancestors.c.part == key, ancestors.c.version.not_in(descent.parents)
            connection.execute(ancestors.delete().where(*forgotten))


def erase(write: Transaction, kind: str, ids: Iterable[str]) -> None:
    """Erases the descents and versions of records that are being deleted for good."""
    keys = [f"{kind}/{each}{ending}" for each in ids for ending in ("", "/gm")]
    write.put(lineages.c.part, keys, [])
    write.put(ancestors.c.part, keys, [])
