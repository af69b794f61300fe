"""The order of play: a d10 each, highest first, with ties rolled off."""

from rolecall.fight.events import Ordered
from rolecall.games.encounter_critical.combat import facts
from rolecall.games.encounter_critical.combat.state import Context
from rolecall.games.encounter_critical.content import INITIATIVE
from rolecall.games.encounter_critical.figures import figure
from rolecall.structs import replace


def initiative_dice(bonus: int) -> str:
    return f"d10{bonus:+}" if bonus else "d10"


def roll_for_all(context: Context) -> None:
    """Rolls initiative for everyone. The fallen roll too, so that they have a place if they are healed."""
    present = [who for who in context.state.order if not context[who].left]
    absent = [who for who in context.state.order if context[who].left]
    order = _ranked(context, {who: _roll(context, who) for who in present})
    context.emit(Ordered((*order, *absent)))
    context.report(facts.OrderSet(tuple(order)))


def roll_for_latecomer(context: Context, who: int) -> None:
    """Rolls for one who joins late.

    They go before the first whom they beat, which leaves the JM's reordering as it is.
    """
    total = _roll(context, who)
    order = [other for other in context.state.order if other != who]

    def beats(other: int) -> bool:
        theirs = context[other].status.initiative
        if theirs == total:
            return _ranked(context, {who: total, other: total})[0] == who
        return theirs is None or theirs < total

    order.insert(next((place for place, other in enumerate(order) if beats(other)), len(order)), who)
    context.emit(Ordered(tuple(order)))


def _roll(context: Context, who: int) -> int:
    bonus = figure(context[who].sheet, INITIATIVE).value
    total = context.roll("initiative", initiative_dice(bonus), who, 0, bonus)
    context.set_status(who, replace(context[who].status, initiative=total))
    return total


def _ranked(context: Context, totals: dict[int, int]) -> list[int]:
    order = []
    for total in sorted(set(totals.values()), reverse=True):
        tied = [who for who in totals if totals[who] == total]
        order += (
            _ranked(context, {who: context.roll("roll-off", "d10", who) for who in tied})
            if len(tied) > 1 and not context.awaits_dice
            else tied
        )
    return order
