"""Starts the window."""

import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox

from rolecall.errors import RolecallError
from rolecall.library.store import Library
from rolecall_gui import logs, theme
from rolecall_gui.main_window import MainWindow
from rolecall_gui.widgets.messages import notify
from rolecall_gui.workspace import Workspace


def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """The last resort for an error in a slot."""
    message = str(error) if isinstance(error, RolecallError) else logs.record(error)
    if window := QApplication.activeWindow():
        notify(window, message)
    else:
        print(f"rolecall: {message}", file=sys.stderr)


def open_window(path: Path) -> int:
    app = QApplication(["rolecall"])
    app.setApplicationName("Rolecall")
    app.setWindowIcon(theme.icon("rolecall"))
    theme.follow_system(app)
    sys.excepthook = report
    try:
        library = Library(path)
    except RolecallError as error:
        box = QMessageBox(QMessageBox.Icon.Critical, "Rolecall", str(error))
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.exec()
        raise
    with library:
        window = MainWindow(Workspace(library))
        window.show()
        return app.exec()
