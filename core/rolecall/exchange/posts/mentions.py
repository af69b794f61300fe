"""Finds words and combatants' names in what players write."""

import re
from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct

from rolecall.fight.state import without_number
from rolecall.text import NUMBER_WORDS, fold

_PLACES = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
_SMALL_WORDS = {"the", "and", "of", "from", "old", "big", "little", "for", "with", "von", "van"}


class Mention(Struct, frozen=True):
    """A place in `plain` text that names one of the `candidates`."""

    start: int
    end: int
    candidates: frozenset[int]


@lru_cache(maxsize=1024)  # since every name is looked for in every post
def plain(text: str) -> str:
    """Returns folded words with single spaces between, and a full stop wherever a clause ends."""
    return " ".join(re.findall(r"\w+|\.", re.sub(r"[.!?;,\n]+", " . ", fold(text.replace("\n", " . ")))))


@lru_cache(maxsize=4096)
def _pattern(phrase: str) -> re.Pattern[str]:
    words = [
        re.escape(word)
        if len(word) < 3
        else rf"{re.escape(word.removesuffix('e'))}(?:e|e?s|{word[-1]}?(?:ed|ing))?"
        for word in plain(phrase).split()
    ]
    return re.compile(rf"\b{' '.join(words)}\b" if words else "(?!)")


def has(text: str, phrase: str) -> bool:
    """Whether `plain` text has a word or phrase, with any of the usual endings."""
    return bool(_pattern(phrase).search(text))


def parts_of(name: str) -> list[str]:
    """Returns the words of a name that could stand for it."""
    return [word for word in plain(name).split() if len(word) > 2 and word not in _SMALL_WORDS]


def mentions(text: str, names: Mapping[int, str]) -> list[Mention]:
    """Returns each place in `plain` text that names someone, wholly or in part, with or without a number."""
    called: dict[str, set[int]] = {}
    for who, name in names.items():
        stem = without_number(name)
        for phrase in {plain(stem), *parts_of(stem)} - {""}:
            called.setdefault(phrase, set()).add(who)
    if not called:
        return []
    pattern = (
        rf"\b(?:(?P<place>{'|'.join(_PLACES)}|[0-9]+(?:st|nd|rd|th)) )?"
        rf"(?P<name>{'|'.join(map(re.escape, sorted(called, key=len, reverse=True)))})s?"
        rf"(?: ?(?:no \. |no |number |# ?)?(?P<number>[0-9]{{1,3}}|{'|'.join(NUMBER_WORDS)}))?\b"
    )
    found = []
    for each in re.finditer(pattern, text):
        group, said = called[each["name"]], each["number"] or each["place"] or ""
        words = NUMBER_WORDS if said in NUMBER_WORDS else _PLACES
        number = str(words.index(said) + 1) if said in words else said.rstrip("stndrh")
        exact = {who for who in group if plain(without_number(names[who])) == each["name"]} or group
        if numbered := {who for who in exact if number and names[who].endswith((f" {number}", f"#{number}"))}:
            exact = numbered
        elif number and any(without_number(names[who]) != names[who] for who in exact):
            exact = set()  # there is no copy of that number
        elif each["name"][-1].isdecimal():  # "Model 7" is the one of that very name, and not Model 7 #2
            exact = {who for who in names if plain(names[who]) == each["name"]} or exact
        found.append(Mention(each.start(), each.end(), frozenset(exact)))
    return found
