import openpyxl
import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from rolecall.gamekit import house_rules
from rolecall.games.encounter_critical.content import TraitEffect
from rolecall.games.encounter_critical.figures import figure, rests_on_stand_in
from rolecall.library import campaigns, packs
from rolecall.library.house_rules import add_pack
from rolecall.packs.layers import Pack
from rolecall.structs import replace
from tests.games import GAMES
from tests.gui.interact import (
    CTRL,
    Key,
    campaign_notes,
    choose,
    click,
    click_cell,
    control,
    dialog,
    edit_cell,
    menu,
    message,
    pick,
    press,
    settle,
    tab,
    texts,
    write,
)

EC = "encounter-critical"
CHART = "Dexterity\tmissile attack\tSneak\r\n3-9\t20%\t5\r\n10-18\t77%\t+9\r\n"


def new_campaign(window, name, game):
    menu(window, "File", "New campaign")
    form = dialog(window)
    choose(control(form, "Game"), game)
    write(control(form, "Campaign name"), name)


@pytest.fixture
def editor(app):
    new_campaign(app.window, "Home Table", "Encounter Critical")
    menu(app.window, "File", "Rule packs")
    opened = dialog(app.window)
    assert not opened.entries.form.isEnabled()
    click(opened, "New pack…")
    write(control(dialog(app.window), "Pack name"), "My Book")
    yield opened
    QApplication.clipboard().clear()


def add_entry(editor, table, name, target, amount):
    pick(editor.entries.tables, table)
    click(editor, "New")
    write(control(editor, "Name"), name)
    click(editor, "Add to effects")
    write(editor.focusWidget(), target)
    edit_cell(editor.entries.form.controls["effects"].table, 0, "Amount", amount)


def paste(app, editor, text):
    QApplication.clipboard().setText(text)
    click(editor, "Paste from a spreadsheet…")
    return dialog(app.window)


def test_a_character_built_from_a_pack_outlives_it(app, editor):
    window = app.window
    click(paste(app, editor, CHART), "Add to the pack")
    add_entry(editor, "Races", "Moth Folk", "DEX", "2")
    add_entry(editor, "Mutations", "Lamp Lust", "Sneak", "-3")
    write(control(editor, "To roll"), "2")
    write(control(editor, "From roll"), "1")
    assert not editor.entries.problems.isVisible()
    click(editor, "Close")

    menu(window, "Character", "New character")
    wizard = dialog(window)
    write(wizard.identity.name, "Flit")
    app.script(*[3] * 27, 2, *[1] * 9)
    click(wizard, "Roll for me")
    click(wizard, "Next")
    pick(wizard.page.race_editor.races, "Moth Folk")
    click(wizard, "Next")
    click(wizard, "Roll a mutation")
    click(wizard, "Next")
    pick(wizard.page.list, "Doxy")
    click(wizard, "Next")
    click(wizard, "Roll Gold Credits")
    click(wizard, "Create")
    built = app.stored("Flit")

    menu(window, "File", "Rule packs")
    click(dialog(window), "Delete")
    window = app.restart()
    sheet = app.stored("Flit").sheets[EC]
    assert (packs.list_all(app.library), app.stored("Flit")) == ([], built)
    assert (sheet.lineage, sheet.mutations[0].name, figure(sheet, "DEX").value) == (
        "Moth Folk",
        "Lamp Lust",
        11,
    )
    assert ("DEX 11", 77) in [(part.label, part.amount) for part in figure(sheet, "Missile Attack").parts]
    assert ("Lamp Lust", -3) in [(part.label, part.amount) for part in figure(sheet, "Sneak").parts]

    click(window, "Differs from the packs…")
    assert "Missile Attack" in dialog(window).changes.toPlainText()
    click(dialog(window), "Update the selected")
    sheet = app.stored("Flit").sheets[EC]
    assert sheet.lineage == "Moth Folk"
    assert rests_on_stand_in(sheet, "Missile Damage")
    assert not window.sheet.rules_bar.review.isVisible()


def test_a_set_up_carries_into_another_library(app, editor, tmp_path, monkeypatch):
    window, path = app.window, tmp_path / "setup.rolecall"
    add_entry(editor, "Races", "Moth Folk", "DEX", "2")
    click(editor, "Close")
    write(campaign_notes(window), "The butler did it", enter=False)
    tab(window.tabs, "Campaign")
    page = window.campaign_page.page
    write(control(page, "Dice for each score").lineEdit(), "d4 + 14")
    click(page, "What is allowed…")
    access = dialog(window)
    click_cell(access.table, texts(access.table).index("Elf"), "Not allowed")
    click_cell(access.table, texts(access.table).index("Biker"), "On approval")
    click(access, "Apply")
    click(page, "Roles")
    write(control(page, "A new character's roles").lineEdit(), "1, 5")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    click(page, "Export the set-up…")
    assert b"butler" not in path.read_bytes()

    app.quit()
    monkeypatch.setenv("ROLECALL_HOME", str(tmp_path / "player"))
    window = app.start()
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(path)], ""))
    click(window, "Import a file")
    click(dialog(window), "Import")
    menu(window, "Character", "New character")
    wizard = dialog(window)
    write(wizard.identity.name, "Flit", enter=False)
    click(wizard, "Surprise me")
    pick(wizard.steps, "Race")
    assert "Elf" not in texts(wizard.page.race_editor.races)
    choose(wizard.page.race_editor.second, "No other race")
    pick(wizard.page.race_editor.races, "Moth Folk")
    click(wizard, "Next")
    click(wizard, "Next")
    choose(wizard.page.second, "None")
    pick(wizard.page.list, "Biker")
    click(wizard, "Create")
    assert window.sheet.notice.text() == ""
    tab(window.sheet.rules_bar.games, "Encounter Critical")
    assert window.sheet.notice.text() == "Biker: awaiting the GM's approval."
    click(window, "Approve")

    flit, campaign = app.stored("Flit"), window.campaigns.current
    assert [role.dice for role in flit.sheets["roles"].roles] == [5, 1]
    assert all(15 <= score.rolled <= 18 for score in flit.sheets[EC].scores)
    assert [
        house_rules.notices(flit, GAMES[key], campaigns.rules(app.library, campaign, key))
        for key in flit.sheets
    ] == [
        [],
        [],
    ]


def test_edits_are_checked_as_typed_and_can_be_undone(app, editor):
    form = editor.entries.form
    edit_cell(form.chart.table, 1, "ADA", "5")
    assert editor.entries.problems.text() == "ADA: A gap: no row covers 4."
    press(editor, Key.Key_Z, CTRL)
    assert not editor.entries.problems.isVisible()
    pick(editor.entries.tables, "Classes")
    form, dice = editor.entries.form, control(editor, "Starting Gold Credits")
    write(dice, "3d6 gold", enter=False)
    assert "Can't read “gold”" in form.problem.text()
    press(dice, Key.Key_Return)
    assert (editor.pack.content.classes, dice.text()) == ((), "3d6 gold")
    write(dice, "d100")
    assert [(each.name, each.credits, each.stand_in) for each in editor.pack.content.classes] == [
        ("Warrior", "d100", False)
    ]


def test_a_bad_paste_names_its_cell_and_cannot_be_added(app, editor):
    form = paste(app, editor, CHART.replace("77%", "lots"))
    assert form.problems.text.text() == "Row 3, Missile Attack: “lots” is not a whole number."
    assert not form.confirm.isEnabled()


def test_every_list_of_every_pack_opens_and_takes_a_new_entry(app, editor):
    for game in ("Roles", "West Sector", "Encounter Critical"):
        click(editor, "New pack…")
        choose(control(dialog(app.window), "Game"), game)
        write(control(dialog(app.window), "Pack name"), game)
        for title in texts(editor.entries.tables):
            pick(editor.entries.tables, title)
            if title != "Score charts":
                click(editor, "New")
                assert (editor.entries.list.value, message(editor)) == ("New entry", "")


def test_a_custom_item_is_made_in_the_wizard_without_a_pack(app):
    new_campaign(app.window, "Salt", "West Sector")
    menu(app.window, "Character", "New character")
    wizard = dialog(app.window)
    write(wizard.identity.name, "Kit", enter=False)
    click(wizard, "Surprise me")
    pick(wizard.steps, "Equipment")
    click(wizard, "Make your own…")
    custom = dialog(app.window)
    choose(custom.start, "Blaster pistol")
    write(control(custom, "Damage"), "2d6", enter=False)
    click(custom, "Use it")
    click(wizard, "Create")
    weapon = app.stored("Kit").sheets["west-sector"].weapon("My Blaster pistol")
    assert (weapon.entry.damage, weapon.ammo, packs.list_all(app.library)) == ("2d6", 8, [])


def test_a_fight_offers_to_roll_a_missing_sheet_and_the_sheet_adds_one_later(app):
    window = app.open_sample("Crossover Night", "The Purser")
    click(window.sheet, "Edit")
    click(window, "Add or remove a sheet")
    window.sheet.rules_bar.menu.actions()[0].trigger()
    window.sheet.rules_bar.menu.hide()
    wizard = dialog(window)
    for step in texts(wizard.steps):
        pick(wizard.steps, step)
        click(wizard, "Roll for me")
    click(wizard, "Create")
    assert list(app.stored("The Purser").sheets) == ["roles", "west-sector"]

    menu(window, "Play", "Start a fight")
    setup = dialog(window)
    choose(setup.game, "Encounter Critical")
    assert setup.lineup.lacking.text() == "No Encounter Critical sheet: Wren Tallow."
    click(setup, "Roll a sheet")
    assert texts(setup.lineup.table) == ["Bosun Adaeze", "Wren Tallow"]
    assert EC in app.stored("Wren Tallow").sheets


@pytest.mark.parametrize("target", ["LEA", "Unheard of"], ids=["with suggestions", "with none"])
def test_tab_goes_from_an_effects_target_to_its_amount(editor, target):
    pick(editor.entries.tables, "Races")
    click(editor, "New")
    click(editor, "Add to effects")
    write(editor.focusWidget(), target, enter=False)
    QTest.keyClick(QApplication.activePopupWidget() or editor.focusWidget(), Key.Key_Tab)
    settle()
    write(editor.focusWidget(), "2")
    assert editor.pack.content.races[0].effects == (TraitEffect(target, 2),)


def test_a_paste_lists_every_problem_and_offers_to_add_unknown_skills(app, editor):
    form = paste(app, editor, "DEX\tYodeling\n3-9\tsome\n10-18\tlots\n")
    assert [line[:16] for line in form.problems.text.text().splitlines()] == [
        "Row 2, Yodeling:",
        "Row 3, Yodeling:",
    ]
    form.text.setPlainText("DEX\tYodeling\n3-9\t5\n10-18\t9\n")
    assert (form.problems.unknown.text(), form.problems.text.text()) == ("Yodeling", "")
    click(form, "Add the unknown skills to the pack")
    assert "“Yodeling” is not a known" in form.problems.text.text()
    click(form, "Add the unknown skills to the pack")
    click(form, "Add to the pack")
    assert [each.name for each in (*editor.pack.content.charts, *editor.pack.content.skills)] == [
        "DEX",
        "Yodeling",
    ]


def test_a_pack_is_exported_as_a_workbook_overtyped_and_imported_in_one_go(
    app, editor, tmp_path, monkeypatch
):
    path = tmp_path / "book.xlsx"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(path)], ""))
    click(editor, "Export a workbook…")
    book = openpyxl.load_workbook(path)
    book["Races"]["B2"], book["Score charts"]["B2"] = "+2 LEA, +5 Yodeling", 40
    book.save(path)
    click(editor, "Import…")
    form = dialog(app.window)
    assert texts(form.changes) == ["Score charts", "Races", "Skills"]
    click(form, "Import")
    assert editor.pack.content.races[0].effects == (TraitEffect("LEA", 2), TraitEffect("Yodeling", 5))
    assert editor.pack.content.charts[0].look_up(1, "Saving Throw") == 40
    click(editor, "Undo")
    assert (editor.pack.name, editor.pack.content.races) == ("My Book", ())


def test_updating_a_sheet_keeps_an_heirlooms_bonus(app):
    window = app.open_sample("The Tallow Moon Blockade", "Big Sal")
    click(window.sheet, "Edit")
    usual = app.stored("Big Sal").sheets["west-sector"].weapons[0].entry
    ours = Pack(name="Ours", game="west-sector", content=GAMES["west-sector"].content_type())
    add_pack(
        app.library, ours.with_entries("weapons", [replace(usual, bonus=7)]), window.campaigns.current.id
    )
    packs.edit(
        app.library, ours.id, "Edit", lambda old: old.with_entries("weapons", [replace(usual, text="Anew")])
    )
    edit_cell(control(window.sheet, "Weapons"), 0, "Bonus", "7")  # which the pack once had
    click(window, "Differs from the packs…")
    assert "keeps what was edited by hand" in dialog(window).changes.toPlainText()
    click(dialog(window), "Update the selected")
    entry = app.stored("Big Sal").sheets["west-sector"].weapons[0].entry
    assert (entry.bonus, entry.text) == (7, "Anew")
    assert not window.sheet.rules_bar.review.isVisible()


def test_another_figure_for_a_foe_never_overwrites_one_that_it_has(app, editor):
    pick(editor.entries.tables, "Foes")
    click(editor, "New")
    table = editor.entries.form.controls["figures"].table
    for row in range(2):
        click(editor, "Add to other figures")
        table.finish_editing()
        edit_cell(table, row, "Value", str(7 + row))
    first, second = table.records
    assert (first.value, second.value) == (7, 8)
    edit_cell(table, 1, "Name", first.name)
    assert message(editor) == "Another row has that name already."
    assert table.records == (first, second)
