"""Turns and rounds: whose turn it is, who is still in the fight, and when it is over."""

from abc import ABC, abstractmethod
from typing import Any, Generic

from rolecall.errors import RuleError
from rolecall.fight.context import ActionContext
from rolecall.fight.events import (
    RoundBegan,
    TurnGiven,
)
from rolecall.fight.state import C, Combatant, FightState, S, T
from rolecall.fight.wording import verdict_words


class Turns(ABC, Generic[S, T, C]):
    """Keeps the order of play, and runs a game's rules at each moment of it."""

    status_type: type[T]

    @abstractmethod
    def can_fight(self, combatant: Combatant[S, T]) -> bool: ...

    # A game overrides whichever of these its rules need.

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

    def is_next(self, state: FightState[S, T, C], who: int) -> bool:
        """Whether their turn is the open one. It is quicker than `current`, and ignores the fight's end."""
        return who in state.opened and (each := self._next_up(state)) is not None and each.id == who

    def is_paused(self, state: FightState[S, T, C]) -> bool:
        """Whether play waits for `Proceed`, between two turns or rounds."""
        return state.round > 0 and not self.is_over(state) and self.current(state) is None

    def choosers(self, state: FightState[S, T, C]) -> list[Combatant[S, T]]:
        """Returns those who owe a choice before play can go on, whoever's turn it is."""
        return []

    def waiting(self, state: FightState[S, T, C]) -> list[Combatant[S, T]]:
        """Returns those who still have a turn to take this round, in the order that they will."""
        waiting = [each for each in state.lineup() if each.id not in state.acted and self.is_active(each)]
        return sorted(waiting, key=lambda each: each.id != state.called)

    def foes(self, state: FightState[S, T, C], of: Combatant[S, T]) -> list[Combatant[S, T]]:
        return [each for each in state.lineup() if each.side != of.side and self.is_active(each)]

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
            context.mark_acted(who)

    def keep_turn(self, context: ActionContext[S, T, C], who: int) -> None:
        """Lets someone finish their open turn, though a friend who is ahead of them has just got up."""
        if (ahead := self._next_up(context.state)) and ahead.id != who and self.is_active(context[who]):
            context.emit(TurnGiven(who))

    def _next_up(self, state: FightState[S, T, C]) -> Combatant[S, T] | None:
        acted, combatants = state.acted, state.combatants
        for who in (state.called, *state.order) if state.called else state.order:
            if who not in acted and not (each := combatants[who]).left and self.can_fight(each):
                return each
        return None

    def advance(self, context: ActionContext[S, T, C]) -> Combatant[S, T] | None:
        """Plays on to the start of the next turn, and returns whose that is."""
        while context.state.round > 0 and not self.is_over(context.state):
            current = self._next_up(context.state)
            if current is None:
                if self.choosers(context.state):  # a postponed choice belongs to this round
                    break
                self.on_round_end(context)
                self.begin_round(context)
            elif current.id in context.state.opened:
                return current
            elif self.open_turn(context, current.id):
                return context.state.combatants[current.id]
        return None

    def open_turn(self, context: ActionContext[S, T, C], who: int) -> bool:
        """Begins a turn, and returns whether they are still able to take it."""
        context.mark_opened(who)
        self.on_turn(context, who)
        return self.can_fight(context.state.combatants[who])

    def begin_round(self, context: ActionContext[S, T, C]) -> None:
        context.emit(RoundBegan(context.state.round + 1))
        self.on_round(context)
