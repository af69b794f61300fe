"""Whether reading stays linear. Each figure is the time for 8 times the text, over 8 times the time for it.

A linear reader gives about 1, and a quadratic one about 8.
"""

import gc
import time
from collections.abc import Callable
from contextlib import suppress

from rolecall.errors import RolecallError
from rolecall.exchange.reading.character_reader import read_document
from rolecall.games.registry import SHIPPED
from rolecall.packs.rules import Rules

RULES = {key: Rules(game.shipped) for key, game in SHIPPED.items()}
SMALL, FACTOR = 400, 8


def word(number: int) -> str:
    """Returns a different word for each number, so that no cache can help."""
    return "K" + "".join("aeioubdgmn"[int(digit)] for digit in str(number))


def repeated(piece: str, start: str = "") -> Callable[[int], str]:
    return lambda count: start + "".join(piece.replace("@", word(number)) for number in range(count))


SHAPES = {
    "Wrapped characters with no blank lines": repeated("@ Crook\nChef (4), Retired @ Pastry\nJudge (2)\n"),
    "Stat lines": repeated("@ – HD 5\n@ Tongue – STR (1 Close) 7 dmg\n\n"),
    "Labelled sheets": repeated("Name: @\nRace: Wooky\nADA 8 DEX 9 ESP 6\nGear: rope, @\n\n"),
    "A Markdown table": repeated("| @ | 2 | Sting (1d6) @ |\n", "| Beast | HD | Actions |\n|-|-|-|\n"),
    "A table in spaces": repeated("@ Tick 2 Sting (1d6) and\n@ more.\n", "Monster HD Actions\n"),
    "A table with a cell on each line": repeated("@\n2\nBites @.\n", "Monster\nHD\nActions\n"),
    "A table of something else": repeated("| Level | @ | Range |\n"),
    "CSV": repeated("@,2,9,@\n", "Name,HD,HP,Notes\n"),
    "A web page": repeated("<h2>@</h2><p>Chef (4), @ (2)</p>", "<html>"),
    "Foundry actors": repeated('{"name":"@","type":"creature","system":{"hitDice":2}}\n'),
    "One endless paragraph": repeated("and then the @ went on down the long road to\n", "Tam: Chef (4)\n"),
    "One endless line": repeated("@ HD (x, [ <b *", "Name: Tam\nHD 1\n"),
    "One endless list of roles": repeated("@ (2), ", "Name: Tam\nRoles: "),
    "One endless run of figures": repeated("HP 2, @ 1d6, ", "Name: Tam\n"),
    "Paragraphs of one character": repeated("@ Title\n\nGear: @\n\n", "Name: Tam\nHD 1\n"),
    "Names with nothing under them": repeated("@ Crook\n\n7\n\n"),
    "Tags that never close": repeated("<p <!-- @ ", "<html>"),
}


def seconds(text: str) -> float:
    data, times = text.encode(), []
    for _ in range(3):
        gc.collect()
        start = time.process_time()
        with suppress(RolecallError):
            read_document(SHIPPED, "pasted.txt", data, RULES.__getitem__)
        times.append(time.process_time() - start)
    return min(times)


if __name__ == "__main__":
    for title, make in SHAPES.items():
        small, large = seconds(make(SMALL)), seconds(text := make(SMALL * FACTOR))
        print(
            f"{title:42} {large / (FACTOR * small):5.2f}   {len(text) / 1000 / large:6.0f} kB/s", flush=True
        )
