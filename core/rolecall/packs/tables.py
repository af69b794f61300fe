"""Reads a table from a book or a spreadsheet as entries of a pack, and gathers every problem with it."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from msgspec import Struct

from rolecall.errors import RolecallError
from rolecall.packs import cells
from rolecall.packs.dates import typed_pair
from rolecall.packs.entries import Entry
from rolecall.packs.layers import after_edit
from rolecall.packs.schema import (
    CellProblem,
    FieldInfo,
    Rows,
    Schema,
    TableReading,
    blank,
    entry_type,
    fields_of,
)
from rolecall.structs import replace, with_fields
from rolecall.text import fold, listed, one_line, unused_name_among

ROLL_HEADINGS = ("roll", "d100", "1d100", "d%", "%", "range", "die roll", "dice roll", "d00")
_NAME_HEADINGS = ("name", "result", "weapon", "armour", "armor", "item", "monster", "creature")
_MAX_ENTRIES = 5_000


class Block(Struct, frozen=True):
    """One of the tables on a sheet: the title above it, its headings, and its rows with their numbers."""

    title: str
    number: int  # of the row of headings
    headings: Sequence[str]
    rows: list[tuple[int, Sequence[str]]]

    def column(self, place: int) -> list[str]:
        return [row[place] for _, row in self.rows if place < len(row) and row[place]]

    def turned(self) -> "Block":
        """Returns the block with its rows as columns. Each keeps the number of the row of headings."""
        grid = [self.headings, *(row for _, row in self.rows)]
        headings, *rows = (
            [row[at] if at < len(row) else "" for row in grid] for at in range(len(self.headings))
        )
        return Block(self.title, self.number, headings, [(self.number, row) for row in rows if any(row)])


def blocks(rows: Rows, is_heading_row: Callable[[Sequence[str]], bool]) -> list[Block]:
    """Splits a sheet into the tables that stand one under another. A lone cell above headings is a title."""
    filled = [(number, row) for number, row in enumerate(rows, 1) if any(row)]
    found: list[Block] = []
    title = ""
    for at, (number, row) in enumerate(filled):
        is_alone = sum(map(bool, row)) == 1
        if is_heading_row(row) and not (is_alone and found):
            if found and not title and list(row) == list(found[-1].headings):
                continue  # the same headings again, as at the top of a page
            found.append(Block(title, number, row, []))
            title = ""
        elif is_alone and at + 1 < len(filled) and is_heading_row(filled[at + 1][1]):
            title = one_line("".join(row))
        elif found:
            found[-1].rows.append((number, row))
    return found


def read_span(text: str, reading: TableReading, row: int, column: str) -> tuple[int, int]:
    """Reads a range. One that a spreadsheet made a date of is read back, with a warning."""
    if pair := typed_pair(text):
        message = f"A spreadsheet made a date of this: “{text}” is read back as {pair[0]}–{pair[1]}."
        reading.problems.append(CellProblem(row, column, message, fatal=False))
    return pair or cells.span(text)


def read_table(
    schema: Schema, table: str, rows: Rows, content: Any, selected: Entry | None = None, whole: bool = False
) -> TableReading:
    """Reads rows as entries of one table. `content` is the layered content that they would join.

    A row with a known name is an edit of that entry, which leaves alone what it has no cell for, unless the
    rows are `whole`. A new entry copies its choice fields, such as its chart, from `selected`.
    """
    if len(rows) > _MAX_ENTRIES:
        return TableReading(problems=[CellProblem(0, "", f"A table can have at most {_MAX_ENTRIES:,} rows.")])
    if table in schema.grids and not whole:  # a pasted figure is the book's, even where ours was the same
        content = replace(
            content, **{table: [replace(each, stand_in=False) for each in getattr(content, table)]}
        )
        selected = selected and replace(selected, stand_in=False)
    layout = schema.layouts.get(table)
    if layout and (reading := layout(rows, content, selected)) is not None:
        return reading
    return _ListReader(schema, table, content, selected, whole).read(rows)


class _ListReader:
    """Reads tables that have an entry in each row."""

    def __init__(self, schema: Schema, table: str, content: Any, selected: Entry | None, whole: bool) -> None:
        self._schema, self._content, self._whole = schema, content, whole
        self._kind = kind = entry_type(type(content), table)
        known: Sequence[Entry] = getattr(content, table)
        self._known = {form: each for each in known for form in each.known_as if not whole}
        self._known |= {fold(each.name): each for each in known}
        self._fields = {
            fold(title): field
            for field in fields_of(kind)
            for title in schema.rule(kind, field.name).headings
        }
        self._fields |= {
            fold(title): field
            for field in fields_of(kind)
            for title in (field.name, schema.rule(kind, field.name).title)
        }
        plural = fold(schema.tables[table])
        self._name_headings = (*_NAME_HEADINGS, plural, plural[:-1], plural[:-2])
        self._has_range = "low" in self._fields and "high" in self._fields
        choices = (
            field.name for field in fields_of(kind) if field.shape == "choice" or field.name == "chart"
        )
        self._defaults = {name: getattr(selected, name) for name in choices if selected}
        self._reading = TableReading()

    def read(self, rows: Rows) -> TableReading:
        found = blocks(rows, self._is_heading_row)
        if not found:
            titles = (
                self._schema.rule(self._kind, f.name).title
                for f in fields_of(self._kind)
                if f.name != "stand_in"
            )
            message = f"No row has the heading Name. The headings for this list are {listed(titles)}."
            return TableReading(problems=[CellProblem(0, "", message)])
        for block in found:
            for part in self._side_by_side(block):
                self._read_block(part, has_own_chart=len(found) > 1 or part.title != block.title)
        if not (self._reading.entries or self._reading.problems or self._whole):
            self._reading.problems.append(CellProblem(0, "", "There are no rows under the headings."))
        return self._reading

    def _is_heading_row(self, row: Sequence[str]) -> bool:
        keys = [fold(cell) for cell in row if cell]
        if self._has_range and keys[0] in ROLL_HEADINGS:
            return len(keys) > 1
        known = sum(key in self._fields or key in self._name_headings for key in keys)
        has_figures = any(re.fullmatch(r"[-+]?[0-9d%+-]+", key) for key in keys)
        if "name" in keys:
            return known > 1 or not has_figures
        # "Weapon" heads the names only if it is not a value, as in an item's Kind.
        is_named = keys[0] in self._name_headings or any(key in self._name_headings[-3:] for key in keys)
        return is_named and len(keys) > 1 and not has_figures and keys[0] not in self._known

    def _side_by_side(self, block: Block) -> Iterator[Block]:
        """Yields the tables that a book prints next to each other, under repeated headings or one roll."""
        keys = list(map(fold, block.headings))
        starts = [at for at, key in enumerate(keys) if key and key == next(filter(None, keys))]
        parts = [list(range(start, end)) for start, end in zip(starts, [*starts[1:], len(keys)], strict=True)]
        titles = [block.title] * len(parts)
        others = [at for at, key in enumerate(keys) if key and at != starts[0]]
        is_named = any(keys[at] in self._fields or keys[at] in self._name_headings for at in others)
        if len(parts) == 1 and keys[starts[0]] in ROLL_HEADINGS and len(others) > 1 and not is_named:
            parts, titles = [[starts[0], at] for at in others], [block.headings[at] for at in others]
        for title, places in zip(titles, parts, strict=True):
            rows: list[tuple[int, Sequence[str]]] = [
                (number, [row[at] if at < len(row) else "" for at in places]) for number, row in block.rows
            ]
            yield Block(title, block.number, [block.headings[at] for at in places], rows)

    def _read_block(self, block: Block, has_own_chart: bool) -> None:
        keys = list(map(fold, block.headings))
        is_roll = [self._has_range and key in ROLL_HEADINGS for key in keys]
        unknown = [at for at, key in enumerate(keys) if not is_roll[at] and key not in self._fields]
        named = [at for at in unknown if keys[at] in self._name_headings]
        name_at = keys.index("name") if "name" in keys else next(iter(named or unknown), -1)
        if name_at < 0:
            self._reading.problems.append(CellProblem(block.number, "", "No column is headed Name."))
            return
        hook, extras = self._schema.extra_column, {}
        for at in (at for at in unknown if at != name_at and keys[at]):
            if hook and (apply := hook(self._kind, block.headings[at], block.column(at), self._content)):
                extras[at] = apply
            elif block.headings[at] not in self._reading.ignored:
                self._reading.ignored.append(block.headings[at])
        chart = self._chart(block, has_own_chart) if "chart" not in keys else {}
        for number, row in block.rows:
            values: dict[str, Any] = dict(chart)
            for at, text in enumerate(row):
                with self._reading.cell(number, block.headings[at]):
                    if is_roll[at] and text:
                        values["low"], values["high"] = read_span(
                            text, self._reading, number, block.headings[at]
                        )
                    elif at != name_at and (field := self._fields.get(keys[at])) and (text or self._whole):
                        values[field.name] = self._value(field, text)
            if fold(row[name_at]) in ("total", "totals"):
                self._reading.problems.append(CellProblem(number, "", "A row of totals is left out.", False))
            elif row[name_at]:
                entry, old = self._entry(row[name_at], values, bool(chart))
                for at, apply in extras.items():
                    with self._reading.cell(number, block.headings[at]):
                        entry = apply(entry, row[at])
                self._reading.add(after_edit(old, entry), number)
            elif any(text for at, text in enumerate(row) if not is_roll[at]):
                self._reading.problems.append(CellProblem(number, block.headings[name_at], "It has no name."))

    def _value(self, field: FieldInfo, text: str) -> Any:
        if text.startswith("=") and field.shape != "text":
            raise RolecallError(f"“{text}” is a formula with no value. Save the file again in a spreadsheet.")
        return cells.read_cell(self._kind, field, text, self._schema, self._content)

    def _chart(self, block: Block, has_own_chart: bool) -> dict[str, str]:
        """Returns the chart that a table's title names. One of several tables may start a new chart."""
        if "chart" not in self._fields or not block.title:
            return {}
        known = {getattr(each, "chart", "") for each in self._known.values()}
        if named := [each for each in known if re.search(rf"\b{re.escape(fold(each))}\b", fold(block.title))]:
            return {"chart": max(named, key=len)}
        return {"chart": re.sub(r"(?i) (?:chart|table)$", "", block.title)} if has_own_chart else {}

    def _entry(self, cell: str, values: dict[str, Any], is_on_a_chart: bool) -> tuple[Entry, Entry]:
        """Returns the entry that a row gives, and the one that it started from."""
        name = one_line(cell if self._whole else unicodedata.normalize("NFC", cell))
        if not ("text" in values or self._whole) and (
            described := re.fullmatch(r"(.{2,50}?)(?::|\.| [–—-]) (.{12,})", name)
        ):
            name, values["text"] = described[1], described[2]
        if is_on_a_chart:  # the same result may come up on two charts
            name = unused_name_among(name, self._reading.rows)
        old = self._known.get(fold(name)) or with_fields(
            blank(self._kind, self._schema, name), self._defaults
        )
        return replace(with_fields(old, values), name=name if self._whole else old.name), old
