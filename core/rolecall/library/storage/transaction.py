"""The write transaction, which snapshots the rows that it changes so that they can be restored by undo."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import Column, Connection, Table, select

from rolecall.errors import UNREADABLE, RolecallError
from rolecall.library.storage import search_texts
from rolecall.library.storage.catalogue import follow_games, games_of
from rolecall.library.storage.change_log import Changes
from rolecall.library.storage.queries import batches
from rolecall.library.storage.tables import campaigns, characters, games, pages, versions
from rolecall.merge.fields import Parts
from rolecall.merge.tallies import TallyChange, changes_between
from rolecall.model import Campaign, Character

_INSERT_VERSION = """INSERT INTO versions
    SELECT :id, coalesce(max(number), 0) + 1, :at, :label, :data, :kind FROM versions WHERE record_id = :id"""


def now() -> str:
    """Returns the current UTC time in the ISO form that is stored."""
    return datetime.now(UTC).isoformat()


def encode(value: object) -> str:
    """Returns the value as JSON text for storing."""
    try:
        return msgspec.json.encode(value).decode()
    except UnicodeEncodeError as error:
        raise RolecallError("That text holds a broken character, so it can't be stored.") from error


@contextmanager
def reading_back(name: str) -> Iterator[None]:
    """Refuses a write if the block, which reads what is about to be stored, fails."""
    try:
        yield
    except UNREADABLE as error:
        raise RolecallError(f"That would leave “{name}” unreadable, so it was not saved: {error}.") from error


def as_stored(value: Struct) -> Any:
    """Returns a struct as plain JSON values, just as they would come back from the file."""
    return msgspec.json.decode(encode(value))


class Snapshot(Struct, frozen=True):
    """The rows whose `column` was one of `keys`, before a write changed them. There may be none."""

    column: Column[str]
    keys: list[str]
    rows: list[dict[str, Any]]


@dataclass
class TallyNotes:
    """What an operation has done to tallies so far, and why. `tally_log` stores it as the operation ends."""

    changes: list[tuple[str, TallyChange]] = field(default_factory=list)  # each beside its record's id
    reason: str = ""
    operation: str = ""  # its id, where every library that does the same must give it the same one
    passes_gear: bool = False  # whether gear that one record loses is what another gains
    fight_began: str = ""  # for the end of a fight
    gauges: dict[str, dict[str, int]] = field(default_factory=dict)  # that the fight set, by record and key
    is_off: bool = False  # for an import, whose changes were noted where they were made

    def note(self, before: Character | Campaign, after: Character | Campaign) -> None:
        """Adds the changes between two versions of a record."""
        if not self.is_off:
            self.changes += ((after.id, each) for each in changes_between(Parts(), before, after))


class Transaction:
    """One write operation in progress. `put` and `update` can be undone; before other SQL, call `touch`."""

    def __init__(self, connection: Connection, label: str) -> None:
        self.games = games_of(connection)
        self.connection = connection
        self.label = label
        self.snapshots: list[Snapshot] = []
        self.changes: Changes = {}
        self.tallies = TallyNotes()

    def touch(self, column: Column[str], keys: Iterable[str]) -> None:
        """Snapshots the rows for `keys`, unless this transaction has already done so."""
        seen = self.changes.setdefault(column.table.name, set())
        new_keys = [key for key in dict.fromkeys(keys) if key not in seen]
        if new_keys:
            seen.update(new_keys)
            queries = (column.table.select().where(column.in_(batch)) for batch in batches(new_keys))
            names = [str(name) for name in column.table.c.keys()]  # noqa: SIM118 (it is no dict)
            found = (row for query in queries for row in self.connection.execute(query))
            rows = [dict(zip(names, row, strict=True)) for row in found]
            self.snapshots.append(Snapshot(column, new_keys, rows))

    def put(self, column: Column[str], keys: Sequence[str], rows: Sequence[dict[str, Any]]) -> None:
        """Replaces all the rows whose `column` is one of `keys` with `rows`."""
        self.touch(column, keys)
        for batch in batches(keys):
            self.connection.execute(column.table.delete().where(column.in_(batch)))
        if rows:
            self.connection.execute(column.table.insert(), rows)
        if column is games.c.id:
            follow_games(self.connection)
        if column is characters.c.id:
            search_texts.work_out(self.connection, keys, ((row["id"], row["data"]) for row in rows))

    def update(self, column: Column[str], keys: Sequence[str], **values: object) -> None:
        """Sets `values` in the rows whose `column` is one of `keys`."""
        self.touch(column, keys)
        for batch in batches(keys):
            self.connection.execute(column.table.update().where(column.in_(batch)).values(**values))

    def keep_versions(self, skipped: Changes, is_undo_or_redo: bool = False) -> None:
        """Adds the previous version of each changed character, campaign and page to its history.

        The keys in `skipped` are left out: their previous version was only a midpoint in a burst of edits.
        Undo and redo add no version that the history already has.
        """
        erased = self.changes.get(versions.name, set())
        for kind, table in (("character", characters), ("campaign", campaigns), ("page", pages)):
            before = self._replaced(table, erased | skipped.get(table.name, set()), is_undo_or_redo)
            self.add_versions(kind, before)

    def add_versions(self, kind: str, replaced: Mapping[str, str]) -> None:
        """Adds JSON that this operation replaces to the history of each record, by id. Undo leaves it."""
        if replaced:
            shared = {"at": now(), "label": self.label, "kind": kind}
            rows = [shared | {"id": key, "data": data} for key, data in replaced.items()]
            self.connection.exec_driver_sql(_INSERT_VERSION, rows)

    def _replaced(self, table: Table, left_out: set[str], unless_in_history: bool) -> dict[str, str]:
        """Returns the earlier JSON of each of the table's records that this transaction has changed."""
        before = {
            row["id"]: row["data"]
            for snapshot in self.snapshots
            if snapshot.column is table.c.id
            for row in snapshot.rows
            if row["id"] not in left_out
        }
        compared_columns = [(table.c.id, table.c.data)]
        if unless_in_history:
            compared_columns.append((versions.c.record_id, versions.c.data))
        for key, data in compared_columns:
            for batch in batches(list(before)):
                for record_id, stored in self.connection.execute(select(key, data).where(key.in_(batch))):
                    if before.get(record_id) == stored:
                        del before[record_id]
        return before
