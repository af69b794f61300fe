"""The rolls command."""

import json
import sys
from pathlib import Path

from rolecall.exchange.decoding import decode
from rolecall.exchange.posts.rolls import read_paste
from rolecall.library.transfer.sources import file_bytes


def run(path: Path, as_json: bool) -> None:
    """Prints the dice rolls in a file of posted text. Every doubt goes to standard error."""
    lines = read_paste(decode(path.name, file_bytes(path)))
    rolls = [roll for line in lines for roll in line.rolls]
    if as_json:
        given = (
            {"who": each.who, "label": each.label, "dice": each.dice, "faces": each.faces} for each in rolls
        )
        plain = ({key: value or None for key, value in each.items()} for each in given)
        print(json.dumps([each | {"total": roll.total} for each, roll in zip(plain, rolls, strict=True)]))
    else:
        for roll in rolls:
            shown = " ".join(filter(None, (roll.dice, str(list(roll.faces)) if roll.faces else "")))
            print(
                ": ".join(filter(None, (roll.who, roll.label, f"{shown} = {roll.total}".removeprefix(" = "))))
            )
        if not rolls:
            print("No rolls found.")
    for number, roll in enumerate(rolls, 1):
        if roll.doubt:
            print(f"Roll {number}: {roll.doubt}", file=sys.stderr)
    for doubt in (each for line in lines for each in line.doubts):
        print(doubt, file=sys.stderr)
