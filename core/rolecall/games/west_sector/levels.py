"""Gaining a level."""

from collections.abc import Sequence
from typing import TypeVar

from rolecall.dice.rolling import Result, Roll, roll, roll_pool
from rolecall.dice.sources import Dice
from rolecall.dice.tree import DiceTerm
from rolecall.errors import RuleError
from rolecall.gamekit.levels import LevelRules, NextLevel
from rolecall.games.west_sector.force import Lesson, forms_allowed, powers_allowed, with_lessons
from rolecall.games.west_sector.sheet import HP, MAX_LEVEL, Sheet, figure, gain, hit_dice_name
from rolecall.packs.rules import AnyRules
from rolecall.structs import replace
from rolecall.text import clauses, listed

T = TypeVar("T")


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
    """Sets the level by hand. Whatever was gained with any level that is lost goes too."""
    lost = [each for each in sheet.gains if level < each.level <= sheet.level]
    overrides = {
        key: max(1, old - sum(each.amount for each in lost if each.target == key))
        for key, old in sheet.overrides.items()
    }
    after = replace(
        sheet, level=level, gains=tuple(e for e in sheet.gains if e not in lost), overrides=overrides
    )
    if level < sheet.level:
        after = replace(
            after,
            forms=_still_known(sheet.forms, forms_allowed(sheet.level), forms_allowed(level)),
            powers=_still_known(sheet.powers, powers_allowed(sheet.level), powers_allowed(level)),
        )
    hp = sheet.hp - (sheet.max_hp - after.max_hp) if sheet.is_character else sheet.hp
    return replace(after, hp=min(max(hp, min(1, sheet.hp)), after.max_hp))


def _still_known(known: tuple[T, ...], allowed_before: int, allowed_now: int) -> tuple[T, ...]:
    """Returns the forms or powers that are left at a lower level.

    The latest go first. As many as the GM gave beyond the rules are kept.
    """
    lost = max(0, min(len(known), allowed_before) - allowed_now)
    return known[: len(known) - lost]


def taken_back(sheet: Sheet) -> Sheet:
    """Returns the sheet without its latest level.

    One that was earned gives back the experience that it cost.
    """
    after = with_level(sheet, sheet.level - 1)
    if any(each.level == sheet.level for each in sheet.gains):
        spare = sum(each.spare_xp for each in sheet.gains if each.level == sheet.level)
        return replace(after, xp=sheet.xp + after.level + spare) if sheet.is_character else after
    start = next((each for each in sheet.gains if each.hit_dice > 1), None)
    if start is None:
        return after
    # They began at this level, with one total for all their dice, so an even share of it goes.
    name, less = hit_dice_name(start.hit_dice - 1, sheet.hit_die), start.amount // start.hit_dice
    gains = tuple(
        replace(e, name=name, amount=e.amount - less, rolled=0) if e is start else e for e in after.gains
    )
    after = replace(after, gains=gains)
    return replace(after, hp=min(after.hp, after.max_hp))


class WestSectorLevels(LevelRules[Sheet]):
    def next_level(self, sheet: Sheet, rules: AnyRules) -> NextLevel:
        if not sheet.is_character:
            return NextLevel()
        if sheet.xp < sheet.level < MAX_LEVEL:
            return NextLevel(f"{sheet.xp} of {sheet.level} XP for level {sheet.level + 1}")
        reason = level_forbidden(sheet)
        return NextLevel(reason or f"Level {sheet.level + 1} is due", not reason)

    def growth(self, sheet: Sheet) -> list[tuple[str, str]]:
        earned = sorted({each.level for each in sheet.gains} - {0})
        start = with_level(sheet, earned[0] - 1) if earned else sheet
        scores = (f"{code} {score}" for code, score in start.scores.items())
        found = [(f"Level {start.level}", clauses(f"{start.max_hp} HP", *scores))] if sheet.max_hp else []
        for level in earned:
            gains = (f"{each.amount:+} {each.target}" for each in sheet.gains if each.level == level)
            found.append((f"Level {level}", clauses(*gains)))
        return found

    def ways_back(self, sheet: Sheet) -> dict[str, Sheet]:
        return {f"level {sheet.level}": taken_back(sheet)} if sheet.level > 1 and not sheet.ship else {}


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
    grown = gain(sheet, title, HP, more)
    gains = (*sheet.gains, replace(grown.gains[-1], spare_xp=sheet.xp - sheet.level))
    sheet = replace(grown, gains=gains, hp=sheet.hp + more, level=sheet.level + 1, xp=0)
    raised = []
    for code in sheet.scores:
        thrown = roll_pool(DiceTerm(2 if code == twice else 1, 20, keep=1), dice, f"Raising {code}")
        face, score = max(die.face for die in thrown), figure(sheet, code).value
        if face > score:
            sheet = gain(sheet, title, code, 1)
            raised.append(code)
        outcome = f"over {score}, so it rises to {score + 1}" if face > score else f"not over {score}"
        rolls.append(Roll(f"{code}: {outcome}", thrown, face))
    words = listed([f"+{more} HP", *(f"+1 {code}" for code in raised), *(each.name for each in lessons)])
    return with_lessons(sheet, lessons), Result(title, tuple(rolls), words)
