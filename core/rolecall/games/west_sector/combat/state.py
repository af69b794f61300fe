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


class Status(Struct, frozen=True, gc=False):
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
    # Of a foe's effects that a test ends: each name, and who gave it.
    causes: tuple[tuple[str, int], ...] = ()


Fighter = Combatant[Sheet, Status]
State = FightState[Sheet, Status, Scene]
Context = ActionContext[Sheet, Status, Scene]


def always_tests(one: Fighter, other: Fighter) -> bool:
    """Whether the first of the two makes every test between them, whoever attacks."""
    return one.sheet.is_character and (
        not other.sheet.is_character or (one.is_player and not other.is_player)
    )


def starting_spot(state: State, fighter: Fighter) -> int:
    """Returns where someone joins: beside a comrade who came earlier, or else at their side's own end."""
    for who in reversed(state.order):
        if who < fighter.id and (each := state.combatants[who]).side == fighter.side and not each.left:
            return each.status.spot
    left = (SPOTS - 1 - state.scene.gap) // 2
    return left if fighter.side == state.combatants[1].side else left + state.scene.gap
