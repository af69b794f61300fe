"""The roster, with its search box and what can be done to the selected characters."""

from collections.abc import Collection, Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from rolecall.library import campaigns, characters, roster
from rolecall.library.storage.change_log import OUTSIDE, RELOADED, Changes
from rolecall.library.storage.errors import Damaged, LibraryError
from rolecall.model import Campaign, Character, State
from rolecall.structs import replace
from rolecall.text import fold
from rolecall_gui.roster.model import RosterModel
from rolecall_gui.roster.table import RosterTable
from rolecall_gui.widgets.controls import action, button, label, search_field
from rolecall_gui.widgets.dialogs import ask_text
from rolecall_gui.widgets.layout import EmptyState, column, row
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.text import caption, tr
from rolecall_gui.workspace import Workspace


class RosterPane(QWidget):
    """The Roster tab.

    `picked` carries the id of the character whose sheet should show, or None. `created` fires when newly
    added characters have been selected.
    """

    picked = Signal(object)
    created = Signal()
    arrived = Signal()  # after the wizard or an import has brought someone

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._library = workspace, workspace.library
        self._campaign: Campaign | None = None
        self._selection: set[str] = set()  # kept by id, through every sort, search and edit
        self._restoring = False
        self._pinned = False  # set while another program's changes are shown, which never move the selection
        self._picked: str | None = None
        self.model = RosterModel(workspace.library, self)
        self.table = RosterTable(workspace, self.model)
        self.search = search_field(tr("Search names, gear, notes and tags"))
        self.count = label(look="muted")
        self._pages = QStackedWidget()
        self._pages.addWidget(self.table)
        self._pages.addWidget(
            EmptyState(
                "crowd",
                tr("Nobody here yet"),
                tr("Build a character, or roll up a crowd."),
                button(tr("Create a character"), self.new_character, "primary"),
                button(tr("Generate NPCs"), self._generate),
            )
        )
        self._pages.addWidget(EmptyState("search", tr("Nobody matches"), tr("Try fewer words.")))
        self.setLayout(column(row((self.search, 1), self.count, margin=10), (self._pages, 1), gap=0))
        self._make_actions()
        self.search.textChanged.connect(self.model.search)
        self.search.returnPressed.connect(self.table.setFocus)
        self.model.modelReset.connect(self._restore_selection)
        self.model.dataChanged.connect(self._selection_changed)
        self.table.selectionModel().selectionChanged.connect(self._selection_changed)
        self._retry_timer = QTimer(self, singleShot=True, interval=1000)
        self._retry_timer.timeout.connect(self._load_again)
        workspace.changed.connect(self._library_changed)

    def _make_actions(self) -> None:
        table = self.table
        self.create_action = action(self, tr("&New character…"), self.new_character, "Ctrl+N", "person")
        self.generate_action = action(self, tr("&Generate NPCs…"), self._generate, "Ctrl+G", "crowd")
        self.foe_action = action(self, tr("New &foe or ship…"), self._new_foe)
        action(table, tr("D&uplicate"), self._duplicate, "Ctrl+D")
        self._move_menu = QMenu(tr("&Move to"), self)
        self._move_menu.aboutToShow.connect(self._list_campaigns)
        table.addAction(self._move_menu.menuAction())
        action(table, tr("Add a &tag…"), self._tag, "Ctrl+T")
        self._retire = action(table, "", self._toggle_retired)
        action(table, tr("&Delete"), self._delete, "Del", "trash", local=True)
        self.actions_offered = table.actions()
        table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    def add_selection_action(self, extra: QAction, first: bool = False) -> None:
        """Adds an action on the selected characters to the context menu and to `actions_offered`."""
        self.table.insertAction(self.actions_offered[0 if first else -1], extra)
        self.actions_offered = self.table.actions()

    def selected_ids(self) -> list[str]:
        return [each.id for each in self.table.selected()]

    def show_campaign(self, campaign: Campaign | None) -> None:
        same = campaign and self._campaign and campaign.id == self._campaign.id
        self._campaign = campaign
        if not same:
            self.search.clear()
            self._load()

    def _load(self) -> None:
        try:
            self.model.load(roster.rows(self._library, self._campaign.id) if self._campaign else [])
        except Damaged:
            self.model.load([])
            raise
        except LibraryError as error:
            self.model.load([])  # or the last campaign's roster would pass for this one's
            self._workspace.warn(str(error))
            self._retry_timer.start()

    def _load_again(self) -> None:
        with self._library.database.without_waiting():
            self._load()

    def reveal(self, new: Sequence[Character]) -> None:
        """Clears the search, selects the given characters and scrolls to them."""
        self._selection = {character.id for character in new}
        self.search.clear()
        self._restore_selection()
        self.table.scrollTo(self.table.currentIndex())
        self.created.emit()

    def new_character(self) -> None:
        """Opens the character wizard."""
        from rolecall_gui.wizard.dialog import Wizard

        Wizard(self.window(), self._workspace, self._campaign, self._go_to_new).open()

    def _go_to_new(self, new: Sequence[Character]) -> None:
        """Shows someone whom the wizard made, perhaps in another campaign."""
        self._workspace.character_wanted.emit(new[0].id)
        self.arrived.emit()

    def _new_foe(self) -> None:
        from rolecall_gui.roster.foe import FoeDialog

        if self._campaign:
            FoeDialog(self.window(), self._workspace, self._campaign, self.reveal).open()

    def _generate(self) -> None:
        from rolecall_gui.roster.generate import GenerateDialog

        if self._campaign:
            taken = [each.name for each in self.model.everyone]
            GenerateDialog(self.window(), self._workspace, self._campaign, taken, self.reveal).open()

    def _library_changed(self, changes: Changes) -> None:
        ids = changes.get("characters", set())
        if not (self._campaign and (ids or RELOADED in changes)):
            return
        place, scrolled = self.table.currentIndex().row(), self.table.verticalScrollBar().value()
        # Someone whom another program took out of the roster stays picked until the user picks again.
        self._pinned = self._picked is not None and (OUTSIDE in changes or not self.table.selected())
        try:
            if RELOADED in changes:
                self._load()
            else:
                rows = roster.rows(self._library, self._campaign.id, list(ids))
                if (
                    not self._pinned
                    and self._selection
                    and self._selection <= ids - {each.id for each in rows}
                ):
                    self._selection = self._neighbour(place, ids)
                self.model.update(ids, rows)
        finally:
            self._pinned = False
        self.table.verticalScrollBar().setValue(scrolled)

    def _neighbour(self, place: int, gone: Collection[str]) -> set[str]:
        """Returns the id to select after a deletion, as a set: the nearest remaining row's, if any."""
        nearest = (*self.model.rows[place:], *reversed(self.model.rows[:place]))
        return next(({each.id} for each in nearest if each.id not in gone), set())

    def _restore_selection(self) -> None:
        shown, everyone = len(self.model.rows), len(self.model.everyone)
        self._pages.setCurrentIndex(0 if shown else 2 if everyone else 1)
        self.count.setText(f"{shown:,}" if shown == everyone else tr("{:,} of {:,}").format(shown, everyone))
        self._restoring = True
        self.table.select(self._selection)
        if shown and not self._pinned and not self.table.selectionModel().hasSelection():
            self.table.select({self.model.rows[0].id})
        self._restoring = False
        self._selection_changed()

    def _selection_changed(self) -> None:
        if self._restoring:
            return
        selected = self.table.selected()
        for each in self.actions_offered:
            each.setEnabled(bool(selected))
        self._retire.setText(tr("&Return to play") if self._all_retired() else tr("&Retire"))
        if not self._pinned:
            self._selection = {each.id for each in selected}
            self._picked = selected[0].id if selected else None
            self.picked.emit(self._picked)

    def _all_retired(self) -> bool:
        return {each.state for each in self.table.selected()} == {"retired"}

    def _duplicate(self) -> None:
        with reporting(self):
            self.reveal(characters.duplicate(self._library, self.selected_ids()))

    def _list_campaigns(self) -> None:
        self._move_menu.clear()
        for campaign in campaigns.list_all(self._library):
            if self._campaign and campaign.id != self._campaign.id:
                self._move_menu.addAction(caption(campaign.name), partial(self._move, campaign))
        if self._move_menu.isEmpty():
            self._move_menu.addAction(tr("There is no other campaign")).setEnabled(False)

    def _move(self, campaign: Campaign) -> None:
        with reporting(self):
            characters.move(self._library, self.selected_ids(), campaign)

    def _tag(self) -> None:
        ids = self.selected_ids()

        def submit(text: str) -> None:
            tags = [tag for tag in text.split(",") if fold(tag)]
            characters.edit(
                self._library, ids, tr("Tag {}"), lambda old: replace(old, tags=(*old.tags, *tags))
            )

        ask_text(
            self, tr("Add a tag"), tr("Tags, with commas between"), tr("Add"), submit, subject=",".join(ids)
        )

    def _toggle_retired(self) -> None:
        state: State = "active" if self._all_retired() else "retired"
        label = tr("Retire {}") if state == "retired" else tr("Return {} to play")
        with reporting(self):
            characters.edit(self._library, self.selected_ids(), label, lambda old: replace(old, state=state))

    def _delete(self) -> None:
        with reporting(self):
            characters.delete(self._library, self.selected_ids())
