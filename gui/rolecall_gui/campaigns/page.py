"""A campaign's own page: its name, games and house rules."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QMenu

from rolecall.exchange.forum_text import FORUM, forum_of
from rolecall.gamekit.game import AnyGame
from rolecall.gamekit.house_rules import ODDS
from rolecall.library.storage.change_log import Changes
from rolecall.model import Campaign
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from rolecall_gui.campaigns.game_card import GameCard, OptionChoice
from rolecall_gui.campaigns.updates import UpdatesDialog
from rolecall_gui.transfer.export import export_setup
from rolecall_gui.widgets.controls import Field, button, check, label, pop_up_under
from rolecall_gui.widgets.flow import Flow
from rolecall_gui.widgets.layout import Card, Scroller, column, holder, row
from rolecall_gui.widgets.lazy_page import CampaignView
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.notes import commit_typing
from rolecall_gui.widgets.text import caption, tr
from rolecall_gui.workspace import Workspace


class CampaignPage(CampaignView):
    """The Campaign tab, which edits the current campaign in place."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._library, self._saver = workspace.library, workspace.saver
        self._campaign: Campaign | None = None
        self.name = Field(tr("Campaign name"), look="title")
        self.name.committed.connect(
            lambda name: self._edit(tr("Rename campaign"), lambda old: replace(old, name=name))
        )
        self._workspace = workspace
        self._games: dict[str, QCheckBox] = {}
        self.cards: dict[str, GameCard] = {}
        self._ticks, self._card_column = Flow(), column(gap=10)
        self.more_games = QMenu(self)
        self._more = button(tr("Another game…"), self._offer_games, "link")
        self._ticks.addWidget(self._more)
        self.odds, self.forum = OptionChoice(ODDS, self._edit), OptionChoice(FORUM, self._edit)
        tools = (
            button(
                tr("Update sheets…"),
                self._open_updates,
                "link",
                hint=tr("See which sheets differ from the packs"),
            ),
            button(
                tr("Export the set-up…"),
                self._export,
                "link",
                hint=tr("One file of these rules, for your players"),
            ),
        )
        setup = Card(
            tr("Games"),
            self._ticks,
            row((label(ODDS.title), 2), (self.odds, 3)),
            row((label(FORUM.title), 2), (self.forum, 3)),
            tools=tools,
        )
        page = column(self.name, setup, self._card_column, None, margin=10, gap=10)
        self.setLayout(column(Scroller(holder(page))))
        workspace.changed.connect(self._library_changed)

    def show_campaign(self, campaign: Campaign | None) -> None:
        """Shows a campaign, which already has any edits that are waiting to be saved."""
        if (campaign and campaign.id) != (self._campaign and self._campaign.id):
            commit_typing(self)
        self._campaign = campaign
        if campaign is None:
            return
        self.name.show_value(campaign.name)
        self.odds.show_option(Rules(None, campaign.options).chosen(ODDS))
        self.forum.show_option(forum_of(campaign))
        games = self._library.games
        for game in games.among(campaign.games):
            self._keep_up(game)
        for game_id, card in self.cards.items():
            self._games[game_id].setChecked(game_id in campaign.games)
            self._games[game_id].setVisible(game_id in (*games.built_in, *campaign.games))
            card.setVisible(game_id in campaign.games)
            if game_id in campaign.games:
                card.show_campaign(campaign)

    def _keep_up(self, game: AnyGame) -> None:
        """Makes a game's tick and card when it is first shown, and a new card once its file has changed."""
        if game.id not in self._games:
            self._games[game.id] = check(caption(game.title), partial(self._toggle_game, game.id))
            self._ticks.removeWidget(self._more)
            self._ticks.addWidget(self._games[game.id])
            self._ticks.addWidget(self._more)
        if (old := self.cards.get(game.id)) is None or old.game is not game:
            self._games[game.id].setText(caption(game.title))
            self.cards[game.id] = GameCard(self._workspace, game, self._edit)
            self._card_column.addWidget(self.cards[game.id])
            if old:
                old.deleteLater()

    def _offer_games(self) -> None:
        self.more_games.clear()
        games, played = self._library.games, self._campaign.games if self._campaign else ()
        for key in (key for key in games if key not in (*games.built_in, *played)):
            self.more_games.addAction(caption(games.titles[key]), partial(self._toggle_game, key))
        pop_up_under(self.more_games, self._more)

    def _library_changed(self, changes: Changes) -> None:
        if (
            changes.keys() & {"packs", "games"}
            and self._campaign
            and set(self._campaign.games) <= set(self._library.games)
        ):
            self.show_campaign(self._campaign)

    def _edit(self, undo_label: str, change: Callable[[Campaign], Campaign]) -> None:
        if self._campaign:
            with reporting(self):
                self._campaign = (
                    self._saver.edit_campaign(self._campaign, undo_label, change) or self._campaign
                )
            self.show_campaign(self._campaign)

    def _toggle_game(self, game_id: str) -> None:
        played = set(self._campaign.games if self._campaign else ()) ^ {game_id}
        games = tuple(key for key in self._library.games if key in played)
        self._edit(tr("Change the campaign's games"), lambda old: replace(old, games=games))

    def _open_updates(self) -> None:
        if self._campaign:
            UpdatesDialog(self.window(), self._library, self._campaign).open()

    def _export(self) -> None:
        if self._campaign:
            with reporting(self):
                export_setup(self, self._library, self._campaign)
