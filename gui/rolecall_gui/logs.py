"""Unexpected errors: the user gets a sentence, and the log file gets the traceback."""

import traceback
from datetime import datetime

from rolecall import __version__, folders


def log_error(error: BaseException) -> str:
    """Logs the error, and returns what to tell the user."""
    path = folders.log_file()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"\n{datetime.now():%Y-%m-%d %H:%M:%S} Rolecall {__version__}\n")
            traceback.print_exception(error, file=log)
    except OSError:
        return f"Something went wrong in Rolecall: {error}."
    return f"Something went wrong in Rolecall. The details are in {path}."
