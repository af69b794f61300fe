"""Totals alone, for callers that need many of them and no words."""

import math
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import product

from rolecall.dice.notation import parse
from rolecall.dice.odds import odds
from rolecall.dice.sources import Dice, GivenDice
from rolecall.dice.tree import DiceTerm, Sum, total_of, walk

_MOST_THROWS = 1_300  # that are tried one by one
_MOST_FACES = 200  # on all the dice together, past which `odds` and its limits take over


def total(text: str, dice: Dice, why: str) -> int:
    """Returns the total that `roll` would give for the same faces, without making its words."""
    if (plain := _plain(text)) is None:
        return total_of(parse(text).root, dice.roll, why)
    found, pools = plain
    for pool in pools:
        found += sum(dice.roll(pool.count, pool.sides, why))
    return found


@lru_cache(maxsize=512)
def dice_terms(text: str) -> tuple[DiceTerm, ...]:
    """Returns the groups of dice in an expression, in the order in which they are rolled."""

    return tuple(each for each in walk(parse(text).root) if isinstance(each, DiceTerm))


def sizes_of(dice: str) -> list[int]:
    """Returns the sides of each die, as [6, 6, 4] for "2d6+d4"."""
    return [term.sides for term in dice_terms(dice) for _ in range(term.count)]


@lru_cache(maxsize=256)
def distribution(text: str) -> dict[int, float]:
    """Returns the chance of each total, lowest first.

    A plain sum, or a roll of a few dice, does without icepool, which is slow to import.
    """
    plain, sizes = _plain(text), sizes_of(text)
    if plain is None and math.prod(sizes) <= _MOST_THROWS:
        throws = product(*(range(1, sides + 1) for sides in sizes))
        return _as_chances(Counter(total(text, GivenDice(faces), "") for faces in throws))
    if plain is None or sum(sizes) > _MOST_FACES:
        return odds(text).distribution
    return sum_distribution(sizes, plain[0])


def sum_distribution(sizes: Iterable[int], added: int = 0) -> dict[int, float]:
    """Returns the exact chance of each total of some dice and a number, given each die's size."""
    ways = Counter({added: 1})
    for sides in sizes:
        before, ways = ways, Counter()
        for so_far, count in before.items():
            for face in range(1, sides + 1):
                ways[so_far + face] += count
    return _as_chances(ways)


def _as_chances(ways: Counter[int]) -> dict[int, float]:
    every = ways.total()
    return {result: ways[result] / every for result in sorted(ways)}


@lru_cache(maxsize=512)
def _plain(text: str) -> tuple[int, tuple[DiceTerm, ...]] | None:
    """Returns a roll's constant and the dice added to it, or None where it is more than a sum."""
    root = parse(text).root
    number, pools = 0, []
    for sign, term in root.terms if isinstance(root, Sum) else ((1, root),):
        if isinstance(term, int):
            number += sign * term
        elif isinstance(term, DiceTerm) and sign > 0 and term.keep == term.count and not term.success:
            pools.append(term)
        else:
            return None
    return number, tuple(pools)
