"""The distribution of a roll, drawn small as it is typed."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import accumulate

from PySide6.QtCore import QRect, QRectF, QSize, QTimer
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from rolecall.dice.notation import parse
from rolecall.dice.odds import Odds, odds
from rolecall.dice.tree import DiceError
from rolecall.text import percent
from rolecall_gui import theme
from rolecall_gui.widgets import painting
from rolecall_gui.widgets.text import tooltip, tr

_MOST_BARS = 48
_PAUSE = 80  # milliseconds, so that no work starts on each half-typed roll
_WORKER = ThreadPoolExecutor(1, "odds")  # a big roll takes a second or more


@dataclass(frozen=True)
class ChartBars:
    """A roll's odds, grouped into bars of `step` results each. The first bar starts at result `first`."""

    odds: Odds
    first: int
    step: int
    bars: list[float]


def _chart_bars(text: str) -> ChartBars:
    found = odds(text)
    results = list(found.distribution)
    first, last = results[0], results[-1]
    if last - first >= 2 * _MOST_BARS:  # tails too thin to see would squeeze the rest into a spike
        so_far = accumulate(found.distribution.values())
        likely = [
            result
            for result, below in zip(results, so_far, strict=True)
            if below > 1e-4 and below - found.distribution[result] < 1 - 1e-4
        ]
        first, last = likely[0], likely[-1]
    step = (last - first) // _MOST_BARS + 1
    bars = [0.0] * ((last - first) // step + 1)
    for result, chance in found.distribution.items():
        if first <= result <= last:
            bars[(result - first) // step] += chance
    return ChartBars(found, first, step, bars)


class OddsChart(QWidget):
    """A small chart of a dice expression's odds, which are worked out on a background thread."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Odds of the roll"))
        self.setMouseTracking(True)
        self.shape: ChartBars | None = None
        self.captions = "", ""
        self._text = ""
        self._work: Future[ChartBars] | None = None
        self._timer = QTimer(self, interval=_PAUSE)
        self._timer.timeout.connect(self._poll)
        self.hide()

    def show_expression(self, text: str) -> None:
        """Charts the odds of `text`. The chart is hidden if that is empty, and blank if it is not a roll."""
        self.setVisible(bool(text.strip()))
        if self._work:
            self._work.cancel()
        self._work, self._text = None, text
        self._timer.stop()
        self._show(None)
        try:
            parse(text)
        except DiceError:
            return
        self._timer.start()

    def _poll(self) -> None:
        if self._work is None:
            self._work = _WORKER.submit(_chart_bars, self._text)
        elif self._work.done():
            self._timer.stop()
            self._show(self._work.result())
        else:
            self._show(None, tr("Working…"))

    def _show(self, shape: ChartBars | None, note: str = "") -> None:
        self.shape, self.captions = shape, (note, "")
        if shape:
            mean = tr("estimate: mean {:,.1f}") if shape.odds.samples else tr("mean {:,.1f}")
            span = tr("{:,} to {:,}").format(shape.odds.lowest, shape.odds.highest)
            self.captions = span, mean.format(shape.odds.mean)
        self.setAccessibleDescription(", ".join(filter(None, self.captions)))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(painting.scaled(230), 2 * painting.line_height())

    def _plot(self) -> QRect:
        words = max(self.fontMetrics().horizontalAdvance(each) for each in self.captions)
        return QRect(0, 1, max(self.width() // 4, self.width() - round(0.9 * words) - 8), self.height() - 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, plot = theme.colors(), self._plot()
        with QPainter(self) as painter:
            for place, words in enumerate(self.captions):
                line = QRect(plot.right() + 6, place * self.height() // 2, 0, self.height() // 2)
                line.setRight(self.width())
                painting.text(painter, line, words, colors.muted, 0.85)
            if self.shape:
                bars = self.shape.bars
                wide, tallest = plot.width() / len(bars), max(bars)
                color = QColor(colors.faint if self.shape.odds.samples else colors.accent)
                for place, chance in enumerate(bars):
                    tall = max(1.0, plot.height() * chance / tallest) if chance else 0
                    bar = QRectF(place * wide, plot.bottom() + 1 - tall, wide - (wide >= 4), tall)
                    painter.fillRect(bar, color)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        shape, words = self.shape, ""
        if shape and 0 <= (share := event.position().x() / self._plot().width()) < 1:
            place = int(share * len(shape.bars))
            low = shape.first + place * shape.step
            at_least = sum(chance for result, chance in shape.odds.distribution.items() if result >= low)
            results = tr("{:,} to {:,}").format(low, low + shape.step - 1) if shape.step > 1 else f"{low:,}"
            words = f"{results}: {percent(shape.bars[place])}\n"
            words += tr("{:,} or more: {}").format(low, percent(at_least))
            if shape.odds.samples:
                words += tr("\nAn estimate from {:,} rolls").format(shape.odds.samples)
        QToolTip.showText(event.globalPosition().toPoint(), tooltip(words), self)
