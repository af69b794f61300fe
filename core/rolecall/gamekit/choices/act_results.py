"""Plays an act from a sheet, and sums up what the rules logged as one short result."""

from collections.abc import Collection, Iterator, Sequence

from rolecall.dice.rolling import Result
from rolecall.dice.sources import Dice
from rolecall.errors import RuleError
from rolecall.fight.context import RecordingContext
from rolecall.fight.events import Event, LogLine, Outcome
from rolecall.fight.state import AnyState
from rolecall.fight.throws import RollRequest, StepDice, Throw
from rolecall.gamekit.choices.acts import SheetAct
from rolecall.gamekit.choices.practice import FOE, FRIEND, OWN
from rolecall.gamekit.combat import AnyGameCombat
from rolecall.structs import replace

_FOES_FACE = {100: 98}  # by size of die: what the plain foe's rolls show, so that it fails them all
_TOLD_BY_OUTCOMES = ("miss", "check result", "critical", "usage die", "tie")


class _OwnDice(StepDice):
    """Rolls for the sheet alone. The plain foe's rolls are for the GM to make, so they just fail."""

    def throw(self, request: RollRequest) -> Throw:
        if request.key.who == FOE:
            return request.with_faces(_FOES_FACE.get(sides, 1) for sides in request.sizes)
        return super().throw(request)


def play_act(
    combat: AnyGameCombat, state: AnyState, act: SheetAct, dice: Dice, unknown: Collection[int] = (FOE,)
) -> tuple[AnyState, Result]:
    """Returns the state after an act, and its one short result. Raises RuleError if it is forbidden.

    The act is aimed at the friend if the state has one. The sheets of the `unknown` are only stand-ins.
    """
    if act.reason:
        raise RuleError(act.reason)
    context = RecordingContext(state, combat.wording, (StepDice if act.foe_rolls else _OwnDice)(dice))
    friend = state.combatants.get(FRIEND)
    said = (act.on_friend if friend and act.on_friend else act.rule)(context)
    own = state.combatants[OWN].name
    rolls = tuple(
        replace(roll, label=_without_name(roll.label, own) or line.kind.capitalize())
        for line in context.events
        if isinstance(line, LogLine) and (act.foe_rolls or line.actor != FOE)
        for roll in line.rolls
    )
    sentences = _sentences(context.events, own, act.foe_rolls, unknown)
    verdict = " ".join(dict.fromkeys(filter(None, (*sentences, said if isinstance(said, str) else ""))))
    verdict = verdict.removeprefix(f"{act.heading}: ") if verdict.count(":") == 1 else verdict
    verdict = verdict[:1].upper() + verdict[1:]
    return context.state, Result(f"{act.heading} on {friend.name}" if friend else act.heading, rolls, verdict)


def _without_name(words: str, name: str) -> str:
    words = words.removeprefix(name).lstrip(", ")
    return words[:1].upper() + words[1:]


def _sentences(events: Sequence[Event], own: str, foe_rolls: bool, unknown: Collection[int]) -> Iterator[str]:
    """Yields each result in a word or two, and whatever changed for anyone whose sheet is known."""
    told = (
        *_TOLD_BY_OUTCOMES,
        "test result" if any(isinstance(each, Outcome) for each in events) else "miss",
    )
    for event in events:
        if isinstance(event, Outcome) and event.ask and event.target not in unknown:
            yield _without_name(event.ask, own)
        elif isinstance(event, Outcome) and not event.name.endswith(("critical", "fumble")):
            label, is_unknown = _without_name(event.label, own), event.target in unknown
            if event.choices and not (is_unknown and event.name == "save"):
                value = event.choices[str(event.value)]
                yield f"{label}: {value if value.startswith(own) else value[:1].lower() + value[1:]}."
            elif is_unknown and not (event.choices or foe_rolls):
                yield f"{label}: {event.value}."
        elif isinstance(event, LogLine) and event.text and event.tone not in ("action", "aside"):
            if event.kind == "condition" and any(each in unknown for each in event.targets):
                yield event.brief or event.text
            elif event.kind not in told and all(each not in unknown for each in event.involves):
                yield event.brief if event.brief and event.targets == (OWN,) else event.text
