"""What a sheet is built from. A block is given a width, and answers with strips to lay down the page."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from rolecall_gui.paper import drawing
from rolecall_gui.paper.drawing import Mark, Style, at

LINE = 17  # room for handwriting
_TALLEST = 380  # columns can't be split between pages, so any taller than this are stacked instead


@dataclass(frozen=True)
class Strip:
    """A page breaks only between strips, and if it can help it not after one that is `kept`."""

    height: float
    marks: tuple[Mark, ...] = ()
    kept: bool = False


Block = Callable[[float], list[Strip]]


def height(strips: Iterable[Strip]) -> float:
    return sum(strip.height for strip in strips)


def joined(strips: Iterable[Strip]) -> Mark:
    marks, top = [], 0.0
    for strip in strips:
        marks.append(at(0, top, *strip.marks))
        top += strip.height
    return at(0, 0, *marks)


def keep(strips: Iterable[Strip]) -> list[Strip]:
    return [replace(strip, kept=True) for strip in strips]


def text(words: str, style: Style = drawing.BODY) -> Block:
    return lambda width: [Strip(style.leading, (mark,)) for mark in drawing.lines(words, style, width)]


def stack(*blocks: Block | None, gap: float = 0) -> Block:
    """One under another. Whatever is None or empty takes no room."""

    def lay(width: float) -> list[Strip]:
        strips: list[Strip] = []
        for block in filter(None, blocks):
            more = block(width)
            if gap and strips and more:
                strips.append(Strip(gap))
            strips += more
        return strips

    return lay


def beside(*columns: tuple[Block, float], gap: float = 14, middle: bool = False) -> Block:
    """Side by side, each with its share of the width. `middle` centres them on the tallest."""

    def lay(width: float) -> list[Strip]:
        unit = (width - gap * (len(columns) - 1)) / sum(share for _, share in columns)
        laid = [(block(share * unit), share * unit) for block, share in columns]
        tallest = max(height(strips) for strips, _ in laid)
        if tallest > _TALLEST:
            return stack(*(block for block, _ in columns), gap=gap / 2)(width)
        marks, left = [], 0.0
        for strips, wide in laid:
            marks.append(at(left, (tallest - height(strips)) / 2 * middle, joined(strips)))
            left += wide + gap
        return [Strip(tallest, tuple(marks))] if tallest else []

    return lay


def section(title: str, *blocks: Block | None, aside: str = "", gap: float = 0) -> Block:
    """Nothing at all, where there is nothing to put under the heading."""

    def lay(width: float) -> list[Strip]:
        body = stack(*blocks, gap=gap)(width)
        style = Style(8.5, True, drawing.ACCENT)
        taken = min(width, drawing.measure(title.upper(), style) + 8)
        marks = [
            drawing.line(title.upper(), style, width),
            at(0, 13, drawing.stroke(width, 0, drawing.ACCENT, 1)),
        ]
        if aside:
            marks.append(
                at(
                    taken,
                    1.5,
                    drawing.line(aside, Style(7, False, drawing.MUTED, drawing.RIGHT), width - taken),
                )
            )
        return [Strip(16, tuple(marks), kept=True), *body] if body else []

    return lay


def ruled(block: Block, pad: float = 2.5) -> Block:
    """A line of a list, with a rule under it."""

    def lay(width: float) -> list[Strip]:
        strips = block(width) or [Strip(drawing.BODY.leading)]
        rule = Strip(pad, (at(0, pad, drawing.stroke(width)),))
        # A short entry stays whole, and a long one keeps its start and its end company.
        return [Strip(pad, kept=True), *keep(strips[:3]), *strips[3:-1], *keep(strips[3:][-1:]), rule]

    return lay


def blank_lines(count: int) -> Block:
    return lambda width: [Strip(LINE, (at(0, LINE, drawing.stroke(width)),))] * count


def table(columns: Sequence[tuple[str, float]], rows: Iterable[Sequence[Block]], spare: int = 0) -> Block:
    """`columns` are titles and shares of the width. `spare` lines are left for a pencil."""
    shares = [share for _, share in columns]
    titles = beside(*((text(title.upper(), drawing.LABEL), share) for title, share in columns), gap=6)
    body = [ruled(beside(*zip(cells, shares, strict=True), gap=6, middle=True)) for cells in rows]
    return stack(lambda width: keep(titles(width)), *body, blank_lines(spare))


def entry(name: str, *details: str, tally: Block | None = None) -> Block:
    """A name over its small print, with boxes to tick if it has any."""
    small = (text(detail, Style(8, color=drawing.MUTED)) for detail in details)
    title = text(name, drawing.STRONG)
    return stack(beside((title, 1), (tally, 1), gap=6, middle=True) if tally else title, *small)


def figure_list(figures: Sequence[tuple[str, str]], across: int) -> Block:
    """Names and their values, running down each of several columns."""

    def cell(name: str, value: str) -> Block:
        def lay(width: float) -> list[Strip]:
            shown = drawing.line(value, Style(8.5, True, align=drawing.RIGHT), 34)
            marks = at(0, 1, drawing.line(name, Style(8.5), width - 34), at(width - 34, 0, shown))
            return [Strip(13, (marks, at(0, 13, drawing.stroke(width))))]

        return lay

    down = -(-len(figures) // across)
    cells = [cell(*each) for each in figures] + [stack()] * (down * across - len(figures))
    return stack(*(beside(*((each, 1) for each in cells[row::down]), gap=12) for row in range(down)))
