import errno
import os

import pytest

from rolecall.errors import RolecallError
from rolecall.exchange.files import file_name, save


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ('Jo "Ace" / Mk:2?', "Jo 'Ace' Mk 2.pdf"),
        ("CON", "_CON.pdf"),
        ("lpt1.old", "_lpt1.old.pdf"),
        (" ../ ", "Untitled.pdf"),
        ("山" * 300, "山" * 50 + ".pdf"),
    ],
)
def test_any_title_gives_a_valid_file_name(title, name):
    assert file_name(title, ".pdf") == file_name(title, "pdf") == name


def test_a_failed_save_says_why_and_leaves_the_earlier_file(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    save(path := tmp_path / "crew.csv", b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(RolecallError, match=r"crew\.csv: No space left"):
        save(path, b"new")
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(RolecallError, match="folder does not exist"):
        save(tmp_path / "nowhere" / "crew.csv", b"")
