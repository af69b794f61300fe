"""What a pack for a game file may hold, and the checks on it."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

from rolecall.errors import RolecallError, RuleError
from rolecall.gamekit import abilities
from rolecall.gamekit.parsing.tokens import shortened, split
from rolecall.games.from_file.combat.changer import MAX_CHANGES, MAX_TABLE_DEPTH, looping, too_deep
from rolecall.games.from_file.content import Content, NamedNumber, PickEntry, RuleRow, RuleTable, Thing
from rolecall.games.from_file.rules.belongings import thing_words
from rolecall.games.from_file.rules.costs import read_cost
from rolecall.games.from_file.rules.instructions import missing_names
from rolecall.games.from_file.rules.rulebook import Rulebook
from rolecall.games.from_file.rules.vocabulary import unknown
from rolecall.packs import table_entries
from rolecall.packs.entries import Entry
from rolecall.packs.schema import FieldRule, Problem, Schema
from rolecall.text import clauses, fold, one_line

if TYPE_CHECKING:
    from rolecall.games.from_file.game import FileGame

_FIGURE = re.compile(r"(.+?) ?([+−-]?[0-9]{1,4})")


def _read_figures(text: str, content: object) -> tuple[NamedNumber, ...]:
    figures = []
    for typed in split(text):
        if not (found := _FIGURE.fullmatch(typed)):
            raise RuleError(
                f"Write a figure as its name and a number, such as Armor 1, and not {shortened(typed)}."
            )
        figures.append(NamedNumber(found[1], int(found[2].replace("−", "-"))))
    return tuple(figures)


def _write_rows(rows: Iterable[RuleRow]) -> str:
    cells = (
        [f"{e.low} to {e.high}", e.result, e.text, " // ".join(e.do), " // ".join(e.later)] for e in rows
    )
    return "\n".join(" | ".join(map(one_line, each)).rstrip(" |") for each in cells)


def _read_rows(text: str, content: object) -> tuple[RuleRow, ...]:
    """Reads a line for each row: its totals, result, text, do and later, between bars."""
    rows = []
    for line in filter(str.strip, text.splitlines()):
        span, result, words, do, later = (each.strip() for each in (*line.split("|", 4), "", "", "", "")[:5])
        if not (ends := re.fullmatch(r"(-?[0-9]{1,4})(?: ?(?:to|[–-]) ?(-?[0-9]{1,4}))?", span)):
            raise RuleError(
                f"A row begins with its totals and a bar, as in 4 to 14 | Rope, and not {shortened(span)}."
            )
        changes = (tuple(filter(None, map(str.strip, each.split("//")))) for each in (do, later))
        rows.append(RuleRow(int(ends[1]), int(ends[2] or ends[1]), result, words, *changes))
    return tuple(rows)


def _lines(title: str) -> FieldRule:
    return FieldRule(
        title, read=lambda text, _: tuple(filter(None, map(str.strip, text.splitlines()))), write="\n".join
    )


def _brief(entry: object) -> str:
    if isinstance(entry, Thing):
        return clauses(*thing_words(entry)[:2]) or entry.listed_in
    return entry.dice if isinstance(entry, RuleTable) else ""


def schema_of(game: "FileGame") -> Schema:
    lists = list(game.book.layout.lists)
    return Schema(
        tables={
            "gear": "Gear",
            "picks": "Choices and skills",
            "foes": "Foes",
            "tables": "Tables in the rules",
            **abilities.TABLES,
            **table_entries.TABLES,
        },
        players_tables=("gear", "picks", "tables", *abilities.TABLES),
        rules={
            **abilities.FIELD_RULES,
            **table_entries.FIELD_RULES,
            "cost": FieldRule("Costs, such as 2 Mana or +1 Stress"),
            "listed_in": FieldRule("List", known=lambda _: lists, noun="list"),
            "damage": FieldRule(dice=True),
            "figures": FieldRule(
                read=_read_figures, write=lambda own: ", ".join(f"{e.name} {e.amount}" for e in own)
            ),
            "amount": FieldRule(low=-9_999),
            "slots": FieldRule(high=999),
            "quality": FieldRule("Quality (0 never wears)", high=999),
            "worn": FieldRule("Worn on"),
            "price": FieldRule(high=999_999, headings=("cost",)),
            "used_up": FieldRule("Its ability uses it up"),
            "do": _lines("Changes"),
            "later": _lines("Changes after the fight"),
            "sheet": FieldRule(
                "Figures, as typed", read=lambda text, _: text, has_lines=True, headings=("stats",)
            ),
            "dice": FieldRule("Roll", dice=True, required=True),
            "into": FieldRule("The result goes into"),
            "rows": FieldRule(read=_read_rows, write=_write_rows),
            "low": FieldRule("From", low=-9_999),
            "high": FieldRule("To", low=-9_999),
        },
        brief=_brief,
        check=lambda own, layered: (
            Problem(table, entry.name, field, message)
            for table, entry, field, message, _ in entry_faults(game, own, layered)
        ),
        restrictable_tables=("picks",),
    )


# A table, its entry, the field, what is wrong, and the words at fault.
EntryFault = tuple[str, Entry, str, str, str]


def entry_faults(game: "FileGame", own: Content, layered: Content) -> Iterator[EntryFault]:
    """Yields whatever is wrong with some entries, which `layered` holds too.

    None stops a pack from being saved.
    """
    book = game.book

    def checked(
        table: str, entry: Entry, field: str, words: str, check: Callable[[], object]
    ) -> Iterator[EntryFault]:
        try:
            check()
        except RolecallError as error:
            yield table, entry, field, str(error), words

    def read(line: str) -> None:
        for error in missing_names(book.instructions.read(line), book.layout, layered):
            raise error

    def known(name: str, what: str, names: Collection[str]) -> None:
        if name and fold(name) not in map(fold, names):
            raise unknown(name, what, names)

    for pick_entry in own.picks:
        for line in pick_entry.do:
            yield from checked("picks", pick_entry, "do", line, partial(read, line))
    for table in own.tables:
        places = [*book.layout.lists, *book.layout.texts]
        yield from checked(
            "tables", table, "into", "into", partial(known, table.into, "list or text", places)
        )
        for line in (line for row in table.rows for line in (*row.do, *row.later)):
            yield from checked("tables", table, "rows", line, partial(read, line))
        for first, second in pairwise(sorted(table.rows, key=lambda row: row.low)):
            if second.low <= first.high:
                yield "tables", table, "rows", f"Two rows cover {second.low}.", str(second.low)
    for ability in own.abilities:
        if ability.test:
            yield from checked("abilities", ability, "test", "test", partial(book.find_test, ability.test))
        if ability.cost:
            yield from checked(
                "abilities", ability, "cost", "cost", partial(read_cost, book.layout, ability.cost)
            )
    parser = game.parser(layered)
    for foe in own.foes:
        yield from checked("foes", foe, "sheet", "", partial(parser.sure_sheet, foe.sheet, "foe"))
    yield from _runaways(book, own, layered)


def _runaways(book: Rulebook, own: Content, layered: Content) -> Iterator[EntryFault]:
    """Yields the first table or pick that calls on itself, goes too deep or could make too many changes."""
    tables, picks = ({fold(each.name): each for each in group} for group in (layered.tables, layered.picks))
    sizes: dict[Entry, tuple[int, int]] = {}  # the most changes that each can make, and how deep it goes

    def size(entry: RuleTable | PickEntry, path: tuple[Entry, ...]) -> tuple[int, int]:
        if entry in path:
            raise looping(each.name for each in (*path, entry))
        if entry not in sizes and len(path) <= MAX_TABLE_DEPTH:
            ways = (
                [(*row.do, *row.later) for row in entry.rows] if isinstance(entry, RuleTable) else [entry.do]
            )
            called = [[size(each, (*path, entry)) if each else (0, 0) for each in calls(way)] for way in ways]
            most = max((sum(1 + changes for changes, _ in way) for way in called), default=0)
            sizes[entry] = most, 1 + max((depth for way in called for _, depth in way), default=0)
        changes, depth = sizes.get(entry, (0, MAX_TABLE_DEPTH + 1))
        if depth > MAX_TABLE_DEPTH:
            raise too_deep((*path, entry)[0].name)
        if changes > MAX_CHANGES:
            raise RuleError(
                f"{entry.name} can make {changes:,} changes at once, and the limit is {MAX_CHANGES:,}."
            )
        return changes, depth

    def calls(lines: Iterable[str]) -> Iterator[RuleTable | PickEntry | None]:
        for line in lines:
            try:
                changes = book.instructions.read(line).changes
            except RolecallError:
                continue  # it has been reported already
            for each in changes:
                known = tables if each.verb == "table" else picks if each.verb in ("gain", "raise") else {}
                yield known.get(fold(each.name))

    entries: tuple[RuleTable | PickEntry, ...] = (*own.tables, *(each for each in own.picks if each.do))
    for entry in entries:
        try:
            size(entry, ())
        except RuleError as error:
            yield "tables" if isinstance(entry, RuleTable) else "picks", entry, "name", str(error), ""
            return
