"""Feat rolls, and the grappling table that reads two of them."""

from typing import Literal

from msgspec import Struct

from rolecall.games.encounter_critical.content import GREAT_FEAT, LESSER_FEAT
from rolecall.games.encounter_critical.figures import figure
from rolecall.games.encounter_critical.sheet import Sheet

Grade = Literal["failed", "lesser", "great"]
GRADES: dict[str, str] = {"failed": "Failed", "lesser": "Lesser Feat", "great": "Great Feat"}

# How a grappler stands after an opposed roll.
TableRow = Literal["both great", "great", "great over lesser", "wins", "lower", "even", "both fail", "beaten"]

TableChoice = Literal["hit", "manoeuvre", "immobilize", "attack", "break", "escape", "leave", "hold"]
CHOICES: dict[TableChoice, str] = {
    "hit": "Hit automatically",
    "manoeuvre": "Make the manoeuvre",
    "immobilize": "Immobilize",
    "attack": "Attack unarmed",
    "break": "Break the hold and grapple on",
    "escape": "Break the hold and get clear",
    "leave": "Leave the grapple",
    "hold": "Carry on grappling",
}


class Feat(Struct, frozen=True):
    """A Feat roll as the table reads it. `roll` is the face less any STR bonus."""

    grade: Grade
    roll: int


class FeatChances(Struct, frozen=True):
    lesser: int
    great: int
    bonus: int = 0

    def read(self, face: int) -> Feat:
        roll = face - self.bonus
        return Feat("great" if roll <= self.great else "lesser" if roll <= self.lesser else "failed", roll)


def feat_chances(sheet: Sheet, modifier: int = 0, edge: bool = False) -> FeatChances:
    """Returns a sheet's Feat chances. `edge` adds the STR bonus that the last opposed roll earned."""
    return FeatChances(
        figure(sheet, LESSER_FEAT).value + modifier,
        figure(sheet, GREAT_FEAT).value + modifier,
        figure(sheet, "STR").value if edge else 0,
    )


def table_row(ours: Feat, theirs: Feat) -> TableRow:
    match ours.grade, theirs.grade:
        case "great", "great":
            return "both great"
        case "great", "lesser":
            return "great over lesser"
        case "great", "failed":
            return "great"
        case "lesser", "failed":
            return "wins"
        case "lesser", "lesser" if ours.roll <= theirs.roll:
            return "lower" if ours.roll < theirs.roll else "even"
        case "failed", "failed":
            return "both fail"
    return "beaten"


def offered_choices(stands: TableRow, pinned: bool, pinning: bool, declared: bool) -> tuple[TableChoice, ...]:
    """Returns what the table offers a grappler.

    They may be immobilized (`pinned`), or have the other so (`pinning`).
    """
    if stands in ("beaten", "even"):
        return ()
    if pinned:
        return () if stands in ("lower", "both fail") else ("break", "escape", "hold")
    if stands == "lower":
        return ("attack", "hold")
    if stands == "both fail":
        return ("leave", "hold")
    choices: list[TableChoice] = []
    if stands != "wins":
        choices += ["hit", "manoeuvre"] if declared else ["hit"]
    if stands != "great over lesser":
        choices += ["attack"] if pinning else ["immobilize", "attack"]
    return (*choices, "hold") if pinning or stands == "both great" else tuple(choices)
