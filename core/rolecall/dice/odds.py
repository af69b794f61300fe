"""The odds of a dice expression. This is the only module that knows icepool, and it never rolls with it."""

import math
from collections import Counter
from functools import lru_cache
from typing import Any

from msgspec import Struct

from rolecall.dice.notation import Node, Pool, Sum, bounds, parse
from rolecall.dice.sources import RandomDice

# Work is counted in pairs of outcomes combined, so that the same roll is exact on every machine.
# This many take about a second, which leaves room under the two that we allow.
_WORK_LIMIT = 1_200_000
_BITS_PER_WORK = 400_000  # long weights are slow to multiply: by the product of their lengths, over this
_ESTIMATE_WORK = 2_000_000
_MOST_SAMPLES = 100_000


class Odds(Struct, frozen=True):
    """`samples` is 0 where the odds are exact. `lowest` and `highest` always are."""

    lowest: int
    highest: int
    mean: float
    distribution: dict[int, float]
    samples: int = 0


@lru_cache(maxsize=256)
def odds(text: str) -> Odds:
    expression = parse(text)
    samples = 0
    if _cost(expression.root)[1] <= _WORK_LIMIT:
        weights = dict(_exact(expression.root).items())
    else:
        effort = expression.dice + len(expression.text)
        samples = min(_MOST_SAMPLES, _ESTIMATE_WORK // effort)
        dice = RandomDice(seed=0)
        weights = Counter(_sample(expression.root, dice) for _ in range(samples))
    total = sum(weights.values())
    mean = sum(result * weight for result, weight in weights.items()) / total
    distribution = {result: weights[result] / total for result in sorted(weights)}
    return Odds(*bounds(expression.root), mean, distribution, samples)


def _exact(node: Node) -> Any:
    import icepool  # here, because start-up should not pay for it

    if isinstance(node, int):
        return icepool.Die([node])
    if isinstance(node, Pool):
        die: Any = icepool.d(node.sides)
        if node.keep < node.count:
            return (die.highest if node.highest else die.lowest)(node.count, node.keep)
        return sum((die for _ in range(node.count - 1)), die)
    if isinstance(node, Sum):
        return sum(_exact(term) if sign > 0 else -_exact(term) for sign, term in node.terms)
    return math.prod(_exact(factor) for factor in node.factors)


def _cost(node: Node) -> tuple[int, int]:
    """At most how many results a node has, and the work of finding their odds."""
    if isinstance(node, int):
        return 1, 0
    if isinstance(node, Pool):
        results = node.keep * (node.sides - 1) + 1
        if node.keep == node.count:
            return results, (node.count - 1) * results * (node.sides + 8) // 2
        if node.keep == 1:
            return results, node.sides * node.count
        return results, node.sides * node.count * node.keep * (results + node.count) // 2
    children = [term for _, term in node.terms] if isinstance(node, Sum) else node.factors
    results, work, span, bits = 1, 0, 0, 0
    for child in children:
        child_results, child_work = _cost(child)
        low, high = bounds(child)
        span += high - low
        child_bits = _bits(child)
        work += child_work + results * child_results * (_BITS_PER_WORK + bits * child_bits) // _BITS_PER_WORK
        bits += child_bits
        results *= child_results
        if isinstance(node, Sum):
            results = min(results, span + 1)
        work += 12 * results
    return results, work


def _bits(node: Node) -> int:
    """About how long the weights of a node's results are."""
    if isinstance(node, int):
        return 0
    if isinstance(node, Pool):
        return node.count * (node.sides - 1).bit_length()
    return sum(map(_bits, [term for _, term in node.terms] if isinstance(node, Sum) else node.factors))


def _sample(node: Node, dice: RandomDice) -> int:
    if isinstance(node, int):
        return node
    if isinstance(node, Pool):
        return sum(sorted(dice.roll(node.count, node.sides, ""), reverse=node.highest)[: node.keep])
    if isinstance(node, Sum):
        return sum(sign * _sample(term, dice) for sign, term in node.terms)
    return math.prod(_sample(factor, dice) for factor in node.factors)
