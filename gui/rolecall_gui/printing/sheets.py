"""Lays out one character's sheets, counters and notes as pages."""

from rolecall.games.registry import GAMES
from rolecall.model import Character, Counter
from rolecall_gui.games.registry import GAME_UIS
from rolecall_gui.paper.blocks import (
    Block,
    Strip,
    beside,
    entry,
    height,
    keep_together,
    ruled,
    section,
    stack,
    text,
)
from rolecall_gui.paper.boxes import ticks
from rolecall_gui.paper.drawing import Mark
from rolecall_gui.printing.headers import first_page_header, game_header
from rolecall_gui.printing.paginator import GAP, Paginator
from rolecall_gui.widgets.text import tr


def character_pages(character: Character, image: bytes, width: float, page_height: float) -> list[Mark]:
    """Returns a mark for each page of the character. `width` and `page_height` exclude the margins."""
    paginator = Paginator(character.name, width, page_height)
    played = [(game, character.sheets[key]) for key, game in GAMES.items() if key in character.sheets]
    if not played:
        paginator.add(first_page_header(character, image, "", "")(width))
    for place, (game, sheet) in enumerate(played):
        title, headline = tr(game.title), game.headline(sheet)
        head = game_header(title, headline) if place else first_page_header(character, image, title, headline)
        body = GAME_UIS[game.id].paper(sheet)(width)
        strips = [*keep_together([*head(width), Strip(GAP)]), *body]
        whole = bool(place) and height(strips) < page_height - 40
        if whole and height(strips) + GAP > paginator.room:
            paginator.rule_the_rest(tr("Notes"))
        paginator.add(strips, whole)
    paginator.add(_counters(character.counters)(width))
    notes = text(character.notes.strip())(width)
    paginator.add(section(tr("Notes"), lambda _: notes)(width))
    paginator.rule_the_rest("" if notes else tr("Notes"))
    return paginator.pages


def _counters(counters: tuple[Counter, ...]) -> Block:
    cells = [ruled(_counter(counter)) for counter in counters] + [stack()] * (-len(counters) % 2)
    rows = (beside(*((cell, 1) for cell in cells[first : first + 2])) for first in range(0, len(cells), 2))
    return section(tr("Counters"), *rows)


def _counter(counter: Counter) -> Block:
    if 0 < counter.most <= 10 and 0 <= counter.value <= counter.most:
        return entry(counter.name, tally=ticks(counter.most, counter.most - counter.value, 9))
    value = tr("{} of {}").format(counter.value, counter.most) if counter.most else str(counter.value)
    return entry(counter.name, tally=text(value))
