import pytest
from PySide6.QtGui import QAction

from rolecall.library import characters
from rolecall.library.storage.errors import LibraryError
from rolecall.structs import replace
from rolecall_gui.search.dialog import SearchDialog
from tests.gui.interact import Key, pick, press, settle, texts, write


@pytest.fixture
def search(window):
    opened = SearchDialog(window, window.workspace, window.menuBar().actions())
    opened.choices = []
    opened.chosen.connect(lambda *hit: opened.choices.append(hit))
    opened.start(window.campaigns.current.id)
    return opened


def test_typing_lists_hits_with_where_and_why_and_enter_chooses_the_first(app, search):
    write(search.field, "WOOKIES mumb", enter=False)
    (entry,) = search.hits.entries
    assert (entry.text, entry.detail) == ("Mumbo", "Role: Tree Bear")
    assert (entry.aside, search.count.text()) == ("Character · The Long Way to Tessaly", "1 found")
    assert not search.grab().isNull()
    press(search.field, Key.Key_Return)
    mumbo = app.stored("Mumbo")
    assert (search.choices, search.isVisible()) == ([("character", mumbo.campaign_id, mumbo.id)], False)


def test_the_arrows_move_through_the_hits_while_the_field_keeps_the_focus(search):
    write(search.field, "e", enter=False)
    rows = []
    for key in (Key.Key_Down, Key.Key_PageDown, Key.Key_PageUp, Key.Key_PageUp, Key.Key_Up, Key.Key_Down):
        press(search.field, key)
        rows.append(search.hits.currentIndex().row())
    assert (rows, search.field.hasFocus()) == ([1, 9, 1, 0, 39, 0], True)
    assert search.count.text().startswith("The best 40 of ")


def test_a_click_chooses_a_hit(app, search):
    write(search.field, "anselme", enter=False)
    pick(search.hits, "Pip Anselmé")
    assert [key for _, _, key in search.choices] == [app.stored("Pip Anselmé").id]


def test_enter_with_no_hit_does_nothing_and_escape_closes_it_to_start_afresh(search):
    write(search.field, "qqqq")
    assert (search.isVisible(), search.hits.empty_text) == (True, "Nothing has all of those words.")
    press(search.field, Key.Key_Escape)
    assert (search.isVisible(), search.choices) == (False, [])
    search.start()
    assert search.field.text() == ""


def test_a_command_is_run_even_from_a_menu_that_is_filled_as_it_opens(window, search):
    write(search.field, "move crossover", enter=False)
    assert (texts(search.hits), search.hits.entries[0].aside) == (
        ["Move to: Crossover Night"],
        "Character menu",
    )
    press(search.field, Key.Key_Return)
    assert ("Odalys Quill" in texts(window.roster.table), search.choices) == (False, [])


def test_only_commands_that_can_be_used_are_offered_as_they_are_shown(window):
    actions = [QAction(text, window) for text in ("&Zap && pow", "Zap off", "Zap unseen")]
    actions[1].setEnabled(False)
    actions[2].setVisible(False)
    search = SearchDialog(window, window.workspace, actions)
    search.start()
    write(search.field, "zap", enter=False)
    assert texts(search.hits) == ["Zap & pow"]


def test_the_hits_follow_a_change_to_the_library(app, search):
    write(search.field, "<b>geese", enter=False)
    characters.edit(app.library, [app.stored("Mumbo").id], "Edit", lambda old: replace(old, notes="<b>Geese"))
    settle()
    assert [(entry.text, entry.detail) for entry in search.hits.entries] == [("Mumbo", "Notes: <b>Geese")]


def test_a_library_that_cannot_be_read_is_reported_and_tried_again(app, search, monkeypatch):
    def locked():
        raise LibraryError("It is locked.")

    with monkeypatch.context() as patch:
        patch.setattr(app.library, "read", locked)
        write(search.field, "mumbo", enter=False)
        assert (texts(search.hits), search.hits.empty_text) == ([], "It is locked.")
    write(search.field, "mumbo", enter=False)
    assert texts(search.hits)[0] == "Mumbo"


@pytest.mark.parametrize("typed", ['"Sprocket"', '"Eel Cook"', "Vale, Tobin", "armor k9"])
def test_quotation_marks_punctuation_and_spelling_are_no_bar(app, window, search, typed):
    fields = {"name": "Tobin “Sprocket” Vale", "notes": "An eel cook, whose K-9 wears armour."}
    characters.edit(app.library, [window.sheet.character.id], "", lambda old: replace(old, **fields))
    write(search.field, typed, enter=False)
    assert search.hits.entries[0].text == fields["name"]
    search.reject()
    write(window.roster.search, typed, enter=False)
    assert texts(window.roster.table) == [fields["name"]]
