"""The tables, field rules and checks of a West Sector pack."""

from collections.abc import Iterator

from rolecall.gamekit import abilities
from rolecall.games.west_sector.content import (
    ATTRIBUTES,
    NEEDS_TRAINING,
    ArmourEntry,
    CharacterClass,
    Content,
    FoeEntry,
    PriceEntry,
    WeaponEntry,
)
from rolecall.games.west_sector.sheet import MAX_LEVEL
from rolecall.games.west_sector.ships import pack_schema as ships
from rolecall.games.west_sector.usage_dice import USAGE_DICE
from rolecall.packs import table_entries
from rolecall.packs.schema import FieldRule, Problem, Schema, names_in


def _brief(entry: object) -> str:
    match entry:
        case CharacterClass():
            return f"d{entry.hit_die}+{entry.hp_bonus} HP"
        case WeaponEntry():
            return entry.reach
        case ArmourEntry():
            return f"{entry.points} points"
        case PriceEntry():
            return f"{entry.price:,} Credits"
        case FoeEntry():
            return f"HD {entry.hd}"
    return ""


def _check(own: Content, layered: Content) -> Iterator[Problem]:
    dice = [("weapons", each.name, "ammo", each.ammo) for each in own.weapons]
    dice += [("foes", foe.name, "attacks.ammo", each.ammo) for foe in own.foes for each in foe.attacks]
    dice += [
        ("classes", c.name, "features.extra_attack_die", f.extra_attack_die)
        for c in own.classes
        for f in c.features
    ]
    for table, name, field, die in dice:
        if die not in USAGE_DICE:
            yield Problem(table, name, field, f"A usage die is 4, 6, 8, 10, 12 or 20, not {die}.", fatal=True)
    yield from ships.check(own)


SCHEMA = Schema(
    tables={
        "classes": "Classes",
        "species": "Species",
        "weapons": "Weapons",
        "armour": "Armour",
        "gear": "Gear",
        "prices": "Prices",
        "forms": "Lightsaber forms",
        "powers": "Force powers",
        **abilities.TABLES,
        "foes": "Foes",
        "foe_damage": "Foe damage",
        **ships.TABLES,
        **table_entries.TABLES,
    },
    players_tables=(
        "classes",
        "species",
        "weapons",
        "armour",
        "gear",
        "prices",
        "forms",
        "powers",
        *abilities.TABLES,
        *ships.TABLES,
    ),
    rules={
        "hit_die": FieldRule("Hit Die", low=1, high=100, is_die=True),
        "hp_bonus": FieldRule("HP bonus", high=99),
        "armed": FieldRule("Armed damage", dice=True, required=True),
        "unarmed": FieldRule("Unarmed damage", dice=True, required=True),
        "rolls_twice": FieldRule(known=lambda _: ATTRIBUTES, noun="attribute"),
        "strength_defence": FieldRule("STR defence", low=-20, high=20),
        "extra_attack_die": FieldRule("Attack die", high=20, is_die=True),
        "uses": FieldRule("Uses a day", high=20),
        "bonus": FieldRule(low=-20, high=20),
        "damage": FieldRule(dice=True),
        "ammo": FieldRule("Ammo die", high=20, is_die=True),
        "dex": FieldRule("Uses DEX"),
        "twice": FieldRule("Twice"),
        "inflicts": FieldRule(known=names_in("conditions"), noun="effect"),
        **abilities.FIELD_RULES,
        **table_entries.FIELD_RULES,
        "specials": FieldRule("Abilities", known=names_in("abilities"), noun="ability"),
        "advantage": FieldRule("Tests with Advantage"),
        "once": FieldRule("Ends after one test"),
        "defends": FieldRule("Defends with Advantage"),
        "untrained": FieldRule("Not proficient with", known=lambda _: NEEDS_TRAINING, noun="kind of weapon"),
        "sensitive": FieldRule("Force-sensitive"),
        "counter": FieldRule("Counter-attacks after a melee defence"),
        "defence": FieldRule("Helps every defence"),
        "attack": FieldRule("Helps melee attacks"),
        "powers": FieldRule("Helps offensive powers"),
        "adds_damage": FieldRule("Adds to melee damage"),
        "deals": FieldRule("Deals its user's damage"),
        "leaves": FieldRule(known=names_in("conditions"), noun="effect"),
        "pushes": FieldRule("Pushes a spot away"),
        "mends": FieldRule("Heals a Hit Die"),
        "weaker_only": FieldRule("Only on HD up to the user's level"),
        "cannot_move": FieldRule("Can't move"),
        "disadvantage": FieldRule("Tests at Disadvantage"),
        "exposed": FieldRule("Characters have Advantage against them"),
        "vulnerable": FieldRule("Damage to them is rolled twice"),
        "drains": FieldRule("Loses their level in HP each turn"),
        "test": FieldRule("Usually ended by a test of"),
        "price": FieldRule("Price in Credits", high=999_999, headings=("cost", "credits")),
        "points": FieldRule(high=99),
        "armour": FieldRule(high=99),
        "melee_dex": FieldRule("Lets melee use DEX"),
        "by_hd": FieldRule("Damage, from HD 1", dice=True, required=True),
        "hd": FieldRule("HD", low=1, high=MAX_LEVEL),
        **ships.FIELD_RULES,
    },
    brief=_brief,
    check=_check,
    restrictable_tables=("species", "classes"),
)
