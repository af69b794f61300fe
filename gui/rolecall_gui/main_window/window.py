"""The main window, which only wires panes together."""

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget, QTabWidget

from rolecall.exchange.forum_text import forum_of
from rolecall_gui.campaigns.pane import CampaignsPane
from rolecall_gui.combat.fights_pane import FightsPane
from rolecall_gui.dice_tray import DiceTray
from rolecall_gui.main_window.menus import Menus
from rolecall_gui.main_window.safety_controller import SafetyController
from rolecall_gui.main_window.transfer_controller import TransferController
from rolecall_gui.roster.pane import RosterPane
from rolecall_gui.sheet.pane import SheetPane
from rolecall_gui.widgets.controls import button
from rolecall_gui.widgets.layout import EmptyState
from rolecall_gui.widgets.lazy_page import CampaignView, LazyPage
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.notes import commit_typing
from rolecall_gui.widgets.odds_bar import odds_shown
from rolecall_gui.widgets.painting import line_height, scaled
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace


def _settings_key(splitter: str) -> str:
    """Returns the key that stores a splitter's sizes, which are kept apart for each text size."""
    return f"splitter/{splitter}-{line_height()}"


class MainWindow(QMainWindow):
    """Shows the campaigns, the current campaign's tabs, the dice tray and the selected sheet."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.campaigns = CampaignsPane(workspace)
        self.roster = RosterPane(workspace)
        self.fights = FightsPane(workspace, self.roster.selected_ids)
        self.party = LazyPage(self._party)
        self.encounters = LazyPage(self._encounters)
        self.campaign_page = LazyPage(self._campaign_page)
        self.tray = DiceTray(workspace.dice)
        self.sheet = SheetPane(workspace, self.tray)
        self.transfer = TransferController(self, workspace, self.campaigns, self.roster)
        self.safety = SafetyController(self, workspace, self.roster)
        self.setAcceptDrops(True)
        self._lay_out()
        self.menus = Menus(self, self)

        self.campaigns.picked.connect(self._show_campaign)
        self.campaigns.history_wanted.connect(self.safety.show_history)
        self.roster.picked.connect(self.sheet.show_character)
        self.roster.created.connect(self._show_roster)
        self.fights.running.connect(self._count_fights)
        self.tabs.currentChanged.connect(self._show_or_hide_sheet)
        self._show_campaign()
        self.roster.table.setFocus()

    def _party(self) -> CampaignView:
        from rolecall_gui.party.pane import PartyPane

        return PartyPane(self.workspace)

    def _encounters(self) -> CampaignView:
        from rolecall_gui.combat.encounters_pane import EncountersPane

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
        middle, across = QSplitter(Qt.Orientation.Vertical), QSplitter()
        self.pages.addWidget(self.welcome)
        self.pages.addWidget(across)
        self.tabs = QTabWidget()
        self._splitters = {"middle": middle, "across": across}
        more = min(scaled(600) - 600, 130)  # larger text widens the sheet first
        for splitter, panes, sizes in (
            (
                across,
                (self.campaigns, middle, self.sheet),
                [200 - more // 3, 530 - 2 * more // 3, 636 + more],
            ),
            (middle, (self.tabs, self.tray), [470, 210]),
        ):
            for pane in panes:
                splitter.addWidget(pane)
            splitter.setHandleWidth(1)
            splitter.setChildrenCollapsible(False)
            splitter.setSizes(sizes)
        for splitter, place in ((middle, 0), (across, 1), (across, 2)):
            splitter.setStretchFactor(place, 1)
        self.tabs.tabBar().setAccessibleName(tr("Campaign pages"))
        self.tabs.addTab(self.roster, tr("Roster"))
        self.tabs.addTab(self.party, tr("Party"))
        self.tabs.addTab(self.encounters, tr("Encounters"))
        self.tabs.addTab(self.fights, tr("Fights"))
        self.tabs.addTab(self.campaign_page, tr("Campaign"))
        self.workspace.restore_geometry(self, "main", 1366, 768)
        for key, splitter in self._splitters.items():
            if isinstance(stored := self.workspace.settings.value(_settings_key(key)), QByteArray):
                splitter.restoreState(stored)

    def _show_campaign(self) -> None:
        campaign = self.campaigns.current
        self.setWindowTitle(f"{campaign.name} – Rolecall" if campaign else "Rolecall")
        self.pages.setCurrentIndex(1 if campaign or self.workspace.library.unreadable_campaigns else 0)
        for each in self.menus.in_campaign:
            each.setEnabled(campaign is not None)
        self.roster.show_campaign(campaign)
        self.tray.show_odds(campaign is None or odds_shown(campaign))
        self.tray.forum = forum_of(campaign) if campaign else "text"
        self.party.show_campaign(campaign)
        self.encounters.show_campaign(campaign)
        self.fights.show_campaign(campaign)
        self.campaign_page.show_campaign(campaign)

    def _show_or_hide_sheet(self) -> None:
        """Hides the sheet while the Party or Encounters tab is open, since they need its width."""
        self.sheet.setVisible(self.tabs.currentWidget() not in (self.party, self.encounters))

    def _count_fights(self, running: int) -> None:
        title = tr("Fights ({})").format(running) if running else tr("Fights")
        self.tabs.setTabText(self.tabs.indexOf(self.fights), title)

    def _show_roster(self) -> None:
        self.tabs.setCurrentWidget(self.roster)

    def search(self) -> None:
        """Switches to the roster, and puts the focus in its search field."""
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
        self.fights.close_dialogs()
        self.sheet.show()  # or its width would be stored as nothing
        self.workspace.save_geometry(self, "main")
        for key, splitter in self._splitters.items():
            self.workspace.settings.setValue(_settings_key(key), splitter.saveState())
        self.workspace.settings.sync()
        super().closeEvent(event)
