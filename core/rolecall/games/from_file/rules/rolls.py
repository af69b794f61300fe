"""A game file's tests, and the options that can be set for a roll."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from msgspec import Struct

from rolecall.dice import totals
from rolecall.dice.formulas import Formula
from rolecall.dice.sources import GivenDice
from rolecall.dice.tree import COMPARISONS, Node
from rolecall.figures import Figure
from rolecall.gamekit.choices.choice import ChoiceOption, ChoiceValue
from rolecall.gamekit.conditions import modified
from rolecall.games.from_file.rules.calculations import Calculation, Scope
from rolecall.games.from_file.rules.fields import ListField
from rolecall.games.from_file.rules.instructions import Instruction
from rolecall.structs import replace

PASS, FAIL = "pass", "fail"
SCORE = "score"  # in a test's formulas, the value of whatever it is rolled for
MODIFIER = "modifier"  # the key of the option that every test has
Bands = tuple[tuple[int, str], ...]  # each outcome's lowest total and its name, in rising order
_GOALS = {"<=": "at or under {}", "<": "under {}", ">=": "{} or more", ">": "over {}"}
_MOST_KEPT = 4_096


@dataclass(eq=False)
class RollOption:
    """A tick, a number or a pick that a formula can name. With `when`, an attack sets a tick by itself."""

    offer: ChoiceOption
    picks: Mapping[str, Node] | None = None
    when: Calculation | None = None

    @cached_property
    def usual(self) -> Node:
        return self.value({})

    def value(self, chosen: Mapping[str, ChoiceValue]) -> Node:
        value = self.offer.fitted(chosen.get(self.offer.key))
        if self.picks is not None:
            return self.picks[str(value)]
        return int(value if isinstance(value, int) else self.offer.default)


class ReadyTest(Struct, frozen=True, cache_hash=True):
    """A test with everything filled in. `added` is the part of its `dice` that is not rolled.

    What was rolled is its natural result, and `always` and `never` are those that pass or fail regardless.
    """

    title: str
    dice: str
    added: Figure
    comparison: str
    goal: Figure
    always: tuple[int, ...] = ()
    never: tuple[int, ...] = ()
    bands: Bands = ()
    needs_face: bool = False  # since a later formula uses its total

    def read(self, faces: tuple[int, ...]) -> tuple[str, int]:
        """Returns the verdict and the natural result. One number for several dice is their total."""
        dice = sum(each.count for each in totals.dice_terms(self.dice))
        total = faces[0] if len(faces) < dice else totals.total(self.dice, GivenDice(faces), self.title)
        return self.verdict(total), total - self.added.value

    def verdict(self, total: int) -> str:
        natural = total - self.added.value
        outcomes = [name for _, name in self.bands] or [FAIL, PASS]
        if natural in self.always or natural in self.never:
            return outcomes[-1 if natural in self.always else 0]
        if self.bands:
            return next((name for low, name in reversed(self.bands) if total >= low), outcomes[0])
        return PASS if COMPARISONS[self.comparison](total, self.goal.value) else FAIL

    def passes(self, verdict: str) -> bool:
        if not self.bands:
            return verdict == PASS
        return any(name == verdict and low >= self.goal.value for low, name in self.bands)

    def margin(self, total: int) -> int:
        """Returns by how much a total beats the goal."""
        return total - self.goal.value if self.comparison[0] == ">" else self.goal.value - total

    @property
    def chances(self) -> dict[str, float]:
        """The chance of each verdict, the worst first."""
        found = dict.fromkeys([name for _, name in self.bands] or [FAIL, PASS], 0.0)
        for total, chance in totals.distribution(self.dice).items():
            found[self.verdict(total)] += chance
        return found

    @property
    def chance(self) -> float:
        return sum(chance for verdict, chance in self.chances.items() if self.passes(verdict))

    @property
    def goal_words(self) -> str:
        """What it takes to pass, such as "over 15"."""
        if self.bands:
            return ", ".join(f"{name} from {low}" for low, name in self.bands[1:])
        return _GOALS[self.comparison].format(self.goal.value)

    @property
    def working(self) -> str:
        """The roll and its goal, each with whatever made it."""
        sums = (each.working for each in (self.added, self.goal) if len(each.parts) > 1)
        return " ".join([f"{self.dice}, {self.goal_words}.", *(f"{each}." for each in sums)])


@dataclass(eq=False, kw_only=True)
class TestRule:
    """A test, or one for each of some `scores` or of the picks in `ranked`.

    Where an ability names one that `resists`, the ability's target rolls it, and escapes by passing.
    """

    __test__ = False  # for pytest, which would collect it by its name

    label: str
    roll: Calculation
    comparison: str
    goal: Calculation
    text: str = ""
    scores: Sequence[str] = ()
    ranked: ListField | None = None
    always: tuple[int, ...] = ()
    never: tuple[int, ...] = ()
    bands: Bands = ()
    resists: bool = False
    needs_face: bool = False
    options: Sequence[RollOption] = ()
    after: Sequence[Instruction] = ()
    _kept: dict[Hashable, ReadyTest] = field(default_factory=dict)

    def title_for(self, subject: str) -> str:
        """Returns the name of the test of one score or pick, such as "DEX save"."""
        return f"{subject} {self.label}" if subject else self.label[:1].upper() + self.label[1:]

    def ready(self, scope: Scope, title: str, modifier: int = 0) -> ReadyTest:
        """Returns the test as it stands. The `modifier`, and those of the roller's conditions, help."""
        conditions = scope.sheet.conditions
        key = title, self.roll.values(scope), self.goal.values(scope), modifier, conditions
        if (found := self._kept.get(key)) is None:
            if len(self._kept) >= _MOST_KEPT:
                self._kept.clear()
            found = self._kept[key] = self._made(
                scope, title, modified(Figure().plus("modifier", modifier), conditions)
            )
        return found

    def _made(self, scope: Scope, title: str, help_given: Figure) -> ReadyTest:
        subject = title.removesuffix(f" {self.label}")
        dice, added, goal = str(self.roll.result(scope)), self.roll.figure(scope), self.goal.figure(scope)
        self.goal.number(scope)  # which refuses dice
        for part in help_given.parts:
            if self.comparison[0] == "<":
                goal = goal.plus(part.label, part.amount)
            else:
                added = added.plus(part.label, part.amount)
        if self.comparison[0] == ">" and help_given.value:
            dice = str(Formula.read(f"{dice} + {help_given.value}", {}).result(()))
        added, goal = (
            Figure(
                each.value, tuple(replace(p, label=subject) if p.label == SCORE else p for p in each.parts)
            )
            for each in (added, goal)
        )
        return ReadyTest(
            title, dice, added, self.comparison, goal, self.always, self.never, self.bands, self.needs_face
        )
