"""Breaks a column of strips into pages."""

from collections.abc import Sequence

from rolecall_gui.paper import drawing
from rolecall_gui.paper.blocks import LINE, Strip, blank_lines, height, joined, section
from rolecall_gui.paper.drawing import Mark, Style, at
from rolecall_gui.widgets.text import tr

GAP = 10


class Paginator:
    """Fills pages with strips, and starts a new page when one is full. `room` is the height left.

    Each page after the first is headed with `name`, and repeats the headings of whatever runs on to it.
    `foot` is printed at the bottom of every page.
    """

    def __init__(self, name: str, width: float, page_height: float, foot: Sequence[Strip] = ()) -> None:
        self._pages: list[list[Strip]] = [[]]
        self._width = width
        self.room = self._page_height = page_height - height(foot)
        self._foot = at(0, self._page_height, joined(foot))
        words = drawing.line(tr("{}, continued").format(name), Style(11, True), width)
        self._head = Strip(26, (words,))

    @property
    def pages(self) -> list[Mark]:
        """A mark for each page so far."""
        return [at(0, 0, joined(page), self._foot) for page in self._pages]

    def add(self, strips: list[Strip], whole: bool = False) -> None:
        """Adds strips after a gap. With `whole`, they stay on one page if they fit on one."""
        if not strips:
            return
        if self._pages[-1]:
            self._place([Strip(GAP)])
        whole = whole and self._head.height + height(strips) <= self._page_height
        run: list[Strip] = []
        for strip in strips:
            run.append(strip)
            if not (strip.keep_with_next or whole):
                self._place(run)
                run = []
        self._place(run)

    def rule_the_rest(self, title: str = "") -> None:
        """Fills the rest of the page with blank lines to write on, under `title` if one is given."""
        if title:
            self.add(section(title, blank_lines(int((self.room - GAP - 17) // LINE)))(self._width))
        else:
            self._place(blank_lines(int((self.room - 1) // LINE))(self._width))

    def _place(self, run: list[Strip]) -> None:
        """Adds strips that belong together, and splits them only if they are taller than a page."""
        if run and height(run) > self.room:
            top = [self._head, *run[0].headings]
            if len(run) > 1 and height(top) + height(run) > self._page_height:
                for strip in run:
                    self._place([strip])
                return
            if not any(strip.marks for strip in run):
                self.room = 0
                return
            self._pages.append(top)
            self.room = self._page_height - height(top)
        self._pages[-1] += run
        self.room -= height(run)
