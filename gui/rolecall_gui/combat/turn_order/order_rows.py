"""The rows of the order of play, and how they are painted. Copies of one foe share a row, with a pip each."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPixmap

from rolecall.fight.state import AnyCombatant
from rolecall.model import Chip, Health
from rolecall.structs import replace
from rolecall_gui import theme
from rolecall_gui.widgets import painting

_STRIPE = 3


@dataclass(frozen=True)
class OrderMember:
    """A combatant as the order of play shows them."""

    combatant: AnyCombatant
    health: Health
    chips: list[Chip]
    acting: bool
    acted: bool
    is_active: bool


@dataclass(frozen=True)
class OrderRow:
    """One combatant or one group. A row with no members is the fold that holds the fallen."""

    title: str
    members: tuple[OrderMember, ...] = ()
    friend: bool = False
    band: str = ""  # set on the first row of each band
    headline: str = ""

    @property
    def is_group(self) -> bool:
        return len(self.members) > 1

    @property
    def chips(self) -> list[Chip]:
        """A group's chips are each given once, after the numbers of those who have it, unless all do."""
        if not self.is_group:
            return [chip for each in self.members for chip in each.chips]
        holders: dict[Chip, list[str]] = {}
        for each in self.members:
            for chip in each.chips:
                holders.setdefault(chip, []).append(pip_number(each))
        return [
            chip
            if len(numbers) == len(self.members)
            else replace(chip, text=f"{','.join(numbers)}: {chip.text}")
            for chip, numbers in holders.items()
        ]

    @property
    def description(self) -> str:
        lines = [f"{each.combatant.name}: {each.health.text}" for each in self.members]
        sides = [each.combatant.side for each in self.members[:1]]
        chips = (f"{chip.text}. {chip.detail}" for chip in self.chips)
        return "\n".join(filter(None, [*lines, *sides, self.headline, *chips]))


def pip_number(member: OrderMember) -> str:
    return painting.copy_number(member.combatant.name) or "1"


class RowLayout:
    """Where the parts of a row go, from its top left corner. A `tight` row takes one line where it can."""

    def __init__(self, row: OrderRow, width: int, tight: bool) -> None:
        line = painting.line_height()
        self.top = line + (2 if tight else 6) if row.band else 0
        self.size = line + 4 if tight or not row.members else 2 * line
        self.left, y = self.size + _STRIPE + 12, self.top + self.size + (3 if tight else 7)
        room, pip = width - self.left - 6, line + 9
        self.pips: list[QRect] = []
        if row.is_group:
            across, first = max(1, room // (pip + 2)), self.top + line + 7
            for place in range(len(row.members)):
                spot = self.left + place % across * (pip + 2), first + place // across * (pip + 2)
                self.pips.append(QRect(*spot, pip, pip))
            y = self.pips[-1].bottom() + 4
        chips = [] if tight and not row.is_group else painting.chip_places(row.chips, room)
        self.chips = [(chip, rect.translated(self.left, y - 1)) for chip, rect in chips]
        self.height = (self.chips[-1][1].bottom() + 4 if chips else y) + 3


def paint_row(
    painter: QPainter,
    rect: QRect,
    row: OrderRow,
    tight: bool,
    selected: Collection[int],
    picture: Callable[[int], QPixmap],
) -> None:
    colors, line, layout = theme.colors(), painting.line_height(), RowLayout(row, rect.width(), tight)
    painter.save()
    painter.translate(rect.topLeft())
    if row.band:
        painting.text(painter, QRect(4, 0, rect.width(), layout.top), row.band, colors.accent, 0.92, True)
    card = QRect(0, layout.top, rect.width() - 2, layout.height - layout.top - 3)
    if not row.members:
        painting.text(painter, card.adjusted(4, 0, 0, 0), row.title, colors.muted, 0.92, True)
        painter.restore()
        return
    first, acting = row.members[0], any(each.acting for each in row.members)
    chosen = all(each.combatant.id in selected for each in row.members)
    outline = colors.text if chosen else colors.accent if acting else colors.line
    painting.box(painter, card, colors.tint if acting else colors.warm if chosen else colors.card, outline, 6)
    stripe = QRect(3, card.y() + 4, _STRIPE, card.height() - 8)
    painting.box(painter, stripe, colors.good if row.friend else colors.harm, radius=1.5)
    painter.setOpacity(1 if first.is_active and not first.combatant.hidden else 0.55)
    face = QRect(_STRIPE + 6, card.y() + (1 if tight else 3), layout.size, layout.size)
    painting.portrait(painter, face, picture(layout.size), row.friend)
    words = QRect(layout.left, card.y() + 3, card.width() - layout.left - 7, line)
    done = all(each.acted and each.is_active for each in row.members)
    title = ("▶ " if acting else "✓ " if done else "") + row.title
    figures = f"×{len(row.members)}" if row.is_group else first.health.text
    if tight and not row.is_group:
        _paint_one_line(painter, words, title, first)
    else:
        wide = painting.text(painter, words, figures, colors.muted, 0.9, align=painting.RIGHT)
        ink = colors.muted if done else colors.text
        painting.text(painter, words.adjusted(0, 0, -wide - 6, 0), title, ink, bold=True)
        if not row.is_group:
            painting.health_bar(painter, words.translated(0, line), first.health)
    painter.setOpacity(1)
    for pip, member in zip(layout.pips, row.members, strict=False):
        _paint_pip(painter, pip, member, member.combatant.id in selected)
    for chip, place in layout.chips:
        painting.chip(painter, place, chip)
    painter.restore()


def _paint_one_line(painter: QPainter, words: QRect, title: str, member: OrderMember) -> None:
    colors, words = theme.colors(), painting.health_cell(painter, words, member.health)
    used = painting.text(painter, words, title, colors.text, bold=True)
    ink = colors.harm if any(chip.bad for chip in member.chips) else colors.muted
    painting.text(
        painter, words.adjusted(used + 6, 0, 0, 0), ", ".join(c.text for c in member.chips), ink, 0.85
    )


def _paint_pip(painter: QPainter, pip: QRect, member: OrderMember, selected: bool) -> None:
    """Paints one copy's number over its health."""
    colors = theme.colors()
    outline = colors.text if selected else colors.accent if member.acting else colors.edge
    painting.box(
        painter,
        pip,
        colors.primary if member.acting else colors.warm if selected else colors.card,
        outline,
        4,
    )
    ink = "#ffffff" if member.acting else colors.faint if member.acted else colors.text
    painting.text(painter, pip.adjusted(0, -2, 0, -4), pip_number(member), ink, 0.88, True, painting.CENTRE)
    painting.health_bar(painter, QRect(pip.x() + 3, pip.bottom() - 6, pip.width() - 6, 4), member.health, 3)
