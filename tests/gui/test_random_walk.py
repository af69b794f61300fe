"""Clicks and types at random, and then holds that everything stored can be read.

ROLECALL_WALKS=20 runs that many seeds of each walk.
"""

import os
import random

import pytest
from PySide6.QtCore import Qt, QThread, QTimer
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QHeaderView,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QTabBar,
    QWidget,
)
from shiboken6 import isValid

from rolecall.errors import RolecallError
from rolecall.library import campaigns, samples
from rolecall.library.fighting import encounters, fights
from rolecall.library.fighting.open_fight import OpenFight
from rolecall.library.library import Library
from rolecall.library.safety import integrity
from rolecall_gui.widgets.notes import commit_typing
from tests.core.library.swapping import campaign_file, take
from tests.games import FIGHTING, GAMES
from tests.gui.interact import LEFT, Key, click_index, menu, pick, settle, tab, write

SEEDS = range(int(os.environ.get("ROLECALL_WALKS", "1")))
STEPS = 150
WORDS = ("", " ", "0", "1", "3", "-2", "17", "d6", "2d6+1", "Rope", "Zoë <b>&", "{}", "a, b")
KEYS = (Key.Key_Return, Key.Key_Delete, Key.Key_Down, Key.Key_Tab, Key.Key_Space)
# These leave the app, change its looks for later tests, or take long.
NOT_WALKED = ("Quit", "Print", "Settings", "Manual", "Keyboard", "About", "Forecast", "Balance")
CONTROLS = (QAbstractButton, QLineEdit, QPlainTextEdit, QComboBox, QAbstractItemView, QTabBar)


def is_walked(title):
    return not any(word in title.replace("&", "") for word in NOT_WALKED)


class Walker:
    """Uses whatever controls are on show, without knowing any by name. `root` is the window to stay in."""

    def __init__(self, root, seed):
        self.root, self.chance = root, random.Random(seed)
        self._unblock = QTimer(interval=200, timeout=self._leave_blocking_popup)
        self._unblock.start()

    def walk(self, steps):
        for _ in range(steps):
            if not (isValid(self.root) and self.root.isVisible()):
                break
            self._step()
            settle()
        self._unblock.stop()
        self._close_popup()

    def _leave_blocking_popup(self):
        """Closes a menu that runs its own event loop, which would hold up the walk for ever."""
        if QThread.currentThread().loopLevel():
            self._close_popup()

    def _close_popup(self):
        while popup := QApplication.activePopupWidget():
            popup.close()

    def _step(self):
        if popup := QApplication.activePopupWidget():
            return self._pick_from(popup)
        dialogs = [each for each in self.root.findChildren(QDialog) if each.isVisible()]
        window = QApplication.activeModalWidget() or (dialogs[-1] if dialogs else self.root)
        controls = [
            each
            for each in window.findChildren(QWidget)
            if isinstance(each, CONTROLS) and not isinstance(each, QHeaderView)
            if each.isVisible() and each.isEnabled() and each.window() is window
            if is_walked(each.accessibleName() or (each.text() if isinstance(each, QAbstractButton) else ""))
        ]
        roll = self.chance.random()
        if window is not self.root and (roll < 0.12 or not controls):
            return window.close()
        if roll < 0.25 and hasattr(window, "menuBar"):
            menus = [each for each in window.findChildren(QMenu) if each.isEnabled()]
            return self._trigger([action for each in menus for action in each.actions()])
        kind = self.chance.choice([kind for kind in CONTROLS if any(isinstance(c, kind) for c in controls)])
        kind = QAbstractButton if roll > 0.7 else kind
        return self._use(
            self.chance.choice([each for each in controls if isinstance(each, kind)] or controls)
        )

    def _use(self, control):
        chance = self.chance
        if isinstance(control, QAbstractButton):
            control.setFocus()
            control.click()
        elif isinstance(control, QComboBox):
            control.showPopup()
        elif isinstance(control, QTabBar):
            QTest.mouseClick(
                control, LEFT, pos=control.tabRect(chance.randrange(control.count() or 1)).center()
            )
        elif isinstance(control, QAbstractItemView):
            self._use_list(control)
        else:
            spinner = isinstance(control.parent(), QAbstractSpinBox)
            write(control.parent() if spinner else control, chance.choice(WORDS), enter=chance.random() < 0.6)

    def _use_list(self, view):
        model, chance = view.model(), self.chance
        if not model.rowCount():
            return
        columns = model.columnCount() if view.inherits("QTableView") else 1
        index = model.index(chance.randrange(model.rowCount()), chance.randrange(columns))
        click_index(view, index)
        if not isValid(view) or QApplication.activePopupWidget() or QApplication.activeModalWidget():
            return
        if (editor := view.indexWidget(view.currentIndex())) and not isinstance(editor, QComboBox):
            write(editor, chance.choice(WORDS), enter=chance.random() < 0.6)
        elif chance.random() < 0.3:
            QTest.keyClick(view, chance.choice(KEYS))
        elif chance.random() < 0.3 and view.contextMenuPolicy() == Qt.ContextMenuPolicy.ActionsContextMenu:
            self._trigger(view.actions())

    def _pick_from(self, popup):
        """Picks from an open menu or list, or leaves it without picking."""
        view = popup if isinstance(popup, QAbstractItemView) else popup.findChild(QAbstractItemView)
        if isinstance(popup, QMenu):
            popup.close()
            self._trigger([a for menu in (popup, *popup.findChildren(QMenu)) for a in menu.actions()])
        elif view and view.model().rowCount() and self.chance.random() < 0.7:
            view.setCurrentIndex(view.model().index(self.chance.randrange(view.model().rowCount()), 0))
            QTest.keyClick(view, Key.Key_Return)
        else:
            popup.close()

    def _trigger(self, actions):
        if usable := [
            each for each in actions if each.isEnabled() and each.text() and is_walked(each.text())
        ]:
            self.chance.choice(usable).trigger()


@pytest.fixture
def walking(app, qtbot, monkeypatch, tmp_path):
    """Opens the samples. Afterwards it holds that nothing broke, and that all that is stored can be read."""
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: ("", ""))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_, **__: ("", ""))
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_, **__: ([], ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_, **__: "")
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda _: True)
    installed = samples.install(app.library)

    def run(game_id, seed, in_fight, start=lambda window: None):
        campaign = next(each for each in installed if each.games == (game_id,))
        pick(app.window.campaigns.list, campaign.name)
        root = app.window
        start(root)
        if in_fight:
            row = encounters.start(app.library, campaign, campaign.encounters[0], root.workspace.dice)
            root.fights.open_fight(row)
        root = next((each for each in root.findChildren(QDialog) if each.isVisible()), root)
        with qtbot.capture_exceptions() as raised:
            Walker(root, seed).walk(STEPS)
            commit_typing(app.window)
        for _, error, _ in raised:
            if not isinstance(error, RolecallError):  # which the app shows as a message
                raise error
        assert_all_readable(app.library, tmp_path)

    yield run
    QApplication.clipboard().clear()


def assert_all_readable(library, tmp_path):
    library.warn = (warnings := []).append
    assert integrity.check(library.path) == []
    for campaign in (every := campaigns.list_all(library)):
        for row in fights.list_all(library, campaign.id):
            assert OpenFight(library, row).record.state.lineup()
    if every:
        with Library(tmp_path / "copy.sqlite") as copy:
            take(copy, campaign_file(library))
    assert warnings == []


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game_id", GAMES)
def test_a_walk_through_the_main_window_leaves_everything_readable(app, walking, game_id, seed):
    before = app.library.path.read_bytes()
    walking(game_id, seed, in_fight=False)
    assert app.library.path.read_bytes() != before


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game_id", FIGHTING)
def test_a_walk_through_a_fight_leaves_everything_readable(app, walking, game_id, seed):
    walking(game_id, seed, in_fight=True)
    (row,) = fights.list_all(app.library, app.window.campaigns.current.id)
    assert OpenFight(app.library, row).record.steps


STARTS = {
    "the game editor": lambda window: menu(window, "File", "Games", "New game"),
    "the wizard": lambda window: menu(window, "Character", "New character"),
    "the pack editor": lambda window: menu(window, "File", "Rule packs"),
    "the journal": lambda window: tab(window.tabs, "Journal"),
    "the party": lambda window: tab(window.tabs, "Party"),
}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("start", STARTS)
def test_a_walk_from_each_screen_leaves_everything_readable(walking, start, seed):
    walking(("cairn", "knave", "24xx")[seed % 3], seed, in_fight=False, start=STARTS[start])
