"""Lists and edits the abilities on a sheet of any game."""

from typing import cast

from msgspec import Struct

from rolecall.errors import RuleError
from rolecall.gamekit.abilities import (
    Ability,
    AbilityEntry,
    HasAbilities,
    Usable,
    WithAbilities,
    usable,
    validated,
)
from rolecall.gamekit.combat import AnyGameCombat
from rolecall.merge.fields import with_new_id
from rolecall.structs import replace, with_fields
from rolecall.text import fold


def listed_abilities(combat: AnyGameCombat, sheet: HasAbilities) -> list[Usable]:
    """Returns the sheet's own abilities, and then those that the pack gives its features and items."""
    return usable(sheet.abilities, combat.content.abilities, combat.supplies(sheet))


def own_ability(sheet: HasAbilities, name: str) -> Ability | None:
    """Returns the sheet's own ability of that name, if it has one."""
    return next((each for each in sheet.abilities if fold(each.name) == fold(name)), None)


def for_editing(combat: AnyGameCombat, sheet: HasAbilities, held: Usable) -> AbilityEntry:
    """Returns the entry that an edit of an ability starts from.

    The sheet's copy of an item's ability outlasts the last of those items, so it is marked as needing one.
    """
    entry = held.entry
    if entry.uses or held.left is None or own_ability(sheet, entry.name):
        return entry
    for _ in range(held.left):
        sheet = combat.with_supply_used(sheet, entry.name)
    is_used_up = fold(entry.name) not in combat.supplies(sheet)
    return replace(entry, needs_item=is_used_up)


def with_ability(sheet: WithAbilities, entry: AbilityEntry, replacing: str = "") -> WithAbilities:
    """Returns the sheet with an ability of its own, in place of its own one named `replacing` if it has that.

    Raises a RolecallError if the ability has no name, has another's name, or has dice that can't be rolled.
    """
    entry, old = validated(entry), own_ability(sheet, replacing)
    if entry.needs_item and replacing and fold(entry.name) != fold(replacing):
        raise RuleError(f"This ability uses up the item {replacing}, so it keeps that name.")
    if own_ability(sheet, entry.name) not in (None, old):
        raise RuleError(f"This sheet already has an ability called {entry.name}.")
    if old is None:
        return _holding(sheet, (*sheet.abilities, with_new_id(Ability(entry))))
    return _replaced(sheet, old, replace(old, entry=entry, spent=min(old.spent, entry.uses)))


def without_ability(sheet: WithAbilities, name: str) -> WithAbilities:
    """Returns the sheet without one of its own abilities. Raises RuleError for one that the pack gives."""
    if (old := own_ability(sheet, name)) is None:
        raise RuleError(f"{name} comes with the feature or item of that name. Remove that to lose it.")
    return _holding(sheet, tuple(each for each in sheet.abilities if each is not old))


def with_uses_left(sheet: WithAbilities, entry: AbilityEntry, left: int) -> WithAbilities:
    """Returns the sheet with an ability's uses set by hand. More than its limit raise the limit."""
    if not entry.uses:
        raise RuleError(
            f"{entry.name} has no uses of its own. Edit it, or the feature or item that gives it."
        )
    entry = replace(entry, uses=max(entry.uses, left))
    sheet = with_ability(sheet, entry, entry.name)
    own = own_ability(sheet, entry.name)
    assert own
    return _replaced(sheet, own, replace(own, spent=entry.uses - left))


def _replaced(sheet: WithAbilities, old: Ability, new: Ability) -> WithAbilities:
    return _holding(sheet, tuple(new if each is old else each for each in sheet.abilities))


def _holding(sheet: WithAbilities, abilities: tuple[Ability, ...]) -> WithAbilities:
    return cast(WithAbilities, with_fields(cast(Struct, sheet), {"abilities": abilities}))
