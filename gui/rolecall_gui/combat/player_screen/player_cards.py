"""Paints the combatants in the player view: a card for each person or group of copies, and the lane."""

import math
import re
from collections.abc import Callable, Sequence
from typing import get_args

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen, QPixmap

from rolecall.fight.player_view import VisibleCombatant
from rolecall.gamekit.abilities import Reach
from rolecall.model import Health
from rolecall.structs import replace
from rolecall.text import clauses
from rolecall_gui import theme
from rolecall_gui.widgets import painting
from rolecall_gui.widgets.text import tr

Group = Sequence[VisibleCombatant]
Pictures = Callable[[VisibleCombatant, int], QPixmap]  # someone's picture, at a size

PAGE = 24  # more cards than this can't be read across a table
_DURATION = re.compile(r" (for [0-9]|until |through ).*")
_SMALLEST_TEXT = 4  # pixels
_TALL = 1.42  # a single card's height over its width


def write(painter: QPainter, rect: QRect, words: str, color: str, bold: bool = False) -> None:
    """Draws centred text as tall as `rect`. Long text shrinks a little before it is cut short."""
    if rect.height() < _SMALLEST_TEXT:
        return
    scale = rect.height() / painting.line_height()
    wide = QFontMetrics(theme.font(scale, bold)).horizontalAdvance(words)
    scale *= min(1.0, max(0.55, 0.94 * rect.width() / max(1, wide)))
    painting.text(painter, rect, words, color, scale, bold, painting.CENTRE)


def health_words(seen: VisibleCombatant) -> str:
    return tr(seen.health) if isinstance(seen.health, str) else clauses(seen.health.text, seen.beside_health)


def group_name(group: Group) -> str:
    """Returns one combatant's name, or a name such as "Orc ×3" for several copies."""
    return f"{group[0].stem} ×{len(group)}" if len(group) > 1 else group[0].name


def paint_cards(painter: QPainter, area: QRect, groups: Sequence[Group], pictures: Pictures) -> None:
    """Paints the page of cards that holds whoever is acting, as large as `area` allows."""
    acting = next((place for place, group in enumerate(groups) if any(each.acting for each in group)), 0)
    if not (page := groups[acting // PAGE * PAGE :][:PAGE]):
        return

    def cell_width(rows: list[list[Group]]) -> int:
        return int(min(area.width() / max(map(_span, rows)), area.height() / len(rows) / _TALL))

    rows = max((_wrapped(page, across) for across in range(_span(page), 0, -1)), key=cell_width)
    wide = cell_width(rows)
    tall, gap = int(wide * _TALL), wide // 30 + 1
    for number, line in enumerate(rows):
        left = area.center().x() - _span(line) * wide // 2
        top = area.center().y() - len(rows) * tall // 2 + number * tall
        for group in line:
            cell = QRect(left, top, _span([group]) * wide, tall)
            paint = _paint_group if len(group) > 1 else _paint_person
            paint(painter, cell.adjusted(gap, gap, -gap, -gap), group, pictures)
            left += cell.width()


def paint_lane(painter: QPainter, area: QRect, everyone: Group, pictures: Pictures) -> None:
    """Paints the occupied stretch of the lane, with each spot's distance from whoever is acting."""
    colors, spots = theme.colors(), [each.spot or 0 for each in everyone]
    crowds = {
        spot: [each for each in everyone if each.spot == spot] for spot in range(min(spots), max(spots) + 1)
    }
    shares = {spot: 2 + min(len(crowd), 12) for spot, crowd in crowds.items()}
    origin = next((each.spot for each in everyone if each.acting), None)
    left, line, reaches = area.x(), area.height() // 4, get_args(Reach)
    for spot, crowd in crowds.items():
        rect = QRect(left, area.y(), area.width() * shares[spot] // sum(shares.values()), area.height())
        left += rect.width()
        rect.adjust(2, 0, -2, 0)
        painting.box(painter, rect, colors.tint if spot == origin else colors.card, colors.line, line / 2)
        if origin is not None and (away := abs(spot - origin)) < len(reaches):
            write(painter, QRect(rect.x(), rect.y() + 2, rect.width(), line), tr(reaches[away]), colors.muted)
        room = rect.adjusted(4, line + 2, -4, -4)
        for each, cell in zip(crowd, _grid(room, len(crowd)), strict=True):
            gap = cell.width() // 20
            _paint_token(painter, cell.adjusted(gap, gap, -gap, -gap), each, pictures)


def _span(groups: Sequence[Group]) -> int:
    """Returns how many single cards wide the groups are."""
    return sum(1 if len(group) == 1 else min(4, 1 + math.ceil(len(group) / 4)) for group in groups)


def _wrapped(groups: Sequence[Group], across: int) -> list[list[Group]]:
    rows: list[list[Group]] = []
    for group in groups:
        if not rows or _span([*rows[-1], group]) > across:
            rows.append([])
        rows[-1].append(group)
    return rows


def _grid(area: QRect, count: int, stretch: float = 1) -> list[QRect]:
    """Returns the largest `count` square cells that fit, centred. Spare room may `stretch` them that much."""
    if not count:
        return []

    def side(rows: int) -> int:
        return max(1, int(min(area.height() / rows, area.width() / math.ceil(count / rows))))

    rows = max(range(1, count + 1), key=side)
    across, most = math.ceil(count / rows), int(side(rows) * stretch)
    wide, tall = min(most, area.width() // across), min(most, area.height() // rows)
    left, top = area.center().x() - across * wide // 2, area.center().y() - rows * tall // 2
    return [QRect(left + n % across * wide, top + n // across * tall, wide, tall) for n in range(count)]


def _band(rect: QRect, start: float, end: float) -> QRect:
    """Returns the part of `rect` between two shares of its height."""
    top, height = rect.y() + round(start * rect.height()), round((end - start) * rect.height())
    return QRect(rect.x(), top, rect.width(), height)


def _paint_frame(
    painter: QPainter, rect: QRect, acting: bool, radius: int, friend: bool | None = None
) -> None:
    """Paints a card. One that is a `friend`'s, or a foe's, is framed and tinted in that side's colour."""
    colors = theme.colors()
    painting.box(painter, rect, colors.tint if acting else colors.card, colors.line, radius)
    side = None if friend is None else QColor(colors.good if friend else colors.harm)
    if side and not acting:
        painting.box(painter, rect, f"#22{side.name()[1:]}", radius=radius)
    if ink := QColor(colors.accent) if acting else side:
        painter.setPen(QPen(ink, max(3, radius // 3) if acting else max(2, radius // 6)))
        painter.drawRoundedRect(rect, radius, radius)


def _paint_health(painter: QPainter, rect: QRect, seen: VisibleCombatant) -> None:
    painting.health_bar(painter, rect, Health(round(100 * seen.share), 100, ""), max(2, rect.height()))


def _conditions(seen: VisibleCombatant, brief: bool = False) -> tuple[str, str]:
    """Returns someone's conditions in words, with `brief` minus their durations, and their colour."""
    colors, chips = theme.colors(), [chip for chip in seen.chips if chip.text != seen.health]
    ink = colors.harm if any(chip.bad for chip in chips) else colors.muted
    return ", ".join(_DURATION.sub("", chip.text) if brief else chip.text for chip in chips), ink


def _paint_person(painter: QPainter, card: QRect, group: Group, pictures: Pictures) -> None:
    colors, pad, seen = theme.colors(), card.width() // 16, group[0]
    size = card.width() - 2 * pad
    _paint_frame(painter, card, seen.acting, 2 * pad, seen.is_friend)
    painting.portrait(
        painter, QRect(card.x() + pad, card.y() + pad, size, size), pictures(seen, size), seen.is_friend
    )
    words = card.adjusted(pad // 2, size + 5 * pad // 4, -pad // 2, -pad // 2)
    write(painter, _band(words, 0, 0.35), ("▶ " if seen.acting else "") + seen.name, colors.text, True)
    _paint_health(painter, _band(words, 0.37, 0.45).adjusted(pad // 2, 0, -pad // 2, 0), seen)
    write(painter, _band(words, 0.47, 0.74), health_words(seen), colors.muted)
    conditions, ink = _conditions(seen)
    write(painter, _band(words, 0.74, 1), conditions or seen.side, ink)


def _paint_group(painter: QPainter, card: QRect, group: Group, pictures: Pictures) -> None:
    """Paints the name once, over a tile with a large number for each copy."""
    colors, pad = theme.colors(), card.height() // 24
    _paint_frame(painter, card, False, 2 * pad, group[0].is_friend)
    size = card.height() // 5
    picture = pictures(replace(group[0], name=group[0].stem), size)
    painting.portrait(painter, QRect(card.x() + pad, card.y() + pad, size, size), picture, group[0].is_friend)
    title = QRect(card.x() + size + 2 * pad, card.y() + pad, card.width() - size - 3 * pad, size)
    write(painter, _band(title, 0.12, 0.88), group_name(group), colors.text, True)
    room = card.adjusted(pad // 2, size + 3 * pad // 2, -pad // 2, -pad // 2)
    for seen, cell in zip(group, _grid(room, len(group), 1.6), strict=True):
        gap = min(cell.height(), cell.width()) // 24 + 1
        tile = cell.adjusted(gap, gap, -gap, -gap)
        _paint_frame(painter, tile, seen.acting, 2 * gap)
        write(
            painter,
            _band(tile, 0, 0.58),
            ("▶" if seen.acting else "") + (seen.number or "1"),
            colors.text,
            True,
        )
        _paint_health(painter, _band(tile, 0.58, 0.67).adjusted(2 * gap, 0, -2 * gap, 0), seen)
        conditions, ink = _conditions(seen, brief=True)
        foot = _band(tile, 0.7, 0.96)
        foot.setHeight(min(foot.height(), tile.width() // 4))  # or long words would be cut short
        write(painter, foot, conditions or health_words(seen), ink)


def _paint_token(painter: QPainter, rect: QRect, seen: VisibleCombatant, pictures: Pictures) -> None:
    colors, size = theme.colors(), max(1, rect.width())
    if seen.acting:
        painting.box(painter, rect.adjusted(-3, -3, 3, 3), colors.accent, radius=size / 4)
    painter.setOpacity(1 if seen.is_active else 0.35)
    painting.portrait(painter, rect, pictures(seen, size), seen.is_friend)
    painter.setOpacity(1)
    if seen.number and seen.portrait_id:  # a picture of initials already has the number in it
        badge = rect.adjusted(size // 2, size // 2, 0, 0)
        painting.box(painter, badge, colors.card, colors.edge, size / 4)
        write(painter, badge, seen.number, colors.text, True)
