"""The order of play, in whichever way a game file sets it."""

from collections.abc import Callable

from rolecall.fight.events import Ordered
from rolecall.fight.wording import INITIATIVE_ROLL
from rolecall.games.from_file.combat import facts
from rolecall.games.from_file.combat.changer import Changer
from rolecall.games.from_file.combat.state import Context, State
from rolecall.games.from_file.rules.rulebook import FightRules
from rolecall.structs import replace


def party_side(state: State) -> str:
    """Returns the side that the file's rules mean by the characters'."""
    everyone = state.combatants.values()
    return min(everyone, key=lambda each: (not each.is_player, each.sheet.kind != "character")).side


def set_order(fight: FightRules, context: Context, changer: Callable[[int], Changer]) -> None:
    """Rolls for the order of a round. `changer` returns one for the combatant with an id."""
    state, party = (
        context.state,
        context.cached(("party", len(context.state.order)), party_side, context.state),
    )
    if fight.side_first:
        first = next((each for each in state.combatants.values() if each.side == party), state.lineup()[0])
        is_party_first = changer(first.id).holds(fight.side_first, "Which side goes first", by_gm=True)
        order = sorted(state.order, key=lambda who: (state.combatants[who].side == party) != is_party_first)
        context.report(facts.SideFirst(state.combatants[order[0]].side))
    else:
        ranks = {who: _roll(fight, context, changer(who), party) for who in state.order}
        order = sorted(state.order, key=lambda who: -ranks[who])
    if tuple(order) != state.order:
        context.emit(Ordered(tuple(order)))


def place_latecomer(fight: FightRules, context: Context, changer: Changer) -> None:
    """Puts someone who joins late before the first whom they beat, or else behind the last of their side."""
    who = changer.who
    order = [other for other in context.state.order if other != who]
    if fight.side_first:
        place = max(
            (at + 1 for at, e in enumerate(order) if context[e].side == context[who].side), default=len(order)
        )
    else:
        rank = _roll(fight, context, changer, party_side(context.state))
        place = next(
            (at for at, other in enumerate(order) if context[other].status.initiative < rank), len(order)
        )
    context.emit(Ordered((*order[:place], who, *order[place:])))


def _roll(fight: FightRules, context: Context, changer: Changer, party: str) -> int:
    """Returns someone's place, the highest first. Where only the characters roll, the foes are at 0."""
    fighter = context[changer.who]
    if fight.initiative:
        rank = (
            fighter.status.initiative
            if fighter.left
            else changer.rolled(fight.initiative, "initiative", INITIATIVE_ROLL)
        )
    elif fighter.side == party and not fighter.left:
        rank = 1 if changer.holds(fight.character_first, "Going first") else -1
    else:
        rank = 0
    if rank != fighter.status.initiative:
        context.set_status(fighter.id, replace(context[fighter.id].status, initiative=rank))
    return rank
