"""Writes to a library until it is killed, and prints the number of each edit once that is committed."""

import sys
from itertools import count
from pathlib import Path

from rolecall.library import characters
from rolecall.library.library import Library
from rolecall.library.safety import backups
from rolecall.structs import replace

CROWD = [f"P{number}" for number in range(20)]


def notes(number):
    """Long enough that one edit spans many pages."""
    return f"{number} " * 1500


if __name__ == "__main__":
    with Library(Path(sys.argv[1])) as library:
        for number in count(int(sys.argv[2])):
            characters.edit(library, CROWD, "Edit", lambda old, n=number: replace(old, notes=notes(n)))
            print(number, flush=True)
            if number % 10 == 0:
                backups.take(library.path, "automatic")
