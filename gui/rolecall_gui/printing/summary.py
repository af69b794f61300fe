"""The summary page, which lists the party before their sheets."""

from collections.abc import Callable, Sequence

from rolecall.games.registry import GAMES
from rolecall.model import KINDS, Character
from rolecall_gui.paper import drawing
from rolecall_gui.paper.blocks import LINE, Strip, blank_lines, height, joined, section
from rolecall_gui.paper.drawing import Mark, Style, at
from rolecall_gui.printing.headers import kind_and_state
from rolecall_gui.widgets.text import tr

_HEAD, _FOOT, _MAX_ROW_HEIGHT, _LEADING = 66, 22, 54, 12


def summary_page(
    title: str,
    party: Sequence[Character],
    image: Callable[[Character], bytes],
    width: float,
    page_height: float,
) -> Mark:
    """Returns a page with a row for each character that fits. Active player characters have priority."""
    room = page_height - _HEAD - _FOOT
    listed = []
    for each in sorted(party, key=lambda each: (each.state != "active", list(KINDS).index(each.kind))):
        if _min_row_height(each) > room:
            break
        listed.append(each)
        room -= _min_row_height(each)
    extra = room / max(1, len(listed))
    strips = [_head(title, len(party), width)]
    for each in listed:
        strips.append(
            _row(
                each,
                image(each),
                width,
                max(_min_row_height(each), min(_min_row_height(each) + extra, _MAX_ROW_HEIGHT)),
            )
        )
    if left_off := len(party) - len(listed):
        words = tr("{} more left off this page. Everyone's sheet follows.").format(left_off)
        strips.append(Strip(_FOOT, (at(0, 7, drawing.line(words, drawing.STRONG, width)),)))
    elif (spare := int((page_height - height(strips) - 34) // LINE)) > 2:
        strips += [Strip(18), *section(tr("Notes"), blank_lines(spare))(width)]
    return joined(strips)


def _min_row_height(character: Character) -> float:
    return max(2, len(character.sheets)) * _LEADING + 4


def _head(title: str, count: int, width: float) -> Strip:
    words = tr("Party summary · {} characters").format(count).upper()
    marks = (
        drawing.line(words, Style(8.5, True, drawing.ACCENT), width),
        at(0, 14, drawing.line(title, Style(26, True), width)),
        at(0, _HEAD - 6, drawing.stroke(width, 0, drawing.ACCENT, 1)),
    )
    return Strip(_HEAD - 6, marks)


def _row(character: Character, image: bytes, width: float, tall: float) -> Strip:
    side = min(tall - 6, 44)
    wide, portrait = drawing.picture(image, side, side) or (
        side,
        drawing.box(side, side, drawing.RULE, radius=0),
    )
    about = " · ".join(filter(None, (character.player, *kind_and_state(character))))
    top = (tall - (24 if about else 13)) / 2
    marks = [
        at((44 - wide) / 2, (tall - side) / 2, portrait),
        at(52, top, drawing.line(character.name, Style(10, True), 134)),
        at(52, top + 13, drawing.line(about, drawing.SMALL, 134)),
        at(0, tall, drawing.stroke(width)),
    ]
    played = [(game, character.sheets[key]) for key, game in GAMES.items() if key in character.sheets]
    top, room = (tall - len(played) * _LEADING) / 2, width - 194 - 62
    for game, sheet in played:
        headline = drawing.lines(game.headline(sheet), Style(8.5), room)
        if len(played) == 1 and len(headline) == 2:
            marks += [at(194, top - _LEADING / 2, headline[0]), at(194, top + _LEADING / 2, headline[1])]
        else:
            marks.append(at(194, top, drawing.line(game.headline(sheet), Style(8.5), room)))
        health = drawing.line(game.health(sheet).text, Style(8.5, True, align=drawing.RIGHT), 58)
        marks.append(at(width - 58, top, health))
        top += _LEADING
    return Strip(tall, tuple(marks))
