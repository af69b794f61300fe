"""Reads text and delimited files, detecting their encodings and delimiters."""

import codecs
import csv
import io
import re
from typing import Any

from msgspec import Struct

from rolecall.errors import RolecallError
from rolecall.exchange.workbooks import MAX_COLUMNS, MAX_ROWS, is_workbook, read_workbook

MAX_BYTES = 20 * 1024 * 1024
_DELIMITERS = "\t;,"
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it starts with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# What Windows, Excel and old Macs save in. Rarer encodings would only draw wrong guesses on short files.
_LIKELY_ENCODINGS = (
    *("utf-16-le", "utf-16-be", "cp1252", "mac_roman", "cp850", "cp1250", "cp1251", "cp1253", "cp1254"),
    *("cp1255", "cp1256", "koi8-r", "cp932", "gb18030", "cp949", "big5hkscs"),
)
_GARBLED = re.compile(
    "\\ufffd|[a-z][À-ÖØ-ÞŠŽŸŒ]|[À-ÖØ-öø-ÿ]{4}|Ã[\\xa0-¿]|â€"
    "|[A-Za-z][\\u201a„ƒ\\u02c6\\u02dc‰‘¯¨¤¦¬±¶¥£][A-Za-z ,]|[£¥¯¤¦³¹¾][a-zà-ÿ]|[a-zà-ÿ]–[a-z]"
)
_CONTROL = re.compile("[\x01-\x08\x0e-\x19\x1c-\x1f]")


def decode(name: str, data: bytes) -> str:
    """Returns a file's text with plain line feeds, or raises RolecallError if it is not text."""
    return decode_with_guess(name, data)[0]


def decode_with_guess(name: str, data: bytes) -> tuple[str, str]:
    """Returns what `decode` does, and the name of the encoding if it is not Unicode and had to be guessed."""
    check_size(name, data)
    declared = next((encoding for mark, encoding in _BYTE_ORDER_MARKS if data.startswith(mark)), "")
    encoding = declared or _detect_encoding(name, data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        cause = "is cut short or damaged" if declared else "is not a text file"
        raise RolecallError(f"{name} {cause}.") from None
    if "\0" in text or len(_CONTROL.findall(text)) > 2 + len(text) // 100:
        raise RolecallError(f"{name} is not a text file.")
    text = re.sub(r"\x1b\[[0-9;]{0,30}m", "", text)  # colours, from a terminal or a chat's code block
    text = re.sub("\r{1,2}\n|\r", "\n", text.lstrip("\ufeff").rstrip("\x1a"))
    return text, "" if encoding.lower().startswith("utf") else encoding


def unfenced(text: str) -> str:
    """Removes the code fence that a chat or forum puts round text, without changing line numbers."""
    first, _, rest = text.partition("\n")
    if first.startswith("```") and rest.rstrip().endswith("```"):
        return "\n" + rest.rstrip().removesuffix("```")
    return text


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


def check_size(name: str, data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise RolecallError(f"{name} is over the limit of 20 MB for text and tables.")


def _detect_encoding(name: str, data: bytes) -> str:
    """Returns the encoding of data that has no byte order mark."""
    try:
        data.decode("utf-8")
        if b"\0" not in data:
            return "utf-8"
    except UnicodeDecodeError as error:
        if error.reason == "unexpected end of data" and not data[: error.start].isascii():
            raise RolecallError(f"{name} is cut short, in the middle of a character.") from None
    if b"\0" not in data and _reads_well(data, "cp1252"):
        return "cp1252"  # by far the commonest, and a few accents give a guesser too little to go on
    import chardet

    ranked = chardet.detect_all(data, ignore_threshold=True, include_encodings=_LIKELY_ENCODINGS)
    guesses = [each["encoding"] for each in ranked if each["encoding"]]
    if not guesses:
        raise RolecallError(f"{name} is not a text file.")
    return next((each for each in guesses if _reads_well(data, each)), guesses[0])


def _reads_well(data: bytes, encoding: str) -> bool:
    return not garbled_word(data.decode(encoding, errors="replace"))


def garbled_word(text: str) -> str:
    """Returns the first word that looks as if it was decoded with the wrong encoding, or ""."""
    found = None if text.isascii() else _GARBLED.search(text)
    if not found:
        return ""
    before, after = text[max(0, found.start() - 20) : found.start()], text[found.start() :][:20]
    return re.split(r"[\s,;]", before)[-1] + re.split(r"[\s,;]", after)[0]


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

    found = {delimiter: evidence(delimiter) for delimiter in _DELIMITERS}
    return max(_DELIMITERS, key=lambda delimiter: found[delimiter])
