"""The names that a game's formulas can use."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from difflib import get_close_matches
from functools import partial
from itertools import chain
from typing import Any, get_args

from rolecall.dice.formulas import BEST, Chart, Formula, name_key
from rolecall.dice.notation import parse
from rolecall.dice.tree import FUNCTIONS
from rolecall.errors import RuleError
from rolecall.figures import Contribution
from rolecall.gamekit.parsing.tokens import shortened
from rolecall.games.from_file.content import Content
from rolecall.games.from_file.rules.calculations import Calculation, Meaning, Scope, SheetName
from rolecall.games.from_file.rules.fields import ConditionRule, ListField, NumberField
from rolecall.games.from_file.rules.layout import Layout
from rolecall.games.from_file.sheet import Sheet, SheetKind
from rolecall.text import fold

MAX_CHAIN = 20  # formulas that are each worked out from the next
TARGET, WEAPON = "target", "weapon"
PASSES, FAILS = " passes", " fails"


def suggestion(typed: str, known: Iterable[str]) -> str:
    """Returns " Did you mean X?" for the nearest of some names, or "" if none is near."""
    by_key = {name_key(each): each for each in known}
    near = get_close_matches(name_key(typed)[:60], by_key, 1, 0.6)
    return f" Did you mean {by_key[near[0]]}?" if near else ""


def unknown(typed: str, what: str, known: Iterable[str]) -> RuleError:
    return RuleError(f"There is no {what} called {shortened(typed)}.{suggestion(typed, known)}")


class Vocabulary:
    """Joins formulas to a layout. Every field must be in that, though its own formulas may come later.

    `options` are the labels of the options of rolls, by key.
    """

    def __init__(
        self, layout: Layout, content: Content, charts: Mapping[str, Chart], options: Iterable[str]
    ) -> None:
        self._layout, self.charts = layout, charts
        self.options = {name_key(each): each for each in options}
        things = (_thing_name(each.name) for each in (*content.gear, *content.picks))
        self.names = {name_key(each.label): each for each in chain(things, self._own_names())}
        self._on_sheets: list[Calculation] = []

    def _own_names(self) -> Iterator[SheetName]:
        layout = self._layout
        for each in layout.lists.values():
            yield from _list_names(each, layout.traits)
        for rule in layout.conditions.values():
            yield _condition_name(rule)
        for label in layout.numbers["character"]:
            yield from _number_names(label, {kind: fields[label] for kind, fields in layout.numbers.items()})
        yield SheetName("character", lambda sheet: int(sheet.kind == "character"))
        yield SheetName("foe", lambda sheet: int(sheet.kind == "foe"))

    def on_sheet(self, text: str | int) -> Calculation:
        """Returns a formula that gives a number from a sheet alone."""
        found = self.calculation(text)
        if found.formula.has_dice:
            raise RuleError("This is worked out afresh whenever it is read, so it can't roll dice.")
        self._on_sheets.append(found)
        return found

    def calculation(
        self, text: str | int, words: Collection[str] = (), tests: Callable[[str], object] | None = None
    ) -> Calculation:
        """Returns a formula that may use some `words`, such as "roll", "target" or an option's key.

        With `tests`, which raises for a test that the game lacks, "DEX save passes" is a name too.
        """
        formula = Formula.read(str(text), self.charts)
        for call in formula.calls:
            if call not in self.charts:
                raise unknown(
                    formula.spelled[call], "chart or function", (*self.charts, *FUNCTIONS, BEST, "count")
                )
        meanings = {}
        for key in formula.names:
            if tests and key.endswith((PASSES, FAILS)) and key not in self.names:
                tests(formula.spelled[key].rpartition(" ")[0])
                meanings[key] = Meaning(key, lambda _: 0)
            elif meaning := self._meaning(key, words):
                meanings[key] = meaning
            else:
                raise self._unknown(formula.spelled[key], words)
        return Calculation(formula, meanings)

    def _meaning(self, key: str, words: Collection[str]) -> Meaning | None:
        first, _, rest = key.partition(" ")
        if key in words and key not in (TARGET, WEAPON):
            return Meaning(self.options.get(key, key), lambda scope: scope.values.get(key, 0))
        if own := self.names.get(key):
            return Meaning(own.label, lambda scope: own.read(scope.sheet), own)
        if first == TARGET and first in words and (theirs := self.names.get(rest)):
            return Meaning(f"target's {theirs.label}", lambda scope: theirs.read(scope.target))
        return self._of_weapon(rest) if first == WEAPON and first in words else None

    def _of_weapon(self, key: str) -> Meaning | None:
        """A weapon that lacks a figure takes its wielder's of that name."""
        if key == "damage":
            return Meaning("weapon", lambda scope: parse(scope.weapon.damage or "0").root)
        label = next((each for each in self._layout.numbers["foe"] if name_key(each) == key), "")
        if key not in self._layout.traits and not label:
            return None

        def read(scope: Scope) -> int:
            if (amount := scope.weapon.amount_of(key)) is not None:
                return amount
            return self._layout.value(scope.sheet, label) if label else 0

        return Meaning(self._layout.traits.get(key, label), read)

    def _unknown(self, typed: str, words: Collection[str]) -> RuleError:
        first = name_key(typed).partition(" ")[0]
        if name_key(typed).endswith((PASSES, FAILS)):
            return RuleError(f"{shortened(typed)} rolls a test, which only the “if” of a change can do.")
        if first in (TARGET, WEAPON) and first not in words:
            return RuleError(
                f"Only the formulas of [fight.attack] have a {first}, so {shortened(typed)} is unknown."
            )
        if name_key(typed) in self.options:
            return RuleError(f"{shortened(typed)} is an option, which only a test or an attack can name.")
        labels = [each.label for each in self.names.values()]
        known = [*labels, *(self.options.get(each, each) for each in words)]
        known += [f"{TARGET} {each}" for each in labels if first == TARGET]
        known += [f"{WEAPON} {each}" for each in ("damage", *self._layout.traits.values()) if WEAPON in words]
        return RuleError(f"Nothing is called {shortened(typed)}.{suggestion(typed, known)}")

    def loops(self) -> Iterator[tuple[Calculation, str]]:
        """Yields each formula that goes round in a loop or too deep, and why. Notes which `is_steady`."""
        has_gauge: set[Calculation] = set()
        for kind in get_args(SheetKind):
            depths: dict[Calculation, int] = {}
            for each in self._on_sheets:
                try:
                    self._depth(each, kind, {}, depths, has_gauge)
                except RuleError as error:
                    yield each, str(error)
                    return
        for each in self._on_sheets:
            each.is_steady = each not in has_gauge

    def _depth(
        self,
        start: Calculation,
        kind: SheetKind,
        path: dict[Calculation, str],
        depths: dict[Calculation, int],
        has_gauge: set[Calculation],
    ) -> int:
        """`path` has the formulas that led here, each with the name by which it did."""
        if start in path:
            loop = list(path.values())[list(path).index(start) :]
            raise RuleError(
                f"These are worked out from one another, in a loop: {' → '.join([loop[-1], *loop])}."
            )
        if start not in depths and len(path) <= MAX_CHAIN:
            deepest = 0
            for name in start.sheet_names:
                used = list(filter(None, name.uses(kind)))
                for each in used:
                    deepest = max(
                        deepest, self._depth(each, kind, path | {start: name.label}, depths, has_gauge)
                    )
                if name.is_gauge or has_gauge.intersection(used):
                    has_gauge.add(start)
            depths[start] = deepest + 1
        if depths.get(start, MAX_CHAIN + 1) > MAX_CHAIN:
            raise RuleError(
                f"Figures can be worked out from one another {MAX_CHAIN} deep, and this goes deeper."
            )
        return depths[start]


def _number_names(label: str, fields: Mapping[SheetKind, NumberField]) -> Iterator[SheetName]:
    is_gauge = any(each.kind == "gauge" for each in fields.values())
    yield SheetName(
        label,
        lambda sheet: fields[sheet.kind].value(sheet),
        uses=lambda kind: (fields[kind].formula, fields[kind].zero_when),
        is_gauge=is_gauge,
    )
    if is_gauge:
        yield SheetName(
            f"max {label}",
            lambda sheet: fields[sheet.kind].most(sheet),
            uses=lambda kind: (fields[kind].formula,),
        )


def _condition_name(rule: ConditionRule) -> SheetName:
    return SheetName(rule.label, lambda sheet: int(rule.holds(sheet)), uses=lambda _: (rule.when,))


def _thing_name(label: str) -> SheetName:
    """Counts the gear of this name, or gives the rank of such a pick."""

    def read(sheet: Sheet) -> int:
        picked = (each.rank for each in (*sheet.choices, *sheet.picks) if fold(each.name) == fold(label))
        return sum(picked) + sum(each.count for each in sheet.gear if fold(each.name) == fold(label))

    return SheetName(label, read)


def _list_names(field: ListField, traits: Mapping[str, str]) -> Iterator[SheetName]:
    def summing(
        words: str, parts: Callable[[Sheet], Iterable[Contribution]], uses: Any = lambda _: ()
    ) -> SheetName:
        return SheetName(
            f"{field.label} {words}", lambda sheet: sum(e.amount for e in parts(sheet)), parts, uses
        )

    def free(sheet: Sheet) -> list[Contribution]:
        return [
            Contribution("slots", field.slots.on(sheet) if field.slots else 0),
            Contribution("used", -field.slots_filled(sheet)),
        ]

    yield SheetName(field.label, lambda sheet: sum(getattr(each, "count", 1) for each in field.lines(sheet)))
    for key, label in traits.items():
        yield summing(label, partial(field.amounts, key=key))
    yield summing("slots", field.slots_used, lambda _: (field.filled_by,))
    yield summing("free", free, lambda _: (field.filled_by, field.slots))
