"""Converts the fields of pack entries to and from the cells of a spreadsheet."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, get_type_hints

import msgspec
from msgspec import Struct

from rolecall.errors import RolecallError
from rolecall.packs.entries import Entry
from rolecall.packs.schema import FieldInfo, Schema, blank, fields_of
from rolecall.structs import replace
from rolecall.text import fold, one_line

_FLAGS = {
    **dict.fromkeys(("yes", "y", "true", "x", "1", "✓"), True),
    **dict.fromkeys(("no", "n", "false", "0", "-", ""), False),
}
_GROUPED = r"[1-9][0-9]{0,2}(?:[,. ][0-9]{3})+"
_OPEN_SPAN = re.compile(
    r"(?:up to|<=?|≤) ?(?P<up_to>[0-9]{1,4})|(?P<or_less>[0-9]{1,4}) (?:or|and) (?:less|under|lower|below)"
    r"|(?P<or_more>[0-9]{1,4}) ?(?:\+|(?:or|and) (?:more|over|higher|above|up))"
)


def number(text: str) -> int:
    """Reads a whole number such as "12", "+3", "−1", "45%" or "1,500". A dash or an empty cell is 0."""
    plain = fold(text).replace("—", "-").rstrip("*†").removesuffix("%").strip()
    if plain in ("", "-", "--", "none", "n/a"):
        return 0
    if re.fullmatch(r"-?[0-9](?:\.[0-9]{1,15})?e\+?0?[0-8]", plain):  # as a spreadsheet may show it
        plain = f"{float(plain):.2f}"
    found = re.fullmatch(rf"([-+]?) ?(?:({_GROUPED})|([0-9]{{1,9}})(?:[.,]00?)?)(?: ?(?:gc|xp))?", plain)
    if not found:
        raise RolecallError(f"“{text}” is not a whole number.")
    return int(found[1] + re.sub("[,. ]", "", found[2] or found[3])[:12])


def die(text: str) -> int:
    """Reads the size of one die, written as "6", "d6", "1d6" or "1-6"."""
    found = re.fullmatch(r"(?:1?d|1 ?- ?)([0-9]{1,4})", fold(text))
    return int(found[1]) if found else number(text)


def span(text: str) -> tuple[int, int]:
    """Reads a range such as "7", "4-6", "4 to 6", "18+", "3 or less" or "96-00", and returns its two ends."""
    if edge := _OPEN_SPAN.fullmatch(fold(text)):
        end = int(edge["up_to"] or edge["or_less"] or edge["or_more"])
        return (end if edge["or_more"] else min(1, end)), end
    found = re.fullmatch(r"([0-9]{1,4})(?:\.0)?(?: ?(?:-|—|to|\.\.) ?([0-9]{1,4}))?", fold(text))
    if not found:
        dated = " A spreadsheet may have turned it into a date." if re.search(r"[0-9][-/. ]\w+", text) else ""
        raise RolecallError(f"“{text}” is not a number or a range such as 4-6.{dated}")
    low, high = (100 if digits == "00" else int(digits) for digits in (found[1], found[2] or found[1]))
    if low > high:
        raise RolecallError(f"The range “{text}” runs backwards.")
    return low, high


def items(text: str) -> tuple[str, ...]:
    """Splits a cell at commas and semicolons."""
    return tuple(filter(None, map(one_line, re.split("[,;\n]", text))))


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
            is_grouped = re.search("[,;] |;", text) or re.fullmatch(r"[0-9]{1,2},[0-9]{3}", text.strip())
            return tuple(
                map(number, items(re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", text) if is_grouped else text))
            )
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


def read_cell(owner: type[Struct], field: FieldInfo, text: str, schema: Schema, content: Any) -> Any:
    """Converts a cell to a value, in any of the forms that people type or that `write_cell` gives."""
    rule = schema.rule(owner, field.name)
    if text.startswith(("[", "{", '"')):
        with suppress(msgspec.MsgspecError, RecursionError):
            return msgspec.json.decode(text, type=get_type_hints(owner)[field.name])
    if rule.read:
        return rule.read(text, content)
    if rule.is_die:
        return die(text)
    if field.shape in ("record", "records") and re.search("[|\n]", text):
        lines = filter(str.strip, text.split("\n"))
        records = tuple(_labelled_record(field.inner, line, schema, content) for line in lines)
        return records if field.shape == "records" else next(iter(records), None)
    return from_text(field, text, schema)


def _labelled_record(owner: type[Struct], line: str, schema: Schema, content: Any) -> Struct:
    """Reads a record such as `Gore | Damage: d6 | Natural`, which opens with its first field."""
    first, *parts = (part.strip() for part in line.split("|"))
    fields = fields_of(owner)
    titled = {
        fold(title): each for each in fields for title in (each.name, schema.rule(owner, each.name).title)
    }
    values = {fields[0].name: read_cell(owner, fields[0], first, schema, content)}
    for part in filter(None, parts):
        title, colon, text = part.partition(":")
        if (field := titled.get(fold(title))) is None:
            raise RolecallError(f"“{title}” is not a part of {first}.")
        values[field.name] = read_cell(owner, field, text.strip() if colon else "yes", schema, content)
    record: Struct = replace(blank(owner, schema, "New"), **values)
    return record


def write_cell(record: Struct, field: FieldInfo, schema: Schema, content: Any) -> str:
    """Returns a field as text that `read_cell` reads back. It is JSON if nothing plainer would do."""
    value = getattr(record, field.name)
    text = _plain_cell(record, field, schema, content)
    with suppress(RolecallError):
        if read_cell(type(record), field, text, schema, content) == value and text == text.strip():
            return text
    return msgspec.json.encode(value).decode()


def summary(entry: Entry, schema: Schema, content: Any, without: Sequence[str] = ("stand_in",)) -> str:
    """Returns an entry's fields on one line, leaving out those that are as a new entry has them."""
    kind = type(entry)
    usual = blank(kind, schema, entry.name)
    fields = (f for f in fields_of(kind) if getattr(entry, f.name) != getattr(usual, f.name))
    cells = {
        schema.rule(kind, field.name).title: write_cell(entry, field, schema, content)
        for field in sorted(fields, key=lambda field: field.shape == "text")
        if field.name not in without
    }
    return one_line(" · ".join(f"{title}: {text}" for title, text in cells.items()))


def _plain_cell(record: Struct, field: FieldInfo, schema: Schema, content: Any) -> str:
    value, rule = getattr(record, field.name), schema.rule(type(record), field.name)
    if rule.write:
        return rule.write(value)
    match field.shape:
        case "flag":
            return "yes" if value else ""
        case "number":
            return f"d{value}" if rule.is_die and value else str(value)
        case "texts" | "numbers":
            return ", ".join(map(str, value))
        case "pairs":
            return ", ".join(f"{name} {number}" for name, number in value.items())
        case "record" | "records":
            records = value if field.shape == "records" else filter(None, [value])
            return "\n".join(_labelled_text(each, schema, content) for each in records)
    return str(value or "")


def _labelled_text(record: Struct, schema: Schema, content: Any) -> str:
    first, *others = fields_of(type(record))
    usual, parts = blank(type(record), schema, "New"), []
    for field in others:
        rule, value = schema.rule(type(record), field.name), getattr(record, field.name)
        if value != getattr(usual, field.name) or rule.required:
            text = write_cell(record, field, schema, content) or ("no" if field.shape == "flag" else "")
            parts.append(rule.title if value is True else f"{rule.title}: {text}")
    return f"{write_cell(record, first, schema, content)} | {' | '.join(parts)}".strip()
