"""Stored fights: listing, starting, renaming and deleting them. `open_fight` plays one."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import select

from rolecall.errors import RolecallError
from rolecall.fight.steps import Setup, Step, read_setup
from rolecall.library.library import Library
from rolecall.library.storage.tables import fight_steps, fights
from rolecall.library.storage.transaction import Transaction, encode, now, reading_back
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


def new_row(campaign_id: str, game_id: str, name: str) -> FightRow:
    return FightRow(new_id(), campaign_id, game_id, one_line(name) or "A fight", now(), None)


def start(library: Library, campaign_id: str, game_id: str, name: str, setup: Setup) -> FightRow:
    row = new_row(campaign_id, game_id, name)
    with library.write(f"Start {row.name}") as write:
        put(write, row, setup)
    return row


def put(write: Transaction, row: FightRow, setup: Setup, steps: Sequence[Step] = ()) -> None:
    """Stores a new fight, as part of a larger operation."""
    with reading_back(row.name):
        read_setup(write.games[row.game].combat(Rules(write.games[row.game].shipped)), encode(setup))
    put_rows(write, row, setup, steps, len(steps))


def put_rows(
    write: Transaction, row: FightRow, setup: object, steps: Sequence[object], position: int
) -> None:
    """Stores a fight unchecked, in place of any with its id. The steps after `position` are undone."""
    write.put(fights.c.id, [row.id], [asdict(row) | {"setup": encode(setup)}])
    stored = [
        {"fight_id": row.id, "number": number, "undone": number > position, "data": encode(step)}
        for number, step in enumerate(steps, 1)
    ]
    write.put(fight_steps.c.fight_id, [row.id], stored)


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
