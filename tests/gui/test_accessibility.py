"""Every screen is opened in turn, and each control on it must tell a screen reader what it is."""

from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QComboBox, QDialog, QWidget

from rolecall_gui.widgets import messages
from tests.gui.combat.helpers import (
    do_to,
    from_menu,
)
from tests.gui.interact import CTRL, Key, click, dialog, menu, pick, press, tab, texts, write


def nameless(window):
    found = []
    for each in window.findChildren(QWidget):
        inside = any(isinstance(w, QComboBox | QAbstractSpinBox) for w in parents(each))
        focusable = each.focusPolicy() & Qt.FocusPolicy.TabFocus and each.focusProxy() is None
        if focusable and not inside and not each.isWindow():
            name = each.accessibleName() or QAccessible.queryAccessibleInterface(each).text(
                QAccessible.Text.Name
            )
            if not name.strip():
                found.append(" in ".join(type(w).__name__ for w in [each, *parents(each)][:4]))
    return found


def parents(widget):
    while widget := widget.parentWidget():
        yield widget


def test_a_control_without_a_name_is_found(app):
    QComboBox(app.window)
    assert nameless(app.window) == ["QComboBox in MainWindow"]


@pytest.mark.parametrize(
    "campaign", ["The Long Way to Tessaly", "Salt Run to Meridian Gate", "The Vaults of Gorm"]
)
def test_every_control_in_a_game_has_a_name(app, campaign):
    window = app.open_sample(campaign)
    for title in ("Encounters", "Campaign", "Party"):
        tab(window.tabs, title)
    for name in ("Money…", "Heal…", "Pass gear…"):
        click(window.party.page, name)
    for path in (
        ("Character", "New character"),
        ("Character", "New foe"),
        ("File", "Rule packs"),
        ("Play", "Start"),
    ):
        menu(window, *path)
    setup = dialog(window)
    party = texts(setup.lineup.table)
    pick(setup.lineup.roster, texts(setup.lineup.roster)[-1], double=True)
    assert nameless(window) == []
    click(setup, "Start the fight")
    fight = dialog(window)
    if not fight.controller.state.round:
        click(fight, "Begin the fight")
    click(fight, "End turn")
    for name in ("Forecast", "Player view", "Correct a step", "End the fight"):
        from_menu(fight, "Fight", name)
    if campaign != "The Vaults of Gorm":
        from_menu(fight, "Fight", "Settings")
    for name in ("Open the sheet", "Damage", "Condition", "Test", "Attack with"):
        do_to(fight, next(each for each in texts(fight.order.list)[1:] if each in party), name)
    click(fight, "Add…")
    assert nameless(window) == []


def test_every_control_in_the_other_dialogs_has_a_name(window):
    paths = [
        ("Character", "Generate"),
        ("Character", "History"),
        ("Edit", "Settings"),
        ("Help", "Manual"),
        ("Help", "About"),
    ]
    paths += [("File", title) for title in ("New campaign", "Paste sheets", "Export", "Print…", "Trash")]
    paths.append(("File", "Backups", "Restore"))
    for path in paths:
        menu(window, *path)
    assert len([each for each in window.findChildren(QDialog) if each.isVisible()]) == len(paths)
    assert nameless(window) == []


def keys(*presses):
    """Each goes wherever the focus then is."""
    for each in presses:
        focused = QApplication.focusWidget()
        write(focused, each) if isinstance(each, str) else press(
            focused, *(each if isinstance(each, tuple) else (each,))
        )


def test_a_character_is_built_and_a_round_fought_by_keyboard_alone(app):
    window = app.window
    press(window, Key.Key_N, CTRL)
    dialog(window)
    keys("Ana", "fighter", "thief", "chef", "pal", "spy", (Key.Key_Return, CTRL))
    assert texts(window.roster.table) == ["Ana"]
    press(window, Key.Key_B, CTRL)
    dialog(window)
    keys("Thug", (Key.Key_Return, CTRL))
    fight = dialog(window)
    app.script(*[6] * 4, *[1] * 3, 1, 1, *[6] * 4)
    keys(Key.Key_Return, Key.Key_Return)
    assert fight.scene.text().startswith("Round 2")


def test_no_two_actions_in_a_window_share_a_shortcut(window):
    """Qt would then run neither."""
    tab(window.tabs, "Encounters")
    click(window.encounters.page, "Start")
    for each in (window, dialog(window)):
        owners = [w for w in [each, *each.findChildren(QWidget)] if w.window() is each]
        offered = {action for owner in owners for action in owner.actions()}
        wide = [a for a in offered if a.shortcutContext() != Qt.ShortcutContext.WidgetWithChildrenShortcut]
        taken = [key.toString() for action in wide for key in action.shortcuts()]
        local = {key.toString() for action in offered - set(wide) for key in action.shortcuts()}
        assert sorted([*taken, *local]) == sorted({*taken, *local})


def test_a_message_is_announced(window, monkeypatch):
    heard = []
    monkeypatch.setattr(messages, "QAccessible", SimpleNamespace(updateAccessibility=heard.append))
    messages.notify(window, "The disk is full.")
    assert [each.message() for each in heard] == ["The disk is full."]
