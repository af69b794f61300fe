import errno
import os
import shutil
import sys

import pytest

from rolecall import folders
from rolecall.errors import RolecallError
from rolecall.exchange.files import file_name, save
from rolecall.library.safety import backups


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


def assert_refused(path):
    before = path.read_bytes()
    with pytest.raises(RolecallError, match="is a library or a backup"):
        save(path, b"new")
    assert path.read_bytes() == before


def test_a_library_is_never_replaced_whatever_its_name(library, tmp_path):
    assert_refused(library.path)
    assert_refused(shutil.copyfile(library.path, tmp_path / "someone else's.pdf"))


@pytest.mark.skipif(sys.platform == "win32", reason="a link needs special rights there")
def test_a_library_is_never_replaced_through_a_link(library, tmp_path):
    (link := tmp_path / "crew.csv").symlink_to(library.path)
    assert_refused(link)


def test_a_library_or_backup_that_has_lost_its_header_is_never_replaced(library):
    backup = backups.take(library.path, "requested").path
    assert_refused(backup)
    library.close()
    for path in (backup, library.path, folders.default_library()):
        path.write_bytes(b"scrambled")
        assert_refused(path)


def test_a_librarys_journal_is_never_replaced(library):
    (journal := library.path.with_name(f"{library.path.name}-journal")).write_bytes(b"half a write")
    assert_refused(journal)


def test_an_ordinary_file_with_a_librarys_suffix_is_replaced(tmp_path):
    (path := tmp_path / "notes.sqlite").write_bytes(b"old")
    save(path, b"new")
    assert path.read_bytes() == b"new"
