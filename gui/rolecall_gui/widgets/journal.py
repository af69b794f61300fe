"""A growing account of rolls in words and dice: the dice tray's history and a fight's log."""

from collections.abc import Iterable
from html import escape
from typing import Any

from PySide6.QtCore import QEvent, QUrl
from PySide6.QtGui import QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextBrowser

from rolecall.dice.rolling import Die, Result, Roll
from rolecall_gui import theme
from rolecall_gui.widgets.dice_faces import die_image
from rolecall_gui.widgets.painting import line_height
from rolecall_gui.widgets.text import tr

_MOST_DICE_DRAWN = 40
_ONE_LINE = 48  # about how many characters fit beside the dice


def sentence(text: str, style: str = "plain") -> str:
    """`style` is a fight event's tone, "strong" or "round"."""
    return f"<span class={style}>{escape(text)}</span>"


def roll_lines(roll: Roll, labelled: bool = True) -> list[str]:
    size = round(line_height() * 1.6)
    dice = "".join(
        f"<img src='die:{die.sides}/{die.face}/{die.kept:d}' width={size} height={size} align=middle>"
        for die in roll.dice[:_MOST_DICE_DRAWN]
    )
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


def result_lines(result: Result) -> list[str]:
    lines = [sentence(result.title, "strong")]
    for roll in result.rolls:
        lines += roll_lines(roll, labelled=len(result.rolls) > 1)
    return [*lines, sentence(result.verdict, "verdict")] if result.verdict else lines


class Journal(QTextBrowser):
    """Entries are added and dropped at the end, so neither costs more as it grows."""

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setOpenLinks(False)
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        self.entries: list[list[str]] = []
        self._starts: list[int] = []
        self._colors: theme.Colors | None = None
        self._following = True
        self._restyle()
        self.verticalScrollBar().rangeChanged.connect(self._follow)
        self.verticalScrollBar().actionTriggered.connect(self._stop_following)

    def add(self, lines: Iterable[str]) -> None:
        self._following = True
        cursor = self._end()
        self.entries.append(list(lines))
        self._starts.append(cursor.position())
        cursor.beginEditBlock()
        for place, line in enumerate(self.entries[-1]):
            if cursor.position():
                block = QTextBlockFormat()
                block.setTopMargin(2 if place else 12)
                cursor.insertBlock(block, QTextCharFormat())
            cursor.insertHtml(line)
        cursor.endEditBlock()
        self._follow()

    def keep(self, count: int) -> None:
        """Drops every entry after the first `count`."""
        if count < len(self.entries):
            cursor = self._end()
            cursor.setPosition(self._starts[count], QTextCursor.MoveMode.KeepAnchor)
            cursor.removeSelectedText()
            del self.entries[count:], self._starts[count:]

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
            .strong {{ font-weight: 600 }} .total {{ font-weight: 700; font-size: large }}
            .verdict {{ color: {colors.accent}; font-weight: 600 }}
            .round {{ color: {colors.accent}; font-weight: 700; font-size: large }}
            .struck {{ color: {colors.faint}; text-decoration: line-through }}"""
        )
        entries = list(self.entries)
        self.keep(0)
        for lines in entries:
            self.add(lines)

    def _end(self) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        return cursor

    def _follow(self) -> None:
        if self._following:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _stop_following(self) -> None:
        self._following = False
