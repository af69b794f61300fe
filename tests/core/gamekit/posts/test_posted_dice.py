"""Posted rolls, where the dice that the rules ask for have changed since, and beside the other two kinds of
dice.
"""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rolecall.dice.sources import GivenDice, RandomDice
from rolecall.fight.actions import Begin, GiveTurn, Reorder, Several
from rolecall.fight.pending import PendingStep, called_rolls
from rolecall.fight.player_view import player_view
from rolecall.fight.posts import Plan, Post, PostedRoll
from rolecall.fight.record import decide_step
from rolecall.fight.state import Combatant
from rolecall.fight.throws import StepDice
from rolecall.gamekit.abilities import Ability, AbilityEntry
from rolecall.gamekit.actions import Afflict, Hurt
from rolecall.gamekit.posts.posted_dice import PostedDice, PostedRolls
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from tests.core.gamekit.posts.helpers import NAMES, SHEETS, THREADS, Steady, Table
from tests.core.games.west_sector import helpers as west
from tests.games import FIGHTING


def posting(table, move, *rolls):
    table.store(replace(table.fight.inbox, posts=(Post(1, Plan(move, 2), rolls, secrets=()),)))
    return table


@pytest.mark.parametrize("dice", ["", "1d20"])
def test_a_second_d20_is_rolled_for_someone_who_is_weakened_after_posting_one(dice):
    stare = AbilityEntry(name="Stare", condition="Weakened", turns=3, free=True)
    sheets = west.hero(), replace(west.monster(), abilities=(Ability(stare),))
    table = Table("west-sector", ("Ann",), 1, Steady(d20=18, d4=1), sheets)
    posting(table, f"attack:{west.WRENCH}", PostedRoll(4, dice=dice, purpose="attack")).resolve()
    assert table.thrown(1, "attack") == [(4, 18)]
    assert "more dice for Attack" in table.report()


@pytest.mark.parametrize("dice", ["", "4d6"])
def test_a_posted_total_is_rolled_afresh_if_a_die_is_lost_first(dice):
    hero, foe = SHEETS["roles"]
    table = Table(
        "roles", ("Ann",), 1, Steady(d6=2), (hero, replace(foe, roles=(replace(foe.roles[0], dice=6),)))
    )
    table.do(Reorder((2, 1)))
    posting(table, "attack:Fighter", PostedRoll(17, dice=dice, purpose="attack")).resolve()
    assert table.thrown(1, "attack") == [(2, 2, 2)]
    assert "Attack, as 4d6 became 3d6" in table.report()


@pytest.mark.parametrize("game", FIGHTING.values(), ids=FIGHTING)
@settings(max_examples=25)
@given(seed=st.integers(0, 10**6), hindered=st.booleans())
def test_the_same_faces_give_the_same_result_by_the_apps_dice_real_ones_and_posted_ones(game, seed, hindered):
    rules, chance = Rules(game.shipped), random.Random(seed)
    hero, foe = game.generate(rules, RandomDice(seed)), SHEETS[game.id][1]
    test = chance.choice(
        game.combat(rules).tests_for(Combatant(id=1, name="", side="", sheet=hero, status=None))
    )
    blast = AbilityEntry(name="Blast", targets="foes", reach="Faraway", test=test, damage="2d4+1")
    table = Table(game.id, ("Ann",), 2, RandomDice(seed), (replace(hero, abilities=(Ability(blast),)), foe))
    if not table.state.round:
        table.do(Begin())
    table.do(GiveTurn(1))
    if hindered:
        table.do(Afflict(chance.choice([1, 2]), "Weakened", 3, modifier=-1))
    posts, who = table.fight.rules, table.state.combatants[1]
    move = chance.choice(
        [
            each.key
            for each in posts.own_moves(table.state, who)
            if each.key.startswith(("attack", "ability:B"))
        ]
    )
    action = Several(tuple(map(posts.allowed, posts.actions(table.state, who, Plan(move, 2)))))

    def decide(dice, _=True):
        return decide_step(table.combat, table.state, action, dice, None, True)

    by_app = decide(app := StepDice(RandomDice(seed)))
    faces = {request.key: throw.faces for request, throw in app.made}

    pending, line = PendingStep(decide, GivenDice(), called_rolls("everyone", ())), ""
    while missing := pending.read(line).missing:
        line += "".join(f" {face}" for face in faces[missing[0].key])
    assert pending.roll_the_rest(pending.read(line)).events == by_app.events

    own = [(request, throw) for request, throw in app.made if request.key.who == 1]
    rolls = (
        PostedRoll(
            request.as_roll(throw).total, dice=request.dice, faces=throw.faces, purpose=posts.purpose(request)
        )
        for request, throw in own
    )
    posting(table, move, *rolls)
    theirs = [throw for request, throw in app.made if request.key.who != 1]
    assert decide(PostedDice(GivenDice(), PostedRolls(table.fight), theirs)).events == by_app.events


def test_a_bare_roll_gets_a_second_die_if_its_roller_is_weakened_before_the_round_is_resolved():
    table = Table("west-sector", ("Ann Vex",), 1, Steady(d20=18, d4=1))
    table.paste("Ann Vex:\nAnn swings the wrench at Guard. Init 2, attack 4, dmg 4\n")
    table.do(Afflict(1, "Weakened", 3))
    assert table.resolve().thrown(1, "attack") == [(4, 18)]


def test_a_bare_total_is_set_aside_if_a_die_is_lost_before_the_round_is_resolved():
    table = Table("roles", ("Ann Vex",), 1, Steady(d6=2), SHEETS["roles"])
    table.paste("Ann Vex:\nAnn attacks Guard. Fighter: 17\n")
    table.do(Hurt(1, "1", False))
    assert table.resolve().thrown(1, "attack") == [(2, 2, 2)]


@pytest.mark.parametrize("game_id", THREADS)
def test_the_players_see_every_result_of_a_resolved_round(game_id):
    table = Table(game_id).paste(THREADS[game_id]).resolve()
    assert len(player_view(table.record, table.game.health, set(NAMES)).results) > 4
