"""What a Roles fight keeps track of, and the pools that follow from it."""

from msgspec import Struct

from rolecall.fight.context import ActionContext
from rolecall.fight.state import Combatant, FightState
from rolecall.figures import Figure
from rolecall.gamekit.conditions import Condition, modified
from rolecall.games.roles.content import FightType, RoleEntry
from rolecall.games.roles.sheet import Role, Sheet, pool

TRIPLE_LOSS = 3


class Scene(Struct, frozen=True):
    """`flips` are the GM's own calls on which roles are appropriate, by role name."""

    types: tuple[FightType, ...] = ()
    flips: dict[str, bool] = {}
    aggressor: str = ""

    @property
    def vehicles(self) -> bool:
        return any(each.vehicles for each in self.types)

    def by_type(self, role: RoleEntry) -> bool:
        return any(each.suits(role) for each in self.types)

    def appropriate(self, role: RoleEntry) -> bool:
        return self.flips[role.name] if role.name in self.flips else self.by_type(role)


class Status(Struct, frozen=True):
    defeated: bool = False
    tie_dice: tuple[str, ...] = ()  # a role's name for each die that comes back when the round ends
    vehicle_hits: int = 0  # added to the vehicle's damage after the fight, so that no die counts twice
    fell: tuple[str, ...] = ()  # the roles worn down in this fight, as against those that came to it at zero
    conditions: tuple[Condition, ...] = ()


Fighter = Combatant[Sheet, Status]
State = FightState[Sheet, Status, Scene]
Context = ActionContext[Sheet, Status, Scene]


def fight_pool(scene: Scene, fighter: Fighter, role: Role) -> Figure:
    figure = pool(fighter.sheet, role, scene.vehicles)
    if not (fighter.status.conditions and figure.value):
        return figure
    return modified(figure, fighter.status.conditions).at_least("never below one die", 1)


def best_role(scene: Scene, fighter: Fighter) -> Role:
    """Returns the role with the largest appropriate pool, or the largest of all if none is appropriate."""
    return max(
        fighter.sheet.usable,
        key=lambda role: (scene.appropriate(role.entry), fight_pool(scene, fighter, role).value),
    )


def dice_at_stake(scene: Scene, winner: Role, loser: Role) -> int:
    """Returns how many dice the loser of an exchange loses."""
    return TRIPLE_LOSS if scene.appropriate(loser.entry) and not scene.appropriate(winner.entry) else 1
