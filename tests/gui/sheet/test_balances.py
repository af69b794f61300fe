"""Money and counters on a sheet take a change as well as a new amount."""

import pytest

from tests.gui.interact import CTRL, Key, control, counters, edit_cell, message, pick, press, write


def credits_of(app):
    return app.stored("Nib Underfoot").sheets["encounter-critical"].credits


def test_a_counter_takes_a_change_or_an_amount(app, window):
    values = []
    for typed in ("100", "-25", "+5", "lots"):
        edit_cell(counters(window), 0, "Now", typed)
        values.append(app.stored("Odalys Quill").counters[0].value)
    assert values == [100, 75, 80, 80]
    assert "“lots” is not an amount" in message(window)


def test_gold_credits_take_a_change(app):
    window = app.open_sample("The Vaults of Gorm", "Nib Underfoot")
    before = credits_of(app)
    write(control(window, "Gold Credits"), "-25")
    assert credits_of(app) == before - 25


@pytest.mark.parametrize("then", ["quit", "show another"])
def test_a_half_typed_change_goes_to_the_character_that_it_was_for(app, then):
    window = app.open_sample("The Vaults of Gorm", "Nib Underfoot")
    before = credits_of(app)
    write(control(window, "Gold Credits"), "+25", enter=False)
    app.restart() if then == "quit" else press(window, Key.Key_D, CTRL)
    assert credits_of(app) == before + 25


def test_an_amount_of_damage_does_not_follow_to_the_next_character(app):
    window = app.open_sample("Salt Run to Meridian Gate", "Juno Okafor")
    write(control(window.sheet, "Amount"), "5", enter=False)
    pick(window.roster.table, "Ratchet")
    assert control(window.sheet, "Amount").text() == ""
