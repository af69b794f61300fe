"""A small library to work on, and a way to see all that a file holds."""

import sqlite3
from contextlib import closing

from rolecall.dice.sources import GivenDice
from rolecall.fight.actions import Begin, Entrant
from rolecall.fight.record import set_up
from rolecall.library import campaigns, characters, roster
from rolecall.library.fighting import fights
from rolecall.library.fighting.open_fight import OpenFight
from rolecall.library.merging.records import PAGE
from rolecall.model import Campaign, Character
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from tests.core.games.roles.helpers import CONTENT, GAME, foe, role, scene, sheet

HOME = Campaign(id="home", name="Home", games=("roles",))
AWAY = Campaign(id="away", name="Away", games=("roles",))


def person(name, **fields):
    return Character(id=name, campaign_id=HOME.id, name=name, sheets={"roles": sheet()}, **fields)


def stock(library):
    """Ann and Bo at Home, an empty campaign, and Ann's fight with an Orc, which is returned."""
    campaigns.create(library, AWAY)
    characters.add(library, HOME, [person("Ann"), person("Bo")])
    fight = OpenFight(library, start_fight(library))
    fight.take(fight.record.plan(Begin(), GivenDice()))
    return fight


def start_fight(library):
    entrants = (Entrant("Ann", "Crew", sheet(), "Ann"), foe("Orc", role(dice=1)))
    setup = set_up(GAME.combat(Rules(CONTENT)), scene(), entrants, GivenDice())
    return fights.start(library, HOME.id, "roles", "Brawl", setup)


def type_notes(library, ids, label, notes, burst):
    with library.write(label, burst) as write:
        before = characters.load(write.connection, ids)
        characters.put(write, [replace(each, notes=notes) for each in before], before)


def stored_page(library, page_id):
    """The page, or None if it is gone, in the trash or unreadable."""
    with library.read() as connection:
        page, trashed = PAGE.stored(connection, page_id)
    return None if trashed else page


def names(library, campaign=HOME):
    return sorted(row.name for row in roster.rows(library, campaign.id))


def committed(library):
    """Every row, as another program would find it. What undo keeps on purpose is left out."""
    kept = tuple(
        f'INSERT INTO "{table}"'
        for table in ("portraits", "versions", "operations", "ancestors", "undo_steps", "sqlite_sequence")
    )
    with closing(sqlite3.connect(library.path)) as connection:
        return sorted(line for line in connection.iterdump() if not line.startswith(kept))


def damage(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


# Each turns the bytes of a library into those of a file that can't be used.
SPOILED = {
    "cut short": lambda data: data[: len(data) // 2],
    "last byte lost": lambda data: data[:-1],
    "scrambled": lambda data: data[:4096] + b"\xa5" * (len(data) - 4096),
    "emptied": lambda data: b"",
    "foreign": lambda data: b"A shopping list\n" * 400,
}
