"""History, backups, and starting on a library that can't be opened."""

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from rolecall.library.safety import backups
from rolecall_gui.app import open_or_recover
from tests.core.library.helpers import SPOILED, damage, stock
from tests.gui.interact import click, dialog, menu, message, pick, settle, texts, write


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
    menu(window, "File", "Back up now")
    qtbot.waitUntil(lambda: message(window) == "The library is backed up.")
    write(window.sheet.header.name, "Nobody")
    menu(window, "File", "Restore from backup")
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
