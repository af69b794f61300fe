"""Runs a long job in short slices on the window's thread, so that the window stays responsive."""

from time import perf_counter

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from rolecall.forecast.job import Job

_SLICE = 0.003  # seconds: several of these and a repaint must fit in one frame
_REPORT_EVERY = 0.1


class JobRunner(QObject):
    """Advances one job between events, and pauses while `owner` is hidden.

    `progressed` fires about ten times a second, and once more when the job is done.
    """

    progressed = Signal()

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner)
        self._owner = owner
        self._job: Job | None = None
        self._report_at = 0.0
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._advance)
        owner.installEventFilter(self)

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def run(self, job: Job | None) -> None:
        """Starts `job` in place of any that is running. None only stops the running job."""
        self._job, self._report_at = job, perf_counter() + _REPORT_EVERY
        self._switch(self._owner.isVisible())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide):
            self._switch(event.type() == QEvent.Type.Show)
        return False

    def _switch(self, visible: bool) -> None:
        if visible and self._job and not self._job.done:
            self._timer.start()
        else:
            self._timer.stop()

    def _advance(self) -> None:
        if (job := self._job) is None:
            return
        try:
            job.advance(_SLICE)
        except Exception:
            self.run(None)  # or the same fault would be reported at every tick
            raise
        if job.done:
            self._timer.stop()
        if job.done or perf_counter() >= self._report_at:
            self._report_at = perf_counter() + _REPORT_EVERY
            self.progressed.emit()
