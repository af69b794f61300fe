"""The bar that shows for as long as an edit is not saved, and the question on quitting with one."""

from PySide6.QtWidgets import QApplication, QMainWindow, QStatusBar

from rolecall.text import listed
from rolecall_gui.edit_saver import EditSaver
from rolecall_gui.widgets.controls import button, label
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.layout import holder, row
from rolecall_gui.widgets.text import tr


class UnsavedBar(QStatusBar):
    """A status bar that is visible while edits are unsaved, and offers to retry, copy or discard them."""

    def __init__(self, window: QMainWindow, saver: EditSaver) -> None:
        super().__init__(window, sizeGripEnabled=False)
        self._saver = saver
        self.text = label(look="notice", wrap=True)
        buttons = (
            button(tr("Try again"), saver.retry, "primary"),
            button(tr("Copy the edits"), self._copy),
            button(tr("Discard…"), self._confirm_discard),
        )
        self.addPermanentWidget(holder(row((self.text, 1), *buttons, margin=6)), 1)
        window.setStatusBar(self)
        saver.changed.connect(self._refresh)
        self._refresh()

    def confirm_quit(self) -> None:
        """Asks whether to quit without saving. Quitting copies the edits to the clipboard."""

        def leave() -> None:
            self._copy()
            self._saver.discard()
            self.window().close()

        words = tr("There is nowhere to keep the edits to {}. If you quit, they go to the clipboard.")
        warning = label(f"{self._saver.problem}\n\n{words.format(self._names())}", wrap=True)
        Form(self.window(), tr("Quit without saving?"), tr("Quit anyway"), leave, warning).open()

    def _names(self) -> str:
        return listed(draft.whole["name"] for draft in self._saver.unsaved.drafts.values())

    def _refresh(self) -> None:
        words = tr("Not saved yet: your edits to {}. {}").format(self._names(), self._saver.problem)
        self.text.setText(words)
        self.text.setAccessibleName(words)
        self.setVisible(bool(self._saver.unsaved.drafts))

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._saver.unsaved.as_text())

    def _confirm_discard(self) -> None:
        warning = label(tr("The unsaved edits to {} will be lost.").format(self._names()), wrap=True)
        Form(self.window(), tr("Discard the edits?"), tr("Discard"), self._saver.discard, warning).open()
