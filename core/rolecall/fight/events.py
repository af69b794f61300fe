"""What happened in a fight. Events hold results and finished sentences, never rules.

They are stored, so an old fight reads the same whatever is later fixed in a game.
"""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from rolecall.dice.rolling import Roll
from rolecall.fight.state import AnyState

Tone = Literal["plain", "harm", "good", "down", "ruling", "narration", "aside"]


class _Event(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class LogLine(_Event, frozen=True, tag="Said"):
    text: str
    tone: Tone = "plain"
    rolls: tuple[Roll, ...] = ()


class Outcome(_Event, frozen=True, tag="Called"):
    """A result that the GM may override: one of `choices`, or a number where there are none.

    `ask` is a question that the rules put to the GM, to be answered by overriding or by playing on.
    """

    key: str
    label: str
    value: str | int
    choices: dict[str, str] = {}
    ask: str = ""


class Joined(_Event, frozen=True):
    combatant: Any


class Changed(_Event, frozen=True):
    """New values for fields of a combatant, of their sheet and of their status."""

    who: int
    own: dict[str, Any] = {}
    sheet: dict[str, Any] = {}
    status: dict[str, Any] = {}


class SceneChanged(_Event, frozen=True):
    fields: dict[str, Any]


class Ordered(_Event, frozen=True):
    order: tuple[int, ...]


class RoundBegan(_Event, frozen=True):
    number: int


class TurnBegan(_Event, frozen=True):
    who: int


class TurnEnded(_Event, frozen=True):
    who: int


class Rewound(_Event, frozen=True):
    """The turn of play goes back to where it was before an overridden step."""

    round: int
    opened: frozenset[int]
    acted: frozenset[int]


Event = (
    LogLine
    | Outcome
    | Joined
    | Changed
    | SceneChanged
    | Ordered
    | RoundBegan
    | TurnBegan
    | TurnEnded
    | Rewound
)


def apply(state: AnyState, event: Event) -> AnyState:
    """The next state. It neither rolls nor decides."""
    match event:
        case TurnBegan():
            return replace(state, opened=state.opened | {event.who})
        case TurnEnded():
            return replace(state, acted=state.acted | {event.who})
        case Changed():
            old = state.combatants[event.who]
            sheet = replace(old.sheet, **event.sheet) if event.sheet else old.sheet
            new = replace(old, sheet=sheet, status=replace(old.status, **event.status), **event.own)
            return replace(state, combatants=state.combatants | {new.id: new})
        case RoundBegan():
            return replace(state, round=event.number, opened=frozenset(), acted=frozenset())
        case Ordered():
            return replace(state, order=event.order)
        case Joined():
            new = event.combatant
            return replace(state, combatants=state.combatants | {new.id: new}, order=(*state.order, new.id))
        case SceneChanged():
            return replace(state, scene=replace(state.scene, **event.fields))
        case Rewound():
            return replace(state, round=event.round, opened=event.opened, acted=event.acted)
    return state


def differences(old: Struct, new: Struct) -> dict[str, Any]:
    """The fields of `new` that differ from `old`."""
    values = ((name, getattr(new, name)) for name in new.__struct_fields__)
    return {name: value for name, value in values if value != getattr(old, name)}


def rewind(now: AnyState, then: AnyState) -> list[Event]:
    """Events that lead from `now` back to `then`, which has the same combatants."""
    events: list[Event] = []
    for was in then.combatants.values():
        current = now.combatants[was.id]
        if own := differences(current, was):
            own.pop("sheet", None)
            own.pop("status", None)
            sheet, status = differences(current.sheet, was.sheet), differences(current.status, was.status)
            events.append(Changed(was.id, own, sheet, status))
    return [
        *events,
        SceneChanged(differences(now.scene, then.scene)),
        Ordered(then.order),
        Rewound(then.round, then.opened, then.acted),
    ]
