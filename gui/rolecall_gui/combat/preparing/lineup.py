"""Picks who joins a fight: from the roster, from the bestiary, or made up on the spot."""

from collections.abc import Collection, Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from rolecall.errors import RolecallError
from rolecall.fight.actions import Entrant
from rolecall.fight.arrivals import LATEST_ROUND, Arrival, arriving, entrants_in
from rolecall.fight.state import MAX_COMBATANTS
from rolecall.fight.steps import Wave
from rolecall.gamekit.game import AnyGame
from rolecall.gamekit.references import Reference
from rolecall.library import characters, house_rules, roster
from rolecall.model import KINDS, STATES, Character
from rolecall.packs.rules import AnyRules
from rolecall.structs import replace
from rolecall.text import fold, listed, matches
from rolecall_gui.games.registry import game_ui
from rolecall_gui.widgets.controls import DropDown, Field, Number, button, label, search_field
from rolecall_gui.widgets.drafts import fill_controls, from_plain, read_controls, to_plain
from rolecall_gui.widgets.layout import Card, column, headed, holder, row
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.picker import Picker, PickerItem
from rolecall_gui.widgets.tables.columns import Column, NumberColumn, TextColumn
from rolecall_gui.widgets.tables.records import Records, RecordTable
from rolecall_gui.widgets.text import tr
from rolecall_gui.workspace import Workspace


def _arrival_words(arrival: Arrival) -> str:
    return tr("Round {}").format(arrival.round) if arrival.round else tr("Start")


class Lineup(QWidget):
    """The sources of combatants, beside a table of those picked. `present` are ids that can't be picked.

    With `waves`, a button reveals the controls for reinforcements who arrive in a later round.
    """

    changed = Signal()

    def __init__(
        self,
        workspace: Workspace,
        campaign_id: str,
        game: AnyGame,
        rules: AnyRules,
        present: Collection[str | None] = (),
        sides: Sequence[str] = (),
        waves: bool = False,
    ) -> None:
        super().__init__()
        self._workspace, self._game, self._present = workspace, game, present
        self._sides = [tr("Party"), tr("Foes"), *sides]
        self._campaign_id, self._beasts = campaign_id, dict(game.bestiary(rules))
        self._load()
        self._lacking: dict[str, str] = {}  # those who were picked but have no sheet for this game, by id
        self.lacking = label(wrap=True)
        offer = row((self.lacking, 1), button(tr("Roll a sheet"), self._roll_sheets, icon="dice"))
        self._offer = Card("", offer, look="callout")

        self.search = search_field(tr("Search"))
        self.search.textChanged.connect(self._refresh)
        self.roster = Picker(tr("Roster"), empty=tr("Nobody else to add. Try a quick foe."))
        self.bestiary = Picker(tr("Bestiary"), empty=tr("No foe matches."))
        self.foe_name, self.foe_count = Field(tr("Foe's name")), Number(tr("How many"), 1, MAX_COMBATANTS, 1)
        self.search.take_enter(self._add)
        self.foe_form = game_ui(game).foe_form(rules)
        self.sources = QTabWidget()
        self.sources.tabBar().setAccessibleName(tr("Where from"))
        self.sources.currentChanged.connect(self._source_changed)
        for picker in (self.roster, self.bestiary) if self._beasts else (self.roster,):
            picker.setSelectionMode(Picker.SelectionMode.ExtendedSelection)
            picker.chosen.connect(self._add)
            self.sources.addTab(holder(column(picker)), picker.accessibleName())
        named = row((headed(tr("Name"), self.foe_name), 1), headed(tr("How many"), self.foe_count))
        self.sources.addTab(holder(column(named, self.foe_form, None, margin=8, gap=12)), tr("Quick foe"))
        for place in range(self.sources.count() - 1):
            if (page := self.sources.widget(place)) and (layout := page.layout()):
                layout.setContentsMargins(0, 8, 0, 0)
        self.side = DropDown(tr("Side to join"))
        self.round = Number(tr("Round of arrival"), 0, LATEST_ROUND)
        self.round.setPrefix(tr("In round "))
        self.round.setSpecialValueText(tr("At the start"))
        self._timing = holder(row(label(tr("Arriving")), (self.round, 1)))
        hint = tr("Those whom you add next arrive in a later round")
        self._add_wave = button(tr("Add a wave"), self._begin_wave, "link", hint=hint)

        columns = [
            Column(tr("Name"), "name", bold=True, detail=lambda each: game.headline(each.sheet)),
            TextColumn(tr("Side"), "side", 64, suggestions=self._known_sides),
            NumberColumn(
                tr("Copies"),
                "count",
                58,
                shown=lambda each: "" if each.character_id else str(each.count),
                low=1,
                high=lambda each: 1 if each.character_id else MAX_COMBATANTS,
            ),
            NumberColumn(tr("Arrives"), "round", 70, shown=_arrival_words, high=LATEST_ROUND),
        ]
        self._round_column = len(columns) - 1
        self.table = RecordTable(
            tr("Line-up"), columns, self._set, tr("Add someone from the left."), scrolls=True
        )
        adding = row(label(tr("Side")), (self.side, 1), button(tr("&Add"), self._add, icon="add"))
        picking = column((self.sources, 1), self.search, self._timing, adding)
        card = Card(tr("Line-up"), self.table, tools=(self._add_wave,))
        self.picked = column((card, 1), self._offer)  # the right-hand column, which an owner may add to
        self.setLayout(row((picking, 5), (self.picked, 6), gap=14))
        self._add_wave.setVisible(waves)
        self._show_timing(False)
        self._refresh()

    @property
    def arrivals(self) -> tuple[Arrival, ...]:
        """Everyone in the table, whenever they arrive."""
        return self.table.records

    @property
    def entrants(self) -> tuple[Entrant, ...]:
        """Those who are there from the start."""
        return entrants_in(self.arrivals)

    def add_characters(self, ids: Sequence[str], vehicles: bool = True) -> None:
        """Adds roster characters. A vehicle brings its crew or, without `vehicles`, is left out."""
        picked = characters.get_many(self._workspace.library, ids)
        self._lacking |= {each.id: each.name for each in picked if self._game.id not in each.sheets}
        added = [self._entrant(each) for each in picked if self._game.id in each.sheets]
        crews = [game_ui(self._game).crew_of(each.sheet) for each in added]
        if not vehicles:
            added = [each for each, crew in zip(added, crews, strict=True) if crew is None]
        else:
            for vehicle, crew in list(zip(added, crews, strict=True)):
                added += self._crew(crew, vehicle.side, added) if crew else []
        self._join(added)

    def _crew(self, crew: Sequence[Reference], side: str, added: Sequence[Entrant]) -> list[Entrant]:
        """Returns those of a crew who are in the roster, and are not in the fight yet."""
        taken = {*self._present, *(each.character_id for each in (*self.arrivals, *added))}
        able = (each for each in self.rows if each.kind != "foe" and each.state == "active")
        ids = [
            e.id
            for e in able
            if e.id not in taken
            and self._game.id in e.games
            and any(member.is_to(e.id, e.name) for member in crew)
        ]
        return [
            replace(self._entrant(each), side=side)
            for each in characters.get_many(self._workspace.library, ids)
        ]

    def set_arrivals(self, arrivals: Sequence[Arrival]) -> None:
        self._set("", tuple(arrivals))
        if any(each.round for each in arrivals):
            self._show_timing(True)

    def draft(self) -> dict[str, Any]:
        """Returns who was picked, without the sheets of the roster's characters, and any quick foe."""
        picked = [replace(each, sheet=None) if each.character_id else each for each in self.arrivals]
        return {
            "picked": to_plain(picked),
            "foe": [self.foe_name.text(), self.foe_count.value(), read_controls(self.foe_form)],
        }

    def show_draft(self, draft: dict[str, Any]) -> None:
        """The roster's characters come back as they now are. Those who are dead or gone are left out."""
        picked = from_plain(draft["picked"], list[Arrival])
        able = {each.id for each in self.rows if each.state != "dead" and self._game.id in each.games}
        ids = able.difference(self._present) & {each.character_id for each in picked}
        found = {each.id: each for each in characters.get_many(self._workspace.library, list(ids))}
        arrivals = []
        for each in picked:
            if not each.character_id:
                arrivals.append(replace(each, sheet=from_plain(each.sheet, self._game.sheet_type)))
            elif own := found.get(each.character_id):
                sheet = own.sheets[self._game.id]
                arrivals.append(replace(each, name=own.name, sheet=sheet, portrait_id=own.portrait_id))
        self.set_arrivals(arrivals)
        name, count, figures = draft["foe"]
        self.foe_name.setText(name)
        self.foe_count.setValue(count)
        fill_controls(self.foe_form, figures)
        if name:
            self.sources.setCurrentIndex(self.sources.count() - 1)
            self.search.hide()

    def _show_timing(self, shown: bool) -> None:
        self._timing.setVisible(shown)
        self.table.setColumnHidden(self._round_column, not shown)

    def _begin_wave(self) -> None:
        self._show_timing(True)
        self.round.setValue(max([1, *(each.round for each in self.arrivals)]) + 1)
        self.round.setFocus()
        self.round.selectAll()

    def _load(self) -> None:
        self.rows = roster.rows(self._workspace.library, self._campaign_id)
        self.rows.sort(
            key=lambda each: (each.state != "active", list(KINDS).index(each.kind), each.sort_name)
        )

    def _roll_sheets(self) -> None:
        with reporting(self):
            ids, workspace = list(self._lacking), self._workspace
            house_rules.roll_sheets(workspace.library, self._campaign_id, ids, self._game.id, workspace.dice)
            self._lacking = {}
            self._load()
            self.add_characters(ids)

    def _entrant(self, character: Character) -> Entrant:
        side = self.side.value or self._sides[character.kind != "pc"]
        own_id = None if character.kind == "foe" else character.id
        return Entrant(
            character.name,
            side,
            character.sheets[self._game.id],
            own_id,
            character.portrait_id,
            1,
            character.kind == "pc",
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Makes Enter in any field of a quick foe add that foe, where it would start the fight."""
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if (
            is_enter
            and self._quick()
            and (focused := self.focusWidget())
            and self.sources.isAncestorOf(focused)
        ):
            self._add()
        else:
            super().keyPressEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        if not (event.spontaneous() or self.roster.entries or self.sources.currentIndex()):
            self.sources.setCurrentIndex(1)  # the roster has nobody more to offer

    def _source_changed(self) -> None:
        if self.isVisible():
            self.search.setVisible(not self._quick())

    def _quick(self) -> bool:
        return self.sources.currentIndex() == self.sources.count() - 1

    def _add(self) -> None:
        side = self.side.value or self._sides[1]
        with reporting(self):
            if self._quick():
                if not self.foe_name.value:
                    raise RolecallError(tr("A foe needs a name."))
                self.add_quick_foe()
            elif self.sources.currentIndex() == 0:
                self.add_characters(self.roster.values)
            else:
                self._join([Entrant(name, side, self._beasts[name]) for name in self.bestiary.values])

    def add_quick_foe(self) -> None:
        """Adds the foe in the Quick foe tab, if one is named. Owners call it before they submit, too."""
        if self._quick() and (name := self.foe_name.value):
            side = self.side.value or self._sides[1]
            sheet = self._game.quick_foe(self.foe_form.sheet(name))
            self._join([Entrant(name, side, sheet, count=self.foe_count.value())])
            self.foe_name.clear()

    def _join(self, added: Sequence[Entrant]) -> None:
        self.round.interpretText()
        entrants = list(self.arrivals)
        for new in arriving((), [Wave(self.round.value(), tuple(added))]):
            for place, old in enumerate(entrants):
                if not new.character_id and replace(old, count=new.count) == new:
                    entrants[place] = replace(old, count=old.count + new.count)
                    break
            else:
                entrants.append(new)
        self._set("", tuple(entrants))

    def _set(self, _: str, entrants: Records) -> None:
        self.table.show_records(entrants)
        self._refresh()
        self.changed.emit()

    def _known_sides(self) -> list[str]:
        return list(dict.fromkeys([*self._sides, *(each.side for each in self.arrivals)]))

    def _refresh(self) -> None:
        taken, query = {*self._present, *(each.character_id for each in self.arrivals)}, self.search.text()
        self._offer.setVisible(bool(self._lacking))
        self.lacking.setText(tr("No {} sheet: {}.").format(self._game.title, listed(self._lacking.values())))
        self.side.offer({"": tr("Party for PCs, else Foes")} | {side: side for side in self._known_sides()})
        self.roster.offer(
            [
                PickerItem(
                    each.id,
                    each.name,
                    each.headline if self._game.id in each.games else tr("No sheet for this game yet"),
                    tr(KINDS[each.kind]) if each.state == "active" else tr(STATES[each.state]),
                    dim=each.state != "active",
                    picture=self._workspace.thumbnail(each.portrait_id, each.name),
                )
                for each in self.rows
                if each.id not in taken and matches(query, each.search_text)
            ]
        )
        beasts = [PickerItem(name, name, self._game.headline(sheet)) for name, sheet in self._beasts.items()]
        self.bestiary.offer([each for each in beasts if matches(query, fold(f"{each.text} {each.detail}"))])
