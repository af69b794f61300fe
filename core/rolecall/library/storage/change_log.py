"""The log through which programs that share a library learn what the others have changed."""

import os
from contextlib import suppress
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, select

from rolecall.errors import UNREADABLE
from rolecall.library.storage import tables

Changes = dict[str, set[str]]  # the keys touched, by table name

# Keys of Changes that name no table, and have an empty set.
OUTSIDE = "outside"  # another program made these changes
RELOADED = "reloaded"  # anything may have changed, and records that have gone are not listed

_KEPT = 200  # operations whose keys are kept
_KEPT_TOKENS = 50_000


class Operation(NamedTuple):
    """A place in the log. The random `token` tells it from the same number in another copy of the file."""

    number: int = 0
    token: str = ""


def latest(connection: Connection) -> Operation:
    """Returns the newest logged operation."""
    query = "SELECT number, token FROM operations ORDER BY number DESC LIMIT 1"
    return Operation(*connection.exec_driver_sql(query).first() or ())


def record(connection: Connection, previous: Operation, changes: Changes) -> Operation:
    """Logs an operation's changes after `previous`, and drops the oldest entries."""
    new = Operation(previous.number + 1, os.urandom(8).hex())
    row = *new, msgspec.json.encode(changes).decode()
    connection.exec_driver_sql("INSERT INTO operations (number, token, changes) VALUES (?, ?, ?)", row)
    connection.exec_driver_sql("UPDATE operations SET changes = '' WHERE number = ?", (new.number - _KEPT,))
    connection.exec_driver_sql("DELETE FROM operations WHERE number <= ?", (new.number - _KEPT_TOKENS,))
    return new


def has_parted_from(connection: Connection, seen: Operation) -> bool:
    """Returns whether the file is a copy that never had the operation `seen`."""
    token = connection.scalar(select(tables.operations.c.token).filter_by(number=seen.number))
    return latest(connection).number < seen.number or token not in (None, seen.token)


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


def keys_by_token(connection: Connection) -> dict[str, set[str]]:
    """Returns the keys that each logged operation touched, as far as those are still kept."""
    found = {}
    for token, changes in connection.execute(select(tables.operations.c.token, tables.operations.c.changes)):
        found[token] = set[str]()
        with suppress(*UNREADABLE):
            found[token].update(*msgspec.json.decode(changes, type=Changes).values())
    return found


def everything(connection: Connection) -> Changes:
    """Returns the key of every record, as though all of them had changed."""
    keyed = (tables.campaigns, tables.characters, tables.fights, tables.games, tables.packs, tables.pages)
    return {table.name: set(connection.scalars(select(table.c.id))) for table in keyed} | {RELOADED: set()}


def add(changes: Changes, more: Changes) -> None:
    """Adds the keys in `more` to `changes`, in place."""
    for table, keys in more.items():
        changes.setdefault(table, set()).update(keys)
