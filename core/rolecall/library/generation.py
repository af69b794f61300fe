"""Generates complete random characters."""

from collections.abc import Iterable, Iterator

from rolecall.dice.sources import Dice
from rolecall.gamekit.catalogue import Catalogue
from rolecall.model import Character, Kind
from rolecall.packs.rules import AnyRules
from rolecall.packs.shipped import random_name
from rolecall.text import fold, unused_name_among

MAX_COUNT = 100_000
MAX_LEVEL = 50  # a game may stop lower, and then refuses


def generate(
    catalogue: Catalogue,
    campaign_id: str,
    rules: dict[str, AnyRules],
    kind: Kind,
    count: int,
    dice: Dice,
    taken: Iterable[str] = (),
    level: int = 1,
) -> Iterator[Character]:
    """Yields characters with a sheet for each game in `rules`, and names that are not yet taken.

    They start at `level` in each of those games that has levels.
    """
    names = set(map(fold, taken))
    for _ in range(count):
        name = unused_name_among(random_name(dice), names)
        names.add(fold(name))
        sheets = {game_id: catalogue[game_id].generate(each, dice, level) for game_id, each in rules.items()}
        yield Character(campaign_id=campaign_id, name=name, kind=kind, sheets=sheets)
