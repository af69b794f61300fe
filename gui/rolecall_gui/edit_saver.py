"""Edits on their way to the library. One that the file won't take stays in sight, and is tried again."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from rolecall.errors import RolecallError
from rolecall.library import campaigns, characters
from rolecall.library.library import Library
from rolecall.library.safety.pending_edits import Edited, PendingEdits
from rolecall.library.storage.errors import LibraryError
from rolecall.model import Campaign, Character


class EditSaver(QObject):
    """A refusal by the rules is raised as ever. `problem` says why the file would not take the rest."""

    changed = Signal()
    discarded = Signal()

    def __init__(self, parent: QObject, library: Library) -> None:
        super().__init__(parent)
        self._library = library
        self.unsaved = PendingEdits(library)
        self.problem = ""
        self._again = QTimer(self, singleShot=True, interval=5000)
        self._again.timeout.connect(self.retry)
        self.retry()

    def edit_character(
        self, shown: Character, label: str, change: Callable[[Character], Character], burst: object = None
    ) -> None:
        store = partial(characters.edit, self._library, [shown.id], label, change, burst)
        self._send(store, label, shown, lambda old: characters.tidied(old, change(old)))

    def edit_campaign(
        self, shown: Campaign, label: str, change: Callable[[Campaign], Campaign], burst: object = None
    ) -> None:
        store = partial(campaigns.edit, self._library, shown.id, label, change, burst)
        self._send(store, label, shown, change)

    def retry(self) -> None:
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
        self.unsaved.discard()
        self.problem = ""
        self.changed.emit()
        self.discarded.emit()

    def _send(
        self, store: Callable[[], None], label: str, shown: Edited, change: Callable[[Edited], Edited]
    ) -> None:
        before, label = self.unsaved.over(shown), label.replace("{}", shown.name, 1)
        if shown.id in self.unsaved.drafts:  # it must not get ahead of the edits that are waiting
            self.unsaved.hold(label, before, change(before))
            self.retry()
            return
        try:
            store()
        except LibraryError as error:
            self.unsaved.hold(label, before, change(before))
            self._failed(error)

    def _failed(self, error: RolecallError) -> None:
        self.problem = str(error).removesuffix(" Nothing was changed.") if self.unsaved.drafts else ""
        self._again.start()
        self.changed.emit()
