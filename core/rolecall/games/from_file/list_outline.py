"""The parts of a sheet's outline that show a game file's lists and choices."""

from collections.abc import Callable
from typing import Any

from rolecall.gamekit.outline.parts import (
    AddBlank,
    AddEntry,
    Cell,
    EntryPick,
    Items,
    Remark,
    SheetPart,
    Track,
)
from rolecall.gamekit.parsing.tokens import damage
from rolecall.games.from_file.content import PickEntry, Thing
from rolecall.games.from_file.rules.belongings import one_in_each_place, thing_words, with_thing
from rolecall.games.from_file.rules.fields import ATTACKS, ListField
from rolecall.games.from_file.rules.rulebook import Rulebook
from rolecall.games.from_file.sheet import Carried, Picked, Sheet
from rolecall.merge.fields import with_new_id
from rolecall.structs import replace
from rolecall.text import clauses


def choice_part(field: ListField) -> SheetPart[Sheet]:
    return EntryPick[Sheet](
        field.label,
        "choices",
        when=lambda sheet: sheet.is_character,
        keyword=field.label,
        meaning=field.text,
        table="picks",
        offers=field.has,
        custom=field.own_entry,
        read=lambda sheet: next((each.entry for each in field.lines(sheet)), None),
        write=lambda sheet, entry: field.with_lines(sheet, [Picked(replace(entry, listed_in=field.label))]),
    )


def _line_state(field: ListField, line: Carried | Picked) -> list[str]:
    """Returns how a line stands, apart from its count: its rank, or its wear and whether it is in use."""
    if isinstance(line, Picked):
        return [field.rank_words(line.rank)] if field.ranks else []
    quality = line.entry.quality
    wear = (
        "broken" if line.is_broken else f"quality {quality - line.wear} of {quality}" if quality > 1 else ""
    )
    return list(filter(None, (wear, "" if line.in_use else "not in use")))


def list_parts(book: Rulebook, field: ListField) -> list[SheetPart[Sheet]]:
    """Returns a list of gear or picks, after a line on its slots if it has those."""

    def write(sheet: Sheet, lines: tuple[Any, ...]) -> Sheet:
        changed = field.with_lines(sheet, lines)
        return replace(
            changed, gear=one_in_each_place(changed.gear, [e for e in lines if e not in sheet.gear])
        )

    def take(sheet: Sheet, entry: Thing) -> Sheet:
        return with_thing(
            book.layout, sheet, entry if field.has(entry) else replace(entry, listed_in=field.label)
        )

    def state(_: Sheet, line: Any) -> str:
        count = getattr(line, "count", 1)
        return clauses(count != 1 and f"× {count}", *_line_state(field, line), line.entry.damage, line.note)

    def does(_: Sheet, line: Any) -> str:
        return " · ".join(filter(None, (clauses(*thing_words(line.entry)), line.entry.text)))

    def details(sheet: Sheet, line: Any) -> list[str]:
        said = [each for each in _line_state(field, line) if not each.startswith("quality")]
        return [clauses(*said), does(sheet, line), line.note]

    def room(sheet: Sheet) -> str:
        used = field.slots_filled(sheet)
        return f"{used} of {field.slots.on(sheet)}" if field.slots and sheet.is_character else ""

    is_attacks = field.label == ATTACKS
    blank = AddBlank[Sheet, Any](
        "Add an attack",
        lambda _: with_new_id(Picked(PickEntry(name="Attack", listed_in=ATTACKS, damage="d6"))),
    )
    adding = AddEntry[Sheet](
        "Add…",
        lambda _, content: field.offered(content),
        take,
        field.own_entry,
        title=f"Add to {field.label}",
    )
    items = Items[Sheet, Any](
        field.label,
        field.stored_in,
        when=lambda sheet: is_attacks or field.kind == "gear" or sheet.is_character or field.lines(sheet),
        keyword=field.label,
        read=field.lines,
        write=write,
        state=state,
        title=lambda line: f"{line.name} ×{line.count}" if getattr(line, "count", 1) != 1 else line.name,
        details=details,
        track=lambda line: (
            Track(line.entry.quality, line.wear) if 0 < getattr(line.entry, "quality", 0) <= 12 else None
        ),
        cells=_cells(book, field, does),
        adding=(blank if is_attacks else adding,),
        empty=field.text or ("" if is_attacks else "Nothing yet."),
        in_play=not is_attacks,
        aside=room,
    )
    return [Remark[Sheet]("Slots", words=room), items] if field.slots else [items]


def _cells(
    book: Rulebook, field: ListField, does: Callable[[Sheet, Any], str]
) -> tuple[Cell[Sheet, Any], ...]:
    def with_damage(line: Any, typed: str) -> Any:
        return replace(line, entry=replace(line.entry, damage=damage(typed) if typed.strip() else ""))

    def with_quality(line: Carried, left: int) -> Carried:
        entry = replace(line.entry, quality=max(left, line.entry.quality))
        return replace(line, entry=entry, wear=entry.quality - left)

    cells: list[Cell[Sheet, Any]] = [Cell("Name", "entry.name", bold=True, detail=does)]
    if field.ranks:
        titles = {rank: field.rank_words(rank) for rank in range(1, len(field.ranks) + 1)}
        cells.append(Cell("Rank", "rank", 60, choices=lambda _: titles))
    if book.fight and (field.kind == "gear" or field.label == ATTACKS):
        cells.append(Cell("Damage", "entry.damage", 62, write=with_damage, centred=True))
    if field.kind == "gear":
        cells.append(Cell("Count", "count", 48, kind=int, low=1, in_play=True))
        if field.slots:
            cells.append(Cell("Slots", "entry.slots", 42, kind=int))
        if field.quality or any(each.quality for each in book.content.gear):
            cells.append(
                Cell(
                    "Quality",
                    lambda _, line: line.entry.quality - line.wear,
                    56,
                    kind=int,
                    high=99,
                    write=with_quality,
                    words=lambda _, e: (
                        f"{e.entry.quality - e.wear}/{e.entry.quality}" if e.entry.quality else "–"
                    ),
                    in_play=True,
                )
            )
        cells.append(Cell("In use", "in_use", 48, kind=bool, in_play=bool(book.fight)))
    return (*cells, Cell("Note", "note", 80, placeholder="…"))
