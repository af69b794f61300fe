"""What the sheet needs from a game whose characters grow."""

from collections.abc import Callable
from typing import Any, Generic

from msgspec import Struct

from rolecall.fight.state import S
from rolecall.packs.rules import AnyRules


class NextLevel(Struct, frozen=True):
    """How a sheet stands towards its next level. `words` say what is still missing, or that it is due.

    `tick` is something that the GM must confirm first: its label, and the change that confirms it.
    """

    words: str = ""
    is_due: bool = False
    tick: tuple[str, Callable[[Any], Any]] | None = None
    verb: str = "Level up…"


class LevelRules(Generic[S]):
    """By default, a game has no levels."""

    def next_level(self, sheet: S, rules: AnyRules) -> NextLevel:
        return NextLevel()

    def growth(self, sheet: S) -> list[tuple[str, str]]:
        """Returns each level that the sheet has, with what it brought."""
        return []

    def ways_back(self, sheet: S) -> dict[str, S]:
        """Returns the sheet without each level that could be taken back, by that level's title."""
        return {}
