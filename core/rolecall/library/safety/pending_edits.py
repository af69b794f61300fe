"""Keeps edits that could not be saved to the library, even across a restart, until they can be."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

import msgspec
from msgspec import Struct

from rolecall import folders
from rolecall.errors import UNREADABLE, RolecallError
from rolecall.exchange import upgrades
from rolecall.exchange.files import save
from rolecall.gamekit.catalogue import Catalogue
from rolecall.journal.pages import Page
from rolecall.library import campaigns, characters, journal
from rolecall.library.library import Library
from rolecall.library.merging.records import CAMPAIGN, CHARACTER, PAGE, RecordKind, kind_of, stored_rows
from rolecall.library.storage import tables
from rolecall.library.storage.transaction import as_stored, encode, reading_back
from rolecall.merge import edit_merge
from rolecall.model import Campaign, Character
from rolecall.structs import replace

Edited = TypeVar("Edited", Character, Campaign, Page)


Plain = dict[str, Any]


class PendingEdit(Struct, frozen=True):
    """The unsaved edits to a character, campaign or page. `whole` is the edited record as plain JSON values.

    `steps` hold the record before and after each run of edits, which are merged into it as it is when saved.
    Format 1 kept no steps, so there the edited `fields` are saved whole.
    """

    is_campaign: bool
    label: str
    whole: Plain
    fields: set[str]
    format: int = 1
    steps: tuple[tuple[dict[str, Any], dict[str, Any]], ...] = ()
    is_page: bool = False

    @property
    def kind(self) -> RecordKind:
        return PAGE if self.is_page else CAMPAIGN if self.is_campaign else CHARACTER


def with_edit(catalogue: Catalogue, stored: Edited, before: Edited, after: Edited) -> Edited:
    """Returns the stored record with an edit that was made to it when it was as in `before`."""
    if stored in (before, after):
        return after
    merged: Edited = kind_of(stored).tidied(catalogue, stored, edit_merge(before, after, stored).run().value)
    return merged


def save_edit(
    library: Library, label: str, edited: Edited, apply: Callable[[Edited], Edited], burst: object = None
) -> None:
    """Stores what `apply` makes of the stored record, even in the trash, or `edited` if that is gone."""
    with library.write(label, burst) as write:
        stored, trashed = kind_of(edited).stored(write.connection, edited.id)
        after = apply(stored) if stored else edited
        if isinstance(after, Campaign):
            if campaigns.tidied(after) != stored:
                (campaigns.put if stored and not trashed else campaigns.put_renamed)(write, after)
            return
        if not stored_rows(write.connection, tables.campaigns, [after.campaign_id]):
            games = tuple(after.sheets if isinstance(after, Character) else library.games)
            campaigns.put_renamed(write, Campaign(id=after.campaign_id, name="Recovered", games=games))
        if isinstance(after, Character):
            characters.put(write, [after], [stored] if stored else [])
        elif journal.tidied(after) != stored:
            page = journal.put(write, after)
            if stored and stored.name != page.name:
                journal.link_waiting_names(write, page.campaign_id, [page])


class PendingEdits:
    """A library's unsaved edits, in `drafts` by record id, and mirrored in a file."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._files = folders.unsaved_files(library.database.path)
        self.drafts: dict[str, PendingEdit] = {}
        self.on_disk = True  # whether the drafts are in a file, and so would survive a quit
        for path in self._files:
            with suppress(OSError, *UNREADABLE):
                self.drafts |= {
                    key: _upgraded(edit)
                    for key, edit in msgspec.json.decode(
                        path.read_bytes(), type=dict[str, PendingEdit]
                    ).items()
                }

    def hold(self, label: str, before: Edited, after: Edited) -> None:
        """Records an edit from `before`, as the user saw it, to `after`. An unreadable one is refused."""
        old, new = as_stored(before), as_stored(after)
        with reading_back(after.name):
            kind_of(after).from_plain(self._library.games, new)
        if fields := {name for name in new if new[name] != old[name]}:
            steps: list[tuple[Plain, Plain]] = [(old, new)]
            if earlier := self.drafts.get(after.id):
                fields |= earlier.fields
                steps = _joined(earlier.steps, old, new)
            is_campaign, is_page = isinstance(after, Campaign), isinstance(after, Page)
            self.drafts[after.id] = PendingEdit(
                is_campaign, label, new, fields, upgrades.FORMAT, tuple(steps), is_page
            )
            self._write_file()

    def over(self, stored: Edited) -> Edited:
        """Returns the record with its unsaved edits. Pass it as stored, or they would count twice."""
        draft = self.drafts.get(stored.id)
        return _applied(self._library.games, draft, stored) if draft else stored

    def save(self) -> None:
        """Saves every edit that it can, and then raises the first failure."""
        failure = None
        for key, draft in list(self.drafts.items()):
            try:
                self._save(key, draft)
            except RolecallError as error:
                failure = failure or error
        self._write_file()
        if failure:
            raise failure

    def discard(self) -> None:
        self.drafts.clear()
        self._write_file()

    def as_text(self) -> str:
        """Returns the edits as text for the clipboard, for when they can't be written to any file."""
        lines = []
        for draft in self.drafts.values():
            lines.append(draft.whole["name"])
            for name in sorted(draft.fields):
                value = draft.whole[name]
                lines.append(f"{name}: {value if isinstance(value, str) else encode(value)}")
        return "\n".join(lines)

    def _save(self, key: str, draft: PendingEdit) -> None:
        """Saves one record's edits. They are forgotten before any listener shows the record again."""
        with reading_back(draft.whole["name"]):
            edited = draft.kind.from_plain(self._library.games, draft.whole)
        del self.drafts[key]
        try:
            save_edit(self._library, draft.label, edited, partial(_applied, self._library.games, draft))
        except RolecallError:
            self.drafts[key] = draft
            raise

    def _write_file(self) -> None:
        """Writes the edits to the first file that takes them, and removes outdated files."""
        written = next((path for path in self._files if self.drafts and self._try_write(path)), None)
        self.on_disk = bool(written or not self.drafts)
        for path in self._files:
            if self.on_disk and path != written:
                with suppress(OSError):
                    path.unlink()

    def _try_write(self, path: Path) -> bool:
        with suppress(OSError, RolecallError):
            path.parent.mkdir(parents=True, exist_ok=True)
            save(path, msgspec.json.encode(self.drafts))
            return True
        return False


def _applied(catalogue: Catalogue, draft: PendingEdit, stored: Edited) -> Edited:
    read = partial(kind_of(stored).from_plain, catalogue)
    if not draft.steps:
        return cast(Edited, read(as_stored(stored) | {name: draft.whole[name] for name in draft.fields}))
    for before, after in draft.steps:
        stored = with_edit(catalogue, stored, read(before), read(after))
    return stored


def _joined(steps: Sequence[tuple[Plain, Plain]], old: Plain, new: Plain) -> list[tuple[Plain, Plain]]:
    """Adds a step, as part of the last if it follows straight on. An edit from format 1 stays without any."""
    if steps and steps[-1][1] != old:
        return [*steps, (old, new)]
    return [*steps[:-1], (steps[-1][0], new)] if steps else []


def _upgraded(edit: PendingEdit) -> PendingEdit:
    """Returns an edit that an older version left waiting, in today's format."""
    for old in upgrades.formats_since(edit.format):
        for plain in (edit.whole, *(each for step in edit.steps for each in step)):
            (upgrades.campaign if edit.is_campaign else upgrades.character)(plain, old)
    return replace(edit, format=upgrades.FORMAT)
