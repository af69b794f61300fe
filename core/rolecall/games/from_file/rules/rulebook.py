"""A game file's rules, as a whole."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import cast

from rolecall.dice.formulas import name_key
from rolecall.gamekit.abilities import Period
from rolecall.gamekit.choices.choice import ChoiceValue
from rolecall.games.from_file.content import Content, Thing
from rolecall.games.from_file.loading.spec import GameSpec
from rolecall.games.from_file.rules.calculations import Calculation, Scope
from rolecall.games.from_file.rules.fields import ListField
from rolecall.games.from_file.rules.instructions import Instruction, InstructionReader, Requirement
from rolecall.games.from_file.rules.layout import Layout
from rolecall.games.from_file.rules.renames import Renames
from rolecall.games.from_file.rules.rolls import MODIFIER, SCORE, ReadyTest, RollOption, TestRule
from rolecall.games.from_file.rules.vocabulary import TARGET, WEAPON, Vocabulary, unknown
from rolecall.games.from_file.sheet import Sheet

# The further names that each kind of formula may use.
OF_ATTACK = (TARGET, WEAPON)
OF_ITS_TEST = ("natural", "roll", "margin", "hit")
OF_A_TEST = ("natural", "roll", "margin", "passes")
OF_DAMAGE = ("damage", "excess", "before")
OF_MORALE = ("group", "down", "leader down")
Instructions = tuple[Instruction, ...]


@dataclass(eq=False, kw_only=True)
class GameAction:
    """Something that a character can do which only changes their sheet, such as a rest."""

    label: str
    text: str = ""
    when: Calculation | None = None
    do: Instructions = ()
    restores: tuple[Period, ...] = ()  # the uses of abilities that it gives back

    def reason(self, name: str, sheet: Sheet) -> str:
        """Returns why they can't do it now, or ""."""
        if self.when is None or self.when.on(sheet):
            return ""
        return f"{name} can't do that now. It needs: {self.when.words}."


@dataclass(eq=False, kw_only=True)
class BuildStep:
    """One step of making a character or gaining a level: some rolls, picks or raises, and then `do`.

    `raises` are the labels of scores or picks, or of a whole list that has ranks.
    """

    title: str
    text: str = ""
    when: Calculation | None = None
    rolls: Mapping[str, str] = field(default_factory=dict)  # the dice for each number, by label
    swaps: int = 0
    picks_from: ListField | None = None
    trait: str = ""
    raises: Sequence[str] = ()
    count: Calculation | None = None
    different: bool = False
    do: Instructions = ()


@dataclass(eq=False, kw_only=True)
class Advancement:
    """`level` and `experience` are labels, where the game has those.

    `needs` is the experience for the next.
    """

    label: str
    text: str = ""
    level: str = ""
    experience: str = ""
    needs: Calculation | None = None
    steps: Sequence[BuildStep] = ()


@dataclass(eq=False, kw_only=True)
class AttackRules:
    """With no `test` every attack hits. `defence` names the test with which a character avoids a foe's."""

    damage: Calculation
    unarmed: Thing | None = None
    test: TestRule | None = None
    defence: str = ""
    piercing: Calculation | None = None
    blast: Calculation | None = None
    only_highest: bool = False  # of the blows that one side deals one target together
    forbidden: Sequence[tuple[Calculation, str]] = ()
    after: Instructions = ()
    options: Sequence[RollOption] = ()


@dataclass(eq=False, kw_only=True)
class MoraleRules:
    """A foe rolls when any of the `checks` first holds for them. `leader` says who leads their side."""

    checks: Sequence[Calculation]
    flees: Requirement
    leader: Calculation | None = None
    leader_rolls: bool = False


@dataclass(eq=False, kw_only=True)
class FightRules:
    """At most one of `initiative`, `side_first` and `character_first` sets the order."""

    attack: AttackRules
    text: str = ""
    initiative: Calculation | None = None
    side_first: Requirement = ()
    character_first: Requirement = ()
    each_round: bool = False
    armour: Calculation | None = None
    after_damage: Instructions = ()
    flee: Requirement = ()
    morale: MoraleRules | None = None

    @property
    def rolls_for_order(self) -> bool:
        return bool(self.initiative or self.side_first or self.character_first)


class Rulebook:
    """Everything that a file says. `content` is its pack. The loader fills in the rest."""

    def __init__(self, file: GameSpec, layout: Layout, content: Content, vocabulary: Vocabulary) -> None:
        self.file, self.layout, self.content, self.vocabulary = file, layout, content, vocabulary
        self.instructions = InstructionReader(layout, vocabulary, self.find_test)
        self.options: dict[str, RollOption] = {}  # by key
        self.tests: list[TestRule] = []
        self.rests: dict[str, GameAction] = {}
        self.actions: dict[str, GameAction] = {}
        self.creation: list[BuildStep] = []
        self.advancement: Advancement | None = None
        self.fight: FightRules | None = None
        self._found: dict[str, tuple[TestRule, str]] = {}

    @cached_property
    def renames(self) -> Renames:
        return Renames(self.layout)

    @cached_property
    def spills_into(self) -> str:
        """The label of the gauge that takes the damage past someone's health, or ""."""
        changes = (
            change for each in (self.fight.after_damage if self.fight else ()) for change in each.changes
        )
        spills = (e for e in changes if e.verb == "-=" and e.amount and "excess" in e.amount.formula.names)
        return next((each.name for each in spills), "")

    def tests_of(self, sheet: Sheet) -> Iterator[tuple[TestRule, str]]:
        """Yields each test that a sheet can roll, with the score or pick that it is for, or ""."""
        shown = {each.label for each in self.layout.shown(sheet)}
        for test in self.tests:
            if test.ranked:
                yield from ((test, each.name) for each in test.ranked.lines(sheet))
            names = (*test.roll.sheet_names, *test.goal.sheet_names)
            own = [each.label for each in names if each.label in self.layout.numbers["foe"]]
            if test.scores or not own or shown.intersection(own):
                yield from ((test, subject) for subject in test.scores or [""])

    def find_test(self, typed: str) -> tuple[TestRule, str]:
        """Returns the test that is called "DEX save", or just "DEX", and what it is for. Raises RuleError."""
        if typed not in self._found:
            self._found[typed] = self._test_called(typed)
        return self._found[typed]

    def _test_called(self, typed: str) -> tuple[TestRule, str]:
        key = name_key(typed)
        named = [(test, subject) for test in self.tests for subject in test.scores or [""]]
        for test, subject in named:
            if key == name_key(test.title_for(subject)):
                return test, subject
        for test in (each for each in self.tests if each.ranked):
            if key.endswith(f" {name_key(test.label)}"):
                return test, " ".join(typed.split()[: -len(test.label.split())])
        for test in (each for each in self.tests if each.ranked):
            named += [
                (test, each.name) for each in self.content.picks if test.ranked and test.ranked.has(each)
            ]
        for test, subject in named:
            if subject and key == name_key(subject):
                return test, subject
        raise unknown(typed, "test", (test.title_for(subject) for test, subject in named))

    def ready_test(
        self, sheet: Sheet, name: str, chosen: Mapping[str, ChoiceValue] | None = None
    ) -> ReadyTest:
        """Returns a test as it stands for a sheet, with the options `chosen` for it."""
        (test, subject), chosen = self.find_test(name), chosen or {}
        values = {each.offer.key: each.value(chosen) for each in test.options}
        if test.ranked:
            lines = (each for each in test.ranked.lines(sheet) if name_key(each.name) == name_key(subject))
            values[SCORE] = test.ranked.worth(max((each.rank for each in lines), default=0))
        elif subject:
            values[SCORE] = self.layout.value(sheet, subject)
        scope = Scope(sheet, sheet, values=values)
        return test.ready(scope, test.title_for(subject), int(chosen.get(MODIFIER, 0)))

    def attacks(self, sheet: Sheet) -> list[Thing]:
        """Returns what someone can attack with, apart from their bare hands."""
        if (found := sheet.known.get(self)) is None:
            things = (
                *(each.entry for each in sheet.picks),
                *(each.entry for each in sheet.gear if each.works),
            )
            found = sheet.known[self] = list({each.name: each for each in things if each.damage}.values())
        return cast(list[Thing], found)
