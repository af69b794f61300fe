"""The parts of a sheet that roll: attacks and skills."""

from functools import partial

from msgspec import Struct
from PySide6.QtCore import QObject

from rolecall.errors import RuleError
from rolecall.gamekit.conditions import modified
from rolecall.games.encounter_critical import checks, figures, outline, skill_groups
from rolecall.games.encounter_critical.combat import odds
from rolecall.games.encounter_critical.content import (
    CRITICALS,
    MODIFIERS,
    NOT_SKILLS,
    SAVE,
    SCORES,
    UNARMED,
    AttackProfile,
    Content,
)
from rolecall.games.encounter_critical.sheet import Sheet
from rolecall.structs import replace
from rolecall.text import listed, percent, unused_name
from rolecall_gui.games.encounter_critical.wording import stand_in_remark
from rolecall_gui.games.sheet.editors import Tooltips
from rolecall_gui.games.sheet.view import SheetView
from rolecall_gui.widgets.cards.figures import SetByHand, ask_override
from rolecall_gui.widgets.controls import DropDown, Number, button, label, search_field, show_text
from rolecall_gui.widgets.dialogs import ask_text
from rolecall_gui.widgets.layout import Card, column, row
from rolecall_gui.widgets.rolls.odds_bar import if_odds
from rolecall_gui.widgets.tables.columns import ButtonColumn, CheckColumn, Column
from rolecall_gui.widgets.tables.records import Records, RecordTable
from rolecall_gui.widgets.text import breakdown, tooltip, tr


class _Skill(Struct, frozen=True):
    name: str
    chance: int
    by_hand: bool
    combined: bool
    group: str


class AttacksAndSkills(QObject):
    """Builds and fills the `cards` of attacks and skills.

    Skills that are ticked join the next roll: combined with a skill, or alongside a round.
    """

    def __init__(self, view: SheetView[Sheet, Content], by_hand: SetByHand) -> None:
        super().__init__(view)
        self._view, self._by_hand = view, by_hand
        self._combined: list[str] = []
        roll = ButtonColumn(
            "",
            lambda _: tr("Roll my round"),
            104,
            tooltip=self._round_odds,
            press=lambda place: self._round(self.attacks.records[place]),
        )
        explanations: Tooltips = {
            "Hit": lambda each: self._explain(each.skill),
            "Damage": lambda each: self._explain(each.damage_figure),
            "Grabs": lambda _: tooltip(tr("It can start a grapple")),
            "Natural": lambda _: tooltip(tr("It can't be disarmed")),
        }
        self.attacks = view.table(outline.ATTACKS, {0: roll}, explanations)
        self.skills = [
            self._skill_table(place, name) for place, name in enumerate((tr("Skills"), tr("More skills")))
        ]
        self.modifier = Number(tr("Modifier to the chance"), -100, 100)
        self.modifier.changed.connect(self.show_sheet)
        self.footnote, self.unarmed_note = label(look="small", wrap=True), label(look="small", wrap=True)
        self.search, self.group = search_field(tr("Find a skill")), DropDown(tr("Skills to show"))
        self.search.textChanged.connect(self.show_sheet)
        self.search.take_enter(self._roll_first_found)
        self.search.setToolTip(tooltip(tr("Enter rolls the first skill found")))
        self.group.changed.connect(self.search.clear)
        self.group.changed.connect(self.show_sheet)
        self._idle = button(tr("Not engaged"), partial(self._round, None), "link")
        tools = (
            self.search,
            self.group,
            label(tr("Modifier"), "muted"),
            self.modifier,
            button(tr("Add a skill"), self._add_skill, "link"),
        )
        tables = row(*((column(table, None), 1) for table in self.skills), gap=12)
        self.cards = (
            Card(
                tr("Attacks"),
                self.attacks,
                note=self.unarmed_note,
                tools=(self._idle, button(tr("Add an attack"), self._add_attack, "link")),
            ),
            Card(tr("Skills"), tables, self.footnote, tools=tools),
        )

    def _skill_table(self, half: int, name: str) -> RecordTable:
        columns = [
            ButtonColumn(
                tr("Roll"),
                lambda each: f"{each.chance}%",
                48,
                tooltip=lambda each: self._explain(each.name, self._check_odds(each.name)),
                press=partial(self._roll, half),
            ),
            Column(
                tr("Skill"),
                lambda each: tr("{} (by hand)").format(each.name) if each.by_hand else each.name,
                tooltip=lambda each: self._explain(each.name),
            ),
            Column(tr("Under"), "group", 44, optional=True),
            CheckColumn(
                tr("With"),
                "combined",
                40,
                tooltip=lambda _: tooltip(tr("Roll this with the next skill or round")),
            ),
            ButtonColumn(
                "", lambda _: tr("Set by hand"), 26, press=partial(self._override, half), icon="pencil"
            ),
        ]
        return RecordTable(name, columns, self._combine, removable=False)

    def show_sheet(self) -> None:
        sheet = self._view.sheet
        names = figures.skills(sheet)
        self._combined = [name for name in self._combined if name in names]
        groups = skill_groups.grouped_skills(sheet)
        under = {name: code for code, members in groups.items() for name in members if code in SCORES}
        rows = [
            _Skill(
                name,
                modified(figures.figure(sheet, name), sheet.conditions).value,
                sheet.kind == "character" and name in sheet.overrides,
                name in self._combined,
                under.get(name, ""),
            )
            for name in dict.fromkeys([*self._shown(groups), *self._combined])
        ]
        middle = (len(rows) + 1) // 2
        self.skills[0].show_records(rows[:middle])
        self.skills[1].show_records(rows[middle:])
        self.skills[0].setVisible(bool(rows))
        self.skills[1].setVisible(len(rows) > 1)
        save = if_odds(self._view.rules, f": {self._chance([SAVE], self.modifier.value())}")
        self._idle.setToolTip(tooltip(tr("Roll only the round's Saving Throw") + save))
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

    def _roll_first_found(self) -> None:
        if self.search.value and self.skills[0].records:
            self._roll(0, 0)
            self.search.selectAll()

    def _explain(self, name: str, chance: str = "") -> str:
        footer = f"{chance}\n{stand_in_remark(self._view.sheet, name)}".strip()
        sheet = self._view.sheet
        held = () if name in MODIFIERS else sheet.conditions
        return breakdown(name, modified(figures.figure(sheet, name), held), footer)

    def _chance(self, skills: list[str], modifier: int = 0) -> str:
        abilities = [checks.TriedSkill(name, modifier) for name in skills]
        return percent(odds.check_chance(self._view.sheet, abilities, self._view.rules.chosen(CRITICALS)))

    def _check_odds(self, name: str) -> str:
        skills = list(dict.fromkeys([name, *self._combined]))
        words = tr("Chance to make {}: {}").format(
            listed(skills), self._chance(skills, self.modifier.value())
        )
        return if_odds(self._view.rules, words)

    def _round_odds(self, attack: AttackProfile) -> str:
        mean = sum(damage * share for damage, share in odds.damage_odds(self._view.sheet, attack).items())
        hit = tr("Hit: {}, for {:.1f} on average").format(
            self._chance([attack.skill], self.modifier.value()), mean
        )
        others = (f"{name}: {self._chance([name])}" for name in (SAVE, *self._combined))
        return tooltip(if_odds(self._view.rules, "\n".join([hit, *others])))

    def _combine(self, _: str, rows: Records) -> None:
        shown = {each.name for each in rows}
        self._combined = [name for name in self._combined if name not in shown] + [
            each.name for each in rows if each.combined
        ]
        self.show_sheet()

    def _take_terms(self) -> tuple[list[str], int, str]:
        """Returns the ticked skills, the modifier and the rule for criticals, and clears the first two."""
        terms = self._combined, self.modifier.value(), self._view.rules.chosen(CRITICALS)
        self._combined = []
        self.modifier.show_value(0)
        self.show_sheet()
        return terms

    def _roll(self, half: int, place: int) -> None:
        name = self.skills[half].records[place].name
        others, modifier, criticals = self._take_terms()
        skills = list(dict.fromkeys([name, *others]))
        self._view.host.roll(lambda sheet, dice: checks.check(sheet, skills, modifier, criticals, dice))

    def _round(self, attack: AttackProfile | None) -> None:
        others, modifier, criticals = self._take_terms()
        alongside = [checks.TriedSkill(name) for name in others]
        self._view.host.roll(
            lambda sheet, dice: checks.roll_round(sheet, attack, criticals, dice, modifier, alongside)
        )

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
