"""History, backups, and starting on a library that can't be opened."""

import sqlite3
from contextlib import closing

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from rolecall.library import campaigns
from rolecall.library.safety import backups
from rolecall.library.storage.errors import LibraryError
from rolecall.model import Campaign
from rolecall.structs import replace
from rolecall_gui.app import open_or_recover
from tests.core.library.helpers import SPOILED, damage, stock
from tests.gui.interact import campaign_notes, click, dialog, menu, message, pick, settle, texts, write


def test_a_version_is_compared_and_restored_after_a_restart(app, window):
    write(window.sheet.header.player, "Sam")
    write(window.sheet.header.player, "Alex")
    window = app.restart()
    pick(window.roster.table, "Odalys Quill")
    menu(window, "Character", "History")
    past = dialog(window)
    assert len(texts(past.list)) == 2
    assert "Player: Alex → Sam" in past.changes.toPlainText()
    click(past, "Restore this version")
    assert window.sheet.header.player.text() == app.stored("Odalys Quill").player == "Sam"


def test_a_backup_shows_its_contents_and_is_restored(app, window, qtbot):
    menu(window, "File", "Backups", "Back up now")
    qtbot.waitUntil(lambda: message(window) == "The library is backed up.")
    write(window.sheet.header.name, "Nobody")
    menu(window, "File", "Backups", "Restore from backup")
    restoring = dialog(window)
    assert "Odalys Quill" in restoring.contents.toPlainText()
    click(restoring, "Restore this backup")
    assert "Odalys Quill" in texts(window.roster.table)
    assert [each.reason for each in backups.list_all(app.library.path)] == ["restore", "requested"]


def test_a_backup_is_taken_unasked(app, window):
    window.safety.backup_scheduler.timer.timeout.emit()
    window.safety.backup_scheduler.finish()
    assert [each.reason for each in backups.list_all(app.library.path)] == ["automatic"]


def test_one_unreadable_character_is_named_and_the_rest_open(app, window):
    damage(app.library.path, "UPDATE characters SET data = 'x' WHERE name = 'Mumbo'")
    pick(window.roster.table, "Mumbo")
    assert "“Mumbo” can't be read" in window.sheet.trouble.text.text()
    pick(window.roster.table, "Brother Hesk")
    assert window.sheet.header.name.text() == "Brother Hesk"


@pytest.fixture
def start(themed, library):
    """Starts on a spoiled library, and presses a button in the dialog that comes up."""
    stock(library)
    backups.take(library.path, "automatic")
    library.close()
    windows = []

    def run(kind, button):
        library.path.write_bytes(bad := SPOILED[kind](library.path.read_bytes()))
        QTimer.singleShot(0, lambda: click(QApplication.activeModalWidget(), button))
        windows.append(open_or_recover(library.path))
        return windows[0], bad

    yield run
    for window in filter(None, windows):
        window.workspace.library.close()
        window.deleteLater()
        settle()


@pytest.mark.parametrize("kind", SPOILED)
def test_a_spoiled_library_is_kept_and_its_backup_opens(library, start, kind):
    window, bad = start(kind, "Restore this backup")
    assert texts(window.campaigns.list) == ["Away", "Home"]
    assert [path.read_bytes() for path in library.path.parent.glob("*-damaged-*")] == [bad]


def test_declining_changes_nothing(library, start):
    window, bad = start("cut short", "Close")
    assert (window, library.path.read_bytes()) == (None, bad)


@pytest.mark.parametrize("way", ["History…", "Start afresh"])
def test_one_unreadable_campaign_blocks_no_other_and_can_be_repaired(app, window, way):
    home, others = window.campaigns.current, len(texts(window.campaigns.list)) - 1
    campaigns.edit(app.library, home.id, "Edit", lambda old: replace(old, notes="Later"))
    damage(app.library.path, f"UPDATE campaigns SET data = '{{' WHERE id = '{home.id}'")
    window = app.restart()
    settle()
    assert f"“{home.name}” can't be read" in message(window)
    assert (len(texts(window.campaigns.list)), window.sheet.character is None) == (others, False)
    click(window, f"Repair {home.name}")
    click(dialog(window), way)
    if way == "History…":
        click(dialog(window), "Restore this version")
    assert window.campaigns.current == (
        home if way == "History…" else Campaign(id=home.id, name=home.name, games=home.games)
    )
    assert "Odalys Quill" in texts(window.roster.table)


def test_the_tabs_wait_for_the_repair_of_the_only_campaign(app, window):
    home = window.campaigns.current
    for other in campaigns.list_all(app.library):
        if other.id != home.id:
            campaigns.delete(app.library, other)
    damage(app.library.path, f"UPDATE campaigns SET data = '{{' WHERE id = '{home.id}'")
    window = app.restart()
    settle()
    assert window.tabs.isVisible()
    assert not window.tabs.isEnabled()
    click(window, f"Repair {home.name}")
    click(dialog(window), "Start afresh")
    assert window.tabs.isEnabled()
    assert "Odalys Quill" in texts(window.roster.table)


def test_a_campaigns_earlier_notes_are_compared_and_restored(app, window):
    home = window.campaigns.current
    write(campaign_notes(window), "Overwritten", enter=False)
    menu(window, "File", "Campaign history")
    assert "Notes lose: Overwritten" in dialog(window).changes.toPlainText()
    click(dialog(window), "Restore this version")
    assert campaign_notes(window).toPlainText() == home.notes


def test_undo_and_redo_outlast_a_restart(app, window):
    for player in ("Sam", "Alex", "Jo"):
        write(window.sheet.header.player, player)
    menu(window, "Edit", "Undo")
    window = app.restart()
    menu(window, "Edit", "Undo: Change the player of Odalys Quill")
    assert app.stored("Odalys Quill").player == "Sam"
    window = app.restart()
    for _ in range(2):
        menu(window, "Edit", "Redo")
    assert app.stored("Odalys Quill").player == "Jo"


def test_a_backup_fault_is_reported_again_after_a_success(app, window, monkeypatch, qtbot):
    scheduler, heard = window.safety.backup_scheduler, []
    scheduler.message.connect(heard.append)

    def fail(*_):
        raise LibraryError("The disk is full.")

    for job in (fail, fail, lambda *_: None, fail):
        monkeypatch.setattr(backups, "take_if_due", job)
        scheduler.timer.timeout.emit()
        qtbot.waitUntil(lambda: not scheduler._jobs)
    assert heard == ["No backup was made. The disk is full."] * 2


def test_a_portrait_that_could_not_be_read_is_tried_again(app, window):
    key = next(row.portrait_id for row in window.roster.model.rows if row.portrait_id)
    draw = window.workspace.thumbnail(key, "Odalys")
    app.library.database.lock_timeout = 0
    with closing(sqlite3.connect(app.library.path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        placeholder = draw(57).toImage()
    assert draw(57).toImage() != placeholder
