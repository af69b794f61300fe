"""A fight's set-up and steps, and how they are read back from storage."""

from functools import cache
from typing import Any, Union, get_type_hints

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from rolecall.fight import actions
from rolecall.fight.actions import Action, Entrant
from rolecall.fight.context import Rulings
from rolecall.fight.engine import AnyCombat
from rolecall.fight.events import Changed, Event, Joined, Outcome, SceneChanged
from rolecall.fight.state import Combatant
from rolecall.fight.throws import Throw
from rolecall.model import Reminder
from rolecall.structs import replace

Format1Throw = tuple[str, int, tuple[int, ...]]  # a label, sides and faces. It is kept, but never used


class Step(Struct, frozen=True, omit_defaults=True):
    """One action and all that came of it. Only `events` are needed to read a fight.

    `action` (as plain JSON), `throws` and `rulings` let it be decided again. Format 1 kept too little for
    that.
    """

    label: str
    events: tuple[Event, ...]
    action: Any = None
    throws: tuple[Throw | Format1Throw, ...] = ()
    rulings: Rulings = {}
    paused: bool = False  # it stops short of the next turn, whose rolls are a step of their own
    overrides: bool = False  # it takes the place of the latest `reach` steps of the fight's history
    reach: int = 1
    earlier: "tuple[Step, ...]" = ()  # the steps that take their place too, ahead of this one
    corrects: str = ""  # the name of the earlier step that was corrected, if that is what this does

    @property
    def undo_label(self) -> str:
        return f"Correct: {self.corrects}" if self.corrects else self.label

    @property
    def is_replayable(self) -> bool:
        return self.action is not None and all(each.name for each in self.events if isinstance(each, Outcome))

    @property
    def keyed_throws(self) -> list[Throw]:
        return [throw for throw in self.throws if isinstance(throw, Throw)]

    @property
    def outcomes(self) -> list[Outcome]:
        """The results that the GM can override."""
        return [event for event in self.events if isinstance(event, Outcome) and event.name]


class Wave(Struct, frozen=True):
    """Reinforcements that are due in a round."""

    round: int
    entrants: tuple[Entrant, ...]


class Script(Struct, frozen=True, omit_defaults=True):
    """What the GM prepared for a fight, apart from who starts in it."""

    notes: str = ""
    reminders: tuple[Reminder, ...] = ()
    waves: tuple[Wave, ...] = ()


NO_SCRIPT = Script()


class Setup(Struct, frozen=True, omit_defaults=True):
    """A fight's settings, and the step in which its first combatants joined."""

    scene: Any
    opening: Step
    script: Script = NO_SCRIPT
    encounter_id: str = ""  # of the encounter that it was started from, if any


def read_setup(combat: AnyCombat, stored: str) -> Setup:
    setup = msgspec.json.decode(stored, type=Setup)
    waves = (Wave(wave.round, _with_sheets(combat, wave.entrants)) for wave in setup.script.waves)
    scene, script = msgspec.convert(setup.scene, combat.scene_type), replace(setup.script, waves=tuple(waves))
    return replace(setup, scene=scene, opening=_with_structs(combat, setup.opening), script=script)


def read_step(combat: AnyCombat, stored: str) -> Step:
    return _with_structs(combat, msgspec.json.decode(stored, type=Step))


def action_of(combat: AnyCombat, step: Step) -> Action:
    """Returns the action that a step stored, with its sheets and scene as the game's structs."""
    return _action(combat, step.action)


def _sheet(combat: AnyCombat, stored: Any) -> Any:
    return combat.sheet_type(**combat.relabelled(asdict(msgspec.convert(stored, combat.sheet_type))))


def _with_sheets(combat: AnyCombat, entrants: tuple[Entrant, ...]) -> tuple[Entrant, ...]:
    return tuple(replace(each, sheet=_sheet(combat, each.sheet)) for each in entrants)


def _action(combat: AnyCombat, plain: Any) -> Action:
    kinds = Union[combat.all_action_types]  # type: ignore[name-defined]  # noqa: UP007
    action: Action = msgspec.convert(plain, kinds, str_keys=True)
    match action:
        case actions.Several(several):
            return replace(action, actions=tuple(_action(combat, each) for each in several))
        case actions.Join(entrants):
            return replace(action, entrants=_with_sheets(combat, entrants))
        case actions.Amend():
            return replace(action, sheet=_sheet(combat, action.sheet))
        case actions.SetScene(scene):
            return actions.SetScene(msgspec.convert(scene, combat.scene_type))
    return action


def _with_structs(combat: AnyCombat, step: Step) -> Step:
    """Turns the parts of events that belong to a game from plain JSON back into its structs."""

    def typed(event: Event) -> Event:
        match event:
            case Joined():
                shape: Any = Combatant
                joined = msgspec.convert(event.combatant, shape[Any, combat.status_type])
                return Joined(replace(joined, sheet=_sheet(combat, joined.sheet)))
            case Changed():
                sheet = combat.relabelled(_fields(combat.sheet_type, event.sheet))
                return replace(event, sheet=sheet, status=_fields(combat.status_type, event.status))
            case SceneChanged():
                return SceneChanged(_fields(combat.scene_type, event.fields))
        return event

    earlier = tuple(_with_structs(combat, each) for each in step.earlier)
    return replace(step, events=tuple(map(typed, step.events)), earlier=earlier)


_field_types = cache(get_type_hints)


def _fields(owner: type, plain: dict[str, Any]) -> dict[str, Any]:
    return {name: msgspec.convert(value, _field_types(owner)[name]) for name, value in plain.items()}
