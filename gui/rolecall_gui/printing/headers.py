"""The headers of printed pages."""

from rolecall.model import KINDS, STATES, Character
from rolecall_gui.paper import drawing
from rolecall_gui.paper.blocks import Block, Strip, beside, height, joined, stack, text
from rolecall_gui.paper.drawing import Style, at
from rolecall_gui.widgets.text import tr

_PORTRAIT_HEIGHT, _SMALL_PORTRAIT_HEIGHT = 78, 50
_KICKER = Style(8.5, True, drawing.ACCENT)


def kind_and_state(character: Character) -> list[str]:
    """Returns labels for the character's kind and state, leaving out "player character" and "active"."""
    kind = [tr(KINDS[character.kind])] if character.kind != "pc" else []
    return kind + ([tr(STATES[character.state])] if character.state != "active" else [])


def first_page_header(character: Character, image: bytes, game: str, headline: str) -> Block:
    """Returns the header of a character's first page: game, name, headline, player and portrait.

    With no `headline` it is shorter, since that is the header above several games.
    """

    def words(room: float) -> list[Strip]:
        player = tr("Played by {}").format(character.player) if character.player else ""
        about = " · ".join(filter(None, (player, *kind_and_state(character), ", ".join(character.tags))))
        return stack(
            text(game.upper(), _KICKER),
            _large(character.name),
            at_most(2, text(headline, Style(10.5))),
            at_most(2, text(about, Style(8.5, color=drawing.MUTED))),
            gap=1,
        )(room)

    return _with_portrait(words, image, _PORTRAIT_HEIGHT if headline else _SMALL_PORTRAIT_HEIGHT)


def blank_header(game: str) -> Block:
    """Returns the header of a blank sheet, with lines for the character's name and the player's."""

    def field(title: str) -> Block:
        return lambda width: [
            Strip(
                32,
                (
                    at(0, 22, drawing.line(title.upper(), drawing.LABEL, width)),
                    at(0, 32, drawing.stroke(width, 0, drawing.EDGE)),
                ),
            )
        ]

    fields = field(tr("Name")), beside((field(tr("Player")), 1), (field(tr("Campaign")), 1))
    return _with_portrait(stack(text(game.upper(), _KICKER), *fields), b"", _PORTRAIT_HEIGHT)


def game_header(game: str, headline: str) -> Block:
    """Returns the band that starts each game's part of a sheet that has several."""

    def lay_out(width: float) -> list[Strip]:
        taken = drawing.measure(game.upper(), _KICKER) + 18
        title = at(6, 2.5, drawing.line(game.upper(), _KICKER, width))
        summary = at(taken, 2.7, drawing.line(headline, Style(8, align=drawing.RIGHT), width - taken - 6))
        return [Strip(21, (drawing.box(width, 16, "", drawing.TINT), title, summary), keep_with_next=True)]

    return lay_out


def _with_portrait(words: Block, image: bytes, side: float) -> Block:
    """Returns the words beside the portrait, or beside a frame to draw one in."""

    def lay_out(width: float) -> list[Strip]:
        caption = drawing.line(tr("Portrait"), Style(6.5, False, drawing.EDGE, drawing.CENTRE), side)
        frame = at(0, 0, drawing.box(side, side), at(0, side - 13, caption))
        wide, portrait = drawing.picture(image, side * 1.5, side) or (side, frame)
        lines = words(width - wide - 16)
        tall = max(side, height(lines))
        return [
            Strip(tall, (at(width - wide, 0, portrait), at(0, (tall - height(lines)) / 2, joined(lines))))
        ]

    return lay_out


def _large(title: str) -> Block:
    """Returns a name or title at the largest size that suits its length."""

    def lay_out(width: float) -> list[Strip]:
        size = next((s for s in (26, 20) if drawing.measure(title, Style(s, True)) < width - 10), 15)
        return at_most(3, text(title, Style(size, True)))(width)

    return lay_out


def at_most(count: int, block: Block) -> Block:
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
        words = stack(text(kicker.upper(), _KICKER), _large(title))
        return [*words(width), Strip(6, (at(0, 5, drawing.stroke(width, 0, drawing.ACCENT, 1)),))]

    return lay_out
