"""Plays the actions that are the same in every game, such as joining, leaving and reordering."""

from collections import Counter

from rolecall.errors import RuleError
from rolecall.fight import actions, facts, joining
from rolecall.fight.context import ActionContext
from rolecall.fight.events import Changed, Ordered, SceneChanged, TurnGiven
from rolecall.fight.state import FLED, SURRENDERED, C, S, T
from rolecall.fight.turns import Turns
from rolecall.fight.wording import FREE_ROLL
from rolecall.structs import differences
from rolecall.text import one_line


def play(combat: Turns[S, T, C], context: ActionContext[S, T, C], action: actions.SharedAction) -> None:
    """Plays any shared action but Several, PlayTurns and Finish."""
    match action:
        case actions.Join():
            _join(combat, context, action)
        case actions.Begin():
            if context.state.round:
                raise RuleError("The fight has already begun.")
            context.report(facts.Began())
            combat.begin_round(context)
        case actions.Proceed():
            context.report(facts.Proceeded())
        case actions.GiveTurn(who):
            if who not in (each.id for each in combat.waiting(context.state)) or not context.state.round:
                raise RuleError(f"{context[who].name} has no turn left in this round.")
            context.report(facts.WentAhead(who))
            context.emit(TurnGiven(who))
        case actions.Withdraw(group, surrender):
            context.report(facts.Withdrew(group, surrender, _kinds(context, group)))
            for who in group:
                context.emit(Changed(who, {"left": True, "fate": SURRENDERED if surrender else FLED}))
                combat.on_leave(context, who)
        case actions.RollDice(dice):
            context.report(facts.RolledDice(dice))
            context.roll(FREE_ROLL, dice, 0)
        case actions.EndTurn():
            who = combat.actor(context.state).id
            context.report(facts.Passed(who))
            combat.end_turn(context, who)
        case actions.Leave(who):
            context.report(facts.Left(who))
            context.emit(Changed(who, {"left": True}))
            combat.on_leave(context, who)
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
            combat.on_reorder(context)
        case actions.Narrate(text, who, shared):
            context.narrate(who, text, shared)
        case actions.SetInbox(_, resolved):
            context.report(facts.InboxSet(resolved))
        case actions.Postpone(group):
            context.report(facts.Postponed(group[0]))
            for who in group:
                combat.end_turn(context, who)
        case actions.Amend():
            _amend(combat, context, action)
        case actions.SetScene(scene):
            context.emit(SceneChanged(differences(context.state.scene, scene)))
            context.report(facts.SceneSet(scene))
        case _:
            raise TypeError(f"{action!r} belongs to another game")


def _amend(combat: Turns[S, T, C], context: ActionContext[S, T, C], action: actions.Amend) -> None:
    who, before = action.who, context[action.who].sheet
    if action.result:
        context.report(facts.SheetRolled(who, action.result))
        context.report(facts.SheetRollResult(who, action.result.verdict, action.changes))
    else:
        context.report(facts.SheetEdited(who, action.changes))
    context.set_sheet(who, action.sheet)
    combat.on_amend(context, who, before)


def _join(combat: Turns[S, T, C], context: ActionContext[S, T, C], action: actions.Join) -> None:
    arrivals = tuple(joining.add_combatants(context, action.entrants, combat.status_type()))
    _hide(context, arrivals, action.hidden)
    for side in dict.fromkeys(context[who].side for who in arrivals):
        group = tuple(who for who in arrivals if context[who].side == side)
        context.report(facts.Arrived(group, side, _kinds(context, group)))
    if action.hidden:
        context.report(facts.Concealed(arrivals, True))
    for who in arrivals:
        combat.on_join(context, who)


def finish(combat: Turns[S, T, C], context: ActionContext[S, T, C], action: actions.Finish) -> None:
    """Records the fates, and runs the game's rules for the end of a fight."""
    context.report(facts.Finished())
    for who, fate in action.fates.items():
        if fate := one_line(fate):
            context.report(facts.FateMet(who, fate))
            context.emit(Changed(who, {"fate": fate}))
    combat.on_finish(context, action.aftermath)


def _kinds(context: ActionContext[S, T, C], group: tuple[int, ...]) -> Counter[str]:
    return Counter(context[who].stem for who in group)


def _hide(context: ActionContext[S, T, C], group: tuple[int, ...], hidden: bool) -> None:
    for who in group:
        if context[who].hidden != hidden:
            context.emit(Changed(who, {"hidden": hidden}))
