import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rolecall.dice.sources import RandomDice
from rolecall.errors import RuleError
from rolecall.fight.actions import Amend, EndTurn, Finish, Leave, PlayTurns
from rolecall.fight.throws import StepDice, Throw, ThrowKey
from rolecall.gamekit.actions import Afflict, Hurt
from rolecall.games.roles.combat.actions import Attack, Disband, Fly, FormTeam, Pick, TakeLoss
from rolecall.games.roles.combat.sides import sides_of
from rolecall.games.roles.combat.state import fight_pool
from rolecall.structs import replace
from tests.core.games.roles.helpers import Fight, foe, hero, role, scene

ON = {"roles.teams": "on", "roles.pumping": "on"}
CREW = ("Ann", "Bo", "Cy")
TWENTY_EIGHT = (2, 3, 5, 6, 6, 6, 1, 5, 4)
MONSTER = "Misunderstood Monster"


def crew(*roles, monster=MONSTER, teams=("Crew",), **options):
    """Ann (1), Bo (2) and Cy (3) have 4, 3 and 2 dice, and face an Ogre (4) of 6."""
    heroes = map(hero, CREW, map(role, roles or ("Fighter", "Thief", "Gangster"), (4, 3, 2)))
    ogre = foe("Ogre", role(monster, 6))
    return Fight(*heroes, ogre, setting=scene(teams=teams), options=ON | options)


def ogre_rolls(total):
    return tuple(total // 6 + (die < total % 6) for die in range(6))


def beaten(**more):
    fight = crew(**more)
    fight.attack("Ogre", *TWENTY_EIGHT, *ogre_rolls(29))
    return fight


def leaders(fight):
    return [fight[name].status.leader for name in CREW]


def test_the_leader_counts_their_sum_and_the_others_only_their_sixes():
    fight = crew()
    fight.attack("Ogre", *TWENTY_EIGHT, *ogre_rolls(27))
    assert "Ann leads, and the team makes 28." in fight.said
    assert (fight.left(*CREW, "Ogre"), fight.turn) == ([4, 3, 2, 5], "Ogre")
    assert fight.reread().state == fight.state


def test_the_odds_of_a_team_of_four_three_and_two_against_six_dice():
    ours, theirs = sides_of(crew().state, Attack(1, "Fighter", 4, MONSTER))
    assert ours.odds(theirs) == pytest.approx((0.353592, 0.049957, 0.596451), abs=1e-6)
    assert theirs.odds(ours) == pytest.approx((0.596451, 0.049957, 0.353592), abs=1e-6)


def test_play_waits_for_a_beaten_team_to_pick_who_takes_the_loss():
    fight = beaten()
    assert [each.name for each in fight.combat.choosers(fight.state)] == ["Ann"]
    for action in (EndTurn(), Disband(1), Attack(1, "Fighter", 4, MONSTER), TakeLoss(4)):
        assert fight.combat.forbidden(fight.state, action)
    assert fight.reread().state == fight.state
    fight.do(TakeLoss(3))
    assert (fight.left(*CREW), fight.turn, fight.combat.choosers(fight.state)) == ([4, 3, 1], "Ogre", [])


def test_a_volunteer_loses_double_and_doubles_the_leaders_next_attack_only():
    fight = beaten()
    fight.do(TakeLoss(2, volunteer=True))
    assert fight.left(*CREW) == [4, 1, 2]
    fight.attack("Cy", *ogre_rolls(6), *[6] * 4, 1, 1, 1)  # a defence is not doubled
    fight.attack("Ogre", *[6] * 8, 1, 1, 1, *[1] * 5)
    fight.do(EndTurn())
    assert sides_of(fight.state, Attack(1, "Fighter", 4, MONSTER))[0].leader.pool.value == 4


def test_a_tie_costs_each_side_a_die_and_nobody_can_volunteer():
    fight = crew()
    fight.attack("Ogre", *TWENTY_EIGHT, *ogre_rolls(28))
    with pytest.raises(RuleError, match="after a tie"):
        fight.do(TakeLoss(2, volunteer=True))
    fight.do(TakeLoss(2))
    assert fight.left(*CREW, "Ogre") == [4, 2, 2, 5]


def test_two_teams_that_tie_each_pick_before_either_loses():
    thugs = foe("Thug", role("Gangster", 1), count=2)
    heroes = hero("Ann", role("Fighter", 1)), hero("Bo", role("Thief", 1))
    fight = Fight(*heroes, thugs, setting=scene(teams=("Crew", "Foes")), options=ON)
    fight.attack("Thug 1", 3, 1, 3, 1)
    fight.do(TakeLoss(2))
    assert fight.left("Bo") == [1]
    fight.do(TakeLoss(4))
    assert (fight.left("Ann", "Bo", "Thug 1", "Thug 2"), fight.turn) == ([1, 0, 1, 0], "Thug 1")
    assert fight["Ann"].status.leader == 0


@pytest.mark.parametrize(("roles", "left"), [(("Chef", "Kid", "Pal"), 3), (("Chef", "Kid", "Thief"), 5)])
def test_a_team_is_inappropriate_only_if_every_role_in_it_is(roles, left):
    fight = crew(*roles)
    with pytest.raises(RuleError, match="GM's tick"):
        fight.attack("Ogre")
    fight.attack("Ogre", *TWENTY_EIGHT, *ogre_rolls(27), allowed=True)
    assert fight.left("Ogre") == [left]


def test_a_team_is_attacked_as_one_and_can_take_a_triple_loss():
    fight = crew(monster="Chef")
    fight.do(EndTurn())
    assert fight.turn == "Ogre"
    fight.attack("Cy", *ogre_rolls(29), *TWENTY_EIGHT, allowed=True)
    fight.do(TakeLoss(1))
    assert (fight.left(*CREW), fight.state.round) == ([1, 3, 2], 2)


def test_the_largest_pool_leads_afresh_in_each_exchange():
    fight = crew()
    fight.attack("Ogre", *[6] * 5, *[1] * 6, *ogre_rolls(6), picks=(Pick(2, pump=2),))
    assert (leaders(fight), fight.left(*CREW)) == ([2, 2, 2], [4, 1, 2])


def test_disbanding_costs_everyone_a_die_and_gives_back_their_turns():
    fight = crew()
    fight.do(Disband(2))
    assert (fight.left(*CREW), leaders(fight)) == ([3, 2, 1], [0, 0, 0])
    fight.do(EndTurn())
    assert fight.turn == "Bo"
    with pytest.raises(RuleError, match="not in a team"):
        fight.do(Disband(2))


def test_a_team_disbands_when_its_leader_falls_but_not_when_a_member_does():
    fight = crew()
    fight.do(Hurt(3, "2"))
    assert (fight.left(*CREW), leaders(fight)) == ([4, 3, 0], [1, 1, 0])
    fight.undo()
    fight.do(Hurt(1, "4"))
    assert (fight.left(*CREW), leaders(fight)) == ([0, 2, 1], [0, 0, 0])


def test_a_leader_who_leaves_is_replaced_at_no_cost():
    fight = crew()
    fight.do(Leave(1))
    assert (fight.left(*CREW), leaders(fight)) == ([4, 3, 2], [0, 2, 2])


def test_a_helpless_member_adds_no_dice_and_does_not_spend_the_teams_turn():
    fight = crew()
    fight.do(Afflict(1, "Stunned"))
    fight.do(EndTurn())
    fight.attack("Ogre", 6, 6, 6, 1, 1, *ogre_rolls(6))
    assert (fight.left("Ogre"), fight.turn) == ([5], "Ogre")


def test_a_team_with_someone_who_has_acted_has_had_its_turn():
    fight = crew(teams=())
    fight.do(FormTeam((1, 2)))
    assert (fight.turn, leaders(fight)) == ("Ann", [1, 1, 0])
    fight.do(EndTurn())
    fight.do(FormTeam((3, 2)))
    assert (fight.turn, leaders(fight)) == ("Ogre", [1, 1, 1])


@pytest.mark.parametrize(
    ("members", "why"), [((3,), "two or more"), ((1, 4), "one side"), ((1, 2), "already")]
)
def test_a_team_takes_two_or_more_of_one_side(members, why):
    fight = crew(teams=())
    fight.do(FormTeam((1, 2)))
    assert why in fight.combat.forbidden(fight.state, FormTeam(members))


def test_teams_and_pumping_are_off_unless_the_campaign_has_them():
    fight = crew(**dict.fromkeys(ON, "off"))
    assert leaders(fight) == [0, 0, 0]
    for action in (FormTeam((1, 2)), Attack(1, "Fighter", 4, MONSTER, picks=(Pick(1, pump=1),))):
        assert "campaign option" in fight.combat.forbidden(fight.state, action)


def test_a_helper_with_real_dice_gives_faces_or_calls_no_sixes():
    fight, key = crew(), ThrowKey(2, "attack", 4)

    def decide(*throws):
        return fight.combat.decide(
            fight.state, Attack(1, "Fighter", 4, MONSTER), StepDice(RandomDice(1), throws)
        )

    with pytest.raises(RuleError, match="give each face"):
        decide(Throw(key, 6, total=8), Throw(replace(key, repeat=1), 6, total=8))
    assert any("does not show" in getattr(event, "text", "") for event in decide(Throw(key, 6, total=8))[1])
    for throw in (Throw(key, 6, total=7), Throw(key, 6, verdict="none")):
        assert any("no sixes" in getattr(event, "text", "") for event in decide(throw)[1])


@pytest.mark.parametrize(("face", "left"), [(6, [1, 3]), (1, [0, 6])])
def test_pumped_dice_are_lost_on_top_of_any_loss(face, left):
    fight = Fight(hero("Hesk", role("Chef", 3)), foe("Ogre", role(MONSTER, 6)), options=ON)
    with pytest.raises(RuleError, match="pump 2 dice at most"):
        fight.attack("Ogre", allowed=True, picks=(Pick(1, pump=3),))
    fight.attack("Ogre", *[face] * 5, *ogre_rolls(18), allowed=True, picks=(Pick(1, pump=2),))
    assert (fight.left("Hesk", "Ogre"), fight["Hesk"].status.defeated) == (left, not left[0])


def test_dice_for_the_situation_last_one_roll_and_leave_at_least_one():
    fight = Fight(hero("Ann"), foe("Thug", role("Gangster", 3)))
    fight.attack("Thug", *[1] * 6, 5, situation=2, target_situation=-5)
    assert fight.left("Ann", "Thug") == [4, 2]
    fight.attack("Ann", 6, 6, 1, 1, 1, 1)
    assert fight.left("Ann", "Thug") == [3, 2]


def test_the_partys_vehicle_hinders_and_is_damaged_by_whoever_flies_it():
    keeper = hero("Cy", role("Ace Pilot"), vehicle="Tub", vehicle_damage=1, party_vehicle=True)
    pilots = hero("Ann", role("Ace Pilot")), hero("Bo", role("Ace Pilot"), vehicle="Pod")
    fight = Fight(*pilots, keeper, foe("Ace", role("Dogfighter", 3)), setting=scene("Vehicle"))

    def pools():
        return [
            fight_pool(fight.state.scene, each, each.sheet.roles[0]).value for each in fight.state.lineup()
        ]

    assert pools() == [3, 4, 3, 3]
    fight.attack("Ace", 1, 1, 1, 6, 6, 6)
    fight.do(Fly(2, True))
    fight.attack("Ace", 1, 1, 1, 6, 6, 6)
    fight.do(Amend(3, replace(fight["Cy"].sheet, vehicle_damage=0)))
    assert pools() == [3, 3, 4, 3]
    assert fight.combat.forbidden(fight.state, Fly(4, True))
    fight.do(Finish())
    assert [fight[name].sheet.vehicle_damage for name in CREW] == [0, 0, 2]


def test_a_role_on_its_last_die_without_tools_falls_to_its_next_loss():
    fight = Fight(hero("Ann", role(lost=3)), foe("Thug", role("Gangster", 1)))
    fight.amend("Ann", "Fighter", tools="lost")
    assert (fight.left("Ann"), fight.verdict) == ([1], None)
    fight.attack("Thug", 1, 6)
    assert fight["Ann"].status.defeated


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers(0, 10**6), st.sampled_from(["fight", "round"]))
def test_teams_played_by_tactics_always_finish(seed, ties):
    heroes = map(hero, CREW, map(role, ("Fighter", "Chef", "Thief"), (4, 3, 2)))
    thugs = foe("Thug", role("Gangster", 3), count=3)
    fight = Fight(
        *heroes, thugs, setting=scene(teams=("Crew", "Foes")), options=ON | {"roles.tie_dice": ties}
    )
    for step in range(200):
        if fight.verdict:
            break
        fight.do_at_random(PlayTurns(fight.state.order), seed + step)
    assert fight.verdict
    assert fight.reread().state == fight.state


def test_a_volunteer_doubles_the_leaders_own_dice_and_not_those_pumped():
    fight = beaten()
    fight.do(TakeLoss(2, volunteer=True))
    attack = Attack(1, "Fighter", 4, MONSTER, picks=(Pick(1, pump=1),))
    assert sides_of(fight.state, attack)[0].leader.pool.value == 9


def test_the_leader_stays_when_another_member_leaves():
    fight = crew()
    fight.attack("Ogre", *[6] * 5, *[1] * 6, *ogre_rolls(6), picks=(Pick(2, pump=2),))
    fight.do(Leave(3))
    assert leaders(fight) == [2, 2, 0]
