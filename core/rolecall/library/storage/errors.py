"""Errors in reading or writing the library file, and the checks that raise them."""

import sqlite3
from pathlib import Path

from rolecall.errors import RolecallError
from rolecall.library.storage.tables import REVISION


class LibraryError(RolecallError):
    """The library file could not be read or written. The same thing may work if it is tried again."""


class Damaged(LibraryError):
    """The file is damaged, cut short, emptied or not a library. A backup may take its place."""


class Conflict(LibraryError):
    """The write no longer fits, because another program changed the library."""


_CAUSES = {
    sqlite3.SQLITE_BUSY: (LibraryError, "is locked by another program"),
    sqlite3.SQLITE_CANTOPEN: (
        LibraryError,
        "can't be opened: check that it is a file, in a folder that you may write to",
    ),
    sqlite3.SQLITE_CONSTRAINT: (Conflict, "was changed by another program, so this no longer fits"),
    sqlite3.SQLITE_CORRUPT: (Damaged, "is damaged or cut short"),
    sqlite3.SQLITE_FULL: (LibraryError, "can't grow, because the disk is full"),
    sqlite3.SQLITE_IOERR: (LibraryError, "can't be read or written: its disk may be full or unplugged"),
    sqlite3.SQLITE_NOTADB: (Damaged, "is not a Rolecall library"),
    sqlite3.SQLITE_READONLY: (LibraryError, "is read-only, or in a read-only folder"),
}


def from_sqlite_error(path: Path, error: BaseException | None) -> LibraryError:
    """Returns the LibraryError that explains an SQLite error to the user."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    kind, cause = _CAUSES.get(code, (LibraryError, f"can't be used ({error})"))
    if isinstance(error, UnicodeDecodeError) or str(error).startswith(("no such ", "unsupported file")):
        kind, cause = _CAUSES[sqlite3.SQLITE_CORRUPT]
    return kind(f"{path} {cause}. Nothing was changed.")


def revision(connection: sqlite3.Connection, path: Path) -> str:
    """Returns the file's schema revision, or "" if it is empty. A foreign, newer or cut file is refused.

    It reads only the first pages, and must run inside a transaction.
    """
    names = [name for (name,) in connection.execute("SELECT name FROM sqlite_master")]
    size = path.stat().st_size
    if not names and size != 1:  # SQLite takes any one-byte file for empty
        return ""
    found = ""
    if "alembic_version" in names:
        found = str(connection.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0])
    if not found.startswith("rolecall_"):
        raise Damaged(f"{path} is not a Rolecall library. Nothing was changed.")
    if found > REVISION:
        raise LibraryError(f"{path} is from a newer version of Rolecall. Nothing was changed.")
    if size % connection.execute("PRAGMA page_size").fetchone()[0]:  # SQLite misses a cut in the last page
        raise Damaged(f"{path} is damaged or cut short. Nothing was changed.")
    return found


def empty_file_error(path: Path) -> Damaged:
    return Damaged(f"{path} is empty, though it once held a library. Nothing was changed.")


def decode_leniently(text: bytes) -> str:
    """Decodes stored text, replacing bad bytes. With the driver's decoding, one would fail a whole query."""
    return text.decode(errors="replace")
