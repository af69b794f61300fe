"""Describes a West Sector sheet in short lines of text."""

from rolecall.gamekit.abilities import abilities_section
from rolecall.games.west_sector import force
from rolecall.games.west_sector.content import Content, WeaponEntry
from rolecall.games.west_sector.sheet import Effect, Feature, Sheet, Weapon, damage_dice, figure, inflicted
from rolecall.model import Section
from rolecall.text import counted


def describe(sheet: Sheet, content: Content) -> list[Section]:
    who = [
        (label, entry.name)
        for label, entry in (("Species", sheet.species), ("Class", sheet.character_class))
        if entry
    ]
    who.append(("Level" if sheet.is_character else "HD", str(sheet.level)))
    if sheet.max_hp:
        who.append(("HP", f"{sheet.hp}/{sheet.max_hp}"))
    if sheet.armour:
        who.append((sheet.armour.name, f"{sheet.armour_left}/{sheet.armour.points}"))
    if sheet.is_character:
        who += [("Experience", str(sheet.xp)), ("Times Out of Action", str(sheet.falls))]
    if sheet.how_rolled:
        who.append(("How rolled", sheet.how_rolled))
    if sheet.untrained:
        who.append(("Not proficient", ", ".join(sheet.untrained)))
    flags = {
        "Dazed": sheet.dazed,
        "Cracked bones": sheet.cracked_bones,
        "Healed by rest today": sheet.healed_today,
    }
    conditions: list[tuple[str, str]] = [(each.name, ending(each, sheet)) for each in sheet.effects]
    conditions += [(name, "") for name, held in flags.items() if held] + [
        (i.name, "") for i in sheet.injuries
    ]
    return [
        Section("Character", tuple(who)),
        Section("Attributes", tuple((code, str(figure(sheet, code).value)) for code in sheet.scores)),
        Section("Weapons", tuple((each.name, _weapon(sheet, each, content)) for each in sheet.weapons)),
        Section(
            "Gear", tuple((each.name, "" if each.count == 1 else f"×{each.count}") for each in sheet.gear)
        ),
        Section("Features", tuple((each.name, feature_state(each)) for each in sheet.features)),
        Section("The Force", _force(sheet)),
        abilities_section(sheet.abilities, distances=True),
        Section("Conditions", tuple(conditions)),
    ]


def _force(sheet: Sheet) -> tuple[tuple[str, str], ...]:
    die = force.force_die(sheet)
    lines = [("Force-sensitive", ""), ("Force die", f"d{die}" if die else "gone")] if sheet.sensitive else []
    lines += [(each.name, "form") for each in sheet.forms]
    return (*lines, *((each.name, "power") for each in sheet.powers))


def ending(effect: Effect, sheet: Sheet, fresh: bool = False) -> str:
    """Returns when an effect ends, in a few words. A `fresh` one was applied during its bearer's turn."""
    if effect.test and sheet.is_character:
        return f"until {effect.test} test" + (" (Action)" if effect.costs_action else "")
    if not effect.turns:
        return "until ended"
    return "through next turn" if fresh and effect.turns == 1 else f"for {counted(effect.turns, 'turn')}"


def on_a_hit(entry: WeaponEntry, content: Content) -> str:
    """Returns what a hit with the weapon leaves, in a few words, or ""."""
    if (effect := inflicted(entry, content)) is None:
        return ""
    return f"{effect.name} until {effect.test} test" if effect.test else f"{effect.name} for 1 turn"


def feature_state(feature: Feature) -> str:
    if feature.entry.extra_attack_die:
        return f"d{feature.left}" if feature.left else "spent"
    return f"{feature.left}/{feature.entry.uses}" if feature.entry.uses else ""


def _weapon(sheet: Sheet, weapon: Weapon, content: Content) -> str:
    ammo = "empty" if weapon.empty else f"ammo d{weapon.ammo}" if weapon.ammo else ""
    parts = (ammo, damage_dice(sheet, weapon), weapon.entry.reach, on_a_hit(weapon.entry, content))
    return ", ".join(filter(None, parts))
