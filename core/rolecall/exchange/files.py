"""Naming and writing files."""

import os
import re
import shutil
import uuid
from contextlib import suppress
from pathlib import Path

from rolecall import folders
from rolecall.errors import RolecallError
from rolecall.text import one_line

_MAX_STEM_BYTES = 150
_SQLITE_HEADER = b"SQLite format 3\0"
_DEVICE = re.compile(r"(?i)(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³]) *(?:\.|$)")


def file_name(title: str, suffix: str) -> str:
    """Returns a file name that Windows, macOS and Linux all accept. The suffix's dot is optional."""
    stem = one_line(re.sub(r"[<>:/\\|?*]", " ", title).replace('"', "'"))
    stem = stem.encode()[:_MAX_STEM_BYTES].decode(errors="ignore").strip(" .") or "Untitled"
    if _DEVICE.match(stem):
        stem = f"_{stem}"
    return f"{stem}.{suffix.lstrip('.')}" if suffix else stem


def refuse_library(path: Path) -> None:
    """Raises RolecallError if writing to the path would destroy a library or a backup."""
    try:
        target = Path(os.path.realpath(path))
        # SQLite keeps a write that is under way in a journal beside the library.
        at_risk = _is_library(target) or _is_library(Path(str(target).removesuffix("-journal")))
    except (OSError, ValueError) as error:
        raise _write_error(path, error) from error
    if at_risk:
        raise RolecallError(f"Couldn't write {path}: it is a library or a backup. Choose another file.")


def _is_library(path: Path) -> bool:
    """Returns whether the file is an SQLite database, or is where Rolecall keeps a library or a backup.

    The place counts too, since a file that is damaged may have lost its header.
    """
    if not path.is_file():
        return False
    backups = folders.backups(path)
    if path == folders.default_library().resolve() or backups.is_dir():
        return True
    if path.is_relative_to(backups.parent.resolve()):
        return True
    with path.open("rb") as file:
        return file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER


def _write_error(path: Path, error: Exception) -> RolecallError:
    return RolecallError(f"Couldn't write {path}: {getattr(error, 'strerror', None) or error}.")


def save(path: Path, data: bytes) -> None:
    """Writes a file through a temporary one beside it, so that a failure leaves any earlier file intact.

    It never replaces a library or a backup.
    """
    refuse_library(path)
    temporary = None
    try:
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            raise RolecallError(
                f"Couldn't write {path}: it is {'a folder' if target.is_dir() else 'not a file'}."
            )
        if target.exists() and not os.access(target, os.W_OK):
            raise RolecallError(f"Couldn't write {path}: it is read-only.")
        temporary = target.with_name(f".rolecall-{uuid.uuid4().hex}.part")
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, temporary)
        temporary.replace(target)
    except FileNotFoundError as error:
        raise RolecallError(f"Couldn't write {path}: its folder does not exist.") from error
    except (OSError, ValueError) as error:
        raise _write_error(path, error) from error
    finally:
        if temporary:
            with suppress(OSError):
                temporary.unlink()
