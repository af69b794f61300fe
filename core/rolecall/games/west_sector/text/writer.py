"""Writes a West Sector sheet as the fields that its parser reads back."""

from rolecall.gamekit.ability_field import abilities_field
from rolecall.gamekit.ability_text import modifier_detail
from rolecall.gamekit.parsing.parser import TypedField
from rolecall.gamekit.parsing.tokens import EntryIndex, Phrase, quote, written_damage
from rolecall.games.west_sector.content import CharacterClass, GearEntry
from rolecall.games.west_sector.sheet import Effect, Feature, Gear, Sheet, Weapon, damage_dice, figure
from rolecall.text import counted

FLAGS = {
    "dazed": "Dazed",
    "cracked_bones": "Cracked bones",
    "healed_today": "Healed by rest today",
    "dead": "Dead",
}
NIMBLE = "melee may use DEX"
BY_HAND = "until ended by hand"
COSTLY = "the test costs an Action"


def custom_class(name: str) -> CharacterClass:
    return CharacterClass(name=name, hit_die=8, armed="d6", unarmed="d4", stand_in=True)


def fields(
    sheet: Sheet, classes: EntryIndex[CharacterClass], gear: EntryIndex[GearEntry]
) -> list[TypedField]:
    """Returns the sheet's fields. Dice and descriptions that the pack already has are left out."""
    pack_class = classes.get(sheet.character_class.name) if sheet.character_class else None
    usual_texts = {each.name: each.text for each in pack_class.features} if pack_class else {}
    found = [TypedField("Species", quote(sheet.species.name) if sheet.species else "")]
    if chosen := sheet.character_class:
        found.append(TypedField("Class", quote(chosen.name)))
        dice = chosen.hit_die, chosen.armed, chosen.unarmed
        if not pack_class or dice != (pack_class.hit_die, pack_class.armed, pack_class.unarmed):
            found += [
                TypedField("Hit Die", f"d{chosen.hit_die}"),
                TypedField("Armed damage", written_damage(chosen.armed)),
                TypedField("Unarmed damage", written_damage(chosen.unarmed)),
            ]
    scores = {code: str(figure(sheet, code).value) for code in sheet.scores}
    health = {"HP": str(sheet.hp), "Max HP": str(sheet.max_hp)}
    armour = ""
    if sheet.armour:
        armour = str(Phrase(sheet.armour.name, details=(f"{sheet.armour_left} of {sheet.armour.points}",)))
    flags = [title for flag, title in FLAGS.items() if getattr(sheet, flag)]
    return [
        *found,
        TypedField("Level" if sheet.is_character or chosen else "HD", str(sheet.level)),
        TypedField("XP", str(sheet.xp) if sheet.xp else ""),
        TypedField("HP", f"{sheet.hp}/{sheet.max_hp}" if sheet.max_hp else "", health),
        TypedField("Attributes", ", ".join(f"{code} {value}" for code, value in scores.items()), scores),
        TypedField("Armour", armour),
        TypedField("Weapons", tuple(_weapon(sheet, each) for each in sheet.weapons) or "none"),
        TypedField("Gear", ", ".join(_gear(each, gear.get(each.name)) for each in sheet.gear)),
        TypedField(
            "Features", ", ".join(_feature(each, usual_texts.get(each.name)) for each in sheet.features)
        ),
        abilities_field(sheet.abilities),
        TypedField("Conditions", ", ".join([*map(_effect, sheet.effects), *flags])),
        TypedField("Injuries", ", ".join(quote(each.name) for each in sheet.injuries)),
        TypedField("Times Out of Action", str(sheet.falls) if sheet.falls else ""),
    ]


def _die(left: int, full: int) -> str:
    return f"{f'd{left}' if left else 'empty'} of d{full}"


def _weapon(sheet: Sheet, weapon: Weapon) -> str:
    entry = weapon.entry
    ammo = f"d{entry.ammo}" if weapon.ammo == entry.ammo else _die(weapon.ammo, entry.ammo)
    details = (
        entry.reach if entry.ranged else "melee",
        f"ammo {ammo}" if entry.ammo else "",
        "STR or DEX" if entry.dex else "",
        f"tests {entry.attribute}" if entry.attribute else "",
        "damage rolled twice" if entry.twice else "",
        f"inflicts {quote(entry.inflicts)}" if entry.inflicts else "",
        f"until {entry.until}" if entry.until else "",
    )
    return f"{Phrase(weapon.name, details=details)} {written_damage(damage_dice(sheet, weapon))}"


def _gear(gear: Gear, usual: GearEntry | None) -> str:
    note = "" if usual and usual.text == gear.entry.text else gear.entry.text
    return str(Phrase(gear.name, gear.count, (NIMBLE if gear.entry.melee_dex else "",), note))


def _feature(feature: Feature, usual_text: str | None) -> str:
    entry = feature.entry
    details = (
        f"{feature.left} of {entry.uses} uses" if entry.uses else "",
        _die(feature.left, entry.extra_attack_die) if entry.extra_attack_die else "",
        f"{entry.strength_defence:+} on STR defence" if entry.strength_defence else "",
    )
    return str(Phrase(feature.name, 1, details, "" if entry.text == usual_text else entry.text))


def _effect(effect: Effect) -> str:
    lasts = (
        f"until {effect.test}" if effect.test else counted(effect.turns, "turn") if effect.turns else BY_HAND
    )
    return str(
        Phrase(
            effect.name,
            details=(lasts, COSTLY if effect.costs_action else "", modifier_detail(effect.entry.modifier)),
        )
    )
