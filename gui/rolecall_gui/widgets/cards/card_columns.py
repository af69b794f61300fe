"""A layout that deals cards into as many columns as there is room for."""

from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QWidget

from rolecall_gui.widgets.layout import column
from rolecall_gui.widgets.painting import scaled

GAP = 6
_NARROWEST = 480  # of a column, at the usual text size
_MOST_COLUMNS = 4
_DEEPEST = 6  # how many layouts lie inside one another on a sheet

Deal = list[list[QWidget]]  # the cards of each column


def finish_layouts() -> None:
    """Carries out every layout that is waiting. Qt would do one level at a time, and repaint after each."""
    for _ in range(_DEEPEST):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def _is_put_away(card: QWidget) -> bool:
    """Returns whether the card was hidden on purpose, and is not merely waiting to be shown."""
    return card.isHidden() and card.testAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide)


def _height(card: QWidget, width: int) -> int:
    if _is_put_away(card):
        return 0
    return GAP + (card.heightForWidth(width) if card.hasHeightForWidth() else card.sizeHint().height())


def _least_width(deal: Deal) -> int:
    widths = ([card.minimumSizeHint().width() for card in cards if not _is_put_away(card)] for cards in deal)
    return sum(max(each, default=0) + GAP for each in widths) - GAP


def _dealt(
    cards: Sequence[QWidget], extras: Sequence[QWidget], heights: Mapping[QWidget, int], count: int
) -> Deal:
    """Cuts `cards` into the most even columns, in order. Each extra then joins the shortest column."""

    def height(pile: Sequence[QWidget]) -> int:
        return sum(heights[card] for card in pile)

    cuts = combinations(range(1, max(len(cards) + 1, count)), count - 1)
    deals = ([list(cards[start:end]) for start, end in pairwise((0, *cut, len(cards)))] for cut in cuts)
    deal = min(deals, key=lambda each: sorted(map(height, each), reverse=True))
    for card in extras:
        min(deal, key=height).append(card)
    return deal


class CardColumns(QHBoxLayout):
    """Holds cards in reading order. They are one column until `arrange` is given the room for more.

    Cards move only when it is called, so none jumps to another column while it is being used.
    """

    def __init__(self, *cards: QWidget) -> None:
        super().__init__()
        self.setContentsMargins(0, 0, 0, 0)
        self.setSpacing(GAP)
        self._cards = cards
        self._columns: list[QBoxLayout] = []
        self._deal: Deal = []
        self._place([list(cards)])

    @property
    def column_count(self) -> int:
        return len(self._deal)

    def holds(self, card: QWidget) -> bool:
        return card.parentWidget() is self.parentWidget()

    def arrange(self, width: int, extras: Sequence[QWidget] = (), filler: QWidget | None = None) -> None:
        """Deals the cards into columns across `width`, and then the `extras`, which it takes from any others.

        `filler` is the card that takes up the spare height of its column.
        """
        newcomers = [card for card in extras if not self.holds(card)]
        for card in newcomers:
            shown = not _is_put_away(card)
            card.setParent(self.parentWidget())
            card.setVisible(shown)
        deal = self._best_deal(width, extras)
        if newcomers or deal != self._deal:
            self._place(deal, filler)

    def _best_deal(self, width: int, extras: Sequence[QWidget]) -> Deal:
        for count in range(min(_MOST_COLUMNS, width // scaled(_NARROWEST)), 1, -1):
            finish_layouts()  # or the heights are stale
            heights = {card: _height(card, width // count - GAP) for card in (*self._cards, *extras)}
            if _least_width(deal := _dealt(self._cards, extras, heights, count)) <= width:
                return deal
        return [[*self._cards, *extras]]

    def _place(self, deal: Deal, filler: QWidget | None = None) -> None:
        for each, cards in zip(self._columns, self._deal, strict=False):
            for card in cards:
                each.removeWidget(card)  # not takeAt, after which Qt would go on using the card's old height
            each.takeAt(0)  # the space under the cards
        self._deal = deal
        while len(self._columns) < len(deal):
            self._columns.append(column(gap=GAP))
            self.addLayout(self._columns[-1])
        for place, each in enumerate(self._columns):
            cards = deal[place] if place < len(deal) else []
            for card in cards:
                each.addWidget(card, int(card is filler))
            if place < len(deal):
                each.addStretch(int(filler not in cards))
            self.setStretch(place, int(bool(cards)))
        if page := self.parentWidget():
            self.activate()
            page.updateGeometry()  # or a scroll area would keep the size of the last deal
