"""What merging needs to know about each kind of record: characters, campaigns, packs and journal pages."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from sqlalchemy import Connection, Table

from rolecall.errors import UNREADABLE, RolecallError
from rolecall.exchange import pack_file
from rolecall.gamekit.catalogue import Catalogue
from rolecall.journal.pages import Page
from rolecall.library import campaigns, characters, journal, packs
from rolecall.library.merging import comparison
from rolecall.library.storage import tables
from rolecall.library.storage.catalogue import games_of
from rolecall.library.storage.queries import rows_for
from rolecall.library.storage.transaction import Transaction, as_stored, reading_back
from rolecall.merge.fields import Listed, Parts, Rule
from rolecall.model import Campaign, Character
from rolecall.packs.layers import Pack
from rolecall.structs import replace

StoredRows = dict[str, tuple[str, bool]]  # by id, a record's JSON and whether it is in the trash


@dataclass(frozen=True, eq=False)
class RecordKind:
    name: str
    table: Table
    from_plain: Callable[[Catalogue, Any], Any]
    # Takes a record before and after a merge, and returns it fit to store.
    tidied: Callable[[Catalogue, Any, Any], Any]
    differences: Callable[[Catalogue, Any, Any], list[str]]
    rule: Rule = Parts()  # noqa: RUF009 (it is frozen)

    def retyped(self, catalogue: Catalogue, record: Any) -> Any:
        """Returns a record that holds some plain JSON as one of structs, or refuses it as unreadable."""
        with reading_back(str(record.name)):
            return self.from_plain(catalogue, as_stored(record))

    def decoded(self, catalogue: Catalogue, data: str, others: dict[str, Any] | None = None) -> Any:
        """Returns the record in stored JSON, with the `others` that it lacks, or None if unreadable."""
        if self is CHARACTER and not others:  # this parses the JSON only once, which tells in a crowd
            return characters.decoded(catalogue, data)
        try:
            return self.from_plain(catalogue, (others or {}) | msgspec.json.decode(data))
        except (RolecallError, *UNREADABLE):
            return None

    def stored(self, connection: Connection, record_id: str) -> tuple[Any, bool]:
        """Returns a record, or None if it is gone or unreadable, and whether it is in the trash."""
        data, trashed = stored_rows(connection, self.table, [record_id]).get(record_id, ("", False))
        return self.decoded(games_of(connection), data), trashed


def _tidied_character(catalogue: Catalogue, before: Character, merged: Character) -> Character:
    # If each side removed a different sheet, none would be left.
    return characters.tidied(catalogue, before, replace(merged, sheets=merged.sheets or before.sheets))


def _tidied_campaign(catalogue: Catalogue, before: Campaign, merged: Campaign) -> Campaign:
    return campaigns.tidied(replace(merged, games=merged.games or before.games))


CHARACTER = RecordKind(
    "character", tables.characters, characters.from_plain, _tidied_character, comparison.character_changes
)
CAMPAIGN = RecordKind(
    "campaign", tables.campaigns, campaigns.from_plain, _tidied_campaign, comparison.campaign_changes
)
PACK = RecordKind(
    "pack",
    tables.packs,
    pack_file.from_plain,
    lambda catalogue, before, merged: merged,
    lambda _, old, new: comparison.pack_changes(old, new),
    Parts(fields={"replaces": Listed(), "content": Parts(each=Listed(whole=True))}),
)
PAGE = RecordKind(
    "page",
    tables.pages,
    lambda _, plain: journal.from_plain(plain),
    lambda catalogue, before, merged: journal.tidied(merged),
    lambda _, old, new: comparison.page_changes(old, new),
)
_KINDS: dict[type, RecordKind] = {Character: CHARACTER, Campaign: CAMPAIGN, Pack: PACK, Page: PAGE}
KINDS_BY_NAME = {kind.name: kind for kind in _KINDS.values()}


def stored_rows(connection: Connection, table: Table, ids: Sequence[str]) -> StoredRows:
    """Returns the rows that the table has for these ids."""
    query = f"SELECT id, data, trashed_at FROM {table.name} WHERE id IN ({{}})"
    return {key: (data, trashed_at is not None) for key, data, trashed_at in rows_for(connection, query, ids)}


def kind_of(record: object) -> RecordKind:
    return _KINDS[type(record)]


def put_record(write: Transaction, before: Any, after: Any) -> None:
    """Stores a record of any kind, if it differs from what it was."""
    if isinstance(after, Character):
        characters.put(write, [after], [before])
    elif after != before:
        put_setting(write, after)


def put_setting(write: Transaction, record: Campaign | Pack | Page) -> None:
    """Stores a record that is not a character, out of the trash."""
    if isinstance(record, Pack):
        packs.put(write, record)
    elif isinstance(record, Page):
        journal.put(write, record)
    else:
        campaigns.put_renamed(write, record)
