"""Decides and plays the actions of a fight in any game. A game fills in its own rules."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast, get_args

from rolecall.dice.rolling import Result
from rolecall.dice.sources import Dice
from rolecall.errors import RuleError
from rolecall.fight import actions, facts, shared_actions
from rolecall.fight.actions import Action
from rolecall.fight.context import ActionContext, RecordingContext, Rulings
from rolecall.fight.events import (
    Event,
    LogLine,
)
from rolecall.fight.state import C, Combatant, FightState, S, T
from rolecall.fight.throws import StepDice
from rolecall.fight.turns import Turns
from rolecall.fight.wording import Wording
from rolecall.structs import with_fields

KILLED = "Killed"
SPARED = "Spared"
A = TypeVar("A", bound=Action)


class Combat(Turns[S, T, C], Generic[S, T, C, A]):
    """A game's rules for fights. A is the union of the game's own actions, which `action_types` lists."""

    sheet_type: type[S]
    scene_type: type[C]
    action_types: tuple[type[A], ...]
    wording: Wording[S, T, C]
    begins_at_once = True  # False where the GM has something to arrange first
    fates: tuple[str, ...] = (SPARED, "Captured", KILLED)

    @property
    def all_action_types(self) -> tuple[type[Action], ...]:
        """Every kind of action that a step of this game may hold."""
        return (*self.action_types, *get_args(actions.SharedAction))

    @abstractmethod
    def act(self, context: ActionContext[S, T, C], action: A) -> None:
        """Plays one of the game's own actions, which `forbidden` has already allowed."""

    # A game overrides whichever of these its rules need.

    def relabelled(self, fields: dict[str, Any]) -> dict[str, Any]:
        """Returns fields of a sheet, by name, that were stored before the game changed a label."""
        return fields

    def forbidden(self, state: FightState[S, T, C], action: Action) -> str:
        """Returns why the rules forbid the action now, or "" if they allow it."""
        return ""

    def is_overruled(self, action: Action) -> bool:
        """Whether the GM has allowed this action in spite of `forbidden`."""
        return False

    def retargeted(self, state: FightState[S, T, C], action: A, target: int) -> A:
        """Returns one of the game's actions that has a `target`, aimed at someone else."""
        return with_fields(action, {"target": target})

    def decide(
        self,
        state: FightState[S, T, C],
        action: Action,
        dice: StepDice,
        rulings: Rulings | None = None,
        paused: bool = False,
    ) -> tuple[str, list[Event]]:
        """Returns a step's name and its events. Unless `paused`, they run to the start of the next turn."""
        context = RecordingContext(state, self.wording, dice, rulings)
        if isinstance(action, actions.Finish):
            shared_actions.finish(self, context, action)
            return context.label, context.events
        self.play_if_allowed(context, action)
        name = _step_name(context, action)
        if not paused or isinstance(action, actions.Proceed):
            self.advance(context)
        if self.is_over(context.state) and not self.is_over(state):
            context.report(facts.Decided(min(self.sides_left(context.state), default="")))
        return name, context.events

    def play_if_allowed(self, context: ActionContext[S, T, C], action: Action) -> None:
        """Plays an action, or raises RuleError if the rules forbid it and the GM has not overruled them."""
        if reason := self.forbidden(context.state, action):
            if not self.is_overruled(action):
                raise RuleError(reason)
            context.report(facts.Overruled(reason))
        self.play(context, action)

    def play(self, context: ActionContext[S, T, C], action: Action) -> None:
        if isinstance(action, self.action_types):
            self.act(context, action)
        elif isinstance(action, actions.Several):
            was_secret, context.is_secret = context.is_secret, context.is_secret or action.secret
            for each in action.actions:
                self.play_if_allowed(context, each)
            context.is_secret = was_secret
        else:
            shared_actions.play(self, context, cast(actions.SharedAction, action))

    def play_on_turn(self, context: ActionContext[S, T, C], action: Action) -> None:
        """Plays a legal action that was chosen for the open turn, so a game need not ask whose turn it is."""
        if isinstance(action, self.action_types):
            self.act(context, action)
        else:
            self.play(context, action)

    def perform(self, context: ActionContext[S, T, C], action: Action) -> Combatant[S, T] | None:
        """Plays a legal action, and on to the start of the next turn. Returns whose turn that is."""
        self.play(context, action)
        return self.advance(context)

    def alone(self, name: str, sheet: S) -> FightState[S, T, C]:
        """Returns a state that holds only this sheet, as combatant 1, for use outside a fight."""
        who = Combatant(id=1, name=name, side="", sheet=sheet, status=self.status_type())
        return FightState(self.scene_type(), {1: who}, (1,))

    def outside_fight(
        self,
        title: str,
        name: str,
        sheet: S,
        dice: Dice,
        rule: Callable[[ActionContext[S, T, C], int], object],
    ) -> tuple[S, Result]:
        """Runs a rule on one sheet with no fight going on. Returns the new sheet, and what was logged."""
        context = RecordingContext(self.alone(name, sheet), self.wording, StepDice(dice))
        rule(context, 1)
        lines = [event for event in context.events if isinstance(event, LogLine)]
        rolls = tuple(roll for line in lines for roll in line.rolls)
        return context[1].sheet, Result(title, rolls, " ".join(line.text for line in lines if line.text))


AnyCombat = Combat[Any, Any, Any, Any]


def _step_name(context: RecordingContext[S, T, C], action: Action) -> str:
    """Returns what Undo calls a step. A move and an attack are named after the attack."""
    if not isinstance(action, actions.Several) or len(action.actions) < 2:
        return context.label
    if len(set(map(type, action.actions))) > 1:
        return context.last_title
    return f"{context.label}, and {len(action.actions) - 1} more"
