"""Finds how many of one foe give a side the chance to win that the GM wants."""

from collections.abc import Callable, Generator, Iterator

from msgspec import Struct

from rolecall.errors import RuleError
from rolecall.fight.arrivals import Arrival
from rolecall.fight.state import MAX_COMBATANTS
from rolecall.forecast import stopping
from rolecall.forecast.job import Job
from rolecall.forecast.simulation import Forecast
from rolecall.forecast.tactics import AnyTactics
from rolecall.forecast.waves import forecast_lineup
from rolecall.structs import replace
from rolecall.text import fold

_FIGHTS = 1_000


def adjustable(entrants: tuple[Arrival, ...]) -> list[int]:
    """Returns the places of those who can be copied, and who stand against the first side."""
    return [
        place
        for place, each in enumerate(entrants)
        if not each.character_id and fold(each.side) != fold(entrants[0].side)
    ]


class Balance(Job):
    """Searches for the number of one foe, who may be in a wave.

    `wanted` is the first side's chance. `count` is the one being tried, and when done, the answer.
    """

    def __init__(
        self,
        new_tactics: Callable[[], AnyTactics],
        scene: Struct,
        entrants: tuple[Arrival, ...],
        place: int,
        wanted: float,
    ) -> None:
        if place not in adjustable(entrants):
            raise RuleError("Balance needs a foe that can be copied: one from the bestiary, or a template.")
        self._new_tactics, self._scene, self._entrants = new_tactics, scene, entrants
        self._place, self._wanted = place, wanted
        self._most = MAX_COMBATANTS - sum(each.count for each in entrants) + entrants[place].count
        self._tried: dict[int, Forecast] = {}
        self.count, self.chance = 1, 0.0
        self._forecast()  # so that a line-up that can't fight is refused now

    @property
    def entrants(self) -> tuple[Arrival, ...]:
        """The line-up, with `count` of the foe."""
        return tuple(
            replace(each, count=self.count) if place == self._place else each
            for place, each in enumerate(self._entrants)
        )

    @property
    def played(self) -> int:
        """The fights played so far, over every count that was tried."""
        return sum(each.played for each in self._tried.values())

    def _forecast(self) -> Forecast:
        if self.count not in self._tried:
            forecast = self._tried[self.count] = forecast_lineup(
                self._new_tactics(), self._scene, self.entrants, _FIGHTS
            )
            forecast.stops_when_sure = True
        return self._tried[self.count]

    def _work(self) -> Iterator[None]:
        easy, hard = 0, self._most + 1  # the most known to be too few, and the fewest known to be too many
        while hard - easy > 1:
            count = min(max(1, easy * 2), self._most) if hard > self._most else (easy + hard) // 2
            if (yield from self._measure(count, roughly=True)) > self._wanted:
                easy = count
            else:
                hard = count
        chances = {}
        for count in (easy, hard):
            if 1 <= count <= self._most:
                chances[count] = yield from self._measure(count, roughly=count == self._most)
        self.count = min(chances, key=lambda count: abs(chances[count] - self._wanted))
        self.chance = chances[self.count]

    def _measure(self, count: int, roughly: bool) -> Generator[None, None, float]:
        """Returns the first side's chance against `count`.

        If `roughly`, it plays only until that is sure to be above the chance wanted, or sure to be below it.
        """
        self.count = count
        forecast, looked = self._forecast(), 0
        for _ in forecast.steps:
            yield
            if roughly and forecast.played > looked:
                looked = forecast.played
                if stopping.rules_out(self._wanted, round(_first_chance(forecast) * looked), looked):
                    break
        return _first_chance(forecast)


def _first_chance(forecast: Forecast) -> float:
    result = forecast.result
    assert result
    return next(iter(result.wins.values()))
