from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtWidgets import QApplication, QCheckBox, QFileDialog

from rolecall.exchange.rolecall_file import write_bundle
from rolecall.library import characters
from rolecall.library.transfer import exporting
from rolecall.structs import replace
from tests.gui.interact import (
    CTRL,
    Key,
    choose,
    click,
    dialog,
    drop,
    edit_cell,
    menu,
    message,
    press,
    texts,
    write,
)


@pytest.fixture(autouse=True)
def clipboard(themed):
    yield QApplication.clipboard()
    QApplication.clipboard().clear()


def drop_file(window, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    drop(window, data, window.rect().center())
    return dialog(window)


def test_pasted_sheets_are_previewed_and_then_imported_as_one_undo(window, clipboard):
    clipboard.setText("Name: Ana\nRoles: Chef (4), Pal (3)\n\nDock Thugs: Gangster (3)")
    window.roster.table.setFocus()
    press(window.roster.table, Key.Key_V, CTRL)
    form = dialog(window)
    assert texts(form.table) == ["Ana", "Dock Thugs"]
    assert "Chef" in form.preview.toPlainText()
    assert "These roles are rated" not in form.preview.toPlainText()
    assert len(texts(window.roster.table)) == 10
    click(form, "Import")
    assert len(texts(window.roster.table)) == 12
    menu(window, "Edit", "Undo: Import")
    assert len(texts(window.roster.table)) == 10


def test_typed_gms_notes_are_previewed_and_stored_apart(app, window, clipboard):
    clipboard.setText("Name: Ana\nRoles: Chef (4)\nGM notes: a spy")
    window.roster.table.setFocus()
    press(window.roster.table, Key.Key_V, CTRL)
    form = dialog(window)
    assert "a spy" in form.preview.toPlainText().partition("GM's notes")[2]
    click(form, "Import")
    assert (app.stored("Ana").notes, app.stored("Ana").gm_notes) == ("", "a spy")


@pytest.mark.parametrize(
    ("choice", "players"), [("Update", ["Sam"]), ("Keep mine", [""]), ("Add a copy", ["", "Sam"])]
)
def test_a_known_character_shows_what_changed_and_the_gm_picks(app, window, tmp_path, choice, players):
    sent = exporting.bundle_characters(app.library, [app.stored("Mumbo")])
    edited = replace(sent, characters=(replace(sent.characters[0], player="Sam"),))
    (tmp_path / "m.rolecall").write_bytes(write_bundle(edited))
    form = drop_file(window, tmp_path / "m.rolecall")
    assert [box.accessibleName() for box in form.merge.findChildren(QCheckBox)] == ["Player: nothing → Sam"]
    edit_cell(form.table, 0, "Do", choice)
    click(form, "Import")
    assert [row.player for row in window.roster.model.rows if row.name.startswith("Mumbo")] == players


def test_keeping_my_own_version_outlasts_a_change_of_campaign(app, window, tmp_path):
    before = app.stored("Mumbo")
    sent = exporting.bundle_characters(app.library, [before])
    edited = replace(sent, characters=(replace(sent.characters[0], player="Sam"),))
    (tmp_path / "m.rolecall").write_bytes(write_bundle(edited))
    form = drop_file(window, tmp_path / "m.rolecall")
    edit_cell(form.table, 0, "Do", "Keep mine")
    choose(form.into, "Crossover Night")
    click(form, "Import")
    assert characters.get(app.library, before.id) == before


def test_a_bad_file_names_its_cause_and_cannot_be_imported(window, tmp_path):
    (tmp_path / "kara.txt").write_text(
        "Name: Kara\nLevel: 2\nSTR twelve-ish, DEX 14, CON 9, INT 10, WIS 11, CHA 8"
    )
    form = drop_file(window, tmp_path / "kara.txt")
    assert all(part in form.problem.text() for part in ("kara.txt", "3", "twelve-ish"))
    assert not form.confirm.isEnabled()


def test_a_sheet_a_roll_and_a_round_are_copied_for_a_forum(app, window, clipboard):
    menu(window, "Character", "Copy as", "BBCode")
    assert "Odalys Quill[/b]" in clipboard.text()
    app.script(4, 2)
    write(window.tray.field, "2d6 # luck")
    click(window.tray, "Copy…")
    click(dialog(window), "Copy")
    assert "luck" in clipboard.text()
    menu(window, "Play", "Start a fight")
    setup = dialog(window)
    click(setup, "Add")
    click(setup, "Start the fight")
    fight = dialog(window)
    write(fight.box, "The lights go out")
    click(fight, "Copy as…")
    fight.copy.actions()[2].menu().actions()[1].trigger()
    fight.copy.hide()
    assert "The lights go out" in clipboard.text()


def test_an_export_suggests_a_valid_name_and_a_failure_says_so(window, tmp_path, monkeypatch):
    asked = []
    write(window.sheet.header.name, 'Jo "Ace" / Mk:2?')
    for target in (tmp_path / "missing" / "jo.pdf", tmp_path / "jo.pdf"):
        monkeypatch.setattr(
            QFileDialog, "getSaveFileName", lambda *a, to=target: asked.append(a[2]) or (str(to), "")
        )
        if not asked:
            menu(window, "File", "Export")
            choose(dialog(window).format, "PDF")
        click(dialog(window), "Export…")
        assert "jo.pdf" in message(window)
        assert message(window).startswith("Saved") == target.exists()
    assert Path(asked[0]).name == "Jo 'Ace' Mk 2.pdf"
    assert (tmp_path / "jo.pdf").read_bytes().startswith(b"%PDF")


def test_print_opens_a_preview(window):
    press(window, Key.Key_P, CTRL)
    assert "Print" in dialog(window).windowTitle()
