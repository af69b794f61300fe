"""A formula joined to what its names stand for."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import cast

from msgspec import Struct

from rolecall.dice.formulas import Formula
from rolecall.dice.tree import Node
from rolecall.errors import RuleError
from rolecall.figures import Contribution, Figure
from rolecall.games.from_file.content import Thing
from rolecall.games.from_file.sheet import Sheet, SheetKind

UNARMED = Thing(name="Unarmed")


class Scope(Struct, gc=False):
    """What a formula is about. `values` are those of its options, and of such words as "roll", by key."""

    sheet: Sheet
    target: Sheet
    weapon: Thing = UNARMED
    values: dict[str, Node] = {}


@dataclass(frozen=True, eq=False)
class SheetName:
    """A name for a number that any sheet has. `uses` are the formulas behind it, on each kind of sheet."""

    label: str
    read: Callable[[Sheet], int]
    parts: Callable[[Sheet], Iterable[Contribution]] | None = None
    uses: "Callable[[SheetKind], Iterable[Calculation | None]]" = lambda kind: ()
    is_gauge: bool = False


@dataclass(frozen=True, eq=False)
class Meaning:
    """What one name in a formula stands for. `name` is set where that is a number on the sheet."""

    label: str
    read: Callable[[Scope], Node]
    name: SheetName | None = None


class Calculation:
    """A formula that can be worked out. It `is_steady` if no gauge has a part in it."""

    def __init__(self, formula: Formula, meanings: Mapping[str, Meaning]) -> None:
        self.formula, self._meanings = formula, meanings
        self._readers = [meanings[key].read for key in formula.names]
        self.sheet_names = [name for key in formula.names if (name := meanings[key].name)]
        self.is_steady = False

    @property
    def words(self) -> str:
        """The formula, with its names as they were typed."""
        return self.formula.words(self.formula.root)

    def part(self, node: Node) -> "Calculation":
        return Calculation(self.formula.part(node), self._meanings)

    def values(self, scope: Scope) -> tuple[Node, ...]:
        return tuple([read(scope) for read in self._readers])

    def result(self, scope: Scope) -> int | str:
        """Returns a number, or else the notation of what there is to roll."""
        return self.formula.result(self.values(scope))

    def number(self, scope: Scope) -> int:
        """Returns the result of a formula that must roll nothing."""
        if isinstance(found := self.result(scope), str):
            raise RuleError(f"“{self.words}” gives dice, where a number is needed.")
        return found

    def on(self, sheet: Sheet) -> int:
        """Returns the result of a formula that needs only a sheet. It is worked out once."""
        known = sheet.known if self.is_steady else sheet.known_for_now
        if (found := known.get(self)) is None:
            found = known[self] = self.formula.result(tuple([each.read(sheet) for each in self.sheet_names]))
        return cast(int, found)

    def figure(self, scope: Scope) -> Figure:
        """Returns the sum of all that is not rolled, with its working."""
        values = dict(zip(self.formula.names, self.values(scope), strict=True))

        def parts_of(key: str) -> Iterable[Contribution]:
            meaning = self._meanings[key]
            if meaning.name and meaning.name.parts:
                return meaning.name.parts(scope.sheet)
            return [Contribution(meaning.label, cast(int, values[key]))]

        return self.formula.figure(values, parts_of)
