"""Makes typing search and Enter act on what has the focus, on every page of the wizard."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QWidget,
)

from rolecall_gui.games.base import WizardPage
from rolecall_gui.widgets.picker import Picker

_TAKES_TEXT = (QLineEdit, QPlainTextEdit, QAbstractSpinBox, QComboBox)
_COMMAND = (
    Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
)


class PageKeys(QObject):
    """Sends letters that are typed outside any field to the current page's `finder`.

    Enter presses the button that has the focus. In a list that is the page's finder, it presses `onward`.
    """

    def __init__(self, parent: QWidget, page: Callable[[], WizardPage], onward: QAbstractButton) -> None:
        super().__init__(parent)
        self._page, self._onward = page, onward

    def watch(self, within: QWidget) -> None:
        """Starts handling the keys of a widget and of the controls inside it."""
        for each in (within, *within.findChildren(QWidget)):
            if each.focusPolicy() != Qt.FocusPolicy.NoFocus and not isinstance(each, _TAKES_TEXT):
                each.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        if event.modifiers() & _COMMAND or watched is not QApplication.focusWidget():
            return False
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            return self._enter(watched)
        return event.text().isalnum() and self._find(watched, event)

    def _enter(self, focused: QObject) -> bool:
        if isinstance(focused, QPushButton):
            focused.click()
        elif isinstance(focused, Picker) and focused is self._page().finder and focused.value is not None:
            self._onward.click()
        else:
            return False
        return True

    def _find(self, focused: QObject, typed: QKeyEvent) -> bool:
        finder = self._page().finder
        if finder is None or finder is focused or not finder.isEnabled():
            return False
        finder.setFocus(Qt.FocusReason.ShortcutFocusReason)  # which selects an earlier search, to replace it
        QApplication.sendEvent(finder, QKeyEvent(typed.type(), typed.key(), typed.modifiers(), typed.text()))
        return True
