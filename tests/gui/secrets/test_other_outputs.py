"""What is posted or printed from the main window holds only what the players may have."""

from rolecall.library import sharing
from rolecall.model import Introduction
from tests.gui.interact import click, dialog, tab


def test_the_partys_status_leaves_out_the_npcs_on_show(app, window):
    sharing.introduce(app.library, app.stored("Baroness Ulm").id, Introduction("The lady in grey"))
    tab(window.tabs, "Party")
    click(window.party, "Show NPCs")
    click(window.party, "Post the status…")
    posted = dialog(window).text.toPlainText()
    assert "Odalys Quill" in posted
    assert "Baroness Ulm" not in posted
