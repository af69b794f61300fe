"""A player and a GM, each with a window on a library of their own."""

import pytest
from PySide6.QtWidgets import QAbstractButton, QFileDialog, QRadioButton

from rolecall.library import characters
from rolecall.library.library import Library
from rolecall.model import Counter
from rolecall.structs import replace
from rolecall_gui.main_window.window import MainWindow
from rolecall_gui.workspace import Workspace
from tests.core.library.swapping import TABLE, edit, edit_sheet, hero, sheet_of, stored
from tests.gui.interact import (
    CTRL,
    Key,
    activate,
    cell,
    click,
    control,
    dialog,
    edit_cell,
    editor,
    menu,
    message,
    press,
    settle,
    write,
)
from tests.gui.safety.test_outside import lose_a_hit_point
from tests.gui.transfer.test_transfer import drop_file


@pytest.fixture
def player(app):
    characters.add(app.library, TABLE, [hero(notes="Born on Vesta.")])
    return app.window


@pytest.fixture
def gm(themed, library):
    window = MainWindow(Workspace(library))
    window.show()
    yield window
    window.close()
    window.deleteLater()
    settle()


@pytest.fixture
def send(tmp_path, monkeypatch):
    """Exports the character from one window, drops the file on the other, and returns the preview."""
    path = tmp_path / "kara.rolecall"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))

    def run(sender, receiver):
        activate(sender)
        menu(sender, "File", "Export")
        click(dialog(sender), "Export…")
        assert b"spy" not in path.read_bytes()
        return drop_file(receiver, path)

    return run


def add_line(notes, text):
    notes.setFocus()
    press(notes, Key.Key_End, CTRL)
    notes.insertPlainText(f"\n{text}")


def add_counter(window, name):
    activate(window)
    click(window, "Add a counter")
    write(window.focusWidget(), name)


def offered(form):
    return [each.accessibleName() for each in form.merge.findChildren(QAbstractButton) if each.isVisible()]


def test_a_character_goes_to_the_gm_and_back_twice_and_loses_nothing(player, gm, send):
    ours, theirs = player.workspace.library, gm.workspace.library
    click(send(player, gm), "Import")
    start = sheet_of(ours)
    for window in (player, gm):
        editor(window)

    add_counter(player, "Grudges")
    add_line(player.sheet.notes, "Bought a dagger.")
    edit_cell(control(player, "Weapons"), 0, "Weapon", "Betsy")
    add_counter(gm, "Debts")
    add_line(gm.sheet.notes, "Wanted on Ceres.")
    click(gm, "Add GM's notes")
    write(gm.sheet.gm_notes, "A spy", enter=False)
    lose_a_hit_point(gm)
    form = send(player, gm)
    assert cell(form.table, 0, "Status").data() == "Both changed"
    assert "Notes: adds “Bought a dagger.”" in offered(form)
    click(form, "Import")
    write(player.sheet.header.player, "Sam")
    click(send(gm, player), "Import")

    write(player.sheet.header.tags, "crew")
    lose_a_hit_point(player)
    write(gm.sheet.header.name, "Kara Voss")
    for _ in range(2):
        lose_a_hit_point(gm)
    form = send(player, gm)
    (mine,) = (name for name in offered(form) if name.startswith("Mine"))
    click(form, mine)
    click(form, "Import")
    add_line(player.sheet.notes, "Home again.")
    click(send(gm, player), "Import")

    kara = stored(ours)
    assert (kara.name, kara.player, kara.tags) == ("Kara Voss", "Sam", ("crew",))
    assert kara.notes == "Born on Vesta.\nBought a dagger.\nWanted on Ceres.\nHome again."
    assert sorted(each.name for each in kara.counters) == ["Debts", "Grudges"]
    assert (sheet_of(ours).hp, sheet_of(ours).weapons[0].name) == (start.hp - 3, "Betsy")
    assert stored(theirs) == replace(kara, gm_notes="A spy", notes=kara.notes.removesuffix("\nHome again."))
    assert (kara.gm_notes, player.sheet.gm_notes.isVisible(), gm.sheet.gm_notes.isVisible()) == (
        "",
        False,
        True,
    )


def test_an_unticked_change_is_left_out_and_a_second_import_says_older(player, gm, send):
    click(send(player, gm), "Import")
    edit(player.workspace.library, player="Sam", name="Cheat")
    form = send(player, gm)
    click(form, "Name: Kara → Cheat")
    click(form, "Import")
    assert (gm.sheet.character.name, gm.sheet.character.player) == ("Kara", "Sam")
    form = send(player, gm)
    assert (cell(form.table, 0, "Status").data(), "older" in form.merge.lead.text()) == (
        "Older than yours",
        True,
    )
    click(form, "Cancel")


@pytest.mark.parametrize("noticed", [True, False])
def test_a_preview_that_has_gone_stale_is_worked_out_again(player, gm, send, noticed):
    library = gm.workspace.library
    click(send(player, gm), "Import")
    edit_sheet(player.workspace.library, xp=1)
    form = send(player, gm)
    gm.safety._poll_timer.stop()
    with Library(library.path) as other:
        edit(other, notes="Written meanwhile")
    if noticed:
        library.poll_changes()
        settle()
    else:
        click(form, "Import")
        assert ("Nothing was imported" in message(form), sheet_of(library).xp) == (True, 0)
    assert (form.notice.isVisible(), cell(form.table, 0, "Status").data()) == (True, "Both changed")
    click(form, "Import")
    assert (stored(library).notes, sheet_of(library).xp) == ("Written meanwhile", 1)


def answer(parent, words):
    (reply,) = (
        each
        for each in parent.findChildren(QAbstractButton)
        if words in each.accessibleName() and each.isVisible()
    )
    click(parent, reply.accessibleName())
    click(parent, "Answer")


def test_an_ordinary_swap_adds_up_the_money_and_asks_nothing(player, gm, send):
    edit(player.workspace.library, counters=(Counter("Credits", 100),))
    click(send(player, gm), "Import")
    edit(gm.workspace.library, counters=(Counter("Credits", 600),))
    edit(player.workspace.library, counters=(Counter("Credits", 70),))
    for sender, receiver in ((player, gm), (gm, player)):
        form = send(sender, receiver)
        assert not form.merge.findChildren(QRadioButton)
        click(form, "Import")
        assert receiver.sheet.character.counters[0].value == 570
        assert (receiver.sheet.questions, receiver.safety.questions.isVisible()) == (None, False)


def test_a_conflict_left_for_later_is_asked_on_both_sheets_until_one_answers(player, gm, send):
    click(send(player, gm), "Import")
    edit(player.workspace.library, name="Kara Voss")
    edit(gm.workspace.library, name="Kara Vane")
    form = send(player, gm)
    assert control(form, "Keep both for now, and ask me later").isChecked()
    click(form, "Import")
    click(send(gm, player), "Import")
    assert (gm.sheet.questions.isVisible(), player.sheet.questions.isVisible()) == (True, True)
    answer(player.sheet, "Kara Voss")
    click(send(player, gm), "Import")
    assert (gm.sheet.character.name, gm.sheet.questions.isVisible()) == ("Kara Voss", False)


def test_the_campaigns_questions_are_answered_in_one_dialog_and_undo_asks_again(player, gm, send):
    edit(player.workspace.library, counters=(Counter("Credits", 100),))
    click(send(player, gm), "Import")
    for window in (player, gm):
        edit(window.workspace.library, counters=(Counter("Credits", 80),))
    click(send(player, gm), "Import")
    activate(gm)
    click(gm, "Show the roster")
    assert gm.safety.questions.text() == "1 question"
    click(gm, "Open questions")
    answer(dialog(gm), "Credits: 80 → 60")
    assert (gm.sheet.character.counters[0].value, gm.safety.questions.isVisible()) == (60, False)
    gm.workspace.library.undo()
    assert (gm.sheet.character.counters[0].value, gm.safety.questions.isVisible()) == (80, True)
