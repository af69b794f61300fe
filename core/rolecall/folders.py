"""Where the user's data lives. ROLECALL_HOME moves all of it."""

import os
import zlib
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    override = os.environ.get("ROLECALL_HOME")
    return (
        Path(override).expanduser() if override else platformdirs.user_data_path("Rolecall", appauthor=False)
    )


def default_library() -> Path:
    return data_folder() / "library.sqlite"


def settings_file() -> Path:
    return data_folder() / "settings.ini"


def log_file() -> Path:
    return data_folder() / "rolecall.log"


def backups(library: Path) -> Path:
    """Returns the folder that holds this library's backups."""
    return data_folder() / "backups" / _library_key(library)


def unsaved_files(library: Path) -> tuple[Path, Path]:
    """Returns the file for edits that could not be saved to the library, and a fallback beside it."""
    return data_folder() / f"unsaved-{_library_key(library)}.json", library.with_name(
        f"{library.name}-unsaved.json"
    )


def drafts_file(library: Path) -> Path:
    """Returns the file for what was left unfinished in dialogs."""
    return data_folder() / f"drafts-{_library_key(library)}.json"


def rolls_file(library: Path) -> Path:
    """Returns the file for the dice tray's rolls."""
    return data_folder() / f"rolls-{_library_key(library)}.json"


def _library_key(library: Path) -> str:
    """Returns a name that is unique to the library's path, and survives a move of the data folder."""
    path, home = library.resolve(), data_folder().resolve()
    location = path.relative_to(home) if path.is_relative_to(home) else path
    return f"{path.stem[:40]}-{zlib.crc32(os.fsencode(location)):08x}"
