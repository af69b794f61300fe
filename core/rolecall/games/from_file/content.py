"""The lists of a game that is a file. They are its pack, so a user's packs can add to them."""

from functools import lru_cache

from msgspec import Struct

from rolecall.dice.formulas import name_key
from rolecall.dice.notation import parse
from rolecall.dice.tree import bounds
from rolecall.gamekit.abilities import AbilityEntry
from rolecall.gamekit.conditions import ConditionEntry
from rolecall.packs.entries import Entry
from rolecall.packs.table_entries import TableEntry


class NamedNumber(Struct, frozen=True):
    name: str
    amount: int = 1


class Thing(Entry, frozen=True, kw_only=True):
    """Something that goes in one of a sheet's lists. With `damage` it is an attack.

    Its `figures` and `traits` mean whatever the game's formulas make of them.
    """

    listed_in: str = ""
    damage: str = ""
    figures: tuple[NamedNumber, ...] = ()
    traits: tuple[str, ...] = ()

    def amount_of(self, key: str) -> int | None:
        """Returns its figure with this `name_key`, 1 for such a trait, or None if it has neither."""
        return _amounts(self.figures, self.traits).get(key)


@lru_cache(maxsize=4096)
def _amounts(figures: tuple[NamedNumber, ...], traits: tuple[str, ...]) -> dict[str, int]:
    return dict.fromkeys(map(name_key, traits), 1) | {name_key(each.name): each.amount for each in figures}


class GearEntry(Thing, frozen=True, kw_only=True):
    """Something that is carried. It breaks when its `quality` is worn away, or with 0 never.

    Only one thing that is `worn` in a place can be in use.
    """

    slots: int = 1
    quality: int = 0
    worn: str = ""
    price: int = 0
    used_up: bool = False  # by the ability of its name


class PickEntry(Thing, frozen=True, kw_only=True):
    """Something that is chosen or learned, such as a class or a skill. `do` is what taking it changes."""

    do: tuple[str, ...] = ()


class FoeEntry(Entry, frozen=True, kw_only=True):
    """A foe, whose `sheet` is as one is typed."""

    sheet: str = ""

    @property
    def is_foe(self) -> bool:
        return True


class RuleRow(Struct, frozen=True, omit_defaults=True):
    """A row of a table. `do` is changed at once, and `later` when the fight is over."""

    low: int
    high: int
    result: str = ""
    text: str = ""
    do: tuple[str, ...] = ()
    later: tuple[str, ...] = ()


class RuleTable(Entry, frozen=True, kw_only=True):
    """A table that the rules roll on. A row's `result` goes `into` that list or line of the sheet."""

    dice: str = "d6"
    into: str = ""
    rows: tuple[RuleRow, ...] = ()

    def row_at(self, total: int) -> RuleRow | None:
        """Returns None for a gap. A total that the dice can't show counts as the nearest that they can."""
        low, high = bounds(parse(self.dice).root)
        nearest = min(max(total, low), high)
        return next((row for at in (total, nearest) for row in self.rows if row.low <= at <= row.high), None)


class Content(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    gear: tuple[GearEntry, ...] = ()
    picks: tuple[PickEntry, ...] = ()
    foes: tuple[FoeEntry, ...] = ()
    tables: tuple[RuleTable, ...] = ()
    abilities: tuple[AbilityEntry, ...] = ()
    conditions: tuple[ConditionEntry, ...] = ()
    random_tables: tuple[TableEntry, ...] = ()
