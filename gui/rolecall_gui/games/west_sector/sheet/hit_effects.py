"""The effects that a sheet's weapons leave on a hit."""

from rolecall.errors import RolecallError
from rolecall.games.west_sector.content import ATTRIBUTES, Content
from rolecall.games.west_sector.sheet import Sheet, Weapon, inflicted
from rolecall.structs import replace
from rolecall_gui.games.sheet.view import SheetView
from rolecall_gui.widgets.controls import DropDown, Field, button, suggest
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.layout import headed, row
from rolecall_gui.widgets.tables.columns import ChoiceColumn, Column, TextColumn
from rolecall_gui.widgets.tables.records import Records, RecordTable
from rolecall_gui.widgets.text import tr


def _lasts(test: str) -> str:
    return tr("Until a {} test").format(test) if test else tr("For one turn")


def _endings() -> dict[str, str]:
    return {test: _lasts(test) for test in ("", *ATTRIBUTES)}


class HitEffects(RecordTable):
    """A table of the weapons that leave an effect, hidden if there are none. Place its `add` button too."""

    def __init__(self, view: SheetView[Sheet, Content]) -> None:
        self._view = view
        columns = [
            Column(tr("A hit with"), "name"),
            TextColumn(
                tr("Leaves"), "entry.inflicts", write=self._leaving, bold=True, suggestions=self._names
            ),
            ChoiceColumn(tr("Lasts"), "entry.until", 140, shown=self._duration, choices=_endings),
        ]
        super().__init__(tr("Effects on a hit"), columns, self._store)
        self.add = button(tr("Add an effect on a hit"), self._ask, "link")

    def show_sheet(self, sheet: Sheet) -> None:
        self.show_records([each for each in sheet.weapons if each.entry.inflicts])
        self.setVisible(bool(self.records))
        self.add.setVisible(len(self.records) < len(sheet.weapons))

    def _names(self) -> list[str]:
        return [each.name for each in self._view.rules.content.conditions]

    def _duration(self, weapon: Weapon) -> str:
        effect = inflicted(weapon.entry, self._view.rules.content)
        return _lasts(effect.test if effect else "")

    def _leaving(self, weapon: Weapon, name: str) -> Weapon:
        """Returns the weapon with that effect, in the pack's spelling if the pack has it."""
        return replace(
            weapon, entry=replace(weapon.entry, inflicts=self._view.rules.content.condition(name).name)
        )

    def _store(self, label: str, rows: Records) -> None:
        """Gives each weapon the effect in its row. One whose row was removed loses its effect."""
        effects = {each.name: (each.entry.inflicts, each.entry.until) for each in rows}

        def with_effect(weapon: Weapon) -> Weapon:
            name, until = effects.get(weapon.name, ("", ""))
            return replace(weapon, entry=replace(weapon.entry, inflicts=name, until=until if name else ""))

        self._view.host.edit(
            label, lambda sheet: replace(sheet, weapons=tuple(map(with_effect, sheet.weapons)))
        )

    def _ask(self) -> None:
        plain = {each.name: each for each in self._view.sheet.weapons if not each.entry.inflicts}
        weapon, until = (
            DropDown(tr("A hit with"), {name: name for name in plain}),
            DropDown(tr("Lasts"), _endings()),
        )
        name = Field(tr("Leaves"), tr("Such as Stunned"))
        suggest(name, self._names())

        def add() -> None:
            if not name.value:
                raise RolecallError(tr("Name the effect."))
            new = self._leaving(plain[weapon.value], name.value)
            self.append(replace(new, entry=replace(new.entry, until=until.value)), edit=False)

        fields = row(*((headed(each.accessibleName(), each), 1) for each in (weapon, name, until)))
        Form(self, self.add.text(), tr("Add"), add, fields).open()
        name.setFocus()
