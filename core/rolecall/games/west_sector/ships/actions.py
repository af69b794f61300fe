"""What can be done in a space battle."""

from typing import ClassVar

from rolecall.fight.actions import Action
from rolecall.games.west_sector.checks import Adjustments
from rolecall.games.west_sector.ships.sheet import Post


class CrewAction(Action, frozen=True, kw_only=True):
    """An action at a post. `who` is one of a crew, or an enemy ship that fires."""

    title: ClassVar[str]  # of its entry in the pack
    post: ClassVar[Post | None]  # whose action it is, or None for anyone aboard

    who: int
    terms: Adjustments = Adjustments()
    overruled: bool = False
    narration: str = ""


class Order(CrewAction, frozen=True, kw_only=True, tag="ShipOrder"):
    title = "Order"
    post = "Commander"

    member: int


class Boost(CrewAction, frozen=True, kw_only=True, tag="ShipBoost"):
    """Boosts a Gunner or, with none, the shield."""

    title = "Boost"
    post = "Operator"

    gunner: int = 0


class Repair(CrewAction, frozen=True, kw_only=True, tag="ShipRepair"):
    """Repairs the Ship die, or else brings back a lost `shield`."""

    title = "Repair"
    post = None

    shield: bool = False


class Evade(CrewAction, frozen=True, kw_only=True, tag="ShipEvade"):
    title = "Evade"
    post = "Pilot"


class LineUp(CrewAction, frozen=True, kw_only=True, tag="ShipLineUp"):
    title = "Line up"
    post = "Pilot"


class Flee(CrewAction, frozen=True, kw_only=True, tag="ShipFlee"):
    title = "Flee"
    post = "Pilot"


class Fire(CrewAction, frozen=True, kw_only=True, tag="ShipFire"):
    title = "Fire"
    post = "Gunner"

    target: int


class TakePost(Action, frozen=True, tag="ShipTakePost"):
    """Puts a character at a post for this fight. It takes no turn."""

    who: int
    ship: int
    post: Post


AnyShipAction = Order | Boost | Repair | Evade | LineUp | Flee | Fire | TakePost


def mate_of(action: CrewAction) -> int:
    """Returns the one of the crew whom an action is for, or 0 if it is for nobody."""
    if isinstance(action, Order):
        return action.member
    return action.gunner if isinstance(action, Boost) else 0
