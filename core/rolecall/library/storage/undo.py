"""The steps to undo and redo. The window's latest are also kept in the file, and so outlast a restart."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress

import msgspec
from msgspec import Struct
from sqlalchemy import Column, Connection, Table, select

from rolecall.errors import UNREADABLE
from rolecall.library.storage import tables
from rolecall.library.storage.change_log import Changes
from rolecall.library.storage.queries import batches
from rolecall.library.storage.tables import undo_steps
from rolecall.library.storage.transaction import Snapshot, encode

KEPT_STEPS = 100
KEPT_BYTES = 20_000_000

# The other tables only keep the books, and change without anyone's work being at stake.
WORK = (
    tables.campaigns,
    tables.characters,
    tables.pages,
    tables.packs,
    tables.games,
    tables.fights,
    tables.fight_steps,
)


class UndoStep(Struct, kw_only=True):
    """The rows to put back. `marks` are digests, by table, of what they would overwrite if nothing changed.

    A step from before a restart is not `loaded` until it is needed. A `final` one is never kept in the file.
    """

    number: int
    label: str
    snapshots: list[Snapshot] = []
    marks: dict[str, str] = {}
    loaded: bool = True
    final: bool = False

    @property
    def name(self) -> str:
        return f"{self.number} {self.label}"

    @property
    def keys(self) -> Changes:
        found: Changes = {}
        for snapshot in self.snapshots:
            found.setdefault(snapshot.column.table.name, set()).update(snapshot.keys)
        return found

    def extended(self, later: Iterable[Snapshot]) -> list[Snapshot]:
        """Returns the step's snapshots, with a later write's for the rows that it does not hold yet."""
        found, held = list(self.snapshots), self.keys
        for snapshot in later:
            if new_keys := set(snapshot.keys) - held.get(snapshot.column.table.name, set()):
                rows = [row for row in snapshot.rows if row[snapshot.column.name] in new_keys]
                found.append(Snapshot(snapshot.column, sorted(new_keys), rows))
        return found

    def changed_since(self, connection: Connection) -> set[str]:
        """Returns the names of the tables in which applying the step would overwrite later work."""
        return {
            name for name, mark in marks(connection, self.snapshots).items() if self.marks.get(name) != mark
        }


def marks(connection: Connection, snapshots: Iterable[Snapshot]) -> dict[str, str]:
    """Returns a digest, for each table, of the rows that the snapshots' keys now have."""
    keys: dict[Column[str], set[str]] = {}
    for snapshot in snapshots:
        if snapshot.column.table in WORK:
            keys.setdefault(snapshot.column, set()).update(snapshot.keys)
    found = {}
    for column, each in keys.items():
        digest, query = hashlib.sha256(), column.table.select().order_by(*column.table.primary_key)
        for batch in batches(sorted(each)):
            rows = connection.execute(query.where(column.in_(batch)))
            digest.update(msgspec.msgpack.encode([tuple(row) for row in rows]))
        found[str(column.table.name)] = digest.hexdigest()
    return found


class _StoredStep(Struct):
    marks: dict[str, str]
    snapshots: list[tuple[str, str, list[str], list[dict[str, object]]]]  # table, column, keys and rows


def kept_keys(connection: Connection, table: Table) -> set[str]:
    """Returns the keys of the table's rows that the steps in the file would overwrite."""
    found: set[str] = set()
    for data in connection.scalars(select(undo_steps.c.data)):
        with suppress(*UNREADABLE):
            for name, _, keys, _ in msgspec.json.decode(data, type=_StoredStep).snapshots:
                found.update(keys if name == table.name else ())
    return found


class UndoStacks:
    """The steps that are `done` and `undone`, each with the next to be applied at its end."""

    def __init__(self) -> None:
        self.done: list[UndoStep] = []
        self.undone: list[UndoStep] = []
        self.lasting = False  # whether steps are kept in the file

    def read(self, connection: Connection) -> None:
        """Takes up the steps that the file keeps, reading only their labels."""
        query = select(undo_steps.c.number, undo_steps.c.label, undo_steps.c.undone)
        self.done, self.undone, self.lasting = [], [], True
        for number, label, undone in connection.execute(query.order_by(undo_steps.c.number)):
            (self.undone if undone else self.done).append(UndoStep(number=number, label=label, loaded=False))
        self.undone.reverse()

    def load(self, connection: Connection, step: UndoStep) -> None:
        """Reads a step's rows, if that is still to do. One that is damaged or gone is left with none."""
        if step.loaded:
            return
        data = connection.scalar(select(undo_steps.c.data).filter_by(number=step.number))
        try:
            stored = msgspec.json.decode(data or "", type=_StoredStep)
            step.marks, step.snapshots = (
                stored.marks,
                [
                    Snapshot(tables.metadata.tables[t].c[c], keys, rows)
                    for t, c, keys, rows in stored.snapshots
                ],
            )
        except UNREADABLE:
            step.snapshots = []
        step.loaded = True

    def store(self, connection: Connection, step: UndoStep, undone: bool = False) -> None:
        """Keeps a step in the file, in place of any with its number, and drops those past the caps."""
        if step.final:
            self._drop_through(connection, step.number)
        elif self.lasting:
            rows = [(str(s.column.table.name), str(s.column.name), s.keys, s.rows) for s in step.snapshots]
            data = encode(_StoredStep(step.marks, rows))
            if len(data) > KEPT_BYTES:
                self._drop_through(connection, step.number)
                return
            row = step.number, undone, step.label, len(data), data
            connection.exec_driver_sql("INSERT OR REPLACE INTO undo_steps VALUES (?, ?, ?, ?, ?)", row)
            total, query = 0, "SELECT number, size FROM undo_steps ORDER BY number DESC"
            for count, (number, size) in enumerate(connection.exec_driver_sql(query).all(), 1):
                if (total := total + size) > KEPT_BYTES or count > KEPT_STEPS:
                    self._drop_through(connection, number)
                    break

    def forget(self, connection: Connection, steps: Iterable[UndoStep]) -> None:
        """Removes steps from the file."""
        if self.lasting:
            for step in steps:
                connection.execute(undo_steps.delete().filter_by(number=step.number))

    def _drop_through(self, connection: Connection, number: int) -> None:
        """Removes a step and all before it from the file. Until it is closed, they can be undone."""
        for step in (*self.done, *self.undone):
            if not step.loaded and step.number <= number:
                self.load(connection, step)
        older = undo_steps.c.number <= number
        connection.execute(undo_steps.delete().where(older) if self.lasting else undo_steps.delete())
