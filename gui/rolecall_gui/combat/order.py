"""The order of play: a card for each combatant, to drag or to move by key."""

from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractListModel, QRect, QSize, Qt, Signal
from PySide6.QtGui import QDragMoveEvent, QDropEvent, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from rolecall.fight.state import AnyCombatant
from rolecall.model import Chip, Health
from rolecall_gui import theme
from rolecall_gui.widgets import painting
from rolecall_gui.widgets.picker import ROOT, Index
from rolecall_gui.widgets.text import tooltip, tr
from rolecall_gui.workspace import Workspace


@dataclass(frozen=True)
class OrderRow:
    combatant: AnyCombatant
    health: Health
    headline: str
    chips: list[Chip]
    band: str  # set on the first of each band
    acting: bool
    acted: bool
    is_active: bool


class _Model(QAbstractListModel):
    places: tuple[OrderRow, ...] = ()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.places)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return (
            super().flags(index) | Qt.ItemFlag.ItemIsDragEnabled
            if index.isValid()
            else Qt.ItemFlag.ItemIsDropEnabled
        )

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        place = self.places[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return place.combatant.name
        if role in (Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleDescriptionRole):
            chips = (f"{chip.text}. {chip.detail}" for chip in place.chips)
            words = "\n".join([f"{place.combatant.side}, {place.health.text}", place.headline, *chips])
            return (
                tooltip(f"{place.combatant.name}\n{words}") if role == Qt.ItemDataRole.ToolTipRole else words
            )
        return None


class _Delegate(QStyledItemDelegate):
    def __init__(self, workspace: Workspace, model: _Model, view: QListView) -> None:
        super().__init__(view)
        self._workspace, self._model, self._view = workspace, model, view

    def _portrait_size(self) -> int:
        return 2 * painting.line_height() + 6

    def _chips(self, place: OrderRow) -> list[tuple[Chip, QRect]]:
        return painting.chip_places(place.chips, self._view.viewport().width() - self._portrait_size() - 26)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        place = self._model.places[index.row()]
        chips = self._chips(place)
        band = painting.line_height() + 8 if place.band else 0
        return QSize(100, band + self._portrait_size() + 16 + (chips[-1][1].bottom() + 2 if chips else 0))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        place, colors, card = (
            self._model.places[index.row()],
            theme.colors(),
            option.rect.adjusted(0, 2, -2, -2),
        )
        who, size, line = place.combatant, self._portrait_size(), painting.line_height()
        painter.save()
        if place.band:
            painting.text(
                painter,
                QRect(card.x() + 4, card.y(), card.width(), line + 6),
                place.band,
                colors.accent,
                0.92,
                True,
            )
            card.setTop(card.y() + line + 8)
        selected = option.state & QStyle.StateFlag.State_Selected
        outline = colors.accent if place.acting else colors.faint if selected else colors.line
        painting.box(painter, card, colors.tint if place.acting else colors.card, outline, 8)
        painter.setOpacity(1 if place.is_active and not who.hidden else 0.55)
        picture = self._workspace.thumbnail(who.portrait_id, who.name)(size)
        painter.drawPixmap(QRect(card.x() + 6, card.y() + 6, size, size), picture)
        top, bottom = painting.halves(
            QRect(card.x() + size + 14, card.y() + 6, card.width() - size - 22, size)
        )
        mark = "▶ " if place.acting else "✓ " if place.acted and place.is_active else ""
        side = QRect(top.right() - top.width() // 2, top.y(), top.width() // 2, top.height())
        wide = painting.text(painter, side, mark + who.side, colors.muted, 0.9, align=painting.RIGHT)
        painting.text(painter, top.adjusted(0, 0, -wide - 6, 0), who.name, colors.text, bold=True)
        wide = painting.text(painter, bottom, place.health.text, colors.muted, 0.9, align=painting.RIGHT)
        painting.health_bar(
            painter, bottom.adjusted(0, 0, -max(wide + 8, painting.scaled(64)), 0), place.health
        )
        painter.setOpacity(1)
        for chip, rect in self._chips(place):
            painting.chip(painter, rect.translated(top.x(), card.y() + size + 7), chip)
        painter.restore()


class OrderList(QListView):
    """`reordered` carries the new order, as a tuple of ids."""

    reordered = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setAccessibleName(tr("Order of play"))
        self._model = _Model(self)
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(workspace, self._model, self))
        self.setDragDropMode(QListView.DragDropMode.DragDrop)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    @property
    def places(self) -> tuple[OrderRow, ...]:
        return self._model.places

    @property
    def selected(self) -> AnyCombatant | None:
        index = self.currentIndex()
        return self.places[index.row()].combatant if index.isValid() else None

    def show_places(self, places: tuple[OrderRow, ...]) -> None:
        """The selection follows the turn, unless the GM is working in this list."""
        kept, scrolled = self.selected, self.verticalScrollBar().value()
        self._model.beginResetModel()
        self._model.places = places
        self._model.endResetModel()
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        same = [row for row, place in enumerate(places) if kept and place.combatant.id == kept.id]
        acting = [row for row, place in enumerate(places) if place.acting]
        self.setCurrentIndex(self._model.index([*(same if self.hasFocus() else ()), *acting, *same, 0][0]))

    def shift(self, step: int) -> None:
        self.setFocus()
        self._move_to(self.currentIndex().row() + step)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)
        event.setAccepted(event.source() is self)

    def dropEvent(self, event: QDropEvent) -> None:
        under = self.indexAt(event.position().toPoint())
        self._move_to(under.row() if under.isValid() else len(self.places) - 1)
        self.stopAutoScroll()
        self.setState(QListView.State.NoState)

    def _move_to(self, row: int) -> None:
        order = [place.combatant.id for place in self.places]
        if 0 <= row < len(order) and self.selected and row != self.currentIndex().row():
            order.insert(row, order.pop(self.currentIndex().row()))
            self.reordered.emit(tuple(order))
