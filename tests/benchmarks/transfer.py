"""Import, export and upgrade of 10,000 characters, against the format 1 release in the same run.

Both work on the same crowd, which that release makes. Each figure is the least processor time of a few new
processes, taken in turns. Every export is a library's first, which also has to store the versions that leave.
"""

import io
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
FORMAT_1 = "901ff45"
SIZE, ROUNDS = 10_000, 5
POPULATE = """
import runpy, sys
from pathlib import Path
speed = runpy.run_path("tests/benchmarks/speed.py")
app = speed["QApplication"]([])
speed["populate"](Path(sys.argv[1]), int(sys.argv[2]))
"""


def unpack_format_1(folder):
    """Puts that release's source in the folder. Returns False if git or its history is not here."""
    try:
        archive = subprocess.run(
            ["git", "archive", "--format=zip", FORMAT_1], cwd=ROOT, capture_output=True, check=True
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
    shutil.copy(crowd, folder / "crowd.sqlite")
    return {
        "old export": step(old, "export", "crowd.sqlite", "old.rolecall"),
        "upgrade": step(ROOT, "upgrade", "crowd.sqlite"),
        "export": step(ROOT, "export", "crowd.sqlite", "new.rolecall"),
        "old import": step(old, "import", "old.sqlite", "old.rolecall"),
        "import": step(ROOT, "import", "new.sqlite", "new.rolecall"),
    }


def main(folder):
    if not unpack_format_1(old := folder / "format-1"):
        print(f"Skipped: the baseline is commit {FORMAT_1}, and this copy has no git history that holds it.")
        return
    os.environ["ROLECALL_HOME"] = str(folder)
    python(old, "-c", POPULATE, folder / "crowd.sqlite", SIZE)
    rounds = []
    for _ in range(ROUNDS):
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            rounds.append(one_round(old, folder / "crowd.sqlite", Path(scratch)))
    for what, step, baseline, target in (
        (f"Import, against {FORMAT_1}", "import", "old import", 3),
        (f"Export, against {FORMAT_1}", "export", "old export", 2),
        (f"Upgrade, against {FORMAT_1}'s import", "upgrade", "old import", 1),
        ("Upgrade, against today's import", "upgrade", "import", 1),
    ):
        ours, theirs = (min(each[name] for each in rounds) for name in (step, baseline))
        verdict = "met" if theirs / ours >= target else "MISSED"
        figures = f"{ours:6.2f} against {theirs:6.2f} s {theirs / ours:5.2f}× faster"
        print(f"{what:40}{figures}, at least {target}: {verdict}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
