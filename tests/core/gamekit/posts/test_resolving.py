import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rolecall.dice.sources import RandomDice
from rolecall.errors import RuleError
from rolecall.exchange.posts.writing import roll_slots
from rolecall.fight.actions import EndTurn, Entrant, Hide, Join, Narrate
from rolecall.fight.correction import Correction
from rolecall.fight.posts import Plan, Post, PostedRoll
from rolecall.gamekit.actions import Hurt
from rolecall.games.west_sector.combat.actions import TakeCover
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from tests.core.gamekit.posts.helpers import NAMES, SHEETS, THREADS, Steady, Table
from tests.core.games.west_sector import helpers as west
from tests.games import GAMES

CRITICAL, WEST = "encounter-critical", "west-sector"
TWO = ("Ann Vex", "Bob")


def critical(*initiative, heroes=TWO, guards=2, **faces):
    """Whatever is not posted hits at 50, fails to save, and deals its most."""
    return Table(CRITICAL, heroes, guards, Steady(**{"d100": 50} | faces), begin=initiative)


def hp(table, who):
    return table.game.health(table.state.combatants[who].sheet).now


@pytest.mark.parametrize("game_id", THREADS)
def test_a_post_plays_nothing_and_a_round_is_one_step_to_undo(game_id):
    table = Table(game_id)
    before = table.state
    assert table.paste(THREADS[game_id]).restart().state == before
    assert (len(table.fight.inbox.posts), table.fight.waiting_on) == (4, [])
    table.resolve().restart()
    assert (table.asked, table.fight.inbox.round, table.fight.inbox.posts) == ([], 2, ())
    table.record.position -= 1
    assert (table.state, len(table.fight.inbox.posts)) == (before, 4)


def test_a_later_post_replaces_the_earlier_and_the_rest_are_waited_on():
    table = Table("roles").paste("Bob: Fighter 14 at Guard 1").paste("Bob: Thief: 9 at Guard 2")
    assert [post.plan for post in table.fight.inbox.posts] == [Plan("attack:Thief", 6)]
    assert table.fight.waiting_line() == "Round 1: waiting on Ann Vex, Cyra Dune and Old Dag."


def test_the_posted_save_meets_a_foe_who_strikes_first():
    table = critical(1, 9, heroes=TWO[:1], guards=1).paste("Ann: Sword. Melee 99, Save 12")
    assert (hp(table.resolve("Wave off"), 1), table.thrown(1, "save")) == (26, [(12,)])
    assert "Rolecall rolled" not in table.log


def test_a_second_blow_meets_a_fresh_save_and_the_report_says_so():
    table = critical(1, 9, 8, heroes=TWO[:1]).paste("Ann: Sword at Guard 1. Melee 90, Save 12").resolve()
    assert (hp(table, 1), table.thrown(1, "save")) == (18, [(12,), (50,)])
    assert "Rolled by the GM: Ann Vex (Saving Throw)" in table.report()


def test_combined_skills_use_their_posted_rolls():
    hero = replace(
        SHEETS[CRITICAL][0], overrides=SHEETS[CRITICAL][0].overrides | {"Command Matter": 40, "Seduce": 40}
    )
    table = Table(CRITICAL, TWO, 1, Steady(d100=50), (hero, SHEETS[CRITICAL][1]), begin=(5, 1, 9))
    table.paste("Ann: I disarm him with my sword. Melee 10, Command Matter 20, damage 2, save 77")
    table.paste("Bob: I seduce the guard to take the blow. Seduce 15, Save 16")
    table.dice = Steady(d100=50, d2=2)
    table.resolve()
    assert "Guard, seduced, takes the blow in place of Bob." in table.log
    assert table.state.combatants[3].status.dropped == ("Sword",)
    assert (table.thrown(1, "combo"), table.thrown(2, "save combo"), hp(table, 2)) == ([(20,)], [(15,)], 30)


@pytest.mark.parametrize("begun", [False, True])
def test_posted_initiative_sets_the_order_even_if_the_round_has_begun(begun):
    table = Table(WEST, TWO, 1, Steady(d20=15), begin=(2, 19) if begun else None)
    table.do(Narrate("Alarms ring."))
    table.paste("Ann: wrench. init 19, attack 15\nBob: wrench. init 2, attack 15").resolve().restart()
    story = table.report()
    assert story.index("Bob attacks") < story.index("Guard attacks") < story.index("Ann Vex attacks")
    assert (table.thrown(1, "initiative"), table.log.count("Alarms ring.")) == ([(19,)], 1)
    assert table.combat.is_paused(table.state)


def test_initiative_that_comes_too_late_is_not_used_and_the_log_says_so():
    table = Table(WEST, TWO, 1, Steady(d20=15), begin=(2, 19))
    table.do(EndTurn())
    table.paste("Bob: wrench. init 2, attack 15").resolve()
    assert "posted initiative is not used" in table.log


def test_a_posted_die_is_the_first_of_two_when_the_test_turns_out_to_have_an_edge():
    table = Table(WEST, TWO[:1], 1, Steady(d20=4), begin=(2,))
    table.do(TakeCover(2, True))
    table.paste("Ann: I shoot. Attack: 1d20 ⇒ 3").resolve()
    assert table.thrown(1, "attack") == [(3, 4)]


def test_someone_out_of_reach_steps_up_or_else_the_gm_is_asked():
    table = Table(WEST, TWO[:1], 1, Steady(d20=4), (west.hero(), west.monster(attacks=(west.GUN,))))
    table.paste("Ann: I fall back. init 1").resolve()
    table.paste("Ann: wrench! init 1, attack 2, damage 5").resolve("Allow it")
    assert "melee needs Close" in table.asked[0].text
    assert hp(table, 2) == 15


def test_a_pool_that_has_shrunk_keeps_the_first_of_its_posted_dice():
    table = Table("roles", TWO[:1], 1, Steady(d6=1)).paste("Ann: Fighter 4d6 : 6, 5, 4, 3, total 18")
    table.do(Hurt(1, "1"))
    assert table.resolve().thrown(1, "attack") == [(6, 5, 4)]


def test_the_posted_role_defends_and_an_inappropriate_one_needs_the_gm():
    table = Table("roles", TWO[:1], 1, Steady(d6=1))
    table.paste("Ann: Fighter: 20. I defend with Chef. Defence: 2d6 ⇒ (6, 6) = 12").resolve("Allow it")
    assert "Guard attacks Ann Vex: Gangster against Chef." in table.log
    assert (table.thrown(1, "defence"), table.combat.is_over(table.state)) == ([(6, 6)], True)


def test_an_impossible_roll_is_not_used():
    table = critical(9, 1, heroes=TWO[:1], guards=1, d8=3).paste("Ann: sword. Melee 10, Damage 41, Save 5")
    assert hp(table.resolve(), 2) == 17
    assert "does not fit d8" in table.log


@pytest.mark.parametrize(("guards", "asked"), [(2, 0), (3, 1)])
def test_a_new_target_is_asked_for_only_if_there_is_a_choice(guards, asked):
    table = critical(*(9, 8, 3, 2, 1)[: 2 + guards], guards=guards)
    table.do(Hurt(3, "19", protected=False))
    table.paste("Ann: sword at Guard 1. Melee 10, damage 8\nBob: sword at Guard 1. Melee 11, damage 6")
    table.resolve(*[f"Guard {guards}"] * asked)
    assert (len(table.asked), hp(table, 3), hp(table, 2 + guards)) == (asked, 0, 14)


def test_a_standing_order_lasts_and_gives_way_to_a_post():
    table = critical(9, 8, 2, 1)
    table.store(replace(table.fight.inbox, orders={1: Plan("attack:Longbow", 4), 2: Plan("hold")}))
    table.resolve().restart().paste("Bob: sword at Guard 1. Melee 90").resolve()
    assert table.log.count("Ann Vex attacks Guard 2 with Longbow") == 2
    assert (table.log.count("Bob is not engaged"), table.log.count("Bob attacks")) == (1, 1)


def test_a_choice_that_a_player_owes_holds_up_nobody_else():
    table = critical(9, 8, 2, 1)
    table.paste(
        "Ann: I grapple Guard 1. Melee 10, Feat 30, damage 2\nBob: sword at Guard 2. Melee 10, damage 6"
    )
    table.resolve().restart()
    assert (table.asked, hp(table, 4), table.fight.inbox.round) == ([], 14, 2)
    assert "Guard 2 attacks" in table.log
    assert "Ann Vex, choose with your next post: Immobilize; Attack unarmed" in table.report()
    table.do(Narrate("The GM muses."))
    assert [each.id for each in table.combat.choosers(table.state)] == [1]
    table.paste("Ann: I pin him. Feat 95").resolve()
    assert "Ann Vex immobilizes Guard 1" in table.report()
    assert table.thrown(1, "feat") == [(30,), (95,)]


def test_the_gm_is_asked_for_an_owed_choice_that_the_next_post_does_not_make():
    table = critical(9, 1, heroes=TWO[:1], guards=1).paste("Ann: I grapple. Melee 10, Feat 30").resolve()
    assert "Ann Vex attacks Guard unarmed" in table.paste("Ann: Feat 95").resolve("Attack unarmed").log


def test_a_choice_can_be_posted_in_advance():
    table = critical(9, 1, heroes=TWO[:1], guards=1)
    table.paste("Ann: I grapple and pin him. Melee 10, Feat 30").resolve()
    assert (table.state.combatants[2].status.grip.immobilized, table.state.round) == (True, 2)


def test_a_possible_fumble_is_put_to_the_gm():
    table = critical(9, 1, heroes=TWO[:1], guards=1).paste("Ann: sword. attack: 00").resolve("Confirm")
    assert "a fumble!" in table.report()


@pytest.mark.parametrize(
    ("answer", "fights", "named"),
    [("Wait in hiding", 0, 0), ("Fight unseen", 1, 0), ("Come out and fight", 1, 1)],
)
def test_the_gm_decides_what_a_hidden_foe_does(answer, fights, named):
    table = Table("roles", TWO, 1, Steady(d6=3))
    table.do(Join((Entrant("Lurker", "Foes", SHEETS["roles"][1]),), hidden=True))
    table.resolve(answer)
    assert ("Lurker attacks" in table.log, "Lurker" in table.report()) == (fights, named)


def test_posts_use_the_names_that_the_players_know():
    table = Table("roles")
    table.do(Hide((5,)))
    assert table.read("Bob: Fighter 14 at Guard 1")[0].plan.target == 6


def test_reinforcements_between_rounds_do_not_lose_the_inbox():
    table = Table(WEST, TWO, 1, Steady(d20=15)).resolve().paste("Ann: wrench at the guard. init 2, attack 3")
    table.do(Join((Entrant("Brute", "Foes", west.monster()),)))
    assert (table.resolve().thrown(1, "attack")[-1], table.fight.inbox.round) == ((3,), 3)


@pytest.mark.parametrize("game_id", THREADS)
def test_every_step_of_a_resolved_round_replays_for_a_correction(game_id):
    table = Table(game_id).paste(THREADS[game_id]).resolve().restart()
    replay = Correction(table.record, 1, RandomDice(9)).replay()
    assert ([each.reason for each in replay.steps if each.reason or each.new_rolls], replay.state) == (
        [],
        table.state,
    )


def test_a_post_that_is_nobodys_must_be_settled_first():
    with pytest.raises(RuleError, match="whose the post by Zed is"):
        Table("roles").paste("Zed Request: [4d6] Roll: [6, 4, 2, 6] Result: 18").resolve()


@pytest.mark.parametrize("game_id", THREADS)
@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.integers(0, 10**6))
def test_any_plans_resolve_one_round_at_a_time(game_id, seed):
    game, pick = GAMES[game_id], random.Random(seed)
    hero = game.generate(Rules(game.shipped), RandomDice(seed))
    table = Table(game_id, NAMES[:3], 2, RandomDice(seed), (hero, SHEETS[game_id][1]))
    for number in range(1, 5):
        fight, posts, orders = table.fight, [], {}
        if table.combat.is_over(table.state):
            break
        assert fight.inbox.round == number
        for who in fight.posters:
            moves, extras = fight.rules.moves(table.state, who), fight.rules.extras(table.state, who)[:10]
            move = pick.choice([each for each in moves if not each.key.startswith("try")] + moves[-3:])
            chosen = tuple(each.key for each in pick.sample(extras, min(len(extras), pick.randint(0, 2))))
            plan = Plan(move.key, pick.randint(0, 5), chosen, pick.choice(["", "A throw"]))
            rolled = roll_slots(fight.slots(Post(who.id, plan)), table.dice)
            rolls = tuple(PostedRoll(made.total, purpose=slot.purpose) for slot, made in rolled)
            if pick.random() < 0.7:
                posts.append(Post(who.id, plan, rolls, "Prose"))
            else:
                orders[who.id] = plan
        table.usual_answer = pick.randint(0, 2)
        table.store(replace(fight.with_posts(posts), orders=orders))
        report = table.resolve().restart().report()
        if table.state.round < number:  # a choice that was owed from the round before has won the fight
            assert table.combat.is_over(table.state)
            break
        assert report.startswith(f"The docks: round {number}\n")
