"""The items of a sheet's lists, printed in full or packed tight for a card."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtGui import QColor, QFont, QTextCharFormat

from rolecall_gui.paper import drawing
from rolecall_gui.paper.blocks import (
    Block,
    Strip,
    blank_lines,
    entry,
    grid,
    height,
    indented,
    joined,
    ruled,
    section,
    text,
)
from rolecall_gui.paper.drawing import Style, at

_WORDS = Style(8, color=drawing.MUTED)
_TITLE = Style(6.5, True, drawing.ACCENT)
_MARGIN, _TALLY = 52, 54  # the room for a packed list's title, and for an item's tally
WIDEST_CARD = 300


@dataclass(frozen=True)
class PrintedItem:
    """One thing in a list. `tally` is boxes to tick. In a packed list, `figure` follows the name."""

    name: str
    details: Sequence[str] = ()
    tally: Block | None = None
    figure: str = ""


def full_list(title: str, items: Sequence[PrintedItem], spare: int = 0, aside: str = "") -> Block:
    """Returns a section with a ruled entry for each item, and `spare` lines to write on."""
    entries = (ruled(entry(each.name, *each.details, tally=each.tally)) for each in items)
    return section(title, *entries, blank_lines(spare), aside=aside)


def packed_list(title: str, items: Sequence[PrintedItem]) -> Block:
    """Returns the items in as little height as will hold all their words. With none, it takes no room."""
    return packed(title, grid([_run_in(each) for each in items], 185, 12, 1.5))


def packed_line(title: str, *phrases: str) -> Block:
    """Returns those of the phrases that are not empty, run together beside a small title."""
    return packed(title, text(" · ".join(filter(None, phrases)), Style(8)))


def packed(title: str, body: Block) -> Block:
    """Returns the body under a thin rule, with a small title at its left. An empty body takes no room."""
    name = at(0, 1.5, drawing.line(title.upper(), _TITLE, _MARGIN - 3))

    def lay_out(width: float) -> list[Strip]:
        strips = indented(_MARGIN, name, body)(width)
        return [Strip(3, (drawing.stroke(width),), keep_with_next=True), *strips] if strips else []

    return lay_out


def _run_in(item: PrintedItem) -> Block:
    """Returns the item as one paragraph that starts with its name and figure, with its tally at the right."""
    name = " ".join(item.name.split()) + "  "
    figure = item.figure and item.figure + "  "
    words = name + figure + " · ".join(" ".join(each.split()) for each in item.details if each)

    def lay_out(width: float) -> list[Strip]:
        emphases = [
            drawing.emphasis("", name, _bold(drawing.TEXT)),
            drawing.emphasis(name, figure, _bold(drawing.ACCENT)),
        ]
        tally = item.tally(_TALLY) if item.tally else []
        room = width - (_TALLY + 4) * bool(tally)
        first, *rest = drawing.paragraph(words, _WORDS, room, emphases)
        lines = [
            Strip(_WORDS.leading, (mark,))
            for mark in (at(0, 0, first, at(room + 4, -1.5, joined(tally))), *rest)
        ]
        return [*lines, Strip(max(0, height(tally) - 1.5 - height(lines)))]

    return lay_out


def _bold(color: str) -> QTextCharFormat:
    form = QTextCharFormat()
    form.setFontWeight(QFont.Weight.Bold)
    form.setForeground(QColor(color))
    return form
