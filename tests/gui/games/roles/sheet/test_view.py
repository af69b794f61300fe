import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.gui.interact import (
    act,
    click,
    click_cell,
    control,
    edit_cell,
    editor,
    menu,
    message,
    playing,
    press,
    write,
)


@pytest.fixture
def view(window):
    return editor(window)


def sheet(app):
    return app.stored("Odalys Quill").sheets["roles"]


def test_a_click_rolls_a_challenge_into_the_tray(app, window):
    dice = app.script(1, 3, 2)
    click(window.sheet, "Scoundrel challenge")
    history = window.tray.history.toPlainText()
    assert "Odalys Quill: Scoundrel challenge" in history
    assert history.endswith("Succeeds at a cost.")
    assert dice.left == []


def test_a_pool_explains_itself_and_its_pips_and_tools_change_it(window):
    view = playing(window)
    pips = control(view, "Ace Pilot: dice left")
    QTest.mouseClick(pips, Qt.MouseButton.LeftButton, pos=pips.place_of(3).center())
    roll = control(view, "4d6: Ace Pilot")
    assert all(part in roll.toolTip() for part in ("dice lost", "star charts"))
    click_cell(control(view, "Bonus tools"), 0, "In use")
    assert roll.text() == "3d6"
    press(pips, Qt.Key.Key_Right)
    assert roll.text() == "4d6"


def test_tools_halve_a_role_or_make_it_unusable(window):
    edit_cell(control(playing(window), "Tools"), 1, "State", "Lost")
    assert act(window, "Scoundrel").verb == "2d6"
    click_cell(control(editor(window), "Tools"), 1, "Required")
    assert act(window, "Scoundrel").reason == "Scoundrel has no dice to roll."


def test_a_role_off_the_allotment_gets_a_notice_and_a_repeat_is_refused(app, window, view):
    click(view, "Add a role")
    write(window.focusWidget(), "jawas")
    assert sheet(app).roles[5].name == "Desert Rat Person"
    assert "4/3/2/2/2/1" in window.sheet.notice.text()
    edit_cell(view.roles, 5, "Role", "PAL")
    assert message(window) == "Pal is already on this sheet."
    click_cell(view.roles, 5, "")
    assert not window.sheet.notice.isVisible()


def test_healing_and_repair_are_apart_and_can_be_undone(app, window, view):
    edit_cell(view.roles, 0, "Lost", "3")
    click(playing(window), "Heal")
    assert sheet(app).roles[0].lost == 2
    click(window.sheet, "Rest")
    assert (sheet(app).roles[0].lost, sheet(app).vehicle_damage) == (0, 1)
    write(damage := control(window.sheet, "Vehicle damage"), "0")
    assert sheet(app).vehicle_damage == 0
    menu(window, "Edit", "Undo: Odalys Quill: Vehicle damage")
    assert damage.value() == 1
