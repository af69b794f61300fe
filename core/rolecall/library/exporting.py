"""Gathers what goes into a .rolecall file."""

from collections.abc import Iterable, Sequence

import msgspec
from msgspec.structs import replace
from sqlalchemy import select

from rolecall.exchange.bundle import Bundle, StoredFight
from rolecall.library import characters, fights, packs, roster, tables
from rolecall.library.store import Library
from rolecall.model import Campaign, Character, Portrait


def members(library: Library, campaign: Campaign) -> list[Character]:
    rows = sorted(roster.rows(library, campaign.id), key=lambda row: row.sort_name)
    return characters.some(library, [row.id for row in rows])


def of_characters(library: Library, group: Sequence[Character], origin: str = "") -> Bundle:
    pictures = _portraits(library, (each.portrait_id for each in group))
    return Bundle(origin=origin, characters=tuple(group), portraits=pictures)


def of_setup(library: Library, campaign: Campaign) -> Bundle:
    """The rules that players build under. The notes are left out, since they hold the GM's secrets."""
    used = packs.some(library, campaign.packs)
    shared = replace(campaign, notes="", packs=tuple(pack.id for pack in used))
    return Bundle(campaign=shared, packs=tuple(used))


def of_campaign(library: Library, campaign: Campaign) -> Bundle:
    group = members(library, campaign)
    rows = fights.every(library, campaign.id)
    fought = [each for row in rows for each in fights.OpenFight(library, row).record.everyone()]
    return Bundle(
        campaign=campaign,
        packs=tuple(packs.some(library, campaign.packs)),
        characters=tuple(group),
        portraits=_portraits(
            library, [*(each.portrait_id for each in group), *(each.portrait_id for each in fought)]
        ),
        fights=tuple(_stored(library, row) for row in rows),
    )


def _portraits(library: Library, ids: Iterable[str | None]) -> dict[str, Portrait]:
    found = {key: characters.portrait(library, key) for key in sorted(set(filter(None, ids)))}
    return {
        key: Portrait(image, characters.portrait(library, key, thumbnail=True))
        for key, image in found.items()
        if image
    }


def _stored(library: Library, row: fights.FightRow) -> StoredFight:
    steps = select(tables.fight_steps).where(tables.fight_steps.c.fight_id == row.id)
    with library.read() as connection:
        setup = connection.execute(
            select(tables.fights.c.setup).where(tables.fights.c.id == row.id)
        ).scalar_one()
        stored = connection.execute(steps.order_by(tables.fight_steps.c.number)).all()
    plain = tuple(msgspec.json.decode(step.data) for step in stored)
    position = sum(not step.undone for step in stored)
    return StoredFight(
        row.id, row.game, row.name, row.started_at, row.verdict, msgspec.json.decode(setup), plain, position
    )
