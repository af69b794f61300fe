import html

import pytest
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QImage

from rolecall.games.encounter_critical import outline
from tests.gui.interact import (
    cell,
    choose,
    click,
    click_cell,
    click_index,
    control,
    dialog,
    drop,
    editor,
    menu,
    pick,
    playing,
    verdict,
    write,
)


@pytest.fixture
def window(app):
    """Nib is a Criminal and Pioneer with 7 HP, Missile Attack 80, Saving Throw 55, Argue 64 and Sneak 70."""
    return app.open_sample("The Vaults of Gorm", "Nib Underfoot")


@pytest.fixture
def view(window):
    return editor(window)


def skill(view, name, title="Skill"):
    """The table, row and column, as `cell` takes them."""
    for table in view.abilities.skills:
        for row, each in enumerate(table.records):
            if each.name == name:
                return table, row, title
    raise AssertionError(f"The sheet shows no {name}")


def stored(app):
    return app.stored("Nib Underfoot").sheets["encounter-critical"]


def test_a_percentage_shows_its_contributions_and_loses_a_removed_mutations(app, view):
    why = cell(*skill(view, "Sneak")).data(Qt.ItemDataRole.ToolTipRole)
    assert all(
        part in why for part in ("DEX 17", "Criminal", "Glows When Lying", "Felt Slippers", "stand-in")
    )
    choose(view.abilities.group, "All 50, by score")
    before = {each.name: each.chance for table in view.abilities.skills for each in table.records}
    click_cell(view.possessions.mutations, 0, "")
    after = {each.name: each.chance for table in view.abilities.skills for each in table.records}
    assert after == before | {"Argue": 74, "Sneak": 80}
    assert [each.name for each in stored(app).mutations] == ["Frog Tongue"]


def test_a_skill_set_by_hand_is_the_one_rolled_until_the_override_is_removed(app, window, view):
    click_cell(*skill(view, "Sneak", ""))
    write(control(dialog(window), "Value"), "104")
    app.script(99)
    pick(playing(window).skills, "Sneak")
    editor(window)
    assert "fumble" in window.tray.history.toPlainText()
    click_cell(*skill(view, "Sneak", ""))
    click(dialog(window), "Remove the override")
    assert (cell(*skill(view, "Sneak", "Chance")).data(), stored(app).overrides) == ("70%", {})


def test_combined_skills_must_both_succeed_and_the_terms_last_one_roll(app, window):
    view = playing(window)
    choose(control(view, "Roll another skill with it"), "With Argue")
    write(control(view, "Modifier"), "10")
    app.script(75, 75, 75)
    pick(view.skills, "Sneak")
    assert verdict(window).startswith("Sneak: success. Argue: failure.")
    pick(view.skills, "Sneak")
    assert verdict(window) == "Failure."


def test_a_round_is_rolled_from_the_sheet_and_the_unengaged_owe_a_save(app, window):
    app.script(80, 4, 56, 55)
    click(window.sheet, "My round: Six-Shooter")
    assert verdict(window) == "Missile Attack: success. Damage before the save: 11. Saving Throw: failure."
    click(window.sheet, "Saving Throw")
    assert verdict(window) == "Success."


def test_a_level_takes_both_the_xp_and_a_deed(app, window, view):
    classes = view.possessions.classes
    level_up = cell(classes, 0, "Deed").column() + 1

    def ready():
        return [classes.model().index(row, level_up).data() for row in (0, 1)]

    click_cell(classes, 1, "Deed")
    click(view, "Award XP…")
    write(control(dialog(window), "XP to award"), "1000")
    assert ([cell(classes, row, "XP").data() for row in (0, 1)], ready()) == (["810", "760"], ["", ""])
    click_cell(classes, 0, "Deed")
    assert ready() == ["Level up", ""]
    click_index(classes, classes.model().index(0, level_up))
    app.script(5)
    click(dialog(window), "Roll")
    career = stored(app).classes[0]
    assert (career.level, career.deed, view.hp.most.shown) == (2, False, "10")


def test_a_portrait_is_worth_fifty_xp_once_while_it_is_there(window, view):
    portrait, data, image = (
        window.sheet.header.portrait,
        QMimeData(),
        QImage(8, 8, QImage.Format.Format_RGB32),
    )
    next(each for each in portrait.actions() if each.text() == "Remove the portrait").trigger()
    assert cell(view.possessions.classes, 0, "XP").data() == "260"
    for colour in (Qt.GlobalColor.red, Qt.GlobalColor.blue):
        image.fill(colour)
        data.setImageData(image)
        drop(portrait, data, portrait.rect().center())
        assert [cell(view.possessions.classes, row, "XP").data() for row in (0, 1)] == ["310", "260"]


def test_a_further_race_awaits_approval_until_the_jm_ticks_it(app, window, view):
    assert not view.approved.isVisible()
    click(view, "Race")
    form = dialog(window)
    pick(control(form, "Race"), "Duckoid")
    choose(control(form, "Hybrid with"), "No other race")
    click(form, "Apply")
    assert (view.race.text(), view.scores.tiles["STR"].shown) == ("Duckoid", "7")
    assert stored(app).awaiting_approval
    click(view, "JM approves")
    assert not stored(app).awaiting_approval


def shown(view):
    return [each.name for table in view.abilities.skills for each in table.records]


def test_skills_are_shown_by_group_and_are_found_and_rolled_by_any_of_their_names(app, window, view):
    assert "Logic" not in shown(view)
    choose(view.abilities.group, "Robot Nature")
    assert shown(view) == ["Guard", "Labor", "Logic", "Machine Friend", "Unpleasant Order"]
    app.script(80)
    write(view.abilities.search, "ranged")
    assert shown(view) == ["Missile Attack"]
    write(window.tray.field, "ranged attack")
    assert verdict(window) == "Success."
    assert view.abilities.unarmed_note.text() == "Unarmed damage of d3 is a stand-in."


def test_the_wizard_starts_a_warlock_at_level_two_who_learns_a_spell_later(app, window, view):
    menu(window, "Character", "New character")
    wizard = dialog(window)
    click(wizard, "Surprise me")
    name = wizard.identity.name.text()
    while wizard.page.title != "Class":
        click(wizard, "Back" if wizard.page.title == "Gear" else "Next")
    page = wizard.page
    choose(page.second, "None")
    pick(page.list, "Warlock")
    write(page.level, "2", enter=False)
    page.list.setFocus()
    app.script(7)
    click(page, "Roll the hit dice")
    for row in (0, 1, 2, 3):
        if not page.spells.records[row].known:
            click_cell(page.spells, row, "Known")
    click(wizard, "Create")
    sheet = app.stored(name).sheets["encounter-critical"]
    assert ([(each.level, each.xp, each.hp_rolls) for each in sheet.classes], len(sheet.abilities)) == (
        [(2, 1200, (7,))],
        2,
    )
    view = editor(window)
    click_cell(control(view, "Abilities"), 0, "")
    click(view, "Learn a spell…")
    pick(dialog(window).findChild(type(page.list)), "Knit Flesh", double=True)
    assert "Knit Flesh" in [each.name for each in app.stored(name).sheets["encounter-critical"].abilities]


def test_the_credits_field_says_how_to_type_an_amount(view):
    assert "+25 to add" in view.control(outline.CREDITS).toolTip()


def test_an_items_tooltip_has_the_packs_words_as_well_as_its_figures(view):
    gear = view.table(outline.GEAR)
    row, entry = next(
        (at, each.entry) for at, each in enumerate(gear.records) if each.entry.does and each.entry.text
    )
    tip = html.unescape(cell(gear, row, "Item").data(Qt.ItemDataRole.ToolTipRole))
    assert (tip.count(entry.does), tip.count(entry.text)) == (1, 1)
