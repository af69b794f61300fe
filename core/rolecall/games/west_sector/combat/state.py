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


class Aim(Struct, frozen=True):
    target: int
    weapon: str
    turns: int  # spent so far


class Duel(Struct, frozen=True):
    opponent: int
    momentum: int  # the character's, on both duellists


class Status(Struct, frozen=True):
    spot: int = 0
    cover: bool = False
    band: Band = "foes"
    moved: bool = False
    acted: bool = False
    extra_attack_made: bool = False
    fresh: tuple[str, ...] = ()  # effects applied during this, their bearer's own turn
    space: SpaceStatus | None = None  # only in a space battle
    form: str = ""  # until they take their first of the fight
    countered_in: int = 0  # the round of their last counter-attack
    aim: Aim | None = None
    duel: Duel | None = None


Fighter = Combatant[Sheet, Status]
State = FightState[Sheet, Status, Scene]
Context = ActionContext[Sheet, Status, Scene]
