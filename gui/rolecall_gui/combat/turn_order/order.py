"""The order of play: a list in which to select combatants, and to drag them or move them by key."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QItemSelection, QItemSelectionModel, QRect, QSize, Qt, Signal
from PySide6.QtGui import QDragMoveEvent, QDropEvent, QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from rolecall.fight.state import AnyCombatant
from rolecall_gui import theme
from rolecall_gui.combat.turn_order.order_rows import OrderRow, RowLayout, paint_row
from rolecall_gui.widgets import painting
from rolecall_gui.widgets.picker import ROOT, Index
from rolecall_gui.widgets.text import tooltip, tr
from rolecall_gui.workspace import Workspace

_ROLES = Qt.ItemDataRole


class _Model(QAbstractListModel):
    rows: tuple[OrderRow, ...] = ()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.ItemIsDropEnabled
        return super().flags(index) | Qt.ItemFlag.ItemIsDragEnabled

    def data(self, index: Index, role: int = _ROLES.DisplayRole) -> Any:
        row = self.rows[index.row()]
        if role == _ROLES.DisplayRole:
            return row.title
        if role == _ROLES.ToolTipRole:
            return tooltip(row.description)
        return row.description if role == _ROLES.AccessibleDescriptionRole else None


class _OrderRowPainter(QStyledItemDelegate):
    def __init__(self, workspace: Workspace, view: "OrderList") -> None:
        super().__init__(view)
        self._workspace, self._view = workspace, view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, self._view.layout_of(self._view.rows[index.row()]).height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, row = self._view, self._view.rows[index.row()]
        portrait_id = row.members[0].combatant.portrait_id if row.members else None
        chosen = {each.id for each in view.selected}
        paint_row(
            painter, option.rect, row, view.tight, chosen, self._workspace.thumbnail(portrait_id, row.title)
        )
        if option.state & QStyle.StateFlag.State_HasFocus and not row.members:
            painting.box(painter, option.rect.adjusted(0, 0, -2, -2), outline=theme.colors().accent)


class OrderList(QListView):
    """Shows the order of play.

    A click selects a row's combatants, or on a pip only that copy. Left and Right go through the pips.

    `reordered` carries the new order as a tuple of ids. `fold_toggled` is a click on the row of the fallen.
    """

    reordered = Signal(object)
    selection_changed = Signal()
    fold_toggled = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setAccessibleName(tr("Order of play"))
        self.tight = False  # whether the rows are cut to one line, so that they fit
        self._full_height = 0  # of all the rows
        self._order: tuple[int, ...] = ()
        self._pips: set[int] = set()  # where only some of a selected group are meant
        self._model = _Model(self)
        self.setModel(self._model)
        self.setItemDelegate(_OrderRowPainter(workspace, self))
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QListView.DragDropMode.DragDrop)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.selectionModel().selectionChanged.connect(self._announce)

    @property
    def rows(self) -> tuple[OrderRow, ...]:
        return self._model.rows

    @property
    def selected(self) -> list[AnyCombatant]:
        found = []
        for place in sorted(index.row() for index in self.selectedIndexes()):
            everyone = [each.combatant for each in self.rows[place].members]
            found += [each for each in everyone if each.id in self._pips] or everyone
        return found

    @property
    def overflows(self) -> bool:
        return self._full_height > self.viewport().height()

    def layout_of(self, row: OrderRow) -> RowLayout:
        return RowLayout(row, self.viewport().width(), self.tight)

    def show_rows(self, rows: tuple[OrderRow, ...], order: tuple[int, ...]) -> None:
        """Replaces the rows, keeps the same combatants selected, and scrolls to whoever is acting."""
        kept, scrolled = [each.id for each in self.selected], self.verticalScrollBar().value()
        self._model.beginResetModel()
        self._model.rows, self._order = rows, order
        self._model.endResetModel()
        self._fit()
        self.verticalScrollBar().setValue(scrolled)
        self.select(kept)
        for place, row in enumerate(rows):
            if not kept and any(each.acting for each in row.members):
                self.selectionModel().setCurrentIndex(
                    self._model.index(place), QItemSelectionModel.SelectionFlag.NoUpdate
                )
                self.scrollTo(self._model.index(place))

    def select(self, ids: Sequence[int]) -> None:
        self._pips, selection, flags = set(ids), QItemSelection(), QItemSelectionModel.SelectionFlag
        for place, row in enumerate(self.rows):
            if any(each.combatant.id in self._pips for each in row.members):
                selection.select(self._model.index(place), self._model.index(place))
                self.selectionModel().setCurrentIndex(self._model.index(place), flags.NoUpdate)
        self.selectionModel().select(selection, flags.ClearAndSelect)
        self._announce()

    def pip_rect(self, who: int) -> QRect | None:
        """Returns where a copy's pip is in the viewport."""
        for place, row in enumerate(self.rows):
            corner = self.visualRect(self._model.index(place)).topLeft()
            for pip, member in zip(self.layout_of(row).pips, row.members, strict=False):
                if member.combatant.id == who:
                    return pip.translated(corner)
        return None

    def shift(self, step: int) -> None:
        self.setFocus()
        self._move_to(self.currentIndex().row() + step)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()
        self._announce()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, before = event.position().toPoint(), [each.id for each in self.selected]
        index = self.indexAt(point)
        row = self.rows[index.row()] if index.isValid() else OrderRow("")
        ids = [each.combatant.id for each in row.members]
        pip = next((who for who in ids if (rect := self.pip_rect(who)) and rect.contains(point)), None)
        if index.isValid() and not ids:
            self.fold_toggled.emit()
        elif event.button() == Qt.MouseButton.RightButton and set(before) & set([pip] if pip else ids):
            return  # the menu is for all who are selected
        elif pip:
            adding = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            self.setFocus()
            self.select(list(set(before) ^ {pip}) if adding else [pip])
        else:
            self._pips -= set(ids)
            super().mousePressEvent(event)
            self._announce()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if not any((rect := self.pip_rect(who)) and rect.contains(point) for who in self._order):
            super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index, key = self.currentIndex(), event.key()
        ids = [each.combatant.id for each in self.rows[index.row()].members] if index.isValid() else []
        if key in (Qt.Key.Key_Left, Qt.Key.Key_Right) and len(ids) > 1:
            choices = [ids, *([who] for who in ids)]
            now = [each.id for each in self.selected if each.id in ids]
            place = choices.index(now) if now in choices else 0
            self.select(choices[(place + (1 if key == Qt.Key.Key_Right else -1)) % len(choices)])
        elif key == Qt.Key.Key_Space and index.isValid() and not ids:
            self.fold_toggled.emit()
        else:
            self._pips = set() if key in (Qt.Key.Key_Up, Qt.Key.Key_Down) else self._pips
            super().keyPressEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)
        event.setAccepted(event.source() is self)

    def dropEvent(self, event: QDropEvent) -> None:
        under = self.indexAt(event.position().toPoint())
        self._move_to(under.row() if under.isValid() else len(self.rows) - 1)
        self.stopAutoScroll()
        self.setState(QListView.State.NoState)

    def _announce(self) -> None:
        self.viewport().update()
        self.selection_changed.emit()

    def _height(self) -> int:
        return sum(self.layout_of(row).height for row in self.rows)

    def _fit(self) -> None:
        self.tight = False
        self._full_height = self._height()
        if self.overflows:
            self.tight = True
            self._full_height = self._height()
        self.doItemsLayout()

    def _move_to(self, place: int) -> None:
        """Moves the current row's combatants to just before, or just after, those of the row at `place`."""
        start = self.currentIndex().row()
        if not (0 <= place < len(self.rows) and start >= 0 and place != start):
            return
        moved, passed = ([each.combatant.id for each in self.rows[at].members] for at in (start, place))
        order = [who for who in self._order if who not in moved]
        if moved and passed:
            at = order.index(passed[0]) if place < start else order.index(passed[-1]) + 1
            self.select(moved)
            self.reordered.emit((*order[:at], *moved, *order[at:]))
