from contextlib import suppress
from random import Random

import pytest

from rolecall.dice.sources import RandomDice
from rolecall.errors import RuleError
from rolecall.fight.actions import Begin, Entrant, Leave
from rolecall.fight.arrivals import arriving
from rolecall.fight.events import apply
from rolecall.fight.steps import Wave
from rolecall.fight.throws import StepDice
from rolecall.forecast.balance import Balance
from rolecall.forecast.context import SimulationContext
from rolecall.forecast.simulation import Forecast
from rolecall.forecast.tactics import MAX_ROUNDS
from rolecall.games.encounter_critical import sheet as critical
from rolecall.games.encounter_critical.combat import actions as moves
from rolecall.games.encounter_critical.content import CRITICALS, AttackProfile
from rolecall.games.roles.content import TIE_DICE
from rolecall.games.west_sector.combat.actions import Reload
from rolecall.games.west_sector.content import WeaponEntry
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from tests.core.fight.scripted import ScriptedFight
from tests.core.games.encounter_critical.helpers import offers, thug
from tests.core.games.roles import helpers as roles
from tests.core.games.west_sector import helpers as west
from tests.core.games.west_sector.combat.test_random_fights import random_fight
from tests.core.games.west_sector.helpers import effect
from tests.games import GAMES

FIGHTER, CHEF = roles.role("Fighter", 4), roles.role("Chef", 3)
THIEF = roles.role("Thief", 3)


def lineup(game_id, *entrants, fights=200, seed=0, options=None):
    tactics = GAMES[game_id].tactics(Rules(GAMES[game_id].shipped, options or {}))
    return Forecast.of_lineup(tactics, tactics.plain_scene(), entrants, fights, seed)


def roles_tactics():
    return roles.GAME.tactics(Rules(roles.CONTENT))


def outlook(forecast):
    forecast.finish()
    return forecast.result


@pytest.mark.parametrize(
    ("ours", "theirs", "right"),
    [
        ([FIGHTER], [THIEF], (0.895695, 0.102089, 0.002216)),
        ([CHEF], [FIGHTER], (0.228195, 0.771270, 0.000535)),
        ([FIGHTER, THIEF, roles.role("Assassin", 2)], [FIGHTER], (0.672514, 0.325685, 0.001801)),
    ],
)
def test_a_roles_duel_is_solved_exactly(ours, theirs, right):
    found = outlook(lineup("roles", roles.hero("Ann", *ours), roles.foe("Orc", *theirs)))
    assert (found.exact, found.margin) == (True, 0)
    assert (*found.wins.values(), found.draws) == pytest.approx(right, abs=5e-7)
    assert found.risks[0].down == pytest.approx(1 - right[0], abs=5e-7)


@pytest.mark.parametrize("ties", TIE_DICE.choices)
def test_the_exact_duel_agrees_with_playing_it_out_from_the_middle_of_a_round(ties):
    ann = roles.hero("Ann", roles.role("Fighter", 3), roles.role("Thief", 2))
    table = roles.Fight(ann, roles.foe("Orc", CHEF), options={TIE_DICE.key: ties})
    table.attack("Orc", *[2] * 6, allowed=True)
    exact, played = Forecast(table.tactics(), table.state), Forecast(table.tactics(), table.state, 2000)
    played.tactics.solve = lambda state: None
    exact, played = outlook(exact), outlook(played)
    assert sum(exact.endings.values()) == pytest.approx(1)
    assert played.wins == pytest.approx(exact.wins, abs=1.5 * played.margin)
    assert played.rounds == pytest.approx(exact.rounds, abs=0.06)


def test_the_west_sector_duel_comes_within_its_margin():
    kara = west.hero(carries=[west.WRENCH], level=2, STR=12, DEX=14, features=())
    stalker = west.monster(3, 13, (WeaponEntry(name="Claws", damage="2d4"),))
    found = outlook(lineup("west-sector", west.party(sheet=kara), west.foes(sheet=stalker), fights=6000))
    assert found.wins["Party"] == pytest.approx(0.495316, abs=found.margin)
    assert found.margin < 0.013
    assert found.risks[0].down == found.wins["Foes"]
    assert found.risks[0].dead == pytest.approx(found.risks[0].down / 6)


def test_the_encounter_critical_duel_comes_within_its_margin():
    brakka = critical.foe(10, 70, 56, AttackProfile("Cutlass", "d8+1"), figures={"Initiative": 2})
    ogre = critical.foe(16, 45, 30, AttackProfile("Girder", "2d6"))
    sides = Entrant("Brakka", "A", brakka, "brakka"), Entrant("Ogre", "B", ogre)
    found = outlook(lineup("encounter-critical", *sides, fights=4000))
    assert found.wins["A"] == pytest.approx(0.486062, abs=found.margin)
    assert found.risks[0].dead is None


def test_a_seed_gives_the_same_forecast_however_it_is_sliced():
    sides = west.party(), west.foes(sheet=west.monster(hp=None), count=3)
    sliced = lineup("west-sector", *sides, fights=40)
    assert sliced.result is None
    while not sliced.done:
        sliced.advance(0)
    assert sliced.result == outlook(lineup("west-sector", *sides, fights=40))
    assert sliced.result != outlook(lineup("west-sector", *sides, fights=40, seed=1))


def test_foes_roll_their_hp_afresh_for_each_trial():
    """Ann always deals 4 and is never hurt, so the first round ends it only against 4 HP or fewer."""
    ann = west.monster(attacks=(WeaponEntry(name="Club", damage="4"),))
    orc = west.monster(hp=None, attacks=(WeaponEntry(name="Glare", damage="0"),))
    found = outlook(lineup("west-sector", west.party(sheet=ann), west.foes(sheet=orc), fights=400))
    assert found.endings == pytest.approx({1: 0.5, 2: 0.5}, abs=0.06)


def test_a_fight_that_cannot_end_is_a_draw():
    frozen = (effect("Paralyzed", 0),)
    sides = west.party(sheet=west.hero(effects=frozen)), west.foes(sheet=west.monster(effects=frozen))
    found = outlook(lineup("west-sector", *sides, fights=3))
    assert (found.draws, found.rounds) == (1, MAX_ROUNDS)
    assert found.margin > 0.3


def test_a_fight_that_is_over_has_a_certain_result():
    table = west.duel()
    table.do(Leave(2))
    found = outlook(Forecast(table.tactics(), table.state))
    assert (found.wins, found.exact) == ({"Party": 1, "Foes": 0}, True)


def club(damage, hp):
    """Someone who has no tests to make, and so always deals this damage."""
    return west.monster(hp=hp, attacks=(WeaponEntry(name="Club", damage=str(damage)),))


def test_a_wave_joins_at_once_when_a_side_is_beaten_before_its_round():
    sides = west.party(sheet=club(5, hp=10)), west.foes(sheet=club(0, hp=5))
    waves = Wave(7, (west.foes("Runt", club(0, hp=5)),)), Wave(9, (west.foes("Ogre", club(10, hp=99)),))
    tactics = west.duel().tactics()
    found = outlook(Forecast.of_lineup(tactics, tactics.plain_scene(), sides, 5, waves=waves))
    assert (found.wins, found.endings) == ({"Party": 0, "Foes": 1}, {2: 1})


def test_a_fight_is_not_over_while_a_wave_is_to_come_and_its_characters_run_risks_too():
    table = west.duel(orc=club(99, hp=999))
    table.do(Leave(1))
    rescue = Wave(5, (Entrant("Bo", "party", west.hero(), "bo"),))
    found = outlook(Forecast(table.tactics(), table.state, 5, waves=[rescue]))
    assert (found.wins, found.fights) == ({"Party": 0, "Foes": 1}, 5)
    assert [(each.name, each.down) for each in found.risks] == [("Bo", 1)]


def test_a_wave_that_could_not_join_is_refused_before_any_fight_is_played():
    table = west.duel()
    with pytest.raises(RuleError, match="at most 500"):
        Forecast(table.tactics(), table.state, waves=[Wave(5, (west.foes(count=499),))])


def test_a_forecast_needs_two_sides():
    with pytest.raises(RuleError, match="two sides"):
        lineup("west-sector", west.party())


def chosen(table):
    actor = table.combat.current(table.state)
    return table.tactics().choose(table.state, actor, RandomDice(0))


def test_a_character_attacks_the_weakest_foe_in_reach_with_their_best_weapon():
    ann, runt = west.party(sheet=west.hero(STR=16)), west.foes("Runt", west.monster(hp=3))
    step, attack = chosen(west.fight(ann, west.foes(), runt, rolls=[west.PASS], gap=1))
    assert (step.spot, attack.target, attack.weapon) == (3, 3, west.WRENCH)
    (attack,) = chosen(west.duel(west.hero(STR=16, effects=(effect("Stuck"),)), gap=1))
    assert attack.weapon == west.PISTOL


def test_someone_with_nothing_in_reach_reloads():
    (deed,) = chosen(west.duel(west.hero().with_ammo(west.PISTOL, 0), gap=2))
    assert isinstance(deed, Reload)


def play_both_ways(tactics, state, seed, steps):
    """The engine proper refuses any unlawful choice, and a rehearsal must keep pace with it."""
    combat, choosing, dice = tactics.combat, RandomDice(seed), RandomDice(seed + 1)
    quiet = SimulationContext(state, RandomDice(seed + 1))
    for _ in range(steps):
        if (actor := combat.current(state)) is None:
            return
        for action in tactics.choose(state, actor, choosing):
            for event in combat.decide(state, action, StepDice(dice))[1]:
                state = apply(state, event)
            combat.play_on_turn(quiet, action)
            assert combat.advance(quiet) == combat.current(state)
            assert quiet.state == state


@pytest.mark.parametrize("seed", range(12))
def test_west_sector_tactics_are_lawful_from_any_state(seed):
    table, states = random_fight(seed)
    for state in states[1::4]:
        play_both_ways(table.tactics(), state, seed, 20)


@pytest.mark.parametrize("seed", range(12))
def test_encounter_critical_tactics_are_lawful_in_grapples_and_when_disarmed(seed):
    rng, game = Random(seed), GAMES["encounter-critical"]
    sheets = [thug(25, Lesser_Feat=70, Great_Feat=25, Command_Matter=90) for _ in range(3)]
    sheets.append(game.generate(Rules(game.shipped), RandomDice(seed)))
    sides = [Entrant(f"Fighter {n}", "AB"[n % 2], sheet) for n, sheet in enumerate(sheets)]
    options = {CRITICALS.key: list(CRITICALS.choices)[seed % 3]}
    table = ScriptedFight(
        game.id, game.combat(Rules(game.shipped)).scene_type(), *sides, options=options, begin=False
    )
    table.do_at_random(Begin(), seed)
    for step in range(25):
        if (actor := table.combat.current(table.state)) is None:
            break
        play_both_ways(table.tactics(), table.state, step, 6)
        foe = rng.choice(table.combat.foes(table.state, actor)).id
        picks = [moves.Choose(each.who.id, each.result) for each in offers(table.combat, table.state)] or [
            moves.StartGrapple(actor.id, foe, modifier=40),
            moves.Oppose(actor.id),
            moves.RollRound(actor.id, foe, "Sword", combo=moves.DISARM),
        ]
        with suppress(RuleError):
            table.do_at_random(rng.choice(picks), rng.getrandbits(32))


@pytest.mark.parametrize("ties", TIE_DICE.choices)
def test_roles_tactics_are_lawful(ties):
    ann = roles.hero("Ann", replace(FIGHTER, tools="lost"), CHEF, THIEF)
    table = roles.Fight(
        ann, roles.hero("Bo", CHEF), roles.foe("Orc", THIEF, count=2), options={TIE_DICE.key: ties}
    )
    for seed in range(10):
        play_both_ways(table.tactics(), table.state, seed, 40)


@pytest.mark.parametrize("wanted", [0.05, 0.5, 0.99])
def test_balance_finds_the_count_nearest_the_chance_wanted(wanted):
    ann = roles.hero("Ann", roles.role(dice=3))

    def sides(count):
        return ann, roles.foe("Rat", roles.role(dice=2), count=count)

    search = Balance(roles_tactics, roles.scene(), arriving(sides(9)), 1, wanted)
    search.finish()
    assert search.entrants == arriving(sides(search.count))
    for count in {search.count - 1, search.count + 1} - {0}:
        chance = outlook(lineup("roles", *sides(count), fights=300)).wins["Crew"]
        assert abs(chance - wanted) > abs(search.chance - wanted) - 0.04


def test_balance_never_copies_a_roster_character():
    sides = roles.foe("Orc"), roles.hero("Ann")
    with pytest.raises(RuleError, match="can be copied"):
        Balance(roles_tactics, roles.scene(), arriving(sides), 1, 0.5)
