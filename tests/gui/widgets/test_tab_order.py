import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QGridLayout

from rolecall_gui.widgets.controls import Field
from rolecall_gui.widgets.dialogs import Form
from rolecall_gui.widgets.layout import Scroller, column, holder, row
from tests.gui.interact import PLAIN, Key, dialog, menu, press


def tab_through(count, modifier=PLAIN):
    """The name of each control that Tab reaches."""
    names = []
    for _ in range(count):
        press(QApplication.focusWidget(), Key.Key_Tab, modifier)
        names.append(QApplication.focusWidget().accessibleName())
    return names


def test_tab_follows_reading_order_whenever_the_controls_were_added(app):
    a, b, c, d, e = map(Field, "abcde")
    late, grid = column(), QGridLayout()
    grid.addWidget(d, 1, 0)
    grid.addWidget(c, 0, 0)
    Form(app.window, "Title", "Go", print, a, row(late, Scroller(holder(grid))), e).open()
    dialog(app.window)
    late.addWidget(b)
    b.show()
    a.setFocus()
    assert tab_through(7) == ["b", "c", "d", "e", "Cancel", "Go", "a"]
    assert tab_through(3, Qt.KeyboardModifier.ShiftModifier) == ["Go", "Cancel", "e"]


@pytest.mark.parametrize(
    ("campaign", "following"),
    [
        ("The Long Way to Tessaly", ["Foe's role", "Dice", "Cancel"]),
        ("Salt Run to Meridian Gate", ["Hit Dice", "HP", "Armour"]),
        ("The Vaults of Gorm", ["HP", "Attack %", "Save %"]),
    ],
)
def test_tab_goes_from_a_new_foes_name_to_its_figures(app, campaign, following):
    menu(app.open_sample(campaign), "Character", "New foe")
    dialog(app.window)
    assert tab_through(3) == following


def test_tab_crosses_the_set_up_column_by_column(window):
    menu(window, "Play", "Start")
    dialog(window).name.setFocus()
    assert tab_through(10) == [
        *("Where from", "Roster", "Search", "Side to join", "Add"),
        *("Add a wave", "Line-up", "Add a reminder", "Encounter notes", "Physical"),
    ]
