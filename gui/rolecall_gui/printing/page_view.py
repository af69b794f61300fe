"""A document's pages on the screen."""

from functools import lru_cache

from PySide6.QtCore import QElapsedTimer, QRectF, QTimer, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from rolecall_gui import theme
from rolecall_gui.paper import drawing
from rolecall_gui.printing.document import Document, DocumentPart
from rolecall_gui.widgets.text import tr

_GAP = 16
_SLICE_MS = 30


class PrintedPages(QAbstractScrollArea):
    """A scrolling view of a document's pages. `changed` fires when it scrolls or finds more pages.

    Pages are counted between events and drawn only when visible, so a long document opens at once.
    """

    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.setAccessibleName(tr("Pages"))
        self._whole_page = False
        self._counter = QTimer(self)
        self._counter.timeout.connect(self._count)
        self.verticalScrollBar().valueChanged.connect(self.changed)
        self.show_document(document)

    def show_document(self, document: Document) -> None:
        self.document = document
        self.pages: list[tuple[DocumentPart, int]] = []  # each page's part, and its index within that part
        self._laid_out = lru_cache(8)(document.pages)
        self._waiting = iter(document.parts)
        self._counter.start()
        self._count()

    def show_whole_page(self, whole: bool) -> None:
        """Zooms to fit a whole page, or else to fit the page's width."""
        page = self.current
        self._whole_page = whole
        self._fit()
        self.verticalScrollBar().setValue((page - 1) * self._page_step)

    @property
    def counting(self) -> bool:
        """Whether pages are still being counted."""
        return self._counter.isActive()

    @property
    def current(self) -> int:
        """The number of the page in view, counting from 1."""
        middle = self.verticalScrollBar().value() + min(self.viewport().height(), self._page_step) // 2
        return min(len(self.pages), middle // self._page_step + 1)

    @property
    def _scale(self) -> float:
        room, size = self.viewport().size(), self.document.size
        across, down = (room.width() - 2 * _GAP) / size.width(), (room.height() - 2 * _GAP) / size.height()
        return max(0.1, min(across, down) if self._whole_page else across)

    @property
    def _page_step(self) -> int:
        """The distance in pixels from the top of one page to the top of the next."""
        return round(self.document.size.height() * self._scale) + _GAP

    def _count(self) -> None:
        clock = QElapsedTimer()
        clock.start()
        for part in self._waiting:
            self.pages += [(part, place) for place in range(len(self._laid_out(part)))]
            if clock.hasExpired(_SLICE_MS):
                break
        else:
            self._counter.stop()
        self._fit()

    def _fit(self) -> None:
        bar, tall = self.verticalScrollBar(), self.viewport().height()
        bar.setRange(0, max(0, len(self.pages) * self._page_step + _GAP - tall))
        bar.setPageStep(min(tall, self._page_step))
        bar.setSingleStep(40)
        self.viewport().update()
        self.changed.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        top, room, size = self.verticalScrollBar().value(), self.viewport().rect(), self.document.size
        first, last = top // self._page_step, (top + room.height()) // self._page_step
        with QPainter(self.viewport()) as painter:
            painter.fillRect(room, QColor(theme.colors().line))
            left = (room.width() - size.width() * self._scale) // 2
            for index, (part, place) in enumerate(self.pages[first : last + 1], first):
                painter.resetTransform()
                painter.translate(left, index * self._page_step + _GAP - top)
                painter.fillRect(
                    QRectF(0, 0, size.width() * self._scale, self._page_step - _GAP), QColor(drawing.WHITE)
                )
                self.document.draw(painter, self._laid_out(part)[place], part, index + 1, self._scale)
