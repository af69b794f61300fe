"""One table for every list of frozen records that is edited in place."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractItemModel, QAbstractTableModel, QModelIndex, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from rolecall.errors import RolecallError
from rolecall.merge.fields import with_new_id
from rolecall_gui import theme
from rolecall_gui.widgets import painting
from rolecall_gui.widgets.balance import BalanceField
from rolecall_gui.widgets.controls import DropDown, Field, Number
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.picker import ROOT, Index
from rolecall_gui.widgets.tables.columns import ButtonColumn, CheckColumn, Column
from rolecall_gui.widgets.text import tooltip, tr

Records = tuple[Any, ...]
Role = Qt.ItemDataRole


class RecordModel(QAbstractTableModel):
    """The model of a RecordTable.

    It never changes its own records. An edit passes an undo label and the new records to `commit`, and the
    owner hands back what was stored through `show`.
    """

    def __init__(self, table: QWidget, columns: Sequence[Column], commit: Callable[[str, Records], object]):
        super().__init__(table)
        self.columns, self.commit, self._table = columns, commit, table
        self.records: Records = ()
        self.latest: Records = ()  # they differ from `records` while those are held still under an editor

    def show(self, records: Records) -> None:
        self.latest = records
        if len(records) != len(self.records):
            self.beginResetModel()
            self.records = records
            self.endResetModel()
        elif records:
            self.records = records
            self.dataChanged.emit(self.index(0, 0), self.index(len(records) - 1, len(self.columns) - 1))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.records)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Horizontal and role == Role.DisplayRole:
            return self.columns[section].title
        if orientation == Qt.Orientation.Horizontal and role == Role.TextAlignmentRole:
            return painting.CENTRE if self.columns[section].centred else painting.LEFT
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        editable = index.isValid() and self.columns[index.column()].editable
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable if editable else super().flags(index)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        column, record = self.columns[index.column()], self.records[index.row()]
        if role == Role.DisplayRole:
            return column.text(record)
        if role == Role.ToolTipRole and not isinstance(column, CheckColumn):
            return column.tooltip(record) if column.tooltip else tooltip(column.text(record))
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        column, row = self.columns[index.column()], index.row()
        if role != Role.EditRole or value == column.read(self.records[row]):
            return False
        with reporting(self._table):
            records, row = self.latest, self._row_now(row)
            changed = column.with_value(records[row], value)
            label = tr("Edit {}").format(self._table.accessibleName().lower())
            self.commit(label, (*records[:row], changed, *records[row + 1 :]))
            return True
        return False

    def _row_now(self, row: int) -> int:
        """Returns where the record that is shown in a row is among the latest."""
        shown = self.records[row]
        if self.latest is self.records:
            return row
        if shown in self.latest:
            return self.latest.index(shown)
        if (identity := _identity(shown)) in (identities := list(map(_identity, self.latest))):
            return identities.index(identity)
        raise RolecallError(tr("That line was removed while you were editing it."))


def _identity(record: Any) -> object:
    """Returns what tells a record from the others in its table: its id, or else its name, if it has one."""
    return getattr(record, "id", None) or getattr(record, "name", None)


def _value_of(editor: QWidget) -> Any:
    return (
        editor.value()
        if isinstance(editor, Number | BalanceField)
        else editor.value
        if isinstance(editor, Field | DropDown)
        else None
    )


class _RecordCellDelegate(QStyledItemDelegate):
    def __init__(self, model: RecordModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._model = model
        self._opened_with: Any = None

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        column, colors = self._model.columns[index.column()], theme.colors()
        if index.row():
            painter.fillRect(option.rect.x(), option.rect.y(), option.rect.width(), 1, colors.line)
        focused = option.state & QStyle.StateFlag.State_HasFocus
        if focused or (column.editable and option.state & QStyle.StateFlag.State_MouseOver):
            painting.box(
                painter, option.rect.adjusted(0, 2, 0, -1), outline=colors.accent if focused else colors.edge
            )
        column.paint(painter, option.rect.adjusted(6, 0, -6, 0), self._model.records[index.row()])

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = self._model.columns[index.column()].editor(self._model.records[index.row()])
        assert editor is not None
        editor.setParent(parent)
        self._opened_with = _value_of(editor)
        if isinstance(editor, DropDown):
            editor.changed.connect(self._picked)
            QTimer.singleShot(0, editor, editor.showPopup)
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """Does nothing: the column has filled in the editor, and a refresh must not overwrite typing."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        """Stores the editor's value, but only if the user has changed it."""
        if isinstance(editor, Number):
            editor.interpretText()
        elif isinstance(editor, BalanceField):
            editor.commit()
        if (value := _value_of(editor)) != self._opened_with:
            self._opened_with = value
            model.setData(index, value)

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        editor.setMinimumWidth(0)
        editor.setGeometry(option.rect.adjusted(0, 2, 0, -1))

    def _picked(self) -> None:
        if isinstance(editor := self.sender(), QWidget):
            self.commitData.emit(editor)
            self.closeEditor.emit(editor)


class RecordTable(QTableView):
    """A table of frozen records. Each edit passes an undo label and the new records to `commit`.

    A click, Enter or typing edits a cell. Unless it `scrolls`, the table is exactly as tall as its rows.
    """

    def __init__(
        self,
        name: str,
        columns: Sequence[Column],
        commit: Callable[[str, Records], object],
        empty: str = "",
        removable: bool = True,
        scrolls: bool = False,
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._empty, self._scrolls, self._removable = empty, scrolls, removable
        if removable:
            columns = [
                *columns,
                ButtonColumn("", lambda _: tr("Remove"), 26, press=self.remove, icon="close"),
            ]
        self._model = RecordModel(self, columns, commit)
        self.setModel(self._model)
        self.setItemDelegate(_RecordCellDelegate(self._model, self))
        self.setShowGrid(False)
        self.setMouseTracking(True)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setEditTriggers(QTableView.EditTrigger.EditKeyPressed | QTableView.EditTrigger.AnyKeyPressed)
        self.verticalHeader().hide()
        header, self._has_titles = self.horizontalHeader(), any(each.title for each in columns)
        header.setMinimumSectionSize(24)
        header.setSectionsClickable(False)
        for place, column in enumerate(columns):
            mode = QHeaderView.ResizeMode.Fixed if column.width else QHeaderView.ResizeMode.Stretch
            header.setSectionResizeMode(place, mode)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        if not scrolls:
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clicked.connect(self._activate)
        theme.text_size.changed.connect(self._measure)
        self._measure()

    def _measure(self) -> None:
        """Sizes the rows and columns to suit the text."""
        columns = self._model.columns
        lines = 2 if any(column.detail for column in columns) else 1
        padding = 14 if self._scrolls else 10 - lines
        self.verticalHeader().setDefaultSectionSize(lines * painting.line_height() + padding)
        for place, column in enumerate(columns):
            self.horizontalHeader().resizeSection(place, painting.scaled(column.width))
        self.setMinimumWidth(sum(painting.scaled(each.width or 70) for each in columns if not each.optional))
        self.show_records(self._model.latest)

    def showEvent(self, event: QShowEvent) -> None:
        self._fit_height()  # the heading may have been styled since it was measured
        super().showEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        columns = self._model.columns
        for place, column in enumerate(columns):
            if column.optional:
                roomy = sum(painting.scaled(each.width or 104) for each in columns)
                self.setColumnHidden(place, self.width() < roomy)
        super().resizeEvent(event)

    @property
    def records(self) -> Records:
        return self._model.records

    def show_records(self, records: Sequence[Any]) -> None:
        """Shows the records. If they would shift the row that is being edited, they wait until it is done."""
        if self.indexWidget(self.currentIndex()) and self.state() == QTableView.State.EditingState:
            row, shown = self.currentIndex().row(), self.records
            if len(records) != len(shown) or _identity(records[row]) != _identity(shown[row]):
                self._model.latest = tuple(records)
                return
        self._model.show(tuple(records))
        self.horizontalHeader().setVisible(bool(records) and self._has_titles)
        self._fit_height()

    def draft(self) -> Records | None:
        """Returns the records, or None if the user can't change them."""
        can_change = any(each.editable or isinstance(each, CheckColumn) for each in self._model.columns)
        return self.records if can_change or self._removable else None

    def show_draft(self, draft: Records) -> None:
        self._model.commit(tr("Edit {}").format(self.accessibleName().lower()), draft)

    def _fit_height(self) -> None:
        if not self._scrolls:
            rows = (
                self.horizontalHeader().sizeHint().height() * self._has_titles
                + self.verticalHeader().length()
            )
            self.setFixedHeight(rows if self.records else painting.line_height() + 4)

    def append(self, record: Any, edit: bool = True) -> None:
        """Adds a record, with an id of its own if it has one, and opens its first editable cell."""
        self.finish_editing()
        count, record = len(self.records), with_new_id(record)
        with reporting(self):
            self._model.commit(tr("Add to {}").format(self.accessibleName().lower()), (*self.records, record))
        if edit and len(self.records) > count:
            place = next(place for place, column in enumerate(self._model.columns) if column.editable)
            self.setFocus()
            self.setCurrentIndex(self._model.index(count, place))
            self.edit(self.currentIndex())

    def remove(self, row: int) -> None:
        with reporting(self):
            label = tr("Remove from {}").format(self.accessibleName().lower())
            self._model.commit(label, self.records[:row] + self.records[row + 1 :])

    def finish_editing(self) -> None:
        """Commits and closes the cell editor, if one is open."""
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)
            self.closeEditor(editor, QStyledItemDelegate.EndEditHint.NoHint)

    def closeEditor(self, editor: QWidget, hint: QStyledItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        if self._model.latest is not self.records:
            self.show_records(self._model.latest)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if self.state() == QTableView.State.EditingState:
            event.accept()  # the editor's own Enter, which must not also press a dialog's button
        elif index.isValid() and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._activate(index)
        elif index.isValid() and event.key() == Qt.Key.Key_Delete and self._removable:
            self.remove(index.row())
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.records:
            with QPainter(self.viewport()) as painter:
                align = painting.CENTRE if self._scrolls else painting.LEFT
                painting.text(painter, self.viewport().rect(), self._empty, theme.colors().muted, align=align)

    def _activate(self, index: QModelIndex) -> None:
        column = self._model.columns[index.column()]
        if isinstance(column, ButtonColumn):
            if column.text(self.records[index.row()]):
                column.press(index.row())
        elif isinstance(column, CheckColumn):
            self._model.setData(index, not column.read(self.records[index.row()]))
        elif column.editable and self.state() != QTableView.State.EditingState:
            self.edit(index)
