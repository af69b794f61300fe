"""One character's pages."""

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
    keep,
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


class _Flow:
    """Strips running down the page, and on to the next."""

    def __init__(self, name: str, width: float, depth: float) -> None:
        self.pages: list[list[Strip]] = [[]]
        self.room = self._depth = depth
        words = drawing.line(tr("{}, continued").format(name), Style(11, True), width)
        self._head = Strip(26, (words,))

    def add(self, strips: list[Strip], whole: bool = False) -> None:
        """`whole` starts a new page sooner than split what would fit on one."""
        if not strips:
            return
        if self.pages[-1]:
            strips = [Strip(_GAP), *strips]
        run: list[Strip] = []
        for strip in strips:
            run.append(strip)
            if not (strip.kept or whole):
                self._place(run)
                run = []
        self._place(run)

    def rule_the_rest(self, width: float, title: str = "") -> None:
        """Lines for a pencil, down to the foot of the page."""
        if title:
            self.add(section(title, blank_lines(int((self.room - _GAP - 17) // LINE)))(width))
        else:
            self._place(blank_lines(int((self.room - 1) // LINE))(width))

    def _place(self, run: list[Strip]) -> None:
        if len(run) > 1 and height(run) > self._depth - self._head.height:
            for strip in run:
                self._place([strip])
            return
        if height(run) > self.room:
            if not any(strip.marks for strip in run):
                self.room = 0
                return
            self.pages.append([self._head])
            self.room = self._depth - self._head.height
        self.pages[-1] += run
        self.room -= height(run)


def character_pages(character: Character, image: bytes, width: float, depth: float) -> list[Mark]:
    flow = _Flow(character.name, width, depth)
    played = [(game, character.sheets[key]) for key, game in GAMES.items() if key in character.sheets]
    if not played:
        flow.add(first_page_header(character, image, "", "")(width))
    for place, (game, sheet) in enumerate(played):
        title, headline = tr(game.title), game.headline(sheet)
        head = game_header(title, headline) if place else first_page_header(character, image, title, headline)
        body = GAME_UIS[game.id].paper(sheet)(width)
        strips = [*keep([*head(width), Strip(_GAP)]), *body]
        whole = bool(place) and height(strips) < depth - 40
        if whole and height(strips) + _GAP > flow.room:
            flow.rule_the_rest(width, tr("Notes"))
        flow.add(strips, whole)
    flow.add(_counters(character.counters)(width))
    notes = text(character.notes.strip())(width)
    flow.add(section(tr("Notes"), lambda _: notes)(width))
    flow.rule_the_rest(width, "" if notes else tr("Notes"))
    return [joined(page) for page in flow.pages]


def _counters(counters: tuple[Counter, ...]) -> Block:
    cells = [ruled(_counter(counter)) for counter in counters] + [stack()] * (-len(counters) % 2)
    rows = (beside(*((cell, 1) for cell in cells[first : first + 2])) for first in range(0, len(cells), 2))
    return section(tr("Counters"), *rows)


def _counter(counter: Counter) -> Block:
    if 0 < counter.most <= 10 and 0 <= counter.value <= counter.most:
        return entry(counter.name, tally=ticks(counter.most, counter.most - counter.value, 9))
    value = tr("{} of {}").format(counter.value, counter.most) if counter.most else str(counter.value)
    return entry(counter.name, tally=text(value))
