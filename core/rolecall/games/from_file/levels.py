"""Gaining a level by a game file's rules, and taking one back."""

from collections.abc import Sequence

from rolecall.dice.rolling import Result
from rolecall.dice.sources import Dice, RandomDice
from rolecall.errors import RuleError
from rolecall.gamekit.levels import LevelRules, NextLevel
from rolecall.games.from_file.building import StepAnswer, Steps
from rolecall.games.from_file.combat.rules import FileCombat
from rolecall.games.from_file.rules.rulebook import Advancement, Rulebook
from rolecall.games.from_file.sheet import Advance, Sheet
from rolecall.packs.rules import AnyRules
from rolecall.structs import replace
from rolecall.text import fold, signed


class FileLevels(LevelRules[Sheet]):
    def __init__(self, book: Rulebook, rules: Advancement) -> None:
        self._layout, self.rules = book.layout, rules

    def level(self, sheet: Sheet) -> int:
        return self._layout.value(sheet, self.rules.level) if self.rules.level else len(sheet.advances) + 1

    def _needed(self, sheet: Sheet) -> int:
        return self.rules.needs.on(sheet) if self.rules.needs else 0

    def forbidden(self, sheet: Sheet) -> str:
        """Returns why they can't gain a level now, or ""."""
        rules = self.rules
        if sheet.kind == "foe":
            return "A foe has no levels to gain."
        if rules.level and self.level(sheet) >= self._layout.numbers[sheet.kind][rules.level].high:
            return f"{rules.level} {self.level(sheet)} is the highest."
        if rules.experience and (has := self._layout.value(sheet, rules.experience)) < self._needed(sheet):
            return f"{has:,} of {self._needed(sheet):,} {rules.experience} for the next level."
        return ""

    def next_level(self, sheet: Sheet, rules: AnyRules) -> NextLevel:
        if sheet.kind == "foe":
            return NextLevel()
        reason, label = self.forbidden(sheet), self.rules.label
        words = "A new level is due." if self.rules.experience else self.rules.text
        return NextLevel(reason or words, not reason, verb=f"{label}…")

    def begun(self, sheet: Sheet) -> Sheet:
        """Returns the sheet with its level raised, from which the steps start."""
        if not self.rules.level:
            return sheet
        return self._layout.numbers[sheet.kind][self.rules.level].with_most(sheet, self.level(sheet) + 1)

    def gain(
        self, combat: FileCombat, sheet: Sheet, answers: Sequence[StepAnswer], dice: Dice
    ) -> tuple[Sheet, Result]:
        """Gains a level with some picks, and rolls whatever it takes."""
        if reason := self.forbidden(sheet):
            raise RuleError(reason)
        steps = Steps(combat, self.rules.steps)
        for each in steps.replayed(self.begun(sheet), answers, RandomDice(0), range(len(answers)))[1]:
            if each.missing:
                raise RuleError(f"Still needed: {each.missing}.")
        unrolled = [replace(each, throws=()) for each in answers]
        grown, progress = steps.replayed(self.begun(sheet), unrolled, dice, range(len(answers)))
        lines = [line for each in progress for line in each.lines]
        rolls = tuple(replace(roll, label=roll.label.lstrip(", ")) for line in lines for roll in line.rolls)
        grown = self._recorded(sheet, grown)
        return grown, Result(grown.advances[-1].name, rolls, f"{grown.advances[-1].gains}.")

    def at_random(self, combat: FileCombat, sheet: Sheet, dice: Dice) -> Sheet:
        """Gains a level, with the experience that it takes, and lets the dice decide."""
        if label := self.rules.experience:
            field = self._layout.numbers[sheet.kind][label]
            sheet = field.with_most(sheet, max(field.most(sheet), self._needed(sheet)))
        if reason := self.forbidden(sheet):
            raise RuleError(reason)
        return self._recorded(sheet, Steps(combat, self.rules.steps).at_random(self.begun(sheet), dice))

    def _recorded(self, before: Sheet, after: Sheet) -> Sheet:
        stored = [each for each in self._layout.shown(before) if each.kind != "figure"]
        added = {}
        for each in stored:
            store = (lambda s, label=each.label: s.adjustments.get(label, 0)) if each.formula else each.most
            if change := store(after) - store(before):
                added[each.label] = change
        ranks = {each.id: each.rank for each in before.picks}
        picks = tuple(each.name for each in after.picks for _ in range(each.rank - ranks.get(each.id, 0)))
        gains = [f"{label} {signed(change)}" for label, change in added.items() if label != self.rules.level]
        gains += [f"{name} raised" if fold(name) in ranks else name for name in dict.fromkeys(picks)]
        title = (
            f"{self.rules.level} {self.level(after)}"
            if self.rules.level
            else f"{self.rules.label} {len(before.advances) + 1}"
        )
        advance = Advance(title, ", ".join(gains) or "Nothing changes", added, picks)
        return self._layout.tidy(replace(after, advances=(*after.advances, advance)))

    def growth(self, sheet: Sheet) -> list[tuple[str, str]]:
        return [(each.name, each.gains) for each in sheet.advances]

    def ways_back(self, sheet: Sheet) -> dict[str, Sheet]:
        if not sheet.advances:
            return {}
        *earlier, last = sheet.advances
        for label, change in last.added.items():
            if field := self._layout.numbers[sheet.kind].get(label):
                sheet = field.with_most(sheet, field.most(sheet) - change)
        picks = (replace(each, rank=each.rank - last.picks.count(each.name)) for each in sheet.picks)
        return {
            last.name: replace(
                sheet, picks=tuple(each for each in picks if each.rank > 0), advances=tuple(earlier)
            )
        }
