"""The dice of one step. Each throw has a stable key, so the step can be decided again with the same dice."""

from collections.abc import Callable, Iterable
from typing import Protocol, runtime_checkable

from msgspec import Struct

from rolecall.dice.notation import parse
from rolecall.dice.rolling import Die, Roll, roll
from rolecall.dice.sources import Dice, GivenDice
from rolecall.dice.totals import dice_terms, sizes_of
from rolecall.dice.tree import bounds
from rolecall.structs import replace


@runtime_checkable
class Test(Protocol):
    """A roll that comes to a verdict, such as "pass", and not to a total. It never changes."""

    @property
    def dice(self) -> str: ...

    def __hash__(self) -> int: ...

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
    hint: str = ""  # what it takes to succeed
    verdicts: dict[str, str] = {}  # what may be called out in place of the faces, with the word for each

    @property
    def sizes(self) -> list[int]:
        """The number of sides of each die, in the order in which they are rolled."""
        return sizes_of(self.dice)

    @property
    def total_range(self) -> tuple[int, int]:
        return bounds(parse(self.dice).root)

    @property
    def is_test(self) -> bool:
        return isinstance(self.about, Test)

    @property
    def callable_verdicts(self) -> dict[str, str]:
        """The verdicts that may be called out. There are none where one die is read in several ways."""
        return {} if getattr(self.about, "needs_face", False) else self.verdicts

    def rolled(self, dice: Dice) -> "Throw":
        terms = dice_terms(self.dice)
        return self.with_faces(
            face for term in terms for face in dice.roll(term.count, term.sides, self.label)
        )

    def with_faces(self, faces: Iterable[int]) -> "Throw":
        return Throw(self.key, max(self.sizes, default=0), tuple(faces))

    def with_total(self, total: int) -> "Throw":
        return Throw(self.key, max(self.sizes, default=0), total=total)

    def with_verdict(self, verdict: str) -> "Throw":
        return Throw(self.key, max(self.sizes, default=0), verdict=verdict)

    def accepts(self, throw: "Throw") -> bool:
        """Whether a throw that was made earlier can serve for this roll."""
        if throw.verdict:
            return throw.verdict in self.callable_verdicts
        sizes = self.sizes
        if throw.sides != max(sizes, default=0):
            return False
        if throw.total is not None:
            low, high = self.total_range
            return low <= throw.total <= high
        return len(throw.faces) == len(sizes) and all(map(int.__le__, throw.faces, sizes))

    def faces_kept_from(self, throw: "Throw") -> tuple[int, ...]:
        """Returns the faces of an earlier throw that still count, now that its pool has grown or shrunk."""
        sizes = self.sizes
        return throw.faces[: len(sizes)] if set(sizes) == {throw.sides} else ()

    def as_roll(self, throw: "Throw") -> Roll:
        """Returns the dice and their total, for a throw that is not a bare verdict."""
        if throw.total is not None and self.is_test:  # only the die that was kept was called out
            return Roll(self.label, (Die(throw.sides, throw.total),), throw.total)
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
    secret: bool = False  # from the players


class StepDice:
    """Answers each roll of a step from the `known` throws if it can, and otherwise from `dice`.

    A roll that `is_called` is for someone at the table to make. It is listed in `missing`, and given a
    placeholder, so that one run of the rules finds everything that the action needs. A step that was
    decided with any roll missing must not be taken.

    `rolled` keeps each new roll. Share it between tries of one step, and no try rolls anything twice.
    """

    def __init__(
        self,
        dice: Dice,
        known: Iterable[Throw] = (),
        is_called: Callable[[ThrowKey], bool] | None = None,
        rolled: dict[tuple[ThrowKey, str], Throw] | None = None,
    ) -> None:
        self._rolled = {} if rolled is None else rolled
        self._dice, self._is_called = dice, is_called
        self.known = {throw.key: throw for throw in known}
        self.made: list[tuple[RollRequest, Throw]] = []
        self.missing: list[RollRequest] = []
        self.fresh: list[ThrowKey] = []  # the rolls for which the app had to throw any die

    def throw(self, request: RollRequest) -> Throw:
        throw = self.known.get(request.key)
        if throw is None or not request.accepts(throw):
            kept = request.faces_kept_from(throw) if throw else ()
            if len(kept) < len(request.sizes):
                if self._is_called and self._is_called(request.key):
                    self.missing.append(request)
                    return _placeholder(request)
                self.fresh.append(request.key)
                kept += self.app_roll(request, len(kept))
            throw = self.known[request.key] = request.with_faces(kept)
        self.made.append((request, throw))
        return throw

    def app_roll(self, request: RollRequest, skipped: int = 0) -> tuple[int, ...]:
        """Returns the app's faces for a roll's dice, apart from the first `skipped` of a pool."""
        if skipped:
            request = replace(request, dice=f"{len(request.sizes) - skipped}d{request.sizes[0]}")
        key = request.key, request.dice
        if key not in self._rolled:
            self._rolled[key] = request.rolled(self._dice)
        return self._rolled[key].faces


def _placeholder(request: RollRequest) -> Throw:
    """Returns low dice. They pass a test and fell nobody, so they lead to the most further rolls."""
    if request.key.name == "damage":
        return request.with_total(0)
    return request.with_faces(min(3, sides) if request.is_test else 1 for sides in request.sizes)
