"""Progress and Cancel, for work that turns out to be long."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressDialog, QWidget

from rolecall.errors import RolecallError
from rolecall_gui.widgets.text import tr


@contextmanager
def progress(parent: QWidget, text: str, total: int) -> Iterator[Callable[[int], None]]:
    """Yields a function to call with how much is done. It raises once the user has cancelled."""
    dialog = QProgressDialog(text, tr("Cancel"), 0, total + 1, parent)
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
    dialog.setMinimumDuration(500)
    dialog.setValue(0)

    def advance(done: int) -> None:
        dialog.setValue(min(done, total))
        if dialog.wasCanceled():
            raise RolecallError(tr("Cancelled. Nothing was changed."))

    try:
        yield advance
    finally:
        dialog.reset()
        dialog.deleteLater()
