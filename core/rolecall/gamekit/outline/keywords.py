"""The things on a sheet by which a search finds it."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from rolecall.packs.entries import Entry
from rolecall.text import fold


class Keyword(Struct, frozen=True, gc=False):
    """Something on a sheet: what sort of thing it is, its name, and the user's note on it.

    `folded` is what a search goes through: the name, with any aliases and plurals.
    """

    label: str
    name: str
    folded: str
    note: str = ""


def from_entry(label: str, entry: Entry, note: str = "") -> Keyword:
    """Returns the keyword for a pack entry."""
    return Keyword(label, entry.name, _spellings(entry.name, entry.aliases), note)


def from_names(label: str, names: Iterable[str]) -> list[Keyword]:
    """Returns a keyword for each of the names that is not empty."""
    return [Keyword(label, name, fold(name)) for name in names if name]


@lru_cache(maxsize=4096)
def _spellings(name: str, aliases: tuple[str, ...]) -> str:
    """Returns the words that an entry is known by. One that starts a longer one is found within that."""
    words = sorted(set(" ".join(Entry(name=name, aliases=aliases).known_as).split()))
    return " ".join(
        word for word, after in zip(words, [*words[1:], ""], strict=False) if not after.startswith(word)
    )
