"""The two sides of an exchange: who rolls which dice, and what is at stake."""

from msgspec import Struct

from rolecall.figures import Figure
from rolecall.gamekit.conditions import helpless
from rolecall.games.roles.combat.actions import Attack, Pick
from rolecall.games.roles.combat.odds import exchange_odds
from rolecall.games.roles.combat.state import TRIPLE_LOSS, Fighter, State, best_role, fight_pool, team_of
from rolecall.games.roles.sheet import Role, with_situation
from rolecall.structs import replace


class TeamMember(Struct, frozen=True):
    """One fighter's roll. Their `pool` includes the dice that they `pump`."""

    fighter: Fighter
    role: Role
    pool: Figure
    pump: int


class Side(Struct, frozen=True):
    """A team, or one fighter. The leader counts their whole sum, and each helper only their sixes."""

    leader: TeamMember
    helpers: tuple[TeamMember, ...]
    appropriate: bool

    @property
    def members(self) -> tuple[TeamMember, ...]:
        return (self.leader, *self.helpers)

    @property
    def helping_dice(self) -> int:
        return sum(each.pool.value for each in self.helpers)

    def odds(self, against: "Side") -> tuple[float, float, float]:
        """Returns the chances that this side wins, ties and loses."""
        return exchange_odds(
            self.leader.pool.value, against.leader.pool.value, self.helping_dice, against.helping_dice
        )

    def at_stake(self, winner: "Side") -> int:
        """Returns how many dice this side loses if it is beaten."""
        return TRIPLE_LOSS if self.appropriate and not winner.appropriate else 1


class Sixes(Struct, frozen=True):
    """A helper's roll, in which only the sixes count."""

    pool: Figure

    @property
    def dice(self) -> str:
        return f"{self.pool.value}d6"

    def read(self, faces: tuple[int, ...]) -> tuple[str, int]:
        """Returns how many sixes there are. A bare total that could hide one is "unclear"."""
        if len(faces) < self.pool.value and faces[0] >= 5 + self.pool.value:
            return "unclear", 0
        count = faces.count(6) if len(faces) == self.pool.value else 0
        return "sixes" if count else "none", count


def sides_of(state: State, attack: Attack) -> tuple[Side, Side]:
    """Returns the attacking side and the defending one."""
    picks = {pick.who: pick for pick in attack.picks}
    for who, role in ((attack.attacker, attack.role), (attack.target, attack.target_role)):
        picks[who] = replace(picks.get(who, Pick(who)), role=role)
    attacker, target = state.combatants[attack.attacker], state.combatants[attack.target]
    able = [
        each for each in team_of(state, attacker) if each is attacker or not helpless(each.sheet.conditions)
    ]
    return (
        _side(state, able, picks, attack.situation, attacker.status.avenging),
        _side(state, team_of(state, target), picks, attack.target_situation, False),
    )


def _side(state: State, team: list[Fighter], picks: dict[int, Pick], situation: int, doubled: bool) -> Side:
    members = []
    for fighter in team:
        pick = picks.get(fighter.id) or Pick(fighter.id)
        role = fighter.sheet.role(pick.role) if pick.role else best_role(state.scene, fighter)
        members.append(
            TeamMember(
                fighter, role, fight_pool(state.scene, fighter, role).plus("pumped", pick.pump), pick.pump
            )
        )
    # Of equal pools, whoever led last leads again.
    leader = max(members, key=lambda each: (each.pool.value, each.fighter.id == each.fighter.status.leader))
    pool = (
        leader.pool.plus("doubled for a volunteer", leader.pool.value - leader.pump)
        if doubled
        else leader.pool
    )
    return Side(
        replace(leader, pool=with_situation(pool, situation)),
        tuple(each for each in members if each is not leader),
        any(state.scene.appropriate(each.role.entry) for each in members),
    )
