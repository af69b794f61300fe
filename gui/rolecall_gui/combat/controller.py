"""Takes the GM's actions to an open fight, and says when it has changed."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from rolecall.dice.sources import Dice
from rolecall.fight.actions import Action
from rolecall.fight.context import Rulings
from rolecall.fight.state import AnyState
from rolecall.fight.steps import Step
from rolecall.library import fights
from rolecall.library.fights import FightRow
from rolecall.library.open_fight import OpenFight
from rolecall.library.storage.change_log import Changes
from rolecall_gui.widgets.messages import reporting
from rolecall_gui.widgets.roller import Roller
from rolecall_gui.workspace import Workspace


class FightController(QObject):
    """`stepped` carries an action just taken, before `changed`. `gone` is the fight leaving the library."""

    changed = Signal()
    stepped = Signal(object)
    gone = Signal()

    def __init__(self, workspace: Workspace, row: FightRow, roller: Roller) -> None:
        super().__init__(roller)
        self._library, self.roller = workspace.library, roller
        self.fight = OpenFight(self._library, row)
        self.known_as: dict[int, str] = {}  # the names that the player view has shown in play
        workspace.changed.connect(self._library_changed)

    @property
    def state(self) -> AnyState:
        return self.fight.record.state

    @property
    def running(self) -> bool:
        return self.fight.row.verdict is None

    def perform(self, action: Action) -> None:
        self._take(lambda dice: self.fight.record.plan(action, dice), action)

    def override(self, rulings: Rulings) -> None:
        self._take(lambda dice: self.fight.record.plan_override(rulings, dice))

    def undo(self) -> None:
        self._move(self.fight.undo)

    def redo(self) -> None:
        self._move(self.fight.redo)

    def _take(self, plan: Callable[[Dice], Step], action: Action | None = None) -> None:
        def job(dice: Dice) -> None:
            self.fight.take(plan(dice))
            self.stepped.emit(action)
            self.changed.emit()

        self.roller.run(job)

    def _move(self, move: Callable[[], None]) -> None:
        self.roller.cancel()
        with reporting(self.roller):
            move()
        self.known_as = {who: name for who, name in self.known_as.items() if who in self.state.combatants}
        self.changed.emit()

    def _library_changed(self, changes: Changes) -> None:
        row = self.fight.row
        if row.id in changes.get("fights", ()) or row.campaign_id in changes.get("campaigns", ()):
            self.roller.cancel()
            if stored := fights.get(self._library, row.id):
                self.fight = OpenFight(self._library, stored)
                self.changed.emit()
            else:
                self.gone.emit()
