"""The odds of a dice expression. This is the only module that knows icepool, and it never rolls with it."""

import math
from collections import Counter
from functools import lru_cache, reduce
from typing import Any

from msgspec import Struct

from rolecall.dice.notation import parse
from rolecall.dice.sources import RandomDice
from rolecall.dice.tree import OPERATIONS, Call, DiceTerm, Node, Product, Sum, bounds, children, total_of

# Work is counted in pairs of outcomes combined, so that the same roll is exact on every machine.
# This much work takes about a second, and exact odds are allowed two.
_WORK_LIMIT = 1_200_000
# Large weights are slow to multiply. The extra work is the product of their bit lengths divided by this.
_BITS_PER_WORK = 400_000
_ESTIMATE_WORK = 2_000_000
_MAX_SAMPLES = 100_000


class Odds(Struct, frozen=True):
    """The distribution of a roll's results.

    `samples` is the number of rolls behind an estimate, or 0 for exact odds. `lowest` and `highest` are exact
    either way.
    """

    lowest: int
    highest: int
    mean: float
    distribution: dict[int, float]
    samples: int = 0


@lru_cache(maxsize=256)
def odds(text: str) -> Odds:
    """Returns the odds of dice notation, estimated by sampling where exact odds would be too slow."""
    expression = parse(text)
    samples = 0
    if _cost(expression.root)[1] <= _WORK_LIMIT:
        weights = dict(_exact(expression.root).items())
    else:
        effort = expression.dice + len(expression.text)
        samples = min(_MAX_SAMPLES, _ESTIMATE_WORK // effort)
        dice = RandomDice(seed=0)
        weights = Counter(total_of(expression.root, dice.roll) for _ in range(samples))
    total = sum(weights.values())
    mean = sum(result * weight for result, weight in weights.items()) / total
    distribution = {result: weights[result] / total for result in sorted(weights)}
    low, high = bounds(expression.root) if samples else (min(weights), max(weights))
    return Odds(low, high, mean, distribution, samples)


def _exact(node: Node) -> Any:
    """Returns the node as an icepool die."""
    import icepool  # on first use, to keep start-up fast

    if isinstance(node, int):
        return icepool.Die([node])
    if isinstance(node, DiceTerm):
        die: Any = icepool.d(node.sides)
        if node.success and node.keep < node.count:
            pool = die.pool(node.count)
            kept = pool.highest(node.keep) if node.highest else pool.lowest(node.keep)
            return kept.keep_outcomes({face for face in die.outcomes() if node.worth(face)}).size()
        if node.keep < node.count:
            return (die.highest if node.highest else die.lowest)(node.count, node.keep)
        die = die.map(lambda face: node.worth(face)) if node.success else die
        return sum((die for _ in range(node.count - 1)), die)
    if isinstance(node, Sum):
        return sum(_exact(term) if sign > 0 else -_exact(term) for sign, term in node.terms)
    if isinstance(node, Product):
        return math.prod(_exact(factor) for factor in node.factors)
    first, *others = map(_exact, node.arguments)

    def combined(*dice: Any) -> Any:
        return icepool.map(lambda *numbers: int(OPERATIONS[node.function](*numbers)), *dice, star=False)

    return (
        combined(first, *others)
        if len(others) < 2 or node.function == "if"
        else reduce(combined, others, first)
    )


def _cost(node: Node) -> tuple[int, int]:
    """Returns an upper bound on the node's number of results, and the work of finding their exact odds."""
    if isinstance(node, int):
        return 1, 0
    if isinstance(node, DiceTerm):
        results = node.keep * (node.sides - 1) + 1
        if node.keep == node.count:
            return results, (node.count - 1) * results * (node.sides + 8) // 2
        if node.keep == 1:
            return results, node.sides * node.count
        return results, node.sides * node.count * node.keep * (results + node.count) // 2
    results, work, span, bits = 1, 0, 0, 0
    for child in children(node):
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
    if isinstance(node, Call):
        low, high = bounds(node)
        return min(results, high - low + 1), work
    return results, work


def _bits(node: Node) -> int:
    """Returns roughly how many bits the integer weights of the node's results take."""
    if isinstance(node, int):
        return 0
    if isinstance(node, DiceTerm):
        return node.count * (node.sides - 1).bit_length()
    return sum(map(_bits, children(node)))
