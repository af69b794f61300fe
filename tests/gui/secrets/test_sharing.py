"""What a GM does in the window, or with a command, to share something or to keep it secret."""

from pathlib import Path

import pytest
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from rolecall.dice.sources import RandomDice
from rolecall.library import campaigns, characters, journal, samples, sharing
from rolecall.library.library import Library
from rolecall.library.transfer import exporting
from rolecall.model import Introduction
from rolecall.structs import replace
from rolecall_gui.cli import main
from rolecall_gui.transfer import FORMATS
from tests.core.library.transfer.test_players_copy import for_players, take
from tests.gui.combat.sample_fights import ROLES, start
from tests.gui.combat.test_inbox import CRITICAL, open_inbox, paste, start_fight
from tests.gui.interact import (
    CTRL,
    Key,
    choose,
    click,
    control,
    dialog,
    menu,
    message,
    pick,
    press,
    tab,
    texts,
    write,
)
from tests.gui.journal.test_journal_tab import choose_from


def seen_by_players(window):
    press(window, Key.Key_L, CTRL)
    page = window.players.page
    assert (page.isVisible(), window.roster.isVisible()) == (True, False)
    found = {}
    for picker in (page.roster, page.pages):
        for name in texts(picker):
            pick(picker, name)
            found[name] = f"{page.about.text()} {page.reader.toPlainText()}"
    click(window, "Back to my own view")
    return found


def test_an_npc_is_shared_by_a_name_and_a_line_and_no_longer(window):
    assert "Odalys Quill" in seen_by_players(window)
    pick(window.roster.table, "Baroness Ulm")
    click(window, "Share with the players")
    write(control(dialog(window), "Known as"), "The lady in grey", enter=False)
    write(control(dialog(window), "A line about them"), "Pays well")
    seen = seen_by_players(window)
    assert seen["The lady in grey"].startswith("Pays well")
    assert "Baroness Ulm" not in seen
    menu(window, "Edit", "Undo")
    assert "The lady in grey" not in seen_by_players(window)


def test_a_key_makes_a_passage_secret_and_shares_it_again(window):
    tab(window.tabs, "Journal")
    click(window.journal.page, "New entry")
    editor = window.journal.page.view.editor
    write(editor, "We met a spy", enter=False)
    editor.moveCursor(QTextCursor.MoveOperation.PreviousWord, QTextCursor.MoveMode.KeepAnchor)
    press(editor, Key.Key_Slash, CTRL)
    assert editor.toPlainText() == "We met a %%spy%%"
    assert "We met a" in (words := seen_by_players(window)["Evening 3"])
    assert "spy" not in words
    editor.setFocus()
    press(editor, Key.Key_Slash, CTRL)
    assert editor.toPlainText() == "We met a spy"
    press(editor, Key.Key_Slash, CTRL)
    QTest.keyClicks(editor, " of Ulm's")
    press(editor, Key.Key_Slash, CTRL)
    QTest.keyClicks(editor, ".")
    assert editor.toPlainText() == "We met a spy%% of Ulm's%%."


@pytest.mark.parametrize("kind", ["Place", "Faction"])
def test_a_new_page_is_private(app, window, kind):
    tab(window.tabs, "Journal")
    choose_from(window.journal.page, "New page", kind)
    QTest.keyClicks(window.focusWidget(), "The lair\r")
    (page,) = (
        each for each in journal.list_all(app.library, window.campaigns.current.id) if each.name == "The lair"
    )
    assert page.gm_only
    assert "The lair" not in seen_by_players(window)


def test_the_dice_box_says_who_will_see_a_line(app):
    box = (fight := start(app, ROLES)).note_box
    write(box.field, "The floor is a trap", enter=False)
    assert (box.audience.isVisible(), box.audience.text()) == (True, "Only you will see this.")
    click(fight, "Tell the players")
    assert box.audience.text() == "This goes in the report."
    press(box.field, Key.Key_Return)
    write(box.field, "And the next", enter=False)
    assert box.audience.text() == "Only you will see this."
    press(box.field, Key.Key_Return)
    log = fight.log.toPlainText()
    assert "GM only: And the next" in log
    assert "GM only: The floor" not in log


@pytest.mark.parametrize(
    ("answer", "is_told"), [("Keep these secret", False), ("No act or roll is secret", True)]
)
def test_the_gm_says_what_of_a_post_is_secret(app, answer, is_told):
    inbox = open_inbox(fight := start_fight(app, CRITICAL))
    paste(inbox, "Ann: Saving throw 44.\nPrivate to GM: Ann knifes Guard 2 for his purse. Melee 11, damage 2")
    click(inbox, "Resolve the round")
    assert "may be private" in message(inbox)
    click(inbox, answer)
    app.window.workspace.dice.source = RandomDice(4)
    click(inbox, "Resolve the round")
    click(dialog(fight), "Copy")
    assert ("Ann Vex attacks" in QApplication.clipboard().text()) == is_told
    assert "purse" not in QApplication.clipboard().text()


def test_export_opens_on_the_players_copy(window, tmp_path, monkeypatch):
    monkeypatch.setattr(
        QFileDialog, "getSaveFileName", lambda *asked: (str(tmp_path / Path(asked[2]).name), "")
    )
    window.roster.table.clearSelection()
    for _ in range(2):
        press(window, Key.Key_E, CTRL)
        assert dialog(window).what.currentText() == "A copy for the players"
        choose(dialog(window).what, "My own full copy")
        click(dialog(window), "Export…")
    assert [each.stem for each in tmp_path.glob("*.rolecall")] == ["The Long Way to Tessaly (GM's copy)"]


def test_an_ambiguous_name_is_refused_with_the_matches(app, window, tmp_path, capsys):
    hero, npc = app.stored("Odalys Quill"), app.stored("Baroness Ulm")
    characters.edit(app.library, [npc.id], "Rename", lambda old: replace(old, name="odalys quill"))
    command = [
        "--library",
        str(app.library.path),
        "export",
        "--format",
        "text",
        "--out",
        str(out := tmp_path / "a"),
    ]
    assert main([*command, "--name", hero.name]) == 1
    said = capsys.readouterr().err
    assert (hero.id in said, npc.id in said, out.exists()) == (True, True, False)
    assert main([*command, "--name", npc.id, "--for", "players"]) == 1
    assert (
        main([*command, "--name", hero.id]) == main([*command, "--name", hero.name, "--for", "players"]) == 0
    )


def test_a_player_can_use_every_tab_and_export_with_an_npc_who_has_no_sheet(app, tmp_path):

    with Library(tmp_path / "gm.sqlite") as gm:
        campaign = next(each for each in samples.install(gm) if each.name == ROLES[0])
        (npc,) = exporting.members(gm, campaign, "Baroness Ulm")
        sharing.introduce(gm, npc.id, Introduction("The lady in grey", "Pays well", npc.portrait_id))
        take(app.library, for_players(gm, campaign))
    window = app.restart()
    pick(window.roster.table, "The lady in grey")
    for place in range(window.tabs.count()):
        tab(window.tabs, window.tabs.tabText(place))
    for format_id in set(FORMATS) - {"pdf"}:
        flags = "export", "--format", format_id, "--out", str(out := tmp_path / format_id)
        assert main(["--library", str(app.library.path), *flags]) == 0
        assert "Pays well" in out.read_text(encoding="utf-8-sig")
    assert "The lady in grey" in seen_by_players(window)
    assert campaigns.list_all(app.library)[0].notes == ""
