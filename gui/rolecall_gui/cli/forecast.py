"""The forecast command."""

import argparse
import json
import sys
from contextlib import nullcontext, suppress
from pathlib import Path

from rolecall.errors import RolecallError
from rolecall.fight.actions import Entrant
from rolecall.forecast.result import ForecastResult
from rolecall.forecast.simulation import Forecast
from rolecall.gamekit.catalogue import Catalogue
from rolecall.games.registry import SHIPPED
from rolecall.library.storage.errors import LibraryError
from rolecall.library.transfer import sources
from rolecall.library.transfer.importing import Source
from rolecall.model import Character
from rolecall.packs.rules import Rules
from rolecall.text import counted, listed
from rolecall_gui.cli import dry_run
from rolecall_gui.cli.check import games_at


def run(library: Path, arguments: argparse.Namespace) -> None:
    """Reads one side from each file, and prints the forecast of a fight between them.

    The library supplies only its games, so it is left alone where --game names one that comes with Rolecall.
    """
    paths = {"A": arguments.file_a, "B": arguments.file_b}
    files = [(path.name, sources.file_bytes(path)) for path in paths.values()]
    games = SHIPPED
    if arguments.game not in SHIPPED:
        with suppress(LibraryError) if arguments.game is None else nullcontext():
            games = games_at(library)
    sides = {}
    for side, (name, data) in zip(paths, files, strict=True):
        source = sources.read_source(name, data, arguments.game, games=games)
        games, sides[side] = games.with_files(source.bundle.games), _characters_in(source)
    game = games[arguments.game or _shared_game(games, *sides.values())]
    entrants: list[Entrant] = []
    for side, group in sides.items():
        if not (able := [each for each in group if game.id in each.sheets and each.state != "dead"]):
            raise RolecallError(f"{paths[side].name} holds nobody who can fight in {game.title}.")
        for place, each in enumerate(able):
            own_id = None if each.kind == "foe" else f"{side}{place}"  # both sides may come from one file
            entrants.append(
                Entrant(each.name, side, each.sheets[game.id], own_id, is_player=each.kind == "pc")
            )
    tactics = game.tactics(Rules(game.shipped))
    scene = tactics.plain_scene()
    forecast = Forecast.of_lineup(tactics, scene, tuple(entrants), arguments.fights, arguments.seed)
    forecast.explains = True
    forecast.finish()
    result = forecast.result
    assert result
    if arguments.json:
        wins = {"a_wins": result.wins["A"], "b_wins": result.wins["B"], "draws": result.draws}
        more: dict[str, object] = {
            "fights": result.fights,
            "margin": result.margin,
            "unweighed": result.unweighed,
        }
        if found := result.without:
            more["without"] = {"side": found.side, "ability": found.ability, "a_wins": found.chance}
        print(json.dumps(wins | {"rounds": result.rounds, "exact": result.exact} | more))
    else:
        _report(result, entrants)
        print(f"Tactics: {forecast.tactics.statement}")


def _characters_in(source: Source) -> tuple[Character, ...]:
    for reading in source.document.readings if source.document else ():
        for line in dry_run.doubt_lines(reading):
            print(f"rolecall: {source.name}, {reading.name}: {line}", file=sys.stderr)
    found = source.bundle.characters
    if not found:
        raise RolecallError(f"{source.name} holds no characters.")
    return found


def _shared_game(games: Catalogue, *sides: tuple[Character, ...]) -> str:
    shared = [key for key in games if all(any(key in each.sheets for each in side) for side in sides)]
    if not shared:
        raise RolecallError("The two sides have no game in common.")
    if len(shared) > 1:
        raise RolecallError(f"Both sides play {listed(shared)}. Pick one with --game.")
    return shared[0]


def _report(result: ForecastResult, entrants: list[Entrant]) -> None:
    for side, chance in result.wins.items():
        names = [each.name for each in entrants if each.side == side]
        shown = names if len(names) < 5 else [*names[:3], f"{len(names) - 3} others"]
        print(f"{side} wins  {chance:6.1%}  {listed(shown)}")
    print(f"Draws   {result.draws:6.1%}")
    print(f"Rounds  {result.rounds:6.1f}  on average")
    for line in filter(None, (result.deciding_line, result.unweighed_line)):
        print(line)
    for risk in result.risks:
        dies = "" if risk.dead is None else f", and dies {risk.dead:.1%}"
        print(f"{risk.name} goes down {risk.down:.1%} of the time{dies}.")
    sampled = f"From {counted(result.fights, 'fight')}: within {result.margin:.1%}, 19 times in 20."
    print("Solved exactly." if result.exact else sampled)
