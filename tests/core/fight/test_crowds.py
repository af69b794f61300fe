"""Actions for several at once, going out of turn, and reinforcements."""

from collections import Counter

import pytest

from rolecall.dice.sources import GivenDice
from rolecall.errors import RuleError
from rolecall.fight.actions import EndTurn, GiveTurn, Hide, Join, PlayTurns, Several, Withdraw
from rolecall.fight.correction import aimed_at
from rolecall.fight.record import FightRecord, decide_step
from rolecall.fight.short_log import paragraphs
from rolecall.fight.steps import Script, Wave
from rolecall.fight.throws import StepDice
from rolecall.forecast.simulation import Forecast
from rolecall.gamekit.actions import Hurt, Lift
from rolecall.gamekit.tactics.autoplay import foes_in_a_row
from rolecall.games.encounter_critical.combat.actions import StartGrapple
from rolecall.games.west_sector.combat.actions import Attack, Move
from rolecall.structs import replace
from tests.core.games.encounter_critical import helpers as critical
from tests.core.games.west_sector.helpers import FAIL, PASS, WRENCH, duel, fight, foes, hero, monster, party

ORCS = (3, 4, 5, 6)


@pytest.fixture
def table():
    """Four Orcs are about to act, before Ann (1) and Bo (2)."""
    return fight(party(), party("Bo"), foes(count=4), rolls=(FAIL, FAIL))


def short(table):
    found = paragraphs(table.record.last, table.state)
    return [" ".join(words for words, _ in each.sentences) for each in found]


def test_damage_to_a_crowd_is_one_step_to_undo(table):
    before = table.state
    step = table.do(Several(tuple(Hurt(who, "d6") for who in ORCS)), 1, 2, 3, 4)
    assert [table.state.combatants[who].sheet.hp for who in ORCS] == [19, 18, 17, 16]
    assert (step.label, table.reread().state) == ("Damage to Orc 1, and 3 more", table.state)
    table.undo()
    assert table.state == before


def test_one_forbidden_part_refuses_the_whole_step(table):
    with pytest.raises(RuleError, match="Orc 2 is not Stuck"):
        table.do(Several((Hurt(3, "5"), Lift(4, "Stuck"))))


def test_a_move_and_its_attack_are_one_short_line_named_after_the_attack():
    table = duel(gap=1, orc=monster(hp=5))
    step = table.do(Several((Move(who=1, spot=3), Attack(who=1, target=2, weapon=WRENCH))), PASS, 5)
    assert step.label == "Ann attacks Orc"
    assert short(table) == [
        "Ann moves to spot 4 and attacks Orc. 5 damage: HP 5 → 0. Defeated. Victory for Party."
    ]


@pytest.mark.parametrize("seed", range(5))
def test_a_group_spreads_its_attacks_evenly(table, seed):
    step = table.do_at_random(PlayTurns(ORCS), seed)
    assert (Counter(target for _, target in aimed_at(step)), table.turn) == ({1: 2, 2: 2}, "Ann")


def test_a_group_keeps_to_the_targets_that_it_is_given(table):
    step = table.do(PlayTurns(ORCS, targets=(2,)), *[PASS] * 4)
    assert aimed_at(step) == [(who, 2) for who in ORCS]


def test_a_group_stops_when_nobody_is_left_to_attack():
    table = fight(party(sheet=hero(hp=1)), foes(count=3), rolls=(FAIL,))
    table.do(PlayTurns((2, 3, 4)), FAIL, 1)
    assert table.verdict == "Victory for Foes"


def test_nobody_is_played_twice_in_a_round(table):
    table.do(PlayTurns((5,), (1,)), PASS)
    assert table.turn == "Orc 1"
    with pytest.raises(RuleError, match="None of them has a turn left"):
        table.do(PlayTurns((5,)))


def test_the_foes_turn_runs_up_to_a_player_or_someone_hidden(table):
    assert foes_in_a_row(table.combat, table.state, {1, 2}) == ORCS
    table.do(Hide((5,)))
    assert foes_in_a_row(table.combat, table.state, {1, 2}) == (3, 4)
    table.do(Hide((3,)))
    assert foes_in_a_row(table.combat, table.state, {1, 2}) == (3,)


def test_no_turns_are_played_while_a_grappler_owes_a_choice():
    fight = critical.Fight(critical.thug(), critical.thug(), critical.thug())
    fight.do(StartGrapple(1, 2), 10, 30, 90, 1)
    with pytest.raises(RuleError, match="Ann must choose first"):
        fight.do(PlayTurns((3,)))


def test_going_out_of_turn_leaves_the_order_of_later_rounds_alone():
    fight, turns = critical.Fight(critical.thug(), critical.thug(), critical.thug()), []
    fight.do(GiveTurn(3))
    for _ in range(6):
        turns.append(fight.turn[1])
        fight.do(EndTurn())
    assert turns == [3, 1, 2, 1, 2, 3]


def test_someone_who_has_acted_cannot_go_again(table):
    table.do(EndTurn())
    with pytest.raises(RuleError, match="Orc 1 has no turn left"):
        table.do(GiveTurn(3))


@pytest.mark.parametrize(("surrender", "fate"), [(False, "Fled"), (True, "Surrendered")])
def test_a_side_that_withdraws_loses_at_once(table, surrender, fate):
    table.do(Withdraw(ORCS, surrender))
    assert (table.verdict, {table.state.combatants[who].fate for who in ORCS}) == (
        "Victory for Party",
        {fate},
    )


def test_a_wave_is_to_come_until_it_joins_and_again_once_that_is_undone(table):
    waves = Wave(3, (foes("Troll"),)), Wave(2, (foes("Imp", count=2),)), Wave(2, (foes("Rat"),))
    table.record = FightRecord(
        table.combat, replace(table.record.setup, script=Script(waves=waves)), tuple(table.record.steps)
    )
    due = table.record.waves_to_come[0]
    table.do(Join(due.entrants, wave=due.round))
    assert short(table) == ["Joining for Foes: Imp ×2 and Rat."]
    assert table.record.waves_to_come == table.reread().waves_to_come == [waves[0]]
    table.undo()
    assert [each.round for each in table.record.waves_to_come] == [2, 3]


def chance(table, state=None, waves=()):
    forecast = Forecast(table.tactics(), state or table.state, 60, waves=waves)
    forecast.finish()
    return forecast.result.wins["Party"]


def test_a_forecast_counts_a_wave_however_late_its_round():
    table, trolls = duel(orc=monster(hp=10)), (foes("Troll", monster(hd=6, hp=60), 3),)
    assert chance(table, waves=[Wave(1, trolls)]) == 0
    assert chance(table, waves=[Wave(150, trolls)]) == 0
    assert chance(table) > 0.5


def test_a_forecast_plays_on_from_a_pause_between_rounds():
    table = duel(orc=monster(hp=2))
    table.do(EndTurn())
    paused = decide_step(table.combat, table.state, EndTurn(), StepDice(GivenDice()), paused=True)
    assert chance(table, table.record.after(paused)) > 0.9
