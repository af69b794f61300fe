"""The lists on a sheet: classes, mutations and gear."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rolecall.errors import RuleError
from rolecall.figures import Figure
from rolecall.gamekit.abilities import AbilityEntry
from rolecall.games.encounter_critical import creation, downtime, spells
from rolecall.games.encounter_critical.content import CharacterClass, Content, Item, Mutation
from rolecall.games.encounter_critical.figures import xp
from rolecall.games.encounter_critical.sheet import Career, Mutated, Sheet
from rolecall.structs import replace
from rolecall_gui.games.base import SheetView
from rolecall_gui.games.common.roll_dialog import RollDialog
from rolecall_gui.games.encounter_critical.wording import entry_figures
from rolecall_gui.packs.catalogue import ask_entry
from rolecall_gui.widgets.balance import BalanceField
from rolecall_gui.widgets.columns import ButtonColumn, CheckColumn, Column, NumberColumn, TextColumn
from rolecall_gui.widgets.controls import Choice, Number, button, check, label
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.layout import Card, row
from rolecall_gui.widgets.records import RecordTable
from rolecall_gui.widgets.text import breakdown, tooltip, tr


def _about(held: Any) -> str:
    entry = held.entry
    return tooltip(
        "\n".join(filter(None, (entry.name, entry.does, entry.text, tr("A stand-in.") * entry.stand_in)))
    )


class SheetLists:
    """Builds and fills the `cards` of a sheet's gear, classes and mutations."""

    def __init__(self, view: SheetView[Sheet, Content]) -> None:
        self._view, self._host = view, view.host
        self.cards = self._gear(), self._classes(), self._mutations()

    def start_level_up(self) -> None:
        """Opens the level-up of the first class that has earned one."""
        reasons = [self._not_yet(career) for career in self._view.sheet.classes]
        if all(reasons):
            raise RuleError(" ".join(reasons) or tr("They have no class to gain a level in."))
        self._level_up(reasons.index(""))

    def _classes(self) -> Card:
        columns = [
            Column(
                tr("Class"),
                "name",
                bold=True,
                detail=lambda each: tr("Deed: {}").format(each.entry.deed),
                tooltip=lambda each: tooltip(f"{each.entry.text}\n{each.entry.deed}"),
            ),
            NumberColumn(tr("Level"), "level", 44, low=1, high=99),
            NumberColumn(
                tr("XP"),
                lambda each: self._xp(each).value,
                64,
                lambda each, total: replace(each, xp=each.xp + total - self._xp(each).value),
                tooltip=lambda each: breakdown(tr("XP"), self._xp(each)),
                bold=True,
                high=9_999_999,
            ),
            Column(tr("Next at"), lambda each: each.entry.xp_for(each.level + 1), 60, centred=True),
            CheckColumn(tr("Deed"), "deed", 44),
            ButtonColumn(
                "",
                lambda each: "" if self._not_yet(each) else tr("Level up"),
                72,
                tooltip=lambda each: tooltip(self._not_yet(each)),
                press=self._level_up,
            ),
        ]
        self.classes = RecordTable(
            tr("Classes"),
            columns,
            self._host.records(lambda sheet, rows: replace(sheet, classes=rows)),
            tr("No class."),
        )
        self._award = button(tr("Award XP…"), self._ask_award, "link")
        self._learn = button(tr("Learn a spell…"), self._ask_spell, "link")
        self._add_class = button(tr("Add a class"), self._ask_class, "link")
        return Card(tr("Classes"), self.classes, tools=(self._learn, self._award, self._add_class))

    def _mutations(self) -> Card:
        columns = [
            Column(
                tr("Mutation"),
                "name",
                bold=True,
                detail=lambda each: each.entry.does or each.entry.text,
                tooltip=_about,
            ),
            Column(tr("Chart and roll"), "origin", 160),
            CheckColumn(tr("Granted"), "granted", 60),
            TextColumn(tr("Note"), "note", 90, placeholder="…"),
        ]
        self.mutations = RecordTable(
            tr("Mutations"),
            columns,
            self._host.records(lambda sheet, rows: replace(sheet, mutations=rows)),
            tr("None, so far."),
        )
        self.expanded = check(
            tr("Expanded chart"),
            lambda: self._host.edit(
                tr("Mutation charts"), lambda sheet: replace(sheet, expanded=self.expanded.isChecked())
            ),
        )
        tools = (
            self.expanded,
            button(tr("Roll a mutation"), self._mutate, "link"),
            button(tr("Choose one"), self._ask_mutation, "link"),
        )
        return Card(tr("Mutations"), self.mutations, tools=tools)

    def _gear(self) -> Card:
        columns = [
            TextColumn(
                tr("Item"),
                "entry.name",
                bold=True,
                detail=lambda each: each.entry.does or each.entry.text,
                tooltip=_about,
            ),
            NumberColumn(tr("Count"), "count", 48, low=1),
            CheckColumn(tr("In use"), "in_use", 50),
            TextColumn(tr("Note"), "note", 90, placeholder="…"),
            ButtonColumn("", lambda each: tr("Sell") if each.entry.price else "", 46, press=self._sell),
        ]
        self.gear = RecordTable(
            tr("Gear"),
            columns,
            self._host.records(lambda sheet, rows: replace(sheet, gear=rows)),
            tr("Nothing but ambition."),
        )
        self.credits = BalanceField(tr("Gold Credits"), -999_999, 99_999_999)
        self.credits.changed.connect(
            lambda credits: self._host.edit(tr("Gold Credits"), lambda sheet: replace(sheet, credits=credits))
        )
        buy = button(tr("Buy…"), partial(self._ask_item, tr("Buy"), creation.buy), "link")
        find = button(tr("Add for free…"), partial(self._ask_item, tr("Add for free"), creation.give), "link")
        return Card(
            tr("Gear"), self.gear, tools=(label(tr("Gold Credits"), "muted"), self.credits, buy, find)
        )

    def show_sheet(self, sheet: Sheet) -> None:
        self.classes.show_records(sheet.classes)
        self.mutations.show_records(sheet.mutations)
        self.gear.show_records(sheet.gear)
        self.expanded.setChecked(sheet.expanded)
        self.credits.show_value(sheet.credits)
        self._learn.setVisible(bool(spells.missing_spells(sheet, self._view.rules.content)))
        self._award.setEnabled(bool(sheet.classes))
        self._add_class.setEnabled(len(sheet.classes) < 2)

    def _xp(self, career: Career) -> Figure:
        return xp(self._view.sheet, career)

    def _not_yet(self, career: Career) -> str:
        return downtime.level_forbidden(self._view.sheet, career)

    def _level_up(self, place: int) -> None:
        career = self._view.sheet.classes[place]
        title = tr("{} level {}").format(career.name, career.level + 1)
        lead = tr("It adds a roll of the d{} hit die, and the class's skill bonuses.").format(
            career.entry.hit_die
        )
        RollDialog(
            self._view, title, lead, lambda sheet, dice: downtime.level_up(sheet, career.name, dice)
        ).open()

    def _ask_award(self) -> None:
        amount, classes = Number(tr("XP to award"), -999_999, 999_999, 100), self._view.sheet.classes
        to = Choice(
            tr("To which class"), {"": tr("Split evenly")} | {each.name: each.name for each in classes}
        )

        def award() -> None:
            self._host.play(lambda sheet, _: downtime.award_xp(sheet, amount.value(), to.value))

        Form(self._view, tr("Award XP"), tr("Award"), award, row((amount, 1), (to, 1))).open()
        to.setVisible(len(classes) > 1)
        amount.setFocus()
        amount.selectAll()

    def _ask_class(self) -> None:
        def take(entry: CharacterClass) -> None:
            self._host.edit(
                tr("Add a class"),
                lambda old: creation.set_classes(old, [*(c.entry for c in old.classes), entry]),
            )

        ask_entry(self._view, tr("Add a class"), self._view.rules.content.classes, entry_figures, take)

    def _ask_spell(self) -> None:
        def take(spell: AbilityEntry) -> None:
            self._host.edit(tr("Learn {}").format(spell.name), lambda sheet: spells.learn(sheet, spell))

        fresh = spells.learnable(self._view.sheet, self._view.rules.content)
        ask_entry(self._view, tr("Learn a spell"), fresh, entry_figures, take)

    def _mutate(self) -> None:
        content = self._view.rules.content
        self._host.play(lambda sheet, dice: downtime.mutate_in_play(sheet, content, dice))

    def _ask_mutation(self) -> None:
        def take(entry: Mutation) -> None:
            self.mutations.append(Mutated(entry, granted=True), edit=False)

        held = {each.name for each in self._view.sheet.mutations}
        fresh = [each for each in self._view.rules.content.mutations if each.name not in held]
        ask_entry(
            self._view, tr("Choose a mutation"), fresh, entry_figures, take, lambda name: Mutation(name=name)
        )

    def _ask_item(self, title: str, acquire: Callable[[Sheet, Item], Sheet]) -> None:
        def take(item: Item) -> None:
            sheet = acquire(self._view.sheet, item)  # here, so that a refusal keeps the shop open
            self._host.edit(f"{title}: {item.name}", lambda _: sheet)

        ask_entry(
            self._view,
            title,
            self._view.rules.content.items,
            entry_figures,
            take,
            lambda name: Item(name=name),
        )

    def _sell(self, place: int) -> None:
        name = self._view.sheet.gear[place].name
        self._host.edit(tr("Sell {}").format(name), lambda sheet: creation.sell(sheet, name))
