"""What can be done in a West Sector fight."""

from typing import Literal

from rolecall.fight.actions import Action
from rolecall.games.west_sector.checks import Adjustments

Style = Literal["", "Press", "Feint", "Guard"]
STYLES: tuple[Style, ...] = ("Press", "Feint", "Guard")


class TurnAction(Action, frozen=True, kw_only=True):
    """Something that the rules may forbid `who` to do. `overruled` is the GM allowing it anyway."""

    who: int
    overruled: bool = False
    end_turn: bool = False
    narration: str = ""


class Move(TurnAction, frozen=True, kw_only=True):
    spot: int


class Attack(TurnAction, frozen=True, kw_only=True, cache_hash=True):
    """Attacks one target.

    `weapon` is "" for none. `feature` names the class feature that buys this as an extra attack.
    """

    target: int
    weapon: str = ""
    feature: str = ""
    terms: Adjustments = Adjustments()
    off_hand: str = ""  # the second of a pair of pistols


class TakeAim(TurnAction, frozen=True, kw_only=True):
    """One turn of Careful Aim."""

    target: int
    weapon: str


class TakeForm(TurnAction, frozen=True, kw_only=True):
    """Takes a lightsaber form. The first of a fight is free, and can be taken on anyone's turn."""

    form: str


class Exchange(TurnAction, frozen=True, kw_only=True):
    """Either duellist's Action. `style` is the character's. A style that is not given is rolled."""

    style: Style = ""
    foe_style: Style = ""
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


class DeclareDuel(Action, frozen=True):
    who: int
    target: int


class EndDuel(Action, frozen=True):
    who: int


AnyAction = (
    Move
    | Attack
    | TakeAim
    | TakeForm
    | Exchange
    | DeclareDuel
    | EndDuel
    | Reload
    | Attempt
    | Aid
    | ShakeOff
    | Recover
    | TakeCover
)
