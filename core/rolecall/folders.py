"""Where the user's data lives. ROLECALL_HOME moves all of it."""

import os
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
