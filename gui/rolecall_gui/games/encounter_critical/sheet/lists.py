"""The lists on a sheet: classes, mutations and gear."""

from rolecall.errors import RuleError
from rolecall.figures import Figure
from rolecall.games.encounter_critical import creation, downtime, outline, spells
from rolecall.games.encounter_critical.content import Content
from rolecall.games.encounter_critical.figures import xp
from rolecall.games.encounter_critical.sheet import Career, Sheet
from rolecall.structs import replace
from rolecall_gui.games.sheet.editors import entry_adder
from rolecall_gui.games.sheet.roll_dialog import RollDialog
from rolecall_gui.games.sheet.view import OwnCards, SheetView
from rolecall_gui.widgets.controls import DropDown, Number, button, label
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.layout import Card, row
from rolecall_gui.widgets.tables.columns import ButtonColumn, NumberColumn
from rolecall_gui.widgets.text import breakdown, tooltip, tr


class SheetLists:
    """Builds and fills the `cards` of a sheet's gear, classes and mutations."""

    def __init__(self, view: SheetView[Sheet, Content]) -> None:
        self._view, self._host = view, view.host
        self.cards: OwnCards = {
            "Gear": [self._gear()],
            "Character": [self._classes()],
            "Mutations": [self._mutations()],
        }

    def start_level_up(self) -> None:
        """Opens the level-up of the first class that has earned one."""
        reasons = [self._not_yet(career) for career in self._view.sheet.classes]
        if all(reasons):
            raise RuleError(" ".join(reasons) or tr("They have no class to gain a level in."))
        self._level_up(reasons.index(""))

    def _classes(self) -> Card:
        xp_column = NumberColumn(
            tr("XP"),
            lambda each: self._xp(each).value,
            64,
            lambda each, total: replace(each, xp=each.xp + total - self._xp(each).value),
            tooltip=lambda each: breakdown(tr("XP"), self._xp(each)),
            bold=True,
            high=9_999_999,
        )
        level_up = ButtonColumn(
            "",
            lambda each: "" if self._not_yet(each) else tr("Level up"),
            72,
            tooltip=lambda each: tooltip(self._not_yet(each)),
            press=self._level_up,
        )
        about = {"Class": lambda each: tooltip(f"{each.entry.text}\n{each.entry.deed}")}
        self.classes = self._view.table(outline.CLASSES, {2: xp_column, 5: level_up}, about)
        self._award = button(tr("Award XP…"), self._ask_award, "link")
        self._learn = entry_adder(self._view, outline.LEARN_SPELL)
        return self._view.list_card(outline.CLASSES, tools=(self._learn, self._award))

    def _mutations(self) -> Card:
        self.mutations = self._view.table(outline.MUTATIONS)
        tools = self._view.control(outline.EXPANDED), button(tr("Roll a mutation"), self._mutate, "link")
        return self._view.list_card(outline.MUTATIONS, tools=tools)

    def _gear(self) -> Card:
        sell = ButtonColumn("", lambda each: tr("Sell") if each.entry.price else "", 46, press=self._sell)
        self.gear, self.credits = (
            self._view.table(outline.GEAR, {4: sell}),
            self._view.control(outline.CREDITS),
        )
        return self._view.list_card(outline.GEAR, tools=(label(tr("Gold Credits"), "muted"), self.credits))

    def show_sheet(self, sheet: Sheet) -> None:
        self._learn.setVisible(bool(spells.missing_spells(sheet, self._view.rules.content)))
        self._award.setEnabled(bool(sheet.classes))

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
        to = DropDown(
            tr("To which class"), {"": tr("Split evenly")} | {each.name: each.name for each in classes}
        )

        def award() -> None:
            self._host.play(lambda sheet, _: downtime.award_xp(sheet, amount.value(), to.value))

        Form(self._view, tr("Award XP"), tr("Award"), award, row((amount, 1), (to, 1))).open()
        to.setVisible(len(classes) > 1)
        amount.setFocus()
        amount.selectAll()

    def _mutate(self) -> None:
        content = self._view.rules.content
        self._host.play(lambda sheet, dice: downtime.mutate_in_play(sheet, content, dice))

    def _sell(self, place: int) -> None:
        name = self._view.sheet.gear[place].name
        self._host.edit(tr("Sell {}").format(name), lambda sheet: creation.sell(sheet, name))
