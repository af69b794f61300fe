"""How a stored struct declares the way that each of its fields merges.

A field says so in its annotation, as in `xp: Tally` or `races: Annotated[tuple[Race, ...], Chosen()]`.
One that says nothing is a choice, except that a tuple of `ListItem`s is a list, and a dict holds a separate
choice under each key.
"""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Any, TypeVar, get_args, get_origin, get_type_hints

from msgspec import Struct
from msgspec.structs import force_setattr

from rolecall.structs import with_fields
from rolecall.text import fold


class ListItem(Struct, frozen=True, kw_only=True):
    """An item in a list. Its `id` stays the same when it is renamed, edited or moved.

    One that is made without an id takes its folded `name`, so that two libraries which read the same older
    character agree. An item that a user adds under a placeholder name needs `with_new_id`.
    """

    id: str = ""

    def __post_init__(self) -> None:
        if not self.id:
            force_setattr(self, "id", _id_from_name(getattr(self, "name", "")))


@lru_cache(maxsize=4096)
def _id_from_name(name: str) -> str:
    return fold(name) or "-"


T = TypeVar("T")


def with_new_id(item: T) -> T:
    """Returns a `ListItem` with an id that no other has. Anything else is returned as it is."""
    return with_fields(item, {"id": os.urandom(6).hex()}) if isinstance(item, ListItem) else item


class Chosen(Struct, frozen=True):
    """The value is taken whole from one side or the other."""


class Summed(Struct, frozen=True):
    """The value is a tally, such as money or a count of items. Every change to it counts once."""


class Gauged(Struct, frozen=True):
    """The value is a gauge, such as HP. Two copies may be tracking the same blows, so they are never summed.

    Changes that are known to be separate, as two fights' are, do add up. `steps` returns the only values
    that it can take on its struct, in order, such as a usage die's sizes. A change is then so many steps.
    """

    steps: Callable[[Any], Sequence[int]] | None = None


class Worn(Struct, frozen=True):
    """The value is a choice of one thing or none, which can be passed to someone else, as armour can."""


class Prose(Struct, frozen=True):
    """The value is text, in which edits to different places are all kept."""


class Parts(Struct, frozen=True):
    """The value is a struct or a dict, whose fields or keys merge one by one.

    `fields` and `each` give the rule for some or all of those, where they can't declare their own.
    """

    each: "Rule | None" = None
    fields: "Mapping[str, Rule] | None" = None

    def of(self, name: str) -> "Rule | None":
        return (self.fields or {}).get(name, self.each)


class Listed(Struct, frozen=True):
    """The value is a list. Items are matched by `key`, or else by id, by name or by their own value."""

    key: Callable[[Any], str] | None = None
    whole: bool = False  # each item is one choice, and does not merge field by field
    unique_names: bool = False  # the rules find an item by its name, so no two may share one
    chosen_together: bool = False  # which items it holds is one choice, though each merges by itself
    carried: bool = False  # its items are things that can be passed on: `count` of each, or else one
    from_zero: bool = False  # a new item's tallies began at 0, so that what they first hold is a gain
    fits: Callable[[Any, Any], bool] | None = None  # whether a struct can hold an item, as a level its gains
    # The keys, in the struct that holds the list, of the cells that change when an item is added. Where both
    # sides added it differently, it was one event, and those cells are one choice with it.
    moves: Callable[[Any], Sequence[str]] | None = None


class Unseen(Struct, frozen=True):
    """The value is bookkeeping that nobody sees, so it is never asked about.

    It comes from the same side as the field that it `follows`. One that follows none is a set, and has both.
    """

    follows: str = ""


class NameIn(Struct, frozen=True):
    """The value is a choice that names an item of the sheet's list `field`, and follows a renaming."""

    field: str


Rule = Chosen | Summed | Gauged | Worn | Prose | Parts | Listed | Unseen | NameIn

Tally = Annotated[int, Summed()]
Gauge = Annotated[int, Gauged()]
Text = Annotated[str, Prose()]


_DECLARED: dict[type, dict[str, Rule]] = {}


def declared(struct: Struct) -> dict[str, Rule]:
    """Returns the rule for each field of a struct."""
    if type(struct) not in _DECLARED:
        hints = get_type_hints(type(struct), include_extras=True)
        _DECLARED[type(struct)] = {name: _rule(hints[name]) for name in struct.__struct_fields__}
    return _DECLARED[type(struct)]


def _rule(hint: Any) -> Rule:
    if get_origin(hint) is Annotated:
        inner, *notes = get_args(hint)
        return next((note for note in notes if isinstance(note, Rule)), None) or _rule(inner)
    if get_origin(hint) is dict:
        return Parts()
    if get_origin(hint) is tuple:
        item = get_args(hint)[0]
        if isinstance(item, type) and issubclass(item, Struct) and "id" in item.__struct_fields__:
            return Listed()
    return Chosen()
