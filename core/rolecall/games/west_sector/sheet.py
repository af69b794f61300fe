"""A West Sector sheet, for a character or a foe, and the numbers that follow from it."""

from msgspec import Struct
from msgspec.structs import replace

from rolecall.errors import RuleError
from rolecall.figures import Figure
from rolecall.games.west_sector.content import (
    ATTRIBUTES,
    USAGE_DICE,
    ArmourEntry,
    CharacterClass,
    DamageTable,
    EffectName,
    FeatureEntry,
    GearEntry,
    Species,
    WeaponEntry,
)

HP = "HP"
FOE_HIT_DIE = 8
MAX_LEVEL = 50


class Gain(Struct, frozen=True):
    """A lasting change to an attribute or to maximum HP. `name` says where it came from."""

    name: str
    target: str
    amount: int

    def __post_init__(self) -> None:
        if self.target != HP and self.target not in ATTRIBUTES:
            raise ValueError(f"“{self.target}” is not HP or an attribute")


class Weapon(Struct, frozen=True):
    entry: WeaponEntry
    ammo: int = 0  # the usage die as it now stands

    @property
    def name(self) -> str:
        return self.entry.name

    @property
    def empty(self) -> bool:
        return self.entry.ammo > 0 and self.ammo == 0


class Gear(Struct, frozen=True):
    entry: GearEntry
    count: int = 1

    @property
    def name(self) -> str:
        return self.entry.name


class Feature(Struct, frozen=True):
    entry: FeatureEntry
    left: int = 0  # uses, or the size of its usage die

    @property
    def name(self) -> str:
        return self.entry.name


class Effect(Struct, frozen=True):
    """It ends on passing `test`, or else after `turns` more turns. With neither, it is ended by hand."""

    name: EffectName
    turns: int = 1
    test: str = ""
    costs_action: bool = False


class Injury(Struct, frozen=True):
    name: str


class Sheet(Struct, frozen=True):
    """A foe has no `scores`. One with no HP yet has it rolled on joining a fight."""

    level: int = 1
    hp: int = 0
    scores: dict[str, int] = {}
    gains: tuple[Gain, ...] = ()
    overrides: dict[str, int] = {}
    species: Species | None = None
    character_class: CharacterClass | None = None
    foe_damage: DamageTable | None = None
    xp: int = 0
    weapons: tuple[Weapon, ...] = ()
    armour: ArmourEntry | None = None
    armour_spent: int = 0
    gear: tuple[Gear, ...] = ()
    features: tuple[Feature, ...] = ()
    effects: tuple[Effect, ...] = ()
    injuries: tuple[Injury, ...] = ()
    falls: int = 0  # times Out of Action in this mission
    dazed: bool = False
    cracked_bones: bool = False
    healed_today: bool = False
    dead: bool = False

    @property
    def max_hp(self) -> int:
        return figure(self, HP).value

    @property
    def hit_die(self) -> int:
        return self.character_class.hit_die if self.character_class else FOE_HIT_DIE

    @property
    def armour_left(self) -> int:
        return max(0, self.armour.points - self.armour_spent) if self.armour else 0

    @property
    def out_of_action(self) -> bool:
        """Unconscious, with the recovery roll still to come."""
        return bool(self.scores) and self.hp == 0 and not self.dead

    def has(self, *names: str) -> list[str]:
        return [effect.name for effect in self.effects if effect.name in names]

    def weapon(self, name: str) -> Weapon | None:
        """None, for the name "", is no weapon."""
        for weapon in self.weapons:
            if weapon.name == name:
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
    """An attribute by its code, or maximum HP."""
    total = Figure.of("rolled", sheet.scores[name]) if name in sheet.scores else Figure()
    for each in sheet.gains:
        if each.target == name:
            total = total.plus(each.name, each.amount)
    if name != HP:
        total = total.at_least("never below 1", 1)
    return total.set_to("set by hand", sheet.overrides[name]) if name in sheet.overrides else total


def gain(sheet: Sheet, name: str, target: str, amount: int) -> Sheet:
    """A figure that was set by hand moves with it, so that the change is never silently lost."""
    overrides = {
        key: max(1, value + amount) if key == target else value for key, value in sheet.overrides.items()
    }
    return replace(sheet, gains=(*sheet.gains, Gain(name, target, amount)), overrides=overrides)


def damage_dice(sheet: Sheet, weapon: Weapon | None) -> str:
    if weapon and weapon.entry.damage:
        dice = weapon.entry.damage
    elif sheet.character_class:
        dice = sheet.character_class.armed if weapon else sheet.character_class.unarmed
    else:
        by_hd = sheet.foe_damage.by_hd if sheet.foe_damage else ("d4",)
        dice = by_hd[min(sheet.level, len(by_hd)) - 1]
    return f"{dice}{weapon.entry.bonus:+}" if weapon and weapon.entry.bonus else dice


def attack_attribute(sheet: Sheet, weapon: Weapon | None) -> str:
    """Where a melee attack may use either, it is the higher."""
    if weapon and weapon.entry.ranged:
        return "DEX"
    nimble = (weapon and weapon.entry.dex) or any(gear.entry.melee_dex and gear.count for gear in sheet.gear)
    return "DEX" if nimble and figure(sheet, "DEX").value > figure(sheet, "STR").value else "STR"


def inflicted(entry: WeaponEntry) -> Effect | None:
    if entry.inflicts is None:
        return None
    test = entry.until or ("CON" if entry.inflicts == "Ongoing Damage" else "")
    return Effect(entry.inflicts, 0 if test else 1, test)


def usage_die(most: int) -> int:
    """The largest usage die of no more than `most` sides, or 0."""
    return next((die for die in USAGE_DICE if die <= most), 0)


def loaded_weapon(entry: WeaponEntry) -> Weapon:
    return Weapon(entry, entry.ammo)


def with_weapons(sheet: Sheet, weapons: tuple[Weapon, ...]) -> Sheet:
    """An attack names its weapon, so each needs a name of its own."""
    names = [weapon.name for weapon in weapons]
    for name in names:
        if not name or names.count(name) > 1:
            raise RuleError(f"There is already a weapon called {name}." if name else "A weapon needs a name.")
    return replace(sheet, weapons=weapons)


def with_class(sheet: Sheet, chosen: CharacterClass) -> Sheet:
    """Swaps the old class's features for the new one's. Hit points already rolled stay."""
    old = {entry.name for entry in sheet.character_class.features} if sheet.character_class else set()
    new = tuple(Feature(entry, entry.extra_attack_die or entry.uses) for entry in chosen.features)
    return replace(
        sheet, character_class=chosen, features=(*new, *(f for f in sheet.features if f.name not in old))
    )


def with_hp(sheet: Sheet, hp: int) -> Sheet:
    """HP stays within 0 and the maximum. A character who reaches 0 has been Out of Action once more."""
    hp = min(max(hp, 0), sheet.max_hp)
    fell = bool(sheet.scores) and hp == 0 and sheet.hp > 0
    return replace(sheet, hp=hp, falls=sheet.falls + fell, dead=sheet.dead and hp == 0)


def with_override(sheet: Sheet, name: str, value: int | None) -> Sheet:
    """None removes it. Someone unhurt stays unhurt when their maximum HP changes."""
    overrides = {key: old for key, old in sheet.overrides.items() if key != name}
    changed = replace(sheet, overrides=overrides if value is None else overrides | {name: value})
    return replace(changed, hp=changed.max_hp if sheet.hp == sheet.max_hp else min(sheet.hp, changed.max_hp))


def _tidy_weapon(weapon: Weapon) -> Weapon:
    full = weapon.entry.ammo
    return replace(weapon, ammo=full if weapon.ammo >= full else usage_die(weapon.ammo))


def _tidy_feature(feature: Feature) -> Feature:
    left = usage_die(feature.left) if feature.entry.extra_attack_die else max(0, feature.left)
    return replace(feature, left=left)


def tidy(sheet: Sheet) -> Sheet:
    """A merge adds up both sides' changes, which can leave a usage die at a size that no die has."""
    effects = {effect.name: effect for effect in sheet.effects}
    return replace(
        sheet,
        level=min(max(sheet.level, 1), MAX_LEVEL),
        hp=0 if sheet.dead else min(max(sheet.hp, 0), sheet.max_hp),
        xp=max(0, sheet.xp),
        falls=max(0, sheet.falls),
        weapons=tuple(map(_tidy_weapon, sheet.weapons)),
        features=tuple(map(_tidy_feature, sheet.features)),
        armour_spent=min(max(sheet.armour_spent, 0), sheet.armour.points if sheet.armour else 0),
        effects=tuple(
            replace(e, turns=0) if e.test or e.name == "Ongoing Damage" else e for e in effects.values()
        ),
    )
