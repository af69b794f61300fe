"""What can be done in a Roles fight."""

from msgspec import Struct

from rolecall.fight.actions import Action


class Attack(Action, frozen=True):
    """`allowed` is the GM's tick for an inappropriate role, on either side."""

    attacker: int
    role: str
    target: int
    target_role: str
    allowed: bool = False
    narration: str = ""


class Healing(Struct, frozen=True):
    """How many dice each combatant gets back when the fight ends. None is all of them."""

    dice: int | None = None
