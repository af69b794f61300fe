import pytest

from rolecall.errors import RuleError
from rolecall.fight.actions import Begin, ChangeSide, EndTurn, Join, Leave, Reorder, Return
from tests.core.games.roles.helpers import Fight, foe, hero, role

ANN, BO, ORC, IMP = 1, 2, 3, 4


@pytest.fixture
def fight():
    """It is Bo's turn in the first round."""
    begun = Fight(hero("Ann"), hero("Bo"), foe("Orc"), foe("Imp"))
    begun.do(EndTurn())
    return begun


def rest_of_round(fight):
    number, names = fight.state.round, []
    while fight.state.round == number:
        names.append(fight.turn)
        fight.do(EndTurn())
    return " ".join(names)


@pytest.mark.parametrize(
    ("actions", "this_round", "next_round"),
    [
        ([], "Bo Orc Imp", "Ann Bo Orc Imp"),
        ([Join((foe("Elf"),))], "Bo Orc Imp Elf", "Ann Bo Orc Imp Elf"),
        ([Leave(ANN)], "Bo Orc Imp", "Bo Orc Imp"),
        ([Leave(BO)], "Orc Imp", "Ann Orc Imp"),
        ([Leave(ORC)], "Bo Imp", "Ann Bo Imp"),
        ([Leave(ANN), Return(ANN)], "Bo Orc Imp", "Ann Bo Orc Imp"),
        ([Leave(BO), EndTurn(), Return(BO)], "Bo Imp", "Ann Bo Orc Imp"),
        ([Reorder((IMP, ORC, BO, ANN))], "Imp Orc Bo", "Imp Orc Bo Ann"),
        ([ChangeSide(ANN, "Foes")], "Bo Orc Imp", "Ann Bo Orc Imp"),
    ],
)
def test_nobody_loses_or_repeats_a_turn_when_the_lineup_changes(fight, actions, this_round, next_round):
    for action in actions:
        fight.do(action)
    assert (rest_of_round(fight), rest_of_round(fight)) == (this_round, next_round)


def test_copies_are_numbered_uniquely_and_keep_their_numbers():
    fight = Fight(hero("Ann"), foe("Orc", count=2), foe("Imp"))
    fight.do(Leave(fight["Orc 2"].id))
    fight.do(Join((foe("orc"), foe("Imp"), foe("Elf"), foe("Elf"))))
    assert fight.order == ["Ann", "Orc 1", "Orc 2", "Imp", "orc 3", "Imp 2", "Elf 1", "Elf 2"]


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (Begin(), "already begun"),
        (Reorder((ANN, ANN, ORC, IMP)), "everyone"),
        (Join((hero("Ann"),)), "already in"),
        (Join((foe("Rat", count=497),)), "500"),
        (ChangeSide(ANN, " "), "needs a name"),
    ],
)
def test_an_illegal_action_is_refused(fight, action, reason):
    with pytest.raises(RuleError, match=reason):
        fight.do(action)


def test_a_fight_needs_someone_able_on_two_sides():
    with pytest.raises(RuleError, match="two sides"):
        Fight(hero("Ann"), foe("Orc", role(lost=4)))


def test_a_fight_is_over_with_one_side_left_until_another_foe_joins(fight):
    fight.do(Leave(ORC))
    fight.do(ChangeSide(IMP, "CREW"))
    assert (fight.verdict, fight.turn) == ("Victory for Crew", None)
    with pytest.raises(RuleError, match="is over"):
        fight.do(EndTurn())
    fight.do(Join((foe("Elf"),)))
    assert (fight.verdict, fight.turn) == (None, "Bo")
