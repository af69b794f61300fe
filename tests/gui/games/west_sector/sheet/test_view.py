import pytest

from rolecall.games.west_sector.sheet import figure
from tests.gui.interact import (
    Key,
    cell,
    choose,
    click,
    click_cell,
    click_index,
    control,
    dialog,
    edit_cell,
    press,
    tab,
    write,
)


@pytest.fixture
def view(window):
    return window.sheet.views["west-sector"]


def test_a_click_tests_an_attribute_on_the_terms_set_which_then_lapse(app, window, view):
    choose(view.terms.edge, "Advantage")
    write(view.terms.modifier, "-1")
    write(view.against, "5")
    app.script(18, 11, 12)
    click(view, "STR")
    working = "d20 11 + 3 (HD 5 against level 2) − 1 (modifier) = 13, not under STR 13\nFailure"
    assert working in window.tray.history.toPlainText()
    click(view, "STR")
    assert "d20 12, under STR 13\nSuccess" in window.tray.history.toPlainText()


def test_healing_stops_at_the_maximum_which_the_gm_can_set_by_hand(window, view, sheet):
    write(view.hp.amount, "9")
    click(view, "Damage")
    assert (sheet().hp, view.points.value()) == (12, 0)
    click(view, "Heal")
    assert (sheet().hp, view.hp.now.maximum()) == (17, 17)
    press(view.hp.most, Key.Key_Space)
    write(control(dialog(window), "Value"), "10")
    assert (sheet().hp, view.hp.most.shown, view.hp.most.overridden) == (10, "10", True)


def test_an_attribute_set_by_hand_is_the_one_tested_until_the_override_is_removed(app, window, view):
    click(view, "Set CHA by hand")
    write(control(dialog(window), "Value"), "16")
    app.script(15)
    click(view, "CHA")
    assert "under CHA 16\nSuccess" in window.tray.history.toPlainText()
    click(view, "Set CHA by hand")
    click(dialog(window), "Remove the override")
    assert view.scores.tiles["CHA"].shown == "9"


def test_a_shot_rolls_the_ammunition_die_until_the_blaster_needs_reloading(app, view, sheet):
    weapons = view.lists.weapons
    edit_cell(weapons, 0, "Ammo", "d4")
    use = cell(weapons, 0, "Ammo").siblingAtColumn(6)
    app.script(2)
    click_index(weapons, use)
    assert (cell(weapons, 0, "Ammo").data(), use.data()) == ("empty", "Reload")
    click_index(weapons, use)
    assert sheet().weapons[0].ammo == 8


@pytest.mark.parametrize(("method", "faces", "most"), [("Add", [6], 23), ("Roll", [9, 4, 2], 19)])
def test_a_level_shows_its_rolls_under_either_method(app, window, view, sheet, method, faces, most):
    tab(window.tabs, "Campaign")
    choose(control(window, "Hit points at a new level"), method)
    tab(window.tabs, "Roster")
    click(view, "Level up…")
    rolling = dialog(window)
    choose(control(rolling, "Rolls twice"), "Dexterity")
    app.script(*faces, 13, 3, 16, 1, 1, 1, 1)
    click(rolling, "Roll")
    assert f"maximum 17 → {most}" in rolling.rolls.toPlainText()
    assert "DEX: over 15, so it rises to 16" in rolling.rolls.toPlainText()
    assert (sheet().level, sheet().max_hp, figure(sheet(), "STR").value) == (3, most, 13)
    assert not view.level_up.isEnabled()


def test_an_effect_on_the_sheet_changes_the_odds_until_it_is_removed(window, view):
    click(view, "Add an effect")
    choose(control(dialog(window), "Effect"), "Weakened")
    click(dialog(window), "Add")
    assert view.scores.tiles["CON"].note == "25%"
    click_cell(control(view, "Effects"), 0, "")
    assert view.scores.tiles["CON"].note == "50%"


def test_a_fatal_recovery_roll_on_the_sheet_marks_the_character_dead(app, view):
    write(view.hp.now, "0")
    app.script(6)
    click(view, "Roll recovery")
    assert app.stored("Juno Okafor").state == "dead"
    assert not view.fallen.isVisible()
