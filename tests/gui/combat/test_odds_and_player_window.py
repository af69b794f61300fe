"""What the table sees: the player view, and odds that a campaign shows or hides."""

import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QApplication, QLabel, QWidget

from rolecall.fight.actions import EndTurn, Hide, Several
from rolecall_gui.widgets.rolls.odds_bar import OddsBar
from tests.gui.combat.crowd import WEST, begun
from tests.gui.combat.helpers import (
    do_to,
    from_menu,
    select,
    turn,
    who_rolls,
)
from tests.gui.interact import CTRL, Key, activate, choose, click, control, dialog, press, tab, write


def start_encounter(window):
    tab(window.tabs, "Encounters")
    click(window.encounters.page, "Start")
    fight = dialog(window)
    if fight.turn_bar.begin.isVisible():
        click(fight, "Begin the fight")
    return fight


def test_a_foe_hidden_by_a_click_leaves_the_player_view(window):
    fight = start_encounter(window)
    from_menu(fight, "Fight", "Player view")
    stage = dialog(fight).stage
    assert "Toll Collector 3: Unhurt" in stage.accessibleDescription()
    activate(fight)
    do_to(fight, "Toll Collector 1", "Hide")
    assert re.findall("Toll Collector (.)", stage.accessibleDescription()) == ["1", "2"]
    assert "cake" not in stage.window().windowTitle()
    click(fight, "Undo")
    assert "Toll Collector 3" in stage.accessibleDescription()


def test_names_that_the_players_have_seen_in_play_stay(window):
    fight = start_encounter(window)
    from_menu(fight, "Fight", "Player view")
    stage = dialog(fight).stage
    activate(fight)
    click(fight, "End turn")
    for expected in (["2", "3"], ["1", "2", "3"]):
        select(fight, "Toll Collector 1")
        press(fight.order.list, Key.Key_H, CTRL | Qt.KeyboardModifier.ShiftModifier)
        assert re.findall("Toll Collector (.)", stage.accessibleDescription()) == expected


@pytest.mark.parametrize(
    "clicks",
    [
        [lambda fight: click(fight, "Undo")],
        [lambda fight: click(fight, "Undo"), lambda fight: click(fight, "Redo")],
        [lambda fight: do_to(fight, "Mumbo", "Hide")],
        [lambda fight: who_rolls(fight, "Everyone"), lambda fight: who_rolls(fight, "The app")],
    ],
)
def test_whatever_was_clicked_enter_attacks(window, clicks):
    fight = start_encounter(window)
    press(QApplication.focusWidget(), Key.Key_Return)
    for each in clicks:
        each(fight)
    activate(fight)
    steps = fight.fight.record.position
    press(QApplication.focusWidget(), Key.Key_Return)
    assert (fight.fight.record.position, "attacks" in fight.fight.record.last.label) == (steps + 1, True)


def test_the_attack_button_stays_put_and_spare_enters_settle_no_fate(window):
    fight = start_encounter(window)
    go = control(fight, "Roll the attack")
    place = go.mapTo(fight, go.rect().center())
    press(QApplication.focusWidget(), Key.Key_Return)
    assert go.mapTo(fight, go.rect().center()) == place
    while not fight.turn_bar.wrap_up.isVisible():
        press(QApplication.focusWidget(), Key.Key_Return)
    press(QApplication.focusWidget(), Key.Key_Return)
    ending = dialog(fight)
    press(QApplication.focusWidget(), Key.Key_Return)
    assert fight.controller.running
    press(ending, Key.Key_Return, CTRL)
    assert not fight.controller.running


def test_after_begin_or_end_turn_is_clicked_enter_attacks(app):
    fight = start_encounter(app.open_sample("Salt Run to Meridian Gate"))
    for _ in range(2):
        assert fight.panel.isAncestorOf(QApplication.focusWidget())
        click(fight, "End turn")
    steps = fight.fight.record.position
    press(QApplication.focusWidget(), Key.Key_Return)
    assert fight.fight.record.position == steps + 1
    assert "turn" not in fight.fight.record.last.label


def test_the_suggested_weapon_is_the_one_nearest_to_reaching(app):
    fight = start_encounter(app.open_sample("Salt Run to Meridian Gate"))
    if turn(fight) != "Ratchet":
        do_to(fight, "Ratchet", "Go now")
    assert fight.panel.choice.name == "Blaster carbine"


def chances(widget):
    """Every percentage on show, in a label, a bar or a list."""
    words = []
    for each in filter(QWidget.isVisible, widget.findChildren(QWidget)):
        if isinstance(each, QLabel | OddsBar):
            words.append(each.text() if isinstance(each, QLabel) else each.accessibleName())
        elif entries := getattr(each, "entries", None):
            words.append(repr(entries))
        elif isinstance(each, QAbstractItemView) and hasattr(each, "records"):
            model = each.model()
            cells = (model.index(r, c) for r in range(model.rowCount()) for c in range(model.columnCount()))
            words += [str(cell.data(Qt.ItemDataRole.DisplayRole)) for cell in cells]
    return re.findall(r"\d%", " ".join(words))


@pytest.mark.parametrize("campaign", ["The Long Way to Tessaly", "Salt Run to Meridian Gate"])
def test_a_campaign_can_hide_all_odds(app, campaign):
    """Encounter Critical's percentages are its rules, and stay."""
    window = app.open_sample(campaign)
    fight = start_encounter(window)
    assert chances(fight.panel)
    activate(window)
    tab(window.tabs, "Campaign")
    write(window.tray.field, "3d6", enter=False)
    assert window.tray.chart.isVisible()
    choose(control(window.campaign_page, "Odds and forecasts"), "Hidden")
    assert chances(fight.panel) == chances(window.sheet) == []
    assert not window.tray.chart.isVisible()
    assert not fight.forecast.isVisible()


def test_the_tray_draws_what_is_typed(window, qtbot):
    write(window.tray.field, "2d6 + 1", enter=False)
    qtbot.waitUntil(lambda: window.tray.chart.shape is not None)
    assert window.tray.chart.captions == ("3 to 13", "mean 8.0")
    assert window.tray.chart.shape.bars == pytest.approx([n / 36 for n in (1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1)])


def test_a_hidden_foe_is_marked_among_the_targets_and_not_picked_unasked(app):
    fight = begun(app, WEST)
    for _ in range(2):
        first = fight.panel.targets.value
        fight.controller.perform(Several((Hide((first,)), EndTurn())))
        assert not fight.controller.state.combatants[fight.panel.targets.value].hidden
        assert fight.panel.host.row_for(fight.controller.state.combatants[first]).note == "Hidden"
