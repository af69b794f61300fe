"""Long text that saves itself as it is typed."""

from collections.abc import Callable
from time import monotonic

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFocusEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from rolecall.errors import RolecallError
from rolecall.merge import edit_merge
from rolecall.merge.fields import Prose
from rolecall.text import printable
from rolecall_gui.widgets.balance import BalanceField
from rolecall_gui.widgets.controls import Field, Number
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.tables.records import RecordTable

_LONG_DELETION = 20  # characters between two saves, which is more than a held Backspace takes
_PAUSE = 30  # seconds


class Notes(QPlainTextEdit):
    """A text area that calls `save` shortly after each edit.

    `save` gets the text and a token. Saves with the same token can be merged into one undo step. It changes
    when the focus leaves, after a pause, and before a long deletion, so that Undo can bring that back.
    """

    def __init__(self, name: str, placeholder: str, save: Callable[[str, object], object]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setProperty("look", "quiet")
        self.setTabChangesFocus(True)
        self._save, self._undo_token = save, object()
        self._saved_at = 0.0
        self._unsaved = self._showing = False
        self._stored = ""  # the text that any unsaved typing started from
        self._save_timer = QTimer(self, singleShot=True, interval=400)
        self._save_timer.timeout.connect(self.commit)
        self.textChanged.connect(self._typed)

    def show_value(self, text: str, fresh: bool = False) -> None:
        """Sets the text. Unsaved typing is merged into it, unless this is a `fresh` record."""
        typed, before, self._stored = printable(self.toPlainText()), self._stored, text
        if fresh:
            self._unsaved = False
        elif self._unsaved and text != typed:
            text = edit_merge(before, typed, text, Prose()).run().value
        if fresh or text != typed:
            self._replace_text(text, keep_cursor=not fresh)
            self._undo_token = object()

    def commit(self) -> None:
        """Saves any unsaved typing now."""
        if self._unsaved:
            before, self._stored, self._unsaved = self._stored, printable(self.toPlainText()), False
            if len(before) - len(self._stored) >= _LONG_DELETION or monotonic() - self._saved_at > _PAUSE:
                self._undo_token = object()
            self._saved_at = monotonic()
            with reporting(self):
                try:
                    self._save(self._stored, self._undo_token)
                except RolecallError:
                    self._stored, self._unsaved = before, True
                    raise

    def _replace_text(self, text: str, keep_cursor: bool) -> None:
        """Keeps the cursor after the words that it followed, so that the rest of a sentence lands there."""
        cursor = self.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.Start, QTextCursor.MoveMode.KeepAnchor)
        passed = cursor.selection().toPlainText()
        self._showing = True
        self.setPlainText(text)
        self._showing = False
        if keep_cursor:
            cursor = self.textCursor()
            cursor.setPosition(len(text[: _end_of(passed, text)].encode("utf-16-le")) // 2)
            self.setTextCursor(cursor)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.commit()
        self._undo_token = object()

    def _typed(self) -> None:
        if not self._showing:
            self._unsaved = True
            if not self._save_timer.isActive():
                self._save_timer.start()


def _end_of(passed: str, text: str) -> int:
    """Returns where `passed`, or as much of its end as can be found, ends in `text`."""
    for length in (len(passed), 60, 20, 8):
        if (ending := passed[-length:]) in text:
            return text.index(ending) + len(ending)
    return min(len(passed), len(text))


def commit_typing(within: QWidget) -> None:
    """Saves what is being typed in any control inside `within`. Call it before showing another record."""
    for table in within.findChildren(RecordTable):
        table.finish_editing()
    for notes in within.findChildren(Notes):
        notes.commit()
    for field in within.findChildren(Field):
        field.commit()
    for balance in within.findChildren(BalanceField):
        balance.commit()
    if isinstance(focused := within.window().focusWidget(), Number) and within.isAncestorOf(focused):
        focused.interpretText()
