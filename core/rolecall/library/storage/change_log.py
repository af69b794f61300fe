"""The log through which programs that share a library learn what the others have changed."""

import msgspec
from sqlalchemy import Connection, select

from rolecall.errors import UNREADABLE
from rolecall.library.storage import tables

Changes = dict[str, set[str]]  # the keys touched, by table name

_KEPT = 200


def latest(connection: Connection) -> int:
    """Returns the number of the newest logged operation, or 0."""
    return connection.exec_driver_sql("SELECT max(number) FROM operations").scalar() or 0


def record(connection: Connection, number: int, changes: Changes) -> None:
    """Logs an operation's changes under its number, and drops the oldest entries."""
    encoded = msgspec.json.encode(changes).decode()
    connection.exec_driver_sql("INSERT INTO operations (number, changes) VALUES (?, ?)", (number, encoded))
    connection.exec_driver_sql("DELETE FROM operations WHERE number <= ?", (number - _KEPT,))


def between(connection: Connection, seen: int, newest: int) -> Changes:
    """Returns what changed after operation `seen`, or every key if the log does not go back that far."""
    query = select(tables.operations.c.changes).where(tables.operations.c.number > seen)
    logged, changes = connection.scalars(query).all(), Changes()
    try:
        for each in logged:
            add(changes, msgspec.json.decode(each, type=Changes))
    except UNREADABLE:
        return everything(connection)
    return changes if len(logged) == newest - seen else everything(connection)


def everything(connection: Connection) -> Changes:
    """Returns the key of every record, as though all of them had changed."""
    keyed = (tables.campaigns, tables.characters, tables.fights, tables.packs)
    return {table.name: set(connection.scalars(select(table.c.id))) for table in keyed}


def add(changes: Changes, more: Changes) -> None:
    """Adds the keys in `more` to `changes`, in place."""
    for table, keys in more.items():
        changes.setdefault(table, set()).update(keys)
