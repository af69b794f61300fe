"""Reads text, CSV files and workbooks, detecting their encodings and delimiters."""

import codecs
import csv
import io
import re
import warnings
import zipfile
from typing import Any

from rolecall.errors import RolecallError

MAX_BYTES = 20 * 1024 * 1024
_MAX_UNPACKED = 10 * MAX_BYTES
_MAX_ROWS = 200_000
_MAX_COLUMNS = 256
_DELIMITERS = "\t;,"
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it starts with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_CONTROL = re.compile("[\x01-\x08\x0e-\x19\x1c-\x1f]")


def decode(name: str, data: bytes) -> str:
    """Returns a file's text with plain line feeds, or raises RolecallError if it is not text."""
    _check_size(name, data)
    encoding = next((encoding for mark, encoding in _BYTE_ORDER_MARKS if data.startswith(mark)), None)
    try:
        text = data.decode(encoding) if encoding else _decode_without_bom(data)
    except UnicodeDecodeError:
        cause = "is cut short or damaged" if encoding else "is not a text file"
        raise RolecallError(f"{name} {cause}.") from None
    except EOFError:
        raise RolecallError(f"{name} is cut short, in the middle of a character.") from None
    if "\0" in text or len(_CONTROL.findall(text)) > 2 + len(text) // 100:
        raise RolecallError(f"{name} is not a text file.")
    text = re.sub(r"\x1b\[[0-9;]{0,30}m", "", text)  # colours, from a terminal or a chat's code block
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def unfenced(text: str) -> str:
    """Removes the code fence that a chat or forum puts round text, without changing line numbers."""
    first, _, rest = text.partition("\n")
    if first.startswith("```") and rest.rstrip().endswith("```"):
        return "\n" + rest.rstrip().removesuffix("```")
    return text


def split_rows(text: str, file_name: str = "") -> list[list[str]]:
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
    return _rows(text, delimiter)


def read_rows(name: str, data: bytes) -> list[list[str]]:
    """Returns the rows of a CSV or TSV file, or of the first sheet of a workbook that has any."""
    if is_workbook(data):
        return next(iter(read_workbook(name, data).values()), [])
    return split_rows(decode(name, data), file_name=name)


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_workbook(name: str, data: bytes) -> dict[str, list[list[str]]]:
    """Returns the rows of each non-empty sheet of an xlsx file, by the sheet's title."""
    _check_size(name, data)
    import openpyxl

    sheets = {}
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > _MAX_UNPACKED:
                raise RolecallError(f"{name} unpacks to more than the limit of 200 MB.")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs write a wrong size
                rows: list[list[str]] = []
                for number, values in enumerate(sheet.iter_rows()):
                    cells = _trimmed(
                        [_cell_text(each.value, each.number_format) for each in values[:_MAX_COLUMNS]]
                    )
                    if number < _MAX_ROWS:
                        rows.append(cells)
                    elif cells or number > 2**20:
                        raise RolecallError(f"{name} has more than the limit of {_MAX_ROWS:,} rows.")
                while rows and not rows[-1]:
                    rows.pop()
                if rows:
                    sheets[sheet.title] = rows
            book.close()
    except RolecallError:
        raise
    except Exception as error:  # a damaged workbook fails in whichever parser meets the damage
        raise RolecallError(f"{name} is not an xlsx workbook, or is damaged.") from error
    return sheets


def _check_size(name: str, data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise RolecallError(f"{name} is over the limit of 20 MB for text and tables.")


def _decode_without_bom(data: bytes) -> str:
    """Decodes text that has no byte order mark. It raises EOFError if UTF-8 ends inside a character."""
    if b"\0" in data:
        even, odd = data[::2].count(0), data[1::2].count(0)
        if max(even, odd) > 4 * min(even, odd) and max(even, odd) > len(data) // 40:
            return data.decode("utf-16-le" if odd > even else "utf-16-be")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError as error:
        if error.reason == "unexpected end of data" and not data[: error.start].isascii():
            raise EOFError from error
        return data.decode("cp1252")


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


def _rows(text: str, delimiter: str) -> list[list[str]]:
    rows = ([cell.strip() for cell in row] for row in _reader(text, delimiter))
    return [row if any(row) else [] for row in rows]


def _detect_delimiter(text: str) -> str:
    """Returns the delimiter that gives the most rows of one width. Commas, common in cells, lose ties."""

    def evidence(delimiter: str) -> tuple[int, int]:
        widths = [len(row) for row in _rows(text[:20_000], delimiter)[:50] if len(row) > 1]
        return max(((widths.count(width), width) for width in widths), default=(0, 0))

    found = {delimiter: evidence(delimiter) for delimiter in _DELIMITERS}
    return max(_DELIMITERS, key=lambda delimiter: found[delimiter])


def _cell_text(value: object, number_format: str | None) -> str:
    if isinstance(value, int | float) and "%" in re.sub(r'"[^"]*"|\\.', "", number_format or ""):
        return f"{value * 100:g}%"
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value).replace("\r\n", "\n").strip()


def _trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1]:
        cells.pop()
    return cells
