"""A campaign's own page: its name, notes and house options."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QLabel, QWidget

from rolecall.games.base import AnyGame, Milestone
from rolecall.games.registry import GAMES
from rolecall.library import campaigns, milestones
from rolecall.model import Campaign
from rolecall.packs.rules import Option
from rolecall_gui.widgets.changes import ChangesView
from rolecall_gui.widgets.controls import Choice, Field, button, label
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.layout import Card, column, holder, row, scrolling
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.notes import Notes, commit_typing
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace


class CampaignPage(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._library = workspace.library
        self._campaign: Campaign | None = None
        self.name = Field(tr("Campaign name"), look="title")
        self.name.committed.connect(self._rename)
        self.notes = Notes(
            tr("Campaign notes"), tr("The story so far, and what comes next."), self._save_notes
        )
        self.notes.setMinimumHeight(170)
        self._choices: dict[str, Choice] = {}
        self._counts: dict[str, QLabel] = {}
        self._cards: dict[str, Card] = {}
        for game in GAMES.values():
            card = self._cards[game.id] = Card(game.title)
            for milestone in game.milestones:
                count = self._counts[milestone.key] = label(look="subtitle")
                card.body.addLayout(
                    row((count, 1), button(f"{tr(milestone.verb)}…", partial(self._advance, game, milestone)))
                )
            for option in game.options:
                choice = self._choices[option.key] = Choice(option.title, option.choices)
                choice.changed.connect(partial(self._choose, option))
                card.body.addLayout(row((label(option.title, wrap=True), 2), (choice, 3)))
        page = column(self.name, *self._cards.values(), (Card(tr("Notes"), self.notes), 1), margin=10, gap=10)
        self.setLayout(column(scrolling(holder(page))))

    def show_campaign(self, campaign: Campaign | None) -> None:
        fresh = (campaign and campaign.id) != (self._campaign and self._campaign.id)
        if fresh:
            commit_typing(self)
        self._campaign = campaign
        if campaign is None:
            return
        self.name.show_value(campaign.name)
        self.notes.show_value(campaign.notes, fresh)
        for game in GAMES.values():
            self._cards[game.id].setVisible(game.id in campaign.games)
            if game.id in campaign.games:
                rules = campaigns.rules(self._library, campaign, game.id)
                for milestone in game.milestones:
                    self._counts[milestone.key].setText(f"{tr(milestone.title)} {milestone.number(campaign)}")
                for option in game.options:
                    self._choices[option.key].show_value(rules.chosen(option))

    def _edit(self, label: str, change: Callable[[Campaign], Campaign], burst: object = None) -> None:
        if self._campaign:
            campaigns.edit(self._library, self._campaign.id, label, change, burst)

    def _rename(self, name: str) -> None:
        with reporting(self):
            self._edit(tr("Rename campaign"), lambda old: replace(old, name=name))
        self.show_campaign(self._campaign)

    def _save_notes(self, text: str, burst: object) -> None:
        self._edit(tr("Edit campaign notes"), lambda old: replace(old, notes=text), burst)

    def _advance(self, game: AnyGame, milestone: Milestone) -> None:
        if self._campaign:
            step = (self._library, self._campaign.id, game, milestone)
            changes = ChangesView()
            changes.show_changes(milestones.preview(*step))
            card = Card(tr("What changes on the roster"), changes)
            verb = tr(milestone.verb)
            Form(self.window(), verb, verb, partial(milestones.advance, *step), (card, 1)).open()

    def _choose(self, option: Option) -> None:
        chosen = {option.key: self._choices[option.key].value}
        with reporting(self):
            label = tr("Change “{}”").format(option.title)
            self._edit(label, lambda old: replace(old, options=old.options | chosen))
        self.show_campaign(self._campaign)
