"""The party on one page, and what can be done for several of them at once."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog

from rolecall.errors import RolecallError
from rolecall.exchange.players_copy import character_for_players
from rolecall.gamekit import purses
from rolecall.gamekit.game import AnyGame
from rolecall.journal import links
from rolecall.library import campaigns, characters, roster
from rolecall.library.party import party_members, party_money
from rolecall.library.storage.change_log import Changes
from rolecall.library.storage.roster_rows import RosterRow
from rolecall.model import Campaign
from rolecall_gui.party import awards
from rolecall_gui.party.dialog import Party, games_of
from rolecall_gui.party.model import PartyModel
from rolecall_gui.party.money import MoneyDialog, currencies
from rolecall_gui.party.pass_gear import PassGearDialog, SellDialog
from rolecall_gui.party.roll_bar import RollBar
from rolecall_gui.party.shared import LedgerCard, PurseCard, StashCard
from rolecall_gui.party.shop import FoundGearDialog, ShopDialog, with_shops
from rolecall_gui.party.table import PartyTable
from rolecall_gui.posts.status import open_status
from rolecall_gui.widgets.controls import DropDown, button, check, label
from rolecall_gui.widgets.layout import EmptyState, column, row
from rolecall_gui.widgets.lazy_page import CampaignView
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.tab_order import order_tabs
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace


class PartyPane(CampaignView):
    """The Party tab. It refreshes only while it is visible.

    `sheet_wanted` carries a character's id, and `level_up_wanted` a character's id and a game's.
    """

    sheet_wanted = Signal(str)
    level_up_wanted = Signal(str, str)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._library = workspace, workspace.library
        self._campaign: Campaign | None = None
        self._people: list[RosterRow] = []
        self._game_was_picked = False
        self.model = PartyModel(self, self._library)
        self.list = PartyTable(workspace, self.model)
        self.tests = RollBar(workspace, self.model)
        self.purse, self.stash, self.ledger = PurseCard(), StashCard(workspace.library.games), LedgerCard()
        self.everyone = check(tr("Everyone"), self._tick_all)
        self.npcs = check(tr("Show NPCs"), self._refresh)
        self.game = DropDown(tr("Game on show"))
        self.news = label(wrap=True)
        self.news.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._lay_out()

        self.game.changed.connect(self._pick_game)
        self.model.ticks_changed.connect(self._enable)
        self.list.sheet_wanted.connect(self.sheet_wanted)
        self.list.level_up_wanted.connect(self.level_up_wanted)
        self.list.paid.connect(self._pay_member)
        self.tests.rolled.connect(self._announce)
        self.purse.adjusted.connect(self._pay_purse)
        self.purse.split_wanted.connect(partial(self._open, MoneyDialog))
        self.stash.add_wanted.connect(partial(self._open, FoundGearDialog))
        self.stash.take_wanted.connect(partial(self._open, PassGearDialog))
        self.stash.sell_wanted.connect(partial(self._open, SellDialog))
        workspace.changed.connect(self._library_changed)

    def _lay_out(self) -> None:
        self._empty = EmptyState("crowd", tr("No party yet"), tr("Active player characters show here."))
        self._experience = button(tr("Experience…"), partial(self._open, awards.ExperienceDialog))
        money = button(tr("Money…"), partial(self._open, MoneyDialog))
        self._rest = button(tr("Rest…"), partial(self._open, awards.RestDialog))
        self._heal = button(tr("Heal…"), partial(self._open, awards.HealingDialog))
        self._pass = button(tr("Pass gear…"), partial(self._open, PassGearDialog))
        self._buy = button(tr("Buy…"), partial(self._open, ShopDialog))
        self._status = button(tr("Post the status…"), self._post_status, "link")
        top = row(self.everyone, self.npcs, self.game, None, self.tests, gap=12)
        top.setContentsMargins(8, 0, 0, 0)
        actions = self._experience, money, self._rest, self._heal, self._pass, self._buy
        self.news.setMinimumHeight(self.news.fontMetrics().lineSpacing() + 2)
        self.setLayout(
            column(
                top,
                self.tests.roller,
                (self.list, 3),
                (self._empty, 3),
                row(*actions, None, self._status, gap=4),
                self.news,
                (row((column(self.purse, (self.stash, 1), gap=6), 2), (self.ledger, 3), gap=6), 2),
                margin=10,
                gap=6,
            )
        )

    def show_campaign(self, campaign: Campaign | None) -> None:
        if not (campaign and self._campaign and campaign.id == self._campaign.id):
            self._game_was_picked = False
            self._announce("")
            self.ledger.search.clear()
        self._campaign = campaign
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():  # as it is when the window comes back from being minimised
            self.model.show_tests(())
            self._announce("")
        self._refresh()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        order_tabs(self)  # at each press of Tab, since the purse replaces its controls
        return super().focusNextPrevChild(forwards)

    def _library_changed(self, changes: Changes) -> None:
        self._announce("")  # or it could describe something that has been undone
        if changes.keys() & {"characters", "campaigns", "pages"}:
            self._refresh()

    def _announce(self, line: str) -> None:
        self.news.setText(line)

    def _refresh(self) -> None:
        if not (self.isVisible() and self._campaign):
            return
        with reporting(self):
            campaign = self._campaign = campaigns.get(self._library, self._campaign.id)
            self._people = party_members.rows(self._library, campaign.id, self.npcs.isChecked())
            self.purse.show_purse(campaign, list(self._currencies(campaign)))
            self.stash.show_stash(campaign)
            self._show_members(campaign)
            self._show_ledger(campaign)

    def _currencies(self, campaign: Campaign) -> dict[str, AnyGame]:
        """Returns the currencies of the campaign's games, and any other that the purse still holds."""
        own = currencies([self._library.games[key] for key in campaign.games])
        if all(each.name in own or not each.value for each in campaign.purse):
            return own
        held = (game for game in self._library.games.values() if campaign.in_purse(purses.currency(game)))
        return currencies([*own.values(), *held])

    def _show_members(self, campaign: Campaign) -> None:
        games = games_of(self._library.games, self._people)
        choices = {(game,): game.title for game in games}
        self.game.offer({tuple(games): tr("Every game")} | choices)
        if not self._game_was_picked:  # a game that everyone plays can show them all, and in columns
            common = (game for game in games if all(game.id in each.games for each in self._people))
            self.game.show_value(next(((game,) for game in common), tuple(games)))
        self.game.setVisible(len(games) > 1)
        self.model.show_party(self._people, self.game.value)
        self.tests.show_tests(campaign.id)
        for each in (self.list, self.tests, self._status):
            each.setVisible(bool(games))
        self.everyone.setEnabled(bool(games))
        self._pass.setEnabled(bool(games))
        self._empty.setVisible(not games)
        self._experience.setVisible(any(game.party.has_experience for game in self.model.games))
        self._buy.setVisible(
            bool(with_shops([*games, *(self._library.games[key] for key in campaign.games)]))
        )

    def _show_ledger(self, campaign: Campaign) -> None:
        events = party_money.ledger(self._library, campaign.id)
        linked = links.linked_ids("\n".join(event.sentence for _, event in events))
        named = roster.rows(self._library, campaign.id, list(linked))
        names = links.Directory(links.Target(each.id, each.name, "character") for each in named)
        self.ledger.show_events(events, names)

    def _pick_game(self) -> None:
        self._game_was_picked = True
        self._refresh()

    def _enable(self) -> None:
        ticked = self.model.ticked
        self.everyone.setChecked(0 < len(ticked) == len(self.model.people))
        self._experience.setEnabled(bool(awards.with_experience(self._library.games, ticked)))
        self.purse.allow_splits(len(ticked) > 1)
        for each in (self._rest, self._heal, self.tests.go):
            each.setEnabled(bool(ticked))

    def _tick_all(self) -> None:
        self.model.tick(self.model.people, self.everyone.isChecked())

    def _open(self, dialog: Callable[..., QDialog], *details: object) -> None:
        if self._campaign:
            people, ticked, games = self.model.people, self.model.ticked, self.model.games
            shown = Party(self._workspace, self._campaign, games, people, ticked, self._announce)
            with reporting(self):
                dialog(self.window(), shown, *details).open()

    def _pay_member(self, character_id: str, game_id: str, amount: int) -> None:
        if campaign := self._campaign:
            with reporting(self):
                line = party_money.pay_each(
                    self._library, campaign.id, [character_id], self._library.games[game_id], amount
                )
                self._announce(line)

    def _pay_purse(self, currency: str, amount: int) -> None:
        if campaign := self._campaign:
            game = self._currencies(campaign)[currency]
            self.purse.show_purse(campaign, list(self.purse.balances))  # as stored, in case it is refused
            with reporting(self):
                self._announce(party_money.pay_purse(self._library, campaign.id, game, amount))

    def print_shown(self) -> bool:
        from rolecall_gui.printing import preview
        from rolecall_gui.printing.party import library_document

        with reporting(self):
            group = characters.get_many(self._library, [each.id for each in self.model.ticked])
            if self._campaign and group:
                preview.open_preview(
                    self, partial(library_document, self._library, self._campaign.name, group)
                )
        return bool(self.model.ticked)

    def _post_status(self) -> None:
        with reporting(self):
            shown = characters.get_many(self._library, [each.id for each in self.model.people])
            if not (group := [each for each in map(character_for_players, shown) if each and each.sheets]):
                raise RolecallError(tr("The status is of player characters, and the party has none."))
            open_status(self.window(), self._workspace, group)
