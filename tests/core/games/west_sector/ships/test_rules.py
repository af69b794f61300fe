import pytest

from rolecall.errors import RuleError
from rolecall.fight.actions import Amend, Begin, EndTurn, Entrant, Finish, Join, Leave, PlayTurns, Return
from rolecall.gamekit.actions import Afflict, Heal, Hurt
from rolecall.games.west_sector.combat.actions import Attack
from rolecall.games.west_sector.combat.state import Scene
from rolecall.games.west_sector.ships import checks, crew
from rolecall.games.west_sector.ships.actions import Boost, Evade, Fire, Flee, LineUp, Order, Repair, TakePost
from tests.core.fight.scripted import ScriptedFight
from tests.core.games.west_sector.helpers import CONTENT, FAIL, GAME, PASS, fight, foes, hero, party
from tests.core.games.west_sector.ships.helpers import (
    CAM,
    CREW,
    DROPS,
    ENEMY,
    GUS,
    HOLDS,
    KESTREL,
    OPAL,
    PIA,
    REN,
    RIVAL,
    SHIP,
    battle,
    crewed,
    dice_of,
    dogfight,
    enemy,
    ship,
    starfighter,
)

AT_KESTREL, AT_RIVAL = Fire(who=RIVAL, target=KESTREL), Fire(who=REN, target=RIVAL)
AT_MULE, AT_ENEMY = Fire(who=ENEMY, target=SHIP), Fire(who=GUS, target=ENEMY)


def until(table, name, *faces):
    """Ends turns until it is that combatant's. `faces` are for the initiative of a round that begins."""
    while table.turn != name:
        is_last = len(table.combat.waiting(table.state)) == 1
        table.do(EndTurn(), *faces * is_last)
    return table


def chips(table, name):
    return [each.text for each in table.combat.wording.chips(table.state, table[name])]


def refused(table, action):
    with pytest.raises(RuleError) as refusal:
        table.do(action)
    return str(refusal.value)


def test_a_pilot_takes_the_modifier_off_a_defence_and_adds_powerful_foes():
    table = dogfight("Gunboat", rolls=(FAIL,))
    table.do(AT_KESTREL, 12)
    assert "takes a hit" not in table.said
    table.do(AT_KESTREL, 13, HOLDS)
    assert "Kestrel takes a hit" in table.said
    assert table.turn == "Ren"


@pytest.mark.parametrize(("faces", "left"), [((10,), (4, 4)), ((9, DROPS), (4, 0))])
def test_a_gunner_adds_the_targets_modifier_and_a_lone_pilot_fires_as_one(faces, left):
    table = dogfight()
    table.do(AT_RIVAL, *faces)
    assert (dice_of(table, "Raider"), table.turn) == (left, "Raider")


def test_a_natural_twenty_to_defend_is_two_hits_and_the_shield_goes_first():
    table = dogfight(rolls=(FAIL,))
    table.do(AT_KESTREL, 20, 2, 1)
    assert dice_of(table, "Kestrel") == (4, 0)


def test_a_natural_one_to_fire_is_two_hits_and_defeats_a_foe_whose_die_is_gone():
    table = dogfight()
    table.do(AT_RIVAL, 1, DROPS, DROPS)
    assert (table.verdict, chips(table, "Raider")) == ("Victory for Party", ["Defeated"])


def test_a_defeated_ship_takes_no_second_hit():
    table = dogfight("Patrol fighter")
    table.do(AT_RIVAL, 1, DROPS)
    assert table.verdict == "Victory for Party"


@pytest.mark.parametrize(("face", "first"), [(14, "Ren"), (15, "Warship")])
def test_the_pilot_tests_initiative_with_the_modifier_and_without_powerful_foes(face, first):
    assert dogfight("Warship", rolls=(face,)).turn == first


def test_a_crew_goes_commander_operator_pilot_gunners_however_it_is_listed():
    backwards = dict(reversed(CREW.items()))
    table = fight(enemy("Raider"), *crewed("Mule", "Freighter", backwards), rolls=(PASS,))
    assert (table.order, table.turn) == (["Mule", "Cam", "Opal", "Pia", "Gus", "Raider"], "Cam")
    assert not table.state.scene.distances
    until(table, "Raider").do(EndTurn(), FAIL)
    assert table.order == ["Raider", "Mule", "Cam", "Opal", "Pia", "Gus"]


def test_with_no_pilot_a_ship_goes_last_and_every_attack_hits():
    table = fight(*crewed("Mule", "Freighter", {"Gus": "Gunner"}), enemy("Raider"), rolls=())
    assert chips(table, "Mule") == ["No Pilot"]
    table.do(Fire(who=3, target=1), DROPS)
    assert (dice_of(table, "Mule"), table.turn) == ((8, 4), "Gus")


def test_an_order_gives_advantage_on_one_test():
    table = battle("Gunboat")
    table.do(Order(who=CAM, member=PIA), 9)
    assert chips(table, "Pia") == ["Pilot", "Under orders"]
    until(table, "Gunboat").do(AT_MULE, FAIL, PASS)
    assert checks.action_check(table.state, AT_MULE, CONTENT).edge == ""


def test_an_unused_order_ends_with_the_round_or_the_fight():
    table = battle()
    table.do(Order(who=CAM, member=PIA), PASS)
    assert not table.record.after(table.record.plan(Finish(), None)).combatants[PIA].sheet.effects
    until(table, "Cam", PASS)
    assert not table["Pia"].sheet.effects


def test_a_failed_action_does_nothing_but_use_the_turn():
    table = battle()
    table.do(Order(who=CAM, member=PIA), 10)
    assert (table["Pia"].sheet.effects, table.turn) == ((), "Opal")


@pytest.mark.parametrize(
    ("action", "attribute"),
    [
        (Order(who=CAM, member=PIA), "CHA"),
        (Boost(who=OPAL), "INT"),
        (Repair(who=GUS), "INT"),
        *((kind(who=PIA), "DEX") for kind in (Evade, LineUp, Flee)),
        (AT_ENEMY, "DEX"),
    ],
)
def test_each_action_tests_its_attribute(action, attribute):
    assert checks.action_check(battle().state, action, CONTENT).attribute == attribute


def test_the_modifier_comes_off_a_lone_pilots_flying_but_not_their_repairs():
    state = dogfight("Patrol fighter").state
    found = [
        checks.action_check(state, kind(who=REN), CONTENT).modifier for kind in (Evade, Flee, Repair, Boost)
    ]
    assert found == [-2, -2, 0, 0]


def test_a_boost_raises_a_worn_shield_but_never_a_full_or_lost_one():
    table = until(battle(shield_die=4), "Opal")
    table.do(Boost(who=OPAL), PASS)
    assert dice_of(table, "Mule") == (8, 6)
    assert "full size" in refused(until(table, "Opal", PASS), Boost(who=OPAL))
    assert "no shield left" in refused(until(battle(shield_die=0), "Opal"), Boost(who=OPAL))


def test_a_boosted_gunner_has_advantage_for_that_turn_only():
    table = until(battle(), "Opal")
    assert refused(table, Boost(who=OPAL, gunner=PIA)) == "Pia is not a Gunner."
    table.do(Boost(who=OPAL, gunner=GUS), PASS)
    assert checks.action_check(table.state, AT_ENEMY, CONTENT).edge == "advantage"
    assert checks.action_check(until(table, "Cam", PASS).state, AT_ENEMY, CONTENT).edge == ""


def test_anyone_may_repair_and_a_ship_has_one_pass_in_a_fight():
    table = battle(ship_die=4, shield_die=0)
    table.do(Repair(who=CAM), FAIL)
    table.do(Repair(who=OPAL), PASS)
    assert dice_of(table, "Mule") == (6, 0)
    assert "one repair" in refused(table, Repair(who=PIA, shield=True))


def test_a_lost_shield_returns_as_d4():
    assert "not lost a shield" in refused(battle(shield_die=4), Repair(who=CAM, shield=True))
    table = battle(shield_die=0)
    assert "full size" in refused(table, Repair(who=CAM))
    table.do(Repair(who=CAM, shield=True), PASS)
    assert dice_of(table, "Mule") == (8, 4)


def test_evading_lasts_until_the_ships_next_turn():
    table = until(battle(), "Pia")
    table.do(Evade(who=PIA), PASS)
    until(table, "Patrol fighter").do(AT_MULE, FAIL, PASS, FAIL)  # and then a failed initiative
    assert chips(table, "Mule") == ["Evading"]
    table.do(AT_MULE, FAIL, PASS)
    assert (table.turn, chips(table, "Mule")) == ("Cam", [])


def test_lining_up_helps_the_next_shot_alone():
    table = until(battle(), "Pia")
    table.do(LineUp(who=PIA), PASS)
    table.do(AT_ENEMY, FAIL, PASS, HOLDS)
    assert checks.action_check(table.state, AT_ENEMY, CONTENT).edge == ""


def test_the_second_pass_in_a_row_flees_against_the_highest_hd():
    table = fight(*starfighter(), enemy("Gunboat"), enemy("Patrol fighter"), rolls=(PASS,))
    for face, fleeing in ((12, True), (13, False), (12, True)):
        table.do(Flee(who=REN), face)
        assert ("Fleeing" in chips(table, "Kestrel")) == fleeing
        until(table, "Ren", PASS)
    table.do(Flee(who=REN), 12)
    assert [(table[name].left, table[name].fate) for name in ("Kestrel", "Ren")] == [(True, "Fled")] * 2


def test_a_round_without_fleeing_breaks_the_run():
    table = dogfight()
    table.do(Flee(who=REN), PASS)
    until(table, "Ren", PASS).do(Evade(who=REN), FAIL)
    until(table, "Ren", PASS).do(Flee(who=REN), PASS)
    assert not table["Kestrel"].left


def test_a_starfighter_takes_one_operators_action_and_then_one_other():
    table = dogfight(ship_die=4)
    table.do(Boost(who=REN, gunner=REN), PASS)
    assert "already boosted or repaired" in refused(table, Repair(who=REN))
    table.do(AT_RIVAL, FAIL, FAIL)
    assert (table.turn, chips(table, "Ren")) == ("Raider", ["Pilot"])
    until(table, "Ren", PASS).do(Repair(who=REN), PASS)
    assert (dice_of(table, "Kestrel"), table.turn) == ((6, 4), "Ren")


def test_an_action_belongs_to_its_post_and_its_turn_unless_the_gm_overrules():
    table = battle()
    assert refused(table, Fire(who=CAM, target=ENEMY)) == "Fire is the Gunner's action."
    assert refused(table, AT_ENEMY) == "It is not Gus's turn."
    assert "only ships" in refused(table, Attack(who=CAM, target=ENEMY))
    assert refused(table, Fire(who=CAM, target=PIA, overruled=True)) == "Pia can't be fired at."
    table.do(Fire(who=GUS, target=ENEMY, overruled=True), FAIL)
    assert table.turn == "Cam"


def test_a_drifting_ship_can_only_repair_which_gives_it_a_d4():
    table = dogfight(rolls=(FAIL,), ship_die=4, shield_die=0)
    table.do(AT_KESTREL, FAIL, DROPS)
    assert (table.verdict, chips(table, "Kestrel")) == (None, ["Drifting"])
    assert refused(table, AT_RIVAL) == "Kestrel is drifting, and can only Repair."
    assert "Ship die comes first" in refused(table, Repair(who=REN, shield=True))
    table.do(Repair(who=REN), PASS)
    assert dice_of(table, "Kestrel") == (4, 0)


def test_a_hit_on_a_drifting_ship_puts_all_aboard_out_of_action():
    table = battle(rolls=(FAIL,), ship_die=0, shield_die=0)
    table.do(AT_MULE, FAIL)
    assert [(table[name].sheet.out_of_action, table[name].sheet.falls) for name in CREW] == [(True, 1)] * 4
    assert table.verdict == "Victory for Foes"


def test_the_foes_turn_can_be_played_against_a_drifting_ship():
    table = dogfight("Gunboat", rolls=(FAIL,), ship_die=4, shield_die=0)
    table.do(PlayTurns((RIVAL,)), FAIL, DROPS, PASS)
    assert (table.turn, chips(table, "Kestrel")) == ("Ren", ["Drifting"])


def test_shields_refill_after_a_fight_and_the_ship_die_does_not():
    table = dogfight(ship_die=4, shield_die=0)
    table.do(Finish())
    assert dice_of(table, "Kestrel") == (4, 4)


def test_a_shot_can_be_corrected_undone_and_read_back():
    table = dogfight()
    table.do(AT_RIVAL, FAIL)
    table.override(DROPS, attack="pass")
    assert dice_of(table, "Raider") == (4, 0)
    assert table.reread().state == table.state
    table.undo()
    assert dice_of(table, "Raider") == (4, 4)


def test_those_not_in_the_crew_are_passengers_or_else_take_no_part():
    table = fight(*crewed("Mule", "Freighter", CREW), party(), enemy("Raider"), foes(), rolls=(PASS,))
    assert (chips(table, "Ann"), table["Orc"].left) == (["Passenger"], True)
    table = fight(*starfighter(), party(), enemy("Raider"), rolls=(PASS,))
    assert table["Ann"].left
    assert refused(table, TakePost(3, KESTREL, "Passenger")) == "Kestrel is full."


def test_a_ship_takes_no_part_in_a_fight_on_foot():
    table = fight(*starfighter(), foes(), rolls=(PASS,))
    assert (table["Kestrel"].left, table.turn, table["Ren"].status.space) == (True, "Ren", None)
    table.do(Join((enemy("Raider"),)))
    assert table["Raider"].left


def test_people_on_foot_cannot_begin_a_fight_with_a_ship():
    table = ScriptedFight(GAME.id, Scene(), party(), enemy("Raider"), begin=False)
    assert "none to face Raider" in refused(table, Begin())
    table.do(Join((Entrant("Kestrel", "Party", ship("Starfighter", {"ann": "Pilot"})),)))
    table.do(Begin(), PASS)
    assert chips(table, "Ann") == ["Pilot"]


def test_someone_can_take_over_from_a_fallen_pilot():
    table = battle()
    assert refused(table, TakePost(GUS, SHIP, "Pilot")) == "This ship has room for 1 Pilot."
    table.do(Hurt(PIA, "99"))
    table.do(TakePost(GUS, SHIP, "Pilot"))
    assert crew.pilot(table.state, SHIP).name == "Gus"


def test_editing_the_crew_in_a_fight_seats_them_again():
    table = battle()
    table.do(Amend(SHIP, ship("Freighter", CREW | {"Pia": "Gunner", "Gus": "Pilot"})))
    assert crew.pilot(table.state, SHIP).name == "Gus"


def test_a_crew_leaves_and_returns_with_its_ship():
    table = battle()
    table.do(Leave(SHIP))
    assert all(table[name].left for name in CREW)
    table.do(Return(SHIP))
    assert not any(table[name].left for name in CREW)


def test_a_ship_that_joins_late_brings_its_crew_and_rolls_initiative():
    table = dogfight()
    table.do(Join(crewed("Mule", "Freighter", {"Pia": "Pilot"})), FAIL)
    assert table.order == ["Kestrel", "Ren", "Raider", "Mule", "Pia"]
    table.do(Join((Entrant("Ann", "Party", hero()),)))
    assert chips(table, "Ann") == ["Passenger"]


def test_between_two_crews_the_gunner_tests_and_evading_hinders():
    rival = crewed("Shrike", "Starfighter", {"Vex": "Pilot"}, "Foes", {"level": 3})
    table = fight(*starfighter(), *rival, rolls=(FAIL, PASS))
    table.do(Evade(who=4), PASS)
    check = checks.action_check(table.state, AT_RIVAL, CONTENT)
    assert (check.modifier, check.edge) == (4, "disadvantage")


def test_the_gms_damage_is_hits_and_healing_is_sizes():
    table = battle(shield_die=0)
    table.do(Hurt(SHIP, "2"), DROPS, DROPS)
    assert dice_of(table, "Mule") == (4, 0)
    table.do(Heal(SHIP, "5"))
    assert dice_of(table, "Mule") == (8, 0)
    assert "at most 99" in refused(table, Hurt(SHIP, "100"))


def test_conditions_work_on_a_crew_and_on_an_enemy_ship():
    table = dogfight()
    table.do(Afflict(RIVAL, "Stunned", 1))
    assert checks.action_check(table.state, AT_RIVAL, CONTENT).edge == "advantage"
    table.do(Afflict(REN, "Paralyzed", 1))
    assert refused(table, AT_RIVAL) == "Ren is Paralyzed, and can't act."


def test_an_order_leaves_other_effects_in_place():
    table = battle()
    table.do(Afflict(PIA, "Stuck", 3))
    table.do(Order(who=CAM, member=PIA), PASS)
    assert [each.name for each in table["Pia"].sheet.effects] == ["Stuck", "Under orders"]


def test_nobody_boards_an_enemy_ship_or_one_that_has_left():
    table = battle()
    assert refused(table, TakePost(GUS, ENEMY, "Passenger")) == "Patrol fighter takes no crew."
    table.do(Leave(SHIP))
    assert refused(table, TakePost(GUS, SHIP, "Passenger")) == "Mule takes no crew."


def test_an_overruled_boost_leaves_a_full_shield_as_it_is():
    table = battle()
    table.do(Boost(who=OPAL, overruled=True), PASS)
    assert (dice_of(table, "Mule"), "rises" in table.said) == ((8, 6), False)
