"""Nothing that another program does moves the selection, redirects an edit or loses one."""

import shutil
import sqlite3
import sys
from contextlib import closing

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rolecall.library import campaigns, characters, trash
from rolecall.library.library import Library
from rolecall.library.safety import backups
from rolecall.model import Counter
from rolecall.structs import replace
from rolecall_gui.cli import main
from tests.gui.interact import (
    CTRL,
    Key,
    cell,
    click,
    click_cell,
    control,
    counters,
    dialog,
    editor,
    message,
    pick,
    press,
    settle,
    texts,
    write,
)
from tests.gui.safety.test_unsaved import locked

moves_the_open_file = pytest.mark.skipif(
    sys.platform == "win32", reason="Windows lets no program move or replace a file that SQLite has open"
)


def type_on(text):
    """Types wherever the focus is."""
    if focused := QApplication.focusWidget():
        QTest.keyClicks(focused, text)


def lose_a_hit_point(window):
    press(control(window, "Current HP"), Key.Key_Down)


def elsewhere(app, work):
    with Library(app.library.path) as other:
        work(other)
    app.library.poll_changes()
    settle()


def editing(character_id, **fields):
    return lambda other: characters.edit(other, [character_id], "", lambda old: replace(old, **fields))


@pytest.fixture
def hunter(app):
    """A West Sector character, whose sheet is open."""
    app.open_sample("Salt Run to Meridian Gate")
    return app.window.sheet.character


def test_a_new_campaign_from_a_command_does_not_catch_the_rest_of_a_sentence(app, window):
    write(window.sheet.notes, "She owes ", enter=False)
    assert main(["generate", "--game", "roles", "--campaign", "Other"]) == 0
    app.library.poll_changes()
    type_on("the Guild")
    assert ("Other" in texts(window.campaigns.list), window.campaigns.current.name) == (
        True,
        "The Long Way to Tessaly",
    )
    app.restart()
    assert app.stored("Odalys Quill").notes == "She owes the Guild"


def test_notes_changed_elsewhere_merge_with_what_is_being_typed(app, window):
    who = window.sheet.character
    window.sheet.notes.setFocus()
    press(window.sheet.notes, Key.Key_End, CTRL)
    type_on(" She owes")
    elsewhere(app, editing(who.id, notes=f"From the GM\n{who.notes}\nAnd more"))
    type_on(" the Guild")
    app.restart()
    assert app.stored("Odalys Quill").notes == f"From the GM\n{who.notes} She owes the Guild\nAnd more"


def test_someone_deleted_elsewhere_keeps_what_was_typed_and_nobody_else_gets_the_rest(app, window):
    who, others = (
        window.sheet.character,
        [app.stored(n) for n in texts(window.roster.table) if "Odalys" not in n],
    )
    write(window.sheet.notes, "Last words", enter=False)
    elsewhere(app, lambda other: characters.delete(other, [who.id]))
    type_on(" and more")
    assert (window.roster.selected_ids(), window.sheet.character) == ([], None)
    app.restart()
    assert [app.stored(each.name) for each in others] == others
    trash.restore(app.library, trash.contents(app.library))
    assert app.stored("Odalys Quill").notes == "Last words"


def test_someone_moved_elsewhere_stays_on_show(app, window):
    who = window.sheet.character
    elsewhere(app, lambda other: characters.move(other, [who.id], campaigns.list_all(other)[0]))
    write(window.sheet.header.player, "Sam")
    assert (window.sheet.character.id, characters.get(app.library, who.id).player) == (who.id, "Sam")


def test_a_figure_set_by_hand_goes_to_the_character_that_its_dialog_opened_on(app, hunter):
    window = app.window
    editor(window)
    click(window, "Set STR by hand")
    form = dialog(window)
    window.roster.table.selectRow(1)
    stranger = characters.get(app.library, window.roster.selected_ids()[0])
    write(control(form, "Value"), "19")
    assert characters.get(app.library, hunter.id).sheets["west-sector"].overrides["STR"] == 19
    assert characters.get(app.library, stranger.id) == stranger == window.sheet.character


def test_a_cell_editor_stays_with_its_line_when_the_list_changes_under_it(app, window):
    who, table = window.sheet.character, counters(window)
    click_cell(table, 1, "Now")
    editor = table.indexWidget(cell(table, 1, "Now"))
    write(editor, "77", enter=False)
    elsewhere(app, editing(who.id, counters=(Counter("New", 5), *who.counters)))
    press(editor, Key.Key_Return)
    expected = (Counter("New", 5), who.counters[0], replace(who.counters[1], value=77))
    assert app.stored("Odalys Quill").counters == table.records == expected


def test_a_waiting_hp_edit_keeps_another_programs_level_xp_and_damage(app, hunter):
    sheet, window = hunter.sheets["west-sector"], app.window
    editor(window)
    with locked(app.library):
        for _ in range(2):
            lose_a_hit_point(window)
    theirs = replace(sheet, level=sheet.level + 1, xp=2, hp=sheet.hp - 3)
    elsewhere(app, editing(hunter.id, sheets={"west-sector": theirs}))
    with locked(app.library):
        lose_a_hit_point(window)
        assert control(window, "Current HP").value() == sheet.hp - 6
    app.restart()
    assert app.stored(hunter.name).sheets["west-sector"] == replace(theirs, hp=sheet.hp - 6)


def synced_copy(app, tmp_path, work):
    with Library(shutil.copy(app.library.path, tmp_path / "synced.sqlite")) as other:
        work(other)
    return other.path


@pytest.mark.parametrize(
    "put_in_place",
    [pytest.param(shutil.move, marks=moves_the_open_file), shutil.copyfile],
    ids=["renamed over", "copied over"],
)
def test_a_replaced_library_is_read_again_and_a_waiting_edit_is_kept(app, window, tmp_path, put_in_place):
    who, mumbo = window.sheet.character, app.stored("Mumbo")

    def work(other):
        editing(who.id, notes="From the laptop")(other)
        characters.delete(other, [mumbo.id])
        trash.empty(other)

    backups.take(app.library.path, "automatic")
    synced = synced_copy(app, tmp_path, work)
    for tag in "abc":  # as many writes as the other copy has had
        write(window.sheet.header.tags, tag)
    with locked(app.library):
        write(window.sheet.header.player, "Sam")
    put_in_place(synced, app.library.path)
    app.library.poll_changes()
    settle()
    assert "replaced the library" in message(window)
    assert (window.sheet.notes.toPlainText(), window.sheet.header.player.text()) == ("From the laptop", "Sam")
    assert ("Mumbo" in texts(window.roster.table), window.roster.selected_ids()) == (False, [who.id])
    click(window.safety.bar, "Try again")
    with Library(app.library.path) as reopened:
        assert characters.get(reopened, who.id) == replace(
            who, notes="From the laptop", player="Sam", tags=("c",)
        )


@pytest.mark.parametrize("while_open", [True, False])
def test_work_that_only_a_replaced_file_had_is_merged_back_from_its_backup_once(
    app, window, tmp_path, while_open
):
    who = window.sheet.character
    synced = synced_copy(app, tmp_path, editing(who.id, notes="From the laptop"))
    write(window.sheet.header.tags, "only here")
    backups.take(app.library.path, "automatic")
    if not while_open:
        app.quit()
    shutil.copyfile(synced, app.library.path)
    window = window if while_open else app.start()
    app.library.poll_changes()
    settle()
    assert characters.get(app.library, who.id) == replace(who, notes="From the laptop", tags=("only here",))
    assert "merged back" in message(window)
    app.library.undo()
    app.restart()
    settle()
    assert characters.get(app.library, who.id) == replace(who, notes="From the laptop")


@moves_the_open_file
def test_the_file_that_was_replaced_is_merged_back_and_the_next_edit_goes_to_the_new_one(
    app, window, tmp_path
):
    who = window.sheet.character
    synced = synced_copy(app, tmp_path, editing(who.id, notes="From the laptop"))
    write(window.sheet.header.tags, "only here")
    shutil.move(synced, app.library.path)
    write(window.sheet.header.player, "Sam")
    assert not window.safety.bar.isVisible()
    assert app.stored(who.name) == replace(who, notes="From the laptop", player="Sam", tags=("only here",))
    (backup,) = (each for each in backups.list_all(app.library.path) if each.reason == "replaced")
    with closing(sqlite3.connect(backup.path)) as old:
        assert old.execute("SELECT count(*) FROM characters WHERE data LIKE '%only here%'").fetchone() == (1,)


@moves_the_open_file
def test_an_edit_waits_while_the_file_is_away_and_no_empty_one_is_made(app, window, tmp_path):
    away = shutil.move(app.library.path, tmp_path / "away")
    write(window.sheet.header.player, "Sam")
    pick(window.roster.table, "Mumbo")
    assert ("moved or deleted" in window.safety.bar.text.text(), app.library.path.exists()) == (True, False)
    shutil.copy(away, app.library.path)
    click(window.safety.bar, "Try again")
    assert app.stored("Odalys Quill").player == "Sam"
