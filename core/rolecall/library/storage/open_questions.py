"""Stores the open questions of each part of a record. `merging.questions` words and answers them."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

import msgspec
from sqlalchemy import Connection

from rolecall.errors import UNREADABLE
from rolecall.library.storage import former_keys
from rolecall.library.storage.catalogue import games_of
from rolecall.library.storage.queries import driver
from rolecall.library.storage.tables import questions
from rolecall.library.storage.transaction import Transaction, encode
from rolecall.merge.questions import Question

Questions = tuple[Question, ...]


def by_part(connection: Connection, mentioning: str = "") -> dict[str, Questions]:
    """Returns every open question, or those of the parts whose key or questions hold a record's id."""
    query = "SELECT part, data FROM questions WHERE instr(part || data, ?) ORDER BY part"
    found = {}
    for key, data in driver(connection).execute(query, (mentioning or "/",)):
        with suppress(*UNREADABLE):
            found[key] = msgspec.json.decode(former_keys.followed(games_of(connection), data), type=Questions)
    return found


def exist(connection: Connection) -> bool:
    """Returns whether the library has any open question."""
    return driver(connection).execute("SELECT 1 FROM questions").fetchone() is not None


def put(write: Transaction, changed: Mapping[str, Sequence[Question]]) -> None:
    """Replaces the questions of these parts."""
    if changed:
        rows = [{"part": key, "data": encode(each)} for key, each in changed.items() if each]
        write.put(questions.c.part, list(changed), rows)
