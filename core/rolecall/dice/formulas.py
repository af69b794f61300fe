"""Formulas: dice notation with names and charts. Given its names' values, a formula is a plain roll."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache

from rolecall.dice.notation import DICE_OR_NUMBER, NotationParser, counting, parse, pool, quoted, tidied
from rolecall.dice.tree import (
    COMPARISONS,
    FUNCTIONS,
    OPERATIONS,
    Call,
    DiceError,
    DiceTerm,
    Node,
    Product,
    Sum,
    bounds,
    walk,
    written,
)
from rolecall.figures import Contribution, Figure
from rolecall.text import fold

MAX_FORMULA = 1_000  # characters
MAX_FACES = 1_000  # on all of a formula's dice together, so that its odds are quick to find
MAX_VALUE = 999_999_999
_MOST_KEPT = 4_096  # results of one formula

Chart = tuple[tuple[int, int], ...]  # each step's lowest key and its value, in rising order
BEST = "best"  # the function that keeps only the best of the dice that are added up in its argument
_DICE = "dice "  # the start of a call for dice whose count or sides are worked out, and then what is kept
_WORD = re.compile(r"\s*(?!(?:and|or|not|d[0-9]+(?:[kd][hl]?[0-9]*)?)\b|d%|d\()([^\W\d_][\w'’]*)", re.I)
_SIDES = re.compile(r"\s*([0-9]{0,4})d\(", re.IGNORECASE)


@lru_cache(maxsize=8192)
def name_key(text: str) -> str:
    """Returns the form in which names are compared: "Hand-to-hand" and "hand to hand" are one name."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"'s\b", "", fold(text))))


class _FormulaParser(NotationParser):
    """Also reads names, `Level d8`, `d(Size)` and `chart(STR)`. `spelled` has each name as it was typed."""

    noun, advice = "formula", ""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.reads_everything = True
        self.spelled: dict[str, str] = {}

    def atom(self, depth: int) -> Node:
        if sides := _SIDES.match(self.text, self.position):
            return self._with_sides(int(sides[1] or 1), sides, depth)
        start = self.position
        found = self._name(depth) or super().atom(depth)
        if isinstance(found, int | DiceTerm) and self.text[start:].lstrip()[0] != "(":
            return found
        if sides := _SIDES.match(self.text, self.position):
            return found if sides[1] else self._with_sides(found, sides, depth)
        token = DICE_OR_NUMBER.match(self.text, self.position)
        if token is None or token["number"] or token["count"]:
            return found
        self.position = token.end()
        size, mode, some = self.sides_and_keep(token)
        return Call(_DICE + mode, (found, size, some))

    def _with_sides(self, count: Node, opening: re.Match[str], depth: int) -> Node:
        self.position = opening.end()
        return Call(_DICE, (count, self.closed(self.expression(depth + 1)), 0))

    def _name(self, depth: int) -> Node | None:
        start, words = self.position, []
        while word := _WORD.match(self.text, self.position):
            words.append(word[1])
            self.position = word.end()
        key = name_key(" ".join(words))
        is_call = self.text[self.position :].lstrip().startswith("(")
        if not key or (is_call and key in (*FUNCTIONS, "floor", "count")):
            self.position = start
            return None
        self.spelled[key] = " ".join(words)
        if not self.take("("):
            return Call(key)
        if len(arguments := self.arguments(depth)) > 1:
            raise DiceError(f"{quoted(self.spelled[key])} is not max, min or if, so it takes one part.")
        return Call(key, arguments)

    def count(self, comparison: Node) -> Node:
        if not (isinstance(comparison, Call) and comparison.function in COMPARISONS):
            return counting(comparison)
        return Call("count", (comparison,))


class Formula:
    """A parsed formula. `names` are the keys of the names in it, and `calls` those of its charts."""

    def __init__(self, root: Node, spelled: Mapping[str, str], charts: Mapping[str, Chart]) -> None:
        self.root, self.spelled, self._charts = root, spelled, charts
        calls = [each for each in walk(root) if isinstance(each, Call)]
        self.names = tuple(dict.fromkeys(each.function for each in calls if not each.arguments))
        own = (*OPERATIONS, "count", BEST)
        functions = [each.function for each in calls if each.arguments]
        self.calls = [each for each in functions if each not in own and not each.startswith(_DICE)]
        self.has_dice = any(isinstance(each, DiceTerm) for each in walk(root)) or any(
            each.startswith(_DICE) for each in functions
        )
        self._kept: dict[tuple[Node, ...], int | str] = {}
        _check_size(root)

    @classmethod
    def read(cls, text: str, charts: Mapping[str, Chart]) -> "Formula":
        """Parses a formula, or raises DiceError with the reason."""
        if len(text) > MAX_FORMULA:
            raise DiceError(f"A formula can be at most {MAX_FORMULA:,} characters long.")
        if not (body := tidied(text).replace("==", "=")):
            raise DiceError("The formula is empty. Try something like STR + 2.")
        parser = _FormulaParser(body)
        return cls(parser.whole(), parser.spelled, charts)

    def part(self, node: Node) -> "Formula":
        """Returns a part of this formula as one of its own."""
        return Formula(node, self.spelled, self._charts)

    def result(self, values: tuple[Node, ...]) -> int | str:
        """Returns a number, or else the notation of what is left to roll. `values` are those of `names`."""
        try:
            return self._kept[values]
        except KeyError:
            if len(self._kept) >= _MOST_KEPT:
                self._kept.clear()
        node = self.bound(self.root, dict(zip(self.names, values, strict=True)))
        _check_size(node)
        found = self._kept[values] = node if isinstance(node, int) else parse(written(node)).text
        return found

    def bound(self, node: Node, values: Mapping[str, Node]) -> Node:
        """Returns a part of the formula with its names filled in, and all but its dice worked out."""
        if isinstance(node, int | DiceTerm):
            return node
        if isinstance(node, Sum):
            return _summed([(sign, self.bound(term, values)) for sign, term in node.terms])
        if isinstance(node, Product):
            factors = [self.bound(each, values) for each in node.factors]
            number = _limited(math.prod(each for each in factors if isinstance(each, int)))
            dice = [each for each in factors if not isinstance(each, int)]
            kept = dice if number == 1 else [*dice, number]
            return number if not (number and dice) else kept[0] if len(kept) == 1 else Product(tuple(kept))
        if not node.arguments:
            return values[node.function]
        if node.function == "if" and isinstance(holds := self.bound(node.arguments[0], values), int):
            return self.bound(node.arguments[1 if holds else 2], values)
        if node.function == "count" and isinstance(inner := node.arguments[0], Call):
            pool_of_dice, goal = (self.bound(each, values) for each in inner.arguments)
            return counting(Call(inner.function, (pool_of_dice, goal))) if pool_of_dice else 0
        first = holds if node.function == "if" else self.bound(node.arguments[0], values)
        return self._called(
            node.function, [first, *(self.bound(each, values) for each in node.arguments[1:])]
        )

    def _called(self, function: str, arguments: list[Node]) -> Node:
        numbers = [each for each in arguments if isinstance(each, int)]
        if function == BEST:
            return _best(arguments[0])
        if function in OPERATIONS:
            if len(numbers) == len(arguments):
                return int(OPERATIONS[function](*numbers))
            if function in ("max", "min"):
                arguments = _that_can_count(function, arguments)
            return (
                arguments[0]
                if len(arguments) == 1 and function != "not"
                else Call(function, tuple(arguments))
            )
        if len(numbers) < len(arguments):
            what = "The number and size of dice" if function.startswith(_DICE) else "What a chart looks up"
            advice = "Roll it first, as a score or with a change such as “roll 3d6”, and name that here."
            raise DiceError(f"{what} can't itself be rolled. {advice}")
        if function.startswith(_DICE):
            count, sides, some = numbers
            mode = function.removeprefix(_DICE)
            return pool(count, sides, mode, min(some, count), "That roll") if min(count, sides) > 0 else 0
        chart = self._charts[function]
        return next((value for key, value in reversed(chart) if key <= numbers[0]), chart[0][1])

    def terms(self, node: Node, values: Mapping[str, Node], sign: int = 1) -> Iterator[tuple[int, Node]]:
        """Yields each term that is added up in a part of the formula, with its sign.

        Where the condition of an "if" needs no roll, its terms are those of the side that counts.
        """
        if isinstance(node, Sum):
            for own, term in node.terms:
                yield from self.terms(term, values, sign * own)
        elif (
            isinstance(node, Call)
            and node.function == "if"
            and isinstance(holds := self.bound(node.arguments[0], values), int)
        ):
            yield from self.terms(node.arguments[1 if holds else 2], values, sign)
        else:
            yield sign, node

    def figure(self, values: Mapping[str, Node], parts_of: Callable[[str], Iterable[Contribution]]) -> Figure:
        """Returns the sum of all that is not rolled, with its working. `parts_of` explains a name."""

        def explained(node: Node) -> Figure:
            terms, figure = list(self.terms(node, values)), Figure()
            match terms:
                case [(1, Call("max" | "min" as limit, (first, second)) as whole)] if isinstance(
                    value := self.bound(whole, values), int
                ):
                    figure = explained(second if isinstance(first, int) else first)
                    words = "at least" if limit == "max" else "at most"
                    return figure if figure.value == value else figure.set_to(words, value)
            for sign, term in terms:
                if not isinstance(value := self.bound(term, values), int):
                    continue
                if isinstance(term, Call) and not term.arguments:
                    for part in parts_of(term.function):
                        figure = figure.plus(part.label, sign * part.amount)
                else:
                    figure = figure.plus("base" if isinstance(term, int) else self.words(term), sign * value)
            return figure

        return explained(self.root)

    def words(self, node: Node) -> str:
        """Returns a part of the formula with its names as they were typed."""

        def spelled(part: Node) -> Node:
            if isinstance(part, Sum):
                return Sum(tuple((sign, spelled(term)) for sign, term in part.terms))
            if isinstance(part, Product):
                return Product(tuple(map(spelled, part.factors)))
            if isinstance(part, Call):
                return Call(
                    self.spelled.get(part.function, part.function), tuple(map(spelled, part.arguments))
                )
            return part

        return written(spelled(node), in_function=True).replace(" * ", " × ")


def _limited(number: int) -> int:
    return max(-MAX_VALUE, min(number, MAX_VALUE))


def _check_size(node: Node) -> None:
    if sum(each.count * each.sides for each in walk(node) if isinstance(each, DiceTerm)) > MAX_FACES:
        raise DiceError(f"A formula's dice can have at most {MAX_FACES:,} sides in all.")


def _summed(terms: Iterable[tuple[int, Node]]) -> Node:
    """Returns the dice of a sum in their order, and then its numbers as one."""
    flat = [
        (sign * own, part)
        for sign, term in terms
        for own, part in (term.terms if isinstance(term, Sum) else [(1, term)])
    ]
    number = _limited(sum(sign * term for sign, term in flat if isinstance(term, int)))
    kept: list[tuple[int, Node]] = [(sign, term) for sign, term in flat if not isinstance(term, int)]
    if not kept:
        return number
    kept += [(1 if number > 0 else -1, abs(number))] if number else []
    return kept[0][1] if len(kept) == 1 and kept[0][0] == 1 else Sum(tuple(kept))


def _best(node: Node) -> Node:
    """Returns `d6 + d8 + 1` as `max(d6, d8) + 1`."""
    terms = node.terms if isinstance(node, Sum) else ()
    dice = tuple(term for sign, term in terms if sign > 0 and not isinstance(term, int))
    others = [(sign, term) for sign, term in terms if sign < 0 or isinstance(term, int)]
    return _summed([(1, Call("max", dice)), *others]) if len(dice) > 1 else node


def _that_can_count(function: str, arguments: list[Node]) -> list[Node]:
    """Returns the arguments of max or min without each number that the dice always match or beat."""
    dice = [bounds(each) for each in arguments if not isinstance(each, int)]
    if function == "max":
        return [each for each in arguments if not isinstance(each, int) or each > max(low for low, _ in dice)]
    return [each for each in arguments if not isinstance(each, int) or each < min(high for _, high in dice)]
