"""Chooses a race, or two, and everything that goes with it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from rolecall.games.encounter_critical import creation
from rolecall.games.encounter_critical.content import SCORES, BodyForm, Content
from rolecall.games.encounter_critical.figures import shrinkable
from rolecall.games.encounter_critical.sheet import Sheet
from rolecall.structs import replace
from rolecall_gui.packs.entry_list import listed_entry
from rolecall_gui.widgets.controls import DropDown, check, label
from rolecall_gui.widgets.layout import Card, column, row
from rolecall_gui.widgets.picker import Picker
from rolecall_gui.widgets.text import caption, tooltip, tr


class RaceEditor(QWidget):
    """Edits a sheet's races, forms, half-human choices and approval. `revise` gets each new sheet."""

    def __init__(self, content: Content, revise: Callable[[Sheet], object]) -> None:
        super().__init__()
        self._content, self._revise, self._sheet = content, revise, Sheet()
        self.races, self.second = Picker(tr("Race")), DropDown(tr("Hybrid with"))
        self.races.changed.connect(self._pick_races)
        self.second.changed.connect(self._pick_races)
        self._forms = {form: check(caption(form.name), partial(self._toggle, form)) for form in content.forms}
        self.bonus, self.penalty = DropDown(tr("Bonus to shrink")), DropDown(tr("Penalty to shrink"))
        self.bonus.changed.connect(self._shrink)
        self.penalty.changed.connect(self._shrink)
        self._half = Card(
            tr("Half-human: each moves a point towards zero"), row((self.bonus, 1), (self.penalty, 1))
        )
        self.approved = check(tr("The JM approves"), self._approve)
        self._approval = Card(
            "", row((label(tr("Tell your JM first, who may change this race."), wrap=True), 1), self.approved)
        )
        hybrid_and_forms = Card(
            "", row(label(tr("Hybrid with")), (self.second, 1), *self._forms.values(), gap=10)
        )
        self.setLayout(column((self.races, 1), hybrid_and_forms, self._half, self._approval))
        self.setFocusProxy(self.races)

    def show_sheet(self, sheet: Sheet) -> None:
        self._sheet = sheet
        held = {race.name: race for race in sheet.races}
        races = list(({race.name: race for race in self._content.races} | held).values())
        first = sheet.races[0] if sheet.races else None
        entries = [
            listed_entry(
                race, ", ".join(filter(None, (race.does, tr("ask the JM") if race.needs_approval else "")))
            )
            for race in races
        ]
        self.races.offer(entries, first, first=False)
        self.second.offer({None: tr("No other race")} | {race: race.name for race in races if race != first})
        self.second.show_value(sheet.races[1] if len(sheet.races) > 1 else None)
        self.second.setEnabled(first is not None)
        for form, box in self._forms.items():
            reason = creation.form_forbidden(sheet, form)
            box.setChecked(any(each.name == form.name for each in sheet.forms))
            box.setEnabled(not reason)
            box.setToolTip(tooltip(reason or f"{form.does}\n{form.text}"))
        bonuses, penalties = shrinkable(sheet)
        self._half.setVisible(bool(bonuses or penalties))
        for choice, codes, chosen in (
            (self.bonus, bonuses, sheet.shrunk_bonus),
            (self.penalty, penalties, sheet.shrunk_penalty),
        ):
            prompt = choice.accessibleName() + "…" if codes else tr("None to shrink")
            choice.offer({"": prompt} | {code: SCORES[code] for code in codes})
            choice.show_value(chosen)
            choice.setEnabled(bool(codes))
        self._approval.setVisible(any(race.needs_approval for race in sheet.races))
        self.approved.setChecked(sheet.approved)

    def _pick_races(self) -> None:
        races = dict.fromkeys(race for race in (self.races.value, self.second.value) if race)
        self._revise(creation.set_races(self._sheet, list(races)))

    def _toggle(self, form: BodyForm) -> None:
        others = [each for each in self._sheet.forms if each.name != form.name]
        self._revise(
            creation.set_forms(self._sheet, [*others, form] if self._forms[form].isChecked() else others)
        )

    def _shrink(self) -> None:
        self._revise(creation.set_half_human(self._sheet, self.bonus.value, self.penalty.value))

    def _approve(self) -> None:
        self._revise(replace(self._sheet, approved=self.approved.isChecked()))
