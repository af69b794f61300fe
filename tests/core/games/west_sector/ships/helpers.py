"""Ships and crews, and a space battle between them."""

from rolecall.fight.actions import Entrant
from rolecall.games.west_sector.ships.sheet import CrewMember
from rolecall.games.west_sector.ships.shipyard import new_ship
from rolecall.packs.entries import find
from rolecall.structs import replace
from tests.core.games.west_sector.helpers import CONTENT, PASS, fight, hero

HOLDS, DROPS = 3, 2  # faces of a usage die
CREW = {"Cam": "Commander", "Opal": "Operator", "Pia": "Pilot", "Gus": "Gunner"}
SHIP, CAM, OPAL, PIA, GUS, ENEMY = range(1, 7)  # their ids in `battle`
KESTREL, REN, RIVAL = range(1, 4)  # their ids in `dogfight`


def ship(kind, crew=None, **dice):
    """A ship of one of the pack's types. `dice` are its Ship die and Shield die as they now stand."""
    members = tuple(CrewMember(name, post) for name, post in (crew or {}).items())
    sheet = new_ship(find(CONTENT.ships, kind), crew=members)
    return replace(sheet, ship=replace(sheet.ship, **dice))


def crewed(name, kind, crew, side="Party", scores=None, **dice):
    """The entrants for a ship and its crew, who are level 1."""
    people = (Entrant(each, side, hero(**scores or {})) for each in crew)
    return (Entrant(name, side, ship(kind, crew, **dice)), *people)


def enemy(kind, count=1, side="Foes"):
    return Entrant(kind, side, ship(kind), count=count)


def battle(against="Patrol fighter", rolls=(PASS,), **dice):
    """The Freighter Mule, with someone at each post and scores of 10, against an enemy ship."""
    return fight(*crewed("Mule", "Freighter", CREW, **dice), enemy(against), rolls=rolls)


def starfighter(kind="Starfighter", **dice):
    return crewed("Kestrel", kind, {"Ren": "Pilot"}, scores={"DEX": 13}, **dice)


def dogfight(against="Raider", rolls=(PASS,), **own):
    """Ren, with DEX 13, alone in the Starfighter Kestrel, against an enemy ship."""
    return fight(*starfighter(**own), enemy(against), rolls=rolls)


def dice_of(table, name):
    """A ship's Ship die and Shield die."""
    return table[name].sheet.ship.ship_die, table[name].sheet.ship.shield_die
