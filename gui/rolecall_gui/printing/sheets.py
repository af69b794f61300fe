"""Lays out one character's sheets, counters and notes as pages."""

from rolecall.games.registry import GAMES
from rolecall.model import Character, Counter
from rolecall_gui.games.registry import GAME_UIS
from rolecall_gui.paper import drawing
from rolecall_gui.paper.blocks import (
    LINE,
    Block,
    Strip,
    beside,
    blank_lines,
    entry,
    height,
    joined,
    keep_together,
    ruled,
    section,
    stack,
    text,
)
from rolecall_gui.paper.boxes import ticks
from rolecall_gui.paper.drawing import Mark, Style
from rolecall_gui.printing.headers import first_page_header, game_header
from rolecall_gui.widgets.text import tr

_GAP = 10


class _Paginator:
    """Fills pages with strips, and starts a new page when one is full. `room` is the height left."""

    def __init__(self, name: str, width: float, page_height: float) -> None:
        self.pages: list[list[Strip]] = [[]]
        self.room = self._page_height = page_height
        words = drawing.line(tr("{}, continued").format(name), Style(11, True), width)
        self._head = Strip(26, (words,))

    def add(self, strips: list[Strip], whole: bool = False) -> None:
        """Adds strips after a gap. With `whole`, they stay on one page if they fit on one."""
        if not strips:
            return
        if self.pages[-1]:
            strips = [Strip(_GAP), *strips]
        run: list[Strip] = []
        for strip in strips:
            run.append(strip)
            if not (strip.keep_with_next or whole):
                self._place(run)
                run = []
        self._place(run)

    def rule_the_rest(self, width: float, title: str = "") -> None:
        """Fills the rest of the page with blank lines to write on, under `title` if one is given."""
        if title:
            self.add(section(title, blank_lines(int((self.room - _GAP - 17) // LINE)))(width))
        else:
            self._place(blank_lines(int((self.room - 1) // LINE))(width))

    def _place(self, run: list[Strip]) -> None:
        """Adds strips that belong together, and splits them only if they are taller than a page."""
        if len(run) > 1 and height(run) > self._page_height - self._head.height:
            for strip in run:
                self._place([strip])
            return
        if height(run) > self.room:
            if not any(strip.marks for strip in run):
                self.room = 0
                return
            self.pages.append([self._head])
            self.room = self._page_height - self._head.height
        self.pages[-1] += run
        self.room -= height(run)


def character_pages(character: Character, image: bytes, width: float, page_height: float) -> list[Mark]:
    """Returns a mark for each page of the character. `width` and `page_height` exclude the margins."""
    paginator = _Paginator(character.name, width, page_height)
    played = [(game, character.sheets[key]) for key, game in GAMES.items() if key in character.sheets]
    if not played:
        paginator.add(first_page_header(character, image, "", "")(width))
    for place, (game, sheet) in enumerate(played):
        title, headline = tr(game.title), game.headline(sheet)
        head = game_header(title, headline) if place else first_page_header(character, image, title, headline)
        body = GAME_UIS[game.id].paper(sheet)(width)
        strips = [*keep_together([*head(width), Strip(_GAP)]), *body]
        whole = bool(place) and height(strips) < page_height - 40
        if whole and height(strips) + _GAP > paginator.room:
            paginator.rule_the_rest(width, tr("Notes"))
        paginator.add(strips, whole)
    paginator.add(_counters(character.counters)(width))
    notes = text(character.notes.strip())(width)
    paginator.add(section(tr("Notes"), lambda _: notes)(width))
    paginator.rule_the_rest(width, "" if notes else tr("Notes"))
    return [joined(page) for page in paginator.pages]


def _counters(counters: tuple[Counter, ...]) -> Block:
    cells = [ruled(_counter(counter)) for counter in counters] + [stack()] * (-len(counters) % 2)
    rows = (beside(*((cell, 1) for cell in cells[first : first + 2])) for first in range(0, len(cells), 2))
    return section(tr("Counters"), *rows)


def _counter(counter: Counter) -> Block:
    if 0 < counter.most <= 10 and 0 <= counter.value <= counter.most:
        return entry(counter.name, tally=ticks(counter.most, counter.most - counter.value, 9))
    value = tr("{} of {}").format(counter.value, counter.most) if counter.most else str(counter.value)
    return entry(counter.name, tally=text(value))
