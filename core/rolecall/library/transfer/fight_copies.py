"""Works out what becomes of a file's fights, which either side may have played on."""

import uuid
from collections.abc import Sequence
from typing import Literal

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, select

from rolecall.errors import UNREADABLE
from rolecall.exchange.rolecall_file import StoredFight
from rolecall.library.fighting.fights import FightRow, put_rows
from rolecall.library.storage.tables import fight_steps, fights
from rolecall.library.storage.transaction import Transaction, encode
from rolecall.structs import replace
from rolecall.text import counted

_OTHER_COPY = " (other copy)"


class ArrivingFight(Struct, frozen=True):
    """A fight to store. `mine` is the library's copy that it takes the place of, if it is further on."""

    fight: StoredFight
    how: Literal["new", "further on", "parted"]
    mine: StoredFight | None = None

    @property
    def remark(self) -> str:
        if self.mine:
            more = counted(self.fight.position - self.mine.position, "later step")
            return f"The fight “{self.fight.name}” takes {more}."
        name = self.fight.name.removesuffix(_OTHER_COPY)
        return f"You both played on in “{name}”, so the file's copy is kept beside yours."


def stored_fight(connection: Connection, fight_id: str) -> StoredFight:
    """Returns a fight as a file holds it, or raises one of UNREADABLE."""
    row = connection.execute(select(fights).filter_by(id=fight_id)).one()
    steps = connection.execute(
        select(fight_steps).filter_by(fight_id=fight_id).order_by(fight_steps.c.number)
    ).all()
    return StoredFight(
        *(row.id, row.campaign_id, row.game, row.name, row.started_at, row.verdict),
        setup=msgspec.json.decode(row.setup),
        steps=tuple(msgspec.json.decode(step.data) for step in steps),
        position=sum(not step.undone for step in steps),
    )


def arriving(connection: Connection, sent: Sequence[StoredFight]) -> list[ArrivingFight]:
    """Returns those of the fights that have steps which the library lacks."""
    found: dict[str, ArrivingFight] = {}
    for fight in sent:
        copies = {each.id: each for each in _copies(connection, fight)}
        copies |= {k: each.fight for k, each in found.items() if _is_same_fight(each.fight, fight)}
        taken = fight.steps[: fight.position]
        if any(
            each.steps[: len(taken)] == taken and (each.verdict or not fight.verdict)
            for each in copies.values()
        ):
            continue
        behind = (each for each in copies.values() if taken[: each.position] == each.steps[: each.position])
        if mine := max(behind, key=lambda each: (each.position, each.id == fight.id), default=None):
            further = replace(fight, id=mine.id, name=mine.name, campaign_id=mine.campaign_id)
            earlier = found.get(mine.id, ArrivingFight(further, "further on", mine))
            found[mine.id] = replace(earlier, fight=further)
        elif copies:
            key = str(uuid.uuid5(uuid.NAMESPACE_OID, fight.started_at + encode(taken)))
            name = fight.name.removesuffix(_OTHER_COPY) + _OTHER_COPY
            found[key] = ArrivingFight(replace(fight, id=key, name=name), "parted")
        else:
            found[fight.id] = ArrivingFight(fight, "new")
    return list(found.values())


def _is_same_fight(one: StoredFight, other: StoredFight) -> bool:
    return one.id == other.id or (one.started_at, one.setup) == (other.started_at, other.setup)


def _copies(connection: Connection, fight: StoredFight) -> list[StoredFight]:
    """Returns the library's copies of a fight, even in the trash. One that can't be read gives way."""
    query = select(fights.c.id).where((fights.c.id == fight.id) | (fights.c.started_at == fight.started_at))
    found = []
    for key in connection.scalars(query).all():
        try:
            found.append(stored_fight(connection, key))
        except UNREADABLE:
            continue
    return [each for each in found if _is_same_fight(each, fight)]


def is_stale(connection: Connection, planned: ArrivingFight) -> bool:
    """Returns whether the copy that would be replaced has been played on since the plan was made."""
    return planned.mine is not None and planned.mine not in _copies(connection, planned.mine)


def put(write: Transaction, fight: StoredFight) -> None:
    """Stores a fight, out of the trash, in place of any with its id."""
    row = FightRow(fight.id, fight.campaign_id, fight.game, fight.name, fight.started_at, fight.verdict)
    put_rows(write, row, fight.setup, fight.steps, fight.position)
