"""One search across the library: characters, gear, journal pages, encounters, fights and campaigns."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter

from msgspec import Struct

from rolecall.library.library import Library
from rolecall.library.search_index import KINDS, Excerpt, Findable, HitKind, SearchIndex
from rolecall.snippets import snippet
from rolecall.text import having, natural_sort_key, search_words

MOST_HITS = 40
_MOST_WORDS = 12  # of a query. Any more are ignored
# Among hits that match as well, a kind with more than this many goes last, so that it can't bury the others.
_CROWD = 8


class Hit(Struct, frozen=True):
    """Something that was found, and `where` it is.

    If it was not found by its name alone, `reasons` has a label and a snippet for each part that matched.
    """

    kind: HitKind
    campaign_id: str
    id: str
    name: str
    where: str
    summary: str
    reasons: tuple[tuple[str, str], ...]
    portrait_id: str | None


class Results(Struct, frozen=True):
    """The best `hits`, out of `total`, for the folded `words`."""

    words: list[str]
    hits: list[Hit]
    total: int


class Search:
    """Searches a library. It reads nothing until it is used, and after that only what has changed."""

    def __init__(self, library: Library) -> None:
        self.index = SearchIndex(library)

    def find(self, query: str, campaign_id: str = "", others: Sequence[Findable] = ()) -> Results:
        """Returns what has every word of the query, in the library or among `others`, best first.

        Of hits that are as good, those in the campaign `campaign_id` come first.
        """
        asked, words = search_words(query)[:_MOST_WORDS], []
        found = [*self.index.everything(), *others] if asked else []
        for spellings in asked:
            found = having(spellings, found, attrgetter("text"))
        for spellings in asked:
            words.append(next((w for w in spellings if any(w in each.text for each in found)), spellings[0]))
        best = _best(found, words, campaign_id)
        return Results(words, [self._hit(each, words) for each in self.index.in_detail(best)], len(found))

    def _hit(self, found: Findable, words: Sequence[str]) -> Hit:
        reasons = _reasons(found.passages, [word for word in words if word not in found.folded_name])
        where = found.where or self.index.campaign_names.get(found.campaign_id, "")
        return Hit(
            found.kind,
            found.campaign_id,
            found.id,
            found.name,
            where,
            found.summary,
            reasons,
            found.portrait_id,
        )


def _best(found: list[Findable], words: Sequence[str], campaign_id: str) -> list[Findable]:
    """Returns the hits to show, in order."""
    best: dict[Findable, None] = {}
    for rank in _ranks(found, words):
        new = [each for each in rank if each not in best] if best else rank
        best |= dict.fromkeys(_first(new, MOST_HITS - len(best), campaign_id))
        if len(best) == MOST_HITS:
            break
    return list(best)


def _ranks(found: list[Findable], words: Sequence[str]) -> Iterator[list[Findable]]:
    """Yields ever wider groups of the hits, from those whose name is just what was typed to all of them."""
    phrase, named = " ".join(words), found
    for word in words:
        named = [each for each in named if word in each.folded_name]
    yield [each for each in named if each.folded_name == phrase]
    yield [each for each in named if each.folded_name.startswith(phrase)]
    yield _starting(named, words, attrgetter("folded_name"))
    yield named
    if len(words) > 1:
        yield [each for each in found if phrase in each.text]
    yield list({each: None for word in words for each in found if word in each.folded_name})
    yield _starting(found, words, attrgetter("text"))
    yield found


def _starting(found: list[Findable], words: Sequence[str], part: Callable[[Findable], str]) -> list[Findable]:
    """Returns the hits in whose `part` each of the words starts a word, as "ion" does not in "potion"."""
    for word in words:
        spaced, broken = f" {word}", f"\n{word}"
        found = [
            each
            for each in found
            if spaced in (text := part(each)) or broken in text or text.startswith(word)
        ]
    return found


def _first(rank: list[Findable], count: int, campaign_id: str) -> list[Findable]:
    """Returns the first `count` of hits that match as well as one another."""
    sizes = Counter([each.kind for each in rank])
    kinds = {kind: (sizes[kind] > _CROWD) * len(KINDS) + place for place, kind in enumerate(KINDS)}
    homes = "", campaign_id
    first = heapq.nsmallest(
        count, rank, key=lambda each: (kinds[each.kind], each.campaign_id not in homes, each.folded_name)
    )
    return sorted(
        first,
        key=lambda each: (
            kinds[each.kind],
            each.campaign_id not in homes,
            natural_sort_key(each.folded_name),
        ),
    )


def _reasons(passages: Sequence[Excerpt], words: list[str]) -> tuple[tuple[str, str], ...]:
    """Returns a label and a snippet for the few passages that, between them, hold all the words."""
    reasons = []
    while words and (holding := [each for each in passages if any(word in each.folded for word in words)]):
        best = max(
            holding,
            key=lambda each: sum((word in each.folded) + (f" {word}" in f" {each.folded}") for word in words),
        )
        reasons.append((best.label, snippet(best.text, words)))
        words = [word for word in words if word not in best.folded]
    return tuple(reasons)
