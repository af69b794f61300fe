"""Upgrades the JSON in a library's rows, for the revisions that start a new format."""

from collections.abc import Callable
from contextlib import suppress

import msgspec
from sqlalchemy import Connection

from rolecall.errors import UNREADABLE
from rolecall.exchange import upgrades
from rolecall.progress import watched

_GAME_OF_STEP = "(SELECT game FROM fights WHERE id = fight_id)"


def upgrade_records(connection: Connection, old: int, only_fights: bool = False) -> None:
    """Rewrites every record from the format `old` to the next. One that can't be read is left as it is.

    With `only_fights` the kept undo steps stay, since any that would restore a rewritten row is skipped.
    """

    def rewrite(
        table: str, column: str, upgrade: Callable[..., None], game: str = "", where: str = "1"
    ) -> None:
        changed = []
        query = f"SELECT rowid, {column}{game and ', '}{game} FROM {table} WHERE {where}"
        for rowid, stored, *game_id in watched(connection.exec_driver_sql(query).all()):
            with suppress(*UNREADABLE):
                plain = msgspec.json.decode(stored)
                upgrade(plain, old, *game_id)
                if (upgraded := msgspec.json.encode(plain).decode()) != stored:
                    changed.append((upgraded, rowid))
        if changed:
            connection.exec_driver_sql(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", changed)

    kinds = {"campaign": upgrades.campaign, "pack": upgrades.pack, "character": upgrades.character}
    for kind, upgrade in () if only_fights else kinds.items():
        rewrite(f"{kind}s", "data", upgrade)
        rewrite("versions", "data", upgrade, where=f"kind = '{kind}'")
        rewrite("ancestors", "data", upgrade, where=f"part LIKE '{kind}/%'")
    rewrite("fights", "setup", upgrades.fight_setup, "game")
    rewrite("fight_steps", "data", upgrades.fight_step, _GAME_OF_STEP)
    if not only_fights:
        connection.exec_driver_sql("DELETE FROM undo_steps")  # they hold rows in the old format
