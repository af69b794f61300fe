"""Reads rows of cells from delimited text or a workbook."""

import csv
import io
import re
from typing import Any

from msgspec import Struct

from rolecall.errors import RolecallError
from rolecall.exchange.decoding import check_size, decode, unfenced
from rolecall.exchange.workbooks import MAX_COLUMNS, MAX_ROWS, is_workbook, read_workbook

_DELIMITERS = "\t;,"


class Row(Struct, frozen=True):
    """A row of a table, and the first and last lines of the text that it takes up."""

    cells: list[str]
    first: int
    last: int


def split_rows(text: str, file_name: str = "") -> list[list[str]]:
    """Returns just the cells of `numbered_rows`."""
    return [row.cells for row in numbered_rows(text, file_name)]


def numbered_rows(text: str, file_name: str = "") -> list[Row]:
    """Splits delimited text into rows of stripped cells. An empty row stays as [], to keep row numbers.

    Pass `file_name` if the text is a whole file. A quotation mark that is never closed is then refused.
    """
    text = unfenced(text)
    declared = re.match(r'"?sep=([^"\r\n])"?[ ,;\t]*(?:\r\n?|\n|$)', text, re.IGNORECASE)
    if declared:
        text = text[declared.end() :]
    delimiter = declared[1] if declared else _detect_delimiter(text)
    if file_name and (number := _unclosed_quote_row(text, delimiter)):
        raise RolecallError(
            f"{file_name}, row {number}: A quotation mark is never closed. Is the file cut short?"
        )
    rows: list[Row] = []
    reader, skipped = _reader(text, delimiter), int(bool(declared))
    for row in reader:
        if file_name and len(rows) >= MAX_ROWS and any(row):
            raise RolecallError(f"{file_name} has more than the limit of {MAX_ROWS:,} rows.")
        if file_name and any(row[MAX_COLUMNS:]):
            raise RolecallError(f"{file_name} has more than the limit of {MAX_COLUMNS} columns.")
        cells = [cell.strip() for cell in row[:MAX_COLUMNS]]
        first = (rows[-1].last if rows else skipped) + 1
        rows.append(Row(cells if any(cells) else [], first, reader.line_num + skipped))
    return rows


def joined_rows(rows: list[list[str]]) -> str:
    """Returns rows as tab-separated text, which `split_rows` reads back."""
    out = io.StringIO()
    csv.writer(out, delimiter="\t", lineterminator="\n").writerows(rows)
    return out.getvalue()


def read_rows(name: str, data: bytes) -> list[list[str]]:
    """Returns the rows of a CSV or TSV file, or of the first visible sheet of a workbook that has any."""
    check_size(name, data)
    if is_workbook(data):
        return next(iter(read_workbook(name, data).sheets.values()), [])
    return split_rows(decode(name, data), file_name=name)


def _reader(text: str, delimiter: str, strict: bool = False) -> Any:
    csv.field_size_limit(max(csv.field_size_limit(), len(text) + 1))
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != " ", strict=strict)


def _unclosed_quote_row(text: str, delimiter: str) -> int:
    """Returns the number of the first row whose bad quoting runs over several lines, or 0."""
    text = text.rstrip("\n") + "\n\n"
    lines, reader, start = io.StringIO(text, newline="").readlines(), _reader(text, delimiter), 0
    for number, _ in enumerate(reader, 1):
        if reader.line_num > start + 1:
            try:
                list(_reader("".join(lines[start : reader.line_num]), delimiter, strict=True))
            except csv.Error:
                return number
        start = reader.line_num
    return 0


def _detect_delimiter(text: str) -> str:
    """Returns the delimiter that gives the most rows of one width. Commas, common in cells, lose ties."""

    def evidence(delimiter: str) -> tuple[int, int]:
        rows = list(_reader(text[:20_000], delimiter))[:50]
        widths = [len(row) for row in rows if len(row) > 1 and any(row)]
        return max(((widths.count(width), width) for width in widths), default=(0, 0))

    return max(_DELIMITERS, key=evidence)
