"""Builds new West Sector characters and foes."""

from msgspec import Struct

from rolecall.dice.rolling import roll
from rolecall.dice.sources import Dice, pick
from rolecall.gamekit.abilities import Ability
from rolecall.games.west_sector.content import (
    ATTRIBUTES,
    ArmourEntry,
    CharacterClass,
    Content,
    FoeEntry,
    GearEntry,
    Species,
    WeaponEntry,
)
from rolecall.games.west_sector.sheet import HP, Gear, Sheet, gain, loaded_weapon, with_class
from rolecall.packs.entries import find
from rolecall.structs import replace

Kit = tuple[WeaponEntry | ArmourEntry | GearEntry, ...]


class Draft(Struct, frozen=True):
    """The choices and rolls so far. `hp_rolls` are by size of die, so changing class never rerolls one."""

    rolled: dict[str, int] = {}
    swap: tuple[str, str] | None = None
    species: Species | None = None
    character_class: CharacterClass | None = None
    hp_rolls: dict[int, int] = {}
    kit: Kit = ()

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


def roll_hp(draft: Draft, dice: Dice) -> Draft:
    if draft.character_class is None:
        return draft
    die = draft.character_class.hit_die
    return replace(draft, hp_rolls=draft.hp_rolls | {die: dice.roll(1, die, "Starting hit points")[0]})


def with_kit(draft: Draft, kit: Kit) -> Draft:
    """Sets the equipment, keeping one of each weapon and only the last armour."""
    armour = [item for item in kit if isinstance(item, ArmourEntry)][-1:]
    weapons = dict.fromkeys(item for item in kit if isinstance(item, WeaponEntry))
    return replace(draft, kit=(*weapons, *armour, *(item for item in kit if isinstance(item, GearEntry))))


def random_kit(content: Content, dice: Dice) -> Kit:
    """Returns a ranged weapon, a melee weapon, armour and two pieces of gear, picked at random."""
    ranged = [weapon for weapon in content.weapons if weapon.ammo]
    melee = [weapon for weapon in content.weapons if not weapon.ranged and not weapon.twice]
    shelves: list[Kit] = [tuple(ranged), tuple(melee), content.armour, content.gear, content.gear]
    return tuple(pick(dice, shelf, "Equipment") for shelf in shelves if shelf)


def random_draft(content: Content, dice: Dice, score_dice: str = "3d6") -> Draft:
    draft = Draft(
        rolled={code: roll(score_dice, dice, name).total for code, name in ATTRIBUTES.items()},
        species=pick(dice, content.species, "Species"),
        character_class=pick(dice, content.classes, "Class"),
    )
    return with_kit(roll_hp(draft, dice), random_kit(content, dice))


def build(draft: Draft) -> Sheet:
    gear = [item for item in draft.kit if isinstance(item, GearEntry)]
    sheet = Sheet(
        scores=draft.scores,
        species=draft.species,
        weapons=tuple(loaded_weapon(item) for item in draft.kit if isinstance(item, WeaponEntry)),
        armour=next((item for item in draft.kit if isinstance(item, ArmourEntry)), None),
        gear=tuple(Gear(item, gear.count(item)) for item in dict.fromkeys(gear)),
    )
    if chosen := draft.character_class:
        sheet = with_class(sheet, chosen)
        if draft.hp_roll:
            sheet = gain(
                gain(sheet, f"d{chosen.hit_die}", HP, draft.hp_roll), chosen.name, HP, chosen.hp_bonus
            )
    return replace(sheet, hp=sheet.max_hp)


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
