"""Puts gear and picks on a sheet, and takes them off."""

from collections.abc import Container, Iterable, Sequence
from typing import TypeVar

from rolecall.errors import RuleError
from rolecall.games.from_file.content import GearEntry, PickEntry, Thing
from rolecall.games.from_file.rules.layout import Layout
from rolecall.games.from_file.rules.vocabulary import WEAPON
from rolecall.games.from_file.sheet import Carried, Picked, Sheet
from rolecall.structs import replace
from rolecall.text import counted, fold, signed, unused_name_among

L = TypeVar("L", Carried, Picked)


def _with_own_id(line: L, others: Iterable[Carried | Picked]) -> L:
    """Returns a line with an id that no other has. It follows from the name, so that seeded dice repeat."""
    return replace(line, id=unused_name_among(line.id, {each.id for each in others}))


def distinct(lines: Iterable[L]) -> tuple[L, ...]:
    found: list[L] = []
    for each in lines:
        found.append(_with_own_id(each, found))
    return tuple(found)


def one_in_each_place(gear: Sequence[Carried], preferred: Container[Carried] = ()) -> tuple[Carried, ...]:
    """Returns gear with only one thing in use wherever it is worn: one that is `preferred`, or the first."""
    worn: dict[str, Carried] = {}
    for each in sorted((e for e in gear if e.entry.worn and e.works), key=lambda e: e not in preferred):
        worn.setdefault(fold(each.entry.worn), each)
    return tuple(
        replace(each, in_use=False)
        if each.works and worn.get(fold(each.entry.worn), each) is not each
        else each
        for each in gear
    )


def with_gear(sheet: Sheet, new: Carried) -> Sheet:
    """Adds gear, to any that is just like it. Of two things worn in one place, the better is used."""
    if new.entry.quality < 2 and not new.wear:  # anything sturdier wears out by itself
        for each in sheet.gear:
            if (each.entry, each.wear) == (new.entry, 0) and new.note in ("", each.note):
                more = replace(each, count=each.count + new.count)
                return replace(sheet, gear=tuple(more if e is each else e for e in sheet.gear))
    gear = (*sheet.gear, _with_own_id(replace(new, id=""), sheet.gear))
    rivals = [each for each in gear if each.works and fold(each.entry.worn) == fold(new.entry.worn)]
    best = sorted(rivals, key=lambda each: -sum(figure.amount for figure in each.entry.figures))[:1]
    return replace(sheet, gear=one_in_each_place(gear, best))


def without_gear(sheet: Sheet, line: Carried, count: int = 1) -> Sheet:
    kept = (replace(each, count=each.count - count) if each is line else each for each in sheet.gear)
    return replace(sheet, gear=tuple(each for each in kept if each.count > 0))


def with_thing(layout: Layout, sheet: Sheet, entry: Thing, count: int = 1, again: bool = False) -> Sheet:
    """Adds gear, makes a choice, or learns a pick. One that they have rises a rank, or is listed `again`."""
    if isinstance(entry, GearEntry):
        return with_gear(sheet, Carried(entry, count))
    if not isinstance(entry, PickEntry) or (field := layout.list_for(entry)) is None:
        raise RuleError(f"{entry.name} belongs in no list of this game.")
    if field.kind == "choice":
        return field.with_lines(sheet, [Picked(entry)])
    held = next((each for each in field.lines(sheet) if fold(each.name) == fold(entry.name)), None)
    if held is None or (again and not field.ranks):
        return replace(sheet, picks=(*sheet.picks, _with_own_id(Picked(entry), sheet.picks)))
    raised = replace(held, rank=min(held.rank + 1, len(field.ranks) or 1))
    return replace(sheet, picks=tuple(raised if each is held else each for each in sheet.picks))


def without_thing(sheet: Sheet, name: str) -> Sheet:
    """Takes away one of some gear, or else a pick."""
    if line := next((each for each in sheet.gear if fold(each.name) == fold(name)), None):
        return without_gear(sheet, line)
    return replace(sheet, picks=tuple(each for each in sheet.picks if fold(each.name) != fold(name)))


def worn_down(sheet: Sheet, line: Carried) -> Sheet:
    """Takes a point of quality off one of a line of gear."""
    if line.count == 1:
        return replace(sheet, gear=tuple(replace(e, wear=e.wear + 1) if e is line else e for e in sheet.gear))
    return with_gear(without_gear(sheet, line), replace(line, count=1, wear=line.wear + 1))


def can_wear_down(sheet: Sheet, key: str, weapon: Thing) -> Carried | None:
    """Returns the gear that "wear down" means: the weapon, or whatever gives the most of a figure."""
    able = [each for each in sheet.gear if each.works and each.entry.quality]
    if key == WEAPON:
        return next((each for each in able if each.entry == weapon), None)
    giving = (each for each in able if each.entry.amount_of(key))
    return max(giving, key=lambda each: (each.entry.amount_of(key), each.entry.quality), default=None)


def thing_words(entry: Thing) -> list[str]:
    """Returns an entry's figures and traits, in a word or two each."""
    words = [entry.damage, *(f"{each.name} {signed(each.amount)}" for each in entry.figures), *entry.traits]
    if isinstance(entry, GearEntry) and entry.slots != 1:
        words.append(counted(entry.slots, "slot"))
    return list(filter(None, words))
