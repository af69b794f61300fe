"""Names each value inside a record by a key, such as "sheets/roles/roles/chef/lost", and edits it by that.

A cell is whatever merges by itself: a field, a dict's value, or a line of a list.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from rolecall.merge import lists
from rolecall.merge.changes import ABSENT, Path, Place
from rolecall.merge.fields import Chosen, Listed, Parts, Rule, Unseen, declared
from rolecall.structs import with_fields

Cell = tuple[Rule, Any]
ORDER = ""  # the step, under a list's key, that stands for the order of its lines

_WHOLE, _BY_PARTS = Chosen(), Parts()
NO_CELL: Cell = _WHOLE, ABSENT


def under(key: str, step: str) -> str:
    """Returns the key of a cell inside the one at `key`."""
    step = step.replace("%", "%25").replace("/", "%2F")
    return f"{key}/{step}" if key else step


def above(key: str) -> str:
    """Returns the key of the cell that holds this one. The record's own is ""."""
    return key.rpartition("/")[0]


def outwards(key: str) -> Iterator[str]:
    """Yields the key, and then that of each cell which holds it."""
    while key:
        yield key
        key = above(key)


def steps_of(key: str) -> list[str]:
    return [step.replace("%2F", "/").replace("%25", "%") for step in key.split("/")] if key else []


def key_of(path: Path) -> str:
    """Returns the key of the cell that a merge's change is in."""
    key = ""
    for step in path:
        if not isinstance(step, int):
            key = under(key, _line_step(step.identity, step.repeat) if isinstance(step, Place) else step)
    return key


def inside(rule: Rule, value: Any) -> dict[str, Cell] | None:
    """Returns the cells that a value holds, by step, or None if it is not divided."""
    if isinstance(rule, Parts):
        if isinstance(value, Struct):
            return {
                name: (rule.of(name) or own, getattr(value, name))
                for name, own in declared(value).items()
                if _is_cell(name, own)
            }
        if isinstance(value, dict):
            return {name: (rule.of(name) or _WHOLE, each) for name, each in value.items()}
    elif isinstance(rule, Listed) and isinstance(value, tuple):
        return _lines(rule, value)
    return None


def _lines(rule: Listed, items: tuple[Any, ...]) -> dict[str, Cell]:
    """Where a list `fits`, its items of one identity are one line, as the gains of one level are."""
    found: dict[str, Cell] = {}
    for item in items:
        identity, repeat = lists.identity_of(item, rule), 0
        if rule.fits:
            found[identity] = _WHOLE, (*found.get(identity, (_WHOLE, ()))[1], item)
            continue
        while _line_step(identity, repeat) in found:
            repeat += 1
        found[_line_step(identity, repeat)] = _WHOLE if rule.whole else _BY_PARTS, item
    return found


def _line_step(identity: str, repeat: int) -> str:
    return f"{identity}#{repeat}" if repeat else identity


def rebuilt(rule: Rule, value: Any, parts: Mapping[str, Any]) -> Any:
    """Returns a value like this one that holds `parts`, by step. Any that are ABSENT are left out."""
    parts = {step: each for step, each in parts.items() if each is not ABSENT}
    if isinstance(rule, Listed):
        return tuple(item for line in parts.values() for item in (line if rule.fits else (line,)))
    return with_fields(value, parts) if isinstance(value, Struct) else parts


def find(rule: Rule, record: Any, key: str) -> Cell:
    """Returns the cell at a key. Its value is ABSENT if the record has none there."""
    cell = rule, record
    for step in steps_of(key):
        cell = (inside(*cell) or {}).get(step, NO_CELL)
    return cell


def with_cell(rule: Rule, record: Any, key: str, value: Any) -> Any:
    """Returns the record with a value at a key.

    ABSENT removes it. If the record lacks whatever would hold that cell, it is returned unchanged.
    """

    def edited(rule: Rule, holder: Any, steps: list[str]) -> Any:
        if (cells := inside(rule, holder)) is None or (steps[1:] and steps[0] not in cells):
            return holder
        if isinstance(holder, Struct) and steps[0] not in cells:
            return holder
        new = edited(*cells[steps[0]], steps[1:]) if steps[1:] else value
        return rebuilt(rule, holder, {step: each for step, (_, each) in cells.items()} | {steps[0]: new})

    return edited(rule, record, steps_of(key))


class Difference(Struct, frozen=True):
    """A cell that two versions disagree on. It is ABSENT from one that lacks it."""

    key: str
    rule: Rule
    old: Any
    new: Any


def differences(rule: Rule, old: Any, new: Any, key: str = "") -> Iterator[Difference]:
    """Yields the innermost cells that differ, and the ORDER of any list whose lines were rearranged."""
    if old == new:
        return
    if (changed := changed_inside(rule, old, new)) is None:
        yield Difference(key, rule, old, new)
        return
    for step, inner, before, after in changed:
        yield from differences(inner, before, after, under(key, step))
    if isinstance(rule, Listed) and len(old) > 1 < len(new):
        was, now = _lines(rule, old), _lines(rule, new)
        if [step for step in was if step in now] != [step for step in now if step in was]:
            yield Difference(under(key, ORDER), _WHOLE, ABSENT, tuple(now))


def changed_inside(rule: Rule, old: Any, new: Any) -> list[tuple[str, Rule, Any, Any]] | None:
    """Returns the step, rule and both values of each cell that differs inside two versions of a value.

    It returns None if the value is not divided.
    """
    if type(old) is not type(new):
        return None
    if isinstance(rule, Parts) and isinstance(old, Struct):  # as below, but without listing every field
        fields = zip(declared(old).items(), astuple(old), astuple(new), strict=True)
        return [
            (name, rule.of(name) or own, before, after)
            for (name, own), before, after in fields
            if before is not after and before != after and _is_cell(name, own)
        ]
    was, now = inside(rule, old), inside(rule, new)
    if was is None or now is None:
        return None
    pairs = (
        (step, inner, was.get(step, NO_CELL)[1], now.get(step, NO_CELL)[1])
        for step, (inner, _) in (was | now).items()
    )
    return [each for each in pairs if each[2] != each[3]]


def _is_cell(name: str, rule: Rule) -> bool:
    return name != "id" and not isinstance(rule, Unseen)
