"""Rows, columns and cards."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QHBoxLayout, QLayout, QScrollArea, QVBoxLayout, QWidget

from rolecall_gui import theme
from rolecall_gui.widgets.controls import label
from rolecall_gui.widgets.drafts import left_out_of_drafts

# An item of a layout. None is stretchable space, and a pair is a widget or layout with its stretch factor.
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def fill(box: QBoxLayout, *items: Item) -> QBoxLayout:
    """Appends the items to the layout, and returns the layout."""
    for item in items:
        thing, stretch = item if isinstance(item, tuple) else (item, 0)
        if thing is None:
            box.addStretch(1)
        elif isinstance(thing, QLayout):
            box.addLayout(thing, stretch)
        else:
            box.addWidget(thing, stretch)
    return box


def _boxed(box: QBoxLayout, items: tuple[Item, ...], margin: int, gap: int) -> QBoxLayout:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(gap)
    return fill(box, *items)


def row(*items: Item, margin: int = 0, gap: int = 8) -> QBoxLayout:
    """Returns a horizontal layout of the items."""
    return _boxed(QHBoxLayout(), items, margin, gap)


def column(*items: Item, margin: int = 0, gap: int = 8) -> QBoxLayout:
    """Returns a vertical layout of the items."""
    return _boxed(QVBoxLayout(), items, margin, gap)


def headed(title: str, *items: Item) -> QBoxLayout:
    """Returns a column of the items under a small heading."""
    return column(label(title, "heading"), *items, gap=4)


def holder(layout: QLayout) -> QWidget:
    """Returns a plain widget that has this layout."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def clear(layout: QLayout) -> None:
    """Removes everything from the layout, and deletes its widgets."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            left_out_of_drafts(widget).hide()  # it stays a child until it is deleted
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)


class Scroller(QScrollArea):
    """A scroll area that its content fills."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(content)


class Card(QFrame):
    """A framed panel of items. With a title, it has a heading, then any `note`, and `tools` at its right."""

    def __init__(
        self,
        title: str,
        *items: Item,
        tools: tuple[QWidget, ...] = (),
        look: str = "card",
        note: QWidget | None = None,
    ) -> None:
        super().__init__()
        self.setProperty("look", look)
        self.heading = label(title, "heading")
        self.body = column(gap=5)
        self.body.setContentsMargins(12, 6 if title else 7, 12, 7)
        if title:
            top = row(self.heading, None, *tools, gap=4)
            if note:
                note.setContentsMargins(6, 0, 0, 0)
                top.insertWidget(1, note, 100)
            self.body.addLayout(top)
        self.setLayout(fill(self.body, *items))


class EmptyState(QWidget):
    """The placeholder for an empty view: an icon, an explanation, and buttons for the next step."""

    def __init__(self, icon: str, title: str, text: str, *buttons: QWidget, size: int = 44) -> None:
        super().__init__()
        picture, self.text = label(), label(text, "muted", wrap=True)
        picture.setPixmap(theme.icon(icon).pixmap(size))
        words = (picture, label(title, "title" if size > 64 else "subtitle"), self.text)
        for each in words:
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(column(None, *words, row(None, *buttons, None), None, margin=24, gap=12))
