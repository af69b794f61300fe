import pytest

from rolecall.dice.sources import GivenDice
from rolecall.errors import RuleError
from rolecall.fight.actions import Amend, EndTurn
from rolecall.games.west_sector import force
from rolecall.games.west_sector.combat.actions import (
    Attack,
    Move,
    TakeForm,
)
from rolecall.games.west_sector.combat.attacks import attack_check
from rolecall.structs import replace
from tests.core.games.west_sector.helpers import (
    FAIL,
    PASS,
    PISTOL,
    SABER,
    WRENCH,
    ability,
    adept,
    duel,
    fight,
    foes,
    party,
)

CUT, CLAW = Attack(who=1, target=2, weapon=SABER), Attack(who=2, target=1, weapon="Claw")


def in_form(name, *more, **fields):
    """Ann is level 3, so her form bonus is 2."""
    table = duel(adept(name, *more, level=3, **fields))
    table.do(TakeForm(who=1, form=name))
    return table


def test_the_form_bonus_is_half_the_level_rounded_up():
    assert [force.form_bonus(level) for level in (1, 2, 3, 5, 10)] == [1, 1, 2, 3, 5]


def test_vaapad_adds_the_bonus_to_the_higher_damage_roll():
    table = in_form("Vaapad")
    table.do(CUT, PASS, 2, 5)
    assert table["Orc"].sheet.hp == 20 - 7


@pytest.mark.parametrize(
    ("form", "attack", "modifier"),
    [
        ("Ataru", CUT, -2),
        ("Ataru", replace(CUT, weapon=PISTOL), 0),
        ("Ataru", CLAW, 0),
        ("Soresu", CLAW, -2),
        ("Soresu", replace(CLAW, weapon="Gun"), -2),
        ("Soresu", CUT, 0),
    ],
)
def test_ataru_helps_melee_attacks_and_soresu_every_defence(form, attack, modifier):
    assert attack_check(in_form(form, carries=(SABER, PISTOL)).state, attack).modifier == modifier


def test_niman_helps_only_offensive_powers():
    table = in_form("Niman", "Push", "Leap")
    uses = (ability(table, "Push", 2), 2), (ability(table, "Leap"), 1)
    assert [table.combat.ability_chance(table.state, *use) for use in uses] == pytest.approx([0.55, 0.45])


def test_makashi_counters_a_passed_melee_defence_once_a_round():
    table = fight(party(sheet=adept("Makashi", level=3)), foes(count=2), rolls=(FAIL,))
    table.do(TakeForm(who=1, form="Makashi"))
    table.do(replace(CLAW, end_turn=True), PASS, PASS, 2, 5)
    assert table.state.combatants[2].sheet.hp == 20 - 7
    table.do(replace(CLAW, who=3, end_turn=True), PASS)
    table.do(EndTurn(), FAIL)
    table.do(CLAW, PASS, FAIL)
    assert "counter-attacks" in table.said


@pytest.mark.parametrize(("weapon", "faces"), [("Gun", (PASS,)), ("Claw", (FAIL, 1))])
def test_a_shot_or_a_failed_defence_gives_no_counter(weapon, faces):
    table = in_form("Makashi")
    table.do(EndTurn())
    table.do(replace(CLAW, weapon=weapon), *faces)
    assert "counter" not in table.said


def test_the_first_form_is_free_and_switching_costs_a_turn():
    table = in_form("Soresu", "Ataru")
    assert table.combat.forbidden(table.state, CUT) == ""
    table.do(TakeForm(who=1, form="Ataru"))
    assert "used their Action" in table.combat.forbidden(table.state, CUT)
    assert "no Move" in table.combat.forbidden(table.state, Move(who=1, spot=2))
    table.do(EndTurn())
    assert "not Ann's turn" in table.combat.forbidden(table.state, TakeForm(who=1, form="Sii-Cho"))


def test_a_form_must_be_known_and_needs_a_lightsaber():
    with pytest.raises(RuleError, match="does not know Ataru"):
        duel(adept("Soresu")).do(TakeForm(who=1, form="Ataru"))
    with pytest.raises(RuleError, match="needs a lightsaber"):
        duel(adept("Soresu", carries=(WRENCH,))).do(TakeForm(who=1, form="Soresu"))
    table = in_form("Soresu")
    table.do(Amend(1, replace(table["Ann"].sheet, weapons=())))
    assert attack_check(table.state, CLAW).modifier == 0


def test_a_forecast_takes_the_first_form_that_helps_in_melee():
    table = duel(adept("Niman", "Vaapad", "Soresu"))
    assert table.tactics().choose(table.state, table["Ann"], GivenDice()) == (TakeForm(who=1, form="Vaapad"),)
