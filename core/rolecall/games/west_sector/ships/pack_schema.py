"""The tables, field rules and checks for the ships in a pack."""

from collections.abc import Iterator

from rolecall.games.west_sector.content import Content
from rolecall.games.west_sector.sheet import MAX_LEVEL
from rolecall.games.west_sector.ships import sheet
from rolecall.games.west_sector.usage_dice import USAGE_DICE
from rolecall.packs.schema import FieldRule, Problem

TABLES = {"ships": "Ships", "ship_actions": "Crew actions"}
FIELD_RULES = {
    "ship_die": FieldRule("Ship die", low=4, high=20),
    "shield_die": FieldRule("Shield die", high=20),
    "dex_modifier": FieldRule("DEX modifier", low=-sheet.MAX_DEX_MODIFIER, high=sheet.MAX_DEX_MODIFIER),
    "seats": FieldRule("Gunner seats", high=sheet.MAX_SEATS),
    "occupants": FieldRule(low=1, high=sheet.MAX_OCCUPANTS),
    "ShipEntry.hd": FieldRule("HD, or 0 for a crew", high=MAX_LEVEL),
    "ShipEntry.attacks": FieldRule("Attacks, with HD", low=1, high=sheet.MAX_ATTACKS),
}


def check(own: Content) -> Iterator[Problem]:
    """Yields a problem for each ship's die that is not a usage die."""
    for ship in own.ships:
        for field, die in (("ship_die", ship.ship_die), ("shield_die", ship.shield_die)):
            if die not in USAGE_DICE:
                message = f"A usage die is 4, 6, 8, 10, 12 or 20, not {die}."
                yield Problem("ships", ship.name, field, message, fatal=True)
