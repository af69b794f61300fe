"""The layout blocks that a printed sheet is built from. All sizes are in points.

A `Block` is a function that takes a width and returns `Strip`s, to be placed one under another. Most
functions here return a block, and many take other blocks, so that a whole sheet is one nested expression.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from rolecall_gui.paper import drawing
from rolecall_gui.paper.drawing import Mark, Style, at

LINE = 17  # the height of a blank line, with room for handwriting
_TALLEST = 380  # columns can't be split between pages, so any taller than this are stacked instead


@dataclass(frozen=True)
class Strip:
    """A horizontal slice of a page, such as one line of text, with the marks that draw it.

    A page breaks only between strips, and where possible not after one that has `keep_with_next`. If a
    page starts with this strip, its `headings` are printed again above it.
    """

    height: float
    marks: tuple[Mark, ...] = ()
    keep_with_next: bool = False
    headings: tuple["Strip", ...] = ()


Block = Callable[[float], list[Strip]]


def height(strips: Iterable[Strip]) -> float:
    """Returns the total height of the strips."""
    return sum(strip.height for strip in strips)


def joined(strips: Iterable[Strip]) -> Mark:
    """Returns one mark that draws the strips one under another."""
    marks, top = [], 0.0
    for strip in strips:
        marks.append(at(0, top, *strip.marks))
        top += strip.height
    return at(0, 0, *marks)


def keep_together(strips: Iterable[Strip]) -> list[Strip]:
    """Returns copies of the strips that stay on one page with each other and with the strip after them."""
    return [replace(strip, keep_with_next=True) for strip in strips]


def headed(heading: Sequence[Strip], body: Iterable[Strip]) -> list[Strip]:
    """Returns the body under a heading, which is repeated on each page that the body runs on to."""
    under = (Strip(each.height, each.marks, each.keep_with_next, (*heading, *each.headings)) for each in body)
    return [*keep_together(heading), *under]


def text(words: str, style: Style = drawing.BODY) -> Block:
    """Returns a block of text that wraps to its width."""
    return lambda width: [Strip(style.leading, (mark,)) for mark in drawing.lines(words, style, width)]


def stack(*blocks: Block | None, gap: float = 0) -> Block:
    """Returns the blocks one under another, `gap` apart. A block that is None or empty takes no room."""

    def lay_out(width: float) -> list[Strip]:
        strips: list[Strip] = []
        for block in filter(None, blocks):
            more = block(width)
            if gap and strips and more:
                strips.append(Strip(gap))
            strips += more
        return strips

    return lay_out


def beside(*columns: tuple[Block, float], gap: float = 14, middle: bool = False) -> Block:
    """Returns the blocks side by side. Each column is a block and its share of the width.

    `middle` centres the columns vertically. If any is too tall to keep on one page, they are stacked instead.
    """

    def lay_out(width: float) -> list[Strip]:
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

    return lay_out


def grid(cells: Sequence[Block], narrowest: float, gap: float = 14, row_gap: float = 0) -> Block:
    """Returns the cells in rows, with as many to a row as can each be at least `narrowest` wide."""

    def lay_out(width: float) -> list[Strip]:
        across = min(len(cells), int((width + gap) // (narrowest + gap)))
        if across < 2:
            return stack(*cells, gap=row_gap)(width)
        padded = [(cell, 1) for cell in (*cells, *[stack()] * (-len(cells) % across))]
        rows = (beside(*padded[first : first + across], gap=gap) for first in range(0, len(cells), across))
        return stack(*rows, gap=row_gap)(width)

    return lay_out


def indented(left: float, margin: Mark, block: Block) -> Block:
    """Returns the block moved right by `left`, with `margin` drawn beside its first line."""

    def lay_out(width: float) -> list[Strip]:
        return [
            Strip(each.height, (*([] if place else [margin]), at(left, 0, *each.marks)), each.keep_with_next)
            for place, each in enumerate(block(width - left))
        ]

    return lay_out


def section(title: str, *blocks: Block | None, aside: str = "", gap: float = 0) -> Block:
    """Returns the blocks under a heading, with `aside` at its right. If they are empty, so is the section."""

    def lay_out(width: float) -> list[Strip]:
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
        return headed([Strip(16, tuple(marks))], body) if body else []

    return lay_out


def ruled(block: Block, pad: float = 2.5) -> Block:
    """Returns the block with a thin line under it, as one item of a list."""

    def lay_out(width: float) -> list[Strip]:
        strips = block(width) or [Strip(drawing.BODY.leading)]
        rule = Strip(pad, (at(0, pad, drawing.stroke(width)),))
        # A page may break inside a long block, but not within its first lines or just before the rule.
        return [
            Strip(pad, keep_with_next=True),
            *keep_together(strips[:3]),
            *strips[3:-1],
            *keep_together(strips[3:][-1:]),
            rule,
        ]

    return lay_out


def blank_lines(count: int) -> Block:
    """Returns `count` ruled lines to write on."""
    return lambda width: [Strip(LINE, (at(0, LINE, drawing.stroke(width)),))] * count


def table(columns: Sequence[tuple[str, float]], rows: Iterable[Sequence[Block]], spare: int = 0) -> Block:
    """Returns a table. Each column is a title and its share of the width. `spare` blank lines follow it."""
    shares = [share for _, share in columns]
    titles = beside(*((text(title.upper(), drawing.LABEL), share) for title, share in columns), gap=6)
    body = [ruled(beside(*zip(cells, shares, strict=True), gap=6, middle=True)) for cells in rows]
    return lambda width: headed(titles(width), stack(*body, blank_lines(spare))(width))


def entry(name: str, *details: str, tally: Block | None = None) -> Block:
    """Returns a bold name with `details` in small print under it, and any `tally` block beside it."""
    small = (text(detail, Style(8, color=drawing.MUTED)) for detail in details)
    title = text(name, drawing.STRONG)
    return stack(beside((title, 1), (tally, 1), gap=6, middle=True) if tally else title, *small)
