"""Gives, counts down and takes away the conditions that a sheet holds in `conditions`."""

from typing import Any

from rolecall.fight.context import ActionContext
from rolecall.gamekit import facts
from rolecall.gamekit.conditions import Condition, ConditionEntry, after_a_turn, with_condition
from rolecall.structs import with_fields

_Context = ActionContext[Any, Any, Any]


def set_conditions(context: _Context, who: int, held: tuple[Condition, ...]) -> None:
    context.set_sheet(who, with_fields(context[who].sheet, {"conditions": held}))


def add_condition(context: _Context, who: int, entry: ConditionEntry, turns: int) -> None:
    """Gives a condition. During its bearer's own turn, that turn does not count against it."""
    own_turn = who in context.state.opened and who not in context.state.acted
    new = Condition(entry.name, turns + (own_turn and turns > 0), entry)
    set_conditions(context, who, with_condition(context[who].sheet.conditions, new))
    context.report(facts.Afflicted(who, entry.name, turns))


def count_down(context: _Context, who: int) -> None:
    """Takes a turn off each timed condition, as its bearer's turn ends."""
    if held := context[who].sheet.conditions:
        set_conditions(context, who, after_a_turn(held, ()))
        for each in held:
            if each.turns == 1:
                context.report(facts.ConditionEnded(who, each.name))


def end_turns(context: _Context, *whose: int) -> None:
    """Ends the turn of each who has not had one this round, as when they act with someone else."""
    for who in whose:
        if who not in context.state.acted:
            count_down(context, who)
            context.mark_acted(who)
