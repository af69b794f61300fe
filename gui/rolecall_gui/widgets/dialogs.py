"""The base classes for dialogs."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any

from msgspec import MsgspecError
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QBoxLayout, QDialog, QPushButton, QWidget
from shiboken6 import isValid

from rolecall.errors import UNREADABLE, RolecallError
from rolecall_gui.widgets.controls import Field, action, button, label
from rolecall_gui.widgets.drafts import DraftStore, fill_controls, read_controls, subject_of
from rolecall_gui.widgets.layout import Item, column, holder, row
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.notes import commit_typing
from rolecall_gui.widgets.painting import scaled
from rolecall_gui.widgets.tab_order import order_tabs
from rolecall_gui.widgets.text import tr

_DRAFT_BAR = "draftBar"


class Dialog(QDialog):
    """A dialog over the window of `parent`. It deletes itself when it closes, so that none pile up.

    Unless it is accepted, what was entered is kept as a draft. That is back when it next opens with the same
    `subject` and `starting_point`. The subject is that of `parent` unless it is set before the dialog shows.
    """

    keeps_draft = True  # False for a window that saves as it goes, or in which nothing is entered
    draft_outlasts_restart = False  # which needs `draft` to return plain JSON

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.subject = subject_of(parent)  # the ids of the campaign, sheet or fight that it is for
        self._was_shown = False
        self._draft_key = ""  # set from when it is first shown until its work is done
        self._blank_draft: Any = None
        self._kept_draft: Any = None

    def draft(self) -> Any:
        """Returns what has been entered."""
        return read_controls(self)

    def show_draft(self, draft: Any) -> None:
        """Puts back what `draft` returned, and stores nothing. It raises if that no longer fits."""
        fill_controls(self, draft)

    def starting_point(self) -> object:
        """Returns what the dialog opens with, so that no draft goes over a record that has changed since."""
        return self.windowTitle(), self.draft()

    def draft_notice(self) -> str:
        """Returns the words that say that a draft is on show."""
        return tr("This is as you left it.")

    def keep_draft(self) -> None:
        """Stores the draft, with whatever is still being typed."""
        if self._draft_key:
            commit_typing(self)
            self._store_draft()

    def forget_draft(self) -> None:
        """Drops the draft and keeps no other, since the work is done."""
        if self._draft_key:
            DraftStore.of(self).put(self._draft_key, None, self.draft_outlasts_restart)
            self._draft_key = ""
            self._hide_draft_bar()

    def setVisible(self, visible: bool) -> None:
        if not visible and self.isVisible():
            self.keep_draft()
        elif visible and self.keeps_draft and not self._was_shown:
            self._was_shown = True
            self._take_up_draft()
        super().setVisible(visible)

    def done(self, result: int) -> None:
        commit_typing(self)
        super().done(result)

    def accept(self) -> None:
        self.forget_draft()
        super().accept()

    def _store_draft(self) -> None:
        if self._draft_key and (draft := self.draft()) != self._kept_draft:
            self._kept_draft = draft
            worth_keeping = None if draft == self._blank_draft else draft
            DraftStore.of(self).put(self._draft_key, worth_keeping, self.draft_outlasts_restart)

    def _take_up_draft(self) -> None:
        self._blank_draft, self._first_focus = self.draft(), self.focusWidget()
        start = sha256(ascii(self.starting_point()).encode()).hexdigest()[:16]
        self._draft_key = f"{type(self).__name__}/{self.subject}/{start}"
        if (kept := DraftStore.of(self).get(self._draft_key, self.draft_outlasts_restart)) is not None:
            try:
                self.show_draft(kept)
            except (RolecallError, MsgspecError, *UNREADABLE):  # it is damaged, or no longer fits
                self.show_draft(self._blank_draft)
        self._kept_draft = self.draft()
        if self._kept_draft != self._blank_draft:
            self._show_draft_bar()
        if self.draft_outlasts_restart:  # and so a crash too
            timer = QTimer(self, interval=2000)
            timer.timeout.connect(self._store_draft)
            timer.start()

    def _show_draft_bar(self) -> None:
        """Puts the notice in the row of buttons, where it takes no height from the work."""
        afresh = button(tr("Start afresh"), self._start_afresh, "link")
        bar = holder(row(label(self.draft_notice(), "muted"), afresh, gap=4))
        bar.setObjectName(_DRAFT_BAR)
        if layout := self.layout():
            buttons = [each for each in layout.children() if isinstance(each, QBoxLayout)][-1]
            gaps = (place for place in range(buttons.count()) if buttons.stretch(place))
            buttons.insertWidget(next(gaps, 0), bar)
            if self.minimumWidth():  # which, once set, no longer follows the layout's
                self.ensurePolished()
                self.setMinimumWidth(max(self.minimumWidth(), layout.totalMinimumSize().width()))

    def _hide_draft_bar(self) -> None:
        if bar := self.findChild(QWidget, _DRAFT_BAR, Qt.FindChildOption.FindDirectChildrenOnly):
            bar.hide()

    def _start_afresh(self) -> None:
        commit_typing(self)
        self._hide_draft_bar()
        if self._first_focus and isValid(self._first_focus):
            self._first_focus.setFocus()
        self.show_draft(self._blank_draft)
        self._store_draft()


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
        heading.setMinimumWidth(scaled(370))  # set on the dialog, it would overrule what the layout needs
        self.windowTitleChanged.connect(heading.setText)
        self.setLayout(column(heading, *items, self.buttons, margin=18, gap=12))
        self.confirm.setDefault(True)
        action(self, "", self._press_default, "Ctrl+Return")  # for when a field or list takes Enter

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
    parent: QWidget,
    title: str,
    name: str,
    verb: str,
    submit: Callable[[str], object],
    text: str = "",
    subject: str = "",
) -> None:
    """Opens a dialog that asks for one line of text, and passes it to `submit`.

    `subject` says whose draft it keeps, where `parent` does not.
    """
    field = Field(name)
    field.setText(text)
    field.selectAll()
    form = Form(parent, title, verb, lambda: submit(field.value), field)
    form.subject = subject or form.subject
    form.open()
    field.setFocus()
