"""Long text that saves itself as it is typed."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from rolecall.text import printable
from rolecall_gui.widgets.controls import Field, Number
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.records import RecordTable


class Notes(QPlainTextEdit):
    """A text area that calls `save` shortly after each edit.

    `save` gets the text and a token. The token stays the same until the focus leaves, so that those saves can
    be merged into one undo step.
    """

    def __init__(self, name: str, placeholder: str, save: Callable[[str, object], object]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setProperty("look", "quiet")
        self.setTabChangesFocus(True)
        self._save, self._undo_token = save, object()
        self._unsaved = self._showing = False
        self._save_timer = QTimer(self, singleShot=True, interval=400)
        self._save_timer.timeout.connect(self.commit)
        self.textChanged.connect(self._typed)

    def show_value(self, text: str, fresh: bool = False) -> None:
        """Sets the text. Unsaved typing is left alone, unless `fresh` says that this is another record."""
        if fresh or (not self._unsaved and text != printable(self.toPlainText())):
            self._showing = True
            self.setPlainText(text)
            self._showing = self._unsaved = False
            self._undo_token = object()

    def commit(self) -> None:
        """Saves any unsaved typing now."""
        if self._unsaved:
            with reporting(self):
                self._save(self.toPlainText(), self._undo_token)
                self._unsaved = False

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.commit()
        self._undo_token = object()

    def _typed(self) -> None:
        if not self._showing:
            self._unsaved = True
            if not self._save_timer.isActive():
                self._save_timer.start()


def commit_typing(within: QWidget) -> None:
    """Saves what is being typed in any control inside `within`. Call it before showing another record."""
    for table in within.findChildren(RecordTable):
        table.finish_editing()
    for notes in within.findChildren(Notes):
        notes.commit()
    for field in within.findChildren(Field):
        field.commit()
    if isinstance(focused := within.window().focusWidget(), Number) and within.isAncestorOf(focused):
        focused.interpretText()
