"""An open library: named operations, and their undo and redo."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

import msgspec
from msgspec import Struct
from sqlalchemy import Column, Connection

from rolecall.errors import RolecallError
from rolecall.library.database import Database

Changes = dict[str, set[str]]  # the keys touched, by table name


def now() -> str:
    return datetime.now(UTC).isoformat()


def encode(value: object) -> str:
    try:
        return msgspec.json.encode(value).decode()
    except UnicodeEncodeError as error:
        raise RolecallError("That text holds a broken character, so it can't be stored.") from error


def batches(keys: Sequence[str]) -> Iterator[Sequence[str]]:
    """SQLite limits how many values one statement can take."""
    return (keys[start : start + 500] for start in range(0, len(keys), 500))


class _Snapshot(Struct, frozen=True):
    """All the rows that `column` held for `keys`, which may be none."""

    column: Column[str]
    keys: list[str]
    rows: list[dict[str, Any]]


class Write:
    """One operation under way. Call `touch` before changing rows, and undo needs nothing more."""

    def __init__(self, connection: Connection, label: str) -> None:
        self.connection = connection
        self.label = label
        self.snapshots: list[_Snapshot] = []
        self.changes: Changes = {}

    def touch(self, column: Column[str], keys: Iterable[str]) -> None:
        seen = self.changes.setdefault(column.table.name, set())
        fresh = [key for key in dict.fromkeys(keys) if key not in seen]
        if fresh:
            seen.update(fresh)
            queries = (column.table.select().where(column.in_(batch)) for batch in batches(fresh))
            rows = [dict(row) for query in queries for row in self.connection.execute(query).mappings()]
            self.snapshots.append(_Snapshot(column, fresh, rows))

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


class _Undo(Struct, frozen=True):
    label: str
    snapshots: list[_Snapshot]
    burst: object = None

    def keys(self, column: Column[str]) -> set[str]:
        return {key for snapshot in self.snapshots if snapshot.column is column for key in snapshot.keys}

    def absorb(self, later: list[_Snapshot]) -> None:
        """Takes in the rows that a later write of the same burst was the first to touch."""
        for snapshot in later:
            if fresh := set(snapshot.keys) - self.keys(snapshot.column):
                rows = [row for row in snapshot.rows if row[snapshot.column.name] in fresh]
                self.snapshots.append(_Snapshot(snapshot.column, sorted(fresh), rows))


class Library:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.database = Database(path)
        self.listeners: list[Callable[[Changes], None]] = []
        self._undo: list[_Undo] = []
        self._redo: list[_Undo] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    def read(self) -> AbstractContextManager[Connection]:
        return self.database.transaction()

    @contextmanager
    def write(self, label: str, burst: object = None) -> Iterator[Write]:
        """Operations in a row with the same `burst`, such as a run of typing, are undone as one."""
        with self.database.transaction(write=True) as connection:
            write = Write(connection, label)
            yield write
        if not write.snapshots:
            return
        if burst is None or self._redo or not self._undo or self._undo[-1].burst is not burst:
            self._undo.append(_Undo(write.label, write.snapshots, burst))
        else:
            self._undo[-1].absorb(write.snapshots)
        self._redo.clear()
        self._announce(write.changes)

    @property
    def undo_label(self) -> str | None:
        return self._undo[-1].label if self._undo else None

    @property
    def redo_label(self) -> str | None:
        return self._redo[-1].label if self._redo else None

    def undo(self) -> None:
        self._swap(self._undo, self._redo)

    def redo(self) -> None:
        self._swap(self._redo, self._undo)

    def outdate(self, column: Column[str], key: str) -> None:
        """Rows were changed outside any operation, so a redo that would overwrite them is withdrawn."""
        if any(key in step.keys(column) for step in self._redo):
            self._redo.clear()
            self._announce({})

    def _swap(self, source: list[_Undo], target: list[_Undo]) -> None:
        # What is overwritten is snapshotted in turn, so the way back also holds any change made since.
        if not source:
            return
        with self.database.transaction(write=True) as connection:
            write = Write(connection, source[-1].label)
            for snapshot in source[-1].snapshots:
                write.put(snapshot.column, snapshot.keys, snapshot.rows)
        target.append(_Undo(source.pop().label, write.snapshots))
        self._announce(write.changes)

    def _announce(self, changes: Changes) -> None:
        for listener in self.listeners:
            listener(changes)
