"""The kinds of thing on a sheet. Each says how it reads, and how it is edited.

A part holds functions of a sheet, and no values, so nothing is worked out until it is read.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic, TypeVar

from msgspec import Struct

from rolecall.figures import Figure
from rolecall.gamekit.outline.keywords import Keyword, from_entry, from_names
from rolecall.packs.entries import Entry
from rolecall.structs import at_path, with_path

S = TypeVar("S")
Item = TypeVar("Item")


def always(sheet: object) -> bool:
    return True


class SheetLine(Struct, frozen=True, gc=False):
    """One thing on a sheet, in a few words. `stored` is the item or entry that it tells of."""

    label: str
    value: str = ""
    stored: object = None


class Track(Struct, frozen=True):
    """Boxes to tick, of which the first are `spent`."""

    count: int
    spent: int = 0
    labels: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Glance(Generic[S]):
    """A column of the party's table, `digits` wide. With no `digits` it is only in the row's summary."""

    title: str
    digits: int
    words: Callable[[S], str]
    titled: bool = True  # whether its words need the title to be understood


@dataclass(frozen=True, eq=False)
class SheetPart(Generic[S]):
    """`field` is the dotted path of what it stores, and `also` are any other fields that it accounts for.

    It is on a sheet `when` that is true. A search finds it if it has a `keyword`, which says what it is.
    One that is `in_play` is also on the sheet to play from: a list while it has items, and a tick while it is
    set.
    """

    label: str
    field: str = ""
    _: KW_ONLY
    also: tuple[str, ...] = ()
    meaning: str = ""
    when: Callable[[S], object] = always
    keyword: str = ""
    glances: tuple[Glance[S], ...] = ()
    in_play: bool = False

    def lines(self, sheet: S) -> Iterable[SheetLine]:
        return ()

    def keywords(self, sheet: S) -> Iterable[Keyword]:
        return ()

    def entries(self, sheet: S) -> Iterable[Entry]:
        """Returns the pack's entries of which it holds a copy."""
        return ()


@dataclass(frozen=True, eq=False)
class History(SheetPart[S]):
    """How a sheet came to be. It is not shown, and a change is reported only if nothing else tells of it."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Remark(SheetPart[S]):
    """Words that follow from the sheet. It is left out while there are none."""

    words: Callable[[S], str]

    def lines(self, sheet: S) -> Iterable[SheetLine]:
        return [SheetLine(self.label, words)] if (words := self.words(sheet)) else ()

    def keywords(self, sheet: S) -> Iterable[Keyword]:
        return from_names(self.keyword, [self.words(sheet)])


@dataclass(frozen=True, eq=False, kw_only=True)
class Setting(SheetPart[S]):
    """One value that can be edited. `read` and `write` are for one that is not just what `field` holds.

    `line` words it in place of the label and the value, and returns None to leave it out.
    """

    read: Callable[[S], Any] | None = None
    write: Callable[[S, Any], S] | None = None
    line: Callable[[S], tuple[str, str] | None] | None = None
    # The title of each value, if there are only a few.
    choices: Callable[[S], Mapping[Any, str]] | None = None

    def value(self, sheet: S) -> Any:
        return self.read(sheet) if self.read else at_path(sheet, self.field)

    def with_value(self, sheet: S, value: object) -> S:
        return self.write(sheet, value) if self.write else with_path(sheet, self.field, value)

    def words(self, sheet: S) -> str | None:
        """Returns the value in words, or None if it is not worth a line."""
        value = self.value(sheet)
        return self.choices(sheet).get(value, str(value)) if self.choices else str(value)

    def lines(self, sheet: S) -> Iterable[SheetLine]:
        if self.line:
            return [SheetLine(*found)] if (found := self.line(sheet)) else ()
        return () if (words := self.words(sheet)) is None else [SheetLine(self.label, words)]


@dataclass(frozen=True, eq=False, kw_only=True)
class Amount(Setting[S]):
    """A whole number. Typing `-25` in a `balance` takes off 25."""

    low: int = 0
    high: int = 999
    balance: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Flag(Setting[S]):
    """A tick."""

    def words(self, sheet: S) -> str | None:
        return "" if self.value(sheet) else None


@dataclass(frozen=True, eq=False, kw_only=True)
class FreeText(Setting[S]):
    """A line of the user's own text."""

    placeholder: str = ""

    def words(self, sheet: S) -> str | None:
        return self.value(sheet) or None

    def keywords(self, sheet: S) -> Iterable[Keyword]:
        return from_names(self.keyword, [self.value(sheet)])


@dataclass(frozen=True, eq=False, kw_only=True)
class EntryPick(Setting[S]):
    """One entry from a `table` of the packs, or none. `custom` makes one that the user has named."""

    table: str
    offers: Callable[[Any], object] = always  # which of that table's entries
    custom: Callable[[str], Entry] | None = None

    def words(self, sheet: S) -> str | None:
        return entry.name if (entry := self.value(sheet)) else None

    def lines(self, sheet: S) -> Iterable[SheetLine]:
        return [SheetLine(each.label, each.value, self.value(sheet)) for each in super().lines(sheet)]

    def entries(self, sheet: S) -> Iterable[Entry]:
        return filter(None, [self.value(sheet)])

    def keywords(self, sheet: S) -> Iterable[Keyword]:
        return [from_entry(self.keyword, each) for each in self.entries(sheet)]


@dataclass(frozen=True, eq=False, kw_only=True)
class Figures(SheetPart[S]):
    """Numbers that are worked out, and explain themselves. `titles` spells out any name that is a code."""

    names: Callable[[S], Iterable[str]]
    figure: Callable[[S, str], Figure]
    words: Callable[[S, str], str] | None = None
    by_hand: Callable[[S, str, int | None], S] | None = None  # None for the value takes the override away
    titles: Mapping[str, str] | None = None
    low: int = 1  # the least that can be set by hand
    as_words: bool = False  # in play, they stand in a line beside the health

    def text(self, sheet: S, name: str) -> str:
        return self.words(sheet, name) if self.words else str(self.figure(sheet, name).value)

    def lines(self, sheet: S) -> Iterable[SheetLine]:
        return [SheetLine(name, self.text(sheet, name)) for name in self.names(sheet)]


@dataclass(frozen=True, eq=False)
class Cell(Generic[S, Item]):
    """A column of a list. `source` is the path of an item's field, or a function of the sheet and the item.

    A path can be edited, as its type suggests, unless it is `fixed`. A `width` of 0 takes what is left.
    """

    title: str
    source: str | Callable[[S, Item], Any]
    width: int = 0
    _: KW_ONLY
    kind: type[str | int | bool] = str
    fixed: bool = False
    low: int = 0
    high: int | Callable[[Item], int] = 999
    choices: Callable[[S], Mapping[Any, str]] | None = None
    write: Callable[[Item, Any], Item] | None = None
    words: Callable[[S, Item], str] | None = None
    detail: Callable[[S, Item], str] | None = None  # a second line
    placeholder: str = ""
    bold: bool = False
    centred: bool = False
    in_play: bool = False  # whether it can be changed on the sheet to play from


@dataclass(frozen=True, eq=False)
class AddBlank(Generic[S, Item]):
    """Adds a new item, to be filled in."""

    verb: str
    item: Callable[[S], Item]
    when: Callable[[S], object] = always


@dataclass(frozen=True, eq=False)
class AddEntry(Generic[S]):
    """Adds one of the entries that are `offered` from the packs' content, or a `custom` one."""

    verb: str
    offered: Callable[[S, Any], Sequence[Entry]]
    take: Callable[[S, Any], S]
    custom: Callable[[str], Entry] | None = None
    when: Callable[[S], object] = always
    title: str = ""  # of the list, if not the verb


@dataclass(frozen=True, eq=False, kw_only=True)
class Items(SheetPart[S], Generic[S, Item]):
    """A list of things that each have a `name`, and may have an `entry` and a `note`.

    `state` is a few words on one. Paper has its `details` and `track`, under its `title`.
    """

    read: Callable[[S], Sequence[Item]] | None = None
    write: Callable[[S, tuple[Item, ...]], S] | None = None
    state: Callable[[S, Item], str] = lambda sheet, item: ""
    title: Callable[[Item], str] | None = None
    details: Callable[[S, Item], Sequence[str]] | None = None
    track: Callable[[Item], Track | None] = lambda item: None
    cells: tuple[Cell[S, Item], ...] = ()
    adding: tuple[AddBlank[S, Item] | AddEntry[S], ...] = ()
    empty: str = ""  # what the list says while it is empty. With nothing to say, it is hidden
    aside: Callable[[S], str] | None = None  # beside its title in play, such as the slots that are filled
    removable: bool = True
    is_second_view: bool = False  # of what another part already words, so it has no lines and removes nothing

    def items(self, sheet: S) -> Sequence[Item]:
        found: Sequence[Item] = self.read(sheet) if self.read else at_path(sheet, self.field)
        return found

    def with_items(self, sheet: S, items: tuple[Item, ...]) -> S:
        return self.write(sheet, items) if self.write else with_path(sheet, self.field, items)

    def lines(self, sheet: S) -> Iterable[SheetLine]:
        told = () if self.is_second_view else self.items(sheet)
        return [SheetLine(name_of(each), self.state(sheet, each), each) for each in told]

    def entries(self, sheet: S) -> Iterable[Entry]:
        return filter(None, map(entry_of, self.items(sheet)))

    def keywords(self, sheet: S) -> Iterable[Keyword]:
        for each in self.items(sheet):
            if entry := entry_of(each):
                yield from_entry(self.keyword, entry, getattr(each, "note", ""))
            else:
                yield from from_names(self.keyword, [name_of(each)])

    def about(self, sheet: S, item: Item) -> Sequence[str]:
        """Returns the `details` of an item, or else its state and what the pack says of it."""
        if self.details:
            return self.details(sheet, item)
        state = "" if self.track(item) else self.state(sheet, item)
        return state, entry.text if (entry := entry_of(item)) else ""


def name_of(item: object) -> str:
    name: str = at_path(item, "name")
    return name


def entry_of(item: object) -> Entry | None:
    """Returns the pack's entry that an item is, or holds."""
    found = getattr(item, "entry", item)
    return found if isinstance(found, Entry) and found.name else None
