"""Boxes: big ones that hold a score, and small ones to tick in pencil."""

from collections.abc import Sequence
from dataclasses import dataclass

from rolecall_gui.paper import drawing
from rolecall_gui.paper.blocks import Block, Strip, beside, text
from rolecall_gui.paper.drawing import Style, at
from rolecall_gui.widgets.text import tr

STAND_IN = "*"
_MOST_TICKS = 120


@dataclass(frozen=True)
class Score:
    """The text of one score box: its title, its large value, and a small note under that."""

    title: str
    value: str
    note: str = ""


def starred(words: str, stand_in: bool) -> str:
    """Returns the text, with the stand-in asterisk after it if `stand_in` is true."""
    return words + STAND_IN * stand_in


def stand_in_note(any_used: bool) -> Block | None:
    """Returns the footnote that explains the stand-in asterisk, or None if the sheet uses none."""
    words = tr("{} Rests on a stand-in: not the book's figures.").format(STAND_IN)
    return text(words, Style(7, color=drawing.MUTED)) if any_used else None


def scores(shown: Sequence[Score], size: float = 22) -> Block:
    """Returns a row of score boxes with values at font size `size`. An empty value is left to fill in."""
    tall = 17 + size * 1.34 + 9 * any(score.note for score in shown)

    def one(score: Score) -> Block:
        def lay_out(width: float) -> list[Strip]:
            words = (
                (2.3, score.title.upper(), Style(7, True, drawing.ACCENT, drawing.CENTRE)),
                (15, score.value, Style(size, True, align=drawing.CENTRE)),
                (tall - 12, score.note, Style(6.5, False, drawing.MUTED, drawing.CENTRE)),
            )
            band = (
                drawing.box(width, 14, "", drawing.TINT),
                at(0, 7, drawing.box(width, 7, "", drawing.TINT, 0)),
            )
            marks = (at(2, top, drawing.line(each, style, width - 4)) for top, each, style in words)
            return [Strip(tall, (*band, drawing.box(width, tall), *marks))]

        return lay_out

    return beside(*((one(score), 1) for score in shown), gap=5) if shown else text("")


def ticks(count: int, spent: int = 0, size: float = 10, labels: Sequence[str] = ()) -> Block:
    """Returns `count` tick boxes, with the first `spent` struck out.

    The boxes are grouped in fives unless they have `labels`. A count too large to draw is printed as text.
    """
    if count > _MOST_TICKS:
        return text(tr("{} of {}").format(count - spent, count), drawing.STRONG)

    def lay_out(width: float) -> list[Strip]:
        step, group_gap = size + 2, 0 if labels else size * 0.35
        fives = int((width + 2 + group_gap) // (5 * step + group_gap))
        across = 5 * fives if fives and not labels else max(1, int((width + 2) // step))
        strips = []
        for first in range(0, count, across):
            marks = []
            for place in range(min(across, count - first)):
                is_spent = first + place < spent
                parts = [drawing.box(size, size, fill=drawing.TINT * is_spent, radius=size / 6)]
                if labels:
                    style = Style(size * 0.42, False, drawing.MUTED, drawing.CENTRE)
                    label = drawing.line(labels[first + place], style, size)
                    parts.append(at(0, (size - style.leading) / 2, label))
                if is_spent:
                    parts.append(at(1.5, size - 1.5, drawing.stroke(size - 3, 3 - size, drawing.TEXT, 0.9)))
                marks.append(at(place * step + place // 5 * group_gap, 1.5, *parts))
            strips.append(Strip(size + 3, tuple(marks)))
        return strips

    return lay_out
