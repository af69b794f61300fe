"""A dialog that is closed unfinished opens again as it was left."""

import importlib
import json
import pkgutil

import pytest
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QPushButton

import rolecall_gui
from rolecall import folders
from rolecall.gamekit.actions import Hurt
from rolecall.library import campaigns, characters
from rolecall.library.fighting import encounters
from rolecall.structs import replace
from rolecall_gui.combat.preparing.encounters_pane import EncountersPane
from rolecall_gui.widgets.dialogs import Dialog
from tests.gui.combat import sample_fights
from tests.gui.combat.helpers import correcting, from_menu
from tests.gui.combat.test_inbox import SAMPLE, open_fight
from tests.gui.interact import (
    CTRL,
    Key,
    choose,
    click,
    control,
    dialog,
    edit_cell,
    editor,
    menu,
    pick,
    press,
    tab,
    texts,
    write,
)

ROLES, WEST_SECTOR, CRITICAL = "The Long Way to Tessaly", "Salt Run to Meridian Gate", "The Vaults of Gorm"
CREW = "Odile\nSmuggler (4), Fiddler (3)\nLikes herons.\n\n4: Spy\n3: Medic\n2: Kid\n2: Nova\n"

SAVE_AS_THEY_GO = {"CombatantDialog", "FightWindow", "InboxDialog", "PackEditor", "QuestionsDialog"}
HOLD_NOTHING_TYPED = {
    "TableDialog",
    "AboutDialog",
    "CopyRollsDialog",
    "ExportDialog",
    "ForecastDialog",
    "HistoryDialog",
    "ManualWindow",
    "MessagesDialog",
    "MilestoneDialog",
    "PlayerWindow",
    "PrintPreview",
    "RestoreDialog",
    "TrashDialog",
}


@pytest.fixture(autouse=True)
def empty_clipboard(qapp):
    yield
    QApplication.clipboard().clear()


def escape(form):
    press(form, Key.Key_Escape)


def is_draft(form):
    return any(each.text() == "Start afresh" and each.isVisible() for each in form.findChildren(QPushButton))


def open_by(window, pane, button):
    click(pane, button)
    return dialog(window)


def wizard_of(window):
    press(window, Key.Key_N, CTRL)
    return dialog(window)


def encounter_of(window, button="New encounter"):
    tab(window.tabs, "Encounters")
    return open_by(window, window.findChild(EncountersPane), button)


def post_of(window, name):
    pick(window.roster.table, name)
    return open_by(window, window.sheet, "Write a post…")


def report_of(fight):
    from_menu(fight, "Copy as…", "A report")
    return dialog(fight)


def new_foe(window):
    menu(window, "Character", "New foe")
    return dialog(window)


def paste(window, text):
    QApplication.clipboard().setText(text)
    window.roster.table.setFocus()
    press(window.roster.table, Key.Key_V, CTRL)
    return dialog(window)


def come_back(app, form, how):
    """Leaves a dialog in one of the ways that there are, and returns the main window."""
    if how != "quit with it open":
        escape(form)
    return app.window if how == "escape" else app.restart()


def add_quick_foe(setup, name):
    tab(setup.lineup.sources, "Quick foe")
    write(setup.lineup.foe_name, name)


def sheets(wizard):
    return {game: builder.sheet() for game, builder in wizard.builders.items()}


WAYS = pytest.mark.parametrize("how", ["escape", "escape and restart", "quit with it open"])


@WAYS
@pytest.mark.parametrize("campaign", [ROLES, WEST_SECTOR, CRITICAL])
def test_the_wizard_keeps_its_choices_rolls_and_portrait(app, campaign, how):
    wizard = wizard_of(app.open_sample(campaign))
    write(wizard.identity.name, "Ana", enter=False)
    image = QImage(40, 40, QImage.Format.Format_RGB32)
    image.fill(QColor("teal"))
    QApplication.clipboard().setImage(image)
    press(wizard.identity.portrait, Key.Key_V, CTRL)
    click(wizard, "Surprise me")
    click(wizard, "Surprise me")
    click(wizard, "Next")
    made, picture, page = sheets(wizard), wizard.identity.picture, wizard.page.title
    window = come_back(app, wizard, how)
    app.script()
    wizard = wizard_of(window)
    assert (sheets(wizard), wizard.identity.picture, wizard.page.title) == (made, picture, page)
    assert is_draft(wizard)
    click(wizard, "Create")
    assert app.stored("Ana").portrait_id
    assert not is_draft(wizard_of(app.restart()))


def test_the_wizard_shows_a_swap_a_lesson_and_the_dice_again(app):
    wizard = wizard_of(app.open_sample(WEST_SECTOR))
    click(wizard, "Next")
    click(wizard, "Roll for me")
    choose(wizard.page.swap[0], "Strength")
    choose(wizard.page.swap[1], "Wisdom")
    faces = dict(wizard.page.scores.faces)
    pick(wizard.steps, "The Force")
    click(wizard, "Force-sensitive")
    click(wizard, "Take")
    learned = texts(wizard.page.shop.taken)
    wizard = wizard_of(app.restart())
    assert texts(wizard.page.shop.taken) == learned
    pick(wizard.steps, "Attributes")
    assert [each.currentText() for each in wizard.page.swap] == ["Strength", "Wisdom"]
    assert wizard.page.scores.faces == faces


def test_the_first_wizard_of_an_empty_library_keeps_its_game(app):
    wizard = open_by(app.window, app.window, "Create a character")
    pick(wizard.identity.game, "Encounter Critical")
    click(wizard, "Surprise me")
    made = sheets(wizard)
    window = app.restart()
    wizard = open_by(window, window, "Create a character")
    assert (wizard.identity.games, sheets(wizard)) == (["encounter-critical"], made)


@pytest.mark.parametrize("campaign", [ROLES, WEST_SECTOR, CRITICAL])
def test_start_afresh_empties_the_wizard_for_good(app, campaign):
    wizard = wizard_of(app.open_sample(campaign))
    blank = sheets(wizard)
    click(wizard, "Surprise me")
    click(wizard, "Next")
    wizard = wizard_of(come_back(app, wizard, "escape"))
    click(wizard, "Start afresh")
    assert (wizard.identity.name.text(), sheets(wizard), is_draft(wizard)) == ("", blank, False)
    assert wizard.identity.name.hasFocus()
    assert not is_draft(wizard_of(app.restart()))


def test_one_campaigns_wizard_is_not_shown_in_another(window):
    wizard = wizard_of(window)
    write(wizard.identity.name, "Ana", enter=False)
    escape(wizard)
    pick(window.campaigns.list, CRITICAL)
    assert wizard_of(window).identity.name.text() == ""


@WAYS
@pytest.mark.parametrize("campaign", [ROLES, WEST_SECTOR, CRITICAL])
def test_a_new_encounter_is_kept(app, campaign, how):
    setup = encounter_of(app.open_sample(campaign))
    write(setup.name, "Ambush", enter=False)
    click(setup, "Add a wave")
    add_quick_foe(setup, "Bandit")
    write(setup.lineup.foe_name, "Half-typed", enter=False)
    write(setup.notes, "They flee at dawn.", enter=False)
    click(setup, "Add a reminder")
    edit_cell(setup.script.reminders, 0, "Reminder", "The roof falls")
    if campaign == ROLES:
        write(setup.scene.own, "Bake-off", enter=False)
    elif campaign == WEST_SECTOR:
        choose(setup.scene.gap, "Out of reach")
    left = setup.lineup.arrivals, setup.scene.scene(), setup.script.reminders.records
    setup = encounter_of(come_back(app, setup, how))
    assert (setup.lineup.arrivals, setup.scene.scene(), setup.script.reminders.records) == left
    assert (setup.name.text(), setup.notes.toPlainText()) == ("Ambush", "They flee at dawn.")
    assert control(setup, "Foe's name").text() == "Half-typed"
    click(setup, "Save as an encounter")
    assert "Ambush" in [each.name for each in campaigns.named(app.library, campaign).encounters]
    assert not is_draft(encounter_of(app.restart()))


def test_a_line_up_comes_back_with_the_roster_as_it_now_is(app, window):
    setup = encounter_of(window)
    add_quick_foe(setup, "Bandit")
    first, second, *others = setup.lineup.arrivals
    escape(setup)
    characters.edit(app.library, [first.character_id], "Rename {}", lambda old: replace(old, name="Renamed"))
    characters.edit(app.library, [second.character_id], "Kill {}", lambda old: replace(old, state="dead"))
    assert texts(encounter_of(window).lineup.table) == ["Renamed", *(each.name for each in others)]


def test_start_afresh_brings_back_the_encounter_as_it_is_stored(window):
    setup = encounter_of(window, "Edit…")
    stored = setup.name.text(), setup.lineup.arrivals
    write(setup.name, "Other", enter=False)
    add_quick_foe(setup, "Bandit")
    escape(setup)
    setup = encounter_of(window, "Edit…")
    assert setup.name.text() == "Other"
    click(setup, "Start afresh")
    assert (setup.name.text(), setup.lineup.arrivals) == stored


def test_a_draft_does_not_go_over_an_encounter_that_has_changed(app, window):
    setup = encounter_of(window, "Edit…")
    name = setup.name.text()
    write(setup.notes, "Stale", enter=False)
    escape(setup)
    campaign = campaigns.named(app.library, ROLES)
    (stored,) = (each for each in campaign.encounters if each.name == name)
    encounters.save(app.library, campaign.id, replace(stored, notes="Newer"))
    assert encounter_of(window, "Edit…").notes.toPlainText() == "Newer"


@WAYS
def test_a_post_keeps_its_words_and_is_not_rolled_again(app, how):
    composer = post_of(app.open_sample(SAMPLE), "Moss")
    choose(composer.form.action, "Attack with Longbow")
    choose(composer.form.extras[0], "Combine with Sneak Attack")
    write(composer.form.target_name, "lizard 2", enter=False)
    write(composer.prose, "I never liked queues.", enter=False)
    click(composer, "Roll and copy")
    post = QApplication.clipboard().text()
    QApplication.clipboard().clear()
    window = come_back(app, composer, how)
    app.script()
    composer = post_of(window, "Moss")
    click(composer, "Copy")
    assert QApplication.clipboard().text() == post


def test_close_keeps_a_post_for_its_character_until_it_is_started_afresh(window):
    composer = post_of(window, "Odalys Quill")
    blank = composer.preview.toPlainText()
    click(composer, "Roll and copy")
    click(composer, "Close")
    other = post_of(window, "Mumbo")
    assert not is_draft(other)
    click(other, "Close")
    composer = post_of(window, "Odalys Quill")
    assert composer.confirm.text() == "Copy"
    click(composer, "Start afresh")
    assert (composer.preview.toPlainText(), composer.confirm.text()) == (blank, "Roll and copy")


def test_quitting_keeps_a_post_under_a_sheets_own_window(app, window):
    pick(window.roster.table, "Odalys Quill", double=True)
    (own,) = window.sheets.windows.values()
    write(open_by(own, own.sheet, "Write a post…").prose, "Hold on.", enter=False)
    assert post_of(app.restart(), "Odalys Quill").prose.toPlainText() == "Hold on."


def test_an_edited_report_is_kept_until_the_fight_moves_on(app):
    app.open_sample(SAMPLE)
    fight = open_fight(app)
    report = report_of(fight)
    choose(report.forum, "Simple HTML")
    write(report.text, "In my own words.", enter=False)
    choose(report.forum, "Discord")
    click(report, "Close")
    report = report_of(fight)
    assert report.text.toPlainText().startswith("**")
    choose(report.forum, "Simple HTML")
    assert report.text.toPlainText() == "In my own words."
    escape(report)
    fight.controller.perform(Hurt(1, "1", False))
    assert "In my own words." not in report_of(fight).text.toPlainText()


def test_mended_import_text_and_its_corrections_are_kept(app, window, qtbot):
    form = paste(window, CREW)
    press(form.text, Key.Key_Home, CTRL)
    QTest.keyClicks(form.text, "Aunt ")
    qtbot.waitUntil(lambda: "Aunt Odile" in texts(form.table))
    pick(form.table, "Unnamed 1")
    write(form.reading.name, "Shade")
    choose(form.reading.kind, "NPC")
    escape(form)
    other = paste(window, "Pim: Tinker (3), Cook (2)")
    assert texts(other.table) == ["Pim"]
    escape(other)
    click(paste(window, CREW), "Import")
    assert [app.stored(name).kind for name in ("Aunt Odile", "Shade")] == ["pc", "npc"]
    assert paste(window, CREW).text.toPlainText() == CREW


def test_start_afresh_brings_back_the_text_that_was_pasted(window):
    form = paste(window, CREW)
    edit_cell(form.table, 0, "Do", "Leave out")
    write(form.text, "Pim: Tinker (3), Cook (2)", enter=False)
    escape(form)
    form = paste(window, CREW)
    click(form, "Start afresh")
    assert (form.text.toPlainText(), [each.taken for each in form.table.records]) == (CREW, [True, True])


def test_a_new_ability_is_kept_for_its_own_sheet(app, window):
    editor(window)
    form = open_by(window, window.sheet, "Add an ability")
    write(form.name, "Stomp", enter=False)
    write(form.damage, "d6", enter=False)
    write(form.uses, "2", enter=False)
    escape(form)
    pick(window.roster.table, "Mumbo")
    form = open_by(window, window.sheet, "Add an ability")
    assert form.name.text() == ""
    escape(form)
    pick(window.roster.table, "Odalys Quill")
    click(open_by(window, window.sheet, "Add an ability"), "Add")
    added = app.stored("Odalys Quill").sheets["roles"].abilities[-1].entry
    assert (added.name, added.damage, added.uses) == ("Stomp", "d6", 2)
    assert not is_draft(open_by(window, window.sheet, "Add an ability"))


def test_the_end_of_a_fight_keeps_its_rewards_and_recovery_rolls(app):
    fight = sample_fights.start(app, sample_fights.WEST_SECTOR)
    sample_fights.fell(fight, "Juno", "Deacon")
    press(fight, Key.Key_E, CTRL)
    ending = dialog(fight)
    write(ending.rewards.money, "25", enter=False)
    write(control(open_by(ending, ending, "Add an item"), "Search, or name your own"), "Brass key")
    click(ending, "Roll recovery")
    left = ending.recovered.text(), ending.changes.toPlainText()
    escape(ending)
    app.script()
    press(fight, Key.Key_E, CTRL)
    ending = dialog(fight)
    assert (ending.recovered.text(), ending.changes.toPlainText()) == left
    assert texts(ending.rewards.loot) == ["Brass key"]


def test_a_correction_is_kept_until_the_fight_moves_on(app):
    fight = sample_fights.start(app, sample_fights.WEST_SECTOR)
    fight.controller.perform(Hurt(1, "1", False))
    form = correcting(fight)
    click(form, "Take this step out altogether")
    escape(form)
    form = correcting(fight)
    assert (form.remove.isChecked(), form.confirm.isEnabled()) == (True, True)
    escape(form)
    fight.controller.perform(Hurt(1, "1", False))
    assert not is_draft(correcting(fight))


def test_a_form_whose_controls_follow_a_drop_down_is_kept(app):
    window = app.open_sample(WEST_SECTOR)
    form = new_foe(window)
    choose(form.what, "A starship")
    write(form.name, "Heron", enter=False)
    choose(form.form.recruit, "Juno")
    escape(form)
    form = new_foe(window)
    assert (form.name.text(), texts(form.form.crew)) == ("Heron", ["Juno Okafor"])
    click(form, "Start afresh")
    assert control(form, "Foe's name").text() == ""


def test_a_custom_entry_is_kept(app):
    wizard = wizard_of(app.open_sample(WEST_SECTOR))
    pick(wizard.steps, "Equipment")
    form = open_by(wizard, wizard, "Make your own…")
    choose(form.start, "Blaster rifle")
    write(form.form.controls["name"], "Old Faithful", enter=False)
    escape(form)
    click(open_by(wizard, wizard, "Make your own…"), "Use it")
    assert texts(wizard.page.shop.taken) == ["Old Faithful"]


def test_a_dialog_that_stays_open_to_report_leaves_no_draft_once_it_has_acted(window):
    tab(window.tabs, "Party")
    form = open_by(window, window.party, "Heal…")
    write(form.amount, "2", enter=False)
    escape(form)
    form = open_by(window, window.party, "Heal…")
    assert form.amount.text() == "2"
    click(form, "Heal")
    click(form, "Close")
    assert open_by(window, window.party, "Heal…").amount.text() == ""


def each_value_replaced(drafts, value):
    return json.dumps({key: dict.fromkeys(draft, value) for key, draft in drafts.items()})


@pytest.mark.parametrize(
    "damage",
    [
        lambda drafts: json.dumps(drafts)[:-20],
        lambda drafts: "[1, 2]",
        lambda drafts: json.dumps(dict.fromkeys(drafts, "words")),
        lambda drafts: each_value_replaced(drafts, 7),
        lambda drafts: json.dumps(drafts).replace('"name"', '"unheard of"'),
    ],
    ids=["cut short", "a list", "no draft", "other values", "other fields"],
)
def test_a_damaged_drafts_file_gives_blank_dialogs(app, window, damage):
    wizard = wizard_of(window)
    click(wizard, "Surprise me")
    escape(wizard)
    write(encounter_of(window).name, "Ambush", enter=False)
    file = folders.drafts_file(app.library.path)
    app.quit()
    file.write_text(damage(json.loads(file.read_text())))
    setup = encounter_of(app.start())
    assert (setup.name.text(), is_draft(setup)) == ("", False)
    escape(setup)
    wizard = wizard_of(app.window)
    assert (wizard.identity.name.text(), is_draft(wizard)) == ("", False)
    write(wizard.identity.name, "Ana", enter=False)
    assert wizard_of(app.restart()).identity.name.text() == "Ana"


def test_only_the_listed_dialogs_keep_no_draft():
    found = set()
    for module in pkgutil.walk_packages(rolecall_gui.__path__, "rolecall_gui."):
        if not module.name.endswith("__main__"):
            members = vars(importlib.import_module(module.name)).values()
            classes = (each for each in members if isinstance(each, type) and issubclass(each, QDialog))
            found |= {each for each in classes if each.__module__ == module.name}
    assert {each.__name__ for each in found if not issubclass(each, Dialog)} == {"SearchDialog"}
    dialogs = [each for each in found if issubclass(each, Dialog)]
    assert {each.__name__ for each in dialogs if not each.keeps_draft} == SAVE_AS_THEY_GO | HOLD_NOTHING_TYPED
    lasting = {each.__name__ for each in dialogs if each.draft_outlasts_restart}
    assert lasting == {"Composer", "GameEditor", "SetupDialog", "Wizard"}
