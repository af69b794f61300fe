"""Fits a posted roll to the dice that the rules ask for."""

from msgspec import Struct

from rolecall.dice.notation import parse
from rolecall.dice.totals import dice_terms, sizes_of
from rolecall.dice.tree import bounds
from rolecall.fight.posts import PostedRoll
from rolecall.text import counted, signed

SET_ASIDE = "Rolecall rolls it instead, unless you correct it."


class Fit(Struct, frozen=True):
    """What can be used of a posted roll: its first `faces`, or else a `total`, or else nothing.

    `problem` says how it differs from what was asked for.
    """

    faces: tuple[int, ...] = ()
    total: int | None = None
    problem: str = ""

    @property
    def is_usable(self) -> bool:
        return bool(self.faces) or self.total is not None


def fit(roll: PostedRoll, dice: str, modifiers: tuple[int, ...] = ()) -> Fit:
    """Returns what a roll comes to on `dice`. `modifiers` are others that may be added with no problem."""
    if roll.doubt:
        return Fit(problem=f"{roll.doubt} {SET_ASIDE}")
    sizes, right = sizes_of(dice), _modifier(dice)
    posted = sizes_of(roll.dice) if roll.dice else sizes
    faces, added = roll.faces, _modifier(roll.dice) if roll.dice else right
    if not roll.dice and faces:  # a sum that was typed by hand
        if len(faces) == len(sizes) + 1 and (right or len(sizes) == 1 or faces[-1] > max(sizes)):
            faces = faces[:-1]
        posted, added = sizes if len(faces) == len(sizes) else sizes[:1] * len(faces), roll.total - sum(faces)
        added = right if any(term.keep < term.count for term in dice_terms(dice)) else added
        if not all(1 <= face <= size for face, size in zip(faces, posted, strict=True)):
            return Fit(problem=f"{dice} can't show {', '.join(map(str, faces))}. {SET_ASIDE}")
    problem = ""
    if added not in (right, *modifiers):
        kept = f"{signed(right)} is used" if right else "it is left off"
        problem = f"It adds {signed(added)}, and the sheet has {dice}. The dice stand, and {kept}."
    if posted == sizes and faces:
        return Fit(faces, problem=problem)
    if faces and len({*posted, *sizes}) == 1:
        used = "the rest are rolled" if len(faces) < len(sizes) else f"the first {len(sizes)} count"
        count = counted(len(faces), "die", "dice")
        return Fit(faces[: len(sizes)], problem=f"It has {count}, and the roll is {dice}: {used}.")
    if posted != sizes:
        return Fit(problem=f"It is {roll.dice or 'other dice'}, and the roll is {dice}. {SET_ASIDE}")
    (low, high), total = bounds(parse(dice).root), roll.total - added + right
    if not low <= total <= high:
        return Fit(problem=f"{dice} gives {low} to {high}, not {roll.total}. {SET_ASIDE}")
    if len(sizes) == 1 and high - low == sizes[0] - 1:
        return Fit((total - low + 1,), problem=problem)
    if not roll.dice and total == len(sizes) > 2:
        problem = f"{total} is the least that {dice} gives. Is it the number of dice?"
    return Fit(total=total, problem=problem)


def _modifier(dice: str) -> int:
    return bounds(parse(dice).root)[0] - sum(term.keep for term in dice_terms(dice))
