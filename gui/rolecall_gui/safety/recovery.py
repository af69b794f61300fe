"""What opens in place of the window, when the library can't."""

from pathlib import Path

from PySide6.QtWidgets import QDialog, QWidget

from rolecall.library.safety import backups
from rolecall_gui.safety.restore import RestoreDialog
from rolecall_gui.widgets.controls import button
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.text import tr


class Recovery(QWidget):
    """Never shown itself. `kept` is where the file that could not be opened has gone."""

    def __init__(self, library: Path, problem: str) -> None:
        super().__init__()
        self._library = library
        self.kept: Path | None = None
        self.dialog = RestoreDialog(self, library, self._restore, problem)
        self.dialog.setWindowTitle("Rolecall")
        self.dialog.heading.setText(tr("The library can't be opened"))
        self.dialog.buttons.insertWidget(2, button(tr("Start an empty library"), self._start_afresh))

    def run(self) -> bool:
        """Whether there is now something new to try."""
        return self.dialog.exec() == QDialog.DialogCode.Accepted

    def _restore(self, backup: backups.Backup) -> None:
        self.kept = backups.restore(self._library, backup)

    def _start_afresh(self) -> None:
        with reporting(self.dialog):
            self.kept = backups.set_aside(self._library)
            self.dialog.accept()
