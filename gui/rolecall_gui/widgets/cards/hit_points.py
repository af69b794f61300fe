"""Hit points on a sheet: the bar and the two numbers."""

from collections.abc import Callable

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rolecall.figures import Figure
from rolecall.model import Health
from rolecall_gui.widgets import painting
from rolecall_gui.widgets.cards.figures import FigureTile, SetByHand
from rolecall_gui.widgets.controls import Number, label
from rolecall_gui.widgets.layout import holder, row
from rolecall_gui.widgets.text import tr


class HealthBar(QWidget):
    health = Health(0, 0, "")

    def minimumSizeHint(self) -> QSize:
        return QSize(60, 12)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painting.health_bar(painter, self.rect(), self.health)


class HitPoints(QWidget):
    """Shows and edits hit points."""

    def __init__(self, set_hp: Callable[[int], object], by_hand: SetByHand) -> None:
        super().__init__()
        self.now, self._bar = Number(tr("Current HP"), 0, 9999), HealthBar()
        self.now.changed.connect(set_hp)
        self.most = FigureTile("HP", tr("MAX HP"), by_hand)
        self._rest = holder(row(label(tr("HP")), self.now, (self._bar, 1)))
        self.setLayout(row(self.most, (self._rest, 100), None, gap=10))

    def show_hp(self, now: int, most: Figure, overridden: bool, unrolled: str = "", footer: str = "") -> None:
        """Shows the hit points. If the maximum has not been rolled, pass its dice as `unrolled`."""
        self.most.show_figure(most, overridden, tr("per copy") if unrolled else "", unrolled, footer)
        if (now, most.value) != (
            self.now.value(),
            self.now.maximum(),
        ):  # or it would wipe what is being typed
            self.now.blockSignals(True)
            self.now.setMaximum(most.value)
            self.now.blockSignals(False)
            self.now.show_value(now)
        self._bar.health = Health(now, most.value, "")
        self._bar.update()
        self._rest.setVisible(not unrolled)
