"""What a West Sector pack holds."""

import re
from typing import Literal

from msgspec import Struct

from rolecall.gamekit.abilities import AbilityEntry, Reach, Targets
from rolecall.gamekit.conditions import ConditionEntry
from rolecall.games.west_sector.ships.sheet import ShipActionEntry, ShipEntry
from rolecall.packs.entries import Entry, find
from rolecall.packs.rules import Option, score_dice_option
from rolecall.packs.table_entries import TableEntry

ATTRIBUTES = {
    "STR": "Strength",
    "DEX": "Dexterity",
    "CON": "Constitution",
    "INT": "Intelligence",
    "WIS": "Wisdom",
    "CHA": "Charisma",
}
TestedAttribute = Literal["", "STR", "DEX", "CON", "INT", "WIS", "CHA"]  # "" where none is named
RANGES = ("Close", "Nearby", "Faraway")  # by distance in spots

# A weapon of no kind needs no training, and can't be paired.
WeaponKind = Literal["", "pistol", "heavy pistol", "carbine", "rifle", "heavy rifle", "lightsaber"]
LIGHTSABER = "lightsaber"
WEIGHTS = {"pistol": 1, "heavy pistol": 2, "carbine": 2, "rifle": 3, "heavy rifle": 4}
PAIRED = ("pistol", "heavy pistol")
NEEDS_TRAINING = ("heavy pistol", "carbine", "rifle", "heavy rifle")


SCORE_DICE = score_dice_option("west-sector")
HP_METHOD = Option(
    "west-sector.hp_method",
    "Hit points at a new level",
    {"add": "Add one roll of the Hit Die", "reroll": "Roll them all again, and keep the better"},
)


class Species(Entry, frozen=True, kw_only=True):
    pass


class FeatureEntry(Entry, frozen=True, kw_only=True):
    """A class feature. It has at most one of: a modifier, a usage die for an extra attack, or daily uses."""

    strength_defence: int = 0
    extra_attack_die: int = 0
    uses: int = 0


class CharacterClass(Entry, frozen=True, kw_only=True):
    hit_die: int
    hp_bonus: int = 4
    armed: str
    unarmed: str
    rolls_twice: tuple[str, ...] = ()
    features: tuple[FeatureEntry, ...] = ()
    untrained: tuple[str, ...] = ()  # the kinds of weapon that it is not proficient with
    sensitive: bool = False  # to the Force


class EffectEntry(ConditionEntry, frozen=True, kw_only=True):
    """A status effect. One that `drains` takes its bearer's level in HP as each of their turns opens.

    Only a test ends that one, and `test` is the attribute to use where nobody names another.
    """

    cannot_move: bool = False
    advantage: bool = False  # on every test
    defends: bool = False  # Advantage in defence
    disadvantage: bool = False
    once: bool = False  # it ends with the next test that its bearer makes in a fight
    exposed: bool = False  # characters have Advantage against its bearer
    vulnerable: bool = False  # damage to its bearer is rolled twice, and the higher counts
    drains: bool = False
    test: TestedAttribute = ""


class WeaponEntry(Entry, frozen=True, kw_only=True):
    """A weapon. With no `damage` it deals its wielder's. `ammo` is its usage die when loaded, if any."""

    reach: Reach = "Close"
    bonus: int = 0
    damage: str = ""
    ammo: int = 0
    dex: bool = False  # a melee weapon that may attack with DEX
    attribute: TestedAttribute = ""  # its test, if not the usual one
    twice: bool = False  # damage is rolled twice, and the higher kept
    inflicts: str = ""  # the condition that a hit leaves, for one turn or `until` that test is passed
    until: TestedAttribute = ""
    kind: WeaponKind = ""

    @property
    def ranged(self) -> bool:
        return self.reach != "Close"


class ArmourEntry(Entry, frozen=True, kw_only=True):
    points: int


class GearEntry(Entry, frozen=True, kw_only=True):
    melee_dex: bool = False


class PriceEntry(Entry, frozen=True, kw_only=True):
    """What the weapon, armour or gear of this name costs, in Credits.

    It stands apart from the item, so that a made-up price neither marks a real weapon nor outdates a sheet.
    """

    price: int


class FormEntry(Entry, frozen=True, kw_only=True):
    """A lightsaber form. Each flag is one thing that the form bonus counts in."""

    counter: bool = False  # the damage of a free counter-attack, after a passed melee defence
    defence: bool = False
    attack: bool = False  # in melee
    powers: bool = False  # the tests of offensive ones
    adds_damage: bool = False  # in melee


class PowerEntry(Entry, frozen=True, kw_only=True):
    """A Force power, and what follows when its WIS test is passed. It is offensive if it targets foes."""

    targets: Targets = "self"
    reach: Reach = "Nearby"
    deals: Literal["", "armed", "unarmed"] = ""  # its user's damage
    damage: str = ""  # dice of its own, in place of those
    piercing: bool = False
    leaves: tuple[str, ...] = ()  # status effects, for one turn
    pushes: bool = False  # the target moves a spot away
    mends: bool = False  # the target heals a roll of their Hit Die
    weaker_only: bool = False  # the target has no more HD than the user's level


class DamageTable(Entry, frozen=True, kw_only=True):
    """A foe's damage for HD 1 and up. The last serves for any higher HD."""

    by_hd: tuple[str, ...]


class FoeEntry(Entry, frozen=True, kw_only=True):
    hd: int
    armour: int = 0
    attacks: tuple[WeaponEntry, ...] = ()
    specials: tuple[str, ...] = ()  # the names of its abilities

    @property
    def is_foe(self) -> bool:
        return True


class Content(Struct, frozen=True, forbid_unknown_fields=True):
    species: tuple[Species, ...] = ()
    classes: tuple[CharacterClass, ...] = ()
    weapons: tuple[WeaponEntry, ...] = ()
    armour: tuple[ArmourEntry, ...] = ()
    gear: tuple[GearEntry, ...] = ()
    foe_damage: tuple[DamageTable, ...] = ()
    foes: tuple[FoeEntry, ...] = ()
    abilities: tuple[AbilityEntry, ...] = ()
    conditions: tuple[EffectEntry, ...] = ()
    ships: tuple[ShipEntry, ...] = ()
    ship_actions: tuple[ShipActionEntry, ...] = ()
    forms: tuple[FormEntry, ...] = ()
    powers: tuple[PowerEntry, ...] = ()
    prices: tuple[PriceEntry, ...] = ()
    random_tables: tuple[TableEntry, ...] = ()

    @property
    def equipment(self) -> tuple[Entry, ...]:
        """Every weapon, suit of armour and piece of gear."""
        return (*self.weapons, *self.armour, *self.gear)

    def condition(self, name: str) -> EffectEntry:
        """Returns the pack's effect of that name. For any other name, the effect does nothing."""
        return find(self.conditions, name) or EffectEntry(name=name)


def usual_kind(content: Content, weapon_name: str) -> WeaponKind:
    """Returns the kind of the pack's weapon of that name, ignoring the number on a copy's name."""
    known = find(content.weapons, weapon_name) or find(content.weapons, re.sub(r" [0-9]+$", "", weapon_name))
    return known.kind if known else ""
