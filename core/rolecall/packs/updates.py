"""Brings a sheet's copies of pack entries up to date, without losing what was edited by hand.

A field was edited by hand if the copy lists it in `edited`, or if its value is in no known version of the
entry. The second test serves for sheets that were typed, or stored before edits were listed.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

from rolecall.packs.entries import Entry
from rolecall.packs.layers import entries_in
from rolecall.packs.schema import fields_of
from rolecall.structs import differences, replace, with_fields
from rolecall.text import fold

_Key = tuple[type[Entry], str]
_NEVER_BY_HAND = ("edited", "needs_approval")  # the second is set by the campaign


class EntryUpdater:
    """Finds the current version of each entry that a sheet copied from a pack.

    `content` is what is in play. `others` hold any other version that a sheet may have been made from.
    """

    def __init__(self, content: Struct, others: Iterable[Struct] = ()) -> None:
        self._current = _by_key(content)
        self._versions: dict[_Key, list[Entry]] = defaultdict(list)
        for each in others:
            for key, entry in _by_key(each).items():
                self._versions[key].append(entry)

    def hand_edits(self, entry: Entry) -> dict[str, Any]:
        """Returns the fields that were edited by hand and differ from the pack's, with their values."""
        current = self._current.get(_key(entry), entry)
        if entry == current or entry.follows_pack:
            return {}
        versions = self._versions.get(_key(entry), ())
        return {
            name: value
            for name, value in _changed(current, entry).items()
            if name in entry.edited or all(getattr(each, name) != value for each in versions)
        }

    def latest(self, entry: Entry) -> Entry:
        """Returns the current version with the entry's hand edits, or the entry if no pack has it now."""
        current = self._current.get(_key(entry), entry)
        if entry == current:
            return entry
        return replace(with_fields(current, self.hand_edits(entry)), edited=entry.edited)

    def updated(self, value: Any) -> Any:
        """Returns a copy of a value, such as a sheet, with each entry in it brought up to date."""
        return _with_entries(value, self.latest)


def with_edits_noted(before: Any, after: Any, content: Any) -> Any:
    """Returns a sheet that has just been edited by hand, with each changed entry's fields in its `edited`.

    A field that was set to the pack's value is taken off that list, and so follows the pack again.
    """
    old, new = list(entries_in(before)), list(entries_in(after))
    if old == new:
        return after
    replaced, current = {_key(each): each for each in old if each not in new}, _by_key(content)

    def noted(entry: Entry) -> Entry:
        key = _key(entry)
        if entry in old or key not in replaced or key not in current:
            return entry
        touched = _changed(replaced[key], entry).keys()
        own = touched & _changed(current[key], entry).keys()
        return replace(entry, edited=tuple(sorted(set(entry.edited) - touched | own)))

    return _with_entries(after, noted)


def _key(entry: Entry) -> _Key:
    return type(entry), fold(entry.name)


def _changed(old: Entry, new: Entry) -> dict[str, Any]:
    return {name: value for name, value in differences(old, new).items() if name not in _NEVER_BY_HAND}


def _by_key(content: Struct) -> dict[_Key, Entry]:
    """Returns the content's entries. One inside another counts where its kind has no table of its own."""
    top_level = list(entries_in(content))
    kinds = {type(entry) for entry in top_level}
    fields = (getattr(entry, field.name) for entry in top_level for field in fields_of(type(entry)))
    inner = [each for each in entries_in(tuple(fields)) if type(each) not in kinds]
    return {_key(entry): entry for entry in (*inner, *top_level)}


def _with_entries(value: Any, change: Callable[[Entry], Entry]) -> Any:
    """Returns a copy of a value with `change` applied to each entry in it."""
    if isinstance(value, Entry):
        return change(value)
    if isinstance(value, tuple):
        return tuple(_with_entries(each, change) for each in value)
    if isinstance(value, Struct):
        names = value.__struct_fields__
        return with_fields(value, {name: _with_entries(getattr(value, name), change) for name in names})
    return value
