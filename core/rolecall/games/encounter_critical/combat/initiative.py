"""The order of play: a d10 each, highest first, with ties rolled off."""

from rolecall.dice.rolling import Die, Roll
from rolecall.fight.events import Ordered
from rolecall.figures import Figure
from rolecall.games.encounter_critical.combat.state import Context
from rolecall.games.encounter_critical.content import INITIATIVE
from rolecall.games.encounter_critical.figures import figure
from rolecall.text import listed, signed


def roll_for_all(context: Context) -> None:
    """The fallen roll too, so that they have a place if they are healed."""
    present = [who for who in context.state.order if not context[who].left]
    absent = [who for who in context.state.order if context[who].left]
    order = _ranked(context, {who: _roll(context, who) for who in present})
    context.emit(Ordered((*order, *absent)))
    context.say(f"The order of play: {listed(context[who].name for who in order)}.", "aside")


def roll_for_latecomer(context: Context, who: int) -> None:
    """They go before the first whom they beat, which leaves the JM's reordering as it is."""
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
    label = f"{context[who].name}, initiative"
    (face,) = context.dice.roll(1, 10, label)
    total = Figure.of("d10", face).plus(INITIATIVE, figure(context[who].sheet, INITIATIVE).value)
    working = f"d10{signed(total.value - face)}" if total.value != face else ""
    context.say("", "plain", Roll(context[who].name, (Die(10, face),), total.value, working, total.parts))
    context.set_status(who, initiative=total.value)
    return total.value


def _ranked(context: Context, totals: dict[int, int]) -> list[int]:
    order = []
    for total in sorted(set(totals.values()), reverse=True):
        tied = [who for who in totals if totals[who] == total]
        order += _ranked(context, {who: _roll_off(context, who) for who in tied}) if len(tied) > 1 else tied
    return order


def _roll_off(context: Context, who: int) -> int:
    label = f"{context[who].name}, roll-off"
    (face,) = context.dice.roll(1, 10, label)
    context.say("", "aside", Roll(label, (Die(10, face),), face))
    return face
