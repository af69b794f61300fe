"""Gives an exported bundle its ancestry, and keeps the versions that leave the library."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from rolecall.collector import without_collecting
from rolecall.exchange.lineage import PARTS, Deletion, Lineage, RecordPart
from rolecall.exchange.rolecall_file import Bundle
from rolecall.gamekit.catalogue import Catalogue
from rolecall.library.library import Library
from rolecall.library.merging.records import KINDS_BY_NAME, kind_of
from rolecall.library.safety import backups
from rolecall.library.storage import ancestors, deletions, portraits
from rolecall.library.storage.ancestors import Descent, Versions
from rolecall.library.storage.errors import LibraryError
from rolecall.library.storage.queries import driver, rows_for
from rolecall.library.storage.transaction import encode
from rolecall.library.transfer.own_versions import VersionMaker
from rolecall.model import Campaign, GameFile
from rolecall.structs import replace

_NONE = {False: Versions(), True: Versions(Descent(partial=True))}  # by whether the part is partial


@without_collecting()
def with_ancestry(library: Library, bundle: Bundle, for_gm: bool, whole: bool = False) -> Bundle:
    """Returns the bundle with each record's lineage, and keeps its versions for when copies come back.

    One that is `for_gm` holds whole campaigns, and says what has been deleted from them. Any other has no
    part that is the GM's, and no reason in words. A `whole` players' copy says what is shared no longer.
    """
    parts = {
        part.key(record): (part, record)
        for record in bundle.records
        for part in _parts(record, bundle, for_gm)
    }
    ancestry, new = {}, {}
    with library.read() as connection:
        descents, maker = ancestors.descents(connection, list(parts)), VersionMaker(connection)
        stamp = backups.change_stamp(driver(connection))
        deleted = deletions.of_campaigns(connection, bundle.campaigns) if for_gm else {}
        if bundle.for_players and whole:
            shared = {each.id for each in bundle.records if PARTS[type(each)][0].key(each) not in parts}
            for campaign in bundle.campaigns:
                deleted |= deletions.unshared(connection, campaign.id, shared)
        for key, (part, record) in parts.items():
            stored = Versions(descents[key]) if key in descents else _NONE[part.partial]
            if maker.has_begun(connection, part, record, stored.descent):
                versions = maker.up_to_date(connection, part, record, stored)
                lineage = versions.descent.lineage
                ancestry[key.removesuffix("/players")] = lineage if for_gm else _without_reasons(lineage)
                if versions.new:
                    new[key] = record, versions
    news: dict[str, Deletion | None] = dict.fromkeys(maker.deletions.keys() & new.keys())
    news |= {key: each for key, each in deleted.items() if each != maker.deletions.get(key)}
    # A library that can't be written to can still be exported. Its history then stands in for these versions.
    with suppress(LibraryError):
        if new or news:
            _keep_versions(library, new, descents, news, stamp)
    with library.read() as connection:
        asked_about = portraits.ids_in(
            encode([each.questions for each in ancestry.values() if each.questions])
        )
        pictures = bundle.portraits | portraits.get_many(connection, asked_about)
    carried = {key.removesuffix("/players"): each for key, each in deleted.items()}
    carried = {key: each for key, each in carried.items() if key not in ancestry}
    games = _game_files(library.games, bundle, for_gm)
    return replace(bundle, ancestry=ancestry, deleted=carried, portraits=pictures, games=games)


def _game_files(catalogue: Catalogue, bundle: Bundle, for_gm: bool) -> tuple[GameFile, ...]:
    """Returns the game files that the bundle needs: whole for a GM, and otherwise the players' copies."""
    if not catalogue.files:
        return ()
    from rolecall.exchange.game_file import players_copy

    needed = {key for each in bundle.characters for key in each.sheets}
    needed |= {each.game for each in bundle.packs} | {each.game for each in bundle.fights}
    for campaign in bundle.campaigns:
        needed |= {*campaign.games, *(e.game for e in campaign.encounters), *(e.game for e in campaign.stash)}
    return tuple(
        each if for_gm else players_copy(each) for key, each in catalogue.files.items() if key in needed
    )


def _parts(record: Any, bundle: Bundle, for_gm: bool) -> tuple[RecordPart, ...]:
    """A players' copy has only some of a page, a pack or an NPC, so those have versions of their own."""
    parts = PARTS[type(record)]
    if bundle.for_players and not (isinstance(record, Campaign) or getattr(record, "kind", "") == "pc"):
        return (replace(parts[0], partial=True),)
    return parts if for_gm else parts[:1]


def _without_reasons(lineage: Lineage) -> Lineage:
    if not any(change.reason for each in lineage.notes.values() for change in each.changes):
        return lineage
    notes = {
        version: replace(each, changes=tuple(replace(change, reason="") for change in each.changes))
        for version, each in lineage.notes.items()
    }
    return replace(lineage, notes=notes)


def _keep_versions(
    library: Library,
    new: Mapping[str, tuple[Any, Versions]],
    descents: Mapping[str, Descent],
    deleted: Mapping[str, Deletion | None],
    stamp: int,
) -> None:
    """Stores each new version, unless its record has been erased or has taken in another meanwhile.

    A record that has only been edited since it was read still descends from the version that leaves. `stamp`
    is the file's change stamp from when the `descents` were read.
    """
    with library.database.transaction(write=True) as connection:
        is_unchanged = backups.change_stamp(driver(connection)) == stamp
        now = descents if is_unchanged else ancestors.descents(connection, list(new))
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
        ancestors.store(connection, moved, imported=False)
        deletions.store(connection, deleted)
