import pytest

from rolecall.packs.rules import Rules
from rolecall_gui.printing.blank import blank_document
from rolecall_gui.printing.pdf import PAPERS
from tests.games import GAMES
from tests.gui.interact import dialog, menu
from tests.gui.printing.test_pdf import pages_of, words

LABELS = {
    "roles": ("DICE", "TOOLS", "VEHICLE", "CHALLENGES"),
    "west-sector": ("HIT POINTS", "STR", "WEAPON", "FORCE POWERS"),
    "encounter-critical": ("HIT POINTS", "ADA", "SAVING THROW", "Monster Friend"),
    "cairn": ("HP", "WIL", "ARMOR", "BACKGROUND", "GEAR", "SCARS"),
    "knave": ("HP", "CHA", "LEVEL", "COPPER", "GEAR"),
    "24xx": ("SPECIALITY", "CREDITS", "SKILLS", "GEAR"),
}


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_a_blank_sheet_is_one_page_of_labels_with_nothing_filled_in(themed, game, paper):
    (page,) = pages_of(blank_document(game, Rules(game.shipped), paper))
    assert [each for each in ("NAME", "PLAYER", *LABELS[game.id]) if each not in words(page)] == []
    assert "%" not in words(page)


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_an_empty_library_prints_a_blank_sheet(app, game):
    menu(app.window, "File", "Print a blank sheet", game.title)
    assert dialog(app.window).view.document.title == f"{game.title} character sheet"
