import pytest

from rolecall.gamekit.score_rolls import ScoreRolls, how_rolled

TOTALS = {"STR": 9, "DEX": 12, "CON": 15}
ROLLED = ScoreRolls("3d6").with_totals(TOTALS, "app")


@pytest.mark.parametrize(
    ("record", "words"),
    [
        (None, ""),
        (ROLLED, "3d6, the app's dice, first roll"),
        (ROLLED.with_totals(TOTALS, "app").with_totals(TOTALS, "real"), "3d6, real dice, rolled again twice"),
        (ScoreRolls("3d6").with_totals(TOTALS, "typed"), "typed in"),
        (
            ROLLED.with_totals({"STR": 9}, "typed"),
            "3d6, the app's dice, first roll; STR: typed in after rolling once",
        ),
        (
            ROLLED.with_totals({"DEX": 2}, "typed").with_totals({"DEX": 12}, "app"),
            "3d6, the app's dice, first roll; DEX: 3d6, the app's dice, rolled again once",
        ),
    ],
)
def test_the_record_says_how_each_score_was_made(record, words):
    assert how_rolled(record, TOTALS) == words


def test_a_score_that_was_changed_later_does_not_pass_for_a_roll():
    assert how_rolled(ROLLED, TOTALS | {"CON": 18}).endswith("; CON: changed after creation")


def test_a_swap_is_not_a_change():
    swapped = TOTALS | {"STR": 15, "CON": 9}
    assert how_rolled(ROLLED.swapped("STR", "CON"), swapped) == how_rolled(ROLLED, TOTALS)
