"""Where the user's data lives. ROLECALL_HOME moves all of it."""

import os
import zlib
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    moved = os.environ.get("ROLECALL_HOME")
    return Path(moved).expanduser() if moved else platformdirs.user_data_path("Rolecall", appauthor=False)


def default_library() -> Path:
    return data_folder() / "library.sqlite"


def settings_file() -> Path:
    return data_folder() / "settings.ini"


def log_file() -> Path:
    return data_folder() / "rolecall.log"


def backups(library: Path) -> Path:
    return data_folder() / "backups" / _key(library)


def unsaved_files(library: Path) -> tuple[Path, Path]:
    """Where edits wait that the library would not take. The second is for when the first is no better."""
    return data_folder() / f"unsaved-{_key(library)}.json", library.with_name(f"{library.name}-unsaved.json")


def _key(library: Path) -> str:
    """Tells libraries of one name apart, and stays the same when the data folder is moved."""
    path, home = library.resolve(), data_folder().resolve()
    place = path.relative_to(home) if path.is_relative_to(home) else path
    return f"{path.stem[:40]}-{zlib.crc32(os.fsencode(place)):08x}"
