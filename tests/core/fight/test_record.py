from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rolecall.errors import RuleError
from rolecall.fight.actions import EndTurn, Finish, Join, Leave, Narrate, Reorder, Return, SetScene
from rolecall.games.roles.combat.actions import Attack, Healing
from tests.core.games.roles.helpers import Fight, foe, hero, role, scene


@pytest.fixture
def won():
    fight = Fight(hero("Ann", role(dice=2)), foe("Orc", role(dice=1)))
    fight.attack("Orc", 6, 6, 1)
    return fight


def test_an_override_replaces_the_result_without_new_dice_and_says_so(won):
    won.override(winner="lose")
    assert (won.left("Ann", "Orc"), won.verdict, won.turn) == ([1, 1], None, "Orc")
    assert "GM override" in won.said


def test_overrides_add_up_and_can_be_taken_back(won):
    by_the_dice = won.state
    won.override(winner="lose")
    won.override(loss=2)
    assert won.left("Ann", "Orc") == [0, 1]
    won.override(winner="win", loss=1)
    assert won.state == by_the_dice


def test_a_step_with_no_result_cannot_be_overridden(won):
    won.do(Narrate("Dust settles."))
    with pytest.raises(RuleError, match="no result"):
        won.override(winner="tie")


def test_redo_restores_the_same_dice_until_another_step_is_taken(won):
    end = won.state
    won.undo()
    assert (won.left("Orc"), won.turn) == ([1], "Ann")
    won.redo()
    assert won.state == end
    won.undo()
    won.do(EndTurn())
    assert (won.record.undone, won.left("Orc")) == (None, [1])


MOVES = ["attack"] * 5 + ["override"] * 2 + ["pass", "join", "leave", "reorder", "amend", "scene"]


def move(fight, kind, random):
    someone = random.choice(fight.state.lineup())
    if kind == "attack" and fight.turn:
        ours = fight[fight.turn]
        theirs = random.choice(fight.combat.foes(fight.state, ours))
        using, against = (random.choice(each.sheet.usable).name for each in (ours, theirs))
        fight.do_at_random(Attack(ours.id, using, theirs.id, against, True), random.randrange(1000))
    elif kind == "override" and fight.record.last.outcomes:
        fight.override(winner=random.choice(["win", "tie", "lose"]), loss=random.randrange(4))
    elif kind == "pass" and fight.turn:
        fight.do(EndTurn())
    elif kind == "join":
        fight.do(Join((foe("Orc", role(dice=2)),)))
    elif kind == "leave":
        fight.do(Return(someone.id) if someone.left else Leave(someone.id))
    elif kind == "reorder":
        fight.do(Reorder(tuple(random.sample(fight.state.order, len(fight.state.order)))))
    elif kind == "amend":
        change = random.choice([{"lost": 0}, {"lost": 2}, {"tools": "lost"}, {"tools": "held"}])
        fight.amend(someone.name, "Fighter", **change)
    elif kind == "scene":
        fight.do(SetScene(scene("Vehicle", flips={"Fighter": True})))


@st.composite
def fights(draw):
    """A finished fight, and its state at the start and after each step."""
    random = draw(st.randoms(use_true_random=True))
    ann, bo = hero("Ann", role(), role("Chef", 3), vehicle="Pod"), hero("Bo", role(dice=2))
    options = {"roles.tie_dice": random.choice(["fight", "round"])}
    fight = Fight(ann, bo, foe("Orc", role(dice=2), count=2), options=options)
    states = {0: fight.record.history[0].after, 1: fight.state}
    for kind in random.choices(MOVES, k=30):
        move(fight, kind, random)
        states[fight.record.position] = fight.state
    fight.do(Finish({3: "Captured"}, Healing(1)))
    return fight, [*states.values(), fight.state]


quick = settings(max_examples=40)


@quick
@given(fights())
def test_undoing_everything_passes_through_each_state_back_to_the_start(played):
    fight, states = played
    for state in reversed(states[:-1]):
        fight.undo()
        assert fight.state == state
    assert fight.record.last is None


@quick
@given(fights())
def test_stored_steps_rebuild_every_state(played):
    fight, states = played
    reread = fight.reread()
    for reread.position, state in enumerate(states):
        assert reread.state == state


@quick
@given(fights())
def test_nobody_attacks_twice_in_a_round_or_shares_a_name(played):
    fight, states = played
    attacks = Counter(
        (before.round, step.action["attacker"])
        for before, step in zip(states, fight.record.steps, strict=False)
        if step.action["type"] == "Attack" and not step.overrides
    )
    assert set(attacks.values()) <= {1}
    assert len(set(fight.order)) == len(fight.order)
