"""The controls for a sheet's acts: rows, buttons, tiles and a long list."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QListWidget,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from rolecall.gamekit.choices.acts import Pips, SheetAct
from rolecall.text import percent
from rolecall_gui import theme
from rolecall_gui.widgets import painting
from rolecall_gui.widgets.cards.figures import ScoreGrid
from rolecall_gui.widgets.controls import button, restyle
from rolecall_gui.widgets.flow import Flow
from rolecall_gui.widgets.layout import column, row
from rolecall_gui.widgets.text import breakdown, caption, tooltip, tr

Take = Callable[[SheetAct], object]
_PIP = 17  # the room for one, in pixels


def _odds(act: SheetAct) -> str:
    return "" if act.chance is None or act.reason else percent(act.chance)


def _explained(act: SheetAct) -> str:
    words = "\n".join(filter(None, (act.reason, act.about)))
    return breakdown(act.name, act.figure, words) if act.figure else tooltip(words)


class ActButton(QPushButton):
    """Takes an act. One that is forbidden is dimmed and says why: disabling it would throw the focus on."""

    def __init__(self, take: Take, look: str = "act") -> None:
        super().__init__()
        self._look = look
        self.setAccessibleName(tr("No act"))
        self.setProperty("look", look)
        self.clicked.connect(lambda: take(self.act))

    def show_act(self, act: SheetAct, words: str, name: str) -> None:
        self.act = act
        self.setText(caption(words))
        self.setAccessibleName(name)
        self.setAccessibleDescription(act.reason or " ".join(filter(None, (act.aside, _odds(act)))))
        self.setToolTip(_explained(act))
        if (look := "spent" if act.reason else self._look) != self.property("look"):
            restyle(self, look)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


class _Words(QWidget):
    """An act's name, and under it a few words that are cut short if need be."""

    name = aside = odds = ""

    def sizeHint(self) -> QSize:
        return QSize(120, 2 * painting.line_height())

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, rect = theme.colors(), self.rect()
        with QPainter(self) as painter:
            if self.odds:
                wide = painting.text(painter, rect, self.odds, colors.accent, 1.1, True, painting.RIGHT)
                rect.setRight(rect.right() - wide - 8)
            top, bottom = painting.halves(rect) if self.aside else (rect, rect)
            painting.text(painter, top, self.name, colors.text, bold=True)
            painting.text(painter, bottom, self.aside, colors.muted, 0.9)


class PipRow(QWidget):
    """Boxes that empty and fill at a click, or with Left and Right. `changed` says how many are full."""

    changed = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.most = self.left = 0
        self.setAccessibleName(tr("Dice left"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip(tooltip(tr("Click a full one to lose it, or an empty one to get it back")))

    def show_pips(self, pips: Pips, name: str) -> None:
        self.most, self.left = pips.most, pips.left
        self.setAccessibleName(tr("{}: dice left").format(name))
        self.setAccessibleDescription(tr("{} of {}").format(pips.left, pips.most))
        self.setFixedSize(painting.scaled(_PIP) * min(max(pips.most, 4), 8) + 4, painting.scaled(_PIP) + 4)
        self.update()

    def place_of(self, pip: int) -> QRect:
        step = min(painting.scaled(_PIP), (self.width() - 4) // max(1, self.most))
        return QRect(2 + pip * step, 2, step, self.height() - 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.colors()
        with QPainter(self) as painter:
            if self.hasFocus():
                painting.box(painter, self.rect(), outline=colors.accent, radius=5)
            for pip in range(self.most):
                fill, outline = (colors.primary, "") if pip < self.left else ("", colors.faint)
                painting.box(painter, self.place_of(pip).adjusted(1, 1, -1, -1), fill, outline, 3)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for pip in range(self.most):
            if self.place_of(pip).left() <= event.position().x() < self.place_of(pip + 1).left():
                self.changed.emit(pip if pip < self.left else pip + 1)
                return

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            step = 1 if event.key() == Qt.Key.Key_Right else -1
            self.changed.emit(min(max(self.left + step, 0), self.most))
        else:
            super().keyPressEvent(event)


class _ActRow(QWidget):
    def __init__(self, rows: "ActRows") -> None:
        super().__init__()
        self._main, self._second = ActButton(rows.taken.emit), ActButton(rows.taken.emit, "")
        self._words, self._pips = _Words(), PipRow()
        self._friend = button(tr("On…"), lambda: rows.aimed.emit(self._main.act, self._friend))
        self._pips.changed.connect(lambda left: rows.pips_set.emit(self._main.act, left))
        for each in (self._main, self._second, self._friend):
            each.setMinimumWidth(painting.scaled(84))
        self._words.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setLayout(row(self._main, (self._words, 1), self._pips, self._friend, self._second))

    def show_act(self, act: SheetAct, others: Sequence[SheetAct]) -> None:
        """It keeps room for a second button if any of the `others` has one, so that the odds line up."""
        self._main.show_act(act, tr(act.verb), f"{tr(act.verb)}: {act.name}")
        words = self._words
        words.name, words.aside, words.odds = (
            act.name,
            act.reason or " · ".join(filter(None, (act.aside, act.odds))),
            _odds(act),
        )
        words.setToolTip(tooltip("\n".join(filter(None, (act.name, act.aside, act.about)))))
        words.update()
        if act.pips:
            self._pips.show_pips(act.pips, act.name)
        if second := act.second:
            title = " · ".join(filter(None, (tr(second.verb), _odds(second))))
            self._second.show_act(second, title, second.name)
        policy = self._second.sizePolicy()
        policy.setRetainSizeWhenHidden(any(each.second for each in others) and not act.on_friend)
        self._second.setSizePolicy(policy)
        self._friend.setAccessibleName(tr("{} on a friend").format(act.name))
        for each, wanted in ((self._pips, act.pips), (self._second, second), (self._friend, act.on_friend)):
            each.setVisible(bool(wanted))


class ActRows(QWidget):
    """A row for each act, with its button always at the left.

    `aimed` carries an act that is to be used on a friend, and the button that asked for that.
    """

    taken = Signal(object)
    aimed = Signal(object, QWidget)
    pips_set = Signal(object, int)

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[_ActRow] = []
        self._column = column(gap=6)
        self.setLayout(self._column)

    def show_acts(self, acts: Sequence[SheetAct]) -> None:
        while len(self._rows) < len(acts):
            self._rows.append(_ActRow(self))
            self._column.addWidget(self._rows[-1])
        for place, each in enumerate(self._rows):
            if place < len(acts):
                each.show_act(acts[place], acts)
            each.setVisible(place < len(acts))


class ActButtons(QWidget):
    """A button for each act. One that comes and goes stands last, so that the others stay where they are."""

    def __init__(self, take: Take) -> None:
        super().__init__()
        self._take, self._flow = take, Flow()
        self._buttons: list[ActButton] = []
        self.setLayout(self._flow)

    def show_acts(self, acts: Sequence[SheetAct]) -> None:
        while len(self._buttons) < len(acts):
            self._buttons.append(ActButton(self._take))
            self._flow.addWidget(self._buttons[-1])
        for place, each in enumerate(self._buttons):
            if place < len(acts):
                act = acts[place]
                words = " · ".join(filter(None, (tr(act.name), tr(act.verb), _odds(act) or act.aside)))
                each.show_act(act, words, tr(act.name))
            each.setVisible(place < len(acts))


class ActTiles(ScoreGrid):
    """A tile for each act that tests a figure."""

    def __init__(self, take: Take) -> None:
        super().__init__((), None, lambda name: take(self._acts[name]))
        self._acts: dict[str, SheetAct] = {}

    def show_acts(self, acts: Sequence[SheetAct]) -> None:
        self._acts = {each.name: each for each in acts}
        self.show_codes(list(self._acts))
        for act in acts:
            if act.figure:
                self.tiles[act.name].show_figure(
                    act.figure, False, _odds(act), act.shown, f"{act.about}\n{act.odds}".strip()
                )


class _ListPainter(QStyledItemDelegate):
    def __init__(self, acts: "ActList") -> None:
        super().__init__(acts)
        self._list = acts

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return self._list.gridSize()

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        act, colors, rect = self._list.acts[index.row()], theme.colors(), option.rect.adjusted(0, 0, -4, 0)
        if option.state & (QStyle.StateFlag.State_HasFocus | QStyle.StateFlag.State_MouseOver):
            painting.box(painter, rect, colors.tint, colors.accent, 4)
        write = partial(painting.text, painter, scale=0.95)
        wide = painting.text_width("100%", 0.95, bold=True) + 1
        chance = QRect(rect.x(), rect.y(), wide, rect.height())
        write(chance, act.aside, colors.accent, bold=True, align=painting.RIGHT)
        write(rect.adjusted(wide + 6, 0, 0, 0), act.name, colors.text, bold=act.is_usual)


class ActList(QListWidget):
    """Many acts, in as many columns as fit. A click or Enter takes one, and typing finds it."""

    def __init__(self, name: str, take: Take) -> None:
        super().__init__()
        self.acts: Sequence[SheetAct] = ()
        self._take = take
        self.setAccessibleName(name)
        self.setProperty("look", "plain")
        self.setItemDelegate(_ListPainter(self))
        self.setWrapping(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setMouseTracking(True)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clicked.connect(lambda index: take(self.acts[index.row()]))

    def show_acts(self, acts: Sequence[SheetAct]) -> None:
        were, self.acts = [each.name for each in self.acts], acts
        if (names := [each.name for each in acts]) != were:
            self.clear()
            self.addItems(names)
            self._fit()
        self.viewport().update()

    def _fit(self) -> None:
        across, line = max(1, self.width() // painting.scaled(160)), painting.line_height() + 2
        self.setGridSize(QSize(self.width() // across, line))
        self.setFixedHeight(-(-len(self.acts) // across) * line + 4)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        """Works a tooltip out only when it is asked for."""
        if isinstance(event, QHelpEvent) and (item := self.itemAt(event.pos())):
            item.setToolTip(_explained(self.acts[self.row(item)]))
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentRow() >= 0:
            self._take(self.acts[self.currentRow()])
        else:
            super().keyPressEvent(event)
