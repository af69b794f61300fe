"""A ship's sheet, and the view that shows either that or a character's."""

from functools import partial

from rolecall.gamekit.game import Game
from rolecall.games.west_sector.combat.rules import WestSectorCombat
from rolecall.games.west_sector.content import Content
from rolecall.games.west_sector.sheet import Sheet
from rolecall.games.west_sector.ships import harm, outline, shipyard
from rolecall.games.west_sector.ships.rules import SpaceBattles
from rolecall.games.west_sector.ships.shipyard import ship_of
from rolecall.structs import with_fields
from rolecall.text import percent
from rolecall_gui.games.sheet.host import SheetHost
from rolecall_gui.games.sheet.view import OwnCards, SheetView
from rolecall_gui.games.west_sector.sheet.view import WestSectorSheet
from rolecall_gui.games.west_sector.ships.controls import ShipFigures
from rolecall_gui.widgets.cards.card_columns import CardColumns
from rolecall_gui.widgets.controls import DropDown, Number, button, label
from rolecall_gui.widgets.layout import Card, column, headed, holder, row
from rolecall_gui.widgets.rolls.odds_bar import if_odds
from rolecall_gui.widgets.text import tr

_RULES = WestSectorCombat(space=SpaceBattles(Content()))


class ShipSheet(SheetView[Sheet, Content]):
    def own_cards(self) -> OwnCards:
        about = tr("In a space battle, each takes their post. Anyone aboard may act as Mechanic.")
        self.crew = self.table(outline.CREW)
        crew = self.list_card(outline.CREW, label(about, "muted", wrap=True))
        return {"Ship": [self._condition(), self._design()], "Crew": [crew]}

    def _condition(self) -> Card:
        self.ship_die, self.shield_die = self.control(outline.SHIP_DIE), self.control(outline.SHIELD_DIE)
        self.intelligence = Number(tr("Mechanic's INT"), 1, 99, 10)
        self.intelligence.changed.connect(self._show_dock)
        self.repair, self._dock_odds = (
            button(tr("A day in dock"), self._repair, icon="dice"),
            label("", "muted", True),
        )
        self._dock = holder(
            column(
                row(label(tr("Mechanic's INT"), "muted"), self.intelligence, self.repair, None),
                self._dock_odds,
            )
        )
        dice = row(*((headed(each.accessibleName(), each), 1) for each in (self.ship_die, self.shield_die)))
        return Card("", dice, self._dock)

    def _design(self) -> Card:
        self.type, self.figures = self.edits_by_hand(DropDown(tr("Type")), outline.TYPE), ShipFigures()
        self.owner, self._stand_in = self.control(outline.OWNER), label("", "muted", True)
        self._owner = self.show_when(holder(headed(tr("Owner"), self.owner)), outline.OWNER.when)
        self.type.changed.connect(
            lambda: self.host.edit(tr("Type"), partial(shipyard.with_entry, entry=self.type.value))
        )
        self.figures.changed.connect(self._set_figure)
        return Card(
            "", row((headed(tr("Type"), self.type), 1), (self._owner, 1)), self.figures, self._stand_in
        )

    def refresh_own(self) -> None:
        entry = ship_of(self.sheet).entry
        others = (
            e for e in self.rules.content.ships if bool(e.hd) == bool(entry.hd) and e.name != entry.name
        )
        self.type.offer({each: each.name for each in (entry, *others)})
        self.type.show_value(entry)
        self.figures.show_entry(entry)
        self._stand_in.setText(tr("This type's figures are stand-ins."))
        self._stand_in.setVisible(entry.stand_in)
        self._show_dock()

    def _show_dock(self) -> None:
        ship = ship_of(self.sheet)
        self._dock.setVisible(ship.ship_die < ship.entry.ship_die)
        chance = percent(harm.dock_check(self.intelligence.value()).odds()["pass"])
        odds = if_odds(self.rules, f" ({chance})")
        self._dock_odds.setText(
            tr("A day and a passed INT test{} restore a size of the Ship die.").format(odds)
        )

    def _repair(self) -> None:
        self.intelligence.interpretText()
        rule = partial(harm.repair_in_dock, intelligence=self.intelligence.value())
        self.host.run_rule(_RULES, tr("A day in dock"), rule)

    def _set_figure(self, field: str, value: int) -> None:
        def change(sheet: Sheet) -> Sheet:
            return shipyard.with_entry(sheet, with_fields(ship_of(sheet).entry, {field: value}))

        self.host.edit(tr("Ship's figures"), change)


class SheetOrShip(WestSectorSheet):
    """A character's or foe's sheet, whose cards give way to a ship's when it is shown one."""

    def __init__(self, host: SheetHost[Sheet], game: Game[Sheet, Content]) -> None:
        super().__init__(host, game)
        self.ship: ShipSheet | None = None  # built on first use
        self._person = holder(super().columns())
        self._pages = column(self._person)
        self.setLayout(self._pages)

    def columns(self) -> CardColumns:
        return self.ship.columns() if self.ship and self.sheet.ship else super().columns()

    def refresh(self) -> None:
        if self.sheet.ship and self.ship is None:
            self.ship = ShipSheet(self.host, self.game, outline.GROUPS)
            self._pages.addWidget(self.ship)
        self._person.setVisible(self.sheet.ship is None)
        if self.ship:
            self.ship.setVisible(self.sheet.ship is not None)
        if self.ship and self.sheet.ship:
            self.ship.display(self.sheet, self.rules)
        else:
            super().refresh()
