"""Actors of Foundry VTT's `bh2e` system, as typed fields."""

from contextlib import suppress

from rolecall.errors import RolecallError
from rolecall.gamekit.parsing.parser import FoundryActor
from rolecall.gamekit.parsing.tokens import Phrase, damage, number, quote
from rolecall.games.west_sector.content import ATTRIBUTES, RANGES
from rolecall.text import fold

_LABELS = {
    "className": "Class",
    "level": "Level",
    "hitDice": "HD",
    "hitPoints": "HP",
    "hitPoints.value": "HP",
    "hitPoints.max": "Max HP",
    "hitDie": "Hit Die",
    "damageDice.armed": "Armed damage",
    "damageDice.unarmed": "Unarmed damage",
    **{
        f"attributes.{title.lower()}{end}": code
        for code, title in ATTRIBUTES.items()
        for end in ("", ".value")
    },
}


def fields(actor: FoundryActor) -> list[tuple[str, str]] | None:
    payload = actor.payload
    if not any(path in payload for path in ("hitDice", "hitPoints", "hitPoints.value", "className")):
        return None
    found = [(label, payload.pop(path)) for path, label in _LABELS.items() if path in payload]
    found = [(label, quote(value) if label == "Class" else value) for label, value in found]
    found += [("Attack", _attack(item)) for item in actor.take("creature-attack", "weapon")]
    for item in actor.take("equipment"):
        count = number(f"The quantity of {item.name}", item.payload.pop("quantity", "1"))
        found.append(("Gear", str(Phrase(item.name, count))))
    return found


def _attack(item: FoundryActor) -> str:
    payload = item.payload
    reach = next((r for r in RANGES if fold(r) == fold(payload.get("range", "")).replace(" ", "")), "")
    if reach:
        del payload["range"]
    ranged = payload.get("kind") == "ranged" or (not reach and payload.get("attribute") == "dexterity")
    if payload.get("kind") in ("melee", "ranged"):
        del payload["kind"]
    if payload.get("attribute") == ("dexterity" if ranged or reach in RANGES[1:] else "strength"):
        del payload["attribute"]
    dice = ""
    with suppress(KeyError, RolecallError):  # damage such as "special" is left for the notes
        dice = damage(payload["damage"])
        del payload["damage"]
    return f"{Phrase(item.name, details=(reach or ('ranged' if ranged else ''),))} {dice}".strip()
