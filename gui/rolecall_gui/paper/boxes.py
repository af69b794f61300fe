"""Boxes: big ones that hold a score, and small ones to tick in pencil."""

from collections.abc import Sequence
from dataclasses import dataclass

from rolecall_gui.paper import drawing
from rolecall_gui.paper.blocks import Block, Strip, beside, height, indented, joined, stack, text
from rolecall_gui.paper.drawing import Style, at
from rolecall_gui.widgets.text import tr

HEALTH_HEIGHT = 60  # of a health box at its full size
_MOST_TICKS = 120


@dataclass(frozen=True)
class ScoreBox:
    """The text of one score box: its title, its large value, and a small note under that."""

    title: str
    value: str
    note: str = ""


def scores(shown: Sequence[ScoreBox], size: float = 22, at_least: float = 0) -> Block:
    """Returns a row of score boxes, `at_least` so tall, with values at font size `size`.

    An empty value is left to fill in. The boxes are equally wide, unless that would cut a title.
    """
    needed = 17 + size * 1.34 + 9 * any(score.note for score in shown)
    tall = max(needed, at_least)

    def one(score: ScoreBox) -> Block:
        def lay_out(width: float) -> list[Strip]:
            words = (
                (2.3, score.title.upper(), Style(7, True, drawing.ACCENT, drawing.CENTRE)),
                (15 + (tall - needed) / 2, score.value, Style(size, True, align=drawing.CENTRE)),
                (tall - 12, score.note, Style(6.5, False, drawing.MUTED, drawing.CENTRE)),
            )
            band = (
                drawing.box(width, 14, "", drawing.TINT),
                at(0, 7, drawing.box(width, 7, "", drawing.TINT, 0)),
            )
            marks = (at(2, top, drawing.line(each, style, width - 4)) for top, each, style in words)
            return [Strip(tall, (*band, drawing.box(width, tall), *marks))]

        return lay_out

    def row(width: float) -> list[Strip]:
        even = (width + 5) / len(shown) - 5
        shares = (max(even, drawing.measure(score.title.upper(), drawing.LABEL) + 8) for score in shown)
        return beside(*zip(map(one, shown), shares, strict=True), gap=5)(width)

    return row if shown else stack()


def health(score: ScoreBox, track: Block, size: float = 34) -> Block:
    """Returns the figure that keeps someone in a fight, in the page's boldest box, with `track` beside it."""
    wide, tall = size * 1.7 + 30, HEALTH_HEIGHT + (size - 34) * 1.3
    track = stack(text(score.note.upper(), Style(7, True, drawing.ACCENT)), track)
    words = (
        (2, score.title.upper(), Style(7.5, True, drawing.WHITE, drawing.CENTRE)),
        (14, score.value, Style(size, True, align=drawing.CENTRE)),
    )

    def lay_out(width: float) -> list[Strip]:
        box = at(
            0,
            0,
            drawing.box(wide, 14, "", drawing.ACCENT),
            at(0, 7, drawing.box(wide, 7, "", drawing.ACCENT, 0)),
            drawing.box(wide, tall, drawing.ACCENT, weight=1.6),
            *(at(3, top, drawing.line(each, style, wide - 6)) for top, each, style in words),
        )
        strips = indented(wide + 9, box, track)(width) or [Strip(0, (box,))]
        # A long track may run on to another page, but only below the box.
        level = next((n for n in range(len(strips)) if height(strips[:n]) >= tall), len(strips))
        return [Strip(max(tall, height(strips[:level])), (joined(strips[:level]),)), *strips[level:]]

    return lay_out


def for_each_copy(copies: int, track: Block) -> Block:
    """Returns the track, or a numbered one for each copy if there are several."""
    if copies == 1:
        return track
    style = Style(7.5, True, drawing.MUTED)
    numbers = (at(0, 1, drawing.line(str(number), style, 12)) for number in range(1, copies + 1))
    return stack(*(indented(13, number, track) for number in numbers), gap=3)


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
