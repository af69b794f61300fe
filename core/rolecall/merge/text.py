"""Merges text line by line, and word by word where both sides changed the same lines.

Where the words clash too, the lines are cut into sentences, to keep the question narrow.
"""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

_WORD = re.compile(r"\s*(?:\w+|\S)|\s+")
_SENTENCE_END = re.compile(r"(?<=[.!?…])(?=\s)|(?=\n)")
_LEAST_SHARED = 30  # letters that two additions must share in a row, or it is taken for chance
_MOST_COMPARISONS = 4_000_000  # past this, all between the first and last difference counts as one edit

Tokens = Sequence[str]


class Passage(Struct, frozen=True):
    """Lines or sentences in all three versions. `merged` has both sides' edits, or is None if they clash."""

    base: Tokens
    mine: Tokens
    theirs: Tokens
    merged: Tokens | None


class _Edit(Struct, frozen=True, order=True):
    """One side's replacement of the ancestor's tokens from `start` up to `end`."""

    start: int
    end: int
    is_mine: bool
    tokens: Tokens


def lines(text: str) -> list[str]:
    return text.split("\n") if text else []


def passages(base: str, mine: str, theirs: str) -> Iterator[Passage]:
    """Yields the whole text in order, as passages that nobody, one side or both sides changed."""
    for old, my, their in _aligned(lines(base), lines(mine), lines(theirs)):
        merged = _without_clash(old, my, their)
        if merged is None and my and their:
            merged = _by_words(*("\n".join(each) for each in (old, my, their)))
        yield Passage(old, my, their, merged)


def sentences(clash: Passage) -> list[Passage]:
    """Returns a clash's lines as passages of sentences, or none if each line is only one sentence.

    Each sentence begins with the space or line break before it. `joined` puts them together again.
    """
    versions = [
        [each for each in _SENTENCE_END.split("\n".join(version)) if each]
        for version in (clash.base, clash.mine, clash.theirs)
    ]
    if not (clash.mine and clash.theirs) or len(versions[0]) <= len(clash.base):
        return []
    found = []
    for old, my, their in _aligned(*versions):
        merged = _without_clash(old, my, their)
        if merged is None and my and their:
            words = _by_words(*("".join(each) for each in (old, my, their)))
            merged = None if words is None else ["\n".join(words)]
        found.append(Passage(old, my, their, merged))
    return found


def joined(pieces: Tokens) -> list[str]:
    """Returns the lines that sentences make up. One that used to come first gets a space before it."""
    spaced = (each if at == 0 or each[:1].isspace() else f" {each}" for at, each in enumerate(pieces) if each)
    return "".join(spaced).split("\n")


def union(one: Tokens, other: Tokens) -> list[str]:
    """Returns the tokens of both, with what they share only once. Either order gives the same result.

    A blank line or a heading that both happen to have does not shuffle one's passage into the other's.
    """
    first, second = sorted((list(one), list(other)))
    edits = _edits(first, second, False)
    if any(edit.tokens for edit in edits) and any(edit.start < edit.end for edit in edits):
        edits = _without_chance_matches(first, edits)
    found, at = [], 0
    for edit in edits:
        found += [*first[at : edit.end], *edit.tokens]
        at = edit.end
    return found + first[at:]


def _without_chance_matches(old: Tokens, edits: list[_Edit]) -> list[_Edit]:
    """Joins edits that have only a few letters between them."""
    found = edits[:1]
    for edit in edits[1:]:
        last = found[-1]
        between = old[last.end : edit.start]
        if len("".join(between).strip()) < _LEAST_SHARED:
            found[-1] = _Edit(last.start, edit.end, edit.is_mine, [*last.tokens, *between, *edit.tokens])
        else:
            found.append(edit)
    return found


def _without_clash(base: Tokens, mine: Tokens, theirs: Tokens) -> Tokens | None:
    if theirs in (base, mine):
        return mine
    if mine == base:
        return theirs
    return None if base else union(mine, theirs)


def _by_words(base: str, mine: str, theirs: str) -> list[str] | None:
    words: list[str] = []
    for old, my, their in _aligned(*(_WORD.findall(text) for text in (base, mine, theirs))):
        if (merged := _without_clash(old, my, their)) is None:
            return None
        if not old and my and their:  # two additions in one place stay whole, and are not interleaved
            first, second = sorted(("".join(my), "".join(their)), key=lambda text: (text[0] == "\n", text))
            merged = [second if second.startswith(first) else first + second]
        words += merged
    return "".join(words).split("\n")


def _aligned(base: Tokens, mine: Tokens, theirs: Tokens) -> Iterator[tuple[Tokens, Tokens, Tokens]]:
    """Cuts the three versions into matching runs, so that edits which overlap are in the same run."""
    edits = sorted([*_edits(base, mine, True), *_edits(base, theirs, False)], reverse=True)
    at = 0
    while edits:
        run = [edits.pop()]
        start, end = run[0].start, run[0].end
        while edits and (edits[-1].start < end or edits[-1].end == start):
            run.append(edits.pop())
            end = max(end, run[-1].end)
        yield base[at:start], base[at:start], base[at:start]
        my, their = ([edit for edit in run if edit.is_mine == side] for side in (True, False))
        yield base[start:end], _applied(base, start, end, my), _applied(base, start, end, their)
        at = end
    yield base[at:], base[at:], base[at:]


def _applied(base: Tokens, start: int, end: int, edits: list[_Edit]) -> list[str]:
    found: list[str] = []
    for edit in edits:
        found += [*base[start : edit.start], *edit.tokens]
        start = edit.end
    return [*found, *base[start:end]]


def _edits(old: Tokens, new: Tokens, is_mine: bool) -> list[_Edit]:
    from difflib import SequenceMatcher

    head, tail = shared_ends(old, new)
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    if len(old) * len(new) > _MOST_COMPARISONS:
        return [_Edit(head, head + len(old), is_mine, new)]
    return [
        _Edit(head + start, head + end, is_mine, new[first:last])
        for tag, start, end, first, last in SequenceMatcher(None, old, new).get_opcodes()
        if tag != "equal"
    ]


def shared_ends(one: Tokens, other: Tokens) -> tuple[int, int]:
    """Returns how many tokens both begin with, and how many of the rest both end with."""
    head = _shared_start(one, other)
    return head, _shared_start(one[head:][::-1], other[head:][::-1])


def _shared_start(one: Tokens, other: Tokens) -> int:
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))
