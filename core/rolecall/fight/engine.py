"""The course of a fight in any game: joining, turns, rounds and the end. A game fills in the rules."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast, get_args

from rolecall.dice.rolling import Result
from rolecall.dice.sources import Dice
from rolecall.errors import RuleError
from rolecall.fight import actions, facts, joining
from rolecall.fight.actions import Action
from rolecall.fight.context import ActionContext, RecordingContext, Rulings
from rolecall.fight.events import (
    Changed,
    Event,
    LogLine,
    Ordered,
    RoundBegan,
    SceneChanged,
    TurnBegan,
    TurnEnded,
    TurnGiven,
)
from rolecall.fight.state import C, Combatant, FightState, S, T
from rolecall.fight.throws import StepDice
from rolecall.fight.wording import FREE_ROLL, Wording, verdict_words
from rolecall.structs import differences, with_fields
from rolecall.text import one_line

KILLED = "Killed"
SPARED = "Spared"
FLED = "Fled"
SURRENDERED = "Surrendered"
A = TypeVar("A", bound=Action)


class Combat(ABC, Generic[S, T, C, A]):
    """A game's rules for fights. A is the union of the game's own actions, which `action_types` lists."""

    sheet_type: type[S]
    status_type: type[T]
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
    def can_fight(self, combatant: Combatant[S, T]) -> bool: ...

    @abstractmethod
    def act(self, context: ActionContext[S, T, C], action: A) -> None:
        """Plays one of the game's own actions, which `forbidden` has already allowed."""

    # A game overrides whichever of these its rules need.

    def forbidden(self, state: FightState[S, T, C], action: Action) -> str:
        """Returns why the rules forbid the action now, or "" if they allow it."""
        return ""

    def is_overruled(self, action: Action) -> bool:
        """Whether the GM has allowed this action in spite of `forbidden`."""
        return False

    def choosers(self, state: FightState[S, T, C]) -> list[Combatant[S, T]]:
        """Returns those who owe a choice before play can go on, whoever's turn it is."""
        return []

    def retargeted(self, state: FightState[S, T, C], action: A, target: int) -> A:
        """Returns one of the game's actions that has a `target`, aimed at someone else."""
        return with_fields(action, {"target": target})

    def on_join(self, context: ActionContext[S, T, C], who: int) -> None:
        return

    def on_round(self, context: ActionContext[S, T, C]) -> None:
        return

    def on_round_end(self, context: ActionContext[S, T, C]) -> None:
        return

    def on_turn(self, context: ActionContext[S, T, C], who: int) -> None:
        """Runs as a turn begins. It may put `who` out of the fight, but nobody else."""
        return

    def on_turn_end(self, context: ActionContext[S, T, C], who: int) -> None:
        return

    def on_amend(self, context: ActionContext[S, T, C], who: int, before: S) -> None:
        """Runs after the GM has edited a sheet."""
        return

    def on_reorder(self, context: ActionContext[S, T, C]) -> None:
        return

    def on_leave(self, context: ActionContext[S, T, C], who: int) -> None:
        return

    def on_finish(self, context: ActionContext[S, T, C], aftermath: Any) -> None:
        return

    def is_active(self, combatant: Combatant[S, T]) -> bool:
        """Whether they are still in the fight, and able to go on."""
        return not combatant.left and self.can_fight(combatant)

    def sides_left(self, state: FightState[S, T, C]) -> set[str]:
        return {each.side for each in state.combatants.values() if self.is_active(each)}

    def is_over(self, state: FightState[S, T, C]) -> bool:
        side = None
        for each in state.combatants.values():
            if each.side != side and not each.left and self.can_fight(each):
                if side is not None:
                    return False
                side = each.side
        return state.round > 0

    def verdict(self, state: FightState[S, T, C]) -> str:
        sides = self.sides_left(state)
        return "Broken off" if len(sides) > 1 else verdict_words(min(sides, default=""))

    def losers(self, state: FightState[S, T, C]) -> list[Combatant[S, T]]:
        """Returns those whose fate is to be decided: the fallen, unless their own side won."""
        winners = self.sides_left(state) if self.is_over(state) else ()
        return [
            each for each in state.lineup() if not (each.left or self.can_fight(each) or each.side in winners)
        ]

    def current(self, state: FightState[S, T, C]) -> Combatant[S, T] | None:
        """Returns whose turn it is. That is nobody's before the fight, after it, and while it is paused."""
        if state.round == 0 or self.is_over(state):
            return None
        return each if (each := self._next_up(state)) and each.id in state.opened else None

    def is_paused(self, state: FightState[S, T, C]) -> bool:
        """Whether play waits for `Proceed`, between two turns or rounds."""
        return state.round > 0 and not self.is_over(state) and self.current(state) is None

    def waiting(self, state: FightState[S, T, C]) -> list[Combatant[S, T]]:
        """Returns those who still have a turn to take this round, in the order that they will."""
        waiting = [each for each in state.lineup() if each.id not in state.acted and self.is_active(each)]
        return sorted(waiting, key=lambda each: each.id != state.called)

    def foes(self, state: FightState[S, T, C], of: Combatant[S, T]) -> list[Combatant[S, T]]:
        return [each for each in state.lineup() if each.side != of.side and self.is_active(each)]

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
            self._finish(context, action)
            return context.label, context.events
        self.play_if_allowed(context, action)
        if not paused or isinstance(action, actions.Proceed):
            self._advance(context)
        if self.is_over(context.state) and not self.is_over(state):
            context.report(facts.Decided(min(self.sides_left(context.state), default="")))
        more = len(action.actions) - 1 if isinstance(action, actions.Several) else 0
        return context.label + (f", and {more} more" if more else ""), context.events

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
        else:
            self._manage(context, cast(actions.SharedAction, action))

    def perform(self, context: ActionContext[S, T, C], action: Action) -> Combatant[S, T] | None:
        """Plays a legal action, and on to the start of the next turn. Returns whose turn that is."""
        self.play(context, action)
        return self._advance(context)

    def outside_fight(
        self,
        title: str,
        name: str,
        sheet: S,
        dice: Dice,
        rule: Callable[[ActionContext[S, T, C], int], object],
    ) -> tuple[S, Result]:
        """Runs a rule on one sheet with no fight going on. Returns the new sheet, and what was logged."""
        alone = Combatant(id=1, name=name, side="", sheet=sheet, status=self.status_type())
        context = RecordingContext(
            FightState(self.scene_type(), {1: alone}, (1,)), self.wording, StepDice(dice)
        )
        rule(context, alone.id)
        lines = [event for event in context.events if isinstance(event, LogLine)]
        rolls = tuple(roll for line in lines for roll in line.rolls)
        return context[alone.id].sheet, Result(
            title, rolls, " ".join(line.text for line in lines if line.text)
        )

    def actor(self, state: FightState[S, T, C]) -> Combatant[S, T]:
        """Returns whose turn it is, and raises RuleError if it is nobody's."""
        if (current := self.current(state)) is None:
            raise RuleError(self.why_no_turn(state))
        return current

    def why_no_turn(self, state: FightState[S, T, C]) -> str:
        """Returns why it is nobody's turn."""
        if not state.round:
            return "The fight has not begun."
        return "The fight is over." if self.is_over(state) else "The next turn has not begun."

    def end_turn(self, context: ActionContext[S, T, C], who: int) -> None:
        if who not in context.state.acted:
            self.on_turn_end(context, who)
            context.emit(TurnEnded(who))

    def _next_up(self, state: FightState[S, T, C]) -> Combatant[S, T] | None:
        acted, combatants = state.acted, state.combatants
        for who in (state.called, *state.order) if state.called else state.order:
            if who not in acted and not (each := combatants[who]).left and self.can_fight(each):
                return each
        return None

    def _advance(self, context: ActionContext[S, T, C]) -> Combatant[S, T] | None:
        while context.state.round > 0 and not self.is_over(context.state):
            current = self._next_up(context.state)
            if current is None:
                self.on_round_end(context)
                self._begin_round(context)
            elif current.id in context.state.opened:
                return current
            elif self.open_turn(context, current.id):
                return context[current.id]
        return None

    def open_turn(self, context: ActionContext[S, T, C], who: int) -> bool:
        """Begins a turn, and returns whether they are still able to take it."""
        context.emit(TurnBegan(who))
        self.on_turn(context, who)
        return self.can_fight(context[who])

    def _begin_round(self, context: ActionContext[S, T, C]) -> None:
        context.emit(RoundBegan(context.state.round + 1))
        self.on_round(context)

    def _manage(self, context: ActionContext[S, T, C], action: actions.SharedAction) -> None:
        match action:
            case actions.Join():
                self._join(context, action)
            case actions.Begin():
                if context.state.round:
                    raise RuleError("The fight has already begun.")
                context.report(facts.Began())
                self._begin_round(context)
            case actions.Proceed():
                context.report(facts.Proceeded())
            case actions.GiveTurn(who):
                if who not in (each.id for each in self.waiting(context.state)) or not context.state.round:
                    raise RuleError(f"{context[who].name} has no turn left in this round.")
                context.report(facts.WentAhead(who))
                context.emit(TurnGiven(who))
            case actions.Several(several):
                for each in several:
                    self.play_if_allowed(context, each)
            case actions.Withdraw(group, surrender):
                context.report(facts.Withdrew(group, surrender))
                for who in group:
                    context.emit(Changed(who, {"left": True, "fate": SURRENDERED if surrender else FLED}))
                    self.on_leave(context, who)
            case actions.RollDice(dice):
                context.report(facts.RolledDice(dice))
                context.roll(FREE_ROLL, dice, 0)
            case actions.EndTurn():
                who = self.actor(context.state).id
                context.report(facts.Passed(who))
                self.end_turn(context, who)
            case actions.Leave(who):
                context.report(facts.Left(who))
                context.emit(Changed(who, {"left": True}))
                self.on_leave(context, who)
            case actions.Return(who):
                context.report(facts.Returned(who))
                context.emit(Changed(who, {"left": False, "fate": ""}))
            case actions.ChangeSide(who, side):
                side = joining.side_named(context.state, side)
                context.report(facts.ChangedSide(who, side))
                context.emit(Changed(who, {"side": side}))
            case actions.Hide(group, hidden):
                context.report(facts.Concealed(group, hidden))
                _hide(context, group, hidden)
            case actions.Reorder(order):
                if sorted(order) != sorted(context.state.order):
                    raise RuleError("The new order must hold everyone in the fight, once.")
                context.report(facts.Reordered())
                context.emit(Ordered(order))
                self.on_reorder(context)
            case actions.Narrate(text):
                context.narrate(0, text)
            case actions.Amend():
                self._amend(context, action)
            case actions.SetScene(scene):
                context.emit(SceneChanged(differences(context.state.scene, scene)))
                context.report(facts.SceneSet(scene))
            case _:
                raise TypeError(f"{action!r} belongs to another game")

    def _amend(self, context: ActionContext[S, T, C], action: actions.Amend) -> None:
        who, before = action.who, context[action.who].sheet
        if action.result:
            context.report(facts.SheetRolled(who, action.result))
            context.report(facts.SheetRollResult(who, action.result.verdict, action.changes))
        else:
            context.report(facts.SheetEdited(who, action.changes))
        context.set_sheet(who, action.sheet)
        self.on_amend(context, who, before)

    def _join(self, context: ActionContext[S, T, C], action: actions.Join) -> None:
        arrivals = tuple(joining.add_combatants(context, action.entrants, self.status_type()))
        _hide(context, arrivals, action.hidden)
        for side in dict.fromkeys(context[who].side for who in arrivals):
            context.report(facts.Arrived(tuple(who for who in arrivals if context[who].side == side), side))
        if action.hidden:
            context.report(facts.Concealed(arrivals, True))
        for who in arrivals:
            self.on_join(context, who)

    def _finish(self, context: ActionContext[S, T, C], action: actions.Finish) -> None:
        context.report(facts.Finished())
        for who, fate in action.fates.items():
            if fate := one_line(fate):
                context.report(facts.FateMet(who, fate))
                context.emit(Changed(who, {"fate": fate}))
        self.on_finish(context, action.aftermath)


AnyCombat = Combat[Any, Any, Any, Any]


def _hide(context: ActionContext[S, T, C], group: tuple[int, ...], hidden: bool) -> None:
    for who in group:
        if context[who].hidden != hidden:
            context.emit(Changed(who, {"hidden": hidden}))
