"""Pack entries from the cells of a spreadsheet."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rolecall.errors import RolecallError
from rolecall.packs.entries import Entry, find
from rolecall.packs.layers import after_edit
from rolecall.packs.schema import FieldInfo, Rows, Schema, blank, fields_of
from rolecall.text import fold, listed, one_line

_FLAGS = dict.fromkeys(("yes", "y", "true", "x", "1"), True) | dict.fromkeys(
    ("no", "n", "false", "0", ""), False
)
_ROLL_HEADINGS = ("roll", "d100", "d%", "range")


def number(text: str) -> int:
    """Such as "12", "+3", "−1", "45%" or "12.0". A dash alone, or nothing, is 0."""
    plain = fold(text).replace("—", "-").replace(" ", "").removesuffix("%")
    if plain in ("", "-"):
        return 0
    if not (found := re.fullmatch(r"([-+]?[0-9]{1,9})(?:[.,]0)?", plain)):
        raise RolecallError(f"“{text}” is not a whole number.")
    return int(found[1])


def span(text: str) -> tuple[int, int]:
    """Such as "7", "4-6", "4 to 6", "18+" or "96-00"."""
    found = re.fullmatch(r"([0-9]{1,4})(?:\+| ?(?:-|—|to|\.\.) ?([0-9]{1,4}))?", fold(text))
    if not found:
        dated = " A spreadsheet may have turned it into a date." if re.search(r"[0-9][-/. ]\w+", text) else ""
        raise RolecallError(f"“{text}” is not a number or a range such as 4-6.{dated}")
    low, high = (100 if digits == "00" else int(digits) for digits in (found[1], found[2] or found[1]))
    if low > high:
        raise RolecallError(f"The range “{text}” runs backwards.")
    return low, high


def items(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(one_line, re.split("[,;]", text))))


def from_text(slot: FieldInfo, text: str, schema: Schema) -> Any:
    """Records are written with commas between their fields, in order, and semicolons between records."""
    match slot.shape:
        case "text":
            return one_line(text)
        case "number":
            return number(text)
        case "texts":
            return items(text)
        case "numbers":
            return tuple(map(number, items(text)))
        case "flag" | "choice":
            choices = _FLAGS if slot.shape == "flag" else {fold(each or ""): each for each in slot.inner}
            if fold(text) not in choices:
                allowed = "yes or no" if slot.shape == "flag" else " or ".join(filter(None, slot.inner))
                raise RolecallError(f"“{text}” should be {allowed}.")
            return choices[fold(text)]
        case "pairs":
            pairs = (item.rpartition(" ") for item in items(text))
            return {name: number(value) for name, _, value in pairs}
    records = tuple(_record(slot.inner, part.split(","), schema) for part in text.split(";") if part.strip())
    return records if slot.shape == "records" else next(iter(records), None)


def _record(owner: type[Struct], words: Sequence[str], schema: Schema) -> Struct:
    fields = [slot for slot in fields_of(owner) if slot.name != "text"]
    if len(words) > len(fields):
        raise RolecallError(f"“{','.join(words)}” has too many parts. Put a semicolon between items.")
    values = {slot.name: from_text(slot, word, schema) for slot, word in zip(fields, words, strict=False)}
    made: Struct = replace(blank(owner, schema, "New"), **values)
    return made


def read_entries(
    schema: Schema,
    kind: type[Entry],
    rows: Rows,
    known: Sequence[Entry],
    content: Any,
    start: Entry | None = None,
) -> tuple[list[Entry], list[str]]:
    """The entries, and the headings that matched no field.

    A row changes the `known` entry of its name. A new one takes its choices, such as its chart, from `start`.
    """
    fields = {
        fold(title): slot
        for slot in fields_of(kind)
        for title in (slot.name, schema.rule(kind, slot.name).title)
    }
    top = next((place for place, row in enumerate(rows) if "name" in map(fold, row)), None)
    if top is None:
        titles = listed(
            schema.rule(kind, slot.name).title for slot in fields_of(kind) if slot.name != "stand_in"
        )
        raise RolecallError(f"No row has the heading Name. The headings for this list are {titles}.")
    headings, entries = rows[top], []
    ranged = "low" in fields and "high" in fields
    usual = {
        slot.name: getattr(start, slot.name) for slot in fields_of(kind) if start and slot.shape == "choice"
    }
    for line, row in enumerate(rows[top + 1 :], top + 2):
        values: dict[str, Any] = {}
        for heading, text in zip(headings, row, strict=False):
            try:
                if ranged and fold(heading) in _ROLL_HEADINGS and text:
                    values["low"], values["high"] = span(text)
                elif (slot := fields.get(fold(heading))) and text:
                    read = schema.rule(kind, slot.name).read
                    values[slot.name] = read(text, content) if read else from_text(slot, text, schema)
            except RolecallError as error:
                raise RolecallError(f"Row {line}, {heading}: {error}") from error
        if not values:
            continue
        if not (name := values.get("name")):
            raise RolecallError(f"Row {line} has no name.")
        old = find(known, name) or replace(blank(kind, schema, name), **usual)
        entries.append(after_edit(old, replace(old, **values | {"name": old.name})))
    if not entries:
        raise RolecallError("There are no rows under the headings.")
    used = {*fields, *(_ROLL_HEADINGS if ranged else ()), ""}
    return entries, [heading for heading in headings if fold(heading) not in used]
