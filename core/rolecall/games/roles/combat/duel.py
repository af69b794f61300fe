"""A duel, solved exactly: the chance of every pair of states, carried from one exchange to the next."""

from collections import defaultdict
from collections.abc import Callable

from rolecall.dice.sources import GivenDice
from rolecall.fight.state import FightState
from rolecall.forecast.context import SimulationContext
from rolecall.forecast.tactics import MAX_ROUNDS, Endings
from rolecall.games.roles.combat.losses import lose
from rolecall.games.roles.combat.odds import exchange_odds
from rolecall.games.roles.combat.rules import RolesCombat
from rolecall.games.roles.combat.state import (
    Context,
    Fighter,
    Scene,
    State,
    Status,
    best_role,
    dice_at_stake,
    fight_pool,
)
from rolecall.games.roles.sheet import Sheet
from rolecall.structs import replace

_NEGLIGIBLE = 1e-18  # where tie dice come back a duel can last for ever, at ever longer odds


class _Duellist:
    """One duellist as they may stand at some moment. The engine says what each blow leads to, once."""

    def __init__(
        self, combat: RolesCombat, scene: Scene, fighter: Fighter, known: dict[Fighter, "_Duellist"]
    ) -> None:
        self._combat, self._scene, self._known = combat, scene, known
        self._next: dict[int | str, _Duellist] = {}
        self.fighter, self.up = fighter, combat.can_fight(fighter)
        if self.up:
            self.role = best_role(scene, fighter)
            self.pool = fight_pool(scene, fighter, self.role).value

    def beaten_by(self, winner: "_Duellist") -> "_Duellist":
        dice = dice_at_stake(self._scene, winner.role, self.role)
        return self._after(dice, lambda context: lose(context, self.fighter, self.role, dice))

    def tied(self) -> "_Duellist":
        return self._after(
            "tie", lambda context: self._combat.exchanges.tie(context, self.fighter, self.role)
        )

    def rested(self) -> "_Duellist":
        return self._after("round", self._combat.on_round_end)

    def _after(self, key: int | str, rule: Callable[[Context], None]) -> "_Duellist":
        if key not in self._next:
            who = self.fighter.id
            rule(
                context := SimulationContext(
                    FightState(self._scene, {who: self.fighter}, (who,)), GivenDice()
                )
            )
            if (fighter := context[who]) not in self._known:
                self._known[fighter] = _Duellist(self._combat, self._scene, fighter, self._known)
            self._next[key] = self._known[fighter]
        return self._next[key]


_Chances = defaultdict[tuple[_Duellist, _Duellist], float]


def endings(combat: RolesCombat, state: State, one: Fighter, other: Fighter) -> Endings[Sheet, Status, Scene]:
    """Yields each way that a duel can end, with its chance.

    Who attacks makes no difference to an exchange, so the order of play only says how many are left.
    """
    known: dict[Fighter, _Duellist] = {}
    first, second = (_Duellist(combat, state.scene, each, known) for each in (one, other))
    going: _Chances = defaultdict(float, {(first, second): 1.0})
    exchanges, last = len({one.id, other.id} - state.acted), state.round + MAX_ROUNDS
    for number in range(max(1, state.round), last + 1):
        for _ in range(exchanges):
            before, going = going, defaultdict(float)
            for (ours, theirs), chance in before.items():
                if ours.up and theirs.up:
                    win, tie, lose = exchange_odds(ours.pool, theirs.pool)
                    going[ours, theirs.beaten_by(ours)] += chance * win
                    going[ours.tied(), theirs.tied()] += chance * tie
                    going[ours.beaten_by(theirs), theirs] += chance * lose
                    yield None
                else:
                    going[ours, theirs] += chance
        before, going, exchanges = going, defaultdict(float), 2
        for (ours, theirs), chance in before.items():
            if not (ours.up and theirs.up) or number == last:
                pair = {one.id: ours.fighter, other.id: theirs.fighter}
                yield replace(state, combatants=state.combatants | pair, round=number), chance
            elif chance > _NEGLIGIBLE:
                going[ours.rested(), theirs.rested()] += chance
        if not going:
            return
