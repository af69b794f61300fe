"""The course of a fight: joining, turns, rounds and the end. A game fills in the rules."""

import re
from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic

from rolecall.dice.sources import Dice
from rolecall.errors import RuleError
from rolecall.fight import actions
from rolecall.fight.actions import Action, Entrant
from rolecall.fight.context import ActionContext, Rulings
from rolecall.fight.events import (
    Changed,
    Event,
    Joined,
    Ordered,
    RoundBegan,
    SceneChanged,
    TurnBegan,
    TurnEnded,
    differences,
)
from rolecall.fight.state import MAX_COMBATANTS, C, Combatant, FightState, S, T
from rolecall.model import Chip
from rolecall.text import fold, listed, one_line

KILLED = "Killed"
SPARED = "Spared"


class Combat(ABC, Generic[S, T, C]):
    sheet_type: type[S]
    status_type: type[T]
    scene_type: type[C]
    action_types: ClassVar[tuple[type[Action], ...]]
    begins_at_once = True  # False where the GM has something to arrange first
    fates: ClassVar[tuple[str, ...]] = (SPARED, "Captured", KILLED)

    @abstractmethod
    def can_fight(self, combatant: Combatant[S, T]) -> bool: ...

    @abstractmethod
    def act(self, context: ActionContext[S, T, C], action: Any) -> None:
        """Decides one of `action_types`, and names the step in `play.label`."""

    @abstractmethod
    def chips(self, state: FightState[S, T, C], combatant: Combatant[S, T]) -> list[Chip]: ...

    @abstractmethod
    def describe_scene(self, scene: C) -> str: ...

    # A game overrides whichever of these its rules speak of.

    def band(self, state: FightState[S, T, C], combatant: Combatant[S, T]) -> str:
        """The heading under which they stand in the order of play."""
        return ""

    def beside_health(self, combatant: Combatant[S, T]) -> str:
        """One more figure for their card, in a word or two."""
        return ""

    def on_join(self, context: ActionContext[S, T, C], who: int) -> None:
        return

    def on_round(self, context: ActionContext[S, T, C]) -> None:
        return

    def on_round_end(self, context: ActionContext[S, T, C]) -> None:
        return

    def on_turn(self, context: ActionContext[S, T, C], who: int) -> None:
        """It may fell `who`, but nobody else."""
        return

    def on_turn_end(self, context: ActionContext[S, T, C], who: int) -> None:
        return

    def on_amend(self, context: ActionContext[S, T, C], who: int, before: S) -> None:
        return

    def on_reorder(self, context: ActionContext[S, T, C]) -> None:
        return

    def on_leave(self, context: ActionContext[S, T, C], who: int) -> None:
        return

    def on_finish(self, context: ActionContext[S, T, C], aftermath: Any) -> None:
        return

    def is_active(self, combatant: Combatant[S, T]) -> bool:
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
        if len(sides) == 1:
            return f"Victory for {sides.pop()}"
        return "Broken off" if sides else "Nobody is left standing"

    def losers(self, state: FightState[S, T, C]) -> list[Combatant[S, T]]:
        """Those whose fate is to be decided: the fallen, unless their own side won."""
        winners = self.sides_left(state) if self.is_over(state) else ()
        return [
            each for each in state.lineup() if not (each.left or self.can_fight(each) or each.side in winners)
        ]

    def current(self, state: FightState[S, T, C]) -> Combatant[S, T] | None:
        """Whose turn it is."""
        return None if state.round == 0 or self.is_over(state) else self._next_up(state)

    def foes(self, state: FightState[S, T, C], of: Combatant[S, T]) -> list[Combatant[S, T]]:
        return [each for each in state.lineup() if each.side != of.side and self.is_active(each)]

    def decide(
        self, state: FightState[S, T, C], action: Action, dice: Dice, rulings: Rulings | None = None
    ) -> tuple[str, list[Event]]:
        """The step's name and its events, up to the start of the next turn. Raises RuleError."""
        context = ActionContext(state, dice, rulings)
        if isinstance(action, actions.Finish):
            self._finish(context, action)
        else:
            self.perform(context, action)
            if self.is_over(context.state) and not self.is_over(state):
                context.say(f"{self.verdict(context.state)}.", "good")
        return context.label, context.events

    def perform(self, context: ActionContext[S, T, C], action: Action) -> Combatant[S, T] | None:
        """Plays an action, and on to the start of the next turn. Returns whose turn that is."""
        if isinstance(action, self.action_types):
            self.act(context, action)
        else:
            self._manage(context, action)
        return self._advance(context)

    def actor(self, context: ActionContext[S, T, C]) -> Combatant[S, T]:
        if (current := self.current(context.state)) is None:
            raise RuleError("The fight is over." if context.state.round else "The fight has not begun.")
        return current

    def end_turn(self, context: ActionContext[S, T, C], who: int) -> None:
        if who not in context.state.acted:
            self.on_turn_end(context, who)
            context.emit(TurnEnded(who))

    def _next_up(self, state: FightState[S, T, C]) -> Combatant[S, T] | None:
        acted, combatants = state.acted, state.combatants
        for who in state.order:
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
            else:
                context.emit(TurnBegan(current.id))
                self.on_turn(context, current.id)
                if self.can_fight(current := context[current.id]):
                    return current
        return None

    def _begin_round(self, context: ActionContext[S, T, C]) -> None:
        context.emit(RoundBegan(context.state.round + 1))
        self.on_round(context)

    def _manage(self, context: ActionContext[S, T, C], action: Action) -> None:
        match action:
            case actions.Join():
                context.label = "Add combatants"
                self._join(context, action.entrants, action.hidden)
            case actions.Begin():
                if context.state.round:
                    raise RuleError("The fight has already begun.")
                context.label = "Begin the fight"
                self._begin_round(context)
            case actions.EndTurn():
                actor = self.actor(context)
                context.label = f"End {actor.name}'s turn"
                context.say(f"{actor.name}'s turn ends.", "aside")
                self.end_turn(context, actor.id)
            case actions.Leave(who):
                self._change(context, who, f"{context[who].name} leaves the fight", left=True)
                self.on_leave(context, who)
            case actions.Return(who):
                self._change(context, who, f"{context[who].name} returns to the fight", left=False)
            case actions.ChangeSide(who, side):
                side = _side(context.state, side)
                self._change(context, who, f"{context[who].name} goes over to {side}", side=side)
            case actions.Hide(group, hidden):
                context.label = (
                    f"{'Hide' if hidden else 'Reveal'} {listed(context[who].name for who in group)}"
                )
                self._hide(context, group, hidden)
            case actions.Reorder(order):
                if sorted(order) != sorted(context.state.order):
                    raise RuleError("The new order must hold everyone in the fight, once.")
                context.label = "Change the order"
                context.emit(Ordered(order))
                self.on_reorder(context)
            case actions.Narrate(text):
                context.label = "Narration"
                context.narrate(text)
            case actions.Amend():
                self._amend(context, action)
            case actions.SetScene(scene):
                context.label = "Change the fight's settings"
                context.emit(SceneChanged(differences(context.state.scene, scene)))
                context.say(f"The GM changes the fight. {self.describe_scene(scene)}.", "ruling")
            case _:
                raise TypeError(f"{action!r} belongs to another game")

    def _change(self, context: ActionContext[S, T, C], who: int, sentence: str, **own: object) -> None:
        context.label = sentence
        context.say(f"{sentence}.")
        context.emit(Changed(who, own))

    def _hide(self, context: ActionContext[S, T, C], group: tuple[int, ...], hidden: bool) -> None:
        names = listed(context[who].name for who in group)
        context.say(f"{'Hidden from' if hidden else 'Revealed to'} the players: {names}.", "aside")
        for who in group:
            if context[who].hidden != hidden:
                context.emit(Changed(who, {"hidden": hidden}))

    def _amend(self, context: ActionContext[S, T, C], action: actions.Amend) -> None:
        before, changes = context[action.who], "; ".join(action.changes)
        if result := action.result:
            context.label = f"{before.name}: {result.title}"
            context.say(f"{context.label}.", "plain", *result.rolls)
            context.say(" ".join(f"{words.rstrip('.')}." for words in (result.verdict, changes) if words))
        else:
            context.label = f"Edit {before.name}"
            context.say(f"GM override. {before.name}: {changes or 'sheet edited'}.", "ruling")
        context.set_sheet(before.id, action.sheet)
        self.on_amend(context, before.id, before.sheet)

    def add_combatants(self, context: ActionContext[S, T, C], entrants: tuple[Entrant, ...]) -> list[int]:
        """Adds them to the fight, short of what the game does as each joins. Returns their ids."""
        if len(context.state.combatants) + sum(entrant.count for entrant in entrants) > MAX_COMBATANTS:
            raise RuleError(f"A fight can hold at most {MAX_COMBATANTS} combatants.")
        arrivals: list[int] = []
        for entrant in entrants:
            present = context.state.combatants.values()
            if not one_line(entrant.name):
                raise RuleError("Every combatant needs a name.")
            if entrant.count < 1 or (entrant.character_id and entrant.count > 1):
                raise RuleError(f"{entrant.name} can't join {entrant.count} times.")
            if entrant.character_id and any(each.character_id == entrant.character_id for each in present):
                raise RuleError(f"{entrant.name} is already in this fight.")
            total = sum(other.count for other in entrants if fold(other.name) == fold(entrant.name))
            for name in _numbered(entrant, total > 1, [each.name for each in present]):
                combatant = Combatant(
                    id=len(context.state.combatants) + 1,
                    name=name,
                    side=_side(context.state, entrant.side),
                    sheet=entrant.sheet,
                    status=self.status_type(),
                    character_id=entrant.character_id,
                    portrait_id=entrant.portrait_id,
                )
                context.emit(Joined(combatant))
                arrivals.append(combatant.id)
        return arrivals

    def _join(self, context: ActionContext[S, T, C], entrants: tuple[Entrant, ...], hidden: bool) -> None:
        arrivals = self.add_combatants(context, entrants)
        if hidden:
            self._hide(context, tuple(arrivals), True)
        for side in dict.fromkeys(context[who].side for who in arrivals):
            names = listed(context[who].name for who in arrivals if context[who].side == side)
            context.say(f"Joining for {side}: {names}.", "aside")
        for who in arrivals:
            self.on_join(context, who)

    def _finish(self, context: ActionContext[S, T, C], action: actions.Finish) -> None:
        context.label = "End the fight"
        context.say("The fight ends.")
        for who, fate in action.fates.items():
            if fate := one_line(fate):
                context.say(f"{context[who].name}'s fate: {fate}.")
                context.emit(Changed(who, {"fate": fate}))
        self.on_finish(context, action.aftermath)


def _side(state: FightState[S, T, C], typed: str) -> str:
    """The side that `typed` names, so that "foes" does not start a war with "Foes"."""
    if not (name := one_line(typed)):
        raise RuleError("A side needs a name.")
    return next((each.side for each in state.combatants.values() if fold(each.side) == fold(name)), name)


def _numbered(entrant: Entrant, several: bool, taken: list[str]) -> list[str]:
    """Names for the copies. Nobody is ever removed from a fight, so no number comes round again."""
    stem = entrant.name
    if fold(stem) in map(fold, taken):
        stem = re.sub(r" [0-9]{1,9}$", "", stem)  # another "Orc 3" is one more Orc
    pattern = re.compile(re.escape(fold(stem)) + r"(?: ([0-9]{1,9}))?")
    used = [int(found[1] or 1) for name in taken if (found := pattern.fullmatch(fold(name)))]
    if not used and not several:
        return [entrant.name]
    first = max(used, default=0) + 1
    return [f"{stem} {number}" for number in range(first, first + entrant.count)]
