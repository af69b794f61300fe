"""The changes of a record's tallies: finding them, and reading or setting the tally that one is about."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from rolecall.merge import cells
from rolecall.merge.changes import ABSENT
from rolecall.merge.fields import Listed, ListItem, Rule, Summed, Worn, declared
from rolecall.merge.lists import name_of
from rolecall.structs import replace, with_fields
from rolecall.text import fold

# A field such as XP; a line of gear with a count; a line that is one thing; the one thing that is `Worn`.
TallyKind = Literal["number", "stack", "single", "worn"]

MOST_IN_A_TALLY = 999_999_999  # a file is refused if a character has a larger number


class Tally(Struct, frozen=True, omit_defaults=True):
    """Where a tally is in a record. `item` is its line, where that may have to be put back."""

    key: str
    kind: TallyKind
    name: str
    item: Any = None

    @property
    def is_gear(self) -> bool:
        return self.kind != "number"


class End(Struct, frozen=True):
    """A tally of the record with this id."""

    record: str
    tally: Tally


class TallyChange(Struct, frozen=True, omit_defaults=True):
    """One gain or loss. All that one operation writes have its `id`.

    `mark` is a digest of its reason, and of what was given or got for it. Gear that was passed on names the
    `other` end. A change that `holds` back another takes away some or all of that one, until a question is
    answered: either since it may be the `twin` of a third, or since there was not that much to lose.
    """

    id: str
    tally: Tally
    amount: Annotated[int, Meta(ge=-(10**12), le=10**12)]
    mark: str = ""
    reason: str = ""
    in_journal: bool = False
    other: End | None = None
    holds: str = ""
    twin: str = ""

    @property
    def identity(self) -> tuple[str, str]:
        return self.id, self.tally.key

    @property
    def is_credible(self) -> bool:
        """Whether a tally could hold the amount. One that none could is taken for damage to a file."""
        return abs(self.amount) <= MOST_IN_A_TALLY


def digest(*things: object) -> str:
    """Returns a short name that follows from these plain values alone."""
    return hashlib.sha256(repr(things).encode()).hexdigest()[:16]


def changes_between(rule: Rule, old: Any, new: Any, key: str = "", name: str = "") -> Iterator[TallyChange]:
    """Yields the change of each tally that differs between two versions, as yet without an id."""
    if old == new:
        return
    if isinstance(rule, Summed):
        yield TallyChange("", Tally(key, "number", name), new - old)
    elif isinstance(rule, Worn):
        if not (old and new and fold(old.name) == fold(new.name)):
            for item, amount in ((old, -1), (new, 1)):
                if item:
                    tally = Tally(cells.under(key, fold(item.name)), "worn", item.name, item)
                    yield TallyChange("", tally, amount)
    else:
        for step, inner, before, after in cells.changed_inside(rule, old, new) or ():
            line = before if after is ABSENT else after
            here = cells.under(key, step)
            if isinstance(rule, Listed) and rule.carried:
                if amount := _count(after) - _count(before):
                    kind: TallyKind = "stack" if hasattr(line, "count") else "single"
                    yield TallyChange("", Tally(here, kind, name_of(line), line), amount)
                continue
            if isinstance(rule, Listed) and rule.from_zero and before is ABSENT:
                before = _at_zero(after)
            if before is not ABSENT and after is not ABSENT:
                title = name_of(new) if isinstance(new, ListItem) and step == "value" else step
                yield from changes_between(inner, before, after, here, title)


def _count(line: Any) -> int:
    return 0 if line is ABSENT else getattr(line, "count", 1)


def _at_zero(line: Struct) -> Struct:
    return with_fields(line, {name: 0 for name, rule in declared(line).items() if isinstance(rule, Summed)})


def amount_of(rule: Rule, record: Any, tally: Tally) -> int | None:
    """Returns what a tally stands at, or None if the record has no place for it."""
    holder_rule, holder = cells.find(rule, record, cells.above(tally.key))
    if tally.kind == "worn":
        if not isinstance(holder_rule, Worn):
            return None
        return int(bool(holder) and fold(holder.name) == cells.steps_of(tally.key)[-1])
    inner, value = cells.find(rule, record, tally.key)
    if tally.is_gear:
        return _count(value) if isinstance(holder_rule, Listed) and holder_rule.carried else None
    return value if isinstance(inner, Summed) else None


def with_amount(rule: Rule, record: Any, tally: Tally, amount: int) -> Any:
    """Returns the record with a tally set. A line that it lacks is made from `tally.item`, which may be JSON.

    A line of gear is removed at 0. A line that is one thing stays one, however large the amount.
    """
    present = amount_of(rule, record, tally)
    if present in (None, amount):
        return record
    if not tally.is_gear:
        return cells.with_cell(rule, record, tally.key, amount)
    if tally.kind == "worn":
        item = tally.item if amount > 0 else None
        return (
            cells.with_cell(rule, record, cells.above(tally.key), item) if bool(item) != present else record
        )
    line = cells.find(rule, record, tally.key)[1]
    line = tally.item or ABSENT if line is ABSENT else line
    if amount <= 0:
        line = ABSENT
    elif tally.kind == "stack" and line is not ABSENT:
        line = line | {"count": amount} if isinstance(line, dict) else replace(line, count=amount)
    return cells.with_cell(rule, record, tally.key, line)


def as_one_operation(
    changes: Sequence[tuple[str, TallyChange]], operation: str, reason: str, passes_gear: bool
) -> list[tuple[str, TallyChange]]:
    """Returns one operation's changes, each beside its record's id, with their id, mark and other ends."""
    is_trade = len({each.amount > 0 for _, each in changes}) > 1
    terms = sorted((key, fold(each.tally.name), each.amount) for key, each in changes) if is_trade else None
    mark = digest(fold(reason), terms) if reason or terms else ""
    others = _other_ends(changes) if passes_gear else {}
    return [
        (
            record,
            replace(
                each,
                id=operation,
                mark=mark,
                reason=reason,
                other=others.get(at),
                tally=each.tally if each.amount > 0 or at in others else replace(each.tally, item=None),
            ),
        )
        for at, (record, each) in enumerate(changes)
    ]


def _other_ends(changes: Sequence[tuple[str, TallyChange]]) -> dict[int, End]:
    """Pairs each loss of gear with another record's gain of it, whose name may have had a number added."""
    found: dict[int, End] = {}
    gear = [(at, record, each) for at, (record, each) in enumerate(changes) if each.tally.is_gear]
    for at, giver, loss in gear:
        for place, taker, gain in gear:
            is_same = gain.amount == -loss.amount > 0 and gain.tally.name.startswith(loss.tally.name)
            if is_same and taker != giver and at not in found and place not in found:
                found |= {at: End(taker, gain.tally), place: End(giver, loss.tally)}
    return found
