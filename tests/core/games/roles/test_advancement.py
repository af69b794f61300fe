import pytest

from rolecall.dice.sources import GivenDice
from rolecall.errors import RuleError
from rolecall.games.roles.advancement import advance, advancement_chance
from rolecall.packs.rules import Rules
from tests.core.games.roles.helpers import CONTENT, GAME, role, sheet


def advanced(old, used, *faces):
    return advance(old, used, CONTENT, GivenDice(faces))[0]


@pytest.mark.parametrize(("faces", "dice"), [((2, 4, 6), 4), ((2, 4, 5), 3)])
def test_a_role_grows_if_its_full_rating_is_all_even_and_then_draws_no_notice(faces, dice):
    new = advanced(sheet(role("Thief", 3, lost=2, tools="lost"), role()), {"Thief": ""}, *faces)
    assert [each.dice for each in new.roles] == [dice, 4]
    assert bool(GAME.notices(new, "pc", Rules(CONTENT))) == (dice == 3)
    assert advancement_chance(role("Thief", 3)) == 1 / 8


def test_a_role_of_six_can_only_start_a_new_one():
    old = advanced(sheet(role("Thief", 5)), {"Thief": ""}, *[2] * 5)
    with pytest.raises(RuleError, match="past 6"):
        advanced(old, {"Thief": ""})
    assert GAME.headline(advanced(old, {"Thief": "chef"}, *[2] * 6)) == "Thief 6, Chef 1"


@pytest.mark.parametrize(("used", "why"), [({}, "Tick each"), ({"Fighter": "fighter"}, "already")])
def test_a_bad_request_is_refused_before_any_roll(used, why):
    with pytest.raises(RuleError, match=why):
        advanced(sheet(), used)
