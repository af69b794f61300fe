"""Gives an exported bundle its ancestry, and keeps the versions that leave the library."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from rolecall.collector import without_collecting
from rolecall.exchange.lineage import PARTS, Deletion
from rolecall.exchange.rolecall_file import Bundle
from rolecall.library.library import Library
from rolecall.library.records import KINDS_BY_NAME, kind_of
from rolecall.library.storage import ancestors, deletions, portraits
from rolecall.library.storage.ancestors import Descent, Versions
from rolecall.library.storage.errors import LibraryError
from rolecall.library.storage.transaction import encode, rows_for
from rolecall.library.transfer.own_versions import VersionMaker
from rolecall.structs import replace

_NONE = Versions()


@without_collecting()
def with_ancestry(library: Library, bundle: Bundle, for_gm: bool) -> Bundle:
    """Returns the bundle with each record's lineage, and keeps its versions for when copies come back.

    One that is `for_gm` holds whole campaigns, and says what has been deleted from them.
    """
    parts = {
        part.key(record): (part, record)
        for record in bundle.records
        for part in PARTS[type(record)]
        if for_gm or not part.gm_only
    }
    ancestry, new = {}, {}
    with library.read() as connection:
        descents, maker = ancestors.descents(connection, list(parts)), VersionMaker(connection)
        deleted = deletions.of_campaigns(connection, bundle.campaigns) if for_gm else {}
        for key, (part, record) in parts.items():
            stored = Versions(descents[key]) if key in descents else _NONE
            if maker.has_begun(connection, part, record, stored.descent):
                versions = maker.up_to_date(connection, part, record, stored)
                ancestry[key] = versions.descent.lineage
                if versions.new:
                    new[key] = record, versions
    news: dict[str, Deletion | None] = dict.fromkeys(maker.deletions.keys() & new.keys())
    news |= {key: each for key, each in deleted.items() if each != maker.deletions.get(key)}
    # A library that can't be written to can still be exported. Its history then stands in for these versions.
    with suppress(LibraryError):
        if new or news:
            _keep_versions(library, new, descents, news)
    with library.read() as connection:
        asked_about = portraits.ids_in(
            encode([each.questions for each in ancestry.values() if each.questions])
        )
        pictures = bundle.portraits | portraits.get_many(connection, asked_about)
    return replace(bundle, ancestry=ancestry, deleted=deleted, portraits=pictures)


def _keep_versions(
    library: Library,
    new: Mapping[str, tuple[Any, Versions]],
    descents: Mapping[str, Descent],
    deleted: Mapping[str, Deletion | None],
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
            key: versions
            for key, (record, versions) in new.items()
            if record.id in present and now.get(key) == descents.get(key)
        }
        ancestors.store(connection, moved)
        deletions.store(connection, deleted)
