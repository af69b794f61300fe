"""Ends what someone keeps up from turn to turn: a Careful Aim, or a duel."""

from rolecall.games.west_sector.combat import technique_facts
from rolecall.games.west_sector.combat.state import Context
from rolecall.structs import replace


def lose_aim(context: Context, who: int) -> None:
    if (status := context[who].status).aim:
        context.set_status(who, replace(status, aim=None))
        context.report(technique_facts.AimLost(who))


def end_duel(context: Context, who: int, report: bool = True) -> None:
    """Ends the duel that someone is in, if any, for both duellists."""
    if duel := context[who].status.duel:
        for each in (who, duel.opponent):
            context.set_status(each, replace(context[each].status, duel=None))
        if report:
            context.report(technique_facts.DuelEnded(who, duel.opponent))


def interrupt(context: Context, who: int) -> None:
    """Ends both, for someone who has moved, fallen or left."""
    lose_aim(context, who)
    end_duel(context, who)
