"""The command line. It imports Qt only to open the window."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from rolecall import __version__, folders
from rolecall.collector import without_collecting
from rolecall.errors import GameUnknown, RolecallError
from rolecall.text import one_line, printable
from rolecall_gui import logs
from rolecall_gui.cli import dice
from rolecall_gui.transfer import FORMATS
from rolecall_gui.transfer.file_types import IMPORTED

_COMMANDS = {
    "roll",
    "odds",
    "rolls",
    "tables",
    "games",
    "generate",
    "list",
    "import",
    "export",
    "forecast",
    "check",
    "open",
}

_CORE_AT_START = (  # these bring SQLAlchemy, and most of the core that the window starts with
    *("library.roster", "library.safety.pending_edits", "library.party.party_gear", "library.sharing"),
    *("library.fighting.fights", "library.party.party_actions", "library.transfer.omissions", "dice.tables"),
    *("gamekit.choices.in_play", "gamekit.posts.rules", "exchange.forum_text"),
)


class _CommandParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        _complain(f"{message}. See {self.prog} --help.", self.prog)
        self.exit(2)


def _complain(message: str, program: str = "rolecall") -> None:
    """Prints an error, or shows it in a box if the program was started without a console."""
    if sys.stderr:
        print(f"{program}: {message}", file=sys.stderr)
    else:
        from rolecall_gui import alerts

        alerts.show(message)


def _count(text: str) -> int:
    if not text.isdecimal() or len(text) > 9 or int(text) < 1:
        raise argparse.ArgumentTypeError(f"“{text}” is not a whole number of 1 or more")
    return int(text)


def _how_many(text: str) -> int:
    from rolecall.library.generation import MAX_COUNT

    if text.isdecimal() and (len(text) > 9 or int(text) > MAX_COUNT):
        raise argparse.ArgumentTypeError(f"{text[:20]} is past the limit of {MAX_COUNT:,} characters at once")
    return _count(text)


def _parser() -> argparse.ArgumentParser:
    # Abbreviated flags are off: each would be a promise that a later flag could break.
    parser = _CommandParser(
        prog="rolecall", description="With no command, opens the window.", allow_abbrev=False
    )
    parser.add_argument("--version", action="version", version=f"Rolecall {__version__}")
    parser.add_argument("--library", type=Path, metavar="FILE", help="another library, created if absent")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)

    roll = command("roll", "roll dice, and show them")
    roll.add_argument("expression", nargs="+", metavar="EXPR", help="such as 3d6+2 or 4d6kh3")
    roll.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same dice")

    odds = command("odds", "show the chance of each result of a roll")
    odds.add_argument("expression", nargs="+", metavar="EXPR")
    odds.add_argument("--json", action="store_true")

    rolls = command("rolls", "show the dice rolls in posted text")
    rolls.add_argument("file", type=Path, metavar="FILE")
    rolls.add_argument("--json", action="store_true")

    tables = command("tables", "show the random tables in a text")
    tables.add_argument("file", type=Path, metavar="FILE")
    tables.add_argument("--json", action="store_true")

    games = command("games", "list the games on hand, or check a game file")
    games.add_argument("--check", type=Path, metavar="FILE", help="check a game file and its examples")
    games.add_argument("--json", action="store_true")

    generate = command("generate", "add random, legal, new player characters")
    generate.add_argument("--game", required=True, help="the game's id, such as west-sector")
    generate.add_argument("--count", type=_how_many, default=1, metavar="N")
    generate.add_argument("--level", type=_count, default=1, metavar="N", help="in a game that has levels")
    generate.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same characters")
    generate.add_argument("--campaign", type=printable, metavar="NAME", help="created if absent")

    listing = command("list", "show the roster")
    listing.add_argument("--campaign", type=printable, metavar="NAME")
    listing.add_argument("--search", default="", metavar="TEXT")
    listing.add_argument("--json", action="store_true")

    importing = command("import", "add .rolecall files, typed sheets, rosters, Foundry actors or game files")
    importing.add_argument("files", nargs="+", type=Path, metavar="FILE")
    importing.add_argument("--game", help="the game, in place of a guess")
    importing.add_argument("--campaign", type=printable, metavar="NAME", help="created if absent")

    importing.add_argument(
        "--replace",
        action="store_true",
        help="take the file's version of what is already here, without merging",
    )
    importing.add_argument("--dry-run", action="store_true", help="show the reading, and write nothing")
    importing.add_argument("--json", action="store_true", help="with --dry-run, show it as JSON")

    export = command("export", "write characters to one file")
    export.add_argument("--format", required=True, choices=list(FORMATS))
    export.add_argument("--out", required=True, type=Path, metavar="FILE")
    export.add_argument("--campaign", type=printable, metavar="NAME")
    export.add_argument(
        "--name", type=printable, metavar="NAME", help="only the character of this name or id"
    )
    export.add_argument("--for", dest="audience", choices=["players"], help="write the players' copy")
    export.add_argument(
        "--paper", choices=["A4", "Letter"], default="", help="for a PDF; by default the locale's"
    )

    forecast = command("forecast", "show how a fight between two sides is likely to go")
    forecast.add_argument("file_a", type=Path, metavar="FILE_A", help="one side, in any importable format")
    forecast.add_argument("file_b", type=Path, metavar="FILE_B", help="the other side")
    forecast.add_argument("--game", help="needed where the files leave it in doubt")
    forecast.add_argument("--fights", type=_count, default=10_000, metavar="N", help="default: %(default)s")
    forecast.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same forecast")
    forecast.add_argument("--json", action="store_true")

    command("check", "check the library, and exit with 1 if it is damaged or missing")
    opening = command("open", "open the window, and offer to import files")
    opening.add_argument("files", nargs="*", type=Path, metavar="FILE")
    return parser


def _is_file(word: str) -> bool:
    """Returns whether a word in the command's place names a file to open."""
    if word in _COMMANDS or word.startswith("-"):
        return False
    return word.lower().endswith(tuple(IMPORTED)) or os.path.isfile(word)  # noqa: PTH113 (never raises)


def _disambiguate(arguments: Sequence[str]) -> list[str]:
    """Rewrites the arguments that argparse would misread.

    A file in the command's place, as a double-click or "Open with" passes it, becomes `open FILE`. A roll
    such as "-1+d6" gains a leading space, so that it is not taken for a flag.
    """
    first = arguments[0] if arguments else ""
    place = 2 if first == "--library" else 1 if first.startswith("--library=") else 0
    if len(arguments) > place and _is_file(arguments[place]):
        return [*arguments[:place], "open", *arguments[place:]]
    rolling = not {"roll", "odds"}.isdisjoint(arguments)
    return [
        f" {word}" if rolling and word[:1] == "-" and word[1:2] in "0123456789dD(" else word
        for word in arguments
    ]


def import_core() -> None:
    """Imports the core and pauses the garbage collector, for the window's start.

    Call it before importing Qt, since PySide then reads the source of each module that is imported.
    """
    gc.disable()  # until the window is up: starting makes many objects, and little garbage
    for name in _CORE_AT_START:
        import_module(f"rolecall.{name}")


def _open_window(path: Path, files: Sequence[Path]) -> int:
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):  # Qt would abort
        raise RolecallError("There is no screen to open the window on. See rolecall --help for the commands.")
    try:
        import_core()
        from rolecall_gui.app import open_window
    except Exception as error:  # such as a library of Qt's that is missing
        from rolecall_gui import alerts

        message = f"Rolecall could not start: {str(error).rstrip('.')}. {logs.log_error(error)}"
        if sys.stderr and alerts.is_windowed():
            alerts.show(message)
        raise RolecallError(message) from error
    return open_window(path, files)


@without_collecting()
def _use_library(path: Path, arguments: argparse.Namespace) -> None:
    from rolecall_gui.cli import check

    if arguments.campaign is not None and not one_line(arguments.campaign):
        raise RolecallError("A campaign needs a name.")
    check.mention_backups(path)
    atexit.register(gc.freeze)  # or Python would look through every module for garbage as it leaves
    if arguments.command == "import":
        from rolecall_gui.cli.importing import run
    elif arguments.command == "export":
        from rolecall_gui.cli.exporting import run
    else:
        from rolecall_gui.cli.roster import run
    run(path, arguments)
    if arguments.command == "generate" or (arguments.command == "import" and not arguments.dry_run):
        check.back_up(path)


def _run(arguments: argparse.Namespace) -> int:
    """Runs the command and returns its exit status. Imports are late, so `roll` never loads SQLAlchemy."""
    path = Path(os.path.expanduser(arguments.library or folders.default_library()))  # noqa: PTH111 (never raises)
    match arguments.command:
        case None | "open":
            return _open_window(path, getattr(arguments, "files", ()))
        case "roll":
            dice.roll(" ".join(arguments.expression), arguments.seed)
        case "odds":
            dice.odds(" ".join(arguments.expression), arguments.json)
        case "rolls":
            from rolecall_gui.cli import rolls

            rolls.run(arguments.file, arguments.json)
        case "tables":
            from rolecall_gui.cli import tables

            tables.run(arguments.file, arguments.json)
        case "games":
            from rolecall_gui.cli import games

            return games.run(path, arguments.check, arguments.json)
        case "forecast":
            from rolecall_gui.cli import forecast

            forecast.run(path, arguments)
        case "check":
            from rolecall_gui.cli import check

            check.run(path)
        case _:
            _use_library(path, arguments)
    return 0


def _prepare_output() -> None:
    """Makes the output able to carry any name.

    Windows writes to a file or a pipe in a code page that lacks most characters, so it is given UTF-8.
    """
    use_utf8 = sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if use_utf8 else None, errors="backslashreplace")


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs the command line and returns the exit status. An error is printed without a traceback."""
    _prepare_output()
    parsed = _parser().parse_args(_disambiguate(sys.argv[1:] if arguments is None else arguments))
    try:
        status = _run(parsed)
        if sys.stdout:  # a program started without a console has none
            sys.stdout.flush()
    except GameUnknown as error:
        _complain(f"{error} Name the game with --game.")
    except RolecallError as error:
        _complain(str(error))
    except BrokenPipeError:
        os.dup2(
            os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno()
        )  # a reader such as head has closed the pipe
    except PermissionError as error:
        _complain(f"{error.filename or 'A file'} can't be used: {error.strerror}.")
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        _complain(logs.log_error(error))
    else:
        return status
    return 1
