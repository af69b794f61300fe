"""A fight as a set-up and a list of steps, with undo, redo and overrides."""

from functools import reduce
from itertools import takewhile
from typing import Any

import msgspec
from msgspec import Struct

from rolecall.dice.sources import Dice
from rolecall.errors import RuleError
from rolecall.fight.actions import Action, Entrant, Join
from rolecall.fight.context import Rulings
from rolecall.fight.engine import AnyCombat
from rolecall.fight.events import Changed, Joined, apply
from rolecall.fight.state import AnyState, Combatant, FightState
from rolecall.fight.steps import NO_SCRIPT, Script, Setup, Step, Wave, action_of
from rolecall.fight.throws import StepDice
from rolecall.structs import replace


def decide_step(
    combat: AnyCombat,
    state: AnyState,
    action: Action,
    dice: StepDice,
    rulings: Rulings | None = None,
    paused: bool = False,
) -> Step:
    """Returns the step for an action. It keeps throws that a ruling made needless, in case of another."""
    label, events = combat.decide(state, action, dice, rulings, paused)
    plain = msgspec.to_builtins(action, str_keys=True)
    return Step(label, tuple(events), plain, tuple(dice.known.values()), rulings or {}, paused)


def set_up(
    combat: AnyCombat, scene: Struct, entrants: tuple[Entrant, ...], dice: Dice, script: Script = NO_SCRIPT
) -> Setup:
    setup = Setup(scene, decide_step(combat, FightState(scene), Join(entrants), StepDice(dice)), script)
    if len(combat.sides_left(FightRecord(combat, setup).state)) < 2:
        raise RuleError("A fight needs someone able to fight on each of two sides.")
    return setup


def with_rulings(step: Step, rulings: Rulings) -> Rulings:
    """Returns a step's rulings with new ones added.

    An amount was ruled for the outcome as it then stood, so it lapses when anything before it changes.
    """
    upheld = {each.key for each in takewhile(lambda each: each.key not in rulings, step.outcomes)}
    return {
        key: value for key, value in step.rulings.items() if key in upheld or isinstance(value, str)
    } | rulings


class Played(Struct, frozen=True, eq=False):
    """A step in a fight's history, with the states on either side of it. It links to the one before."""

    step: Step
    before: AnyState
    after: AnyState
    previous: "Played | None"
    entrances: tuple[Joined | Changed, ...]  # so far: whenever someone joined, or was hidden or revealed
    waves: frozenset[int]  # the rounds of those that have arrived so far
    place: int = 0  # in the history


class FightRecord:
    """A fight so far. It keeps the state after every step, so undo costs the same at any length.

    `steps` is everything that the GM did, and is what Undo goes back through. `history` is the fight as it
    now reads, in which overrides and corrections have taken the place of the steps that they changed.
    """

    def __init__(self, combat: AnyCombat, setup: Setup, steps: tuple[Step, ...] = ()) -> None:
        self.combat = combat
        self.setup = setup
        self.steps: list[Step] = []  # those past `position` have been undone
        self.position = 0
        empty = FightState[Any, Any, Any](setup.scene)
        start = reduce(apply, setup.opening.events, empty)
        self._latest = [Played(setup.opening, empty, start, None, _entrances(setup.opening), frozenset())]
        for step in steps:
            self.append(step)

    @property
    def latest(self) -> Played:
        return self._latest[self.position]

    @property
    def state(self) -> AnyState:
        return self.latest.after

    @property
    def history(self) -> list[Played]:
        """The steps that stand, from the opening on."""
        found = [self.latest]
        while previous := found[-1].previous:
            found.append(previous)
        return found[::-1]

    @property
    def last(self) -> Step | None:
        return self.steps[self.position - 1] if self.position else None

    @property
    def undone(self) -> Step | None:
        return self.steps[self.position] if self.position < len(self.steps) else None

    @property
    def entrances(self) -> tuple[Joined | Changed, ...]:
        """Each event so far in which someone joined, or was hidden or revealed."""
        return self.latest.entrances

    @property
    def waves_to_come(self) -> list[Wave]:
        """The encounter's reinforcements that have not arrived: one wave for each round, earliest first."""
        due: dict[int, tuple[Entrant, ...]] = {}
        present = {each.character_id for each in self.state.combatants.values()} - {None}
        for wave in self.setup.script.waves:
            if wave.round not in self.latest.waves:
                absent = tuple(each for each in wave.entrants if each.character_id not in present)
                due[wave.round] = due.get(wave.round, ()) + absent
        return [Wave(round, entrants) for round, entrants in sorted(due.items()) if entrants]

    def after(self, step: Step) -> AnyState:
        return self._played(step).after

    def append(self, step: Step) -> None:
        self._latest[self.position + 1 :] = [self._played(step)]
        self.steps[self.position :] = [step]
        self.position += 1

    def plan(self, action: Action, dice: Dice) -> Step:
        """Decides an action without taking it."""
        return decide_step(self.combat, self.state, action, StepDice(dice))

    def decide_override(self, rulings: Rulings, dice: StepDice, paused: bool = False) -> Step:
        """Decides the last step again with the GM's rulings. `dice` should hold the faces that it had."""
        last, before = self.latest.step, self.latest.before
        if not (self.latest.previous and last.outcomes):
            raise RuleError("The last step has no result to override.")
        action = action_of(self.combat, last)
        step = decide_step(
            self.combat, before, action, dice, with_rulings(last, rulings), paused or last.paused
        )
        return replace(step, label=f"Override: {step.label}", overrides=True)

    def everyone(self) -> list[Combatant[Any, Any]]:
        """Returns every combatant that any step names, even if their joining has been undone."""
        steps = (each for step in (self.setup.opening, *self.steps) for each in (*step.earlier, step))
        return [event.combatant for step in steps for event in step.events if isinstance(event, Joined)]

    def as_joined(self) -> dict[int, Combatant[Any, Any]]:
        """Returns everyone as they were on joining, by id."""
        return {each.combatant.id: each.combatant for each in self.entrances if isinstance(each, Joined)}

    def _played(self, step: Step) -> Played:
        latest = self.latest
        for _ in range(step.reach if step.overrides else 0):
            if latest.previous is None:
                raise ValueError("a step overrides more than came before it")
            latest = latest.previous
        for each in (*step.earlier, step):
            wave = each.action.get("wave") if isinstance(each.action, dict) else None
            after, waves = (
                reduce(apply, each.events, latest.after),
                latest.waves | {wave} if wave else latest.waves,
            )
            latest = Played(
                each,
                latest.after,
                after,
                latest,
                latest.entrances + _entrances(each),
                waves,
                latest.place + 1,
            )
        return latest


def _entrances(step: Step) -> tuple[Joined | Changed, ...]:
    return tuple(
        event
        for event in step.events
        if isinstance(event, Joined) or (isinstance(event, Changed) and "hidden" in event.own)
    )
