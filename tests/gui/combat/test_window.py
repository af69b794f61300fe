import pytest

from rolecall.dice.sources import GivenDice
from tests.gui.combat.helpers import (
    asked,
    call,
    correcting,
    do_to,
    log,
    member,
    turn,
    who_rolls,
)
from tests.gui.interact import (
    ALT,
    CTRL,
    Key,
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
    tab,
    texts,
    write,
)


@pytest.fixture
def setup(window):
    pick(window.roster.table, "Mumbo", modifier=CTRL)
    menu(window, "Play", "Start a fight")
    return dialog(window)


@pytest.fixture
def fight(window, setup):
    """Mumbo (Tree Bear, 3 dice left), Odalys, and two Toll Collectors (Gangster 3)."""
    pick(setup.lineup.roster, "Toll Collector", double=True)
    edit_cell(setup.lineup.table, 2, "Copies", "2")
    click(setup, "Start the fight")
    return dialog(window)


def health(fight):
    return [member(fight, who).health.now for who in fight.controller.state.order]


def test_a_fight_with_one_side_is_refused_and_the_line_up_stays(setup):
    click(setup, "Start the fight")
    assert "two sides" in message(setup)
    assert texts(setup.lineup.table) == ["Mumbo", "Odalys Quill"]


def test_the_set_up_picks_the_type_flips_a_role_and_puts_the_aggressor_first(window, setup):
    pick(setup.lineup.roster, "Sable Wren", double=True)
    click(setup, "Physical")
    click(setup, "Vehicle")
    click_cell(setup.scene.table, texts(setup.scene.table).index("Mechanic"), "Appropriate")
    choose(setup.scene.aggressor, "Sable Wren")
    click(setup, "Start the fight")
    fight = dialog(window)
    assert fight.scene.text() == "Round 1 · Vehicle; Mechanic appropriate"
    assert (turn(fight), fight.panel.choice.name) == ("Sable Wren", "Dogfighter")


def test_an_inappropriate_role_waits_for_the_gms_tick_and_keeps_the_narration(fight):
    pick(fight.panel.choices, "Musician")
    write(fight.panel.narration, "A lullaby")
    assert "needs the GM's tick" in fight.panel.reason.text()
    assert (turn(fight), fight.panel.narration.text()) == ("Mumbo", "A lullaby")


def test_the_odds_follow_the_roles_picked(fight):
    click(fight, "End turn")
    pick(fight.panel.choices, "Scoundrel")
    assert fight.panel.odds.accessibleName() == "Win 45%, Tie 9%, Lose 45%"


def test_real_dice_are_typed_for_each_side(app, fight):
    app.script()
    who_rolls(fight, "Everyone")
    click(fight, "Roll the attack")
    assert asked(fight) == ["Mumbo, Tree Bear 3d6", "Toll Collector 1, Gangster 3d6"]
    call(fight, "665 1, 2, 3")
    assert health(fight) == [3, 12, 2, 3]


def test_redo_brings_back_the_same_dice_even_after_a_restart(app, fight):
    click(fight, "Roll the attack")
    told = log(fight)
    press(fight, Key.Key_Z, CTRL)
    assert "attacks" not in log(fight)
    window = app.restart()
    window.workspace.dice.source = GivenDice()
    tab(window.tabs, "Fights")
    click(window.fights, "Open")
    click(dialog(window), "Redo")
    assert log(dialog(window)) == told


def test_a_result_is_overridden_and_the_log_says_so(app, fight):
    app.script(1, 1, 1, 6, 6, 6)
    click(fight, "Roll the attack")
    assert health(fight) == [2, 12, 3, 3]
    correction = correcting(fight)
    choose(control(correction, "Ruling: Exchange"), "Mumbo wins")
    write(control(correction, "Ruling: Dice lost"), "2", enter=False)
    click(correction, "Apply the correction")
    assert (health(fight), turn(fight)) == ([3, 12, 1, 3], "Odalys Quill")
    assert "GM override. Dice lost: 2" in log(fight)
    click(fight, "Undo")
    assert health(fight) == [2, 12, 3, 3]


def test_joining_leaving_and_reordering_cost_nobody_a_turn(window, fight):
    turns = [turn(fight)]
    click(fight, "End turn")
    pick(fight.order.list, "Mumbo")
    press(fight.order.list, Key.Key_Down, ALT)
    do_to(fight, "Toll Collector 2", "Leave")
    click(fight, "Add…")
    joining = dialog(window)
    pick(control(joining, "Roster"), "Toll Collector", double=True)
    click(joining, "Join the fight")
    do_to(fight, "Toll Collector 3", "Go now")
    while "Round 1" in fight.scene.text():
        turns.append(turn(fight))
        click(fight, "End turn")
    assert turns == ["Mumbo", "Toll Collector 3", "Odalys Quill", "Toll Collector 1"]


def test_an_edit_to_a_combatants_sheet_is_a_step_and_leaves_the_roster_alone(app, window, fight):
    do_to(fight, "Mumbo", "Open the sheet")
    edit_cell(control(dialog(window), "Tools"), 0, "State", "Lost")
    assert "GM override. Mumbo: Tree Bear" in log(fight)
    assert fight.panel.choices.entries[0].aside.startswith("1d6")
    assert app.stored("Mumbo").sheets["roles"].roles[0].tools == "held"


def test_undoing_the_start_of_a_fight_closes_it(window, fight):
    menu(window, "Edit", "Undo: Start")
    assert not window.findChildren(type(fight))
