"""What a game says about its pack, so that one editor, one checker and one importer serve every game."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin

import msgspec
from msgspec import Struct

from rolecall.errors import RolecallError
from rolecall.packs.entries import Entry
from rolecall.structs import replace
from rolecall.text import fold

Rows = Sequence[Sequence[str]]
Shape = Literal["text", "number", "flag", "choice", "texts", "numbers", "record", "records", "pairs"]


class FieldRule(Struct, frozen=True):
    """The title and the allowed values of one field of a pack entry.

    `known` takes the layered content and returns the names that the field usually holds. Any other name gets
    a warning, which calls it a `noun`, and can be added to the table `listed_in`. `headings` are what else a
    book may call the field's column.
    """

    title: str = ""
    low: int = 0
    high: int = 9_999
    dice: bool = False
    required: bool = False
    known: Callable[[Any], Iterable[str]] | None = None
    noun: str = "name"
    read: Callable[[str, Any], Any] | None = None  # parses a spreadsheet cell, given the content
    write: Callable[[Any], str] | None = None  # the reverse of `read`
    is_die: bool = False  # a number that is the size of a die, and is written as d6
    headings: tuple[str, ...] = ()
    listed_in: str = ""
    has_lines: bool = False  # a text that keeps its line breaks


def names_in(table: str) -> Callable[[Any], list[str]]:
    """Returns a FieldRule's `known` for a field that names entries of this table."""
    return lambda content: [each.name for each in getattr(content, table)]


class Problem(Struct, frozen=True):
    """Something wrong with one field of a pack entry.

    A `fatal` problem would break play, so the pack is refused. Any other is a warning, since a half-edited
    pack must still be saved.
    """

    table: str
    entry: str
    field: str
    message: str
    fatal: bool = False

    def __str__(self) -> str:
        return f"{self.table}, “{self.entry}”, {self.field}: {self.message}"


class CellProblem(Struct, frozen=True):
    """Something wrong in a table's cell. A `row` of 0 is the whole table. Only a `fatal` one stops it."""

    row: int
    column: str
    message: str
    fatal: bool = True
    sheet: str = ""

    def __str__(self) -> str:
        place = ", ".join(filter(None, (self.sheet, f"row {self.row}" if self.row else "", self.column)))
        return f"{place[0].upper()}{place[1:]}: {self.message}" if place else self.message


class TableReading(Struct):
    """The entries in a table, every problem with it, and the headings that fitted no field."""

    entries: list[Entry] = []
    problems: list[CellProblem] = []
    ignored: list[str] = []
    rows: dict[str, int] = {}  # the row of each entry, by folded name

    def add(self, entry: Entry, row: int) -> None:
        if fold(entry.name) in self.rows:
            self.problems.append(CellProblem(row, "", f"{entry.name} is in an earlier row too."))
        else:
            self.entries.append(entry)
            self.rows[fold(entry.name)] = row

    @contextmanager
    def cell(self, row: int, column: str) -> Iterator[None]:
        """Records a RolecallError that is raised inside as a problem with this cell, and carries on."""
        try:
            yield
        except RolecallError as error:
            self.problems.append(CellProblem(row, column, str(error)))


# (rows, content, the selected entry or None) -> their reading, or None if they have another shape
Layout = Callable[[Rows, Any, Any], TableReading | None]
# (entry type, heading, the cells under it, content) -> what applies one cell to an entry, or None
ExtraColumn = Callable[[type, str, Sequence[str], Any], Callable[[Any, str], Any] | None]


class Grid(Struct, frozen=True):
    """Converts an entry that is itself a chart to and from rows of text.

    `fields` names the entry's fields that the grid edits, and `cells` returns its rows, headings first.
    """

    fields: tuple[str, ...]
    cells: Callable[[Any], Rows]
    read: Callable[[Any, Rows, Any], Any]  # (entry, new cells, content) -> the edited entry


class Schema(Struct, frozen=True):
    """Describes a game's pack: its tables, the rules for their fields, and any further checks.

    `tables` maps names to titles. `rules` is keyed by field name or by "Type.field". `brief` returns a few
    words about an entry for lists. A campaign can ban or restrict entries of `restrictable_tables`.
    Only `players_tables` go into the players' copy.
    """

    tables: dict[str, str]
    rules: dict[str, FieldRule]
    brief: Callable[[Any], str]
    check: Callable[[Any, Any], Iterable[Problem]]  # called with the pack's own and the layered content
    players_tables: tuple[str, ...] = ()
    restrictable_tables: tuple[str, ...] = ()
    grids: dict[str, Grid] = {}
    layouts: dict[str, Layout] = {}  # by table, for shapes other than an entry in each row
    # For a column that is no field, such as a race's bonus to a score.
    extra_column: ExtraColumn | None = None

    def rule(self, owner: type, name: str) -> FieldRule:
        """Returns the most specific rule for a field of `owner`, with its title filled in."""
        found = (
            self.rules.get(f"{owner.__name__}.{name}")
            or self.rules.get(name)
            or _COMMON.get(name, FieldRule())
        )
        return replace(found, title=found.title or name.replace("_", " ").capitalize())


_COMMON = {
    "name": FieldRule(required=True),
    "text": FieldRule("Description", headings=("notes", "note", "details", "special")),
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
    """Returns a struct's fields in display order: as declared, but with aliases and `stand_in` last.

    `edited` is left out, since only a sheet's copy of an entry has it.
    """
    found = [
        _field_info(each.name, each.type) for each in msgspec.structs.fields(owner) if each.name != "edited"
    ]
    return tuple(sorted(found, key=lambda info: info.name in ("aliases", "stand_in")))


def _field_info(name: str, hint: Any) -> FieldInfo:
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
    """Returns the class of the entries in one table of a game's content."""
    found: type[Entry] = next(info.inner for info in fields_of(content_type) if info.name == table)
    return found


def blank(owner: type[Struct], schema: Schema, name: str) -> Any:
    """Returns a new entry or record, with the simplest legal value in each field that has no default."""
    values: dict[str, Any] = {}
    required = {field.name for field in msgspec.structs.fields(owner) if field.required}
    for info in fields_of(owner):
        rule = schema.rule(owner, info.name)
        text, number = "d6" if rule.dice else name, min(max(1, rule.low), rule.high)
        if info.name in required:
            plain = {"text": text, "number": number, "texts": (text,), "numbers": (number,)}
            values[info.name] = plain.get(info.shape, ())
    return owner(**values)
