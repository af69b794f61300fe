"""The base classes for dialogs."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QBoxLayout, QDialog, QPushButton, QWidget

from rolecall.errors import UNREADABLE, RolecallError
from rolecall_gui.widgets.controls import Field, action, button, label
from rolecall_gui.widgets.drafts import DraftStore, fill_controls, read_controls
from rolecall_gui.widgets.layout import Item, column, holder, row
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.tab_order import order_tabs
from rolecall_gui.widgets.text import tr


class Dialog(QDialog):
    """A dialog that deletes itself when it closes, so that none pile up under their parent.

    Unless it is accepted, what was entered is kept as a draft and is back when it next opens. The draft goes
    with its `subject`, such as a record's id, or else with its title and the values that it opened with.
    """

    keeps_draft = True  # False for a window that saves as it goes, or in which nothing is entered
    draft_outlasts_restart = False
    subject = ""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._draft_key = ""  # set from when it is first shown until it is accepted
        self._blank: Any = None

    def draft(self) -> Any:
        """Returns what has been entered, as plain JSON values."""
        return read_controls(self)

    def show_draft(self, draft: Any) -> None:
        """Puts back what `draft` returned."""
        fill_controls(self, draft)

    def keep_draft(self) -> None:
        """Stores the draft as it now stands."""
        if self._draft_key:
            draft = self.draft()
            self._store_draft(None if draft == self._blank else draft)

    def setVisible(self, visible: bool) -> None:
        if not visible and self.isVisible():
            self.keep_draft()
        elif visible and self.keeps_draft and self._blank is None:
            self._take_up_draft()
        super().setVisible(visible)

    def accept(self) -> None:
        if self._draft_key:
            self._store_draft(None)
            self._draft_key = ""
        super().accept()

    def _store_draft(self, draft: Any) -> None:
        DraftStore.of(self).put(self._draft_key, draft, self.draft_outlasts_restart)

    def _take_up_draft(self) -> None:
        self._blank = self.draft()
        self._draft_key = f"{type(self).__name__}/{self.subject or (self.windowTitle(), self._blank)}"
        kept = DraftStore.of(self).get(self._draft_key, self.draft_outlasts_restart)
        if kept is not None and kept != self._blank:
            with suppress(RolecallError, *UNREADABLE):  # what it names may have gone since
                self.show_draft(kept)
            self._offer_to_start_afresh()
        if self.draft_outlasts_restart:  # and so a crash too
            timer = QTimer(self, interval=2000)
            timer.timeout.connect(self.keep_draft)
            timer.start()

    def _offer_to_start_afresh(self) -> None:
        afresh = button(tr("Start afresh"), self._start_afresh, "link")
        self._draft_bar = holder(row(label(tr("This is as you left it."), "muted"), afresh, None))
        if isinstance(layout := self.layout(), QBoxLayout):
            layout.insertWidget(layout.count() - 1, self._draft_bar)

    def _start_afresh(self) -> None:
        self.show_draft(self._blank)
        self._draft_bar.hide()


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
