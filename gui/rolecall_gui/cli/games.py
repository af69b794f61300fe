"""The games command."""

import json
import sys
from pathlib import Path

import msgspec

from rolecall.exchange import game_file
from rolecall.library.transfer.sources import file_bytes
from rolecall.text import counted
from rolecall_gui.cli.check import games_at


def run(path: Path, checked: Path | None, as_json: bool) -> int:
    """Lists the games on hand, or checks a game file. Returns the exit status."""
    if checked:
        return _check(checked, as_json)
    titles = games_at(path).titles
    if as_json:
        print(json.dumps([{"id": key, "title": title} for key, title in titles.items()]))
    for key, title in () if as_json else titles.items():
        print(f"{key:<{max(map(len, titles))}}  {title}")
    return 0


def _check(file: Path, as_json: bool) -> int:
    from rolecall.games.from_file.checking import fully_checked
    from rolecall.games.from_file.loading.problems import BadGameFile

    try:
        game = fully_checked(game_file.game_text(file.name, file_bytes(file)))
    except BadGameFile as error:
        for each in error.problems:
            print(f"{file}, {each}", file=sys.stderr)
        if as_json:
            print(json.dumps(msgspec.to_builtins(error.problems)))
        return 1
    examples = counted(len(game.book.file.examples), "worked example")
    print("[]" if as_json else f"{file} is sound: {game.title}, with {examples}.")
    return 0
