"""The kinds of column in a RecordTable. Each knows how to paint and edit its cells."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from rolecall_gui import theme
from rolecall_gui.widgets import painting
from rolecall_gui.widgets.controls import Choice, Field, Number, suggest


def with_field(record: Any, path: str, value: object) -> Any:
    """A copy of a frozen struct with a new value at a dotted path, such as "entry.name"."""
    name, _, rest = path.partition(".")
    return replace(record, **{name: with_field(getattr(record, name), rest, value) if rest else value})


@dataclass
class Column:
    """Read-only text. `source` is a dotted path into the record, or a function of it. Width 0 stretches."""

    title: str
    source: str | Callable[[Any], Any]
    width: int = 0
    write: Callable[[Any, Any], Any] | None = None  # in place of setting the path
    shown: Callable[[Any], str] | None = None
    detail: Callable[[Any], str] | None = None
    tooltip: Callable[[Any], str] | None = None  # HTML, from widgets.text
    placeholder: str = ""
    bold: bool = False
    centred: bool = False

    editable = False

    def read(self, record: Any) -> Any:
        return attrgetter(self.source)(record) if isinstance(self.source, str) else self.source(record)

    def written(self, record: Any, value: Any) -> Any:
        return self.write(record, value) if self.write else with_field(record, str(self.source), value)

    def text(self, record: Any) -> str:
        return self.shown(record) if self.shown else str(self.read(record))

    def editor(self, record: Any) -> QWidget | None:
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
    typed: Callable[[str], object] | None = None  # told of each keystroke

    editable = True

    def editor(self, record: Any) -> QWidget:
        field = Field(self.title, self.placeholder)
        field.setText(self.read(record))
        field.selectAll()
        if self.typed:
            field.textEdited.connect(self.typed)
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
        number = Number(self.title, self.low, high, self.read(record))
        number.selectAll()
        return number


@dataclass
class ChoiceColumn(Column):
    choices: Callable[[], Mapping[Any, str]] = dict

    editable = True

    def text(self, record: Any) -> str:
        value = self.read(record)
        return self.shown(record) if self.shown else self.choices().get(value, str(value))

    def editor(self, record: Any) -> QWidget:
        choice = Choice(self.title, self.choices())
        choice.show_value(self.read(record))
        return choice

    def paint(self, painter: QPainter, rect: QRect, record: Any) -> None:
        theme.icon("down").paint(painter, QRect(rect.right() - 10, rect.center().y() - 5, 12, 12))
        super().paint(painter, rect.adjusted(0, 0, -12, 0), record)


@dataclass
class CheckColumn(Column):
    centred: bool = True

    def paint(self, painter: QPainter, rect: QRect, record: Any) -> None:
        colors, square = theme.colors(), QRect(0, 0, 16, 16)
        square.moveCenter(rect.center())
        if self.read(record):
            painting.box(painter, square, colors.primary, radius=4)
            theme.icon("tick").paint(painter, square.adjusted(2, 2, -2, -2))
        else:
            painting.box(painter, square, outline=colors.faint, radius=4)


@dataclass
class ButtonColumn(Column):
    """`press` is given the row's number. A cell with no text has no button."""

    centred: bool = True
    press: Callable[[int], object] = print
    icon: str = ""

    def paint(self, painter: QPainter, rect: QRect, record: Any) -> None:
        if not self.text(record):
            return
        colors, pill = theme.colors(), QRect(0, 0, rect.width() + 6, painting.line_height() + 8)
        pill.moveCenter(rect.center())
        if self.icon:
            theme.icon(self.icon).paint(painter, QRect(rect.center().x() - 6, rect.center().y() - 6, 14, 14))
        else:
            painting.box(painter, pill, colors.tint)
            painting.text(painter, pill, self.text(record), colors.accent, bold=True, align=painting.CENTRE)


@dataclass
class PaintedColumn(Column):
    """Its text is for screen readers."""

    draw: Callable[[QPainter, QRect, Any], object] = print

    def paint(self, painter: QPainter, rect: QRect, record: Any) -> None:
        self.draw(painter, rect, record)
