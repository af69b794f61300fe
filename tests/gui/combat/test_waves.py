"""Notes, reminders and waves, from the set-up to the fight, and the set-up's own faults."""

import pytest
from PySide6.QtWidgets import QApplication, QScrollArea

from rolecall.fight.actions import EndTurn, Join, Leave
from rolecall.library import campaigns, characters, samples
from rolecall.model import Reminder
from rolecall_gui.combat.forecast_dialog import ForecastDialog
from rolecall_gui.combat.preparing.lineup import Lineup
from tests.core.library.helpers import HOME, person
from tests.games import GAMES
from tests.gui.interact import (
    choose,
    click,
    control,
    dialog,
    edit_cell,
    menu,
    message,
    pick,
    settle,
    tab,
    write,
)

SAMPLES = ["The Long Way to Tessaly", "Salt Run to Meridian Gate", "The Vaults of Gorm"]


@pytest.fixture
def setup(app):
    """Ann, a Fighter of 4 dice, against a quick foe of 3."""
    characters.add(app.library, HOME, [person("Ann")])
    menu(app.window, "Play", "Start")
    made = dialog(app.window)
    tab(made.lineup.sources, "Quick foe")
    write(made.lineup.foe_name, "Thug")
    return made


def add_wave(setup):
    click(setup, "Add a wave")
    write(setup.lineup.foe_name, "Ogre")


def add_reminder(setup, text, enter=True):
    click(setup, "Add a reminder")
    write(QApplication.focusWidget(), text, enter)


def test_waves_and_reminders_stay_out_of_sight_until_they_are_asked_for(setup):
    lineup = setup.lineup
    parts = lineup.round, setup.script.reminders
    assert ([each.isVisible() for each in parts], lineup.table.isColumnHidden(3)) == ([False, False], True)
    add_wave(setup)
    add_reminder(setup, "Rain")
    assert ([each.isVisible() for each in parts], lineup.table.isColumnHidden(3)) == ([True, True], False)


def test_a_fight_that_was_never_saved_has_its_notes_reminders_and_waves(app, setup):
    add_wave(setup)
    write(setup.notes, "Behind the crates", enter=False)
    add_reminder(setup, "The roof falls", enter=False)
    click(setup, "Start the fight")
    fight = dialog(app.window)
    assert (fight.notes.text.text(), fight.cues.isVisible()) == ("Behind the crates", False)
    for _ in range(2):
        fight.controller.perform(EndTurn())
    assert fight.cues.text.text() == "The roof falls\nReinforcements for round 2: Ogre."
    click(fight, "Bring them in")
    assert [each.name for each in fight.controller.state.lineup()] == ["Ann", "Thug", "Ogre"]


def test_an_encounter_keeps_its_waves_and_reminders_through_an_edit(app, setup):
    add_wave(setup)
    edit_cell(setup.lineup.table, 2, "Arrives", "4")
    add_reminder(setup, "")
    add_reminder(setup, "Rain")
    click(setup, "Save as an encounter")
    (saved,) = campaigns.get(app.library, HOME.id).encounters
    assert ([each.round for each in saved.members], saved.reminders) == ([0, 0, 4], (Reminder(3, "Rain"),))
    tab(app.window.tabs, "Encounters")
    click(app.window.encounters.page, "Edit…")
    click(dialog(app.window), "Save and start")
    assert campaigns.get(app.library, HOME.id).encounters == (saved,)
    script = dialog(app.window).fight.record.setup.script
    assert ([wave.round for wave in script.waves], script.reminders) == ([4], saved.reminders)


def test_a_wave_that_could_not_join_is_refused_at_the_set_up(setup):
    add_wave(setup)
    edit_cell(setup.lineup.table, 2, "Copies", "500")
    click(setup, "Start the fight")
    assert "at most 500" in message(setup)


def test_the_forecast_and_balance_count_the_waves(setup, qtbot):
    add_wave(setup)
    edit_cell(setup.lineup.table, 2, "Copies", "9")
    qtbot.waitUntil(lambda: setup.forecast.result is not None and setup.forecast.result.fights > 100)
    assert setup.forecast.result.wins["Party"] < 0.2  # it is 90% against the Thug alone
    setup.balance.foe.setCurrentText("Ogre, round 2")
    click(setup, "Balance")
    qtbot.waitUntil(lambda: setup.balance.note.text().startswith("Nearest is 1"), timeout=30_000)
    assert [(each.count, each.round) for each in setup.lineup.arrivals] == [(1, 0), (1, 0), (1, 2)]


def test_a_running_fight_has_a_forecast_while_a_beaten_side_has_a_wave_to_come(app, setup, qtbot):
    add_wave(setup)
    edit_cell(setup.lineup.table, 2, "Copies", "9")
    click(setup, "Start the fight")
    fight = dialog(app.window)
    fight.controller.perform(Leave(2))
    following = ForecastDialog(fight, fight.controller)
    following.show()
    qtbot.waitUntil(lambda: following.view.result is not None and following.view.result.fights > 20)
    assert following.view.result.wins["Party"] < 0.2


def test_a_quick_foe_suits_a_vehicle_fight_whenever_it_joins(app, setup):
    click(setup, "Vehicle")
    click(setup, "Physical")
    click(setup, "Start the fight")
    fight = dialog(app.window)
    opened = fight.fight
    late = Lineup(app.window.workspace, HOME.id, opened.game, opened.rules)
    late.show()
    tab(late.sources, "Quick foe")
    write(control(late, "Foe's name"), "Fighter")  # a role from the pack, which Ann has too
    fight.controller.perform(Join(late.entrants))
    late.close()
    state = fight.controller.state
    fits = [state.scene.appropriate(each.sheet.roles[0].entry) for each in state.combatants.values()]
    assert fits == [False, True, True]


@pytest.mark.parametrize("campaign", SAMPLES)
def test_the_set_up_shows_its_whole_line_up_and_balance_on_a_small_screen(app, campaign, qtbot):
    window = app.open_sample(campaign)
    menu(window, "Play", "Start")
    setup = dialog(window)
    setup.resize(1340, 730)
    if campaign == SAMPLES[0]:
        click(setup, "Vehicle")  # which adds a line about stand-ins
    for each in setup.lineup.roster.entries[-3:]:
        pick(setup.lineup.roster, each.text, double=True)
    qtbot.waitUntil(lambda: setup.forecast.result is not None)
    settle()
    for view in (setup.findChild(QScrollArea), setup.lineup.table):
        assert view.verticalScrollBar().maximum() == view.horizontalScrollBar().maximum() == 0


def test_notes_and_reminders_outlast_a_change_of_game(app):
    mixed = next(each for each in samples.install(app.library) if len(each.games) > 1)
    pick(app.window.campaigns.list, mixed.name)
    menu(app.window, "Play", "Start")
    setup = dialog(app.window)
    write(setup.notes, "Behind the crates", enter=False)
    add_reminder(setup, "Rain")
    choose(setup.game, GAMES[mixed.games[1]].title)
    assert control(setup, "Encounter notes").toPlainText() == "Behind the crates"
    assert control(setup, "Reminders").records == (Reminder(2, "Rain"),)
