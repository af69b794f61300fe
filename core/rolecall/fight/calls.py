"""Reads real dice as players call them out: a total, the faces, or a word such as "hit"."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from rolecall.dice.notation import DiceError
from rolecall.dice.sources import read_face
from rolecall.fight.throws import RollRequest, Throw
from rolecall.text import counted, listed

_BRACKETED = re.compile(r"[\[(]([^\])]*)[\])]")
_JOINED = re.compile(r"[0-9]++(?:\s*+\+\s*+[0-9]++)++")
_NUMBER = re.compile(r"[-−]?[0-9]++")
_WORD = re.compile(r"[^\W\d_]++")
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
    could_be_faces: bool = False  # it was read as a total, though its digits could also be the faces


def readings(request: RollRequest, text: str) -> Iterator[Call]:
    """Yields each way that the text can begin with this roll, likeliest first. Raises DiceError if none.

    A lone number is the total, or for a test the die that counts. Faces are `3+5`, `[3 5]` or `3 5`, or `35`
    where that is no possible total.
    """
    text = text.lstrip(GAP)
    if word := _WORD.match(text):
        yield from _verdicts(request, word[0], text)
    elif marked := _BRACKETED.match(text) or _JOINED.match(text):
        yield Call(_faces(request, re.findall(r"[^\s,;+\[\]()]+", marked[0])), text[marked.end() :])
    elif number := _NUMBER.match(text):
        yield from _numbers(request, number[0], text)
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
        return str(throw.total)
    return "+".join(map(str, throw.faces)) if len(throw.faces) > 1 else str(request.as_roll(throw).total)


def _verdicts(request: RollRequest, word: str, text: str) -> Iterator[Call]:
    """Reads a verdict's word, which may be cut short, or the first of a run of letters such as "hmmh".

    The game's own words come before their synonyms. A start that could mean two verdicts is refused.
    """
    own = {verdict: words.split()[0].lower() for verdict, words in request.verdicts.items()}
    others = [(verdict, other) for verdict, words in own.items() for other in _SYNONYMS.get(words, ())]
    found = False
    for start in dict.fromkeys((word, word[0])):
        meant = _starting_with(start, own.items()) or _starting_with(start, others)
        if len(meant) == 1:
            found = True
            yield Call(request.with_verdict(meant.pop()), text[len(start) :])
    if not found:
        wanted = f"a number, or {listed(own.values()).replace(' and ', ' or ')}" if own else "a number"
        raise DiceError(f"{request.label}: type {wanted}, not “{word[:12]}”.")


def _starting_with(start: str, words: Iterable[tuple[str, str]]) -> set[str]:
    return {verdict for verdict, word in words if word.startswith(start.lower())}


def _numbers(request: RollRequest, number: str, text: str) -> Iterator[Call]:
    sizes, rest, (low, high) = request.sizes, text[len(number) :], request.total_range
    digits = _faces_or_none(request, list(number) if len(sizes) > 1 and max(sizes) < 10 else [number])
    total = int(number[:10].replace("−", "-"))
    found = []
    if len(sizes) == 1 and digits and (request.is_test or not low <= total <= high):
        found.append(Call(digits, rest))
    elif low <= total <= high and (len(sizes) > 1 or not request.is_test):
        throw = _with_total(request, total)
        found.append(Call(throw, rest, could_be_faces=digits is not None and digits != throw))
    elif digits:
        found.append(Call(digits, rest))
    spaced = re.match(rf"(?:[\s,;]*+[0-9]++){{{len(sizes)}}}", text) if len(sizes) > 1 else None
    if spaced and (faces := _faces_or_none(request, re.findall("[0-9]+", spaced[0]))):
        found.append(Call(faces, text[spaced.end() :]))
    if not found:
        raise DiceError(f"{request.label}: {request.dice} gives {low} to {high}, not {number[:12]}.")
    yield from found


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
