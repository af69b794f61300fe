"""Conditions: named states, such as Stunned, that modify or forbid things until they end."""

from typing import TypeVar

from msgspec import Struct

from rolecall.packs.entries import Entry
from rolecall.structs import with_fields


class ConditionEntry(Entry, frozen=True, kw_only=True):
    """What a condition does. A game may add fields of its own."""

    cannot_act: bool = False


class Condition(Struct, frozen=True):
    """A condition on someone, which ends after `turns` more of their turns. With 0 it is not timed."""

    name: str
    turns: int = 1


Held = TypeVar("Held", bound=Condition)


def after_a_turn(held: tuple[Held, ...], fresh: tuple[str, ...]) -> tuple[Held, ...]:
    """Returns the conditions that are left when their bearer's turn ends.

    Those named in `fresh` were applied during that turn, which does not count against them.
    """
    return tuple(
        with_fields(each, {"turns": each.turns - 1}) if each.turns and each.name not in fresh else each
        for each in held
        if each.turns != 1 or each.name in fresh
    )
