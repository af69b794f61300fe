"""Stores portraits and the pictures in pages, and deletes those that nothing refers to any more."""

import hashlib
import re
from collections.abc import Iterable

from sqlalchemy import Connection, select

from rolecall.library.storage.queries import batches
from rolecall.library.storage.tables import portraits
from rolecall.model import Portrait

_ID = re.compile("[0-9a-f]{64}")
_RECORDS = "SELECT id FROM characters UNION SELECT id FROM campaigns UNION SELECT id FROM pages"
# Every column that can hold a portrait's id. The roster's lines come first, since they settle most.
_HOLDERS = (
    ("characters", "listing"),
    ("campaigns", "data"),
    ("pages", "data"),
    ("fights", "setup"),
    ("questions", "data"),
    ("undo_steps", "data"),
    ("fight_steps", "data"),
    (f"versions WHERE record_id IN ({_RECORDS})", "data"),
    ("characters", "data"),
)


def put(connection: Connection, picture: Portrait) -> str:
    """Stores a portrait and returns its id, which is a hash of the image."""
    portrait_id = hashlib.sha256(picture.image).hexdigest()
    query = "INSERT OR IGNORE INTO portraits (id, image, thumbnail) VALUES (?, ?, ?)"
    connection.exec_driver_sql(query, (portrait_id, picture.image, picture.thumbnail))
    return portrait_id


def get_many(connection: Connection, ids: Iterable[str]) -> dict[str, Portrait]:
    """Returns those of the portraits that the library has undamaged, by id."""
    query = select(portraits).order_by(portraits.c.id)
    rows = (
        row
        for batch in batches(sorted(set(ids)))
        for row in connection.execute(query.where(portraits.c.id.in_(batch)))
    )
    return {row.id: Portrait(row.image, row.thumbnail) for row in rows if _is_whole(row.id, row.image)}


def _is_whole(portrait_id: str, image: object) -> bool:
    return isinstance(image, bytes) and hashlib.sha256(image).hexdigest() == portrait_id


def ids_in(text: str) -> list[str]:
    """Returns whatever in some JSON could be a portrait's id."""
    return _ID.findall(text)


def prune(connection: Connection) -> None:
    """Deletes each portrait that no record, earlier version or kept undo step shows."""
    unused = set(connection.scalars(select(portraits.c.id)))
    for rows, column in _HOLDERS:
        if not unused:
            return
        for text in connection.exec_driver_sql(f"SELECT CAST({column} AS TEXT) FROM {rows}").scalars():
            if len(unused) > 20:
                unused.difference_update(ids_in(text))
            else:
                unused -= {key for key in unused if key in text}
    for batch in batches(list(unused)):
        connection.execute(portraits.delete().where(portraits.c.id.in_(batch)))
