"""Making a new Roles character."""

import re

from rolecall.dice.sources import Dice, pick
from rolecall.errors import RuleError
from rolecall.games.roles.content import Content, RoleEntry
from rolecall.games.roles.sheet import MAX_RATING, Role, Sheet, with_roles
from rolecall.packs.rules import Option, Rules
from rolecall.structs import replace
from rolecall.text import counted, fold, listed

Slots = tuple[RoleEntry | None, ...]
Ratings = tuple[int, ...]


def _read_allotment(text: str) -> str:
    words = re.findall(r"[^\s/,]+", text)
    if not (
        1 <= len(words) <= 8
        and all(w.isdecimal() and len(w) < 3 and 1 <= int(w) <= MAX_RATING for w in words)
    ):
        raise RuleError(f"An allotment is one to eight ratings of 1 to {MAX_RATING}, such as 4/3/2/2/2.")
    return "/".join(map(str, sorted(map(int, words), reverse=True)))


ALLOTMENT = Option(
    "roles.allotment",
    "A new character's roles",
    {each: each for each in ("4/3/2/2/2", "4/3/2/1")},
    _read_allotment,
)


def allotment(rules: Rules[Content]) -> Ratings:
    """Returns the dice of each of a new character's roles in this campaign, highest first."""
    return tuple(map(int, rules.chosen(ALLOTMENT).split("/")))


def empty(ratings: Ratings) -> Slots:
    """Returns an empty slot for each rating."""
    return (None,) * len(ratings)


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


def missing(slots: Slots, ratings: Ratings) -> list[str]:
    """Returns a phrase for the roles that are still to be chosen, or an empty list."""
    lacking = [str(dice) for dice, entry in zip(ratings, slots, strict=True) if entry is None]
    return [f"{counted(len(lacking), 'role')} ({listed(lacking)} dice)"] if lacking else []


def build(slots: Slots, ratings: Ratings) -> Sheet:
    """Returns a sheet with the role in each filled slot at that slot's rating."""
    return Sheet(tuple(Role(entry, dice) for dice, entry in zip(ratings, slots, strict=True) if entry))


def rebuilt(sheet: Sheet, slots: Slots) -> Sheet:
    """Returns a played sheet with another role in some of its places.

    Each place keeps its dice and its losses.
    """
    held = {role.name: role for role in sheet.roles}
    roles = tuple(
        replace(held.get(entry.name) or Role(entry, old.dice), dice=old.dice, lost=old.lost)
        for old, entry in zip(sheet.roles, slots, strict=True)
        if entry
    )
    return with_roles(sheet, roles)
