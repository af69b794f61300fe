import pytest

from rolecall.library import campaigns, characters
from rolecall.structs import replace
from rolecall_gui.combat.forecast_dialog import ForecastDialog
from rolecall_gui.forecast.view import ForecastView
from tests.core.forecast.test_stopping import scripted
from tests.core.library.helpers import HOME, person
from tests.gui import interact
from tests.gui.printing.test_pdf import pages_of, words


@pytest.fixture
def pane(app):
    """Ann, a Fighter of 4 dice, is the whole party."""
    characters.add(app.library, HOME, [person("Ann")])
    interact.tab(app.window.tabs, "Encounters")
    return app.window.encounters.page


def prepare(pane):
    """Against a Thief of 3 dice."""
    interact.click(pane, "New encounter")
    setup = interact.dialog(pane.window())
    interact.tab(setup.lineup.sources, "Quick foe")
    interact.write(setup.lineup.foe_name, "Thief")
    return setup


def save(pane):
    interact.click(prepare(pane), "Save as an encounter")


def wins(qtbot, view):
    qtbot.waitUntil(lambda: view.result is not None)
    return view.wins.accessibleDescription().splitlines()[0]


def test_the_forecast_follows_the_lineup_and_the_scene(pane, qtbot):
    setup = prepare(pane)
    assert wins(qtbot, setup.forecast) == "Party: 90%"
    assert setup.forecast.status.text() == "Solved exactly."
    assert not setup.forecast.tactics.isVisible()
    interact.click(setup, "Tactics")
    assert setup.forecast.tactics.isVisible()
    assert "largest appropriate pool" in setup.forecast.tactics.text()
    interact.click_cell(setup.scene.table, 1, "Appropriate")
    qtbot.waitUntil(lambda: wins(qtbot, setup.forecast) == "Party: 77%")
    interact.edit_cell(setup.lineup.table, 1, "Copies", "3")
    wins(qtbot, setup.forecast)
    assert setup.forecast.status.text().startswith("Margin of error")


def test_a_sure_forecast_stops_early_and_says_how_many_fights_it_took(qtbot):
    qtbot.addWidget(view := ForecastView())
    view.show()
    view.show_forecast(lambda: scripted([True], stops=False))
    qtbot.waitUntil(lambda: not view.job_runner.running, timeout=30_000)
    assert view.status.text() == "Sure to within ±2% after 550 trial fights."


def test_a_forecast_rests_while_it_is_hidden_and_leaves_the_dice_alone(app, pane, qtbot):
    app.script()
    setup = prepare(pane)
    interact.edit_cell(setup.lineup.table, 1, "Copies", "9")
    wins(qtbot, setup.forecast)
    setup.hide()
    played = setup.forecast.forecast.played
    interact.settle()
    assert (setup.forecast.job_runner.running, setup.forecast.forecast.played) == (False, played)
    setup.show()
    qtbot.waitUntil(lambda: setup.forecast.forecast.played > played)


def test_balance_sets_the_number_of_the_foe(pane, qtbot):
    setup = prepare(pane)
    interact.write(setup.balance.wanted, "65", enter=False)
    interact.click(setup, "Balance")
    qtbot.waitUntil(lambda: setup.balance.note.text().startswith("Nearest is 2"), timeout=30_000)
    assert setup.lineup.entrants[1].count == 2
    assert setup.balance.note.text().endswith("trial fights.")


def test_an_encounter_is_saved_edited_deleted_and_brought_back(app, pane, qtbot):
    save(pane)
    assert interact.texts(pane.list) == ["Against Thief"]
    assert wins(qtbot, pane.view) == "Party: 90%"
    qtbot.waitUntil(lambda: "Party 90%" in vars(pane.list.entries[0]).values())
    interact.click(pane, "Edit…")
    setup = interact.dialog(pane.window())
    interact.write(setup.notes, "Behind the crates", enter=False)
    interact.write(setup.name, "Ambush")
    assert (interact.texts(pane.list), pane.notes.text()) == (["Ambush"], "Behind the crates")
    interact.click(pane, "Delete")
    assert not campaigns.get(app.library, HOME.id).encounters
    app.library.undo()
    assert interact.texts(pane.list) == ["Ambush"]


def test_an_encounter_outlives_its_characters(app, pane):
    save(pane)
    characters.delete(app.library, ["Ann"])
    assert "Ann" in pane.absent.text()
    interact.click(pane, "Start")
    assert "two sides" in interact.message(pane.window())


def test_one_click_starts_the_fight_and_the_forecast_follows_it(app, pane, qtbot):
    save(pane)
    interact.click(pane, "Start")
    fight = interact.dialog(app.window)
    following = ForecastDialog(fight, fight.controller)
    following.show()
    before = wins(qtbot, following.view)
    app.script(1, 1, 1, 1, 6, 6, 6)
    interact.click(fight, "Roll the attack")
    assert (before, wins(qtbot, following.view)) == ("Party: 90%", "Party: 50%")


def test_a_campaign_can_hide_every_forecast(app, pane):
    save(pane)
    campaigns.edit(app.library, HOME.id, "", lambda old: replace(old, options={"odds": "hidden"}))
    assert not pane.view.isVisible()
    setup = prepare(pane)
    assert not setup.forecast.isVisible()
    assert not setup.balance.isVisible()
    interact.click(setup, "Save and start")
    fight = interact.dialog(app.window)
    assert ForecastDialog(fight, fight.controller).view.forecast is None


def test_a_new_encounter_is_selected_and_starting_it_saves_it(pane):
    save(pane)
    setup = prepare(pane)
    interact.write(setup.name, "Zed", enter=False)
    interact.click(setup, "Save and start")
    assert interact.texts(pane.list) == ["Against Thief", "Zed"]
    assert pane.list.currentIndex().data() == "Zed"


def test_enter_in_a_quick_foes_count_adds_them_and_starts_nothing(pane):
    interact.click(pane, "New encounter")
    setup = interact.dialog(pane.window())
    assert setup.lineup.foe_name.isVisible()  # since the roster has nobody more
    interact.write(setup.lineup.foe_name, "Boss", enter=False)
    interact.write(setup.lineup.foe_count, "2")
    assert setup.isVisible()
    assert [(each.name, each.count) for each in setup.lineup.entrants] == [("Ann", 1), ("Boss", 2)]


def test_print_on_the_encounters_tab_prints_the_encounter(app, pane):
    save(pane)
    interact.menu(app.window, "File", "Print…")
    assert "Thief" in " ".join(map(words, pages_of(interact.dialog(app.window).view.document)))


def test_an_encounters_row_and_its_panel_give_one_figure(app, qtbot):
    window = app.open_sample("Salt Run to Meridian Gate")
    interact.tab(window.tabs, "Encounters")
    page = window.encounters.page
    for played in (100, 600):
        qtbot.waitUntil(
            lambda least=played: bool(
                page.view.result and (page.view.result.fights >= least or page.view.result.stopped_early)
            ),
            timeout=60_000,
        )
        bar = page.view.wins.bars[0]
        assert page.list.entries[0].aside == f"{bar.name} {bar.figure}"
