"""Reads a game file's rolls, creation, fights and advancement, and so the whole of it."""

import re
from collections.abc import Collection, Iterable
from itertools import takewhile

from rolecall.dice.formulas import name_key
from rolecall.dice.tree import written
from rolecall.errors import RuleError
from rolecall.gamekit.choices.choice import ChoiceOption
from rolecall.games.from_file.loading.lists import note_misspelt_traits, read_charts, read_content
from rolecall.games.from_file.loading.problems import Problems
from rolecall.games.from_file.loading.shapes import read_spec
from rolecall.games.from_file.loading.sheet_parts import MAX_FIELDS, SheetReader, plain_roll
from rolecall.games.from_file.loading.spec import (
    ActionSpec,
    AdvancementSpec,
    AttackSpec,
    ChangeLines,
    FightSpec,
    FormulaText,
    GameSpec,
    MoraleSpec,
    OptionSpec,
    RestSpec,
    StepSpec,
    TestSpec,
    as_list,
)
from rolecall.games.from_file.rules.calculations import UNARMED, Calculation
from rolecall.games.from_file.rules.instructions import (
    Instruction,
    Requirement,
    SheetChange,
    TestCall,
    missing_names,
)
from rolecall.games.from_file.rules.rolls import SCORE, RollOption, TestRule
from rolecall.games.from_file.rules.rulebook import (
    OF_A_TEST,
    OF_ATTACK,
    OF_DAMAGE,
    OF_ITS_TEST,
    OF_MORALE,
    Advancement,
    AttackRules,
    BuildStep,
    FightRules,
    GameAction,
    Instructions,
    MoraleRules,
    Rulebook,
)
from rolecall.games.from_file.rules.vocabulary import Vocabulary, unknown
from rolecall.structs import replace
from rolecall.text import listed, one_line

GAME_ID = re.compile(r"[a-z0-9][a-z0-9-]{0,39}")
MAX_RULES = 60  # tests, actions, steps or checks of morale
_COMPARISONS = {"at_most": "<=", "under": "<", "at_least": ">=", "over": ">"}


def read_rulebook(text: str) -> Rulebook:
    """Returns a game file's rules, or raises BadGameFile with every problem that was found."""
    problems = Problems(text)
    book = _RulesReader(read_spec(text, problems), problems).book
    problems.raise_any()
    note_misspelt_traits(book.file, book.layout, text, problems)
    problems.raise_any()
    return book


def _note_too_many_rules(file: GameSpec, problems: Problems) -> None:
    for section in ("tests", "rests", "actions", "creation"):
        if len(getattr(file, section)) > MAX_RULES:
            problems.add((section,), f"[{section}] can hold at most {MAX_RULES}.")
    if file.advancement and len(file.advancement.steps) > MAX_RULES:
        problems.add(("advancement", "steps"), f"A level can have at most {MAX_RULES} steps.")
    if file.fight and file.fight.morale and len(as_list(file.fight.morale.checks)) > MAX_RULES:
        problems.add(("fight", "morale", "checks"), f"Morale can have at most {MAX_RULES} checks.")


def _formulas_in(instructions: Iterable[Instruction]) -> list[Calculation | TestCall | None]:
    return [part for each in instructions for part in (*each.only_if, *(one.amount for one in each.changes))]


def _names_in(formulas: Iterable[Calculation | TestCall | None]) -> set[str]:
    return {key for each in formulas if isinstance(each, Calculation) for key in each.formula.names}


class _RulesReader:
    def __init__(self, file: GameSpec, problems: Problems) -> None:
        self._file, self._problems = file, problems
        if not GAME_ID.fullmatch(file.id):
            problems.add(("id",), "An id has up to 40 small letters, digits and hyphens, such as my-game.")
        if not 0 < len(one_line(file.title)) <= 60:
            problems.add(("title",), "A title has 1 to 60 characters.")
        _note_too_many_rules(file, problems)
        self._sheet = SheetReader(file, problems)
        self._layout = self._sheet.layout
        content = read_content(file, self._layout, problems)
        if len(self._layout.traits) > MAX_FIELDS:
            problems.add(
                ("entries",), f"Entries can have at most {MAX_FIELDS} traits and figures between them."
            )
        problems.raise_any()  # a label that is wrong would make every formula with it wrong too
        self._vocabulary = Vocabulary(self._layout, content, read_charts(file, problems), file.options)
        self._sheet.read_formulas(self._vocabulary)
        book = self.book = Rulebook(file, self._layout, content, self._vocabulary)
        self._zero = self._vocabulary.on_sheet(0)
        book.options = {name_key(label): self._option(label, each) for label, each in file.options.items()}
        book.tests = [self._test(label, each, "tests", label) for label, each in file.tests.items()]
        for test in book.tests:  # now that an "if" in it can find any test
            self._add_after(test, file.tests[test.label].after)
        book.rests = {label: self._action("rests", label, each) for label, each in file.rests.items()}
        book.actions = {label: self._action("actions", label, each) for label, each in file.actions.items()}
        book.creation = self._creation()
        book.advancement = self._advancement(file.advancement) if file.advancement else None
        book.fight = self._fight(file.fight) if file.fight else None
        for calculation, message in self._vocabulary.loops():
            problems.add(self._sheet.places.get(calculation, ()), message)

    def _formula(
        self, text: FormulaText, words: Collection[str] | None, *place: str | int
    ) -> Calculation | None:
        """Returns None for no text. With None for `words`, it is a number from the sheet alone."""
        if text == "":
            return None
        with self._problems.at(*place, words=text):
            made = (
                self._vocabulary.on_sheet(text)
                if words is None
                else self._vocabulary.calculation(text, words)
            )
            self._sheet.places[made] = place
            return made
        return self._zero

    def _without_dice(
        self, text: FormulaText, words: Collection[str], *place: str | int
    ) -> Calculation | None:
        found = self._formula(text, words, *place)
        if found and found.formula.has_dice:
            self._problems.add(place, "This is worked out without a roll, so it can't have dice.", text)
        return found

    def _requirement(self, text: str, words: Collection[str], *place: str | int) -> Requirement:
        with self._problems.at(*place):
            return self.book.instructions.requirement(text, words) if text else ()
        return ()

    def _instructions(self, lines: ChangeLines, words: tuple[str, ...], *place: str | int) -> Instructions:
        found = []
        for line in as_list(lines):
            with self._problems.at(*place, words=line):
                found.append(self.book.instructions.read(line, words))
                for error in missing_names(found[-1], self._layout, self.book.content):
                    raise error
        return tuple(found)

    def _option(self, label: str, given: bool | int | OptionSpec) -> RollOption:
        spec = given if isinstance(given, OptionSpec) else OptionSpec(start=given)
        offer = ChoiceOption(name_key(label), label, spec.start, None, -999, 999, label, spec.text)
        option = RollOption(offer, when=self._without_dice(spec.when, OF_ATTACK, "options", label, "when"))
        with self._problems.at("options", label, "pick"):
            if spec.pick:
                option.picks = {name: plain_roll(each) for name, each in spec.pick.items()}
                option.offer = replace(offer, default=next(iter(spec.pick)), titles={e: e for e in spec.pick})
        return option

    def _options_in(self, *formulas: Calculation | TestCall | None) -> list[RollOption]:
        named = _names_in(formulas)
        return [each for key, each in self.book.options.items() if key in named]

    def _test(self, label: str, spec: TestSpec | AttackSpec, *place: str) -> TestRule:
        each = as_list(spec.each) if isinstance(spec, TestSpec) else []
        words = (
            *self.book.options,
            *([SCORE] if each else []),
            *(OF_ATTACK if isinstance(spec, AttackSpec) else ()),
        )
        goals = [key for key in _COMPARISONS if getattr(spec, key) != ""]
        bands = tuple(sorted((low, name) for name, low in spec.bands.items()))
        if not spec.roll:
            self._problems.add(place, 'A test needs its dice, such as roll = "d20".')
        if len(goals) + bool(bands) != 1 or len(bands) == 1:
            self._problems.add(
                place, "A test needs just one of at_most, under, at_least, over, or two or more bands."
            )
        goal = self._formula(getattr(spec, goals[0]), words, *place, goals[0]) if goals else None
        if goal and goal.formula.has_dice:
            self._problems.add((*place, goals[0]), "A goal can't roll dice. Take them off the roll instead.")
        if bands:
            if spec.passes_from and spec.passes_from not in spec.bands:
                self._problems.add(
                    (*place, "passes_from"), str(unknown(spec.passes_from, "band", spec.bands))
                )
            goal = self._formula(spec.bands.get(spec.passes_from, bands[-1][0]), words)
        roll = self._formula(spec.roll, words, *place, "roll") or self._zero
        test = TestRule(
            label=label,
            roll=roll,
            comparison=_COMPARISONS[goals[0]] if goals else ">=",
            goal=goal or self._zero,
            always=tuple(spec.always_passes),
            never=tuple(spec.always_fails),
            bands=bands,
            options=self._options_in(roll, goal),
        )
        if isinstance(spec, TestSpec):
            test.text, test.resists = spec.text, spec.resists
            ranked = self._layout.lists.get(each[0]) if len(each) == 1 else None
            test.ranked = ranked if ranked and ranked.ranks else None
            named = (self._number("score, gauge, figure or tally", name, *place, "each") for name in each)
            test.scores = [] if test.ranked else list(filter(None, named))
        return test

    def _add_after(self, test: TestRule, lines: ChangeLines) -> None:
        test.after = self._instructions(lines, (*self.book.options, *OF_A_TEST), "tests", test.label, "after")
        test.options = self._options_in(test.roll, test.goal, *_formulas_in(test.after))
        test.needs_face = not _names_in(_formulas_in(test.after)).isdisjoint(("natural", "roll", "margin"))

    def _number(self, kinds: str, typed: str, *place: str | int) -> str:
        return typed and self._sheet.number_called(kinds, typed, *place)

    def _action(self, section: str, label: str, spec: ActionSpec) -> GameAction:
        when = self._formula(spec.when, None, section, label, "when")
        action = GameAction(label=label, text=spec.text, when=when)
        action.do = self._instructions(spec.do, (), section, label, "do")
        if isinstance(spec, RestSpec):
            action.restores = ("fight", "day") if spec.new_day else ("fight",)
        return action

    def _step(self, spec: StepSpec, *place: str | int) -> BuildStep:
        problems, lists = self._problems, self._layout.lists
        if sum(map(bool, (spec.roll, spec.pick, spec.raises))) > 1:
            problems.add(place, "A step has only one of roll, pick and raise. Give each a step of its own.")
        if spec.pick and spec.pick not in lists:
            problems.add((*place, "pick"), str(unknown(spec.pick, "list or choice", lists)))
        if spec.trait and name_key(spec.trait) not in (*self._layout.traits, "damage"):
            problems.add((*place, "trait"), str(unknown(spec.trait, "trait", self._layout.traits.values())))
        ranked = [each for each in lists.values() if each.ranks]
        known = [
            *(each.label for each in self._layout.numbers["character"].values() if each.kind != "tick"),
            *(each.label for each in ranked),
            *(entry.name for each in ranked for entry in each.offered(self.book.content)),
        ]
        for name in (each for each in as_list(spec.raises) if each not in known):
            problems.add((*place, "raise"), str(unknown(name, "score, or list or entry with ranks,", known)))
        labels = (self._number("score, gauge or tally", each, *place, "roll") for each in as_list(spec.roll))
        return BuildStep(
            title=one_line(spec.title),
            text=spec.text,
            when=self._formula(spec.when, None, *place, "when"),
            rolls={label: self._dice_for(label, *place, "roll") for label in labels if label},
            swaps=spec.swaps,
            picks_from=lists.get(spec.pick),
            trait=name_key(spec.trait),
            raises=as_list(spec.raises),
            count=self._formula(spec.count, None, *place, "count"),
            different=spec.different,
            do=self._instructions(spec.do, (), *place, "do"),
        )

    def _dice_for(self, label: str, *place: str | int) -> str:
        start = self._layout.numbers["character"][label].start
        if start is None and self._problems.found:  # one of those is most likely its start
            return "0"
        with self._problems.at(*place):
            if start is None or start.formula.names:
                raise RuleError(
                    f"{label} has no start of plain dice to roll. Leave it out, and it is worked out last."
                )
            return str(start.formula.result(()))
        return "0"

    def _creation(self) -> list[BuildStep]:
        """Whatever the file's steps leave out is still made: dice first, then choices, and the rest last."""
        steps = [self._step(each, "creation", at) for at, each in enumerate(self._file.creation)]
        numbers = self._layout.numbers["character"]
        starts = [
            (each.label, each.start)
            for each in (*numbers.values(), *self._layout.texts.values())
            if each.start and not any(each.label in step.rolls for step in steps)
        ]
        rolled = {
            label: self._dice_for(label, "creation")
            for label, start in starts
            if label in numbers and start.formula.has_dice and not start.formula.names
        }
        if rolled:
            at = sum(1 for _ in takewhile(lambda step: step.rolls, steps))
            steps.insert(
                at, BuildStep(title=listed(rolled) if at and len(rolled) < 3 else "Rolls", rolls=rolled)
            )
        one = self._formula(1, None)
        for field in self._layout.lists.values() if not self._file.creation else ():
            if field.kind == "choice":
                steps.append(BuildStep(title=field.label, text=field.text, picks_from=field, count=one))
        rest = tuple(
            SheetChange("=", label, start, of_most=label in numbers and numbers[label].kind == "gauge")
            for label, start in starts
            if start.formula.names or label not in numbers
        )
        if rest:
            title = listed(each.name for each in rest) if len(rest) < 3 else "The rest"
            steps.append(BuildStep(title=title, do=(Instruction((), rest),)))
        return steps

    def _advancement(self, spec: AdvancementSpec) -> Advancement:
        steps = [self._step(each, "advancement", "steps", at) for at, each in enumerate(spec.steps)]
        for at in (at for at, each in enumerate(steps) if each.rolls):
            self._problems.add(
                ("advancement", "steps", at, "roll"), "A level rolls with “do”, as in max HP += d6."
            )
        if bool(spec.experience) != (spec.needs != ""):
            self._problems.add(
                ("advancement",), "“experience” and “needs” go together: the tally, and how much."
            )
        return Advancement(
            label=one_line(spec.name) or "Level up",
            text=spec.text,
            level=self._number("score", spec.level, "advancement", "level"),
            experience=self._number("tally", spec.experience, "advancement", "experience"),
            needs=self._formula(spec.needs, None, "advancement", "needs"),
            steps=[
                *steps,
                BuildStep(title=spec.name, do=self._instructions(spec.do, (), "advancement", "do")),
            ],
        )

    def _fight(self, spec: FightSpec) -> FightRules:
        if not self._layout.health:
            self._problems.add(
                ("fight",), 'A fight needs something to lose. Add [gauges], with a line like HP = "d6".'
            )
        elif not self._layout.numbers["foe"][self._layout.health].is_shown:
            self._problems.add(("foe",), f"A foe needs {self._layout.health} too, as a number or a formula.")
        if sum(map(bool, (spec.initiative, spec.side_first, spec.character_first))) > 1:
            self._problems.add(
                ("fight",), "A fight has only one of initiative, side_first and character_first."
            )
        return FightRules(
            text=spec.text,
            attack=self._attack(spec.attack, "fight", "attack"),
            initiative=self._formula(spec.initiative, (), "fight", "initiative"),
            side_first=self._requirement(spec.side_first, (), "fight", "side_first"),
            character_first=self._requirement(spec.character_first, (), "fight", "character_first"),
            each_round=spec.each_round,
            armour=self._formula(spec.armour, (), "fight", "armour"),
            after_damage=self._instructions(spec.after_damage, OF_DAMAGE, "fight", "after_damage"),
            flee=self._requirement(spec.flee, (), "fight", "flee"),
            morale=self._morale(spec.morale, "fight", "morale") if spec.morale else None,
        )

    def _attack(self, spec: AttackSpec, *place: str) -> AttackRules:
        before = (*OF_ATTACK, *self.book.options)
        after = (*before, *OF_ITS_TEST)
        has_test = spec.roll or spec.bands or any(getattr(spec, key) != "" for key in _COMPARISONS)
        rules = AttackRules(
            damage=self._formula(spec.damage, after, *place, "damage") or self._zero,
            test=self._test("attack", spec, *place) if has_test else None,
            piercing=self._without_dice(spec.piercing, after, *place, "piercing"),
            blast=self._without_dice(spec.blast, OF_ATTACK, *place, "blast"),
            only_highest=spec.only_highest,
            forbidden=[
                (self._without_dice(each.when, before, *place, "forbidden", at) or self._zero, each.text)
                for at, each in enumerate(spec.forbidden)
            ],
            after=self._instructions(spec.after, after, *place, "after"),
        )
        with self._problems.at(*place, "unarmed"):
            if spec.unarmed != "":
                rules.unarmed = replace(UNARMED, damage=written(plain_roll(spec.unarmed)))
        later = [rules.damage, rules.piercing, *_formulas_in(rules.after)]
        uses_total = not _names_in(later).isdisjoint(("roll", "margin"))
        with self._problems.at(*place, "defence"):
            if spec.defence:
                test, subject = self.book.find_test(spec.defence)
                rules.defence = test.title_for(subject)
                test.needs_face = test.needs_face or uses_total or "natural" in _names_in(later)
        tested = (rules.test.roll, rules.test.goal) if rules.test else ()
        rules.options = self._options_in(*tested, *later, *(when for when, _ in rules.forbidden))
        if rules.test:
            rules.test.needs_face = uses_total
        return rules

    def _morale(self, spec: MoraleSpec, *place: str) -> MoraleRules:
        checks = (self._without_dice(each, OF_MORALE, *place, "checks") for each in as_list(spec.checks))
        return MoraleRules(
            checks=list(filter(None, checks)),
            flees=self._requirement(spec.flees, OF_MORALE, *place, "flees"),
            leader=self._formula(spec.leader, None, *place, "leader"),
            leader_rolls=spec.leader_rolls,
        )
