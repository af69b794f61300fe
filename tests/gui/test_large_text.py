"""At 150% text on a screen of 1366×768, nothing is cut off or has to be scrolled to sideways."""

import pytest
from PySide6.QtGui import QFont, QFontInfo
from PySide6.QtWidgets import QAbstractButton, QAbstractScrollArea, QLabel, QWidget

from rolecall_gui.widgets.controls import button
from rolecall_gui.widgets.fitting import FoldingRow
from rolecall_gui.widgets.layout import holder
from rolecall_gui.widgets.painting import _fitted
from tests.gui.combat.crowd import GAME_IDS, begun
from tests.gui.combat.helpers import from_menu
from tests.gui.interact import click, dialog, menu, pick, settle, tab, texts

SCREEN = 1366, 738  # less a title bar


@pytest.fixture
def known_font(qapp):
    usual, font = qapp.font(), QFont("DejaVu Sans", 9)
    if (QFontInfo(font).family(), round(qapp.primaryScreen().logicalDotsPerInch())) != (font.family(), 96):
        pytest.skip("What fits was measured in DejaVu Sans, at 96 dots to the inch")
    qapp.setFont(font)
    yield
    qapp.setFont(usual)


@pytest.fixture
def large(known_font, app, set_text_size):
    set_text_size("150%")
    return app


def misfits(window):
    """What does not fit, once the window has the whole screen."""
    window.resize(*SCREEN)
    for _ in range(3):
        settle()
    found = [] if window.size().toTuple() == SCREEN else [f"the window is {window.size().toTuple()}"]
    for each in window.findChildren(QWidget):
        if not each.isVisible() or each.window() is not window:
            continue
        has_one_line = isinstance(each, QAbstractButton) or (type(each) is QLabel and not each.wordWrap())
        if has_one_line and each.text() and each.minimumSizeHint().width() > each.width() + 2:
            found.append(each.text())
        elif isinstance(each, QAbstractButton) and each.objectName() == "ScrollRightButton":
            found.append("the tabs scroll")
        elif isinstance(each, QAbstractScrollArea) and each.horizontalScrollBar().isVisible():
            found.append(f"{each.accessibleName() or type(each).__name__} scrolls sideways")
    return found


def test_a_button_that_is_cut_off_is_found(large):
    narrow = button("A long title", print)
    narrow.setParent(large.window)
    narrow.setFixedWidth(40)
    narrow.show()
    assert misfits(large.window) == ["A long title"]


@pytest.mark.parametrize(
    "campaign",
    ["The Long Way to Tessaly", "Salt Run to Meridian Gate", "The Vaults of Gorm", "The Vintner's Cellars"],
)
def test_each_tab_the_sheet_and_the_set_up_fit(large, campaign):
    window = large.open_sample(campaign)
    pick(window.roster.table, texts(window.roster.table)[0])
    assert misfits(window) == []
    click(window.sheet, "Edit")
    for title in ("Roster", "Party", "Encounters", "Journal", "Campaign"):
        tab(window.tabs, title)
        assert (title, misfits(window)) == (title, [])
    menu(window, "Play", "Start")
    assert misfits(dialog(window)) == []


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_a_crowded_fight_and_its_ending_fit(large, game_id):
    fight = begun(large, game_id)
    fight.order.list.select([6, 7])
    assert misfits(fight) == []
    from_menu(fight, "Fight", "End the fight")
    assert misfits(dialog(fight)) == []


def test_a_row_folds_only_while_it_is_too_narrow(themed, qtbot):
    first, second = button("The first", print), button("The second", print)
    qtbot.addWidget(both := holder(FoldingRow(first, second)))
    both.show()
    for width, is_folded in ((400, False), (second.sizeHint().width() + 10, True), (400, False)):
        both.resize(width, 80)
        settle()
        assert (second.y() > first.y()) == is_folded


def test_a_chance_is_the_last_thing_to_be_cut_short(themed):
    assert _fitted("2d6, inappropriate, last die · 24%", 90, 1.0, False, 1.0)[1].endswith("… 24%")
