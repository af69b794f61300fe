"""The short form of a step's log: one paragraph for each action, without its working."""

from msgspec import Struct

from rolecall.dice.rolling import Roll
from rolecall.fight.events import SHARED, LogLine, RoundBegan, Tone, TurnBegan
from rolecall.fight.state import AnyState
from rolecall.fight.steps import Step

# How the kinds of roll that decide an action begin.
_DECIDING = (
    "attack",
    "defence",
    "test",
    "check",
    "combo",
    "challenge",
    "feat",
    "aid",
    "duel",
    "recovery",
    "shake off",
    "keep up",
)


class Paragraph(Struct):
    """An action and its results, or the start of a `round`. `rolls` decided it, and are listed by their kind.

    An action on several targets has one of its `items` for each, under the target's name.
    """

    sentences: list[tuple[str, Tone]] = []
    rolls: dict[str, list[Roll]] = {}
    round: int = 0
    items: "dict[str, Paragraph]" = {}


def is_deciding(line: LogLine) -> bool:
    """Whether the line is of a roll that decides an action, or of a verdict that was called in its place."""
    return (
        line.kind.startswith(_DECIDING)
        and line.tone != "action"
        and (bool(line.rolls) or line.tone == "aside")
    )


def paragraphs(step: Step, state: AnyState) -> list[Paragraph]:
    """Returns a step's short log. `state` is the fight at any time after the step, and gives the names."""
    found: list[Paragraph] = []
    last: LogLine | None = None  # the open paragraph's latest line
    early = Paragraph()  # with any rolls that opened a turn, ahead of their sentence
    for event in step.events:
        if isinstance(event, RoundBegan):
            found.append(Paragraph(round=event.number))
        if isinstance(event, RoundBegan | TurnBegan):
            last, early = None, Paragraph()
        if not isinstance(event, LogLine) or event.tone == "aside":
            continue
        if (
            last
            and found[-1].items
            and event.tone != "action"
            and _list_under_targets(found[-1], event, state)
        ):
            continue
        if event.text and not (event.kind == "end turn" and last):
            words = _words(event, last)
            if last and last.kind == "move" and event.tone == "action" and event.actor == last.actor:
                then = words.removeprefix(state.combatants[event.actor].name).lstrip()
                words = f"{found[-1].sentences.pop()[0].removesuffix('.')} and {then}"
            elif event.tone == "action" or last is None:
                found.append(Paragraph() if event.tone == "action" else early)
            found[-1].sentences.append(told(event, words))
            if event.kind == "ability" and len(event.targets) > 1:
                found[-1].items = {state.combatants[who].name: Paragraph() for who in event.targets}
            last = event
        if is_deciding(event):
            (found[-1] if last else early).rolls.setdefault(event.kind, []).extend(event.rolls)
    return found


def _list_under_targets(paragraph: Paragraph, line: LogLine, state: AnyState) -> bool:
    """Adds a line to the item of each target that it is about, and returns whether there was any."""
    about = (line.actor,) if line.kind == "defence" else () if line.rolls else line.targets
    items = [item for who in about if (item := paragraph.items.get(state.combatants[who].name))]
    for item in items:
        if line.kind == "defence":
            item.rolls.setdefault(line.kind, []).extend(line.rolls)
        elif line.text:
            item.sentences.append(
                told(line, "No effect." if line.kind == "miss" else line.brief or line.text)
            )
    return bool(items)


def told(line: LogLine, words: str) -> tuple[str, Tone]:
    """Returns a line's words and tone for the GM's log, where a private note is marked as one."""
    is_private = line.tone == "narration" and line.result != SHARED
    return (f"GM only: {words}", "aside") if is_private else (words, line.tone)


def _words(line: LogLine, last: LogLine | None) -> str:
    """Returns the line's brief form, unless that would leave unsaid whom it is about."""
    is_clear = line.tone == "action" or len(line.targets) != 1 or (last and last.targets == line.targets)
    if line.actor and not line.targets and line.tone != "action":
        is_clear = last and line.actor in last.involves
    return line.brief if line.brief and is_clear else line.text
