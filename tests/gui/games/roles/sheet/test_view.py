import pytest
from PySide6.QtCore import Qt

from tests.gui.interact import cell, click, click_cell, control, edit_cell, menu, message, write


@pytest.fixture
def view(window):
    return window.sheet.views["roles"]


def sheet(app):
    return app.stored("Odalys Quill").sheets["roles"]


def test_a_click_rolls_a_challenge_into_the_tray(app, window, view):
    dice = app.script(1, 3, 2)
    click_cell(view.roles, 1, "Roll")
    history = window.tray.history.toPlainText()
    assert "Odalys Quill: Scoundrel challenge" in history
    assert history.endswith("Succeeds at a cost")
    assert dice.left == []


def test_a_pool_explains_itself(view):
    edit_cell(view.roles, 0, "Lost", "1")
    roll = cell(view.roles, 0, "Roll")
    assert roll.data() == "4d4"
    assert all(part in roll.data(Qt.ItemDataRole.ToolTipRole) for part in ("dice lost", "star charts"))
    click_cell(control(view, "Bonus tools"), 0, "In use")
    assert roll.data() == "3d4"


def test_tools_halve_a_role_or_make_it_unusable(view):
    edit_cell(control(view, "Tools"), 1, "State", "Lost")
    assert cell(view.roles, 1, "Roll").data() == "2d4"
    click_cell(control(view, "Tools"), 1, "Required")
    assert cell(view.roles, 1, "Roll").data() == ""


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
    click(view, "Heal one die")
    assert sheet(app).roles[0].lost == 2
    click(view, "Heal all")
    assert (sheet(app).roles[0].lost, sheet(app).vehicle_damage) == (0, 1)
    click(view, "Repair")
    assert view.damage.value() == 0
    menu(window, "Edit", "Undo: Odalys Quill: Repair")
    assert view.damage.value() == 1
