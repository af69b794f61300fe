"""The short form of a step's log: one paragraph for each action, without its working."""

from msgspec import Struct

from rolecall.dice.rolling import Roll
from rolecall.fight.events import SHARED, LogLine, RoundBegan, Tone, TurnBegan
from rolecall.fight.state import AnyState
from rolecall.fight.steps import Step

_DECIDING = ("attack", "defence", "test", "check", "challenge", "feat", "aid")  # kinds of roll


class Paragraph(Struct):
    """An action and its results, or the start of a `round`. `rolls` are those that decided the action."""

    sentences: list[tuple[str, Tone]] = []
    rolls: list[Roll] = []
    round: int = 0


def paragraphs(step: Step, state: AnyState) -> list[Paragraph]:
    """Returns a step's short log. `state` is the fight at any time after the step, and gives the names."""
    found: list[Paragraph] = []
    last: LogLine | None = None  # the open paragraph's latest line
    for event in step.events:
        if isinstance(event, RoundBegan):
            found.append(Paragraph(round=event.number))
        if isinstance(event, RoundBegan | TurnBegan):
            last = None
        if not isinstance(event, LogLine) or event.tone == "aside":
            continue
        if event.text and not (event.kind == "end turn" and last):
            words = _words(event, last)
            if last and last.kind == "move" and event.tone == "action" and event.actor == last.actor:
                then = words.removeprefix(state.combatants[event.actor].name).lstrip()
                words = f"{found[-1].sentences.pop()[0].removesuffix('.')} and {then}"
            elif event.tone == "action" or last is None:
                found.append(Paragraph())
            found[-1].sentences.append(told(event, words))
            last = event
        if last and event.kind in _DECIDING:
            found[-1].rolls += event.rolls
    return found


def told(line: LogLine, words: str) -> tuple[str, Tone]:
    """Returns a line's words and tone for the GM's log, where a private note is marked as one."""
    is_private = line.tone == "narration" and line.result != SHARED
    return (f"GM only: {words}", "aside") if is_private else (words, line.tone)


def _words(line: LogLine, last: LogLine | None) -> str:
    """Returns the line's brief form, unless that would leave unsaid whom it is about."""
    is_clear = line.tone == "action" or len(line.targets) != 1 or (last and last.targets == line.targets)
    return line.brief if line.brief and is_clear else line.text
