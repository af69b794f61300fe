"""The roster's table, and how its rows look."""

from collections.abc import Collection

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QRect, Qt
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from rolecall.library.storage.roster_rows import RosterRow
from rolecall.model import Chip
from rolecall_gui import theme
from rolecall_gui.roster.model import HEALTH, KIND, NAME, PLAYER, RosterModel
from rolecall_gui.widgets import painting
from rolecall_gui.widgets.picker import Index
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace


class _RosterRowPainter(QStyledItemDelegate):
    def __init__(self, workspace: Workspace, model: RosterModel, parent: QTableView) -> None:
        super().__init__(parent)
        self._workspace, self._model = workspace, model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, colors, rect = self._model.rows[index.row()], theme.colors(), option.rect.adjusted(6, 0, -6, 0)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, colors.tint)
        if row.state != "active":
            painter.setOpacity(0.6)
        if index.column() == NAME:
            self._paint_name(painter, rect, row)
        elif index.column() == HEALTH:
            top, bottom = painting.halves(rect)
            painting.text(painter, top, row.health.text, colors.muted, 0.92)
            painting.health_bar(painter, bottom, row.health)
        else:
            painting.text(painter, rect, index.data(), colors.muted)
        painter.restore()

    def _paint_name(self, painter: QPainter, rect: QRect, row: RosterRow) -> None:
        colors, size = theme.colors(), rect.height() - 10
        picture = self._workspace.thumbnail(row.portrait_id, row.name)(size)
        painter.drawPixmap(QRect(rect.x(), rect.y() + 5, size, size), picture)
        top, bottom = painting.halves(rect.adjusted(size + 9, 0, 0, 0))
        left = top.x() + painting.text(painter, top, row.name, colors.text, bold=True) + 8
        for chip, place in painting.chip_places(map(Chip, row.tags), top.width()):
            if not place.y() and left + place.right() <= top.right():
                painting.chip(painter, place.translated(left, top.y() - 1), chip)
        painting.text(painter, bottom.translated(0, 1), row.headline, colors.muted, 0.92)


class RosterTable(QTableView):
    def __init__(self, workspace: Workspace, model: RosterModel) -> None:
        super().__init__()
        self._model = model
        self.setAccessibleName(tr("Roster"))
        self.setModel(model)
        self.setItemDelegate(_RosterRowPainter(workspace, model, self))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setDefaultAlignment(painting.LEFT)
        header.setHighlightSections(False)
        header.setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        header.setSortIndicator(KIND, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)
        theme.text_size.changed.connect(self._measure)
        self._measure()

    def _measure(self) -> None:
        """Sizes the rows and columns to suit the text."""
        self.verticalHeader().setDefaultSectionSize(2 * painting.line_height() + 18)
        for place, width in ((PLAYER, 66), (KIND, 58), (HEALTH, 80)):
            self.horizontalHeader().resizeSection(place, painting.scaled(width))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setColumnHidden(PLAYER, self.width() < painting.scaled(400))  # the name matters more
        self.setColumnHidden(KIND, self.width() < painting.scaled(320))
        super().resizeEvent(event)

    def selected(self) -> list[RosterRow]:
        """Returns the selected rows, from the top down."""
        selection = self.selectionModel().selection()
        spans = sorted((span.top(), span.bottom()) for span in map(selection.at, range(selection.count())))
        places = dict.fromkeys(place for top, bottom in spans for place in range(top, bottom + 1))
        return [self._model.rows[place] for place in places]

    def select(self, ids: Collection[str]) -> None:
        """Selects exactly the rows of these characters."""
        model, selection = self._model, QItemSelection()
        places = [place for place, row in enumerate(model.rows) if row.id in ids]
        start = 0
        for end, place in enumerate(places, 1):
            if end == len(places) or places[end] != place + 1:
                selection.select(model.index(places[start], NAME), model.index(place, HEALTH))
                start = end
        if places:
            flag = QItemSelectionModel.SelectionFlag.NoUpdate
            self.selectionModel().setCurrentIndex(model.index(places[0], NAME), flag)
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
