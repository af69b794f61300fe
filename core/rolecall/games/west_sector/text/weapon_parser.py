"""Makes weapons from typed attacks. Typed damage is final, so it takes the place of any bonus."""

import re
from typing import Any

from rolecall.gamekit.abilities import Ability, AbilityEntry
from rolecall.gamekit.parsing.attacks import ParsedAttack, join_damage_to_attacks
from rolecall.gamekit.parsing.parser import Facts
from rolecall.gamekit.parsing.tokens import EntryIndex, only_a_note_on, same_damage, shortened, unquote
from rolecall.games.west_sector.content import ATTRIBUTES, RANGES, EffectEntry, WeaponEntry
from rolecall.games.west_sector.sheet import Sheet, Weapon, damage_dice, loaded_weapon
from rolecall.structs import replace, with_fields
from rolecall.text import fold

_EVERYONE = ("all targets", "everyone targets", "every targets")
_WORDS: dict[str, dict[str, Any]] = {
    **{fold(reach): {"reach": reach} for reach in RANGES},
    **{f"until {fold(code)}": {"until": code} for code in ATTRIBUTES},
    **{f"tests {fold(code)}": {"attribute": code} for code in ATTRIBUTES},
    "melee": {"reach": "Close"},
    "far away": {"reach": "Faraway"},
    "str or dex": {"dex": True},
    "damage rolled twice": {"twice": True},
}


def with_parsed_weapons(
    sheet: Sheet, facts: Facts, known: EntryIndex[WeaponEntry], effects: EntryIndex[EffectEntry]
) -> Sheet:
    """With no attack typed, the sheet gets one that deals its class's or its HD's damage."""
    weapons: dict[str, Weapon] = {}
    for typed in join_damage_to_attacks(facts.all("weapon")):
        weapon = _weapon(sheet, typed, known.get(typed.name), facts, effects)
        if ability := _as_ability(sheet, weapon, typed):
            sheet = replace(sheet, abilities=(*sheet.abilities, ability))
            continue
        name, copy = weapon.name, 1
        while name in weapons:
            copy += 1
            name = f"{weapon.name} {copy}"
        weapons[name] = replace(weapon, entry=replace(weapon.entry, name=name))
    if "weapon" not in facts and "no weapons" not in facts:
        weapons[""] = loaded_weapon(WeaponEntry(name="Weapon" if sheet.character_class else "Attack"))
    return replace(sheet, weapons=tuple(weapons.values()))


def _as_ability(sheet: Sheet, weapon: Weapon, typed: ParsedAttack) -> Ability | None:
    """Returns an ability for an attack that no weapon can make: on everyone, or against another attribute."""
    entry, words = weapon.entry, list(map(fold, typed.details))
    usual = "DEX" if entry.ranged else "STR"
    test = next((word[-3:].upper() for word in words if word.startswith("defended with ")), usual)
    hits_everyone = any(word in _EVERYONE for word in words)
    if test == usual and not hits_everyone:
        return None
    dice = damage_dice(sheet, weapon)
    return Ability(
        AbilityEntry(
            name=entry.name,
            targets="foes" if hits_everyone else "foe",
            reach=entry.reach,
            test=test,
            damage="" if dice == "0" else dice,
            condition=entry.inflicts,
        )
    )


def _weapon(
    sheet: Sheet,
    typed: ParsedAttack,
    entry: WeaponEntry | None,
    facts: Facts,
    effects: EntryIndex[EffectEntry],
) -> Weapon:
    entry = entry or WeaponEntry(name=typed.name)
    if facts.exact:
        entry = replace(entry, ammo=0, attribute="", dex=False, twice=False, inflicts="", until="")
    left = None
    for detail in typed.details:
        word = fold(detail)
        if word in _WORDS:
            entry = with_fields(entry, _WORDS[word])
        elif word.startswith("inflicts "):
            name = unquote(detail.split(" ", 1)[1])
            entry = replace(entry, inflicts=effect.name if (effect := effects.get(name)) else name)
        elif word == "unarmed" and sheet.character_class:
            entry = replace(entry, damage=sheet.character_class.unarmed)
        elif word.startswith("defended with ") or word in _EVERYONE:
            continue  # `_as_ability` reads these
        elif word.endswith(" targets"):
            facts.notes.append(f"{typed.name}: {detail}")
            facts.doubts.append(
                f"{shortened(typed.name)} attacks one target at a time, and not {detail[:-8]}."
            )
        elif effect := effects.get(detail):
            entry = replace(entry, inflicts=effect.name)
        elif word in ("ranged", "missile", "thrown"):
            entry = entry if entry.ranged else replace(entry, reach="Nearby")
        elif ammo := re.fullmatch(r"ammo (?:(?:d([0-9]{1,2})|(empty)) of )?d([0-9]{1,2})", word):
            entry = replace(entry, ammo=int(ammo[3]))
            left = 0 if ammo[2] else int(ammo[1] or ammo[3])
        else:
            facts.notes.append(f"{typed.name}: {detail}")
            if re.search(r"d\d", detail) or (not typed.damage and re.search(r"\d", detail)):
                facts.doubts.append(only_a_note_on(typed.name, detail))
    if typed.damage and not same_damage(damage_dice(sheet, loaded_weapon(entry)), typed.damage):
        entry = replace(entry, damage=typed.damage, bonus=0)
    return Weapon(entry, entry.ammo if left is None else left)
