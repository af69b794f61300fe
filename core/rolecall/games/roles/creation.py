"""Making a new Roles character."""

from rolecall.dice.sources import Dice, pick
from rolecall.errors import RuleError
from rolecall.games.roles.content import Content, RoleEntry
from rolecall.games.roles.sheet import Role, Sheet
from rolecall.text import counted, fold, listed

ALLOTMENT = (4, 3, 2, 2, 2)

Slots = tuple[RoleEntry | None, ...]
EMPTY: Slots = (None,) * len(ALLOTMENT)


def place(slots: Slots, slot: int, entry: RoleEntry | None) -> Slots:
    """Puts a role in a slot. If it is already in another, the two swap, so none is ever held twice."""
    placed = list(slots)
    for other, held in enumerate(slots):
        if entry and held and fold(held.name) == fold(entry.name):
            placed[other] = slots[slot]
    placed[slot] = entry
    return tuple(placed)


def roll_slots(slots: Slots, content: Content, dice: Dice) -> Slots:
    """Fills the empty slots from the catalogue, rolling again on a repeat."""
    numbered = [(number, entry) for entry in content.roles for number in entry.numbers]
    table = [entry for _, entry in sorted(numbered, key=lambda pair: pair[0])]
    if len(set(table)) < len(slots):
        raise RuleError(f"The catalogue needs at least {len(slots)} numbered roles to roll on.")
    while None in slots:
        entry = pick(dice, table, "A role from the catalogue")
        if all(held is None or fold(held.name) != fold(entry.name) for held in slots):
            slots = place(slots, slots.index(None), entry)
    return slots


def missing(slots: Slots) -> list[str]:
    empty = [str(dice) for dice, entry in zip(ALLOTMENT, slots, strict=True) if entry is None]
    return [f"{counted(len(empty), 'role')} ({listed(empty)} dice)"] if empty else []


def build(slots: Slots) -> Sheet:
    return Sheet(tuple(Role(entry, dice) for dice, entry in zip(ALLOTMENT, slots, strict=True) if entry))
