"""A ship's sheet in short lines."""

from typing import Any

from rolecall.games.west_sector.ships.sheet import Ship
from rolecall.games.west_sector.usage_dice import steps_left
from rolecall.model import Health
from rolecall.text import counted

KEYWORD = "Starship"  # by which a search finds ships, and those who crew them


def die_words(die: int, full: int) -> str:
    """Returns a usage die as "d8", "d6 of d8", "gone of d8", or "none" where the ship has no such die."""
    if die == full:
        return f"d{full}" if full else "none"
    return f"{f'd{die}' if die else 'gone'} of d{full}"


def headline(ship: Ship) -> str:
    entry = ship.entry
    if not ship.is_crewed:
        return f"Ship, HD {entry.hd}, {counted(entry.attacks, 'attack')}"
    return f"{ship.owner}'s {entry.name}" if ship.owner else entry.name


def health(ship: Ship) -> Health:
    """Returns the sizes that the ship's two dice have left."""
    entry = ship.entry
    most = steps_left(entry.ship_die) + steps_left(entry.shield_die)
    if not ship.ship_die:
        return Health(0, most, "No Ship die")
    return Health(steps_left(ship.ship_die) + steps_left(ship.shield_die), most, f"Ship d{ship.ship_die}")


def shield_words(ship: Ship) -> str:
    """Returns what is left of the shield, or ""."""
    return f"shield d{ship.shield_die}" if ship.shield_die else ""


def summary(ship: Ship) -> dict[str, Any]:
    """Returns the ship's part of `list --json`."""
    entry = ship.entry
    return {
        "type": entry.name,
        "ship_die": ship.ship_die,
        "full_ship_die": entry.ship_die,
        "shield_die": ship.shield_die,
        "full_shield_die": entry.shield_die,
        "dex_modifier": entry.dex_modifier,
        "seats": entry.seats,
        "occupants": entry.occupants,
        "hd": entry.hd or None,
        "attacks": None if ship.is_crewed else entry.attacks,
        "owner": ship.owner,
        "crew": [{"name": each.name, "post": each.post} for each in ship.crew],
    }
