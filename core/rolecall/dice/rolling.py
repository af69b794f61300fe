"""Rolls an expression, keeping every face."""

import math
from itertools import pairwise

from msgspec import Struct

from rolecall.dice.notation import parse
from rolecall.dice.sources import Dice
from rolecall.dice.tree import OPERATIONS, Call, DiceTerm, Node, Product, Sum, call_in_words, is_function
from rolecall.figures import Contribution
from rolecall.structs import replace


class Die(Struct, frozen=True, array_like=True):
    sides: int
    face: int
    kept: bool = True


class Roll(Struct, frozen=True, omit_defaults=True):
    """Dice as they fell. `working` is the arithmetic in words, and `parts` are the modifiers."""

    label: str
    dice: tuple[Die, ...]
    total: int
    working: str = ""
    parts: tuple[Contribution, ...] = ()


class Result(Struct, frozen=True):
    """Rolls made outside a fight, and what came of them."""

    title: str
    rolls: tuple[Roll, ...]
    verdict: str = ""


def roll_pool(pool: DiceTerm, dice: Dice, why: str) -> tuple[Die, ...]:
    faces = dice.roll(pool.count, pool.sides, why)
    if pool.keep == pool.count:
        return tuple([Die(pool.sides, face) for face in faces])
    kept = set(sorted(range(pool.count), key=faces.__getitem__, reverse=pool.highest)[: pool.keep])
    return tuple([Die(pool.sides, face, place in kept) for place, face in enumerate(faces)])


def roll(text: str, dice: Dice, label: str = "") -> Roll:
    expression = parse(text)
    label = label or expression.comment or expression.text
    fallen: list[Die] = []

    def visit(node: Node, bracketed: bool) -> tuple[int, str]:
        if isinstance(node, int):
            return node, str(node)
        if isinstance(node, DiceTerm):
            thrown = roll_pool(node, dice, label)
            fallen.extend(thrown)
            faces = ", ".join([str(die.face) if die.kept else f"({die.face})" for die in thrown])
            return sum([node.worth(die.face) for die in thrown if die.kept]), f"{node} [{faces}]"
        if isinstance(node, Product):
            factors = [visit(factor, True) for factor in node.factors]
            return math.prod(value for value, _ in factors), " × ".join(words for _, words in factors)
        return call(node) if isinstance(node, Call) else add(node, bracketed)

    def call(node: Call) -> tuple[int, str]:
        starts, arguments = [], []
        for each in node.arguments:
            starts.append(len(fallen))
            arguments.append(visit(each, not is_function(node)))
        values = [value for value, _ in arguments]
        total = int(OPERATIONS[node.function](*values))
        for place, (start, end) in enumerate(pairwise([*starts, len(fallen)])):
            if node.function in ("max", "min") and place != values.index(total):
                fallen[start:end] = [replace(die, kept=False) for die in fallen[start:end]]
        return total, call_in_words(node.function, [words for _, words in arguments], False)

    def add(node: Sum, bracketed: bool) -> tuple[int, str]:
        total, working = 0, ""
        for sign, term in node.terms:
            value, words = visit(term, True)
            total += sign * value
            if working:
                working += " + " if sign > 0 else " − "
            elif sign < 0:
                working = "−"
            working += words
        return total, f"({working})" if bracketed else working

    total, working = visit(expression.root, False)
    return Roll(label, tuple(fallen), total, working)
