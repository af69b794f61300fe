"""Where faces come from. Rules take a source as an argument, and never reach for randomness."""

import random
import re
from collections.abc import Iterable, Sequence
from math import floor
from typing import Protocol, TypeVar

from rolecall.dice.tree import DiceError
from rolecall.text import counted

T = TypeVar("T")


class Dice(Protocol):
    def roll(self, count: int, sides: int, why: str) -> tuple[int, ...]:
        """Returns the faces. `why` tells someone with real dice what the roll is for."""


class RandomDice:
    def __init__(self, seed: int | None = None) -> None:
        self._generator = random.Random(seed)

    def roll(self, count: int, sides: int, why: str) -> tuple[int, ...]:
        # Only random() is promised to give the same run for a seed in every version of Python.
        if count == 1:
            return (floor(self._generator.random() * sides) + 1,)
        faces = []
        for _ in range(count):
            faces.append(floor(self._generator.random() * sides) + 1)
        return tuple(faces)


def read_face(word: str, sides: int) -> int:
    """Returns the face that someone typed. Raises DiceError if the die has no such face."""
    if not (word.isdecimal() and len(word) < 5):
        raise DiceError(f"“{word}” is not a face of a d{sides}.")
    # Ten-sided dice are printed with 0 for 10, and a pair of them with 00 for 100.
    face = sides if (word, sides) in (("0", 10), ("00", 100)) else int(word)
    if not 1 <= face <= sides:
        raise DiceError(f"A d{sides} can't show {face}.")
    return face


class FacesNeeded(Exception):
    """Given dice ran out. Ask for these faces, then run the rule again from its start."""

    def __init__(self, count: int, sides: int, why: str) -> None:
        super().__init__(f"{why}: {count}d{sides}")
        self.count, self.sides, self.why = count, sides, why

    def read(self, text: str) -> tuple[int, ...]:
        """Returns the faces in what the user typed: "3 5 1", "3, 5, 1", or for small dice "351"."""
        words = re.findall(r"[^\s,;+]+", text)
        if len(words) == 1 and self.sides < 10 and self.count > 1:
            if words[0].isdecimal() and self.count <= int(words[0][:9]) <= self.count * self.sides:
                raise DiceError(f"{words[0]} could be a total. Type each face, with spaces between.")
            words = list(words[0])
        faces = [read_face(word, self.sides) for word in words]
        if len(faces) != self.count:
            raise DiceError(f"This roll needs {counted(self.count, 'face')}, not {len(faces)}.")
        return tuple(faces)


class GivenDice:
    """Faces known beforehand: typed from real dice, or scripted in a test."""

    def __init__(self, faces: Iterable[int] = ()) -> None:
        self.left = list(faces)

    def roll(self, count: int, sides: int, why: str) -> tuple[int, ...]:
        if len(self.left) < count:
            raise FacesNeeded(count, sides, why)
        faces, self.left = tuple(self.left[:count]), self.left[count:]
        for face in faces:
            if not 1 <= face <= sides:
                raise DiceError(f"{why}: a d{sides} can't show {face}.")
        return faces


def pick(dice: Dice, choices: Sequence[T], why: str) -> T:
    if not choices:
        raise DiceError(f"{why}: the campaign's packs leave nothing to pick from.")
    return choices[dice.roll(1, len(choices), why)[0] - 1]
