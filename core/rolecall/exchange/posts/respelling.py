"""Rewrites the rarer ways of giving a roll as the common ones, so that fewer shapes have to be read."""

import re
from collections.abc import Callable

from rolecall.exchange.posts.roller_shapes import DICE


def _total_first(found: re.Match[str]) -> str:
    faces = re.findall(r"([0-9]+)\[d", found[2])
    return f"{len(faces)}d{found[3]} = [{', '.join(faces)}] = {found[1]}"


def _dice_first(found: re.Match[str]) -> str:
    is_a_stat = re.search(r"(?i)\b(?:hp|hd|points|dice|health):? $", found.string[: found.start()][-20:])
    return found[0] if is_a_stat else f"{found['dice']} = {found['total']}"


def _summed_faces(found: re.Match[str]) -> str:
    faces = found[2].split()
    return f"{found[1]} {', '.join(faces)}" if sum(map(int, faces)) == int(found[3]) else found[0]


_RESPELLINGS: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    # "3 6-sided dice" is "3d6"
    (r"\b([0-9]{1,2}) ([0-9]{1,3})[- ]sided (?:dice|die)\b", r"\1d\2"),
    # "14 = 4[d6]2[d6]3[d6]+5[d6]" is "4d6 = [4, 2, 3, 5] = 14"
    (r"\b([0-9]{1,4}) ?= ?((?: ?\+? ?[0-9]{1,3}\[d([0-9]{1,3})\]){1,40})", _total_first),
    # "14 = 4d6" is "4d6 = 14"
    (rf"(?<![\w+-])(?<![-+=] )([0-9]{{1,4}}) ?= ?({DICE})(?=[.,;)]| [a-z]|$)", r"\2 = \1"),
    # "14 (1d20)" and "14 on the d20" are "1d20 = 14"
    (rf"(?<![\w+(-])(?<![-+=,] )(?P<total>[0-9]{{1,3}}) \((?P<dice>{DICE})\)(?! ?[:=⇒→])", _dice_first),
    (
        rf"(?<![\w+(-])(?<![-+=,] )(?:an? )?(?P<total>[0-9]{{1,3}}) on (?:the|an?|my) (?P<dice>{DICE})",
        _dice_first,
    ),
    # "[4][4][2]" and "rolls 4 4 2 for 10" are "rolls 4, 4, 2"
    (
        r"(?<![0-9]d6): ((?:\[[1-6]\] ?){2,20})$",
        lambda found: f" rolls {', '.join(re.findall('[1-6]', found[1]))}",
    ),
    (r"\b(roll(?:s|ed)) ((?:[1-6] ){2,20})for ([0-9]{1,3})\b", _summed_faces),
    # "[1d6x2] = 5x2 = 10" is "[1d6x2] = [5] = 10"
    (r"= ?([0-9]{1,3}) ?[x×*] ?[0-9] ?=", r"= [\1] ="),
    # "75% - 41" is "41 vs 75%"
    (r"\b([0-9]{1,3}%)\)?(?: [-–—] |, rolled (?:an? )?)([0-9]{1,3})\b(?! ?(?:%|d[0-9]))", r"\2 vs \1"),
    # "needed 75, rolled a 82" is "rolled 82 vs 75"
    (
        r"\bneed(?:ed|ing|s)? (?:an? )?([0-9]{1,3}%?),? "
        r"(?:and )?(?:i )?(?:rolled|got) (?:an? )?([0-9]{1,3})\b",
        r"rolled \2 vs \1",
    ),
)
_PATTERNS = [(re.compile(pattern, re.I), new) for pattern, new in _RESPELLINGS]


def respelled(line: str) -> str:
    for pattern, new in _PATTERNS:
        line = pattern.sub(new, line)
    return line
