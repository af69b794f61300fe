"""The list of campaigns."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from rolecall.library import campaigns
from rolecall.library.storage.change_log import OUTSIDE, Changes
from rolecall.model import Campaign
from rolecall.structs import replace
from rolecall.text import listed
from rolecall_gui.widgets.controls import DropDown, Field, action, button, label
from rolecall_gui.widgets.dialogs import Form, ask_text
from rolecall_gui.widgets.layout import column, headed, row
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.text import tooltip, tr
from rolecall_gui.workspace import Workspace


class CampaignsPane(QWidget):
    """The list of campaigns. `picked` fires when another is selected, or the selected one is edited."""

    picked = Signal()
    history_wanted = Signal(str, str)  # a campaign's id and name

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._library = workspace, workspace.library
        self._campaigns: dict[str, Campaign] = {}
        self.list = Picker(tr("Campaigns"), look="")
        self.actions_offered = [
            action(self.list, tr("&New campaign…"), self._create, "Ctrl+Shift+N", "add"),
            action(self.list, tr("Rena&me campaign…"), self._rename),
            action(self.list, tr("Campaign &history…"), self._open_history),
            action(self.list, tr("&Delete campaign"), self._delete),
        ]
        self.trash_action = action(self, tr("&Trash…"), self._open_trash, icon="trash")
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        top = row(
            label(tr("Campaigns"), "heading"),
            None,
            button("", self._create, "link", "add", tr("New campaign")),
        )
        top.setContentsMargins(8, 2, 0, 0)
        self._unreadable = button(tr("Repair…"), self._repair, "link", "flag")
        self._unreadable.hide()
        self.setLayout(column(top, (self.list, 1), row(self._unreadable, None), margin=8, gap=4))
        self.setMinimumWidth(150)
        self.list.changed.connect(self._remember)
        self.list.chosen.connect(self._rename)
        workspace.changed.connect(self._library_changed)
        workspace.saver.discarded.connect(self.picked)
        self.select(str(workspace.settings.value("campaign", "")))

    @property
    def current(self) -> Campaign | None:
        """The selected campaign, including any edits that are not saved yet."""
        stored = self._campaigns.get(self.list.value)
        return stored and self._workspace.saver.unsaved.over(stored)

    def select(self, campaign_id: str | None) -> None:
        """Reloads the list and selects that campaign. None keeps the current selection."""
        self._campaigns = {campaign.id: campaign for campaign in campaigns.list_all(self._library)}
        entries = [
            PickerItem(
                each.id, each.name, " + ".join(self._library.games.titles[game] for game in each.games)
            )
            for each in self._campaigns.values()
        ]
        self.list.offer(entries, campaign_id)
        self._show_unreadable()
        for each in self.actions_offered[1:]:
            each.setEnabled(bool(entries))
        self._remember()

    def _library_changed(self, changes: Changes) -> None:
        """Selects a campaign that the user has just made, but never one that another program has."""
        if "campaigns" not in changes:
            if "games" in changes:
                self.select(None)
            return
        if OUTSIDE not in changes:
            arrived = changes["campaigns"] - self._campaigns.keys()
            self.select(arrived.pop() if len(arrived) == 1 else None)
            return
        before = self.current
        self.select(None)
        if before and before.id not in self._campaigns:
            if focused := self.window().focusWidget():
                focused.clearFocus()  # or the rest of a sentence would land in the next campaign
            self._workspace.warn(tr("Another program has removed the campaign {}.").format(before.name))

    def _show_unreadable(self) -> None:
        names = self._library.unreadable_campaigns.values()
        self._unreadable.setText(tr("Repair {}…").format(len(names)))
        self._unreadable.setAccessibleName(tr("Repair {}").format(listed(names)))
        self._unreadable.setToolTip(tooltip(self._unreadable.accessibleName()))
        self._unreadable.setVisible(bool(names))

    def _repair(self) -> None:
        campaign_id, name = next(iter(self._library.unreadable_campaigns.items()))

        def open_history() -> None:
            form.reject()
            self.history_wanted.emit(campaign_id, name)

        words = tr(
            "Its rules, notes and encounters can't be read. Its history or a backup may hold them. "
            "Or start those afresh, and keep its characters and fights."
        )
        form = Form(
            self.window(),
            tr("Repair {}").format(name),
            tr("Start afresh"),
            lambda: campaigns.start_afresh(self._library, campaign_id, name),
            label(words, wrap=True),
        )
        form.buttons.insertWidget(0, button(tr("History…"), open_history))
        form.open()

    def _open_history(self) -> None:
        if campaign := self.current:
            self.history_wanted.emit(campaign.id, campaign.name)

    def _remember(self) -> None:
        self._workspace.settings.setValue("campaign", self.list.value or "")
        self.picked.emit()

    def _create(self) -> None:
        name = Field(tr("Campaign name"))
        game = DropDown(tr("Game"), self._library.games.titles)

        def submit() -> None:
            campaigns.create(self._library, Campaign(name=name.value, games=(game.value,)))

        form = Form(
            self.window(),
            tr("New campaign"),
            tr("Create"),
            submit,
            headed(tr("Name"), name),
            headed(tr("Game"), game),
        )
        form.subject = ""  # it is for no campaign yet
        form.open()
        name.setFocus()

    def _rename(self) -> None:
        if campaign := self.current:

            def submit(name: str) -> None:
                label = tr("Rename campaign {}").format(campaign.name)
                campaigns.edit(self._library, campaign.id, label, lambda old: replace(old, name=name))

            ask_text(self, tr("Rename campaign"), tr("Campaign name"), tr("Rename"), submit, campaign.name)

    def _delete(self) -> None:
        if campaign := self.current:
            with reporting(self):
                campaigns.delete(self._library, campaign)

    def _open_trash(self) -> None:
        from rolecall_gui.campaigns.trash import TrashDialog

        TrashDialog(self.window(), self._library).open()
