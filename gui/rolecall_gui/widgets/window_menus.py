"""Menu bars for the windows other than the main one, on macOS.

There the screen has one menu bar. It stays the main window's while a window without one is in front, and
takes the shortcuts first: Cmd+Z in a fight would undo an edit in the library. Other systems need none.
"""

import sys
from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QMenuBar, QWidget

from rolecall_gui.widgets.controls import action
from rolecall_gui.widgets.text import tr

SHARED_MENU_BAR = sys.platform == "darwin"


def close_action(window: QWidget) -> QAction:
    """Gives the window the usual key that closes it, and returns that action."""
    return action(window, tr("Close"), window.close, QKeySequence.StandardKey.Close)


def give(window: QWidget, menus: Mapping[str, Sequence[QAction]]) -> None:
    """Gives the window a menu bar of these titles and actions, if the system has one bar for all windows."""
    if not SHARED_MENU_BAR:
        return
    bar = QMenuBar(window)
    for title, actions in menus.items():
        for each in actions:
            each.setMenuRole(QAction.MenuRole.NoRole)  # or a "Settings…" would move to the application's menu
        bar.addMenu(title).addActions(actions)


def give_to_active_window() -> None:
    """Gives a menu bar with only Close to the active window, if it has none.

    A modal dialog needs none, since Qt disables the menus behind it.
    """
    window = QApplication.activeWindow()
    if window is None or window.isModal():
        return
    if not window.findChild(QMenuBar, options=Qt.FindChildOption.FindDirectChildrenOnly):
        closing = QKeySequence(QKeySequence.StandardKey.Close)
        own = [each for each in window.actions() if closing in each.shortcuts()]
        for each in own:
            each.setText(tr("Close"))
        give(window, {tr("Window"): own or [close_action(window)]})
