from itertools import cycle

import pytest

from rolecall.fight.actions import Leave
from rolecall.fight.arrivals import arriving
from rolecall.forecast import stopping
from rolecall.forecast.balance import Balance
from rolecall.forecast.simulation import FIGHTS, Forecast
from rolecall.games.west_sector.combat.rules import WestSectorCombat
from rolecall.games.west_sector.combat.state import Scene
from rolecall.games.west_sector.combat.tactics import WestSectorTactics
from tests.core.games.west_sector import helpers as west


class ScriptedTactics(WestSectorTactics):
    """Ends each fight at its first turn. `script(foes)` says whether the party wins each one."""

    def __init__(self, script):
        super().__init__(WestSectorCombat())
        self.script, self.results = script, None

    def choose(self, state, actor, dice):
        party, *foes = state.combatants
        self.results = self.results or cycle(self.script(len(foes)))
        return [Leave(who) for who in (foes if next(self.results) else [party])]


def winning(wins, of):
    return [True] * wins + [False] * (of - wins)


def scripted(results, stops=True, fights=FIGHTS):
    tactics = ScriptedTactics(lambda foes: results)
    forecast = Forecast.of_lineup(tactics, Scene(), (west.party(), west.foes()), fights)
    forecast.stops_when_sure = stops
    return forecast


@pytest.mark.parametrize(
    ("wins", "fights"), [(20, 550), (0, 550), (19, 2750), (1, 2750), (15, FIGHTS), (10, FIGHTS)]
)
def test_the_more_lopsided_a_fight_the_sooner_its_forecast_stops(wins, fights):
    forecast = scripted(winning(wins, of=20))
    forecast.finish()
    result = forecast.result
    assert (result.fights, result.stopped_early) == (fights, fights < FIGHTS)
    assert result.wins["Party"] == pytest.approx(wins / 20, abs=0.002)
    assert (result.margin == stopping.SURE_WITHIN) == result.stopped_early


def test_a_lucky_start_does_not_stop_a_forecast():
    forecast = scripted([True] * 100 + [True, False] * 500, fights=1000)
    forecast.finish()
    assert forecast.result.fights == 1000


def test_a_forecast_plays_every_fight_unless_it_is_told_to_stop_when_sure():
    forecast = Forecast.of_lineup(
        ScriptedTactics(lambda foes: [True]), Scene(), (west.party(), west.foes()), 700
    )
    forecast.finish()
    assert (forecast.result.fights, forecast.result.stopped_early) == (700, False)


def test_a_forecast_stops_at_the_same_fight_however_it_is_sliced():
    forecast = scripted([True])
    while not forecast.done:
        forecast.advance(0)
    assert forecast.result.fights == 550


@pytest.mark.parametrize("chance", [0.02, 0.5, 0.75])
def test_the_true_chance_is_seldom_ruled_out_though_it_is_tried_after_every_fight(chance):
    """Follows every run of results at once, and drops each as it rules the true chance out."""
    runs = [1.0]  # the probability of each number of wins so far
    for fights in range(1, 301):
        runs = [lost * (1 - chance) + won * chance for lost, won in zip([*runs, 0], [0, *runs], strict=True)]
        runs = [0 if stopping.rules_out(chance, wins, fights) else each for wins, each in enumerate(runs)]
    assert 1e-4 < 1 - sum(runs) <= stopping.DOUBT


@pytest.mark.parametrize(
    ("chance", "wins", "ruled_out"), [(1, 9, True), (1, 10, False), (0, 1, True), (0, 0, False)]
)
def test_one_result_against_a_certainty_rules_it_out(chance, wins, ruled_out):
    assert stopping.rules_out(chance, wins, 10) == ruled_out


def test_balance_spends_its_fights_on_the_counts_that_are_near():
    wins_in_ten = {5: 7, 6: 4}

    def script(foes):
        return winning(wins_in_ten.get(foes, 10 if foes < 5 else 0), of=10)

    search = Balance(lambda: ScriptedTactics(script), Scene(), arriving((west.party(), west.foes())), 1, 0.6)
    search.finish()
    assert (search.count, search.chance) == (5, 0.7)
    # A thousand each for 5 and 6. Fifteen wins rule out 60% for 1, 2 and 4, and eight losses do for 8.
    assert search.played == 2 * 1000 + 3 * 15 + 8
