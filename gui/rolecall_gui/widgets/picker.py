"""A list to choose from, with a second line and a figure at the side."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QItemSelectionModel,
    QMimeData,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from rolecall.model import Health
from rolecall_gui import theme
from rolecall_gui.widgets import painting
from rolecall_gui.widgets.drafts import told_apart
from rolecall_gui.widgets.text import tooltip

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()


@dataclass(frozen=True)
class PickerItem:
    """One row of a Picker. `detail` is its second line, and `aside` is shown at its right."""

    value: Any
    text: str
    detail: str = ""
    aside: str = ""
    tooltip: str = ""  # HTML, from widgets.text
    dim: bool = False
    picture: Callable[[int], QPixmap] | None = None
    health: Health | None = None
    note: str = ""  # after the text, such as conditions
    friend: bool | None = None  # for a combatant, which gives the picture its shape and colour
    later: Callable[[], "PickerItem"] | None = (
        None  # makes the real row, which is costly, when it is first seen
    )


class PickerModel(QAbstractListModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.entries: list[PickerItem] = []

    def entry(self, row: int) -> PickerItem:
        if later := self.entries[row].later:
            self.entries[row] = later()
        return self.entries[row]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        entry = self.entry(index.row())
        if role == Qt.ItemDataRole.DisplayRole:
            return entry.text
        if role == Qt.ItemDataRole.AccessibleDescriptionRole:
            return " ".join(
                filter(
                    None, (entry.detail, entry.health.text if entry.health else "", entry.note, entry.aside)
                )
            )
        if role == Qt.ItemDataRole.ToolTipRole:
            return entry.tooltip or tooltip(f"{entry.text}\n{entry.detail}".strip())
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return (
            super().flags(index) | Qt.ItemFlag.ItemIsDragEnabled if index.isValid() else super().flags(index)
        )

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        dragged = QMimeData()
        dragged.setText(self.entries[indexes[0].row()].text)
        return dragged


class _PickerRowPainter(QStyledItemDelegate):
    def __init__(self, model: PickerModel, lines: int, parent: QListView) -> None:
        super().__init__(parent)
        self._model, self._lines = model, lines

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(80, self._lines * painting.line_height() + 13)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, colors = self._model.entry(index.row()), theme.colors()
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        focused = bool(option.state & QStyle.StateFlag.State_HasFocus)
        if selected or focused:
            fill, outline = (
                colors.tint if selected else "",
                (colors.accent if selected else colors.edge) if focused else "",
            )
            painting.box(painter, option.rect.adjusted(0, 1, 0, -1), fill, outline)
        rect = option.rect.adjusted(8, 0, -8, 0)
        if entry.picture:
            size = rect.height() - 10
            face = QRect(rect.x() - 3, rect.y() + 5, size, size)
            if entry.friend is None:
                painter.drawPixmap(face, entry.picture(size))
            else:
                painting.portrait(painter, face.adjusted(-2, -2, 2, 2), entry.picture(size), entry.friend)
            rect.setLeft(rect.x() + size + 5)
        top, bottom = painting.halves(rect) if entry.detail else (QRect(rect), rect)
        if entry.health:
            top = self._paint_health(painter, top, entry, selected)
        elif entry.aside:
            color = colors.accent if selected and not entry.dim else colors.muted
            for_text = min(painting.text_width(entry.text, bold=True) + 8, top.width() * 3 // 5)
            beside = top.adjusted(for_text, 0, 0, 0)  # a long aside is cut short, and not the text
            top.setWidth(
                top.width() - 8 - painting.text(painter, beside, entry.aside, color, align=painting.RIGHT)
            )
        color = colors.muted if entry.dim else colors.text
        wide = painting.text(
            painter, top, entry.text, color, bold=not entry.dim and (selected or self._lines > 1)
        )
        if entry.note:
            painting.text(painter, top.adjusted(wide + 6, 0, 0, 0), entry.note, colors.harm, 0.88)
        if entry.detail:
            painting.text(painter, bottom, entry.detail, colors.muted, 0.92)

    def _aside_width(self, entry: PickerItem) -> int:
        """Returns the width of the aside's column, which is the same for all that are only a figure."""
        return max(painting.text_width(">99%"), painting.text_width(entry.aside)) + 8 if entry.aside else 0

    def _paint_health(self, painter: QPainter, line: QRect, entry: PickerItem, selected: bool) -> QRect:
        """Paints the health and the aside in columns, and returns the room that is left."""
        assert entry.health
        colors, aside = theme.colors(), self._aside_width(entry)
        ink = colors.accent if selected and not entry.dim else colors.muted
        painting.text(
            painter, line.adjusted(line.width() - aside, 0, 0, 0), entry.aside, ink, align=painting.RIGHT
        )
        return painting.health_cell(painter, line.adjusted(0, 0, -aside, 0), entry.health)


class Picker(QListView):
    """A list of items to choose from. It shows the text `empty` while it has none.

    `changed` fires when the user moves the selection, and `chosen` on a double-click or Enter.
    """

    changed = Signal()
    chosen = Signal()

    def __init__(self, name: str, lines: int = 2, look: str = "boxed", empty: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("look", look)
        self.empty_text = empty
        self._model, self._filling = PickerModel(self), False
        self.setModel(self._model)
        self.setItemDelegate(_PickerRowPainter(self._model, lines, self))
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.selectionModel().selectionChanged.connect(self._moved)
        self.doubleClicked.connect(self.chosen)

    @property
    def entries(self) -> Sequence[PickerItem]:
        return [self._model.entry(row) for row in range(len(self._model.entries))]

    @property
    def values(self) -> list[Any]:
        """The values of the selected items, from the top down."""
        return [
            self._model.entries[row].value for row in sorted(index.row() for index in self.selectedIndexes())
        ]

    @property
    def value(self) -> Any:
        """The value of the first selected item, or None."""
        return next(iter(self.values), None)

    def offer(self, entries: Sequence[PickerItem], select: object = None, first: bool = True) -> None:
        """Replaces the items, without firing `changed`.

        It selects the value `select`, or else the value that was selected, or else the first item if `first`.
        """
        values, kept, scrolled = (
            [entry.value for entry in entries],
            self.value,
            self.verticalScrollBar().value(),
        )
        self._filling = True
        if values and values == [
            entry.value for entry in self._model.entries
        ]:  # a reset would break a double-click
            self._model.entries = list(entries)
            self._model.dataChanged.emit(self._model.index(0), self._model.index(len(values) - 1))
            self.clearSelection()
        else:
            self._model.beginResetModel()
            self._model.entries = list(entries)
            self._model.endResetModel()
            self.doItemsLayout()
            self.verticalScrollBar().setValue(scrolled)
        wanted = [values.index(value) for value in (select, kept) if value is not None and value in values]
        if wanted or (first and entries):
            self.selectionModel().setCurrentIndex(
                self._model.index(wanted[0] if wanted else 0),
                QItemSelectionModel.SelectionFlag.ClearAndSelect,
            )
        self._filling = False

    def select(self, values: Collection[Any]) -> None:
        """Selects exactly the items with these values, and fires `changed` once."""
        self.show_values(values)
        self.changed.emit()

    def show_values(self, values: Collection[Any]) -> None:
        """Selects exactly the items with these values, without firing `changed`."""
        self._filling = True
        self.clearSelection()
        for row, entry in enumerate(self._model.entries):
            if entry.value in values:
                self.selectionModel().setCurrentIndex(
                    self._model.index(row), QItemSelectionModel.SelectionFlag.Select
                )
        self._filling = False

    def draft(self) -> list[str]:
        """Returns the texts of the selected items."""
        texts = told_apart(entry.text for entry in self.entries)
        return [texts[row] for row in sorted(index.row() for index in self.selectedIndexes())]

    def show_draft(self, draft: list[str]) -> None:
        texts, wanted = told_apart(entry.text for entry in self.entries), set(draft)
        values = [entry.value for entry, text in zip(self.entries, texts, strict=True) if text in wanted]
        if values or not wanted:
            self.select(values)

    def sizeHint(self) -> QSize:
        return QSize(160, 120)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.chosen.emit()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._model.entries:
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.colors().muted)
                rect = self.viewport().rect().adjusted(12, 0, -12, 0)
                painter.drawText(rect, painting.CENTRE | Qt.TextFlag.TextWordWrap, self.empty_text)

    def _moved(self) -> None:
        if not self._filling:
            self.changed.emit()
