"""What macOS needs: a menu bar for each window, and shortcuts that don't rest on Alt."""

from collections import Counter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractButton, QMenuBar

from rolecall.library import samples
from rolecall.library.fighting import encounters
from rolecall_gui.widgets import window_menus
from tests.gui.combat.helpers import from_menu, log, select, turn
from tests.gui.interact import CTRL, Key, activate, control, dialog, menu, press, texts, write

CTRL_SHIFT = CTRL | Qt.KeyboardModifier.ShiftModifier


@pytest.fixture
def one_menu_bar(qapp, monkeypatch):
    monkeypatch.setattr(window_menus, "SHARED_MENU_BAR", True)
    qapp.focusWindowChanged.connect(window_menus.give_to_active_window)
    yield
    qapp.focusWindowChanged.disconnect(window_menus.give_to_active_window)


def open_fight(app, game="roles"):
    campaign = next(each for each in samples.install(app.library) if each.games == (game,))
    window = app.window
    window.campaigns.select(campaign.id)
    window.fights.open_fight(
        encounters.start(app.library, campaign, campaign.encounters[0], window.workspace.dice)
    )
    fight = dialog(window)
    if fight.turn_bar.begin.isVisible():
        press(fight, Key.Key_B, CTRL_SHIFT)
    assert fight.controller.state.round == 1
    return fight


def menus(window):
    """Returns each title in the window's own menu bar, with its actions by text."""
    (bar,) = window.findChildren(QMenuBar, options=Qt.FindChildOption.FindDirectChildrenOnly)
    return {title.text(): {each.text(): each for each in title.menu().actions()} for title in bar.actions()}


def test_the_fights_own_menu_undoes_a_step_and_no_edit_of_the_library(app, one_menu_bar):
    fight = open_fight(app)
    write(fight.box, "The lights go out")
    assert "The lights go out" in log(fight)
    undo = menus(fight)["Edit"]["Undo"]
    assert QKeySequence(QKeySequence.StandardKey.Undo) in undo.shortcuts()
    undo.trigger()
    assert "The lights go out" not in log(fight)
    assert app.library.redo_label is None
    assert {each.menuRole() for each in menus(fight)["Fight"].values()} == {QAction.MenuRole.NoRole}


@pytest.mark.parametrize("title", ["Player view", "Forecast", "Manual"])
def test_every_other_window_has_a_menu_bar_that_closes_only_it(app, one_menu_bar, title):
    fight = open_fight(app)
    menu(app.window, "Help", title) if title == "Manual" else from_menu(fight, "Fight", title)
    opened = dialog(app.window)
    assert opened is not fight
    assert list(menus(opened)) == ["Window"]
    press(opened, Key.Key_W, CTRL)
    assert dialog(app.window) is fight


def test_with_a_menu_bar_to_each_window_a_fight_has_none(app, monkeypatch):
    monkeypatch.setattr(window_menus, "SHARED_MENU_BAR", False)
    assert open_fight(app).findChildren(QMenuBar) == []


def test_a_turn_is_ended_and_the_order_changed_without_alt(app):
    fight = open_fight(app)
    first = turn(fight)
    press(fight, Key.Key_T, CTRL_SHIFT)
    assert turn(fight) != first
    order = texts(fight.order.list)
    select(fight, order[0])
    press(fight.order.list, Key.Key_Down, CTRL_SHIFT)
    assert texts(fight.order.list)[:2] == [order[1], order[0]]


def test_the_wizard_is_walked_without_alt(window):
    menu(window, "Character", "New character")
    wizard = dialog(window)
    activate(wizard)
    assert not wizard.back.isEnabled()
    press(wizard, Key.Key_N, CTRL_SHIFT)
    assert wizard.back.isEnabled()
    press(wizard, Key.Key_B, CTRL_SHIFT)
    assert not wizard.back.isEnabled()
    keys = QKeySequence("Ctrl+Shift+N").toString(QKeySequence.SequenceFormat.NativeText)
    assert keys in control(wizard, "Next").toolTip()


@pytest.mark.parametrize("game", ["roles", "west-sector", "encounter-critical"])
def test_each_underlined_button_of_a_fight_has_a_shortcut_that_nothing_beside_it_has(app, game):
    fight = open_fight(app, game)
    underlined = [
        each for each in fight.findChildren(QAbstractButton) if "&" in each.text().replace("&&", "")
    ]
    keys = {each: each.findChild(QShortcut).key().toString() for each in underlined}
    taken = [key.toString() for each in fight.findChildren(QAction) for key in each.shortcuts()]
    assert set(keys.values()).isdisjoint(taken)
    for one in underlined:  # those that show whenever it does
        beside = Counter(keys[other] for other in underlined if other.parentWidget().isAncestorOf(one))
        assert beside[keys[one]] == 1, one.text()
    assert list(keys.values()).count("Ctrl+Shift+T") == 1
