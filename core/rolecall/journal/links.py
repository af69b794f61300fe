"""Links from a journal's text to characters and pages.

A link is stored as `[[Name@id]]`, so that it follows a renaming, and is edited as `[[Name]]`. Either may end
in `|other words`, which are shown in place of the name.
"""

import heapq
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, Protocol

from msgspec import Struct

from rolecall.text import fold, listed, one_line

TargetKind = Literal["character", "page"]

LINK = re.compile(r"\[\[([^\[\]|\n]{1,400})(?:\|([^\[\]\n]{0,400}))?\]\]")
_ID = re.compile(r"[\w-]{1,80}")
_SYNTAX = str.maketrans("[]|", "()/")
_MOST_LETTERS = 200  # of a name in a link
_UUID_LETTERS = 32  # what follows an @ and is shorter, and leads nowhere, is part of a name
_MOST_NAMED = 12  # in one list of people


class Named(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...


class Target(Struct, frozen=True, gc=False):
    """Something that a link can lead to. One that is not `offered` is in the trash or another campaign.

    The players know the present name of one that is `public`, and know an NPC whom they have met as
    `known_as`.
    """

    id: str
    name: str
    kind: TargetKind
    detail: str = ""
    offered: bool = True
    public: bool = False
    known_as: str = ""


class Link(Struct, frozen=True):
    """A link as it is shown. It has no `target` if nothing goes by its `name`."""

    name: str
    alias: str
    target: Target | None
    written: str = ""  # the name that its target had for whoever wrote it

    @property
    def words(self) -> str:
        return self.alias or self.name


class Directory:
    """Everything that one campaign's links can lead to. Of namesakes, all but the first get a number."""

    def __init__(self, targets: Iterable[Target] = ()) -> None:
        self.targets: dict[str, Target] = {}
        self._labels: dict[str, str] = {}  # by id: the name that is typed between the brackets
        self._by_label: dict[str, Target] = {}
        repeats = Counter[str]()
        for target in targets:
            unique = name = label(target.name)
            while (folded := fold(unique)) in self._by_label:
                repeats[name] += 1
                unique = f"{name} ({repeats[name] + 1})"
            self.targets[target.id], self._labels[target.id], self._by_label[folded] = target, unique, target

    def read(self, found: re.Match[str]) -> Link:
        """Returns what a match of LINK stands for, whether it is as stored or as typed."""
        name, alias = found[1].strip(), (found[2] or "").strip()
        if alias:  # Obsidian's users escape the bar in a table
            name = name.removesuffix("\\")
        last_known, key = _split(name)
        if target := self.targets.get(key) or self._by_label.get(fold(name)):
            return Link(target.name, alias, target, last_known if key in self.targets else name)
        return Link(last_known if len(key) >= _UUID_LETTERS else name, alias, None)

    def matching(self, query: str, most: int) -> list[Target]:
        """Returns the offered targets whose names hold each word, first those with a word that starts so."""
        words, start = fold(query).split(), fold(query)
        found = [
            (not name.startswith(start), f" {start}" not in name, place, target)
            for place, (name, target) in enumerate(self._by_label.items())
            if target.offered and all(word in name for word in words)
        ]
        return [each[-1] for each in heapq.nsmallest(most, found)]

    def typed_link(self, target: Target) -> str:
        return f"[[{self._labels[target.id]}]]"

    def for_editing(self, stored: str, shared: bool = False) -> str:
        """Returns the text with today's names in its links, and no ids.

        On a `shared` page, a link keeps its written words where the players may not know the new name.
        """
        kept = LINK.sub(self._with_written_words, stored) if shared else stored
        return self._relinked(kept, lambda target: self._labels[target.id])

    def _with_written_words(self, found: re.Match[str]) -> str:
        written, key = _split(found[1].strip())
        target = self.targets.get(key)
        is_renamed = target and not target.public and label(target.known_as or target.name) != written
        return f"[[{found[1]}|{written}]]" if is_renamed and not (found[2] or "").strip() else found[0]

    def for_storing(self, typed: str) -> str:
        """Returns the text with an id in each link that leads somewhere.

        An NPC's link is stored under any name that was shared, which players read if the NPC is not any more.
        """
        return self._relinked(typed, lambda target: f"{label(target.known_as or target.name)}@{target.id}")

    def with_waiting_linked(self, stored: str) -> str:
        """Returns the text with an id in each link that had none and now leads somewhere."""
        return LINK.sub(lambda found: self.for_storing(found[0]) if _waits(found) else found[0], stored)

    def rewritten(self, text: str, write: Callable[[Link], str], between: Callable[[str], str] = str) -> str:
        """Returns whatever `write` makes of each link, and `between` of the text around them."""
        parts, end = [], 0
        for found in LINK.finditer(text):
            parts += [between(text[end : found.start()]), write(self.read(found))]
            end = found.end()
        return "".join(parts) + between(text[end:])

    def plain(self, text: str) -> str:
        """Returns the text with just the words of each link."""
        return self.rewritten(text, lambda link: link.words)

    def _relinked(self, text: str, name_of: Callable[[Target], str]) -> str:
        def relink(found: re.Match[str]) -> str:
            link = self.read(found)
            if link.target and _ID.fullmatch(link.target.id):
                name = name_of(link.target)
            else:  # what is half typed keeps its spaces, and what has been erased loses its id
                name = found[1] if link.target or link.name == found[1].strip() else link.name
            return f"[[{name}{'' if found[2] is None else '|' + found[2]}]]"

        return LINK.sub(relink, text)


def to(named: Named, alias: str = "") -> str:
    """Returns a link, as it is stored, to a character or page. It shows `alias` in place of the name."""
    if not _ID.fullmatch(named.id):
        return alias or named.name
    return f"[[{label(named.name)}@{named.id}{f'|{alias}' if alias else ''}]]"


def to_each(group: Sequence[Named]) -> str:
    """Returns links to each of a group, joined as in a sentence. Most of a crowd is only counted."""
    if len(group) <= _MOST_NAMED:
        return listed(map(to, group))
    return listed([*map(to, group[:3]), f"{len(group) - 3:,} others"])


def plain(text: str) -> str:
    """Returns the text with just the words of each link, under the names that they had when it was stored."""
    return LINK.sub(lambda found: (found[2] or "").strip() or _split(found[1].strip())[0], text)


def with_names(text: str, names: Mapping[str, str]) -> str:
    """Returns the text with other names stored in the links to these ids."""

    def renamed(found: re.Match[str]) -> str:
        key = _split(found[1].strip())[1]
        if key not in names:
            return found[0]
        return f"[[{label(names[key])}@{key}{'' if found[2] is None else '|' + found[2]}]]"

    return LINK.sub(renamed, text)


def linked_ids(text: str) -> set[str]:
    """Returns the ids in the text's stored links."""
    return {key for name, _ in LINK.findall(text) if (key := _split(name.strip())[1])}


def has_waiting_link(stored: str) -> bool:
    """Returns whether the text has a link with no id, typed before what it names existed."""
    return any(map(_waits, LINK.finditer(stored)))


def _waits(found: re.Match[str]) -> bool:
    return not _split(found[1].strip())[1]


def label(name: str) -> str:
    """Returns a name as it can stand between a link's brackets."""
    return one_line(name.translate(_SYNTAX)[:_MOST_LETTERS]) or "?"


def _split(name: str) -> tuple[str, str]:
    """Returns the name and the id in what stands between a link's brackets. A typed link has no id."""
    before, _, key = name.rpartition("@")
    return (before, key) if before and _ID.fullmatch(key) else (name, "")
