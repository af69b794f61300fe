"""Opens the search, and takes the main window to whatever is chosen in it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMainWindow, QWidget

from rolecall.errors import RolecallError
from rolecall.library import campaigns
from rolecall.library.fighting import fights
from rolecall_gui.campaigns.pane import CampaignsPane
from rolecall_gui.combat.fights_pane import FightsPane
from rolecall_gui.main_window.sheet_controller import SheetController
from rolecall_gui.sheet.pane import SheetPane
from rolecall_gui.widgets.controls import action
from rolecall_gui.widgets.fitting import FittedTabs
from rolecall_gui.widgets.lazy_page import LazyPage
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.notes import commit_typing
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace

if TYPE_CHECKING:
    from rolecall_gui.search.dialog import SearchDialog


class SearchOwner(Protocol):
    """The parts of the main window that a hit can lead to."""

    workspace: Workspace
    campaigns: CampaignsPane
    tabs: FittedTabs
    party: LazyPage[Any]
    encounters: LazyPage[Any]
    fights: FightsPane
    sheets: SheetController
    sheet: SheetPane

    def open_character(self, character_id: str) -> bool: ...

    def come_forward(self) -> None: ...

    def open_page(self, campaign_id: str, page_id: str) -> None: ...


class SearchController(QObject):
    """Owns the action that opens the search. Nothing of the search is loaded until that is first used."""

    def __init__(self, window: QMainWindow, owner: SearchOwner) -> None:
        super().__init__(window)
        self._window, self._owner = window, owner
        self._dialog: SearchDialog | None = None
        self._over: QWidget = window
        self._campaign_id = ""
        self.action = action(window, tr("Search &everything…"), self._open, "Ctrl+K", "search")
        self.action.setIconText(tr("Search"))

    def _open(self) -> None:
        """Opens over a fight's window, if that is in front, so that a rule is read without leaving it."""
        from rolecall_gui.help.rules import at_hand, entry_words
        from rolecall_gui.search.dialog import SearchDialog
        from rolecall_gui.table_dialog import TableFinder

        commit_typing(self._window)
        library, self._over = self._owner.workspace.library, self._window
        self._campaign_id = self._owner.campaigns.list.value or ""
        if fight := self._owner.fights.in_front():
            self._over, self._campaign_id = fight, fight.fight.row.campaign_id
        else:
            self._owner.come_forward()
        if self._dialog is None:
            commands = self._window.menuBar().actions()
            self._dialog = SearchDialog(self._window, self._owner.workspace, commands, self._roll_named)
            self._dialog.chosen.connect(self._go_to)
            self._dialog.finished.connect(self._closed)
        self.action.setEnabled(False)  # so that the search does not offer itself
        self._move_over(self._over)
        self._tables = TableFinder(self._over, self._owner.workspace, self._campaign_id)
        try:
            campaign = campaigns.get(library, self._campaign_id)
            rules = at_hand(library, campaign), partial(entry_words, library, campaign)
        except RolecallError:  # with no campaign that can be read, the rest is still found
            self._dialog.start(self._campaign_id)
        else:
            self._dialog.start(self._campaign_id, *rules)

    def _move_over(self, window: QWidget) -> None:
        if self._dialog and self._dialog.parentWidget() is not window:
            self._dialog.setParent(window, self._dialog.windowFlags())

    def _roll_named(self, typed: str) -> tuple[str, Callable[[], object]] | None:
        """Only whole words ask for a roll, since part of one may be the start of any name."""
        sheet = self._owner.sheet
        has_sheet = sheet.isVisible() and self._over is self._window
        return (sheet.roll_named(typed, whole_words=True) if has_sheet else None) or self._tables.named(typed)

    def _closed(self) -> None:
        self.action.setEnabled(True)
        self._move_over(self._window)  # or it would be deleted with the fight's window

    def _go_to(self, kind: str, campaign_id: str, record_id: str) -> None:
        owner = self._owner
        with reporting(self._window):
            if kind in ("character", "tie"):
                owner.open_character(record_id)
            elif kind == "page":
                owner.open_page(campaign_id, record_id)
            else:
                owner.campaigns.select(campaign_id)
                owner.sheets.fill(False)
                self._show_in_campaign(kind, record_id)

    def _show_in_campaign(self, kind: str, record_id: str) -> None:
        owner = self._owner
        if kind == "stash":
            owner.tabs.setCurrentWidget(owner.party)
        elif kind == "encounter":
            owner.tabs.setCurrentWidget(owner.encounters)
            listed = owner.encounters.built().list
            listed.select([record_id])
            listed.setFocus()
        elif kind == "fight" and (fight := fights.get(owner.workspace.library, record_id)):
            owner.tabs.setCurrentWidget(owner.fights)
            owner.fights.list.select([fight])
            owner.fights.open_fight(fight)
