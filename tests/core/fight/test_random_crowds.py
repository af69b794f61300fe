"""What holds of any crowded fight, in every game."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rolecall.dice.sources import GivenDice, RandomDice
from rolecall.errors import RuleError
from rolecall.fight.actions import Begin, EndTurn, Entrant, GiveTurn, Join, PlayTurns, Several, Withdraw
from rolecall.fight.correction import Correction, aimed_at
from rolecall.fight.events import LogLine
from rolecall.fight.pending import PendingStep, called_rolls
from rolecall.fight.record import decide_step
from rolecall.fight.short_log import paragraphs
from rolecall.fight.throws import StepDice
from rolecall.gamekit.abilities import TARGETS, AbilityEntry
from rolecall.gamekit.actions import Afflict, Heal, Hurt, UseAbility
from rolecall.packs.rules import Rules
from tests.core.fight.scripted import ScriptedFight
from tests.games import FIGHTING

pytestmark = pytest.mark.parametrize("game", FIGHTING.values(), ids=FIGHTING)
SEEDS = st.integers(0, 10**6)


def start(game, chance):
    rules, dice = Rules(game.shipped), RandomDice(chance.random())
    _, foe = chance.choice(list(game.bestiary(rules))[:12] or [("", game.generate(rules, dice))])
    entrants = [Entrant(name, "Party", game.generate(rules, dice), name) for name in ("Ann", "Bo", "Cy")]
    scene = chance.choice([game.tactics(rules).plain_scene(), game.combat(rules).scene_type()])
    table = ScriptedFight(
        game.id, scene, entrants[0], Entrant("Boss", "Foes", game.generate(rules, dice)), begin=False
    )
    table.do_at_random(Join((*entrants[1:], Entrant("Orc", "Foes", foe, count=3))), chance.random())
    table.do_at_random(Begin(), chance.random())
    return table


def any_action(table, chance):
    combat, state = table.combat, table.state
    waiting = [each.id for each in combat.waiting(state)]
    active = [each for each in state.lineup() if combat.is_active(each)]
    one, group = chance.choice(active), [each.id for each in chance.sample(active, 2)]
    ability = AbilityEntry(
        name="Trick",
        targets=chance.choice(list(TARGETS)),
        test=chance.choice(["", *combat.tests_for(one)[:1]]),
        damage=chance.choice(["", "d2"]),
        healing=chance.choice(["", "d2"]),
        condition=chance.choice(["", "Hexed"]),
    )
    condition = chance.choice(["Hexed", *(each.name for each in combat.content.conditions)])
    return chance.choice(
        [
            *[PlayTurns(tuple(waiting[: chance.randint(1, 4)]))] * 4,
            PlayTurns(tuple(chance.sample(waiting, 1)), tuple(group)),
            EndTurn(),
            GiveTurn(chance.choice(waiting)),
            Several(tuple(Hurt(who, "d2") for who in group)),
            Heal(chance.choice(state.order), "d4"),
            Afflict(
                one.id, condition, 2, combat.usual_ending_test(condition), modifier=chance.randint(-1, 1)
            ),
            UseAbility(one.id, ability, tuple(group), overruled=True),
            combat.test_action(one, combat.tests_for(one)[0], 0)
            if combat.tests_for(one)
            else Withdraw((one.id,)),
        ]
    )


def played(game, chance, steps=14):
    """Returns a fight of random steps. Only PlayTurns is sure to be allowed, and it must be."""
    table = start(game, chance)
    for _ in range(steps):
        if table.verdict:
            break
        action = any_action(table, chance)
        try:
            step = table.do_at_random(action, chance.random())
        except RuleError:
            assert not isinstance(action, PlayTurns)
        else:
            assert all(each.sentences or each.round for each in paragraphs(step, table.state))
    return table


def told(record):
    events = (event for each in record.history for event in each.step.events)
    return [each for each in events if isinstance(each, LogLine) and each.kind != "correction"]


@settings(max_examples=15)
@given(SEEDS)
def test_playing_turns_is_always_legal_and_needs_no_overruling(game, seed):
    table = played(game, random.Random(seed), 30)
    steps = (each for each in table.record.steps if each.action["type"] == "PlayTurns")
    assert all(getattr(event, "kind", "") != "overrule" for step in steps for event in step.events)


@settings(max_examples=15)
@given(SEEDS)
def test_a_correction_that_changes_nothing_rolls_nothing_and_changes_nothing(game, seed):
    table = played(game, chance := random.Random(seed))
    state, lines = table.state, told(table.record)
    correction = Correction(table.record, chance.randint(1, table.record.position), GivenDice())
    table.record.append(correction.as_step(correction.replay()))
    assert (table.state, told(table.record)) == (state, lines)


@settings(max_examples=15)
@given(SEEDS)
def test_any_correction_is_what_was_shown_reads_back_from_storage_and_undoes(game, seed):
    table = played(game, chance := random.Random(seed))
    for _ in range(2):
        state, dice = table.state, RandomDice(chance.random())
        correction = Correction(table.record, chance.randint(2, len(table.record.history) - 1), dice)
        for request, _ in correction.replay().rolls:
            correction.set_throw(request.rolled(dice))
        for actor, target in aimed_at(correction.original.step)[:1]:
            correction.set_target(actor, target, chance.choice(state.order))
        correction.removed = chance.random() < 0.2
        shown = correction.replay()
        assert correction.replay() == shown
        table.record.append(correction.as_step(shown))
        assert table.state == shown.state == table.reread().state
        assert told(table.reread()) == told(table.record)
        table.undo()
        assert table.state == state
        table.redo()


@settings(max_examples=10)
@given(SEEDS)
def test_calling_the_faces_at_the_table_gives_the_step_that_the_app_would_roll(game, seed):
    table = played(game, random.Random(seed), 3)
    if table.verdict:
        return
    action = PlayTurns(tuple(each.id for each in table.combat.waiting(table.state))[:3])

    def decide(dice, _):
        return decide_step(table.combat, table.state, action, dice, None, True)

    rolled = decide(dice := StepDice(RandomDice(seed)), True)
    is_called = called_rolls("everyone", ())
    faces, line = {throw.key: throw.faces for _, throw in dice.made}, ""
    aims = [throw for _, throw in dice.made if not is_called(throw.key)]
    pending = PendingStep(decide, RandomDice(0), is_called, aims)
    while missing := pending.read(line).missing:
        shown = missing[0]  # one that an earlier roll will make needless or change is left to the app
        is_real = len(faces.get(shown.key, ())) == len(shown.sizes)
        line += " " + " ".join(map(str, faces[shown.key])) if is_real else " ?"
    assert pending.roll_the_rest(pending.read(line)).events == rolled.events
