"""Percentile checks and damage rolls, in a fight or from a sheet.

`criticals` is always the campaign's choice for `content.CRITICALS`.
"""

from typing import Literal

from msgspec import Struct

from rolecall.dice.rolling import Die, Roll
from rolecall.dice.sources import Dice
from rolecall.figures import Figure
from rolecall.gamekit.conditions import modified
from rolecall.games.encounter_critical.content import AttackProfile
from rolecall.games.encounter_critical.figures import damage_text, figure
from rolecall.games.encounter_critical.sheet import Sheet
from rolecall.structs import replace
from rolecall.text import signed

LEAST_DAMAGE = 1
TOO_MANY = "More than two rolls in one action is discouraged."

Flag = Literal["", "critical", "fumble"]


class TriedSkill(Struct, frozen=True, omit_defaults=True):
    """A skill to roll. A positive `modifier` eases the roll, by adding to the chance."""

    skill: str
    modifier: int = 0


class Check(Struct, frozen=True):
    """`made` counts a fumble only where the campaign always does."""

    skill: str
    chance: int
    face: int
    flag: Flag
    made: bool
    roll: Roll


def chance_of(sheet: Sheet, ability: TriedSkill) -> Figure:
    """Returns the chance of a check, with the sheet's conditions counted."""
    chance = Figure.of(ability.skill, figure(sheet, ability.skill).value).plus("modifier", ability.modifier)
    return modified(chance, sheet.conditions)


def modifier_note(modifier: int) -> str:
    """Returns words to put after a chance that already holds the modifier."""
    return f" (with {signed(modifier)})" if modifier else ""


def flag_of(face: int, chance: int, criticals: str) -> Flag:
    if criticals == "never":
        return ""
    return "fumble" if face >= 99 else "critical" if face <= 2 and chance >= 3 else ""


def passes(face: int, chance: int, criticals: str) -> bool:
    return face <= chance and not (criticals == "always" and flag_of(face, chance, criticals) == "fumble")


def read_check(ability: TriedSkill, chance: Figure, face: int, criticals: str) -> Check:
    """Returns what a face comes to. `chance` is from `chance_of`."""
    skill = ability.skill
    flag = flag_of(face, chance.value, criticals)
    under = face <= chance.value
    against = f"{chance.value}%{modifier_note(ability.modifier)}"
    working = f"{skill} {against}: {'made' if under else 'missed'} by {abs(chance.value - face)}"
    made = passes(face, chance.value, criticals)
    return Check(
        skill, chance.value, face, flag, made, Roll(skill, (Die(100, face),), face, working, chance.parts)
    )


def roll_check(sheet: Sheet, ability: TriedSkill, criticals: str, dice: Dice) -> Check:
    (face,) = dice.roll(1, 100, ability.skill)
    return read_check(ability, chance_of(sheet, ability), face, criticals)


def damage_dice(sheet: Sheet, attack: AttackProfile) -> str:
    """Returns the attack's dice with its damage modifier, in dice notation."""
    modifier = figure(sheet, attack.damage_figure).value
    return f"{attack.dice}{modifier:+}" if modifier else attack.dice


def explained_damage(sheet: Sheet, attack: AttackProfile, rolled: Roll) -> Roll:
    """Returns a roll of `damage_dice` with its working, and raised to the least damage."""
    modifier = figure(sheet, attack.damage_figure).value
    total = Figure.of(attack.dice, rolled.total - modifier).plus(attack.damage_figure, modifier)
    least = f", at least {LEAST_DAMAGE}" if total.value < LEAST_DAMAGE else ""
    total = total.at_least(f"never below {LEAST_DAMAGE}", LEAST_DAMAGE)
    working = f"Damage {damage_text(sheet, attack)}{least}"
    return replace(rolled, label="Damage", total=total.value, working=working, parts=total.parts)


def verdict_words(check: Check, criticals: str) -> str:
    """Returns how a check went, such as "Success by 3, and a critical"."""
    if check.flag == "fumble" and criticals == "always":
        return "A fumble"
    margin = abs(check.chance - check.face)
    return f"{'Success' if check.made else 'Failure'} by {margin}{_flagged(check, criticals)}"


def _flagged(check: Check, criticals: str) -> str:
    if not check.flag:
        return ""
    if criticals == "always":
        return f", and a {check.flag}"
    if check.flag == "fumble" and check.made:
        return ", unless the JM calls a fumble"
    return f", which the JM may call a {check.flag}"
