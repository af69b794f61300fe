"""An edit that the file will not take stays on screen, and is saved as soon as it can be."""

import sqlite3
from contextlib import closing, contextmanager

import pytest

from rolecall.library import campaigns
from tests.gui.interact import campaign_notes, click, pick, write

LONG = "A long tale. " * 3000


@contextmanager
def locked(library):
    library.database.lock_timeout = 0
    with closing(sqlite3.connect(library.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield "locked by another program"


@contextmanager
def setting(library, pragma, usual, words):
    """SQLite then gives the errors that it would for the real thing, even to root."""
    with library.read() as connection:
        driver = connection.connection.driver_connection
    driver.execute(pragma)
    yield words
    driver.execute(usual)


def full(library):
    return setting(library, "PRAGMA max_page_count = 1", "PRAGMA max_page_count = 999999", "disk is full")


def read_only(library):
    return setting(library, "PRAGMA query_only = 1", "PRAGMA query_only = 0", "read-only")


def type_notes(notes, text):
    notes.setPlainText(text)
    notes.commit()


@pytest.mark.parametrize("trouble", [locked, full, read_only])
def test_the_edit_stays_until_it_can_be_saved(app, window, trouble):
    bar = window.safety.bar
    with trouble(app.library) as cause:
        type_notes(window.sheet.notes, LONG)
        write(window.sheet.header.player, "Sam")
        assert cause in bar.text.text()
        assert "Odalys Quill" in bar.text.text()
        for name in ("Mumbo", "Odalys Quill"):
            pick(window.roster.table, name)
        click(bar, "Try again")
        assert (window.sheet.notes.toPlainText(), window.sheet.header.player.text()) == (LONG, "Sam")
    click(bar, "Try again")
    stored = app.stored("Odalys Quill")
    assert (stored.notes, stored.player, bar.isVisible()) == (LONG, "Sam", False)


def test_a_waiting_edit_outlives_a_quit(app, window):
    with locked(app.library):
        write(window.sheet.notes, "Still typing", enter=False)
        app.quit()
    app.start()
    assert app.stored("Odalys Quill").notes == "Still typing"


def test_a_campaigns_notes_wait_too(app, window):
    notes, home = campaign_notes(window), window.campaigns.current.id
    with locked(app.library):
        type_notes(notes, "The butler did it")
        for name in ("The Vaults of Gorm", "The Long Way to Tessaly"):
            pick(window.campaigns.list, name)
        assert campaign_notes(window).toPlainText() == "The butler did it"
    click(window.safety.bar, "Try again")
    assert campaigns.get(app.library, home).notes == "The butler did it"
