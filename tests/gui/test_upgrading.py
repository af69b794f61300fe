"""Opening a library from an earlier release in the window."""

import shutil
from pathlib import Path

import pytest
from PySide6.QtWidgets import QProgressDialog

from rolecall.errors import RolecallError
from rolecall_gui.app import open_or_recover
from tests.gui.interact import settle

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1" / "library.sqlite"


@pytest.fixture
def old_library(themed, tmp_path, monkeypatch):
    monkeypatch.setattr("rolecall_gui.widgets.progress._DELAY", 0)
    monkeypatch.setattr("rolecall_gui.widgets.progress._UPDATE_EVERY", 0)
    return Path(shutil.copy(FORMAT_1, tmp_path))


def test_an_upgrade_shows_its_progress_until_the_window_is_ready(old_library, monkeypatch):
    seen = []
    monkeypatch.setattr(
        QProgressDialog,
        "wasCanceled",
        lambda box: seen.append((box.labelText(), box.isVisible(), box.value())),
    )
    window = open_or_recover(old_library)
    assert ("Upgrading the library for this version of Rolecall…", True, 5) in seen
    assert window.roster.model.rows
    window.deleteLater()
    settle()
    window.workspace.library.close()


def test_a_cancelled_upgrade_leaves_the_file_as_it_was(old_library, monkeypatch):
    monkeypatch.setattr(QProgressDialog, "wasCanceled", lambda box: box.value() > 3)
    with pytest.raises(RolecallError, match="Cancelled"):
        open_or_recover(old_library)
    assert old_library.read_bytes() == FORMAT_1.read_bytes()
