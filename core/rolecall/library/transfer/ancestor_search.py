"""Finds the version that a stored record and a file's copy of it both descend from."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import Any

from sqlalchemy import Connection

from rolecall.exchange.lineage import Parents, RecordPart, ancestry
from rolecall.library import history
from rolecall.library.merging.records import kind_of
from rolecall.library.storage import ancestors
from rolecall.library.storage.catalogue import games_of
from rolecall.library.transfer.own_versions import decoded_version
from rolecall.merge.changes import ABSENT, Answer, Change
from rolecall.merge.engine import Merge

_MOST_CROSSINGS = 12  # how far back files that crossed in the post are followed
_MOST_COMPARED = 300  # earlier versions, from each end of the history, among which the closest is sought


class AncestorSearch:
    """Looks for the ancestor of one part of `mine`. Every version is `mine` with that part swapped in.

    `arrived` holds the JSON of versions that are not stored yet.
    """

    def __init__(
        self, connection: Connection, part: RecordPart, mine: Any, arrived: Mapping[str, bytes]
    ) -> None:
        self._connection, self._part, self._mine, self._kind = connection, part, mine, kind_of(mine)
        self._contents: dict[str, str | bytes] = {**ancestors.contents(connection, part.key(mine)), **arrived}

    def common(
        self, shared: Collection[str], parents: Parents, crossings: int = _MOST_CROSSINGS
    ) -> tuple[Any, bool]:
        """Returns the latest shared version, or None if the library has none, and whether it is exact.

        An exact one has the very tallies with which the two copies parted. Where files have crossed there are
        several latest versions, and their merge is the ancestor. That is not exact if they both changed a
        tally, since each side may have settled that in its own way.
        """
        kept = [version for version in shared if version in self._contents]
        latest = _newest(kept, parents)
        found = [(version, record) for version in latest[:3] if (record := self._version(version))]
        if not found:
            return None, False
        seen, merged, is_exact = [found[0][0]], found[0][1], True
        for version, record in found[1:] if crossings > 0 else ():
            both = ancestry(seen, parents).keys() & ancestry([version], parents).keys()
            base, has_base = self.common(both, parents, crossings - len(found) ** 2 // 4)
            result = Merge(base or ABSENT, merged, record, self._kind.rule, _in_ancestor).run()
            is_exact &= has_base and not any(each.kind in ("tally", "item") for each in result.conflicts)
            merged = result.value
            seen.append(version)
        return merged, is_exact and seen == _newest(shared, parents)

    def closest(self, theirs: Any, exact_only: bool) -> Any:
        """Returns the version that differs least from theirs, for a file that names no known ancestor.

        Of two that are as close it takes the older, which asks more questions and overwrites less.
        """
        earlier = history.records(self._connection, self._kind.name, self._mine.id)
        known = [
            *map(partial(self._kind.decoded, games_of(self._connection)), earlier),
            *map(self._version, self._contents),
            self._mine,
        ]
        versions = [self._part.taken_from(each, self._mine) for each in known if each]
        theirs = self._part.taken_from(theirs, self._mine)
        if theirs in versions:
            return theirs
        if exact_only:
            return ABSENT
        del versions[_MOST_COMPARED:-_MOST_COMPARED]
        return min(versions, key=lambda old: len(Merge(old, old, theirs, self._kind.rule).run().changes))

    def _version(self, version: str) -> Any:
        return decoded_version(games_of(self._connection), self._part, self._mine, self._contents[version])


def _in_ancestor(conflict: Change) -> Answer:
    """Settles a conflict between two ancestors: a tally has both changes, and anything else has neither."""
    return "both" if conflict.kind == "tally" and conflict.both is not ABSENT else "base"


def _newest(versions: Collection[str], parents: Parents) -> list[str]:
    """Returns those of the versions from which none of the others descends."""
    older = ancestry((parent for version in versions for parent in parents.get(version, ())), parents)
    return sorted(version for version in versions if version not in older)
