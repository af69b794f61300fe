import pytest

from rolecall.games.west_sector.sheet import figure
from tests.gui.interact import (
    Key,
    act,
    choose,
    click,
    click_cell,
    control,
    dialog,
    edit_cell,
    editor,
    message,
    playing,
    press,
    tab,
    verdict,
    write,
)


@pytest.fixture
def view(window):
    return editor(window)


def test_a_click_tests_an_attribute_on_the_terms_set_of_which_only_the_foe_lasts(app, window):
    view = playing(window)
    choose(control(view, "Advantage or Disadvantage"), "Advantage")
    write(control(view, "Modifier to the die"), "-1")
    write(control(view, "The foe's HD"), "5")
    app.script(18, 11, 12)
    click(view, "STR")
    working = "d20 11 + 3 (HD 5 against level 2) − 1 (modifier) = 13, not under STR 13"
    assert working in window.tray.history.toPlainText()
    click(view, "STR")
    assert "d20 12 + 3 (HD 5 against level 2) = 15, not under STR 13" in window.tray.history.toPlainText()


def test_healing_stops_at_the_maximum_which_the_gm_can_set_by_hand(window, sheet):
    view = playing(window)
    write(view.health.amount, "9")
    assert (sheet().hp, sheet().armour_left) == (12, 0)
    click(view, "Heal")
    view = editor(window)
    assert (sheet().hp, view.hp.now.maximum()) == (17, 17)
    press(view.hp.most, Key.Key_Space)
    write(control(dialog(window), "Value"), "10")
    assert (sheet().hp, view.hp.most.shown, view.hp.most.overridden) == (10, "10", True)


def test_an_attribute_set_by_hand_is_the_one_tested_until_the_override_is_removed(app, window, view):
    click(view, "Set CHA by hand")
    write(control(dialog(window), "Value"), "16")
    app.script(15)
    click(playing(window), "CHA")
    assert "under CHA 16\nSuccess" in window.tray.history.toPlainText()
    click(editor(window), "Set CHA by hand")
    click(dialog(window), "Remove the override")
    assert control(view, "CHA").shown == "9"


def test_a_shot_doubles_on_a_1_and_wears_the_ammunition_and_reload_has_its_own_place(
    app, window, view, sheet
):
    edit_cell(control(view, "Weapons"), 0, "Ammo", "d4")
    name, view = sheet().weapons[0].name, playing(window)
    shot = control(view, f"Attack: {name}")
    place = shot.mapTo(view, shot.rect().center())
    app.script(1, 3, 2)
    click(view, f"Attack: {name}")
    assert f"Damage: {2 * (3 + sheet().weapons[0].entry.bonus)}." in verdict(window)
    assert (sheet().weapons[0].empty, view.childAt(place), window.focusWidget()) == (True, shot, shot)
    click(view, f"Attack: {name}")
    assert message(window) == f"{name} is empty."
    click(view, act(window, name).second.name)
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
    assert control(playing(window), "CON").note == "25%"
    click_cell(control(editor(window), "Effects"), 0, "")
    assert control(playing(window), "CON").note == "50%"


def test_a_fatal_recovery_roll_on_the_sheet_marks_the_character_dead(app, window, view):
    write(view.hp.now, "0")
    app.script(6)
    click(playing(window), "Roll recovery")
    assert app.stored("Juno Okafor").state == "dead"
    assert "Roll recovery" not in [each.name for each in playing(window).play.acts]
