"""The main window, which only wires panes together."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget

from rolecall import folders
from rolecall.library import characters, roster
from rolecall_gui.campaigns.pane import CampaignsPane
from rolecall_gui.combat.fights_pane import FightsPane
from rolecall_gui.dice_tray import DiceTray
from rolecall_gui.main_window.handouts import Handouts
from rolecall_gui.main_window.menus import Menus
from rolecall_gui.main_window.panes import Panes
from rolecall_gui.main_window.players_switch import PlayersSwitch
from rolecall_gui.main_window.safety_controller import SafetyController
from rolecall_gui.main_window.search_controller import SearchController
from rolecall_gui.main_window.sheet_controller import SheetController
from rolecall_gui.main_window.transfer_controller import TransferController
from rolecall_gui.roster.pane import RosterPane
from rolecall_gui.sheet.pane import SheetPane
from rolecall_gui.widgets.controls import button
from rolecall_gui.widgets.dialogs import Dialog, bring_up
from rolecall_gui.widgets.drafts import DraftStore
from rolecall_gui.widgets.fitting import FittedTabs
from rolecall_gui.widgets.layout import EmptyState
from rolecall_gui.widgets.lazy_page import CampaignView, LazyPage
from rolecall_gui.widgets.messages import notify, reporting
from rolecall_gui.widgets.notes import commit_typing
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace

if TYPE_CHECKING:
    from rolecall_gui.journal.pane import JournalPane
    from rolecall_gui.party.pane import PartyPane


class MainWindow(QMainWindow):
    """Shows the campaigns, the current campaign's tabs, the dice tray and the selected sheet."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        DraftStore(self, folders.drafts_file(workspace.library.path))
        self.campaigns = CampaignsPane(workspace)
        self.roster = RosterPane(workspace)
        self.fights = FightsPane(workspace, self.roster.selected_ids)
        self.journal = LazyPage(self._journal)
        self.party = LazyPage(self._party)
        self.encounters = LazyPage(self._encounters)
        self.campaign_page = LazyPage(self._campaign_page)
        self.tray = DiceTray(workspace)
        self.sheet = SheetPane(workspace, self.tray)
        self.transfer = TransferController(
            self, workspace, self.campaigns, self.roster, self._print_tab, self._shows_players_view
        )
        self.safety = SafetyController(self, workspace, self.roster)
        self.setAcceptDrops(True)
        self._lay_out()
        self.sheets = SheetController(self, workspace, self.panes, self.sheet)
        self.roster.add_selection_action(self.sheets.window_action, first=True)
        self.handouts = Handouts(self, workspace, self.roster.selected_ids)
        self.roster.add_selection_action(self.handouts.show_action)
        self.players = PlayersSwitch(self, workspace, self.pages)
        self.finder = SearchController(self, self)
        self.menus = Menus(self, self)

        self.campaigns.picked.connect(self._show_campaign)
        self.campaigns.history_wanted.connect(self.safety.show_history)
        self.roster.picked.connect(self.sheet.show_character)
        self.roster.created.connect(self._show_roster)
        self.roster.arrived.connect(self._fill_for_a_player)
        self.roster.table.doubleClicked.connect(self.sheets.open_window)
        self.sheets.filling.connect(self._sheet_filling)
        self.sheets.new_wanted.connect(self.roster.new_character)
        self.sheets.switched.connect(self._switch_character)
        workspace.character_wanted.connect(self.open_character)
        workspace.page_wanted.connect(self.open_page)
        workspace.fight_wanted.connect(self.fights.open_fight)
        self.fights.running.connect(self._count_fights)
        self.tabs.currentChanged.connect(self._show_or_hide_sheet)
        self._show_campaign()
        self.roster.table.setFocus()
        self._fill_for_a_player()

    @property
    def subject(self) -> str:
        """The id of the current campaign, which a dialog's draft is for unless the dialog says otherwise."""
        return self.campaigns.list.value or ""

    def _journal(self) -> "JournalPane":
        from rolecall_gui.journal.pane import JournalPane

        pane = JournalPane(self.workspace)
        pane.history_wanted.connect(self.safety.show_history)
        pane.showing_wanted.connect(self.handouts.show)
        pane.view.reader.dice_wanted.connect(self.tray.roll_notation)
        return pane

    def _party(self) -> "PartyPane":
        from rolecall_gui.party.pane import PartyPane

        pane = PartyPane(self.workspace)
        pane.sheet_wanted.connect(self.open_character)
        pane.level_up_wanted.connect(self.start_level_up)
        return pane

    def _encounters(self) -> CampaignView:
        from rolecall_gui.combat.preparing.encounters_pane import EncountersPane

        return EncountersPane(self.workspace, self.fights.open_fight)

    def _campaign_page(self) -> CampaignView:
        from rolecall_gui.campaigns.page import CampaignPage

        return CampaignPage(self.workspace)

    def _lay_out(self) -> None:
        """Builds the layout outermost first, since Qt restyles a whole widget tree when it is reparented."""
        self.pages = QStackedWidget()
        self.setCentralWidget(self.pages)
        self.welcome = EmptyState(
            "rolecall",
            tr("Welcome to Rolecall"),
            tr("Build characters and run fights. Every change is saved at once, and can be undone."),
            button(tr("Create a character"), self.roster.new_character, "primary", "person"),
            button(tr("Open the sample campaigns"), self.open_samples, icon="book"),
            button(tr("Import a file"), self.transfer.import_actions[0].trigger, icon="import"),
            size=112,
        )
        self.panes = Panes(self.workspace.settings)
        self.pages.addWidget(self.welcome)
        self.pages.addWidget(self.panes)
        self.tabs = FittedTabs()
        self.panes.hold(self.campaigns, self.tabs, self.tray, self.sheet)
        self.tabs.tabBar().setAccessibleName(tr("Campaign pages"))
        self.tabs.addTab(self.roster, tr("Roster"))
        self.tabs.addTab(self.party, tr("Party"))
        self.tabs.addTab(self.encounters, tr("Encounters"))
        self.tabs.addTab(self.fights, tr("Fights"))
        self.tabs.addTab(self.journal, tr("Journal"))
        self.tabs.addTab(self.campaign_page, tr("Campaign"))
        self.workspace.restore_geometry(self, "main", 1366, 768)

    def _show_campaign(self) -> None:
        campaign = self.campaigns.current
        if campaign and self.sheet.campaign and campaign.id != self.sheet.campaign.id:
            self.sheets.fill(False)
        self.setWindowTitle(f"{campaign.name} – Rolecall" if campaign else "Rolecall")
        self.pages.setCurrentIndex(1 if campaign or self.workspace.library.unreadable_campaigns else 0)
        self.tabs.setEnabled(campaign is not None)  # they stay on show while a campaign awaits repair
        for each in self.menus.in_campaign:
            each.setEnabled(campaign is not None)
        self.roster.show_campaign(campaign)
        self.tray.show_campaign(campaign)
        self.safety.show_campaign(campaign)
        self.party.show_campaign(campaign)
        self.journal.show_campaign(campaign)
        self.encounters.show_campaign(campaign)
        self.fights.show_campaign(campaign)
        self.campaign_page.show_campaign(campaign)
        self.players.show_campaign(campaign)

    def _show_or_hide_sheet(self) -> None:
        """Shows the sheet beside the Roster and Fights tabs. The others need its room, and the tray's."""
        self.sheets.fill(False)
        with_sheet = self.tabs.currentWidget() in (self.roster, self.fights)
        self.panes.show_sheet(with_sheet)
        self.tray.put_away(not with_sheet)

    def _sheet_filling(self, filled: bool) -> None:
        if filled:
            with QSignalBlocker(self.tabs):
                self.tabs.setCurrentWidget(self.roster)
            self.panes.show_sheet(True)
            self.tray.put_away(False)
        (self.sheet if filled else self.roster.table).setFocus()

    def _switch_character(self, character_id: str) -> None:
        self.sheets.fill(self.open_character(character_id))

    def _fill_for_a_player(self) -> None:
        """Fills the window with a sheet, if the library is a player's."""
        if self.sheets.is_roster_wanted:
            return
        with reporting(self):
            own, shown = roster.players_own(self.workspace.library), self.sheet.character
            if own and ((shown and shown.id in own) or self.open_character(next(iter(own)))):
                self.sheets.fill(True)

    def open_character(self, character_id: str) -> bool:
        """Goes to a character's campaign and shows their sheet. It returns whether that could be done."""
        with reporting(self):
            if character := characters.get(self.workspace.library, character_id):
                if character.campaign_id != self.campaigns.list.value:
                    self.campaigns.select(character.campaign_id)
                self.roster.reveal([character])
                self.come_forward()
        return self.sheet.character is not None and self.sheet.character.id == character_id

    def open_page(self, campaign_id: str, page_id: str) -> None:
        """Goes to a campaign's journal, and shows one of its pages."""
        if campaign_id != self.campaigns.list.value:
            self.campaigns.select(campaign_id)
        self.tabs.setCurrentWidget(self.journal)
        self.journal.built().open_page(page_id)
        self.come_forward()

    def come_forward(self) -> None:
        """Raises the window, if the user asked for something from a fight's or a sheet's own window."""
        if self.isVisible() and not self.isActiveWindow():
            bring_up(self)

    def write_journal(self) -> None:
        """Opens the journal's current entry for writing."""
        self.come_forward()
        if self._shows_players_view():  # the players may be looking at it
            notify(self, tr("Go back to your own view to write in the journal."))
            return
        self.sheets.fill(False)
        self.tabs.setCurrentWidget(self.journal)
        self.journal.built().write_today()

    def start_level_up(self, character_id: str, game_id: str) -> None:
        """Opens a character's level-up for a game over their sheet, and afterwards goes back to the party."""
        if self.open_character(character_id):
            self.sheet.start_level_up(game_id)
            if isinstance(dialog := QApplication.activeModalWidget(), Dialog):
                dialog.finished.connect(self._show_party)

    def _show_party(self) -> None:
        self.tabs.setCurrentWidget(self.party)
        self.party.built().list.setFocus()

    def _print_tab(self) -> bool:
        tab = self.tabs.currentWidget()
        return isinstance(tab, LazyPage) and tab.built().print_shown()

    def _shows_players_view(self) -> bool:
        return self.players.action.isChecked()

    def _count_fights(self, running: int) -> None:
        title = tr("Fights ({})").format(running) if running else tr("Fights")
        self.tabs.setTabText(self.tabs.indexOf(self.fights), title)
        self.tabs.fit()

    def _show_roster(self) -> None:
        """Turns to the Roster tab. A sheet that has the roster to itself goes on filling the window."""
        if len(self.roster.model.everyone) > 1:
            self.sheets.fill(False)
        self.tabs.setCurrentWidget(self.roster)

    def search(self) -> None:
        """Switches to the roster, and puts the focus in its search field."""
        self.sheets.fill(False)
        self._show_roster()
        self.roster.search.setFocus()
        self.roster.search.selectAll()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(
            event.source() is None and (event.mimeData().hasUrls() or event.mimeData().hasText())
        )

    def dropEvent(self, event: QDropEvent) -> None:
        self.transfer.import_mime_data(event.mimeData())
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def open_samples(self) -> None:
        """Installs the sample campaigns, and selects the first."""
        from rolecall.library import samples

        with reporting(self):
            self.campaigns.select(samples.install(self.workspace.library)[0].id)

    def closeEvent(self, event: QCloseEvent) -> None:
        commit_typing(self)
        for dialog in self.findChildren(Dialog):
            dialog.keep_draft()
        self.fights.close_dialogs()
        self.sheets.close_windows()
        self.workspace.save_geometry(self, "main")
        self.panes.save_sizes()
        self.workspace.settings.sync()
        super().closeEvent(event)
