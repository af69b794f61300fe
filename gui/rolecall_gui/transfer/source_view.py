"""The text that is being imported, with a mark beside each line for what the reader made of it."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from rolecall.exchange.reading.readings import Reading
from rolecall_gui import theme
from rolecall_gui.widgets import painting
from rolecall_gui.widgets.text import tr

_USED, _DOUBTED, _REFUSED = "✓", "?", "✕"


class _Margin(QWidget):
    """The strip beside the text, which its owner paints."""

    def __init__(self, view: "SourceView") -> None:
        super().__init__(view)
        self._view = view

    def paintEvent(self, event: QPaintEvent) -> None:
        self._view.paint_margin()


class SourceView(QPlainTextEdit):
    """An editor that tints and marks the lines that were used, doubted or refused, and rules off characters.

    `lines_moved` gives a line number and a count, when an edit adds or removes that many lines after it.
    """

    lines_moved = Signal(int, int)

    def __init__(self) -> None:
        super().__init__(placeholderText=tr("Paste or type sheets here, one or several."))
        self.setAccessibleName(tr("Sheets to import"))
        self.setTabChangesFocus(True)
        self.marks: dict[int, str] = {}  # by line number
        self._starts: set[int] = set()
        self._selected = range(0)
        self._line_count = 1
        self._margin = _Margin(self)
        self.setViewportMargins(painting.scaled(52), 0, 0, 0)
        self.updateRequest.connect(self._update_margin)
        self.document().contentsChange.connect(self._contents_changed)

    @property
    def line(self) -> int:
        """The number of the line that the cursor is on."""
        return self.textCursor().blockNumber() + 1

    def show_readings(self, readings: Sequence[Reading]) -> None:
        self.marks = {line: _USED for each in readings for line in each.used}
        self.marks |= {doubt.line: _DOUBTED for each in readings for doubt in each.doubts}
        refused = (each for each in readings if each.problem)
        self.marks |= {line: _REFUSED for each in refused for line in range(each.first, each.last + 1)}
        self._starts = {each.first for each in readings[1:]}
        self.viewport().update()

    def select(self, reading: Reading | None, scroll: bool) -> None:
        """Marks a character's lines in the margin and, with `scroll`, goes to their first doubt."""
        self._selected = range(reading.first, reading.last + 1) if reading else range(0)
        if reading and scroll and self.line not in self._selected:
            line = reading.doubts[0].line if reading.doubts else reading.first
            block = self.document().findBlockByNumber(min(line, self.blockCount()) - 1)
            self.setTextCursor(QTextCursor(block))
            self.centerCursor()
        self._margin.update()

    def _contents_changed(self, position: int) -> None:
        change, self._line_count = self.blockCount() - self._line_count, self.blockCount()
        if change:
            block = self.document().findBlock(position)
            self.lines_moved.emit(block.blockNumber() + (position > block.position()), change)

    def _visible_lines(self) -> Iterator[tuple[int, QRect]]:
        block = self.firstVisibleBlock()
        while block.isValid():
            area = self.blockBoundingGeometry(block).translated(self.contentOffset()).toRect()
            if area.top() > self.viewport().height():
                return
            yield block.blockNumber() + 1, area
            block = block.next()

    def _color(self, mark: str) -> QColor:
        colors = theme.colors()
        return QColor({_USED: colors.good, _DOUBTED: colors.ruling, _REFUSED: colors.harm}[mark])

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            for line, area in self._visible_lines():
                if mark := self.marks.get(line):
                    tint = self._color(mark)
                    tint.setAlpha(22 if mark == _USED else 48)
                    painter.fillRect(area, tint)
                if line in self._starts:
                    painter.fillRect(area.left(), area.top(), area.width(), 1, theme.colors().faint)
        super().paintEvent(event)

    def paint_margin(self) -> None:
        colors, width, step = theme.colors(), self._margin.width(), painting.scaled(18)
        with QPainter(self._margin) as painter:
            for line, area in self._visible_lines() if not self.document().isEmpty() else ():
                first_row = QRect(0, area.top(), width - step - 4, self.fontMetrics().height())
                painter.setPen(QColor(colors.muted))
                painter.drawText(first_row, Qt.AlignmentFlag.AlignRight, str(line))
                if mark := self.marks.get(line):
                    painter.setPen(self._color(mark))
                    spot = QRect(width - step - 3, area.top(), step, first_row.height())
                    painter.drawText(spot, Qt.AlignmentFlag.AlignHCenter, mark)
                if line in self._selected:
                    painter.fillRect(width - 3, area.top(), 2, area.height(), colors.accent)

    def _update_margin(self) -> None:
        self._margin.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        inside, width = self.viewport().geometry(), self.viewportMargins().left()
        self._margin.setGeometry(inside.left() - width, inside.top(), width, inside.height())
