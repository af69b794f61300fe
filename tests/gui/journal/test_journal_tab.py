import sqlite3
from contextlib import closing

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from rolecall.library import characters, journal
from rolecall.structs import replace
from tests.gui.interact import (
    CTRL,
    LEFT,
    PLAIN,
    Key,
    choose,
    click,
    control,
    dialog,
    menu,
    message,
    pick,
    press,
    settle,
    tab,
    texts,
    write,
)


@pytest.fixture
def pane(window):
    tab(window.tabs, "Journal")
    return window.journal.page


def stored(app, name):
    (page,) = (
        each for each in journal.list_all(app.library, app.window.campaigns.current.id) if each.name == name
    )
    return page


def click_words(area, words, modifier=PLAIN):
    cursor = area.document().find(words)
    cursor.setPosition(cursor.selectionStart() + 2)
    area.setTextCursor(cursor)
    QTest.mouseClick(area.viewport(), LEFT, modifier, area.cursorRect(cursor).center())
    settle()


def choose_from(pane, button, title):
    click(pane, button)
    (shown,) = (each for each in pane.findChildren(QMenu) if each.isVisible())
    (action,) = (each for each in shown.actions() if each.text() == title)
    QTest.mouseClick(shown, LEFT, pos=shown.actionGeometry(action).center())
    settle()


def rename(app, old, new):
    characters.edit(app.library, [app.stored(old).id], "Rename", lambda each: replace(each, name=new))


def test_the_tab_opens_at_the_last_evening_with_the_campaigns_notes_whole(window, pane):
    assert texts(pane.list)[:3] == ["Campaign notes", "Something in the flour", "Six tiers, one signature"]
    assert "Odalys Quill paid 60 Credits" in pane.view.reader.toPlainText()
    pick(pane.list, "Campaign notes")
    click(pane, "Write")
    assert pane.view.editor.toPlainText() == window.campaigns.current.notes


def test_ctrl_j_writes_in_todays_entry_and_the_typing_outlasts_a_restart(app, window):
    press(window, Key.Key_J, CTRL)
    QTest.keyClicks(window.focusWidget(), "We set out.")
    tab(window.tabs, "Roster")
    press(window, Key.Key_J, CTRL)
    QTest.keyClicks(window.focusWidget(), " It rained.")
    app.restart()
    entry = stored(app, "Evening 3")
    assert (entry.text, entry.date) == ("We set out. It rained.", journal.today())


@pytest.mark.parametrize("key", [Key.Key_Return, Key.Key_Tab])
def test_an_at_sign_links_someone_and_the_link_follows_their_renaming(app, pane, key):
    click(pane, "New entry")
    editor = pane.view.editor
    write(editor, "🎂 Met @anselme", enter=False)
    assert texts(editor.offers) == ["Pip Anselmé", "New page “anselme”"]
    press(editor, key)
    QTest.keyClicks(editor, ".")
    rename(app, "Pip Anselmé", "Captain Pip")  # before the typing is saved
    assert editor.toPlainText() == "🎂 Met [[Captain Pip]]."
    click(pane, "Read")
    assert stored(app, "Evening 3").text == f"🎂 Met [[Captain Pip@{app.stored('Captain Pip').id}]]."
    click_words(pane.view.reader, "Captain Pip")
    assert app.window.sheet.isVisible()
    assert app.window.sheet.character.name == "Captain Pip"


def test_enter_after_an_unknown_name_is_only_a_new_line_but_a_page_can_be_chosen(app, pane):
    click(pane, "New entry")
    editor, before = pane.view.editor, texts(pane.list)
    write(editor, "Write to bo@example.org or @Dock Nine")
    assert (editor.toPlainText(), texts(pane.list)) == ("Write to bo@example.org or @Dock Nine\n", before)
    write(editor, "At @Dock Nine", enter=False)
    press(editor, Key.Key_Down)
    press(editor, Key.Key_Return)
    click_words(editor, "Dock Nine", CTRL)
    assert pane.view.name.text() == "Dock Nine"
    assert stored(app, "Evening 3").text == f"At [[Dock Nine@{stored(app, 'Dock Nine').id}]]"


def test_a_link_to_no_page_makes_one_that_is_as_secret_as_its_source(app, pane):
    pick(pane.list, "What is in the cake", double=True)
    write(pane.view.editor, "See [[The <b>groom: 50%]].", enter=False)
    click(pane, "Read")
    click_words(pane.view.reader, "groom")
    assert stored(app, "The <b>groom: 50%").gm_only
    QTest.keyClicks(pane.view.editor, "Nervous.")
    click(pane, "Read")
    assert pane.view.reader.toPlainText() == "Nervous.\nMENTIONED IN\nWhat is in the cake"


def test_typing_while_reading_adds_a_line_and_is_one_step_to_undo(app, window, pane):
    before = stored(app, "Tessaly")
    pick(pane.list, "Tessaly")
    press(pane.view.reader, Key.Key_X)
    QTest.keyClicks(pane.view.editor, "yz")
    pick(pane.list, "Second Opinion")
    assert stored(app, "Tessaly").text == before.text + "\nxyz"
    menu(window, "Edit", "Undo: Write in Tessaly")
    assert stored(app, "Tessaly") == before


def test_a_page_is_made_named_deleted_and_brought_back(app, window, pane):
    choose_from(pane, "New page", "Faction")
    QTest.keyClicks(window.focusWidget(), "Bakers & Sons\r")
    QTest.keyClicks(window.focusWidget(), "They rise early.")
    click(pane, "Delete")
    assert "Bakers & Sons" not in texts(pane.list)
    menu(window, "File", "Trash")
    click(dialog(window), "Restore")
    page = stored(app, "Bakers & Sons")
    assert (page.kind, page.text) == ("faction", "They rise early.")


def test_a_pages_history_shows_its_words_and_restores_them(app, window, pane):
    before = stored(app, "Second Opinion")
    pick(pane.list, "Second Opinion", double=True)
    write(pane.view.editor, "Sold.", enter=False)
    click(pane, "History…")
    assert "gain: On paper it belongs to Baroness Ulm." in dialog(window).changes.toPlainText()
    click(dialog(window), "Restore this version")
    assert stored(app, "Second Opinion") == before
    assert pane.view.editor.toPlainText().endswith("[[Baroness Ulm]].")


def test_an_event_can_be_removed_and_a_blank_name_is_refused(app, window, pane):
    click(pane, "Write")
    click_words(pane.view.events, "Remove")
    assert [each.kind for each in stored(app, "Something in the flour").events] == ["money"]
    assert "Remove" not in pane.view.events.toPlainText()  # the ledger's lines stay
    write(pane.view.name, " ")
    assert (message(window), pane.view.name.text()) == ("A page needs a name.", "Something in the flour")


def test_a_recap_of_several_entries_is_copied_or_printed_without_the_gms_pages(window, pane):
    for name in ("Six tiers, one signature", "What is in the cake"):
        pick(pane.list, name, modifier=CTRL)
    choose_from(pane, "Recap for the players", "Copy: BBCode")
    copied = QApplication.clipboard().text()
    assert copied.startswith("[b]Six tiers, one signature[/b]")
    assert "[*]Odalys Quill paid 60 Credits" in copied
    assert "groom" not in copied
    choose_from(pane, "Recap for the players", "Print…")
    (printed,) = dialog(window).view.document.sources
    assert printed.index("# Six tiers") < printed.index("# Something in the flour")
    assert "groom" not in printed


def test_the_journal_exports_as_a_folder(window, pane, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    click(pane, "Export as Markdown…")
    choose(control(dialog(window), "Whose copy"), "My own full copy")
    click(dialog(window), "Choose a place…")
    folder = tmp_path / "The Long Way to Tessaly (GM's copy)"
    assert str(folder) in message(window)
    assert "[[Baroness Ulm]]" in (folder / "Places" / "Second Opinion.md").read_text(encoding="utf-8")
    assert "owes a ship to" in (folder / "Characters" / "Baroness Ulm.md").read_text(encoding="utf-8")


def test_writing_waits_on_screen_while_the_library_is_locked(app, window, pane):
    pick(pane.list, "Tessaly", double=True)
    app.library.database.lock_timeout = 0
    with closing(sqlite3.connect(app.library.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        write(pane.view.editor, "One.", enter=False)
        pick(pane.list, "Second Opinion")
        pick(pane.list, "Tessaly", double=True)
        QTest.keyClicks(pane.view.editor, " Two.")
        click(pane, "Read")
        assert pane.view.reader.toPlainText().startswith("One. Two.")
    click(window.safety.bar, "Try again")
    assert stored(app, "Tessaly").text == "One. Two."


def test_an_event_that_lands_while_typing_costs_no_words(app, window, pane):
    click(pane, "New entry")
    QTest.keyClicks(pane.view.editor, "A sad")
    characters.edit(app.library, [app.stored("Mumbo").id], "Edit", lambda old: replace(old, state="dead"))
    QTest.keyClicks(pane.view.editor, " night.")
    pick(window.campaigns.list, "The Vaults of Gorm")
    pick(window.campaigns.list, "The Long Way to Tessaly")
    entry = stored(app, "Evening 3")
    assert (entry.text, [each.name for each in entry.events]) == ("A sad night.", ["Mumbo died."])


def test_the_players_folder_says_whose_it_is_and_has_no_secret(window, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    tab(window.tabs, "Journal")
    click(window.journal.page, "Export as Markdown…")
    click(dialog(window), "Choose a place…")
    names = {each.stem for each in (tmp_path / "The Long Way to Tessaly (players' copy)").rglob("*.md")}
    assert "Tessaly" in names
    assert not names & {"What is in the cake", "Campaign notes", "Baroness Ulm"}


def test_an_event_is_hidden_from_the_recap_and_shared_again(pane):
    def copied():
        choose_from(pane, "Recap for the players", "Copy: Plain text")
        return QApplication.clipboard().text()

    whole = copied()
    click(pane, "Write")
    for _ in pane.view.page.events:
        click_words(pane.view.events, "Hide from players")
    assert "GM ONLY" in pane.view.events.toPlainText()
    assert "paid 60 Credits" not in copied()
    for _ in pane.view.page.events:
        click_words(pane.view.events, "Share")
    assert copied() == whole


def test_a_double_click_on_delete_takes_one_page_and_says_what_left_the_ledger(window, pane):
    before, delete = texts(pane.list), control(pane, "Delete")
    spot = delete.mapTo(window, delete.rect().center())
    QTest.mouseDClick(window.windowHandle(), LEFT, PLAIN, spot)
    assert set(before) - set(texts(pane.list)) == {"Something in the flour"}
    assert message(window).startswith("1 line of the ledger went to the trash")


def test_undo_brings_back_a_long_deletion_with_what_was_typed_before_it(app, window, pane):
    click(pane, "New entry")
    editor, words = pane.view.editor, "A whole evening's notes, typed without leaving the page."
    QTest.keyClicks(editor, words)
    editor.commit()
    write(editor, "x", enter=False)
    editor.commit()
    menu(window, "Edit", "Undo: Write in Evening 3")
    assert stored(app, "Evening 3").text == words


def test_f2_in_the_list_starts_writing(window, pane):
    pick(pane.list, "Tessaly")
    pane.list.setFocus()
    press(pane.list, Key.Key_F2)
    assert pane.view.editor.hasFocus()
