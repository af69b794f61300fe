"""Ctrl+K in the main window, by keyboard alone."""

from PySide6.QtWidgets import QApplication

from rolecall.journal.pages import Page
from rolecall.library import campaigns, journal
from rolecall.library.fighting import encounters
from rolecall.model import Goods
from rolecall.structs import replace
from tests.gui.interact import CTRL, Key, dialog, pick, press, texts, write

ELSEWHERE = "Salt Run to Meridian Gate"


def find(window, text, enter=True):
    press(window, Key.Key_K, CTRL)
    search = dialog(window)
    assert search.field.hasFocus()
    write(search.field, text, enter)
    return search


def place(window):
    return window.campaigns.current.name, window.tabs.tabText(window.tabs.currentIndex()).split()[0]


def test_a_character_in_another_campaign_opens_on_their_sheet(window):
    find(window, "dov halloran")
    assert (place(window), window.sheet.character.name) == ((ELSEWHERE, "Roster"), "Dov Halloran")


def test_a_page_opens_in_the_journal(app, window):
    home = campaigns.named(app.library, ELSEWHERE)
    page = journal.create(app.library, Page(campaign_id=home.id, name="Pond", text="Beware of the geese"))
    find(window, "geese beware")
    assert (place(window), window.journal.page.list.value) == ((ELSEWHERE, "Journal"), page.id)


def test_an_encounter_is_selected_even_while_a_sheet_fills_the_window(app, window):
    encounter = campaigns.named(app.library, ELSEWHERE).encounters[-1]
    window.sheets.fill(True)
    find(window, encounter.name)
    listed = window.encounters.page.list
    assert (place(window), listed.value, listed.isVisible()) == (
        (ELSEWHERE, "Encounters"),
        encounter.id,
        True,
    )


def test_a_fight_opens_in_its_window(app, window):
    home = campaigns.named(app.library, ELSEWHERE)
    encounters.start(
        app.library, home, replace(home.encounters[0], name="Goose chase"), window.workspace.dice
    )
    find(window, "goose chase")
    assert (place(window), dialog(window).fight.row.name) == ((ELSEWHERE, "Fights"), "Goose chase")


def test_stashed_gear_opens_the_party_and_a_campaign_is_selected(app, window):
    campaigns.create(
        app.library,
        replace(window.campaigns.current, id="new", name="Quagmire", stash=(Goods("Goose", "roles"),)),
    )
    find(window, "goose")
    assert place(window) == ("Quagmire", "Party")
    find(window, ELSEWHERE)
    assert window.campaigns.current.name == ELSEWHERE


def test_commands_run_in_an_empty_library_and_the_search_does_not_offer_itself(app):
    search = find(app.window, "search every", enter=False)
    assert texts(search.hits) == []
    write(search.field, "sample")
    assert ELSEWHERE in texts(app.window.campaigns.list)


def test_a_command_that_takes_the_focus_keeps_it(window):
    find(window, "roll dice")
    assert window.focusWidget() is window.tray.field


def test_a_tie_is_found_by_its_words_and_opens_a_sheet_that_shows_it(window):
    pick(window.roster.table, "Mumbo")
    find(window, "owes a ship")
    assert "owes a ship to" in window.sheet.connections.text.text()
    assert window.sheet.character.name == "Odalys Quill"


def test_the_search_and_the_journal_open_from_a_fight(app, window):
    home = campaigns.named(app.library, ELSEWHERE)
    window.fights.open_fight(encounters.start(app.library, home, home.encounters[0], window.workspace.dice))
    fight = dialog(window)
    assert fight.windowHandle().transientParent() is None  # or Windows would keep it on top
    assert window.centralWidget().windowHandle() is None
    press(fight, Key.Key_J, CTRL)
    assert window.isActiveWindow()
    assert window.journal.page.view.editor.hasFocus()
    press(fight, Key.Key_K, CTRL)
    assert QApplication.activeModalWidget().windowTitle() == "Search everything"
