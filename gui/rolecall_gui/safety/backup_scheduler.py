"""Takes backups and checks the library on a background thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from datetime import timedelta

from PySide6.QtCore import QObject, QTimer, Signal

from rolecall.errors import RolecallError
from rolecall.library.safety import backups, integrity
from rolecall.library.storage.errors import Damaged
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace

MINUTES = 10


class BackupScheduler(QObject):
    """Backs up the library on a timer, and runs the backups and checks that the user asks for.

    `message` carries a sentence for the user. `damaged` carries what is wrong with the library.
    """

    message = Signal(str)
    damaged = Signal(str)

    def __init__(self, parent: QObject, workspace: Workspace) -> None:
        super().__init__(parent)
        self._settings, self._path = workspace.settings, workspace.library.database.path
        self._worker = ThreadPoolExecutor(1)
        self._jobs: list[tuple[Future[str], bool]] = []
        self._last_message = ""
        self._collect_timer = QTimer(self, interval=50)
        self._collect_timer.timeout.connect(self._collect)
        self.timer = QTimer(self, interval=30_000)
        self.timer.timeout.connect(self._tick)
        self.timer.start()

    def back_up(self) -> None:
        """Starts a backup now, and then prunes the old ones."""
        days, done = self._setting("days", backups.DAYS), tr("The library is backed up.")

        def job() -> str:
            backups.take(self._path, "requested")
            backups.prune(self._path, days)
            return done

        self._start(job, asked=True)

    def check(self) -> None:
        """Starts an integrity check of the library."""
        sound = tr("The library is sound.")

        def job() -> str:
            if problems := integrity.check(self._path):
                raise Damaged(" ".join(problems[:5]))
            return sound

        self._start(job, asked=True)

    def finish(self) -> None:
        """Waits for every job that has been started."""
        wait([job for job, _ in self._jobs])

    def close(self) -> None:
        """Stops the timer, takes a last backup if anything has changed, and waits for it."""
        self.timer.stop()
        self._back_up_if_due(timedelta())
        self.finish()

    def _tick(self) -> None:
        if not self._jobs:
            self._back_up_if_due(timedelta(minutes=self._setting("minutes", MINUTES)))

    def _back_up_if_due(self, interval: timedelta) -> None:
        days, flawed = self._setting("days", backups.DAYS), tr("{} An earlier backup may hold it.")

        def job() -> str:
            if backup := backups.take_if_due(self._path, interval):
                backups.prune(self._path, days)
                if backup.flawed:
                    return flawed.format(" ".join(integrity.check(backup.path)[:3]))
            return ""

        self._start(job, asked=False)

    def _setting(self, name: str, default: int) -> int:
        stored = str(self._settings.value(f"backups/{name}", default))
        return max(1, int(stored)) if stored.isdecimal() and len(stored) < 7 else default

    def _start(self, job: Callable[[], str], asked: bool) -> None:
        self._jobs.append((self._worker.submit(job), asked))
        self._collect_timer.start()

    def _collect(self) -> None:
        """Reports the outcome of each finished job."""
        while self._jobs and self._jobs[0][0].done():
            job, asked = self._jobs.pop(0)
            try:
                signal, words = self.message, job.result()
            except Damaged as error:
                signal, words = self.damaged, str(error)
            except RolecallError as error:
                signal, words = (
                    self.message,
                    str(error) if asked else tr("No backup was made. {}").format(error),
                )
            repeated, self._last_message = words == self._last_message, words
            if words and (asked or not repeated):  # a fault is reported once, until a job succeeds
                signal.emit(words)
        if not self._jobs:
            self._collect_timer.stop()
