"""Takes, prunes and restores checked copies of a library file."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal

from msgspec import Struct

from rolecall import folders
from rolecall.library.safety import integrity
from rolecall.library.storage import errors
from rolecall.library.storage.errors import Damaged, LibraryError
from rolecall.model import new_id

Reason = Literal["automatic", "requested", "upgrade", "restore", "import", "replaced"]
DAYS = 30
_NEWEST_KEPT = 5
_TIME_FORMAT = "%Y%m%dT%H%M%S.%fZ"
_NAME = re.compile(r"([0-9]{8}T[0-9]{6}\.[0-9]{6}Z)-([a-z]+)(-flawed)?\.sqlite")


class Backup(Struct, frozen=True):
    """A backup file. `flawed` is set if the file is intact but holds a record that can't be read."""

    path: Path
    taken: datetime
    reason: str
    flawed: bool


def list_all(library: Path) -> list[Backup]:
    """Returns the library's backups, newest first."""
    found = []
    for path in sorted(folders.backups(library).glob("*.sqlite"), reverse=True):
        if name := _NAME.fullmatch(path.name):
            found.append(Backup(path, datetime.fromisoformat(name[1]), name[2], bool(name[3])))
    return found


def take(
    library: Path, reason: Reason, when: datetime | None = None, opened: sqlite3.Connection | None = None
) -> Backup:
    """Backs up the library. The copy gets a backup's name only once it is checked and on the disk.

    `opened` is a connection to copy from, in place of the file that now has the library's name.
    """
    folder, when = folders.backups(library), when or datetime.now(UTC)
    with _temporary_file(folder) as temporary:
        with nullcontext(opened) if opened else integrity.read_transaction(library) as source:
            _copy(source, temporary)
        try:
            flawed = bool(integrity.check(temporary))
        except Damaged as error:
            raise Damaged(f"{library} is damaged. Its earlier backups are kept.") from error
        path = folder / f"{when:{_TIME_FORMAT}}-{reason}{'-flawed' if flawed else ''}.sqlite"
        temporary.replace(path)
    return Backup(path, when, reason, flawed)


def take_if_due(library: Path, interval: timedelta = timedelta()) -> Backup | None:
    """Takes an automatic backup, unless the library is empty, unchanged or backed up within `interval`."""
    now = datetime.now(UTC)
    newest = next((each for each in list_all(library) if each.taken <= now), None)
    if newest and now - newest.taken < interval:
        return None
    with integrity.read_transaction(library) as connection:
        stamp = change_stamp(connection)
        if not connection.execute("SELECT 1 FROM campaigns UNION ALL SELECT 1 FROM packs").fetchone():
            return None
    if newest:
        with suppress(LibraryError), integrity.read_transaction(newest.path) as connection:
            if change_stamp(connection) == stamp:
                return None
    return take(library, "automatic")


def prune(library: Path, days: int = DAYS, now: datetime | None = None, only: Reason | None = None) -> None:
    """Deletes old backups, keeping the newest few and the first of each hour, day, month or year, by age.

    Those dated in the future, as after a clock is set back, are of unknown age and are left alone.
    """
    now = now or datetime.now(UTC)
    found = [each for each in list_all(library) if each.taken <= now and only in (None, each.reason)]
    spans = ((1, "%Y%m%d%H"), (days, "%Y%m%d"), (365, "%Y%m"))
    # Each kind is pruned separately, so that no flawed or routine backup pushes out a better one.
    for kind in {(each.flawed, each.reason) for each in found}:
        same_kind = [each for each in found if (each.flawed, each.reason) == kind]
        firsts = {}
        for each in same_kind:
            period = next((form for span, form in spans if now - each.taken < timedelta(span)), "%Y")
            firsts[each.taken.strftime(period)] = each
        for each in set(same_kind[_NEWEST_KEPT:]) - set(firsts.values()):
            with suppress(OSError):
                each.path.unlink()
    for temporary in folders.backups(library).glob(".*.part*"):  # left by a forced quit
        with suppress(OSError):
            if now.timestamp() - temporary.stat().st_mtime > 3600:
                temporary.unlink()


def restore(library: Path, backup: Backup) -> Path | None:
    """Replaces the library with a backup, after backing up the library itself.

    A damaged library is renamed instead of backed up, and its new path is returned.
    """
    integrity.check(backup.path)
    library = library.resolve()
    if library.exists():
        try:
            take(library, "restore")
        except Damaged:
            pass
        else:
            with integrity.read_transaction(backup.path) as source:
                _copy(source, library)  # one transaction, which respects other programs' locks
            return None
    with _temporary_file(library.parent) as temporary:
        with integrity.read_transaction(backup.path) as source:
            _copy(source, temporary)
        kept = rename_damaged(library)
        temporary.replace(library)
    return kept


def rename_damaged(library: Path) -> Path | None:
    """Renames a damaged library, and returns its new path, or None if there was no file.

    Its journal is renamed too, or SQLite would apply it to the next file of the old name.
    """
    library = library.resolve()
    kept = library.with_name(f"{library.stem}-damaged-{datetime.now(UTC):{_TIME_FORMAT}}{library.suffix}")
    try:
        for ending in ("", "-journal"):
            with suppress(FileNotFoundError):
                Path(f"{library}{ending}").rename(f"{kept}{ending}")
    except OSError as error:
        raise LibraryError(f"{library} can't be renamed: {error.strerror}.") from error
    return kept if kept.exists() else None


@contextmanager
def _temporary_file(folder: Path) -> Iterator[Path]:
    """Yields a path for a temporary file in `folder`, and removes whatever is left there afterwards."""
    temporary = folder / f".{new_id()}.part"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield temporary
    except OSError as error:
        raise LibraryError(f"A copy of the library can't be made in {folder}: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            temporary.unlink()


def _copy(source: sqlite3.Connection, target: Path) -> None:
    def give_up_if_locked(status: int, *_: int) -> None:  # the driver would wait for ever
        if status == sqlite3.SQLITE_BUSY:
            raise LibraryError(f"{target} is locked by another program. Nothing was changed.")

    try:
        with closing(sqlite3.connect(target)) as connection:
            connection.execute("PRAGMA fullfsync = ON")
            source.backup(connection, progress=give_up_if_locked)
    except sqlite3.Error as error:
        raise errors.from_sqlite_error(target, error) from error


def change_stamp(connection: sqlite3.Connection) -> int:
    """Returns a value that changes whenever the library is written to."""
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def with_lost_work(library: Path) -> Backup | None:
    """Returns the newest backup if it has an operation that the library never had.

    Another copy has then taken the library's place. One that the user chose, by restoring it, does not count.
    """
    newest = next((each for each in list_all(library) if each.taken <= datetime.now(UTC)), None)
    if newest is None or newest.reason in ("restore", "upgrade"):
        return None
    with suppress(LibraryError):
        with integrity.read_transaction(newest.path) as connection:
            last = connection.execute("SELECT * FROM operations ORDER BY number DESC").fetchone()
        with integrity.read_transaction(library) as connection:
            ours = connection.execute(
                "SELECT * FROM operations WHERE number >= ?", (last or [0])[:1]
            ).fetchone()
        # A row is its number, its keys, which are dropped in time, and its token.
        has_parted = last and (not ours or (ours[0] == last[0] and ours[2:] != last[2:]))
        return newest if has_parted or (newest.reason == "replaced") else None
    return None
