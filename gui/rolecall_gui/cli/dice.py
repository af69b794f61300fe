"""The roll and odds commands."""

import json

from rolecall.dice import odds as exact
from rolecall.dice import rolling
from rolecall.dice.notation import parse
from rolecall.dice.sources import RandomDice


def roll(text: str, seed: int | None) -> None:
    """Rolls a dice expression, and prints its working and total."""
    result, comment = rolling.roll(text, RandomDice(seed)), parse(text).comment
    print(f"{comment + ': ' if comment else ''}{result.working} = {result.total}")


def odds(text: str, as_json: bool) -> None:
    """Prints the chance of each result of a dice expression, as a table or as JSON."""
    found = exact.odds(text)
    if as_json:
        summary = {"min": found.lowest, "max": found.highest, "mean": found.mean, "exact": not found.samples}
        print(json.dumps(summary | {"distribution": found.distribution}))
        return
    print(f"{parse(text).text}: {found.lowest} to {found.highest}, mean {found.mean:.6g}")
    if found.samples:
        print(f"An estimate from {found.samples:,} rolls: exact odds would take too long.")
    width = max(len("Result"), len(str(found.lowest)), len(str(found.highest)))
    tallest, at_least = max(found.distribution.values()), 1.0
    print(f"{'Result':>{width}}   Chance  At least")
    for result, chance in found.distribution.items():
        bar = "#" * round(30 * chance / tallest)
        print(f"{result:>{width}}  {chance:7.2%}  {at_least:8.2%}  {bar}".rstrip())
        at_least = max(0.0, at_least - chance)
