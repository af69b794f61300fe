"""Matches the items of a list across versions, and puts a merged list in order."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import Any

from msgspec import Struct

from rolecall.merge.changes import Place
from rolecall.merge.fields import Listed, ListItem, NameIn, declared
from rolecall.structs import differences, with_fields
from rolecall.text import fold, unused_name_among

Items = dict[Place, Any]


def name_of(item: Any) -> str:
    return str(getattr(item, "name", item))


def identity_of(item: Any, rule: Listed) -> str:
    return rule.key(item) if rule.key else getattr(item, "id", None) or fold(name_of(item))


def placed(items: Sequence[Any], rule: Listed, added: bool = False) -> Items:
    """Returns the items in order, each under a place of its own."""
    found, seen = {}, Counter[tuple[str, str]]()
    for item in items:
        key = identity_of(item, rule), name_of(item)
        found[Place(added, *key, seen[key])] = item
        seen[key] += 1
    return found


def matched(base: Items, items: Sequence[Any], rule: Listed) -> Items:
    """Returns the items in order, each under its place in `base`, or under a new place if it was added."""
    tests: list[Callable[[Any], object]] = [
        repr,
        lambda item: (identity_of(item, rule), name_of(item)),
        lambda item: identity_of(item, rule),
        lambda item: fold(name_of(item)),  # a file that was written by hand, or in format 1, has no ids
    ]
    free, places = dict(base), dict[int, Place]()
    for test in tests[: 3 if rule.key else 4]:
        waiting = defaultdict(list)
        for place, old in reversed(free.items()):
            waiting[test(old)].append(place)
        for at, item in enumerate(items):
            if test is tests[3] and _has_own_id(item):
                continue
            if at not in places and (found := waiting.get(test(item))):
                places[at] = found.pop()
                del free[places[at]]
    for at, (place, item) in enumerate(zip(base, items, strict=False)):
        if at not in places and place in free and not rule.whole and _only_renamed(free[place], item):
            places[at] = place
    unmatched = [at for at in range(len(items)) if at not in places]
    places |= zip(unmatched, placed([items[at] for at in unmatched], rule, added=True), strict=True)
    return {places[at]: item for at, item in enumerate(items)}


def _has_own_id(item: Any) -> bool:
    """Returns whether an item was given an id, which tells it from any other of its name."""
    return isinstance(item, ListItem) and item.id != fold(name_of(item))


def _only_renamed(old: Any, new: Any) -> bool:
    """An item that has no id is recognised after a renaming by its position and its other fields.

    One from format 1 has its name as its id, and counts only if its entry has a description to know it by.
    """
    if not isinstance(old, Struct) or type(old) is not type(new):
        return False
    changed = differences(old, new)
    if changed.keys() == {"id", "entry"} and changed["id"] == fold(name_of(new)):
        return bool(changed["entry"].text) and _only_renamed(getattr(old, "entry", None), changed["entry"])
    return changed.keys() == {"name"}


def in_order(shared: Sequence[Place], kept: Collection[Place], *sides: Items) -> list[Place]:
    """Returns the places in `kept`: those in `shared` in that order, and each other after its neighbour.

    It gives the same order whichever side is which, so that two libraries agree.
    """
    runs: dict[Place | None, list[list[Place]]] = {place: [] for place in (None, *shared)}
    for side in sides:
        runs[None].append(run := list[Place]())
        for place in side:
            if place in runs:
                runs[place].append(run := [])
            elif place in kept:
                run.append(place)
    order = (
        place
        for anchor, after in runs.items()
        for place in (anchor, *(each for run in sorted(after) for each in run))
    )
    return [place for place in dict.fromkeys(order) if place]


def with_unique_names(items: Sequence[Any], keep_repeats: bool) -> list[Any]:
    """Numbers an item that shares an earlier one's name. One that just repeats it may be dropped instead."""
    found: dict[str, Any] = {}
    taken = {fold(item.name) for item in items}
    for item in items:
        if (earlier := found.get(fold(item.name))) is not None:
            if not keep_repeats and differences(earlier, item).keys() <= {"id"}:
                continue
            item = _renamed(item, unused_name_among(item.name, taken))
            taken.add(fold(item.name))
        found[fold(item.name)] = item
    return list(found.values())


def _renamed(item: Any, name: str) -> Any:
    if "name" in item.__struct_fields__:
        return with_fields(item, {"name": name})
    return with_fields(item, {"entry": _renamed(item.entry, name)})


def without_misfits(merged: Any, *versions: Any) -> Any:
    """Returns the struct without the items that fitted the version they came from, and don't fit this one."""
    for field, rule in declared(merged).items():
        if isinstance(rule, Listed) and (fits := rule.fits):
            strays = [item for each in versions for item in getattr(each, field) if not fits(each, item)]
            items = tuple(item for item in getattr(merged, field) if fits(merged, item) or item in strays)
            merged = with_fields(merged, {field: items})
    return merged


def following_renames(merged: Any, *versions: Any) -> Any:
    """Returns the struct with each `NameIn` field of its lists' items naming what it did before the merge."""
    for field in merged.__struct_fields__:
        items = getattr(merged, field)
        if isinstance(items, tuple) and items and isinstance(items[0], ListItem):
            for name, rule in declared(items[0]).items():
                if isinstance(rule, NameIn):
                    new = _new_names(rule.field, merged, versions)
                    items = tuple(
                        with_fields(item, {name: new.get(old := getattr(item, name), old)}) for item in items
                    )
                    merged = with_fields(merged, {field: items})
    return merged


def _new_names(field: str, merged: Any, versions: Sequence[Any]) -> dict[str, str]:
    now = {item.id: item.name for item in getattr(merged, field)}
    earlier = (item for version in versions for item in getattr(version, field))
    return {item.name: now[item.id] for item in earlier if item.id in now and item.name not in now.values()}
