"""Reads and writes rosters: tables with a character in each row."""

import csv
import io
import re
from collections.abc import Sequence

from rolecall.exchange.drafts import NAME_LABELS, NOTE_LABELS, Draft, ParsedLine, SheetParsers
from rolecall.exchange.fields import common_fields, game_fields
from rolecall.gamekit.parsing.parser import Field
from rolecall.gamekit.parsing.tokens import is_blank
from rolecall.games.registry import GAMES
from rolecall.model import Character
from rolecall.progress import watched
from rolecall.text import fold, one_line, printable

Rows = Sequence[Sequence[str]]

_MAX_TITLE_ROWS = 50
_TOTALS = {"total", "totals", "grand total", "sum", "average"}
_SECTIONS = {"players", "player characters", "party", "pcs", "npcs", "foes", "enemies", "monsters"}
_FORMULA_START = re.compile(r"'*[=+\-@\uff1d\uff0b\uff0d\uff20]")


def header_row(parsers: SheetParsers, rows: Rows, is_table: bool) -> int | None:
    """Returns the index of the row of column headings, or None.

    It needs a name column. Unless the input is known to be a table, it needs a second known heading too.
    """
    for place, row in enumerate(rows[:_MAX_TITLE_ROWS]):
        if not is_table and any("Kind:" in cell or fold(cell).startswith("name:") for cell in row):
            return None
        labels = [_label(cell) for cell in row]
        named = any(fold(label) in NAME_LABELS for label in labels)
        if named and sum(parsers.knows_label(_column(parsers, label)[1]) for label in labels) > 1:
            return place
    if is_table:
        rows = rows[:_MAX_TITLE_ROWS]
        return next((at for at, row in enumerate(rows) if NAME_LABELS & {fold(_label(c)) for c in row}), None)
    return None


def drafts(parsers: SheetParsers, where: str, rows: Rows, header: int) -> list[Draft]:
    """Returns a draft for each character in the rows below the header."""
    columns = [_column(parsers, _label(cell)) for cell in rows[header]]
    if any(fold(label) == "character" for _, label in columns):  # a Name column is then the player's name
        columns = [(game, "Player" if fold(label) == "name" else label) for game, label in columns]
    found: list[Draft] = []
    remarks = []  # rows that are not characters, which go to the notes of the nearest character
    for number, row in enumerate(watched(rows[header + 1 :]), header + 2):
        if not any(row) or row == rows[header]:
            continue
        draft = _draft(parsers, f"{where}, row {number}", columns, row)
        if _is_remark(draft, row, after_gap=bool(found) and not any(rows[number - 2])):
            remarks.append(", ".join(one_line(cell) for cell in row if cell))
        else:
            found.append(draft)
        while found and remarks:
            found[-1].note(remarks.pop(0))
    return found


def _is_remark(draft: Draft, row: Sequence[str], after_gap: bool) -> bool:
    """Returns whether a row is not a character: totals, units, or a line of text under the table."""
    if "kind" in draft.common:
        return False
    if fold(draft.name).rstrip(":") in _TOTALS or not (draft.name or draft.facts):
        return True
    unlike_a_name = len(draft.name.split()) > 4 or ":" in draft.name or fold(draft.name) in _SECTIONS
    return sum(map(bool, row)) == 1 and (after_gap or unlike_a_name)


def _label(cell: str) -> str:
    return one_line(cell.replace("_", " ")).rstrip(":*. ")


def _column(parsers: SheetParsers, label: str) -> tuple[str, str]:
    """Splits a heading such as "West Sector: HP" into a game id, or "", and a label."""
    title, _, rest = label.partition(": ")
    game = parsers.game_called(title) if rest else ""
    return (game, rest) if game else ("", label)


def _draft(parsers: SheetParsers, where: str, columns: list[tuple[str, str]], row: Sequence[str]) -> Draft:
    draft = Draft(where)
    for place, raw in enumerate(row):
        game, label = columns[place] if place < len(columns) else ("", "")
        cell, key = (
            printable(raw[1:] if raw.startswith("'") and _FORMULA_START.match(raw) else raw),
            fold(label),
        )
        if not cell:
            continue
        if key in NAME_LABELS and not draft.name:
            draft.name = one_line(cell)
        elif key in NOTE_LABELS or not label:
            draft.note(cell)
        elif not game and parsers.set_common_field(draft, label, cell.replace("\n", ", ")):
            continue
        elif not parsers.knows_label(label):
            parsed = parsers.read(f"{where}, column {label}", label, cell, f"{label}: {cell}", game)
            # An extra column is a note, even where it looks like a role or skill of someone's own.
            draft.add(parsed if parsed.is_field and parsed.facts else ParsedLine(parsed.where, parsed.text))
        else:
            for value in cell.split("\n"):
                if not is_blank(value):
                    draft.add(
                        parsers.read(f"{where}, column {label}", label, value, f"{label}: {value}", game)
                    )
    draft.exact = bool(draft.games) and "kind" in draft.common and "state" in draft.common
    return draft


def write(characters: Sequence[Character]) -> bytes:
    """Returns the characters as a CSV file that Excel opens correctly."""
    several_games = len({game for character in characters for game in character.sheets}) > 1
    rows = [_row(character, several_games) for character in watched(characters)]
    first = ["Name", "Player", "Kind", "State", "Tags", "Counters", "Game"]
    rest = dict.fromkeys(label for row in rows for label in row if label not in (*first, "Notes"))
    used = [label for label in rest if any(row.get(label) for row in rows)]
    header = [
        *first,
        *sorted(used, key=lambda label: label.partition(":")[0] if several_games else ""),
        "Notes",
    ]
    out = io.StringIO()
    csv.writer(out).writerows(
        [header, *([_escape_formula(row.get(label, "")) for label in header] for row in rows)]
    )
    return out.getvalue().encode("utf-8-sig")  # Excel needs the byte order mark to detect UTF-8


def _row(character: Character, several_games: bool) -> dict[str, str]:
    row = {"Name": one_line(character.name), **_cells(common_fields(character, always_state=True))}
    row["Game"] = ", ".join(GAMES[game].title for game in character.sheets)
    for title, fields in game_fields(character):
        row |= {
            f"{title}: {label}" if several_games else label: cell for label, cell in _cells(fields).items()
        }
    return row | {"Notes": printable(character.notes)}


def _cells(fields: list[Field]) -> dict[str, str]:
    cells: dict[str, str] = {}
    for field in fields:
        value = field.value if isinstance(field.value, str) else "\n".join(field.value)
        cells |= field.cells if field.cells and value else {field.label: value}
    return cells


def _escape_formula(cell: str) -> str:
    """Returns the cell, after an apostrophe if a spreadsheet would otherwise run it as a formula."""
    cell = cell.strip()
    return f"'{cell}" if _FORMULA_START.match(cell) and not re.fullmatch(r"-[0-9]+", cell) else cell
