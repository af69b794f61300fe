import pytest

from rolecall.games.west_sector.content import ATTRIBUTES
from tests.gui.interact import choose, click, control, dialog, menu, message, pick, texts, write


@pytest.fixture
def wizard(window):
    menu(window, "Character", "New character")
    opened = dialog(window)
    write(opened.identity.name, "Kit")
    return opened


def test_typed_and_rolled_scores_a_swap_a_class_and_a_kit_make_a_character(app, wizard, sheet):
    write(control(wizard, "Strength"), "17", enter=False)
    control(wizard, "Dexterity").setFocus()
    app.script(*(face for face in range(1, 6) for _ in range(3)))
    click(wizard, "Roll for me")
    assert [control(wizard, name).value() for name in ATTRIBUTES.values()] == [17, 3, 6, 9, 12, 15]
    choose(control(wizard, "Swap"), "Dexterity")
    choose(control(wizard, "Swap with"), "Charisma")
    click(wizard, "Next")
    pick(wizard.page.list, "Keth")
    click(wizard, "Next")
    pick(wizard.page.list, "Scoundrel")
    assert (wizard.status.text(), wizard.finish.isEnabled()) == ("Still needed: hit points.", False)
    app.script(5)
    click(wizard, "Roll HP")
    click(wizard, "Next")
    for wanted in ("carbine", "flak", "trooper", "medkit"):
        write(wizard.page.shop.catalogue.search, wanted)
    assert texts(wizard.page.shop.taken) == ["Blaster carbine", "Trooper plate", "Medkit"]
    click(wizard, "Create")
    made = sheet("Kit")
    assert list(made.scores.values()) == [17, 15, 6, 9, 12, 3]
    assert (made.species.name, made.hp, made.armour_left, made.weapons[0].ammo) == ("Keth", 9, 6, 8)


def test_real_dice_are_asked_for_one_attribute_at_a_time(app, wizard):
    app.script()
    click(wizard, "Real dice")
    click(wizard, "Roll for me")
    for name in ATTRIBUTES.values():
        assert wizard.roller.question.text() == f"{name}: roll 3d6"
        write(wizard.roller.field, "652")
    assert control(wizard, "Charisma").value() == 13


def test_a_foe_takes_a_name_and_hit_dice_or_comes_from_the_bestiary(window, sheet):
    menu(window, "Character", "New foe")
    form = dialog(window)
    write(form.name, "Thug", enter=False)
    write(control(form, "Hit Dice"), "3", enter=False)
    choose(control(form, "A hit leaves"), "Stunned")
    write(control(form, "Damage dice"), "lots")
    assert message(form)
    write(control(form, "Damage dice"), "")
    (row,) = (each for each in window.roster.model.everyone if each.name == "Thug")
    assert (row.kind, row.headline, sheet("Thug").max_hp) == ("foe", "HD 3, Attack 2d4", 0)
    assert sheet("Thug").weapons[0].entry.inflicts == "Stunned"
    menu(window, "Character", "New foe")
    choose(control(dialog(window), "Bestiary"), "Siege Walker")
    click(dialog(window), "Add to the roster")
    assert (sheet("Siege Walker").level, sheet("Siege Walker").armour_left) == (9, 8)
