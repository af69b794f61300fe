"""Plays real turns by the forecast's tactics, for a group or for all the foes."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import takewhile
from typing import Any

from rolecall.errors import RuleError
from rolecall.fight import facts
from rolecall.fight.actions import PlayTurns
from rolecall.fight.context import ActionContext
from rolecall.fight.engine import AnyCombat
from rolecall.fight.events import TurnGiven
from rolecall.fight.state import AnyCombatant, AnyState
from rolecall.fight.wording import TARGET_ROLL
from rolecall.forecast.tactics import AnyTactics
from rolecall.text import listed

_MOST_CHOICES = 12  # in one turn, to bound someone with a great many free abilities


def foes_in_a_row(combat: AnyCombat, state: AnyState, players: Collection[int]) -> tuple[int, ...]:
    """Returns the actor and those of their side who follow at once, up to a player or someone hidden.

    Someone hidden plays alone, so that the GM can reveal them before anyone else acts.
    """
    actor = combat.current(state)
    if actor is None or actor.id in players:
        return ()
    if actor.hidden:
        return (actor.id,)
    following = takewhile(
        lambda each: each.side == actor.side and each.id not in players and not each.hidden,
        combat.waiting(state)[1:],
    )
    return (actor.id, *(each.id for each in following))


class _TargetDice:
    """Lets tactics pick at random through the step's own dice, so that a replay picks the same."""

    def __init__(self, context: ActionContext[Any, Any, Any], who: int) -> None:
        self._context, self._who = context, who

    def roll(self, count: int, sides: int, why: str) -> tuple[int, ...]:
        return (self._context.roll(TARGET_ROLL, f"d{sides}", self._who),)


def play_turns(context: ActionContext[Any, Any, Any], action: PlayTurns, tactics: AnyTactics) -> None:
    """Plays the group's turns, until the fight is decided or someone outside the group owes a choice."""
    combat, attacks = tactics.combat, Counter[int]()
    combat.actor(context.state)  # which refuses while it is nobody's turn
    group = [each.id for each in combat.waiting(context.state) if each.id in action.who]
    if not group:
        raise RuleError("None of them has a turn left in this round.")

    def shortlist(actor: AnyCombatant, foes: Sequence[AnyCombatant]) -> Sequence[AnyCombatant]:
        for wanted in ((action.aims.get(actor.id),), action.targets):
            foes = [each for each in foes if each.id in wanted] or foes
        fewest = min(attacks[each.id] for each in foes)
        return [each for each in foes if attacks[each.id] == fewest]

    def is_held_up() -> bool:
        return combat.is_over(context.state) or any(
            each.id not in group for each in combat.choosers(context.state)
        )

    if is_held_up():
        raise RuleError(f"{listed(each.name for each in combat.choosers(context.state))} must choose first.")
    tactics.shortlist, tactics.playing = shortlist, group
    context.report(facts.PlayedTurns(tuple(group)))
    for who in group:
        waiting = [each.id for each in combat.waiting(context.state)]
        if is_held_up() or who not in waiting:
            continue
        if waiting[0] != who:
            context.emit(TurnGiven(who))
        if who not in context.state.opened:
            combat.open_turn(context, who)
        for _ in range(_MOST_CHOICES):
            if is_held_up() or who in context.state.acted or not combat.is_active(context[who]):
                break
            for chosen in tactics.choose(context.state, context[who], _TargetDice(context, who)):
                attacks[getattr(chosen, "target", 0)] += 1
                combat.play_if_allowed(context, chosen)
