"""What a forecast has found so far."""

import math
from itertools import accumulate

from msgspec import Struct

from rolecall.forecast.stopping import SURE_WITHIN
from rolecall.text import listed, percent

_MOST_NAMED = 5
_Z = 1.96  # 95% confidence


class Risk(Struct, frozen=True):
    """One character's chances of going down and of dying.

    `dead` is None in a game that leaves death to the GM.
    """

    name: str
    side: str
    down: float
    dead: float | None


class Without(Struct, frozen=True):
    """The first side's chance to win if `side` could not use an ability."""

    side: str
    ability: str
    chance: float


class ForecastResult(Struct, frozen=True):
    """The figures of a forecast.

    `wins` is by side, and `endings` is the chance that the fight ends in each round, earliest first.

    A draw leaves nobody standing, or was cut off. `fights` is 0 where the figures are exact.
    """

    wins: dict[str, float]
    draws: float
    endings: dict[int, float]
    risks: tuple[Risk, ...]
    fights: int
    stopped_early: bool = False  # because every side's chance was sure
    without: Without | None = None  # the ability that matters most, if any clearly does
    unweighed: tuple[str, ...] = ()  # what is on the sheets as text alone

    @property
    def exact(self) -> bool:
        return not self.fights

    @property
    def rounds(self) -> float:
        """The mean, counted from the fight's first round."""
        return sum(number * chance for number, chance in self.endings.items())

    @property
    def margin(self) -> float:
        """The widest of the sides' margins of error."""
        return max(map(self.margin_of, self.wins.values()))

    def margin_of(self, chance: float) -> float:
        """Returns the margin of error of a chance, by Agresti and Coull's method.

        That method keeps a margin even for an outcome that no trial has yet produced. It assumes a number of
        fights that was fixed beforehand, so a forecast that stopped early gives the margin that stopped it.
        """
        if self.exact:
            return 0.0
        if self.stopped_early:
            return SURE_WITHIN
        trials = self.fights + _Z**2
        share = (chance * self.fights + _Z**2 / 2) / trials
        return _Z * math.sqrt(share * (1 - share) / trials)

    def percent(self, chance: float) -> str:
        """Returns a chance as text. Trials can't show certainty, so they never give 0% or 100%."""
        return percent(chance if self.exact else min(max(chance, 0.001), 0.999))

    @property
    def deciding_line(self) -> str:
        """A sentence on the ability that decides the fight, or ""."""
        if self.without is None:
            return ""
        return f"Without {self.without.ability}: {next(iter(self.wins))} {self.percent(self.without.chance)}."

    @property
    def unweighed_line(self) -> str:
        """A sentence on what the figures leave out, or ""."""
        names = self.unweighed
        shown = (
            names
            if len(names) <= _MOST_NAMED + 1
            else (*names[:_MOST_NAMED], f"{len(names) - _MOST_NAMED} more")
        )
        return f"Not counted, being only text: {listed(shown)}." if names else ""

    def over_by(self, share: float) -> int:
        """Returns the round by which this share of fights has ended."""
        ended = zip(self.endings, accumulate(self.endings.values()), strict=True)
        return next((number for number, so_far in ended if so_far >= share), max(self.endings))
