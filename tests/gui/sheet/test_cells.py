"""Opening a cell and leaving it changes nothing."""

from rolecall.games.roles.sheet import BonusTool
from rolecall.library import characters
from rolecall.library.safety import integrity
from rolecall.model import Counter
from rolecall.structs import replace
from tests.core.games.roles.helpers import sheet
from tests.gui.interact import click_cell, control, counters, editor, message, settle


def leave(window, table):
    if hasattr(editor := table.indexWidget(table.currentIndex()), "hidePopup"):
        editor.hidePopup()
    table.finish_editing()
    window.roster.search.setFocus()
    settle()


def test_a_bonus_tool_whose_role_has_gone_keeps_its_name(app, window):
    editor(window)
    armed = replace(sheet(), bonus_tools=(BonusTool("Ladle", "Fighter"),))
    characters.edit(app.library, [window.sheet.character.id], "", lambda old: old.with_sheet("roles", armed))
    click_cell(control(window, "Roles"), 0, "")
    click_cell(tools := control(window, "Bonus tools"), 0, "For")
    leave(window, tools)
    assert app.stored("Odalys Quill").sheets["roles"] == replace(armed, roles=())
    assert (integrity.check(app.library.path), message(window)) == ([], "")


def test_a_number_that_is_past_its_editors_bounds_stays_as_it_is(app, window):
    luck = (Counter("Luck", 9, 3),)
    characters.edit(app.library, [window.sheet.character.id], "", lambda old: replace(old, counters=luck))
    click_cell(counters(window), 0, "Now")
    leave(window, counters(window))
    assert app.stored("Odalys Quill").counters == luck
