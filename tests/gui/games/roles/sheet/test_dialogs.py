import pytest

from tests.gui.interact import (
    act,
    click,
    click_cell,
    control,
    dialog,
    editor,
    playing,
    verdict,
    write,
)


@pytest.fixture
def view(window):
    """Odalys has Ace Pilot 4 with a bonus die, then Scoundrel 3."""
    return playing(window)


def test_dice_for_the_situation_last_one_challenge_whose_outcomes_are_marked(app, window, view):
    write(control(view, "Dice for the situation"), "-1")
    assert act(window, "Scoundrel").second.verb == "2d4"
    app.script(1, 3)
    click(view, "Scoundrel challenge")
    assert verdict(window) == "Succeeds at a cost."
    assert act(window, "Scoundrel").second.verb == "3d4"
    assert editor(window).outcomes.text().endswith("These outcomes are stand-ins.")


def test_a_contest_shows_its_odds_and_costs_nothing_but_an_exchange_costs_a_die(app, window, view):
    before = app.stored("Odalys Quill")
    write(control(view, "The foe's dice"), "3")
    click(view, "A contest: nobody loses a die")
    write(control(view, "Dice for the situation"), "1")
    assert act(window, "Scoundrel").chance == pytest.approx(0.742831, abs=1e-6)
    app.script(1, 1, 1, 1, 2, 2, 2, 1, 1, 1, 2, 2, 2)
    click(view, "4d6: Scoundrel")
    assert (verdict(window), app.stored("Odalys Quill")) == ("Loses, 4 to 6.", before)
    click(view, "A contest: nobody loses a die")
    click(view, "3d6: Scoundrel")
    assert app.stored("Odalys Quill").sheets["roles"].roles[1].lost == 1


def test_advancement_rolls_for_the_roles_that_are_ticked(app, window, view):
    click(view, "Advance…")
    click_cell(control(dialog(window), "Roles used"), 1, "Used")
    app.script(2, 4, 6)
    click(dialog(window), "Roll")
    assert [role.dice for role in app.stored("Odalys Quill").sheets["roles"].roles] == [4, 4, 2, 2, 2]


def test_a_vehicle_stops_being_the_partys_with_one_click(app, window):
    click(editor(window), "The party's")
    assert not app.stored("Odalys Quill").sheets["roles"].party_vehicle
