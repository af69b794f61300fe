"""What a West Sector pack holds."""

from typing import Literal

from msgspec import Struct

from rolecall.gamekit.abilities import AbilityEntry
from rolecall.gamekit.conditions import ConditionEntry
from rolecall.games.west_sector.ships.sheet import ShipActionEntry, ShipEntry
from rolecall.packs.entries import Entry, find
from rolecall.packs.rules import Option, score_dice_option

ATTRIBUTES = {
    "STR": "Strength",
    "DEX": "Dexterity",
    "CON": "Constitution",
    "INT": "Intelligence",
    "WIS": "Wisdom",
    "CHA": "Charisma",
}
RANGES = ("Close", "Nearby", "Faraway")  # by distance in spots
USAGE_DICE = (20, 12, 10, 8, 6, 4, 0)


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


class EffectEntry(ConditionEntry, frozen=True, kw_only=True):
    """A status effect. One that `drains` takes its bearer's level in HP as each of their turns opens.

    Only a test ends that one, and `test` is the attribute to use where nobody names another.
    """

    cannot_move: bool = False
    advantage: bool = False  # on every test
    disadvantage: bool = False
    once: bool = False  # it ends with the next test that its bearer makes in a fight
    exposed: bool = False  # characters have Advantage against its bearer
    vulnerable: bool = False  # damage to its bearer is rolled twice, and the higher counts
    drains: bool = False
    test: Literal["", "STR", "DEX", "CON", "INT", "WIS", "CHA"] = ""


class WeaponEntry(Entry, frozen=True, kw_only=True):
    """A weapon. With no `damage` it deals its wielder's. `ammo` is its usage die when loaded, if any."""

    reach: Literal["Close", "Nearby", "Faraway"] = "Close"
    bonus: int = 0
    damage: str = ""
    ammo: int = 0
    dex: bool = False  # a melee weapon that may attack with DEX
    twice: bool = False  # damage is rolled twice, and the higher kept
    inflicts: str = ""  # the condition that a hit leaves, for one turn or `until` that test is passed
    until: Literal["", "STR", "DEX", "CON", "INT", "WIS", "CHA"] = ""

    @property
    def ranged(self) -> bool:
        return self.reach != "Close"


class ArmourEntry(Entry, frozen=True, kw_only=True):
    points: int


class GearEntry(Entry, frozen=True, kw_only=True):
    melee_dex: bool = False


class DamageTable(Entry, frozen=True, kw_only=True):
    """A foe's damage for HD 1 and up. The last serves for any higher HD."""

    by_hd: tuple[str, ...]


class FoeEntry(Entry, frozen=True, kw_only=True):
    hd: int
    armour: int = 0
    attacks: tuple[WeaponEntry, ...] = ()
    specials: tuple[str, ...] = ()  # the names of its abilities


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

    def condition(self, name: str) -> EffectEntry:
        """Returns the pack's effect of that name. For any other name, the effect does nothing."""
        return find(self.conditions, name) or EffectEntry(name=name)
