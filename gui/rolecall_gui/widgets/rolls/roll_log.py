"""A growing account of rolls in words and dice: the dice tray's history and a fight's log."""

from bisect import bisect_right
from collections.abc import Iterable
from html import escape
from typing import Any

from PySide6.QtCore import QEvent, QPoint, QTimer, QUrl
from PySide6.QtGui import QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextBrowser

from rolecall.dice.rolling import Die, Result, Roll
from rolecall.structs import replace
from rolecall_gui import theme
from rolecall_gui.widgets.painting import line_height
from rolecall_gui.widgets.rolls.dice_faces import die_image
from rolecall_gui.widgets.text import tr

_MOST_DICE_DRAWN = 40
_DRAWN = 60
_ONE_LINE = 48  # about how many characters fit beside the dice


def sentence(text: str, style: str = "plain") -> str:
    """Returns text as HTML in a style: a fight event's tone, "strong" or "round"."""
    return f"<span class={style}>{escape(text)}</span>"


def dice_images(dice: Iterable[Die], lines_tall: float) -> str:
    size = round(line_height() * lines_tall)
    return "".join(
        f"<img src='die:{die.sides}/{die.face}/{die.kept:d}' width={size} height={size} align=middle>"
        for die in dice
    )


def roll_lines(roll: Roll, labelled: bool = True) -> list[str]:
    dice = dice_images(roll.dice[:_MOST_DICE_DRAWN], 1.6)
    if len(roll.dice) > _MOST_DICE_DRAWN:
        dice += sentence(tr(" and {} more").format(len(roll.dice) - _MOST_DICE_DRAWN), "aside")
    labelled = labelled and not roll.working.startswith(roll.label)
    line = f"{dice} &nbsp;{sentence(str(roll.total), 'total')}"
    if labelled:
        line += f" &nbsp;{sentence(roll.label, 'aside')}"
    if len(roll.working) + len(roll.label) * labelled + 4 * len(roll.dice) > _ONE_LINE:
        return [line, sentence(roll.working, "aside")] if roll.working else [line]
    joint = ": " if labelled else "\u00a0 "
    return [line + sentence(joint + roll.working, "aside") if roll.working else line]


def result_lines(result: Result, link: str = "") -> list[str]:
    """With a `link`, several rolls that have a verdict take one line, which links to their working."""
    lines = [sentence(result.title, "strong")]
    if link and result.verdict and len(result.rolls) > 1:
        dice = " &nbsp;".join(dice_images(roll.dice[:_MOST_DICE_DRAWN], 1.4) for roll in result.rolls)
        working = f"<a href='{link}'>" + tr("Working") + "</a>"
        return [*lines, f"{dice} &nbsp;{working}", sentence(result.verdict, "verdict")]
    for roll in result.rolls:
        if len(result.rolls) == 1:  # the verdict has a line of its own
            roll = replace(roll, working=roll.working.removesuffix(f": {result.verdict.lower().rstrip('.')}"))
        lines += roll_lines(roll, labelled=len(result.rolls) > 1)
    return [*lines, sentence(result.verdict, "verdict")] if result.verdict else lines


class RollLog(QTextBrowser):
    """Shows entries of text and dice.

    It draws only the latest entries until it is scrolled back, since Qt lays out all that it holds.
    """

    gap, line_gap = 12, 2  # between entries, and between the lines of one

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setOpenLinks(False)
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        self.entries: list[list[str]] = []
        self._first = 0  # of those that are drawn
        self._starts: list[int] = []
        self._colors: theme.Colors | None = None
        self._following = True
        self._restyle()
        self.verticalScrollBar().rangeChanged.connect(self._follow)
        self._scrolled = QTimer(self, singleShot=True)  # it lets a redraw finish moving the scroll bar
        self._scrolled.timeout.connect(self._draw_earlier)
        self.verticalScrollBar().valueChanged.connect(self._note_scroll)
        self.verticalScrollBar().actionTriggered.connect(self._stop_following)

    def add(self, *entries: Iterable[str]) -> None:
        self._following = True
        drawn = len(self.entries)
        self.entries += map(list, entries)
        if len(self.entries) - self._first > 2 * _DRAWN:
            self._redraw(len(self.entries) - _DRAWN)
        else:
            self._draw(self.entries[drawn:])
        self._follow()

    def keep(self, count: int) -> None:
        """Drops every entry after the first `count`."""
        del self.entries[count:]
        if self._first and count < self._first + _DRAWN // 2:
            self._redraw(count - _DRAWN)
        elif (kept := count - self._first) < len(self._starts):
            cursor = self._end()
            cursor.setPosition(self._starts[kept], QTextCursor.MoveMode.KeepAnchor)
            cursor.removeSelectedText()
            del self._starts[kept:]

    def rewrite(self, place: int, lines: list[str]) -> None:
        """Replaces one entry, and leaves the view where it is."""
        bar = self.verticalScrollBar()
        self.entries[place], scrolled = lines, bar.value()
        self._following = place == len(self.entries) - 1
        self._redraw(self._first)
        bar.setValue(bar.maximum() if self._following else scrolled)

    def entry_at(self, point: QPoint) -> int | None:
        """Returns the place of the entry that is drawn at a point of the viewport."""
        place = bisect_right(self._starts, self.cursorForPosition(point).position() - 1) - 1
        return self._first + max(0, place) if self._starts else None

    def selected_entries(self) -> range:
        """Returns the places of the entries that the selected text touches, or else that of the last."""
        cursor = self.textCursor()
        if not cursor.hasSelection():
            return range(len(self.entries))[-1:]
        first, last = (
            bisect_right(self._starts, at - 1) for at in (cursor.selectionStart(), cursor.selectionEnd())
        )
        return range(self._first + max(0, first - 1), self._first + last)

    def _redraw(self, first: int) -> None:
        self._first, self._starts = max(0, first), []
        cursor = self._end()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.removeSelectedText()
        self._draw(self.entries[self._first :])

    def _draw(self, entries: list[list[str]]) -> None:
        cursor = self._end()
        cursor.beginEditBlock()
        for lines in entries:
            self._starts.append(cursor.position())
            for place, line in enumerate(lines):
                if cursor.position():
                    block = QTextBlockFormat()
                    block.setTopMargin(self.line_gap if place else self.gap)
                    cursor.insertBlock(block, QTextCharFormat())
                cursor.insertHtml(line)
        cursor.endEditBlock()

    def _note_scroll(self) -> None:
        self._scrolled.start()

    def _draw_earlier(self) -> None:
        """Draws earlier entries once the view reaches the top, without moving what is on show."""
        bar = self.verticalScrollBar()
        if self._first and self.isVisible() and not bar.value():
            was, self._following = self._first, False
            self._redraw(was - max(_DRAWN, len(self._starts)))
            block = self.document().findBlock(self._starts[was - self._first])
            bar.setValue(round(self.document().documentLayout().blockBoundingRect(block).bottom()))

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        sides, face, kept = map(int, QUrl(name).path().split("/"))
        pixels = round(round(line_height() * 1.6) * self.devicePixelRatioF())
        return die_image(Die(sides, face, bool(kept)), pixels)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and hasattr(self, "_colors"):
            self._restyle()

    def _restyle(self) -> None:
        if (colors := theme.colors()) is self._colors:
            return
        self._colors = colors
        self.document().setDefaultStyleSheet(
            f""".aside {{ color: {colors.muted} }} .harm {{ color: {colors.harm} }}
            .good {{ color: {colors.good}; font-weight: 600 }} .ruling {{ color: {colors.ruling} }}
            .down {{ color: {colors.harm}; font-weight: 600 }} .narration {{ font-style: italic }}
            .undone {{ color: {colors.muted}; text-decoration: line-through }}
            .strong {{ font-weight: 600 }} .total {{ font-weight: 700; font-size: large }}
            .verdict {{ color: {colors.accent}; font-weight: 600 }}
            .round {{ color: {colors.accent}; font-weight: 700; font-size: large }}
            a {{ color: {colors.accent}; text-decoration: none }} .action {{ font-weight: 600 }}"""
        )
        self._redraw(self._first)

    def _end(self) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        return cursor

    def _follow(self) -> None:
        if self._following:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _stop_following(self) -> None:
        self._following = False
