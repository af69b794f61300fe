"""Finds the version that a stored record and a file's copy of it both descend from."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import Any

from sqlalchemy import Connection

from rolecall.exchange.lineage import Lineage, Parents, Part, ancestry
from rolecall.library import history
from rolecall.library.records import kind_of
from rolecall.library.storage import ancestors
from rolecall.library.storage.transaction import as_stored
from rolecall.merge.changes import ABSENT
from rolecall.merge.engine import Merge
from rolecall.structs import with_fields

_MOST_CROSSINGS = 12  # how far back files that crossed in the post are followed
_MOST_COMPARED = 300  # earlier versions, from each end of the history, among which the closest is sought


class AncestorSearch:
    """Looks for the ancestor of one part of `mine`. Every version is `mine` with that part swapped in.

    `arrived` holds the JSON of versions that came in earlier files of the same import.
    """

    def __init__(self, connection: Connection, part: Part, mine: Any, arrived: Mapping[str, str]) -> None:
        self._connection, self._part, self._mine, self._kind = connection, part, mine, kind_of(mine)
        self._contents = ancestors.contents(connection, part.key(mine)) | dict(arrived)

    def common(self, descent: ancestors.Descent, lineage: Lineage) -> Any:
        """Returns the latest version that both sides descend from, or None if the library has none."""
        shared = descent.parents.keys() & lineage.parents.keys()
        return self._latest(shared, lineage.parents | descent.parents, _MOST_CROSSINGS)

    def closest(self, theirs: Any, exact_only: bool) -> Any:
        """Returns the version that differs least from theirs, for a file that names no known ancestor.

        Of two that are as close it takes the older, which asks more questions and overwrites less.
        """
        earlier = history.records(self._connection, self._kind.name, self._mine.id)
        known = [*map(self._kind.decoded, earlier), *map(self._version, self._contents), self._mine]
        versions = [with_fields(self._mine, self._part.values(each)) for each in known if each]
        theirs = with_fields(self._mine, self._part.values(theirs))
        if theirs in versions:
            return theirs
        if exact_only:
            return ABSENT
        del versions[_MOST_COMPARED:-_MOST_COMPARED]
        return min(versions, key=lambda old: len(Merge(old, old, theirs, self._kind.rule).run().changes))

    def _latest(self, shared: Collection[str], parents: Parents, crossings: int) -> Any:
        """Where files have crossed there are several latest versions, and their merge is the ancestor."""
        kept = [version for version in shared if version in self._contents]
        older = ancestry((parent for version in kept for parent in parents[version]), parents)
        latest = sorted(version for version in kept if version not in older)
        found = [(version, record) for version in latest[:3] if (record := self._version(version))]
        if not found:
            return None
        seen, merged = [found[0][0]], found[0][1]
        for version, record in found[1:] if crossings > 0 else ():
            both = _ancestors(seen, parents) & _ancestors([version], parents)
            base = self._latest(both, parents, crossings - len(found) ** 2 // 4) or ABSENT
            merged = Merge(base, merged, record, self._kind.rule, lambda _: "base").run().value
            seen.append(version)
        return merged

    def _version(self, version: str) -> Any:
        return self._kind.decoded(self._contents[version], self._other_fields)

    @cached_property
    def _other_fields(self) -> dict[str, Any]:
        return {name: value for name, value in as_stored(self._mine).items() if name not in self._part.fields}


def _ancestors(versions: Iterable[str], parents: Parents) -> set[str]:
    return set(ancestry(versions, parents))
