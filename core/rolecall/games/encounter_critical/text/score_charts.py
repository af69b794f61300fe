"""Reads and writes score charts as rows of cells."""

import re
from collections.abc import Sequence
from functools import partial

from rolecall.errors import RolecallError
from rolecall.games.encounter_critical.content import SCORES, Chart, ChartRow, Content
from rolecall.packs import cells
from rolecall.packs.dates import typed_pair
from rolecall.packs.entries import find
from rolecall.packs.schema import CellProblem, Rows, TableReading
from rolecall.packs.tables import Block, blocks, read_span
from rolecall.packs.validation import spans
from rolecall.structs import replace

_NOT_A_CHART = "A chart needs a row of headings, then a row for each score or range of scores."


def chart_cells(chart: Chart) -> Rows:
    """Returns the chart's headings, and then its rows."""
    rows = ([spans(range(row.low, row.high + 1)), *map(str, row.values)] for row in chart.rows)
    return [[chart.name, *chart.columns], *rows]


def edited_chart(chart: Chart, rows: Rows, content: Content) -> Chart:
    """Returns the chart with these cells, headings first, or raises RolecallError at the first bad one."""
    if len(rows) < 2:
        raise RolecallError(_NOT_A_CHART)
    reading = TableReading()
    edited = _chart(chart, Block("", 1, rows[0], list(enumerate(rows[1:], 2))), content, reading)
    if fatal := [each for each in reading.problems if each.fatal]:
        raise RolecallError(str(fatal[0]))
    return edited


def read_charts(rows: Rows, content: Content, selected: Chart | None) -> TableReading:
    """Reads any number of charts, each named by its top left cell or by a title above it."""
    reading = TableReading()
    across = any(
        len(row) > 2 and _is_named_score(row[0], content) and all(map(_is_span, row[1:])) for row in rows
    )

    def is_heading_row(row: Sequence[str]) -> bool:
        if across:  # the scores run along the top
            return len(row) > 2 and _is_named_score(row[0], content)
        words = [cell for cell in row[1:] if re.search(r"[^\W\d_]{2}", cell)]
        return not _is_span(row[0]) and 2 * len(words) > sum(map(bool, row[1:]))

    found = blocks(rows, is_heading_row)
    for block in found if across else map(partial(_scores_first, content), found):
        code = _score(block.headings[0], content) or _score(block.title, content)
        old = selected if len(found) == 1 else None
        if code:
            old = find(content.charts, code) or Chart(name=code)
        if old is None:
            reading.problems.append(
                CellProblem(block.number, "", "Put the score's name in the top left cell.")
            )
        elif block.rows:
            reading.add(_chart(old, block.turned() if across else block, content, reading), block.number)
    if not (reading.entries or reading.problems) and any(len(row) > 1 for row in rows):
        reading.problems.append(CellProblem(0, "", _NOT_A_CHART))
    return reading


def _scores_first(content: Content, block: Block) -> Block:
    """Returns the block with its column of scores moved to the left, if it is elsewhere."""
    at = next((at for at, text in enumerate(block.headings) if _is_named_score(text, content)), 0)

    def moved(row: Sequence[str]) -> list[str]:
        return [*row[at : at + 1], *row[:at], *row[at + 1 :]]

    return Block(
        block.title, block.number, moved(block.headings), [(number, moved(row)) for number, row in block.rows]
    )


def _is_span(text: str) -> bool:
    return bool(re.match(r"(?:up to |[<≤]=? ?)?\d", text) or typed_pair(text))


def _is_named_score(text: str, content: Content) -> bool:
    return bool(_score(text, content)) or text.lower() == "score"


def _score(text: str, content: Content) -> str:
    """Returns the code of the score that a title such as "Dexterity (DEX) chart" names, or ""."""
    plain = re.sub(r"(?i)\(.*\)|\b(?:scores?|charts?|tables?|rating|the)\b|[:\d]", " ", text[:80])
    return code if (code := content.figure_name(plain)) in SCORES else ""


def _chart(old: Chart, block: Block, content: Content, reading: TableReading) -> Chart:
    """Returns the chart as read from a block. New or changed values are not stand-ins."""
    names = {
        at: content.figure_name(text.rstrip(" %")) for at, text in enumerate(block.headings) if at and text
    }
    for at in [at for at, name in names.items() if not find(content.skills, name)]:
        if (
            (below := block.column(at))
            and all(re.fullmatch(r"\D*[^\W\d]{2}\D*", cell) for cell in below)
            and len(names) > 1
        ):
            reading.ignored.append(names.pop(at))  # remarks
    rows = []
    for number, row in block.rows:
        if sum(map(bool, row)) == 1 and not _is_span(row[0]):
            continue  # a footnote
        values = []
        for at, name in names.items():
            values.append(0)
            with reading.cell(number, name):
                values[-1] = cells.number(row[at] if at < len(row) else "")
        if any(row[len(block.headings) :]):
            reading.problems.append(CellProblem(number, "", "It has more cells than there are headings."))
        with reading.cell(number, block.headings[0] or "Score"):
            rows.append(ChartRow(*read_span(row[0], reading, number, block.headings[0]), tuple(values)))
    new = replace(old, columns=tuple(names.values()), rows=tuple(sorted(rows, key=lambda row: row.low)))
    return _mark_own_values(old, new)


def _mark_own_values(old: Chart, new: Chart) -> Chart:
    """Returns `new` with every value marked as the JM's own, except stand-ins that are the same in `old`."""

    def own(row: ChartRow, column: str, value: int) -> bool:
        kept = column in old.columns and old.look_up(row.low, column) == value
        return not (kept and old.is_stand_in(row.low, column))

    owned = [
        tuple(c for c, value in zip(new.columns, row.values, strict=True) if own(row, c, value))
        for row in new.rows
    ]
    if all(len(each) == len(new.columns) for each in owned):
        return replace(new, stand_in=False)
    return replace(new, rows=tuple(replace(row, own=each) for row, each in zip(new.rows, owned, strict=True)))
