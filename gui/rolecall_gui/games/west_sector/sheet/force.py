"""A sensitive's card on the sheet: the Force die, forms and powers."""

from functools import partial

from rolecall.games.west_sector import force
from rolecall.games.west_sector.checks import own_check
from rolecall.games.west_sector.combat.rules import WestSectorCombat
from rolecall.games.west_sector.combat.usage import wear_chance
from rolecall.games.west_sector.content import Content, FormEntry, PowerEntry
from rolecall.games.west_sector.sheet import Sheet
from rolecall.games.west_sector.usage_dice import force_die_sizes
from rolecall.structs import replace
from rolecall.text import counted, listed, percent
from rolecall_gui.games.base import SheetView
from rolecall_gui.games.west_sector.controls import entry_figures, usage_die_choices
from rolecall_gui.packs.catalogue import ask_entry
from rolecall_gui.widgets.columns import ButtonColumn, Column
from rolecall_gui.widgets.controls import Choice, button, label, show_text
from rolecall_gui.widgets.layout import Card, fill, row
from rolecall_gui.widgets.odds_bar import if_odds
from rolecall_gui.widgets.records import RecordTable
from rolecall_gui.widgets.text import tooltip, tr


def lessons_words(sheet: Sheet, content: Content) -> str:
    """Returns what they may still learn, such as "1 form and 2 powers", or ""."""
    due = zip(force.lessons_due(sheet, content), ("form", "power"), strict=True)
    return listed([counted(count, noun) for (count, _), noun in due if count])


class ForceCard(Card):
    def __init__(self, view: SheetView[Sheet, Content]) -> None:
        tools = (
            button(tr("Learn a form"), self._learn_form, "link"),
            button(tr("Learn a power"), self._learn_power, "link"),
        )
        super().__init__(tr("The Force"), tools=tools)
        self._view, host = view, view.host
        self.die, self.about = Choice(tr("Force die")), label(look="muted", wrap=True)
        self.die.setToolTip(
            tooltip(tr("A stand-in. It rises a size with a new day, and refills after a mission."))
        )
        self.die.changed.connect(
            lambda: host.edit(tr("Force die"), partial(force.with_force_die, die=self.die.value))
        )
        self.due = label(wrap=True)
        self.forms = RecordTable(
            tr("Forms"),
            [Column(tr("Form"), "name", 130, bold=True), Column(tr("What it does"), "entry.text")],
            host.records(lambda sheet, rows: replace(sheet, forms=rows)),
        )
        powers = [
            ButtonColumn(
                tr("Use"), lambda _: tr("Use") * bool(force.force_die(view.sheet)), 46, press=self._use
            ),
            Column(tr("Power"), "name", 84, bold=True),
            Column(tr("On a pass"), "entry.text", tooltip=lambda each: tooltip(each.entry.text)),
        ]
        self.powers = RecordTable(
            tr("Powers"), powers, host.records(lambda sheet, rows: replace(sheet, powers=rows))
        )
        top = row(label(tr("Force die"), "muted"), self.die, (self.about, 1), gap=8)
        fill(self.body, top, self.due, self.forms, self.powers)

    def show_sheet(self, sheet: Sheet) -> None:
        self.setVisible(sheet.sensitive and sheet.is_character)
        if self.isHidden():
            return
        rules, die = self._view.rules, force.force_die(sheet)
        self.die.offer(usage_die_choices(tr("gone"), max(force_die_sizes(sheet.level))))
        self.die.show_value(die)
        odds = tr(" A power passes {}, and wears the die {} of the time.").format(
            percent(own_check(sheet, "WIS").odds()["pass"]), percent(wear_chance(die) if die else 0)
        )
        bonus = tr("Form bonus {}.").format(force.form_bonus(sheet.level))
        self.about.setText(bonus + (if_odds(rules, odds) if die else ""))
        due = lessons_words(sheet, rules.content)
        show_text(self.due, due and tr("They may learn {}.").format(due))
        for table, held in ((self.forms, sheet.forms), (self.powers, sheet.powers)):
            table.show_records(held)
            table.setVisible(bool(held))

    def _use(self, place: int) -> None:
        sheet, combat = self._view.sheet, WestSectorCombat(self._view.rules.content)
        ability = force.as_ability(sheet, sheet.powers[place].entry)
        self._view.host.run_rule(combat, ability.name, partial(combat.use_from_sheet, ability=ability))

    def _learn(self, lesson: force.Lesson) -> None:
        change = partial(force.with_lessons, lessons=[lesson])
        change(self._view.sheet)  # a refusal must come while the list is still open
        self._view.host.edit(tr("Learn {}").format(lesson.name), change)

    def _learn_form(self) -> None:
        offered = force.unlearned_forms(self._view.sheet, self._view.rules.content)
        ask_entry(
            self, tr("Learn a form"), offered, entry_figures, self._learn, lambda name: FormEntry(name=name)
        )

    def _learn_power(self) -> None:
        offered = force.unlearned_powers(self._view.sheet, self._view.rules.content)
        ask_entry(
            self, tr("Learn a power"), offered, entry_figures, self._learn, lambda name: PowerEntry(name=name)
        )
