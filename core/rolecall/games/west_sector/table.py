"""What a West Sector fight keeps track of, and what can be done in one."""

from typing import Literal

from msgspec import Struct

from rolecall.fight.actions import Action
from rolecall.fight.play import Play
from rolecall.fight.state import Combatant, FightState
from rolecall.games.west_sector.checks import Terms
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
Turn = Play[Sheet, Status, Scene]


class Deed(Action, frozen=True, kw_only=True):
    """Something that the rules may forbid `who` to do. `overruled` is the GM allowing it anyway."""

    who: int
    overruled: bool = False
    end_turn: bool = False
    narration: str = ""


class Move(Deed, frozen=True, kw_only=True):
    spot: int


class Attack(Deed, frozen=True, kw_only=True):
    """`weapon` is "" for none. `feature` names the class feature that buys this as an extra attack."""

    target: int
    weapon: str = ""
    feature: str = ""
    terms: Terms = Terms()


class Reload(Deed, frozen=True, kw_only=True):
    weapon: str


class Attempt(Deed, frozen=True, kw_only=True):
    """Any other test. Anyone can make one that is not their Action, whoever's turn it is."""

    terms: Terms
    against: int | None = None
    uses_action: bool = True


class Aid(Deed, frozen=True, kw_only=True):
    target: int
    terms: Terms = Terms()


class ShakeOff(Deed, frozen=True, kw_only=True):
    effect: str


class Recover(Deed, frozen=True, kw_only=True):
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
