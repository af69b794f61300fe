"""The chances of each outcome, as one bar with its figures."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rolecall.text import percent
from rolecall_gui import theme
from rolecall_gui.widgets import painting

Share = tuple[str, float, str]  # a label, its chance, and the name of a colour in the theme


class OddsBar(QWidget):
    shares: tuple[Share, ...] = ()

    def show_odds(self, *shares: Share) -> None:
        self.shares = shares
        self.setAccessibleName(", ".join(f"{name} {percent(chance)}" for name, chance, _ in shares))
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(120, painting.line_height() + 16)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, line, done = theme.colors(), painting.line_height(), 0.0
        with QPainter(self) as painter:
            cell = self.width() // max(1, len(self.shares))
            for place, (name, chance, color) in enumerate(self.shares):
                left, right = round(done * self.width()), round((done + chance) * self.width())
                done += chance
                if chance:
                    painting.box(
                        painter,
                        QRect(left, line + 6, max(3, right - left - 1), 9),
                        getattr(colors, color),
                        radius=4,
                    )
                align = (
                    painting.CENTRE
                    if 0 < place < len(self.shares) - 1
                    else painting.RIGHT
                    if place
                    else painting.LEFT
                )
                ink = colors.muted if color == "faint" else getattr(colors, color)
                painting.text(
                    painter,
                    QRect(place * cell, 0, cell, line + 4),
                    f"{name} {percent(chance)}",
                    ink,
                    1.05,
                    True,
                    align,
                )
