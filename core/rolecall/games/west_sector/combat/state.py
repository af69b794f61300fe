"""What a West Sector fight keeps track of, and what can be done in one."""

from typing import Literal

from msgspec import Struct

from rolecall.fight.actions import Action
from rolecall.fight.context import ActionContext
from rolecall.fight.state import Combatant, FightState
from rolecall.games.west_sector.checks import Adjustments
from rolecall.games.west_sector.sheet import Effect, Sheet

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


Fighter = Combatant[Sheet, Status]
State = FightState[Sheet, Status, Scene]
Context = ActionContext[Sheet, Status, Scene]


class TurnAction(Action, frozen=True, kw_only=True):
    """Something that the rules may forbid `who` to do. `overruled` is the GM allowing it anyway."""

    who: int
    overruled: bool = False
    end_turn: bool = False
    narration: str = ""


class Move(TurnAction, frozen=True, kw_only=True):
    spot: int


class Attack(TurnAction, frozen=True, kw_only=True):
    """`weapon` is "" for none. `feature` names the class feature that buys this as an extra attack."""

    target: int
    weapon: str = ""
    feature: str = ""
    terms: Adjustments = Adjustments()


class Reload(TurnAction, frozen=True, kw_only=True):
    weapon: str


class Attempt(TurnAction, frozen=True, kw_only=True):
    """Any other test. Anyone can make one that is not their Action, whoever's turn it is."""

    terms: Adjustments
    against: int | None = None
    uses_action: bool = True


class Aid(TurnAction, frozen=True, kw_only=True):
    target: int
    terms: Adjustments = Adjustments()


class ShakeOff(TurnAction, frozen=True, kw_only=True):
    effect: str


class Recover(TurnAction, frozen=True, kw_only=True):
    """They are safe again."""


class TakeCover(Action, frozen=True):
    who: int
    cover: bool


class Afflict(Action, frozen=True):
    who: int
    effect: Effect


class Lift(Action, frozen=True):
    who: int
    effect: str


class Hurt(Action, frozen=True):
    who: int
    amount: str
    armour: bool = True


class Heal(Action, frozen=True):
    who: int
    amount: str
