"""Gives an exported bundle its ancestry, and keeps the versions that leave the library."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from rolecall.collector import without_collecting
from rolecall.exchange.lineage import PARTS, Lineage, descendant
from rolecall.exchange.rolecall_file import Bundle
from rolecall.library.library import Library
from rolecall.library.records import KINDS_BY_NAME, kind_of
from rolecall.library.storage import ancestors
from rolecall.library.storage.ancestors import Descent
from rolecall.library.storage.errors import LibraryError
from rolecall.library.storage.transaction import rows_for
from rolecall.structs import replace


@without_collecting()
def with_ancestry(library: Library, bundle: Bundle, for_gm: bool) -> Bundle:
    """Returns the bundle with each record's lineage, and keeps its versions for when copies come back."""
    parts = {
        part.key(record): (part, record)
        for record in bundle.records
        for part in PARTS[type(record)]
        if for_gm or not part.gm_only
    }
    with library.read() as connection:
        descents = ancestors.descents(connection, list(parts))
    ancestry, new = {}, {}
    for key, (part, record) in parts.items():
        if key in descents or not part.is_empty(record):
            descent, content = descents.get(key, Descent()), part.content(record)
            ancestry[key] = descendant(content, descent.heads, descent.parents)
            if descent.heads != (ancestry[key].version,):
                new[key] = record, content
    # A library that can't be written to can still be exported. Its history then stands in for these versions.
    with suppress(LibraryError):
        if new:
            _keep_versions(library, ancestry, new, descents)
    return replace(bundle, ancestry=ancestry)


def _keep_versions(
    library: Library,
    ancestry: Mapping[str, Lineage],
    new: Mapping[str, tuple[Any, bytes]],
    descents: Mapping[str, Descent],
) -> None:
    """Stores each new version, unless its record has been erased or has taken in another meanwhile.

    A record that has only been edited since it was read still descends from the version that leaves.
    """
    with library.database.transaction(write=True) as connection:
        now = ancestors.descents(connection, list(new))
        present: set[str] = set()
        for kind in KINDS_BY_NAME.values():
            ids = [record.id for record, _ in new.values() if kind_of(record) is kind]
            query = f"SELECT id FROM {kind.table.name} WHERE id IN ({{}})"
            present.update(key for (key,) in rows_for(connection, query, ids))
        moved = {
            key: Descent((ancestry[key].version,), ancestry[key].parents)
            for key in sorted(new)  # the order of the indexes, which is quickest to write
            if new[key][0].id in present and now.get(key) == descents.get(key)
        }
        ancestors.store(
            connection, moved, ((key, ancestry[key].version, new[key][1].decode()) for key in moved)
        )
