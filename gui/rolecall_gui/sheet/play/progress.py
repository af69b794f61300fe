"""The card of levels and money."""

from typing import Any

from PySide6.QtCore import Signal

from rolecall.gamekit import purses
from rolecall.gamekit.party import Offer
from rolecall.library.library import Library
from rolecall.library.party import party_actions, party_gear
from rolecall.model import Character
from rolecall.packs.entries import Entry
from rolecall_gui.games.sheet.host import EditCharacter
from rolecall_gui.games.sheet.shown import AnyShownSheet
from rolecall_gui.packs.entry_list import ask_entry
from rolecall_gui.widgets.balance import MOST, BalanceField, read_balance
from rolecall_gui.widgets.controls import Field, button, label
from rolecall_gui.widgets.layout import Card, fill, holder, row
from rolecall_gui.widgets.messages import notify, reporting
from rolecall_gui.widgets.painting import scaled
from rolecall_gui.widgets.text import caption, tr


class ProgressCard(Card):
    """Says what a character is, how far off their next level is, and what money they have.

    `edit` changes the character. `level_wanted` fires when they are to gain a level.
    """

    level_wanted = Signal()

    def __init__(self, library: Library | None, view: AnyShownSheet, edit: EditCharacter) -> None:
        super().__init__("")
        self._library, self._view, self._game, self._edit = library, view, view.game, edit
        self._headline, self.next_level = label(look="subtitle", wrap=True), label(look="muted", wrap=True)
        self.xp = Field(tr("XP to add"), tr("+ XP"))
        self.xp.take_enter(self._add_xp)
        self.xp.setFixedWidth(scaled(62))
        self._tick = button(tr("Confirm"), self._confirm)
        self._level_up = button(tr("Level up…"), lambda: self.level_wanted.emit(), "act")
        self.money = BalanceField(purses.currency(view.game))
        self.money.adjusted.connect(self._pay)
        self._buy = button(tr("Buy…"), self._ask_what_to_buy)
        self._purse = holder(row(label(self.money.accessibleName(), "muted"), self.money, self._buy, gap=6))
        self._growth = holder(row((self.next_level, 1), self._tick, self._level_up, self.xp, gap=6))
        if view.game.has_levels:
            fill(self.body, row((self._headline, 1), self._purse), self._growth)
        else:  # the headline would only repeat the acts
            fill(self.body, row(self._purse, None, self._growth))

    def show_character(self, character: Character) -> None:
        game, sheet, rules = self._game, self._view.sheet, self._view.rules
        self._character, self._next = character, game.levels.next_level(sheet, rules)
        self._headline.setText(game.standing(sheet))
        self.next_level.setText(self._next.words)
        self.xp.setVisible(game.party.has_experience)
        for control, words in (
            (self._tick, self._next.tick and self._next.tick[0]),
            (self._level_up, self._next.is_due and self._next.verb),
        ):
            control.setText(caption(tr(words or "")))
            control.setAccessibleName(control.text() or control.accessibleName())
            control.setVisible(bool(words))
        self._growth.setVisible(bool(self._next.words or self._next.is_due))
        self.money.show_value(purses.money(character, game))
        self._purse.setVisible((game.party.has_money and character.kind != "foe") or self.money.value() != 0)
        self.setVisible(
            bool(game.has_levels and self._headline.text())
            or not (self._purse.isHidden() and self._growth.isHidden())
        )
        self._buy.setVisible(bool(self._library and self._prices()))

    def _confirm(self) -> None:
        if tick := self._next.tick:
            self._view.host.edit(tr(tick[0]), tick[1])

    def _add_xp(self) -> None:
        with reporting(self):
            amount = read_balance(self.xp.value, 0, -MOST)
            if self._library:
                party_actions.award_xp(self._library, [self._character.id], self._game, amount)
            else:
                self._view.host.edit(tr("XP"), lambda sheet: self._game.party.award_xp(sheet, amount))
            self.xp.clear()

    def _pay(self, amount: int) -> None:
        words = tr("{}: ") + self.money.accessibleName()
        self._edit(words, lambda old: purses.paid(old, self._game, amount))

    def _prices(self) -> dict[Entry, Offer]:
        return {e.entry: e for e in self._game.party.shop(self._view.rules.content) if e.price is not None}

    def _ask_what_to_buy(self) -> None:
        prices, who = self._prices(), self._character

        def price(entry: Any) -> str:
            offer = prices[entry]
            return (tr("{:,} (stand-in)") if offer.stand_in else "{:,}").format(offer.price)

        def buy(entry: Entry) -> None:
            assert self._library
            goods = self._game.party.new_goods(entry, 1)
            cost = prices[entry].price or 0
            notify(self, party_gear.buy(self._library, who.campaign_id, goods, cost, who.id, who.id))

        title = tr("Buy, with {:,} {}").format(self.money.value(), self.money.accessibleName())
        ask_entry(self, self._game, title, list(prices), price, buy, verb=tr("Buy it"))
