"""Reads real dice as players call them out: the faces, a total, or a word such as "hit".

A number is the face of the next die. It is a total after "=", or where the roll has several dice and the
number is too big for a face. What follows a number never changes how it is read.
"""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from rolecall.dice.sources import read_face
from rolecall.dice.tree import DiceError
from rolecall.fight.throws import RollRequest, Throw
from rolecall.structs import replace
from rolecall.text import counted, listed

_BRACKETED = re.compile(r"[\[(]([^\])]*)[\])]")
_JOINED = re.compile(r"[0-9]++(?:\s*+\+\s*+[0-9]++)++")
_NUMBER = re.compile(r"[-−]?[0-9]++")
_WORD = re.compile(r"[^\W\d_]++")
_TOTAL = re.compile(r"=\s*+([-−]?[0-9]++)")
GAP = " \t,;/"
# What else people say for a verdict, by the word that the game has for it.
_SYNONYMS = {
    "avoided": ("misses", "missed", "dodged", "passed", "success"),
    "hit": ("hits",),
    "miss": ("misses", "missed"),
    "success": ("passed", "made", "saved", "yes"),
    "failure": ("failed", "missed", "no"),
    "before": ("passed", "success"),
    "after": ("failure", "failed"),
}


class Call(Struct, frozen=True):
    """One way to read the start of what was typed. `rest` is what is left for the rolls that follow."""

    throw: Throw
    rest: str


class TooFewFaces(DiceError):
    """The text ends part of the way through a roll."""


def readings(request: RollRequest, text: str) -> Iterator[Call]:
    """Yields each way that the text can begin with this roll, likeliest first. Raises DiceError if none.

    Only words can be read in several ways: "hm" may be the start of one, or a hit and then a miss.
    """
    text = text.lstrip(GAP)
    if word := _WORD.match(text):
        yield from _verdicts(request, word[0], text)
    elif marked := _BRACKETED.match(text) or _JOINED.match(text):
        yield Call(_faces(request, re.findall(r"[^\s,;+\[\]()]+", marked[0])), text[marked.end() :])
    elif number := _NUMBER.match(text):
        yield _numbers(request, number[0], text)
    elif total := _TOTAL.match(text):
        yield Call(_total(request, total[1]), text[total.end() :])
    elif text == "=":
        raise TooFewFaces("Now the total.")
    else:
        raise DiceError(f"“{text[:12]}” is not a roll.")


def read_one(request: RollRequest, text: str) -> Call:
    """Reads text that holds this roll and nothing else. Raises DiceError."""
    for call in readings(request, text):
        if not call.rest.strip(GAP):
            return call
    raise DiceError(f"That is more than {request.dice} can show.")


def as_text(request: RollRequest, throw: Throw) -> str:
    """Returns what someone would type for a throw."""
    if throw.verdict:
        return request.verdicts[throw.verdict].split()[0].lower()
    if throw.total is not None:
        return f"={throw.total}"
    return " ".join(map(str, throw.faces))


def wanted(request: RollRequest) -> str:
    """Returns what to type for a roll, in a word or two."""
    dice = len(request.sizes)
    return "face" if dice == 1 else f"{dice} faces" if dice == 2 or request.is_test else "faces or total"


def _verdicts(request: RollRequest, word: str, text: str) -> Iterator[Call]:
    """Reads a verdict's word, which may be cut short, or the first of a run of letters such as "hmmh".

    The game's own words come before their synonyms. A start that could mean two verdicts is refused.
    """
    own = {verdict: words.split()[0].lower() for verdict, words in request.callable_verdicts.items()}
    others = [(verdict, other) for verdict, words in own.items() for other in _SYNONYMS.get(words, ())]
    found = False
    for start in dict.fromkeys((word, word[0])):
        meant = _starting_with(start, own.items()) or _starting_with(start, others)
        if len(meant) == 1:
            found = True
            yield Call(request.with_verdict(meant.pop()), text[len(start) :])
    if not found:
        allowed = f"a number, or {listed(own.values(), 'or')}" if own else "a number"
        raise DiceError(f"{request.label}: type {allowed}, not “{word[:12]}”.")


def _starting_with(start: str, words: Iterable[tuple[str, str]]) -> set[str]:
    return {verdict for verdict, word in words if word.startswith(start.lower())}


def _numbers(request: RollRequest, number: str, text: str) -> Call:
    sizes, rest = request.sizes, text[len(number) :]
    if len(sizes) == 1:
        if face := _faces_or_none(request, [number]):
            return Call(face, rest)
        low, high = request.total_range
        hint = f" For a total, type ={number}." if low <= _whole(number) <= high else ""
        raise DiceError(f"{request.label}: a d{sizes[0]} can't show {number[:12]}.{hint}")
    if _faces_or_none(replace(request, dice=f"d{sizes[0]}"), [number]):
        spaced = re.match(rf"(?:[\s,;]*+[0-9]++){{1,{len(sizes)}}}", text)
        assert spaced
        words = re.findall("[0-9]+", spaced[0])
        if len(words) == len(sizes) and (faces := _faces_or_none(request, words)):
            return Call(faces, text[spaced.end() :])
        is_cut_short = len(words) < len(sizes) and not text[spaced.end() :].strip(GAP + "+")
        advice = f"{request.label}: {request.dice} has {len(sizes)} faces."
        if request.total_range[0] <= _whole(number):
            advice += (
                f" If {number} is the {'one that counts' if request.is_test else 'total'}, type ={number}."
            )
        raise TooFewFaces(advice) if is_cut_short else DiceError(advice)
    low, high = request.total_range
    run_together = not low <= _whole(number) <= high and max(sizes) < 10
    if run_together and (faces := _faces_or_none(request, list(number))):
        return Call(faces, rest)
    return Call(_total(request, number), rest)


def _whole(number: str) -> int:
    return int(number[:10].replace("−", "-"))


def _total(request: RollRequest, number: str) -> Throw:
    low, high = request.total_range
    if not low <= _whole(number) <= high:
        raise DiceError(f"{request.label}: {request.dice} gives {low} to {high}, not {number[:12]}.")
    return _with_total(request, _whole(number))


def _with_total(request: RollRequest, total: int) -> Throw:
    """Returns the throw for a total. The total of a single die gives its face away, so that is kept."""
    sides, *others = request.sizes
    for face in () if others or sides > 100 else range(1, sides + 1):
        if request.as_roll(throw := request.with_faces([face])).total == total:
            return throw
    return request.with_total(total)


def _faces(request: RollRequest, words: list[str]) -> Throw:
    if len(words) != len(sizes := request.sizes):
        raise DiceError(
            f"{request.label}: {request.dice} has {counted(len(sizes), 'face')}, not {len(words)}."
        )
    return request.with_faces(map(read_face, words, sizes))


def _faces_or_none(request: RollRequest, words: list[str]) -> Throw | None:
    try:
        return _faces(request, words)
    except DiceError:
        return None
