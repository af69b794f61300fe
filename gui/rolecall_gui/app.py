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
    """The Qt application. On macOS, `opened` carries the files that the user opens with Rolecall.

    Other systems pass those files as command-line arguments.
    """

    opened = Signal(object)

    if sys.platform == "darwin":

        def event(self, event: QEvent) -> bool:
            if isinstance(event, QFileOpenEvent):
                self.opened.emit([Path(event.file())])
            return super().event(event)


def report_error(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """Shows an uncaught error as a message, and logs it if it was unexpected. This is `sys.excepthook`."""
    message = str(error) if isinstance(error, RolecallError) else logs.log_error(error)
    if window := QApplication.activeWindow():
        notify(window, message)
    else:
        print(f"rolecall: {message}", file=sys.stderr)


def open_window(path: Path, files: Sequence[Path] = ()) -> int:
    """Runs the window on the library at `path`, offers to import `files`, and returns the exit status."""
    app = Application(["rolecall"])
    app.setApplicationName("Rolecall")
    app.setDesktopFileName("rolecall")
    app.setWindowIcon(theme.icon("rolecall"))
    theme.initialize(app)
    sys.excepthook = report_error
    instance = SingleInstance(path)
    try:
        if not instance.claim(files):
            return 0
        if (window := open_or_recover(path)) is None:
            return 1
        with window.workspace.library:
            instance.second_start.connect(partial(bring_forward, window))
            app.opened.connect(partial(bring_forward, window))
            app.lastWindowClosed.connect(instance.stop_listening)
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
    """Raises the window above the others, and offers to import any `files`."""
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.raise_()
    window.activateWindow()
    if files:
        window.transfer.offer_import(files)


def open_or_recover(path: Path) -> MainWindow | None:
    """Returns the main window, or None if the library can't be opened and the user gives up.

    While the library is missing or damaged, the user is offered its backups or an empty library.
    """
    from rolecall_gui.safety.recovery import Recovery

    problem = tr("{} is missing.").format(path) if not path.exists() and backups.list_all(path) else ""
    set_aside_path = None
    while True:
        if problem:
            recovery = Recovery(path, problem)
            if not recovery.run():
                print(f"rolecall: {problem}", file=sys.stderr)
                return None
            set_aside_path = recovery.set_aside_path
        try:
            window = _window(path)
        except Damaged as error:
            problem = str(error)
        else:
            if set_aside_path:
                window.workspace.warn(
                    tr("The file that could not be opened is kept as {}.").format(set_aside_path)
                )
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
