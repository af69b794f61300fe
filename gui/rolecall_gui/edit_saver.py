"""Saves edits to the library. An edit that can't be written is kept and retried."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from rolecall.errors import RolecallError
from rolecall.journal.pages import Page
from rolecall.library import characters, journal
from rolecall.library.library import Library
from rolecall.library.safety.pending_edits import Edited, PendingEdits, save_edit, with_edit
from rolecall.library.storage.errors import LibraryError
from rolecall.model import Campaign, Character


class EditSaver(QObject):
    """Saves edits to characters, campaigns and pages, and keeps those that fail in `unsaved`.

    A LibraryError, such as a locked file, is not raised: `problem` holds its message, and the save is retried
    every five seconds. An edit that the rules refuse still raises. `changed` fires when `unsaved` or
    `problem` may have changed, and `discarded` when the user drops the unsaved edits.
    """

    changed = Signal()
    discarded = Signal()

    def __init__(self, parent: QObject, library: Library) -> None:
        super().__init__(parent)
        self._library = library
        self.unsaved = PendingEdits(library)
        self.problem = ""
        self._retry_timer = QTimer(self, singleShot=True, interval=5000)
        self._retry_timer.timeout.connect(self.retry)
        self.retry()

    def edit_character(
        self, shown: Character, label: str, change: Callable[[Character], Character], burst: object = None
    ) -> None:
        """Applies `change` to the character as the user saw them, with any unsaved edits, and stores that.

        It is merged with whatever has changed since. Consecutive edits with one `burst` are one undo step.
        """
        self._save_or_hold(label, shown, characters.tidied(self._library.games, shown, change(shown)), burst)

    def edit_campaign(
        self, shown: Campaign, label: str, change: Callable[[Campaign], Campaign], burst: object = None
    ) -> Campaign | None:
        """Does the same as `edit_character`. If the edit has to wait, it returns the campaign to show."""
        self._save_or_hold(label, shown, edited := change(shown), burst)
        return edited if shown.id in self.unsaved.drafts else None

    def edit_page(
        self, shown: Page, label: str, change: Callable[[Page], Page], burst: object = None
    ) -> None:
        """Does the same as `edit_character`."""
        self._save_or_hold(label, shown, journal.tidied(change(shown)), burst)

    def retry(self) -> None:
        """Tries again to save the unsaved edits, without waiting for a locked library."""
        if self.unsaved.drafts:
            try:
                with self._library.database.without_waiting():
                    self.unsaved.save()
            except RolecallError as error:
                self._failed(error)
            else:
                self.problem = ""
                self.changed.emit()

    def discard(self) -> None:
        """Drops every unsaved edit."""
        self.unsaved.discard()
        self.problem = ""
        self.changed.emit()
        self.discarded.emit()

    def _save_or_hold(self, label: str, shown: Edited, edited: Edited, burst: object) -> None:
        label = label.replace("{}", shown.name, 1)
        if shown.id in self.unsaved.drafts:  # queue it behind this record's unsaved edits
            self.unsaved.hold(label, shown, edited)
            self.retry()
            return
        try:
            save_edit(
                self._library,
                label,
                edited,
                lambda stored: with_edit(self._library.games, stored, shown, edited),
                burst,
            )
        except LibraryError as error:
            self.unsaved.hold(label, shown, edited)
            self._failed(error)

    def _failed(self, error: RolecallError) -> None:
        self.problem = str(error).removesuffix(" Nothing was changed.") if self.unsaved.drafts else ""
        self._retry_timer.start()
        self.changed.emit()
