"""The dice of one step. Each throw has a stable key, so the step can be decided again with the same dice."""

from collections.abc import Iterable
from typing import Protocol

from msgspec import Struct

from rolecall.dice.notation import bounds, parse
from rolecall.dice.rolling import Roll, roll
from rolecall.dice.sources import Dice, GivenDice
from rolecall.dice.totals import dice_terms


class Test(Protocol):
    """A roll that comes to a verdict, such as "pass", and not to a total."""

    @property
    def dice(self) -> str: ...

    def read(self, faces: tuple[int, ...]) -> tuple[str, int]:
        """Returns the verdict, and the face that decided it."""


class ThrowKey(Struct, frozen=True, array_like=True):
    """Names a throw within its step: `who` rolls `name` against `other`, for the `repeat`-th time again."""

    who: int
    name: str
    other: int = 0
    repeat: int = 0


class RollRequest(Struct, frozen=True):
    """A roll that the rules need. `about` is its Test, or whatever else the game's wording wants to know."""

    key: ThrowKey
    dice: str
    about: object = None
    label: str = ""
    verdicts: dict[str, str] = {}  # what may be called out in place of the faces, with the word for each

    @property
    def sizes(self) -> list[int]:
        """The number of sides of each die, in the order in which they are rolled."""
        return [pool.sides for pool in dice_terms(self.dice) for _ in range(pool.count)]

    @property
    def total_range(self) -> tuple[int, int]:
        return bounds(parse(self.dice).root)

    def with_faces(self, faces: Iterable[int]) -> "Throw":
        return Throw(self.key, max(self.sizes, default=0), tuple(faces))

    def with_total(self, total: int) -> "Throw":
        return Throw(self.key, max(self.sizes, default=0), total=total)

    def with_verdict(self, verdict: str) -> "Throw":
        return Throw(self.key, max(self.sizes, default=0), verdict=verdict)

    def accepts(self, throw: "Throw") -> bool:
        """Whether a throw that was made earlier can serve for this roll."""
        if throw.verdict:
            return throw.verdict in self.verdicts
        sizes = self.sizes
        if throw.sides != max(sizes, default=0):
            return False
        if throw.total is not None:
            return True
        return len(throw.faces) == len(sizes) and all(map(int.__le__, throw.faces, sizes))

    def as_roll(self, throw: "Throw") -> Roll:
        """Returns the dice and their total, for a throw that is not a bare verdict."""
        if throw.total is not None:
            return Roll(self.label, (), throw.total, f"{self.dice}, as called")
        return roll(self.dice, GivenDice(throw.faces), self.label)


class Throw(Struct, frozen=True, omit_defaults=True):
    """What came up for one roll: its faces, or only the `total` or `verdict` that a player called out.

    `sides` is that of the largest die.
    """

    key: ThrowKey
    sides: int
    faces: tuple[int, ...] = ()
    total: int | None = None
    verdict: str = ""


class StepDice:
    """Answers each roll of a step from the `known` throws if it can, and otherwise from `dice`."""

    def __init__(self, dice: Dice, known: Iterable[Throw] = ()) -> None:
        self._dice = dice
        self.known = {throw.key: throw for throw in known}
        self.made: list[tuple[RollRequest, Throw]] = []

    def throw(self, request: RollRequest) -> Throw:
        throw = self.known.get(request.key)
        if throw is None or not request.accepts(throw):
            throw = self._new_throw(request)
        self.made.append((request, throw))
        return throw

    def _new_throw(self, request: RollRequest) -> Throw:
        pools = dice_terms(request.dice)
        faces = [face for pool in pools for face in self._dice.roll(pool.count, pool.sides, request.label)]
        self.known[request.key] = request.with_faces(faces)
        return self.known[request.key]
