"""A fight played for its result alone."""

from collections.abc import Callable, Hashable
from typing import Any

from msgspec.structs import replace

from rolecall.dice.rolling import Roll
from rolecall.dice.sources import Dice
from rolecall.fight.context import ActionContext, V
from rolecall.fight.events import Event, Tone, apply
from rolecall.fight.state import C, Combatant, FightState, S, T


class SimulationContext(ActionContext[S, T, C]):
    """It reaches the same states as a Play with the same dice, but keeps no events and asks no GM."""

    quiet = True

    def __init__(self, state: FightState[S, T, C], dice: Dice) -> None:
        super().__init__(state, dice)
        self._known: dict[Hashable, Any] = {}

    def recall(self, key: Hashable, work_out: Callable[[], V]) -> V:
        try:
            known: V = self._known[key]
        except KeyError:
            known = self._known[key] = work_out()
        return known

    def say(self, text: str, tone: Tone = "plain", *rolls: Roll) -> None:
        return

    def narrate(self, text: str) -> None:
        return

    def outcome(self, key: str, label: str, rolled: str, choices: dict[str, str]) -> str:
        return rolled

    def ask(self, key: str, label: str, question: str) -> bool | None:
        return None

    def amount(self, key: str, label: str, rolled: int) -> int:
        return max(0, rolled)

    def emit(self, event: Event) -> None:
        self.state = apply(self.state, event)

    def set_sheet(self, who: int, sheet: S) -> None:
        if (old := self.state.combatants[who]).sheet is not sheet:
            self._put(replace(old, sheet=sheet))

    def set_status(self, who: int, **fields: Any) -> None:
        old = self.state.combatants[who]
        self._put(replace(old, status=replace(old.status, **fields)))

    def _put(self, combatant: Combatant[S, T]) -> None:
        old = self.state
        combatants = old.combatants.copy()
        combatants[combatant.id] = combatant
        self.state = FightState(old.scene, combatants, old.order, old.round, old.opened, old.acted)
