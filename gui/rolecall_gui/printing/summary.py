"""The summary, which lists the party before their sheets."""

from collections.abc import Sequence

from PySide6.QtGui import QPainter

from rolecall_gui.paper import drawing
from rolecall_gui.paper.blocks import Block, Strip, beside, headed, height, joined, stack, text
from rolecall_gui.paper.drawing import Mark, Style, at
from rolecall_gui.printing.headers import at_most, kind_and_state, title_header
from rolecall_gui.printing.paginator import GAP, Paginator
from rolecall_gui.printing.subject import GameSheet, Subject
from rolecall_gui.widgets.text import tr

_PORTRAIT_COLUMN, _SHORTEST_ROW, _TALLEST_ROW, _MOST_LINES = 52, 28, 54, 8


def summary_pages(
    title: str, count: int, listed: Sequence[Subject], width: float, page_height: float
) -> list[Mark]:
    """Returns pages with a row for each one listed, of `count` in all. The rows of a few are taller."""
    paginator = Paginator(tr("Party summary"), width, page_height)
    paginator.add(title_header(title, tr("Party summary · {} characters").format(count))(width))
    room = width - _PORTRAIT_COLUMN
    name, about, health = tr("Name").upper(), tr("Sheet").upper(), tr("Health").upper()
    right = Style(6.5, True, drawing.MUTED, drawing.RIGHT)
    titles = _columns(
        text(name, drawing.LABEL), _sheet_columns(text(about, drawing.LABEL), text(health, right))
    )
    heading = Strip(12, (at(_PORTRAIT_COLUMN, 0, joined(titles(room))), at(0, 12, drawing.stroke(width))))
    words = [_words(each)(room) for each in listed]
    least = [max(_SHORTEST_ROW, height(each) + 6) for each in words]
    extra = max(0, paginator.room - GAP - heading.height - 1 - sum(least)) / max(1, len(listed))
    heights = [max(tall, min(tall + extra, _TALLEST_ROW)) for tall in least]
    side = min([_TALLEST_ROW - 4, *heights]) - 6
    rows = (_row(*each, width, side) for each in zip(listed, words, heights, strict=True))
    paginator.add(headed([heading], rows))
    paginator.rule_the_rest(tr("Notes"))
    return paginator.pages


def _columns(name: Block, sheets: Block) -> Block:
    return beside((name, 1), (sheets, 2), gap=8, middle=True)


def _sheet_columns(headline: Block, health: Block) -> Block:
    return beside((headline, 5), (health, 2), gap=8, middle=True)


def _words(subject: Subject) -> Block:
    character = subject.character
    about = " · ".join(filter(None, (character.player, *kind_and_state(character))))
    name = stack(
        at_most(_MOST_LINES, text(character.name, Style(10, True))), at_most(2, text(about, drawing.SMALL))
    )
    return _columns(name, stack(*map(_sheet, subject.sheets), gap=1))


def _sheet(played: GameSheet) -> Block:
    health = text(played.game.health(played.sheet).text, Style(11, True, align=drawing.RIGHT))
    return _sheet_columns(at_most(_MOST_LINES, text(played.headline, Style(8.5))), health)


def _row(subject: Subject, words: list[Strip], tall: float, width: float, side: float) -> Strip:
    """Returns a row that is `tall`, with a portrait that fits a square of `side`."""

    def portrait(painter: QPainter) -> None:  # it is read only when its page is drawn
        frame = drawing.box(side, side, drawing.RULE, radius=0)
        wide, picture = drawing.picture(subject.image(), side, side) or (side, frame)
        at((44 - wide) / 2, (tall - side) / 2, picture)(painter)

    lines = at(_PORTRAIT_COLUMN, (tall - height(words)) / 2, joined(words))
    return Strip(tall, (portrait, lines, at(0, tall, drawing.stroke(width))))
