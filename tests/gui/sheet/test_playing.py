"""The sheet to play from: what it shows, its rolls by name, the tray, and a player's own window."""

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit

from rolecall.dice.sources import RandomDice
from rolecall.gamekit.abilities import Ability, AbilityEntry
from rolecall.library import characters
from rolecall.structs import replace
from rolecall_gui.widgets.tables.records import RecordTable
from tests.games import GAMES
from tests.gui.interact import (
    CTRL,
    Key,
    act,
    click,
    click_item,
    control,
    dialog,
    message,
    pick,
    press,
    settle,
    texts,
    verdict,
    write,
)

WEST = "Salt Run to Meridian Gate"


def create(window, game, name):
    press(window, Key.Key_N, CTRL)
    wizard = dialog(window)
    pick(control(wizard, "Game"), game)
    write(wizard.identity.name, name, enter=False)
    for each in ("Surprise me", "Create"):
        click(wizard, each)


def titles(window):
    return [each.result.title for each in window.workspace.rolls.recent]


@pytest.mark.parametrize("game", GAMES.titles.values())
def test_a_new_character_fills_a_players_window_without_scrolling_and_nothing_there_removes(app, game):
    window = app.window
    window.resize(1366, 738)
    for seed in range(3):
        window.workspace.dice.source = RandomDice(seed)
        create(window, game, f"Ann {seed}")
        for _ in range(4):  # a layout settles one level at a time
            settle()
        assert (window.roster.isVisible(), window.sheet.scroller.verticalScrollBar().maximum()) == (False, 0)
        tables = [each for each in window.sheet.findChildren(RecordTable) if each.isVisible()]
        assert all(each.records and not each._removable for each in tables)
        listed = {row.name for each in tables if each.accessibleName() != "Tools" for row in each.records}
        assert listed.isdisjoint(each.name for each in window.sheet.playing.play.acts if each.verb == "Use")
    assert control(window.tray, "Undo").isEnabled()


def test_another_game_needs_no_campaign_first_and_a_player_switches_between_their_own(app):
    window = app.window
    create(window, "Roles", "Ann")
    create(window, "West Sector", "Bo")
    create(window, "Roles", "Cy")
    create(window, "West Sector", "Di")
    assert len(texts(window.campaigns.list)) == 3
    click(window, "Characters")
    click_item(window.sheets.menu, "Ann")
    assert (window.sheet.character.name, window.roster.isVisible()) == ("Ann", False)


def test_a_roll_is_made_by_its_name_in_the_tray_or_the_search(app):
    window = app.open_sample(WEST, "Fenn Marrow")
    for typed in ("dex", "attack blaster", "no such thing"):
        write(window.tray.field, typed)
    assert window.tray.problem.isVisible()
    pick(window.campaigns.list, "The Long Way to Tessaly")
    pick(window.roster.table, "Brother Hesk")
    press(window, Key.Key_K, CTRL)
    write(dialog(window).field, "chef")
    assert titles(window) == ["DEX test", "Attack with Blaster pistol", "Chef"]


def test_the_tray_marks_what_was_undone_and_keeps_it_across_a_restart(app):
    window = app.open_sample(WEST, "Fenn Marrow")
    app.script(2, 3, 1)
    click(window.sheet, "Attack: Blaster pistol")
    assert "under DEX" not in window.tray.history.toPlainText()
    window.tray.history.anchorClicked.emit(QUrl("working:0"))
    assert "under DEX" in window.tray.history.toPlainText()
    for step, is_marked in ((app.library.undo, True), (app.library.redo, False), (app.library.undo, True)):
        step()
        assert ("(undone)" in window.tray.history.toPlainText()) == is_marked
    app.script(2, 3, 1)
    click(window.sheet, "Attack: Blaster pistol")  # a step of the same name and number
    window = app.restart()
    pick(window.roster.table, "Ratchet")
    assert window.tray.history.entries == []
    pick(window.roster.table, "Fenn Marrow")
    text = window.tray.history.toPlainText()
    assert (text.count("Attack with Blaster pistol"), text.count("(undone)")) == (2, 1)


def test_the_focus_goes_to_no_number_when_its_button_goes(app):
    window = app.open_sample(WEST, "Juno Okafor")
    click(window.sheet, "Add a condition")
    click_item(window.sheet.playing.health.menu, "Weakened")
    assert act(window, "CON").chance == pytest.approx(0.25)
    chip = control(window.sheet, "End Weakened")
    chip.setFocus()
    press(chip, Key.Key_Space)
    assert not isinstance(QApplication.focusWidget(), QAbstractSpinBox | QLineEdit)


def test_healing_someone_whose_sheet_is_elsewhere_spends_the_use_and_heals_nobody_here(app):
    window = app.open_sample(WEST, "Juno Okafor")
    mend = Ability(AbilityEntry(name="Mend", targets="friend", healing="d6", uses=1))
    sheet = replace(window.sheet.playing.sheet, hp=3, abilities=(mend,))
    characters.edit(
        app.library, [window.sheet.character.id], "", lambda old: old.with_sheet("west-sector", sheet)
    )
    app.script(4)
    click(window.sheet, "Mend on a friend")
    click_item(window.sheet.playing.friends, "Someone")
    after = window.sheet.playing.sheet
    assert (after.hp, after.abilities[0].left) == (3, 0)
    assert "4" in verdict(window)


def test_undo_in_the_damage_box_takes_back_the_hit(app):
    window = app.open_sample("The Vaults of Gorm", "Nib Underfoot")
    write(amount := window.sheet.playing.health.amount, "3")
    assert window.sheet.playing.sheet.damage == 3
    press(amount, Key.Key_Z, CTRL)
    assert window.sheet.playing.sheet.damage == 0


def test_a_friend_who_changes_while_real_dice_are_rolled_loses_nothing(app):
    window = app.open_sample(WEST, "Ratchet")
    click(window.tray, "Real dice")
    click(window.sheet, "Medkit on a friend")
    click_item(window.sheet.playing.friends, "Fenn")
    fenn = app.stored("Fenn Marrow")
    wounded = replace(fenn.sheets["west-sector"], hp=1, xp=5)
    characters.edit(app.library, [fenn.id], "", lambda old: old.with_sheet("west-sector", wounded))
    write(window.tray.roller.field, "3")
    assert (app.stored("Fenn Marrow").sheets["west-sector"], "Roll again" in message(window)) == (
        wounded,
        True,
    )


@pytest.mark.parametrize(
    ("campaign", "name", "test", "option", "typed"),
    [
        (WEST, "Ilse Varga", "DEX", "Modifier to the die", "3"),
        ("The Vaults of Gorm", "Nib Underfoot", "Sneak", "Modifier", "-30"),
        ("The Long Way to Tessaly", "Odalys Quill", "Scoundrel", "Dice for the situation", "-1"),
    ],
)
def test_a_modifier_counts_for_an_ability(app, campaign, name, test, option, typed):
    window = app.open_sample(campaign, name)
    view, bomb = window.sheet.playing, Ability(AbilityEntry(name="Bomb", test=test, damage="1"))
    view.host.edit("Bomb", lambda sheet: replace(sheet, abilities=(bomb,)))
    if view.game.id == "roles":
        assert act(window, "Bomb").chance is None
        write(control(view, "The foe's dice"), "3")
    before = act(window, "Bomb").chance
    write(control(view, option), typed)
    assert act(window, "Bomb").chance < before


def test_the_dead_make_no_rolls_and_a_vague_word_spends_nothing(app):
    window = app.open_sample(WEST, "Ratchet")
    write(window.tray.field, "use")
    characters.edit(app.library, [window.sheet.character.id], "", lambda old: replace(old, state="dead"))
    click(window.sheet, "Initiative")
    assert (titles(window), message(window)) == ([], "Ratchet is dead.")


def test_a_player_starts_a_new_day_from_their_sheet(app):
    window = app.open_sample(WEST, "Dov Halloran")
    click(window.sheet, "Use: Second wind")
    click(window, "Fill the window")
    click(window.sheet, "Start a new day…")
    click(dialog(window), "Start a new day")
    assert act(window, "Second wind").reason == ""
