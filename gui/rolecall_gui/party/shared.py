"""The cards under the party's table: the purse, the stash and the ledger."""

import datetime
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QDate, QLocale, Signal
from PySide6.QtWidgets import QPushButton

from rolecall.gamekit.catalogue import Catalogue
from rolecall.journal.links import Directory
from rolecall.journal.pages import JournalEvent
from rolecall.library.party.party_holdings import amount_of
from rolecall.model import Campaign, Goods
from rolecall.text import fold, matches, natural_sort_key
from rolecall_gui.widgets.balance import BalanceField
from rolecall_gui.widgets.controls import button, label, search_field
from rolecall_gui.widgets.layout import Card, clear, column, fill, row
from rolecall_gui.widgets.painting import scaled
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.text import tr


class PurseCard(Card):
    """Has a balance for each currency. Both signals start with the currency's name."""

    adjusted = Signal(str, int)
    split_wanted = Signal(str)

    def __init__(self) -> None:
        super().__init__("")
        self.balances: dict[str, BalanceField] = {}
        self._splits: dict[str, QPushButton] = {}
        self._lines = column(gap=4)
        self.body.addLayout(self._lines)

    def show_purse(self, campaign: Campaign, currencies: Sequence[str]) -> None:
        if list(self.balances) != list(currencies):
            clear(self._lines)
            self.balances, self._splits = {}, {}
            for name in currencies:
                self._add_line(name, first=not self.balances, alone=len(currencies) == 1)
        for name, balance in self.balances.items():
            balance.show_value(campaign.in_purse(name))

    def allow_splits(self, allowed: bool) -> None:
        """Enables the button of each currency of which there is something to split, if `allowed`."""
        for name, split in self._splits.items():
            split.setEnabled(allowed and self.balances[name].value() > 0)

    def _add_line(self, name: str, first: bool, alone: bool) -> None:
        balance = self.balances[name] = BalanceField(tr("{} in the purse").format(name))
        balance.adjusted.connect(partial(self.adjusted.emit, name))
        split = self._splits[name] = button(
            tr("Split evenly…"), partial(self.split_wanted.emit, name), "link"
        )
        if not alone:
            split.setAccessibleName(tr("Split the {} evenly").format(name))
        heading = label(tr("Purse") if first else "", "heading")
        heading.setMinimumWidth(scaled(50))
        self._lines.addLayout(row(heading, balance, label(name), None, split, gap=6))


class StashCard(Card):
    """Lists the stash. `take_wanted` and `sell_wanted` carry the selected Goods."""

    add_wanted = Signal()
    take_wanted = Signal(object)
    sell_wanted = Signal(object)

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self.list = Picker(tr("The stash"), 1, "", tr("Gear that the party shares goes here."))
        self._take = button(tr("Take…"), self._ask_to_take, "link", hint=tr("Pass it to a member"))
        self._sell = button(tr("Sell or drop…"), lambda: self.sell_wanted.emit(self.list.value), "link")
        add = button(
            tr("Add…"), lambda: self.add_wanted.emit(), "link", hint=tr("Add something that was found")
        )
        super().__init__(tr("Stash"), (self.list, 1), tools=(add, self._take, self._sell))
        self.list.setMinimumHeight(30)
        self.list.chosen.connect(self._ask_to_take)

    def show_stash(self, campaign: Campaign) -> None:
        def aside(goods: Goods) -> str:
            named = len(campaign.games) > 1 and goods.game in self._catalogue
            return self._catalogue[goods.game].title if named else tr(goods.kind)

        held = sorted(
            (each for each in campaign.stash if each.count > 0), key=lambda g: natural_sort_key(g.name)
        )
        selected = next((each for each in held if self.list.value and each.id == self.list.value.id), None)
        items = [PickerItem(each, amount_of(each.name, each.count), aside=aside(each)) for each in held]
        self.list.offer(items, selected)
        self._take.setEnabled(bool(held))
        self._sell.setEnabled(bool(held))

    def _ask_to_take(self) -> None:
        if self.list.value:
            self.take_wanted.emit(self.list.value)


class LedgerCard(Card):
    """Lists who got what and why, the latest first."""

    def __init__(self) -> None:
        self.search = search_field(tr("Search the ledger"))
        super().__init__(tr("Ledger"), tools=(self.search,))
        self.list = Picker(tr("The ledger"), 2, "")
        self.list.setMinimumHeight(30)
        self._items: list[PickerItem] = []
        self.search.textChanged.connect(self._filter)
        fill(self.body, (self.list, 1))

    def show_events(
        self, events: Sequence[tuple[datetime.date | None, JournalEvent]], names: Directory
    ) -> None:
        """Shows the events, with each character called as `names` has them today."""
        self._items = []
        for date, event in events:
            day = QLocale().toString(QDate(date.year, date.month, date.day), "d MMM yyyy") if date else ""
            what, who = names.plain(event.what), names.plain(event.who)
            detail = " · ".join(filter(None, [who, names.plain(event.why)]))
            self._items.append(PickerItem(event, what[:1].upper() + what[1:], detail, day))
        self._filter()

    def _filter(self) -> None:
        query = self.search.value
        found = [
            e for e in self._items if not query or matches(query, fold(f"{e.text} {e.detail} {e.aside}"))
        ]
        unused = tr("Awards, payments and gear that changes hands are listed here, with their reasons.")
        self.list.empty_text = tr("Nothing matches.") if self._items else unused
        self.list.offer(found, first=False)
