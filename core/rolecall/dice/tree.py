"""A roll as a tree: its parts, its range, its total, and its notation."""

import math
import operator
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from rolecall.errors import RolecallError

MAX_RESULT = 10**15

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
# What each function and operator makes of its arguments. True is 1, and anything but 0 counts as true.
OPERATIONS: dict[str, Callable[..., int]] = {
    **COMPARISONS,
    "/": lambda number, divisor: number // divisor if divisor else 0,
    "and": lambda *numbers: all(numbers),
    "or": lambda *numbers: any(numbers),
    "not": operator.not_,
    "max": max,
    "min": min,
    "if": lambda condition, yes, no: yes if condition else no,
}
FUNCTIONS = ("max", "min", "if")  # the operations that are written before their arguments


class DiceError(RolecallError):
    """The text is not a roll that we can make."""


class DiceTerm(Struct, frozen=True):
    """`count` dice, of which the `keep` highest (or lowest) are summed.

    With `success`, a comparison and a number, the dice that meet it are counted instead.
    """

    count: int
    sides: int
    keep: int
    highest: bool = True
    success: tuple[str, int] | None = None

    def __str__(self) -> str:
        kept = f"k{'h' if self.highest else 'l'}{self.keep}" if self.keep < self.count else ""
        dice = f"{self.count if self.count > 1 else ''}d{self.sides}{kept}"
        return f"count({dice} {self.success[0]} {self.success[1]})" if self.success else dice

    def worth(self, face: int) -> int:
        """Returns what a die that is kept adds to the total."""
        return int(COMPARISONS[self.success[0]](face, self.success[1])) if self.success else face


class Sum(Struct, frozen=True):
    """Terms that are added or subtracted."""

    terms: "tuple[tuple[int, Node], ...]"  # each with its sign, 1 or -1


class Product(Struct, frozen=True):
    """Factors that are multiplied."""

    factors: "tuple[Node, ...]"


class Call(Struct, frozen=True):
    """One of OPERATIONS, and its arguments. A formula has other calls too, and a name is one with none."""

    function: str
    arguments: "tuple[Node, ...]" = ()


Node = int | DiceTerm | Sum | Product | Call


def children(node: Node) -> Sequence[Node]:
    if isinstance(node, Sum):
        return [term for _, term in node.terms]
    return node.factors if isinstance(node, Product) else node.arguments if isinstance(node, Call) else ()


def walk(node: Node) -> Iterator[Node]:
    """Yields a node and all that is in it, with the dice in the order in which they are rolled."""
    yield node
    for child in children(node):
        yield from walk(child)


def bounds(node: Node) -> tuple[int, int]:
    """Returns the lowest and highest possible results. Those of a comparison or a division may be wider."""
    if isinstance(node, int):
        return node, node
    if isinstance(node, DiceTerm):
        return (0, node.keep) if node.success else (node.keep, node.keep * node.sides)
    if isinstance(node, Sum):
        spans = [sorted(sign * end for end in bounds(term)) for sign, term in node.terms]
        return checked_range(sum(span[0] for span in spans), sum(span[1] for span in spans))
    if isinstance(node, Call):
        return _bounds_of_call(node.function, *zip(*map(bounds, node.arguments), strict=True))
    low = high = 1
    for factor in node.factors:
        corners = [a * b for b in bounds(factor) for a in (low, high)]
        low, high = checked_range(min(corners), max(corners))
    return low, high


def _bounds_of_call(function: str, lows: Sequence[int], highs: Sequence[int]) -> tuple[int, int]:
    if function in ("max", "min"):
        return OPERATIONS[function](lows), OPERATIONS[function](highs)
    if function == "if":
        return min(lows[1:]), max(highs[1:])
    if function == "/":
        divisors = [each for each in (lows[1], -1, 0, 1, highs[1]) if lows[1] <= each <= highs[1]]
        corners = [OPERATIONS["/"](number, each) for number in (lows[0], highs[0]) for each in divisors]
        return min(corners), max(corners)
    return 0, 1


def checked_range(low: int, high: int) -> tuple[int, int]:
    if max(-low, high) > MAX_RESULT:
        raise DiceError(f"A result can be at most {MAX_RESULT:,}.")
    return low, high


def total_of(node: Node, throw: Callable[[int, int, str], Sequence[int]], why: str = "") -> int:
    """Returns a roll's total. `throw` is the `roll` of some dice. Both sides of an "if" are rolled."""
    if isinstance(node, int):
        return node
    if isinstance(node, DiceTerm):
        kept = sorted(throw(node.count, node.sides, why), reverse=node.highest)[: node.keep]
        return sum(map(node.worth, kept) if node.success else kept)
    if isinstance(node, Sum):
        return sum([sign * total_of(term, throw, why) for sign, term in node.terms])
    totals = [total_of(each, throw, why) for each in children(node)]
    return math.prod(totals) if isinstance(node, Product) else int(OPERATIONS[node.function](*totals))


def call_in_words(function: str, arguments: Sequence[str], bracketed: bool) -> str:
    """Returns a call as it is written, given its arguments as they are."""
    if function in FUNCTIONS or function not in OPERATIONS:
        return f"{function}({', '.join(arguments)})" if arguments else function
    if function == "/":
        return f"floor({' / '.join(arguments)})"
    words = f"not {arguments[0]}" if function == "not" else f" {function} ".join(arguments)
    return f"if({words}, 1, 0)" if bracketed else words


def is_function(node: Call) -> bool:
    """Whether a call has brackets of its own round each argument."""
    return node.function in FUNCTIONS or node.function not in OPERATIONS


def written(node: Node, bracketed: bool = False, in_function: bool = False) -> str:
    """Returns a roll as notation that reads back as the same roll."""
    if isinstance(node, int | DiceTerm):
        return str(node)
    if isinstance(node, Call):
        arguments = [written(each, not is_function(node), is_function(node)) for each in node.arguments]
        return call_in_words(node.function, arguments, not in_function)
    if isinstance(node, Product):
        words = " * ".join(written(each, True) for each in node.factors)
    else:
        words = " ".join(f"{'+' if sign > 0 else '-'} {written(term, True)}" for sign, term in node.terms)
        words = words[2:] if words[0] == "+" else f"-{words[2:]}"
    return f"({words})" if bracketed else words
