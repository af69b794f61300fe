"""Merges back the work that a library lost when a sync program put another copy in its place."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlalchemy import Connection

from rolecall.errors import RolecallError
from rolecall.library import campaigns, history, packs
from rolecall.library.library import Library
from rolecall.library.merging.records import kind_of, stored_rows
from rolecall.library.safety import backups
from rolecall.library.storage import change_log
from rolecall.library.storage.catalogue import games_of
from rolecall.library.storage.change_log import OUTSIDE, Changes
from rolecall.library.storage.errors import LibraryError
from rolecall.library.transfer import exporting, importing
from rolecall.library.transfer.combining import Origin
from rolecall.library.transfer.outgoing import with_ancestry
from rolecall.structs import replace

MERGED = (
    "Another program replaced the library's file. Work that only the earlier file had has been merged back."
)


def merge_back(library: Library, backup: backups.Backup) -> bool:
    """Merges in the backup, as one step to undo, and returns whether that changed anything."""
    changed: list[Changes] = []
    with TemporaryDirectory() as folder:
        try:
            copy = shutil.copyfile(backup.path, Path(folder, "replaced.sqlite"))
        except OSError as error:
            raise LibraryError(f"{backup.path} can't be read: {error.strerror}.") from error
        with Library(copy) as old:
            old.warn = library.warn
            if chosen := campaigns.list_all(old):
                bundle = exporting.bundle_campaigns(old, chosen)
                erased = _erased(library, old)
                bundle = replace(
                    bundle,
                    characters=tuple(each for each in bundle.characters if each.id not in erased),
                    pages=tuple(each for each in bundle.pages if each.id not in erased),
                    fights=tuple(each for each in bundle.fights if each.id not in erased),
                )
                bundle = with_ancestry(old, replace(bundle, packs=tuple(packs.list_all(old))), for_gm=True)
                source = importing.Source(
                    "the library's earlier file", bundle, origin=Origin(fork=_fork_in(old))
                )
                library.listeners.append(changed.append)
                try:
                    importing.import_sources(library, [source])
                finally:
                    library.listeners.remove(changed.append)
    with suppress(RolecallError):  # the newest backup is then this file's own, so the merge is not made again
        backups.take(library.database.path, "automatic")
    return any(each and OUTSIDE not in each for each in changed)


def _erased(library: Library, old: Library) -> set[str]:
    """Returns the ids of what the new file has deleted for good, and the old one has not touched since."""
    with library.read() as ours, old.read() as theirs:
        logs = change_log.keys_by_token(ours), change_log.keys_by_token(theirs)
        present = set[str]().union(*change_log.everything(ours).values())
    new, earlier = (
        set[str]().union(*(keys for token, keys in own.items() if token not in other))
        for own, other in (logs, logs[::-1])
    )
    return new - earlier - present


def _fork_in(old: Library) -> Callable[[Connection, Any], Any]:
    """Returns a function that finds the latest version of a record which is in both files' histories."""

    def versions(connection: Connection, record: Any) -> list[Any]:
        kind = kind_of(record)
        present = [data for data, _ in stored_rows(connection, kind.table, [record.id]).values()]
        return [*history.records(connection, kind.name, record.id), *present]

    def fork(connection: Connection, record: Any) -> Any:
        with old.read() as earlier:
            pairs = zip(versions(connection, record), versions(earlier, record), strict=False)
            shared = None
            for ours, theirs in pairs:
                if ours != theirs:
                    break
                shared = ours
        return shared and kind_of(record).decoded(games_of(connection), shared)

    return fork
