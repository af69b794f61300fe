"""Finds a library's games from a connection to it."""

from collections.abc import Iterable, Iterator, Sequence

import msgspec
from sqlalchemy import Connection

from rolecall.errors import UNREADABLE
from rolecall.gamekit.catalogue import Catalogue
from rolecall.model import GameFile
from rolecall.structs import replace


def games_of(connection: Connection) -> Catalogue:
    """Returns the catalogue of the library that a connection is to."""
    games: Catalogue = connection.get_execution_options()["games"]
    return games


def stored_files(rows: Iterable[Sequence[str]]) -> Iterator[GameFile]:
    """Yields the game file in each row of an id, a name and JSON. A damaged one has no text."""
    for game_id, name, data in rows:
        try:
            yield replace(msgspec.json.decode(data, type=GameFile), id=game_id)
        except UNREADABLE:
            yield GameFile(id=game_id, name=name, text="")


STORED_FILES = "SELECT id, name, data FROM games ORDER BY name"


def follow_games(connection: Connection) -> None:
    """Brings the library's catalogue into line with the game files that it now holds."""
    games_of(connection).hold(stored_files(connection.exec_driver_sql(STORED_FILES).all()))


def user_of(connection: Connection, game_id: str) -> str:
    """Returns the name of a record that could not be read without a game, in the trash or not, or ""."""
    uses = {
        "campaigns": "EXISTS (SELECT 1 FROM json_each(data, '$.games') WHERE value = :id)",
        "characters": "EXISTS (SELECT 1 FROM json_each(data, '$.sheets') WHERE key = :id)",
        "packs": "json_extract(data, '$.game') = :id",
    }
    queries = [f"SELECT name FROM {table} WHERE json_valid(data) AND {test}" for table, test in uses.items()]
    query = " UNION ALL ".join([*queries, "SELECT name FROM fights WHERE game = :id"])
    return str(connection.exec_driver_sql(f"{query} LIMIT 1", {"id": game_id}).scalar() or "")
