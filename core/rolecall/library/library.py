"""An open library: named operations, and their undo and redo."""

import logging
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Self

from msgspec import Struct
from sqlalchemy import Column, Connection

from rolecall.errors import RolecallError
from rolecall.library.safety import backups
from rolecall.library.storage import change_log
from rolecall.library.storage.change_log import Changes
from rolecall.library.storage.database import Database
from rolecall.library.storage.errors import Conflict, Damaged, LibraryError
from rolecall.library.storage.tables import characters
from rolecall.library.storage.transaction import Snapshot, Transaction


class _Undo(Struct):
    label: str
    snapshots: list[Snapshot]
    burst: object = None
    overtaken: bool = False  # another program has since changed one of its rows

    def keys(self, column: Column[str]) -> set[str]:
        return {key for snapshot in self.snapshots if snapshot.column is column for key in snapshot.keys}

    def absorb(self, later: list[Snapshot]) -> None:
        """Takes in the rows that a later write of the same burst was the first to touch."""
        for snapshot in later:
            if fresh := set(snapshot.keys) - self.keys(snapshot.column):
                rows = [row for row in snapshot.rows if row[snapshot.column.name] in fresh]
                self.snapshots.append(Snapshot(snapshot.column, sorted(fresh), rows))


class Library:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.database = Database(path)
        self.listeners: list[Callable[[Changes], None]] = []
        self.unreadable: dict[str, str] = {}  # the names of characters who were set aside, by id
        self.warn: Callable[[str], object] = logging.getLogger("rolecall").warning
        self._undo: list[_Undo] = []
        self._redo: list[_Undo] = []
        self._news: Changes = {}  # what listeners have yet to hear of
        try:
            with self.read() as connection:
                self._seen = change_log.latest(connection)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    def read(self) -> AbstractContextManager[Connection]:
        return self.database.transaction()

    @contextmanager
    def write(self, label: str, burst: object = None) -> Iterator[Transaction]:
        """Operations in a row with the same `burst`, such as a run of typing, are undone as one."""
        with self.database.transaction(write=True) as connection:
            self._catch_up(connection)
            write = Transaction(connection, label)
            yield write
            if not write.snapshots:
                return
            last = self._undo[-1] if self._undo and not self._redo and burst is not None else None
            going = last if last and last.burst is burst and not last.overtaken else None
            write.keep_versions(going.keys(characters.c.id) if going else set())
            change_log.record(connection, self._seen + 1, write.changes)
        self._seen += 1
        if going:
            going.absorb(write.snapshots)
        else:
            self._undo.append(_Undo(write.label, write.snapshots, burst))
        self._redo.clear()
        self._announce(write.changes)

    @property
    def undo_label(self) -> str | None:
        return self._undo[-1].label if self._undo else None

    @property
    def redo_label(self) -> str | None:
        return self._redo[-1].label if self._redo else None

    def undo(self) -> None:
        self._swap(self._undo, self._redo, "Undo")

    def redo(self) -> None:
        self._swap(self._redo, self._undo, "Redo")

    def withdraw_redo(self, column: Column[str], key: str) -> None:
        """Rows were changed outside any operation, so a redo that would overwrite them is withdrawn."""
        if any(key in step.keys(column) for step in self._redo):
            self._redo.clear()
            self._announce({})

    def follow(self) -> None:
        """Tells the listeners what other programs have changed. It never waits for a lock."""
        with suppress(LibraryError), self.database.without_waiting(), self.read() as connection:
            self._catch_up(connection)
        if self._news:
            self._announce({})

    def set_aside(self, character_id: str, name: str) -> None:
        if character_id not in self.unreadable:
            self.unreadable[character_id] = name
            self.warn(f"“{name}” can't be read, and is set aside. Their history or a backup may hold them.")

    def restore(self, backup: backups.Backup) -> Path | None:
        """As `backups.restore`. It ends undo, whose snapshots are of another file."""
        with suppress(Damaged), self.read() as connection:
            change_log.add(self._news, change_log.everything(connection))
        self.database.close()
        kept = backups.restore(self.database.path, backup)
        self._undo.clear()
        self._redo.clear()
        self.database.prepare()
        with self.read() as connection:
            self._seen, changes = change_log.latest(connection), change_log.everything(connection)
        self._announce(changes)
        return kept

    def _catch_up(self, connection: Connection) -> None:
        if (newest := change_log.latest(connection)) == self._seen:
            return
        changes = change_log.between(connection, self._seen, newest)
        self._seen = newest
        change_log.add(self._news, changes)
        for step in (*self._undo, *self._redo):
            for snapshot in step.snapshots:
                if not changes.get(snapshot.column.table.name, set()).isdisjoint(snapshot.keys):
                    step.overtaken = True

    def _swap(self, source: list[_Undo], target: list[_Undo], verb: str) -> None:
        # What is overwritten is snapshotted in turn, so the way back also holds any change made since.
        if not source:
            return
        step = source[-1]
        try:
            with self.database.transaction(write=True) as connection:
                self._catch_up(connection)
                if step.overtaken:
                    raise Conflict
                write = Transaction(connection, f"{verb}: {step.label}")
                for snapshot in step.snapshots:
                    write.put(snapshot.column, snapshot.keys, snapshot.rows)
                write.keep_versions(set(), retracing=True)
                change_log.record(connection, self._seen + 1, write.changes)
        except Conflict as error:
            source.pop()  # or it would bar the way to every step behind it
            self._announce({})
            raise RolecallError(
                f"“{step.label}” was skipped: another program has since made a change that would be lost."
            ) from error
        self._seen += 1
        target.append(_Undo(source.pop().label, write.snapshots))
        self._announce(write.changes)

    def _announce(self, changes: Changes) -> None:
        news, self._news = self._news, {}
        change_log.add(news, changes)
        for character_id in self.unreadable.keys() & news.get(characters.name, ()):
            del self.unreadable[character_id]
        for listener in self.listeners:
            listener(news)
