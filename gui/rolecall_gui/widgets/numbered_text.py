"""An editor with line numbers, and a mark beside any line."""

from collections.abc import Iterator

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from rolecall_gui import theme
from rolecall_gui.widgets import painting

USED, DOUBTED, REFUSED = "✓", "?", "✕"


class _Margin(QWidget):
    """The strip beside the text, which its owner paints."""

    def __init__(self, view: "NumberedText") -> None:
        super().__init__(view)
        self._view = view

    def paintEvent(self, event: QPaintEvent) -> None:
        self._view.paint_margin()


class NumberedText(QPlainTextEdit):
    """Tints the lines that have `marks`, rules off those in `starts`, and has a bar beside the `selected`."""

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__(placeholderText=placeholder)
        self.setAccessibleName(name)
        self.setTabChangesFocus(True)
        self.marks: dict[int, str] = {}  # by line number
        self.starts: set[int] = set()
        self.selected = range(0)
        self._margin = _Margin(self)
        self.setViewportMargins(painting.scaled(52), 0, 0, 0)
        self.updateRequest.connect(self.update_margin)

    @property
    def line(self) -> int:
        """The number of the line that the cursor is on."""
        return self.textCursor().blockNumber() + 1

    def go_to(self, line: int) -> None:
        self.setTextCursor(QTextCursor(self.document().findBlockByNumber(min(line, self.blockCount()) - 1)))
        self.centerCursor()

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
        return QColor({USED: colors.good, DOUBTED: colors.ruling, REFUSED: colors.harm}[mark])

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            for line, area in self._visible_lines():
                if mark := self.marks.get(line):
                    tint = self._color(mark)
                    tint.setAlpha(22 if mark == USED else 48)
                    painter.fillRect(area, tint)
                if line in self.starts:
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
                if line in self.selected:
                    painter.fillRect(width - 3, area.top(), 2, area.height(), colors.accent)

    def update_margin(self) -> None:
        self._margin.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        inside, width = self.viewport().geometry(), self.viewportMargins().left()
        self._margin.setGeometry(inside.left() - width, inside.top(), width, inside.height())
