"""Checks and forecasts a line-up that may include waves of reinforcements."""

from msgspec import Struct

from rolecall.fight.arrivals import Arrival, entrants_in, waves_in
from rolecall.fight.engine import AnyCombat
from rolecall.fight.state import FightState
from rolecall.forecast.simulation import FIGHTS, Forecast, with_entrants
from rolecall.forecast.tactics import AnyTactics


def check_lineup(combat: AnyCombat, scene: Struct, lineup: tuple[Arrival, ...]) -> None:
    """Raises RuleError if anyone could not join, so that no wave is refused in the middle of a fight."""
    with_entrants(combat, FightState(scene), lineup)


def forecast_lineup(
    tactics: AnyTactics, scene: Struct, lineup: tuple[Arrival, ...], fights: int = FIGHTS
) -> Forecast:
    """Returns the forecast of a line-up, with its waves."""
    return Forecast.of_lineup(tactics, scene, entrants_in(lineup), fights, waves=waves_in(lineup))
