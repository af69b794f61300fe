"""An evening with each of the games that ship as files."""

import pytest
from PySide6.QtWidgets import QApplication

from rolecall.library.fighting import encounters
from tests.gui.combat.helpers import log, turn
from tests.gui.interact import (
    CTRL,
    Key,
    choose,
    click,
    control,
    dialog,
    message,
    pick,
    press,
    tab,
    texts,
    verdict,
    write,
)
from tests.gui.transfer.test_swapping import gm, send  # noqa: F401


def figures(app, name):
    ((game_id, sheet),) = app.stored(name).sheets.items()
    return app.library.games[game_id].summary(sheet)["figures"]


def wizard_for(app, title):
    press(app.window, Key.Key_N, CTRL)
    wizard = dialog(app.window)
    pick(wizard.identity.game, title)
    return wizard


@pytest.mark.parametrize("title", ["Cairn", "Knave", "24XX"])
def test_a_surprise_character_is_printed_and_goes_to_the_gm(app, title, gm, send):  # noqa: F811
    wizard = wizard_for(app, title)
    click(wizard, "Surprise me")
    click(wizard, "Create")
    (name,) = texts(app.window.roster.table)
    press(app.window, Key.Key_P, CTRL)
    assert name in dialog(app.window).view.document.title
    dialog(app.window).close()
    click(send(app.window, gm), "Import")
    assert texts(gm.roster.table) == [name]


def test_cairns_scores_are_rolled_in_order_and_two_change_places(app):
    wizard = wizard_for(app, "Cairn")
    write(wizard.identity.name, "Ann", enter=False)
    click(wizard, "Next")
    app.script(1, 1, 1, 2, 2, 2, 6, 6, 6)
    click(wizard, "Roll for me")
    choose(control(wizard, "Swap"), "Strength")
    choose(control(wizard, "Swap with"), "Willpower")
    for faces in ((4, 1, 2, 3), (1,), (20, 20, 1, 1, 1, 1), (5, 5)):
        click(wizard, "Next")
        dice = app.script(*faces)
        click(wizard, "Roll for me")
        assert not dice.left
    click(wizard, "Create")
    assert figures(app, "Ann") == {
        "HP": 4,
        "STR": 18,
        "DEX": 6,
        "WIL": 3,
        "Armor": 3,
        "Gold": 6,
        "Fatigue": 0,
    }


def test_a_cairn_scar_is_applied_on_the_page_that_ends_the_fight(app):
    window = app.open_sample("The Drowned Orchard")
    campaign, dice = window.campaigns.current, app.script(20, 20, 20)
    window.fights.open_fight(encounters.start(app.library, campaign, campaign.encounters[1], dice))
    fight = dialog(window)
    assert "Sorrel Finch, DEX save: failure." in log(fight)
    pick(fight.panel.targets, "Sorrel Finch")
    app.script(3)
    click(fight, "Attack")
    click(fight, "End turn")
    assert (turn(fight), "Winded" in log(fight)) == ("Bryony Weir", True)
    press(fight, Key.Key_E, CTRL)
    ending = dialog(window)
    app.script(5)
    click(ending, "Roll recovery")
    click(ending, "End the fight")
    assert app.library.games["cairn"].health(app.stored("Sorrel Finch").sheets["cairn"]).most == 8


def test_a_knave_gains_a_level(app):
    window = app.open_sample("The Vintner's Cellars", "Dorcas Blunt")
    click(window.sheet, "Level up…")
    form = dialog(window)
    for each in ("STR", "DEX", "CHA"):
        write(form.pickers[0].catalogue.search, each)
    app.script(6, 5)
    click(form, "Roll")
    made = figures(app, "Dorcas Blunt")
    assert [made[each] for each in ("Level", "HP", "STR", "DEX", "CON", "CHA")] == [2, 11, 4, 2, 2, 3]


def test_a_24xx_skill_is_rolled_with_help_and_a_job_raises_one(app):
    window = app.open_sample("Odd Jobs on Lantern Ring", "Spare")
    click(window.sheet, "Helped by luck")
    app.script(2, 4)
    click(window.sheet, "Roll: Hacking")
    assert "setback" in verdict(window).lower()
    click(window.sheet, "Finish a job…")
    form = dialog(window)
    write(form.pickers[0].catalogue.search, "Knitting")
    app.script(4)
    click(form, "Roll")
    sheet = app.stored("Spare").sheets["24xx"]
    assert (sheet.tallies["Credits"], sheet.picks[-1].name) == (5, "Knitting")


def test_a_game_with_no_fights_says_so(app):
    window = app.open_sample("Odd Jobs on Lantern Ring")
    press(window, Key.Key_B, CTRL)
    assert "no rules for fights" in message(window)


def test_the_party_takes_the_rest_that_the_gm_picks(app):
    window = app.open_sample("The Drowned Orchard", "Sorrel Finch")
    click(window.sheet, "Cast a spell")
    assert figures(app, "Sorrel Finch")["Fatigue"] == 1
    tab(window.tabs, "Party")
    click(window, "Rest…")
    form = dialog(window)
    choose(control(form, "Kind of rest in Cairn"), "Safe night")
    click(form, "Rest")
    assert figures(app, "Sorrel Finch")["Fatigue"] == 0


def test_a_pasted_monster_joins_the_roster_as_a_foe(app):
    window = app.open_sample("The Drowned Orchard")
    QApplication.clipboard().setText("# Eel\n\n4 HP, 1 Armor, 9 STR, 14 DEX, 3 WIL, bite (d6)\n\n- Slippery.")
    window.roster.table.setFocus()
    press(window.roster.table, Key.Key_V, CTRL)
    QApplication.clipboard().clear()
    form = dialog(window)
    click(form, "Import")
    assert (app.stored("Eel").kind, figures(app, "Eel")["Armor"]) == ("foe", 1)
