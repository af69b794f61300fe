"""How soon the bundle's window shows, beside the same app run from source. Linux only, after `bundle`."""

import runpy
import shutil
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
PROGRAMS = ROOT / "dist" / "rolecall" / "rolecall", Path(sys.executable).with_name("rolecall")


def main():
    sys.path.append(str(ROOT / "packaging"))
    smoke = runpy.run_path(str(ROOT / "packaging" / "smoke.py"))
    with tempfile.TemporaryDirectory() as place, smoke["virtual_screen"]() as display:
        users = [smoke["User"](program, Path(place), display) for program in PROGRAMS]
        users[0].run("generate", "--game", "roles", "--count", "20")
        runs = [[user.open_window() for user in users] for _ in range(9)]
    ours, source = map(min, zip(*runs, strict=True))
    print(f"The bundle's window: {ours * 1e3:.0f} ms, from source {source * 1e3:.0f} ms")
    print(f"    {ours / source:.2f} times the source's time (target: 1 or less)")


if __name__ == "__main__":
    if PROGRAMS[0].exists() and shutil.which("Xvfb") and shutil.which("xdotool"):
        main()
    else:
        print("Skipped. It needs `dev.py bundle` and `dev.py smoke` to have run, on Linux.")
