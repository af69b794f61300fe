"""Finds one event that both sides played out differently, as a level that each of them rolled for.

Its items, and the cells that they move, are taken from one side or the other together.
"""

from typing import Any

from msgspec import Struct

from rolecall.merge import cells, lists
from rolecall.merge.changes import ABSENT, Change, Place
from rolecall.merge.fields import Listed, Parts, Rule, Summed
from rolecall.structs import with_fields


class Rivals(Struct, frozen=True):
    """The items that each side added to the list `field`, and the keys of the cells that go with them."""

    field: str
    place: Place
    mine: tuple[Any, ...]
    theirs: tuple[Any, ...]
    keys: tuple[str, ...]

    def as_in(self, chosen: Any, version: Any) -> Any:
        """Returns a version of the struct with these items and cells as the `chosen` version has them."""
        if version is ABSENT or version is chosen:
            return version
        for key in self.keys:
            version = cells.with_cell(Parts(), version, key, cells.find(Parts(), chosen, key)[1])
        added = (*self.mine, *self.theirs)
        items = [each for each in getattr(version, self.field) if each not in added]
        for at, each in enumerate(getattr(chosen, self.field)):
            if each in added:
                items.insert(at, each)
        return with_fields(version, {self.field: tuple(items)})


def between(field: str, rule: Listed, base: Any, mine: Any, theirs: Any) -> Rivals | None:
    """Returns the rivals in one list of three versions of a struct, or None if there are none.

    A tally is still counted. A list goes with the items only if both sides changed it.
    """
    if not (moves := rule.moves) or getattr(mine, field) == getattr(theirs, field):
        return None
    old = {lists.identity_of(each, rule) for each in getattr(base, field, ())}
    my, their = (
        tuple(
            each for each in getattr(side, field) if moves(each) and lists.identity_of(each, rule) not in old
        )
        for side in (mine, theirs)
    )
    my_lines, their_lines = (cells.inside(rule, each) or {} for each in (my, their))
    differing = {key for key in my_lines.keys() & their_lines.keys() if my_lines[key] != their_lines[key]}
    first = next((each for each in my if lists.identity_of(each, rule) in differing), None)
    if first is None:
        return None

    def goes_with_them(key: str) -> bool:
        (inner, my_value), (_, their_value), (_, was) = (
            cells.find(Parts(), e, key) for e in (mine, theirs, base)
        )
        is_one_sided_list = isinstance(inner, Listed) and was in (my_value, their_value)
        return not (isinstance(inner, Summed) or is_one_sided_list)

    keys = dict.fromkeys(key for each in (*my, *their) for key in moves(each))
    place = Place(True, lists.identity_of(first, rule), lists.name_of(first))
    return Rivals(field, place, my, their, tuple(filter(goes_with_them, keys)))


def keys_moved(rule: Rule, record: Any, conflict: Change) -> set[str]:
    """Returns the keys, in a record, of the cells that a conflict between rivals moves.

    Any other has none.
    """
    if conflict.kind != "item":
        return set()
    key = cells.key_of(conflict.path[:-1])
    listed, holder = cells.find(rule, record, key)[0], cells.above(key)
    if not (isinstance(listed, Listed) and listed.moves):
        return set()
    return {f"{holder}/{each}".removeprefix("/") for item in conflict.mine for each in listed.moves(item)}
