import pytest

from tests.gui.interact import choose, click, control, dialog, menu, pick, tab, texts, write

POSSE = ["Dov Halloran", "Fenn Marrow", "Ilse Varga", "Juno Okafor", "Ratchet"]


@pytest.fixture
def page(app):
    app.window.resize(1366, 768)
    window = app.open_sample("Salt Run to Meridian Gate")
    tab(window.tabs, "Party")
    return window.party.page


def sheet(app, name):
    return app.stored(name).sheets["west-sector"]


def test_the_page_fills_its_tab_with_the_party_and_gives_the_sheet_back(app, page):
    assert texts(page.list) == POSSE
    assert page.size() == app.window.party.size()
    click(page, "Show NPCs")
    assert texts(page.list) == [*POSSE, "Marshal Teague"]
    for title in ("Encounters", "Campaign", "Roster"):
        tab(app.window.tabs, title)
    assert app.window.sheet.width() > 550


def test_experience_goes_to_those_who_are_ticked_and_is_undone_as_one(app, page):
    before = [sheet(app, name).xp for name in POSSE]
    pick(page.list, "Fenn Marrow")
    click(page, "Experience…")
    award = dialog(app.window)
    write(award.amount, "2", enter=False)
    click(award, "Award")
    assert [sheet(app, name).xp - xp for name, xp in zip(POSSE, before, strict=True)] == [2, 0, 2, 2, 2]
    click(award, "Close")
    menu(app.window, "Edit", "Undo: Award 2 XP to 4 characters")
    assert [sheet(app, name).xp for name in POSSE] == before


def test_gear_is_passed(app, page):
    click(page, "Pass gear…")
    passing = dialog(app.window)
    choose(control(passing, "To"), "Ratchet")
    pick(passing.possessions, "Vibro-axe")
    click(passing, "Pass it")
    assert [each.name for each in sheet(app, "Dov Halloran").weapons] == ["Blaster rifle"]
    assert sheet(app, "Ratchet").weapon("Vibro-axe")
