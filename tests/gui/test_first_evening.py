from tests.gui.combat.helpers import log, turn
from tests.gui.interact import CTRL, Key, choose, click, control, dialog, menu, pick, press, tab, texts, write


def test_from_an_empty_library_through_the_wizard_and_a_fight_to_a_restart(app):
    window = app.window
    click(window, "Create a character")
    wizard = dialog(window)
    assert "a name and 5 roles" in wizard.status.text()
    write(wizard.identity.name, "Zoë Marr")
    page = wizard.page
    pick(page.catalogue, "Fighter", double=True)
    for typed in ("wookies", "chef", "medic"):
        write(page.search, typed)
    assert not wizard.finish.isEnabled()
    click(wizard, "A combat role")
    write(page.custom, "Soup Critic")
    click(wizard, "Create")
    assert texts(window.roster.table) == ["Zoë Marr"]

    press(window, Key.Key_B, CTRL)
    setup = dialog(window)
    tab(setup.lineup.sources, "Quick foe")
    write(setup.lineup.foe_name, "Thug", enter=False)
    write(control(setup, "How many"), "2", enter=False)
    click(setup, "Start the fight")
    fight = dialog(window)
    assert texts(fight.order.list) == ["Zoë Marr", "Thug"]
    assert [each.combatant.name for each in fight.order.list.rows[1].members] == ["Thug 1", "Thug 2"]

    app.script(6, 5, 1, 2, 3)  # Chef is inappropriate and wins: a triple loss
    pick(fight.panel.choices, "Chef")
    click(fight, "The GM allows it")
    write(fight.panel.narration, "Soup, <b>boiling</b> & thrown")
    assert "“Soup, <b>boiling</b> & thrown”" in log(fight)
    assert "Thug 3 → 0. Defeated." in log(fight)
    app.script(2, 2, 2, 1, 1, 1, 3)  # a tie
    click(fight, "Roll the attack")
    told = log(fight)

    window = app.restart()
    tab(window.tabs, "Fights (1)")
    pick(window.fights.list, "Against Thug", double=True)
    fight = dialog(window)
    assert log(fight) == told
    assert (turn(fight), fight.scene.text()) == ("Zoë Marr", "Round 2 · Physical")
    app.script(6, 6, 6, 1, 1, 1, 6, 6, 6)
    pick(fight.panel.choices, "Fighter")
    press(fight.panel.choices, Key.Key_Return)
    press(fight.focusWidget(), Key.Key_Return)
    assert turn(fight) == "Victory for Party"
    assert app.stored("Zoë Marr").sheets["roles"].role("Fighter").lost == 0

    press(fight.focusWidget(), Key.Key_Return)
    ending = dialog(window)
    choose(control(ending, "Fate of Thug 1"), "Captured")
    choose(control(ending, "Healing"), "Later")
    assert "Fighter: 4 dice → 3 of 4 dice" in ending.changes.toPlainText()
    click(ending, "End the fight")
    menu(window, "Edit", "Undo: End Against Thug")
    assert app.stored("Zoë Marr").sheets["roles"].role("Fighter").lost == 0
    assert fight.turn_bar.wrap_up.isVisible()
    menu(window, "Edit", "Redo: End Against Thug")

    window = app.restart()
    roles = app.stored("Zoë Marr").sheets["roles"].roles
    assert [(role.name, role.dice, role.lost, role.entry.combat) for role in roles] == [
        ("Fighter", 4, 1, True),
        ("Tree Bear", 3, 0, True),
        ("Chef", 2, 0, False),
        ("Medic", 2, 0, False),
        ("Soup Critic", 2, 0, False),
    ]
    tab(window.tabs, "Fights")
    click(window.fights, "Open")
    past = dialog(window)
    assert log(past).startswith(told)
    assert "Thug 1's fate: Captured" in past.log.toPlainText()
    assert not past.panel.isVisible()
