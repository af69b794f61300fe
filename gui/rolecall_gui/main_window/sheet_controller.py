"""Connects the main window to the ways of giving a sheet more room."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMainWindow, QMenu, QToolBar

from rolecall.library import roster
from rolecall.library.party import party_members
from rolecall_gui import theme
from rolecall_gui.main_window.panes import Panes
from rolecall_gui.sheet.pane import SheetPane
from rolecall_gui.widgets.controls import action, button, pop_up_under
from rolecall_gui.widgets.dialogs import bring_up, stand_alone
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.notes import commit_typing
from rolecall_gui.widgets.text import caption, tooltip, tr
from rolecall_gui.workspace import Workspace

if TYPE_CHECKING:
    from rolecall_gui.sheet.window import SheetWindow


_MOST_OFFERED = 30
_ROSTER_WANTED = "sheet/roster-wanted"


class SheetController(QObject):
    """Owns the actions that fill the main window with the sheet, and that open it in a window of its own.

    `windows` holds those that are open, by character. `filling` says whether the sheet now fills the window.
    """

    filling = Signal(bool)
    new_wanted = Signal()
    switched = Signal(str)  # the id of another of a player's own characters

    def __init__(self, window: QMainWindow, workspace: Workspace, panes: Panes, sheet: SheetPane) -> None:
        super().__init__(window)
        self._window, self._workspace, self._panes, self._sheet = window, workspace, panes, sheet
        self.windows: dict[str, SheetWindow] = {}
        self.fill_action = action(window, tr("Sheet fi&lls the window"), self._toggle, "Ctrl+Shift+F")
        self.fill_action.setCheckable(True)
        self.window_action = action(
            window, tr("Open in its own &window"), self.open_window, "Ctrl+Shift+O", "window"
        )
        self._fill_button = button("", self._toggle, "link")
        own = button("", self.open_window, "link", "window", tr("Open in its own window"))
        self._others, self.menu = (
            button(tr("Characters"), self._offer_others, "link", "person"),
            QMenu(window),
        )
        for each in (self._others, own, self._fill_button):
            sheet.header.tools.addWidget(each)
        sheet.shown.connect(self._follow_sheet)
        self._label_fill_button()
        self._follow_sheet()

    def fill(self, filled: bool) -> None:
        """Gives the sheet the whole window, or brings the other panes back."""
        self.fill_action.setChecked(filled)
        if filled != self._panes.filled:
            self._panes.fill(filled)
            for bar in self._window.findChildren(QToolBar):
                bar.setVisible(not filled)
            self._label_fill_button()
            self.filling.emit(filled)

    @property
    def is_roster_wanted(self) -> bool:
        """Whether the user's last choice was to bring the roster back, as a GM with a new party would."""
        return str(self._workspace.settings.value(_ROSTER_WANTED, 0)) == "1"

    def open_window(self) -> None:
        """Opens the sheet that is on show in a window of its own, or raises the one that it has."""
        from rolecall_gui.sheet.window import SheetWindow

        commit_typing(self._window)
        if character := self._sheet.character:
            if (window := self.windows.get(character.id)) is None:
                window = self.windows[character.id] = SheetWindow(self._window, self._workspace, character.id)
                stand_alone(window)
                window.closed.connect(self._forget)
                window.sheet.switch_game(self._sheet.game_id)
            bring_up(window)

    def _offer_others(self) -> None:
        """Lists a player's own characters, or else the party."""
        self.menu.clear()
        with reporting(self._window):
            library, campaign = self._workspace.library, self._sheet.campaign
            party = party_members.rows(library, campaign.id)[:_MOST_OFFERED] if campaign else []
            for key, name in (roster.players_own(library) or {each.id: each.name for each in party}).items():
                self.menu.addAction(caption(name), partial(self.switched.emit, key))
        self.menu.addSeparator()
        self.menu.addAction(tr("New character…"), self.new_wanted.emit)
        pop_up_under(self.menu, self._others)

    def close_windows(self) -> None:
        for window in list(self.windows.values()):
            window.close()

    def _forget(self, character_id: str) -> None:
        self.windows.pop(character_id, None)

    def _toggle(self) -> None:
        self._workspace.settings.setValue(_ROSTER_WANTED, int(self._panes.filled))
        self.fill(not self._panes.filled)

    def _follow_sheet(self) -> None:
        for each in (self.fill_action, self.window_action):
            each.setEnabled(self._sheet.character is not None)
        if self._sheet.character is None:
            self.fill(False)

    def _label_fill_button(self) -> None:
        """Puts words on the button while it is the way back, since a library may open like that."""
        filled = self._panes.filled
        name = tr("Show the roster") if filled else tr("Fill the window")
        self._others.setVisible(filled)
        self._fill_button.setText(name if filled else "")
        self._fill_button.setIcon(theme.icon("crowd" if filled else "expand"))
        self._fill_button.setAccessibleName(name)
        self._fill_button.setToolTip(tooltip(name))
