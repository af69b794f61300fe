"""A fight as a set-up and a list of steps, with undo, redo and overrides."""

from functools import cache, reduce
from itertools import takewhile
from typing import Any, Union, get_type_hints

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rolecall.dice.sources import Dice, RecordedDice, Throw
from rolecall.errors import RuleError
from rolecall.fight.actions import Action, Begin, EndTurn, Entrant, Join
from rolecall.fight.context import Rulings
from rolecall.fight.engine import Combat
from rolecall.fight.events import Changed, Event, Joined, Outcome, SceneChanged, apply, rewind
from rolecall.fight.state import AnyState, Combatant, FightState

AnyCombat = Combat[Any, Any, Any]


class Step(Struct, frozen=True, omit_defaults=True):
    """Only `events` are needed to read a fight. The rest lets the GM override the latest step."""

    label: str
    events: tuple[Event, ...]
    action: Any = None
    throws: tuple[Throw, ...] = ()
    rulings: Rulings = {}
    overrides: bool = False  # it takes the place of the step before it

    @property
    def calls(self) -> list[Outcome]:
        return [event for event in self.events if isinstance(event, Outcome)]


class Setup(Struct, frozen=True):
    scene: Any
    opening: Step


def set_up(combat: AnyCombat, scene: Struct, entrants: tuple[Entrant, ...], dice: Dice) -> Setup:
    label, events = combat.decide(FightState(scene), Join(entrants), dice)
    setup = Setup(scene, Step(label, tuple(events)))
    if len(combat.sides_left(FightRecord(combat, setup).state)) < 2:
        raise RuleError("A fight needs someone able to fight on each of two sides.")
    return setup


class FightRecord:
    """Every state is kept, sharing most of its parts with the last, so undo costs the same at any step."""

    def __init__(self, combat: AnyCombat, setup: Setup, steps: tuple[Step, ...] = ()) -> None:
        self.combat = combat
        self.setup = setup
        self._overridable: tuple[type[Action], ...] = (*combat.action_types, Begin, EndTurn)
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
        recorded = RecordedDice(dice)
        label, events = self.combat.decide(self.state, action, recorded)
        step = Step(label, tuple(events))
        if step.calls and isinstance(action, self._overridable):
            return replace(step, action=msgspec.to_builtins(action), throws=tuple(recorded.throws))
        return step

    def plan_override(self, rulings: Rulings, dice: Dice) -> Step:
        """Decides the last step again with the same faces and the GM's rulings. Any new roll uses `dice`."""
        last = self.last
        if last is None or last.action is None:
            raise RuleError("The last step has no result to override.")
        origin = self.position - 1
        while self.steps[origin].overrides:
            origin -= 1
        action = msgspec.convert(last.action, Union[self._overridable])  # noqa: UP007
        # An amount was ruled for the outcome as it stood, so it lapses when anything before it changes.
        upheld = {call.key for call in takewhile(lambda call: call.key not in rulings, last.calls)}
        kept = {key: value for key, value in last.rulings.items() if key in upheld or isinstance(value, str)}
        recorded, rulings = RecordedDice(dice, last.throws), kept | rulings
        label, events = self.combat.decide(self._states[origin], action, recorded, rulings)
        events = rewind(self.state, self._states[origin]) + events
        # A throw that this ruling made needless is kept, in case the GM rules the other way again.
        throws = (*recorded.throws, *(throw for throw in last.throws if throw not in recorded.throws))
        return Step(f"Override: {label}", tuple(events), last.action, throws, rulings, overrides=True)

    def everyone(self) -> list[Combatant[Any, Any]]:
        """Even those whose joining has been undone."""
        return self._states[-1].lineup()

    def as_joined(self) -> dict[int, Combatant[Any, Any]]:
        """Everyone as they were on joining."""
        return {each.combatant.id: each.combatant for each in self.entrances if isinstance(each, Joined)}


def _entrances(step: Step) -> tuple[Joined | Changed, ...]:
    return tuple(
        event
        for event in step.events
        if isinstance(event, Joined) or (isinstance(event, Changed) and "hidden" in event.own)
    )


def read_setup(combat: AnyCombat, stored: str) -> Setup:
    setup = msgspec.json.decode(stored, type=Setup)
    return Setup(msgspec.convert(setup.scene, combat.scene_type), _typed(combat, setup.opening))


def read_step(combat: AnyCombat, stored: str) -> Step:
    return _typed(combat, msgspec.json.decode(stored, type=Step))


def _typed(combat: AnyCombat, step: Step) -> Step:
    """Turns the parts of events that belong to a game from plain JSON back into its structs."""

    def typed(event: Event) -> Event:
        match event:
            case Joined():
                shape: Any = Combatant
                return Joined(msgspec.convert(event.combatant, shape[combat.sheet_type, combat.status_type]))
            case Changed():
                sheet = _fields(combat.sheet_type, event.sheet)
                return replace(event, sheet=sheet, status=_fields(combat.status_type, event.status))
            case SceneChanged():
                return SceneChanged(_fields(combat.scene_type, event.fields))
        return event

    return replace(step, events=tuple(map(typed, step.events)))


_field_types = cache(get_type_hints)


def _fields(owner: type, plain: dict[str, Any]) -> dict[str, Any]:
    return {name: msgspec.convert(value, _field_types(owner)[name]) for name, value in plain.items()}
