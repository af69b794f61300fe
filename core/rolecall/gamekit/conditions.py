"""Conditions: named states, such as Stunned, that modify or forbid things until they end."""

import math
from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec import Struct

from rolecall.figures import Figure
from rolecall.gamekit.outline.groups import Group
from rolecall.gamekit.outline.parts import AddEntry, Cell, Items
from rolecall.model import Chip
from rolecall.packs.entries import Entry
from rolecall.structs import with_fields
from rolecall.text import clauses, counted, fold, signed


class ConditionEntry(Entry, frozen=True, kw_only=True):
    """What a condition does. A game may add fields of its own.

    A positive `modifier` helps every roll that its bearer makes, in the game's own unit: points on a d20,
    percent, or dice.
    """

    modifier: int = 0
    cannot_act: bool = False


NO_EFFECT = ConditionEntry(name="")


class Condition(Struct, frozen=True):
    """A condition on someone, which ends after `turns` more of their turns. With 0 it is not timed."""

    name: str
    turns: int = 1
    entry: ConditionEntry = NO_EFFECT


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


def with_condition(held: tuple[Held, ...], new: Held) -> tuple[Held, ...]:
    """Returns the conditions with one more. Of two doses of one condition, the longer-lasting stays."""

    def length(dose: Held) -> float:
        return dose.turns or math.inf

    old = next((each for each in held if fold(each.name) == fold(new.name)), None)
    if old is None:
        return (*held, new)
    return held if length(old) > length(new) else tuple(new if each is old else each for each in held)


def modified(figure: Figure, held: tuple[Condition, ...]) -> Figure:
    """Returns a figure with each condition's modifier added."""
    for each in held:
        figure = figure.plus(each.name, each.entry.modifier)
    return figure


def helpless(held: Iterable[Condition]) -> list[str]:
    """Returns the names of the conditions that forbid acting."""
    return [each.name for each in held if each.entry.cannot_act]


def duration_words(turns: int) -> str:
    return f"for {counted(turns, 'turn')}" if turns else "until ended"


def condition_chip(condition: Condition, unit: str = "") -> Chip:
    """Returns the chip for a condition. `unit` follows its modifier."""
    entry = condition.entry
    words = [condition.name, f"{signed(entry.modifier)}{unit}" if entry.modifier else ""]
    words.append(duration_words(condition.turns) if condition.turns else "")
    detail = entry.text or f"A lasting effect, {duration_words(condition.turns)}."
    return Chip(" ".join(filter(None, words)), detail, entry.modifier < 0 or entry.cannot_act)


CONDITIONS = "Conditions"


def conditions_group(weight: int, unit: str) -> Group[Any]:
    """Returns the group of a sheet's `conditions`, for its outline. `unit` follows a modifier."""

    def does(sheet: object, held: Condition) -> str:
        modifier = f"{signed(held.entry.modifier)}{unit}" if held.entry.modifier else ""
        return clauses(modifier, held.entry.cannot_act and "can't act", held.entry.text)

    def take(sheet: Any, entry: ConditionEntry) -> Any:
        return with_fields(
            sheet, {"conditions": with_condition(sheet.conditions, Condition(entry.name, 0, entry))}
        )

    part = Items[Any, Condition](
        CONDITIONS,
        "conditions",
        keyword="Condition",
        state=lambda _, held: clauses(
            held.entry.modifier and signed(held.entry.modifier), duration_words(held.turns)
        ),
        details=lambda sheet, held: [does(sheet, held), duration_words(held.turns)],
        cells=(
            Cell("Condition", "name", 130, bold=True, fixed=True),
            Cell("What it does", does),
            Cell("Modifier", "entry.modifier", 64, kind=int, low=-100, high=100),
            Cell("Lasts", lambda _, held: duration_words(held.turns), 90),
        ),
        adding=(
            AddEntry(
                "Add a condition",
                lambda _, content: content.conditions,
                take,
                lambda name: ConditionEntry(name=name),
            ),
        ),
    )
    return Group(CONDITIONS, [part], weight)
