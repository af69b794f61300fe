"""Reads dice notation. The whole text is understood, or it is refused with the reason."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct

from rolecall.dice.tree import (
    COMPARISONS,
    Call,
    DiceError,
    DiceTerm,
    Node,
    Product,
    Sum,
    bounds,
    checked_range,
)
from rolecall.structs import replace
from rolecall.text import counted, one_line

MAX_DICE = 1_000
MAX_SIDES = 1_000
MAX_DEPTH = 32
MAX_LENGTH = 10_000


class Expression(Struct, frozen=True):
    """A parsed roll: its tree, its tidied text, the comment after any #, and how many dice it throws."""

    root: Node
    text: str
    comment: str
    dice: int


_SYMBOLS = str.maketrans(
    dict.fromkeys("−–—\u2010\u2011", "-")
    | {"×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!="}
    | dict.fromkeys("\u200b\ufeff")
)
_COMMAND = re.compile(r"^/(?:roll|r)(?![a-ce-z])\s*", re.IGNORECASE)
_KEEP = r"(?: (?P<mode>kh|kl|dh|dl|k) (?P<some>[0-9]*) )?"
DICE_OR_NUMBER = re.compile(
    rf"\s*(?: (?P<count>[0-9]*) d (?P<sides>[0-9]+|%) {_KEEP} | (?P<number>[0-9]+) )",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
_SYMBOL = re.compile(r"\s*([<>!]=|[-+*/(),<>=]|(?:and|or|not)\b)", re.IGNORECASE)
_FUNCTION = re.compile(r"\s*(max|min|if|floor|count) ?\(", re.IGNORECASE)
_ARGUMENTS = {"max": (2, 100), "min": (2, 100), "if": (3, 3), "floor": (1, 1), "count": (1, 1)}
_EXAMPLES = {
    "max": "max(d6, d8)",
    "min": "min(d6, 3)",
    "if": "if(d20 > 10, d8, 0)",
    "floor": "floor(d6 / 2)",
    "count": "count(4d6 >= 5)",
}


def tidied(text: str) -> str:
    """Returns notation with plain signs and single spaces."""
    # Full-width forms read as plain ones. A raised or circled digit does not: "2²" is not 22.
    wide = (unicodedata.normalize("NFKC", c) if "\uff01" <= c <= "\uff5e" else c for c in text)
    return " ".join("".join(wide).translate(_SYMBOLS).split())


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    """Parses notation such as "4d6kh3 + 2", or raises DiceError with the reason."""
    if len(text) > MAX_LENGTH:
        raise DiceError(f"A roll can be at most {MAX_LENGTH:,} characters long.")
    body, _, comment = text.partition("#")
    if not (body := _COMMAND.sub("", tidied(body))):
        raise DiceError("There is nothing to roll. Try something like 3d6 + 2.")
    parser = NotationParser(body)
    root = parser.whole()
    bounds(root)
    return Expression(root, body, one_line(comment), parser.dice)


def quoted(text: str) -> str:
    shown = "".join(c if c.isprintable() else "\ufffd" for c in text[:30])
    return f"“{shown}{'…' if len(text) > 30 else ''}”"


def _number(digits: str) -> int:
    # Anything longer is past every limit, and Python refuses to convert very long numbers.
    return int(digits.lstrip("0")[:17] or "0")


def pool(count: int, sides: int, mode: str, some: int, name: str) -> DiceTerm:
    """Returns some dice, of which `mode`, such as "kh", keeps or drops `some`. An error calls them `name`."""
    if count == 0:
        raise DiceError(f"{name} rolls no dice.")
    if sides == 0:
        raise DiceError(f"{name} has no sides: a die needs at least one.")
    if sides > MAX_SIDES:
        raise DiceError(f"A die can have at most {MAX_SIDES:,} sides.")
    if not mode:
        return DiceTerm(count, sides, count)
    keep = some if mode[0] == "k" else count - some
    if keep < 1:
        raise DiceError(f"{name} keeps no dice.")
    if keep > count:
        raise DiceError(f"{name} keeps more dice than it rolls.")
    return DiceTerm(count, sides, keep, highest=mode in ("k", "kh", "dl"))


def counting(comparison: Node) -> DiceTerm:
    """Returns the dice that `count` makes of its argument."""
    match comparison:
        case Call(function, (DiceTerm(success=None) as dice, int(number))) if function in COMPARISONS:
            return replace(dice, success=(function, number))
    raise DiceError(f"count takes some dice, a comparison and a number, as in {_EXAMPLES['count']}.")


class NotationParser:
    """A recursive-descent parser for one expression. `dice` counts the dice read so far.

    Division, comparisons and logic are read only inside a function. Outside one, other rollers give
    "2d6/2" and "4d6>4" meanings of their own.
    """

    noun = "roll"
    advice = " Put a # before a comment."

    def __init__(self, text: str) -> None:
        self.text, self.position = text, 0
        self.dice = 0
        self.reads_everything = False

    @property
    def rest(self) -> str:
        return self.text[self.position :].strip()

    def whole(self) -> Node:
        root = self.expression(0)
        if self.rest.startswith(")"):
            raise DiceError("There is a “)” with no “(” before it.")
        if self.rest:
            raise DiceError(f"Can't read {quoted(self.rest)} in this {self.noun}.{self.advice}")
        return root

    def expression(self, depth: int) -> Node:
        if depth > MAX_DEPTH:
            raise DiceError(f"Brackets can be at most {MAX_DEPTH} levels deep.")
        if not self.reads_everything:
            return self._sum(depth)
        return self._joined("or", lambda: self._joined("and", lambda: self._comparison(depth)))

    def _joined(self, word: str, part: Callable[[], Node]) -> Node:
        parts = [part()]
        while self.take(word):
            parts.append(part())
        return parts[0] if len(parts) == 1 else Call(word, tuple(parts))

    def _comparison(self, depth: int) -> Node:
        is_denied = self.take("not")
        found = self._sum(depth)
        if comparison := self.take(*COMPARISONS):
            found = Call(comparison, (found, self._sum(depth)))
        return Call("not", (found,)) if is_denied else found

    def _sum(self, depth: int) -> Node:
        terms = [(self._sign(), self._product(depth))]
        while symbol := self.take("+", "-"):
            terms.append(((-1 if symbol == "-" else 1) * self._sign(), self._product(depth)))
        return terms[0][1] if len(terms) == 1 and terms[0][0] == 1 else Sum(tuple(terms))

    def _sign(self) -> int:
        sign = 1
        while symbol := self.take("+", "-"):
            sign *= -1 if symbol == "-" else 1
        return sign

    def _product(self, depth: int) -> Node:
        def so_far() -> Node:
            return factors[0] if len(factors) == 1 else Product(tuple(factors))

        factors = [self.atom(depth)]
        while symbol := self.take("*", *(["/"] if self.reads_everything else [])):
            sign, factor = self._sign(), self.atom(depth)
            factor = factor if sign == 1 else Sum(((-1, factor),))
            if symbol == "*":
                factors.append(factor)
            elif (depth := depth + 1) > MAX_DEPTH:
                raise DiceError(f"A {self.noun} can divide at most {MAX_DEPTH} times running.")
            else:
                factors = [Call("/", (so_far(), factor))]
        return so_far()

    def atom(self, depth: int) -> Node:
        if self.take("("):
            return self.closed(self.expression(depth + 1))
        if function := _FUNCTION.match(self.text, self.position):
            self.position = function.end()
            return self._function(function[1].lower(), self.arguments(depth))
        if (token := DICE_OR_NUMBER.match(self.text, self.position)) is None:
            if not self.rest:
                raise DiceError(f"The {self.noun} ends too soon: a number or dice should come next.")
            raise DiceError(f"Expected a number or dice such as 2d6, but found {quoted(self.rest)}.")
        self.position = token.end()
        if token["number"]:
            return checked_range(0, _number(token["number"]))[1]
        self.dice += (count := _number(token["count"] or "1"))
        if self.dice > MAX_DICE:
            raise DiceError(f"A roll can have at most {MAX_DICE:,} dice.")
        return pool(count, *self.sides_and_keep(token), quoted(token[0].strip()))

    def sides_and_keep(self, token: re.Match[str]) -> tuple[int, str, int]:
        sides = 100 if token["sides"] == "%" else _number(token["sides"])
        return sides, (token["mode"] or "").lower(), _number(token["some"] or "1")

    def closed(self, inner: Node) -> Node:
        """Consumes the ")" after `inner`, and returns that."""
        if not self.take(")"):
            found = f"Can't read {quoted(self.rest)} in this {self.noun}."
            raise DiceError(found if self.rest else "A “(” is never closed.")
        return inner

    def arguments(self, depth: int) -> tuple[Node, ...]:
        """Reads what follows a function's "(", up to and with its ")"."""
        before, self.reads_everything = self.reads_everything, True
        found = [self.expression(depth + 1)]
        while self.take(","):
            found.append(self.expression(depth + 1))
        self.closed(found[-1])
        self.reads_everything = before
        return tuple(found)

    def _function(self, name: str, arguments: tuple[Node, ...]) -> Node:
        least, most = _ARGUMENTS[name]
        if not least <= len(arguments) <= most:
            wanted = counted(least, "part") if least == most else f"{least} to {most} parts"
            raise DiceError(f"{name} takes {wanted}, as in {_EXAMPLES[name]}.")
        if name == "count":
            return self.count(arguments[0])
        return arguments[0] if name == "floor" else Call(name, arguments)

    def count(self, comparison: Node) -> Node:
        return counting(comparison)

    def take(self, *symbols: str) -> str:
        """Consumes and returns the next token if it is one of `symbols`, and otherwise returns ""."""
        token = _SYMBOL.match(self.text, self.position)
        if token is None or token[1].lower() not in symbols:
            return ""
        self.position = token.end()
        return token[1].lower()
