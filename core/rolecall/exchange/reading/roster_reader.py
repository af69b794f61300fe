"""Reads rosters: tables with a character in each row, or in each column."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from msgspec import Struct

from rolecall.exchange.reading.drafts import (
    NAME_LABELS,
    NOTE_LABELS,
    Draft,
    ParsedLine,
    SheetParsers,
    SourcePlace,
    common_field,
)
from rolecall.exchange.reading.gm_labels import could_be_a_name, is_gm_label, split_cell
from rolecall.exchange.reading.readings import Doubt
from rolecall.exchange.reading.roster_columns import SAMPLE_ROWS, RosterColumn, columns
from rolecall.exchange.rosters import FIRST_COLUMNS, FORMULA_START
from rolecall.exchange.tabular import Row
from rolecall.gamekit.parsing.tokens import is_blank, shortened
from rolecall.model import KINDS
from rolecall.packs.dates import typed_pair
from rolecall.progress import watched
from rolecall.structs import replace
from rolecall.text import fold, one_line, printable

_MAX_TITLE_ROWS = 50
_TOTALS = {"total", "totals", "grand total", "sum", "average"}
_SECTIONS = {"players", "player characters", "party", "pcs", "npcs", "foes", "enemies", "monsters"}
_NO_VALUE = re.compile(r"=.+|#(?:REF!|VALUE!|NAME\?|DIV/0!|N/A|NUM!|NULL!)|#{3,}", re.DOTALL)


class Roster(Struct, frozen=True):
    """A table whose headings are in `rows[header]`. `unit` is what a message calls one of its rows."""

    rows: Sequence[Row]
    header: int
    columns: list[RosterColumn]
    unit: str = "row"


def find(parsers: SheetParsers, rows: Sequence[Row], is_table: bool) -> Roster | None:
    """Returns the roster in these rows, which may have a title above them, or None."""
    if sideways := turned(parsers, rows, is_table):
        return sideways
    for lenient in (False, True) if is_table else (False,):
        for at, row in enumerate(rows[:_MAX_TITLE_ROWS]):
            if not is_table and any(re.match(r"(?i)kind: |name: ?\w", cell) for cell in row.cells):
                return None
            if found := _columns_at(parsers, rows, at, lenient):
                return _with_second_heading_row(parsers, Roster(rows, at, found))
    return None


def _columns_at(
    parsers: SheetParsers, rows: Sequence[Row], at: int, lenient: bool
) -> list[RosterColumn] | None:
    if len(rows[at].cells) < 2 - lenient:
        return None
    return columns(
        parsers, rows[at].cells, [row.cells for row in rows[at + 1 : at + 1 + SAMPLE_ROWS]], lenient
    )


def _with_second_heading_row(parsers: SheetParsers, roster: Roster) -> Roster:
    """Takes in a row such as `STR, DEX, CON` under a heading that spans those columns."""
    rows, at = roster.rows, roster.header
    below = rows[at + 1].cells if at + 1 < len(rows) else []
    if sum(map(parsers.is_figure_label, below)) < 2 or below == rows[at].cells:
        return roster
    merged = [low or high for high, low in zip_longest(rows[at].cells, below, fillvalue="")]
    found = columns(parsers, merged, [row.cells for row in rows[at + 2 : at + 2 + SAMPLE_ROWS]], True)
    return Roster(rows, at + 1, found) if found else roster


def turned(parsers: SheetParsers, rows: Sequence[Row], is_table: bool) -> Roster | None:
    """Returns the roster of a table that has its headings down the side, or None."""
    filled = [row for row in rows[:200] if len(row.cells) > 1]
    if len(rows) > 200 or len(filled) < 3 or (not is_table and len(filled[0].cells) < 3):
        return None
    side, top = [row.cells[0].rstrip(":") for row in filled], filled[0].cells[1:]
    if 2 * sum(map(parsers.knows_heading, side)) <= len(side) or any(map(parsers.knows_label, top)):
        return None
    if sum(map(parsers.is_figure_label, side)) < 2 and fold(side[0]) not in NAME_LABELS:
        return None
    sideways = [
        Row(list(cells), filled[0].first, filled[-1].last)
        for cells in zip_longest(*(row.cells for row in filled), fillvalue="")
    ]
    found = _columns_at(parsers, sideways, 0, False)
    return Roster(sideways, 0, found, "column") if found else None


def drafts(parsers: SheetParsers, roster: Roster, sheet: str = "") -> list[Draft]:
    """Returns a draft for each character in the roster. `sheet` is its title, in a workbook of several."""
    rows, current = roster.rows, roster.columns
    found: list[Draft] = []
    remarks: list[str] = []  # rows that are not characters, which go to the nearest character's notes
    private: list[str] = []
    for at in watched(range(roster.header + 1, len(rows))):
        row = rows[at]
        if not any(row.cells) or row.cells == rows[roster.header].cells:
            current = roster.columns if any(row.cells) else current
            continue
        if _could_be_headings(parsers, row.cells) and (others := _columns_at(parsers, rows, at, False)):
            current = others
            continue
        number = row.first if roster.unit == "line" else at + 1
        place = SourcePlace(
            f"{f'sheet {sheet}, ' if sheet else ''}{roster.unit} {number}", row.first, row.last
        )
        cells, passages = _split_row(current, row.cells)
        private += passages
        draft = _draft(parsers, place, current, cells)
        is_lone = sum(map(bool, row.cells)) == 1
        if _is_remark(draft, is_lone, after_gap=bool(found) and not any(rows[at - 1].cells)):
            remarks += filter(None, [", ".join(one_line(cell) for cell in cells if cell)])
        else:
            found.append(draft)
        while found and remarks:
            found[-1].note(remarks.pop(0))
        if found:
            found[-1].gm_notes += private
            private = []
    return found


def _split_row(found: list[RosterColumn], row: Sequence[str]) -> tuple[list[str], list[str]]:
    """Returns a row's cells without the GM's text, and that text.

    Cells past the last heading may be the rest of that text, and are the GM's too.
    """
    labels = tuple(column.label for column in found)
    size = len(FIRST_COLUMNS)
    is_own = labels[:size] == FIRST_COLUMNS and len(row) >= size and row[size - 1]
    if is_gm_label(row[0]) and not (is_own or could_be_a_name(row[0])):  # a footer, and what it says
        return [], [printable(cell) for cell in row[1:] if cell]
    cells: list[str] = []
    private: list[str] = []
    for at, cell in enumerate(row):
        if is_gm_label(labels[min(at, len(labels) - 1)]) or (at >= len(labels) and private):
            shared, passages = "", [] if is_blank(cell) else [cell]
        else:
            shared, passages = (cell, []) if is_own else split_cell(cell)
        cells.append(shared)
        private += map(printable, passages)
    return cells, private


def _could_be_headings(parsers: SheetParsers, cells: Sequence[str]) -> bool:
    short = [cell for cell in cells if cell and len(cell) < 30]
    if any(cell in KINDS.values() for cell in short[1:]):  # a character who is called "Name"
        return False
    return (
        not any(cell[0].isdigit() for cell in short)
        and 2 * sum(map(parsers.knows_label, short)) >= max(2, len(short))
        and len(short) > 1
    )


def _is_remark(draft: Draft, is_lone: bool, after_gap: bool) -> bool:
    """Returns whether a row is not a character: totals, units, or a line of text under the table."""
    if "kind" in draft.common:
        return False
    if fold(draft.name).rstrip(":") in _TOTALS or not (draft.name or draft.facts):
        return True
    unlike_a_name = len(draft.name.split()) > 4 or ":" in draft.name or fold(draft.name) in _SECTIONS
    return is_lone and (after_gap or unlike_a_name)


def _draft(parsers: SheetParsers, place: SourcePlace, found: list[RosterColumn], row: Sequence[str]) -> Draft:
    draft = Draft(place)
    draft.use(place)
    cells = [(column or RosterColumn(""), raw) for column, raw in zip_longest(found, row) if raw]
    if any(row[len(found) :]):
        draft.doubts.append(
            Doubt(
                place.first,
                "This row has more cells than there are headings, so some may be in the wrong column.",
            )
        )
    for column, raw in sorted(cells, key=lambda each: common_field(each[0].label) != "game"):
        label, key = column.label, fold(column.label)
        cell = printable(raw[1:] if raw.startswith("'") and FORMULA_START.match(raw) else raw)
        draft.doubts += [Doubt(place.first, column.doubt)] if column.doubt else []
        is_data = parsers.knows_label(label) and key not in NOTE_LABELS and common_field(label) != "player"
        if _NO_VALUE.fullmatch(raw) and is_data:
            sentence = (
                f"{label} is {shortened(raw)}: a formula with no value. Save the file again in a spreadsheet."
            )
            draft.doubts.append(Doubt(place.first, sentence))
            if key not in NAME_LABELS:
                continue
        if key in NAME_LABELS and not draft.name:
            draft.name = one_line(cell)
        elif key in NOTE_LABELS or not label:
            draft.note(cell)
        elif column.game or not parsers.set_common_field(draft, label, cell.replace("\n", ", ")):
            _read_cell(parsers, draft, column, cell)
    draft.exact = bool(draft.games) and "kind" in draft.common and "state" in draft.common
    return draft


def _read_cell(parsers: SheetParsers, draft: Draft, column: RosterColumn, cell: str) -> None:
    label, game = column.label, column.game or (draft.games[0] if len(draft.games) == 1 else "")
    place = replace(draft.place, words=f"{draft.place.words}, column {label}")
    if not parsers.knows_label(label):
        parsed = parsers.read(place, label, cell, f"{label}: {cell}", game)
        # An extra column is a note, even where it looks like a role. A percentage is a skill.
        fits = parsed.facts and (parsed.is_field or cell.endswith("%"))
        draft.add(
            replace(parsed, meant_as_note=True)
            if fits
            else ParsedLine(place, parsed.text, meant_as_note=True)
        )
        return
    for value in cell.split("\n"):
        if is_blank(value):
            continue
        if pair := typed_pair(value):
            date, value = (
                value,
                f"{pair[0]}{'/' if parsers.is_figure_label(label) and fold(label) != 'hd' else '-'}{pair[1]}",
            )
            sentence = f"A spreadsheet made a date of {label}: {shortened(date)} is read back as {value}."
            draft.doubts.append(Doubt(place.first, sentence))
        draft.add(parsers.read(place, label, value, f"{label}: {value}", game))
