"""Stored fights: listing, starting, renaming and deleting them. `open_fight` plays one."""

from msgspec import Struct
from sqlalchemy import select

from rolecall.errors import RolecallError
from rolecall.fight.steps import Setup, read_setup
from rolecall.games.registry import GAMES
from rolecall.library.library import Library
from rolecall.library.storage.tables import fight_steps, fights
from rolecall.library.storage.transaction import encode, now, reading_back
from rolecall.model import new_id
from rolecall.packs.rules import Rules
from rolecall.text import one_line


class FightRow(Struct, frozen=True):
    id: str
    campaign_id: str
    game: str
    name: str
    started_at: str
    verdict: str | None  # None while the fight runs


LIVE_ROWS = select(*(fights.c[name] for name in FightRow.__struct_fields__)).where(
    fights.c.trashed_at.is_(None)
)


def list_all(library: Library, campaign_id: str) -> list[FightRow]:
    """Returns the running fights first, and then the newest."""
    query = LIVE_ROWS.where(fights.c.campaign_id == campaign_id)
    query = query.order_by(fights.c.verdict.is_not(None), fights.c.started_at.desc())
    with library.read() as connection:
        return [FightRow(*row) for row in connection.execute(query)]


def get(library: Library, fight_id: str) -> FightRow | None:
    with library.read() as connection:
        row = connection.execute(LIVE_ROWS.where(fights.c.id == fight_id)).first()
    return FightRow(*row) if row else None


def start(library: Library, campaign_id: str, game_id: str, name: str, setup: Setup) -> FightRow:
    row = FightRow(new_id(), campaign_id, game_id, one_line(name) or "A fight", now(), None)
    with reading_back(row.name):
        read_setup(GAMES[game_id].combat(Rules(GAMES[game_id].shipped)), encode(setup))
    with library.write(f"Start {row.name}") as write:
        values = {field: getattr(row, field) for field in row.__struct_fields__}
        write.put(fights.c.id, [row.id], [values | {"setup": encode(setup)}])
        write.touch(fight_steps.c.fight_id, [row.id])
    return row


def rename(library: Library, row: FightRow, name: str) -> None:
    if not one_line(name):
        raise RolecallError("A fight needs a name.")
    with library.write(f"Rename {row.name}") as write:
        if write.connection.scalar(select(fights.c.name).where(fights.c.id == row.id)) != one_line(name):
            write.update(fights.c.id, [row.id], name=one_line(name))


def delete(library: Library, row: FightRow) -> None:
    """Moves the fight to the trash."""
    with library.write(f"Delete {row.name}") as write:
        write.update(fights.c.id, [row.id], trashed_at=now())
