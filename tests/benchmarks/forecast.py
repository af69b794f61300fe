"""The forecast's speed, each figure beside its peer. Run it with `python tests/benchmarks/forecast.py`.

Times are the process's CPU time, and the best of several runs, so a busy machine changes them little.
"""

import os
import subprocess
import sys
from itertools import pairwise
from time import perf_counter, process_time

from rolecall.dice.sources import RandomDice
from rolecall.fight.actions import Entrant
from rolecall.forecast.simulation import Forecast
from rolecall.gamekit.abilities import Ability, AbilityEntry
from rolecall.games.registry import SHIPPED
from rolecall.games.roles.sheet import Role, Sheet
from rolecall.packs.rules import Rules
from rolecall.structs import replace, with_fields

RUNS = 5
FIGHTS = 300
ABILITIES = (
    AbilityEntry(name="Grenade", targets="spot", reach="Nearby", test="DEX", damage="d6", uses=1),
    AbilityEntry(name="Patch", targets="self", healing="d6", uses=1),
)


def our_duel():
    game = SHIPPED["roles"]
    tactics, sheet = game.tactics(Rules(game.shipped)), Sheet((Role(game.shipped.role("Fighter"), 10),))
    entrants = Entrant("Ann", "A", sheet), Entrant("Bob", "B", sheet)
    scene = tactics.plain_scene()
    start = process_time()
    forecast = Forecast.of_lineup(tactics, scene, entrants)
    forecast.finish()
    return forecast.result.wins["A"], process_time() - start


def icepool_duel():
    import icepool

    def exchange(ours, theirs):
        if not (ours and theirs):
            return ours, theirs
        margin = ours @ icepool.d6 - theirs @ icepool.d6
        return margin.map(lambda by: (ours - (by <= 0), theirs - (by >= 0)))

    start = process_time()
    ends = icepool.Die([(10, 10)]).map(exchange, star=True, repeat="inf")
    wins = float(sum(ends.probability(end) for end in ends if end[0]))
    return wins, process_time() - start


def cold(name):
    """In a new process each time, so that no cache is warm. Imports are not timed, on either side."""
    runs = (subprocess.check_output([sys.executable, __file__, name], text=True) for _ in range(3))
    return min((tuple(map(float, run.split())) for run in runs), key=lambda result: result[1])


def duel():
    (ours, fast), (theirs, slow) = cold("our_duel"), cold("icepool_duel")
    assert abs(ours - theirs) < 1e-9, (ours, theirs)
    print(f"Exact duel, 10 dice against 10: {fast * 1e3:.1f} ms, icepool {slow * 1e3:.0f} ms")
    print(f"    {slow / fast:.0f} times as fast (target: 20 or more)")


def four_against_six(game_id="west-sector", fights=FIGHTS, abilities=()):
    """Four random new characters against six of the first foe in the bestiary, all with only these
    abilities.
    """
    game = SHIPPED[game_id]
    rules, dice = Rules(game.shipped), RandomDice(1)
    party = [Entrant(name, "Party", game.generate(rules, dice), name) for name in ("Ann", "Bob", "Cy", "Di")]
    name, sheet = next(iter(game.bestiary(rules)), None) or ("Thug", game.generate(rules, dice))
    own = {"abilities": tuple(map(Ability, abilities))}
    sheet = with_fields(sheet, own)
    for place, each in enumerate(party if game_id == "west-sector" else ()):
        plain = {
            "features": tuple(f for f in each.sheet.features if not f.entry.uses),
            "powers": (),
            "gear": (),
        }
        party[place] = replace(each, sheet=with_fields(each.sheet, own | plain))
    tactics = game.tactics(rules)
    return Forecast.of_lineup(
        tactics, tactics.combat.scene_type(), (*party, Entrant(name, "Foes", sheet, count=6)), fights
    )


def timed(work):
    start = process_time()
    work()
    return process_time() - start


class NotedDice:
    def __init__(self, source):
        self.source, self.rolls = source, []

    def roll(self, count, sides, why):
        if why != "Target":  # no die picks one at the table
            self.rolls.append(f"{count}d{sides}")
        return self.source.roll(count, sides, why)


def simulation(abilities=(), target=1):
    import d20

    counted = four_against_six(abilities=abilities)
    counted.dice = NotedDice(counted.dice)
    counted.finish()
    rolls = counted.dice.rolls

    def roll_them():
        for text in rolls:
            d20.roll(text)

    pairs = [(timed(four_against_six(abilities=abilities).finish), timed(roll_them)) for _ in range(RUNS)]
    ours, theirs = (min(times) / FIGHTS for times in zip(*pairs, strict=True))
    print(
        f"West Sector, four against six, {len(abilities)} abilities each: {ours * 1e3:.2f} ms a fight, "
        f"d20 {theirs * 1e3:.2f} ms for its {len(rolls) / FIGHTS:.0f} rolls"
    )
    print(f"    {ours / theirs:.2f} times d20's time (target: {target} or less)")


def from_a_file():
    runs = [[timed(four_against_six(each).finish) for each in ("knave", "west-sector")] for _ in range(RUNS)]
    ours, west = (min(times) / FIGHTS for times in zip(*runs, strict=True))
    print(f"Knave, four against six: {ours * 1e3:.2f} ms a fight, West Sector {west * 1e3:.2f} ms")
    print(f"    {ours / west:.2f} times its time (target: 2 or less)")


def responsiveness():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.setdefault("QT_LOGGING_RULES", "default.warning=false")
    from PySide6.QtWidgets import QApplication

    from rolecall_gui import theme
    from rolecall_gui.forecast.view import ForecastView

    app = QApplication([])
    theme.apply(app, theme.LIGHT)
    view = ForecastView()
    view.show_message("Ready")
    view.show()
    app.processEvents()
    for game_id, game in ((key, game) for key, game in SHIPPED.items() if game.has_fights):
        forecast, first = four_against_six(game_id, 1_000), None
        start, turns = perf_counter(), [process_time()]
        view.show_forecast(lambda made=forecast: made)
        while not forecast.done:
            app.processEvents()
            turns.append(process_time())
            first = first or (view.result and perf_counter() - start)
        held = max(after - before for before, after in pairwise(turns))
        print(f"{game.title}: window held {held * 1e3:.1f} ms at most, estimate at {first * 1e3:.0f} ms")
        print(
            f"    {held / 0.016:.2f} of a frame, {first / 0.25:.2f} of a quarter second (targets: 1 or less)"
        )


if __name__ == "__main__":
    if sys.argv[1:]:
        print(*{"our_duel": our_duel, "icepool_duel": icepool_duel}[sys.argv[1]]())
    else:
        duel()
        simulation()
        simulation(ABILITIES, 1.5)
        from_a_file()
        responsiveness()
