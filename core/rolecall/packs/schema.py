"""What a game says about its pack, so that one editor, one checker and one importer serve every game."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin

import msgspec
from msgspec import Struct

from rolecall.packs.entries import Entry

Rows = Sequence[Sequence[str]]
Shape = Literal["text", "number", "flag", "choice", "texts", "numbers", "record", "records", "pairs"]


class FieldRule(Struct, frozen=True):
    """What a field may hold. `known` lists the names that it usually holds, given the layered content."""

    title: str = ""
    low: int = 0
    high: int = 9_999
    dice: bool = False
    required: bool = False
    known: Callable[[Any], Iterable[str]] | None = None
    noun: str = "name"
    read: Callable[[str, Any], Any] | None = None  # from a spreadsheet's cell, given the content


class Problem(Struct, frozen=True):
    """A `fatal` one would break play, and is never stored. Any other is a stage in editing."""

    table: str
    entry: str
    field: str
    message: str
    fatal: bool = False

    def __str__(self) -> str:
        return f"{self.table}, “{self.entry}”, {self.field}: {self.message}"


class Grid(Struct, frozen=True):
    """For an entry that is a chart in itself: its cells as text, headings first, and the way back."""

    fields: tuple[str, ...]
    cells: Callable[[Any], Rows]
    read: Callable[[Any, Rows, Any], Any]  # the entry, the new cells and the content
    named: Callable[[Rows, Any], Any]  # the entry that pasted cells say they are for, or None


class Schema(Struct, frozen=True):
    """`rules` go by field name, or by "Type.field". A campaign can ban entries of the `gated` tables."""

    tables: dict[str, str]
    rules: dict[str, FieldRule]
    brief: Callable[[Any], str]
    check: Callable[[Any, Any], Iterable[Problem]]  # the pack's own content, and the layered
    gated: tuple[str, ...] = ()
    grids: dict[str, Grid] = {}

    def rule(self, owner: type, name: str) -> FieldRule:
        found = (
            self.rules.get(f"{owner.__name__}.{name}")
            or self.rules.get(name)
            or _COMMON.get(name, FieldRule())
        )
        return msgspec.structs.replace(found, title=found.title or name.replace("_", " ").capitalize())


_COMMON = {
    "name": FieldRule(required=True),
    "text": FieldRule("Description"),
    "aliases": FieldRule("Other names"),
    "stand_in": FieldRule("Its figures are stand-ins"),
}


class FieldInfo(Struct, frozen=True):
    """One field of a struct. `inner` is a choice's values, or the struct that a record holds."""

    name: str
    shape: Shape
    inner: Any = None


@cache
def fields_of(owner: type[Struct]) -> tuple[FieldInfo, ...]:
    """In the order that people read them: the name first, and the small print last."""
    found = [_slot(field.name, field.type) for field in msgspec.structs.fields(owner)]
    return tuple(sorted(found, key=lambda slot: slot.name in ("aliases", "stand_in")))


def _slot(name: str, hint: Any) -> FieldInfo:
    origin, inner = get_origin(hint), next(iter(get_args(hint)), None)
    if origin is Literal:
        return FieldInfo(name, "choice", get_args(hint))
    if origin in (Union, UnionType):
        optional_choice = get_origin(inner) is Literal
        return (
            FieldInfo(name, "choice", (None, *get_args(inner)))
            if optional_choice
            else FieldInfo(name, "record", inner)
        )
    if origin is tuple:
        return FieldInfo(name, "texts" if inner is str else "numbers" if inner is int else "records", inner)
    return FieldInfo(
        name, "pairs" if origin is dict else "flag" if hint is bool else "number" if hint is int else "text"
    )


def entry_type(content_type: type[Struct], table: str) -> type[Entry]:
    found: type[Entry] = next(slot.inner for slot in fields_of(content_type) if slot.name == table)
    return found


def blank(owner: type[Struct], schema: Schema, name: str) -> Any:
    """A new entry or record, with the plainest legal value in each field that has no default."""
    values: dict[str, Any] = {}
    required = {field.name for field in msgspec.structs.fields(owner) if field.required}
    for slot in fields_of(owner):
        rule = schema.rule(owner, slot.name)
        text, number = "d6" if rule.dice else name, min(max(1, rule.low), rule.high)
        if slot.name in required:
            plain = {"text": text, "number": number, "texts": (text,), "numbers": (number,)}
            values[slot.name] = plain.get(slot.shape, ())
    return owner(**values)
