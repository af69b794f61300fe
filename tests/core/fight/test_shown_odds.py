"""The odds shown for an action, against what the engine proper does with it many times over."""

import math
from collections import Counter
from functools import reduce
from statistics import fmean, stdev

import pytest

from rolecall.dice.sources import RandomDice
from rolecall.fight.events import Outcome, apply
from rolecall.fight.throws import StepDice
from rolecall.games.encounter_critical.checks import TriedSkill
from rolecall.games.encounter_critical.combat import odds
from rolecall.games.encounter_critical.combat.actions import RollRound, StartGrapple
from rolecall.games.encounter_critical.content import MELEE, UNARMED
from rolecall.games.roles.combat import rules as pools
from rolecall.games.roles.combat.odds import exchange_odds
from rolecall.games.west_sector.combat import attacks
from rolecall.games.west_sector.combat.actions import Attack, TakeCover
from tests.core.games.encounter_critical import helpers as critical
from tests.core.games.roles import helpers as roles
from tests.core.games.west_sector import helpers as west
from tests.core.games.west_sector.helpers import effect

TRIALS = 2000


def trials(table, action):
    """Each time, the results that were called, by key, and the state that followed."""
    dice = RandomDice(0)
    for _ in range(TRIALS):
        events = table.combat.decide(table.state, action, StepDice(dice))[1]
        called = {each.key: each.value for each in events if isinstance(each, Outcome)}
        yield called, reduce(apply, events, table.state)


def assert_frequencies(results, shown):
    seen = Counter(results)
    for result, chance in shown.items():
        assert seen[result] / TRIALS == pytest.approx(
            chance, abs=3.5 * math.sqrt(chance * (1 - chance) / TRIALS)
        )


def assert_mean(values, shown):
    assert fmean(values) == pytest.approx(shown, abs=3.5 * stdev(values) / math.sqrt(TRIALS))


def test_a_roles_exchange():
    table = roles.Fight(roles.hero("Ann"), roles.foe("Orc", roles.role(dice=3)))
    shown = exchange_odds(4, 3)
    assert shown == pytest.approx((0.742831, 0.065469, 0.191701), abs=5e-7)
    played = trials(table, pools.Attack(1, "Fighter", 2, "Fighter"))
    assert_frequencies(
        (called["2.winner"] for called, _ in played), dict(zip(("win", "tie", "lose"), shown, strict=True))
    )


@pytest.mark.parametrize(
    ("attack", "hit", "miss"),
    [
        (Attack(who=1, target=2, weapon=west.PISTOL), "pass", "fail"),
        (Attack(who=2, target=1, weapon="Claw", overruled=True), "fail", "pass"),
    ],
)
def test_a_west_sector_attack_or_defence_with_cover_and_a_powerful_vulnerable_foe(attack, hit, miss):
    table = west.duel(west.hero(DEX=15), west.monster(2, 40, effects=(effect("Vulnerable"),)))
    table.do(TakeCover(attack.target, True))
    played = list(trials(table, attack))
    shown = dict(zip(("critical", hit, miss), attacks.hit_odds(table.state, attack), strict=True))
    assert_frequencies((next(iter(called.values())) for called, _ in played), shown)
    assert_mean(
        [called.get(f"{attack.target}.damage", 0) for called, _ in played],
        attacks.expected_damage(table.state, attack),
    )


def test_an_encounter_critical_attack_with_its_save():
    table = critical.Fight(criticals="always")
    played = list(trials(table, RollRound(1, 2, "Sword", modifier=10)))
    shown = odds.check_chance(table[1].sheet, [TriedSkill(MELEE, 10)], "always")
    assert_frequencies((called["1.attack"] for called, _ in played), {"made": shown})
    expected = odds.expected_damage(table[1], critical.SWORD, table[2], "always", 10)
    assert_mean([state.combatants[2].sheet.damage for _, state in played], expected)


def test_an_encounter_critical_grab():
    table = critical.Fight()
    shown = odds.grab_odds(table[1], UNARMED, table[2], "ask")
    feats = (
        "2.feat" in called and (called["1.feat"], called["2.feat"])
        for called, _ in trials(table, StartGrapple(1, 2))
    )
    rows = {
        False: shown.no_grapple,
        ("lesser", "failed"): shown.wins,
        ("lesser", "lesser"): shown.lower + shown.even + shown.foe_lower,
        ("lesser", "great"): shown.foe_great,
        ("great", "great"): shown.both_great,
    }
    assert_frequencies(feats, rows)
