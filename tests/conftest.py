import os
import shutil
import sys

import pytest
from hypothesis import HealthCheck, settings
from PySide6.QtGui import QFont

from rolecall.library.library import Library

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":
    # Offscreen, Qt finds no fonts on Windows unless it is shown where, and has no default among them.
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%SystemRoot%\Fonts"))
    QFont.insertSubstitutions("Sans Serif", ["Segoe UI", "DejaVu Sans"])

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test can reach the user's own data."""
    monkeypatch.setenv("ROLECALL_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def empty_template(tmp_path_factory):
    """An empty library's file. Copying it is far quicker than running the migrations."""
    path = tmp_path_factory.mktemp("templates") / "empty.sqlite"
    Library(path).close()
    return path


@pytest.fixture
def library(tmp_path, empty_template):
    with Library(shutil.copyfile(empty_template, tmp_path / "library.sqlite")) as opened:
        yield opened
