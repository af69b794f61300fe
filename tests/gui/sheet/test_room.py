"""A sheet fills the main window or has one of its own, and the panes around it make room."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rolecall.library import characters, roster
from rolecall.structs import replace
from rolecall_gui.widgets.layout import Card
from tests.gui.interact import (
    CTRL,
    Key,
    activate,
    click,
    control,
    dialog,
    editor,
    menu,
    message,
    pick,
    press,
    settle,
    tab,
    write,
)
from tests.gui.test_accessibility import nameless

CTRL_SHIFT = CTRL | Qt.KeyboardModifier.ShiftModifier


def columns(pane):
    settle()
    return (pane.playing.columns if pane.playing else pane.views[pane.game_id].columns()).column_count


def own_window(window):
    press(window, Key.Key_O, CTRL_SHIFT)
    own = window.sheets.windows[window.sheet.character.id]
    own.resize(1366, 738)
    activate(own)
    return own


def type_notes(pane, text):
    activate(pane)
    pane.notes.setFocus()
    pane.notes.selectAll()
    QTest.keyClicks(pane.notes, text)


def id_of(app, name):
    listed = (
        row for each in app.window.campaigns.list.entries for row in roster.rows(app.library, each.value)
    )
    return next(row.id for row in listed if row.name == name)


def test_a_sheet_fills_the_window_with_the_dice_beside_it_and_gives_it_back(window):
    window.resize(1366, 738)
    write(window.tray.field, "d6")
    before = window.sheet.size(), window.tray.size()
    click(window, "Fill the window")
    assert (columns(window.sheet), window.roster.isVisible()) == (2, False)
    assert window.tray.mapTo(window, QPoint()).x() >= window.sheet.width() > 1000
    press(window, Key.Key_F, CTRL_SHIFT)
    assert (columns(window.sheet), window.roster.isVisible()) == (1, True)
    assert (window.sheet.size(), window.tray.size()) == before


def test_the_columns_follow_the_width(window):
    own, counts = own_window(window), []
    for width in (900, 1366, 1920, 1366, 900):
        own.resize(width, 738)
        counts.append(columns(own.sheet))
        assert own.sheet.scroller.horizontalScrollBar().maximum() == 0
    assert counts == [1, 2, 3, 2, 1]


@pytest.mark.parametrize(
    ("campaign", "name"),
    [
        ("The Long Way to Tessaly", "Odalys Quill"),
        ("Salt Run to Meridian Gate", "Ilse Varga"),
        ("The Vaults of Gorm", "Nib Underfoot"),
        ("The Vaults of Gorm", "Overlord Gorm"),
        ("The Tallow Moon Blockade", "Second Notice"),
    ],
)
def test_what_is_used_in_play_fits_one_screen(app, campaign, name):
    pane = own_window(app.open_sample(campaign, name)).sheet
    assert columns(pane) == 2
    viewport = pane.scroller.viewport()
    cards = [each for each in pane.findChildren(Card) if each.isVisible()]
    cut_off = {
        each.heading.text()
        for each in cards
        if each.mapTo(viewport, each.rect().bottomLeft()).y() > viewport.height()
    }
    assert cut_off <= {"GEAR", "TIES AND MENTIONS", "NOTES", "GM'S NOTES, HIDDEN FROM PLAYERS"}


def test_searching_or_adding_someone_brings_the_roster_back(window):
    for keys in (Key.Key_F, Key.Key_D):
        click(window, "Fill the window")
        press(window, keys, CTRL)
        assert window.roster.isVisible()


def test_a_library_with_one_character_opens_on_their_sheet(app):
    press(app.window, Key.Key_N, CTRL)
    for name in ("Surprise me", "Create"):
        click(dialog(app.window), name)
    window = app.restart()
    assert window.sheet.isVisible()
    assert not window.roster.isVisible()
    click(window, "Show the roster")
    press(window, Key.Key_D, CTRL)
    assert app.restart().roster.isVisible()


def test_deleting_the_only_character_leaves_no_empty_screen(app):
    press(app.window, Key.Key_N, CTRL)
    for name in ("Surprise me", "Create"):
        click(dialog(app.window), name)
    window = app.restart()
    menu(window, "Character", "Delete")
    assert window.roster.isVisible()


def test_the_name_stays_in_view_and_the_next_sheet_starts_at_its_top(window):
    bar = window.sheet.scroller.verticalScrollBar()
    bar.setValue(200)
    assert not window.sheet.header.name.visibleRegion().isEmpty()
    write(window.sheet.header.player, "Sam")
    assert bar.value() == 200
    pick(window.roster.table, "Mumbo")
    assert bar.value() == 0


def test_the_tray_is_one_line_until_it_has_something_to_show(window):
    tray = window.tray
    folded = tray.height()
    assert folded < 2 * tray.field.height() + 10
    assert tray.geometry().bottom() == tray.parentWidget().rect().bottom()
    click(tray, "Real dice")
    click(window.sheet, "Scoundrel challenge")
    assert tray.roller.field.visibleRegion().boundingRect() == tray.roller.field.rect()
    click(tray, "Roll the rest")
    assert tray.history.height() > 80
    click(tray, "Clear")
    assert tray.height() == folded
    assert tray.geometry().bottom() == tray.parentWidget().rect().bottom()


def test_the_campaign_tab_has_the_full_width(window):
    tab(window.tabs, "Campaign")
    assert not window.sheet.isVisible()
    press(window, Key.Key_F, CTRL_SHIFT)
    assert window.sheet.isVisible()


def test_a_sheet_has_one_window_which_stays_on_its_character(window):
    own = own_window(window)
    pick(window.roster.table, "Odalys Quill", double=True)
    assert list(window.sheets.windows.values()) == [own]
    pick(window.campaigns.list, "The Vaults of Gorm")
    assert own.windowTitle() == "Odalys Quill – Rolecall"
    assert nameless(own) == []


def test_a_sheets_window_has_its_own_keys(app, window):
    own = own_window(window)
    write(own.sheet.header.player, "Sam")
    assert window.sheet.header.player.text() == "Sam"
    own.sheet.header.portrait.setFocus()
    press(own, Key.Key_Z, CTRL)
    assert app.stored("Odalys Quill").player == ""
    menu(own, "Edit", "Redo")
    assert own.sheet.header.player.text() == "Sam"
    press(own, Key.Key_R, CTRL)
    write(QApplication.focusWidget(), "d6")
    assert len(own.tray.history.entries) == 1
    press(own, Key.Key_P, CTRL)
    preview = dialog(own)
    assert preview.parentWidget() is own
    preview.close()
    press(own, Key.Key_W, CTRL)
    assert window.sheets.windows == {}
    assert window.isVisible()


def test_a_sheets_window_follows_edits_deletion_and_undo(app, window):
    own, who = own_window(window), window.sheet.character.id
    characters.edit(app.library, [who], "Rename {}", lambda old: replace(old, name="Oda"))
    assert own.windowTitle() == "Oda – Rolecall"
    characters.delete(app.library, [who])
    assert own.sheet.empty.isVisible()
    menu(own, "Edit", "Undo")
    assert own.sheet.header.name.text() == "Oda"


@pytest.mark.parametrize("closed", ["its own", "the main one"])
def test_no_typing_is_lost_when_a_window_closes(app, window, closed):
    own = own_window(window)
    type_notes(own.sheet, "Half a thought")
    (own if closed == "its own" else window).close()
    app.restart()
    assert app.stored("Odalys Quill").notes == "Half a thought"


def test_opening_a_character_goes_to_their_campaign(app, window):
    tab(window.tabs, "Party")
    write(window.roster.search, "nobody", enter=False)
    assert window.open_character(id_of(app, "Ilse Varga"))
    assert (window.campaigns.current.name, window.sheet.character.name) == (
        "Salt Run to Meridian Gate",
        "Ilse Varga",
    )
    assert window.sheet.isVisible()
    assert not window.open_character("nobody")


def test_a_level_up_starts_in_the_game_asked_for_or_says_why_not(app, window):
    who = id_of(app, "Wren Tallow")
    window.start_level_up(who, "west-sector")
    assert window.sheet.game_id == "west-sector"
    assert message(window)
    write(control(window.sheet, "XP to add"), "9")
    level = window.sheet.character.sheets["west-sector"].level
    window.start_level_up(who, "west-sector")
    assert dialog(window).windowTitle() == f"Wren Tallow: Level {level + 1}"


def test_the_card_of_ties_joins_every_games_columns(app, window):
    card = window.sheet.connections
    for name in ("Odalys Quill", "Ilse Varga", "Second Notice", "Moss"):
        window.open_character(id_of(app, name))
        settle()
        assert card.isVisible()
        assert card.parentWidget() is window.sheet.counters.parentWidget()


def test_a_card_grows_with_its_list_after_the_columns_have_changed(app):
    window = app.open_sample("The Vaults of Gorm", "Grelda Twice-Bolted")
    window.resize(1366, 738)
    click(window, "Fill the window")
    attacks = editor(window).abilities.attacks
    for _ in range(3):
        click(window, "Add an attack")
    for _ in range(3):  # a layout settles one level at a time
        settle()
    assert attacks.parentWidget().rect().contains(attacks.geometry())


def test_a_double_click_in_the_party_shows_that_sheet(window):
    tab(window.tabs, "Party")
    pick(window.party.page.list, "Mumbo", double=True)
    assert (window.sheet.isVisible(), window.sheet.character.name) == (True, "Mumbo")
