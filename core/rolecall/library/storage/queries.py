"""Runs queries about a great many records at once."""

import sqlite3
from collections.abc import Iterator, Sequence
from typing import Any, cast

from sqlalchemy import Connection, Table


def batches(keys: Sequence[str]) -> Iterator[Sequence[str]]:
    """Splits keys into batches, because SQLite limits how many values one statement can take."""
    return (keys[start : start + 500] for start in range(0, len(keys), 500))


def rows_for(connection: Connection, query: str, keys: Sequence[str]) -> Iterator[Any]:
    """Yields the rows of an SQL query in which {} stands for the list of `keys`.

    For thousands of keys this is several times as fast as SQLAlchemy's `in_`.
    """
    for batch in batches(keys):
        yield from connection.exec_driver_sql(query.format(", ".join("?" * len(batch))), tuple(batch)).all()


def names_by_id(
    connection: Connection, table: Table, ids: Sequence[str], trashed_too: bool = False
) -> dict[str, str]:
    """Returns the names of those of the records that the table has, even if they can't be read."""
    live = "" if trashed_too else " AND trashed_at IS NULL"
    return dict(rows_for(connection, f"SELECT id, name FROM {table.name} WHERE id IN ({{}}){live}", ids))


def driver(connection: Connection) -> sqlite3.Connection:
    """Returns SQLite's own connection, which is far quicker for thousands of small queries.

    `RecentWrites` does not hear of what is written through it.
    """
    return cast(sqlite3.Connection, connection.connection.driver_connection)
