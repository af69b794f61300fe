"""Writing a game file in the window."""

from PySide6.QtWidgets import QCheckBox

from rolecall.library import characters
from rolecall.structs import replace
from tests.core.games.from_file.helpers import LANTERN
from tests.gui.interact import CTRL, Key, activate, choose, click, dialog, menu, message, pick, press, texts
from tests.gui.transfer.test_transfer import drop_file


def new_game(window):
    menu(window, "File", "Games", "New game")
    return dialog(window)


def retype(qtbot, editor, text):
    """Puts a text in, and waits until it has been checked."""
    before = texts(editor.source.problems)
    editor.text.setPlainText(text)
    qtbot.waitUntil(lambda: texts(editor.source.problems) != before)


def acts(editor):
    return {each.name for each in editor.trial.playing.play.acts}


def test_the_template_has_a_live_sheet_whose_rolls_work(app):
    editor = new_game(app.window)
    assert (texts(editor.source.problems), acts(editor)) == (["No problems."], {"Might", "Wits", "Heart"})
    app.script(20)
    click(editor.trial, "Might")
    assert "Failure" in editor.trial.rolls.toPlainText()
    assert app.library.undo_label is None


def test_a_problem_leads_to_its_line_and_the_sheet_stays_as_it_was(app, qtbot):
    editor = new_game(app.window)
    retype(qtbot, editor, editor.draft().replace("Might / 2", "Mihgt / 2"))
    (problem,) = texts(editor.source.problems)
    assert problem == "Line 14: Nothing is called “Mihgt”. Did you mean Might?"
    pick(editor.source.problems, problem)
    assert editor.text.textCursor().block().text() == 'Load = "Mihgt / 2"'
    assert "Wits" in acts(editor)
    click(editor, "Save")
    assert "until its problems are mended" in message(editor)
    editor.reject()
    assert "Mihgt" in new_game(app.restart()).draft()


def test_a_copy_of_a_shipped_game_is_saved_under_an_id_of_its_own(app):
    editor = new_game(app.window)
    choose(editor.start, "A copy of 24XX")
    click(editor, "Save")
    assert app.library.games.titles["my-24xx"] == "My 24XX"


def with_a_character(app, text=LANTERN):
    editor = new_game(app.window)
    editor.text.setPlainText(text)
    click(editor, "Save")
    activate(app.window)
    press(app.window, Key.Key_N, CTRL)
    wizard = dialog(app.window)
    pick(wizard.identity.game, "Lantern")
    click(wizard, "Surprise me")
    click(wizard, "Create")
    return texts(app.window.roster.table)[0]


def test_changing_a_game_shows_what_happens_to_its_characters_and_is_one_undo(app):
    name = with_a_character(app)

    def armour():
        return app.library.games["lantern"].summary(app.stored(name).sheets["lantern"])["figures"]["Armour"]

    before = armour()
    menu(app.window, "File", "Games", "Edit Lantern")
    editor = dialog(app.window)
    editor.text.setPlainText(LANTERN.replace('"Gear Armour"', '"Gear Armour + 7"'))
    click(editor, "Save")
    assert armour() == before
    click(dialog(editor), "Save the game")
    assert armour() == before + 7
    assert f"Armour {before + 7}" in app.window.roster.model.everyone[0].headline
    menu(app.window, "Edit", "Undo: Change the game Lantern")
    assert armour() == before


def test_a_files_words_stay_text(app, qtbot):
    editor = new_game(app.window)
    editor.text.setPlainText(LANTERN.replace("Lamp = ", '"<b>Lamp" = ').replace("gain Lamp", "gain <b>Lamp"))
    qtbot.waitUntil(lambda: "Brawn" in acts(editor))
    assert "<b>Lamp" in [each.name for each in editor.trial.playing.sheet.gear]


def test_a_game_with_no_money_has_no_box_for_it(app, qtbot):
    editor = new_game(app.window)
    assert not editor.trial.playing.progress.money.isVisible()
    with_money = editor.draft().replace("[scores]", 'money = "Coins"\n[tallies]\nCoins = 5\n[scores]')
    editor.text.setPlainText(with_money)
    qtbot.waitUntil(lambda: editor.trial.playing.progress.money.isVisible())


def test_importing_a_game_file_alone_asks_about_no_characters(app, tmp_path):
    (path := tmp_path / "lantern.toml").write_text(LANTERN, encoding="utf-8")
    form = drop_file(app.window, path)
    assert "Lantern" in form.remarks.text()
    assert not any(each.isVisible() for each in (form.table, form.into, form.preview))
    click(form, "Import")
    assert "lantern" in app.library.games


def test_another_start_is_offered_only_while_it_would_replace_nothing_typed(app):
    editor = new_game(app.window)
    for title in ("A copy of 24XX", "A copy of Knave", "A small template"):
        choose(editor.start, title)
        assert editor.start.isEnabled()
    editor.text.appendPlainText("# mine")
    assert not editor.start.isEnabled()
    editor.text.clear()
    assert editor.start.isEnabled()


def test_what_a_later_step_adds_to_a_score_is_part_of_creation(app):
    name = with_a_character(app, LANTERN.replace('"gain Lamp"', '"gain Lamp", "Wits += 1"'))
    sheet = app.stored(name).sheets["lantern"]
    wits = app.library.games["lantern"].summary(sheet)["figures"]["Wits"]
    assert sheet.score_rolls.scores["Wits"].total == wits


def test_a_tick_that_is_set_shows_once_in_play(app):
    name = with_a_character(app, LANTERN + '\n[ticks]\nCursed = "By the well"\n')
    stored = app.stored(name)
    sheet = stored.sheets["lantern"]
    game = app.library.games["lantern"]
    cursed = game.layout.numbers["character"]["Cursed"].with_most(sheet, 1)
    characters.edit(app.library, [stored.id], "Curse", lambda old: replace(old, sheets={"lantern": cursed}))
    ticks = app.window.findChildren(QCheckBox)
    assert [each.isChecked() for each in ticks if each.isVisible() and "Cursed" in each.text()] == [True]
