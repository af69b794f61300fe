"""The dialog that is shown in place of the main window when the library can't be opened."""

from pathlib import Path

from PySide6.QtWidgets import QDialog, QWidget

from rolecall.library.safety import backups
from rolecall_gui.safety.restore import RestoreDialog
from rolecall_gui.widgets.controls import button
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.text import tr


class Recovery(QWidget):
    """Offers to restore a backup or start an empty library. This widget is its dialog's hidden parent.

    Afterwards, `set_aside_path` is where the file that could not be opened was moved to, if there was one.
    """

    def __init__(self, library: Path, problem: str) -> None:
        super().__init__()
        self._library = library
        self.set_aside_path: Path | None = None
        self.dialog = RestoreDialog(self, library, self._restore, problem)
        self.dialog.setWindowTitle("Rolecall")
        self.dialog.heading.setText(tr("The library can't be opened"))
        self.dialog.buttons.insertWidget(2, button(tr("Start an empty library"), self._start_empty))

    def run(self) -> bool:
        """Shows the dialog, and returns True if the user restored a backup or chose an empty library."""
        return self.dialog.exec() == QDialog.DialogCode.Accepted

    def _restore(self, backup: backups.Backup) -> None:
        self.set_aside_path = backups.restore(self._library, backup)

    def _start_empty(self) -> None:
        with reporting(self.dialog):
            self.set_aside_path = backups.rename_damaged(self._library)
            self.dialog.accept()
