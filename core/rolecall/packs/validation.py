"""Finds what is wrong with a pack, by entry and field."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct

from rolecall.dice.notation import parse
from rolecall.dice.tree import DiceError
from rolecall.packs.entries import Entry
from rolecall.packs.schema import FieldRule, Problem, Schema, fields_of
from rolecall.text import fold, printable


def value_problem(value: object, rule: FieldRule, content: Any = None) -> tuple[str, bool]:
    """Checks one text or number, and returns a message ("" if it is valid) and whether that is fatal."""
    if isinstance(value, int):
        fits = rule.low <= value <= rule.high
        return "" if fits else f"{value} is not between {rule.low} and {rule.high}.", True
    text = str(value)
    if text != printable(text):
        return "It holds a control character.", True
    if not text.strip():
        return "It can't be empty." if rule.required else "", True
    if rule.dice:
        if re.fullmatch(r" ?\d+ ?[−–-] ?\d+ ?", text):
            return "Write a range as dice, such as d8 for 1-8.", True
        try:
            if parse(text).comment:
                return "Dice can't have a comment here.", True
        except DiceError as error:
            return str(error), True
    if rule.known and content is not None and text not in rule.known(content):
        return f"“{text}” is not a known {rule.noun}.", False
    return "", False


def entry_problems(schema: Schema, table: str, entry: Entry, content: Any = None) -> list[Problem]:
    """Returns the problems in one entry's fields. Names are checked only if `content` is given."""
    found = _field_problems(schema, entry, content)
    return [Problem(table, entry.name, field, message, fatal) for field, message, fatal in found]


def _field_problems(schema: Schema, record: Struct, content: Any) -> Iterator[tuple[str, str, bool]]:
    """Yields (field, message, fatal) for each problem in a record and the records inside it."""
    for info in fields_of(type(record)):
        value, rule = getattr(record, info.name), schema.rule(type(record), info.name)
        values = (
            [*value, *value.values()]
            if info.shape == "pairs"
            else value
            if isinstance(value, tuple)
            else [value]
        )
        if rule.required and not values:
            yield info.name, "It can't be empty.", True
        for each in values:
            if isinstance(each, Struct):
                yield from (
                    (f"{info.name}.{field}", *rest) for field, *rest in _field_problems(schema, each, content)
                )  # type: ignore[misc]
            elif each is not None and info.shape not in ("flag", "choice"):
                message, fatal = value_problem(each, rule, content)
                if message:
                    yield info.name, message, fatal


def problems(schema: Schema, own: Struct, layered: Struct) -> list[Problem]:
    """Returns every problem in a pack's `own` content. `layered` is that content over the shipped pack."""
    found: list[Problem] = []
    for table in schema.tables:
        seen = set()
        for entry in getattr(own, table):
            found += entry_problems(schema, table, entry, layered)
            if fold(entry.name) in seen:
                found.append(Problem(table, entry.name, "name", "Another entry has this name.", fatal=True))
            seen.add(fold(entry.name))
    return [*found, *schema.check(own, layered)]


def unknown_names(schema: Schema, record: Struct, content: Any) -> Iterator[tuple[str, str]]:
    """Yields a table and a name for each name in a record that the content lacks and could gain."""
    for info in fields_of(type(record)):
        value, rule = getattr(record, info.name), schema.rule(type(record), info.name)
        for each in value if isinstance(value, tuple | dict) else [value]:
            if isinstance(each, Struct):
                yield from unknown_names(schema, each, content)
            elif rule.listed_in and rule.known and isinstance(each, str) and each not in rule.known(content):
                yield rule.listed_in, each


def spans(numbers: Iterable[int]) -> str:
    """Formats numbers as ranges, such as "4–6, 9"."""
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    return ", ".join(str(low) if low == high else f"{low}–{high}" for low, high in runs)
