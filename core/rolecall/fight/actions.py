"""What the GM can do in a fight of any game. Each game adds actions of its own."""

from typing import Any

from msgspec import Struct

from rolecall.dice.rolling import Result
from rolecall.fight.posts import Inbox


class Action(Struct, frozen=True, tag=True, gc=False):
    """Steps store their actions, tagged by class name. Pin the old tag when you rename one."""


class Entrant(Struct, frozen=True):
    """Someone about to join. With no `character_id` they are `count` copies, and the roster is untouched."""

    name: str
    side: str
    sheet: Any
    character_id: str | None = None
    portrait_id: str | None = None
    count: int = 1
    is_player: bool = False  # a player's own character


class Join(Action, frozen=True):
    entrants: tuple[Entrant, ...]
    hidden: bool = False
    wave: int = 0  # the round of the encounter's wave that these are, if any


class Begin(Action, frozen=True):
    pass


class Proceed(Action, frozen=True):
    """Goes on to the next turn or round, after a step that stopped short of the rolls for it."""


class GiveTurn(Action, frozen=True):
    """Lets someone who has not yet acted go now. The order of later rounds stays as it is."""

    who: int


class Several(Action, frozen=True):
    """Several actions as one step, such as the same damage to each of a crowd.

    They may be `secret` from players.
    """

    actions: tuple[Any, ...]
    secret: bool = False


class PlayTurns(Action, frozen=True):
    """Plays these combatants' turns by the forecast's tactics, spreading their attacks evenly.

    They keep to `targets` where any of those is in reach. `aims` names one target for an attacker.
    """

    who: tuple[int, ...]
    targets: tuple[int, ...] = ()
    aims: dict[int, int] = {}


class Withdraw(Action, frozen=True):
    """Takes combatants out of the fight: they flee, or with `surrender` give up."""

    who: tuple[int, ...]
    surrender: bool = False


class RollDice(Action, frozen=True):
    """A roll from the dice box, which only goes in the log."""

    dice: str


class EndTurn(Action, frozen=True):
    pass


class Leave(Action, frozen=True):
    who: int


class Return(Action, frozen=True):
    who: int


class ChangeSide(Action, frozen=True):
    who: int
    side: str


class Hide(Action, frozen=True):
    """Hides combatants from the player view or, with `hidden` false, reveals them."""

    who: tuple[int, ...]
    hidden: bool = True


class Reorder(Action, frozen=True):
    order: tuple[int, ...]


class Narrate(Action, frozen=True):
    """A line of prose, by the player of `who` or else by the GM. Players read it only if it is `shared`."""

    text: str
    who: int = 0
    shared: bool = False


class SetInbox(Action, frozen=True):
    """Stores the posts and standing orders, and plays nothing. `resolved` is a round that it closes."""

    inbox: Inbox
    resolved: int = 0


class Postpone(Action, frozen=True):
    """Ends these turns though the first of them owes a choice, which then waits for the end of the round."""

    who: tuple[int, ...]


class Amend(Action, frozen=True):
    """The GM edits a combatant's sheet, or rolls from it. `changes` say what differs, for the log."""

    who: int
    sheet: Any
    changes: tuple[str, ...] = ()
    result: Result | None = None


class SetScene(Action, frozen=True):
    scene: Any


class Finish(Action, frozen=True):
    """Ends the fight. `aftermath` is whatever the game asks at the end, such as how much heals."""

    fates: dict[int, str] = {}
    aftermath: Any = None


SharedAction = (
    Join
    | Begin
    | Proceed
    | GiveTurn
    | Several
    | PlayTurns
    | Withdraw
    | RollDice
    | EndTurn
    | Leave
    | Return
    | ChangeSide
    | Hide
    | Reorder
    | Narrate
    | SetInbox
    | Postpone
    | Amend
    | SetScene
    | Finish
)
