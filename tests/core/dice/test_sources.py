import pytest

from rolecall.dice.sources import FacesNeeded, GivenDice, RandomDice
from rolecall.dice.tree import DiceError


def test_a_seed_gives_the_same_faces_in_every_version():
    assert RandomDice(1).roll(5, 6, "") == (1, 6, 5, 2, 3)


def test_random_dice_show_every_face_and_no_other():
    assert set(RandomDice(2).roll(1000, 20, "")) == set(range(1, 21))


@pytest.mark.parametrize(
    ("sides", "typed", "faces"),
    [
        (6, "3 5 1", (3, 5, 1)),
        (6, " 3, 5;1 ", (3, 5, 1)),
        (6, "3+5", (3, 5)),
        (6, "351", (3, 5, 1)),
        (20, "12", (12,)),
        (10, "0 4", (10, 4)),
        (100, "00", (100,)),
    ],
)
def test_real_faces_are_read_as_people_type_them(sides, typed, faces):
    assert FacesNeeded(len(faces), sides, "").read(typed) == faces


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "not 0"),
        ("1 2 3", "not 3"),
        ("1 7", "show 7"),
        ("01", "show 0"),
        ("11", "could be a total"),
        ("1 x", "“x”"),
        ("1 -2", "“-2”"),
    ],
)
def test_faces_that_two_d6_cannot_show_are_refused(typed, reason):
    with pytest.raises(DiceError, match=reason):
        FacesNeeded(2, 6, "").read(typed)


def test_given_dice_that_run_out_say_what_is_needed():
    with pytest.raises(FacesNeeded, match="Dodge: 2d6"):
        GivenDice([1]).roll(2, 6, "Dodge")


@pytest.mark.parametrize("face", [0, 7])
def test_given_dice_name_the_face_that_is_impossible(face):
    with pytest.raises(DiceError, match=f"show {face}"):
        GivenDice([3, face]).roll(2, 6, "")
