"""What a Roles fight keeps track of, and the pools that follow from it."""

from msgspec import Struct

from rolecall.fight.context import ActionContext
from rolecall.fight.state import Combatant, FightState
from rolecall.figures import Figure
from rolecall.games.roles.content import Content, FightType, RoleEntry
from rolecall.games.roles.sheet import Role, Sheet, pool
from rolecall.packs.entries import find
from rolecall.structs import replace
from rolecall.text import fold

TRIPLE_LOSS = 3


class Scene(Struct, frozen=True):
    """`flips` are the GM's own calls on which roles are appropriate, by role name."""

    types: tuple[FightType, ...] = ()
    flips: dict[str, bool] = {}
    aggressor: str = ""
    teams: tuple[str, ...] = ()  # the sides that start the fight as a team

    @property
    def vehicles(self) -> bool:
        return any(each.vehicles for each in self.types)

    def by_type(self, role: RoleEntry) -> bool:
        return any(each.suits(role) for each in self.types)

    def appropriate(self, role: RoleEntry) -> bool:
        return self.flips[role.name] if role.name in self.flips else self.by_type(role)


class Loss(Struct, frozen=True):
    """The dice that one side of an exchange owes. `roles` has each member's id, with the role they used."""

    roles: tuple[tuple[int, str], ...]
    dice: int
    tie: bool = False
    taker: int = 0  # who takes it, once that is settled
    doubled: bool = False


class PartyVehicle(Struct, frozen=True):
    """The party's vehicle, as the sheet of the fighter `keeper` has it."""

    keeper: int
    name: str
    damage: int


class Intent(Struct, frozen=True, omit_defaults=True):
    """A team member's posted plan: their role and pump in its attack, and what they offer after a loss."""

    role: str = ""
    pump: int = 0
    joins: bool = False
    takes_loss: bool = False
    volunteers: bool = False


class Status(Struct, frozen=True):
    defeated: bool = False
    tie_dice: tuple[str, ...] = ()  # a role's name for each die that comes back when the round ends
    vehicle_hits: int = 0  # added to the vehicle's damage after the fight, so that no die counts twice
    fell: tuple[str, ...] = ()  # the roles worn down in this fight, as against those that came to it at zero
    leader: int = 0  # of their team, or 0 if they fight alone
    team_role: str = ""  # the role that they last used in the team
    avenging: bool = False  # a teammate volunteered, so the leader's dice are doubled in the next attack
    intent: Intent | None = None  # for this round
    losses: tuple[Loss, ...] = ()  # of their attack, while a team has yet to say who takes one
    party_vehicle: PartyVehicle | None = None  # if their side has one on another sheet
    own_vehicle: bool | None = None  # whether they fly their own in its place, where they have said
    party_hits: int = 0  # as `vehicle_hits`, for the party's vehicle


Fighter = Combatant[Sheet, Status]
State = FightState[Sheet, Status, Scene]
Context = ActionContext[Sheet, Status, Scene]


def physical_scene(content: Content) -> Scene:
    """Returns the settings of a physical fight, or of the pack's first type if it has no such."""
    physical = find(content.fight_types, "Physical")
    return Scene((physical,) if physical else content.fight_types[:1])


def borrowed_vehicle(fighter: Fighter) -> PartyVehicle | None:
    """Returns the party's vehicle if they fly it, as someone with none of their own does unless told."""
    own = fighter.status.own_vehicle
    return None if (bool(fighter.sheet.vehicle) if own is None else own) else fighter.status.party_vehicle


def can_fight(fighter: Fighter) -> bool:
    return not fighter.status.defeated and any(role.left for role in fighter.sheet.roles)


def is_standing(fighter: Fighter) -> bool:
    return not fighter.left and can_fight(fighter)


def standing_on(state: State, side: str) -> list[Fighter]:
    """Returns those of a side who are still standing, in the order of play."""
    return [each for each in state.lineup() if each.side == side and is_standing(each)]


def team_of(state: State, fighter: Fighter) -> list[Fighter]:
    """Returns the fighter, and then their teammates who are still standing."""
    if not (leader := fighter.status.leader):
        return [fighter]
    mates = (each for each in state.lineup() if each.status.leader == leader and each.id != fighter.id)
    return [fighter, *(each for each in mates if each.side == fighter.side and is_standing(each))]


def takers(state: State, loss: Loss) -> list[tuple[Fighter, Role]]:
    """Returns those who could take a loss, each with the role that would lose the dice."""
    found = ((state.combatants[who], name) for who, name in loss.roles)
    return [
        (each, role)
        for each, name in found
        if is_standing(each)
        for role in each.sheet.usable
        if role.name == name
    ]


def sturdiest(state: State, loss: Loss) -> Fighter:
    """Returns whoever has the most dice left, of those who could take a loss."""
    return max(takers(state, loss), key=lambda pair: pair[1].left)[0]


def open_loss(state: State) -> tuple[Fighter, Loss] | None:
    """Returns a loss that waits for a team's choice, with the attacker whose turn waits for it."""
    waiting = ((each, loss) for each in state.combatants.values() for loss in each.status.losses)
    return next(((each, loss) for each, loss in waiting if not loss.taker and takers(state, loss)), None)


def fight_pool(scene: Scene, fighter: Fighter, role: Role) -> Figure:
    sheet = fighter.sheet
    if fighter.status.party_vehicle and (flown := borrowed_vehicle(fighter)):
        sheet = replace(sheet, vehicle=flown.name, vehicle_damage=flown.damage)
    return pool(sheet, role, scene.vehicles)


def best_role(scene: Scene, fighter: Fighter) -> Role:
    """Returns the role with the largest appropriate pool, or the largest of all if none is appropriate."""
    return max(
        fighter.sheet.usable,
        key=lambda role: (scene.appropriate(role.entry), fight_pool(scene, fighter, role).value),
    )


def role_or_best(scene: Scene, fighter: Fighter, *names: str) -> Role:
    """Returns the first of the named roles that they can pick, or else their best."""
    named = (role for name in names for role in fighter.sheet.usable if fold(role.name) == fold(name))
    return next(named, None) or best_role(scene, fighter)


def dice_at_stake(scene: Scene, winner: Role, loser: Role) -> int:
    """Returns how many dice the loser of an exchange loses."""
    return TRIPLE_LOSS if scene.appropriate(loser.entry) and not scene.appropriate(winner.entry) else 1
