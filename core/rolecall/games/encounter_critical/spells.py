"""A Warlock's spells, which are abilities that the class can learn as it gains levels."""

from rolecall.dice.sources import Dice, pick
from rolecall.errors import RuleError
from rolecall.gamekit.abilities import Ability, AbilityEntry
from rolecall.games.encounter_critical.content import Content, gained_by
from rolecall.games.encounter_critical.sheet import Sheet
from rolecall.structs import replace
from rolecall.text import counted, fold


def _spell_names(sheet: Sheet) -> set[str]:
    return {fold(name) for career in sheet.classes for name in career.entry.spells}


def class_spells(sheet: Sheet, content: Content) -> list[AbilityEntry]:
    """Returns every spell of the sheet's classes, known or not."""
    names = _spell_names(sheet)
    return [entry for entry in content.abilities if fold(entry.name) in names]


def learnable(sheet: Sheet, content: Content) -> list[AbilityEntry]:
    """Returns the spells of the sheet's classes that it does not know yet."""
    known = {fold(each.name) for each in sheet.abilities}
    return [entry for entry in class_spells(sheet, content) if fold(entry.name) not in known]


def spells_due(sheet: Sheet) -> int:
    """Returns how many more spells the sheet's levels allow. One that a Warlock invents is not counted."""
    names = _spell_names(sheet)
    allowed = sum(gained_by(career.level, career.entry.spells_gained) for career in sheet.classes)
    return max(0, min(allowed, len(names)) - sum(fold(each.name) in names for each in sheet.abilities))


def learn(sheet: Sheet, spell: AbilityEntry) -> Sheet:
    """Adds a spell, or raises RuleError if the sheet can't learn it now."""
    if fold(spell.name) not in _spell_names(sheet):
        raise RuleError(f"No class on this sheet can learn {spell.name}.")
    if any(fold(each.name) == fold(spell.name) for each in sheet.abilities):
        raise RuleError(f"{spell.name} is already on this sheet.")
    if not spells_due(sheet):
        raise RuleError("Another spell takes another level.")
    return replace(sheet, abilities=(*sheet.abilities, Ability(spell)))


def with_spells(sheet: Sheet, chosen: list[AbilityEntry]) -> Sheet:
    """Returns a draft whose only abilities are as many of these spells as it can learn."""
    sheet = replace(sheet, abilities=())
    for spell in chosen:
        if spells_due(sheet) and fold(spell.name) in _spell_names(sheet):
            sheet = learn(sheet, spell)
    return sheet


def random_spells(sheet: Sheet, content: Content, dice: Dice) -> Sheet:
    """Picks the spells that are still due."""
    while spells_due(sheet) and (fresh := learnable(sheet, content)):
        sheet = learn(sheet, pick(dice, fresh, "Spell"))
    return sheet


def missing_spells(sheet: Sheet, content: Content) -> list[str]:
    """Returns a phrase for the spells that are still to be chosen, or an empty list."""
    count = min(spells_due(sheet), len(learnable(sheet, content)))
    return [counted(count, "spell")] if count else []
