"""Starting above level 1, and what a new level has raised."""

from rolecall.dice.sources import Dice
from rolecall.errors import RuleError
from rolecall.games.encounter_critical.content import MODIFIERS, figure_text
from rolecall.games.encounter_critical.figures import MAX_LEVEL, figure, skills, unbounded_figure
from rolecall.games.encounter_critical.sheet import Career, Sheet
from rolecall.structs import replace


def starting_at(sheet: Sheet, level: int) -> Sheet:
    """Returns a draft with each class at `level` and the XP that it takes. Hit dice rolled so far stay."""
    if not 1 <= level <= MAX_LEVEL:
        raise RuleError(f"A level is from 1 to {MAX_LEVEL}.")
    careers = (
        Career(each.entry, level, each.entry.xp_for(level), hp_rolls=each.hp_rolls[: level - 1])
        for each in sheet.classes
    )
    return replace(sheet, classes=tuple(careers))


def unrolled_hit_dice(sheet: Sheet) -> int:
    """Returns how many levels have no roll of their hit die."""
    return sum(max(0, each.level - 1 - len(each.hp_rolls)) for each in sheet.classes)


def roll_hit_dice(sheet: Sheet, dice: Dice) -> Sheet:
    """Rolls the hit die of every level after the first, in place of any earlier rolls."""
    careers = (
        replace(each, hp_rolls=tuple(dice.roll(each.level - 1, each.entry.hit_die, f"{each.name} hit dice")))
        if each.level > 1
        else each
        for each in sheet.classes
    )
    return replace(sheet, classes=tuple(careers))


def raised_figures(before: Sheet, after: Sheet) -> list[str]:
    """Returns a phrase such as "Sneak 40% → 45%" for each skill and modifier that differs."""
    values = (
        (name, figure(before, name).value, figure(after, name).value) for name in (*skills(after), *MODIFIERS)
    )
    return [
        f"{name} {figure_text(name, old)} → {figure_text(name, new)}"
        for name, old, new in values
        if old != new
    ]


def with_hand_figures_moved(before: Sheet, after: Sheet) -> Sheet:
    """Returns `after`, with each figure that is set by hand moved as far as the rules moved that figure."""

    def derived(sheet: Sheet, name: str) -> int:
        # Some figures stop at a floor, or below another, which would hide what a typed sheet gains.
        return unbounded_figure(sheet.with_override(name, None), name).value

    moved = {
        name: value + derived(after, name) - derived(before, name) for name, value in after.overrides.items()
    }
    return replace(after, overrides=moved)
