"""The tables command."""

import json
import sys
from pathlib import Path

import msgspec

from rolecall.exchange import tabular, workbooks
from rolecall.exchange.reading.character_reader import source_text
from rolecall.exchange.tables.reading import read_tables
from rolecall.library.transfer.sources import file_bytes


def _text(path: Path) -> str:
    data = file_bytes(path)
    if workbooks.is_workbook(data):
        sheets = workbooks.read_workbook(path.name, data).sheets
    elif path.suffix.lower() == ".csv":
        sheets = {path.stem: tabular.read_rows(path.name, data)}
    else:
        return source_text(path.name, data)[0]
    rows = (row for title, cells in sheets.items() for row in ([f"# {title}"], *cells))
    return "\n".join("\t".join(" ".join(cell.split()) for cell in row).rstrip("\t") for row in rows)


def run(path: Path, as_json: bool) -> None:
    """Prints the random tables in a file. Every doubt goes to standard error."""
    tables = read_tables(_text(path), path.stem)
    if as_json:
        print(
            json.dumps(
                [{"name": t.name, "dice": t.dice, "rows": msgspec.to_builtins(t.rows)} for t in tables]
            )
        )
    for table in () if as_json else tables:
        print(f"{table.name} ({table.dice})")
        for row in table.rows:
            print(f"  {row.low}{f'-{row.high}' if row.high != row.low else ''}: {row.text}")
    if not (tables or as_json):
        print("No tables found.")
    for table in tables:
        for doubt in table.doubts:
            print(f"{table.name}: {doubt}", file=sys.stderr)
