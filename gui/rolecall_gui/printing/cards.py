"""Lays out foes as cards, two across, to cut apart."""

from collections.abc import Sequence

from rolecall_gui.paper import drawing
from rolecall_gui.paper.blocks import Block, Strip, height, joined, stack, text
from rolecall_gui.paper.drawing import Mark, Style, at
from rolecall_gui.paper.items import packed_line, packed_list
from rolecall_gui.printing.headers import at_most, game_header, title_header
from rolecall_gui.printing.paginator import GAP, Paginator
from rolecall_gui.printing.sheets import counter_item
from rolecall_gui.printing.stand_ins import stand_in_note
from rolecall_gui.printing.subject import Subject
from rolecall_gui.widgets.text import tr

_PADDING, _PORTRAIT, _SHORTEST, _TALLEST = 8, 32, 120, 560


def card_pages(title: str, foes: Sequence[Subject], width: float, page_height: float) -> list[Mark]:
    """Returns a mark for each page of the foes' cards."""
    paginator = paginator_for(title, foes, width, page_height)
    paginator.add(title_header(title, tr("Foes"))(width) if len(foes) > 1 else [])
    add_cards(paginator, foes, width)
    return paginator.pages


def paginator_for(title: str, foes: Sequence[Subject], width: float, page_height: float) -> Paginator:
    """Returns a paginator whose pages have the note on stand-ins, if any of the foes uses one."""
    sheets = [each for foe in foes for each in foe.sheets]
    return Paginator(title, width, page_height, stand_in_note(sheets, width, by_name=False))


def add_cards(paginator: Paginator, foes: Sequence[Subject], width: float) -> None:
    """Adds the cards in rows. A foe with too much for a card follows them, across the page."""
    wide = (width - GAP) / 2
    laid_out = [(foe, _contents(foe)(wide - 2 * _PADDING)) for foe in foes]
    cards = [strips for _, strips in laid_out if height(strips) <= _TALLEST]
    for first in range(0, len(cards), 2):
        pair = cards[first : first + 2]
        tall = max(_SHORTEST, *(height(each) + 2 * _PADDING for each in pair))
        marks = (
            at(
                place * (wide + GAP),
                0,
                drawing.box(wide, tall, radius=6),
                at(_PADDING, _PADDING, joined(each)),
            )
            for place, each in enumerate(pair)
        )
        paginator.add([Strip(tall, tuple(marks))])
    for foe, strips in laid_out:
        if height(strips) > _TALLEST:
            paginator.add(_contents(foe)(width), whole=True)


def _contents(foe: Subject) -> Block:
    is_mixed = len(foe.sheets) > 1
    games = (
        stack(
            game_header(tr(each.game.title), each.headline) if is_mixed else None,
            each.layout.brief(each.sheet, each.rules, foe.copies),
        )
        for each in foe.sheets
    )
    return stack(
        _heading(foe),
        *games,
        packed_list(tr("Counters"), [counter_item(each) for each in foe.character.counters]),
        packed_line(tr("Notes"), foe.character.notes.strip()),
        gap=5,
    )


def _heading(foe: Subject) -> Block:
    name = foe.character.name + (f" ×{foe.copies}" if foe.copies > 1 else "")
    headline = foe.sheets[0].headline if len(foe.sheets) == 1 else ""
    words = stack(at_most(3, text(name, Style(12.5, True))), at_most(2, text(headline, drawing.SMALL)))

    def lay_out(width: float) -> list[Strip]:
        wide, portrait = drawing.picture(foe.image(), _PORTRAIT * 1.5, _PORTRAIT) or (0, at(0, 0))
        lines = words(width - wide)
        tall = max(height(lines), _PORTRAIT * bool(wide))
        return [Strip(tall, (joined(lines), at(width - wide, 0, portrait)), keep_with_next=True)]

    return lay_out
