"""Short messages and errors, shown over a window without blocking it."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QFrame,
    QLabel,
    QLineEdit,
    QTabBar,
    QWidget,
)

from rolecall.errors import RolecallError
from rolecall_gui.widgets.controls import button, label
from rolecall_gui.widgets.layout import row
from rolecall_gui.widgets.text import tr

_CONTROLS = (QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit, QTabBar)


class Toast(QFrame):
    """The message box that floats over a window, and hides itself after a while."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setProperty("look", "toast")
        self.text = label(wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.timer = QTimer(self, singleShot=True)
        self.timer.timeout.connect(self.hide)
        self.setLayout(row((self.text, 1), button("", self.hide, "link", "close", tr("Dismiss")), margin=12))


def notify(origin: QWidget, message: str, seconds: int = 12) -> None:
    """Shows a message over the window that holds `origin`, in place of any earlier one."""
    window = origin.window()
    toast = window.findChild(Toast, options=Qt.FindChildOption.FindDirectChildrenOnly) or Toast(window)
    toast.text.setText(message)
    toast.setAccessibleName(message)
    width = min(window.width() - 32, 620, toast.fontMetrics().horizontalAdvance(message) + 90)
    height = toast.heightForWidth(width)
    toast.setGeometry(_clear_place(window, QSize(width, height)))
    toast.show()
    toast.raise_()
    announce(toast, message)
    toast.timer.start(1000 * seconds)


def announce(shown_in: QWidget, message: str) -> None:
    """Has a screen reader say a message, which it would miss in something that takes no focus."""
    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(shown_in, message))


def dismiss(window: QWidget) -> None:
    """Hides the window's message, if it has one."""
    if toast := window.findChild(Toast, options=Qt.FindChildOption.FindDirectChildrenOnly):
        toast.hide()


def _clear_place(window: QWidget, size: QSize) -> QRect:
    """Returns the place that covers least of the window's controls, and above all of the one in use.

    Of places that are equally good, it is the one nearest to the bottom.
    """
    taken = []
    for each in window.findChildren(QWidget):
        weight = 1 if isinstance(each, QAbstractItemView | QLabel) else 20 * isinstance(each, _CONTROLS)
        if weight and each.isVisible() and each.window() is window and not _in_toast(each):
            seen = each.visibleRegion().boundingRect().translated(each.mapTo(window, QPoint()))
            taken.append((seen, weight * (10 if each is window.focusWidget() else 1)))

    def cost(place: QRect) -> int:
        return sum((both := place & seen).width() * both.height() * weight for seen, weight in taken)

    left, lowest = (window.width() - size.width()) // 2, max(0, window.height() - size.height() - 64)
    tops = (*range(lowest, -1, -8), 0, lowest + 60)
    return min((QRect(QPoint(left, top), size) for top in tops), key=cost)


def _in_toast(widget: QWidget) -> bool:
    return isinstance(widget.parentWidget(), Toast)


@contextmanager
def reporting(origin: QWidget) -> Iterator[None]:
    """Catches a RolecallError raised in the block, and shows its message over `origin`'s window."""
    try:
        yield
    except RolecallError as error:
        notify(origin, str(error))
