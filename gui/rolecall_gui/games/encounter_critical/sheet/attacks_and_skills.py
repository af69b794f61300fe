"""The attacks and skills of a sheet, to edit."""

from functools import partial

from msgspec import Struct
from PySide6.QtCore import QObject

from rolecall.errors import RuleError
from rolecall.gamekit.conditions import modified
from rolecall.games.encounter_critical import figures, outline, skill_groups
from rolecall.games.encounter_critical.content import (
    MODIFIERS,
    NOT_SKILLS,
    SCORES,
    UNARMED,
    AttackProfile,
    Content,
)
from rolecall.games.encounter_critical.sheet import Sheet
from rolecall.structs import replace
from rolecall.text import unused_name
from rolecall_gui.games.encounter_critical.wording import stand_in_remark
from rolecall_gui.games.sheet.editors import Tooltips
from rolecall_gui.games.sheet.view import SheetView
from rolecall_gui.widgets.cards.figures import SetByHand, ask_override
from rolecall_gui.widgets.controls import DropDown, button, label, search_field, show_text
from rolecall_gui.widgets.dialogs import ask_text
from rolecall_gui.widgets.layout import Card, column, row
from rolecall_gui.widgets.tables.columns import ButtonColumn, Column
from rolecall_gui.widgets.tables.records import RecordTable
from rolecall_gui.widgets.text import breakdown, tooltip, tr


class _Skill(Struct, frozen=True):
    name: str
    chance: int
    by_hand: bool
    group: str


class AttacksAndSkills(QObject):
    """Builds and fills the `cards` of attacks and skills."""

    def __init__(self, view: SheetView[Sheet, Content], by_hand: SetByHand) -> None:
        super().__init__(view)
        self._view, self._by_hand = view, by_hand
        explanations: Tooltips = {
            "Hit": lambda each: self._explain(each.skill),
            "Damage": lambda each: self._explain(each.damage_figure),
            "Grabs": lambda _: tooltip(tr("It can start a grapple")),
            "Natural": lambda _: tooltip(tr("It can't be disarmed")),
        }
        self.attacks = view.table(outline.ATTACKS, {}, explanations)
        self.skills = [
            self._skill_table(place, name) for place, name in enumerate((tr("Skills"), tr("More skills")))
        ]
        self.footnote, self.unarmed_note = label(look="small", wrap=True), label(look="small", wrap=True)
        self.search, self.group = search_field(tr("Find a skill")), DropDown(tr("Skills to show"))
        self.search.textChanged.connect(self.show_sheet)
        self.group.changed.connect(self.search.clear)
        self.group.changed.connect(self.show_sheet)
        tools = (self.search, self.group, button(tr("Add a skill"), self._add_skill, "link"))
        tables = row(*((column(table, None), 1) for table in self.skills), gap=12)
        self.cards = (
            Card(
                tr("Attacks"),
                self.attacks,
                note=self.unarmed_note,
                tools=(button(tr("Add an attack"), self._add_attack, "link"),),
            ),
            Card(tr("Skills"), tables, self.footnote, tools=tools),
        )

    def _skill_table(self, half: int, name: str) -> RecordTable:
        columns = [
            Column(tr("Chance"), lambda each: f"{each.chance}%", 52, bold=True, centred=True),
            Column(
                tr("Skill"),
                lambda each: tr("{} (by hand)").format(each.name) if each.by_hand else each.name,
                tooltip=lambda each: self._explain(each.name),
            ),
            Column(tr("Under"), "group", 44, optional=True),
            ButtonColumn(
                "", lambda _: tr("Set by hand"), 26, press=partial(self._override, half), icon="pencil"
            ),
        ]
        return RecordTable(name, columns, lambda *_: None, removable=False)

    def show_sheet(self) -> None:
        sheet = self._view.sheet
        names = figures.skills(sheet)
        groups = skill_groups.grouped_skills(sheet)
        under = {name: code for code, members in groups.items() for name in members if code in SCORES}
        rows = [
            _Skill(
                name,
                modified(figures.figure(sheet, name), sheet.conditions).value,
                sheet.kind == "character" and name in sheet.overrides,
                under.get(name, ""),
            )
            for name in self._shown(groups)
        ]
        middle = (len(rows) + 1) // 2
        self.skills[0].show_records(rows[:middle])
        self.skills[1].show_records(rows[middle:])
        self.skills[0].setVisible(bool(rows))
        self.skills[1].setVisible(len(rows) > 1)
        unarmed = tr("Unarmed damage of {} is a stand-in.").format(UNARMED.dice)
        show_text(self.unarmed_note, unarmed if UNARMED in self.attacks.records else "")
        made_up = sum(figures.rests_on_stand_in(sheet, name) for name in names)
        count = tr("All") if made_up == len(names) else made_up
        words = tr("{} of the skills rest on Rolecall's stand-ins, not the book's charts.").format(count)
        show_text(self.footnote, (words if made_up else "") if rows else tr("No skill has that in its name."))

    def _shown(self, groups: dict[str, list[str]]) -> list[str]:
        """Offers the groups, and returns the skills that the search or the chosen group lets through."""
        sheet, every = self._view.sheet, [name for names in groups.values() for name in names]
        lists = {"main": skill_groups.main_skills(sheet), "all": every, **groups}
        titles = {"main": tr("Main skills"), "all": tr("All {}, by score").format(len(every))}
        self.group.offer(titles | {code: tr(SCORES.get(code, code)) for code in groups})
        if self.search.value:
            return skill_groups.skills_matching(sheet, self._view.rules.content, self.search.value)
        return lists[self.group.value]

    def _explain(self, name: str) -> str:
        sheet = self._view.sheet
        held = () if name in MODIFIERS else sheet.conditions
        return breakdown(name, modified(figures.figure(sheet, name), held), stand_in_remark(sheet, name))

    def _override(self, half: int, place: int) -> None:
        sheet, name = self._view.sheet, self.skills[half].records[place].name
        ask_override(
            self._view, name, figures.figure(sheet, name), name in sheet.overrides, self._by_hand, low=0
        )

    def _add_skill(self) -> None:
        def submit(typed: str) -> None:
            name = self._view.rules.content.figure_name(typed)
            if not name or name in NOT_SKILLS or name in figures.skills(self._view.sheet):
                raise RuleError(
                    tr("{} is already on this sheet.").format(name) if name else tr("A skill needs a name.")
                )
            ask_override(
                self._view, name, figures.figure(self._view.sheet, name), False, self._by_hand, low=0
            )

        ask_text(self._view, tr("Add a skill"), tr("Skill"), tr("Next"), submit)

    def _add_attack(self) -> None:
        name = unused_name(tr("Attack"), (each.name for each in self.attacks.records))
        self._view.host.edit(
            tr("Add an attack"),
            lambda old: replace(old, own_attacks=(*old.own_attacks, AttackProfile(name, "d6"))),
        )
