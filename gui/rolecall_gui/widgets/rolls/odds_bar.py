"""The chances of each outcome, as one bar with its figures.

Odds reach the screen only through an OddsBar or `if_odds`, so that a campaign can hide them all.
"""

from collections.abc import Callable

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rolecall.gamekit.house_rules import ODDS
from rolecall.model import Campaign
from rolecall.packs.rules import AnyRules
from rolecall.text import percent
from rolecall_gui import theme
from rolecall_gui.widgets import painting

Share = tuple[str, float, str]  # a label, its chance, and the name of a colour in the theme


def odds_shown(source: AnyRules | Campaign) -> bool:
    """Returns whether the campaign's options allow odds to be shown."""
    return source.options.get(ODDS.key) != "hidden"


def if_odds(rules: AnyRules, words: str) -> str:
    """Returns `words` if the campaign shows odds, and "" if it hides them."""
    return words if odds_shown(rules) else ""


class OddsBar(QWidget):
    """A bar that is divided by the chance of each outcome. It is hidden if the campaign hides odds."""

    shares: tuple[Share, ...] = ()

    def __init__(self, rules: Callable[[], AnyRules]) -> None:
        super().__init__()
        self._rules = rules

    def show_odds(self, *shares: Share) -> None:
        self.shares = shares if odds_shown(self._rules()) else ()
        self.setVisible(bool(self.shares))
        self.setAccessibleName(", ".join(f"{name} {percent(chance)}" for name, chance, _ in self.shares))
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
                text_color = colors.muted if color == "faint" else getattr(colors, color)
                painting.text(
                    painter,
                    QRect(place * cell, 0, cell, line + 4),
                    f"{name} {percent(chance)}",
                    text_color,
                    1.05,
                    True,
                    align,
                )
