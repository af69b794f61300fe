"""The Conditions card: status effects, the results of being Out of Action, and lasting injuries."""

from rolecall.errors import RolecallError
from rolecall.gamekit.conditions import with_condition
from rolecall.games.west_sector.content import Content
from rolecall.games.west_sector.description import ending
from rolecall.games.west_sector.sheet import Effect, Injury, Sheet
from rolecall.structs import replace
from rolecall.text import signed
from rolecall_gui.games.base import SheetView
from rolecall_gui.games.west_sector.controls import EffectForm
from rolecall_gui.widgets.columns import Column, TextColumn
from rolecall_gui.widgets.controls import Number, button, check, label
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.layout import Card, fill, holder, row
from rolecall_gui.widgets.records import RecordTable
from rolecall_gui.widgets.text import tooltip, tr


def _what_it_does(effect: Effect) -> str:
    modifier = tr("{} to tests").format(signed(effect.entry.modifier)) if effect.entry.modifier else ""
    return ". ".join(filter(None, (modifier, effect.entry.text)))


class Conditions(Card):
    def __init__(self, view: SheetView[Sheet, Content]) -> None:
        add_injury = button(tr("Add an injury"), lambda: self.injuries.append(Injury(tr("Injury"))), "link")
        super().__init__(
            tr("Conditions"), tools=(button(tr("Add an effect"), self._add_effect, "link"), add_injury)
        )
        self._view = view
        host = self._host = view.host
        columns = [
            Column(tr("Effect"), "name", 130, bold=True),
            Column(tr("What it does"), _what_it_does),
            Column(tr("Lasts"), lambda each: ending(each, view.sheet), 150),
        ]
        self.effects = RecordTable(
            tr("Effects"),
            columns,
            host.records(lambda sheet, rows: replace(sheet, effects=rows)),
            tr("No status effects."),
        )
        self.injuries = RecordTable(
            tr("Injuries"),
            [TextColumn(tr("Lasting injury"), "name")],
            host.records(lambda sheet, rows: replace(sheet, injuries=rows)),
        )
        self.falls = Number(tr("Times Out of Action"), 0, 99)
        self.falls.changed.connect(
            host.setter(tr("Times Out of Action"), lambda sheet, falls: replace(sheet, falls=falls))
        )
        self.dazed = check(
            tr("Dazed"),
            lambda: host.edit(tr("Dazed"), lambda sheet: replace(sheet, dazed=self.dazed.isChecked())),
        )
        self.dazed.setToolTip(tooltip(tr("Disadvantage on every test, for half an hour.")))
        self.cracked = check(
            tr("Cracked bones"),
            lambda: host.edit(
                tr("Cracked bones"), lambda sheet: replace(sheet, cracked_bones=self.cracked.isChecked())
            ),
        )
        self.cracked.setToolTip(tooltip(tr("Disadvantage on STR, DEX and CON tests until the mission ends.")))
        self._marks = holder(
            row(self.dazed, self.cracked, None, label(tr("Out of Action this mission"), "muted"), self.falls)
        )
        fill(self.body, self.effects, self.injuries, self._marks)

    def show_sheet(self, sheet: Sheet) -> None:
        self.effects.show_records(sheet.effects)
        self.injuries.show_records(sheet.injuries)
        self.injuries.setVisible(bool(sheet.injuries))
        self._marks.setVisible(sheet.is_character)
        self.falls.show_value(sheet.falls)
        self.dazed.setChecked(sheet.dazed)
        self.cracked.setChecked(sheet.cracked_bones)

    def _add_effect(self) -> None:
        form = EffectForm(self._view.rules.content)

        def add() -> None:
            if not form.value.name:
                raise RolecallError(tr("Name the effect."))
            self._host.edit(
                form.value.name,
                lambda sheet: replace(sheet, effects=with_condition(sheet.effects, form.value)),
            )

        Form(self, tr("Add an effect"), tr("Add"), add, form, None).open()
        form.name.setFocus()
        if typed := form.name.lineEdit():
            typed.selectAll()
