"""The switch that turns the main window to what the players see."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QStackedWidget, QWidget

from rolecall.model import Campaign
from rolecall_gui.widgets.controls import action
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.notes import commit_typing
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace

if TYPE_CHECKING:
    from rolecall_gui.journal.players_page import PlayersPage


class PlayersSwitch(QObject):
    """While `action` is ticked, the players' page covers everything else in `pages`."""

    def __init__(self, window: QWidget, workspace: Workspace, pages: QStackedWidget) -> None:
        super().__init__(window)
        self._window, self._workspace, self._pages = window, workspace, pages
        self._own_view: QWidget | None = None
        self._campaign: Campaign | None = None
        self.page: PlayersPage | None = None
        self.action = action(window, tr("See it as the p&layers do"), self._switched, "Ctrl+L", "player")
        self.action.setCheckable(True)
        workspace.changed.connect(self._refresh)

    def show_campaign(self, campaign: Campaign | None) -> None:
        """Follows the current campaign. Call it after the window has turned to its own page for that."""
        self._campaign = campaign
        self.action.setChecked(self.action.isChecked() and campaign is not None)
        self._refresh()

    def _switched(self) -> None:
        commit_typing(self._window)
        if self.action.isChecked():
            self._refresh()
        elif self._own_view:
            self._pages.setCurrentWidget(self._own_view)

    def _refresh(self) -> None:
        if not (self.action.isChecked() and self._campaign):
            return
        if self.page is None:
            from rolecall_gui.journal.players_page import PlayersPage

            self.page = PlayersPage(self._workspace.library, self.action.trigger)
            self._pages.addWidget(self.page)
        if self._pages.currentWidget() is not self.page:
            self._own_view = self._pages.currentWidget()
            self._pages.setCurrentWidget(self.page)
        with reporting(self._window):
            self.page.show_campaign(self._campaign)
