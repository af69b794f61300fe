"""Plays a fight for its result alone."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any

from rolecall.dice import totals
from rolecall.dice.sources import Dice
from rolecall.dice.tree import DiceTerm
from rolecall.fight.context import ActionContext, Inputs, V
from rolecall.fight.events import Event, apply
from rolecall.fight.facts import Fact
from rolecall.fight.state import C, FightState, S, T
from rolecall.fight.throws import Test
from rolecall.structs import replace

_Read = Callable[[tuple[int, ...]], tuple[str, int]]


class SimulationContext(ActionContext[S, T, C]):
    """Reaches the same states as a real fight with the same dice, but keeps no log and asks no GM."""

    def __init__(self, state: FightState[S, T, C], dice: Dice) -> None:
        self._dice = dice
        self._cache: dict[Hashable, Any] = {}
        self._tests: dict[Test, tuple[tuple[DiceTerm, ...], _Read]] = {}
        self.restart(state)

    def restart(self, state: FightState[S, T, C]) -> None:
        """Goes on from `state`. It takes a copy, because it changes combatants and turns in place."""
        self._opened, self._acted = set(state.opened), set(state.acted)
        self.state = replace(
            state, combatants=state.combatants.copy(), opened=self._opened, acted=self._acted
        )

    def emit(self, event: Event) -> None:
        self.restart(apply(self.state, event))

    def mark_opened(self, who: int) -> None:
        self._opened.add(who)

    def mark_acted(self, who: int) -> None:
        self._acted.add(who)

    def set_sheet(self, who: int, sheet: S) -> None:
        combatants = self.state.combatants
        combatants[who] = replace(combatants[who], sheet=sheet)

    def set_status(self, who: int, status: T) -> None:
        combatants = self.state.combatants
        combatants[who] = replace(combatants[who], status=status)

    def report(self, fact: Fact) -> None:
        return

    def remark(self, make: Callable[[], Fact | None]) -> None:
        return

    def roll(self, name: str, dice: str, who: int, other: int = 0, about: object = None) -> int:
        return totals.total(dice, self._dice, name)

    def test(self, name: str, test: Test, who: int, other: int = 0) -> tuple[str, int]:
        try:
            pools, read = self._tests[test]
        except KeyError:
            pools, read = self._tests[test] = totals.dice_terms(test.dice), lru_cache(4096)(test.read)
        faces: tuple[int, ...] = ()
        for pool in pools:
            faces += self._dice.roll(pool.count, pool.sides, name)
        return read(faces)

    def outcome(self, name: str, target: int, rolled: str, about: object = None) -> str:
        return rolled

    def amount(self, name: str, target: int, rolled: int, about: object = None) -> int:
        return rolled if rolled > 0 else 0

    def ask(self, name: str, target: int, about: object = None) -> bool | None:
        return None

    def cached(self, key: Hashable, compute: Callable[[*Inputs], V], *inputs: *Inputs) -> V:
        try:
            known: V = self._cache[key]
        except KeyError:
            known = self._cache[key] = compute(*inputs)
        return known
