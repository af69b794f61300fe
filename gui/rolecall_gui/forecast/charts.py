"""The forecast's small charts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rolecall_gui import theme
from rolecall_gui.widgets import painting
from rolecall_gui.widgets.text import tooltip, tr

_MOST_COLUMNS = 20


@dataclass(frozen=True)
class Bar:
    """One bar of a chart, with `figure` as the text beside it.

    `color` names a theme colour. `margin` is drawn as an error bar. `worst` is the part of `chance` that is
    drawn in the harm colour, such as the chance of death.
    """

    name: str
    chance: float
    figure: str
    color: str
    margin: float = 0.0
    worst: float = 0.0


class Bars(QWidget):
    """A horizontal bar chart at least `rows` bars tall. Bars that don't fit are listed in its tooltip."""

    def __init__(self, name: str, rows: int, bold: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.bars: Sequence[Bar] = ()
        self._rows, self._bold = rows, bold

    def show_bars(self, bars: Sequence[Bar]) -> None:
        self.bars = bars
        words = "\n".join(f"{bar.name}: {bar.figure}" for bar in bars[:30])
        self.setAccessibleDescription(words)
        self.setToolTip(tooltip(words))
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(painting.scaled(170), self._rows * (painting.line_height() + 3))

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, line = theme.colors(), painting.line_height() + 3
        room = max(2, self.height() // line)
        shown = self.bars if len(self.bars) <= room else self.bars[: room - 1]
        width = QFontMetrics(theme.font(1.0, self._bold)).horizontalAdvance
        names = min(self.width() * 2 // 5, max((width(bar.name) for bar in shown), default=0) + 4)
        figures = max([width("100%"), *(width(bar.figure) for bar in shown)]) + 4
        with QPainter(self) as painter:
            for place, bar in enumerate(shown):
                top = place * line
                painting.text(painter, QRect(0, top, names, line), bar.name, colors.text, 1.0, self._bold)
                at = QRect(self.width() - figures, top, figures, line)
                painting.text(painter, at, bar.figure, colors.text, 1.0, self._bold, painting.RIGHT)
                _track(painter, QRect(names + 6, top + line // 2 - 4, at.x() - names - 12, 9), bar)
            if hidden := len(self.bars) - len(shown):
                at = QRect(0, len(shown) * line, self.width(), line)
                painting.text(painter, at, tr("and {} more").format(hidden), colors.muted, 0.9)


def _track(painter: QPainter, track: QRect, bar: Bar) -> None:
    colors = theme.colors()
    painting.box(painter, track, colors.line, radius=4)
    for share, color in ((bar.chance, getattr(colors, bar.color)), (bar.worst, colors.harm)):
        if share:
            part = QRect(track.x(), track.y(), max(3, round(track.width() * share)), track.height())
            painting.box(painter, part, color, radius=4)
    ends = (max(0.0, bar.chance - bar.margin), min(1.0, bar.chance + bar.margin))
    low, high = (track.x() + round(track.width() * end) for end in ends)
    if high - low > 2:
        painter.fillRect(QRect(low, track.center().y(), high - low, 1), QColor(colors.text))
        for x in (low, high):
            painter.fillRect(QRect(x, track.y() + 1, 1, track.height() - 2), QColor(colors.text))


class Histogram(QWidget):
    """A column chart of the chance of each number in a range."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._columns: list[float] = []
        self._first = self._width = 1

    def show_chances(self, chances: Mapping[int, float], first: int, last: int) -> None:
        """Charts the numbers from `first` to `last`. In a long range, each column sums several numbers."""
        self._first, self._width = first, (last - first) // _MOST_COLUMNS + 1
        self._columns = [
            sum(chances.get(number, 0.0) for number in range(start, start + self._width))
            for start in range(first, last + 1, self._width)
        ]
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(painting.scaled(110), 3 * painting.line_height())

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (tallest := max(self._columns, default=0.0)):
            return
        colors, line = theme.colors(), painting.line_height()
        floor, step = self.height() - line, min(34, self.width() // len(self._columns))
        every = -(-painting.scaled(22) // step)
        with QPainter(self) as painter:
            for place, chance in enumerate(self._columns):
                tall = max(1, round(floor * chance / tallest))
                painting.box(
                    painter, QRect(place * step, floor - tall, step - 1, tall), colors.accent, radius=2
                )
                if place % every == 0:
                    at = QRect(place * step - 20, floor, step + 39, line)
                    number = str(self._first + place * self._width)
                    painting.text(painter, at, number, colors.muted, 0.85, align=painting.CENTRE)
