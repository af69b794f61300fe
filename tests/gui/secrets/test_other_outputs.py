"""What is posted or printed from the main window holds only what the players may have."""

from pypdf import PdfReader
from PySide6.QtWidgets import QFileDialog

from rolecall.library import sharing
from rolecall.model import Introduction
from tests.gui.interact import CTRL, Key, click, dialog, menu, pick, press, tab


def test_the_partys_status_leaves_out_the_npcs_on_show(app, window):
    sharing.introduce(app.library, app.stored("Baroness Ulm").id, Introduction("The lady in grey"))
    tab(window.tabs, "Party")
    click(window.party, "Show NPCs")
    click(window.party, "Post the status…")
    posted = dialog(window).text.toPlainText()
    assert "Odalys Quill" in posted
    assert "Baroness Ulm" not in posted


def test_exporting_from_the_players_view_ignores_the_selection_behind_it(window):
    pick(window.roster.table, "Baroness Ulm")
    press(window, Key.Key_L, CTRL)
    press(window, Key.Key_E, CTRL)
    assert dialog(window).what.currentText() == "A copy for the players"


def test_printing_from_the_players_view_prints_their_copy(window, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "out.pdf"), ""))
    pick(window.roster.table, "Baroness Ulm")
    press(window, Key.Key_L, CTRL)
    menu(window, "File", "Print…")
    click(dialog(window), "Save as PDF…")
    printed = " ".join(page.extract_text() for page in PdfReader(tmp_path / "out.pdf").pages)
    assert ("Odalys" in printed, "Baroness" in printed) == (True, False)
