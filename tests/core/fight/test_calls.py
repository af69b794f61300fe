import pytest

from rolecall.dice.tree import DiceError
from rolecall.fight.calls import as_text, read_one
from rolecall.fight.throws import RollRequest, ThrowKey
from rolecall.games.west_sector.checks import PLAIN, Check

KEY = ThrowKey(1, "damage")
ATTACK = {"pass": "Hit", "fail": "Miss", "critical": "Critical hit"}
DEFENCE = {"pass": "Avoided", "fail": "Hit", "critical": "Critical hit"}


def dice(text):
    return RollRequest(KEY, text, label="Damage")


def d20(verdicts, **edge):
    check = Check("STR", 10, **edge)
    return RollRequest(KEY, check.dice, check, "Ann", verdicts=verdicts)


@pytest.mark.parametrize(
    ("notation", "typed", "faces", "total"),
    [
        ("2d6", "11", (), 11),
        ("2d6", "1+1", (1, 1), 2),
        ("2d6", "3 5", (3, 5), 8),
        ("2d6", "[3, 5]", (3, 5), 8),
        ("2d6", "35", (3, 5), 8),
        ("2d6+1", "3+5", (3, 5), 9),
        ("d6+d8", "6 8", (6, 8), 14),
        ("d8+2", "=5", (3,), 5),
        ("d8+1", "6", (6,), 7),
        ("2d4", "=4", (), 4),
        ("d8+2", "[5]", (5,), 7),
        ("d8+2", "1", (1,), 3),
        ("d10", "0", (10,), 10),
        ("d10-1", "=0", (1,), 0),
        ("d4-3", "=-2", (1,), -2),
        ("d100", "00", (100,), 100),
    ],
)
def test_a_number_is_a_face_unless_it_is_marked_as_a_total_or_is_too_big_for_one_of_several_dice(
    notation, typed, faces, total
):
    request = dice(notation)
    throw = read_one(request, typed).throw
    assert (throw.faces, request.as_roll(throw).total) == (faces, total)
    assert read_one(request, as_text(request, throw)).throw == throw


@pytest.mark.parametrize(
    ("notation", "typed", "why"),
    [
        ("2d6", "17", "2d6 gives 2 to 12, not 17"),
        ("2d6", "4", "has 2 faces. If 4 is the total, type =4"),
        ("2d6", "4 9", "has 2 faces"),
        ("d8+2", "10", "can't show 10. For a total, type =10"),
        ("2d6", "3+7", "A d6 can't show 7"),
        ("2d6", "1+2+3", "has 2 faces, not 3"),
        ("2d6", "3 5 1", "more than 2d6 can show"),
        ("2d6", "hit", "type a number, not “hit”"),
        ("d6", "*", "is not a roll"),
        ("d6", "9" * 5000, "a d6 can't show"),
    ],
)
def test_what_the_dice_cannot_show_is_refused_with_the_reason(notation, typed, why):
    with pytest.raises(DiceError, match=why):
        read_one(dice(notation), typed)


@pytest.mark.parametrize(
    ("verdicts", "typed", "verdict"),
    [
        (ATTACK, "h", "pass"),
        (ATTACK, "Misses", "fail"),
        (ATTACK, "crit", "critical"),
        (DEFENCE, "hit", "fail"),
        (DEFENCE, "m", "pass"),
        (PLAIN, "made", "pass"),
        (PLAIN, "miss", "fail"),
    ],
)
def test_a_test_takes_a_word_or_its_start(verdicts, typed, verdict):
    assert read_one(d20(verdicts), typed).throw.verdict == verdict


def test_a_letter_that_could_be_made_or_missed_is_not_guessed():
    with pytest.raises(DiceError, match="success or failure, not “m”"):
        read_one(d20(PLAIN), "m")


def test_with_advantage_either_the_kept_die_or_both_may_be_called():
    request = d20(ATTACK, advantages=("cover",))
    assert [request.as_roll(read_one(request, typed).throw).total for typed in ("=7", "20 7")] == [7, 7]
