"""Reads characters from text sheets, rosters and Foundry actors, detecting the format from the content."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from rolecall.errors import RolecallError
from rolecall.exchange import decoding, tabular, workbooks
from rolecall.exchange.reading import (
    building,
    foundry,
    html_reader,
    markup_reader,
    roster_reader,
    text_sheets,
    text_tables,
)
from rolecall.exchange.reading.drafts import Draft, SheetParsers, likely_games
from rolecall.exchange.reading.gm_passages import GmPassages
from rolecall.exchange.reading.readings import Corrections, Doubt, InputDocument
from rolecall.exchange.tabular import Row
from rolecall.gamekit.catalogue import Catalogue
from rolecall.packs.rules import AnyRules
from rolecall.text import counted, listed

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_MAX_LINES = 1_000_000
_MAX_LOOSE_LINES = 50_000  # outside tables, besides those of sheets that state their kind, as ours do
_MOST_OF_A_SHEET = 200  # lines
_SAMPLE = 20_000  # characters that are enough to tell a table from text


def read_document(
    catalogue: Catalogue,
    name: str,
    data: bytes,
    rules: Callable[[str], AnyRules],
    game_id: str | None = None,
    corrections: Corrections | None = None,
    played: Sequence[str] = (),
) -> InputDocument:
    """Returns a reading of each character in a file, or raises RolecallError if there are none.

    `game_id` is the game of every character whose game the file doesn't state. `played` are the ids of the
    games of the campaign that they are to join.
    """
    decoding.check_size(name, data)

    def parsers_for(text: str, requested: str | None = game_id) -> SheetParsers:
        return SheetParsers(catalogue, name, rules, requested, corrections, text, played)

    if workbooks.is_workbook(data):
        book = workbooks.read_workbook(name, data)
        return _read_workbook(parsers_for("\n".join(map(tabular.joined_rows, book.sheets.values()))), book)
    chosen = corrections.encoding if corrections else ""
    text, encoding = source_text(name, data, chosen)
    parsers = parsers_for(text)
    drafts, remarks, hint = _drafts(parsers, text)
    if not drafts:
        raise _no_character_error(parsers, text, partial(parsers_for, text, None))
    if encoding and not chosen:
        sentence = f"The file is not in Unicode, and was read as {decoding.ENCODINGS[encoding]}."
        remarks = [*remarks, sentence]
        for draft in (each for each in drafts if not each.name.isascii() and not each.name_doubt):
            draft.name_doubt = Doubt(draft.place.first, f"{sentence} Check the name's spelling.")
    return InputDocument(text, tuple(building.readings(parsers, drafts, hint)), tuple(remarks), encoding)


def source_text(name: str, data: bytes, chosen: str = "") -> tuple[str, str]:
    """Returns the text that a file is read from, and its encoding if that had to be guessed."""
    if data.startswith(_OLD_OFFICE):
        raise RolecallError(
            f"{name} is an .xls or a locked workbook. Save it as .xlsx or CSV, with no password."
        )
    if data[:200].lstrip().lower().startswith((b"<?xml", b"%pdf", b"{\\rtf")) and b"<html" not in data[:1000]:
        raise RolecallError(f"{name} is a formatted document. Copy its text, and import that.")
    text, guessed_encoding = decoding.decode_with_guess(name, data, chosen)
    text = decoding.unfenced(text)
    if text.count("\n") > _MAX_LINES:
        raise RolecallError(f"{name} has more than the limit of {_MAX_LINES:,} lines.")
    if html_reader.is_html(text):
        text = html_reader.plain_text(text)
    return text, guessed_encoding


def _drafts(parsers: SheetParsers, text: str) -> tuple[list[Draft], list[str], str]:
    """Returns the drafts, any remarks on the rest of the text, and a game that a heading names, or ""."""
    if foundry.is_foundry_data(text):
        return *foundry.drafts(parsers, text), ""
    is_table = parsers.name.lower().endswith((".csv", ".tsv", ".xlsx"))
    is_own = markup_reader.is_own_sheet(text)
    if not is_own and "Kind" not in text[:200]:
        text = markup_reader.without_site_settings(markup_reader.tidied(text))
    if is_own or re.search(r"(?im)^\W{0,4}(?:game|system)\W{0,3}:", text):
        parsers.active = list(parsers.by_game)  # a game that the text states is no guess
    first_rows = tabular.numbered_rows(text[:_SAMPLE])
    # Tabs with no quoted cells are left to `text_tables`, which allows for wrapped rows and text round them.
    is_pasted = not is_table and "\t" in text[:_SAMPLE] and not re.search(r'(?m)(?:^|\t)"|\tKind\t', text)
    may_be_roster = (is_table or not is_own) and not is_pasted
    if may_be_roster and (roster := _delimited_roster(parsers, text, first_rows, is_table)):
        return roster_reader.drafts(parsers, roster), [], ""
    headings = (
        row.cells for row in first_rows[:5] if len(row.cells) > 1 and not re.search(r"\d", "".join(row.cells))
    )
    if is_table and any(parsers.is_figure_label(cell) for cells in headings for cell in cells):
        raise _no_name_column_error(parsers.name)
    drafts, remarks, hint = _read_text(parsers, text.split("\n"), is_own)
    if not is_own and not any(draft.facts for draft in drafts):
        if roster := _delimited_roster(parsers, text, first_rows, is_table=False):
            return roster_reader.drafts(parsers, roster), [], ""
        if any(sum(map(parsers.knows_label, row.cells)) > 3 for row in first_rows[:5]):
            raise _no_name_column_error(parsers.name)
    return drafts, remarks, hint


def _delimited_roster(
    parsers: SheetParsers, text: str, first_rows: Sequence[Row], is_table: bool
) -> roster_reader.Roster | None:
    """Returns the roster that the whole text is. It is split in full only if its first rows are one."""
    if not roster_reader.find(parsers, first_rows, is_table):
        return None
    return roster_reader.find(parsers, tabular.numbered_rows(text, parsers.name), is_table)


def _read_text(parsers: SheetParsers, lines: list[str], is_own: bool) -> tuple[list[Draft], list[str], str]:
    """Reads the tables in the text, and then the sheets between them."""
    drafts: list[Draft] = []
    loose = sum(bool(line.strip()) and "\t" not in line and "|" not in line for line in lines)
    if loose > _MAX_LOOSE_LINES + _MOST_OF_A_SHEET * sum("Kind:" in line for line in lines):
        raise RolecallError(
            f"{parsers.name} has over {_MAX_LOOSE_LINES:,} lines of text. Import it in parts."
        )
    private = GmPassages(parsers, lines, is_own)
    lines = private.without_marked()
    for roster in [] if is_own else list(text_tables.rosters(parsers, lines)):
        drafts += roster_reader.drafts(parsers, roster)
        first, last = roster.rows[0].first, roster.rows[-1].last
        lines[first - 1 : last] = [""] * (last - first + 1)
    rest = private.without_labelled(
        markup_reader.lines(lines if is_own else markup_reader.with_whole_rows(lines))
    )
    sheets, hint = text_sheets.drafts(parsers, rest)
    if not drafts:
        private.give_to(sheets)
        return sheets, [], hint
    sheets = [each for each in sheets if each.name]  # an example in the prose round a table is nobody
    games = {game for draft in drafts for game in likely_games(draft.facts)}
    for each in (each for each in sheets if not games.intersection(likely_games(each.facts))):
        each.doubts.append(
            Doubt(each.place.first, "This may be only the text beside the table, and no character.")
        )
    remarks = (
        [f"Leaves out {counted(len(rest), 'line')} of text outside the table."] if rest and not sheets else []
    )
    drafts = sorted(drafts + sheets, key=lambda draft: draft.place.first)
    private.give_to(drafts)
    return drafts, remarks, hint


def _read_workbook(parsers: SheetParsers, book: workbooks.Workbook) -> InputDocument:
    drafts: list[Draft] = []
    texts, others, line = [], [], 1
    for title, cells in book.sheets.items():
        rows = _numbered(cells, line)
        roster = roster_reader.find(parsers, rows, is_table=len(book.sheets) == 1)
        if roster is None:
            others.append(title)
            continue
        drafts += roster_reader.drafts(parsers, roster, title if len(book.sheets) > 1 else "")
        texts.append(tabular.joined_rows(cells))
        line = rows[-1].last + 2
    if not texts:
        raise _no_name_column_error(parsers.name)
    if not drafts:
        raise RolecallError(f"{parsers.name} holds no character that Rolecall can read.")
    remarks = [f"Leaves out the hidden sheet {title}." for title in book.hidden]
    remarks += [f"Reads {counted(book.hidden_rows, 'hidden row')} too."] if book.hidden_rows else []
    remarks += [f"Leaves out {listed(others)}, with no column of names."] if others else []
    return InputDocument("\n".join(texts), tuple(building.readings(parsers, drafts)), tuple(remarks))


def _numbered(cells: Sequence[list[str]], line: int) -> list[Row]:
    """Returns rows with the lines that they take up once joined as text, starting from `line`."""
    rows = []
    for each in cells:
        rows.append(Row(each, line, line + sum(cell.count("\n") for cell in each)))
        line = rows[-1].last + 1
    return rows


def _no_character_error(
    parsers: SheetParsers, text: str, guessing: Callable[[], SheetParsers]
) -> RolecallError:
    message = f"{parsers.name} holds no character that Rolecall can read."
    if parsers.requested_game:
        drafts = _drafts(guessing(), text)[0]
        if games := [game for draft in drafts for game in likely_games(draft.facts)]:
            asked, likely = parsers.games[parsers.requested_game].title, parsers.games[games[0]].title
            message = f"{parsers.name} holds no character for {asked}. It looks like {likely}."
    return RolecallError(message)


def _no_name_column_error(name: str) -> RolecallError:
    return RolecallError(f"{name} has no column headed “Name”, and no other that plainly holds names.")
