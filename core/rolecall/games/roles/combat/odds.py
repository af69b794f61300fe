"""The exact odds of one exchange."""

from functools import cache

from rolecall.dice.totals import distribution


@cache
def exchange_odds(dice: int, against: int) -> tuple[float, float, float]:
    """Returns the chances that a pool of `dice` wins, ties and loses."""
    ours, theirs = distribution(f"{dice}d6"), distribution(f"{against}d6")
    win = tie = lose = ours_below = theirs_below = 0.0
    for result in range(min(dice, against), 6 * max(dice, against) + 1):
        we_roll, they_roll = ours.get(result, 0.0), theirs.get(result, 0.0)
        win += we_roll * theirs_below
        tie += we_roll * they_roll
        lose += they_roll * ours_below
        ours_below, theirs_below = ours_below + we_roll, theirs_below + they_roll
    return win, tie, lose
