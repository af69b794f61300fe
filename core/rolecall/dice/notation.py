"""Reads dice notation. The whole text is understood, or it is refused with the reason."""

import re
import unicodedata
from functools import lru_cache

from msgspec import Struct

from rolecall.errors import RolecallError
from rolecall.text import one_line

MAX_DICE = 1_000
MAX_SIDES = 1_000
MAX_DEPTH = 32
MAX_LENGTH = 10_000
MAX_RESULT = 10**15


class DiceError(RolecallError):
    """The text is not a roll that we can make."""


class DiceTerm(Struct, frozen=True):
    """`count` dice, of which the `keep` highest (or lowest) are summed."""

    count: int
    sides: int
    keep: int
    highest: bool = True

    def __str__(self) -> str:
        kept = f"k{'h' if self.highest else 'l'}{self.keep}" if self.keep < self.count else ""
        return f"{self.count if self.count > 1 else ''}d{self.sides}{kept}"


class Sum(Struct, frozen=True):
    """Terms that are added or subtracted."""

    terms: "tuple[tuple[int, Node], ...]"  # each with its sign, 1 or -1


class Product(Struct, frozen=True):
    """Factors that are multiplied."""

    factors: "tuple[Node, ...]"


Node = int | DiceTerm | Sum | Product


class Expression(Struct, frozen=True):
    """A parsed roll: its tree, its tidied text, the comment after any #, and how many dice it throws."""

    root: Node
    text: str
    comment: str
    dice: int


_SYMBOLS = str.maketrans(dict.fromkeys("−–—\u2010\u2011", "-") | {"×": "*"} | dict.fromkeys("\u200b\ufeff"))
_COMMAND = re.compile(r"^/(?:roll|r)(?![a-ce-z])\s*", re.IGNORECASE)
_TOKEN = re.compile(
    r"""\s*(?: (?P<count>[0-9]*) d (?P<sides>[0-9]+|%) (?: (?P<mode>kh|kl|dh|dl|k) (?P<some>[0-9]*) )?
             | (?P<number>[0-9]+) | (?P<symbol>[-+*()]) )""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    """Parses notation such as "4d6kh3 + 2", or raises DiceError with the reason."""
    if len(text) > MAX_LENGTH:
        raise DiceError(f"A roll can be at most {MAX_LENGTH:,} characters long.")
    body, _, comment = text.partition("#")
    # Full-width forms read as plain ones. A raised or circled digit does not: "2²" is not 22.
    wide = (unicodedata.normalize("NFKC", c) if "\uff01" <= c <= "\uff5e" else c for c in body)
    body = _COMMAND.sub("", " ".join("".join(wide).translate(_SYMBOLS).split()))
    if not body:
        raise DiceError("There is nothing to roll. Try something like 3d6 + 2.")
    parser = _Parser(body)
    root = parser.sum(0)
    if parser.rest:
        if parser.rest.startswith(")"):
            raise DiceError("There is a “)” with no “(” before it.")
        raise DiceError(f"Can't read {_quoted(parser.rest)} in this roll. Put a # before a comment.")
    bounds(root)
    return Expression(root, body, one_line(comment), parser.dice)


def bounds(node: Node) -> tuple[int, int]:
    """Returns the lowest and highest possible results."""
    if isinstance(node, int):
        return node, node
    if isinstance(node, DiceTerm):
        return node.keep, node.keep * node.sides
    if isinstance(node, Sum):
        spans = [sorted(sign * end for end in bounds(term)) for sign, term in node.terms]
        return _checked_range(sum(span[0] for span in spans), sum(span[1] for span in spans))
    low = high = 1
    for factor in node.factors:
        corners = [a * b for b in bounds(factor) for a in (low, high)]
        low, high = _checked_range(min(corners), max(corners))
    return low, high


def _checked_range(low: int, high: int) -> tuple[int, int]:
    if max(-low, high) > MAX_RESULT:
        raise DiceError(f"A result can be at most {MAX_RESULT:,}.")
    return low, high


def _quoted(text: str) -> str:
    shown = "".join(c if c.isprintable() else "\ufffd" for c in text[:30])
    return f"“{shown}{'…' if len(text) > 30 else ''}”"


def _number(digits: str) -> int:
    # Anything longer is past every limit, and Python refuses to convert very long numbers.
    return int(digits.lstrip("0")[:17] or "0")


class _Parser:
    """A recursive-descent parser for one expression. `dice` counts the dice read so far."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._position = 0
        self.dice = 0

    @property
    def rest(self) -> str:
        return self._text[self._position :].strip()

    def sum(self, depth: int) -> Node:
        terms = [(self._sign(), self._product(depth))]
        while symbol := self._take("+-"):
            terms.append(((-1 if symbol == "-" else 1) * self._sign(), self._product(depth)))
        return terms[0][1] if len(terms) == 1 and terms[0][0] == 1 else Sum(tuple(terms))

    def _sign(self) -> int:
        sign = 1
        while symbol := self._take("+-"):
            sign *= -1 if symbol == "-" else 1
        return sign

    def _product(self, depth: int) -> Node:
        factors = [self._atom(depth)]
        while self._take("*"):
            sign, factor = self._sign(), self._atom(depth)
            factors.append(factor if sign == 1 else Sum(((-1, factor),)))
        return factors[0] if len(factors) == 1 else Product(tuple(factors))

    def _atom(self, depth: int) -> Node:
        if self._take("("):
            if depth == MAX_DEPTH:
                raise DiceError(f"Brackets can be at most {MAX_DEPTH} levels deep.")
            inner = self.sum(depth + 1)
            if not self._take(")"):
                found = f"Can't read {_quoted(self.rest)} in this roll."
                raise DiceError(found if self.rest else "A “(” is never closed.")
            return inner
        token = _TOKEN.match(self._text, self._position)
        if token is None or token["symbol"]:
            if not self.rest:
                raise DiceError("The roll ends too soon: a number or dice should come next.")
            raise DiceError(f"Expected a number or dice such as 2d6, but found {_quoted(self.rest)}.")
        self._position = token.end()
        if token["number"]:
            return _checked_range(0, _number(token["number"]))[1]
        return self._pool(token)

    def _pool(self, token: re.Match[str]) -> DiceTerm:
        count = _number(token["count"] or "1")
        sides = 100 if token["sides"] == "%" else _number(token["sides"])
        name = _quoted(token[0].strip())
        self.dice += count
        if count == 0:
            raise DiceError(f"{name} rolls no dice.")
        if self.dice > MAX_DICE:
            raise DiceError(f"A roll can have at most {MAX_DICE:,} dice.")
        if sides == 0:
            raise DiceError(f"{name} has no sides: a die needs at least one.")
        if sides > MAX_SIDES:
            raise DiceError(f"A die can have at most {MAX_SIDES:,} sides.")
        if not token["mode"]:
            return DiceTerm(count, sides, count)
        mode, some = token["mode"].lower(), _number(token["some"] or "1")
        keep = some if mode[0] == "k" else count - some
        if keep < 1:
            raise DiceError(f"{name} keeps no dice.")
        if keep > count:
            raise DiceError(f"{name} keeps more dice than it rolls.")
        return DiceTerm(count, sides, keep, highest=mode in ("k", "kh", "dl"))

    def _take(self, symbols: str) -> str:
        """Consumes and returns the next token if it is one of `symbols`, and otherwise returns ""."""
        token = _TOKEN.match(self._text, self._position)
        if token is None or not token["symbol"] or token["symbol"] not in symbols:
            return ""
        self._position = token.end()
        return token["symbol"]
