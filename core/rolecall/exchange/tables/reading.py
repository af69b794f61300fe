"""Finds the random tables in text from Markdown, a PDF, a web page or a spreadsheet."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, takewhile, zip_longest

from msgspec import Struct

from rolecall.dice.tables import RandomTable, TableRow
from rolecall.errors import RolecallError
from rolecall.exchange.markup import without_markup
from rolecall.exchange.tables.numbering import DIE, RANGE, dice_in, span, table_of
from rolecall.structs import replace
from rolecall.text import one_line

MAX_LINES = 50_000
MAX_ROWS = 1_000  # in one table
_SIZES = (4, 6, 8, 10, 12, 20, 100)  # of a list that is a table although it names no die
_NUMBERED = re.compile(rf"({RANGE})(?:[.):] ?| [-–—] | )(?=\S)(.*)")
_BULLET = re.compile(r"[-*+•] +(?!\[[ xX]\])(.+)")
_ANY_SIGN = re.compile(r"(?m)^[^\w\n]*[0-9]|[-*+•] |[|\t]|[dD][0-9%]")  # prose without one is skipped
_RULE = re.compile(r"[-|:=+ ]+")
_HEADING = re.compile(r"#{1,6} +(.+?)[ #]*|(?:===|---) (.+) (?:===|---)")
_LONGEST_HEADING = 8  # words, in one that is not marked


class _Line(Struct, frozen=True):
    """A line without its markup. Only a row of a grid has several `cells`."""

    cells: tuple[str, ...]
    is_heading: bool = False
    is_bullet: bool = False

    @property
    def text(self) -> str:
        return " ".join(self.cells)


def read_tables(text: str, untitled: str = "Table") -> list[RandomTable]:
    """Returns the tables in order. One with no heading of its own is called `untitled`."""
    return [table for _, table in tables_by_line(text, untitled)]


def tables_by_line(text: str, untitled: str) -> list[tuple[int, RandomTable]]:
    """Returns the tables in order, each after the number of the line on which it begins."""
    if text.count("\n") > MAX_LINES:
        raise RolecallError(f"Tables can be read from {MAX_LINES:,} lines at a time, and this has more.")
    if not _ANY_SIGN.search(text):
        return []
    kept = list(_tidied([raw.strip("\r") for raw in text.split("\n")]))
    lines = [_line(raw) for _, raw in kept]
    found, at = list[tuple[int, RandomTable]](), 0
    name, dice, is_headed = untitled, "", False  # as the lines above have them
    while at < len(lines):
        line, end, tables = lines[at], at + 1, []
        if len(line.cells) > 1:
            end = next((n for n in range(at, len(lines)) if len(lines[n].cells) < 2), len(lines))
            tables = list(_in_grid([each.cells for each in lines[at:end]], name, dice))
        elif line.is_bullet:
            end = next((n for n in range(at, len(lines)) if not lines[n].is_bullet), len(lines))
            rows = [TableRow(n, n, each.text) for n, each in enumerate(lines[at:end], 1)]
            tables = _as_list(name, dice, rows, is_headed)
        elif not line.is_heading and _NUMBERED.fullmatch(line.text):
            rows, end = _numbered_rows(lines, at)
            rows = _side_by_side(rows)
            is_plainly_one = any(row.low != row.high for row in rows) or rows[0].low > 1 or len(rows) > 7
            tables = [table_of(name, dice, rows)] if is_plainly_one and len(rows) > 2 - is_headed else []
            tables = tables or _as_list(name, dice, rows, is_headed)
        elif rows := _plain_rows(lines, at, dice):
            end, tables = at + len(rows), [table_of(name, dice, rows)]
        elif line.text:
            is_under_title = is_headed and lines[at - 1].text and not line.is_heading
            heads_columns = is_under_title and (DIE.match(line.text) or DIE.fullmatch(lines[at - 1].text))
            title = "" if heads_columns else _title(line)
            name, is_headed = (
                title or name,
                bool(title) or (is_headed and bool(heads_columns or dice_in(line.text))),
            )
            dice = dice_in(line.text) or ("" if title else dice)
        if end > at + 1 or tables:
            dice, is_headed = "", False
        found += ((kept[at][0], each) for each in tables if len(each.rows) <= MAX_ROWS)
        at = end
    return found


def _tidied(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Yields the lines with their numbers, without rules, and with each row on one line in a usual form."""

    def has(pattern: str, *places: int) -> bool:
        return any(0 <= at < len(lines) and re.fullmatch(pattern, lines[at]) for at in places)

    for at, raw in enumerate(lines):
        if raw[:1].isdecimal():
            if has(RANGE, at) and has(RANGE, at - 2, at + 2) and has(r"\D.*", at + 1):  # a cell on each line
                raw = f"{raw} {lines[at + 1]}"
            elif has(r"1\. .+", at) and has(r"1\. .+", at - 1, at + 1):  # Markdown numbers these itself
                raw = f"-{raw[2:]}"
            elif (pair := re.match(r"([0-9]{1,3}), ?([0-9]{1,3}) ", raw)) and int(pair[2]) == int(
                pair[1]
            ) + 1:
                raw = f"{pair[1]}-{pair[2]} {raw[pair.end() :]}"
            elif cells := re.fullmatch(rf'(?P<numbers>{RANGE}),"?(?P<words>[^\s\d].*?)"?', raw):
                raw = f"{cells['numbers']} {cells['words']}"
        elif (
            not raw.strip() and has(r".*[|\t].*", at - 1) and has(rf"[| ]*(?!0*1\b){RANGE} *[|\t].*", at + 1)
        ):
            continue  # an empty row in a grid
        elif raw and has(RANGE, at - 1) and has(RANGE, at - 3, at + 1):
            continue
        if not (raw.strip() and _RULE.fullmatch(raw)):
            yield at, raw


def _line(raw: str) -> _Line:
    raw = raw.strip(" >\r")
    if heading := _HEADING.fullmatch(raw):
        return _Line((_plain(heading[1] or heading[2]),), is_heading=True)
    if "\t" in raw.strip() or raw.count("|") > raw.count("[["):
        cells = raw.split("\t") if "\t" in raw else re.split(r"(?<!\\)\|", raw.strip("|"))
        return _Line(tuple(map(_plain, cells)))
    bullet = _BULLET.fullmatch(raw)
    is_row = bullet and re.match(rf"{RANGE}[.):] ", _plain(bullet[1]))  # as in "- **1-2:** Rain"
    return _Line((_plain(bullet[1] if bullet else raw),), is_bullet=bool(bullet and not is_row))


def _plain(text: str) -> str:
    return one_line(without_markup(text))


def _title(line: _Line) -> str:
    """Returns "Weather" for the heading "Weather (d6)". A sentence has no title, and nor has "d6 Result"."""
    is_short = len(line.text.split()) <= _LONGEST_HEADING and not line.text.endswith((".", "!", ","))
    words = re.sub(r"(?i)\(\s*(?:roll)?\s*\)|^roll\b", "", DIE.sub("", line.text)).strip(" :-–—")
    is_label = words.lower() in ("result", "results", "effect", "outcome")
    return one_line(words) if (line.is_heading or is_short) and not is_label else ""


def _as_list(name: str, dice: str, rows: Sequence[TableRow], is_headed: bool) -> list[RandomTable]:
    """A list is a table if a die is named for it, or if it has a heading and a row for each face of a die."""
    is_table = len(rows) > 1 and (dice or (is_headed and len(rows) in _SIZES))
    return [table_of(name, dice, rows)] if is_table else []


def _plain_rows(lines: Sequence[_Line], start: int, dice: str) -> list[TableRow]:
    """Returns unmarked lines as rows, if they are just as many as the die named above them has faces."""
    sides = int(dice[2:]) if dice.startswith("1d") else 0
    run = list(takewhile(lambda line: line.text and not line.is_heading, lines[start : start + sides + 1]))
    is_plain = not any(
        each.is_bullet or len(each.cells) > 1 or _NUMBERED.fullmatch(each.text) for each in run
    )
    return (
        [TableRow(n, n, each.text) for n, each in enumerate(run, 1)] if len(run) == sides and is_plain else []
    )


def _numbered_rows(lines: Sequence[_Line], start: int) -> tuple[list[TableRow], int]:
    """Returns the rows from `start` on, with any wrapped text, and the place of the line after them."""

    def row_at(place: int) -> TableRow | None:
        is_plain = place < len(lines) and len(lines[place].cells) == 1 and not lines[place].is_heading
        found = _NUMBERED.fullmatch(lines[place].text) if is_plain else None
        return TableRow(*numbers, found[2]) if found and (numbers := span(found[1])) else None

    rows, at = list[TableRow](), start
    while at < len(lines) and len(rows) <= MAX_ROWS:
        row, line = row_at(at), lines[at]
        later = next(filter(None, map(row_at, range(at + 1, at + 5))), None)
        goes_on = bool(rows and later and 0 < later.low - rows[-1].high <= 5)
        is_out_of_step = bool(rows and row and row.low != rows[-1].high + 1 and goes_on and later)
        is_wrapped_figure = is_out_of_step and later is not None and later.low == rows[-1].high + 1
        is_wrapped_figure |= bool(rows and row and later and later.low == row.low and row.text[0].islower())
        if row and not is_wrapped_figure and (not rows or row.low > rows[-1].low):
            rows.append(row)
        elif line.is_heading or len(line.cells) > 1 or not rows:
            break
        elif line.text and (
            goes_on or (line.text[0].islower() and not dice_in(line.text[:4]) and lines[at - 1].text)
        ):
            joined = re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", f"{rows[-1].text}\n{line.text}")
            rows[-1] = replace(rows[-1], text=one_line(joined))
        elif line.text or not goes_on:
            break
        at += 1
    return rows or [TableRow(1, 1, lines[start].text)], max(at, start + 1)


def _side_by_side(rows: list[TableRow]) -> list[TableRow]:
    """Parts rows such as "1 Cat 3 Eel" and "2 Dog 4 Fox", where a second column carries the numbers on."""
    found, column = list[TableRow](), rows
    while column:
        kept, beside, expected = list[TableRow](), list[TableRow](), column[-1].high + 1
        for row in column:
            figures = re.finditer(rf"[,;]? ({RANGE})[.):]? (?=\S)", row.text)
            marks = sorted(figures, key=lambda each: each.string[each.end()].islower())
            mark = next((each for each in marks if (span(each[1]) or (0,))[0] == expected), None)
            if mark and len(beside) == len(kept) and (numbers := span(mark[1])):
                beside.append(TableRow(*numbers, row.text[mark.end() :]))
                row, expected = replace(row, text=row.text[: mark.start()]), numbers[1] + 1
            kept.append(row)
        if len(beside) < len(column) - 1:  # so those were only figures in the text
            kept, beside = column, []
        found, column = found + kept, beside
    return found


def _in_grid(grid: Sequence[tuple[str, ...]], name: str, dice: str) -> Iterator[RandomTable]:
    """Yields the tables in rows of cells. A row of headings inside the grid begins another."""
    heads: tuple[str, ...] = ()
    for is_body, run in groupby(grid, key=lambda row: not row[0] or any(map(span, row[::2]))):
        if is_body:
            yield from _in_columns(heads, list(run), name, dice)
        else:
            heads = list(run)[-1]


def _in_columns(
    heads: Sequence[str], body: list[tuple[str, ...]], name: str, dice: str
) -> Iterator[RandomTable]:
    columns = list(zip_longest(*body, fillvalue=""))
    heads = [*heads, *[""] * len(columns)]
    is_rolled = dice or dice_in(heads[0]) or heads[0].lower() in ("", "roll", "#", "no.", "die", "dice", "%")
    if not (is_rolled and _is_numbering(columns[0])):
        return
    starts = [
        at
        for at, column in enumerate(columns[:-1])
        if not at or (_is_numbering(column) and (heads[at] in ("", heads[0]) or dice_in(heads[at])))
    ]
    parts: list[tuple[str, str, list[TableRow]]] = []
    for start, end in pairwise((*starts, len(columns))):
        rows = list(_rows_of(columns[start], list(zip(*columns[start + 1 : end], strict=True))))
        if parts and rows and parts[-1][2] and rows[0].low > parts[-1][2][-1].high:
            parts[-1][2].extend(rows)  # the same table goes on
        else:
            parts.append((heads[start + 1], dice_in(heads[start]) or dice, rows))
    for title, own_dice, rows in parts:
        if len(rows) > 1:
            yield table_of(f"{name}: {title}" if len(parts) > 1 and title else name, own_dice, rows)


def _is_numbering(cells: Sequence[str]) -> bool:
    spans = [span(cell) for cell in cells if cell]
    return bool(spans) and all(spans) and len(set(spans)) > len(spans) // 2


def _rows_of(numbers: Sequence[str], texts: Sequence[tuple[str, ...]]) -> Iterator[TableRow]:
    """Joins each row's columns. A row with no number is the rest of the one above."""
    row = None
    for number, cells in zip(numbers, texts, strict=False):
        words = " · ".join(filter(None, cells))
        if found := span(number):
            yield from filter(None, [row])
            row = TableRow(*found, words)
        elif row and words:
            row = replace(row, text=f"{row.text} {words}")
    yield from filter(None, [row])
