"""A fight at one moment. S is the game's sheet, T its in-fight status, and C its scene.

A forecast copies these structs often, and none can be in a reference cycle, so they have `gc=False`.
"""

import re
from collections.abc import Set
from typing import Any, Generic, TypeVar

from msgspec import Struct

from rolecall.structs import replace

S = TypeVar("S", bound=Struct)
T = TypeVar("T", bound=Struct)
C = TypeVar("C", bound=Struct)

MAX_COMBATANTS = 500

# The fates of those who withdraw.
FLED = "Fled"
SURRENDERED = "Surrendered"


def without_number(name: str) -> str:
    """Returns "Orc" for "Orc 3"."""
    return re.sub(r" #?[0-9]{1,9}$", "", name)


def numbered(stem: str, number: int) -> str:
    """Returns "Orc 3", or "Model 7 #3" where the name ends in a number already."""
    return f"{stem} #{number}" if stem[-1:].isdecimal() else f"{stem} {number}"


class Combatant(Struct, Generic[S, T], frozen=True, kw_only=True, gc=False):
    """The sheet is the fight's own copy. `character_id` is whose sheet it is written back to, if any."""

    id: int
    name: str
    side: str
    sheet: S
    status: T
    character_id: str | None = None
    portrait_id: str | None = None
    left: bool = False
    fate: str = ""
    hidden: bool = False  # from the players. No rule takes any notice of it
    is_player: bool = False  # a player's own character
    joined_as: str = ""  # their name before it was numbered
    # For tactics, which use a free ability once a turn, and don't go two turns running on harmless ones.
    free_uses: str = ""  # their names, a line for each
    free_uses_in: int = 0  # a round
    harmless_in: int = -1

    @property
    def stem(self) -> str:
        """What every copy of one foe is called. Formats 1 and 2 kept only the numbered name."""
        return self.joined_as or without_number(self.name)


class FightState(Struct, Generic[S, T, C], frozen=True, gc=False):
    """Turns are tracked by who has had one, never by place, so the order can be edited at any time."""

    scene: C
    combatants: dict[int, Combatant[S, T]] = {}
    order: tuple[int, ...] = ()
    round: int = 0  # 0 until the fight begins
    opened: Set[int] = frozenset()  # whose turn has begun this round
    acted: Set[int] = frozenset()  # whose turn has ended this round
    called: int = 0  # who has been let go ahead of the order, this round

    def lineup(self) -> list[Combatant[S, T]]:
        return [self.combatants[who] for who in self.order]

    def with_combatant(self, new: Combatant[S, T]) -> "FightState[S, T, C]":
        """Returns the state with `new` in place of the combatant who has that id."""
        return replace(self, combatants=self.combatants | {new.id: new})


AnyCombatant = Combatant[Any, Any]
AnyState = FightState[Any, Any, Any]
