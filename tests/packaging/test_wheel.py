import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


@pytest.mark.parametrize(
    ("source", "pattern"),
    [
        ("resources", "rolecall_resources/packs/*.toml"),
        ("resources", "rolecall_resources/samples/*.toml"),
        ("resources", "rolecall_resources/samples/portraits/*.png"),
        ("resources", "rolecall_resources/icons/*.svg"),
        ("resources", "rolecall_resources/style.qss"),
        ("core", "rolecall/library/storage/migrations/versions/*.py"),
    ],
)
def test_the_wheel_holds_every_data_file(unpacked, source, pattern):
    wanted, found = ({path.name for path in folder.glob(pattern)} for folder in (ROOT / source, unpacked))
    assert wanted
    assert found == wanted


def test_the_wheels_command_runs_from_any_folder_without_the_source(unpacked, tmp_path, home):
    script = """
import sys
from importlib.metadata import distributions
(wheel,) = distributions(path=[sys.argv[1]])
assert wheel.entry_points["rolecall"].load()(["generate", "--game", "roles"]) == 0
for package in ("rolecall", "rolecall_gui", "rolecall_resources"):
    assert sys.modules[package].__file__.startswith(sys.argv[1]), package
"""
    environment = os.environ | {"PYTHONPATH": str(unpacked)}
    command = [sys.executable, "-c", script, unpacked]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr
    assert b"Added 1 character" in done.stdout
    assert (home / "library.sqlite").exists()
