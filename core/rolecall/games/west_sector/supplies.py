"""The features and items on a sheet that pay for an ability of the same name."""

from collections import Counter
from collections.abc import Container

from rolecall.games.west_sector.sheet import Sheet
from rolecall.structs import replace
from rolecall.text import fold


def supplies(sheet: Sheet, thrown: Container[str]) -> dict[str, int | None]:
    """Returns how much is left of each, by folded name. None is no limit.

    A weapon counts only if its folded name is among those that are `thrown` and used up.
    """
    left = Counter(fold(each.name) for each in sheet.weapons if fold(each.name) in thrown)
    for gear in sheet.gear:
        left[fold(gear.name)] += gear.count
    return {**left, **{fold(each.name): each.left if each.entry.uses else None for each in sheet.features}}


def with_supply_used(sheet: Sheet, name: str, thrown: Container[str]) -> Sheet:
    """Spends one of a feature's uses, or else uses up one piece of gear or one thrown weapon."""
    for feature in sheet.features:
        if fold(feature.name) == fold(name):
            return sheet.with_left(feature.name, max(0, feature.left - 1)) if feature.entry.uses else sheet
    for gear in sheet.gear:
        if fold(gear.name) == fold(name) and gear.count > 0:
            kept = (replace(each, count=each.count - 1) if each is gear else each for each in sheet.gear)
            return replace(sheet, gear=tuple(each for each in kept if each.count or each.id != gear.id))
    weapon = next((each for each in sheet.weapons if fold(each.name) == fold(name) in thrown), None)
    return replace(sheet, weapons=tuple(each for each in sheet.weapons if each is not weapon))
