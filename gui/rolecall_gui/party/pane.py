"""The party on one page, and what can be done for several of them at once."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from rolecall.library import party
from rolecall.library.storage.change_log import Changes
from rolecall.model import Campaign, Character
from rolecall_gui.party import awards
from rolecall_gui.party.dialog import PartyDialog, games_of
from rolecall_gui.party.members import Member, MemberList
from rolecall_gui.party.pass_gear import PassGearDialog, shared_games
from rolecall_gui.posts.status import open_status
from rolecall_gui.widgets.controls import button, check
from rolecall_gui.widgets.layout import EmptyState, column, row
from rolecall_gui.widgets.lazy_page import CampaignView
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace


class PartyPane(CampaignView):
    """The Party tab. It refreshes only while it is visible, since that loads every member's sheets."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._campaign_id: str | None = None
        self.list = MemberList(workspace)
        self.list.selectionModel().selectionChanged.connect(self._enable)
        self.everyone = check(tr("Everyone"), self._tick_all)
        self.npcs = check(tr("Show NPCs"), self._refresh)
        self._empty = EmptyState("crowd", tr("No party yet"), tr("Active player characters show here."))
        self._experience = button(tr("Experience…"), partial(self._open_dialog, awards.ExperienceDialog))
        self._awards = [
            button(tr("Money…"), partial(self._open_dialog, awards.MoneyDialog)),
            button(tr("Rest…"), partial(self._open_dialog, awards.RestDialog)),
            button(tr("Heal…"), partial(self._open_dialog, awards.HealingDialog)),
        ]
        self._pass = button(tr("Pass gear…"), self._pass_gear)
        self._status = button(tr("Post the status…"), self._post_status, "link")
        top = row(self.everyone, None, self._status, self.npcs)
        top.setContentsMargins(8, 0, 8, 0)
        tools = row(self._experience, *self._awards, None, self._pass, gap=4)
        self.setLayout(column(top, (self.list, 1), (self._empty, 1), tools, margin=10, gap=6))
        workspace.changed.connect(self._library_changed)

    def show_campaign(self, campaign: Campaign | None) -> None:
        self._campaign_id = campaign.id if campaign else None
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _library_changed(self, changes: Changes) -> None:
        if "characters" in changes:
            self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        library, campaign_id = self._workspace.library, self._campaign_id
        group = party.members(library, campaign_id, self.npcs.isChecked()) if campaign_id else []
        mixed = len(games_of(group)) > 1
        self.list.show_members(tuple(Member.of(each, mixed) for each in group))
        self.list.setVisible(bool(group))
        self._empty.setVisible(not group)
        self._experience.setVisible(bool(awards.with_experience(group)))
        self._pass.setEnabled(bool(shared_games(group)))
        self.everyone.setEnabled(bool(group))
        self._status.setVisible(bool(group))
        self._enable()

    def _enable(self) -> None:
        ticked = self.list.ticked
        self.everyone.setChecked(0 < len(ticked) == len(self.list.members))
        self._experience.setEnabled(bool(awards.with_experience(ticked)))
        for each in self._awards:
            each.setEnabled(bool(ticked))

    def _tick_all(self) -> None:
        if self.everyone.isChecked():
            self.list.selectAll()
        else:
            self.list.clearSelection()

    def _open_dialog(self, dialog: Callable[[QWidget, Workspace, Sequence[Character]], PartyDialog]) -> None:
        dialog(self.window(), self._workspace, self.list.ticked).open()

    def _post_status(self) -> None:
        open_status(self.window(), self._workspace, [each.character for each in self.list.members])

    def _pass_gear(self) -> None:
        group, giver_id = [each.character for each in self.list.members], None
        if ticked := self.list.ticked:
            giver_id = ticked[0].id
        PassGearDialog(self.window(), self._workspace, group, giver_id).open()
