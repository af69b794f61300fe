"""A ship's sheet, and the view that shows either that or a character's."""

from collections.abc import Callable
from functools import partial

from rolecall.gamekit.references import Reference
from rolecall.games.west_sector.content import Content
from rolecall.games.west_sector.sheet import Sheet
from rolecall.games.west_sector.ships import harm, shipyard
from rolecall.games.west_sector.ships.rules import ShipCombat
from rolecall.games.west_sector.ships.sheet import Ship
from rolecall.games.west_sector.ships.shipyard import ship_of
from rolecall.structs import with_fields
from rolecall.text import percent
from rolecall_gui.games.base import SheetHost, SheetView
from rolecall_gui.games.west_sector.controls import usage_die_choices
from rolecall_gui.games.west_sector.sheet.view import WestSectorSheet
from rolecall_gui.games.west_sector.ships.controls import ShipFigures, crew_table, unnamed_member
from rolecall_gui.widgets.card_columns import CardColumns
from rolecall_gui.widgets.controls import Choice, Field, Number, button, label
from rolecall_gui.widgets.layout import Card, column, headed, holder, row
from rolecall_gui.widgets.odds_bar import if_odds
from rolecall_gui.widgets.text import tr

_RULES = ShipCombat()


class ShipSheet(SheetView[Sheet, Content]):
    def __init__(self, host: SheetHost[Sheet]) -> None:
        super().__init__(host)
        self.crew = crew_table(host.records(lambda sheet, rows: shipyard.with_crew(sheet, rows)), tuple)
        about = tr("In a space battle, each takes their post. Anyone aboard may act as Mechanic.")
        add = button(tr("Add to the crew"), self._add_member, "link")
        self._crew = Card(tr("Crew"), self.crew, label(about, "muted", wrap=True), tools=(add,))
        self.set_cards(self._condition(), self._crew, self._design())

    def _condition(self) -> Card:
        self.ship_die, self.shield_die = Choice(tr("Ship die")), Choice(tr("Shield die"))
        self.ship_die.changed.connect(lambda: self._set(tr("Ship die"), ship_die=self.ship_die.value))
        self.shield_die.changed.connect(lambda: self._set(tr("Shield die"), shield_die=self.shield_die.value))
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
        self.type, self.figures = Choice(tr("Type")), ShipFigures()
        self.owner = Field(tr("Owner"), tr("The party"))
        self._owner, self._stand_in = holder(headed(tr("Owner"), self.owner)), label("", "muted", True)
        self.type.changed.connect(
            lambda: self.host.edit(tr("Type"), partial(shipyard.with_entry, entry=self.type.value))
        )
        self.owner.committed.connect(
            lambda name: self._edit(tr("Owner"), lambda ship: ship.with_owner(Reference(name)))
        )
        self.figures.changed.connect(self._set_figure)
        return Card(
            "", row((headed(tr("Type"), self.type), 1), (self._owner, 1)), self.figures, self._stand_in
        )

    def refresh(self) -> None:
        ship = ship_of(self.sheet)
        entry = ship.entry
        self.ship_die.offer(usage_die_choices(tr("Gone"), entry.ship_die))
        self.shield_die.offer(
            usage_die_choices(tr("Gone") if entry.shield_die else tr("None"), entry.shield_die)
        )
        self.ship_die.show_value(ship.ship_die)
        self.shield_die.show_value(ship.shield_die)
        others = (
            e for e in self.rules.content.ships if bool(e.hd) == bool(entry.hd) and e.name != entry.name
        )
        self.type.offer({each: each.name for each in (entry, *others)})
        self.type.show_value(entry)
        self.figures.show_entry(entry)
        self.owner.show_value(ship.owner)
        self._stand_in.setText(tr("This type's figures are stand-ins."))
        self._stand_in.setVisible(entry.stand_in)
        self._owner.setVisible(ship.is_crewed)
        self._crew.setVisible(ship.is_crewed or bool(ship.crew))
        self.crew.show_records(ship.crew)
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

    def _add_member(self) -> None:
        ship = ship_of(self.sheet)
        self.crew.append(unnamed_member(shipyard.vacant_post(ship), ship.crew))

    def _set(self, title: str, **fields: object) -> None:
        self._edit(title, lambda ship: with_fields(ship, fields))

    def _edit(self, title: str, change: Callable[[Ship], Ship]) -> None:
        self.host.edit(title, lambda sheet: shipyard.with_ship(sheet, change(ship_of(sheet))))

    def _set_figure(self, field: str, value: int) -> None:
        def change(sheet: Sheet) -> Sheet:
            return shipyard.with_entry(sheet, with_fields(ship_of(sheet).entry, {field: value}))

        self.host.edit(tr("Ship's figures"), change)


class SheetOrShip(WestSectorSheet):
    """A character's or foe's sheet, whose cards give way to a ship's when it is shown one."""

    def __init__(self, host: SheetHost[Sheet]) -> None:
        super().__init__(host)
        self.ship: ShipSheet | None = None  # built on first use
        self._person = holder(super().columns())
        self._pages = column(self._person)
        self.setLayout(self._pages)

    def columns(self) -> CardColumns:
        return self.ship.columns() if self.ship and self.sheet.ship else super().columns()

    def refresh(self) -> None:
        if self.sheet.ship and self.ship is None:
            self.ship = ShipSheet(self.host)
            self._pages.addWidget(self.ship)
        self._person.setVisible(self.sheet.ship is None)
        if self.ship:
            self.ship.setVisible(self.sheet.ship is not None)
        if self.ship and self.sheet.ship:
            self.ship.display(self.sheet, self.rules)
        else:
            super().refresh()
