"""Puts a merge's changes and conflicts into words, by describing the record with and without each."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from rolecall.merge.changes import ABSENT, Answer, Change, Merged, Path, Place
from rolecall.merge.lists import name_of
from rolecall.text import one_line

_MOST_LINES, _MOST_LETTERS = 3, 300
_TITLES = {
    "gm_notes": "GM's notes",
    "hp": "HP",
    "xp": "XP",
    "hp_rolls": "HP rolls",
    "portrait_id": "Portrait",
}


class WordedChange(Struct, frozen=True):
    """A change, what it is about, and what each answer to it does. Only a conflict has words for "mine"."""

    change: Change
    subject: str
    effects: dict[Answer, str]

    def as_conflict(self, mine: str, theirs: str) -> str:
        """Returns a sentence on a conflict and how it was settled, given a name for each side."""
        names = {"mine": mine, "theirs": theirs, "both": "both"}
        sides = (
            f"{mine.capitalize()}: {self.effects['mine']}. {theirs.capitalize()}: {self.effects['theirs']}."
        )
        return f"Conflict in {self.subject}. {sides} Kept {names[self.change.answer]}."


def worded(
    change: Change,
    run: Callable[[Mapping[Path, Answer]], Merged],
    differences: Callable[[Any, Any], list[str]],
) -> WordedChange:
    """Returns the change in words. `run` merges with an answer given, and `differences` compares results."""
    subject = _subject(change.path)
    start: Answer = "base" if change.conflict else "mine"
    without = run({change.path: start}).value
    effects: dict[Answer, str] = {}
    for answer in change.answers if change.conflict else ("theirs",):
        old, new = getattr(change, start), getattr(change, answer)
        if change.kind == "text":
            words = _passage(old, new)
        elif change.kind == "order":
            words = ", ".join(place.name for place in new)
        else:
            lines = differences(without, run({change.path: answer}).value)
            if lines := [line for line in lines if not line.startswith("Details of")]:
                effects[answer] = _shortened(_summary(change, lines))
                continue
            words = _values(old, new)
        effects[answer] = _shortened(words if change.conflict else f"{subject}: {words}")
    return WordedChange(change, subject, effects)


def _subject(path: Path) -> str:
    """Returns a name for the value at a path: its field, after the list item or dict that holds it."""
    steps = [step for step in path if not isinstance(step, int) and step != "entry"]
    steps = steps[2:] or ["sheet"] if steps[0] == "sheets" else steps
    words = [step.name if isinstance(step, Place) else _title(step) for step in steps[-2:]]
    return ": ".join(words) if isinstance(steps[-1], Place) else ", ".join(words)


def _title(field: str) -> str:
    return _TITLES.get(field) or field[:1].upper() + field[1:].replace("_", " ")


def _summary(change: Change, lines: list[str]) -> str:
    more = len(lines) - _MOST_LINES
    words = "; ".join(lines[:_MOST_LINES]) + (f"; and {more} more" if more > 0 else "")
    item = next((step.name for step in reversed(change.path) if isinstance(step, Place)), "")
    return words if change.conflict or item in words else f"{item}: {words}"


def _passage(old: list[str], new: list[str]) -> str:
    was, now = (one_line(" ".join(line for line in a if line not in b)) for a, b in ((old, new), (new, old)))
    if was and now:
        return f"“{_shortened(now)}” in place of “{_shortened(was)}”"
    return f"adds “{now}”" if now else f"removes “{was}”" if was else "changes the layout"


def _values(old: Any, new: Any) -> str:
    was, now = _shown(old), _shown(new)
    return "changed" if was == now else now if old is ABSENT else f"{was} → {now}"


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ", ".join(map(_shown, value)) or "nothing"
    if isinstance(value, Struct | dict) and not hasattr(value, "name"):
        return "set"
    return "nothing" if value in (ABSENT, None, "") else one_line(name_of(value))


def _shortened(words: str) -> str:
    return words if len(words) <= _MOST_LETTERS else f"{words[:_MOST_LETTERS]}…"
