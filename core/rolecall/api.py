"""Rolecall's public Python API. It takes and returns plain data, and keeps working in later releases."""

from os import PathLike
from pathlib import Path
from typing import Any

from rolecall import folders
from rolecall.dice import odds as _odds
from rolecall.dice import rolling
from rolecall.dice.sources import RandomDice
from rolecall.errors import RolecallError
from rolecall.library import campaigns
from rolecall.library.library import Library
from rolecall.library.transfer import exporting, importing, sources

__all__ = ["RolecallError", "characters", "import_file", "odds", "roll"]

_File = str | PathLike[str]


def roll(expression: str, *, seed: int | None = None) -> int:
    """Rolls dice notation such as "3d6 + 2" and returns the total. A `seed` makes the roll repeatable."""
    return rolling.roll(expression, RandomDice(seed)).total


def odds(expression: str) -> dict[int, float]:
    """Returns the chance of each result, estimated where exact odds would take over two seconds."""
    return dict(_odds.odds(expression).distribution)


def characters(*, library: _File | None = None, campaign: str | None = None) -> list[dict[str, Any]]:
    """Returns the characters in one campaign or in all of them, as `rolecall list --json` does."""
    with _open_library(library) as opened:
        chosen = campaigns.named_or_all(opened, campaign)
        return [
            exporting.summary(opened.games, each, home)
            for home in chosen
            for each in exporting.members(opened, home)
        ]


def import_file(
    path: _File,
    *,
    library: _File | None = None,
    campaign: str | None = None,
    game: str | None = None,
    replace: bool = False,
) -> list[str]:
    """Imports a file as `rolecall import` does, and returns the ids of the characters added or updated.

    A known character is merged, unless `replace` is set. A conflict is left as an open question, with the
    library's side in place.
    """
    data = sources.file_bytes(Path(path))
    with _open_library(library) as opened:
        into = campaigns.named_or_new(opened, campaign)
        source = sources.read_source(str(path), data, game, opened, into)
        return [each.id for each in importing.import_sources(opened, [source], into, replace)[1]]


def _open_library(library: _File | None) -> Library:
    return Library(folders.default_library() if library is None else Path(library))
