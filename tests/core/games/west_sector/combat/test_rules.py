from functools import cache

import pytest

from rolecall.dice.odds import odds
from rolecall.errors import RuleError
from rolecall.fight.actions import Amend, EndTurn, Leave, Reorder, SetScene
from rolecall.fight.player_view import player_view
from rolecall.gamekit.actions import Hurt
from rolecall.games.west_sector.checks import Adjustments, own_check
from rolecall.games.west_sector.combat import attacks, initiative, legality
from rolecall.games.west_sector.combat.actions import Attack, Attempt, Move, Reload, TakeCover
from rolecall.games.west_sector.combat.state import Scene
from rolecall.games.west_sector.sheet import HP, damage_dice
from rolecall.games.west_sector.sheet_edits import with_override
from tests.core.games.west_sector.helpers import (
    FAIL,
    GAME,
    PASS,
    PISTOL,
    WRENCH,
    duel,
    effect,
    fight,
    foes,
    hero,
    monster,
    party,
)

SWING, SHOOT = Attack(who=1, target=2, weapon=WRENCH), Attack(who=1, target=2, weapon=PISTOL)
CLAW, FIRE = Attack(who=2, target=1, weapon="Claw"), Attack(who=2, target=1, weapon="Gun")


def working(table):
    return next(event.rolls[0].working for event in table.record.last.events if getattr(event, "rolls", ()))


def bands(table):
    return [(each.name, table.combat.wording.band(table.state, each)) for each in table.state.lineup()]


def refused(table, action, reason):
    with pytest.raises(RuleError, match=reason):
        table.do(action)


def test_a_powerful_foe_adds_its_lead_to_an_attack_and_the_log_shows_the_sum():
    table = duel(hero(level=2, STR=14), monster(5))
    table.do(SWING, 11)
    assert working(table) == "d20 11 + 3 (HD 5 against level 2) = 14, not under STR 14: miss"
    table.undo()
    table.do(SWING, 10, 6)
    assert table["Orc"].sheet.hp == 14


def test_a_powerful_foe_adds_its_lead_to_defence_and_influence_but_not_to_initiative():
    table = duel(orc=monster(4), rolls=[9])
    table.do(Attempt(who=1, terms=Adjustments("CHA"), against=2, end_turn=True), 7)
    assert working(table).endswith("= 10, not under CHA 10: failure")
    table.do(CLAW, 7, 10)
    assert table["Ann"].sheet.hp == 4


def test_only_a_foe_above_the_partys_strongest_wears_the_marker():
    cast = party(), party("Bo", hero(level=3)), foes("Peer", monster(3)), foes("Boss", monster(4))
    table = fight(*cast, rolls=[PASS, PASS])
    chips = [
        [chip.text for chip in table.combat.wording.chips(table.state, each)] for each in table.state.lineup()
    ]
    assert chips == [[], [], [], ["★ Powerful, HD 4"]]
    boss = next(each for each in player_view(table.record, GAME.health, ()).order if each.name == "Boss")
    assert [chip.text for chip in boss.chips] == ["★ Powerful"]


def test_initiative_is_tested_anew_each_round_and_keeps_the_order_that_the_players_chose():
    table = fight(party(), party("Bo"), foes(), rolls=[10, 9])
    assert bands(table) == [("Bo", "Before the foes"), ("Orc", "Foes"), ("Ann", "After the foes")]
    for faces in ((), (), (PASS, PASS)):
        table.do(EndTurn(), *faces)
    assert (table.state.round, table.order) == (2, ["Bo", "Ann", "Orc"])


def test_a_characters_own_disadvantage_applies_to_initiative():
    assert duel(hero(dazed=True), rolls=[PASS, FAIL]).turn == "Orc"


def test_a_character_moved_past_the_foes_changes_band():
    table = duel()
    table.do(Reorder((2, 1)))
    assert bands(table) == [("Orc", "Foes"), ("Ann", "After the foes")]


def test_an_ally_without_attributes_follows_those_who_passed_and_strikes_with_no_test():
    table = fight(party("Dog", monster()), party(), party("Bo"), foes(), rolls=[PASS, FAIL])
    assert table.order == ["Ann", "Dog", "Orc", "Bo"]
    table.do(EndTurn())
    table.do(Attack(who=1, target=4, weapon="Claw"), 3)
    assert table["Orc"].sheet.hp == 17


def test_a_hostile_characters_henchmen_are_still_foes_and_between_characters_the_attacker_tests():
    table = fight(party(), foes("Villain", hero(STR=18)), foes(), rolls=[PASS, FAIL])
    assert bands(table)[1] == ("Orc", "Foes")
    table.do(SWING, 9, 5)
    assert table["Villain"].sheet.hp == 9


def test_a_turn_is_one_move_and_one_action_and_going_faraway_takes_both():
    table = duel(gap=2)  # Ann is at 2, and the Orc at 4
    refused(table, Move(who=1, spot=5), "too far")
    table.do(Move(who=1, spot=4))
    refused(table, SWING, "used their Action")
    table.undo()
    table.do(Move(who=1, spot=3))
    refused(table, Move(who=1, spot=5), "both the Move and the Action")
    table.do(SHOOT, FAIL, 8)
    refused(table, Move(who=1, spot=4), "no Move left")
    refused(table, CLAW, "not Orc's turn")


@pytest.mark.parametrize(
    ("gap", "attack", "reason"),
    [(1, SWING, "Nearby, and melee needs Close"), (2, SHOOT, "Faraway, and this weapon reaches Nearby")],
)
def test_reach_is_checked_unless_distances_are_off(gap, attack, reason):
    table = duel(gap=gap)
    refused(table, attack, reason)
    table.do(SetScene(Scene(distances=False)))
    assert table.combat.forbidden(table.state, attack) == ""


def test_nothing_reaches_past_faraway_unless_the_gm_overrules():
    table = duel(gap=3, rolls=[FAIL])
    refused(table, FIRE, "out of reach")
    table.do(Attack(who=2, target=1, weapon="Gun", overruled=True), PASS)
    assert "The GM overrules: Ann is out of reach" in table.said


def test_melee_is_str_and_ranged_is_dex_both_ways_unless_the_gm_names_another():
    deeds = (SWING, SHOOT, CLAW, FIRE, Attack(who=2, target=1, terms=Adjustments("WIS")))
    named = [attacks.attack_check(duel().state, deed).attribute for deed in deeds]
    assert named == ["STR", "DEX", "STR", "DEX", "WIS"]


def test_a_character_in_cover_defends_with_advantage_and_a_discarded_twenty_doubles_nothing():
    table = duel(rolls=[FAIL])
    table.do(TakeCover(1, True))
    table.do(FIRE, 20, 7)
    assert table["Ann"].sheet.hp == 14


def test_weakened_and_in_cover_is_one_die():
    table = duel(hero(effects=(effect("Weakened"),)), rolls=[FAIL, FAIL])
    table.do(TakeCover(1, True))
    table.do(FIRE, 7)
    assert "cancel" in working(table)


def test_a_foes_cover_hinders_shots_but_not_blows():
    table = duel()
    table.do(TakeCover(2, True))
    assert [attacks.attack_check(table.state, deed).edge for deed in (SHOOT, SWING)] == ["disadvantage", ""]


def test_a_natural_one_hits_for_double_whatever_the_foe():
    table = duel(hero(STR=5), monster(9))
    table.do(SWING, 1, 4)
    assert table["Orc"].sheet.hp == 12


def test_a_critical_doubles_the_weapons_bonus_too():
    table = duel(hero(carries=["Vibro-axe"]))
    table.do(Attack(who=1, target=2, weapon="Vibro-axe"), 1, 4)
    assert table["Orc"].sheet.hp == 10


def test_a_natural_twenty_fails_any_defence_and_doubles_before_armour():
    table = duel(hero(STR=30, armour=4), rolls=[FAIL])
    table.do(CLAW, 20, 3)
    assert (table["Ann"].sheet.hp, table["Ann"].sheet.armour_left) == (12, 0)


def test_a_lightsaber_keeps_the_higher_of_two_damage_rolls():
    table = duel(hero(carries=["Lightsaber"], sensitive=True))
    table.do(Attack(who=1, target=2, weapon="Lightsaber"), PASS, 2, 7)
    assert table["Orc"].sheet.hp == 13


@pytest.mark.parametrize(
    ("die", "face", "left"),
    [(8, 3, 8), (20, 2, 12), (12, 1, 10), (10, 2, 8), (8, 2, 6), (6, 1, 4), (4, 2, 0)],
)
def test_ammunition_is_rolled_even_after_a_miss_and_steps_down_on_one_or_two(die, face, left):
    table = duel(hero().with_ammo(PISTOL, die))
    table.do(SHOOT, FAIL, face)
    assert table["Ann"].sheet.weapon(PISTOL).ammo == left


def test_an_empty_blaster_cannot_fire_and_reloading_takes_the_action():
    table = duel(hero().with_ammo(PISTOL, 0))
    refused(table, SHOOT, "is empty")
    table.do(Reload(who=1, weapon=PISTOL))
    assert table["Ann"].sheet.weapon(PISTOL).ammo == 8
    refused(table, SHOOT, "used their Action")


def test_a_bounty_hunter_takes_one_off_melee_defence_only():
    state = duel(hero("Bounty Hunter")).state
    assert [attacks.attack_check(state, deed).modifier for deed in (CLAW, FIRE, SWING)] == [-1, 0, 0]


def test_armour_systems_buy_one_extra_dex_attack_a_turn_at_close_range():
    extra = Attack(who=1, target=2, weapon=PISTOL, feature="Armour systems")
    refused(duel(hero("Bounty Hunter"), gap=1), extra, "needs Close")
    table = duel(hero("Bounty Hunter", DEX=15))
    table.do(SWING, FAIL)
    table.do(Attack(who=1, target=2, weapon=WRENCH, feature="Armour systems"), 14, 5, 2)
    assert (table["Orc"].sheet.hp, table["Ann"].sheet.features[2].left) == (15, 12)
    refused(table, extra, "Only one extra")


def test_overriding_a_miss_rolls_the_damage_and_keeps_the_other_dice():
    table = duel()
    table.do(SHOOT, FAIL, 1)
    table.override(5, attack="critical")
    assert (table["Orc"].sheet.hp, table["Ann"].sheet.weapon(PISTOL).ammo) == (10, 6)


def test_a_foe_whose_fixed_hp_is_removed_rolls_some():
    table = duel()
    table.do(Amend(2, with_override(table["Orc"].sheet, HP, None)), 6)
    assert (table["Orc"].sheet.hp, table.verdict) == (6, None)


def test_the_odds_of_initiative_attack_and_defence_add_up_to_the_known_duel():
    ann, orc = hero(level=2, STR=12, DEX=14), monster(3, hp=13)
    state, first = duel(ann, orc).state, own_check(ann, "DEX").odds()["pass"]

    def blows(attack, sheet):
        damage = odds(damage_dice(sheet, sheet.weapon(attack.weapon))).distribution
        critical, hit, miss = attacks.hit_odds(state, attack)
        landed = [(n * by, p * q) for n, p in damage.items() for by, q in ((1, hit), (2, critical))]
        return [(0, miss), *landed]

    ours, theirs = blows(SWING, ann), blows(CLAW, orc)

    @cache
    def wins(hp, foe_hp):
        if hp <= 0 or foe_hp <= 0:
            return first if hp <= 0 and foe_hp <= 0 else hp > 0
        onward = sum(p * q * wins(hp - b, foe_hp - a) for a, p in ours for b, q in theirs if a or b)
        return onward / (1 - ours[0][1] * theirs[0][1])

    assert wins(14, 13) == pytest.approx(0.495316, abs=1e-6)


def test_no_ruling_allows_an_attack_on_oneself_the_defeated_or_those_who_left():
    table = fight(party(), foes(), foes("Rat"), foes("Bat"), rolls=[PASS])
    table.do(Hurt(2, "99"))
    table.do(Leave(3))
    for target in (1, 2, 3):
        refused(table, Attack(who=1, target=target, weapon=WRENCH, overruled=True), "can't be attacked")


def test_a_foe_is_measured_against_those_of_the_party_who_are_still_there():
    table = fight(party(), party("Bo", hero(level=3)), foes(sheet=monster(2)), rolls=[PASS, PASS])
    assert not initiative.is_powerful(table.state, table["Orc"])
    table.do(Leave(2))
    assert initiative.is_powerful(table.state, table.state.combatants[3])


def test_an_attack_finishes_the_turn_unless_an_extra_one_is_left():
    hunter = hero("Bounty Hunter")
    sheets = hero(), hunter, hunter.with_left("Armour systems", 0)
    assert [legality.finishes_turn(duel(each).state, SWING) for each in sheets] == [True, False, True]


def test_expected_damage_doubles_criticals_and_takes_a_vulnerable_targets_higher_roll():
    blows = (8 + 2 * 1) / 20  # a 2 to 9 hits, and a 1 is critical
    vulnerable = monster(effects=(effect("Vulnerable", 0),))
    assert attacks.expected_damage(duel().state, SWING) == pytest.approx(4.5 * blows)
    assert attacks.expected_damage(duel(orc=vulnerable).state, SWING) == pytest.approx(5.8125 * blows)
