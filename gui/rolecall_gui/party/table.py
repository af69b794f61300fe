"""The party's table: how its cells look, and what clicks and keys do in it."""

from PySide6.QtCore import QAbstractItemModel, QModelIndex, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from rolecall.gamekit import purses
from rolecall_gui import theme
from rolecall_gui.party.model import PartyModel
from rolecall_gui.widgets import painting
from rolecall_gui.widgets.balance import BalanceField
from rolecall_gui.widgets.picker import Index
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace

_TICK_ROOM = 30  # pixels at the left of a name, in which a click ticks it
_PADDING = 6
_ROOM_FOR_A_NAME = 100  # pixels: the portrait is left out where it would leave less
_ELASTIC = 16  # digits, from which a column stretches and shrinks with the table


class _PartyCellPainter(QStyledItemDelegate):
    """Paints the cells, and edits money in a BalanceField."""

    paid = Signal(str, str, int)

    def __init__(self, workspace: Workspace, model: PartyModel, parent: QTableView) -> None:
        super().__init__(parent)
        self._workspace, self._model = workspace, model
        self._balance = 0  # when the open editor was last stored

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        who, key = self._model.rows[index.row()]
        self._balance = self._model.member(index.row()).money or 0
        editor = BalanceField(
            tr("{} of {}").format(purses.currency(self._workspace.library.games[key]), who.name),
            value=self._balance,
        )
        editor.setParent(parent)
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """Does nothing, since the editor starts with its balance, and a refresh must not wipe the typing."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, BalanceField)
        editor.commit()
        change, self._balance = editor.value() - self._balance, editor.value()
        if change:
            who, key = self._model.rows[index.row()]
            self.paid.emit(who.id, key, change)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, column, colors = index.row(), self._model.columns[index.column()], theme.colors()
        rect, words = option.rect.adjusted(_PADDING, 0, -_PADDING, 0), index.data()
        painter.save()
        painter.setClipRect(option.rect)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(colors.tint))
        painter.fillRect(option.rect.adjusted(0, option.rect.height() - 1, 0, 0), QColor(colors.line))
        if option.state & QStyle.StateFlag.State_HasFocus:
            painting.box(painter, option.rect.adjusted(0, 0, 0, -1), outline=colors.accent, radius=4)
        top, bottom = painting.halves(rect)
        if column.kind == "name":
            self._paint_name(painter, rect, row)
        elif column.kind == "health" and words:
            painting.text(painter, top, words, colors.text, 0.92)
            painting.health_bar(painter, bottom, self._model.member(row).health)
        elif column.kind == "test" and (tested := self._model.result(row)):
            painting.text(painter, top, words, colors.good if tested.passed else colors.harm, bold=True)
            roll = tested.result.rolls[0]
            faces = ", ".join(str(die.face) for die in roll.dice)
            painting.text(painter, bottom, f"{roll.label}: {faces}", colors.muted, 0.92)
        elif column.kind == "level" and words:
            pill = QRect(0, 0, rect.width() + 4, painting.line_height() + 8)
            pill.moveCenter(rect.center())
            painting.box(painter, pill, colors.tint, colors.accent)
            painting.text(painter, pill, words, colors.accent, 0.92, True, painting.CENTRE)
        elif column.kind == "conditions":
            self._paint_chips(painter, rect, row)
        else:
            painting.text(painter, rect, words, colors.text, align=column.align)
        painter.restore()

    def _paint_name(self, painter: QPainter, rect: QRect, row: int) -> None:
        (who, key), colors, size = self._model.rows[row], theme.colors(), rect.height() - 10
        painting.tick_box(painter, QPoint(rect.x() + 9, rect.center().y()), self._model.is_ticked(who))
        rect = rect.adjusted(_TICK_ROOM - 3, 0, 0, 0)
        if rect.width() - size > painting.scaled(_ROOM_FOR_A_NAME):
            face = self._workspace.thumbnail(who.portrait_id, who.name)(size)
            painter.drawPixmap(QRect(rect.x(), rect.y() + 5, size, size), face)
            rect.setLeft(rect.x() + size + 7)
        top, bottom = painting.halves(rect)
        about = [
            self._workspace.library.games[key].title if len(self._model.games) > 1 else "",
            self._model.member(row).headline,
        ]
        painting.text(painter, top, who.name, colors.text, bold=True)
        painting.text(painter, bottom, " · ".join(filter(None, about)), colors.muted, 0.92)

    def _paint_chips(self, painter: QPainter, rect: QRect, row: int) -> None:
        """Paints the chips that fit, and how many more the tooltip has."""
        chips, width = self._model.member(row).chips, rect.width()
        places = painting.chip_places(chips, width)
        if places and places[-1][1].bottom() >= rect.height():
            places = painting.chip_places(chips, width - painting.scaled(22))
        shown = [(chip, place) for chip, place in places if place.bottom() < rect.height()]
        top = rect.y() + (rect.height() - max((place.bottom() for _, place in shown), default=0) - 1) // 2
        for chip, place in shown:
            painting.chip(painter, place.translated(rect.x(), top), chip)
        if more := len(chips) - len(shown):
            painting.text(painter, rect, f"+{more}", theme.colors().muted, 0.92, align=painting.RIGHT)


class PartyTable(QTableView):
    """Shows the party. Each signal starts with a character's id, and the last two go on with a game's."""

    sheet_wanted = Signal(str)
    level_up_wanted = Signal(str, str)
    paid = Signal(str, str, int)  # with the change to their money

    def __init__(self, workspace: Workspace, model: PartyModel) -> None:
        super().__init__()
        self._model = model
        self.setAccessibleName(tr("The party"))
        self.setAccessibleDescription(tr("Space ticks a member, and Enter opens their sheet."))
        self.setModel(model)
        self.setItemDelegate(delegate := _PartyCellPainter(workspace, model, self))
        delegate.paid.connect(self.paid)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setEditTriggers(QTableView.EditTrigger.EditKeyPressed)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setMinimumSectionSize(16)
        self.clicked.connect(self._press_cell)
        model.modelReset.connect(self._fit)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if self._on_tick(event):
            self._toggle(self.indexAt(event.position().toPoint()).row())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if self._on_tick(event):
            self._toggle(index.row())
        elif index.isValid() and event.button() == Qt.MouseButton.LeftButton and not self._is_control(index):
            self.sheet_wanted.emit(self._model.rows[index.row()][0].id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index, enter = self.currentIndex(), event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not index.isValid() or self.state() == QTableView.State.EditingState:
            super().keyPressEvent(event)
        elif enter and self._is_control(index):
            self._press_cell(index)
        elif enter:
            self.sheet_wanted.emit(self._model.rows[index.row()][0].id)
        elif event.key() == Qt.Key.Key_Space:
            self._toggle(index.row())
        elif len(event.text()) == 1 and event.text() in "+-−=0123456789":
            self._edit_money(index.row(), event.text())
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Searches the names, since a search down any other column would read every sheet."""
        self.setCurrentIndex(self._model.index(max(0, self.currentIndex().row()), 0))
        super().keyboardSearch(search)

    def _on_tick(self, event: QMouseEvent) -> bool:
        spot = event.position().toPoint()
        near = self.indexAt(spot).isValid() and spot.x() - self.columnViewportPosition(0) < _TICK_ROOM
        return near and event.button() == Qt.MouseButton.LeftButton

    def _toggle(self, row: int) -> None:
        who = self._model.rows[row][0]
        self._model.tick([who], not self._model.is_ticked(who))

    def _is_control(self, index: QModelIndex) -> bool:
        return self._model.columns[index.column()].kind in ("money", "level") and bool(index.data())

    def _press_cell(self, index: QModelIndex) -> None:
        if self._is_control(index):
            who, key = self._model.rows[index.row()]
            if self._model.columns[index.column()].kind == "level":
                self.level_up_wanted.emit(who.id, key)
            else:
                self._edit_money(index.row())

    def _edit_money(self, row: int, typed: str = "") -> None:
        index = self._model.index(row, [each.kind for each in self._model.columns].index("money"))
        self.setCurrentIndex(index)
        if self._is_control(index) and self.state() != QTableView.State.EditingState:
            self.edit(index)
            if typed and isinstance(editor := self.indexWidget(index), BalanceField):
                editor.selectAll()
                editor.insert(typed)

    def _fit(self) -> None:
        """Gives each column the width that it needs, and shares what is spare among those of words."""
        self.verticalHeader().setDefaultSectionSize(2 * painting.line_height() + 14)
        columns, digit = self._model.columns, QFontMetrics(theme.font()).horizontalAdvance("0")
        titles = self.horizontalHeader().fontMetrics()
        widths = [
            max(each.digits * digit, titles.horizontalAdvance(each.title) + 2) + 2 * _PADDING
            for each in columns
        ]
        elastic = [place for place, each in enumerate(columns) if each.digits >= _ELASTIC]
        spare, total = self.viewport().width() - sum(widths), sum(widths[place] for place in elastic)
        for place in elastic:
            widths[place] += max(spare * widths[place] // total, -widths[place] * 9 // 20)
        for place, width in enumerate(widths):
            self.setColumnWidth(place, width)
