import pytest

from rolecall.dice.sources import GivenDice
from rolecall.errors import RuleError
from rolecall.games.roles.sheet import (
    BonusTool,
    challenge,
    heal,
    pool,
    pool_outside_fight,
    tidy,
    with_roles,
)
from tests.core.games.roles.helpers import CONTENT, edited, role, sheet

SWORD = (BonusTool("Sword", "Fighter"),)


@pytest.mark.parametrize(
    ("dice", "tools", "required", "rolled"),
    [
        (4, "held", True, 4),
        (4, "lost", False, 2),
        (3, "lost", False, 2),
        (1, "lost", False, 1),
        (4, "lost", True, 0),
        (4, "substitute", True, 2),
        (5, "substitute", False, 3),
    ],
)
def test_missing_tools_halve_a_role_or_stop_it_where_required(dice, tools, required, rolled):
    held = role(dice=dice, tools=tools, tools_required=required)
    assert pool(sheet(held), held).value == rolled


@pytest.mark.parametrize(
    ("held", "rolled"),
    [
        (role(lost=3), 2),
        (role(lost=4), 0),
        (role(tools="lost"), 3),
        (role(tools="lost", tools_required=True), 0),
        (role("Thief"), 4),
    ],
)
def test_a_tool_in_use_adds_dice_to_its_own_role_while_that_has_any(held, rolled):
    tools = (*SWORD, BonusTool("Stowed", "Fighter", 5, in_use=False))
    assert pool(sheet(held, bonus_tools=tools), held).value == rolled


def test_a_pool_explains_itself():
    held = role(lost=3)
    assert pool(sheet(held, bonus_tools=SWORD), held).working == "4 (Fighter) − 3 (dice lost) + 1 (Sword) = 2"


@pytest.mark.parametrize("tools", ["lost", "substitute"])
@pytest.mark.parametrize(("lost", "left"), [(0, 2), (1, 1), (2, 1), (3, 1), (4, 0)])
def test_losing_tools_neither_takes_the_last_die_nor_gives_one_back(tools, lost, left):
    assert edited(sheet(role(lost=lost)), "Fighter", tools=tools).roles[0].left == left


def test_the_last_die_is_kept_when_a_role_is_added_in_the_same_edit():
    assert with_roles(sheet(role(lost=3)), (role("Chef"), role(lost=3, tools="lost"))).roles[1].left == 1


def test_bonus_tools_follow_a_renamed_role():
    assert with_roles(sheet(bonus_tools=SWORD), (role("Soldier"),)).bonus_tools[0].role == "Soldier"


def test_reordering_roles_changes_nothing_else():
    roles = (role(), role("Thief", tools="lost", lost=2))
    assert with_roles(sheet(*roles, bonus_tools=SWORD), roles[::-1]) == sheet(*roles[::-1], bonus_tools=SWORD)


@pytest.mark.parametrize(
    ("added", "reason"),
    [
        (role("fighter"), "already"),
        (role(" "), "needs a name"),
        (role("Chef", 0), "1 to 20"),
        (role("Chef", 21), "1 to 20"),
    ],
)
def test_roles_are_named_distinct_and_of_1_to_20_dice(added, reason):
    with pytest.raises(RuleError, match=reason):
        with_roles(sheet(), (role(), added))


def test_tidying_brings_every_tally_within_bounds():
    wild = sheet(role(dice=0, lost=3), role("Chef", 22, lost=-1), vehicle="Pod", vehicle_damage=-1)
    assert tidy(wild) == sheet(role(dice=1, lost=1), role("Chef", 20), vehicle="Pod")


@pytest.mark.parametrize(("dice", "lost"), [(None, [0, 0]), (0, [1, 2]), (2, [1, 0]), (9, [0, 0])])
def test_healing_goes_to_the_weakest_role_first(dice, lost):
    assert [each.lost for each in heal(sheet(role(lost=1), role("Chef", 2, lost=2)), dice).roles] == lost


def test_a_role_that_cannot_be_used_is_healed_last():
    hurt = sheet(role("Medic", lost=1, tools="lost", tools_required=True), role(lost=4))
    assert [each.lost for each in heal(hurt, 1).roles] == [1, 3]


@pytest.mark.parametrize(
    ("best", "verdict"),
    list(enumerate(["Fails, and things get worse", "Fails", "Succeeds at a cost", "Succeeds well"], 1)),
)
def test_a_challenge_keeps_the_highest_d4_of_the_pool(best, verdict):
    held = role(lost=2)
    result = challenge(sheet(held, bonus_tools=SWORD), held, CONTENT, GivenDice([1, best, 1]))
    assert (result.rolls[0].total, result.verdict) == (best, verdict)
    assert [die.sides for die in result.rolls[0].dice] == [4, 4, 4]


def test_a_challenge_with_no_fitting_role_rolls_one_die():
    assert challenge(sheet(), None, CONTENT, GivenDice([2, 4])).verdict == "Fails"


def test_a_role_with_no_dice_cannot_face_a_challenge():
    with pytest.raises(RuleError, match="no dice"):
        challenge(sheet(), role(lost=4), CONTENT, GivenDice())


@pytest.mark.parametrize(("tools", "left"), [("held", 2), ("substitute", 0)])
def test_a_spell_without_required_tools_neither_costs_nor_gives_a_die(tools, left):
    worn = sheet(role(tools="substitute", tools_required=True, lost=2))
    assert edited(edited(worn, "Fighter", tools="lost"), "Fighter", tools=tools).roles[0].left == left


def test_a_role_that_is_moved_while_another_is_replaced_keeps_its_bonus_tools():
    before = sheet(role(), role("Thief"), bonus_tools=SWORD)
    assert with_roles(before, (role("Nova"), role())).bonus_tools == SWORD


def test_dropping_the_tools_and_picking_them_up_gives_no_dice_back():
    dropped = tidy(edited(sheet(role(lost=3)), "Fighter", tools="lost"))
    assert (pool(dropped, dropped.roles[0]).value, dropped.roles[0].worn_out) == (1, False)
    assert edited(dropped, "Fighter", tools="held").roles == (role(lost=3),)
    assert edited(dropped, "Fighter", lost=4).roles[0].worn_out


def test_the_situation_never_takes_a_challenges_last_die():
    assert pool_outside_fight(sheet(), role(), situation=-9).value == 1


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("Fighter", "Physical"),
        ("Scoundrel", "Physical"),
        ("Ace Pilot", "Vehicle"),
        ("Diplomat", "Social"),
        ("Witch", "Mystical duel"),
        ("Chef", None),
    ],
)
def test_an_aggressors_role_suggests_the_type_of_fight(name, kind):
    assert getattr(CONTENT.suggested_type(CONTENT.role(name)), "name", None) == kind
