"""Totals alone, for callers that need many of them and no words."""

from collections import Counter
from functools import lru_cache

from rolecall.dice.notation import DiceTerm, Node, Product, Sum, parse
from rolecall.dice.odds import odds
from rolecall.dice.rolling import roll
from rolecall.dice.sources import Dice

_MOST_FACES = 200  # on all the dice together, past which `odds` and its limits take over


def total(text: str, dice: Dice, why: str) -> int:
    """Returns the total that `roll` would give for the same faces, without making its words."""
    if (plain := _plain(text)) is None:
        return roll(text, dice, why).total
    found, pools = plain
    for pool in pools:
        found += sum(dice.roll(pool.count, pool.sides, why))
    return found


@lru_cache(maxsize=512)
def dice_terms(text: str) -> tuple[DiceTerm, ...]:
    """Returns the groups of dice in an expression, in the order in which they are rolled."""

    def within(node: Node) -> list[DiceTerm]:
        if isinstance(node, int):
            return []
        if isinstance(node, DiceTerm):
            return [node]
        parts = node.factors if isinstance(node, Product) else [term for _, term in node.terms]
        return [pool for part in parts for pool in within(part)]

    return tuple(within(parse(text).root))


@lru_cache(maxsize=256)
def distribution(text: str) -> dict[int, float]:
    """Returns the chance of each total, lowest first.

    A plain sum does without icepool, which is slow to import.
    """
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
def _plain(text: str) -> tuple[int, tuple[DiceTerm, ...]] | None:
    """Returns a roll's constant and the dice added to it, or None where it is more than a sum."""
    root = parse(text).root
    number, pools = 0, []
    for sign, term in root.terms if isinstance(root, Sum) else ((1, root),):
        if isinstance(term, int):
            number += sign * term
        elif isinstance(term, DiceTerm) and sign > 0 and term.keep == term.count:
            pools.append(term)
        else:
            return None
    return number, tuple(pools)
