"""What the window's exports refuse to replace, and what they say that they left out."""

import shutil

import pytest
from PySide6.QtWidgets import QFileDialog, QLabel

from rolecall.library import house_rules
from rolecall.packs.layers import Pack
from tests.core.library.helpers import damage
from tests.games import GAMES
from tests.gui.interact import choose, click, control, dialog, menu, message, tab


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
    assert "is a library or a backup" in message(export(window, "My own full copy"))
    assert path.read_bytes() == library.path.read_bytes()


def test_a_workbook_never_replaces_a_library(window, library, tmp_path, save_to):
    path = save_to(shutil.copyfile(library.path, tmp_path / "theirs.xlsx"))
    menu(window, "File", "Rule packs")
    click(editor := dialog(window), "Export a workbook…")
    assert "is a library or a backup" in message(editor)
    assert path.read_bytes() == library.path.read_bytes()


@pytest.fixture
def spoil(app):
    return lambda table, name: damage(
        app.library.path, f"UPDATE {table} SET data = '[' WHERE name = '{name}'"
    )


def notice(window):
    """Reads and closes the dialog which says that an export is incomplete."""
    shown = dialog(window)
    assert shown.windowTitle() == "This copy is incomplete"
    words = " ".join(each.text() for each in shown.findChildren(QLabel))
    click(shown, "Close")
    return words


def test_each_export_of_a_campaign_says_who_is_left_out(window, spoil, tmp_path, save_to):
    spoil("characters", "Baroness Ulm")
    for name in ("first", "second"):
        path = save_to(tmp_path / f"{name}.rolecall")
        export(window, "My own full copy")
        words = notice(window)
        assert "Left out, as unreadable: the character “Baroness Ulm”" in words
        assert str(path) in words
        assert b"Odalys Quill" in path.read_bytes()
    export(window, "Odalys Quill")
    assert message(window) == f"Saved {path}."


def test_a_selection_that_cannot_be_read_writes_nothing(window, spoil, tmp_path, save_to):
    spoil("characters", "Odalys Quill")
    path = save_to(tmp_path / "her.rolecall")
    assert "Nothing was written" in message(export(window, "The 1 character"))
    assert not path.exists()


def test_a_set_up_says_which_pack_is_left_out(app, window, spoil, tmp_path, save_to):
    ours = Pack(name="Ours", game="roles", content=GAMES["roles"].content_type())
    house_rules.add_pack(app.library, ours, window.campaigns.current.id)
    spoil("packs", "Ours")
    save_to(tmp_path / "set-up.rolecall")
    export(window, "Only the set-up")
    assert "Left out, as unreadable: the pack “Ours”" in notice(window)


def test_the_journals_folder_says_what_is_left_out(window, spoil, tmp_path, monkeypatch):
    spoil("pages", "Tessaly")
    spoil("characters", "Baroness Ulm")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    tab(window.tabs, "Journal")
    click(window.journal.page, "Export as Markdown…")
    choose(control(dialog(window), "Whose copy"), "My own full copy")
    click(dialog(window), "Choose a place…")
    assert "the page “Tessaly” and the character “Baroness Ulm”" in notice(window)


def test_the_print_preview_says_who_is_left_out(window, spoil):
    spoil("characters", "Baroness Ulm")
    menu(window, "File", "Print the campaign", "My own full copy")
    assert "Left out, as unreadable: the character “Baroness Ulm”" in notice(window)
