"""One game's part of a campaign's page: its options, packs and what players may pick."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLabel

from rolecall.gamekit.game import AnyGame, Milestone
from rolecall.library import campaigns, packs
from rolecall.model import Campaign
from rolecall.packs.rules import Option
from rolecall.structs import replace
from rolecall_gui.campaigns.access import AccessDialog
from rolecall_gui.campaigns.milestone_dialog import MilestoneDialog
from rolecall_gui.packs.editor import PackEditor
from rolecall_gui.widgets.controls import DropDown, button, check, label
from rolecall_gui.widgets.layout import Card, clear, column, fill, row
from rolecall_gui.widgets.text import caption, tr
from rolecall_gui.workspace import Workspace

Edit = Callable[[str, Callable[[Campaign], Campaign]], object]


class OptionChoice(DropDown):
    """A drop-down for one campaign option. It saves each change through `edit`."""

    def __init__(self, option: Option, edit: Edit) -> None:
        super().__init__(option.title, option.choices)
        self._option, self._edit = option, edit
        self.changed.connect(self._chosen)
        if option.read:
            self.setEditable(True)
            self.setInsertPolicy(DropDown.InsertPolicy.NoInsert)
            if field := self.lineEdit():
                field.editingFinished.connect(self._chosen)

    def show_option(self, value: str) -> None:
        self._shown = value
        self.show_value(value)
        self.setEditText(value)

    def _chosen(self) -> None:
        option, typed = self._option, self.currentText() if self._option.read else self.value
        if typed != self._shown:
            undo_label = tr("Change “{}”").format(option.title)
            self._edit(
                undo_label, lambda old: replace(old, options=old.options | {option.key: option.accept(typed)})
            )


class GameCard(Card):
    """Shows and edits a campaign's milestones, options and packs for one game."""

    def __init__(self, workspace: Workspace, game: AnyGame, edit: Edit) -> None:
        tools = (
            button(tr("What is allowed…"), self._open_access, "link"),
            button(tr("Rule packs…"), self._open_packs, "link"),
        )
        super().__init__(game.title, tools=tools)
        self._workspace, self._library, self.game, self._edit = workspace, workspace.library, game, edit
        self._campaign: Campaign
        self._counts: dict[Milestone, QLabel] = {}
        for milestone in game.milestones:
            count = self._counts[milestone] = label(look="subtitle")
            fill(
                self.body,
                row((count, 1), button(f"{tr(milestone.verb)}…", partial(self._advance, milestone))),
            )
        self._choices = [(option, OptionChoice(option, edit)) for option in game.options]
        for option, choice in self._choices:
            fill(self.body, row((label(option.title, wrap=True), 2), (choice, 3)))
        if game.credit:
            fill(self.body, label(game.credit, "muted", wrap=True))
        self._packs = column(gap=4)
        fill(self.body, self._packs)

    def show_campaign(self, campaign: Campaign) -> None:
        self._campaign = campaign
        rules = campaigns.rules(self._library, campaign, self.game.id)
        for milestone, count in self._counts.items():
            count.setText(f"{tr(milestone.title)} {milestone.number(campaign)}")
        for option, choice in self._choices:
            choice.show_option(rules.chosen(option))
        clear(self._packs)
        own = [pack for pack in packs.list_all(self._library) if pack.game == self.game.id]
        order = [*campaign.packs, *(pack.id for pack in own)]
        for pack in sorted(own, key=lambda pack: order.index(pack.id)):
            title = tr("Use the pack {}").format(caption(pack.name))
            fill(self._packs, check(title, partial(self._toggle_pack, pack.id), pack.id in campaign.packs))

    def _toggle_pack(self, pack_id: str) -> None:
        in_use = self._campaign.packs
        chosen = (
            tuple(each for each in in_use if each != pack_id) if pack_id in in_use else (*in_use, pack_id)
        )
        self._edit(tr("Change the campaign's packs"), lambda old: replace(old, packs=chosen))

    def _open_packs(self) -> None:
        PackEditor(self.window(), self._workspace, self._campaign, self.game.id).open()

    def _open_access(self) -> None:
        AccessDialog(self.window(), self._library, self._campaign, self.game).open()

    def _advance(self, milestone: Milestone) -> None:
        MilestoneDialog(self.window(), self._workspace, self._campaign.id, self.game, milestone).open()
