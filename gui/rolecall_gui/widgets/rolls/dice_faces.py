"""Draws dice, each with its own shape and colour."""

import math
from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from rolecall.dice.rolling import Die
from rolecall_gui import theme


def _regular_polygon(corners: int) -> list[tuple[float, float]]:
    """Returns the corners of a regular polygon on a 100 by 100 square."""
    turns = (2 * math.pi * corner / corners for corner in range(corners))
    return [(50 + 47 * math.sin(turn), 50 - 47 * math.cos(turn)) for turn in turns]


# On a 100 by 100 square: the colour, the outline, and how far down the number sits.
_SHAPES: dict[int, tuple[str, list[tuple[float, float]], int]] = {
    4: ("#0e8a80", [(50, 6), (96, 90), (4, 90)], 13),
    8: ("#2470cf", [(50, 3), (95, 50), (50, 97), (5, 50)], 0),
    10: ("#b0489b", [(50, 3), (95, 44), (92, 64), (50, 96), (8, 64), (5, 44)], 1),
    12: ("#bd6414", _regular_polygon(5), 2),
    20: ("#cc3d55", _regular_polygon(6), 0),
}
_SMALLEST, _MOST_KEPT_LARGE = 34, 5
_PIPS = ("4", "08", "048", "0268", "02468", "023568")  # places on a 3 by 3 grid, for each face


def paint_die(painter: QPainter, rect: QRectF, die: Die) -> None:
    """Draws a die in `rect`. A dropped die is pale and struck through. Face 0 draws an unrolled die."""
    color, outline, drop = _SHAPES.get(die.sides, ("#5548d9" if die.sides == 6 else "#526079", [], 0))
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(rect.topLeft())
    painter.scale(rect.width() / 100, rect.height() / 100)
    painter.setOpacity(1 if die.kept and die.face else 0.35)
    painter.setBrush(QColor(color))
    painter.setPen(QPen(QColor(color), 6, j=Qt.PenJoinStyle.RoundJoin))
    if outline:
        painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in outline]))
    elif die.sides == 6:
        painter.drawRoundedRect(QRectF(9, 9, 82, 82), 17, 17)
    else:
        painter.drawEllipse(QRectF(5, 5, 90, 90))
    painter.setPen(QColor("white"))
    painter.setBrush(QColor("white"))
    if die.sides == 6 and die.face:
        for place in map(int, _PIPS[die.face - 1]):
            painter.drawEllipse(QPointF(28 + place % 3 * 22, 28 + place // 3 * 22), 8, 8)
    elif die.face:
        number = f"{die.face:02}" if die.sides == 100 else str(die.face)
        font = theme.font(bold=True)
        font.setPixelSize(46 if len(number) < 3 else 34)
        painter.setFont(font)
        painter.drawText(QRectF(0, drop, 100, 100), Qt.AlignmentFlag.AlignCenter, number)
    if not die.kept:
        painter.setOpacity(0.8)
        painter.setPen(QPen(QColor("#7f879c"), 5))
        painter.drawLine(12, 88, 88, 12)
    painter.restore()


@lru_cache(maxsize=512)
def die_image(die: Die, pixels: int) -> QImage:
    """Returns a square image of the die, `pixels` wide."""
    image = QImage(pixels, pixels, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        paint_die(painter, QRectF(image.rect()), die)
    return image


class DiceRow(QWidget):
    """A row of dice, which shrink to fit its width, but not below a size that can be read."""

    def __init__(self, size: int = 30) -> None:
        super().__init__()
        self._size = size
        self.dice: Sequence[Die] = ()

    def show_dice(self, dice: Sequence[Die]) -> None:
        self.dice = dice
        self.setAccessibleName(", ".join(f"d{die.sides}: {die.face or '?'}" for die in dice))
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(len(self.dice) * (self._size + 2), self._size)

    def minimumSizeHint(self) -> QSize:
        return QSize(min(len(self.dice), _MOST_KEPT_LARGE) * (min(self._size, _SMALLEST) + 2), self._size)

    def paintEvent(self, event: QPaintEvent) -> None:
        size = min(self._size, self.width() / max(1, len(self.dice)) - 2)
        with QPainter(self) as painter:
            for place, die in enumerate(self.dice):
                paint_die(painter, QRectF(place * (size + 2), (self.height() - size) / 2, size, size), die)
