"""Reads pack entries from the cells of a spreadsheet."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from rolecall.errors import RolecallError
from rolecall.packs.entries import Entry, find
from rolecall.packs.layers import after_edit
from rolecall.packs.schema import FieldInfo, Rows, Schema, blank, fields_of
from rolecall.structs import replace
from rolecall.text import fold, listed, one_line

_FLAGS = dict.fromkeys(("yes", "y", "true", "x", "1"), True) | dict.fromkeys(
    ("no", "n", "false", "0", ""), False
)
_ROLL_HEADINGS = ("roll", "d100", "d%", "range")


def number(text: str) -> int:
    """Reads a whole number such as "12", "+3", "−1", "45%" or "12.0". A lone dash or an empty cell is 0."""
    plain = fold(text).replace("—", "-").replace(" ", "").removesuffix("%")
    if plain in ("", "-"):
        return 0
    if not (found := re.fullmatch(r"([-+]?[0-9]{1,9})(?:[.,]0)?", plain)):
        raise RolecallError(f"“{text}” is not a whole number.")
    return int(found[1])


def span(text: str) -> tuple[int, int]:
    """Reads a range such as "7", "4-6", "4 to 6", "18+" or "96-00", and returns its two ends."""
    found = re.fullmatch(r"([0-9]{1,4})(?:\+| ?(?:-|—|to|\.\.) ?([0-9]{1,4}))?", fold(text))
    if not found:
        dated = " A spreadsheet may have turned it into a date." if re.search(r"[0-9][-/. ]\w+", text) else ""
        raise RolecallError(f"“{text}” is not a number or a range such as 4-6.{dated}")
    low, high = (100 if digits == "00" else int(digits) for digits in (found[1], found[2] or found[1]))
    if low > high:
        raise RolecallError(f"The range “{text}” runs backwards.")
    return low, high


def items(text: str) -> tuple[str, ...]:
    """Splits a cell at commas and semicolons."""
    return tuple(filter(None, map(one_line, re.split("[,;]", text))))


def from_text(field: FieldInfo, text: str, schema: Schema) -> Any:
    """Converts a cell's text to a value for the field.

    A record lists its fields in order with commas between them, and semicolons separate records.
    """
    match field.shape:
        case "text":
            return one_line(text)
        case "number":
            return number(text)
        case "texts":
            return items(text)
        case "numbers":
            return tuple(map(number, items(text)))
        case "flag" | "choice":
            choices = _FLAGS if field.shape == "flag" else {fold(each or ""): each for each in field.inner}
            if fold(text) not in choices:
                allowed = "yes or no" if field.shape == "flag" else " or ".join(filter(None, field.inner))
                raise RolecallError(f"“{text}” should be {allowed}.")
            return choices[fold(text)]
        case "pairs":
            pairs = (item.rpartition(" ") for item in items(text))
            return {name: number(value) for name, _, value in pairs}
    records = tuple(_record(field.inner, part.split(","), schema) for part in text.split(";") if part.strip())
    return records if field.shape == "records" else next(iter(records), None)


def _record(owner: type[Struct], words: Sequence[str], schema: Schema) -> Struct:
    fields = [field for field in fields_of(owner) if field.name != "text"]
    if len(words) > len(fields):
        raise RolecallError(f"“{','.join(words)}” has too many parts. Put a semicolon between items.")
    values = {field.name: from_text(field, word, schema) for field, word in zip(fields, words, strict=False)}
    record: Struct = replace(blank(owner, schema, "New"), **values)
    return record


def read_entries(
    schema: Schema,
    kind: type[Entry],
    rows: Rows,
    known: Sequence[Entry],
    content: Any,
    start: Entry | None = None,
) -> tuple[list[Entry], list[str]]:
    """Returns the entries in a table, and the headings that matched no field.

    A row whose name is among `known` is an edit of that entry. A new entry copies its choice fields, such as
    its chart, from `start`.
    """
    fields = {
        fold(title): field
        for field in fields_of(kind)
        for title in (field.name, schema.rule(kind, field.name).title)
    }
    header_index = next((place for place, row in enumerate(rows) if "name" in map(fold, row)), None)
    if header_index is None:
        titles = listed(
            schema.rule(kind, field.name).title for field in fields_of(kind) if field.name != "stand_in"
        )
        raise RolecallError(f"No row has the heading Name. The headings for this list are {titles}.")
    headings, entries = rows[header_index], []
    has_range = "low" in fields and "high" in fields
    defaults = {
        field.name: getattr(start, field.name)
        for field in fields_of(kind)
        if start and field.shape == "choice"
    }
    for line, row in enumerate(rows[header_index + 1 :], header_index + 2):
        values: dict[str, Any] = {}
        for heading, text in zip(headings, row, strict=False):
            try:
                if has_range and fold(heading) in _ROLL_HEADINGS and text:
                    values["low"], values["high"] = span(text)
                elif (field := fields.get(fold(heading))) and text:
                    read = schema.rule(kind, field.name).read
                    values[field.name] = read(text, content) if read else from_text(field, text, schema)
            except RolecallError as error:
                raise RolecallError(f"Row {line}, {heading}: {error}") from error
        if not values:
            continue
        if not (name := values.get("name")):
            raise RolecallError(f"Row {line} has no name.")
        old = find(known, name) or replace(blank(kind, schema, name), **defaults)
        entries.append(after_edit(old, replace(old, **values | {"name": old.name})))
    if not entries:
        raise RolecallError("There are no rows under the headings.")
    used = {*fields, *(_ROLL_HEADINGS if has_range else ()), ""}
    return entries, [heading for heading in headings if fold(heading) not in used]
