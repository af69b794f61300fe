"""The abilities on a sheet of any game, on screen."""

from functools import partial

from rolecall.fight.state import Combatant
from rolecall.gamekit import sheet_abilities
from rolecall.gamekit.abilities import AbilityEntry, Usable, ability_words
from rolecall.gamekit.combat import AnyGameCombat
from rolecall.structs import replace
from rolecall_gui.games.common.ability_form import AbilityEditor
from rolecall_gui.games.sheet.shown import AnyShownSheet
from rolecall_gui.widgets.controls import button
from rolecall_gui.widgets.layout import Card
from rolecall_gui.widgets.tables.columns import ButtonColumn, Column, NumberColumn
from rolecall_gui.widgets.tables.records import Records, RecordTable
from rolecall_gui.widgets.text import tooltip, tr


def _left_words(held: Usable) -> str:
    if held.left is None:
        return "–"
    return f"{held.left}/{held.entry.uses}" if held.entry.uses else str(held.left)


class AbilityList(Card):
    """A card of the sheet's abilities, to edit. With none, it is only its heading."""

    def __init__(self, view: AnyShownSheet) -> None:
        add = button(tr("Add an ability"), lambda: self._open(None), "link")
        super().__init__(tr("Abilities"), tools=(add,))
        self._view = view
        columns = [
            Column(tr("Ability"), "entry.name", bold=True, detail=self._words, tooltip=self._explain),
            NumberColumn(
                tr("Left"),
                lambda held: held.left or 0,
                54,
                lambda held, n: replace(held, left=n),
                _left_words,
                high=99,
            ),
            ButtonColumn(tr("Edit"), lambda _: tr("Edit"), 38, press=self._edit, icon="pencil"),
        ]
        self.table = RecordTable(tr("Abilities"), columns, self._table_edited)
        self.body.addWidget(self.table)

    def refresh(self) -> None:
        self._combat: AnyGameCombat = self._view.game.combat(self._view.rules)
        held = sheet_abilities.listed_abilities(self._combat, self._view.sheet)
        self.table.show_records(held)
        self.table.setVisible(bool(held))

    def _words(self, held: Usable) -> str:
        return ability_words(held.entry, self._combat.has_distances)

    def _explain(self, held: Usable) -> str:
        is_own = sheet_abilities.own_ability(self._view.sheet, held.entry.name)
        origin = "" if is_own else tr("The pack gives it with the feature or item of this name.")
        lines = (
            held.entry.name,
            self._words(held),
            held.entry.text,
            origin,
            tr("A stand-in.") if held.entry.stand_in else "",
        )
        return tooltip("\n".join(filter(None, lines)))

    def _table_edited(self, label: str, rows: Records) -> None:
        """Stores the one row that was removed, or whose uses were changed."""
        (old,) = (each for each in self.table.records if each not in rows)
        if new := next((each for each in rows if each.entry == old.entry), None):
            self._view.host.edit(
                label, lambda sheet: sheet_abilities.with_uses_left(sheet, new.entry, new.left)
            )
        else:
            self._view.host.edit(label, lambda sheet: sheet_abilities.without_ability(sheet, old.entry.name))

    def _edit(self, place: int) -> None:
        self._open(sheet_abilities.for_editing(self._combat, self._view.sheet, self.table.records[place]))

    def _open(self, old: AbilityEntry | None) -> None:
        view, combat = self._view, self._combat

        def save(new: AbilityEntry) -> None:
            change = partial(sheet_abilities.with_ability, entry=new, replacing=old.name if old else "")
            change(view.sheet)  # a refusal must come while the form is still open
            view.host.edit((tr("Edit {}") if old else tr("Add {}")).format(new.name), change)

        owner = Combatant(id=1, name="", side="", sheet=view.sheet, status=combat.status_type())
        tests = combat.tests_for(owner) or combat.ending_tests  # a foe with no scores is tested against
        AbilityEditor(self, combat, tests, old, save).open()
