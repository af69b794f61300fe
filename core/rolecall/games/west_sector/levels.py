"""Gaining a level."""

from collections.abc import Sequence

from rolecall.dice.notation import DiceTerm
from rolecall.dice.rolling import Result, Roll, roll, roll_pool
from rolecall.dice.sources import Dice
from rolecall.errors import RuleError
from rolecall.games.west_sector.force import Lesson, with_lessons
from rolecall.games.west_sector.sheet import HP, MAX_LEVEL, Sheet, figure, gain
from rolecall.structs import replace
from rolecall.text import listed


def level_forbidden(sheet: Sheet) -> str:
    if sheet.hp == 0:
        return "Nobody gains a level at 0 HP."
    if sheet.level >= MAX_LEVEL:
        return f"Rolecall goes up to level {MAX_LEVEL}."
    if sheet.xp < sheet.level:
        return f"Level {sheet.level + 1} takes {sheet.level} experience, and they have {sheet.xp}."
    return ""


def hp_dice(sheet: Sheet, method: str) -> str:
    if method == "add":
        return f"d{sheet.hit_die}"
    bonus = sheet.character_class.hp_bonus if sheet.character_class else 0
    return f"{sheet.level + 1}d{sheet.hit_die} + {bonus}"


def with_hit_dice(sheet: Sheet, level: int, dice: Dice) -> tuple[Sheet, Result]:
    """Raises the HD of a foe who has HP, with one roll of the Hit Die for each level gained."""
    rolls = []
    for reached in range(sheet.level + 1, level + 1):
        rolls.append(rolled := roll(f"d{sheet.hit_die}", dice, f"Hit points for HD {reached}"))
        hp = sheet.hp + rolled.total if sheet.hp else 0
        sheet = replace(gain(sheet, f"Level {reached}", HP, rolled.total), hp=hp, level=reached)
    return sheet, Result(f"HD {level}", tuple(rolls), f"+{sum(each.total for each in rolls)} HP")


def with_level(sheet: Sheet, level: int) -> Sheet:
    """Sets the level by hand. A foe gives back the HP that it rolled for any level that it loses."""
    lost = {f"Level {each}" for each in range(level + 1, sheet.level + 1) if not sheet.is_character}
    less = sum(each.amount for each in sheet.gains if each.name in lost and each.target == HP)
    overrides = {key: max(1, old - less) if key == HP else old for key, old in sheet.overrides.items()}
    gains = tuple(each for each in sheet.gains if each.name not in lost)
    sheet = replace(sheet, level=level, gains=gains, overrides=overrides)
    return replace(sheet, hp=min(sheet.hp, sheet.max_hp))


def level_up(
    sheet: Sheet, method: str, twice: str, dice: Dice, lessons: Sequence[Lesson] = ()
) -> tuple[Sheet, Result]:
    """Returns the sheet a level higher, and the rolls.

    `twice` is the attribute that rolls two d20, either of which raises it. `lessons` are learned too.
    """
    if reason := level_forbidden(sheet):
        raise RuleError(reason)
    title, old_max = f"Level {sheet.level + 1}", sheet.max_hp
    rolled = roll(hp_dice(sheet, method), dice, "Hit points")
    more = rolled.total if method == "add" else max(0, rolled.total - old_max)
    outcome = f"maximum {old_max} → {old_max + more}" if more else f"does not beat {old_max}"
    rolls = [
        replace(rolled, label=f"Hit points: {outcome}", working="" if method == "add" else rolled.working)
    ]
    sheet = replace(gain(sheet, title, HP, more), hp=sheet.hp + more, level=sheet.level + 1, xp=0)
    raised = []
    for code in sheet.scores:
        thrown = roll_pool(DiceTerm(2 if code == twice else 1, 20, keep=1), dice, f"Raising {code}")
        face, score = max(die.face for die in thrown), figure(sheet, code).value
        if face > score:
            sheet = gain(sheet, title, code, 1)
            raised.append(code)
        outcome = f"over {score}, so it rises to {score + 1}" if face > score else f"not over {score}"
        rolls.append(Roll(f"{code}: {outcome}", thrown, face))
    gains = listed([f"+{more} HP", *(f"+1 {code}" for code in raised), *(each.name for each in lessons)])
    return with_lessons(sheet, lessons), Result(title, tuple(rolls), gains)
