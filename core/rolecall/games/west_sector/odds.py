"""The odds of the rolls that a sheet offers apart from tests."""

from rolecall.dice.totals import distribution
from rolecall.games.west_sector.sheet import Sheet, figure


def mean_of_highest(dice: str, rolls: int) -> float:
    """Returns the mean damage where the dice are rolled `rolls` times and the highest counts."""
    mean = below = 0.0
    for damage, chance in distribution(dice).items():
        mean += max(0, damage) * ((below + chance) ** rolls - below**rolls)
        below += chance
    return mean


def rise_chances(sheet: Sheet, twice: str) -> dict[str, float]:
    """Returns the chance that each attribute rises with the next level."""
    return {
        code: sum(
            chance
            for face, chance in distribution("2d20kh1" if code == twice else "d20").items()
            if face > figure(sheet, code).value
        )
        for code in sheet.scores
    }
