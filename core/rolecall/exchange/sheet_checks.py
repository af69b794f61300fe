"""Tries out the sheets in a file, so that none gets in that the app could not use."""

from functools import cache
from typing import TYPE_CHECKING, Any, get_args

import msgspec
from msgspec import Struct

from rolecall.errors import RolecallError
from rolecall.packs.entries import Entry
from rolecall.packs.validation import entry_problems

if TYPE_CHECKING:
    from rolecall.gamekit.game import AnyGame


class SheetChecker:
    """Checks many sheets. Most hold the same few pack entries, so each of those is gone through once."""

    def __init__(self) -> None:
        self._seen: set[tuple[type, bytes]] = set()
        self._latest: dict[str, Entry] = {}  # by name. Finding the same object here saves encoding it

    def check(self, game: "AnyGame", sheet: Struct) -> None:
        """Raises RolecallError or one of UNREADABLE if the sheet can't be used."""
        self._check_entries(game, sheet)
        game.try_out(sheet)

    def _check_entries(self, game: "AnyGame", holder: Struct) -> None:
        for name in _fields_with_entries(type(holder)):
            value = getattr(holder, name)
            for item in value if isinstance(value, tuple) else (value,):
                if item and not isinstance(item, Entry):
                    self._check_entries(game, item)
                elif item and self._latest.get(item.name) is not item:
                    self._check_entry(game, item)
                    self._latest[item.name] = item

    def _check_entry(self, game: "AnyGame", entry: Entry) -> None:
        if (key := (type(entry), msgspec.json.encode(entry))) not in self._seen:
            self._seen.add(key)
            for problem in entry_problems(game.schema, "sheet", entry):
                if problem.fatal and problem.field != "name":
                    raise RolecallError(str(problem))


@cache
def _fields_with_entries(struct_type: type[Struct]) -> tuple[str, ...]:
    """Returns the names of the struct's fields that can hold a pack entry, at any depth."""
    return tuple(field.name for field in msgspec.structs.fields(struct_type) if _can_hold_entry(field.type))


def _can_hold_entry(annotation: Any) -> bool:
    if isinstance(annotation, type) and issubclass(annotation, Struct):
        return issubclass(annotation, Entry) or bool(_fields_with_entries(annotation))
    return any(map(_can_hold_entry, get_args(annotation)))
