"""Tries the bundle as a user would meet it: from another folder, with an empty home and no Python.

    python3 packaging/dev.py smoke [PROGRAM]

PROGRAM is the one in dist unless given. The window is not tried on macOS. Standard library only.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import screens

ROOT = Path(__file__).resolve().parent.parent
BUILT = {"win32": "rolecall/rolecall-cli.exe", "darwin": "Rolecall.app/Contents/MacOS/rolecall"}
GAMES = ("roles", "west-sector", "encounter-critical", "cairn", "knave")
LICENSED_AS = {"markdown_it": "markdown_it_py", "shiboken6": "PySide6", "_pyi_rth_utils": "pyinstaller"}
PATIENCE = 120  # seconds


def expect(holds: object, what: str) -> None:
    if not holds:
        sys.exit(f"FAILED  {what}")
    print(f"ok      {what}", flush=True)


def waited_for(holds: Callable[[], object]) -> bool:
    """Waits until `holds` is true, and returns False if that takes too long."""
    deadline = time.monotonic() + PATIENCE
    while not holds():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.01)
    return True


@contextmanager
def stopping(process: "subprocess.Popen[str]") -> Iterator["subprocess.Popen[str]"]:
    with process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def virtual_screen() -> Iterator[str]:
    """Xvfb picks a free display, and names it once it is ready."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    with stopping(server):
        number = server.stdout.readline().strip() if server.stdout else ""
        if not number:
            sys.exit("Xvfb did not start.")
        yield f":{number}"


class User:
    def __init__(self, program: Path, place: Path, display: str = "") -> None:
        self.program, self.folder, self.home = program, place / "my games", place / "home"
        for folder in (self.folder, self.home):
            folder.mkdir(exist_ok=True)
        self.environment = {"HOME": str(self.home), "PATH": str(place / "nothing"), "LANG": "C.UTF-8"}
        self.display, self.has_screen = display, bool(display) or sys.platform == "win32"
        if display:
            self.environment["DISPLAY"] = display
        if sys.platform == "win32":  # where the data folder does not follow HOME
            self.environment |= {name: os.environ[name] for name in ("SYSTEMROOT", "TEMP", "USERPROFILE")}
            self.environment["ROLECALL_HOME"] = str(self.home)

    def run(self, *words: str) -> str:
        done = subprocess.run(
            [str(self.program), *words],
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            timeout=PATIENCE,
        )
        if done.returncode:
            sys.exit(f"FAILED  rolecall {' '.join(words)}\n{done.stderr.decode(errors='replace')}")
        return done.stdout.decode(errors="replace")

    def start(self, *words: str) -> "AbstractContextManager[subprocess.Popen[str]]":
        """Starts the app as the desktop does, and ends it when the block does."""
        program = self.program.with_name(self.program.name.replace("-cli", ""))  # on Windows, its twin
        return stopping(
            subprocess.Popen([str(program), *words], cwd=self.folder, env=self.environment, text=True)
        )

    def open_window(self, *words: str) -> float | None:
        """Returns the seconds until the window shows, if it does and stays."""
        started = time.perf_counter()
        with self.start(*words) as app:
            if waited_for(lambda: app.poll() is not None or screens.shows_main_window(app.pid, self.display)):
                took = time.perf_counter() - started
                time.sleep(1)
                return took if app.poll() is None else None
        return None


def try_games(user: User) -> None:
    for game in GAMES:
        for seed, side in enumerate("AB"):
            campaign = ("--campaign", f"{game} {side}")
            user.run("generate", "--game", game, "--count", "2", "--seed", str(seed), *campaign)
            user.run("export", "--format", "rolecall", "--out", f"{side}.rolecall", *campaign)
        expect(sum(game in row["sheets"] for row in json.loads(user.run("list", "--json"))) == 4, game)
        odds = json.loads(user.run("forecast", "A.rolecall", "B.rolecall", "--fights", "50", "--json"))
        expect(abs(odds["a_wins"] + odds["b_wins"] + odds["draws"] - 1) < 0.01, f"a forecast of {game}")


def try_late_imports(user: User) -> None:
    expect(json.loads(user.run("odds", "4d6kh3", "--json"))["max"] == 18, "exact odds")
    user.run("export", "--format", "pdf", "--out", "sheets.pdf")
    pdf = (user.folder / "sheets.pdf").read_bytes()
    expect(pdf.startswith(b"%PDF") and b"/FontFile" in pdf, "a PDF with text in it")
    user.run("export", "--format", "csv", "--out", "roster.csv", "--campaign", "roles A")
    user.run("import", "roster.csv", "--game", "roles", "--campaign", "Copy")
    expect(len(json.loads(user.run("list", "--campaign", "Copy", "--json"))) == 2, "a table, out and in")
    name = "Фёдор Михайлович"
    (user.folder / "old.txt").write_bytes(f"Name: {name}\nRoles: Корабельный повар (4)".encode("cp1251"))
    user.run("import", "old.txt", "--campaign", "Old")
    (found,) = json.loads(user.run("list", "--campaign", "Old", "--json"))
    expect(found["name"] == name, "a file whose encoding has to be guessed")
    expect(name in user.run("list", "--campaign", "Old"), "that name in redirected output")


def try_licences(program: Path) -> None:
    """Every package in the bundle that is not ours or Python's must have a licence text."""
    inside = "../Frameworks" if sys.platform == "darwin" else "_internal"
    folder = program.resolve().parent / inside / "licences"
    texts = {each.stem.lower().replace("-", "_") for each in folder.iterdir()}
    packages = {each.parent.name for each in folder.parent.glob("*/__init__.py*")} - sys.stdlib_module_names
    wanted = {LICENSED_AS.get(each, each).lower() for each in packages if not each.startswith("rolecall")}
    expect({"sqlalchemy", "msgspec"} <= wanted, f"finding the bundle's {len(wanted)} packages")
    lacking = (wanted | {"typing_extensions", "python", "python_notices", "games"}) - texts
    expect(not lacking, f"a licence for each{': not for ' if lacking else ''}{', '.join(sorted(lacking))}")


def try_child_environment(user: User) -> None:
    """With no screen to reach, Rolecall starts kdialog to say so. Ours only notes its environment."""
    (programs := user.home / "programs").mkdir()
    (programs / "kdialog").write_text('#!/bin/sh\necho "$QT_PLUGIN_PATH|$LD_LIBRARY_PATH" > "$HOME/seen"\n')
    (programs / "kdialog").chmod(0o755)
    changed = {"PATH": str(programs), "QT_QPA_PLATFORM": "none", "QT_PLUGIN_PATH": "/their/own"}
    changed["ROLECALL_HOME"] = str(user.folder / "failed")  # which takes the log of this failure
    subprocess.run([user.program], env=user.environment | changed, capture_output=True, timeout=PATIENCE)
    expect((user.home / "seen").read_text() == "/their/own|\n", "other programs get none of our libraries")


def try_fixtures(user: User) -> None:
    libraries = sorted((ROOT / "tests" / "fixtures").rglob("*.sqlite"))
    expect(libraries, "there is a fixture library")
    for library in libraries:
        shutil.copyfile(library, user.folder / library.name)
        expect(json.loads(user.run("--library", library.name, "list", "--json")), f"listing {library.name}")
        if user.has_screen:
            expect(user.open_window("--library", library.name), f"the window on {library.name}")


def try_starts(user: User) -> None:
    """Tries a start that fails, and a second start while the window is open."""
    with user.start("--library", str(user.folder / "roster.csv" / "library.sqlite")) as app:
        shown = waited_for(lambda: app.poll() is not None or screens.shows_only_a_box(app.pid, user.display))
        expect(shown and app.poll() is None, "a message when the window can't open")
    with user.start() as app:
        waited_for(lambda: screens.shows_main_window(app.pid, user.display))
        if sys.platform == "win32":
            (handle,) = screens.windows(app.pid)
            screens.minimise(handle)
            waited_for(lambda: not screens.shows_main_window(app.pid))
        with user.start() as second:
            expect(second.wait(PATIENCE) == 0, "a second start leaves")
        if sys.platform == "win32":
            expect(waited_for(lambda: screens.is_in_front(handle)), "and brings the first window forward")


def try_everything(user: User) -> None:
    try:
        if user.has_screen:
            expect(user.open_window(), "the window, on first launch")
        try_games(user)
        try_late_imports(user)
        try_fixtures(user)
        try_licences(user.program)
        if sys.platform == "linux":
            try_child_environment(user)
        if user.has_screen:
            try_starts(user)
    finally:
        logged = "".join(log.read_text(encoding="utf-8") for log in user.home.rglob("rolecall.log"))
        print(logged, end="")
    expect(not logged, "no error was logged")


def main() -> None:
    built = ROOT / "dist" / BUILT.get(sys.platform, "rolecall/rolecall")
    program = Path(sys.argv[1]).absolute() if sys.argv[1:] else built
    if not program.is_file():
        sys.exit(f"There is no {program}. Build it with: python3 packaging/dev.py bundle")
    with tempfile.TemporaryDirectory() as place:
        if sys.platform == "linux":
            with virtual_screen() as display:
                try_everything(User(program, Path(place), display))
        else:
            try_everything(User(program, Path(place)))


if __name__ == "__main__":
    main()
