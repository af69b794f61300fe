"""The exact odds of one exchange."""

from collections import defaultdict
from functools import cache
from math import comb

from rolecall.dice.totals import distribution


def _totals(dice: int, helping: int) -> dict[int, float]:
    """Returns the chance of each total of `dice`, plus the sixes among the `helping` dice."""
    totals: dict[int, float] = defaultdict(float)
    for sixes in range(helping + 1):
        chance = comb(helping, sixes) * 5 ** (helping - sixes) / 6**helping
        for total, share in distribution(f"{dice}d6").items():
            totals[total + 6 * sixes] += chance * share
    return totals


@cache
def exchange_odds(
    dice: int, against: int, helping: int = 0, helping_against: int = 0
) -> tuple[float, float, float]:
    """Returns the chances that a pool of `dice` wins, ties and loses. Helping dice add only their sixes."""
    ours, theirs = _totals(dice, helping), _totals(against, helping_against)
    win = tie = lose = ours_below = theirs_below = 0.0
    for result in range(min(dice, against), max(*ours, *theirs) + 1):
        we_roll, they_roll = ours.get(result, 0.0), theirs.get(result, 0.0)
        win += we_roll * theirs_below
        tie += we_roll * they_roll
        lose += they_roll * ours_below
        ours_below, theirs_below = ours_below + we_roll, theirs_below + they_roll
    return win, tie, lose
