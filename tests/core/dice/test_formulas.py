import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecall.dice import totals
from rolecall.dice.formulas import Formula
from rolecall.dice.tree import DiceError

CHARTS = {"bonus": ((3, -2), (6, -1), (9, 0), (13, 1))}
VALUES = {"str": 13, "level": 3, "size": 8, "hand to hand": 2, "nothing": 0}


def result(text):
    formula = Formula.read(text, CHARTS)
    return formula.result(tuple(VALUES[name] for name in formula.names))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("STR / 2", 6),
        ("-STR / 2", -6),
        ("(0 - STR) / 2", -7),
        ("str + 2 * LEVEL", 19),
        ("Hand to hand + 1", 3),
        ("STR >= 13 and not nothing", 1),
        ("STR = 12 or Level != 3", 0),
        ("max(1, min(STR, 10))", 10),
        ("Bonus(STR) + Bonus(1) + Bonus(8)", -2),
        ("if(Level > 2, 5, d6)", 5),
        ("nothing d6", 0),
        ("count(nothing d6 >= 5)", 0),
    ],
)
def test_a_formula_without_dice_is_a_number(text, expected):
    assert result(text) == expected


D6 = icepool.d6


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Level d6 + STR", 3 @ D6 + 13),
        ("d(Size)", icepool.d8),
        ("(Level + 1)d6kh1", D6.highest(4)),
        ("best(d6 + d8 + 1)", icepool.highest(D6, icepool.d8) + 1),
        ("count(Level d6 >= 5)", 3 @ (D6 >= 5).if_else(1, 0)),
        ("max(0, d6 - Level)", (D6 - 3).clip(0)),
        ("if(d6 > 4, d8, 0)", (D6 > 4).if_else(icepool.d8, 0)),
    ],
)
def test_a_formula_with_dice_has_exact_odds(text, expected):
    found = totals.distribution(result(text))
    assert found == pytest.approx({each: float(expected.probability(each)) for each in expected.outcomes()})


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("(" * 400 + "1" + ")" * 400, "32 levels"),
        ("1 + " * 300 + "1", "1,000 characters"),
        ("1000d1000", "1,000 sides"),
        ("(STR * STR)d20", "1,000 sides"),
        ("Bonus(3d6)", "Roll it first"),
        ("", "empty"),
        ("__import__('os')", "Expected"),
    ],
)
def test_a_runaway_formula_is_refused_by_name(text, reason):
    with pytest.raises(DiceError, match=reason):
        result(text)


PIECES = [
    *"()+-*/,=<>",
    "d6",
    "d",
    "3",
    "0",
    "STR",
    " and ",
    " not ",
    "if(",
    "max(",
    "count(",
    "best(",
    "kh",
    " ",
]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_is_a_formula_or_is_refused(text):
    try:
        formula = Formula.read(text, CHARTS)
        found = 0 if formula.calls else formula.result((2,) * len(formula.names))
    except DiceError:
        return
    assert sum(totals.distribution(str(found)).values()) == pytest.approx(1)
