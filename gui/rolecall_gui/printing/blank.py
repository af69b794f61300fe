"""The document that prints a game's blank sheet."""

from rolecall.gamekit.game import AnyGame
from rolecall.packs.rules import AnyRules
from rolecall_gui.games.registry import game_ui
from rolecall_gui.paper.drawing import Mark
from rolecall_gui.printing.document import Document, DocumentPart
from rolecall_gui.printing.headers import blank_header
from rolecall_gui.printing.paginator import Paginator
from rolecall_gui.widgets.text import tr


def blank_document(game: AnyGame, rules: AnyRules, paper: str) -> Document:
    """Returns a character sheet to fill in by hand."""
    title = tr("{} character sheet").format(tr(game.title))

    def lay_out(width: float, page_height: float) -> list[Mark]:
        paginator = Paginator(title, width, page_height)
        paginator.add(blank_header(tr(game.title))(width))
        paginator.add(game_ui(game).paper.blank(rules)(width))
        paginator.rule_the_rest(tr("Notes"))
        return paginator.pages

    return Document(title, [DocumentPart("", lay_out)], paper)
