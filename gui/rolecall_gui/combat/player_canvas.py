"""Paints the players' sight of a fight, as large as the window allows."""

import math
from functools import lru_cache, partial

from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QWidget

from rolecall.dice.rolling import Result
from rolecall.errors import RolecallError
from rolecall.fight.player_view import PlayerView, VisibleCombatant
from rolecall.library import characters
from rolecall.library.library import Library
from rolecall_gui import theme
from rolecall_gui.widgets import images, painting
from rolecall_gui.widgets.dice_faces import paint_die
from rolecall_gui.widgets.text import tr

_PAGE = 24  # more cards than this can't be read across a table
_TALL = 1.42  # a card's height over its width
_MOST_ROLLS, _MOST_DICE = 5, 12


def _write(painter: QPainter, rect: QRect, words: str, color: str, bold: bool = False) -> None:
    """Centred, and as tall as `rect`. Long words shrink a little before they are cut short."""
    scale = max(1, rect.height()) / painting.line_height()
    wide = QFontMetrics(theme.font(scale, bold)).horizontalAdvance(words)
    scale *= min(1.0, max(0.62, 0.94 * rect.width() / max(1, wide)))
    painting.text(painter, rect, words, color, scale, bold, painting.CENTRE)


def _health_words(seen: VisibleCombatant) -> str:
    return tr(seen.health) if isinstance(seen.health, str) else seen.health.text


class PlayerCanvas(QWidget):
    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library
        self.sight, self.heading = PlayerView(0, False, (), None), ""
        self._tile = lru_cache(maxsize=2 * _PAGE)(self._draw_tile)
        self.setAccessibleName(tr("The fight, as the players see it"))

    def show_view(self, sight: PlayerView, running: bool) -> None:
        self.sight = sight
        acting = [each.name for each in sight.order if each.acting]
        if sight.over or not running:
            self.heading = tr("The fight is over")
        elif sight.round:
            self.heading = " · ".join([tr("Round {}").format(sight.round), *acting])
        else:
            self.heading = tr("Get ready")
        lines = [self.heading, *(f"{each.name}: {_health_words(each)}" for each in sight.order)]
        if roll := sight.last_roll:
            lines += [roll.title, *(f"{each.label}: {each.total}" for each in roll.rolls), roll.verdict]
        self.setAccessibleDescription("\n".join(lines))
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(480, 320)

    def paintEvent(self, event: QPaintEvent) -> None:
        unit = min(self.height(), self.width() * 2 // 3) // 40
        area = self.rect().adjusted(unit, unit, -unit, -unit)
        with QPainter(self) as painter:
            top = QRect(area.x(), area.y(), area.width(), 3 * unit)
            _write(painter, top, self.heading, theme.colors().text, True)
            self._paint_order(painter, area.adjusted(0, 7 * unit // 2, 0, -10 * unit))
            if self.sight.last_roll:
                area.setTop(area.bottom() - 19 * unit // 2)
                self._paint_roll(painter, area, self.sight.last_roll, unit)

    def _paint_order(self, painter: QPainter, area: QRect) -> None:
        order = self.sight.order
        start = next((place for place, each in enumerate(order) if each.acting), 0) // _PAGE * _PAGE
        if not (count := min(len(order), _PAGE)):
            return

        def width(rows: int) -> int:
            return int(min(area.width() / math.ceil(count / rows), area.height() / rows / _TALL))

        rows = max(range(1, count + 1), key=width)
        across, wide, tall = math.ceil(count / rows), width(rows), int(width(rows) * _TALL)
        left, top = area.center().x() - across * wide // 2, area.center().y() - rows * tall // 2
        gap = wide // 30 + 1
        for place, seen in enumerate(order[start : start + _PAGE]):
            cell = QRect(left + place % across * wide, top + place // across * tall, wide, tall)
            self._paint_card(painter, cell.adjusted(gap, gap, -gap, -gap), seen)

    def _paint_card(self, painter: QPainter, card: QRect, seen: VisibleCombatant) -> None:
        colors, pad = theme.colors(), card.width() // 16
        size = card.width() - 2 * pad
        painting.box(painter, card, colors.tint if seen.acting else colors.card, colors.line, 2 * pad)
        if seen.acting:
            painter.setPen(QPen(QColor(colors.accent), max(2, pad // 3)))
            painter.drawRoundedRect(card, 2 * pad, 2 * pad)
        painter.setOpacity(1 if seen.is_active else 0.35)
        picture = self._tile(seen.portrait_id, seen.name, size, self.devicePixelRatioF())
        painter.drawPixmap(QRect(card.x() + pad, card.y() + pad, size, size), picture)
        painter.setOpacity(1)
        room = card.height() - size - 2 * pad

        def line(start: float, end: float) -> QRect:
            top = card.y() + size + 3 * pad // 2 + round(start * room)
            return QRect(card.x() + pad // 2, top, card.width() - pad, round((end - start) * room))

        name = f"▶ {seen.name}" if seen.acting else seen.name
        _write(painter, line(0, 0.38), name, colors.text if seen.is_active else colors.muted, True)
        _write(
            painter, line(0.38, 0.69), _health_words(seen), colors.muted if seen.is_active else colors.harm
        )
        chips = [chip for chip in seen.chips if chip.text != seen.health]
        ink = colors.harm if any(chip.bad for chip in chips) else colors.muted
        _write(painter, line(0.69, 0.96), ", ".join(chip.text for chip in chips) or seen.side, ink)

    def _paint_roll(self, painter: QPainter, area: QRect, result: Result, unit: int) -> None:
        colors, write = theme.colors(), partial(_write, painter)
        painting.box(painter, area, colors.card, colors.line, unit)
        x, y, wide = area.x() + unit, area.y() + unit // 3, area.width() - 2 * unit
        write(QRect(x, y, wide, 2 * unit), result.title, colors.text, True)
        write(QRect(x, y + 7 * unit, wide, 7 * unit // 4), result.verdict, colors.accent, True)
        rolls = result.rolls[:_MOST_ROLLS]
        cell = min(wide // len(rolls), 26 * unit)
        for place, roll in enumerate(rolls):
            left, dice = x + (wide - cell * len(rolls)) // 2 + place * cell, roll.dice[:_MOST_DICE]
            size = min(3 * unit, (cell - 5 * unit) // max(1, len(dice)))
            start, middle = left + (cell - len(dice) * size - 4 * unit) // 2, y + 15 * unit // 4
            for number, die in enumerate(dice):
                paint_die(painter, QRectF(start + number * size, middle - size / 2, size, size), die)
            total = QRect(start + len(dice) * size, middle - 3 * unit // 2, 4 * unit, 3 * unit)
            write(total, str(roll.total), colors.text, True)
            write(QRect(left, y + 11 * unit // 2, cell, 3 * unit // 2), roll.label, colors.muted)

    def _draw_tile(self, portrait_id: str | None, name: str, size: int, ratio: float) -> QPixmap:
        try:
            image = characters.portrait(self._library, portrait_id) if portrait_id else b""
        except RolecallError:
            image = b""  # this runs while painting, where a placeholder is all that we can offer
        return images.tile(image, name, size, ratio)
