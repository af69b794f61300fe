"""What a West Sector fight keeps track of."""

from typing import Literal

from msgspec import Struct

from rolecall.fight.context import ActionContext
from rolecall.fight.state import Combatant, FightState
from rolecall.games.west_sector.sheet import Sheet
from rolecall.games.west_sector.ships.state import SpaceStatus

SPOTS = 7

Band = Literal["before", "allies", "foes", "after"]


class Scene(Struct, frozen=True):
    distances: bool = True
    gap: int = 1  # spots between the sides as they join


class Status(Struct, frozen=True):
    spot: int = 0
    cover: bool = False
    band: Band = "foes"
    moved: bool = False
    acted: bool = False
    extra_attack_made: bool = False
    fresh: tuple[str, ...] = ()  # effects applied during this, their bearer's own turn
    space: SpaceStatus | None = None  # only in a space battle


Fighter = Combatant[Sheet, Status]
State = FightState[Sheet, Status, Scene]
Context = ActionContext[Sheet, Status, Scene]
