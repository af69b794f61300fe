"""What happened in a fight. Events hold results and finished sentences, never rules.

They are stored, so an old fight reads the same whatever is later fixed in a game. Their tags are pinned.
"""

from collections.abc import Container
from typing import Any, Literal

from msgspec import Struct

from rolecall.dice.rolling import Roll
from rolecall.fight.state import AnyState
from rolecall.structs import replace, with_fields

# An "action" line opens the account of one action. An "aside" is working, which a short log leaves out.
Tone = Literal["action", "plain", "harm", "good", "down", "ruling", "narration", "aside"]
Words = tuple[str | int, ...]  # text, with a combatant's id wherever their name goes
SHARED = "shared"  # the result of narration that the players may read
Audience = Literal["everyone", "gm"]


class _Event(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class LogLine(_Event, frozen=True, tag="Said"):
    """One thing that happened: its `kind`, who did it, to whom, and with what `result`.

    `text` is the GM's sentence. `public` is the players', as words and combatants' ids, so that each name
    can be given as the players know it. On a line that holds only a roll, it is the roll's label.
    A line from format 1 has only its text, tone and rolls, and so is for the GM alone.
    """

    text: str
    tone: Tone = "plain"
    rolls: tuple[Roll, ...] = ()
    kind: str = ""
    actor: int = 0
    targets: tuple[int, ...] = ()
    result: str | int = ""
    audience: Audience = "gm"
    public: Words = ()
    title: Words = ()  # of the action that it opens
    brief: str = ""  # `text`, shortened. Unless it opens an action, it may leave out its one target's name

    @property
    def involves(self) -> set[int]:
        """The ids of everyone whom the line is about."""
        named = {part for part in self.public if isinstance(part, int)}
        unnamed = self.targets if named.isdisjoint(self.targets) else ()  # a list may leave some out
        return {self.actor, *named, *unnamed} - {0}

    def without(self, hidden: Container[int]) -> "LogLine":
        """Returns the line with hidden combatants taken out of any list in which someone else is left.

        A list that opens the line must keep two, since its verb is plural and would give the others away.
        """
        return replace(self, public=_without(self.public, hidden), title=_without(self.title, hidden))


def _without(words: Words, hidden: Container[int]) -> Words:
    found: list[str | int] = []
    at = 0
    while at < len(words):
        end = at + 1
        while isinstance(words[at], int) and words[end : end + 1] in ((", ",), (" and ",)):
            if not isinstance(words[end + 1 : end + 2] and words[end + 1], int):
                break
            end += 2
        seen = [each for each in words[at:end:2] if each not in hidden]
        if end - at > 1 and len(seen) >= (2 if at == 0 else 1):
            joints = [*[", "] * (len(seen) - 2), " and ", ""][-len(seen) :]
            found += [part for pair in zip(seen, joints, strict=True) for part in pair if part != ""]
        else:
            found += words[at:end]
        at = end
    return tuple(found)


class Outcome(_Event, frozen=True, tag="Called"):
    """A result that the GM may override: one of `choices`, or a number where there are none.

    `key` is the `target`'s id and the result's `name`, such as "3.damage". An outcome from format 1 has no
    name. `ask` is a question that the rules put to the GM, to be answered by overriding or by playing on.
    """

    key: str
    label: str
    value: str | int
    choices: dict[str, str] = {}
    ask: str = ""
    name: str = ""
    target: int = 0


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


class TurnGiven(_Event, frozen=True):
    """Someone goes ahead of the order, in this round only."""

    who: int


class Rewound(_Event, frozen=True):
    """Format 1 began an override with this. It puts the round and its turns back to where they were."""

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
    | TurnGiven
    | Rewound
)


def apply(state: AnyState, event: Event) -> AnyState:
    """Returns the state after the event. It neither rolls dice nor applies a rule."""
    match event:
        case RoundBegan():
            return replace(state, round=event.number, opened=frozenset(), acted=frozenset(), called=0)
        case Ordered():
            return replace(state, order=event.order)
        case TurnBegan():
            return replace(state, opened=state.opened | {event.who})
        case TurnEnded():
            return replace(state, acted=state.acted | {event.who})
        case Changed():
            old = state.combatants[event.who]
            sheet = with_fields(old.sheet, event.sheet) if event.sheet else old.sheet
            new = with_fields(
                old, {"sheet": sheet, "status": with_fields(old.status, event.status), **event.own}
            )
            return state.with_combatant(new)
        case TurnGiven():
            return replace(state, called=event.who)
        case Joined():
            new = event.combatant
            return replace(state, combatants=state.combatants | {new.id: new}, order=(*state.order, new.id))
        case SceneChanged():
            return replace(state, scene=with_fields(state.scene, event.fields))
        case Rewound():
            return replace(state, round=event.round, opened=event.opened, acted=event.acted)
    return state
