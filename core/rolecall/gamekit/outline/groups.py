"""An outline: the parts of a game's sheet, in titled groups."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic

from rolecall.gamekit.outline.keywords import Keyword
from rolecall.gamekit.outline.parts import Amount, Figures, Glance, Items, S, SheetLine, SheetPart, always
from rolecall.model import Section
from rolecall.packs.entries import Entry


@dataclass(frozen=True, eq=False)
class Group(Generic[S]):
    """Some parts that belong together. The greater its `weight` in play, the earlier it comes on screen."""

    title: str
    parts: Sequence[SheetPart[S]]
    weight: int = 0
    when: Callable[[S], object] = always

    def parts_of(self, sheet: S) -> list[SheetPart[S]]:
        """Returns those of the parts that this sheet has."""
        return [each for each in self.parts if each.when(sheet)] if self.when(sheet) else []

    def lines(self, sheet: S) -> list[SheetLine]:
        return [line for part in self.parts_of(sheet) for line in part.lines(sheet)]


class Outline(Generic[S]):
    """The groups are in reading order. Every field of the sheet belongs to one of their parts."""

    def __init__(self, *groups: Group[S]) -> None:
        self.groups = groups

    @property
    def parts(self) -> Iterator[SheetPart[S]]:
        return (part for group in self.groups for part in group.parts)

    def parts_of(self, sheet: S) -> list[SheetPart[S]]:
        """Returns those of the parts that this sheet has."""
        return [part for group in self.groups for part in group.parts_of(sheet)]

    def items(self, label: str) -> Items[S, Any]:
        """Returns the first list that has this label."""
        return next(each for each in self.parts if isinstance(each, Items) and each.label == label)

    def describe(self, sheet: S) -> list[Section]:
        """Returns the whole sheet in words."""
        return [
            Section(group.title, tuple((each.label, each.value) for each in group.lines(sheet)))
            for group in self.groups
            if group.when(sheet)
        ]

    def keywords(self, sheet: S) -> list[Keyword]:
        """Returns the things on the sheet by which a search should find it."""
        return [
            word
            for group, parts in self._searched
            if group.when(sheet)
            for part in parts
            if part.when(sheet)
            for word in part.keywords(sheet)
        ]

    @cached_property
    def _searched(self) -> list[tuple[Group[S], list[SheetPart[S]]]]:
        found = ((group, [each for each in group.parts if each.keyword]) for group in self.groups)
        return [each for each in found if each[1]]

    def entries(self, sheet: S) -> list[Entry]:
        """Returns the sheet's copies of the packs' entries."""
        return [each for part in self.parts_of(sheet) for each in part.entries(sheet)]

    @cached_property
    def columns(self) -> dict[str, int]:
        """The title of each of the party table's columns, and its width in digits."""
        return {each.title: each.digits for part in self.parts for each in part.glances if each.digits}

    def glances(self, sheet: S) -> list[tuple[Glance[S], str]]:
        """Returns what the party's table shows of a sheet, apart from its health and money."""
        found = (each for part in self.parts_of(sheet) for each in part.glances)
        return [(each, words) for each in found if (words := each.words(sheet))]

    def summary(self, sheet: S) -> list[str]:
        """Returns the same as short texts that need no column titles."""
        return [f"{each.title} {words}" if each.titled else words for each, words in self.glances(sheet)]

    def numbers(self, sheet: S) -> dict[str, int]:
        """Returns the present value of each number, by its label."""
        found: dict[str, int] = {}
        for part in self.parts_of(sheet):
            if isinstance(part, Figures):
                found |= {name: part.figure(sheet, name).value for name in part.names(sheet)}
            elif isinstance(part, Amount):
                found[part.label] = part.value(sheet)
        return found

    def labels(self) -> set[str]:
        """Returns every fixed word that the outline shows, for a translator."""
        found = {group.title for group in self.groups} | set(self.columns)
        for part in self.parts:
            found |= {part.label, part.meaning, getattr(part, "empty", ""), getattr(part, "placeholder", "")}
            found |= {
                words for each in getattr(part, "cells", ()) for words in (each.title, each.placeholder)
            }
            found |= {each.verb for each in getattr(part, "adding", ())}
        return found - {""}
