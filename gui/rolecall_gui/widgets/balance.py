"""A field for money or a counter, in which `-25` takes off 25, `+25` adds it and `25` sets it."""

import re

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy

from rolecall.errors import RolecallError
from rolecall_gui.widgets.controls import is_undo_for_window
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.text import tooltip, tr

MOST = 999_999_999
_NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,5}|\d{1,18})"
_SUM = re.compile(rf"=?\s*[+-]?\s*{_NUMBER}(?:\s*[+-]\s*{_NUMBER})*")
_STEPS: dict[int, int] = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}


def read_balance(typed: str, balance: int, low: int = 0, high: int = MOST) -> int:
    """Returns the balance after `typed`, or raises a RolecallError that says what is wrong with it.

    Text that starts with a sign changes the balance. Any other sum replaces it, as "100-25" and "=-5" do.
    """
    text = typed.strip().replace("−", "-")
    if not _SUM.fullmatch(text):
        raise RolecallError(
            tr("“{}” is not an amount. Type 25 to set it, +25 to add, or -25 to take off.").format(typed[:40])
        )
    total = sum(map(int, re.findall(r"[+-]?\d+", re.sub(r"[\s,]", "", text))))
    total += balance if text[0] in "+-" else 0
    if total < min(low, balance):
        raise RolecallError(tr("That would leave {:,}, and the least is {:,}.").format(total, low))
    if total > max(high, balance):
        raise RolecallError(tr("That would make {:,}, and the most is {:,}.").format(total, high))
    return total


class BalanceField(QLineEdit):
    """Shows a balance, and takes a new one or a change to it. It can stand in for a `Number`.

    `changed` gives the new balance when the user presses Enter or leaves, but not for `show_value`.
    `adjusted` fires with it, and gives the difference. Up and Down step by one, and Escape drops the typing.
    """

    changed = Signal(int)
    adjusted = Signal(int)

    def __init__(self, name: str, low: int = 0, high: int = MOST, value: int = 0) -> None:
        super().__init__()
        self.low, self.high, self._value = low, high, value
        self._entered_by_mouse = False
        hint = tr("Type 25 to set it, +25 to add, or -25 to take off.")
        self.setAccessibleName(name)
        self.setAccessibleDescription(hint)
        self.setToolTip(tooltip(hint))
        self.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
        self.editingFinished.connect(self.commit)
        self._show()

    def value(self) -> int:
        return self._value

    def show_value(self, value: int) -> None:
        """Sets the balance. Anything half typed stays, and will apply to the new balance."""
        self._value = value
        if not self.isModified():
            self._show()

    def commit(self) -> None:
        """Applies what was typed. If that is refused, a message says why and the balance stays."""
        if self.isModified():
            self._apply(self.text())

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance("9,999,999") + 20, super().sizeHint().height())

    def event(self, event: QEvent) -> bool:
        return not is_undo_for_window(event, self.isModified()) and super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS:
            self.commit()
            if self.low <= (stepped := self._value + _STEPS[event.key()]) <= self.high:
                self._apply(f"={stepped}")
        elif event.key() == Qt.Key.Key_Escape and self.isModified():
            self._show()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._entered_by_mouse = event.reason() == Qt.FocusReason.MouseFocusReason

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Selects the balance at the first click, so that typing doesn't land between its digits."""
        if self._entered_by_mouse:
            self._entered_by_mouse = False
            self.selectAll()
        else:
            super().mousePressEvent(event)

    def _apply(self, typed: str) -> None:
        before = self._value
        if typed.strip():
            with reporting(self):
                self._value = read_balance(typed, before, self.low, self.high)
        self._show()
        if (after := self._value) != before:
            self.changed.emit(after)
            self.adjusted.emit(after - before)

    def _show(self) -> None:
        self.setText(f"{self._value:,}")
        if self.hasFocus():
            self.selectAll()
