"""The things that a game file puts on a sheet, and how each is read and changed there."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any, Literal, cast

from rolecall.dice.formulas import MAX_VALUE, name_key
from rolecall.dice.tree import Node, written
from rolecall.figures import Contribution, Figure
from rolecall.games.from_file.content import Content, GearEntry, PickEntry, Thing
from rolecall.games.from_file.rules.calculations import Calculation, Scope
from rolecall.games.from_file.sheet import Sheet
from rolecall.structs import replace, with_fields
from rolecall.text import fold, signed

NumberKind = Literal["score", "gauge", "tally", "figure", "tick"]
ListKind = Literal["gear", "picks", "choice"]
ATTACKS = "Attacks"  # the list of attacks that were typed, and that no gear gives


@dataclass(eq=False)
class SheetField:
    """`title` spells out a short label.

    `also` are what else people type, and `was` are its earlier labels.
    """

    label: str
    _: KW_ONLY
    title: str = ""
    text: str = ""
    also: Sequence[str] = ()
    was: Sequence[str] = ()
    start: Calculation | None = None
    is_shown: bool = True  # on this kind of sheet


@dataclass(eq=False, kw_only=True)
class NumberField(SheetField):
    """A number. `formula` gives a figure or a gauge's maximum, and `usual` stands for one never set."""

    kind: NumberKind
    formula: Calculation | None = None
    zero_when: Calculation | None = None
    usual: int = 0
    low: int = 0
    high: int = MAX_VALUE
    is_signed: bool = False

    def most(self, sheet: Sheet) -> int:
        """Returns its value, or a gauge's maximum."""
        if self.formula:
            return self.formula.on(sheet) + sheet.adjustments.get(self.label, 0)
        if self.kind == "tally":
            return sheet.tallies.get(self.label, 0)
        return sheet.numbers.get(self.label, self.usual)

    def left(self, sheet: Sheet) -> int:
        """Returns what is left of a gauge, whatever `zero_when` says."""
        left = self.most(sheet) - sheet.lost.get(self.label, 0)
        return left if left > self.low else self.low

    def value(self, sheet: Sheet) -> int:
        if self.kind != "gauge":
            return self.most(sheet)
        return min(self.left(sheet), 0) if self.zero_when and self.zero_when.on(sheet) else self.left(sheet)

    def with_most(self, sheet: Sheet, value: int | None) -> Sheet:
        """Sets `most`. Where a formula gives that, it stores an adjustment, which None takes away."""
        if self.formula:
            kept = {label: amount for label, amount in sheet.adjustments.items() if label != self.label}
            more = 0 if value is None else value - self.formula.on(sheet)
            return replace(sheet, adjustments=kept | {self.label: more} if more else kept)
        if value is None:
            return sheet
        if self.kind == "tally":
            return replace(sheet, tallies=sheet.tallies | {self.label: value})
        return replace(sheet, numbers=sheet.numbers | {self.label: value})

    def with_value(self, sheet: Sheet, value: int) -> Sheet:
        if self.kind != "gauge":
            return self.with_most(sheet, value)
        return sheet.with_lost(self.label, max(0, self.most(sheet) - max(value, self.low)))

    def within_limits(self, value: int) -> int:
        return max(self.low, min(value, self.high))

    def most_figure(self, sheet: Sheet) -> Figure:
        """Returns `most`, with its working."""
        if not self.formula:
            return Figure.of("maximum" if self.kind == "gauge" else self.label, self.most(sheet))
        worked = self.formula.figure(Scope(sheet, sheet))
        return worked.plus("by hand", sheet.adjustments.get(self.label, 0))

    def figure(self, sheet: Sheet) -> Figure:
        """Returns `value`, with its working."""
        figure = self.most_figure(sheet)
        if self.kind != "gauge":
            return figure
        figure = figure.plus("lost", self.left(sheet) - figure.value)
        if self.zero_when and self.value(sheet) != figure.value:
            return figure.set_to(f"while {self.zero_when.words}", 0)
        return figure

    def words(self, value: int) -> str:
        return signed(value) if self.is_signed else str(value)

    def state(self, sheet: Sheet) -> str:
        """Returns its value, and a gauge's maximum too where that is more."""
        value, most = self.value(sheet), self.most(sheet)
        return self.words(value) if value == most else f"{value}/{most}"


@dataclass(eq=False, kw_only=True)
class ListField(SheetField):
    """A list of gear or of picks, or a choice of one.

    `slots` is the room in it, of which `filled_by` takes some. `ranks` are what each rank of a pick is worth.
    """

    kind: ListKind
    slots: Calculation | None = None
    # The slots that a typed word, such as "bulky", means.
    sizes: Mapping[str, int] = field(default_factory=dict)
    filled_by: Calculation | None = None
    ranks: Sequence[Node] = ()
    unranked: Node = 0
    quality: int = 0  # of anything in it that gives none
    others: Collection[str] | None = None  # on the first list of gear, which takes all but those lists' own

    def has(self, entry: Thing) -> bool:
        """Whether an entry belongs in this list."""
        if isinstance(entry, GearEntry) != (self.kind == "gear"):
            return False
        if self.others is not None:
            return name_key(entry.listed_in) not in self.others
        return entry.listed_in == self.label or name_key(entry.listed_in) in self.keys

    @cached_property
    def keys(self) -> set[str]:
        return set(map(name_key, (self.label, *self.was)))

    @property
    def stored_in(self) -> str:
        """The name of the sheet's field that holds its lines."""
        return "choices" if self.kind == "choice" else self.kind

    def lines(self, sheet: Sheet) -> list[Any]:
        """Returns its lines on a sheet, which are all Carried or all Picked."""
        if (found := sheet.known.get(self)) is None:
            found = sheet.known[self] = [e for e in getattr(sheet, self.stored_in) if self.has(e.entry)]
        return cast(list[Any], found)

    def with_lines(self, sheet: Sheet, lines: Iterable[Any]) -> Sheet:
        others = (each for each in getattr(sheet, self.stored_in) if not self.has(each.entry))
        return with_fields(sheet, {self.stored_in: (*others, *lines)})

    def offered(self, content: Content) -> list[Thing]:
        return [each for each in (*content.gear, *content.picks) if self.has(each)]

    def own_entry(self, name: str, text: str = "") -> Thing:
        """Returns an entry for this list that is in no pack."""
        if self.kind == "gear":
            return GearEntry(name=name, text=text, listed_in=self.label, quality=self.quality)
        return PickEntry(name=name, text=text, listed_in=self.label)

    def amounts(self, sheet: Sheet, key: str) -> list[Contribution]:
        """Returns what each thing adds to a figure. A trait counts every one that is carried."""
        found = []
        for each in self.lines(sheet):
            if amount := each.entry.amount_of(key):
                if self.kind == "gear" and key in map(name_key, each.entry.traits):
                    found.append(Contribution(each.name, each.count))
                elif self.kind != "gear" or each.works:
                    found.append(Contribution(each.name, amount))
        return found

    def slots_filled(self, sheet: Sheet) -> int:
        return sum(each.amount for each in self.slots_used(sheet))

    def slots_used(self, sheet: Sheet) -> list[Contribution]:
        """Returns each thing that fills its slots, and how many."""
        sizes = (
            (each.name, each.entry.slots * each.count if self.kind == "gear" else 1)
            for each in self.lines(sheet)
        )
        more = self.filled_by.figure(Scope(sheet, sheet)) if self.filled_by else Figure()
        if more.value != sum(each.amount for each in more.parts):
            more = Figure.of("other", more.value)
        return [*(Contribution(name, size) for name, size in sizes if size), *more.parts]

    def rank_words(self, rank: int) -> str:
        return written(self.worth(rank))

    def worth(self, rank: int) -> Node:
        """Returns the die or number that a rank stands for."""
        return self.ranks[min(rank, len(self.ranks)) - 1] if self.ranks and rank > 0 else self.unranked


@dataclass(eq=False)
class ConditionRule:
    """What the file says of a condition, beyond its pack entry. With `when`, it holds by itself."""

    label: str
    text: str = ""
    means: Literal["", "out", "dead"] = ""
    when: Calculation | None = None

    def holds(self, sheet: Sheet) -> bool:
        if self.when and self.when.on(sheet):
            return True
        return bool(sheet.conditions) and any(
            fold(each.name) == fold(self.label) for each in sheet.conditions
        )
