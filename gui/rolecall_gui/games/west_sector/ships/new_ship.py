"""The form that makes a ship for the roster."""

from collections.abc import Sequence

from rolecall.gamekit.references import Reference
from rolecall.games.west_sector.content import Content
from rolecall.games.west_sector.sheet import Sheet
from rolecall.games.west_sector.ships import shipyard
from rolecall.games.west_sector.ships.sheet import CrewMember, Ship, ShipEntry
from rolecall.model import Kind
from rolecall.packs.rules import Rules
from rolecall.structs import with_fields
from rolecall_gui.games.vehicles import VehicleForm, Vehicles
from rolecall_gui.games.west_sector.ships.controls import ShipFigures, crew_table
from rolecall_gui.widgets.controls import DropDown, label
from rolecall_gui.widgets.layout import column, headed, holder, row
from rolecall_gui.widgets.painting import line_height
from rolecall_gui.widgets.tables.records import Records
from rolecall_gui.widgets.text import tr


class NewShipForm(VehicleForm):
    def __init__(self, rules: Rules[Content], people: Sequence[Reference]) -> None:
        super().__init__(rules, people)
        self._people = people
        types = rules.content.ships or (ShipEntry(name=tr("Ship")),)
        self.type = DropDown(tr("Type"), {each: _type_title(each) for each in types})
        self.owner = DropDown(
            tr("Owner"), {Reference(""): tr("The party")} | {each: each.name for each in people}
        )
        self.figures, self._stand_in = ShipFigures(), label(tr("These figures are stand-ins."), "muted")
        self.crew = crew_table(self._show_crew, lambda: (each.name for each in people), scrolls=True)
        self.crew.setFixedHeight(9 * line_height())
        self.recruit = DropDown(tr("Add to the crew"))
        self._owner, self._crew = (
            holder(headed(tr("Owner"), self.owner)),
            holder(headed(tr("Crew"), self.crew, self.recruit)),
        )
        self.type.changed.connect(self._take_type)
        self.figures.changed.connect(self._set_figure)
        self.recruit.changed.connect(self._add_member)
        top = row((headed(tr("Type"), self.type), 1), (self._owner, 1))
        self.setLayout(column(top, self.figures, self._stand_in, self._crew, gap=10))
        self._take_type()
        self._show_crew("", ())

    def kind(self) -> Kind:
        return "foe" if self._entry.hd else "pc"

    def sheet(self) -> Sheet:
        if self._entry.hd:
            return shipyard.new_ship(self._entry)
        sheet = shipyard.with_crew(shipyard.new_ship(self._entry), self.crew.records)
        return shipyard.with_ship(sheet, shipyard.ship_of(sheet).with_owner(self.owner.value))

    def _take_type(self) -> None:
        self._entry: ShipEntry = self.type.value
        self.figures.show_entry(self._entry)
        self._stand_in.setVisible(self._entry.stand_in)
        for part in (self._owner, self._crew):
            part.setVisible(not self._entry.hd)

    def _set_figure(self, field: str, value: int) -> None:
        self._entry = with_fields(self._entry, {field: value})

    def _add_member(self) -> None:
        if who := self.recruit.value:
            post = shipyard.vacant_post(Ship(self._entry, crew=self.crew.records))
            self._show_crew("", (*self.crew.records, CrewMember(who.name, post).held_by(who)))

    def _show_crew(self, _: str, crew: Records) -> None:
        self.crew.show_records(crew)
        ashore = (e for e in self._people if not any(each.who.is_to(e.character_id, e.name) for each in crew))
        self.recruit.offer({None: tr("Add someone…")} | {each: each.name for each in ashore})
        self.recruit.show_value(None)


class Starships(Vehicles):
    form = NewShipForm

    def noun(self) -> str:
        return tr("starship")

    def crew(self, sheet: Sheet) -> list[Reference] | None:
        return [each.who for each in sheet.ship.crew] if sheet.ship else None


def _type_title(entry: ShipEntry) -> str:
    return tr("{} (enemy)").format(entry.name) if entry.hd else entry.name
