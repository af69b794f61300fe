"""What the rules report as they run, with no words in it. Each game adds facts of its own.

A fact's tag becomes the `kind` of its log line, so tags are pinned. Its fields `actor`, `target` (or
`targets`) and `result` become the line's, where it has them.
"""

from typing import Any

from msgspec import Struct

from rolecall.dice.rolling import Result


class Fact(Struct, gc=False):
    pass


class Harm(Fact):
    """A wound or a fall. Players are told of it even where the act that did it is secret."""


class Narrated(Fact, tag="narration"):
    actor: int
    text: str
    result: str = ""


class Began(Fact, tag="begin"):
    pass


class Arrived(Fact, tag="join"):
    targets: tuple[int, ...]
    side: str
    kinds: dict[str, int]  # how many there are of each name


class Passed(Fact, tag="end turn"):
    actor: int


class Left(Fact, tag="leave"):
    actor: int


class Returned(Fact, tag="return"):
    actor: int


class ChangedSide(Fact, tag="change side"):
    actor: int
    result: str


class Concealed(Fact, tag="hide"):
    targets: tuple[int, ...]
    hidden: bool


class Reordered(Fact, tag="reorder"):
    pass


class SceneSet(Fact, tag="scene"):
    scene: Any


class SheetEdited(Fact, tag="edit"):
    target: int
    changes: tuple[str, ...]


class SheetRolled(Fact, tag="sheet roll"):
    actor: int
    rolled: Result


class SheetRollResult(Fact, tag="sheet result"):
    actor: int
    verdict: str
    changes: tuple[str, ...]


class Overruled(Fact, tag="overrule"):
    """The GM allowed something that the rules forbid, for this `reason`."""

    reason: str


class BackInFight(Fact, tag="back in the fight"):
    target: int


class Decided(Fact, tag="verdict"):
    """The fight is over. `result` is the side that won, or "" where nobody is left."""

    result: str


class Finished(Fact, tag="finish"):
    pass


class FateMet(Fact, tag="fate"):
    target: int
    result: str


class WentAhead(Fact, tag="go ahead"):
    actor: int


class Withdrew(Fact, tag="withdraw"):
    targets: tuple[int, ...]
    surrender: bool
    kinds: dict[str, int]


class Proceeded(Fact, tag="proceed"):
    pass


class RolledDice(Fact, tag="dice"):
    dice: str


class PlayedTurns(Fact, tag="turns"):
    targets: tuple[int, ...]


class InboxSet(Fact, tag="inbox"):
    resolved: int


class Postponed(Fact, tag="postpone"):
    actor: int
