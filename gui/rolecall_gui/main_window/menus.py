"""The main window's menus and toolbar."""

from functools import partial
from typing import Protocol

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from rolecall_gui.campaigns.pane import CampaignsPane
from rolecall_gui.combat.fights_pane import FightsPane
from rolecall_gui.dice_tray import DiceTray
from rolecall_gui.main_window.handouts import Handouts
from rolecall_gui.main_window.players_switch import PlayersSwitch
from rolecall_gui.main_window.safety_controller import SafetyController
from rolecall_gui.main_window.search_controller import SearchController
from rolecall_gui.main_window.sheet_controller import SheetController
from rolecall_gui.main_window.transfer_controller import TransferController
from rolecall_gui.roster.pane import RosterPane
from rolecall_gui.undo_actions import UndoActions
from rolecall_gui.widgets.controls import action
from rolecall_gui.widgets.text import caption, tr
from rolecall_gui.workspace import Workspace


class MenuOwner(Protocol):
    """The parts of the main window that its menus act on."""

    workspace: Workspace
    campaigns: CampaignsPane
    roster: RosterPane
    fights: FightsPane
    tray: DiceTray
    handouts: Handouts
    transfer: TransferController
    safety: SafetyController
    sheets: SheetController
    finder: SearchController
    players: PlayersSwitch

    def search(self) -> None: ...

    def write_journal(self) -> None: ...

    def open_samples(self) -> None: ...


class Menus(QObject):
    """Builds the menu bar and the toolbar. `in_campaign` lists the actions that need a campaign.

    Dialogs are imported when they are first opened, to keep start-up short.
    """

    def __init__(self, window: QMainWindow, owner: MenuOwner) -> None:
        super().__init__(window)
        self._window, self._workspace = window, owner.workspace
        self._campaigns = owner.campaigns
        keys = QKeySequence.StandardKey
        roster, fights, campaigns, transfer = owner.roster, owner.fights, owner.campaigns, owner.transfer
        history = UndoActions(window, owner.workspace)
        owner.tray.offer_undo(history.undo, history.redo)
        search = action(window, tr("&Search the roster"), owner.search, keys.Find, "search")
        roll = action(window, tr("&Roll dice"), owner.tray.field.setFocus, "Ctrl+R", "dice")
        write = action(window, tr("Write in the &journal"), owner.write_journal, "Ctrl+J", "pencil")
        quit_action = action(window, tr("&Quit"), window.close, "Ctrl+Q")
        for anywhere in (quit_action, write, owner.finder.action):  # in a fight's or sheet's window too
            anywhere.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
        backups = QMenu(tr("&Backups"), window)
        backups.addActions(owner.safety.file_actions)
        makers = [roster.foe_action, roster.generate_action]
        self.in_campaign = [
            *makers,
            fights.start_action,
            search,
            roll,
            write,
            owner.players.action,
            *transfer.export_actions,
        ]
        menus: dict[str, list[QAction | None]] = {
            tr("&File"): [
                *campaigns.actions_offered,
                None,
                *transfer.import_actions,
                *transfer.export_actions,
                transfer.blank_sheet_action,
                None,
                action(window, tr("Rule pac&ks…"), self._packs),
                self._games_menu().menuAction(),
                action(window, tr("Open the &sample campaigns"), owner.open_samples, icon="book"),
                campaigns.trash_action,
                backups.menuAction(),
                None,
                quit_action,
            ],
            tr("&Edit"): [
                history.undo,
                history.redo,
                None,
                owner.finder.action,
                search,
                None,
                action(window, tr("Se&ttings…"), self._settings, "Ctrl+,", "sliders"),
            ],
            tr("&Character"): [
                roster.create_action,
                *makers,
                None,
                owner.sheets.fill_action,
                *roster.actions_offered,
            ],
            tr("&Play"): [
                fights.start_action,
                roll,
                write,
                None,
                owner.players.action,
            ],
            tr("&Help"): [
                action(window, tr("&Manual"), lambda: self._manual("start-player"), "F1", "book"),
                action(window, tr("&Keyboard shortcuts"), lambda: self._manual("shortcuts")),
                action(window, tr("&About Rolecall"), self._about),
            ],
        }
        for title, offered in menus.items():
            menu = window.menuBar().addMenu(title)
            for each in offered:
                menu.addAction(each) if each else menu.addSeparator()
            if owner.players.action in offered:
                owner.handouts.offer_blanking_in(menu)
        bar = window.addToolBar(tr("Tools"))
        bar.setMovable(False)
        bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        bar.setIconSize(bar.iconSize() * 0.75)
        bar.toggleViewAction().setVisible(False)
        bar.addActions([roster.create_action, roster.generate_action, fights.start_action])
        bar.addSeparator()
        bar.addActions([transfer.import_actions[0], *transfer.export_actions[:2], owner.safety.questions])
        bar.widgetForAction(owner.safety.questions).setAccessibleName(tr("Open questions"))
        bar.addSeparator()
        bar.addActions([history.undo, history.redo])
        bar.addSeparator()
        bar.addAction(owner.finder.action)

    def _games_menu(self) -> QMenu:
        menu = QMenu(tr("&Games"), self._window)

        def fill() -> None:
            menu.clear()
            menu.addAction(tr("&New game…"), partial(self._write_game, None))
            for each in self._workspace.library.games.files.values():
                menu.addAction(tr("Edit {}…").format(caption(each.name)), partial(self._write_game, each.id))

        fill()
        menu.aboutToShow.connect(fill)
        return menu

    def _write_game(self, game_id: str | None) -> None:
        from rolecall_gui.game_files.editor import GameEditor

        GameEditor(
            self._window, self._workspace, self._workspace.library.games.files.get(game_id or "")
        ).open()

    def _packs(self) -> None:
        from rolecall_gui.packs.editor import PackEditor

        PackEditor(self._window, self._workspace, self._campaigns.current).open()

    def _settings(self) -> None:
        from rolecall_gui.help.settings import SettingsDialog

        SettingsDialog(self._window, self._workspace).open()

    def _manual(self, page: str) -> None:
        from rolecall_gui.help.manual import ManualWindow

        ManualWindow(self._window, page).show()

    def _about(self) -> None:
        from rolecall_gui.help.about import AboutDialog

        AboutDialog(self._window, self._workspace.library.path).open()
