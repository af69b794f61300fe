"""What changed between two versions of a sheet, or of anything else that can be described."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from rolecall.gamekit.outline.groups import Outline
from rolecall.gamekit.outline.parts import S, SheetLine
from rolecall.model import Section
from rolecall.structs import at_path, differences
from rolecall.text import one_line

_LONGEST = 60
_UNSEEN = ("id", "edited", "character_id", "owner_id")
_Lines = dict[tuple[str, str, int], SheetLine]
_Detail = tuple[tuple[str, ...], object, object]  # a path, and its old and new values


def sheet_changes(outline: Outline[S], before: S, after: S) -> list[str]:
    """Returns a line for each difference. There is one for any change to what is stored, but for an id."""
    if before == after:
        return []
    old, new = (
        _keyed((group.title, line) for group in outline.groups for line in group.lines(sheet))
        for sheet in (before, after)
    )
    return list(_compared(old, new)) or list(dict.fromkeys(_stored_changes(outline, before, after)))


def compare(before: list[Section], after: list[Section]) -> list[str]:
    """Returns a line for each difference between two descriptions."""
    old, new = (
        _keyed((each.title, SheetLine(*line)) for each in sections for line in each.lines)
        for sections in (before, after)
    )
    return list(_compared(old, new))


def _keyed(lines: Iterable[tuple[str, SheetLine]]) -> _Lines:
    found: _Lines = {}
    for title, line in lines:
        repeat = 0
        while (title, line.label, repeat) in found:
            repeat += 1
        found[title, line.label, repeat] = line
    return found


def _compared(old: _Lines, new: _Lines) -> Iterator[str]:
    for key in old | new:
        label = key[1]
        if key not in old:
            yield f"Gains {label}: {new[key].value}" if new[key].value else f"Gains {label}"
        elif key not in new:
            yield f"Loses {label}"
        elif (was := old[key]) != (now := new[key]):
            details = list(_details(was.stored, now.stored))
            if was.value != now.value:
                yield f"{label}: {_apart(was.value, now.value)}"
                is_same_thing = getattr(was.stored, "name", "") == getattr(now.stored, "name", "")
                # Its new state stands for every figure that moved, but not for words that it leaves out.
                details = [
                    (path, a, b)
                    for path, a, b in details
                    if is_same_thing
                    and path[-1] in ("text", "note")
                    and str(b or a) not in was.value + now.value
                ]
            yield from (_worded(label, *each) for each in details)


def _apart(old: str, new: str) -> str:
    """Returns "old → new", without the clauses that both end with."""
    was, now = old.split(", "), new.split(", ")
    while len(was) > 1 and len(now) > 1 and was[-1] == now[-1]:
        was, now = was[:-1], now[:-1]
    count = re.fullmatch(r"(× ?)\d+", old or new)  # a sheet shows no count of one
    nothing = f"{count[1]}1" if count else "nothing"
    return f"{', '.join(was) or nothing} → {', '.join(now) or nothing}"


def _stored_changes(outline: Outline[S], before: S, after: S) -> Iterator[str]:
    """Yields the changes that show in no line, such as to the dice that a score was rolled with."""
    for part in outline.parts:
        for field in filter(None, (part.field, *part.also)):
            start = () if field == part.field else (field.rpartition(".")[2],)
            for detail in _details(at_path(before, field), at_path(after, field), start):
                yield _worded(part.label, *detail)


def _details(old: object, new: object, path: tuple[str, ...] = ()) -> Iterator[_Detail]:
    """Yields the innermost values that differ."""
    if old == new:
        return
    if isinstance(old, Struct) and isinstance(new, Struct) and type(old) is type(new):
        for name, value in differences(old, new).items():
            if name not in _UNSEEN:
                yield from _details(getattr(old, name), value, path if name == "entry" else (*path, name))
    elif isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _details(old.get(key), new.get(key), (*path, str(key)))
    elif isinstance(old, tuple) and isinstance(new, tuple) and len(old) == len(new) and _has_structs(new):
        if sorted(map(repr, old)) == sorted(map(repr, new)):
            yield (*path, "order"), old, new
            return
        for was, now in zip(old, new, strict=True):
            yield from _details(was, now, (*path, *filter(None, [getattr(was, "name", "")])))
    else:
        yield path, old, new


def _has_structs(value: object) -> bool:
    return any(isinstance(each, Struct) for each in (value if isinstance(value, tuple) else [value]))


def _worded(label: str, path: tuple[str, ...], old: object, new: object) -> str:
    """Returns such a line as "Rope, note: nothing → frayed"."""
    subject = ", ".join([label, *(each.replace("_", " ") for each in path)])
    if _has_structs(old) or _has_structs(new) or (was := _shown(old)) == (now := _shown(new)):
        return f"{subject}: changed"
    return f"{subject}: {was} → {now}"


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    words = one_line(
        " ".join(map(str, value)) if isinstance(value, tuple) else "" if value is None else str(value)
    )
    return f"{words[: _LONGEST - 1]}…" if len(words) > _LONGEST else words or "nothing"
