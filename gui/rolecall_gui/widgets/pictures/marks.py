"""Draws the clocks and tick boxes in a page."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from rolecall_gui import theme

_TURN = 360 * 16  # in Qt's units


def _blank(size: int, ratio: float) -> QImage:
    image = QImage(round(size * ratio), round(size * ratio), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    image.setDevicePixelRatio(ratio)
    return image


def clock_face(filled: int, segments: int, size: int, ratio: float) -> QImage:
    """Returns a dial that fills clockwise from the top, and turns red when it is full."""
    image, colors, step = _blank(size, ratio), theme.colors(), _TURN // segments
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(colors.card), max(1.5, size / 50)))
        for place in range(segments):
            ink = colors.harm if filled == segments else colors.accent if place < filled else colors.line
            painter.setBrush(QColor(ink))
            painter.drawPie(QRectF(1, 1, size - 2, size - 2), _TURN // 4 - place * step, -step)
    return image


def tick_box(ticked: bool, size: int, ratio: float) -> QImage:
    image, colors = _blank(size, ratio), theme.colors()
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(colors.accent if ticked else colors.muted), 1.2))
        painter.setBrush(QColor(colors.accent if ticked else colors.card))
        painter.drawRoundedRect(QRectF(1, 1, size - 2, size - 2), 3, 3)
        painter.setPen(QPen(QColor(colors.card), 2))
        painter.drawPolyline(
            [QPointF(x * size, y * size) for x, y in ((0.26, 0.52), (0.44, 0.7), (0.75, 0.32))]
        )
    return image
