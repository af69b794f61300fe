"""Exact odds by the real rules: a rule is run once for each way that its dice can fall."""

from collections import Counter, defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Any, TypeVar, cast

import msgspec

from rolecall.dice import totals
from rolecall.dice.sources import GivenDice
from rolecall.errors import RuleError
from rolecall.fight.actions import Begin, Proceed
from rolecall.fight.state import FightState
from rolecall.fight.throws import Test
from rolecall.fight.wording import TARGET_ROLL
from rolecall.forecast.context import SimulationContext
from rolecall.forecast.tactics import MAX_ROUNDS
from rolecall.games.from_file.combat.state import Context, Scene, State, Status
from rolecall.games.from_file.combat.tactics import FileTactics
from rolecall.games.from_file.sheet import Sheet

T = TypeVar("T")
RUNS_AT_ONCE = 50  # between two chances to pause
_NEGLIGIBLE = 1e-10  # the chance that a fight is still going, at which it counts as over


class _Fork(Exception):
    """A run has reached a roll that it has no result for. `results` are those that it can have."""

    def __init__(self, results: Iterable[tuple[Any, float]]) -> None:
        self.results = results


class _ForkingContext(SimulationContext[Sheet, Status, Scene]):
    """Answers each roll from `given`, and forks when that runs out."""

    given: Iterator[Any]

    def _next(self, results: Callable[[], Iterable[tuple[Any, float]]]) -> Any:
        if (found := next(self.given, None)) is None:
            raise _Fork(results())
        return found

    def roll(self, name: str, dice: str, who: int, other: int = 0, about: object = None) -> int:
        return cast(int, self._next(lambda: self.cached(dice, totals.distribution, dice).items()))

    def test(self, name: str, test: Test, who: int, other: int = 0) -> tuple[str, int]:
        return cast(tuple[str, int], self._next(lambda: self.cached((name, test), _verdicts, name, test)))


def _verdicts(name: str, test: Any) -> list[tuple[tuple[str, int], float]]:
    """A test whose natural result is never used forks only once for each verdict."""
    if name != "attack" and not test.needs_face:
        return [((verdict, 0), chance) for verdict, chance in test.chances.items() if chance]
    spread = totals.distribution(test.dice)
    return [((test.verdict(total), total - test.added.value), chance) for total, chance in spread.items()]


class Solver:
    """Works until it has made `most_runs` runs. Its methods yield None wherever they can be paused."""

    def __init__(self, most_runs: int) -> None:
        self._runs_left = most_runs
        self._context = _ForkingContext(FightState(Scene()), GivenDice())

    def _need(self, runs: float) -> None:
        if runs > self._runs_left:
            raise RuleError(
                "There are too many ways for this to go to work it out exactly. Use smaller numbers."
            )

    def outcomes(
        self, state: State, rule: Callable[[Context], T]
    ) -> Generator[None, None, list[tuple[State, T, float]]]:
        """Returns each state that a rule can leave, with what it returned and the chance of that."""
        found, context = [], self._context
        waiting: list[tuple[tuple[Any, ...], float]] = [((), 1.0)]
        while waiting:
            given, chance = waiting.pop()
            self._runs_left -= 1
            self._need(0)
            context.restart(state)
            context.given = iter(given)
            try:
                returned = rule(context)
                found.append((context.state, returned, chance))
            except _Fork as fork:
                waiting += [((*given, result), chance * share) for result, share in fork.results]
            if self._runs_left % RUNS_AT_ONCE == 0:
                yield
        return found

    def endings(self, tactics: FileTactics, start: State) -> Generator[None, None, list[tuple[State, float]]]:
        """Returns each way that a fight by the tactics can end, with its chance."""
        combat, states = tactics.combat, dict[bytes, State]()

        def turn(context: Context) -> None:
            if actor := combat.current(context.state):
                tactics.new_fight()
                for action in tactics.choose(context.state, actor, _ContextDice(context)):
                    combat.play_on_turn(context, action)
            combat.perform(context, Proceed() if context.state.round else Begin())

        def key_of(state: State) -> bytes:
            """Rounds after the first are all alike."""
            turns = min(state.round, 2), state.order, state.called, sorted(state.opened), sorted(state.acted)
            return msgspec.json.encode((turns, state.combatants))

        following: dict[bytes, Counter[bytes]] = {}
        runs_at_first = self._runs_left
        states[first := key_of(start)] = start
        going, ended = {first: 1.0}, defaultdict[bytes, float](float)
        for _ in range(MAX_ROUNDS * len(start.order)):
            before, going = going, defaultdict(float)
            for key, chance in before.items():
                if key not in following:
                    following[key] = Counter()
                    for state, _, share in (
                        () if combat.is_over(states[key]) else (yield from self.outcomes(states[key], turn))
                    ):
                        states.setdefault(after := key_of(state), state)
                        following[key][after] += share  # type: ignore[assignment]
                    usual = (runs_at_first - self._runs_left) / len(following)
                    # Half of the states in sight may be ends, which take no runs.
                    self._need(usual * (len(states) - len(following)) / 2)
                for after, share in following[key].items():
                    going[after] += chance * share
                ended[key] += 0 if following[key] else chance
            yield
            if sum(going.values()) < _NEGLIGIBLE:
                break
        return [(states[key], chance) for key, chance in (*ended.items(), *going.items()) if chance]


class _ContextDice:
    """Lets tactics pick a target through the context, so that the pick forks too."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def roll(self, count: int, sides: int, why: str) -> tuple[int, ...]:
        return (self._context.roll(TARGET_ROLL, f"d{sides}", 0),)
