from collections import defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rolecall.dice.sources import FacesNeeded, GivenDice
from rolecall.fight.actions import Begin, EndTurn, Finish, Join
from rolecall.fight.state import FightState
from rolecall.forecast.context import SimulationContext
from rolecall.forecast.simulation import Forecast
from rolecall.gamekit.choices.choice import Selection
from rolecall.games.west_sector.combat.state import Scene
from rolecall.games.west_sector.ships import crew
from rolecall.games.west_sector.ships.actions import Boost, Evade, Fire, Order
from rolecall.games.west_sector.ships.choices import at_post
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from tests.core.games.west_sector.helpers import CONTENT, GAME, PASS, party
from tests.core.games.west_sector.ships.helpers import (
    CAM,
    ENEMY,
    GUS,
    OPAL,
    PIA,
    REN,
    RIVAL,
    battle,
    dogfight,
    enemy,
    starfighter,
)

RULES = Rules(CONTENT)


def outcomes(state, play, faces=()):
    """Yields each state that `play` can lead to, with its chance, by trying every face of every die."""
    context = SimulationContext(state, GivenDice(faces))
    try:
        play(context)
    except FacesNeeded as needed:
        for face in range(1, needed.sides + 1):
            for after, chance in outcomes(state, play, (*faces, face)):
                yield after, chance / needed.sides
    else:
        yield replace(context.state, round=min(context.state.round, 1)), 1.0


def exact_chance(entrants, only_firing=False):
    """The party's chance under the forecast's own rules and tactics, solved as a Markov chain."""
    tactics = GAME.tactics(RULES)
    combat = tactics.combat

    def step(context):
        if not context.state.combatants:
            combat.play(context, Join(entrants))
            combat.perform(context, Begin())
        elif only_firing:
            actor = combat.actor(context.state)
            combat.perform(context, Fire(who=actor.id, target=crew.enemy_ships(context.state, actor)[0].id))
        else:
            (action,) = tactics.choose(context.state, combat.actor(context.state), None)
            combat.perform(context, action)

    start = FightState(Scene())
    states, moves, waiting = {repr(start): start}, {}, [start]
    while waiting:
        state = waiting.pop()
        moves[repr(state)] = row = defaultdict(float)
        for after, chance in () if combat.is_over(state) else outcomes(state, step):
            row[key := repr(after)] += chance
            if key not in states:
                states[key] = after
                waiting.append(after)
    wins = {key: float(combat.sides_left(state) == {"Party"}) for key, state in states.items()}
    for _ in range(1000):
        wins |= {
            key: sum(wins[to] * chance for to, chance in row.items()) for key, row in moves.items() if row
        }
    return wins[repr(start)]


@pytest.mark.parametrize(("against", "wins"), [("Patrol fighter", 0.965849), ("Raider", 0.830790)])
def test_a_starfighters_exact_chance(against, wins):
    entrants = *starfighter(), enemy(against)
    assert exact_chance(entrants, only_firing=True) == pytest.approx(wins, abs=5e-7)


def forecast(*entrants, fights=400):
    job = Forecast.of_lineup(GAME.tactics(RULES), Scene(), entrants, fights)
    job.finish()
    return job


def test_the_forecast_samples_that_chance_and_states_its_tactics():
    job = forecast(*starfighter(), enemy("Raider"))
    assert job.result.wins["Party"] == pytest.approx(
        exact_chance((*starfighter(), enemy("Raider"))), abs=0.04
    )
    assert job.result.wins["Party"] > 0.830790
    assert [(each.name, each.down) for each in job.result.risks] == [("Ren", job.result.wins["Foes"])]
    assert "In space" in job.tactics.statement


def test_a_ship_that_is_already_drifting_has_lost_the_forecast():
    assert forecast(*starfighter(ship_die=0), enemy("Raider"), fights=5).result.wins["Foes"] == 1


def test_a_ship_against_people_on_foot_is_a_draw():
    assert forecast(party(), enemy("Raider"), fights=5).result.draws == 1


def test_every_post_does_what_helps_most():
    table, chosen = battle(shield_die=4), []
    while table.turn != "Patrol fighter":
        chosen += table.tactics().choose(table.state, table[table.turn], None)
        table.do(EndTurn())
    assert chosen == [
        Order(who=CAM, member=GUS),
        Boost(who=OPAL),
        Evade(who=PIA),
        Fire(who=GUS, target=ENEMY),
    ]


def test_a_lone_pilot_boosts_a_worn_shield_and_then_fires():
    table = dogfight(kind="Transport", shield_die=4)
    assert table.tactics().choose(table.state, table["Ren"], None) == (Boost(who=REN),)
    table.do(Boost(who=REN), PASS)
    assert table.tactics().choose(table.state, table["Ren"], None) == (Fire(who=REN, target=RIVAL),)


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.randoms(use_true_random=False))
def test_any_legal_play_keeps_the_dice_within_bounds_and_reads_back(random):
    table = battle("Warship")
    for seed in range(50):
        if table.verdict:
            break
        offered = [
            choice.action(Selection((who,)))
            for choice in at_post(table.combat, table.state, table[table.turn])
            for who in [each.id for each in choice.targets()] or ([] if choice.aims else [0])
        ]
        allowed = [each for each in offered if not table.combat.forbidden(table.state, each)]
        table.do_at_random(random.choice(allowed or [EndTurn()]), seed + random.randrange(99))
        assert all(GAME.tidy(each.sheet) == each.sheet for each in table.state.lineup())
    table.do(Finish())
    assert table.reread().state == table.state
