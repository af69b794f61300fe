"""One operation under way: the rows that it touches, as they were before."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import Column, Connection, select

from rolecall.errors import RolecallError
from rolecall.library.storage.change_log import Changes
from rolecall.library.storage.tables import characters, versions

_KEEP = """INSERT INTO versions
    SELECT :id, coalesce(max(number), 0) + 1, :at, :label, :data FROM versions WHERE character_id = :id"""


def now() -> str:
    return datetime.now(UTC).isoformat()


def encode(value: object) -> str:
    try:
        return msgspec.json.encode(value).decode()
    except UnicodeEncodeError as error:
        raise RolecallError("That text holds a broken character, so it can't be stored.") from error


def as_stored(value: Struct) -> Any:
    """Plain JSON values, just as they would come back from the file."""
    return msgspec.json.decode(encode(value))


def batches(keys: Sequence[str]) -> Iterator[Sequence[str]]:
    """SQLite limits how many values one statement can take."""
    return (keys[start : start + 500] for start in range(0, len(keys), 500))


class Snapshot(Struct, frozen=True):
    """All the rows that `column` held for `keys`, which may be none."""

    column: Column[str]
    keys: list[str]
    rows: list[dict[str, Any]]


class Transaction:
    """One operation under way. Call `touch` before changing rows, and undo needs nothing more."""

    def __init__(self, connection: Connection, label: str) -> None:
        self.connection = connection
        self.label = label
        self.snapshots: list[Snapshot] = []
        self.changes: Changes = {}

    def touch(self, column: Column[str], keys: Iterable[str]) -> None:
        seen = self.changes.setdefault(column.table.name, set())
        fresh = [key for key in dict.fromkeys(keys) if key not in seen]
        if fresh:
            seen.update(fresh)
            queries = (column.table.select().where(column.in_(batch)) for batch in batches(fresh))
            rows = [dict(row) for query in queries for row in self.connection.execute(query).mappings()]
            self.snapshots.append(Snapshot(column, fresh, rows))

    def put(self, column: Column[str], keys: Sequence[str], rows: Sequence[dict[str, Any]]) -> None:
        """Replaces whatever `column` holds for `keys` with `rows`."""
        self.touch(column, keys)
        for batch in batches(keys):
            self.connection.execute(column.table.delete().where(column.in_(batch)))
        if rows:
            self.connection.execute(column.table.insert(), rows)

    def update(self, column: Column[str], keys: Sequence[str], **values: object) -> None:
        self.touch(column, keys)
        for batch in batches(keys):
            self.connection.execute(column.table.update().where(column.in_(batch)).values(**values))

    def keep_versions(self, passing: set[str], retracing: bool = False) -> None:
        """Adds each character as they were to their history, unless they were only `passing` through that.

        Undo and redo are `retracing`, and add no version that the history already has.
        """
        erased = self.changes.get(versions.name, set())
        before = {
            row["id"]: row["data"]
            for snapshot in self.snapshots
            if snapshot.column is characters.c.id
            for row in snapshot.rows
            if row["id"] not in passing and row["id"] not in erased
        }
        held = [(characters.c.id, characters.c.data)]
        if retracing:
            held.append((versions.c.character_id, versions.c.data))
        for key, data in held:
            for batch in batches(list(before)):
                for character_id, stored in self.connection.execute(select(key, data).where(key.in_(batch))):
                    if before.get(character_id) == stored:
                        del before[character_id]
        if before:
            shared = {"at": now(), "label": self.label}
            rows = [shared | {"id": key, "data": data} for key, data in before.items()]
            self.connection.exec_driver_sql(_KEEP, rows)
