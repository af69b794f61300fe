import pytest

from tests.gui.interact import ALT, CTRL, Key, choose, click, dialog, drop, menu, pick, press, texts, write


@pytest.fixture
def wizard(window):
    menu(window, "Character", "New character")
    return dialog(window)


def test_surprise_me_makes_a_whole_character_name_included(app, window, wizard):
    click(wizard, "Surprise me")
    name = wizard.identity.name.text()
    click(wizard, "Create")
    assert [role.dice for role in app.stored(name).sheets["roles"].roles] == [4, 3, 2, 2, 2]
    assert window.sheet.character.name == name


def test_the_catalogue_filters_by_kind(wizard):
    click(wizard, "Next")
    assert len(texts(wizard.page.catalogue)) == 56
    choose(wizard.page.filter, "Non-combat")
    assert len(texts(wizard.page.catalogue)) == 26


def test_slots_fill_by_drag_and_swap_by_key_and_going_back_loses_nothing(app, wizard):
    click(wizard, "Next")
    catalogue, slots = wizard.page.catalogue, wizard.page.slots
    dragged = catalogue.model().mimeData([catalogue.model().index(texts(catalogue).index("Chef"), 0)])
    drop(slots.viewport(), dragged, slots.visualRect(slots.model().index(2, 0)).center())
    pick(slots, "Chef")
    slots.setFocus()
    press(slots, Key.Key_Up, ALT)
    click(wizard, "Back")
    click(wizard, "Next")
    assert texts(slots) == ["Empty", "Chef", "Empty", "Empty", "Empty"]
    app.script(11, 29, 44, 1, 2, 3)
    click(wizard, "Roll for me")
    assert texts(slots) == ["Martial Artist", "Chef", "Ace Pilot", "Fighter", "Thief"]


def test_a_half_made_character_is_kept_without_asking(window, wizard):
    write(wizard.identity.name, "Tam", enter=False)
    press(wizard, Key.Key_Escape)
    assert not window.findChildren(type(wizard))
    press(window, Key.Key_N, CTRL)
    assert dialog(window).identity.name.text() == "Tam"
