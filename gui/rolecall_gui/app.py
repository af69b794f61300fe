"""Starts the window."""

import gc
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from rolecall.errors import RolecallError
from rolecall.library.library import Library
from rolecall.library.safety import backups, integrity
from rolecall.library.storage.errors import Damaged, LibraryError
from rolecall_gui import logs, theme
from rolecall_gui.main_window.window import MainWindow
from rolecall_gui.safety.single_instance import SingleInstance
from rolecall_gui.widgets.messages import notify
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace


class Application(QApplication):
    """`opened` carries the files that macOS hands over, which other systems give as arguments."""

    opened = Signal(object)

    if sys.platform == "darwin":

        def event(self, event: QEvent) -> bool:
            if isinstance(event, QFileOpenEvent):
                self.opened.emit([Path(event.file())])
            return super().event(event)


def report_error(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """The last resort for an error in a slot."""
    message = str(error) if isinstance(error, RolecallError) else logs.log_error(error)
    if window := QApplication.activeWindow():
        notify(window, message)
    else:
        print(f"rolecall: {message}", file=sys.stderr)


def open_window(path: Path, files: Sequence[Path] = ()) -> int:
    app = Application(["rolecall"])
    app.setApplicationName("Rolecall")
    app.setDesktopFileName("rolecall")
    app.setWindowIcon(theme.icon("rolecall"))
    theme.follow_system(app)
    sys.excepthook = report_error
    instance = SingleInstance(path)
    try:
        if not instance.claim(files):
            return 0
        if (window := recovered_window(path)) is None:
            return 1
        with window.workspace.library:
            instance.second_start.connect(partial(bring_forward, window))
            app.opened.connect(partial(bring_forward, window))
            app.lastWindowClosed.connect(instance.disconnect_clients)
            window.show()
            gc.freeze()
            gc.enable()
            if files:
                bring_forward(window, files)
            return app.exec()
    except RolecallError as error:
        box = QMessageBox(QMessageBox.Icon.Critical, "Rolecall", str(error))
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.exec()
        raise
    finally:
        instance.release()


def bring_forward(window: MainWindow, files: Sequence[Path]) -> None:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.raise_()
    window.activateWindow()
    if files:
        window.transfer.offer_import(files)


def recovered_window(path: Path) -> MainWindow | None:
    """Offers the backups for as long as the library can't be opened. None if the user declines."""
    from rolecall_gui.safety.recovery import Recovery

    problem = tr("{} is missing.").format(path) if not path.exists() and backups.list_all(path) else ""
    kept = None
    while True:
        if problem:
            recovery = Recovery(path, problem)
            if not recovery.run():
                print(f"rolecall: {problem}", file=sys.stderr)
                return None
            kept = recovery.kept
        try:
            window = _window(path)
        except Damaged as error:
            problem = str(error)
        else:
            if kept:
                window.workspace.warn(tr("The file that could not be opened is kept as {}.").format(kept))
            return window


def _window(path: Path) -> MainWindow:
    library = Library(path)
    try:
        return MainWindow(Workspace(library))
    except Exception as error:
        library.close()
        if not isinstance(error, LibraryError) and (problems := integrity.check(path)):
            raise Damaged(" ".join(problems[:5])) from error
        raise
