import pytest

from tests.gui.interact import cell, choose, click, click_cell, control, dialog, write


@pytest.fixture
def view(window):
    """Odalys has Ace Pilot 4 with a bonus die, then Scoundrel 3."""
    return window.sheet.views["roles"]


def test_dice_for_the_situation_last_one_challenge_whose_outcomes_are_marked(app, window, view):
    write(view.situation, "-1")
    assert cell(view.roles, 1, "Roll").data() == "2d4"
    app.script(1, 3)
    click_cell(view.roles, 1, "Roll")
    assert window.tray.history.toPlainText().endswith("Succeeds at a cost")
    assert cell(view.roles, 1, "Roll").data() == "3d4"
    assert view.outcomes.text().endswith("These outcomes are stand-ins.")


def test_a_contest_shows_its_odds_and_costs_nothing(app, window, view):
    before = app.stored("Odalys Quill")
    click(view, "Contest…")
    form = dialog(window)
    choose(form.role, "Scoundrel")
    write(form.situation, "1", enter=False)
    form.against.setFocus()
    assert form.odds.shares[0][1] == pytest.approx(0.742831, abs=1e-6)
    app.script(1, 1, 1, 1, 2, 2, 2)
    click(form, "Roll")
    assert window.tray.history.toPlainText().endswith("Loses, 4 to 6.")
    assert app.stored("Odalys Quill") == before


def test_advancement_rolls_for_the_roles_that_are_ticked(app, window, view):
    click(view, "Advance…")
    click_cell(control(dialog(window), "Roles used"), 1, "Used")
    app.script(2, 4, 6)
    click(dialog(window), "Roll")
    assert [role.dice for role in app.stored("Odalys Quill").sheets["roles"].roles] == [4, 4, 2, 2, 2]


def test_a_vehicle_stops_being_the_partys_with_one_click(app, view):
    click(view, "The party's")
    assert not app.stored("Odalys Quill").sheets["roles"].party_vehicle
