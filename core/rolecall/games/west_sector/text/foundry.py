"""Converts actors of Foundry VTT's `bh2e` system to labels and values for the West Sector parser."""

import re

from rolecall.errors import RolecallError
from rolecall.gamekit.parsing.parser import FoundryActor
from rolecall.gamekit.parsing.tokens import Phrase, damage, number, quote, shortened
from rolecall.games.west_sector.content import ATTRIBUTES
from rolecall.text import fold

ITEM_TYPES = ("ability", "armour", "creature-attack", "equipment", "magic", "weapon")
_LABELS = {
    "className": "Class",
    "level": "Level",
    "hitDice": "HD",
    "hitDie": "Hit Die",
    **{
        f"attributes.{title.lower()}{end}": code
        for code, title in ATTRIBUTES.items()
        for end in ("", ".value")
    },
}
_CODES = {title.lower(): code for code, title in ATTRIBUTES.items()}
_REACHES = {"close": "Close", "nearby": "Nearby", "faraway": "Faraway", "distant": "Faraway"}
_NEW_CREATURE_HP = 5  # what the system gives every new creature
_UNREMARKABLE = {"rarity": "common", "size": "normal", "usageDie.current": "none", "usageDie.maximum": "none"}


def fields(actor: FoundryActor) -> list[tuple[str, str]] | None:
    """Returns the actor's fields, or None if it is from another system."""
    payload = actor.payload
    if not any(path in payload for path in ("hitDice", "hitPoints", "hitPoints.value", "className")):
        return None
    for item in actor.items:
        item.payload = {
            path: value for path, value in item.payload.items() if _UNREMARKABLE.get(path) != value
        }
    found = [*_hit_points(actor), *_damage_dice(actor)]
    armed = dict(found).get("armed damage", "")
    found += [(label, payload.pop(path)) for path, label in _LABELS.items() if path in payload]
    found = [(label, quote(value) if label == "Class" else value) for label, value in found]
    found += [("Attack", _attack(actor, item, armed)) for item in actor.take("creature-attack", "weapon")]
    found += _armour(actor.take("armour"))
    found += [("Gear", _gear(item)) for item in actor.take("equipment")]
    return found + [("Features", _feature(item)) for item in actor.take("ability", "magic")]


def _hit_points(actor: FoundryActor) -> list[tuple[str, str]]:
    payload = actor.payload
    typed, typed_most = (
        payload.pop("hitPoints", "") or payload.pop("hitPoints.value", ""),
        payload.pop("hitPoints.max", ""),
    )
    if not (typed or typed_most):
        return []
    now = max(0, number("HP", typed or typed_most, -9999))
    most = number("Maximum HP", typed_most) if typed_most else now
    if actor.type == "creature":
        # The system's sheet edits only a creature's current HP, and leaves the maximum at its default.
        most = now if most == _NEW_CREATURE_HP else max(most, now)
        if most == _NEW_CREATURE_HP and payload.get("hitDice", "1") not in ("0", "1", "2"):
            actor.doubts.append(
                f"{most} HP is what Foundry gives a new creature, and is low for these Hit Dice."
            )
    elif now > most:
        actor.doubts.append(f"HP of {now} is over the maximum of {most}, so the maximum is read as {now}.")
    return [("HP", f"{now}/{max(now, most)}")] if now or most else []


def _damage_dice(actor: FoundryActor) -> list[tuple[str, str]]:
    found = []
    for kind in ("armed", "unarmed"):
        if dice := _dice(actor, f"The {kind} damage", actor.payload.pop(f"damageDice.{kind}", "")):
            found.append((f"{kind} damage", dice))
    return found


def _dice(actor: FoundryActor, what: str, text: str) -> str:
    """Returns damage as dice notation. A word such as "special" gives "", and a doubt."""
    try:
        return "1" if text == "one" else damage(text) if text else ""
    except RolecallError:
        actor.doubts.append(f"{what} is {shortened(text)}, so it takes the usual dice.")
        return ""


def _attack(actor: FoundryActor, item: FoundryActor, armed: str) -> str:
    payload = item.payload
    kind, test = payload.pop("kind", ""), _CODES.get(payload.pop("attribute", ""), "")
    if reach := _REACHES.get(re.sub(r"[ _-]", "", fold(payload.get("range", ""))), ""):
        del payload["range"]
    elif kind == "ranged" or (test == "DEX" and not kind):
        reach = "ranged"
    details = [reach, "unarmed" if kind == "unarmed" else ""]
    if item.type == "weapon":
        usual = "STR" if reach in ("", "Close") else "DEX"
        details.append(f"tests {test}" if test not in ("", usual) else "")
    else:
        targets = payload.pop("targetQuantity", "1")
        details += [f"defended with {test}" if test else "", "" if targets == "1" else f"{targets} targets"]
    if dice := _dice(actor, f"The damage of {shortened(item.name)}", payload.get("damage", "")):
        del payload["damage"]
    if payload.get("size") == "large" and (dice or armed):
        dice = f"{dice or armed}+d4"
        del payload["size"]
    return f"{Phrase(item.name, details=tuple(details))} {dice}".strip()


def _armour(pieces: list[FoundryActor]) -> list[tuple[str, str]]:
    """Returns the strongest suit as the armour worn. Shields and helmets add to it, and the rest is gear."""
    rated = []
    for item in pieces:
        total, broken = (item.payload.pop(f"armourValue.{key}", "0") for key in ("total", "broken"))
        what = f"The armour of {item.name}"
        rated.append((item.name, number(what, total), number(what, broken)))
    rated.sort(key=lambda each: -each[1])
    extras = [each for each in rated if re.search(r"(?i)shield|helm|buckler", each[0])]
    worn = [each for each in rated if each not in extras][:1] + extras
    if not worn:
        return []
    points, spent = sum(each[1] for each in worn), sum(each[2] for each in worn)
    armour = Phrase(worn[0][0], details=(f"{max(0, points - spent)} of {points}",))
    return [("Armour", str(armour)), *(("Gear", quote(each[0])) for each in rated if each is not worn[0])]


def _gear(item: FoundryActor) -> str:
    count = number(f"The quantity of {item.name}", item.payload.pop("quantity", "1"))
    now, most = (item.payload.pop(f"usageDie.{key}", "") for key in ("current", "maximum"))
    usage = "usage die " + " of ".join(dict.fromkeys(filter(None, (now, most)))) if now or most else ""
    return str(Phrase(item.name, count, (usage,), item.payload.pop("description", "")))


def _feature(item: FoundryActor) -> str:
    kind, level = item.payload.pop("kind", ""), item.payload.pop("level", "")
    for bookkeeping in ("cast", "prepared", "tag"):
        item.payload.pop(bookkeeping, "")
    rank = f"Level {level} {kind}." if level and kind else ""
    return str(Phrase(item.name, note=f"{rank} {item.payload.pop('description', '')}"))
