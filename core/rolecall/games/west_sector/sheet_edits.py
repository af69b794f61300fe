"""The changes that someone makes to a sheet by hand: its equipment, its class and its figures."""

from rolecall.errors import RuleError
from rolecall.games.west_sector.content import ArmourEntry, CharacterClass, GearEntry, WeaponEntry
from rolecall.games.west_sector.sheet import Feature, Gear, Sheet, Weapon, loaded_weapon
from rolecall.games.west_sector.usage_dice import usage_die
from rolecall.merge.fields import with_new_id
from rolecall.structs import replace
from rolecall.text import fold, unused_name

USUAL_AMMO = 8


def with_ammo_die(weapon: Weapon, die: int | None) -> Weapon:
    """Sets the ammunition die by hand. None takes it away, and a die above the loaded size raises that."""
    if die is None:
        return replace(weapon, entry=replace(weapon.entry, ammo=0), ammo=0)
    size = max(weapon.entry.ammo or die or USUAL_AMMO, die)
    return replace(weapon, entry=replace(weapon.entry, ammo=size), ammo=die)


def with_uses_left(feature: Feature, left: int) -> Feature:
    """Sets what is left of a feature by hand. More uses than it has a day raise that number."""
    if feature.entry.extra_attack_die:
        return replace(feature, left=usage_die(left))
    return replace(feature, entry=replace(feature.entry, uses=max(feature.entry.uses, left)), left=left)


def with_armour_points(sheet: Sheet, left: int) -> Sheet:
    """Sets the armour points left by hand. More than the armour has make it that much stronger."""
    worn = sheet.armour or ArmourEntry(name="Armour", points=0)
    worn = replace(worn, points=max(worn.points, left))
    return replace(sheet, armour=worn, armour_spent=worn.points - left)


def with_new_weapon(sheet: Sheet, entry: WeaponEntry) -> Sheet:
    """Adds a loaded weapon, with a number after its name if the sheet has one of that name."""
    name = unused_name(entry.name, (each.name for each in sheet.weapons))
    return replace(sheet, weapons=(*sheet.weapons, loaded_weapon(replace(entry, name=name))))


def with_new_gear(sheet: Sheet, entry: GearEntry) -> Sheet:
    """Adds one piece of gear, to the count of any that has the same name."""
    held = next((each for each in sheet.gear if fold(each.name) == fold(entry.name)), None)
    if held is None:
        return replace(sheet, gear=(*sheet.gear, with_new_id(Gear(entry))))
    gear = (replace(each, count=each.count + 1) if each is held else each for each in sheet.gear)
    return replace(sheet, gear=tuple(gear))


def with_weapons(sheet: Sheet, weapons: tuple[Weapon, ...]) -> Sheet:
    """Replaces the weapons. Each needs a different name, since an attack refers to its weapon by name."""
    names = [weapon.name for weapon in weapons]
    for name in names:
        if not name or names.count(name) > 1:
            raise RuleError(f"There is already a weapon called {name}." if name else "A weapon needs a name.")
    return replace(sheet, weapons=weapons)


def with_class(sheet: Sheet, chosen: CharacterClass) -> Sheet:
    """Swaps the old class's features and proficiencies for the new one's. Hit points already rolled stay."""
    old = {entry.name for entry in sheet.character_class.features} if sheet.character_class else set()
    new = tuple(Feature(entry, entry.extra_attack_die or entry.uses) for entry in chosen.features)
    return replace(
        sheet,
        character_class=chosen,
        features=(*new, *(f for f in sheet.features if f.name not in old)),
        untrained=chosen.untrained,
        sensitive=sheet.sensitive or chosen.sensitive,
    )


def with_override(sheet: Sheet, name: str, value: int | None) -> Sheet:
    """Sets a figure by hand, or with None stops doing so. Someone at full HP stays at full HP."""
    overrides = {key: old for key, old in sheet.overrides.items() if key != name}
    changed = replace(sheet, overrides=overrides if value is None else overrides | {name: value})
    return replace(changed, hp=changed.max_hp if sheet.hp == sheet.max_hp else min(sheet.hp, changed.max_hp))
