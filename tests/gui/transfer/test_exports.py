"""What the window's exports refuse to replace, and what they say that they left out."""

import shutil

import pytest
from PySide6.QtWidgets import QFileDialog

from tests.gui.interact import choose, click, control, dialog, menu, message


@pytest.fixture
def save_to(monkeypatch):
    def answer(path):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
        return path

    return answer


def export(window, what):
    menu(window, "File", "Export…")
    form = dialog(window)
    choose(control(form, "What"), what)
    click(form, "Export…")
    return form


def test_the_export_dialog_never_replaces_a_library(window, library, tmp_path, save_to):
    path = save_to(shutil.copyfile(library.path, tmp_path / "theirs.rolecall"))
    assert "is a library or a backup" in message(export(window, "The whole campaign"))
    assert path.read_bytes() == library.path.read_bytes()


def test_a_workbook_never_replaces_a_library(window, library, tmp_path, save_to):
    path = save_to(shutil.copyfile(library.path, tmp_path / "theirs.xlsx"))
    menu(window, "File", "Rule packs")
    click(editor := dialog(window), "Export a workbook…")
    assert "is a library or a backup" in message(editor)
    assert path.read_bytes() == library.path.read_bytes()
