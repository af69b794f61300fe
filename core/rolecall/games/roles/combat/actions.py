"""What can be done in a Roles fight."""

from msgspec import Struct

from rolecall.fight.actions import Action
from rolecall.games.roles.combat.state import Intent


class Pick(Struct, frozen=True, omit_defaults=True):
    """One fighter's part in an exchange: the dice that they pump, and their role if not their best."""

    who: int
    role: str = ""
    pump: int = 0


class Attack(Action, frozen=True):
    """Makes one exchange. `allowed` is the GM's tick for an inappropriate role, on either side.

    Each of the two brings their team. `situation` and `target_situation` add dice to a side's roll.
    """

    attacker: int
    role: str
    target: int
    target_role: str
    allowed: bool = False
    narration: str = ""
    picks: tuple[Pick, ...] = ()
    situation: int = 0
    target_situation: int = 0


class Challenge(Action, frozen=True):
    """A roll of d4s that takes no turn. A `role` that they lack rolls one die. `modifier` adds dice."""

    who: int
    role: str
    modifier: int = 0


class FormTeam(Action, frozen=True):
    """Makes one team of these fighters, and of any teams that they are in."""

    members: tuple[int, ...]


class Disband(Action, frozen=True):
    """Breaks up the team that `who` is in."""

    who: int


class TakeLoss(Action, frozen=True):
    """Says who takes their team's loss. A volunteer takes double."""

    who: int
    volunteer: bool = False
    narration: str = ""


class Fly(Action, frozen=True):
    """Puts someone in the party's vehicle, or back in their own."""

    who: int
    party_vehicle: bool


class Intend(Action, frozen=True):
    """Notes what a post says of someone's part in their team for this round, since it has only one turn."""

    who: int
    intent: Intent


AnyAction = Attack | Challenge | FormTeam | Disband | TakeLoss | Fly | Intend


class Healing(Struct, frozen=True):
    """How many dice each combatant gets back when the fight ends. None is all of them."""

    dice: int | None = None
