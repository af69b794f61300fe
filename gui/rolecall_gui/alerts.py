"""The system's own message box, for a failure that neither Qt nor a console can show."""

import shutil
import subprocess
import sys
from contextlib import suppress

from rolecall_gui import environment

_TITLE = "Rolecall"
_ERROR_ICON, _IN_FRONT = 0x10, 0x10000  # flags of Windows' MessageBoxW
_MACOS_SCRIPT = f'on run words_\ndisplay alert "{_TITLE}" message (item 1 of words_) as critical\nend run'


def is_windowed() -> bool:
    """Returns whether nobody would see standard error: there is none, or the packaged app has no terminal."""
    return sys.stderr is None or (hasattr(sys, "frozen") and not sys.stderr.isatty())


def show(message: str) -> None:
    """Shows the message, and waits until it is dismissed. It does nothing where there is no way to."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, message, _TITLE, _ERROR_ICON | _IN_FRONT)
    elif command := _command(message):
        environment.give_back_plugin_path()
        with suppress(OSError):
            subprocess.call(command)


def _command(message: str) -> list[str] | None:
    """Returns the command line of the first installed program that can show the message."""
    commands = (
        ["/usr/bin/osascript", "-e", _MACOS_SCRIPT, "--", message],
        ["zenity", "--error", "--no-markup", f"--title={_TITLE}", f"--text={message}"],
        ["kdialog", "--title", _TITLE, f"--error={message}"],
        ["xmessage", "-center", f"{_TITLE}: {message}"],
    )
    return next((command for command in commands if shutil.which(command[0])), None)
