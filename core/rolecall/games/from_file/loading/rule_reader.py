"""Reads what a game file's rules are made of: formulas, requirements, changes, options and tests."""

from collections.abc import Collection, Iterable

from rolecall.dice.formulas import name_key
from rolecall.gamekit.choices.choice import ChoiceOption
from rolecall.games.from_file.loading.problems import Problems
from rolecall.games.from_file.loading.sheet_parts import SheetReader, plain_roll
from rolecall.games.from_file.loading.spec import (
    AttackSpec,
    ChangeLines,
    FormulaText,
    OptionSpec,
    TestSpec,
    as_list,
)
from rolecall.games.from_file.rules.calculations import Calculation
from rolecall.games.from_file.rules.instructions import Instruction, Requirement, TestCall, missing_names
from rolecall.games.from_file.rules.rolls import SCORE, RollOption, TestRule
from rolecall.games.from_file.rules.rulebook import OF_A_TEST, OF_ATTACK, Instructions, Rulebook
from rolecall.games.from_file.rules.vocabulary import unknown
from rolecall.structs import replace

GOAL_KEYS = {"at_most": "<=", "under": "<", "at_least": ">=", "over": ">"}  # with the comparison of each


def formulas_in(instructions: Iterable[Instruction]) -> list[Calculation | TestCall | None]:
    return [part for each in instructions for part in (*each.only_if, *(one.amount for one in each.changes))]


def names_in(formulas: Iterable[Calculation | TestCall | None]) -> set[str]:
    return {key for each in formulas if isinstance(each, Calculation) for key in each.formula.names}


class RuleReader:
    """Notes whatever is wrong with a part as a problem at its `place` in the file, and carries on.

    `words` are the further names that a formula may use. `zero` stands in for one that can't be read.
    """

    def __init__(self, book: Rulebook, sheet: SheetReader, problems: Problems) -> None:
        self.book, self._sheet, self.problems = book, sheet, problems
        self.zero = book.vocabulary.on_sheet(0)

    def formula(self, text: FormulaText, words: Collection[str], *place: str | int) -> Calculation | None:
        """Returns a formula that may roll dice, or None for no text."""
        if text == "":
            return None
        with self.problems.at(*place, words=text):
            return self.book.vocabulary.calculation(text, words)
        return self.zero

    def on_sheet(self, text: FormulaText, *place: str | int) -> Calculation | None:
        """Returns a formula that gives a number from the sheet alone, or None for no text."""
        if text == "":
            return None
        with self.problems.at(*place, words=text):
            made = self.book.vocabulary.on_sheet(text)
            self._sheet.places[made] = place
            return made
        return self.zero

    def without_dice(
        self, text: FormulaText, words: Collection[str], *place: str | int
    ) -> Calculation | None:
        found = self.formula(text, words, *place)
        if found and found.formula.has_dice:
            self.problems.add(place, "This is worked out without a roll, so it can't have dice.", text)
        return found

    def requirement(self, text: str, words: Collection[str], *place: str | int) -> Requirement:
        with self.problems.at(*place):
            return self.book.instructions.requirement(text, words) if text else ()
        return ()

    def instructions(self, lines: ChangeLines, words: tuple[str, ...], *place: str | int) -> Instructions:
        found = []
        for line in as_list(lines):
            with self.problems.at(*place, words=line):
                found.append(self.book.instructions.read(line, words))
                for error in missing_names(found[-1], self.book.layout, self.book.content):
                    raise error
        return tuple(found)

    def option(self, label: str, given: bool | int | OptionSpec) -> RollOption:
        spec = given if isinstance(given, OptionSpec) else OptionSpec(start=given)
        offer = ChoiceOption(name_key(label), label, spec.start, None, -999, 999, label, spec.text)
        option = RollOption(offer, when=self.without_dice(spec.when, OF_ATTACK, "options", label, "when"))
        with self.problems.at("options", label, "pick"):
            if spec.pick:
                option.picks = {name: plain_roll(each) for name, each in spec.pick.items()}
                option.offer = replace(offer, default=next(iter(spec.pick)), titles={e: e for e in spec.pick})
        return option

    def options_in(self, *formulas: Calculation | TestCall | None) -> list[RollOption]:
        named = names_in(formulas)
        return [each for key, each in self.book.options.items() if key in named]

    def test(self, label: str, spec: TestSpec | AttackSpec, *place: str) -> TestRule:
        each = as_list(spec.each) if isinstance(spec, TestSpec) else []
        words = (
            *self.book.options,
            *([SCORE] if each else []),
            *(OF_ATTACK if isinstance(spec, AttackSpec) else ()),
        )
        goals = [key for key in GOAL_KEYS if getattr(spec, key) != ""]
        bands = tuple(sorted((low, name) for name, low in spec.bands.items()))
        if not spec.roll:
            self.problems.add(place, 'A test needs its dice, such as roll = "d20".')
        if len(goals) + bool(bands) != 1 or len(bands) == 1:
            self.problems.add(
                place, "A test needs just one of at_most, under, at_least, over, or two or more bands."
            )
        goal = self.formula(getattr(spec, goals[0]), words, *place, goals[0]) if goals else None
        if goal and goal.formula.has_dice:
            self.problems.add((*place, goals[0]), "A goal can't roll dice. Take them off the roll instead.")
        if bands:
            if spec.passes_from and spec.passes_from not in spec.bands:
                self.problems.add((*place, "passes_from"), str(unknown(spec.passes_from, "band", spec.bands)))
            goal = self.formula(spec.bands.get(spec.passes_from, bands[-1][0]), words)
        roll = self.formula(spec.roll, words, *place, "roll") or self.zero
        test = TestRule(
            label=label,
            roll=roll,
            comparison=GOAL_KEYS[goals[0]] if goals else ">=",
            goal=goal or self.zero,
            always=tuple(spec.always_passes),
            never=tuple(spec.always_fails),
            bands=bands,
            options=self.options_in(roll, goal),
        )
        if isinstance(spec, TestSpec):
            test.text, test.resists = spec.text, spec.resists
            ranked = self.book.layout.lists.get(each[0]) if len(each) == 1 else None
            test.ranked = ranked if ranked and ranked.ranks else None
            named = (self.number("score, gauge, figure or tally", name, *place, "each") for name in each)
            test.scores = [] if test.ranked else list(filter(None, named))
        return test

    def add_after(self, test: TestRule, lines: ChangeLines) -> None:
        test.after = self.instructions(lines, (*self.book.options, *OF_A_TEST), "tests", test.label, "after")
        test.options = self.options_in(test.roll, test.goal, *formulas_in(test.after))
        test.needs_face = not names_in(formulas_in(test.after)).isdisjoint(("natural", "roll", "margin"))

    def number(self, kinds: str, typed: str, *place: str | int) -> str:
        """Returns the label of the number that was typed, or "" for none."""
        return typed and self._sheet.number_called(kinds, typed, *place)
