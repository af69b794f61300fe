from pathlib import Path

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QWidget

from rolecall_gui.widgets.sending import files


@pytest.fixture
def parent(qtbot):
    qtbot.addWidget(widget := QWidget())
    return widget


@pytest.fixture
def answer(monkeypatch):
    """Scripts what the user picks in the file dialogs, and returns where each one opened."""

    def script(*paths):
        left, started = list(map(str, paths)), []

        def ask(parent, title, start, kinds):
            started.append(Path(start))
            return left.pop(0), ""

        monkeypatch.setattr(QFileDialog, "getSaveFileName", ask)
        monkeypatch.setattr(QFileDialog, "getOpenFileName", ask)
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *asked: ([ask(*asked)[0]], ""))
        return started

    return script


def save(parent, suffix=".csv"):
    return files.save_as(parent, "Crew", suffix, lambda: b"new")


def test_each_dialog_opens_where_the_last_was_used_and_pictures_apart(parent, answer, tmp_path):
    sheets, out, art = (tmp_path / name for name in ("Jörg, sheets", "out", "art"))
    for folder in (sheets, out, art):
        folder.mkdir()
    started = answer(sheets / "a.txt", art / "a.png", out / "b.csv", "", "", "")
    files.ask_open(parent, "Import", "*")
    files.ask_one(parent, "Portrait", "*", files.PICTURES)
    save(parent)
    assert files.ask_one(parent, "Chart", "*") is None
    files.ask_one(parent, "Portrait", "*", files.PICTURES)
    art.rmdir()
    files.ask_one(parent, "Portrait", "*", files.PICTURES)
    assert started[2:5] == [sheets / "Crew.csv", out, art]
    assert started[5] == started[1]


@pytest.mark.parametrize(
    ("typed", "suffix", "stored"),
    [
        ("crew", ".csv", "crew.csv"),
        ("crew.", ".csv", "crew.csv"),
        ("Mr. Jo v1.2", ".pdf", "Mr. Jo v1.2.pdf"),
        ("crew.CSV", ".csv", "crew.CSV"),
        ("post.txt", ".md", "post.txt"),
    ],
)
def test_a_missing_suffix_is_added(parent, answer, tmp_path, typed, suffix, stored):
    answer(f"{tmp_path}/{typed}")
    assert save(parent, suffix)
    assert [path.name for path in tmp_path.iterdir() if path.is_file()] == [stored]


@pytest.mark.parametrize(("reply", "kept"), [("Yes", b"new"), ("No", b"old")])
def test_an_added_suffix_replaces_a_file_only_if_the_user_agrees(parent, answer, tmp_path, reply, kept):
    (tmp_path / "crew.csv").write_bytes(b"old")
    started = answer(tmp_path / "crew", "")
    QTimer.singleShot(
        0, lambda: QApplication.activeModalWidget().button(QMessageBox.StandardButton[reply]).click()
    )
    assert save(parent) == (reply == "Yes")
    assert (tmp_path / "crew.csv").read_bytes() == kept
    assert started[1:] == [tmp_path / "crew.csv"] * (reply == "No")
