"""What is wrong with a game file, and on which line."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property

from msgspec import Struct

from rolecall.errors import RolecallError
from rolecall.text import counted

KeyPath = tuple[str | int, ...]  # the keys and places in lists that lead to a value
_MOST_PROBLEMS = 50
_KEY = r"""(?:[\w-]++|"[^"]*+"|'[^']*+')"""
_KEYS = rf"{_KEY}(?:\s*+\.\s*+{_KEY})*+"
_HEADER = re.compile(rf"\s*+(\[\[?)\s*+({_KEYS})\s*+\]\]?\s*+(?:#.*)?")
_ASSIGNMENT = re.compile(rf"\s*+({_KEYS})\s*+=")


class GameProblem(Struct, frozen=True, order=True):
    line: int
    message: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}"


class BadGameFile(RolecallError):
    """A game file has `problems`. The message is the first of them."""

    def __init__(self, problems: Iterable[GameProblem]) -> None:
        self.problems = sorted(set(problems))
        more = len(self.problems) - 1
        super().__init__(f"{self.problems[0]}" + (f" And {counted(more, 'more problem')}." if more else ""))


class Problems:
    """Collects the problems of one text."""

    def __init__(self, text: str) -> None:
        self._lines = text.split("\n")
        self.found: list[GameProblem] = []

    def add(self, place: KeyPath, message: str, words: object = "") -> None:
        """Notes a problem. `words` are those at fault, which find their own line within a long value."""
        self.found.append(GameProblem(self.line_of(place, str(words)), message))
        if len(self.found) >= _MOST_PROBLEMS:
            self.raise_any()

    @contextmanager
    def at(self, *place: str | int, words: object = "") -> Iterator[None]:
        """Notes a RolecallError that is raised inside as a problem there, and carries on."""
        try:
            yield
        except BadGameFile:
            raise
        except RolecallError as error:
            self.add(place, str(error), words)

    def raise_any(self) -> None:
        if self.found:
            raise BadGameFile(self.found)

    def line_of(self, place: KeyPath, words: str = "") -> int:
        """Returns the line of a value.

        tomllib keeps no line numbers, so it goes by the headers and keys that open lines.
        """
        known = next((size for size in range(len(place), 0, -1) if place[:size] in self._starts), 0)
        line = self._starts.get(place[:known], 1)
        end = min((each for each in self._starts.values() if each > line), default=len(self._lines) + 1)
        for wanted in (*(step for step in place[known:] if isinstance(step, str)), words.strip()[:40]):
            line = next((at for at in range(line, end) if wanted in self._lines[at - 1]), line)
        return line

    @cached_property
    def _starts(self) -> dict[KeyPath, int]:
        found: dict[KeyPath, int] = {}
        counts, is_in_string = Counter[KeyPath](), False
        table: KeyPath = ()
        for number, line in enumerate(self._lines, 1):
            place: KeyPath = ()
            if not is_in_string and (header := _HEADER.fullmatch(line)):
                for key in _keys_in(header[2]):
                    place = (*place, counts[place] - 1, key) if place in counts else (*place, key)
                if header[1] == "[[":
                    counts[place] += 1
                    place = (*place, counts[place] - 1)
                table = place
            elif not is_in_string and (assignment := _ASSIGNMENT.match(line)):
                place = (*table, *_keys_in(assignment[1]))
            for size in range(1, len(place) + 1):
                found.setdefault(place[:size], number)
            is_in_string ^= (line.count('"""') + line.count("'''")) % 2 == 1
        return found


def _keys_in(dotted: str) -> list[str]:
    return [each[1:-1] if each[0] in "\"'" else each for each in re.findall(_KEY, dotted)]
