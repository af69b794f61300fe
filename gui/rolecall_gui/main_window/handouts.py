"""Puts a page, picture, clock or character on the player view, and blanks it."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from rolecall_gui.widgets.controls import action
from rolecall_gui.widgets.messages import notify, reporting
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace

if TYPE_CHECKING:
    from rolecall_gui.combat.player_screen.player_window import PlayerWindow
    from rolecall_gui.journal.handout import Showing


class Handouts(QObject):
    """`selected` returns the ids of the roster's selection."""

    def __init__(
        self, window: QMainWindow, workspace: Workspace, selected: Callable[[], Sequence[str]]
    ) -> None:
        super().__init__(window)
        self._window, self._workspace, self._selected = window, workspace, selected
        self.show_action = action(window, tr("Show to the players"), self._show_character, icon="window")
        self._blank_action = action(window, tr("&Blank the player view"), self._blank, "Ctrl+.")
        self._blank_action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)

    def offer_blanking_in(self, menu: QMenu) -> None:
        """Lists blanking at the end of a menu while a player view is open. Its key works in any case."""
        self._menu = menu
        menu.aboutToShow.connect(self._list_blanking)

    def _list_blanking(self) -> None:
        self._menu.removeAction(self._blank_action)
        if self._screen():
            self._menu.addAction(self._blank_action)

    def show(self, showing: "Showing") -> None:
        from rolecall_gui.combat.player_screen.player_window import PlayerWindow
        from rolecall_gui.journal.handout import Handout, handout_html

        with reporting(self._window):
            if not (html := handout_html(self._workspace.library, showing)):
                notify(self._window, tr("That is not in the players' copy. Share it with them first."))
                return
            screen = self._screen() or PlayerWindow(self._window, self._workspace)
            screen.cover(Handout(self._workspace, showing, html))
            screen.show()

    def _screen(self) -> "PlayerWindow | None":
        from rolecall_gui.combat.player_screen.player_window import PlayerWindow

        return next((each for each in self._window.findChildren(PlayerWindow) if each.isVisible()), None)

    def _show_character(self) -> None:
        from rolecall_gui.journal.handout import Showing

        for key in self._selected()[:1]:
            self.show(Showing("", key))

    def _blank(self) -> None:
        if screen := self._screen():
            screen.cover(QWidget())
