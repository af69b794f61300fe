import pytest

from rolecall.dice.sources import RandomDice
from rolecall.exchange.posts.writing import roll_slots, write_post
from rolecall.fight.posts import Plan
from rolecall.fight.record import FightRecord, set_up
from rolecall.games.west_sector.combat.state import Scene
from rolecall.games.west_sector.ships.actions import Fire, Order, Repair
from tests.core.gamekit.posts.helpers import Steady, Table
from tests.core.games.west_sector.helpers import GAME
from tests.core.games.west_sector.ships.helpers import (
    CAM,
    CREW,
    PIA,
    REN,
    RIVAL,
    battle,
    crewed,
    dogfight,
    enemy,
)


def test_each_post_can_post_its_own_actions_at_the_right_targets():
    table = battle()
    posts, state = GAME.post_rules(table.combat), table.state
    aims = {
        name: {
            move.title: [each.name for each in posts.targets(state, table[name], move)]
            for move in posts.moves(state, table[name])
            if move.key.startswith(("ship", "attack")) and "repair" not in move.key
        }
        for name in ("Cam", "Opal", "Pia", "Gus")
    }
    assert aims == {
        "Cam": {"Give an order": ["Opal", "Pia", "Gus"]},
        "Opal": {"Boost the shield": [], "Boost a Gunner": ["Gus"]},
        "Pia": {"Evade": [], "Line up": [], "Flee": []},
        "Gus": {"Fire": ["Patrol fighter"]},
    }
    assert posts.actions(state, table["Cam"], Plan("ship:order", PIA)) == [Order(who=CAM, member=PIA)]
    assert [each.goal for each in posts.slots(state, table["Cam"], Plan("ship:order"))] == ["under CHA 10"]


def test_a_lone_pilot_posts_a_repair_beside_a_shot_and_the_ships_tests():
    table = dogfight(ship_die=4)
    posts, plan = GAME.post_rules(table.combat), Plan("ship:fire", RIVAL, ("ship:repair",))
    given = table.state, table["Ren"], plan
    assert [each.purpose for each in posts.slots(*given)] == ["initiative", "test", "attack", "defence"]
    assert posts.side_actions(*given, "before") == [Repair(who=REN)]
    assert posts.actions(*given) == [Fire(who=REN, target=RIVAL)]


THREAD = """
[b]Gus:[/b]
Gus fires at the Raider.
Fire: 1d20 ⇒ 3

[b]Pia:[/b]
Pia tries to evade.
Initiative: 1d20 ⇒ 4
Evade: 1d20 ⇒ 5

[b]Opal:[/b]
Opal boosts the shield.
Boost: 1d20 ⇒ 6

[b]Cam:[/b]
Cam gives Gus an order.
Order: 1d20 ⇒ 18
"""


def test_a_pasted_thread_plays_the_crews_round_with_their_own_dice():
    table = Table(GAME.id, tuple(CREW), dice=Steady(d20=19, d4=1))
    entrants = (*crewed("Mule", "Freighter", CREW, shield_die=4), enemy("Raider"))
    table.record, table.players = (
        FightRecord(table.combat, set_up(table.combat, Scene(), entrants, None)),
        {2, 3, 4, 5},
    )
    table.paste(THREAD).resolve()
    assert table.asked == []
    for said in (
        "Cam gives Gus an order. Failure.",
        "Mule's Shield die rises to d6",
        "Mule defends with Advantage",
        "Raider takes a hit",
        "Raider fires at Mule",
    ):
        assert said in table.log


def test_the_thread_waits_on_a_crew_and_not_on_their_ship():
    table = Table(GAME.id, tuple(CREW), dice=Steady(d20=19, d4=1))
    entrants = (*crewed("Mule", "Freighter", CREW), enemy("Raider"))
    table.record = FightRecord(table.combat, set_up(table.combat, Scene(), entrants, None))
    table.players = {1, 2, 3, 4, 5}
    assert {each.name for each in table.fight.waiting_on} == set(CREW)


@pytest.mark.parametrize("name", CREW)
def test_a_crew_members_own_post_offers_their_actions_and_reads_back(name):
    table = Table(GAME.id, tuple(CREW), dice=Steady(d20=19, d4=1))
    entrants = (*crewed("Mule", "Freighter", CREW, shield_die=4), enemy("Raider"))
    table.record = FightRecord(table.combat, set_up(table.combat, Scene(), entrants, None))
    table.players = {2, 3, 4, 5}
    table.paste(THREAD).resolve()
    rules, fighter = table.fight.rules, next(each for each in table.state.lineup() if each.name == name)
    ((title, state),) = rules.stations(name, fighter.sheet, {"Mule": entrants[0].sheet}).items()
    who = state.combatants[1]
    moves = [each for each in rules.moves(state, who) if each.key.startswith("ship:")]
    assert title == f"{CREW[name]} of Mule"
    assert moves == [each for each in rules.moves(table.state, fighter) if each.key.startswith("ship:")]
    for move in moves:
        rolled = roll_slots(rules.slots(state, who, Plan(move.key)), RandomDice(1))
        target = "Raider" if move.aims == "foe" else "Gus"
        (post,) = table.read(write_post(rules, state, Plan(move.key), target, "", rolled, "text"))
        assert (post.who, post.plan.move, table.fight.count_doubts(post)) == (fighter.id, move.key, 0)
