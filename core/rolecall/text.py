"""Small helpers for users' text and for the sentences that we build."""

import re
import unicodedata
from collections.abc import Container, Iterable

# Letters that people type without their stroke, and that Unicode does not decompose.
_PLAIN = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "\u0131": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | {"’": "'", "‘": "'", "–": "-", "−": "-"}
)
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff]")


def fold(text: str) -> str:
    """The form in which text is compared and searched: no case, accents or extra spaces."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text)
        text = "".join(c for c in letters if not unicodedata.combining(c)).casefold().translate(_PLAIN)
    return " ".join(text.lower().split())


def matches(query: str, folded_text: str) -> bool:
    return all(word in folded_text for word in fold(query).split())


def natural_sort_key(text: str) -> str:
    """A sort key that puts "Thug 2" before "Thug 10"."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), fold(text))


def printable(text: str) -> str:
    """Without the control codes and broken characters that a paste can carry."""
    return _UNPRINTABLE.sub("", text)


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def unused_name(name: str, taken: Iterable[str]) -> str:
    """`name`, with a number after it if it is among `taken`."""
    return unused_name_among(name, set(map(fold, taken)))


def unused_name_among(name: str, folded: Container[str]) -> str:
    candidate, number = name, 1
    while fold(candidate) in folded:
        number += 1
        candidate = f"{name} {number}"
    return candidate


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def listed(words: Iterable[str]) -> str:
    *first, last = list(words) or [""]
    return f"{', '.join(first)} and {last}" if first else last


def percent(chance: float) -> str:
    """Never rounds a possible thing to 0% or an uncertain one to 100%."""
    if 0 < chance <= 0.005:
        return "<1%"
    if 0.995 <= chance < 1 - 1e-12:
        return ">99%"
    return f"{chance:.0%}"
