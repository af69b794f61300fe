"""A sheet's ties and mentions."""

from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtTest import QTest

from rolecall.library import characters
from rolecall.structs import replace
from tests.gui.interact import Key, activate, click, dialog, menu, message, pick, press, write


def lines(window):
    card = window.sheet.connections
    shown = QTextDocumentFragment.fromHtml(card.text.text()).toPlainText() if card.isVisible() else ""
    return [line.removesuffix("Edit").strip() for line in shown.splitlines()]


def follow(window, words):
    """Tabs to the link with these words, and presses Enter."""
    text = window.sheet.connections.text
    activate(text)
    text.setFocus()
    for _ in range(12):
        if text.selectedText() == words:
            press(text, Key.Key_Return)
            return
        QTest.keyClick(text, Key.Key_Tab)
    raise AssertionError(f"No link reads {words}")


def test_a_sheet_lists_ties_from_both_ends_and_the_pages_that_mention_them(window):
    assert lines(window) == [
        "Odalys Quill owes a ship to Baroness Ulm",
        "Sable Wren was once engaged to Odalys Quill",
        "In the journal: Something in the flour · Six tiers, one signature",
    ]
    follow(window, "Sable Wren")
    assert window.sheet.character.name == "Sable Wren"
    follow(window, "What is in the cake")
    assert window.journal.page.view.isVisible()
    assert window.journal.page.view.name.text() == "What is in the cake"


def test_a_tie_is_added_turned_round_and_removed(app, window):
    pick(window.roster.table, "Repo Drone")
    assert lines(window) == []
    click(window.sheet, "Add a tie…")
    form = dialog(window)
    write(form.search, "tug", enter=False)
    click(form, "Save the tie")
    assert message(window).startswith("Say what the tie is")
    write(form.words, "is the <i>child</i> of")
    assert lines(window) == ["Repo Drone is the <i>child</i> of Repo Tug"]
    characters.edit(
        app.library, [app.stored("Repo Tug").id], "Rename", lambda old: replace(old, name="<b>Tug")
    )
    follow(window, "Edit")
    click(dialog(window), "The other way round")
    click(dialog(window), "Save the tie")
    assert lines(window) == ["<b>Tug is the <i>child</i> of Repo Drone"]
    follow(window, "Edit")
    click(dialog(window), "Remove")
    assert lines(window) == []
    menu(window, "Edit", "Undo: Remove a tie")
    assert len(lines(window)) == 1
