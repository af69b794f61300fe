import pytest

from rolecall.dice.odds import odds
from rolecall.dice.rolling import roll
from rolecall.dice.sources import RandomDice
from rolecall.dice.totals import distribution, total

ROLLS = ["3", "d8", "d6+d8-2", "4d6kh3", "d8-d4", "2*(d4+1)", "40d6"]


@pytest.mark.parametrize("text", ROLLS)
def test_a_total_is_what_the_roll_comes_to(text):
    for seed in range(20):
        assert total(text, RandomDice(seed), "") == roll(text, RandomDice(seed)).total


@pytest.mark.parametrize("text", ROLLS)
def test_a_spread_is_the_exact_odds(text):
    assert list(distribution(text).items()) == list(odds(text).distribution.items())
