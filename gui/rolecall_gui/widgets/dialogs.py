"""The base classes for dialogs."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from rolecall_gui.widgets.controls import Field, action, button, label
from rolecall_gui.widgets.layout import Item, column, row
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.tab_order import order_tabs
from rolecall_gui.widgets.text import tr


class Dialog(QDialog):
    """A dialog that deletes itself when it closes, so that none pile up under their parent."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)


class Form(Dialog):
    """A dialog of `items`, with Cancel and a button labelled `verb` that calls `submit` and closes.

    If `submit` raises a RolecallError, the dialog shows the message and stays open with what was entered.
    """

    def __init__(
        self, parent: QWidget, title: str, verb: str, submit: Callable[[], object], *items: Item
    ) -> None:
        super().__init__(parent, title)
        self._submit = submit
        self.confirm = button(verb, self._confirmed, "primary")
        self.buttons = row(None, button(tr("Cancel"), self.reject), self.confirm)
        heading = label(title, "subtitle", wrap=True)
        self.windowTitleChanged.connect(heading.setText)
        self.setLayout(column(heading, *items, self.buttons, margin=18, gap=12))
        self.confirm.setDefault(True)
        action(self, "", self._press_default, "Ctrl+Return")  # for when a field or list takes Enter
        self.setMinimumWidth(420)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        order_tabs(self)  # at each press of Tab, since a form may replace its controls at any time
        return super().focusNextPrevChild(forwards)

    def _press_default(self) -> None:
        next((each for each in self.findChildren(QPushButton) if each.isDefault()), self.confirm).click()

    def _confirmed(self) -> None:
        self.confirm.setFocus()  # commits whatever is still being typed
        with reporting(self):
            self._submit()
            self.accept()


def stand_alone(window: QWidget) -> None:
    """Lets a window go behind its parent's, with a taskbar button of its own. Call it before it is shown.

    Windows otherwise keeps it on top, and on a small screen the parent could not be reached.
    """
    window.create()  # not winId, which would give each of its parent's widgets a system window too
    window.windowHandle().setTransientParent(None)  # type: ignore[arg-type]


def bring_up(window: QWidget) -> None:
    """Shows the window in front of the others, and gives it the keyboard."""
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.show()
    window.raise_()
    window.activateWindow()


def ask_text(
    parent: QWidget, title: str, name: str, verb: str, submit: Callable[[str], object], text: str = ""
) -> None:
    """Opens a dialog that asks for one line of text, and passes it to `submit`."""
    field = Field(name)
    field.setText(text)
    field.selectAll()
    Form(parent, title, verb, lambda: submit(field.value), field).open()
    field.setFocus()
