import pytest
from PySide6.QtWidgets import QApplication

from tests.core.exchange.posts.test_rolls import read_rolls
from tests.gui.interact import Key, choose, click, dialog, press, write


def test_a_typed_roll_shows_its_working_and_can_be_recalled(app, window):
    app.script(3, 6, 1, 5, 20)
    write(window.tray.field, "/roll 4d6kh3 − 1 # <STR>")
    write(window.tray.field, "d20")
    history = window.tray.history.toPlainText()
    assert "<STR>: 4d6kh3 - 1" in history
    assert "13 4d6kh3 [3, 6, (1), 5] − 1" in " ".join(history.split())
    press(window.tray.field, Key.Key_Up)
    assert window.tray.field.text().startswith("/roll 4d6kh3")


def test_a_bad_roll_gives_the_reason_and_keeps_the_text(window):
    write(window.tray.field, "2d6 fire")
    assert "fire" in window.tray.problem.text()
    assert (window.tray.field.text(), window.tray.history.entries) == ("2d6 fire", [])


def test_real_dice_are_asked_for_one_kind_at_a_time(app, window):
    tray = window.tray
    click(tray, "Real dice")
    write(tray.field, "2d6 + d8")
    write(tray.roller.field, "7 1")
    assert tray.roller.problem.text() == "A d6 can't show 7."
    write(tray.roller.field, "6 1")
    app.script(8)
    click(tray, "Roll it for me")
    assert "15 2d6 [6, 1] + d8 [8]" in " ".join(tray.history.toPlainText().split())
    assert not tray.roller.isVisible()


@pytest.mark.parametrize("clicked", ["Roll the rest", "Real dice"])
def test_the_rest_of_a_roll_can_be_left_to_the_app(app, window, clicked):
    click(window.tray, "Real dice")
    write(window.tray.field, "d4 + d6 + d8")
    write(window.tray.roller.field, "1")
    app.script(2, 3)
    click(window.tray, clicked)
    assert "d4 [1] + d6 [2] + d8 [3]" in window.tray.history.toPlainText()


def test_any_selection_of_rolls_is_copied_as_a_fragment_that_reads_back(app, window):
    app.script(3, 6, 17, 2)
    for typed in ("2d6 # Chef", "d20", "d8 + 1 # damage"):
        write(window.tray.field, typed)
    click(window.tray, "Copy…")
    rolls = dialog(window)
    rolls.list.setCurrentRow(0)
    press(rolls.list, Key.Key_Space)
    choose(rolls.format, "Simple HTML")
    click(rolls, "Copy")
    copied = QApplication.clipboard().text()
    assert copied == "<b>Chef:</b> 2d6 [3, 6] = 9\n<b>damage:</b> d8 [2] + 1 = 3\n"
    assert [(each.label, each.faces) for each in read_rolls(copied)] == [("Chef", (3, 6)), ("damage", (2,))]


def test_the_rolls_that_are_selected_in_the_tray_start_ticked(window):
    for typed in ("d4", "d6", "d8"):
        write(window.tray.field, typed)
    window.tray.history.selectAll()
    click(window.tray, "Copy…")
    click(dialog(window), "Copy")
    assert [each.dice for each in read_rolls(QApplication.clipboard().text())] == ["1d4", "1d6", "1d8"]
