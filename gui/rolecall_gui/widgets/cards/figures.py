"""Widgets for a sheet's derived numbers, which show their working and can be overridden."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QSizePolicy, QToolButton, QWidget

from rolecall.figures import Figure
from rolecall_gui import theme
from rolecall_gui.widgets import painting
from rolecall_gui.widgets.controls import Number, action, button, label
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.layout import clear, row
from rolecall_gui.widgets.text import breakdown, tooltip, tr

SetByHand = Callable[[str, int | None], object]  # a figure's name, and its value or None for no override


def ask_override(
    parent: QWidget, name: str, figure: Figure, overridden: bool, submit: SetByHand, low: int = 1
) -> None:
    """Opens a dialog that shows a figure's working, and sets or removes its override through `submit`."""
    explanation = label(breakdown(name, figure))
    explanation.setTextFormat(Qt.TextFormat.RichText)
    number = Number(tr("Value"), low, 9999, figure.value)

    def remove() -> None:
        submit(name, None)
        form.accept()

    removal = button(tr("Remove the override"), remove)
    removal.setEnabled(overridden)
    title = tr("Set {} by hand").format(name)
    entry = row((number, 1), removal)
    form = Form(parent, title, tr("Set"), lambda: submit(name, number.value()), explanation, entry)
    form.open()
    number.setFocus()
    number.selectAll()


class FigureTile(QAbstractButton):
    """A tile for one figure. A click calls `roll` if there is one, and otherwise edits the override.

    The pencil button and F2 edit the override, if there is a `by_hand`.
    """

    def __init__(
        self,
        name: str,
        title: str,
        by_hand: SetByHand | None,
        roll: Callable[[], object] | None = None,
        low: int = 1,
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._name, self._title, self._by_hand, self._low = name, title, by_hand, low
        self.figure, self.overridden, self.shown, self.note = Figure(), False, "", ""
        self._width = 76
        self._pencil = QToolButton(self)
        self._pencil.setIcon(theme.icon("pencil"))
        self._pencil.setIconSize(QSize(11, 11))
        self._pencil.setAccessibleName(tr("Set {} by hand").format(name))
        self._pencil.setToolTip(tooltip(self._pencil.accessibleName()))
        self._pencil.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._pencil.setStyleSheet("padding: 0")
        self._pencil.clicked.connect(self._edit)
        self._pencil.setVisible(by_hand is not None)
        if not (roll or by_hand):
            self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.unsetCursor()
        action(self, "", self._edit, "F2", local=True)
        self.clicked.connect((lambda: roll()) if roll else self._edit)

    def show_figure(
        self, figure: Figure, overridden: bool, note: str = "", shown: str = "", footer: str = ""
    ) -> None:
        """Shows the figure. `shown` replaces its number, `note` goes below, `footer` ends the tooltip."""
        self.figure, self.overridden, self.note, self.shown = (
            figure,
            overridden,
            note,
            shown or str(figure.value),
        )
        self.setToolTip(breakdown(self._name, figure, footer))
        self.setAccessibleDescription(figure.working)
        self.update()

    def keep_width(self, width: int) -> None:
        """Stops the tile from stretching. `width` is for the usual text size, and grows with the text."""
        self._width = width
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(painting.scaled(self._width), 4 * painting.line_height() + 4)

    def minimumSizeHint(self) -> QSize:
        return QSize(painting.scaled(48), self.sizeHint().height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._pencil.setGeometry(self.width() - 18, self.height() // 2 - 9, 17, 18)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, line, width = theme.colors(), painting.line_height(), self.width()
        with QPainter(self) as painter:
            lit = self.hasFocus() or self.underMouse()
            outline = colors.accent if lit else colors.ruling if self.overridden else colors.line
            painting.box(painter, self.rect(), colors.tint if lit else colors.window, outline, 8)
            write = partial(painting.text, painter, align=painting.CENTRE)
            write(QRect(2, 4, width - 4, line), self._title, colors.muted, 0.9, True)
            room = width - 4 if width > painting.scaled(60) else width - 13  # clear of the pencil
            write(QRect(2, line + 1, room, 2 * line), self.shown, colors.text, 1.65, True)
            note = tr("by hand") if self.overridden else self.note
            write(
                QRect(2, 3 * line - 1, width - 4, line),
                note,
                colors.ruling if self.overridden else colors.muted,
                0.88,
            )

    def _edit(self) -> None:
        if self._by_hand:
            ask_override(self, self._name, self.figure, self.overridden, self._by_hand, self._low)


class ScoreGrid(QWidget):
    """A row of figure tiles, one for each score in `codes`."""

    def __init__(
        self,
        codes: Iterable[str],
        by_hand: SetByHand | None,
        roll: Callable[[str], object] | None = None,
        low: int = 1,
    ) -> None:
        super().__init__()
        self._low = low
        self._by_hand, self._roll, self._grid = by_hand, roll, QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(4)
        self.tiles: dict[str, FigureTile] = {}
        self.show_codes(list(codes))

    def show_codes(self, codes: list[str]) -> None:
        """Has a tile for just these, in rows of up to nine."""
        if codes != list(self.tiles):
            clear(self._grid)
            roll = self._roll
            self.tiles = {
                code: FigureTile(code, code, self._by_hand, roll and partial(roll, code), self._low)
                for code in codes
            }
            for place, tile in enumerate(self.tiles.values()):
                self._grid.addWidget(tile, *divmod(place, 9))
