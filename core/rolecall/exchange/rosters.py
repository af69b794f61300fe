"""Writes rosters: tables with a character in each row."""

import csv
import io
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

from rolecall.exchange.fields import common_fields, game_fields
from rolecall.gamekit.catalogue import Catalogue
from rolecall.gamekit.parsing.parser import TypedField
from rolecall.model import Character
from rolecall.progress import watched
from rolecall.text import one_line, printable

FIRST_COLUMNS = ("Name", "Player", "Kind", "State", "Tags", "Counters", "Game")
FORMULA_START = re.compile(r"'*[=+\-@\uff1d\uff0b\uff0d\uff20]")


def write(catalogue: Catalogue, characters: Sequence[Character]) -> bytes:
    """Returns the characters as a CSV file that Excel opens correctly."""
    several_games = len({game for character in characters for game in character.sheets}) > 1
    rows = [_row(catalogue, character, several_games) for character in watched(characters)]
    filled = {label for row in rows for label, cell in row.items() if cell}.difference(
        FIRST_COLUMNS, ["Notes"]
    )
    used = [label for label in dict.fromkeys(chain.from_iterable(rows)) if label in filled]
    header = [
        *FIRST_COLUMNS,
        *sorted(used, key=lambda label: label.partition(":")[0] if several_games else ""),
        "Notes",
    ]
    out = io.StringIO()
    csv.writer(out).writerows(
        [header, *([cell and _escape_formula(cell) for cell in map(row.get, header)] for row in rows)]
    )
    return out.getvalue().encode("utf-8-sig")  # Excel needs the byte order mark to detect UTF-8


def _row(catalogue: Catalogue, character: Character, several_games: bool) -> dict[str, str]:
    row = {"Name": one_line(character.name), **_cells(common_fields(character, always_state=True))}
    row["Game"] = ", ".join(catalogue[game].title for game in character.sheets)
    for title, fields in game_fields(catalogue, character):
        cells = _cells(fields)
        row.update(zip(_headed(title, tuple(cells)) if several_games else cells, cells.values(), strict=True))
    row["Notes"] = printable(character.notes)
    return row


@lru_cache(maxsize=256)
def _headed(title: str, labels: tuple[str, ...]) -> list[str]:
    """Returns the headings of one game's columns, in a roster of several games."""
    return [f"{title}: {label}" for label in labels]


def _cells(fields: list[TypedField]) -> dict[str, str]:
    cells: dict[str, str] = {}
    for field in fields:
        value = field.value if isinstance(field.value, str) else "\n".join(field.value)
        if field.cells and value:
            cells |= field.cells
        else:
            cells[field.label] = value
    return cells


@lru_cache(maxsize=4096)  # most cells of a roster come up again and again
def _escape_formula(cell: str) -> str:
    """Returns the cell, after an apostrophe if a spreadsheet would otherwise run it as a formula."""
    cell = cell.strip()
    return f"'{cell}" if FORMULA_START.match(cell) and not re.fullmatch(r"-[0-9]+", cell) else cell
