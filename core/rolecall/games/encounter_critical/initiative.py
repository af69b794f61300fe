"""The order of play: a d10 each, highest first, with ties rolled off."""

from rolecall.dice.rolling import Die, Roll
from rolecall.fight.events import Ordered
from rolecall.figures import Figure
from rolecall.games.encounter_critical.content import INITIATIVE
from rolecall.games.encounter_critical.figures import figure
from rolecall.games.encounter_critical.status import Turn
from rolecall.text import listed, signed


def roll_for_all(play: Turn) -> None:
    """The fallen roll too, so that they have a place if they are healed."""
    present = [who for who in play.state.order if not play[who].left]
    absent = [who for who in play.state.order if play[who].left]
    order = _ranked(play, {who: _roll(play, who) for who in present})
    play.emit(Ordered((*order, *absent)))
    play.say(f"The order of play: {listed(play[who].name for who in order)}.", "aside")


def roll_for_latecomer(play: Turn, who: int) -> None:
    """They go before the first whom they beat, which leaves the JM's reordering as it is."""
    total = _roll(play, who)
    order = [other for other in play.state.order if other != who]

    def beats(other: int) -> bool:
        theirs = play[other].status.initiative
        if theirs == total:
            return _ranked(play, {who: total, other: total})[0] == who
        return theirs is None or theirs < total

    order.insert(next((place for place, other in enumerate(order) if beats(other)), len(order)), who)
    play.emit(Ordered(tuple(order)))


def _roll(play: Turn, who: int) -> int:
    label = f"{play[who].name}, initiative"
    (face,) = play.dice.roll(1, 10, label)
    total = Figure.of("d10", face).plus(INITIATIVE, figure(play[who].sheet, INITIATIVE).value)
    working = f"d10{signed(total.value - face)}" if total.value != face else ""
    play.say("", "plain", Roll(play[who].name, (Die(10, face),), total.value, working, total.parts))
    play.set_status(who, initiative=total.value)
    return total.value


def _ranked(play: Turn, totals: dict[int, int]) -> list[int]:
    order = []
    for total in sorted(set(totals.values()), reverse=True):
        tied = [who for who in totals if totals[who] == total]
        order += _ranked(play, {who: _roll_off(play, who) for who in tied}) if len(tied) > 1 else tied
    return order


def _roll_off(play: Turn, who: int) -> int:
    label = f"{play[who].name}, roll-off"
    (face,) = play.dice.roll(1, 10, label)
    play.say("", "aside", Roll(label, (Die(10, face),), face))
    return face
