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


class _UndoStep(Struct):
    """One step on the undo or redo stack: the rows to put back."""

    label: str
    snapshots: list[Snapshot]
    burst: object = None
    stale: bool = False  # set once another program has changed one of its rows

    def keys(self, column: Column[str]) -> set[str]:
        return {key for snapshot in self.snapshots if snapshot.column is column for key in snapshot.keys}

    def absorb(self, later: list[Snapshot]) -> None:
        """Extends the step with a later write's snapshots, for the rows that it does not hold yet."""
        for snapshot in later:
            if new_keys := set(snapshot.keys) - self.keys(snapshot.column):
                rows = [row for row in snapshot.rows if row[snapshot.column.name] in new_keys]
                self.snapshots.append(Snapshot(snapshot.column, sorted(new_keys), rows))


class Library:
    """An open library file, with its undo and redo. `listeners` are called after every change."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.database = Database(path)
        self.listeners: list[Callable[[Changes], None]] = []
        self.unreadable: dict[str, str] = {}  # the names of characters that can't be read, by id
        self.unreadable_campaigns: dict[str, str] = {}  # likewise, as `campaigns.list_all` last found them
        self.warn: Callable[[str], object] = logging.getLogger("rolecall").warning
        self._warnings: set[str] = set()
        self._undo: list[_UndoStep] = []
        self._redo: list[_UndoStep] = []
        self._unannounced: Changes = {}  # changes that the listeners have not been told of yet
        try:
            with self.read() as connection:
                self._last_operation = change_log.latest(connection)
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
        """Opens a transaction for reading."""
        return self.database.transaction()

    @contextmanager
    def write(self, label: str, burst: object = None) -> Iterator[Transaction]:
        """Runs one operation as one transaction and one undo step, named `label`.

        Consecutive writes that pass the same `burst` object, such as a run of typing, are undone as one.
        """
        with self.database.transaction(write=True) as connection:
            self._catch_up(connection)
            write = Transaction(connection, label)
            yield write
            if not write.snapshots:
                return
            last = self._undo[-1] if self._undo and not self._redo and burst is not None else None
            continued = last if last and last.burst is burst and not last.stale else None
            write.keep_versions(
                {s.column.table.name: continued.keys(s.column) for s in continued.snapshots}
                if continued
                else {}
            )
            change_log.record(connection, self._last_operation + 1, write.changes)
        self._last_operation += 1
        if continued:
            continued.absorb(write.snapshots)
        else:
            self._undo.append(_UndoStep(write.label, write.snapshots, burst))
        self._redo.clear()
        self._announce(write.changes)

    @property
    def undo_label(self) -> str | None:
        return self._undo[-1].label if self._undo else None

    @property
    def redo_label(self) -> str | None:
        return self._redo[-1].label if self._redo else None

    def undo(self) -> None:
        self._apply_step(self._undo, self._redo, "Undo")

    def redo(self) -> None:
        self._apply_step(self._redo, self._undo, "Redo")

    def withdraw_redo(self, column: Column[str], key: str) -> None:
        """Clears the redo stack if it would overwrite these rows, which were changed outside `write`."""
        if any(key in step.keys(column) for step in self._redo):
            self._redo.clear()
            self._announce({})

    def poll_changes(self) -> None:
        """Tells the listeners what other programs have changed. It never waits for a lock."""
        with suppress(LibraryError), self.database.without_waiting(), self.read() as connection:
            self._catch_up(connection)
        if self._unannounced:
            self._announce({})

    def warn_once(self, words: str) -> None:
        """Warns the user, unless they have had this warning already."""
        if words not in self._warnings:
            self._warnings.add(words)
            self.warn(words)

    def mark_unreadable(self, character_id: str, name: str) -> None:
        """Records that a character can't be read, and warns the user once."""
        if character_id not in self.unreadable:
            self.unreadable[character_id] = name
            self.warn(f"“{name}” can't be read, and is set aside. Their history or a backup may hold them.")

    def restore(self, backup: backups.Backup) -> Path | None:
        """Restores a backup as `backups.restore` does, and clears undo and redo, which no longer apply."""
        with suppress(Damaged), self.read() as connection:
            change_log.add(self._unannounced, change_log.everything(connection))
        self.database.close()
        damaged_file = backups.restore(self.database.path, backup)
        self._undo.clear()
        self._redo.clear()
        self.database.prepare()
        with self.read() as connection:
            self._last_operation, changes = change_log.latest(connection), change_log.everything(connection)
        self._announce(changes)
        return damaged_file

    def _catch_up(self, connection: Connection) -> None:
        """Collects other programs' changes, and marks the undo and redo steps that would overwrite them."""
        if (newest := change_log.latest(connection)) == self._last_operation:
            return
        changes = change_log.between(connection, self._last_operation, newest)
        self._last_operation = newest
        change_log.add(self._unannounced, changes)
        for step in (*self._undo, *self._redo):
            for snapshot in step.snapshots:
                if not changes.get(snapshot.column.table.name, set()).isdisjoint(snapshot.keys):
                    step.stale = True

    def _apply_step(self, source: list[_UndoStep], target: list[_UndoStep], verb: str) -> None:
        """Applies the top step of `source`, and pushes its reverse on to `target`."""
        # The overwritten rows are snapshotted too, so the reverse step includes any change made since.
        if not source:
            return
        step = source[-1]
        try:
            with self.database.transaction(write=True) as connection:
                self._catch_up(connection)
                if step.stale:
                    raise Conflict
                write = Transaction(connection, f"{verb}: {step.label}")
                for snapshot in step.snapshots:
                    write.put(snapshot.column, snapshot.keys, snapshot.rows)
                write.keep_versions({}, is_undo_or_redo=True)
                change_log.record(connection, self._last_operation + 1, write.changes)
        except Conflict as error:
            source.pop()  # otherwise it would block every earlier step
            self._announce({})
            raise RolecallError(
                f"“{step.label}” was skipped: another program has since made a change that would be lost."
            ) from error
        self._last_operation += 1
        target.append(_UndoStep(source.pop().label, write.snapshots))
        self._announce(write.changes)

    def _announce(self, changes: Changes) -> None:
        pending, self._unannounced = self._unannounced, {}
        change_log.add(pending, changes)
        for character_id in self.unreadable.keys() & pending.get(characters.name, ()):
            del self.unreadable[character_id]
        for listener in self.listeners:
            listener(pending)
