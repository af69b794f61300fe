"""Reads characters from text sheets, rosters and Foundry actors, detecting the format from the content."""

from collections.abc import Mapping

from rolecall.errors import RolecallError
from rolecall.exchange import foundry, rosters, tabular, text_sheets, workbooks
from rolecall.exchange.drafts import SheetParsers
from rolecall.model import Character
from rolecall.packs.rules import AnyRules


def read_characters(
    name: str, data: bytes, rules: Mapping[str, AnyRules], game_id: str | None = None
) -> list[Character]:
    """Returns the characters in a file, in no campaign yet, or raises RolecallError if there are none.

    `game_id` is the game of any character whose own game can't be detected.
    """
    parsers = SheetParsers(name, rules, game_id)
    tabular.check_size(name, data)
    if workbooks.is_workbook(data):
        return _read_workbook(parsers, workbooks.read_workbook(name, data).sheets)
    text = tabular.unfenced(tabular.decode(name, data))
    if foundry.is_foundry_data(text):
        return foundry.read(parsers, text)
    if text[:200].lstrip().lower().startswith(("<!doctype", "<html", "<?xml", "%pdf", "{\\rtf")):
        raise RolecallError(f"{name} is a formatted document. Copy its text, and import that.")
    is_table = name.lower().endswith((".csv", ".tsv"))
    first_rows = tabular.split_rows(text[:20_000])
    if (header := rosters.header_row(parsers, first_rows, is_table)) is not None:
        return parsers.build_characters(
            rosters.drafts(parsers, name, tabular.split_rows(text, file_name=name), header)
        )
    if any(sum(map(parsers.knows_label, row)) > 3 and "Kind:" not in text for row in first_rows[:5]):
        raise _no_name_column_error(name)
    return text_sheets.read(parsers, text)


def _read_workbook(parsers: SheetParsers, sheets: dict[str, list[list[str]]]) -> list[Character]:
    drafts, has_header = [], False
    for title, rows in sheets.items():
        if (header := rosters.header_row(parsers, rows, is_table=len(sheets) == 1)) is not None:
            has_header = True
            where = f"{parsers.name}, sheet {title}" if len(sheets) > 1 else parsers.name
            drafts += rosters.drafts(parsers, where, rows, header)
    if not has_header:
        raise _no_name_column_error(parsers.name)
    return parsers.build_characters(drafts)


def _no_name_column_error(name: str) -> RolecallError:
    return RolecallError(f"{name} has no column headed “Name”.")
