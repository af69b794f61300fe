import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rolecall.dice.notation import parse
from rolecall.dice.rolling import roll
from rolecall.dice.sources import GivenDice, RandomDice
from rolecall.dice.tree import DiceError, bounds


@pytest.mark.parametrize(
    ("text", "faces", "total", "span"),
    [
        ("d20", [17], 17, (1, 20)),
        ("3D6 + 2", [1, 2, 3], 8, (5, 20)),
        ("d6+d8", [6, 8], 14, (2, 14)),
        ("1d6 + -1", [1], 0, (0, 5)),
        ("d%", [100], 100, (1, 100)),
        ("4d6kh3", [1, 5, 3, 6], 14, (3, 18)),
        ("2d20kl", [18, 4], 4, (1, 20)),
        ("2d20k", [18, 4], 18, (1, 20)),
        ("4d6dl1", [2, 5, 2, 6], 13, (3, 18)),
        ("4d6DH1", [2, 5, 2, 6], 9, (3, 18)),
        ("(d6 + 1) * 2", [3], 8, (4, 14)),
        ("d6 + 1 * 2", [3], 5, (3, 8)),
        ("10 - d4 - 1", [3], 6, (5, 8)),
        ("10 - (d4 - 1)", [3], 8, (7, 10)),
        ("d4 × -2", [3], -6, (-8, -2)),
        ("2d6 − 1", [3, 4], 6, (1, 11)),
        ("\ufeff\uff12\uff44\uff16\u00a0+ 1\n", [3, 4], 8, (3, 13)),
        ("/roll 2d6", [3, 4], 7, (2, 12)),
        ("/r d6 # sneak + 3d6", [3], 3, (1, 6)),
    ],
)
def test_each_form_of_notation_is_read(text, faces, total, span):
    dice = GivenDice(faces)
    assert (roll(text, dice).total, bounds(parse(text).root), dice.left) == (total, span, [])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "nothing to roll"),
        ("/roll # only words", "nothing to roll"),
        ("2d6 fire", "fire"),
        ("2d6 3", "“3”"),
        ("d6d6", "“d6”"),
        ("d6!", "!"),
        ("d6/2", "/2"),
        ("1.5d6", "5d6"),
        ("d6+2²", "²"),
        ("(d6 x)", "x"),
        ("2d6 +", "ends too soon"),
        ("d6 ** 2", "Expected a number"),
        ("(d6", "never closed"),
        ("d6)", "with no"),
        ("1d0", "no sides"),
        ("0d6", "no dice"),
        ("2d6kh3", "keeps more"),
        ("2d6dl2", "keeps no"),
        ("1001d6", "1,000 dice"),
        ("500d6 + 501d6", "1,000 dice"),
        ("d1001", "1,000 sides"),
        pytest.param("9" * 5000 + "d6", "1,000 dice", id="endless count"),
        pytest.param("(" * 33 + "1" + ")" * 33, "32 levels", id="33 brackets"),
        pytest.param("1+" * 5000 + "1", "10,000 characters", id="endless text"),
        ("d1000*" * 6 + "1", "result can be at most"),
    ],
)
def test_a_bad_roll_is_refused_with_its_reason_before_any_die_is_thrown(text, reason):
    with pytest.raises(DiceError, match=reason):
        roll(text, GivenDice())


def test_a_roll_right_at_every_limit_is_made():
    assert len(roll("(" * 32 + "1000d1000" + ")" * 32, RandomDice(1)).dice) == 1000


def test_the_working_shows_every_face_and_which_were_dropped():
    made = roll("(3d6kh2 - 1) * 2 # Smite", GivenDice([4, 1, 6]))
    assert (made.label, made.working) == ("Smite", "(3d6kh2 [4, (1), 6] − 1) × 2")
    assert [die.kept for die in made.dice] == [True, False, True]


PIECES = [*"0129d%+-*()# −", "kh", "kl", "dl", "d6", "3d4", "/roll"]


@settings(max_examples=500)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_text_gives_a_result_within_its_bounds_or_a_dice_error(text):
    try:
        lowest, highest = bounds(parse(text).root)
    except DiceError:
        return
    assert lowest <= roll(text, RandomDice(0)).total <= highest
