"""Lays out one character's sheet, counters and notes as pages."""

from collections.abc import Sequence

from rolecall.model import Counter
from rolecall_gui.paper import drawing
from rolecall_gui.paper.blocks import Block, Strip, entry, grid, height, joined, ruled, section, stack, text
from rolecall_gui.paper.boxes import ticks
from rolecall_gui.paper.drawing import Mark
from rolecall_gui.paper.items import PrintedItem, packed_list
from rolecall_gui.printing.headers import first_page_header, game_header
from rolecall_gui.printing.paginator import GAP, Paginator
from rolecall_gui.printing.stand_ins import stand_in_note
from rolecall_gui.printing.subject import Subject
from rolecall_gui.widgets.text import tr

_SCALES = 1, 0.92, 0.85  # a sheet shrinks this far, if that keeps it to one page
_MIXED_SCALES = 1.15, *_SCALES  # its type is smaller to begin with


def character_pages(subject: Subject, width: float, page_height: float) -> list[Mark]:
    """Returns a mark for each page of the character. `width` and `page_height` exclude the margins."""
    character, is_mixed = subject.character, len(subject.sheets) > 1
    paginator = Paginator(character.name, width, page_height, stand_in_note(subject.sheets, width))
    blocks = _several_games(subject) if is_mixed else _one_game(subject)
    notes = section(tr("Notes"), text(character.notes.strip()))
    whole = stack(*blocks, notes, gap=GAP - 1)
    if page := _fitted(whole, _MIXED_SCALES if is_mixed else _SCALES, width, paginator.room):
        paginator.add([page])
    else:
        for block in blocks:
            paginator.add(block(width), whole=is_mixed)
        paginator.add(notes(width))
    paginator.rule_the_rest("" if character.notes.strip() else tr("Notes"))
    return paginator.pages


def counter_item(counter: Counter) -> PrintedItem:
    """Returns a counter with boxes to tick if it is small, or else with its value."""
    if 0 < counter.most <= 10 and 0 <= counter.value <= counter.most:
        return PrintedItem(counter.name, tally=ticks(counter.most, counter.most - counter.value, 9))
    value = tr("{} of {}").format(counter.value, counter.most) if counter.most else str(counter.value)
    return PrintedItem(counter.name, tally=text(value))


def _fitted(block: Block, scales: Sequence[float], width: float, room: float) -> Strip | None:
    """Returns the block at the first of the scales at which it fits the room, or None if it fits at none."""
    for scale in scales:
        strips = block(width / scale)
        if height(strips) * scale <= room:
            return Strip(height(strips) * scale, (drawing.scaled(scale, joined(strips)),))
    return None


def _one_game(subject: Subject) -> list[Block]:
    character, only = subject.character, next(iter(subject.sheets), None)
    title, headline = (tr(only.game.title), only.headline) if only else ("", "")
    counters = [ruled(entry(each.name, tally=each.tally)) for each in map(counter_item, character.counters)]
    return [
        first_page_header(character, subject.image(), title, headline),
        only.layout.full(only.sheet, only.rules) if only else stack(),
        section(tr("Counters"), grid(counters, 220)),
    ]


def _several_games(subject: Subject) -> list[Block]:
    games = (
        stack(game_header(tr(each.game.title), each.headline), each.layout.brief(each.sheet, each.rules, 1))
        for each in subject.sheets
    )
    return [
        first_page_header(subject.character, subject.image(), "", ""),
        *games,
        packed_list(tr("Counters"), [counter_item(each) for each in subject.character.counters]),
    ]
