"""Shows why a text matched a search: the words around the match, and which letters to mark."""

from collections.abc import Sequence
from itertools import accumulate

from rolecall.text import fold

_WORDS_BEFORE, _WORDS_IN_ALL, _MOST_LETTERS = 4, 24, 240


def snippet(text: str, words: Sequence[str]) -> str:
    """Returns one line of `text`, from just before the first of the `words`."""
    folded = fold(text)
    first = min((place for word in words if (place := folded.find(word)) >= 0), default=0)
    start = folded.count(" ", 0, first) - _WORDS_BEFORE
    start = start if start > 1 else 0
    rest = text.split(maxsplit=start + _WORDS_IN_ALL)[start:]
    shown = " ".join(rest[:_WORDS_IN_ALL])
    is_cut = len(rest) > _WORDS_IN_ALL or len(shown) > _MOST_LETTERS
    return ("…" if start else "") + shown[:_MOST_LETTERS] + ("…" if is_cut else "")


def marked(text: str, words: Sequence[str]) -> list[tuple[int, int]]:
    """Returns the start and end of each stretch of `text` that matches one of the folded `words`."""
    letters = [fold(letter) or (" " if letter.isspace() else "") for letter in text]
    folded = "".join(letters)
    is_marked = bytearray(len(folded) + 1)
    for word in words:
        place = folded.find(word)
        while place >= 0:
            is_marked[place : place + len(word)] = b"\1" * len(word)
            place = folded.find(word, place + len(word))
    spans: list[tuple[int, int]] = []
    for index, (end, letter) in enumerate(zip(accumulate(map(len, letters)), letters, strict=True)):
        follows = bool(spans) and spans[-1][1] == index
        # An accent that is typed apart folds to nothing, and goes with its letter.
        if any(is_marked[end - len(letter) : end]) if letter else follows:
            spans.append((spans.pop()[0] if follows else index, index + 1))
    return spans
