from functools import partial

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from rolecall.library import characters, roster
from rolecall.structs import replace
from rolecall_gui.roster.model import HEALTH, RosterModel
from tests.gui.interact import (
    CTRL,
    LEFT,
    Key,
    campaign_notes,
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


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("ANSELME", ["Pip Anselmé"]),
        ("wookies", ["Mumbo"]),
        ("villain gate", ["Baroness Ulm"]),
        ("creative acc", ["TALLY-9"]),
        ("%", []),
    ],
)
def test_search_ignores_case_and_accents_and_finds_roles_and_tags(window, typed, found):
    write(window.roster.search, typed, enter=False)
    assert texts(window.roster.table) == found


def test_search_finds_a_player(window):
    write(window.sheet.header.player, "Jörg")
    write(window.roster.search, "jorg")
    assert texts(window.roster.table) == ["Odalys Quill"]


def test_search_finds_notes_and_follows_each_edit_of_them(app, window):
    write(window.roster.search, "GEESE", enter=False)
    mumbo = app.stored("Mumbo").id
    for notes, found in (("Fears géese", ["Mumbo"]), ("Loves geese", ["Mumbo"]), ("Fears ducks", [])):
        characters.edit(app.library, [mumbo], "Edit", partial(replace, notes=notes))
        assert texts(window.roster.table) == found


def test_sorting_keeps_the_selection(window):
    header = window.roster.table.horizontalHeader()
    QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionViewportPosition(HEALTH) + 20, 8))
    assert texts(window.roster.table)[0] == "Mumbo"
    assert [row.name for row in window.roster.table.selected()] == ["Odalys Quill"]


def test_the_model_keeps_qts_contract(app, window, qtmodeltester):
    model, rows = RosterModel(app.library), roster.rows(app.library, window.campaigns.current.id)
    qtmodeltester.check(model)
    model.load(rows)
    model.search("crew")
    model.update({row.id for row in model.rows[:2]}, [])
    qtmodeltester.check(model)
    assert model.rowCount() == 3


def test_several_can_be_tagged_retired_and_deleted_each_as_one_undo(app, window):
    table = window.roster.table
    pick(table, "Mumbo", modifier=CTRL)
    menu(window, "Character", "Add a tag")
    write(dialog(window).focusWidget(), "R&D, Crew")
    assert app.stored("Mumbo").tags == ("crew", "R&D")
    menu(window, "Character", "Retire")
    assert texts(table)[-2:] == ["Mumbo", "Odalys Quill"]
    table.setFocus()
    press(table, Key.Key_Delete)
    assert len(texts(table)) == 8
    menu(window, "Edit", "Undo: Delete 2 characters")
    menu(window, "Edit", "Undo: Retire 2 characters")
    assert app.stored("Odalys Quill").state == "active"


def test_a_duplicate_is_selected_and_can_move_to_a_new_campaign(app, window):
    menu(window, "File", "New campaign")
    write(dialog(window).focusWidget(), "Bed & Board")
    assert window.windowTitle() == "Bed & Board – Rolecall"
    pick(window.campaigns.list, "The Long Way to Tessaly")
    pick(window.roster.table, "Mumbo")
    menu(window, "Character", "Duplicate")
    assert window.sheet.character.name == "Mumbo (copy)"
    menu(window, "Character", "Move to", "Bed  Board")
    assert "Mumbo (copy)" not in texts(window.roster.table)
    pick(window.campaigns.list, "Bed & Board")
    assert texts(window.roster.table) == ["Mumbo (copy)"]


def test_the_trash_restores_a_campaign_after_a_restart(app, window):
    menu(window, "File", "Delete campaign")
    window = app.restart()
    assert "The Long Way to Tessaly" not in texts(window.campaigns.list)
    menu(window, "File", "Trash")
    click(dialog(window), "Restore")
    assert "Odalys Quill" in texts(window.roster.table)


def test_generating_many_npcs_is_one_undo(window, qtbot):
    menu(window, "Character", "Generate")
    form = dialog(window)
    write(form.tag, "crowd", enter=False)
    write(form.count, "300")
    qtbot.waitUntil(lambda: len(texts(window.roster.table)) == 310, timeout=60_000)
    made = window.roster.table.selected()
    assert {(row.kind, row.tags) for row in made} == {("npc", ("crowd",))}
    assert len({row.name for row in made}) == 300
    menu(window, "Edit", "Undo: Create 300 characters")
    assert len(texts(window.roster.table)) == 10


def test_a_campaigns_name_notes_and_options_are_kept(app, window):
    tab(window.tabs, "Campaign")
    page = window.campaign_page.page
    write(page.name, "  ")
    assert (message(window), page.name.text()) == ("A campaign needs a name.", "The Long Way to Tessaly")
    write(page.name, "Cake Run")
    choose(control(page, "Dice lost in a tie"), "Come back")
    write(campaign_notes(window), "Still typing", enter=False)
    campaign = app.restart().campaigns.current
    assert (campaign.name, campaign.notes) == ("Cake Run", "Still typing")
    sample = dict.fromkeys(("roles.teams", "roles.pumping", "roles.advancement"), "on")
    assert campaign.options == sample | {"roles.tie_dice": "round"}
