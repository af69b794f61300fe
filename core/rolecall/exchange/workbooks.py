"""Reads and writes xlsx workbooks as rows of text."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from xml.parsers import expat

from msgspec import Struct

from rolecall.errors import RolecallError
from rolecall.packs.dates import MONTHS

MAX_ROWS = 200_000
MAX_COLUMNS = 256
_MAX_LISTING = 1_000_000  # bytes, of the part that lists the sheets
_MAX_UNPACKED = 200 * 1024 * 1024
_MAX_CELLS_IN_A_ROW = 16_384  # Excel's own limit, which counts empty cells
_MAX_CELLS = 2_000_000
_MAX_OTHER_ELEMENTS = 200_000  # styles, merged ranges and the like
_MAX_CELL_LENGTH = 32_767


class Workbook(Struct, frozen=True):
    """The rows of each visible sheet that has any, by title, and the titles of the hidden sheets."""

    sheets: dict[str, list[list[str]]]
    hidden: tuple[str, ...] = ()
    hidden_rows: int = 0  # which are read like the rest


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def lacks_sheet(data: bytes, title: str) -> bool:
    """Returns whether the workbook surely has no sheet of this plain title. It reads none of the cells."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open("xl/workbook.xml") as part:
            listing = part.read(_MAX_LISTING)
    except Exception:  # whoever reads it in full says what is wrong
        return False
    return listing.rstrip().endswith(b"workbook>") and title.encode() not in listing


def read_workbook(name: str, data: bytes) -> Workbook:
    """Returns a workbook's cells as text. A formula that was saved without its value is given as `=…`."""
    import openpyxl

    sheets, hidden = {}, []
    try:
        survey = _Survey(name, data)
        with warnings.catch_warnings(action="ignore"):
            values, *formulas = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=data_only)
                for data_only in ([True, False] if survey.has_bare_formula else [True])
            )
            for sheet in values.worksheets:
                if sheet.sheet_state != "visible":
                    hidden.append(sheet.title)
                elif rows := _rows(name, [sheet, *(book[sheet.title] for book in formulas)], survey.is_wide):
                    sheets[sheet.title] = rows
    except RolecallError:
        raise
    except Exception as error:  # a damaged workbook fails in whichever parser meets the damage
        raise RolecallError(f"{name} is not an xlsx workbook, or is damaged.") from error
    return Workbook(sheets, tuple(hidden), survey.hidden_rows)


class _Survey:
    """Streams through a workbook's XML, and refuses it before openpyxl can build anything oversized."""

    def __init__(self, name: str, data: bytes) -> None:
        self.has_bare_formula = self.is_wide = False
        self._name = name
        self.hidden_rows = self._cells = self._others = self._nested = 0
        self._in_record = self._in_formula = self._is_text = False
        self._column = self._cells_in_row = self._elements_in_record = 0
        self._last_tag = ""
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > _MAX_UNPACKED:
                raise RolecallError(f"{name} unpacks to more than the limit of 200 MB.")
            for part in archive.infolist():
                parser = expat.ParserCreate()
                parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
                parser.CharacterDataHandler, parser.EntityDeclHandler = self._text, self._entity
                self._in_record = False
                with archive.open(part) as stream:
                    try:
                        parser.ParseFile(stream)
                    except expat.ExpatError:
                        continue  # a picture, or damage that openpyxl will report

    def _check(self, count: int, limit: int, what: str) -> None:
        if count > limit:
            raise RolecallError(f"{self._name} has more than the limit of {limit:,} {what}.")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = self._last_tag = tag.rpartition(":")[2]
        if not self._in_record:
            self._in_record = tag in ("row", "si")  # a row of cells, or a shared string
            self._column = self._cells_in_row = self._elements_in_record = 0
            if not self._in_record and tag != "c":  # outside a row, `c` lists a formula to calculate
                self._others += 1
                self._check(self._others, _MAX_OTHER_ELEMENTS, "styles and settings")
        self._nested += 1
        self._elements_in_record += 1
        self._check(self._nested, 4 * _MAX_CELLS, "cells and their parts")
        self._check(self._elements_in_record, 8 * _MAX_CELLS_IN_A_ROW, "parts in one row")
        self.hidden_rows += tag == "row" and attributes.get("hidden") in ("1", "true")
        if tag == "c" and self._in_record:
            self._start_cell(attributes)
        elif tag == "f":
            self._in_formula = not self._is_text  # a formula's text result may rightly be empty

    def _start_cell(self, attributes: dict[str, str]) -> None:
        letters = attributes.get("r", "").rstrip("0123456789").upper()[:4]
        named = sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters)))
        self._column, self._is_text = named or self._column + 1, attributes.get("t") == "str"
        self.is_wide = self.is_wide or self._column > MAX_COLUMNS
        self._cells += 1
        self._cells_in_row += 1
        self._check(self._cells_in_row, _MAX_CELLS_IN_A_ROW, "cells in one row")
        self._check(self._cells, _MAX_CELLS, "cells")

    def _text(self, text: str) -> None:
        if self._in_record and self._last_tag in ("v", "t") and text.strip():
            self._in_formula = False
            self._check(self._column, MAX_COLUMNS, "columns")

    def _end(self, tag: str) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "c":
            self.has_bare_formula, self._in_formula = self.has_bare_formula or self._in_formula, False
        elif tag in ("row", "si"):
            self._in_record = False

    def _entity(self, *_: object) -> None:
        raise ValueError("no spreadsheet declares XML entities")


def _rows(name: str, versions: Sequence[Any], is_wide: bool) -> list[list[str]]:
    """Returns a sheet's rows. `versions` is the sheet with its values and then, if needed, its formulas."""

    def cells(sheet: Any) -> Iterator[Any]:
        sheet.reset_dimensions()  # some programs write a wrong size
        yield from sheet.iter_rows(max_col=MAX_COLUMNS if is_wide else None)

    rows: list[list[str]] = []
    for number, (values, *formulas) in enumerate(zip(*map(cells, versions), strict=True)):
        row = ["" if cell.value is None else _cell_text(cell.value, cell.number_format) for cell in values]
        for place, cell in enumerate(formulas[0] if formulas else ()):
            if cell.data_type == "f" and values[place].value is None and values[place].data_type == "n":
                row[place] = cell.value if isinstance(cell.value, str) else "=…"
        while row and not row[-1]:
            row.pop()
        if number < MAX_ROWS:
            rows.append(row)
        elif row or number > 2**20:
            raise RolecallError(f"{name} has more than the limit of {MAX_ROWS:,} rows.")
    while rows and not rows[-1]:
        rows.pop()
    return rows


def _cell_text(value: object, number_format: str | None) -> str:
    from openpyxl.utils.escape import unescape

    shown = re.sub(r'"[^"]*"|\\.|\[[^\]]*\]', "", number_format or "").lower()
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        if "d" not in shown:  # typed as 1-100 or 9/40, and taken for a month and a year
            return f"{MONTHS[value.month - 1]}-{value.year % 100:02}"
        return value.date().isoformat()
    if isinstance(value, int | float) and "%" in shown:
        return f"{value * 100:g}%"
    if isinstance(value, float):
        return f"{value:.15g}"
    return unescape(str(value)).replace("\r\n", "\n").replace("\r", "\n").strip()


def write_workbook(sheets: Mapping[str, Sequence[Sequence[str]]]) -> bytes:
    """Returns an xlsx file of text cells, so that a spreadsheet makes no date or formula of what is typed.

    The first row of each sheet, and each row after an empty one, is bold.
    """
    import openpyxl
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    bold, top = Font(bold=True), Alignment(vertical="top", wrap_text=True)
    for title, rows in sheets.items():
        sheet = book.create_sheet(sheet_title(title))
        widths: dict[int, int] = {}
        for number, row in enumerate(rows, 1):
            for place, text in enumerate(row, 1):
                if len(text) > _MAX_CELL_LENGTH:
                    raise RolecallError(f"{title}, row {number}: A cell holds at most 32,767 characters.")
                cell = sheet.cell(number, place, re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text) or None)
                cell.number_format, cell.alignment = "@", top
                if text:
                    cell.data_type = "s"
                if number == 1 or not rows[number - 2]:
                    cell.font = bold
                widths[place] = max(widths.get(place, 8), *map(len, text.split("\n")))
        for place, width in widths.items():
            column = sheet.column_dimensions[get_column_letter(place)]
            column.width, column.number_format = min(width + 2, 70), "@"
        if all(rows):
            sheet.freeze_panes = "B2"
    book.save(out := io.BytesIO())
    return out.getvalue()


def sheet_title(title: str) -> str:
    """Returns the title as a workbook can hold it."""
    return re.sub(r"[\\/*?:\[\]]", " ", title)[:31]
