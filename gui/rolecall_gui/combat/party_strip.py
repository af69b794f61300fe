"""The party's health on one line, for when the order of play is too long to show it all."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rolecall.model import Health
from rolecall_gui import theme
from rolecall_gui.widgets import painting
from rolecall_gui.widgets.text import tr


class PartyStrip(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("The party's health"))
        self.party: list[tuple[str, Health]] = []

    def show_party(self, party: list[tuple[str, Health]]) -> None:
        self.party = party
        self.setAccessibleDescription(", ".join(f"{name} {health.text}" for name, health in party))
        self.setVisible(bool(party))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, wide = theme.colors(), min(painting.scaled(140), self.width() // max(1, len(self.party)))
        with QPainter(self) as painter:
            for place, (name, health) in enumerate(self.party):
                top, bottom = painting.halves(QRect(place * wide, 0, wide - 10, self.height()))
                figures = f"{health.now}/{health.most}"
                used = painting.text(painter, top, figures, colors.muted, 0.85, align=painting.RIGHT)
                painting.text(painter, top.adjusted(0, 0, -used - 4, 0), name, colors.text, 0.9, True)
                painting.health_bar(painter, bottom.translated(0, -4), health)
