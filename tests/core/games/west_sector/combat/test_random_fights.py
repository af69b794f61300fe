from collections import Counter
from contextlib import suppress
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from rolecall.dice.sources import RandomDice
from rolecall.errors import RuleError
from rolecall.fight import actions
from rolecall.fight.events import LogLine, RoundBegan
from rolecall.gamekit.actions import Afflict, Heal, Hurt, Lift, UseAbility
from rolecall.games.west_sector.checks import Adjustments
from rolecall.games.west_sector.combat import actions as deeds
from rolecall.games.west_sector.combat.rules import WestSectorCombat
from rolecall.games.west_sector.combat.state import SPOTS, Scene
from rolecall.games.west_sector.content import WeaponEntry
from rolecall.games.west_sector.sheet import HP
from rolecall.games.west_sector.sheet_edits import with_override
from tests.core.fight.scripted import ScriptedFight, plan_override
from tests.core.games.west_sector.helpers import (
    CONTENT,
    GAME,
    GUN,
    adept,
    effect,
    foes,
    hero,
    monster,
    party,
)

BLEEDING = (effect("Ongoing Damage", 0, "CON", costs_action=True),)
CAST = (
    party(sheet=hero("Bounty Hunter", armour=4, effects=BLEEDING)),
    party("Bo", hero("Technician", carries=["Lightsaber", "Blaster rifle"], level=3, hp=5)),
    party(
        "Cy",
        adept(
            "Makashi",
            *(each.name for each in CONTENT.powers),
            carries=("Lightsaber", "Blaster pistol", "Heavy blaster pistol"),
        ),
    ),
    party("Dog", monster()),
    foes(sheet=monster(2, effects=BLEEDING), count=2),
    foes("Wasp", monster(5, attacks=(GUN, WeaponEntry(name="Sting", inflicts="Ongoing Damage")))),
)


def possible(table, rng):
    """One action of every type, most of them by whoever is to act."""
    state, pick = table.state, rng.choice
    other = pick(state.lineup())
    actor = table.combat.current(state) or other
    own = {"who": actor.id, "overruled": rng.random() < 0.6, "end_turn": rng.random() < 0.6}
    weapon = pick(["", *(each.name for each in actor.sheet.weapons)])
    terms = Adjustments(pick(["STR", "WIS"]), rng.randint(-3, 3), pick(["", "advantage", "disadvantage"]))
    ailment = pick([each.name for each in CONTENT.conditions])
    return [
        deeds.Attack(**own, target=other.id, weapon=weapon),
        deeds.Attack(**own, target=other.id, weapon=weapon, feature="Armour systems", terms=terms),
        deeds.Attack(**own, target=other.id, weapon=weapon, off_hand=pick(["Blaster pistol", weapon])),
        deeds.TakeAim(**own, target=other.id, weapon=weapon),
        deeds.TakeForm(**own, form=pick(["Makashi", "Sii-Cho"])),
        deeds.DeclareDuel(actor.id, other.id),
        deeds.EndDuel(other.id),
        deeds.Exchange(**own, style=pick(["", "Press"])),
        *(
            UseAbility(actor.id, each.entry, (other.id,), own["overruled"])
            for each in table.combat.abilities_of(actor.sheet)
        ),
        deeds.Move(**own, spot=rng.randrange(SPOTS)),
        deeds.Reload(**own, weapon=weapon),
        deeds.Attempt(**own, terms=terms, against=other.id),
        deeds.Aid(**own, target=other.id),
        deeds.ShakeOff(**own, effect=ailment),
        deeds.Recover(who=other.id, overruled=True),
        deeds.TakeCover(other.id, not other.status.cover),
        Afflict(other.id, ailment, rng.randint(0, 2), pick(["", "CON"]), pick([True, False])),
        Lift(other.id, ailment),
        Hurt(other.id, pick(["d6", "30", "d4-3"]), pick([True, False])),
        Heal(other.id, pick(["d6", "30"])),
        *[actions.EndTurn(), actions.Reorder(tuple(rng.sample(state.order, len(state.order))))] * 3,
        actions.Return(other.id) if other.left else actions.Leave(other.id),
        actions.ChangeSide(other.id, pick(["Party", "Foes"])),
        actions.Join((foes("Latecomer", monster(hp=None)),)),
        actions.Amend(other.id, with_override(other.sheet, HP, pick([None, 3, 25]))),
        actions.SetScene(Scene(pick([True, False]))),
    ]


def random_fight(seed):
    """The table, and its state after each step."""
    rng, table = Random(seed), ScriptedFight(GAME.id, Scene(), *CAST, begin=False)
    states = [table.state]
    table.do_at_random(actions.Begin(), seed)
    for _ in range(80):
        states[table.record.position :] = [table.state]
        last, dice = table.record.last, RandomDice(rng.getrandbits(32))
        with suppress(RuleError):
            if last.outcomes and rng.random() < 0.3:
                call = rng.choice(last.outcomes)
                ruling = rng.choice(list(call.choices) or [0, 2, 40])
                table.record.append(plan_override(table.record, {call.key: ruling}, dice))
            elif table.record.position > 1 and rng.random() < 0.05:
                table.undo()
            else:
                table.record.append(table.record.plan(rng.choice(possible(table, rng)), dice))
    states[table.record.position :] = [table.state]
    return table, states


def fights(test):
    return settings(max_examples=25)(given(st.integers(0, 2**32).map(random_fight))(test))


def test_random_fights_draw_on_every_type_of_action():
    table, _ = random_fight(0)
    assert set(map(type, possible(table, Random(0)))) > set(WestSectorCombat.action_types)


@fights
def test_hp_stays_within_zero_and_the_maximum(played):
    for state in played[1]:
        for each in state.lineup():
            assert 0 <= each.sheet.hp <= each.sheet.max_hp
            assert not (each.sheet.dead and each.sheet.hp)


@fights
def test_undoing_everything_passes_through_each_state_and_restores_the_start(played):
    table, states = played
    for earlier in reversed(states[:-1]):
        table.undo()
        assert table.state == earlier
    assert table.state == ScriptedFight(GAME.id, Scene(), *CAST, begin=False).state


@fights
def test_a_duel_always_has_two_duellists_who_are_in_the_fight(played):
    for state in played[1]:
        for each in (each for each in state.lineup() if each.status.duel):
            assert state.combatants[each.status.duel.opponent].status.duel.opponent == each.id
            assert (each.sheet.hp > 0, each.left) == (True, False)


@fights
def test_stored_events_rebuild_the_same_state(played):
    assert played[0].reread().state == played[0].state


@fights
def test_ongoing_damage_never_fires_twice_in_a_round(played):
    record, standing, fired, number = played[0].record, [], Counter(), 0
    for step in record.steps[: record.position]:
        standing[len(standing) - step.overrides :] = [step]
    for event in (event for step in standing for event in step.events):
        number = event.number if isinstance(event, RoundBegan) else number
        if isinstance(event, LogLine) and event.text.startswith("Ongoing Damage opens"):
            fired[number, event.text] += 1
    assert set(fired.values()) == {1}
