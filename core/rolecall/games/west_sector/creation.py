"""Builds new West Sector characters and foes."""

from collections import Counter
from functools import reduce

from msgspec import Struct

from rolecall.dice.rolling import roll
from rolecall.dice.sources import Dice, pick
from rolecall.errors import RuleError
from rolecall.gamekit.abilities import Ability
from rolecall.games.west_sector import force
from rolecall.games.west_sector.content import (
    ATTRIBUTES,
    LIGHTSABER,
    PAIRED,
    ArmourEntry,
    CharacterClass,
    Content,
    FoeEntry,
    FormEntry,
    GearEntry,
    Species,
    WeaponEntry,
)
from rolecall.games.west_sector.sheet import HP, MAX_LEVEL, Gear, Sheet, gain, hit_dice_name, loaded_weapon
from rolecall.games.west_sector.sheet_edits import with_class, with_new_weapon
from rolecall.packs.entries import find
from rolecall.structs import replace

Kit = tuple[WeaponEntry | ArmourEntry | GearEntry, ...]


class WizardDraft(Struct, frozen=True):
    """The choices and rolls so far.

    `hp_rolls` has the total of one die for each level, by size of die, so changing class never rerolls one.
    """

    rolled: dict[str, int] = {}
    swap: tuple[str, str] | None = None
    species: Species | None = None
    character_class: CharacterClass | None = None
    hp_rolls: dict[int, int] = {}
    kit: Kit = ()
    level: int = 1
    sensitive: bool | None = None  # None leaves it to the class
    picked: tuple[force.Lesson, ...] = ()

    @property
    def is_sensitive(self) -> bool:
        by_class = bool(self.character_class and self.character_class.sensitive)
        return by_class if self.sensitive is None else self.sensitive

    @property
    def lessons(self) -> tuple[force.Lesson, ...]:
        """Those picked, as far as the level allows. The rest are kept in case it goes up again."""
        forms = [each for each in self.picked if isinstance(each, FormEntry)]
        powers = [each for each in self.picked if not isinstance(each, FormEntry)]
        allowed: tuple[force.Lesson, ...] = (
            *powers[: force.powers_allowed(self.level)],
            *forms[: force.forms_allowed(self.level)],
        )
        return allowed if self.is_sensitive else ()

    @property
    def scores(self) -> dict[str, int]:
        scores = {code: self.rolled[code] for code in ATTRIBUTES if code in self.rolled}
        if self.swap and all(code in scores for code in self.swap):
            first, second = self.swap
            scores[first], scores[second] = scores[second], scores[first]
        return scores

    @property
    def hp_roll(self) -> int:
        return self.hp_rolls.get(self.character_class.hit_die, 0) if self.character_class else 0


def roll_hp(draft: WizardDraft, dice: Dice) -> WizardDraft:
    if draft.character_class is None:
        return draft
    die = draft.character_class.hit_die
    return replace(
        draft, hp_rolls=draft.hp_rolls | {die: sum(dice.roll(draft.level, die, "Starting hit points"))}
    )


def with_level(draft: WizardDraft, level: int) -> WizardDraft:
    """Sets the starting level. Hit points rolled for another level no longer count."""
    if not 1 <= level <= MAX_LEVEL:
        raise RuleError(f"A West Sector level is from 1 to {MAX_LEVEL}, not {level}.")
    return draft if level == draft.level else replace(draft, level=level, hp_rolls={})


def with_lesson(draft: WizardDraft, lesson: force.Lesson) -> WizardDraft:
    """Adds a form or power. Raises RuleError if it is known already, or the level allows no more."""
    force.with_lessons(build(draft), [lesson])
    after = replace(draft, picked=(*draft.lessons, lesson))
    if lesson not in after.lessons:
        noun = "forms" if isinstance(lesson, FormEntry) else "powers"
        raise RuleError(
            f"Level {draft.level} allows no more {noun}. Put one back, or start at a higher level."
        )
    return after


def with_random_lessons(draft: WizardDraft, content: Content, dice: Dice) -> WizardDraft:
    """Picks the forms and powers that are still due, or all of them afresh if none are."""
    if more := force.random_lessons(build(draft), content, dice):
        return replace(draft, picked=(*draft.lessons, *more))
    return replace(draft, picked=force.random_lessons(build(replace(draft, picked=())), content, dice))


def with_kit(draft: WizardDraft, kit: Kit) -> WizardDraft:
    """Sets the equipment, keeping one of each weapon or a pair of pistols, and only the last armour."""
    armour = [item for item in kit if isinstance(item, ArmourEntry)][-1:]
    counts = Counter(item for item in kit if isinstance(item, WeaponEntry))
    weapons = [item for item, count in counts.items() for _ in range(min(count, 1 + (item.kind in PAIRED)))]
    return replace(draft, kit=(*weapons, *armour, *(item for item in kit if isinstance(item, GearEntry))))


def random_kit(content: Content, dice: Dice, owner: CharacterClass | None = None) -> Kit:
    """Returns a blaster that the class is proficient with, a melee weapon, armour and two pieces of gear.

    A sensitive class has a lightsaber as its melee weapon.
    """
    untrained = owner.untrained if owner else ()
    ranged = [weapon for weapon in content.weapons if weapon.ammo and weapon.kind not in untrained]
    sabers = [weapon for weapon in content.weapons if weapon.kind == LIGHTSABER and owner and owner.sensitive]
    melee = [weapon for weapon in content.weapons if not weapon.ranged and not weapon.twice]
    shelves: list[Kit] = [tuple(ranged), tuple(sabers or melee), content.armour, content.gear, content.gear]
    return tuple(pick(dice, shelf, "Equipment") for shelf in shelves if shelf)


def random_draft(content: Content, dice: Dice, score_dice: str = "3d6", level: int = 1) -> WizardDraft:
    draft = WizardDraft(
        rolled={code: roll(score_dice, dice, name).total for code, name in ATTRIBUTES.items()},
        species=pick(dice, content.species, "Species"),
        character_class=pick(dice, content.classes, "Class"),
    )
    draft = roll_hp(with_level(draft, level), dice)
    draft = with_kit(draft, random_kit(content, dice, draft.character_class))
    return with_random_lessons(draft, content, dice) if draft.is_sensitive else draft


def build(draft: WizardDraft) -> Sheet:
    gear = [item for item in draft.kit if isinstance(item, GearEntry)]
    sheet = Sheet(
        level=draft.level,
        scores=draft.scores,
        species=draft.species,
        armour=next((item for item in draft.kit if isinstance(item, ArmourEntry)), None),
        gear=tuple(Gear(item, gear.count(item)) for item in dict.fromkeys(gear)),
    )
    sheet = reduce(with_new_weapon, (item for item in draft.kit if isinstance(item, WeaponEntry)), sheet)
    if chosen := draft.character_class:
        sheet = with_class(sheet, chosen)
        if draft.hp_roll:
            dice = hit_dice_name(draft.level, chosen.hit_die)
            sheet = gain(gain(sheet, dice, HP, draft.hp_roll), chosen.name, HP, chosen.hp_bonus)
    return force.with_lessons(replace(sheet, hp=sheet.max_hp, sensitive=draft.is_sensitive), draft.lessons)


def foe(entry: FoeEntry, content: Content) -> Sheet:
    """Returns the sheet of a pack's foe. It has no HP yet, since each copy rolls its own."""
    return Sheet(
        kind="foe",
        level=entry.hd,
        foe_damage=content.foe_damage[-1] if content.foe_damage else None,
        weapons=tuple(map(loaded_weapon, entry.attacks or (WeaponEntry(name="Attack"),))),
        abilities=tuple(Ability(each) for name in entry.specials if (each := find(content.abilities, name))),
        armour=ArmourEntry(name="Armour", points=entry.armour) if entry.armour else None,
    )
