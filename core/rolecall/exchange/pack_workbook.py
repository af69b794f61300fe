"""A rule pack as a workbook, with a sheet for each list, to overtype and import again."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from rolecall.errors import RolecallError
from rolecall.exchange import workbooks
from rolecall.exchange.decoding import check_size
from rolecall.gamekit.catalogue import Catalogue
from rolecall.packs import additions, cells
from rolecall.packs.additions import Addition
from rolecall.packs.entries import Entry
from rolecall.packs.layers import Pack, layered, overlaid
from rolecall.packs.schema import CellProblem, Schema, TableReading, entry_type, fields_of
from rolecall.packs.tables import read_table
from rolecall.structs import replace
from rolecall.text import fold

_ABOUT = "About"
_MARK = "Rolecall rule pack"
_HOW = (
    "Overtype any cell, and add or delete rows. Then use Import… in the rule pack editor.",
    "Each sheet is a whole list: a row that you delete is gone from play, and an empty cell is empty.",
    "A sheet that you delete changes nothing. Entries that you leave alone stay as they are shipped.",
    "Cells with several attacks or features have one on each line, with | between its parts.",
)


class PackBook(Struct, frozen=True):
    """A workbook's sheets. `name` and `game` are "" unless Rolecall wrote it."""

    sheets: dict[str, list[list[str]]]
    hidden: tuple[str, ...] = ()
    name: str = ""
    game: str = ""


def write_book(catalogue: Catalogue, pack: Pack) -> bytes:
    """Returns a workbook of everything that is in play with the pack, shipped entries included."""
    game = catalogue[pack.game]
    content = layered(game.shipped, [pack])
    sheets = {title: _rows(game.schema, table, content) for table, title in game.schema.tables.items()}
    about = [[_MARK, pack.name], ["Game", game.title], *(["", line] for line in _HOW)]
    return workbooks.write_workbook({_ABOUT: about} | sheets)


def _rows(schema: Schema, table: str, content: Any) -> list[list[str]]:
    entries = getattr(content, table)
    if grid := schema.grids.get(table):
        return [list(row) for entry in entries for row in (*grid.cells(entry), ())] or [["Score"]]
    kind = entry_type(type(content), table)
    fields = sorted(
        (each for each in fields_of(kind) if each.name != "stand_in"),
        key=lambda each: each.name in ("text", "aliases"),
    )
    return [
        [schema.rule(kind, field.name).title for field in fields],
        *(
            [entry.name, *(cells.write_cell(entry, field, schema, content) for field in fields[1:])]
            for entry in entries
        ),
    ]


def is_pack_book(catalogue: Catalogue, name: str, data: bytes) -> bool:
    """Returns whether Rolecall wrote the workbook from a pack. A roster is told apart without reading it."""
    return not workbooks.lacks_sheet(data, _ABOUT) and bool(read_book(catalogue, name, data).game)


def read_book(catalogue: Catalogue, name: str, data: bytes) -> PackBook:
    check_size(name, data)
    book = workbooks.read_workbook(name, data)
    sheets = dict(book.sheets)
    about = {row[0]: row[1] for row in sheets.get(_ABOUT, ()) if len(row) > 1}
    if _MARK not in about:
        return PackBook(sheets, book.hidden)
    games = [key for key, title in catalogue.titles.items() if fold(title) == fold(about.get("Game", ""))]
    if not games:
        raise RolecallError(
            f"{name}, sheet {_ABOUT}: “{about.get('Game', '')}” is not a game that Rolecall has."
        )
    del sheets[_ABOUT]
    return PackBook(sheets, book.hidden, about[_MARK], games[0])


def added(catalogue: Catalogue, book: PackBook, pack: Pack, add_unknown: bool) -> Addition:
    """Returns the pack with the workbook's sheets in it, and every problem with them.

    In a workbook that Rolecall wrote, a sheet with a list's title is that whole list. Any other adds to it.
    """
    game = catalogue[pack.game]
    schema, readings = game.schema, list[tuple[str, str, TableReading]]()
    unread = [CellProblem(0, "", "It is hidden, so it is left out.", False, title) for title in book.hidden]
    tables = {title: _table_of(schema, title, rows, game.shipped) for title, rows in book.sheets.items()}
    # Skills come first, so that other sheets can use them, and whole lists before what is added to them.
    listed_in = {rule.listed_in for rule in schema.rules.values()}
    for title in sorted(
        tables, key=lambda title: (tables[title] not in listed_in, not _table_titled(schema, title))
    ):
        if not (table := tables[title]):
            unread.append(CellProblem(0, "", "Its title names no list, so it is left out.", False, title))
            continue
        is_whole = bool(book.game and _table_titled(schema, title))
        rows = book.sheets[title]
        if not _table_titled(schema, title) and rows and sum(map(bool, rows[0])) > 1:
            rows, offset = [[title], *rows], 1  # the sheet's title may name a class, a score or a chart
        else:
            offset = 0
        reading = read_table(schema, table, rows, layered(game.shipped, [pack]), whole=is_whole)
        pack = (
            _with_list(catalogue, pack, table, reading.entries)
            if is_whole
            else pack.with_entries(table, overlaid(pack.entries(table), reading.entries))
        )
        reading.problems = [replace(each, row=max(0, each.row - offset)) for each in reading.problems]
        reading.rows = {name: row - offset for name, row in reading.rows.items()}
        readings.append((title, table, reading))
    if not readings:
        unread.insert(0, CellProblem(0, "", f"No sheet is titled as a list of {game.title}."))
    addition = additions.checked(schema, game.shipped, pack, readings, add_unknown)
    return replace(addition, problems=addition.problems + unread)


def _table_titled(schema: Schema, title: str) -> str:
    """Returns the table whose own title a sheet has, or ""."""
    found = (
        key for key, each in schema.tables.items() if fold(title) in (key, fold(workbooks.sheet_title(each)))
    )
    return next(found, "")


def _table_of(schema: Schema, title: str, rows: list[list[str]], shipped: Any) -> str:
    """Returns the table that a sheet is for, going by its title or else by its shape, or ""."""
    if table := _table_titled(schema, title):
        return table
    words = {word.rstrip("s") for word in fold(title).replace(",", " ").split()}
    for table, each in sorted(schema.tables.items(), key=lambda pair: pair[0] in schema.grids):
        if words & {word.rstrip("s") for word in (table, *fold(each).replace(",", " ").split())}:
            return table
    fits = (
        table
        for table, layout in schema.layouts.items()
        if (read := layout([[title], *rows], shipped, None)) and read.entries
    )
    return next(fits, "")


def _with_list(catalogue: Catalogue, pack: Pack, table: str, entries: Sequence[Entry]) -> Pack:
    """Returns the pack with just what it takes to make these the table's only entries."""
    shipped = {fold(each.name): each for each in getattr(catalogue[pack.game].shipped, table)}
    hides = bool(shipped.keys() - {fold(each.name) for each in entries})
    own = (each for each in entries if hides or each != shipped.get(fold(each.name)))
    others = tuple(each for each in pack.replaces if each != table)
    return replace(pack.with_entries(table, own), replaces=(*others, table) if hides else others)
