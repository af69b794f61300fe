import pytest

from rolecall.errors import RuleError
from rolecall.fight.actions import Amend, EndTurn, Finish
from rolecall.games.roles.combat.actions import Attack, Healing
from rolecall.games.roles.combat.odds import exchange_odds
from rolecall.games.roles.combat.state import best_role, fight_pool
from rolecall.games.roles.sheet import BonusTool
from tests.core.games.roles.helpers import CONTENT, Fight, foe, hero, role, scene

TIES_RETURN = {"roles.tie_dice": "round"}


def duel(ours, theirs, **more):
    return Fight(hero("Ann", ours), foe("Orc", theirs), **more)


@pytest.fixture
def fallen():
    """Ann came with Thief at zero, and has just lost the last die of Fighter, for which she has no tools."""
    ann = hero("Ann", role(dice=2, tools="lost"), role("Thief", 2, lost=2), role("Nova", 2))
    fight = Fight(ann, hero("Bo"), foe("Orc", role(dice=1)))
    fight.attack("Orc", 1, 6)
    return fight


def test_a_physical_fight_suits_the_combat_roles_except_diplomat():
    suited = {number for entry in CONTENT.roles if scene().appropriate(entry) for number in entry.numbers}
    assert suited == set(range(1, 32)) - {6}


@pytest.mark.parametrize(
    ("setting", "name", "fits"),
    [
        (scene(), "Soldier", True),
        (scene("Physical", "Social"), "Diplomat", True),
        (scene("Physical", "Social"), "Fighter", True),
        (scene("Mystical duel"), "Fighter", False),
        (scene(flips={"Chef": True}), "Chef", True),
        (scene(flips={"Fighter": False}), "Fighter", False),
    ],
)
def test_types_combine_and_the_gm_can_flip_any_role(setting, name, fits):
    assert setting.appropriate(CONTENT.role(name)) == fits


@pytest.mark.parametrize(
    ("ours", "theirs", "faces", "left"),
    [
        (role(dice=2), role(dice=2), [4, 4, 6, 1], [2, 1]),
        (role(dice=2), role(dice=2), [6, 1, 4, 4], [1, 2]),
        (role(dice=2), role(dice=2), [6, 1, 3, 4], [1, 1]),
        (role("Chef", 2), role(), [6, 5, 1, 2, 3, 4], [2, 1]),
        (role(), role("Chef", 2), [1, 2, 3, 4, 6, 5], [1, 2]),
        (role("Chef", 2), role(dice=2), [1, 1, 6, 6], [1, 2]),
        (role("Chef", 2), role("Kid", 2), [6, 6, 1, 1], [2, 1]),
        (role("Chef", 2), role(dice=2), [3, 3, 3, 3], [1, 1]),
    ],
    ids=["win", "lose", "tie", "triple", "triple defending", "unfit loses", "both unfit", "unfit ties"],
)
def test_the_lower_sum_loses_a_die_or_three_to_an_inappropriate_role(ours, theirs, faces, left):
    fight = duel(ours, theirs)
    fight.attack("Orc", *faces, allowed=True)
    assert fight.left("Ann", "Orc") == left


def test_four_dice_against_three_have_the_known_odds():
    assert exchange_odds(4, 3) == pytest.approx((0.742831, 0.065469, 0.191701), abs=5e-7)


def test_a_triple_loss_stops_at_zero():
    fight = duel(role("Chef", 1), role(dice=2))
    fight.attack("Orc", 6, 1, 1, allowed=True)
    assert (fight["Orc"].sheet.roles[0].lost, fight.verdict) == (2, "Victory for Crew")


@pytest.mark.parametrize("roles", [(role("Chef"), role()), (role(), role("Chef"))])
def test_an_inappropriate_role_needs_the_tick_attacking_or_defending(roles):
    with pytest.raises(RuleError, match="tick"):
        duel(*roles).attack("Orc")


@pytest.mark.parametrize(
    ("attack", "reason"),
    [
        (Attack(3, "Fighter", 1, "Fighter"), "not Orc's turn"),
        (Attack(1, "Fighter", 2, "Fighter"), "not a standing foe"),
        (Attack(1, "Thief", 3, "Fighter"), "can't be picked"),
        (Attack(1, "Nova", 3, "Fighter"), "can't be picked"),
        (Attack(1, "Spy", 3, "Fighter"), "no role called"),
    ],
)
def test_an_attack_needs_its_turn_a_foe_and_a_usable_role(attack, reason):
    ann = hero("Ann", role(), role("Thief", lost=4), role("Nova", tools="lost", tools_required=True))
    with pytest.raises(RuleError, match=reason):
        Fight(ann, hero("Bo"), foe("Orc")).do(attack)


def test_bonus_dice_do_not_stave_off_defeat():
    ann = hero("Ann", role(lost=3), bonus_tools=(BonusTool("Sword", "Fighter"),))
    fight = Fight(ann, foe("Orc", role(dice=1)))
    fight.attack("Orc", 1, 1, 6, narration="A wild swing")
    assert fight.verdict == "Victory for Foes"
    assert "A wild swing" in fight.said


def test_a_tie_can_defeat_both():
    fight = duel(role(dice=1), role(dice=1))
    fight.attack("Orc", 3, 3)
    assert fight.verdict == "Nobody is left standing"


@pytest.mark.parametrize(
    ("options", "during", "after"), [({}, [2, 0], [2, 0]), (TIES_RETURN, [2, 1], [3, 1])]
)
def test_by_option_tie_dice_return_with_the_round_and_spare_the_last(options, during, after):
    fight = Fight(hero("Ann", role(dice=3)), foe("Orc", role(dice=1)), foe("Imp"), options=options)
    fight.attack("Orc", 1, 1, 1, 3)
    assert fight.left("Ann", "Orc") == during
    while fight.state.round == 1:
        fight.do(EndTurn())
    assert fight.left("Ann", "Orc") == after


def test_a_tie_die_already_healed_does_not_come_back_again():
    fight = duel(role(dice=2), role(dice=2), options=TIES_RETURN)
    fight.attack("Orc", 1, 1, 1, 1)
    fight.amend("Ann", "Fighter", lost=0)
    fight.attack("Ann", 6, 1, 1)
    assert fight.left("Ann", "Orc") == [1, 2]


def test_a_tie_die_that_returns_does_not_undo_a_defeat():
    fight = Fight(hero("Ann", role(dice=2)), foe("Orc", role(dice=2)), hero("Bo"), options=TIES_RETURN)
    fight.attack("Orc", 1, 1, 1, 1)
    fight.attack("Ann", 6, 1)
    fight.do(EndTurn())
    fight.do(Amend(1, fight["Ann"].sheet))
    assert (fight.left("Ann"), fight["Ann"].status.defeated) == ([1], True)


def test_any_role_worn_to_zero_is_defeat_whatever_else_is_left(fallen):
    assert fallen.combat.losers(fallen.state) == [fallen["Ann"]]


@pytest.mark.parametrize(
    ("name", "change", "defeated"),
    [
        ("Fighter", {"lost": 0}, False),
        ("Thief", {"lost": 0}, True),
        ("Fighter", {"tools": "held"}, True),
        ("Fighter", {"entry": CONTENT.role("Soldier")}, True),
    ],
)
def test_only_healing_the_role_that_fell_undoes_a_defeat(fallen, name, change, defeated):
    fallen.amend("Ann", name, **change)
    assert fallen["Ann"].status.defeated == defeated


@pytest.mark.parametrize(
    ("change", "defeated"),
    [({"lost": 4}, True), ({"tools": "lost"}, False), ({"tools": "lost", "tools_required": True}, False)],
)
def test_the_gm_defeats_someone_by_taking_dice_but_never_by_taking_tools(change, defeated):
    fight = Fight(hero("Ann", role(lost=3), role("Thief")), foe("Orc"))
    fight.amend("Ann", "Fighter", **change)
    assert bool(fight.verdict) == defeated


def test_someone_with_no_role_to_pick_is_out_but_not_defeated():
    fight = Fight(hero("Ann", role(lost=4)), hero("Bo"), foe("Orc"))
    assert (fight.turn, fight["Ann"].status.defeated) == ("Bo", False)


def test_the_role_is_picked_afresh_and_a_foe_can_be_attacked_again():
    fight = Fight(
        hero("Ann", role(dice=1)), hero("Bo", role(dice=1)), foe("Orc", role(dice=2), role("Nova", 2))
    )
    fight.attack("Orc", 6, 1, 1)
    fight.attack("Orc", 6, 1, 1, against="Nova")
    assert ([each.left for each in fight["Orc"].sheet.roles], fight.turn) == ([1, 1], "Orc")


@pytest.mark.parametrize(("count", "first"), [(1, "Orc"), (2, "Orc 1")])
def test_the_aggressor_goes_first(count, first):
    assert Fight(hero("Ann"), foe("Orc", count=count), setting=scene(aggressor="Orc")).turn == first


def test_the_suggested_role_is_the_largest_that_is_appropriate():
    fight = Fight(hero("Ann", role("Chef", 5), role(lost=3), role("Thief", 2)), foe("Orc"))
    assert best_role(scene(), fight["Ann"]).name == "Thief"


@pytest.mark.parametrize(("healing", "lost"), [(None, 0), (Healing(), 0), (Healing(1), 2), (Healing(0), 3)])
def test_dice_come_back_after_the_fight_at_the_rate_the_gm_sets(healing, lost):
    fight = duel(role(lost=3), role())
    fight.do(Finish({2: "Captured"}, healing))
    assert (fight["Ann"].sheet.roles[0].lost, fight["Orc"].fate) == (lost, "Captured")


@pytest.mark.parametrize(("kind", "damage"), [("Vehicle", 1), ("Physical", 0)])
def test_dice_lost_in_a_vehicle_fight_stay_on_the_vehicle_when_its_pilot_heals(kind, damage):
    ann = hero("Ann", role("Ace Pilot", 2), vehicle="Pod")
    fight = Fight(ann, foe("Orc", role("Dogfighter", 1)), setting=scene(kind))
    fight.attack("Orc", 1, 1, 6)
    fight.do(Finish({}, Healing()))
    assert (fight.left("Ann"), fight["Ann"].sheet.vehicle_damage) == ([2], damage)


@pytest.mark.parametrize(
    ("kind", "damage", "dice"), [("Vehicle", 1, 3), ("Vehicle", 9, 1), ("Physical", 9, 4)]
)
def test_vehicle_damage_comes_off_the_pool_in_vehicle_fights_down_to_one_die(kind, damage, dice):
    fight = Fight(hero("Ann", vehicle="Pod", vehicle_damage=damage), foe("Orc"))
    assert fight_pool(scene(kind), fight["Ann"], role()).value == dice


def test_a_pilot_with_no_vehicle_named_keeps_no_vehicle_damage():
    fight = duel(role("Ace Pilot", 2), role("Dogfighter", 1), setting=scene("Vehicle"))
    fight.attack("Orc", 1, 1, 6)
    fight.do(Finish({}, Healing()))
    assert fight["Ann"].sheet.vehicle_damage == 0


@pytest.mark.parametrize(("kind", "more"), [("Physical", []), ("Vehicle", ["No vehicle"])])
def test_chips_name_lost_tools_and_a_characters_missing_vehicle(kind, more):
    fight = Fight(hero("Ann", role(), role("Thief", tools="lost")), foe("Orc"), setting=scene(kind))
    chips = [
        [chip.text for chip in fight.combat.wording.chips(fight.state, fight[name])]
        for name in ("Ann", "Orc")
    ]
    assert chips == [["Thief: tools lost", *more], []]


def test_the_scene_is_described_by_its_types_and_the_gms_rulings():
    describe = duel(role(), role()).combat.wording.scene
    setting = scene("Physical", "Vehicle", flips={"Chef": True, "Fighter": False})
    assert describe(setting) == "Physical + Vehicle; Chef appropriate; Fighter not appropriate"
