"""What can be done in a West Sector fight."""

from rolecall.fight.actions import Action
from rolecall.games.west_sector.checks import Adjustments


class TurnAction(Action, frozen=True, kw_only=True):
    """Something that the rules may forbid `who` to do. `overruled` is the GM allowing it anyway."""

    who: int
    overruled: bool = False
    end_turn: bool = False
    narration: str = ""


class Move(TurnAction, frozen=True, kw_only=True):
    spot: int


class Attack(TurnAction, frozen=True, kw_only=True):
    """Attacks one target.

    `weapon` is "" for none. `feature` names the class feature that buys this as an extra attack.
    """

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
    """Rolls for someone who is Out of Action, now that they are safe again."""


class TakeCover(Action, frozen=True):
    who: int
    cover: bool


AnyAction = Move | Attack | Reload | Attempt | Aid | ShakeOff | Recover | TakeCover
