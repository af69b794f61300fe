"""Advancement: after an adventure, each role that was used may gain a die."""

from collections.abc import Mapping

from rolecall.dice.rolling import Result, roll
from rolecall.dice.sources import Dice
from rolecall.errors import RuleError
from rolecall.gamekit.levels import LevelRules, NextLevel
from rolecall.games.roles.content import ADVANCEMENT, Content
from rolecall.games.roles.sheet import Role, Sheet, with_roles
from rolecall.packs.rules import AnyRules
from rolecall.structs import replace

MOST_DICE = 6


def advancement_chance(role: Role) -> float:
    """Returns the chance that every die of the role's full rating is even."""
    return 0.5**role.dice


def advance(sheet: Sheet, used: Mapping[str, str], content: Content, dice: Dice) -> tuple[Sheet, Result]:
    """Rolls for each role in `used`, which gives the new role that its die would start, or "" for none."""
    if not used:
        raise RuleError("Tick each role that was used in the adventure.")
    started = {name: Role(content.role(new), 1) for name, new in used.items() if new}
    with_roles(sheet, (*sheet.roles, *started.values()))  # refuses a repeated name before any die is rolled
    for name in used:
        if name not in started and sheet.role(name).dice >= MOST_DICE:
            raise RuleError(f"{name} can't grow past {MOST_DICE} dice. Name a new role for it to start.")
    rolls, words = [], []
    for role in map(sheet.role, list(used)):
        rolls.append(rolled := roll(f"{role.dice}d6", dice, role.name))
        if any(die.face % 2 for die in rolled.dice):
            words.append(f"{role.name} stays at {role.dice}.")
        elif new := started.get(role.name):
            sheet = replace(sheet, roles=(*sheet.roles, new), grown=True)
            words.append(f"{role.name} starts {new.name} at 1.")
        else:
            sheet = replace(sheet.with_role(role.name, replace(role, dice=role.dice + 1)), grown=True)
            words.append(f"{role.name} grows to {role.dice + 1}.")
    return sheet, Result("Advancement", tuple(rolls), " ".join(words))


class RolesLevels(LevelRules[Sheet]):
    def next_level(self, sheet: Sheet, rules: AnyRules) -> NextLevel:
        """Roles has no levels. Where the campaign has advancement, it is open after any adventure."""
        return NextLevel(is_due=rules.chosen(ADVANCEMENT) == "on" and bool(sheet.roles), verb="Advance…")
