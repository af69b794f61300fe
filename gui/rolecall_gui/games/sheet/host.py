"""Where a sheet's edits and rolls go."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic

from rolecall.dice.rolling import Result
from rolecall.dice.sources import Dice
from rolecall.fight.context import ActionContext
from rolecall.fight.engine import Combat
from rolecall.fight.state import C, S, T
from rolecall.model import Character
from rolecall_gui.widgets.rolls.roller import Roller
from rolecall_gui.widgets.tables.records import Records

EditCharacter = Callable[[str, Callable[[Character], Character]], object]  # takes words for Undo too


@dataclass(frozen=True)
class SheetHost(Generic[S]):
    """Where a sheet's edits and rolls go: to the library and the dice tray, or into a fight.

    `edit` takes an undo label and a change. `play` takes a rule that rolls, and may change the sheet too.
    """

    edit: Callable[[str, Callable[[S], S]], object]
    play: Callable[[Callable[[S, Dice], tuple[S, Result]]], object]
    roller: Roller
    name: Callable[[], str]

    def run_rule(
        self, combat: Combat[S, T, C, Any], title: str, rule: Callable[[ActionContext[S, T, C], int], object]
    ) -> None:
        """Runs one of a fight's rules on this sheet alone."""
        self.play(lambda sheet, dice: combat.outside_fight(title, self.name(), sheet, dice, rule))

    def setter(self, label: str, change: Callable[[S, Any], S]) -> Callable[[Any], object]:
        """Returns a slot that puts the value it is given on the sheet."""
        return lambda value: self.edit(label, lambda sheet: change(sheet, value))

    def records(self, change: Callable[[S, Records], S]) -> Callable[[str, Records], object]:
        """Returns a RecordTable's `commit`, for a list on the sheet."""
        return lambda label, rows: self.edit(label, lambda sheet: change(sheet, rows))
