from PySide6.QtWidgets import QApplication

from rolecall.library import campaigns
from tests.gui.combat.test_inbox import SAMPLE, open_fight, open_inbox
from tests.gui.interact import CTRL, Key, choose, click, dialog, press, tab, write


def test_a_post_from_a_sheet_keeps_its_rolls_while_it_is_edited_and_reads_back(app):
    window = app.open_sample(SAMPLE, "Moss")
    click(window.sheet, "Write a post…")
    composer = dialog(window)
    choose(composer.form.action, "Attack with Longbow")
    choose(composer.form.extras[0], "Combine with Sneak Attack")
    write(composer.form.target_name, "lizard 2", enter=False)
    click(
        composer,
        next(
            box.text()
            for box in composer.findChildren(type(composer.roller.switch))
            if "Initiative" in box.text() and box.isVisible()
        ),
    )
    dice = app.script(7, 12, 3, 40, 90)
    click(composer, "Roll and copy")
    composer.prose.setPlainText("I never liked queues.")
    click(composer, "Copy")
    assert not dice.left
    assert QApplication.clipboard().text().startswith("[b]Moss:[/b] Attack with Longbow → lizard 2\n")
    assert "Moss: Post" in window.tray.history.toPlainText()
    composer.close()
    inbox = open_inbox(open_fight(app))
    press(inbox, Key.Key_V, CTRL)
    assert inbox.list.model().entries[3].detail == "Attack with Longbow"
    form = inbox.reading.form
    assert (form.target.currentText(), form.plan.extras) == ("Toll Lizard 2", ("with:Sneak Attack",))
    assert inbox.reading.prose.text() == "I never liked queues."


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
    assert campaigns.named(app.library, window.campaigns.current.name).options["forum"] == "simple-html"
    tab(window.tabs, "Party")
    click(window.party, "Post the status…")
    click(status := dialog(window), "Copy")
    assert "<b>Mumbo:</b> Tree Bear 3/4; Medkit doses 4/6" in QApplication.clipboard().text()
    status.close()
    write(window.tray.field, "d6 # luck")
    click(window.tray, "Copy…")
    click(dialog(window), "Copy")
    assert QApplication.clipboard().text().startswith("<b>luck:</b> d6")
    window.transfer.copy.aboutToShow.emit()
    assert window.transfer.copy.actions()[0].text() == "Simple HTML"


def test_the_composer_shows_the_cost_and_odds_of_the_move_against_an_equal_foe(app):
    window = app.open_sample("Salt Run to Meridian Gate", "Dov Halloran")
    click(window.sheet, "Write a post…")
    composer = dialog(window)
    assert composer.odds.accessibleName() == "Hit 45%, Critical 5%, Miss 50%"
    assert (
        composer.working.text() == "Takes the Action and a roll of ammunition. d20 under DEX 11. Damage d8."
    )
    choose(composer.form.action, "Reload")
    assert (composer.odds.isVisible(), composer.working.text()) == (False, "Takes the Action.")
