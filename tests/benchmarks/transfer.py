"""Import, export and upgrade of 10,000 characters, against release 0.2 in the same run.

Both work on the same crowd, which that release makes. Each figure is the least processor time of a few new
processes, taken in turns. The first export also has to store the versions that leave. Then the other library
gives everyone a tag, and its file is merged into the first, where a tenth of them have been edited meanwhile.
"""

import io
import os
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed copy has its bytecode

ROOT = Path(__file__).parents[2]
RELEASE = "1d8a2a6"
SIZE, ROUNDS = 10_000, 3
COMMANDS = {
    "list --json": ["list", "--json"],
    **{f"export as {each}": ["export", "--format", each] for each in ("text", "csv", "html")},
}
POPULATE = """
import runpy, sys
from pathlib import Path
speed = runpy.run_path("tests/benchmarks/speed.py")
app = speed["QApplication"]([])
speed["populate"](Path(sys.argv[1]), int(sys.argv[2]))
"""


def unpack_release(folder):
    """Puts that release's source in the folder. Returns False if git or its history is not here."""
    try:
        archive = subprocess.run(
            ["git", "archive", "--format=zip", RELEASE], cwd=ROOT, capture_output=True, check=True
        )
    except (OSError, subprocess.CalledProcessError):
        return False
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
    return True


def python(source, *arguments):
    """Runs Python on the Rolecall in the folder `source`, and returns what it prints."""
    paths = os.pathsep.join(str(source / part) for part in ("core", "gui", "resources"))
    command, environment = [sys.executable, *map(str, arguments)], os.environ | {"PYTHONPATH": paths}
    return subprocess.run(command, cwd=source, env=environment, stdout=subprocess.PIPE, check=True).stdout


def one_round(old, crowd, folder):
    """Returns the seconds that each step takes, by its name."""

    def step(source, name, *files):
        script = Path(__file__).with_name("_transfer_step.py")
        return float(python(source, script, name, *(folder / each for each in files)))

    os.environ["ROLECALL_HOME"] = str(folder)
    found = {}
    for side, source in (("old", old), ("new", ROOT)):
        ours, theirs, file = f"{side}.sqlite", f"{side}-other.sqlite", f"{side}.rolecall"
        shutil.copy(crowd, folder / ours)
        found[side, "upgrade"] = step(source, "upgrade", ours)
        found[side, "First export"] = step(source, "export", ours, file)
        found[side, "First import"] = step(source, "import", theirs, file)
        step(source, "tag", theirs)
        step(source, "edit", ours)
        found[side, "Export of changes"] = step(source, "export", theirs, file)
        found[side, "Merge"] = step(source, "import", ours, file)
    return found


def commands(old, crowd, folder):
    """Times whole commands by the clock, each side on a library in its own format."""
    for title, words in COMMANDS.items():
        taken = {old: [], ROOT: []}
        for source in [*taken] * (ROUNDS + 1):
            if not (library := folder / f"{source.name}.sqlite").exists():
                shutil.copy(crowd, library)
            out = [] if words[0] == "list" else ["--out", folder / "out"]
            start = time.perf_counter()
            python(source, "-m", "rolecall_gui", "--library", library, *words, *out)
            taken[source].append(time.perf_counter() - start)
        theirs, ours = map(min, taken.values())
        verdict = "met" if ours <= theirs / 2 else "MISSED"
        print(f"{title:60}{ours:6.2f} against {theirs:6.2f} s {ours / theirs:5.2f}×, at most 0.5: {verdict}")


def main(folder):
    if not unpack_release(old := folder / "release"):
        print(f"Skipped: the baseline is commit {RELEASE}, and this copy has no git history that holds it.")
        return
    os.environ["ROLECALL_HOME"] = str(folder)
    python(old, "-c", POPULATE, folder / "crowd.sqlite", SIZE)
    commands(old, folder / "crowd.sqlite", folder)
    rounds = []
    for _ in range(ROUNDS):
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            rounds.append(one_round(old, folder / "crowd.sqlite", Path(scratch)))
    steps = [(name, name) for name in ("First export", "First import", "Export of changes", "Merge")]
    for step, baseline in [*steps, ("upgrade", "First import")]:
        ours, theirs = (min(each[key] for each in rounds) for key in (("new", step), ("old", baseline)))
        what = f"{step.capitalize()}, against {RELEASE}'s {baseline.lower()}"
        verdict = "met" if ours <= theirs else "MISSED"
        print(f"{what:60}{ours:6.2f} against {theirs:6.2f} s {ours / theirs:5.2f}×, at most 1: {verdict}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
