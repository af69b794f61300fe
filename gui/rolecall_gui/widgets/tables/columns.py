"""The kinds of column in a RecordTable. Each knows how to paint and edit its cells."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from rolecall.structs import with_path
from rolecall_gui import theme
from rolecall_gui.widgets import painting
from rolecall_gui.widgets.balance import BalanceField
from rolecall_gui.widgets.controls import DropDown, Field, Number, suggest


@dataclass
class Column:
    """A column of read-only text, and the base class of the other columns.

    `source` is a dotted path into the record, or a function of the record. A `width` of 0 stretches.
    """

    title: str
    source: str | Callable[[Any], Any]
    width: int = 0
    write: Callable[[Any, Any], Any] | None = None  # returns the edited record, if setting `source` won't do
    shown: Callable[[Any], str] | None = None  # the cell's text, if it is not simply the value
    detail: Callable[[Any], str] | None = None  # the cell's second line
    tooltip: Callable[[Any], str] | None = None  # HTML, from widgets.text
    placeholder: str = ""
    bold: bool = False
    centred: bool = False
    optional: bool = False  # left out when the table is narrow

    editable = False

    def read(self, record: Any) -> Any:
        """Returns this column's value in the record."""
        return attrgetter(self.source)(record) if isinstance(self.source, str) else self.source(record)

    def with_value(self, record: Any, value: Any) -> Any:
        """Returns a copy of the record with this column's value replaced."""
        return self.write(record, value) if self.write else with_path(record, str(self.source), value)

    def text(self, record: Any) -> str:
        """Returns the text that the record's cell shows."""
        return self.shown(record) if self.shown else str(self.read(record))

    def editor(self, record: Any) -> QWidget | None:
        """Returns a filled-in widget that edits the record's cell, or None if the column has no editor."""
        return None

    def paint(self, painter: QPainter, rect: QRect, record: Any) -> None:
        colors, words = theme.colors(), self.text(record)
        detail = self.detail(record) if self.detail else ""
        top, bottom = painting.halves(rect) if detail else (rect, rect)
        align = painting.CENTRE if self.centred else painting.LEFT
        color = colors.text if words else colors.faint
        painting.text(
            painter, top, words or self.placeholder, color, bold=self.bold and bool(words), align=align
        )
        painting.text(painter, bottom, detail, colors.muted, 0.92, align=align)


@dataclass
class TextColumn(Column):
    suggestions: Callable[[], Iterable[str]] | None = None
    on_typing: Callable[[str], object] | None = None  # called after each keystroke

    editable = True

    def editor(self, record: Any) -> QWidget:
        field = Field(self.title, self.placeholder)
        field.setText(self.read(record))
        field.selectAll()
        if self.on_typing:
            field.textEdited.connect(self.on_typing)
        if self.suggestions:
            suggest(field, self.suggestions())
        return field


@dataclass
class NumberColumn(Column):
    centred: bool = True
    low: int = 0
    high: int | Callable[[Any], int] = 999

    editable = True

    def editor(self, record: Any) -> QWidget:
        high = self.high if isinstance(self.high, int) else self.high(record)
        value = self.read(record)  # which the editor must not bring within bounds just by being opened
        number = Number(self.title, min(self.low, value), max(high, value), value)
        number.selectAll()
        return number


@dataclass
class BalanceColumn(NumberColumn):
    """A column of amounts, in which `-25` takes off 25 and `+25` adds it."""

    def editor(self, record: Any) -> QWidget:
        high = self.high if isinstance(self.high, int) else self.high(record)
        balance = BalanceField(self.title, self.low, high, self.read(record))
        balance.selectAll()
        return balance


@dataclass
class ChoiceColumn(Column):
    choices: Callable[[], Mapping[Any, str]] = dict

    editable = True

    def text(self, record: Any) -> str:
        value = self.read(record)
        return self.shown(record) if self.shown else self.choices().get(value, str(value))

    def editor(self, record: Any) -> QWidget:
        """The cell's value is always on offer, so that opening the list and leaving it changes nothing."""
        value, choices = self.read(record), self.choices()
        choice = DropDown(self.title, choices if value in choices else {value: self.text(record), **choices})
        choice.show_value(value)
        return choice

    def paint(self, painter: QPainter, rect: QRect, record: Any) -> None:
        theme.icon("down").paint(painter, QRect(rect.right() - 10, rect.center().y() - 5, 12, 12))
        super().paint(painter, rect.adjusted(0, 0, -12, 0), record)


@dataclass
class CheckColumn(Column):
    """A column of tick boxes, which a click toggles."""

    centred: bool = True

    def paint(self, painter: QPainter, rect: QRect, record: Any) -> None:
        painting.tick_box(painter, rect.center(), self.read(record))


@dataclass
class ButtonColumn(Column):
    """A column of buttons. `press` gets the row's index. A cell with no text has no button."""

    centred: bool = True
    press: Callable[[int], object] = lambda _: None
    icon: str = ""

    def paint(self, painter: QPainter, rect: QRect, record: Any) -> None:
        if not self.text(record):
            return
        colors, pill = theme.colors(), QRect(0, 0, rect.width() + 6, painting.line_height() + 6)
        pill.moveCenter(rect.center())
        if self.icon:
            theme.icon(self.icon).paint(painter, QRect(rect.center().x() - 6, rect.center().y() - 6, 14, 14))
        else:
            painting.box(painter, pill, colors.tint)
            painting.text(painter, pill, self.text(record), colors.accent, bold=True, align=painting.CENTRE)
