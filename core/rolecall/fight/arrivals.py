"""A line-up in which each entrant has a round to arrive in, and its split into starters and waves."""

from collections.abc import Sequence

from msgspec.structs import asdict, astuple

from rolecall.fight.actions import Entrant
from rolecall.fight.steps import Wave

LATEST_ROUND = 99  # for which a wave or a reminder can be prepared


class Arrival(Entrant, frozen=True):
    """An entrant who arrives in `round`, or with 0 is there from the start."""

    round: int = 0


def arriving(entrants: Sequence[Entrant], waves: Sequence[Wave] = ()) -> tuple[Arrival, ...]:
    """Returns the starters and the waves as one line-up."""
    groups = (Wave(0, tuple(entrants)), *waves)
    return tuple(Arrival(**asdict(each), round=wave.round) for wave in groups for each in wave.entrants)


def entrants_in(lineup: Sequence[Arrival], round: int = 0) -> tuple[Entrant, ...]:
    """Returns those who arrive in a round. By default they are the starters."""
    return tuple(Entrant(*astuple(each)[:-1]) for each in lineup if each.round == round)


def waves_in(lineup: Sequence[Arrival]) -> tuple[Wave, ...]:
    """Returns a wave for each round in which someone arrives, earliest first."""
    rounds = sorted({each.round for each in lineup} - {0})
    return tuple(Wave(number, entrants_in(lineup, number)) for number in rounds)
