"""The headers of printed pages."""

from rolecall.model import KINDS, STATES, Character
from rolecall_gui.paper import drawing
from rolecall_gui.paper.blocks import Block, Strip, height, joined, stack, text
from rolecall_gui.paper.drawing import Style, at
from rolecall_gui.widgets.text import tr

_PORTRAIT_HEIGHT, _MAX_PORTRAIT_WIDTH = 84, 126


def kind_and_state(character: Character) -> list[str]:
    """Returns labels for the character's kind and state, leaving out "player character" and "active"."""
    kind = [tr(KINDS[character.kind])] * (character.kind != "pc")
    return kind + [tr(STATES[character.state])] * (character.state != "active")


def first_page_header(character: Character, image: bytes, game: str, headline: str) -> Block:
    """Returns the header of a character's first page: game, name, headline, player and portrait."""

    def lay_out(width: float) -> list[Strip]:
        frame = at(
            0,
            _PORTRAIT_HEIGHT - 13,
            drawing.line(tr("Portrait"), Style(6.5, False, drawing.EDGE, drawing.CENTRE), _PORTRAIT_HEIGHT),
        )
        wide, portrait = drawing.picture(image, _MAX_PORTRAIT_WIDTH, _PORTRAIT_HEIGHT) or (
            _PORTRAIT_HEIGHT,
            at(0, 0, drawing.box(_PORTRAIT_HEIGHT, _PORTRAIT_HEIGHT), frame),
        )
        room = width - wide - 16
        size = next((s for s in (26, 20) if drawing.measure(character.name, Style(s, True)) < room), 15)
        player = tr("Played by {}").format(character.player) if character.player else ""
        about = " · ".join(filter(None, (player, *kind_and_state(character), ", ".join(character.tags))))
        words = stack(
            text(game.upper(), Style(8.5, True, drawing.ACCENT)),
            _at_most(3, text(character.name, Style(size, True))),
            _at_most(2, text(headline, Style(10.5))),
            _at_most(2, text(about, Style(8.5, color=drawing.MUTED))),
            gap=1,
        )(room)
        tall = max(_PORTRAIT_HEIGHT, height(words))
        return [
            Strip(tall, (at(width - wide, 0, portrait), at(0, (tall - height(words)) / 2, joined(words))))
        ]

    return lay_out


def game_header(game: str, headline: str) -> Block:
    """Returns the band that starts the sheet of a character's second or third game."""

    def lay_out(width: float) -> list[Strip]:
        style = Style(11, True, drawing.ACCENT)
        taken = drawing.measure(game.upper(), style) + 22
        title = at(8, 4.5, drawing.line(game.upper(), style, width))
        summary = at(taken, 6, drawing.line(headline, Style(align=drawing.RIGHT), width - taken - 8))
        return [Strip(24, (drawing.box(width, 24, "", drawing.TINT), title, summary), keep_with_next=True)]

    return lay_out


def _at_most(count: int, block: Block) -> Block:
    """Returns the block cut to `count` lines, with an ellipsis if any were dropped."""

    def lay_out(width: float) -> list[Strip]:
        strips = block(width - 10)
        if len(strips) <= count:
            return strips
        last = strips[count - 1]
        more = at(width - 10, last.height - drawing.BODY.leading, drawing.line("…", drawing.BODY, 10))
        return [*strips[: count - 1], Strip(last.height, (*last.marks, more))]

    return lay_out


def title_header(title: str, kicker: str = "") -> Block:
    """Returns the header of a page that is not a character's: a large title, under a small `kicker`."""

    def lay_out(width: float) -> list[Strip]:
        size = next((s for s in (26, 20) if drawing.measure(title, Style(s, True)) < width - 10), 15)
        words = stack(
            text(kicker.upper(), Style(8.5, True, drawing.ACCENT)),
            _at_most(3, text(title, Style(size, True))),
        )
        return [*words(width), Strip(6, (at(0, 5, drawing.stroke(width, 0, drawing.ACCENT, 1)),))]

    return lay_out
