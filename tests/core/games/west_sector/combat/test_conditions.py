import pytest

from rolecall.errors import RuleError
from rolecall.fight.actions import Amend, EndTurn, Finish, Reorder
from rolecall.gamekit.actions import Afflict, Lift
from rolecall.games.west_sector.checks import own_check
from rolecall.games.west_sector.combat.actions import Attack, Move, ShakeOff
from rolecall.games.west_sector.combat.attacks import attack_check
from rolecall.games.west_sector.content import EffectEntry, WeaponEntry
from rolecall.games.west_sector.sheet import Effect
from tests.core.games.west_sector.helpers import FAIL, PASS, duel, effect, fight, foes, hero, monster, party

BLEEDING = effect("Ongoing Damage", 0, "CON")
PUNCH, CLAW = Attack(who=1, target=2), Attack(who=2, target=1, weapon="Claw")


def chips(table, name):
    return [chip.text for chip in table.combat.wording.chips(table.state, table[name])]


@pytest.mark.parametrize(
    ("name", "moves", "acts", "edge"),
    [
        ("Stuck", False, True, ""),
        ("Paralyzed", False, False, ""),
        ("Weakened", True, True, "disadvantage"),
        ("Stunned", False, True, "disadvantage"),
        ("Vulnerable", True, True, ""),
    ],
)
def test_what_each_effect_takes_away(name, moves, acts, edge):
    table = duel()
    table.do(Afflict(1, name))
    allowed = [not table.combat.forbidden(table.state, deed) for deed in (Move(who=1, spot=2), PUNCH)]
    assert allowed == [moves, acts]
    assert [attack_check(table.state, deed).edge for deed in (PUNCH, CLAW)] == [edge, edge]


@pytest.mark.parametrize("name", ["Weakened", "Stunned"])
def test_characters_have_advantage_against_a_weakened_or_stunned_foe(name):
    state = duel(orc=monster(effects=(effect(name),))).state
    assert [attack_check(state, deed).edge for deed in (PUNCH, CLAW)] == ["advantage"] * 2


def test_the_vulnerable_take_the_higher_of_two_damage_rolls():
    table = duel(hero(effects=(effect("Vulnerable"),)), rolls=[FAIL])
    table.do(CLAW, FAIL, 1, 4)
    assert table["Ann"].sheet.hp == 10


def test_ongoing_damage_is_the_victims_own_level_past_armour_until_the_test_is_passed():
    table = duel(hero(level=3, armour=8), monster(7), rolls=[FAIL])
    table.do(Afflict(1, "Ongoing Damage", until="CON"))
    table.do(EndTurn(), FAIL)
    assert (table["Ann"].sheet.hp, chips(table, "Ann")) == (11, ["Ongoing Damage until CON test"])
    table.do(EndTurn(), PASS, PASS)
    assert (table["Ann"].sheet.hp, table["Ann"].sheet.armour_left, chips(table, "Ann")) == (8, 8, [])


def test_ongoing_damage_can_be_overridden():
    table = duel(hero(effects=(BLEEDING,)), rolls=[PASS, FAIL])
    table.override(**{table.record.last.outcomes[0].key: 5})
    assert table["Ann"].sheet.hp == 9


def test_editing_the_order_never_fires_ongoing_damage_again():
    table = fight(party(sheet=hero(effects=(BLEEDING,))), party("Bo"), foes(), rolls=[PASS, PASS, FAIL])
    table.do(Reorder((2, 1, 3)))
    table.do(EndTurn())
    assert (table.turn, table["Ann"].sheet.hp) == ("Ann", 13)


def test_a_characters_ongoing_damage_needs_a_test_and_a_foes_is_ended_by_hand():
    table = duel()
    with pytest.raises(RuleError, match="needs the test"):
        table.do(Afflict(1, "Ongoing Damage"))
    table.do(Afflict(2, "Ongoing Damage", until="CON"))
    table.do(EndTurn())
    table.do(EndTurn(), PASS)
    assert (table["Orc"].sheet.hp, chips(table, "Orc")) == (19, ["Ongoing Damage until a failed CON test"])
    table.do(Lift(2, "Ongoing Damage"))
    assert chips(table, "Orc") == []


@pytest.mark.parametrize(("who", "turns", "ends_after"), [(2, 1, 2), (1, 1, 3), (2, 2, 4), (1, 2, 5)])
def test_an_effect_counts_its_bearers_turns_but_not_the_one_in_which_it_came(who, turns, ends_after):
    table = duel()
    table.do(Afflict(who, "Stuck", turns))
    for _ in range(ends_after):
        assert [each.name for each in table.state.combatants[who].sheet.effects] == ["Stuck"]
        table.do(EndTurn(), *[PASS] * (table.turn == "Orc"))
    assert not table.state.combatants[who].sheet.effects


def test_a_test_that_costs_the_action_waits_to_be_asked_for_and_is_open_to_the_paralyzed():
    table = duel(hero(effects=(effect("Paralyzed", 0, "STR", costs_action=True),)))
    table.do(ShakeOff(who=1, effect="Paralyzed"), PASS)
    assert (chips(table, "Ann"), table["Ann"].status.acted) == ([], True)


def test_a_weapons_effect_lands_before_the_victims_turn_opens_and_can_be_waved_off():
    table = duel(orc=monster(attacks=(WeaponEntry(name="Claw", inflicts="Stunned"),)), rolls=[FAIL])
    table.do(Attack(who=2, target=1, weapon="Claw", end_turn=True), FAIL, 1)
    assert (table.turn, chips(table, "Ann")) == ("Ann", ["Stunned for 1 turn"])
    table.override(effect="no")
    assert (table["Ann"].sheet.hp, chips(table, "Ann")) == (13, [])


def test_only_effects_with_no_count_of_turns_outlast_the_fight():
    table = duel(hero(effects=(effect("Stuck", 3), effect("Vulnerable", 0))))
    table.do(Finish())
    assert chips(table, "Ann") == ["Vulnerable until ended"]


def test_an_effect_added_on_the_sheet_outlasts_this_turn_only_for_whoever_is_acting():
    table, weakened = duel(), (effect("Weakened", 1),)
    table.do(Amend(1, hero(effects=weakened)))
    table.do(Amend(2, monster(effects=weakened)))
    assert chips(table, "Ann") + chips(table, "Orc") == ["Weakened through next turn", "Weakened for 1 turn"]
    table.do(EndTurn())
    table.do(EndTurn(), PASS, PASS)
    assert (table["Ann"].sheet.effects, table["Orc"].sheet.effects) == (weakened, ())


def test_an_effect_from_a_pack_works_by_what_it_does_whatever_its_name():
    webbed = Effect("Webbed", entry=EffectEntry(name="Webbed", cannot_move=True, disadvantage=True))
    table = duel(hero(effects=(webbed,)), gap=1, rolls=(PASS, PASS))
    assert table.combat.forbidden(table.state, Move(who=1, spot=3)) == "Ann is Webbed, and can't move."
    assert own_check(table["Ann"].sheet, "STR").disadvantages == ("Webbed",)
