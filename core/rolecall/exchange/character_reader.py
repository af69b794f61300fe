"""Characters out of typed sheets, rosters and Foundry actors. The content tells which it is."""

from collections.abc import Mapping

from rolecall.errors import RolecallError
from rolecall.exchange import foundry, rosters, tabular, text_sheets
from rolecall.exchange.drafts import SheetParsers
from rolecall.model import Character
from rolecall.packs.rules import AnyRules


def read_characters(
    name: str, data: bytes, rules: Mapping[str, AnyRules], game_id: str | None = None
) -> list[Character]:
    """At least one character, in no campaign. `game_id` serves for those whose game does not show."""
    desk = SheetParsers(name, rules, game_id)
    if tabular.is_workbook(data):
        return _workbook(desk, tabular.read_workbook(name, data))
    text = tabular.unfenced(tabular.decode(name, data))
    if foundry.is_foundry_data(text):
        return foundry.read(desk, text)
    if text[:200].lstrip().lower().startswith(("<!doctype", "<html", "<?xml", "%pdf", "{\\rtf")):
        raise RolecallError(f"{name} is a formatted document. Copy its text, and import that.")
    is_table = name.lower().endswith((".csv", ".tsv"))
    opening = tabular.split_rows(text[:20_000])
    if (header := rosters.header_row(desk, opening, is_table)) is not None:
        return desk.finish(rosters.drafts(desk, name, tabular.split_rows(text, whole=name), header))
    if any(sum(map(desk.knows, row)) > 3 and "Kind:" not in text for row in opening[:5]):
        raise _nameless(name)
    return text_sheets.read(desk, text)


def _workbook(desk: SheetParsers, sheets: dict[str, list[list[str]]]) -> list[Character]:
    drafts, headed = [], False
    for title, rows in sheets.items():
        if (header := rosters.header_row(desk, rows, is_table=len(sheets) == 1)) is not None:
            headed = True
            where = f"{desk.name}, sheet {title}" if len(sheets) > 1 else desk.name
            drafts += rosters.drafts(desk, where, rows, header)
    if not headed:
        raise _nameless(desk.name)
    return desk.finish(drafts)


def _nameless(name: str) -> RolecallError:
    return RolecallError(f"{name} has no column headed “Name”.")
