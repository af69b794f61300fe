"""Which weapons someone handles well, and which can be wielded in pairs."""

from rolecall.games.west_sector.content import LIGHTSABER, NEEDS_TRAINING, PAIRED, WeaponEntry
from rolecall.games.west_sector.sheet import Sheet, Weapon


def handicap(sheet: Sheet, weapon: WeaponEntry) -> str:
    """Returns why a character's attacks with this weapon are at Disadvantage, or ""."""
    if weapon.kind == LIGHTSABER:
        return "not Force-sensitive" if sheet.is_character and not sheet.sensitive else ""
    return "not proficient" if weapon.kind in sheet.untrained and weapon.kind in NEEDS_TRAINING else ""


def untrained_apart_from_held(sheet: Sheet) -> tuple[str, ...]:
    """Returns `untrained` for a sheet that doesn't record it: the class's, less the kinds that it holds."""
    held = {each.entry.kind for each in sheet.weapons}
    lacking = sheet.character_class.untrained if sheet.character_class else ()
    return tuple(kind for kind in lacking if kind not in held)


def lightsaber(sheet: Sheet) -> Weapon | None:
    """Returns the first lightsaber that they carry."""
    return next((each for each in sheet.weapons if each.entry.kind == LIGHTSABER), None)


def pistols(sheet: Sheet) -> list[Weapon]:
    """Returns a character's weapons of the kinds that can be paired."""
    return [each for each in sheet.weapons if each.entry.kind in PAIRED] if sheet.is_character else []


def off_hands(sheet: Sheet, main: str) -> list[Weapon]:
    """Returns the weapons that a character could wield in a pair with the one named."""
    held = pistols(sheet)
    others = [each for each in held if each.name != main]
    return others if len(others) < len(held) else []
