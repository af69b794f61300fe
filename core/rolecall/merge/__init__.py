"""Carries a fight's changes onto a sheet that may have been edited while the fight ran."""

from typing import Any

from msgspec import Struct

from rolecall.structs import differences, with_fields


def merge(start: Any, end: Any, now: Any) -> Any:
    """`now`, plus what changed from `start` to `end`. Where both changed a thing, numbers add up."""
    if end == start:
        return now
    if now == start:
        return end
    if type(start) is type(end) is type(now):
        if isinstance(now, Struct):
            fields = differences(start, end)
            return with_fields(
                now, {f: merge(getattr(start, f), v, getattr(now, f)) for f, v in fields.items()}
            )
        if type(now) is int:
            return now + end - start
        if isinstance(now, dict):
            return _merge_keyed(start, end, now)
        if isinstance(now, tuple):
            keyed = _by_name(start)
            return tuple(_merge_keyed(keyed, _renamed(end, keyed), _renamed(now, keyed)).values())
    return end


def _merge_keyed(start: dict[Any, Any], end: dict[Any, Any], now: dict[Any, Any]) -> dict[Any, Any]:
    merged = {key: item for key, item in now.items() if key in end or key not in start}
    for key, item in end.items():
        if key not in start:
            merged[key] = item
        elif key in merged:
            merged[key] = merge(start[key], item, merged[key])
    return merged


def _renamed(items: tuple[Any, ...], start: dict[Any, Any]) -> dict[Any, Any]:
    """By name, except that a new name in the very place of one that has gone is the same thing."""
    keyed = _by_name(items)
    if len(keyed) != len(start):
        return keyed
    pairs = zip(start, keyed.items(), strict=True)
    return {old if old not in keyed and key not in start else key: item for old, (key, item) in pairs}


def _by_name(items: tuple[Any, ...]) -> dict[tuple[Any, int], Any]:
    keyed: dict[tuple[Any, int], Any] = {}
    for item in items:
        name = getattr(item, "name", item)
        keyed[name, sum(known == name for known, _ in keyed)] = item
    return keyed
