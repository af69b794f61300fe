"""What every game's wizard does: its keys, its record of the scores, and its fit at a large text size."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rolecall.library import characters
from rolecall_gui.widgets.painting import line_height
from rolecall_gui.widgets.rolls.dice_faces import DiceRow
from tests.gui.interact import (
    CTRL,
    Key,
    choose,
    click,
    control,
    dialog,
    editor,
    message,
    pick,
    press,
    settle,
    texts,
    write,
)

ROLES, WEST_SECTOR, CRITICAL = "The Long Way to Tessaly", "Salt Run to Meridian Gate", "The Vaults of Gorm"


def open_wizard(app, campaign, surprises=0):
    press(app.open_sample(campaign), Key.Key_N, CTRL)
    wizard = dialog(app.window)
    write(wizard.identity.name, "Ana", enter=False)
    for _ in range(surprises):
        click(wizard, "Surprise me")
    return wizard


def go_to(wizard, title):
    """Clicks a step, which leaves the focus in the list of steps."""
    wizard.steps.setFocus()
    pick(wizard.steps, title)


def type_and_enter(text=""):
    for letter in text:
        QTest.keyClicks(QApplication.focusWidget(), letter)
    press(QApplication.focusWidget(), Key.Key_Return)


def sheet_line(window):
    return editor(window).how_rolled.text()


@pytest.mark.parametrize(
    ("campaign", "page", "names"),
    [(WEST_SECTOR, "Equipment", ["Blaster rifle", "Comlink"]), (CRITICAL, "Gear", ["Club", "Dagger"])],
)
def test_on_the_gear_page_typing_searches_and_enter_adds(app, campaign, page, names):
    wizard = open_wizard(app, campaign)
    go_to(wizard, page)
    type_and_enter()
    type_and_enter()
    for name in names:
        type_and_enter(name.lower())
    type_and_enter("zzz")
    assert texts(wizard.page.shop.taken) == names
    assert message(wizard) == "Nothing on offer matches “zzz”."


def test_typing_in_the_catalogue_searches_too(app):
    wizard = open_wizard(app, ROLES)
    go_to(wizard, "Roles")
    wizard.page.catalogue.setFocus()
    type_and_enter("gambler")
    assert texts(wizard.page.slots)[0] == "Gambler"


def test_typing_picks_from_a_plain_list_and_enter_goes_on(app):
    wizard = open_wizard(app, WEST_SECTOR)
    go_to(wizard, "Species")
    type_and_enter("ke")
    assert (wizard.builders["west-sector"].draft.species.name, wizard.page.title) == ("Keth", "Class")


@pytest.mark.parametrize("campaign", [ROLES, WEST_SECTOR, CRITICAL])
def test_enter_creates_only_on_the_create_button(app, campaign):
    wizard = open_wizard(app, campaign, surprises=1)
    for title in texts(wizard.steps):
        go_to(wizard, title)
        type_and_enter()
        type_and_enter()
    wizard.roller.switch.setFocus()
    type_and_enter()
    assert "Ana" not in texts(app.window.roster.table)
    wizard.finish.setFocus()
    type_and_enter()
    assert "Ana" in texts(app.window.roster.table)


@pytest.mark.parametrize(("campaign", "page"), [(WEST_SECTOR, "Attributes"), (CRITICAL, "Scores")])
def test_the_sheet_says_how_its_scores_were_rolled(app, campaign, page):
    wizard = open_wizard(app, campaign, surprises=2)
    assert sheet_line(app.window) == ""
    go_to(wizard, page)
    click(wizard, "Roll for me")
    strength = control(wizard, "Strength")
    write(strength, "17" if strength.value() == 18 else "18")
    click(wizard, "Create")
    words = "3d6, the app's dice, rolled again twice; STR: typed in after rolling 3 times"
    assert sheet_line(app.window) == words
    who = app.window.sheet.character.id
    app.restart()
    assert [each.how_rolled for each in characters.get(app.library, who).sheets.values()] == [words]


@pytest.mark.parametrize(
    ("typed", "whose"), [(6, "real dice"), (2, "real dice and the app's"), (0, "the app's dice")]
)
def test_real_dice_are_recorded_only_where_they_were_used(app, typed, whose):
    wizard = open_wizard(app, WEST_SECTOR, surprises=1)
    go_to(wizard, "Attributes")
    click(wizard, "Real dice")
    click(wizard, "Roll for me")
    for face in range(1, typed + 1):
        write(wizard.roller.field, f"{face} 2 3")
    if typed < 6:
        click(wizard, "Roll the rest")
    choose(control(wizard, "Swap"), "Strength")
    choose(control(wizard, "Swap with"), "Dexterity")
    click(wizard, "Create")
    assert sheet_line(app.window) == f"3d6, {whose}, rolled again once"


def test_a_new_text_size_applies_at_once_and_can_be_taken_back(window, set_text_size):
    tables = window.roster.table, editor(window).roles
    before = line_height(), [each.rowHeight(0) for each in tables]
    set_text_size("150%")
    assert window.tray.field.fontMetrics().height() == line_height() > 1.3 * before[0]
    assert all(each.rowHeight(0) > 2 * line_height() for each in tables)
    set_text_size("100%")
    assert (line_height(), [each.rowHeight(0) for each in tables]) == before


def test_at_the_largest_text_size_no_page_is_clipped_and_dice_stay_dice(app, set_text_size):
    set_text_size("150%")
    wizard = open_wizard(app, "Crossover Night", surprises=1)
    wizard.resize(1366, 738)
    while wizard.next.isEnabled():
        click(wizard, "Next")
        settle()
        assert (wizard.width(), wizard.height()) == (1366, 738)
        assert wizard.page.minimumSizeHint().width() <= wizard.page.visibleRegion().boundingRect().width()
        for dice in wizard.page.findChildren(DiceRow):
            assert not dice.isVisible() or dice.width() >= 32 * len(dice.dice)


def test_next_on_the_last_page_and_ctrl_enter_go_to_what_is_missing(app):
    wizard = open_wizard(app, "Salt Run to Meridian Gate")
    go_to(wizard, "The Force")
    click(wizard, "Next")
    assert wizard.page.title == "Attributes"
    click(wizard, "Roll for me")
    press(wizard, Key.Key_Return, CTRL)
    assert wizard.page.title == "Species"
