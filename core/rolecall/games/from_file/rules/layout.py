"""All that a game file puts on a sheet."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, TypeVar, cast

from rolecall.games.from_file.content import Thing
from rolecall.games.from_file.rules.fields import (
    ConditionRule,
    ListField,
    ListKind,
    NumberField,
    SheetField,
)
from rolecall.games.from_file.sheet import Carried, Picked, Sheet, SheetKind
from rolecall.structs import replace
from rolecall.text import signed

T = TypeVar("T")


class Layout:
    """`numbers` are by kind of sheet, and then by label. Each kind has them all, and shows only its own."""

    def __init__(self) -> None:
        self.numbers: dict[SheetKind, dict[str, NumberField]] = {"character": {}, "foe": {}}
        self.texts: dict[str, SheetField] = {}
        self.lists: dict[str, ListField] = {}
        self.conditions: dict[str, ConditionRule] = {}
        self.traits: dict[str, str] = {}  # every trait and figure of an entry that the file knows, by key
        self.health = self.money = ""  # the labels of a gauge and of a tally, where the game has them

    def shown(self, sheet: Sheet) -> list[NumberField]:
        return [each for each in self.numbers[sheet.kind].values() if each.is_shown]

    def value(self, sheet: Sheet, label: str) -> int:
        return self.numbers[sheet.kind][label].value(sheet)

    def health_of(self, sheet: Sheet) -> NumberField | None:
        return self.numbers[sheet.kind].get(self.health)

    def list_for(self, entry: Thing) -> ListField | None:
        return next((each for each in self.lists.values() if each.has(entry)), None)

    @cached_property
    def gear_list(self) -> ListField | None:
        """Where gear goes that names no list."""
        return next((each for each in self.lists.values() if each.kind == "gear"), None)

    @cached_property
    def _felling(self) -> list[ConditionRule]:
        return sorted(
            (each for each in self.conditions.values() if each.means), key=lambda e: e.means != "dead"
        )

    def felled_by(self, sheet: Sheet) -> ConditionRule | None:
        """Returns the condition that puts someone out of a fight, if any does. Death comes first."""
        known = sheet.known_for_now
        if self not in known:
            known[self] = None
            for each in self._felling:
                if each.holds(sheet):
                    known[self] = each
                    break
        return cast(ConditionRule | None, known[self])

    def is_dead(self, sheet: Sheet) -> bool:
        return (felled := self.felled_by(sheet)) is not None and felled.means == "dead"

    def states(self, sheet: Sheet) -> list[ConditionRule]:
        """Returns the conditions that hold by themselves.

        Of those that fell someone, only the worst counts.
        """
        felled = self.felled_by(sheet)
        found = (each for each in self.conditions.values() if each.when and each.when.on(sheet))
        return [each for each in found if not each.means or each is felled]

    def tidy(self, sheet: Sheet) -> Sheet:
        """Fills in what is missing, and keeps each gauge within its ends.

        A merge counts a change only to a value that was there before, so even a 0 is stored.
        """
        numbers, tallies, shown = dict(sheet.numbers), dict(sheet.tallies), self.shown(sheet)
        for field in shown:
            # A changed file may have made a tally of a number, or the reverse.
            if field.kind == "tally":
                if field.label not in tallies:
                    tallies[field.label] = numbers.pop(field.label, 0)
            elif not field.formula and field.label not in numbers:
                numbers[field.label] = tallies.pop(field.label, field.usual)
        new = replace(sheet, numbers=numbers, tallies=tallies)
        gauges = {e.label: max(0, e.most(new) - e.left(new)) for e in shown if e.kind == "gauge"}
        gear = tuple(
            replace(each, wear=max(0, min(each.wear, each.entry.quality))) if each.wear else each
            for each in sheet.gear
        )
        new = replace(new, lost=sheet.lost | gauges, gear=gear)
        return sheet if new == sheet else new

    def leftovers(self, sheet: Sheet) -> list[str]:
        """Returns, in words, all that is on a sheet and that the file no longer shows."""
        shown = self.without_leftovers(sheet)
        found = [f"{label} {n}" for label, n in sheet.numbers.items() if label not in shown.numbers]
        found += [f"{label} {n}" for label, n in sheet.tallies.items() if n and label not in shown.tallies]
        found += [f"{label} less {n}" for label, n in sheet.lost.items() if n and label not in shown.lost]
        found += [
            f"{label} {signed(amount)} by hand"
            for label, amount in sheet.adjustments.items()
            if label not in shown.adjustments
        ]
        found += [
            f"{label}: {text}" for label, text in sheet.texts.items() if text and label not in shown.texts
        ]
        placed = {id(line) for line in (*shown.choices, *shown.picks, *shown.gear)}
        lines: tuple[Picked | Carried, ...] = (*sheet.choices, *sheet.picks, *sheet.gear)
        return found + [each.name for each in lines if id(each) not in placed]

    def without_leftovers(self, sheet: Sheet) -> Sheet:
        """Returns the sheet with only what the file still shows."""
        shown = self.shown(sheet)

        def only(store: dict[str, T], labels: Iterable[str]) -> dict[str, T]:
            return {label: store[label] for label in labels if label in store}

        def lines(kind: ListKind) -> tuple[Any, ...]:
            return tuple(
                line for each in self.lists.values() if each.kind == kind for line in each.lines(sheet)
            )

        return replace(
            sheet,
            numbers=only(sheet.numbers, (e.label for e in shown if e.kind != "tally" and not e.formula)),
            adjustments=only(sheet.adjustments, (e.label for e in shown if e.formula)),
            lost=only(sheet.lost, (e.label for e in shown if e.kind == "gauge")),
            tallies=only(sheet.tallies, (e.label for e in shown if e.kind == "tally")),
            texts=only(sheet.texts, self.texts),
            choices=lines("choice"),
            picks=lines("picks"),
            gear=lines("gear"),
        )
