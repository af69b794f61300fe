"""Totals alone, for callers that need many of them and no words."""

from collections import Counter
from functools import lru_cache

from rolecall.dice.notation import Pool, Sum, parse
from rolecall.dice.odds import odds
from rolecall.dice.rolling import roll
from rolecall.dice.sources import Dice

_MOST_FACES = 200  # on all the dice together, past which `odds` and its limits take over


def total(text: str, dice: Dice, why: str) -> int:
    """What `roll` would come to, from the same faces."""
    if (plain := _plain(text)) is None:
        return roll(text, dice, why).total
    found, pools = plain
    for pool in pools:
        found += sum(dice.roll(pool.count, pool.sides, why))
    return found


@lru_cache(maxsize=256)
def distribution(text: str) -> dict[int, float]:
    """The chance of each total, lowest first. A plain sum does without icepool, which is slow to import."""
    plain = _plain(text)
    if plain is None or sum(pool.count * pool.sides for pool in plain[1]) > _MOST_FACES:
        return odds(text).distribution
    ways = Counter({plain[0]: 1})
    for sides in (pool.sides for pool in plain[1] for _ in range(pool.count)):
        before, ways = ways, Counter()
        for so_far, count in before.items():
            for face in range(1, sides + 1):
                ways[so_far + face] += count
    every = ways.total()
    return {result: ways[result] / every for result in sorted(ways)}


@lru_cache(maxsize=512)
def _plain(text: str) -> tuple[int, tuple[Pool, ...]] | None:
    """A number and the dice added to it, or None where the roll is anything more."""
    root = parse(text).root
    number, pools = 0, []
    for sign, term in root.terms if isinstance(root, Sum) else ((1, root),):
        if isinstance(term, int):
            number += sign * term
        elif isinstance(term, Pool) and sign > 0 and term.keep == term.count:
            pools.append(term)
        else:
            return None
    return number, tuple(pools)
