"""A West Sector sheet, for a character or a foe, and the numbers that follow from it."""

import re
from collections.abc import Hashable
from typing import Annotated, Literal

from msgspec import Struct

from rolecall.errors import RuleError
from rolecall.figures import Figure
from rolecall.gamekit.abilities import Ability
from rolecall.gamekit.conditions import Condition
from rolecall.gamekit.score_rolls import ScoreRolls, how_rolled
from rolecall.games.west_sector.content import (
    ATTRIBUTES,
    ArmourEntry,
    CharacterClass,
    Content,
    DamageTable,
    EffectEntry,
    FeatureEntry,
    FormEntry,
    GearEntry,
    PowerEntry,
    Species,
    WeaponEntry,
)
from rolecall.games.west_sector.ships.sheet import Ship
from rolecall.games.west_sector.usage_dice import USAGE_DICE, force_die_sizes, usage_die
from rolecall.merge.fields import Gauge, Gauged, Listed, ListItem, Parts, Tally, Worn
from rolecall.packs.entries import HeldEntry
from rolecall.structs import replace

HP = "HP"
FOE_HIT_DIE = 8
MAX_LEVEL = 50
_OF_A_LEVEL = "level", "hp", "xp", "forms", "powers"  # the fields that gaining one changes


class Gain(ListItem, frozen=True):
    """A lasting change to an attribute or to maximum HP. `name` says where it came from."""

    name: str
    target: str
    amount: int
    rolled: int = 0  # a roll of Hit Dice that is too high for their present class, and so counts for less
    spare_xp: int = 0  # beyond what its level cost, which was cleared with it

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.target != HP and self.target not in ATTRIBUTES:
            raise ValueError(f"“{self.target}” is not HP or an attribute")

    @property
    def level(self) -> int:
        """The level that gave it, or 0 if something else did."""
        number = self.name.removeprefix("Level ")
        return int(number) if number != self.name and number.isdecimal() and len(number) < 4 else 0

    @property
    def hit_dice(self) -> int:
        """How many Hit Dice it is a roll of, if any."""
        found = re.fullmatch(r"([0-9]{0,2})d[0-9]{1,3}", self.name)
        return 0 if self.target != HP else int(found[1] or 1) if found else min(1, self.level)


def hit_dice_name(dice: int, sides: int) -> str:
    """Returns the name of the gain that holds a new character's roll for HP."""
    return f"{dice if dice > 1 else ''}d{sides}"


class Weapon(HeldEntry, frozen=True):
    entry: Annotated[WeaponEntry, Parts()]
    ammo: Annotated[int, Gauged(steps=lambda _: USAGE_DICE)] = 0  # the usage die as it now stands

    @property
    def empty(self) -> bool:
        return self.entry.ammo > 0 and self.ammo == 0


class Gear(HeldEntry, frozen=True):
    entry: Annotated[GearEntry, Parts()]
    count: Tally = 1


class Feature(HeldEntry, frozen=True):
    entry: Annotated[FeatureEntry, Parts()]
    # Uses, or the size of its usage die.
    left: Annotated[int, Gauged(steps=lambda each: USAGE_DICE if each.entry.extra_attack_die else ())] = 0


class KnownForm(HeldEntry, frozen=True):
    entry: FormEntry


class Power(HeldEntry, frozen=True):
    entry: PowerEntry


class Effect(Condition, frozen=True, kw_only=True):
    """A status effect on someone. It ends on passing `test`, or else after its `turns`, or else by hand."""

    entry: EffectEntry
    test: str = ""
    costs_action: bool = False


class Injury(ListItem, frozen=True):
    name: str


class Sheet(Struct, frozen=True):
    """A character, who has `scores`, or a foe. One with no HP yet has it rolled on joining a fight."""

    kind: Literal["character", "foe", "ship"] = "character"
    level: int = 1
    hp: Gauge = 0
    scores: dict[str, int] = {}
    gains: Annotated[
        tuple[Gain, ...],
        Listed(
            fits=lambda sheet, gain: gain.level <= sheet.level,
            moves=lambda gain: (*_OF_A_LEVEL, f"overrides/{gain.target}") if gain.level else (),
        ),
    ] = ()
    overrides: dict[str, int] = {}
    species: Species | None = None
    character_class: CharacterClass | None = None
    foe_damage: DamageTable | None = None
    xp: Tally = 0
    weapons: Annotated[tuple[Weapon, ...], Listed(unique_names=True, carried=True)] = ()
    armour: Annotated[ArmourEntry | None, Worn()] = None
    armour_spent: Gauge = 0
    gear: Annotated[tuple[Gear, ...], Listed(carried=True)] = ()
    features: tuple[Feature, ...] = ()
    effects: Annotated[tuple[Effect, ...], Listed(whole=True)] = ()
    abilities: tuple[Ability, ...] = ()
    injuries: tuple[Injury, ...] = ()
    falls: Gauge = 0  # times Out of Action in this mission
    dazed: bool = False
    cracked_bones: bool = False
    healed_today: bool = False
    dead: bool = False
    ship: Annotated[Ship | None, Parts()] = None  # all that a sheet of that kind uses
    untrained: tuple[str, ...] = ()  # the kinds of weapon that they are not proficient with
    sensitive: bool = False  # to the Force
    forms: tuple[KnownForm, ...] = ()  # apart from the default
    powers: tuple[Power, ...] = ()
    force_spent: Gauge = 0  # the sizes that the Force die has dropped
    score_rolls: ScoreRolls | None = None  # None where the wizard did not make the scores

    @property
    def how_rolled(self) -> str:
        """How the scores were made, in words, or "" where that is not known."""
        return how_rolled(self.score_rolls, self.scores)

    @property
    def conditions(self) -> tuple[Effect, ...]:
        """The `effects`, under the name that every game uses."""
        return self.effects

    @property
    def is_character(self) -> bool:
        return self.kind == "character"

    @property
    def troubles(self) -> Hashable:
        """Whatever a fight can change that bears on their tests."""
        return (self.effects, self.dazed, self.cracked_bones, len(self.gains)) if self.falls else self.effects

    @property
    def max_hp(self) -> int:
        return figure(self, HP).value

    @property
    def hit_die(self) -> int:
        return self.character_class.hit_die if self.character_class else FOE_HIT_DIE

    @property
    def hp_dice(self) -> str:
        """The dice that are rolled for someone who has no HP yet."""
        bonus = self.character_class.hp_bonus if self.character_class else 0
        return f"{self.level}d{self.hit_die}" + (f"+{bonus}" if bonus else "")

    @property
    def armour_left(self) -> int:
        return max(0, self.armour.points - self.armour_spent) if self.armour else 0

    @property
    def out_of_action(self) -> bool:
        """Whether they are unconscious, with the recovery roll still to come."""
        return self.is_character and self.hp == 0 and not self.dead and self.max_hp > 0

    def weapon(self, name: str) -> Weapon | None:
        """Returns the weapon of that name, or None for "". Raises RuleError for any other name."""
        for weapon in self.weapons:
            if weapon.entry.name == name:
                return weapon
        if name:
            raise RuleError(f"This sheet has no weapon called {name}.")
        return None

    def with_ammo(self, name: str, ammo: int) -> "Sheet":
        return replace(
            self, weapons=tuple(replace(w, ammo=ammo) if w.name == name else w for w in self.weapons)
        )

    def with_left(self, name: str, left: int) -> "Sheet":
        return replace(
            self, features=tuple(replace(f, left=left) if f.name == name else f for f in self.features)
        )


def figure(sheet: Sheet, name: str) -> Figure:
    """Returns an attribute by its code, or maximum HP, with its contributions."""
    total = Figure.of("rolled", sheet.scores[name]) if name in sheet.scores else Figure()
    for each in sheet.gains:
        if each.target == name:
            total = total.plus(each.name, each.amount)
    if name != HP:
        total = total.at_least("never below 1", 1)
    return total.set_to("set by hand", sheet.overrides[name]) if name in sheet.overrides else total


def gain(sheet: Sheet, name: str, target: str, amount: int) -> Sheet:
    """Adds a lasting change to a figure. If the figure was set by hand, that value changes too."""
    overrides = {
        key: max(1, value + amount) if key == target else value for key, value in sheet.overrides.items()
    }
    return replace(sheet, gains=(*sheet.gains, Gain(name, target, amount)), overrides=overrides)


def class_damage(sheet: Sheet, armed: bool) -> str:
    """Returns the damage dice of their class, or with no class of their HD."""
    if sheet.character_class:
        return sheet.character_class.armed if armed else sheet.character_class.unarmed
    by_hd = sheet.foe_damage.by_hd if sheet.foe_damage else ("d4",)
    return by_hd[min(sheet.level, len(by_hd)) - 1]


def damage_dice(sheet: Sheet, weapon: Weapon | None) -> str:
    dice = (weapon and weapon.entry.damage) or class_damage(sheet, weapon is not None)
    return f"{dice}{weapon.entry.bonus:+}" if weapon and weapon.entry.bonus else dice


def attack_attribute(sheet: Sheet, weapon: Weapon | None) -> str:
    """Returns the attribute that an attack tests. Where melee may use STR or DEX, it is the higher."""
    if weapon and (weapon.entry.attribute or weapon.entry.ranged):
        return weapon.entry.attribute or "DEX"
    nimble = (weapon and weapon.entry.dex) or any(gear.entry.melee_dex and gear.count for gear in sheet.gear)
    return "DEX" if nimble and figure(sheet, "DEX").value > figure(sheet, "STR").value else "STR"


def new_effect(entry: EffectEntry, test: str = "") -> Effect:
    """Returns the effect as it lasts by default: until a test where one is named, and else for a turn."""
    test = test or entry.test
    return Effect(entry.name, 0 if test else 1, entry=entry, test=test)


def inflicted(weapon: WeaponEntry, content: Content) -> Effect | None:
    """Returns the effect that a hit with the weapon leaves."""
    return new_effect(content.condition(weapon.inflicts), weapon.until) if weapon.inflicts else None


def loaded_weapon(entry: WeaponEntry) -> Weapon:
    return Weapon(entry, entry.ammo)


def with_hp(sheet: Sheet, hp: int) -> Sheet:
    """Sets HP, within 0 and the maximum. A character who reaches 0 counts one more time Out of Action."""
    hp = max(hp, 0) if hp <= sheet.hp else min(hp, sheet.max_hp)
    fell = sheet.is_character and hp == 0 and sheet.hp > 0
    return replace(sheet, hp=hp, falls=sheet.falls + fell, dead=sheet.dead and hp == 0)


def _tidy_weapon(weapon: Weapon) -> Weapon:
    full = weapon.entry.ammo
    return replace(weapon, ammo=full if weapon.ammo >= full else usage_die(weapon.ammo))


def _tidy_feature(feature: Feature) -> Feature:
    left = usage_die(feature.left) if feature.entry.extra_attack_die else max(0, feature.left)
    return replace(feature, left=left)


def tidy(sheet: Sheet) -> Sheet:
    """Brings every tally within its bounds, and every usage die to a size that exists."""
    effects = {effect.name: effect for effect in sheet.effects}
    return replace(
        sheet,
        level=min(max(sheet.level, 1), MAX_LEVEL),
        hp=0 if sheet.dead else min(max(sheet.hp, 0), sheet.max_hp),
        xp=max(0, sheet.xp),
        falls=max(0, sheet.falls),
        force_spent=min(max(sheet.force_spent, 0), len(force_die_sizes(max(sheet.level, 1))) - 1),
        weapons=tuple(map(_tidy_weapon, sheet.weapons)),
        features=tuple(map(_tidy_feature, sheet.features)),
        armour_spent=min(max(sheet.armour_spent, 0), sheet.armour.points if sheet.armour else 0),
        effects=tuple(replace(e, turns=0) if e.test or e.entry.drains else e for e in effects.values()),
    )
