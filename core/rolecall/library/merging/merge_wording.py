"""Puts a merge's changes and conflicts into words, by describing the record with and without each."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from rolecall.journal import links
from rolecall.merge.changes import ABSENT, Answer, Change, Merged, Path, Place
from rolecall.merge.lists import name_of
from rolecall.merge.text import shared_ends
from rolecall.structs import differences as changed_fields
from rolecall.text import one_line

_MOST_LINES, _MOST_LETTERS = 3, 300
_CONTEXT = 4  # unchanged words that are quoted on each side of an edit
_TITLES = {
    "gm_notes": "GM's notes",
    "gm_only": "For the GM alone",
    "met": "What the players know",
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

    def as_conflict(self, mine: str, theirs: str, is_open: bool = False) -> str:
        """Returns a sentence on a conflict and how it was settled, given a name for each side."""
        names = {"mine": mine, "theirs": theirs, "both": "both"}
        my, their = (self.effects[each].removeprefix(f"{self.subject}: ") for each in ("mine", "theirs"))
        sides = f"{mine.capitalize()}: {my}. {theirs.capitalize()}: {their}."
        outcome = "Both are kept, as an open question" if is_open else f"Kept {names[self.change.answer]}"
        return f"Conflict in {self.subject}. {sides} {outcome}."


def worded(
    change: Change,
    run: Callable[[Mapping[Path, Answer]], Merged],
    differences: Callable[[Any, Any], list[str]],
) -> WordedChange:
    """Returns the change in words. `run` merges with an answer given, and `differences` compares results."""
    subject = subject_of(change.path)
    start: Answer = "base" if change.conflict else "mine"
    without = run({change.path: start}).value
    effects: dict[Answer, str] = {}
    for answer in change.answers if change.conflict else ("theirs",):
        old, new = getattr(change, start), getattr(change, answer)
        if change.kind == "text":
            words = _passage(old, new)
        elif change.kind == "order":
            words = ", ".join(place.name for place in new)
        elif change.path[-1] == "portrait_id":
            words = (
                "no picture" if not new else "the picture here" if answer == "mine" else "the file's picture"
            )
        else:
            lines = differences(without, run({change.path: answer}).value)
            if lines := [line for line in lines if not line.startswith("Details of")]:
                effects[answer] = shortened(_summary(change, _with_swap(lines, old, new)))
                continue
            words = shown(new) if change.conflict and old == new else values_in_words(old, new)
        effects[answer] = shortened(words if change.conflict else f"{subject}: {words}")
    if change.conflict and effects["mine"] == effects["theirs"]:  # as where both are past a maximum
        plain = {
            answer: shortened(values_in_words(change.base, getattr(change, answer))) for answer in effects
        }
        effects = plain if plain["mine"] != plain["theirs"] and change.kind != "text" else effects
    return WordedChange(change, subject, effects)


def subject_of(path: Path) -> str:
    """Returns a name for the value at a path: its field, after the list item or dict that holds it."""
    steps = [step for step in path if not isinstance(step, int) and step != "entry"]
    steps = steps[2:] or ["sheet"] if steps[0] == "sheets" else steps
    match steps[:2]:
        case ["purse" | "stash" as where, Place() as item]:
            return f"{item.name} in the {where}"
    match steps[-2:]:
        case [Place() as item, "value"]:
            return item.name
        case [Place() as item, str() as field]:
            return f"{item.name}'s {_TITLES.get(field) or field.replace('_', ' ')}"
        case ["overrides", str() as figure]:
            return f"{figure}, set by hand"
    return ": ".join(step.name if isinstance(step, Place) else title_of(step) for step in steps[-2:])


def title_of(field: str) -> str:
    """Returns what a user would call a stored field."""
    return _TITLES.get(field) or field[:1].upper() + field[1:].replace("_", " ")


def _with_swap(lines: list[str], old: Any, new: Any) -> list[str]:
    """Says that one thing becomes another, where the lines have it lost under one name and gained as new."""
    was, now = shown(old), shown(new)
    gains = [line for line in lines if line == f"Gains {now}" or line.startswith(f"Gains {now}: ")]
    if not gains or f"Loses {was}" not in lines:
        return lines
    others = [line for line in lines if line not in (*gains, f"Loses {was}")]
    return [f"{was} → {max(gains, key=len).removeprefix('Gains ')}", *others]


def _summary(change: Change, lines: list[str]) -> str:
    """Returns the first few lines as one. Those about the item come before what follows from it."""
    item = next((step.name for step in reversed(change.path) if isinstance(step, Place)), "")
    fuller = {line.partition(": ")[0] for line in lines if ": " in line}
    lines = sorted(
        dict.fromkeys(line for line in lines if line not in fuller), key=lambda line: item not in line
    )
    more = len(lines) - _MOST_LINES
    words = "; ".join(lines[:_MOST_LINES]) + (f"; and {more} more" if more > 0 else "")
    return words if change.conflict or item in words else f"{item}: {words}"


def _passage(old: list[str], new: list[str]) -> str:
    """Quotes what differs, with only a few of the words around it."""
    was, now = (
        links.plain(" ".join(line for line in a if line not in b)).split()
        for a, b in ((old, new), (new, old))
    )
    head, tail = shared_ends(was, now)

    def quoted(words: list[str], context: int = _CONTEXT) -> str:
        start, end = max(0, head - context), len(words) - max(0, tail - context)
        dots = "…" if context else ""
        text = dots * (start > 0) + one_line(" ".join(words[start:end])) + dots * (end < len(words))
        return f"“{shortened(text, _MOST_LETTERS // 2 - 12 if context else _MOST_LETTERS - 40)}”"

    if was == now:
        return "changes the layout"
    if head == len(was):
        return f"adds {quoted(now, 0)}"
    if head == len(now):
        return f"removes {quoted(was, 0)}"
    return f"{quoted(now)} in place of {quoted(was)}"


def values_in_words(old: Any, new: Any) -> str:
    """Returns "old → new", or that for each plain field that differs between two things of one name."""
    was, now = shown(old), shown(new)
    if was != now:
        return now if old is ABSENT else f"{was} → {now}"
    if isinstance(old, tuple) and isinstance(new, tuple) and len(old) == len(new) == 1:
        return values_in_words(old[0], new[0])
    if isinstance(old, Struct) and type(old) is type(new):
        fields = [(name, getattr(old, name), value) for name, value in changed_fields(old, new).items()]
        plain = [
            f"{title_of(name)}: {values_in_words(a, b)}"
            for name, a, b in fields
            if _is_plain(a) and _is_plain(b)
        ]
        return "; ".join(plain) or "changed"
    return "changed"


def _is_plain(value: Any) -> bool:
    return all(map(_is_plain, value)) if isinstance(value, tuple) else not isinstance(value, Struct | dict)


def shown(value: Any) -> str:
    """Returns a value in a word or a name."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ", ".join(map(shown, value)) or "nothing"
    if isinstance(value, Struct | dict) and not hasattr(value, "name"):
        return "set"
    return "nothing" if value in (ABSENT, None, "") else one_line(name_of(value))


def shortened(words: str, most: int = _MOST_LETTERS) -> str:
    return words if len(words) <= most else f"{words[:most]}…"
