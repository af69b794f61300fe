from PySide6.QtWidgets import QApplication

from rolecall.library import campaigns
from tests.gui.interact import choose, click, dialog, tab, write


def test_a_post_can_be_rolled_with_real_dice(app, window):
    click(window.sheet, "Write a post…")
    composer = dialog(window)
    click(composer, "Real dice")
    click(composer, "Roll and copy")
    write(composer.roller.field, "6 5 4 3 2")
    click(composer, "Roll the rest")
    assert "Attack: 5d6 [6, 5, 4, 3, 2] = 20" in QApplication.clipboard().text()


def test_the_campaigns_forum_is_used_for_the_status_rolls_and_sheets(app, window):
    tab(window.tabs, "Campaign")
    choose(window.campaign_page.page.forum, "Simple HTML")
    window = app.restart()
    assert campaigns.named(app.library, window.campaigns.current.name).options == {"forum": "simple-html"}
    tab(window.tabs, "Party")
    click(window.party, "Post the status…")
    click(status := dialog(window), "Copy")
    assert "<b>Mumbo:</b> Tree Bear 3/4; Medkit doses 4/6" in QApplication.clipboard().text()
    status.close()
    write(window.tray.field, "d6 # luck")
    click(window.tray, "Copy…")
    click(dialog(window), "Copy")
    assert QApplication.clipboard().text().startswith("<b>luck:</b> d6")
