"""What a game may add to the start and end of a fight: quick foes, recovery rolls and loot."""

from collections.abc import Sequence
from typing import Any, Generic

from rolecall.errors import RuleError
from rolecall.fight.actions import Action
from rolecall.fight.state import Combatant, S
from rolecall.gamekit.game import AnyGame
from rolecall.packs.entries import Entry
from rolecall.packs.rules import P


class FightHooks(Generic[S, P]):
    """A mixin for a Game, which overrides whichever of these its rules need."""

    def quick_foe(self, sheet: S) -> S:
        """Returns the sheet of a foe who was made up for one fight, adjusted to belong in it."""
        return sheet

    def kept_foe(self, sheet: S) -> S:
        """Returns the sheet of a foe who joins the roster after a fight."""
        return sheet

    def recovery(self, combatant: Combatant[S, Any]) -> Action | None:
        """Returns the action that makes the roll which someone owes after a fight, if they owe one."""
        return None

    def loot(self, content: P) -> Sequence[Entry]:
        """Returns the pack's entries that can be found as loot."""
        return ()

    def carried(self, sheet: S) -> Sequence[Entry]:
        """Returns what could be taken from someone as loot."""
        return ()

    def with_loot(self, sheet: S, item: Entry) -> S:
        """Returns the sheet with one more of an item: one from `loot`, or a bare Entry that the GM named."""
        raise RuleError("This game has no items.")


def hooks_of(game: AnyGame) -> FightHooks[Any, Any]:
    """Returns the game's hooks, or the defaults for a game that has none."""
    return game if isinstance(game, FightHooks) else FightHooks()
