"""What can be done in a Roles fight."""

from msgspec import Struct

from rolecall.fight.actions import Action


class Attack(Action, frozen=True):
    """Makes one exchange. `allowed` is the GM's tick for an inappropriate role, on either side."""

    attacker: int
    role: str
    target: int
    target_role: str
    allowed: bool = False
    narration: str = ""


class Challenge(Action, frozen=True):
    """A roll of d4s that takes no turn. A `role` that they lack rolls one die. `modifier` adds dice."""

    who: int
    role: str
    modifier: int = 0


AnyAction = Attack | Challenge


class Healing(Struct, frozen=True):
    """How many dice each combatant gets back when the fight ends. None is all of them."""

    dice: int | None = None
