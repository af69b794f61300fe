import itertools
from collections import Counter

import pytest

from rolecall.dice.odds import odds
from rolecall.dice.rolling import roll
from rolecall.dice.sources import GivenDice, RandomDice

ROLLS = ["7", "d1", "d%", "3d6+2", "d6-d8", "4d4kh3", "4d4dl1", "4d4kl2", "3d4dh2", "2d20kl", "-2d4kh"]
ROLLS += ["(d4-2)*(d6-3)", "2*d6", "d6*-d4+d4", "0*d6"]


@pytest.mark.parametrize("text", ROLLS)
def test_exact_odds_agree_with_trying_every_fall_of_the_dice(text):
    falls = itertools.product(*(range(1, die.sides + 1) for die in roll(text, RandomDice(0)).dice))
    totals = [roll(text, GivenDice(faces)).total for faces in falls]
    found = odds(text)
    assert (found.lowest, found.highest, found.samples) == (min(totals), max(totals), 0)
    assert found.mean == pytest.approx(sum(totals) / len(totals))
    assert found.distribution == pytest.approx(
        {n: times / len(totals) for n, times in Counter(totals).items()}
    )


def test_odds_too_costly_to_work_out_are_a_labelled_estimate_with_true_bounds():
    found = odds("1000d1000")
    assert found.samples
    assert (found.lowest, found.highest) == (1000, 1_000_000)
    assert found.mean == pytest.approx(500_500, rel=0.005)
    assert sum(found.distribution.values()) == pytest.approx(1)


def test_few_results_with_vast_weights_count_as_costly():
    assert odds("500d500kh1 + 500d500kh1").samples


def test_two_large_dice_are_still_exact():
    assert odds("d1000 + d300").distribution[2] == 1 / 300_000
