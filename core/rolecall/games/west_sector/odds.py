"""The odds of the rolls that a sheet offers apart from tests."""

from rolecall.dice.odds import odds
from rolecall.dice.sources import GivenDice
from rolecall.dice.totals import distribution
from rolecall.fight.context import RuleContext
from rolecall.games.west_sector import harm
from rolecall.games.west_sector.content import WeaponEntry
from rolecall.games.west_sector.sheet import Sheet, Weapon, damage_dice, figure


def mean_damage(sheet: Sheet, weapon: Weapon) -> float:
    """Of one ordinary hit."""
    rolls, mean, below = 2 if weapon.entry.twice else 1, 0.0, 0.0
    for damage, chance in distribution(damage_dice(sheet, weapon)).items():
        mean += max(0, damage) * ((below + chance) ** rolls - below**rolls)
        below += chance
    return mean


def wear_chance(die: int) -> float:
    """That a usage die steps down, found by trying the rule with each face."""
    weapon = Weapon(WeaponEntry(name="Any", ammo=die), die)
    sheet = Sheet(weapons=(weapon,))
    faces = range(1, die + 1)
    return (
        sum(harm.spend_ammo(RuleContext(GivenDice([face])), sheet, weapon) != sheet for face in faces) / die
    )


def rise_chances(sheet: Sheet, twice: str) -> dict[str, float]:
    """That each attribute rises with the next level."""
    return {
        code: sum(
            chance
            for face, chance in odds("2d20kh1" if code == twice else "d20").distribution.items()
            if face > figure(sheet, code).value
        )
        for code in sheet.scores
    }
