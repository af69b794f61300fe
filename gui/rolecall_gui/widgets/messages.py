"""Short messages and errors, shown over a window without blocking it."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from rolecall.errors import RolecallError
from rolecall_gui.widgets.controls import button, label
from rolecall_gui.widgets.layout import row
from rolecall_gui.widgets.text import tr


class Toast(QFrame):
    """The message box that floats near the bottom of a window, and hides itself after a while."""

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
    toast.setGeometry((window.width() - width) // 2, window.height() - height - 64, width, height)
    toast.show()
    toast.raise_()
    toast.timer.start(1000 * seconds)


@contextmanager
def reporting(origin: QWidget) -> Iterator[None]:
    """Catches a RolecallError raised in the block, and shows its message over `origin`'s window."""
    try:
        yield
    except RolecallError as error:
        notify(origin, str(error))
