"""Paints the player view of a fight, as large as the window allows."""

import math
from functools import lru_cache
from typing import get_args

from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from rolecall.dice.rolling import Result
from rolecall.errors import RolecallError
from rolecall.fight.player_view import PlayerView, VisibleCombatant
from rolecall.gamekit.abilities import Reach
from rolecall.library import characters
from rolecall.library.library import Library
from rolecall.model import Health
from rolecall.text import clauses
from rolecall_gui import theme
from rolecall_gui.combat.player_screen.player_cards import (
    PAGE,
    group_name,
    health_words,
    paint_cards,
    paint_lane,
    write,
)
from rolecall_gui.widgets import painting
from rolecall_gui.widgets.pictures import images
from rolecall_gui.widgets.rolls.dice_faces import paint_die
from rolecall_gui.widgets.text import tr

_SMALLEST_PICTURE = 8  # pixels. In a horde, it is scaled down from that
_MOST_ROLLS, _MOST_DICE = 5, 12


class PlayerCanvas(QWidget):
    """From top to bottom: the round, the cards, a line naming the fallen, any lane, and the last roll."""

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library
        self.sight, self.heading, self.fallen = PlayerView(0, False, (), None), "", ""
        self.cards: list[list[VisibleCombatant]] = []
        self.lane: list[VisibleCombatant] = []
        self._tile = lru_cache(maxsize=8 * PAGE)(self._draw_tile)
        self.setAccessibleName(tr("The fight, as the players see it"))

    def show_view(self, sight: PlayerView, running: bool) -> None:
        self.sight, self.cards = sight, sight.groups(active=True)
        fallen = ", ".join(map(group_name, sight.groups(active=False)))
        self.fallen = fallen and tr("Down: {}").format(fallen)
        # The players' own fallen stay on the lane, since someone may go to their aid.
        placed = (each for each in sight.order if each.spot is not None)
        self.lane = [each for each in placed if each.is_active or isinstance(each.health, Health)]
        acting = [each.name for each in sight.order if each.acting]
        if sight.over or not running:
            self.heading = tr("The fight is over")
        elif sight.round:
            self.heading = " · ".join([tr("Round {}").format(sight.round), *acting])
        else:
            self.heading = tr("Get ready")
        lines = [self.heading, *(self._describe(each) for each in sight.order)]
        if roll := sight.last_roll:
            lines += [roll.title, *(f"{each.label}: {each.total}" for each in roll.rolls)]
            lines += sight.results or [roll.verdict]
        self.setAccessibleDescription("\n".join(lines))
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(480, 320)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, unit = theme.colors(), min(self.height(), self.width() * 2 // 3) // 42
        area = self.rect().adjusted(unit, unit // 2, -unit, -unit)

        def take_from_bottom(units: float) -> QRect:
            """Returns a strip at the bottom of `area`, and leaves `area` as what is above it."""
            strip = area.adjusted(0, area.height() - int(units * unit), 0, 0)
            area.setBottom(strip.top() - unit // 2)
            return strip

        with QPainter(self) as painter:
            write(painter, QRect(area.x(), area.y(), area.width(), 3 * unit), self.heading, colors.text, True)
            area.setTop(area.top() + 7 * unit // 2)
            for_roll = take_from_bottom(12 if len(self.sight.results) > 8 else 9.5)
            if self.sight.results:
                self._paint_results(painter, for_roll, unit)
            elif self.sight.last_roll:
                self._paint_roll(painter, for_roll, self.sight.last_roll, unit)
            if self.lane:
                paint_lane(painter, take_from_bottom(6), self.lane, self._picture)
            if self.fallen:
                write(painter, take_from_bottom(1.8), self.fallen, colors.harm)
            paint_cards(painter, area, self.cards, self._picture)

    def _describe(self, seen: VisibleCombatant) -> str:
        origin = next((each.spot for each in self.lane if each.acting), None)
        away = abs((seen.spot or 0) - origin) if origin is not None and seen in self.lane else None
        reach = "" if away is None or seen.acting else (*get_args(Reach), "out of reach")[min(away, 3)]
        return f"{seen.name}: {clauses(health_words(seen), tr(reach))}"

    def _picture(self, seen: VisibleCombatant, size: int) -> QPixmap:
        name = "" if seen.portrait_id and seen.stem else seen.name  # copies share one picture
        return self._tile(seen.portrait_id, name, max(_SMALLEST_PICTURE, size), self.devicePixelRatioF())

    def _paint_results(self, painter: QPainter, area: QRect, unit: int) -> None:
        """Paints a line for each result, in as many columns as keep the text largest."""
        colors, results = theme.colors(), self.sight.results
        painting.box(painter, area, colors.card, colors.line, unit)
        room = area.adjusted(unit, unit // 3, -unit, -unit // 3)
        longest, line = (
            max(map(QFontMetrics(theme.font()).horizontalAdvance, results)) + 12,
            painting.line_height(),
        )

        def scale_in(columns: int) -> float:
            tall = min(room.height() / math.ceil(len(results) / columns), 2 * unit)
            return min(tall / line, room.width() / columns / longest)

        across = max(range(1, 5), key=scale_in)
        rows, scale = math.ceil(len(results) / across), scale_in(across)
        wide, tall = room.width() // across, min(room.height() // rows, 2 * unit)
        top = room.center().y() - rows * tall // 2
        for place, words in enumerate(results):
            cell = QRect(room.x() + place // rows * wide, top + place % rows * tall, wide, tall)
            painting.text(painter, cell, words, colors.text, max(scale, 0.3))

    def _paint_roll(self, painter: QPainter, area: QRect, result: Result, unit: int) -> None:
        colors = theme.colors()
        painting.box(painter, area, colors.card, colors.line, unit)
        x, y, wide = area.x() + unit, area.y() + unit // 3, area.width() - 2 * unit
        write(painter, QRect(x, y, wide, 2 * unit), result.title, colors.text, True)
        below = (
            QRect(x, y + 7 * unit, wide, 7 * unit // 4)
            if result.rolls
            else QRect(x, y + 3 * unit, wide, 4 * unit)
        )
        write(painter, below, result.verdict, colors.accent, True)
        rolls = result.rolls[:_MOST_ROLLS]
        cell = min(wide // max(1, len(rolls)), 26 * unit)
        for place, roll in enumerate(rolls):
            left, dice = x + (wide - cell * len(rolls)) // 2 + place * cell, roll.dice[:_MOST_DICE]
            size = min(3 * unit, (cell - 5 * unit) // max(1, len(dice)))
            start, middle = left + (cell - len(dice) * size - 4 * unit) // 2, y + 15 * unit // 4
            for number, die in enumerate(dice):
                paint_die(painter, QRectF(start + number * size, middle - size / 2, size, size), die)
            total = QRect(start + len(dice) * size, middle - 3 * unit // 2, 4 * unit, 3 * unit)
            write(painter, total, str(roll.total), colors.text, True)
            write(painter, QRect(left, y + 11 * unit // 2, cell, 3 * unit // 2), roll.label, colors.muted)

    def _draw_tile(self, portrait_id: str | None, name: str, size: int, ratio: float) -> QPixmap:
        try:
            image = characters.portrait(self._library, portrait_id) if portrait_id else b""
        except RolecallError:
            image = b""  # this runs while painting, where a placeholder is all that we can offer
        return images.tile(image, name, size, ratio)
