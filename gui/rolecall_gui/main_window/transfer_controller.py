"""Connects the main window to importing, exporting, printing and copying."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from rolecall.errors import RolecallError
from rolecall.exchange import forum_text
from rolecall.gamekit.catalogue import Catalogue
from rolecall.library import characters
from rolecall.library.campaigns import rules as rules_in
from rolecall.library.transfer.omissions import Omissions
from rolecall.model import Character
from rolecall.packs.rules import Rules
from rolecall_gui.campaigns.pane import CampaignsPane
from rolecall_gui.roster.pane import RosterPane
from rolecall_gui.transfer.copies import Whose, copy_titles
from rolecall_gui.transfer.file_types import IMPORTED
from rolecall_gui.widgets.controls import action
from rolecall_gui.widgets.messages import notify, reporting
from rolecall_gui.widgets.notes import commit_typing
from rolecall_gui.widgets.sending import files
from rolecall_gui.widgets.sending.copy_menu import copy_menu
from rolecall_gui.widgets.text import caption, tr
from rolecall_gui.workspace import Workspace


class TransferController(QObject):
    """Owns the Import, Paste, Export, Print and Copy actions, and opens their dialogs.

    `print_tab` prints what the current tab shows, or returns False to have the roster's selection printed.
    While `shows_players_view` holds, Export and Print start from the players' copy instead.
    """

    def __init__(
        self,
        window: QWidget,
        workspace: Workspace,
        campaigns: CampaignsPane,
        roster: RosterPane,
        print_tab: Callable[[], bool],
        shows_players_view: Callable[[], bool],
    ) -> None:
        super().__init__(window)
        self._print_tab, self._shows_players_view = print_tab, shows_players_view
        self._window, self._workspace, self._campaigns, self._roster = window, workspace, campaigns, roster
        keys = QKeySequence.StandardKey
        self.import_actions = [
            action(window, tr("&Import files…"), self._browse, keys.Open, "import"),
            action(window, tr("&Paste sheets…"), self._paste, keys.Paste),
        ]
        self.blank_sheet_action = self._blank_sheet_menu().menuAction()
        self.export_actions = [
            action(window, tr("&Export…"), self._export, "Ctrl+E", "export"),
            action(window, tr("P&rint…"), self._print, keys.Print, "print"),
            self._campaign_menu().menuAction(),
        ]
        self.import_actions[0].setIconText(tr("Import"))
        self.copy = copy_menu(
            window,
            tr("&Copy as"),
            lambda format_id: forum_text.sheets(workspace.library.games, self._selected(), format_id),
            forum=lambda: forum_text.forum_of(campaigns.current) if campaigns.current else "text",
        )
        roster.add_selection_action(self.copy.menuAction())

    def import_mime_data(self, offered: QMimeData) -> None:
        """Offers to import what was dropped or pasted: its files if it has any, or else its text."""
        paths = [Path(url.toLocalFile()) for url in offered.urls() if url.isLocalFile()]
        self.offer_import(paths or offered.text())

    def offer_import(self, what: Sequence[Path] | str) -> None:
        """Opens the Import dialog on a list of files, or on text. Rule packs go to the pack editor."""
        from rolecall_gui.transfer.import_dialog import ImportDialog

        commit_typing(self._window)
        campaign, packs = self._campaigns.current, []
        if not isinstance(what, str):
            packs = [path for path in what if _is_pack(self._workspace.library.games, path)]
            what = [path for path in what if path not in packs]
        if what or not packs:
            ImportDialog(self._window, self._workspace, campaign, what, self._show_imported).open()
        if packs:
            from rolecall_gui.packs.editor import PackEditor

            editor = PackEditor(self._window, self._workspace, campaign)
            editor.open()
            editor.import_files(packs)

    def _show_imported(self, campaign_id: str, imported: Sequence[Character]) -> None:
        self._campaigns.select(campaign_id)
        self._roster.reveal(imported)
        self._roster.arrived.emit()

    def _browse(self) -> None:
        kinds = tr("Characters, packs and games ({})").format(" ".join(f"*{suffix}" for suffix in IMPORTED))
        if paths := files.ask_open(self._window, tr("Import"), kinds):
            self.offer_import(paths)

    def _paste(self) -> None:
        self.import_mime_data(QApplication.clipboard().mimeData() or QMimeData())

    def _selected(self) -> list[Character]:
        commit_typing(self._window)
        return characters.get_many(self._workspace.library, self._roster.selected_ids())

    def _export(self) -> None:
        from rolecall_gui.transfer.export import ExportDialog

        commit_typing(self._window)
        if campaign := self._campaigns.current:
            ids = [] if self._shows_players_view() else self._roster.selected_ids()
            ExportDialog(self._window, self._workspace, campaign, ids).open()

    def _campaign_menu(self) -> QMenu:
        menu = QMenu(tr("Print the &campaign"), self._window)
        for whose, title in copy_titles().items():
            menu.addAction(action(self._window, title + "…", partial(self._print, whose)))
        return menu

    def _blank_sheet_menu(self) -> QMenu:
        menu = QMenu(tr("Print a bl&ank sheet"), self._window)

        def fill() -> None:
            menu.clear()
            for game_id, title in self._workspace.library.games.titles.items():
                menu.addAction(caption(tr(title)) + "…", partial(self._print_blank, game_id))

        fill()
        menu.aboutToShow.connect(fill)
        return menu

    def _print_blank(self, game_id: str) -> None:
        from rolecall_gui.printing import blank, preview

        game, campaign = self._workspace.library.games[game_id], self._campaigns.current
        with reporting(self._window):
            rules = rules_in(self._workspace.library, campaign, game_id) if campaign else Rules(game.shipped)
            preview.open_preview(self._window, partial(blank.blank_document, game, rules))

    def _print(self, whose: Whose | None = None) -> None:
        """Prints one of the campaign's copies, or else what the current tab shows."""
        from rolecall.library import sharing
        from rolecall.library.transfer import exporting
        from rolecall_gui.printing import party, preview

        if not whose and self._shows_players_view():
            whose = "players"
        if not whose and self._print_tab():
            return
        library, campaign, group = self._workspace.library, self._campaigns.current, self._selected()
        omissions = Omissions(library)
        if campaign and whose == "players":
            group = list(sharing.copy_of(library, campaign).characters)
            omissions.check_characters(sharing.shared_ids(library, campaign), group)
        elif campaign and whose:
            group = exporting.members(library, campaign)
            omissions.check_members([campaign], group)
        else:
            omissions.check_characters(self._roster.selected_ids(), group)
        omissions.check_portraits(group)
        if not (campaign and group):
            notify(self._window, str(omissions) or tr("There is nobody to print yet."))
            return
        title = group[0].name if len(group) == 1 else campaign.name
        with reporting(self._window):
            shown = preview.open_preview(self._window, partial(party.library_document, library, title, group))
            files.confirm_export(shown, "", omissions)


def _is_pack(catalogue: Catalogue, path: Path) -> bool:
    """Returns whether the file is a rule pack, or a workbook that Rolecall wrote from one."""
    from rolecall.exchange.pack_workbook import is_pack_book
    from rolecall.library.transfer.sources import file_bytes, is_a_game

    try:
        if path.suffix.lower() == ".toml":
            return not is_a_game(file_bytes(path))
        return path.suffix.lower() == ".xlsx" and is_pack_book(catalogue, path.name, file_bytes(path))
    except RolecallError:
        return False  # the Import dialog says what is wrong with it
