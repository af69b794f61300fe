"""How a fight is likely to go, found by playing it many times under the real rules."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, Self

from msgspec import Struct

from rolecall.dice.sources import GivenDice, RandomDice
from rolecall.errors import RuleError
from rolecall.fight import joining
from rolecall.fight.actions import Begin, Entrant, Join, Proceed
from rolecall.fight.engine import AnyCombat
from rolecall.fight.state import AnyState, FightState
from rolecall.fight.steps import Wave
from rolecall.forecast import stopping
from rolecall.forecast.context import SimulationContext
from rolecall.forecast.job import Job
from rolecall.forecast.result import ForecastResult, Risk, Without
from rolecall.forecast.stopping import SURE_WITHIN
from rolecall.forecast.tactics import MAX_ROUNDS, AnyTactics, Endings

FIGHTS = 5_000
_MOST_WITHHELD, _FIGHTS_WITHOUT = 4, 600  # the abilities that are each tried without, and how often
_LONG_FIGHT, _MOST_LONG_TURNS = 100, 80_000  # where fights average so many rounds, the turns that are played
_LOOK_EVERY = 50  # fights, to see whether the result is sure


class Forecast(Job):
    """Plays a fight many times from one state, with dice of its own.

    Those `arriving` join afresh each time, so that what they roll on joining varies too. Each of the `waves`
    joins in its round, or as soon as a side is beaten.
    """

    stops_when_sure = False  # set it to play fewer than `fights`, where more would change little
    explains = False  # set it to go on and find the ability that matters most

    def __init__(
        self,
        tactics: AnyTactics,
        state: AnyState,
        fights: int = FIGHTS,
        seed: int | None = 0,
        arriving: Sequence[int] = (),
        waves: Sequence[Wave] = (),
    ) -> None:
        self._waves = sorted(waves, key=lambda wave: wave.round)
        if not state.round and len({each.side for each in state.combatants.values()}) < 2:
            raise RuleError("A forecast needs someone on each of two sides.")
        to_come = (wave.entrants for wave in self._waves)
        everyone = with_entrants(tactics.combat, state, *to_come).combatants.values()
        self.tactics = tactics = tactics.suited_to(each.sheet for each in everyone)
        self.dice = RandomDice(seed)
        self.played = self._rounds_played = 0
        self._combat, self._start, self._fights, self._arriving = tactics.combat, state, fights, arriving
        self._wins = {each.side: 0.0 for each in everyone}
        self._characters = [each for each in everyone if not each.left and tactics.is_character(each)]
        present = [each for each in everyone if tactics.combat.is_active(each) or each.id in arriving]
        present.sort(key=tactics.is_character)  # the foes' surprises come first
        self._unweighed = tuple(dict.fromkeys(name for each in present for name in tactics.unweighed(each)))
        self._without: Without | None = None
        self._draws = 0.0
        self._endings: defaultdict[int, float] = defaultdict(float)
        self._down: defaultdict[int, float] = defaultdict(float)
        self._dead: defaultdict[int, float] = defaultdict(float)
        self._solved = self._stopped_early = False

    @classmethod
    def of_lineup(
        cls,
        tactics: AnyTactics,
        scene: Struct,
        entrants: tuple[Entrant, ...],
        fights: int = FIGHTS,
        seed: int | None = 0,
        waves: Sequence[Wave] = (),
    ) -> Self:
        state = with_entrants(tactics.combat, FightState(scene), entrants)
        return cls(tactics, state, fights, seed, state.order, waves)

    @property
    def result(self) -> ForecastResult | None:
        """The figures so far, or None until the first fight has been played."""
        if not (total := self.played or self._solved):
            return None
        risks = (
            Risk(
                each.name,
                each.side,
                self._down[each.id] / total,
                self._dead[each.id] / total if self.tactics.lethal else None,
            )
            for each in self._characters
        )
        return ForecastResult(
            {side: wins / total for side, wins in self._wins.items()},
            self._draws / total,
            {number: self._endings[number] / total for number in sorted(self._endings)},
            tuple(risks),
            self.played,
            self._stopped_early,
            self._without,
            self._unweighed,
        )

    def played_or_solved(self, fights: int) -> bool:
        """Whether its figures rest on at least this many fights, or will change no more."""
        return self.played >= fights or self._solved or self._stopped_early or self._is_too_long()

    def _work(self) -> Iterator[None]:
        start = self._start
        endings: Endings[Any, Any, Any] | None = None
        if not self._waves:
            endings = iter([(start, 1.0)]) if self._combat.is_over(start) else self.tactics.solve(start)
        if endings is not None:
            for ending in endings:
                if ending:
                    self._count(*ending)
                yield
            self._solved = True
            return
        context = SimulationContext(start, self.dice)
        while self.played < self._fights and not self._is_too_long():
            if self.stops_when_sure and self._is_sure():
                self._stopped_early = True
                break
            yield from self._fight(context)
            self._count(context.state, 1)
            self.played += 1
            self._rounds_played += context.state.round - start.round
            yield
        if self.explains and not self._is_too_long():
            yield from self._find_what_decides(context)

    def _find_what_decides(self, context: SimulationContext[Any, Any, Any]) -> Iterator[None]:
        """Plays the fight without each of the abilities most used, and keeps the largest clear difference."""
        first, fights = next(iter(self._wins)), min(_FIGHTS_WITHOUT, self._fights)
        chance, found = self._wins[first] / self.played, []
        for withheld, _ in self.tactics.used.most_common(_MOST_WITHHELD):
            self.tactics.withheld, wins = withheld, 0
            for _ in range(fights):
                yield from self._fight(context)
                wins += self._combat.sides_left(context.state) == {first}
            if abs(wins / fights - chance) > SURE_WITHIN and stopping.rules_out(chance, wins, fights):
                found.append(Without(*withheld, wins / fights))
        self.tactics.withheld = None
        self._without = max(found, key=lambda each: abs(each.chance - chance), default=None)

    def _is_too_long(self) -> bool:
        """Whether these fights are so long that more of them would keep the user waiting for minutes."""
        rounds = self._rounds_played
        return rounds > _LONG_FIGHT * self.played and rounds * len(self._start.combatants) >= _MOST_LONG_TURNS

    def _is_sure(self) -> bool:
        if not self.played or self.played % _LOOK_EVERY:
            return False
        return all(stopping.is_sure(round(wins), self.played) for wins in self._wins.values())

    def _fight(self, context: SimulationContext[Any, Any, Any]) -> Iterator[None]:
        combat, choose, dice = self._combat, self.tactics.choose, self.dice
        context.restart(self._start)
        self.tactics.new_fight()
        last = self._start.round + MAX_ROUNDS
        for who in self._arriving:
            combat.on_join(context, who)
            yield
        actor = combat.perform(context, Proceed() if context.state.round else Begin())
        waves = self._waves[::-1]
        while context.state.round <= last:
            if waves and (actor is None or waves[-1].round <= context.state.round):
                combat.play(context, Join(waves.pop().entrants))
            elif actor is None:
                return
            else:
                for action in choose(context.state, actor, dice):
                    combat.play_on_turn(context, action)
            actor = combat.advance(context)
            yield

    def _count(self, end: AnyState, weight: float) -> None:
        sides = self._combat.sides_left(end)
        if len(sides) == 1:
            self._wins[sides.pop()] += weight
        else:
            self._draws += weight
        self._endings[min(end.round, self._start.round + MAX_ROUNDS)] += weight
        for each in self._characters:
            if (fallen := end.combatants.get(each.id)) and not self._combat.can_fight(fallen):
                self._down[each.id] += weight
                self._dead[each.id] += weight * self.tactics.death_chance(fallen)
            elif each.id in self.tactics.revived:
                self._down[each.id] += weight


def with_entrants(combat: AnyCombat, state: AnyState, *groups: tuple[Entrant, ...]) -> AnyState:
    """Returns the state with each group added, and nothing rolled. Raises RuleError if any could not join."""
    context = SimulationContext(state, GivenDice())
    for entrants in groups:
        joining.add_combatants(context, entrants, combat.status_type())
    return context.state
