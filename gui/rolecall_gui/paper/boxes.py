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
    title: str
    value: str
    note: str = ""


def starred(words: str, stand_in: bool) -> str:
    return words + STAND_IN * stand_in


def stand_in_note(any_used: bool) -> Block | None:
    words = tr("{} Rests on a stand-in: Rolecall's own figures, not the book's.").format(STAND_IN)
    return text(words, Style(7, color=drawing.MUTED)) if any_used else None


def scores(shown: Sequence[Score], size: float = 22) -> Block:
    """A row of boxes. One with an empty value is for the player to fill in."""
    tall = 17 + size * 1.34 + 9 * any(score.note for score in shown)

    def one(score: Score) -> Block:
        def lay(width: float) -> list[Strip]:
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

        return lay

    return beside(*((one(score), 1) for score in shown), gap=5) if shown else text("")


def ticks(count: int, spent: int = 0, size: float = 10, labels: Sequence[str] = ()) -> Block:
    """Boxes in fives, with the first `spent` struck out. Too many to tick become a figure."""
    if count > _MOST_TICKS:
        return text(tr("{} of {}").format(count - spent, count), drawing.STRONG)

    def lay(width: float) -> list[Strip]:
        step, pause = size + 2, 0 if labels else size * 0.35
        fives = int((width + 2 + pause) // (5 * step + pause))
        across = 5 * fives if fives and not labels else max(1, int((width + 2) // step))
        strips = []
        for first in range(0, count, across):
            marks = []
            for place in range(min(across, count - first)):
                gone = first + place < spent
                parts = [drawing.box(size, size, fill=drawing.TINT * gone, radius=size / 6)]
                if labels:
                    style = Style(size * 0.42, False, drawing.MUTED, drawing.CENTRE)
                    label = drawing.line(labels[first + place], style, size)
                    parts.append(at(0, (size - style.leading) / 2, label))
                if gone:
                    parts.append(at(1.5, size - 1.5, drawing.stroke(size - 3, 3 - size, drawing.INK, 0.9)))
                marks.append(at(place * step + place // 5 * pause, 1.5, *parts))
            strips.append(Strip(size + 3, tuple(marks)))
        return strips

    return lay
