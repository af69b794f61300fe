"""Reads the whole of a library file, without changing it, to see whether it is sound."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import msgspec
from msgspec import Struct

from rolecall.errors import UNREADABLE, RolecallError
from rolecall.exchange import pack_file
from rolecall.exchange.rolecall_file import check_campaign, read_character
from rolecall.fight.steps import read_setup, read_step
from rolecall.games.registry import SHIPPED
from rolecall.journal.pages import Page
from rolecall.library.storage import errors
from rolecall.library.storage.catalogue import STORED_FILES, stored_files
from rolecall.library.storage.errors import Damaged, LibraryError
from rolecall.library.storage.tables import REVISION, metadata
from rolecall.model import Campaign
from rolecall.packs.rules import Rules


class CampaignContents(Struct, frozen=True):
    """One campaign, as a file holds it."""

    name: str
    characters: list[str]
    fights: int


@contextmanager
def read_transaction(path: Path) -> Iterator[sqlite3.Connection]:
    """One read transaction, on a file that has passed for a library of ours."""
    try:
        path.stat()  # connecting would create it
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.text_factory = errors.decode_leniently
            connection.execute("BEGIN")
            if not errors.revision(connection, path):
                raise errors.empty_file_error(path)
            yield connection
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise errors.from_sqlite_error(path, error) from error
    except OSError as error:
        raise LibraryError(f"{path} can't be read: {error.strerror}.") from error


def check(path: Path) -> list[str]:
    """Raises if the file itself is unsound. Otherwise, a sentence for each record that can't be read."""
    with read_transaction(path) as connection:
        sound = connection.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
        if not sound or connection.execute("PRAGMA foreign_key_check").fetchone():
            raise Damaged(f"{path} is damaged. Nothing was changed.")
        if errors.revision(connection, path) != REVISION:
            return []  # its records are in an older form, until it is migrated
        for table in metadata.tables.values():
            connection.execute(f"SELECT {', '.join(table.c.keys())} FROM {table.name} LIMIT 0")
        return list(_unreadable(connection))


def contents(path: Path) -> list[CampaignContents]:
    live = "WHERE campaign_id = ? AND trashed_at IS NULL"
    with read_transaction(path) as connection:
        ask = connection.execute
        return [
            CampaignContents(
                name,
                [each for (each,) in ask(f"SELECT name FROM characters {live} ORDER BY name", [key])],
                ask(f"SELECT count(*) FROM fights {live}", [key]).fetchone()[0],
            )
            for key, name in ask("SELECT id, name FROM campaigns WHERE trashed_at IS NULL ORDER BY name")
        ]


def _unreadable(connection: sqlite3.Connection) -> Iterator[str]:
    games = SHIPPED.with_files(stored_files(connection.execute(STORED_FILES)))
    yield from (
        f"The game “{each.name}” can't be read."
        for each in games.files.values()
        if not games[each.id].is_whole
    )

    def fight(key: str, game_id: str, setup: str) -> None:
        combat = games[game_id].combat(Rules(games[game_id].shipped))
        read_setup(combat, setup)
        for (step,) in connection.execute("SELECT data FROM fight_steps WHERE fight_id = ?", [key]):
            read_step(combat, step)

    readers: dict[str, tuple[str, Callable[..., object]]] = {
        "campaign": ("data", lambda data: check_campaign(games, msgspec.json.decode(data, type=Campaign))),
        "character": ("data", partial(read_character, games)),
        "pack": ("data", lambda data: pack_file.from_plain(games, msgspec.json.decode(data))),
        "page": ("data", lambda data: msgspec.json.decode(data, type=Page)),
        "fight": ("id, game, setup", fight),
    }
    for noun, (columns, read) in readers.items():
        for name, *stored in connection.execute(
            f"SELECT name, {columns} FROM {noun}s WHERE trashed_at IS NULL"
        ):
            try:
                read(*stored)
            except (RolecallError, *UNREADABLE):
                yield f"The {noun} “{name}” can't be read."
