"""Takes the GM's actions to an open fight, and says when it has changed."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import cast

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from rolecall.fight import actions
from rolecall.fight.actions import Action
from rolecall.fight.context import Rulings
from rolecall.fight.pending import CallReading, Decide, PendingStep, WhoRolls, called_rolls
from rolecall.fight.player_view import introduced
from rolecall.fight.record import decide_step
from rolecall.fight.state import AnyCombatant, AnyState
from rolecall.fight.steps import Step
from rolecall.fight.throws import Throw
from rolecall.gamekit.choices.rules import AnyChoiceRules
from rolecall.gamekit.combat import AnyGameCombat
from rolecall.library import roster
from rolecall.library.fighting import fights
from rolecall.library.fighting.fights import FightRow
from rolecall.library.fighting.open_fight import OpenFight
from rolecall.library.storage.change_log import Changes
from rolecall_gui.widgets.messages import dismiss, reporting
from rolecall_gui.widgets.rolls.roller import Roller
from rolecall_gui.workspace import Workspace


class FightController(QObject):
    """Decides, stores and undoes the steps of one open fight.

    `stepped` carries an action just taken, before `changed`. `gone` is the fight leaving the library.

    `asking` fires when `pending` changes, with any text that has already been typed for it.
    """

    changed = Signal()
    stepped = Signal(object)
    asking = Signal(str)
    gone = Signal()

    def __init__(self, window: QWidget, workspace: Workspace, row: FightRow) -> None:
        super().__init__(window)
        self._window, self._library, self.dice = window, workspace.library, workspace.dice
        self.fight = OpenFight(self._library, row)
        self.who_rolls: WhoRolls = "app"
        self.pending: PendingStep | None = None
        self._pending_action: Action | None = None
        self._is_pc: dict[str, bool] = {}  # by character id
        self.known_as: dict[int, str] = {}  # the names that the player view has shown in play
        workspace.changed.connect(self._library_changed)

    @property
    def state(self) -> AnyState:
        return self.fight.record.state

    @property
    def combat(self) -> AnyGameCombat:
        return cast(AnyGameCombat, self.fight.record.combat)

    @property
    def choices(self) -> AnyChoiceRules:
        return self.fight.game.choices(self.combat)

    @property
    def running(self) -> bool:
        return self.fight.row.verdict is None

    @property
    def public_names(self) -> dict[int, str]:
        """The names that the players already have for some combatants: from meeting them, or from play."""
        return self.known_as | introduced(self.state, self.fight.introductions())

    @property
    def players(self) -> set[int]:
        """The ids of the combatants who are player characters."""
        everyone = self.state.combatants.values()
        if unknown := [
            each.character_id
            for each in everyone
            if each.character_id and each.character_id not in self._is_pc
        ]:
            rows = roster.rows(self._library, self.fight.row.campaign_id, unknown)
            self._is_pc |= dict.fromkeys(unknown, False) | {row.id: row.kind == "pc" for row in rows}
        return {each.id for each in everyone if each.character_id and self._is_pc[each.character_id]}

    def is_friend(self, combatant: AnyCombatant) -> bool:
        """Whether a player character is on their side or, where there is none, the first to join is."""
        return any(self.state.combatants[who].side == combatant.side for who in self.players or (1,))

    def new_roller(self) -> Roller:
        """Returns a prompt for rolls made from a sheet, which starts on real dice if the fight uses any."""
        roller = Roller(self.dice)
        roller.switch.setChecked(self.who_rolls != "app")
        return roller

    def perform(self, action: Action, typed: str = "") -> None:
        """Takes an action, or asks for its dice first. With `typed`, it goes ahead only if it asks."""
        combat, state = self.combat, self.state
        self._begin(
            lambda dice, paused: decide_step(combat, state, action, dice, None, paused), action, typed
        )

    def override(self, rulings: Rulings) -> None:
        record = self.fight.record
        self._begin(partial(record.decide_override, rulings), None, known=record.latest.step.keyed_throws)

    def answer(self, reading: CallReading) -> None:
        """Takes the pending step with what was typed, and the app's dice for anything else."""
        if pending := self.pending:
            action = self._pending_action
            with reporting(self._window):
                self.take(pending.roll_the_rest(reading), action)

    def take(self, step: Step, action: Action | None = None) -> None:
        """Stores a step. If it stopped short of the next turn, that turn's dice are then asked for."""
        self.keep(step, action)
        if self.combat.is_paused(self.state) and not self.combat.choosers(self.state):
            self.perform(actions.Proceed())

    def keep(self, step: Step, action: Action | None = None) -> None:
        """Stores a step, and leaves the fight where the step leaves it."""
        self.fight.take(step)
        dismiss(self._window)  # an earlier refusal no longer applies
        self.cancel()
        self.stepped.emit(action)
        self.changed.emit()

    def cancel(self) -> None:
        if self.pending:
            self.pending = self._pending_action = None
            self.asking.emit("")

    def undo(self) -> None:
        self._move(self.fight.undo)

    def redo(self) -> None:
        self._move(self.fight.redo)

    def _begin(
        self, decide: Decide, action: Action | None, typed: str = "", known: Iterable[Throw] = ()
    ) -> None:
        self.cancel()
        pending = PendingStep(decide, self.dice, called_rolls(self.who_rolls, self.players), known)
        with reporting(self._window):
            if (reading := pending.read("")).missing:
                self.pending, self._pending_action = pending, action
                self.asking.emit(typed)
            elif not typed:
                self.take(pending.roll_the_rest(reading), action)

    def _move(self, move: Callable[[], None]) -> None:
        self.cancel()
        with reporting(self._window):
            move()
        self.known_as = {who: name for who, name in self.known_as.items() if who in self.state.combatants}
        self.changed.emit()

    def _library_changed(self, changes: Changes) -> None:
        row = self.fight.row
        for character_id in changes.get("characters", ()):
            self._is_pc.pop(character_id, None)
        own = {"fights": row.id, "campaigns": row.campaign_id, "games": row.game}
        if any(key in changes.get(table, ()) for table, key in own.items()):
            self.cancel()
            if stored := fights.get(self._library, row.id):
                self.fight = OpenFight(self._library, stored)
                self.changed.emit()
            else:
                self.gone.emit()
