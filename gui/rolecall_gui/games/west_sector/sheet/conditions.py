"""The Conditions card: status effects, the results of being Out of Action, and lasting injuries."""

from rolecall.errors import RolecallError
from rolecall.gamekit.conditions import with_condition
from rolecall.games.west_sector import outline
from rolecall.games.west_sector.content import Content
from rolecall.games.west_sector.sheet import Sheet
from rolecall.structs import replace
from rolecall_gui.games.sheet.view import SheetView
from rolecall_gui.games.west_sector.controls import EffectForm
from rolecall_gui.widgets.controls import button, label
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.layout import Card, holder, row
from rolecall_gui.widgets.text import tr


def conditions_card(view: SheetView[Sheet, Content]) -> Card:
    marks = row(
        view.control(outline.DAZED),
        view.control(outline.CRACKED_BONES),
        None,
        label(tr("Out of Action this mission"), "muted"),
        view.control(outline.FALLS),
    )
    return Card(
        tr("Conditions"),
        view.table(outline.EFFECTS),
        view.table(outline.INJURIES),
        view.show_when(holder(marks), lambda sheet: sheet.is_character),
        tools=(
            button(tr("Add an effect"), lambda: _ask_effect(view), "link"),
            *view.adders(outline.INJURIES),
        ),
    )


def _ask_effect(view: SheetView[Sheet, Content]) -> None:
    form = EffectForm(view.rules.content)

    def add() -> None:
        if not form.value.name:
            raise RolecallError(tr("Name the effect."))
        view.host.edit(
            form.value.name, lambda sheet: replace(sheet, effects=with_condition(sheet.effects, form.value))
        )

    Form(view, tr("Add an effect"), tr("Add"), add, form, None).open()
    form.name.setFocus()
    if typed := form.name.lineEdit():
        typed.selectAll()
