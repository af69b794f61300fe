"""The card on a fight's last page that takes experience, money and loot."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout

from rolecall.gamekit import purses
from rolecall.library.fighting.fight_rewards import Loot, Rewards
from rolecall.library.party.party_holdings import PARTY
from rolecall.packs.entries import Entry
from rolecall_gui.combat.controller import FightController
from rolecall_gui.games.registry import game_ui
from rolecall_gui.packs.entry_list import ask_entry
from rolecall_gui.widgets.controls import Number, button, check, label
from rolecall_gui.widgets.layout import Card, fill, headed, row
from rolecall_gui.widgets.tables.columns import ChoiceColumn, Column, NumberColumn
from rolecall_gui.widgets.tables.records import Records, RecordTable
from rolecall_gui.widgets.text import caption, tr


class RewardsCard(Card):
    """Takes an amount of experience and money for each ticked character, and items for any of them.

    Money can also go to the party's purse, and items to its stash.

    `earners` has a tick for each roster character in the fight, by id. The players' own start ticked,
    apart from a vehicle.
    """

    changed = Signal()

    def __init__(self, controller: FightController) -> None:
        super().__init__(tr("Rewards"))
        game, players = controller.fight.game, controller.players
        self._game, ui = game, game_ui(game)
        self._carriers: dict[Entry, str] = {}  # the name of the first foe who had each item
        for foe in reversed([each for each in controller.state.combatants.values() if not each.character_id]):
            self._carriers |= dict.fromkeys(game.carried(foe.sheet), foe.name)
        self._items = list(dict.fromkeys([*self._carriers, *game.loot(controller.fight.rules.content)]))
        cast = {each.character_id: each for each in controller.state.combatants.values() if each.character_id}
        self._standing = {key for key, each in cast.items() if controller.combat.is_active(each)}
        self.earners = {
            key: check(
                caption(each.name), self.changed.emit, each.id in players and ui.crew_of(each.sheet) is None
            )
            for key, each in cast.items()
        }
        ticks = QGridLayout()
        for place, (key, tick) in enumerate(self.earners.items()):
            tick.setAccessibleName(tr("Reward {}").format(cast[key].name))
            tick.setMinimumWidth(90)  # or one long name would widen the page
            ticks.addWidget(tick, place // 2, place % 2)
        self.xp = Number(tr("Experience for each"), 0, 999_999)
        self.money = Number(tr("Money for each"), 0, 999_999)
        self.purse = Number(tr("Money for the party's purse"), 0, 999_999_999)
        amounts = row((headed(tr("{} for each").format(purses.currency(game)), self.money), 1))
        if game.party.has_experience:
            amounts.insertLayout(0, headed(tr("XP for each"), self.xp), 1)
        for amount in (self.xp, self.money, self.purse):
            amount.setKeyboardTracking(True)
            amount.changed.connect(self.changed)
        names = {key: each.name for key, each in cast.items()} | {PARTY: tr("The stash")}
        columns = [
            Column(tr("Item"), "item.name", bold=True),
            NumberColumn(tr("Count"), "count", 50, low=1, high=99),
            ChoiceColumn(tr("Goes to"), "taker", 130, choices=lambda: names),
        ]
        self.loot = RecordTable(tr("Loot"), columns, self._show_loot)
        add = button(tr("Add an item"), self._ask_item, "link", "add")
        self.body.setSpacing(10)
        shared = row(label(tr("To the party's purse")), (self.purse, 1))
        fill(self.body, amounts, ticks, shared, self.loot, row(add, None))
        self.loot.hide()

    @property
    def value(self) -> Rewards:
        earners = tuple(key for key, tick in self.earners.items() if tick.isChecked())
        return Rewards(
            earners, self.xp.value(), self.money.value(), self.loot.records, purse=self.purse.value()
        )

    def _show_loot(self, _: str, loot: Records) -> None:
        self.loot.show_records(loot)
        self.loot.setVisible(bool(loot))
        self.changed.emit()

    def _ask_item(self) -> None:
        taker = next((each for each in self.value.earners if each in self._standing), PARTY)

        def take(item: Entry) -> None:
            self.loot.append(Loot(item, taker), edit=False)

        def source(item: Entry) -> str:
            return tr("From {}").format(self._carriers[item]) if item in self._carriers else ""

        ask_entry(
            self, self._game, tr("Add an item"), self._items, source, take, lambda name: Entry(name=name)
        )
