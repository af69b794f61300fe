"""The dialogs that bring new gear to the party: bought at the packs' prices, or found."""

from PySide6.QtWidgets import QWidget

from rolecall.errors import RolecallError
from rolecall.gamekit import purses
from rolecall.gamekit.game import AnyGame
from rolecall.gamekit.party import Offer
from rolecall.library import campaigns, characters
from rolecall.library.party import party_gear
from rolecall.library.party.party_holdings import MOST_AT_ONCE, PARTY
from rolecall.model import Goods
from rolecall.packs.entries import Entry
from rolecall_gui.packs.entry_list import EntryList
from rolecall_gui.party.dialog import LedgerForm, Party, titled
from rolecall_gui.widgets.balance import MOST
from rolecall_gui.widgets.controls import Number, narrow_choice
from rolecall_gui.widgets.fitting import resize_for_text
from rolecall_gui.widgets.layout import clear, column, headed, row
from rolecall_gui.widgets.text import tr

_NO_PRICE = -1


def with_shops(games: list[AnyGame]) -> list[AnyGame]:
    """Returns those of the games that have prices."""
    return [game for game in games if game.party.shop(game.shipped)]


class _NewGearDialog(LedgerForm):
    """The base class of a dialog in which an item is picked from the packs, or named."""

    def __init__(self, parent: QWidget, shown: Party, title: str, verb: str) -> None:
        super().__init__(parent, shown, title, verb)
        self.count = Number(tr("How many"), 1, MOST_AT_ONCE)
        self.shelf = column()
        resize_for_text(self, 580, 600)

    def show_entries(self, entries: list[Entry]) -> None:
        clear(self.shelf)
        self.catalogue = EntryList(tr("Items"), entries, self.aside, lambda name: Entry(name=name))
        self.catalogue.list.chosen.connect(self.confirm.click)
        self.shelf.addWidget(self.catalogue)
        self.catalogue.setFocus()

    def aside(self, entry: Entry) -> str:
        """Returns the words at the right of an entry in the list."""
        return ""

    def content(self) -> object:
        return campaigns.rules(self.library, self.party.campaign, self.game.value.id).content

    def goods(self) -> Goods:
        if (entry := self.catalogue.list.value) is None:
            raise RolecallError(tr("Pick something from the list, or type its name."))
        game: AnyGame = self.game.value
        return game.party.new_goods(entry, self.count.value())


class FoundGearDialog(_NewGearDialog):
    def __init__(self, parent: QWidget, shown: Party) -> None:
        super().__init__(parent, shown, tr("Add to the stash"), tr("Add it"))
        self.build(titled(shown.games), (self.shelf, 1), row(headed(tr("How many"), self.count), None))
        self.note.hide()

    def refresh(self) -> None:
        self.show_entries(list(self.game.value.loot(self.content())))

    def apply(self) -> str:
        return party_gear.add_to_stash(self.library, self.campaign_id, self.goods(), self.why.value)


class ShopDialog(_NewGearDialog):
    """Buys for a member or the stash, with a member's money or the purse. The price can be haggled over."""

    def __init__(self, parent: QWidget, shown: Party) -> None:
        super().__init__(parent, shown, tr("Buy"), tr("Buy it"))
        self._offers: dict[Entry, Offer] = {}
        self._priced: Entry | None = None
        self.price = Number(tr("Price of each"), _NO_PRICE, MOST)
        self.price.setSpecialValueText(tr("None"))
        self.taker, self.payer = narrow_choice(tr("For"), 14), narrow_choice(tr("Paid by"), 14)
        self.taker.changed.connect(self._follow_taker)
        self.payer.changed.connect(self._explain)
        for number in (self.price, self.count):
            number.setKeyboardTracking(True)
            number.changed.connect(self._explain)
        fields = (self.count, self.price, self.taker, self.payer)
        terms = row(
            *((headed(each.accessibleName(), each), int(place > 1)) for place, each in enumerate(fields))
        )
        self.note.setMinimumHeight(2 * self.note.fontMetrics().lineSpacing())
        self.build(titled(with_shops(shown.games)), (self.shelf, 1), terms)
        self.taker.show_value(next((each.id for each in shown.ticked), None))
        self._follow_taker()

    def refresh(self) -> None:
        game = self.game.value
        self._offers = {each.entry: each for each in game.party.shop(self.content())}
        self.taker.offer(self.party.names(game) | {PARTY: tr("The stash")})
        self.payer.offer(self.party.names(game) | {PARTY: tr("The purse")})
        self.show_entries(list(self._offers))
        self.catalogue.list.changed.connect(self._show_price)
        self.catalogue.search.textChanged.connect(self._show_price)
        self._show_price()

    def aside(self, entry: Entry) -> str:
        offer = self._offers[entry]
        if offer.price is None:
            return tr("No price")
        return tr("{:,} (stand-in)").format(offer.price) if offer.stand_in else f"{offer.price:,}"

    def _show_price(self) -> None:
        if (entry := self.catalogue.list.value) != self._priced:
            self._priced, offer = entry, self._offers.get(entry)
            self.price.show_value(_NO_PRICE if offer is None or offer.price is None else offer.price)
        self._explain()

    def _follow_taker(self) -> None:
        if self.payer.value != PARTY:
            self.payer.show_value(self.taker.value)
        self._explain()

    def _explain(self) -> None:
        game, price, offer = self.game.value, self.price.value(), self._offers.get(self.catalogue.list.value)
        unit, who = purses.currency(game), characters.get(self.library, self.payer.value)
        funds = (
            purses.money(who, game) if who and game.id in who.sheets else self.party.campaign.in_purse(unit)
        )
        words = [tr("Costs {:,} {}.").format(price * self.count.value(), unit)]
        if price == _NO_PRICE:
            words = [tr("It has no price, so type one.")]
        words.append(tr("{} has {:,}.").format(self.payer.currentText(), funds))
        if offer and offer.stand_in and offer.price == price:
            words.append(tr("The price is a stand-in, not the book's. A rule pack can replace it."))
        self.note.setText(" ".join(words))

    def apply(self) -> str:
        goods = self.goods()
        if self.price.value() == _NO_PRICE:
            self.price.setFocus()
            self.price.selectAll()
            raise RolecallError(tr("{} has no price. Type what it costs.").format(goods.name))
        terms = goods, self.price.value(), self.payer.value, self.taker.value, self.why.value
        return party_gear.buy(self.library, self.campaign_id, *terms)
