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
from rolecall.fight.events import Changed, Joined, apply, rewind
from rolecall.fight.state import AnyState, Combatant, FightState
from rolecall.fight.steps import Setup, Step, action_of
from rolecall.fight.throws import StepDice
from rolecall.structs import replace


def decide_step(
    combat: AnyCombat, state: AnyState, action: Action, dice: StepDice, rulings: Rulings | None = None
) -> Step:
    """Returns the step for an action. It keeps throws that a ruling made needless, in case of another."""
    label, events = combat.decide(state, action, dice, rulings)
    plain = msgspec.to_builtins(action, str_keys=True)
    return Step(label, tuple(events), plain, tuple(dice.known.values()), rulings or {})


def set_up(combat: AnyCombat, scene: Struct, entrants: tuple[Entrant, ...], dice: Dice) -> Setup:
    setup = Setup(scene, decide_step(combat, FightState(scene), Join(entrants), StepDice(dice)))
    if len(combat.sides_left(FightRecord(combat, setup).state)) < 2:
        raise RuleError("A fight needs someone able to fight on each of two sides.")
    return setup


class FightRecord:
    """A fight so far. It keeps the state after every step, so undo costs the same at any length."""

    def __init__(self, combat: AnyCombat, setup: Setup, steps: tuple[Step, ...] = ()) -> None:
        self.combat = combat
        self.setup = setup
        self.steps: list[Step] = []  # those past `position` have been undone
        self.position = 0
        self._states = [reduce(apply, setup.opening.events, FightState[Any, Any, Any](setup.scene))]
        self._entrances = [_entrances(setup.opening)]
        for step in steps:
            self.append(step)

    @property
    def start(self) -> AnyState:
        return self._states[0]

    @property
    def state(self) -> AnyState:
        return self._states[self.position]

    @property
    def last(self) -> Step | None:
        return self.steps[self.position - 1] if self.position else None

    @property
    def undone(self) -> Step | None:
        return self.steps[self.position] if self.position < len(self.steps) else None

    @property
    def entrances(self) -> tuple[Joined | Changed, ...]:
        """Each event so far in which someone joined, or was hidden or revealed."""
        return self._entrances[self.position]

    def after(self, step: Step) -> AnyState:
        return reduce(apply, step.events, self.state)

    def append(self, step: Step) -> None:
        self._states[self.position + 1 :] = [self.after(step)]
        self._entrances[self.position + 1 :] = [self.entrances + _entrances(step)]
        self.steps[self.position :] = [step]
        self.position += 1

    def plan(self, action: Action, dice: Dice) -> Step:
        """Decides an action without taking it."""
        return decide_step(self.combat, self.state, action, StepDice(dice))

    def plan_override(self, rulings: Rulings, dice: Dice) -> Step:
        """Decides the last step again with the same faces and the GM's rulings. Any new roll uses `dice`."""
        last = self.last
        if last is None or not last.outcomes:
            raise RuleError("The last step has no result to override.")
        origin = self.position - 1
        while self.steps[origin].overrides:
            origin -= 1
        # An amount was ruled for the outcome as it stood, so it lapses when anything before it changes.
        upheld = {each.key for each in takewhile(lambda each: each.key not in rulings, last.outcomes)}
        kept = {key: value for key, value in last.rulings.items() if key in upheld or isinstance(value, str)}
        before, action = self._states[origin], action_of(self.combat, last)
        step = decide_step(self.combat, before, action, StepDice(dice, last.keyed_throws), kept | rulings)
        events = (*rewind(self.state, before), *step.events)
        return replace(step, label=f"Override: {step.label}", events=events, overrides=True)

    def everyone(self) -> list[Combatant[Any, Any]]:
        """Returns every combatant, even those whose joining has been undone."""
        return self._states[-1].lineup()

    def as_joined(self) -> dict[int, Combatant[Any, Any]]:
        """Returns everyone as they were on joining, by id."""
        return {each.combatant.id: each.combatant for each in self.entrances if isinstance(each, Joined)}


def _entrances(step: Step) -> tuple[Joined | Changed, ...]:
    return tuple(
        event
        for event in step.events
        if isinstance(event, Joined) or (isinstance(event, Changed) and "hidden" in event.own)
    )
