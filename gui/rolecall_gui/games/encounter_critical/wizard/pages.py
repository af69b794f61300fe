"""The wizard's pages for Encounter Critical."""

from typing import Any

from msgspec import Struct

from rolecall.dice.rolling import Die
from rolecall.dice.sources import Dice
from rolecall.gamekit.abilities import AbilityEntry
from rolecall.games.encounter_critical import creation, levels, rebuilding, spells
from rolecall.games.encounter_critical.content import HP, SCORE_DICE, SCORES, CharacterClass, Content, Item
from rolecall.games.encounter_critical.figures import MAX_LEVEL, figure
from rolecall.games.encounter_critical.mutations import rolls_left
from rolecall.games.encounter_critical.sheet import Mutated, Sheet
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from rolecall.text import signed
from rolecall_gui.games.base import Builder, WizardPage
from rolecall_gui.games.common.wizard_pages import EquipmentPicker, ScoreRoller
from rolecall_gui.games.encounter_critical.race_editor import RaceEditor
from rolecall_gui.games.encounter_critical.wording import entry_figures
from rolecall_gui.packs.entry_list import listed_entry
from rolecall_gui.widgets.controls import DropDown, Number, button, check, label
from rolecall_gui.widgets.drafts import from_plain, to_plain
from rolecall_gui.widgets.layout import Card, Scroller, clear, column, fill, holder, row
from rolecall_gui.widgets.picker import Picker
from rolecall_gui.widgets.rolls.dice_faces import DiceRow
from rolecall_gui.widgets.rolls.roller import Roller
from rolecall_gui.widgets.tables.columns import CheckColumn, Column
from rolecall_gui.widgets.tables.records import Records, RecordTable
from rolecall_gui.widgets.text import tr


class EncounterCriticalBuilder(Builder):
    """Holds the wizard's pages and their draft, which in this game is the sheet itself."""

    draft: Sheet

    def __init__(self, rules: Rules[Content], roller: Roller) -> None:
        super().__init__(rules, roller)
        self.draft, self.level = Sheet(), 1
        self._scores = ScoresPage(self)
        self.pages = [self._scores, RacePage(self), MutationsPage(self), ClassPage(self), GearPage(self)]

    def roll_everything(self, dice: Dice) -> None:
        made = creation.generate(self.rules.content, dice, self.rules.chosen(SCORE_DICE), self.level)
        scores, totals = self._scores.scores, {score.name: score.rolled for score in made.scores}
        scores.note_rolled(totals, self.roller.source_of(dice))
        self.revise(made)

    def reopen(self, sheet: Sheet) -> None:
        self.played = self.draft = sheet
        self.level = max((each.level for each in sheet.classes), default=1)
        self.pages = [each for each in self.pages if not isinstance(each, ScoresPage | GearPage)]

    def remarks(self) -> list[str]:
        return rebuilding.experience_moves(self.played, self.draft)

    def with_spells(self, draft: Sheet, chosen: list[AbilityEntry]) -> Sheet:
        if self.played:
            return rebuilding.with_class_spells(self.played, draft, chosen)
        return spells.with_spells(draft, chosen)

    def saved(self) -> Any:
        return {"sheet": to_plain(self.draft), "level": self.level, "scores": self._scores.scores.draft()}

    def restore(self, saved: Any) -> None:
        self._scores.scores.show_draft(saved["scores"])
        self.draft, self.level = from_plain(saved["sheet"], Sheet), from_plain(saved["level"], int)

    def sheet(self) -> Sheet:
        if self.played:
            return rebuilding.rebuilt(self.played, self.draft)
        return replace(self.draft, score_rolls=self._scores.scores.record)


class _Step(WizardPage):
    """The base of this game's pages, which gives them the builder, its draft and the pack content."""

    def __init__(self, builder: EncounterCriticalBuilder, title: str, lead: str) -> None:
        super().__init__()
        self.builder, self.title, self.lead = builder, title, lead
        self.content: Content = builder.rules.content

    @property
    def draft(self) -> Sheet:
        return self.builder.draft


class ScoresPage(_Step):
    def __init__(self, builder: EncounterCriticalBuilder) -> None:
        super().__init__(
            builder,
            tr("Scores"),
            builder.rules.chosen(SCORE_DICE)
            + tr(" in order, with no swapping. Roll them, or type your totals."),
        )
        self.scores = ScoreRoller(SCORES, self._set, builder.rules.chosen(SCORE_DICE))
        self.setLayout(column(self.scores))

    def missing(self) -> list[str]:
        return creation.missing_scores(self.draft)

    def roll_for_me(self, dice: Dice) -> None:
        self._set(self.scores.roll(dice, self.builder.roller.source_of(dice)))

    def refresh(self) -> None:
        totals = {score.name: score.rolled for score in self.draft.scores}
        finals = {code: figure(self.draft, code) for code in totals}
        self.scores.faces |= {score.name: score.faces for score in self.draft.scores}
        self.scores.show_scores(
            totals, {code: each.working for code, each in finals.items() if len(each.parts) > 1}
        )

    def _set(self, totals: dict[str, int]) -> None:
        self.builder.revise(creation.with_rolled(self.draft, self.content, totals, self.scores.faces))


class RacePage(_Step):
    def __init__(self, builder: EncounterCriticalBuilder) -> None:
        super().__init__(
            builder,
            tr("Race"),
            tr("One race, or a hybrid. All modifiers but the Wooky's are stand-ins: ours, not the book's."),
        )
        self.race_editor = RaceEditor(self.content, builder.revise)
        self.setLayout(column(self.race_editor))
        self.setFocusProxy(self.race_editor)
        self.finder = self.race_editor.races
        self.templates = self.content.races

    def take(self, entry: Any) -> None:
        self.builder.revise(creation.set_races(self.draft, [entry, *self.draft.races[1:]]))

    def missing(self) -> list[str]:
        return creation.missing_race(self.draft)

    def roll_for_me(self, dice: Dice) -> None:
        self.builder.revise(creation.random_race(self.draft, self.content, dice))

    def refresh(self) -> None:
        self.race_editor.show_sheet(self.draft)


class MutationsPage(_Step):
    def __init__(self, builder: EncounterCriticalBuilder) -> None:
        super().__init__(
            builder, tr("Mutations"), tr("Optional, and you take what you roll. Both charts are stand-ins.")
        )
        self.expanded = check(tr("Use the e&xpanded chart too"), self._opt_in)
        self.mutate = button(
            tr("Roll a &mutation"), lambda: builder.roller.run(self._roll_one), "primary", "dice"
        )
        self._clear = button(tr("No mutations"), lambda: builder.revise(replace(self.draft, mutations=())))
        self.left, self._cards = label(look="muted"), column(gap=10)
        top = row(self.mutate, self.left, None, self.expanded, self._clear, gap=10)
        self.setLayout(column(top, (Scroller(holder(self._cards)), 1), gap=12))
        self.setFocusProxy(self.mutate)
        self.templates = self.content.mutations

    def take(self, entry: Any) -> None:
        self.builder.revise(
            replace(self.draft, mutations=(*self.draft.mutations, Mutated(entry, granted=True)))
        )

    def roll_for_me(self, dice: Dice) -> None:
        self.builder.revise(creation.random_mutations(self.draft, self.content, dice))

    def refresh(self) -> None:
        left = rolls_left(self.draft)
        self.expanded.setChecked(self.draft.expanded)
        self.mutate.setText(tr("Roll a &mutation") if left else tr("Roll one &more"))
        self.left.setText(tr("{} left").format(left) if left else tr("if the JM grants it"))
        self._clear.setEnabled(bool(self.draft.mutations))
        clear(self._cards)
        for each in self.draft.mutations:
            dice = DiceRow(42)
            dice.show_dice([*([Die(6, each.chart_roll)] if each.chart_roll else []), Die(100, each.roll)])
            dice.setFixedWidth(88)
            origin = (
                tr("{} chart, roll {:02}").format(each.entry.chart.capitalize(), each.roll)
                if each.roll
                else ""
            )
            does = label(each.entry.does or tr("No change to any figure"), "muted", wrap=True)
            words = column(
                row(label(each.name, "subtitle"), None, label(origin, "muted")),
                label(each.entry.text, wrap=True),
                does,
                gap=3,
            )
            self._cards.addWidget(Card("", row(dice, (words, 1), gap=14)))
        if not self.draft.mutations:
            fill(
                self._cards,
                Card("", label(tr("Two arms, one head, nothing glowing. That is allowed."), "muted")),
            )
        fill(self._cards, None)

    def _opt_in(self) -> None:
        self.builder.revise(replace(self.draft, expanded=self.expanded.isChecked()))

    def _roll_one(self, dice: Dice) -> None:
        self.builder.revise(
            creation.roll_mutation(self.draft, self.content, dice, granted=not rolls_left(self.draft))
        )


class _Spell(Struct, frozen=True):
    entry: AbilityEntry
    known: bool


class ClassPage(_Step):
    def __init__(self, builder: EncounterCriticalBuilder) -> None:
        super().__init__(
            builder, tr("Class"), tr("One class or two, whatever your scores. Their figures are stand-ins.")
        )
        self.list, self.second, self.about = (
            Picker(tr("Class")),
            DropDown(tr("Second class")),
            label(wrap=True),
        )
        self.list.changed.connect(self._pick)
        self.second.changed.connect(self._pick)
        self.level, self.hp = Number(tr("Starting level"), 1, MAX_LEVEL, 1), label(look="muted")
        self.level.changed.connect(self._set_level)
        self.hit_dice = button(
            tr("Roll the &hit dice"), lambda: builder.roller.run(self._roll_hp), icon="dice"
        )
        columns = [
            CheckColumn(tr("Known"), "known", 54),
            Column(tr("Spell"), "entry.name", 130, bold=True),
            Column(tr("Does"), lambda each: entry_figures(each.entry)),
        ]
        self.spells = RecordTable(tr("Spells"), columns, self._tick_spell, removable=False, scrolls=True)
        choices = row(
            label(tr("Second class")),
            (self.second, 1),
            label(tr("Level")),
            self.level,
            self.hit_dice,
            self.hp,
        )
        self.setLayout(column((self.list, 1), Card("", choices, self.about), (self.spells, 1)))
        self.setFocusProxy(self.list)
        self.finder = self.list
        self.templates = self.content.classes

    def take(self, entry: Any) -> None:
        self._set_classes([entry, *(c.entry for c in self.draft.classes[1:])])

    def missing(self) -> list[str]:
        unrolled = [tr("a roll of the hit dice")] if levels.unrolled_hit_dice(self.draft) else []
        return [
            *creation.missing_classes(self.draft),
            *unrolled,
            *spells.missing_spells(self.draft, self.content),
        ]

    def roll_for_me(self, dice: Dice) -> None:
        draft = creation.random_classes(replace(self.draft, abilities=()), self.content, dice)
        draft = levels.roll_hit_dice(levels.starting_at(draft, self.builder.level), dice)
        self.builder.revise(spells.random_spells(draft, self.content, dice))

    def refresh(self) -> None:
        chosen: list[Any] = [career.entry for career in self.draft.classes]
        first, second = [*chosen, None, None][:2]
        self.list.offer(
            [listed_entry(each, entry_figures(each)) for each in self.on_offer(*chosen)], first, first=False
        )
        self.second.offer(
            {None: tr("None")} | {each: each.name for each in self.on_offer(*chosen) if each != first}
        )
        self.second.show_value(second)
        self.second.setEnabled(first is not None)
        level, known = self.builder.level, [each.entry for each in self.draft.abilities]
        self.level.show_value(level)
        self.level.setEnabled(not self.builder.played)
        self.hit_dice.setVisible(bool(chosen) and level > 1 and not self.builder.played)
        is_rolled = chosen and not levels.unrolled_hit_dice(self.draft)
        self.hp.setText(tr("{} HP").format(figure(self.draft, HP).value) if is_rolled else "")
        self.spells.show_records(
            [_Spell(each, each in known) for each in spells.class_spells(self.draft, self.content)]
        )
        self.spells.setVisible(bool(self.spells.records))
        bonuses = (
            ", ".join(f"{b.skill} {signed(b.at(level))}" for b in each.skills if b.at(level))
            for each in chosen
        )
        self.about.setText(
            "\n".join(f"{each.name}: {words}" for each, words in zip(chosen, bonuses, strict=True))
        )

    def _pick(self) -> None:
        classes = dict.fromkeys(each for each in (self.list.value, self.second.value) if each)
        self._set_classes(list(classes))

    def _set_classes(self, classes: list[CharacterClass]) -> None:
        if played := self.builder.played:
            draft = rebuilding.with_classes(played, self.draft, classes)
        else:
            draft = levels.starting_at(creation.set_classes(self.draft, classes), self.builder.level)
        self.builder.revise(self.builder.with_spells(draft, [each.entry for each in draft.abilities]))

    def _set_level(self, level: int) -> None:
        self.builder.level = level
        self._set_classes([career.entry for career in self.draft.classes])

    def _roll_hp(self, dice: Dice) -> None:
        self.builder.revise(levels.roll_hit_dice(self.draft, dice))

    def _tick_spell(self, _: str, rows: Records) -> None:
        """Learns the ticked spells. One too many takes the place of the earliest choice."""
        ticked, known = (
            [each.entry for each in rows if each.known],
            [each.entry for each in self.draft.abilities],
        )
        newest_first = [each for each in ticked if each not in known] + [
            each for each in known if each in ticked
        ]
        self.builder.revise(self.builder.with_spells(self.draft, newest_first))


class GearPage(_Step):
    def __init__(self, builder: EncounterCriticalBuilder) -> None:
        super().__init__(
            builder,
            tr("Gear"),
            tr("Roll your Gold Credits, and go shopping. The stock and prices are stand-ins."),
        )
        self.dice, self.credits_left = DiceRow(32), label(look="subtitle")
        self.credits = button(
            tr("Roll &Gold Credits"), lambda: builder.roller.run(self._roll_credits), icon="dice"
        )
        self.shop = EquipmentPicker(self.content.items, entry_figures, self.take, self._sell)
        self.setLayout(
            column(
                Card("", row(self.dice, (self.credits_left, 1), self.credits, gap=12)), (self.shop, 1), gap=10
            )
        )
        self.setFocusProxy(self.shop)
        self.finder = self.shop.catalogue.search
        self.templates = self.content.items

    def missing(self) -> list[str]:
        return creation.missing_gear(self.draft)

    def roll_for_me(self, dice: Dice) -> None:
        self.builder.revise(creation.random_gear(self.draft, self.content, dice))

    def refresh(self) -> None:
        rolled = self.draft.credits_roll
        self.dice.show_dice(rolled.dice if rolled else ())
        left = tr("{} of {} Gold Credits left").format(self.draft.credits, rolled.total) if rolled else ""
        self.credits_left.setText(
            left or tr("{} Gold Credits").format(creation.credit_dice(self.draft).replace("*", "×"))
        )
        self.shop.show_taken(self._carried())

    def _carried(self) -> list[Item]:
        return [each.entry for each in self.draft.gear for _ in range(each.count)]

    def _roll_credits(self, dice: Dice) -> None:
        self.builder.revise(creation.roll_credits(self.draft, dice))

    def take(self, item: Any) -> None:
        """Buys the item. If the Gold Credits are still to be rolled, that comes first."""

        def roll_and_buy(dice: Dice) -> None:
            self._roll_credits(dice)
            self.take(item)

        if self.draft.credits_roll:
            self.builder.revise(creation.buy(self.draft, item))
        else:
            self.builder.roller.run(roll_and_buy)

    def _sell(self, place: int) -> None:
        self.builder.revise(creation.sell(self.draft, self._carried()[place].name))
