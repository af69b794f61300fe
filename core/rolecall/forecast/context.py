"""Plays a fight for its result alone."""

from collections.abc import Callable, Hashable
from typing import Any

from rolecall.dice import totals
from rolecall.dice.sources import Dice
from rolecall.fight.context import ActionContext, V
from rolecall.fight.events import Event, apply
from rolecall.fight.facts import Fact
from rolecall.fight.state import C, FightState, S, T
from rolecall.fight.throws import Test
from rolecall.structs import replace


class SimulationContext(ActionContext[S, T, C]):
    """Reaches the same states as a real fight with the same dice, but keeps no log and asks no GM."""

    def __init__(self, state: FightState[S, T, C], dice: Dice) -> None:
        self._dice = dice
        self._cache: dict[Hashable, Any] = {}
        self.restart(state)

    def restart(self, state: FightState[S, T, C]) -> None:
        """Goes back to `state`. It takes a copy, because it changes the combatants in place for speed."""
        self.state = replace(state, combatants=state.combatants.copy())

    def emit(self, event: Event) -> None:
        self.state = apply(self.state, event)

    def set_sheet(self, who: int, sheet: S) -> None:
        combatants = self.state.combatants
        combatants[who] = replace(combatants[who], sheet=sheet)

    def set_status(self, who: int, status: T) -> None:
        combatants = self.state.combatants
        combatants[who] = replace(combatants[who], status=status)

    def report(self, fact: Fact) -> None:
        return

    def roll(self, name: str, dice: str, who: int, other: int = 0, about: object = None) -> int:
        return totals.total(dice, self._dice, name)

    def test(self, name: str, test: Test, who: int, other: int = 0) -> tuple[str, int]:
        (pool,) = totals.dice_terms(test.dice)
        return test.read(self._dice.roll(pool.count, pool.sides, name))

    def outcome(self, name: str, target: int, rolled: str, about: object = None) -> str:
        return rolled

    def amount(self, name: str, target: int, rolled: int, about: object = None) -> int:
        return rolled if rolled > 0 else 0

    def ask(self, name: str, target: int, about: object = None) -> bool | None:
        return None

    def cached(self, key: Hashable, compute: Callable[[], V]) -> V:
        try:
            known: V = self._cache[key]
        except KeyError:
            known = self._cache[key] = compute()
        return known
