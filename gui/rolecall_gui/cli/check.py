"""The check command, and the backup that follows a command which writes."""

import sys
from datetime import timedelta
from pathlib import Path

from rolecall.library.library import Library
from rolecall.library.safety import backups, integrity
from rolecall.library.storage.errors import Damaged, LibraryError
from rolecall.text import counted


def run(path: Path) -> None:
    found = backups.list_all(path)
    try:
        if not found and not (path.exists() and path.stat().st_size):
            Library(path).close()  # a new library, as for any other command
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
    held = integrity.contents(path)
    people, fights = sum(len(each.characters) for each in held), sum(each.fights for each in held)
    counts = counted(len(held), "campaign"), counted(people, "character"), counted(fights, "fight")
    print(f"{path} is sound: {', '.join(counts)} and {counted(len(found), 'backup')}.")


def mention_backups(path: Path) -> None:
    if not path.exists() and backups.list_all(path):
        print(f"rolecall: {path} is missing. The window can restore a backup of it.", file=sys.stderr)


def back_up(path: Path) -> None:
    """For those who never open the window. Thinning is left to it, since it has the settings."""
    try:
        backups.take_if_due(path, timedelta(days=1))
    except LibraryError as error:
        print(f"rolecall: No backup was made. {error}", file=sys.stderr)
