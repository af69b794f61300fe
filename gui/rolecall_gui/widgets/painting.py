"""Painting helpers for text, boxes, health bars and chips on the screen."""

import re
from collections.abc import Iterable
from functools import lru_cache

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPainterPath, QPixmap
from PySide6.QtWidgets import QApplication

from rolecall.model import Chip, Health
from rolecall_gui import theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


def line_height() -> int:
    """Returns the height in pixels of a line of the application's font."""
    return QFontMetrics(QApplication.font()).height()


def scaled(pixels: int) -> int:
    """Returns a width that was chosen for 9-point text, enlarged to suit the user's text size."""
    return max(pixels, round(pixels * QFontMetrics(QApplication.font()).horizontalAdvance("0") / 7.6))


def text(
    painter: QPainter,
    rect: QRect,
    words: str,
    color: str,
    scale: float = 1.0,
    bold: bool = False,
    align: Qt.AlignmentFlag = LEFT,
) -> int:
    """Draws one line, cut short with an ellipsis if need be, and returns its width."""
    font, words, width = _fitted(words, rect.width(), scale, bold, theme.text_size.scale)
    painter.setFont(font)
    painter.setPen(QColor(color))
    painter.drawText(rect, align, words)
    return width


def text_width(words: str, scale: float = 1.0, bold: bool = False) -> int:
    """Returns the width of one line that is not cut short."""
    return _fitted(words, 100_000, scale, bold, theme.text_size.scale)[2]


@lru_cache(maxsize=4096)
def _fitted(words: str, room: int, scale: float, bold: bool, text_size: float) -> tuple[QFont, str, int]:
    """Returns the font, the words that fit and their width. `text_size` is only part of the cache's key."""
    metrics = QFontMetrics(font := theme.font(scale, bold))
    words = words.replace("\n", " ")
    if metrics.horizontalAdvance(words) > room:  # a closing chance or copy's number stays
        start, _, last = words.rpartition(" ")
        is_a_copy = (
            start[-1:].isalpha() and last.isdecimal() and len(last) <= 3 and not re.search(r"\d,", start)
        )
        is_a_chance = last.endswith("%") and len(last) <= len(">99%")
        ending = f" {last}" if is_a_copy or is_a_chance else ""  # and not the last of a list of figures
        room -= metrics.horizontalAdvance(ending)
        words = metrics.elidedText(words.removesuffix(ending), Qt.TextElideMode.ElideRight, room) + ending
    return font, words, metrics.horizontalAdvance(words)


def copy_number(name: str) -> str:
    """Returns the number that ends "Orc 3" or "Model 7 #3", or else ""."""
    number = name.rpartition(" ")[2].removeprefix("#")
    return number if number.isdecimal() else ""


def halves(rect: QRect) -> tuple[QRect, QRect]:
    """Returns the rectangles for two lines of text, centred vertically in `rect`."""
    line, middle = line_height() + 1, rect.center().y() + 1
    return QRect(rect.x(), middle - line, rect.width(), line), QRect(rect.x(), middle, rect.width(), line)


def box(painter: QPainter, rect: QRect, fill: str = "", outline: str = "", radius: float = 6) -> None:
    """Draws a rounded rectangle. An empty `fill` or `outline` colour leaves that part undrawn."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QColor(outline or "transparent"))
    painter.setBrush(QColor(fill or "transparent"))
    painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)


def health_color(health: Health) -> str:
    colors = theme.colors()
    return colors.good if health.share > 0.6 else colors.ruling if health.share > 0.3 else colors.harm


def portrait(painter: QPainter, rect: QRect, picture: QPixmap, friend: bool) -> None:
    """Paints a combatant's picture: round for a friend and square for a foe, in a frame of their colour."""
    colors, radius = theme.colors(), rect.width() / 2 if friend else max(3, rect.width() / 5)
    box(painter, rect, colors.good if friend else colors.harm, radius=radius)
    face, outline = rect.adjusted(2, 2, -2, -2), QPainterPath()
    outline.addRoundedRect(QRectF(face), radius, radius)
    painter.save()
    painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawPixmap(face.adjusted(-1, -1, 1, 1), picture)
    painter.restore()


def health_bar(painter: QPainter, rect: QRect, health: Health, height: int = 6) -> None:
    """Draws a bar of the health that is left, which turns from green to amber to red."""
    if not (health.most or health.text):  # the game has no health
        return
    colors = theme.colors()
    track = QRect(rect.x(), rect.center().y() - height // 2 + 1, rect.width(), height)
    _bar(painter, track, colors.line)
    if health.now > 0:
        track.setWidth(max(6, round(track.width() * min(1.0, health.share))))
        _bar(painter, track, health_color(health))


def _bar(painter: QPainter, rect: QRect, color: str) -> None:
    """Fills a bar. A crowd has dozens of thin ones, whose rounded ends would cost time and not show."""
    if rect.height() > 3:
        box(painter, rect, color, radius=rect.height() / 2)
    else:
        painter.fillRect(rect.adjusted(0, 0, 0, -1), QColor(color))


def chip_places(chips: Iterable[Chip], width: int) -> list[tuple[Chip, QRect]]:
    """Returns each chip with its rectangle, wrapped into rows of `width` from (0, 0)."""
    metrics = QFontMetrics(theme.font(0.88))
    places, x, y = [], 0, 0
    for chip in chips:
        wide = min(width, metrics.horizontalAdvance(chip.text) + 14)
        if x and x + wide > width:
            x, y = 0, y + metrics.height() + 6
        places.append((chip, QRect(x, y, wide, metrics.height() + 3)))
        x += wide + 4
    return places


def chip(painter: QPainter, rect: QRect, shown: Chip) -> None:
    """Draws a chip: a short label, such as a tag or a condition, in a rounded outline."""
    colors = theme.colors()
    box(painter, rect, outline=colors.harm if shown.bad else colors.edge, radius=rect.height() / 2)
    color = colors.harm if shown.bad else colors.muted
    text(painter, rect.adjusted(5, 0, -5, 0), shown.text, color, 0.88, align=CENTRE)


def health_cell(painter: QPainter, line: QRect, health: Health) -> QRect:
    """Draws health as figures over a thin bar, at the right of a line. It returns the room that is left."""
    wide, figures = scaled(44), f"{health.now}/{health.most}"
    cell = QRect(line.right() - wide, line.y(), wide, line.height())
    text(painter, cell.translated(0, -4), figures, theme.colors().muted, 0.85, align=CENTRE)
    health_bar(painter, cell.translated(0, line_height() // 2), health, 3)
    return line.adjusted(0, 0, -wide - 6, 0)


def tick_box(painter: QPainter, centre: QPoint, is_ticked: bool) -> None:
    colors, square = theme.colors(), QRect(0, 0, 16, 16)
    square.moveCenter(centre)
    if is_ticked:
        box(painter, square, colors.primary, radius=4)
        theme.icon("tick").paint(painter, square.adjusted(2, 2, -2, -2))
    else:
        box(painter, square, outline=colors.faint, radius=4)
