"""A game with only a sheet works everywhere, with no window code."""

import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from rolecall import folders
from rolecall.errors import RolecallError
from rolecall.library import campaigns, characters
from rolecall.library.library import Library
from rolecall.library.transfer import exporting
from rolecall.model import Campaign, Character
from rolecall_gui.transfer import FORMATS
from rolecall_gui.transfer.formats import export_bytes
from tests.core.library.transfer.test_players_copy import in_full, take
from tests.games import GAMES
from tests.gui.conftest import App
from tests.gui.interact import (
    CTRL,
    Key,
    cell,
    click,
    control,
    dialog,
    edit_cell,
    menu,
    message,
    pick,
    press,
    tab,
    texts,
    write,
)
from tests.gui.secrets.test_canaries import words_in
from tests.tiny_game import Find, Lanterns, Sheet

CATALOGUE = GAMES.with_game(Lanterns())
DEEPS = Campaign(name="The Deeps", games=("lanterns",))


@pytest.fixture
def app(themed, qtbot, home, empty_template):
    home.mkdir(exist_ok=True)
    shutil.copyfile(empty_template, folders.default_library())
    with Library(folders.default_library(), CATALOGUE) as library:
        sheets = {"Wick": Sheet("Chandler", 3, finds=(Find("Brass bell", 2),)), "Moth": Sheet("Rat-catcher")}
        cast = [
            Character(campaign_id=DEEPS.id, name=name, sheets={"lanterns": each})
            for name, each in sheets.items()
        ]
        characters.add(library, DEEPS, cast)
    running = App(CATALOGUE)
    pick(running.start().roster.table, "Wick")
    yield running
    running.quit()


def test_its_sheet_is_edited_and_explains_itself(app):
    sheet = app.window.sheet
    write(control(sheet, "Grit"), "5")
    write(control(sheet, "Trade"), "Lamplighter")
    click(sheet, "Weary")
    edit_cell(control(sheet, "Finds"), 0, "Count", "3")
    click(sheet, "Add a find")
    write(QApplication.focusWidget(), "Tallow")
    stored = app.stored("Wick").sheets["lanterns"]
    assert (stored.trade, stored.grit, stored.weary) == ("Lamplighter", 5, True)
    assert [(each.name, each.count) for each in stored.finds] == [("Brass bell", 3), ("Tallow", 1)]
    assert control(sheet, "Nerve").shown == "7"
    assert "weary" in control(sheet, "Nerve").toolTip()
    press(app.window, Key.Key_H, CTRL | Qt.KeyboardModifier.ShiftModifier)
    assert "Loses Tallow" in dialog(app.window).changes.toPlainText()


@pytest.mark.parametrize("format_id", FORMATS)
def test_it_prints_and_exports(app, format_id):
    written = words_in(export_bytes(app.library, format_id, "Deeps", [app.stored("Wick")], paper="A4"))
    assert all(word in written for word in ("Wick", "Chandler", "bell"))


def test_it_has_a_blank_sheet(app):
    menu(app.window, "File", "Print a blank sheet", "Lanterns")
    assert len(dialog(app.window).view.pages) == 1


def test_a_search_finds_what_is_on_its_sheet(app):
    write(app.window.roster.search, "brass")
    assert texts(app.window.roster.table) == ["Wick"]


def test_it_has_a_party_table(app):
    tab(app.window.tabs, "Party")
    table = app.window.party.page.list
    assert {name: cell(table, row, "Grit").data() for row, name in enumerate(texts(table))} == {
        "Moth": "1",
        "Wick": "3",
    }


def test_the_wizard_makes_one_and_a_fight_says_why_not(app):
    press(app.window, Key.Key_N, CTRL)
    write(control(dialog(app.window), "Name"), "Taper", enter=False)
    press(dialog(app.window), Key.Key_Return, CTRL)
    assert app.stored("Taper").sheets == {"lanterns": Sheet()}
    press(app.window, Key.Key_B, CTRL)
    assert "no rules for fights" in message(app.window)
    for place in range(app.window.tabs.count()):
        tab(app.window.tabs, app.window.tabs.tabText(place))


def test_it_travels_only_to_a_library_whose_catalogue_has_it(app, tmp_path):
    data = in_full(app.library, DEEPS)
    with Library(tmp_path / "a.sqlite", CATALOGUE) as other:
        take(other, data)
        (wick,) = exporting.members(other, campaigns.get(other, DEEPS.id), "Wick")
        summary = exporting.summary(other.games, wick, DEEPS)["sheets"]
        assert summary == {"lanterns": {"figures": {"Grit": 3, "Nerve": 7}, "attacks": []}}
    with Library(tmp_path / "b.sqlite") as other, pytest.raises(RolecallError, match="lanterns"):
        take(other, data)
