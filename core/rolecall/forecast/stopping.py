"""Says when enough fights have been played, by a test that stays valid however often it is made."""

import math

DOUBT = 0.01  # the most often that a side's true chance is ever ruled out, over a whole forecast
SURE_WITHIN = 0.02


def rules_out(chance: float, wins: int, fights: int) -> bool:
    """Whether so many wins in so many fights show that the true chance to win is not `chance`.

    A gambler who knew nothing would expect each number of wins equally, 1 in `fights + 1`. Against the true
    chance, the ratio of that to the binomial probability is a fair bet, so by Ville's inequality it ever
    reaches 1 / DOUBT with a probability of DOUBT at most.
    """
    if not 0 < chance < 1:
        return wins != chance * fights
    losses = fights - wins
    log_ways = math.lgamma(fights + 1) - math.lgamma(wins + 1) - math.lgamma(losses + 1)
    log_binomial = log_ways + wins * math.log(chance) + losses * math.log1p(-chance)
    return log_binomial <= math.log(DOUBT / (fights + 1))


def is_sure(wins: int, fights: int) -> bool:
    """Whether every chance that is further than SURE_WITHIN from the share of wins is ruled out."""
    edges = wins / fights - SURE_WITHIN, wins / fights + SURE_WITHIN
    return all(rules_out(edge, wins, fights) for edge in edges if 0 < edge < 1)
