"""Random tables as part of a pack, in any game. They are never in the players' copy."""

from rolecall.packs.entries import Entry
from rolecall.packs.schema import FieldRule


class TableEntry(Entry, frozen=True, kw_only=True):
    """Its `text` is the rows as a book prints them, or else one result on each line."""


# For a game's pack schema.
TABLES = {"random_tables": "Random tables"}
FIELD_RULES = {"TableEntry.text": FieldRule("Rows", read=lambda text, _: text, has_lines=True)}
