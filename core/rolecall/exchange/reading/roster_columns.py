"""Works out what each column of a roster holds, from its heading or else from the cells under it."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from msgspec import Struct

from rolecall.exchange.reading.drafts import NAME_LABELS, SheetParsers, SourcePlace
from rolecall.exchange.reading.gm_labels import is_gm_label
from rolecall.gamekit.parsing.tokens import shortened
from rolecall.structs import replace
from rolecall.text import fold, one_line

SAMPLE_ROWS = 20
_NUMBERED = re.compile(r"\d?d\d+|(?:role|cliche|dice|attack) ?\d+")  # headings that may hold a digit
_NAME_WORDS = re.compile(
    r"(?:creature|monster|foe|enemy|enemie|npc|pc|beast|encounter|opponent|adversary|hero|who|char|nom|nombre|nome|naam|namn"
    r"|nazwa|имя|название|монстр|monstre|monstruo|monstro|mostro|criatura|creatura|kreatur|potwor|名前)s?"
)


class RosterColumn(Struct, frozen=True):
    """What a column holds. `game` is set by a heading such as "West Sector: HP", and `doubt` by a guess."""

    label: str
    game: str = ""
    doubt: str = ""


def columns(
    parsers: SheetParsers, headings: Sequence[str], below: Sequence[Sequence[str]], is_table: bool
) -> list[RosterColumn] | None:
    """Returns the columns if this row heads a roster, with `below` as its first rows, and otherwise None.

    `is_table` is set if the input is known to be a table of characters, so that a name column is enough.
    """
    if not is_table and any("Kind:" in cell or re.match(r"(?i)name: ?\w", cell) for cell in headings):
        return None
    found = [_column(parsers, cell) for cell in headings]
    keys = [fold(each.label) for each in found]
    if "character" in keys:  # a Name column is then the player's name
        found = [
            RosterColumn("Player") if key == "name" else each for key, each in zip(keys, found, strict=True)
        ]
    is_named = bool(NAME_LABELS.intersection(keys))
    if not is_named and any(re.search(r"\d", key) and not _NUMBERED.fullmatch(key) for key in keys):
        return None
    rows = [row for row in below[:SAMPLE_ROWS] if sum(map(bool, row)) > 1]
    cells = [[row[place] for row in rows if place < len(row) and row[place]] for place in range(len(found))]
    found = _guessed(parsers, found, cells)
    if not is_named:
        found = _with_name_column(parsers, found, cells) if describes_people(parsers, found, rows) else []
    if not found or not (is_table or sum(parsers.knows_heading(each.label) for each in found) > 1):
        return None
    return [_checked(parsers, *each) for each in zip(_guessed(parsers, found, cells), cells, strict=True)]


def describes_people(
    parsers: SheetParsers, found: Sequence[RosterColumn], rows: Sequence[Sequence[str]]
) -> bool:
    """Returns whether the rows have figures that only a character has, and a list of spells or arms lacks."""
    labels = [fold(each.label) for each in found]
    if rows and any(map(_NAME_WORDS.fullmatch, labels)) and any(map(parsers.is_figure_label, labels)):
        return True
    for row in rows[:SAMPLE_ROWS]:
        for column, cell in zip(found, row, strict=False):
            if cell and parsers.knows_label(column.label):
                facts = parsers.read(SourcePlace(), column.label, cell, "", column.game).all_facts
                if any(
                    fact.key == "hp" or (fact.evidence == "telling" and fact.key != "weapon")
                    for fact in facts
                ):
                    return True
    return False


def _column(parsers: SheetParsers, heading: str) -> RosterColumn:
    label = one_line(heading[:200].replace("_", " ")).strip(":*. ")
    if is_gm_label(heading):
        return RosterColumn(one_line(heading))
    title, _, rest = label.partition(": ")
    game = parsers.game_called(title) if rest else ""
    label = rest if game else label
    if not parsers.knows_label(label) and parsers.knows_label(
        spaced := re.sub(r"(?<=[a-z])(?=[A-Z])|-", " ", label)
    ):
        label = spaced
    return RosterColumn(parsers.plain_label(label), game)


def _guessed(parsers: SheetParsers, found: list[RosterColumn], cells: list[list[str]]) -> list[RosterColumn]:
    """Returns the columns, with a label for any unknown one that a game can tell from its cells."""
    found = list(found)
    for place, column in enumerate(found):
        for game in parsers.active if cells[place] and not parsers.knows_heading(column.label) else ():
            others = [fold(each.label) for each in found]
            label, is_sure = parsers.by_game[game].guess_label(column.label, cells[place], others)
            if label:
                unsure = "" if is_sure else f"The column {shortened(column.label)} is read as {label}."
                found[place] = RosterColumn(label, doubt=unsure)
    return found


def _checked(parsers: SheetParsers, column: RosterColumn, cells: Sequence[str]) -> RosterColumn:
    """Adds a doubt to a column of numbers whose unknown heading is nearly that of a figure."""
    if parsers.knows_heading(column.label) or not cells or not all(re.search(r"\d", cell) for cell in cells):
        return column
    labels = [label for game in parsers.active for label in parsers.by_game[game].figures]
    if not get_close_matches(fold(column.label), labels, 1, 0.8):
        return column
    return replace(
        column, doubt=f"The column {shortened(column.label)} fits no field, and went to the notes."
    )


def _with_name_column(
    parsers: SheetParsers, found: list[RosterColumn], cells: list[list[str]]
) -> list[RosterColumn]:
    """Makes a name column of the first unknown one that holds short, different words, or returns none."""
    filled = max(map(len, cells))
    candidates = [
        place
        for place, (column, below) in enumerate(zip(found, cells, strict=True))
        if not parsers.knows_heading(column.label)
        and 2 * sum(bool(re.search(r"[^\W\d_]{2}", cell)) and len(cell.split()) <= 6 for cell in set(below))
        > filled
    ]
    if not candidates:
        return []
    said = [place for place in candidates if _NAME_WORDS.fullmatch(fold(found[place].label))]
    place = (said or candidates)[0]
    is_plain = said or not any(re.search(r"[^\W\d_]{2}", cell) for below in cells[:place] for cell in below)
    unsure = "" if is_plain else f"The column {shortened(found[place].label)} is read as the names."
    return [*found[:place], RosterColumn("Name", doubt=unsure), *found[place + 1 :]]
