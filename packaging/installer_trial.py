"""Tries the Windows installer: installs, upgrades, runs the smoke trial on what it installed, and removes it.

    python packaging/installer_trial.py [OLDER_SETUP]

Without an older installer, the one in dist is upgraded by itself. This really installs for the current
user, so it refuses to run where Rolecall or its data already is. Standard library only.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

if sys.platform != "win32":
    sys.exit("The installer can be tried only on Windows, or under Wine.")

import winreg

import screens
import smoke
from smoke import expect, waited_for

LOCAL = Path(os.environ["LOCALAPPDATA"])
FOLDER, DATA = LOCAL / "Programs" / "Rolecall", LOCAL / "Rolecall"
SHORTCUT = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/Rolecall.lnk")
ENTRY = r"Microsoft\Windows\CurrentVersion\Uninstall\Rolecall"


def registered(key: str, name: str = "") -> str | None:
    """Returns a value from the user's registry, or None if it is not there."""
    try:
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, rf"Software\{key}") as opened:
            return str(winreg.QueryValueEx(opened, name)[0])
    except FileNotFoundError:
        return None


def command(*words: str) -> str:
    return subprocess.check_output([FOLDER / "rolecall-cli.exe", *words], encoding="utf-8")


def files(folder: Path) -> set[Path]:
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def try_upgrade(setup: Path) -> None:
    (stale := FOLDER / "_internal" / "stale.dll").touch()
    with smoke.stopping(subprocess.Popen([FOLDER / "rolecall.exe"], text=True)) as app:
        expect(waited_for(lambda: screens.shows_main_window(app.pid)), "the installed app opens")
        expect(subprocess.call([setup, "/S"]) == 2, "no upgrade while it runs")
        in_place = f'"{FOLDER / "uninstall.exe"}" /S _?={FOLDER}'  # or it would run a copy, and not wait
        expect(subprocess.call(in_place) == 2, "no removal while it runs")
        expect(stale.exists() and registered(ENTRY, "DisplayName"), "and neither changed anything")
    expect(subprocess.call([setup, "/S"]) == 0, "an upgrade")
    wanted = files(setup.with_name("rolecall")) | {Path("uninstall.exe")}
    expect(files(FOLDER) == wanted, "exactly the new version's files are there")
    expect(command("--version").split()[1] == registered(ENTRY, "DisplayVersion"), "its entry under Apps")
    expect(len(json.loads(command("list", "--json"))) == 3, "the earlier version's characters")


def try_desktop() -> None:
    expect(SHORTCUT.exists(), "a Start menu entry")
    expect(registered(r"Classes\.rolecall") == "Rolecall.File", "the .rolecall type")
    expect(registered(r"Classes\.csv\OpenWithProgids", "Rolecall.Import") == "", "Open With, for a .csv")
    expect("Rolecall" not in (registered(r"Classes\.csv") or ""), "whose usual program is as it was")
    opener = f'"{FOLDER / "rolecall.exe"}" open "%1"'
    for kind in ("Rolecall.File", "Rolecall.Import"):
        expect(registered(rf"Classes\{kind}\shell\open\command") == opener, f"the command for {kind}")


def try_removal() -> None:
    before = {path: (DATA / path).read_bytes() for path in files(DATA)}
    subprocess.run([FOLDER / "uninstall.exe", "/S"], check=True)
    expect(waited_for(lambda: registered(ENTRY, "DisplayName") is None), "a removal")
    expect(not FOLDER.exists() and not SHORTCUT.exists(), "no program and no Start menu entry are left")
    left = registered(r"Classes\.rolecall"), registered(r"Classes\.csv\OpenWithProgids", "Rolecall.Import")
    expect(left == (None, None), "no file type is left")
    expect({path: (DATA / path).read_bytes() for path in files(DATA)} == before, "the user's data is whole")


def main() -> None:
    setups = sorted((smoke.ROOT / "dist").glob("*-setup.exe"), key=os.path.getmtime)
    if not setups:
        sys.exit("There is no installer in dist. Build it with: python packaging/dev.py bundle")
    if FOLDER.exists() or DATA.exists() or registered(ENTRY, "DisplayName"):
        sys.exit(f"Rolecall is installed, or has data in {DATA}. Try the installer as another user.")
    os.environ.pop("ROLECALL_HOME", None)
    expect(subprocess.call([sys.argv[1] if sys.argv[1:] else setups[-1], "/S"]) == 0, "an installation")
    print("       ", command("--version").strip(), flush=True)
    command("generate", "--game", "roles", "--count", "3")
    try_upgrade(setups[-1])
    try_desktop()
    with tempfile.TemporaryDirectory() as place:
        smoke.try_everything(smoke.User(FOLDER / "rolecall-cli.exe", Path(place)))
    try_removal()
    shutil.rmtree(DATA)  # which this trial made


if __name__ == "__main__":
    main()
