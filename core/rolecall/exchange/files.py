"""Naming and writing files."""

import os
import re
import shutil
import uuid
from contextlib import suppress
from pathlib import Path

from rolecall.errors import RolecallError
from rolecall.text import one_line

_MAX_STEM_BYTES = 150
_DEVICE = re.compile(r"(?i)(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³]) *(?:\.|$)")


def file_name(title: str, suffix: str) -> str:
    """Returns a file name that Windows, macOS and Linux all accept. The suffix's dot is optional."""
    stem = one_line(re.sub(r"[<>:/\\|?*]", " ", title).replace('"', "'"))
    stem = stem.encode()[:_MAX_STEM_BYTES].decode(errors="ignore").strip(" .") or "Untitled"
    if _DEVICE.match(stem):
        stem = f"_{stem}"
    return f"{stem}.{suffix.lstrip('.')}" if suffix else stem


def save(path: Path, data: bytes) -> None:
    """Writes a file through a temporary one beside it, so that a failure leaves any earlier file intact."""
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
        raise RolecallError(f"Couldn't write {path}: {getattr(error, 'strerror', None) or error}.") from error
    finally:
        if temporary:
            with suppress(OSError):
                temporary.unlink()
