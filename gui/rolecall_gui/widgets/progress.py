"""A progress dialog with Cancel, which appears only if the work takes long."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QProgressDialog, QWidget

from rolecall.errors import RolecallError
from rolecall.progress import Watcher, watching
from rolecall_gui.widgets.text import tr

_DELAY, _UPDATE_EVERY = 0.4, 0.05  # seconds before the dialog shows, and between its updates


@contextmanager
def progress(parent: QWidget, text: str) -> Iterator[Watcher]:
    """Shows progress for the block, and yields a function to call with the amounts done and in total.

    Loops in the core that report to `watching` use the dialog too. After Cancel, the next report raises a
    RolecallError.
    """
    dialog: QProgressDialog | None = None
    due = time.monotonic() + _DELAY

    def advance(done: int, total: int) -> None:
        nonlocal dialog, due
        if time.monotonic() < due:
            return
        if dialog is None:
            dialog = QProgressDialog(text, tr("Cancel"), 0, 0, parent.window())
            dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
            dialog.show()
        with watching(None):  # whatever these events run is not part of this work
            dialog.setMaximum(total + 1)
            dialog.setValue(done)
            QApplication.processEvents()
        if dialog.wasCanceled():
            raise RolecallError(tr("Cancelled. Nothing was changed."))
        due = time.monotonic() + _UPDATE_EVERY

    try:
        with watching(advance):
            yield advance
    finally:
        if dialog:
            dialog.hide()
            dialog.deleteLater()
