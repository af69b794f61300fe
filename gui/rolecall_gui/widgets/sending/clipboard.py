"""Puts text for a forum on the clipboard, a message at a time where the forum needs that."""

from PySide6.QtWidgets import QApplication, QWidget

from rolecall.exchange.forum_text import FORMATS, messages
from rolecall_gui.widgets.controls import button, label
from rolecall_gui.widgets.dialogs import Dialog
from rolecall_gui.widgets.layout import column, row
from rolecall_gui.widgets.messages import notify
from rolecall_gui.widgets.text import tr


def copy_text(origin: QWidget, text: str, format_id: str) -> None:
    """Copies text that is written in a forum's format, and says so over `origin`'s window."""
    parts = messages(text, format_id)
    if len(parts) > 1:
        MessagesDialog(origin.window(), parts).open()
    else:
        QApplication.clipboard().setText(text)
        notify(origin, tr("Copied as {}.").format(FORMATS[format_id]), seconds=2)


class MessagesDialog(Dialog):
    """Copies the first of several messages at once, and each of the others on request."""

    keeps_draft = False

    def __init__(self, parent: QWidget, parts: list[str]) -> None:
        super().__init__(parent, tr("Too long for one message"))
        self._parts, self._copied = parts, 0
        self.progress = label(look="subtitle")
        self._next = button(tr("Copy the next"), self._copy_next, "primary")
        self._next.setDefault(True)
        self._close = button(tr("Close"), self.accept)
        hint = label(tr("It is too long for one message. Paste this one, then come back."), "muted")
        self.setLayout(column(self.progress, hint, row(None, self._close, self._next), margin=18, gap=12))
        self._copy_next()

    def _copy_next(self) -> None:
        QApplication.clipboard().setText(self._parts[self._copied])
        self._copied += 1
        self.progress.setText(tr("Message {} of {} is copied").format(self._copied, len(self._parts)))
        if self._copied == len(self._parts):
            self._close.setFocus()
            self._next.setEnabled(False)
