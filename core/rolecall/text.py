"""Small helpers for users' text and for the sentences that we build."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")
# Letters that people type without their stroke, and that Unicode does not decompose.
_PLAIN = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "\u0131": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | {"’": "'", "‘": "'", "–": "-", "−": "-"}
)
NUMBER_WORDS = (
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
)
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff]")


def fold(text: str) -> str:
    """Returns text in the form used to compare and search it: no case, accents or extra spaces."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text)
        text = "".join(c for c in letters if not unicodedata.combining(c)).casefold().translate(_PLAIN)
    return " ".join(text.lower().split())


def other_spelling(folded: str) -> str:
    """Returns "armour" for "armor", and the reverse. Other text comes back unchanged, or as no real word."""
    return re.sub(r"(?<=\w\w)o(u?)r", lambda found: "or" if found[1] else "our", folded)


def search_words(query: str) -> list[tuple[str, ...]]:
    """Returns the folded spellings of each word of a query, the typed one first, without its punctuation.

    "armor" is also "armour", and "k9" is also "k-9".
    """
    found = []
    for typed in fold(query).split():
        word = re.sub(r"^[^\w#+]+|[^\w%+]+$", "", typed) or typed
        others = (
            other_spelling(word),
            re.sub(r"(?<=[a-z])(?=[0-9])", "-", word),
            re.sub(r"\W", "", word) or word,
        )
        found.append(tuple(dict.fromkeys((word, *others))))
    return found


def having(spellings: Sequence[str], things: Iterable[T], text: Callable[[T], str]) -> list[T]:
    """Returns the things whose folded text has one of a word's spellings."""
    if len(spellings) == 1:
        return [each for each in things if spellings[0] in text(each)]
    search = re.compile("|".join(map(re.escape, spellings))).search
    return [each for each in things if search(text(each))]


def matches(query: str, folded_text: str) -> bool:
    """Returns whether every word of the query occurs in `folded_text`."""
    return all(any(each in folded_text for each in spellings) for spellings in search_words(query))


def natural_sort_key(text: str) -> str:
    """Returns a sort key that puts "Thug 2" before "Thug 10"."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), fold(text))


def printable(text: str) -> str:
    """Returns the text without the control codes and broken characters that a paste can carry."""
    return text if text.isprintable() else _UNPRINTABLE.sub("", text)


def one_line(text: str) -> str:
    """Returns printable text with each run of spaces and line breaks reduced to one space."""
    return " ".join(printable(text).split())


def unused_name(name: str, taken: Iterable[str]) -> str:
    """Returns `name`, with a number after it if it is among `taken`."""
    return unused_name_among(name, set(map(fold, taken)))


def unused_name_among(name: str, folded: Container[str]) -> str:
    """Does the same as `unused_name`, for taken names that are already folded."""
    candidate, number = name, 1
    while fold(candidate) in folded:
        number += 1
        candidate = f"{name} {number}"
    return candidate


def signed(number: int) -> str:
    """Returns the number with its sign, such as "+2" or "−1"."""
    return f"+{number}" if number >= 0 else f"−{-number}"


def counted(number: int, singular: str, plural: str = "") -> str:
    """Returns the number and a noun that agrees with it, such as "1 foe" or "3 foes"."""
    return f"{number} {singular if number == 1 else plural or singular + 's'}"


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    """Joins words as in a sentence: "a, b and c", or "a, b or c"."""
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def percent(chance: float) -> str:
    """Formats a chance as a percentage, never rounding a possible one to 0% or an uncertain one to 100%."""
    if 0 < chance <= 0.005:
        return "<1%"
    if 0.995 <= chance < 1 - 1e-12:
        return ">99%"
    return f"{max(0.0, chance):.0%}"


def clauses(*phrases: object) -> str:
    """Joins the phrases with commas, leaving out any that is empty, False or None."""
    return ", ".join(str(each) for each in phrases if each)
