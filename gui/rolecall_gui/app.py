"""Starts the window."""

import gc
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import (
    QEvent,
    QMessageLogContext,
    QObject,
    Qt,
    QTimer,
    QtMsgType,
    Signal,
    qInstallMessageHandler,
)
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from rolecall.errors import RolecallError
from rolecall.library.library import Library
from rolecall.library.safety import backups, integrity
from rolecall.library.storage.errors import Damaged, LibraryError
from rolecall_gui import alerts, environment, logs, theme
from rolecall_gui.main_window.window import MainWindow
from rolecall_gui.safety.single_instance import SingleInstance
from rolecall_gui.widgets import window_menus
from rolecall_gui.widgets.dialogs import bring_up
from rolecall_gui.widgets.messages import notify
from rolecall_gui.widgets.progress import progress
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace


class OpenedFiles(QObject):
    """Collects the files that macOS opens with Rolecall. Other systems pass them as command-line arguments.

    They come one at a time, perhaps before there is a window. After `deliver`, `opened` carries each batch.
    """

    opened = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._waiting: list[Path] = []
        self._is_delivering = False

    def add(self, path: Path) -> None:
        self._waiting.append(path)
        if self._is_delivering:
            QTimer.singleShot(0, self.deliver)

    def deliver(self) -> None:
        """Emits the files that are waiting, and from now on those that come."""
        self._is_delivering = True
        files, self._waiting = self._waiting, []
        if files:
            self.opened.emit(files)


class Application(QApplication):
    """The Qt application, with the `files` that the system asks it to open."""

    def __init__(self) -> None:
        self.files = OpenedFiles()
        super().__init__(["rolecall"])

    if sys.platform == "darwin":

        def event(self, event: QEvent) -> bool:
            if isinstance(event, QFileOpenEvent) and event.file():
                self.files.add(Path(event.file()))
            return super().event(event)


def report_error(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """Shows an uncaught error as a message, and logs it if it was unexpected. This is `sys.excepthook`."""
    message = str(error) if isinstance(error, RolecallError) else logs.log_error(error)
    shown = (
        each for each in QApplication.topLevelWidgets() if isinstance(each, MainWindow) and each.isVisible()
    )
    if window := QApplication.activeWindow() or next(shown, None):
        notify(window, message)
    else:
        _show_failure(message)


def _show_failure(message: str) -> None:
    """Shows an error for which there is no window, in a box and on standard error."""
    if sys.stderr:
        print(f"rolecall: {message}", file=sys.stderr)
    box = QMessageBox(QMessageBox.Icon.Critical, "Rolecall", message)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()


def _start_qt() -> Application:
    """Returns the application. If Qt can't reach the screen it ends the process, so the reason is shown."""
    said = []

    def note(kind: QtMsgType, _: QMessageLogContext, text: str) -> None:
        said.append(text)
        if sys.stderr:
            print(text, file=sys.stderr)
        if kind == QtMsgType.QtFatalMsg:
            message = f"Rolecall could not open its window. {logs.log_error(RuntimeError(*said))}"
            if alerts.is_windowed():
                alerts.show(message)

    qInstallMessageHandler(note)
    app = Application()
    qInstallMessageHandler(None)
    app.setLibraryPaths(app.libraryPaths())  # so that Qt never reads the variable again
    environment.give_back_plugin_path()
    app.setApplicationName("Rolecall")
    app.setDesktopFileName("rolecall")
    return app


def open_window(path: Path, files: Sequence[Path] = ()) -> int:
    """Runs the window on the library at `path`, offers to import `files`, and returns the exit status.

    Whatever stops it from opening is shown in a box, since there may be no console.
    """
    app = _start_qt()
    sys.excepthook = report_error
    try:
        return _run(app, path, files)
    except RolecallError as error:
        _show_failure(str(error))
    except PermissionError as error:
        _show_failure(tr("{} can't be used: {}.").format(error.filename or path, error.strerror))
    except Exception as error:
        _show_failure(logs.log_error(error))
    return 1


def _run(app: Application, path: Path, files: Sequence[Path]) -> int:
    app.setWindowIcon(theme.icon("rolecall"))
    theme.initialize(app)
    instance = SingleInstance(path)
    try:
        if not instance.claim(files):
            return 0
        if (window := open_or_recover(path)) is None:
            return 1
        with window.workspace.library:
            instance.second_start.connect(partial(bring_forward, window))
            app.files.opened.connect(partial(bring_forward, window))
            app.lastWindowClosed.connect(instance.stop_listening)
            if window_menus.SHARED_MENU_BAR:
                app.focusWindowChanged.connect(window_menus.give_to_active_window)
            window.show()
            gc.freeze()
            gc.enable()
            if files:
                bring_forward(window, files)
            app.files.deliver()
            return app.exec()
    finally:
        instance.release()


def bring_forward(window: MainWindow, files: Sequence[Path]) -> None:
    """Raises the window above the others, and offers to import any `files`."""
    bring_up(window)
    if dialog := QApplication.activeModalWidget():
        dialog.activateWindow()
    if files:
        window.transfer.offer_import(files)


def open_or_recover(path: Path) -> MainWindow | None:
    """Returns the main window, or None if the library can't be opened and the user gives up.

    While the library is missing or damaged, the user is offered its backups or an empty library.
    """
    problem = tr("{} is missing.").format(path) if not path.exists() and backups.list_all(path) else ""
    set_aside_path = None
    while True:
        if problem:
            from rolecall_gui.safety.recovery import Recovery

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
    unseen = QWidget()  # on which the progress dialog is centred, since there is no window yet
    unseen.setGeometry(unseen.screen().availableGeometry())
    with progress(unseen, tr("Upgrading the library for this version of Rolecall…")):
        library = Library(path)
    try:
        with theme.styled_afterwards():
            return MainWindow(Workspace(library))
    except Exception as error:
        library.close()
        if not isinstance(error, LibraryError) and (problems := integrity.check(path)):
            raise Damaged(" ".join(problems[:5])) from error
        raise
