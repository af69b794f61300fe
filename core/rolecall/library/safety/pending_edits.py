"""Keeps edits that could not be saved to the library, even across a restart, until they can be."""

from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import msgspec
from msgspec import Struct

from rolecall import folders
from rolecall.errors import UNREADABLE, RolecallError
from rolecall.exchange import upgrades
from rolecall.exchange.files import save
from rolecall.library import campaigns, characters
from rolecall.library.library import Library
from rolecall.library.storage.transaction import as_stored, encode
from rolecall.model import Campaign, Character
from rolecall.structs import replace

Edited = TypeVar("Edited", Character, Campaign)


class PendingEdit(Struct, frozen=True):
    """An unsaved edit to a character or campaign. `whole` is the edited record as plain JSON values.

    Only the `fields` that were edited are saved, so another program's changes to the rest survive.
    """

    is_campaign: bool
    label: str
    whole: dict[str, Any]
    fields: set[str]
    format: int = 1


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
        """Records the fields that differ between `before` and `after`, adding to any earlier unsaved edit."""
        old, new = as_stored(before), as_stored(after)
        if fields := {name for name in new if new[name] != old[name]}:
            if earlier := self.drafts.get(after.id):
                fields |= earlier.fields
            self.drafts[after.id] = PendingEdit(
                isinstance(after, Campaign), label, new, fields, upgrades.FORMAT
            )
            self._write_file()

    def over(self, stored: Edited) -> Edited:
        """Returns the stored record with its unsaved edit applied."""
        if (draft := self.drafts.get(stored.id)) is None:
            return stored
        plain = as_stored(stored) | {name: draft.whole[name] for name in draft.fields}
        edited = msgspec.convert(plain, Campaign) if draft.is_campaign else characters.from_plain(plain)
        return cast(Edited, edited)

    def save(self) -> None:
        """Saves every edit that it can, and then raises the first failure."""
        failure = None
        for key, draft in list(self.drafts.items()):
            try:
                self._save(key, draft)
                del self.drafts[key]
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
        if draft.is_campaign:
            campaigns.edit(self._library, key, draft.label, self.over)
            return
        with self._library.write(draft.label) as write:
            stored = characters.load(write.connection, [key], trashed_too=True)
            after = self.over(stored[0]) if stored else characters.from_plain(draft.whole)
            characters.put(write, [after], stored)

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


def _upgraded(edit: PendingEdit) -> PendingEdit:
    """Returns an edit that an older version left waiting, in today's format."""
    for old in upgrades.formats_since(edit.format):
        (upgrades.campaign if edit.is_campaign else upgrades.character)(edit.whole, old)
    return replace(edit, format=upgrades.FORMAT)
