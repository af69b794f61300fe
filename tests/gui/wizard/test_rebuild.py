"""Changing a played character's build in the wizard, and taking a level back."""

from rolecall.games.encounter_critical.figures import total_xp
from tests.games import GAMES
from tests.gui.interact import choose, click, control, dialog, editor, pick, playing, write


def reopened(app, campaign, name, page):
    window = app.open_sample(campaign, name)
    editor(window)
    click(window.sheet, "Change the build…")
    wizard = dialog(window)
    assert "Nothing yet." in wizard.preview.toPlainText()
    pick(wizard.steps, page)
    return wizard


def test_one_of_two_classes_is_swapped_with_its_rolls_and_experience(app):
    wizard = reopened(app, "The Vaults of Gorm", "Nib Underfoot", "Class")
    game, before = GAMES["encounter-critical"], app.stored("Nib Underfoot").sheets["encounter-critical"]
    old = before.classes[1].entry
    new = next(
        e for e in game.shipped.classes if e.hit_die == old.hit_die and e.name != old.name and not e.spells
    )
    choose(control(wizard, "Second class"), new.name)
    assert f"go to {new.name}" in wizard.preview.toPlainText()
    click(wizard, "Change")
    after = app.stored("Nib Underfoot").sheets["encounter-critical"]
    assert [each.name for each in after.classes] == ["Criminal", new.name]
    assert (game.health(after), total_xp(after)) == (game.health(before), total_xp(before))


def test_a_class_and_the_swap_are_changed_in_one_step(app):
    wizard = reopened(app, "Salt Run to Meridian Gate", "Juno Okafor", "Class")
    before = app.stored("Juno Okafor").sheets["west-sector"]
    pick(control(wizard, "Class"), "Soldier")
    pick(wizard.steps, "Attributes")
    choose(control(wizard, "Swap"), "Strength")
    choose(control(wizard, "Swap with"), "Charisma")
    click(wizard, "Change")
    after = app.stored("Juno Okafor").sheets["west-sector"]
    assert (after.character_class.name, after.scores["CHA"]) == ("Soldier", before.scores["STR"])
    assert (after.gear, after.xp, after.level) == (before.gear, before.xp, before.level)
    app.library.undo()
    assert app.stored("Juno Okafor").sheets["west-sector"] == before


def test_a_role_takes_anothers_place_and_its_dice(app):
    wizard = reopened(app, "The Long Way to Tessaly", "Odalys Quill", "Roles")
    pick(control(wizard, "Role slots"), "Scoundrel")
    write(control(wizard, "Search the catalogue"), "Chef")
    click(wizard, "Change")
    role = app.stored("Odalys Quill").sheets["roles"].roles[1]
    assert (role.name, role.dice) == ("Chef", 3)


def test_a_level_is_shown_and_taken_back_with_its_gains(app):
    window = app.open_sample("Salt Run to Meridian Gate", "Juno Okafor")
    before = app.stored("Juno Okafor").sheets["west-sector"]
    app.script(6, *[20] * 7)
    click(playing(window), "Level up…")
    for name in ("Roll", "Close"):
        click(dialog(window), name)
    editor(window)
    click(window.sheet, "Level by level…")
    assert "Level 3\n+6 HP, +1 STR" in control(dialog(window), "Levels").toPlainText()
    click(dialog(window), "Take back level 3")
    assert app.stored("Juno Okafor").sheets["west-sector"] == before
