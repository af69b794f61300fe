"""The course of a fight: joining, turns, rounds and the end. A game fills in the rules."""

import re
from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic

from rolecall.dice.sources import Dice
from rolecall.errors import RuleError
from rolecall.fight import actions
from rolecall.fight.actions import Action, Entrant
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
from rolecall.fight.play import Play, Rulings
from rolecall.fight.state import MAX_COMBATANTS, C, Combatant, FightState, S, T
from rolecall.fight.tactics import Tactics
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
    def act(self, play: Play[S, T, C], action: Any) -> None:
        """Decides one of `action_types`, and names the step in `play.label`."""

    @abstractmethod
    def chips(self, state: FightState[S, T, C], combatant: Combatant[S, T]) -> list[Chip]: ...

    @abstractmethod
    def describe_scene(self, scene: C) -> str: ...

    @abstractmethod
    def tactics(self) -> Tactics[S, T, C]:
        """Fresh ones, for one forecast."""

    # A game overrides whichever of these its rules speak of.

    def band(self, state: FightState[S, T, C], combatant: Combatant[S, T]) -> str:
        """The heading under which they stand in the order of play."""
        return ""

    def beside_health(self, combatant: Combatant[S, T]) -> str:
        """One more figure for their card, in a word or two."""
        return ""

    def on_join(self, play: Play[S, T, C], who: int) -> None:
        return

    def on_round(self, play: Play[S, T, C]) -> None:
        return

    def on_round_end(self, play: Play[S, T, C]) -> None:
        return

    def on_turn(self, play: Play[S, T, C], who: int) -> None:
        """It may fell `who`, but nobody else."""
        return

    def on_turn_end(self, play: Play[S, T, C], who: int) -> None:
        return

    def on_amend(self, play: Play[S, T, C], who: int, before: S) -> None:
        return

    def on_reorder(self, play: Play[S, T, C]) -> None:
        return

    def on_leave(self, play: Play[S, T, C], who: int) -> None:
        return

    def on_finish(self, play: Play[S, T, C], aftermath: Any) -> None:
        return

    def standing(self, combatant: Combatant[S, T]) -> bool:
        return not combatant.left and self.can_fight(combatant)

    def sides_left(self, state: FightState[S, T, C]) -> set[str]:
        return {each.side for each in state.combatants.values() if self.standing(each)}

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
        return [each for each in state.lineup() if each.side != of.side and self.standing(each)]

    def decide(
        self, state: FightState[S, T, C], action: Action, dice: Dice, rulings: Rulings | None = None
    ) -> tuple[str, list[Event]]:
        """The step's name and its events, up to the start of the next turn. Raises RuleError."""
        play = Play(state, dice, rulings)
        if isinstance(action, actions.Finish):
            self._finish(play, action)
        else:
            self.perform(play, action)
            if self.is_over(play.state) and not self.is_over(state):
                play.say(f"{self.verdict(play.state)}.", "good")
        return play.label, play.events

    def perform(self, play: Play[S, T, C], action: Action) -> Combatant[S, T] | None:
        """Plays an action, and on to the start of the next turn. Returns whose turn that is."""
        if isinstance(action, self.action_types):
            self.act(play, action)
        else:
            self._manage(play, action)
        return self._advance(play)

    def actor(self, play: Play[S, T, C]) -> Combatant[S, T]:
        if (current := self.current(play.state)) is None:
            raise RuleError("The fight is over." if play.state.round else "The fight has not begun.")
        return current

    def end_turn(self, play: Play[S, T, C], who: int) -> None:
        if who not in play.state.acted:
            self.on_turn_end(play, who)
            play.emit(TurnEnded(who))

    def _next_up(self, state: FightState[S, T, C]) -> Combatant[S, T] | None:
        acted, combatants = state.acted, state.combatants
        for who in state.order:
            if who not in acted and not (each := combatants[who]).left and self.can_fight(each):
                return each
        return None

    def _advance(self, play: Play[S, T, C]) -> Combatant[S, T] | None:
        while play.state.round > 0 and not self.is_over(play.state):
            current = self._next_up(play.state)
            if current is None:
                self.on_round_end(play)
                self._begin_round(play)
            elif current.id in play.state.opened:
                return current
            else:
                play.emit(TurnBegan(current.id))
                self.on_turn(play, current.id)
                if self.can_fight(current := play[current.id]):
                    return current
        return None

    def _begin_round(self, play: Play[S, T, C]) -> None:
        play.emit(RoundBegan(play.state.round + 1))
        self.on_round(play)

    def _manage(self, play: Play[S, T, C], action: Action) -> None:
        match action:
            case actions.Join():
                play.label = "Add combatants"
                self._join(play, action.entrants, action.hidden)
            case actions.Begin():
                if play.state.round:
                    raise RuleError("The fight has already begun.")
                play.label = "Begin the fight"
                self._begin_round(play)
            case actions.EndTurn():
                actor = self.actor(play)
                play.label = f"End {actor.name}'s turn"
                play.say(f"{actor.name}'s turn ends.", "aside")
                self.end_turn(play, actor.id)
            case actions.Leave(who):
                self._change(play, who, f"{play[who].name} leaves the fight", left=True)
                self.on_leave(play, who)
            case actions.Return(who):
                self._change(play, who, f"{play[who].name} returns to the fight", left=False)
            case actions.ChangeSide(who, side):
                side = _side(play.state, side)
                self._change(play, who, f"{play[who].name} goes over to {side}", side=side)
            case actions.Hide(group, hidden):
                play.label = f"{'Hide' if hidden else 'Reveal'} {listed(play[who].name for who in group)}"
                self._hide(play, group, hidden)
            case actions.Reorder(order):
                if sorted(order) != sorted(play.state.order):
                    raise RuleError("The new order must hold everyone in the fight, once.")
                play.label = "Change the order"
                play.emit(Ordered(order))
                self.on_reorder(play)
            case actions.Narrate(text):
                play.label = "Narration"
                play.narrate(text)
            case actions.Amend():
                self._amend(play, action)
            case actions.SetScene(scene):
                play.label = "Change the fight's settings"
                play.emit(SceneChanged(differences(play.state.scene, scene)))
                play.say(f"The GM changes the fight. {self.describe_scene(scene)}.", "ruling")
            case _:
                raise TypeError(f"{action!r} belongs to another game")

    def _change(self, play: Play[S, T, C], who: int, sentence: str, **own: object) -> None:
        play.label = sentence
        play.say(f"{sentence}.")
        play.emit(Changed(who, own))

    def _hide(self, play: Play[S, T, C], group: tuple[int, ...], hidden: bool) -> None:
        names = listed(play[who].name for who in group)
        play.say(f"{'Hidden from' if hidden else 'Revealed to'} the players: {names}.", "aside")
        for who in group:
            if play[who].hidden != hidden:
                play.emit(Changed(who, {"hidden": hidden}))

    def _amend(self, play: Play[S, T, C], action: actions.Amend) -> None:
        before, changes = play[action.who], "; ".join(action.changes)
        if result := action.result:
            play.label = f"{before.name}: {result.title}"
            play.say(f"{play.label}.", "plain", *result.rolls)
            play.say(" ".join(f"{words.rstrip('.')}." for words in (result.verdict, changes) if words))
        else:
            play.label = f"Edit {before.name}"
            play.say(f"GM override. {before.name}: {changes or 'sheet edited'}.", "ruling")
        play.set_sheet(before.id, action.sheet)
        self.on_amend(play, before.id, before.sheet)

    def seat(self, play: Play[S, T, C], entrants: tuple[Entrant, ...]) -> list[int]:
        """Adds them to the fight, short of what the game does as each joins. Returns their ids."""
        if len(play.state.combatants) + sum(entrant.count for entrant in entrants) > MAX_COMBATANTS:
            raise RuleError(f"A fight can hold at most {MAX_COMBATANTS} combatants.")
        arrivals: list[int] = []
        for entrant in entrants:
            present = play.state.combatants.values()
            if not one_line(entrant.name):
                raise RuleError("Every combatant needs a name.")
            if entrant.count < 1 or (entrant.character_id and entrant.count > 1):
                raise RuleError(f"{entrant.name} can't join {entrant.count} times.")
            if entrant.character_id and any(each.character_id == entrant.character_id for each in present):
                raise RuleError(f"{entrant.name} is already in this fight.")
            total = sum(other.count for other in entrants if fold(other.name) == fold(entrant.name))
            for name in _numbered(entrant, total > 1, [each.name for each in present]):
                combatant = Combatant(
                    id=len(play.state.combatants) + 1,
                    name=name,
                    side=_side(play.state, entrant.side),
                    sheet=entrant.sheet,
                    status=self.status_type(),
                    character_id=entrant.character_id,
                    portrait_id=entrant.portrait_id,
                )
                play.emit(Joined(combatant))
                arrivals.append(combatant.id)
        return arrivals

    def _join(self, play: Play[S, T, C], entrants: tuple[Entrant, ...], hidden: bool) -> None:
        arrivals = self.seat(play, entrants)
        if hidden:
            self._hide(play, tuple(arrivals), True)
        for side in dict.fromkeys(play[who].side for who in arrivals):
            names = listed(play[who].name for who in arrivals if play[who].side == side)
            play.say(f"Joining for {side}: {names}.", "aside")
        for who in arrivals:
            self.on_join(play, who)

    def _finish(self, play: Play[S, T, C], action: actions.Finish) -> None:
        play.label = "End the fight"
        play.say("The fight ends.")
        for who, fate in action.fates.items():
            if fate := one_line(fate):
                play.say(f"{play[who].name}'s fate: {fate}.")
                play.emit(Changed(who, {"fate": fate}))
        self.on_finish(play, action.aftermath)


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
