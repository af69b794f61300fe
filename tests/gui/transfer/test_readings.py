import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from tests.core.exchange.helpers import workbook
from tests.gui.interact import CTRL, Key, choose, click, dialog, edit_cell, menu, pick, press, texts, write

CREW = "Odile\nSmuggler (4), Fiddler (3)\nLikes herons.\n\n4: Spy\n3: Medic\n2: Kid\n2: Nova\n"


@pytest.fixture
def paste(window):
    def open_dialog(text):
        QApplication.clipboard().setText(text)
        window.roster.table.setFocus()
        press(window.roster.table, Key.Key_V, CTRL)
        return dialog(window)

    yield open_dialog
    QApplication.clipboard().clear()


@pytest.fixture
def open_files(window, tmp_path, monkeypatch):
    def open_dialog(**files):
        paths = [tmp_path / name.replace("_", ".") for name in files]
        for path, data in zip(paths, files.values(), strict=True):
            path.write_bytes(data)
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (list(map(str, paths)), ""))
        menu(window, "File", "Import")
        return dialog(window)

    return open_dialog


def click_line(form, number):
    cursor = QTextCursor(form.text.document().findBlockByNumber(number - 1))
    QTest.mouseClick(
        form.text.viewport(), Qt.MouseButton.LeftButton, pos=form.text.cursorRect(cursor).center()
    )


def test_doubts_come_first_and_the_text_shows_what_was_used(paste):
    form = paste(CREW)
    assert texts(form.table) == ["Unnamed 1", "Odile"]
    assert form.reading.doubts.text() == "Line 5: No name was found."
    assert [form.text.marks.get(line) for line in (1, 2, 3, 5, 6)] == ["✓", "✓", None, "?", "✓"]
    click_line(form, 2)
    assert (form.reading.name.text(), form.reading.doubts.isVisible()) == ("Odile", False)


def test_a_name_and_a_kind_settle_a_doubt_and_follow_their_lines(app, paste, qtbot):
    form = paste(CREW)
    write(form.reading.name, "Shade")
    choose(form.reading.kind, "NPC")
    qtbot.waitUntil(lambda: texts(form.table) == ["Odile", "Shade"])
    assert not form.reading.doubts.isVisible()
    click_line(form, 1)
    for line in ("Pim: Tinker (3), Cook (2)", ""):
        QTest.keyClicks(form.text, line)
        press(form.text, Key.Key_Return)
    click(form, "Import")
    assert [app.stored(name).kind for name in ("Pim", "Odile", "Shade")] == ["pc", "pc", "npc"]


def test_characters_are_split_and_joined_at_the_cursor(app, paste):
    form = paste("Odile\nSmuggler (4)\nFiddler (3)\nTinker (2)\n\nHer Other Life\nSpy (1)")
    assert texts(form.table) == ["Odile", "Her Other Life"]
    click_line(form, 6)
    click(form, "Join to the one above")
    assert texts(form.table) == ["Odile"]
    click_line(form, 4)
    click(form, "Split here")
    assert texts(form.table) == ["Unnamed 1", "Odile"]
    click(form, "Import")
    roles = [
        [role.name for role in app.stored(name).sheets["roles"].roles] for name in ("Odile", "Unnamed 1")
    ]
    assert roles == [["Smuggler", "Fiddler"], ["Tinker", "Spy"]]


def test_a_bad_row_and_one_left_out_do_not_stop_the_rest(window, open_files):
    before = texts(window.roster.table)
    form = open_files(foes_csv=b"Name,HD\nRat,1\nBat,lots\nCat,2\n")
    assert texts(form.table) == ["Bat", "Rat", "Cat"]
    assert "row 3, column HD" in form.reading.doubts.text()
    edit_cell(form.table, 2, "Do", "Leave out")
    click(form, "Import")
    assert set(texts(window.roster.table)) - set(before) == {"Rat"}


def test_a_workbook_is_mended_as_text_and_its_file_stays_as_it_was(app, open_files, tmp_path, qtbot):
    data = workbook([["Name", "HD"], ["Rat", 1], ["Bat", "x"]])
    form = open_files(foes_xlsx=data)
    click_line(form, 3)
    for key in (Key.Key_End, Key.Key_Backspace, Key.Key_2):
        press(form.text, key)
    qtbot.waitUntil(lambda: texts(form.table) == ["Rat", "Bat"])
    click(form, "Import")
    assert app.stored("Bat").sheets["west-sector"].level == 2
    assert (tmp_path / "foes.xlsx").read_bytes() == data


def test_one_characters_game_can_be_set(app, paste, qtbot):
    form = paste("Name: Blob\nHP: 4")
    assert not form.confirm.isEnabled()
    choose(form.reading.game, "Encounter Critical")
    qtbot.waitUntil(form.confirm.isEnabled)
    click(form, "Import")
    assert list(app.stored("Blob").sheets) == ["encounter-critical"]


def test_each_file_shows_its_own_text_and_a_bad_one_does_not_stop_the_others(app, open_files):
    form = open_files(a_txt=b"Rat: HD 1", b_txt=b"Bat: HD 2", c_txt=b"Dear Jo")
    pick(form.table, "Bat")
    assert form.text.toPlainText() == "Bat: HD 2"
    assert "c.txt holds no character" in form.problem.text()
    choose(form.source.file, "c.txt")
    assert form.text.toPlainText() == "Dear Jo"
    click(form, "Import")
    assert app.stored("Bat").kind == "foe"
