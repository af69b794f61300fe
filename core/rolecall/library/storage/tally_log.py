"""Each gain and loss of a tally, noted by the operation that writes it. Merges and the ledger read these."""

import os
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

import msgspec
from msgspec import Struct
from sqlalchemy import Connection

from rolecall.errors import UNREADABLE
from rolecall.library.storage import former_keys
from rolecall.library.storage.catalogue import games_of
from rolecall.library.storage.queries import driver
from rolecall.library.storage.tables import pages, tally_changes
from rolecall.library.storage.transaction import Transaction, encode, now
from rolecall.merge.tallies import TallyChange, as_one_operation
from rolecall.structs import replace

_INSERT = "INSERT INTO tally_changes (operation, record_id, at, in_journal, data) VALUES (?, ?, ?, ?, ?)"


class Noted(Struct, frozen=True, omit_defaults=True):
    """What one operation did to one record. The end of a fight also has the gauges that it set, by key."""

    at: str
    changes: tuple[TallyChange, ...] = ()
    fight_began: str = ""
    gauges: dict[str, int] = {}


_DECODER = msgspec.json.Decoder(Noted)


def store(write: Transaction) -> None:
    """Stores what the operation did to tallies, so that undoing it takes that away too."""
    notes = write.tallies
    if not (notes.changes or notes.gauges):
        return
    operation, in_journal = notes.operation or os.urandom(8).hex(), pages.name in write.changes
    by_record = defaultdict(list)
    for record_id, each in as_one_operation(notes.changes, operation, notes.reason, notes.passes_gear):
        by_record[record_id].append(replace(each, in_journal=in_journal))
    at = now()
    noted = {
        key: [Noted(at, tuple(by_record[key]), notes.fight_began, notes.gauges.get(key, {}))]
        for key in dict.fromkeys([*by_record, *notes.gauges])
    }
    add(write, noted, operation)


def add(write: Transaction, noted: Mapping[str, Sequence[Noted]], operation: str = "") -> None:
    """Adds rows by record id, as part of an operation."""
    operation = operation or os.urandom(8).hex()
    rows = [
        (operation, key, each.at, all(change.in_journal for change in each.changes), encode(each))
        for key, group in noted.items()
        for each in group
    ]
    if rows:
        write.touch(tally_changes.c.operation, [operation])
        write.connection.exec_driver_sql(_INSERT, rows)


def latest(connection: Connection) -> int:
    """Returns a number for `since` that leaves out all that has been noted so far."""
    query = "SELECT seq FROM sqlite_sequence WHERE name = 'tally_changes'"
    return int((driver(connection).execute(query).fetchone() or (0,))[0])


def latest_by_record(connection: Connection) -> dict[str, int]:
    """Does the same as `latest`, for each record that has had anything noted."""
    return dict(
        driver(connection).execute("SELECT record_id, max(number) FROM tally_changes GROUP BY record_id")
    )


def since(connection: Connection, record_id: str, number: int = 0) -> list[Noted]:
    """Returns what has been noted of a record since `latest` gave that number, oldest first."""
    query = "SELECT record_id, data FROM tally_changes WHERE record_id = ? AND number > ? ORDER BY number"
    return [each for _, each in _noted(connection, query, record_id, number)]


def outside_journal(connection: Connection, campaign_id: str) -> list[tuple[str, Noted]]:
    """Returns what no journal event tells of the campaign's characters, with ids, oldest first."""
    query = """SELECT record_id, data FROM tally_changes WHERE NOT in_journal AND record_id IN
        (SELECT id FROM characters WHERE campaign_id = ? AND trashed_at IS NULL) ORDER BY at, number"""
    return list(_noted(connection, query, campaign_id))


def _noted(connection: Connection, query: str, *values: object) -> Iterator[tuple[str, Noted]]:
    games = games_of(connection)
    for record_id, data in driver(connection).execute(query, values):
        with suppress(*UNREADABLE):  # a tally's difference from its ancestor then stands in for it
            yield record_id, _DECODER.decode(former_keys.followed(games, data))
