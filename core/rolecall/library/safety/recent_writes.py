"""Remembers a program's latest writes, to remake its library if another copy is written over the file."""

import sqlite3
from collections import deque
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from msgspec import Struct

from rolecall.library.safety import backups, integrity
from rolecall.library.storage.errors import LibraryError

_MOST_ROWS = 20_000


class _Write(Struct):
    """One transaction, between two of the stamps that the file gets with each change."""

    before: int
    statements: list[tuple[str, list[Any]]] = []  # each with its rows of parameters
    after: int = 0
    rows: int = 0


class RecentWrites:
    def __init__(self) -> None:
        self._done: deque[_Write] = deque()
        self._open: _Write | None = None
        self._rows = 0

    def begin(self, connection: sqlite3.Connection) -> None:
        self._open = _Write(backups.change_stamp(connection))

    def note(self, statement: str, parameters: Any, is_many: bool) -> None:
        if self._open and not statement.startswith("SELECT"):
            rows = parameters if is_many else [parameters]
            self._open.statements.append((statement, rows))
            self._open.rows += len(rows)
            if self._open.rows > _MOST_ROWS:  # `end` won't keep it, so a crowd's rows need not be held
                self._open.statements.clear()

    def end(self, stamp: int | None) -> None:
        """Keeps the open transaction if it was committed, with this `stamp`."""
        write, self._open = self._open, None
        if write and stamp is not None:
            write.after = stamp
            self._done.append(write)
            self._rows += write.rows
            while self._rows > _MOST_ROWS:
                self._rows -= self._done.popleft().rows

    def replay_onto_backup(self, library: Path) -> None:
        """Copies the newest backup, repeats on it the writes made since, and keeps that as a new backup.

        It stops at any write by another program, since it has no record of those.
        """
        writes = {each.before: each for each in self._done}
        self._done, self._rows = deque(), 0
        with (
            suppress(LibraryError, sqlite3.Error),
            closing(sqlite3.connect("", isolation_level=None)) as copy,
        ):
            if not (taken := backups.list_all(library)):
                return
            with integrity.read_transaction(taken[0].path) as source:
                source.backup(copy)
            if (stamp := backups.change_stamp(copy)) not in writes:
                return
            copy.execute("PRAGMA foreign_keys = ON")
            while write := writes.pop(stamp, None):
                copy.execute("BEGIN")
                for statement, rows in write.statements:
                    for row in rows:
                        copy.execute(statement, row)
                copy.execute(f"PRAGMA user_version = {(stamp := write.after)}")
                copy.execute("COMMIT")
            backups.take(library, "replaced", opened=copy)
