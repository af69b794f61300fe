"""The check command, and the backup that follows a command which writes."""

import sys
from datetime import timedelta
from pathlib import Path

from rolecall import folders
from rolecall.errors import RolecallError
from rolecall.gamekit.catalogue import Catalogue
from rolecall.games.registry import SHIPPED
from rolecall.library.library import Library
from rolecall.library.safety import backups, integrity
from rolecall.library.storage.errors import Damaged, LibraryError
from rolecall.text import counted


def run(path: Path) -> None:
    """Prints a summary of the library if it is sound, and otherwise raises a LibraryError that says why."""
    found = backups.list_all(path)
    if not found:
        _refuse_if_never_made(path)
    try:
        if not path.exists():
            raise Damaged(f"{path} is missing.")
        problems = integrity.check(path)
    except Damaged as error:
        problems = [str(error)]
    if problems:
        advice = "It has no backups."
        if found:
            newest = f"{found[0].taken.astimezone():%Y-%m-%d %H:%M}"
            advice = f"The window can restore a backup. The newest is from {newest}."
        raise LibraryError("\n".join([*problems, advice]))
    contents = integrity.contents(path)
    characters, fights = sum(len(each.characters) for each in contents), sum(each.fights for each in contents)
    counts = counted(len(contents), "campaign"), counted(characters, "character"), counted(fights, "fight")
    print(f"{path} is sound: {', '.join(counts)} and {counted(len(found), 'backup')}.")


def _refuse_if_never_made(path: Path) -> None:
    if not path.exists():
        if path == folders.default_library():
            raise LibraryError(f"There is no library yet. The window will make one at {path}.")
        raise LibraryError(f"There is no library at {path}: no such file exists.")
    if path.is_file() and not path.stat().st_size:
        raise LibraryError(f"There is no library at {path}: the file is empty.")


def open_library(path: Path, writes: bool = False) -> Library:
    """Opens the library for a command, which prints its warnings on standard error."""
    library = Library(path)
    library.warn = lambda words: print(f"rolecall: {words}", file=sys.stderr)
    if writes and (backup := backups.with_lost_work(path)):  # before this command's backup takes its place
        from rolecall.library.safety import replacement

        try:
            if replacement.merge_back(library, backup):
                library.warn(replacement.MERGED)
        except RolecallError:
            library.close()
            raise
    return library


def games_at(path: Path) -> Catalogue:
    """Returns the games of a library, or the shipped ones if there is none yet. It creates nothing."""
    if not path.exists():
        return SHIPPED
    with open_library(path) as library:
        return library.games


def mention_backups(path: Path) -> None:
    """Prints a warning if the library is missing but has backups."""
    if not path.exists() and backups.list_all(path):
        print(f"rolecall: {path} is missing. The window can restore a backup of it.", file=sys.stderr)


def back_up(path: Path) -> None:
    """Takes a daily backup, for users who never open the window.

    Old backups are pruned only by the window, which has the setting for how long to keep them.
    """
    try:
        backups.take_if_due(path, timedelta(days=1))
    except LibraryError as error:
        print(f"rolecall: No backup was made. {error}", file=sys.stderr)
