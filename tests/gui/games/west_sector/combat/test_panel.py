import pytest
from PySide6.QtTest import QTest

from tests.gui.combat.helpers import (
    call,
    click_log,
    do_to,
    from_menu,
    log,
    member,
    roll,
    select,
    turn,
    who_rolls,
)
from tests.gui.interact import (
    ALT,
    CTRL,
    LEFT,
    Key,
    activate,
    choose,
    click,
    control,
    dialog,
    editor,
    menu,
    message,
    pick,
    press,
    settle,
    tab,
    texts,
    write,
)

JUNO, RATCHET, FOE = 1, 2, 3
PASS, FAIL = 2, 19


def start(app, name, hd=2, hp=8, apart="Nearby", initiative=(PASS, PASS)):
    """Juno and Ratchet against one foe, whose attack is melee."""
    window = app.window
    tab(window.tabs, "Roster")
    pick(window.roster.table, "Juno Okafor")
    pick(window.roster.table, "Ratchet", modifier=CTRL)
    menu(window, "Play", "Start a fight")
    setup = dialog(window)
    tab(setup.lineup.sources, "Quick foe")
    for field, text in (("Foe's name", name), ("Hit Dice", hd), ("HP", hp)):
        write(control(setup, field), str(text), enter=False)
    choose(control(setup, "The sides start"), apart)
    click(setup, "Start the fight")
    fight = dialog(window)
    roll(app, fight, "Begin the fight", *initiative)
    return fight


@pytest.fixture
def fight(app, window):
    """It is Juno's turn. The party is at spot 2, and a Thug at 3."""
    return start(app, "Thug")


def spot(fight, who):
    return fight.controller.state.combatants[who].status.spot


def chips(fight, who):
    return [chip.text for chip in member(fight, who).chips]


def drag(lane, who, to):
    QTest.mousePress(lane, LEFT, pos=lane.tokens()[who].center())
    QTest.mouseRelease(lane, LEFT, pos=lane.spot_rect(to).center())
    settle()


def afflict(fight, who, effect):
    select(fight, who)
    click(fight, "Condition…")
    write(control(dialog(fight), "Condition"), effect, enter=False)
    click(dialog(fight), "Apply")
    activate(fight)


def finish(fight):
    click(fight, "Wrap up…")
    ending = dialog(fight)
    changes = ending.changes.toPlainText()
    click(ending, "End the fight")
    fight.close()
    return changes


def test_a_mission_of_two_fights_in_which_one_character_falls_twice(app, window, sheet):
    fight = start(app, "Ogre", hd=4, apart="Close", initiative=(FAIL, FAIL))
    assert texts(fight.order.list) == ["Ogre", "Juno Okafor", "Ratchet"]
    assert chips(fight, FOE) == ["★ Powerful, HD 4"]
    pick(fight.panel.targets, "Ratchet")
    roll(app, fight, "Roll the attack", 20, 7)  # 14 damage, against 10 HP and armour 4
    assert (chips(fight, RATCHET), turn(fight)) == (["Out of Action"], "Juno Okafor")
    pick(fight.panel.choices, "Give first aid")
    roll(app, fight, "Give first aid", 9, 3, 4)
    assert chips(fight, RATCHET) == ["Cracked bones"]
    assert fight.panel.choice.name == "Extra attack"  # Juno still has her armour systems
    roll(app, fight, "Roll the attack", 12, 8, 20)
    assert turn(fight) == "Victory for Party"
    assert "Times Out of Action: 0 → 1" in finish(fight)
    assert (sheet("Ratchet").hp, sheet("Ratchet").falls, sheet("Ratchet").cracked_bones) == (4, 1, True)

    window = app.restart()
    fight = start(app, "Jackal", apart="Close", initiative=(FAIL, PASS, FAIL))  # cracked bones: two dice
    pick(fight.panel.targets, "Ratchet")
    roll(app, fight, "Roll the attack", PASS, 11, 4)
    pick(fight.panel.choices, "Vibro-knife")
    roll(app, fight, "Roll the attack", 1, 4)
    assert fight.panel.odds.accessibleName() == "Wakes 67%, Dies 33%"
    roll(app, fight, "Safe again: roll recovery", 3, 2, 1)
    click_log(fight, "is safe again")
    assert "d6 3 + 1 (earlier falls this mission) = 4" in log(fight)
    assert "CHA: 7 → 5" in finish(fight)
    assert (sheet("Ratchet").hp, sheet("Ratchet").falls) == (1, 2)

    tab(window.tabs, "Campaign")
    click(window, "End mission…")
    click(dialog(window), "End mission")
    tab(window.tabs, "Roster")
    pick(window.roster.table, "Ratchet")
    view = editor(window)
    assert (control(view, "Times Out of Action").value(), control(view, "Cracked bones").isChecked()) == (
        0,
        False,
    )
    assert (control(view, "CHA").shown, texts(control(view, "Injuries"))) == ("5", ["Disfigured"])
    assert (sheet("Ratchet").falls, sheet("Ratchet").hp) == (0, 1)


def test_tokens_move_by_drag_and_key_and_a_second_move_takes_the_action(fight):
    lane = fight.panel.board
    drag(lane, FOE, 6)
    assert (spot(fight, FOE), fight.panel.situation.text()) == (6, "● Move   ● Action")
    drag(lane, JUNO, 5)
    assert (spot(fight, JUNO), "too far" in message(fight)) == (2, True)
    drag(lane, JUNO, 3)
    assert fight.panel.situation.text() == "Move used   ● Action"
    press(lane, Key.Key_Right)
    assert (spot(fight, JUNO), turn(fight)) == (4, "Ratchet")
    press(fight, Key.Key_Left, ALT)
    press(lane, Key.Key_Down)
    press(lane, Key.Key_Left)
    assert (spot(fight, RATCHET), spot(fight, FOE)) == (1, 5)
    QTest.mouseDClick(lane, LEFT, pos=lane.tokens()[FOE].center())
    assert chips(fight, FOE) == ["In cover"]


def test_with_distances_off_anyone_is_in_reach_and_nobody_moves(fight):
    from_menu(fight, "Fight", "Settings…")
    click(dialog(fight), "Track distances")
    click(dialog(fight), "Apply")
    press(fight, Key.Key_Left, ALT)
    pick(fight.panel.choices, "Vibro-knife")
    assert (spot(fight, JUNO), fight.panel.go.isEnabled()) == (2, True)


def test_a_forbidden_attack_is_disabled_with_its_reason_until_overruled_once(app, fight):
    form = fight.panel
    drag(fight.panel.board, FOE, 4)
    pick(form.choices, "Vibro-knife")
    assert (form.go.isEnabled(), form.reason.text()) == (
        False,
        "Thug is Faraway, and melee needs Close.",
    )
    click(fight, "Overrule")
    roll(app, fight, "Roll the attack", FAIL)
    assert "The GM overrules: Thug is Faraway" in log(fight)
    click_log(fight, "attacks Thug")
    assert "attacks Thug (Vibro-knife)" in log(fight)
    assert not fight.panel.overrule.isChecked()
    click(fight, "Overrule")  # one that is not used lapses with the turn
    click(fight, "End turn")
    assert not fight.panel.overrule.isChecked()


def test_the_stuck_cannot_close_in_unless_overruled(fight):
    afflict(fight, "Juno Okafor", "Stuck")
    assert chips(fight, JUNO) == ["Stuck through next turn"]
    assert fight.panel.situation.text().startswith("Stuck: no Move")
    pick(fight.panel.choices, "Close in")
    assert (fight.panel.go.isEnabled(), "is Stuck" in fight.panel.reason.text()) == (False, True)
    click(fight, "Overrule")
    click(fight, "Close in")
    assert spot(fight, JUNO) == 3


def test_effects_end_by_themselves_by_a_test_or_by_hand(app, fight):
    afflict(fight, "Thug", "Vulnerable")
    do_to(fight, "Thug", "End Vulnerable")
    afflict(fight, "Ratchet", "Weakened")
    afflict(fight, "Ratchet", "Ongoing Damage")
    assert chips(fight, RATCHET) == ["Weakened for 1 turn", "Ongoing Damage until CON test"]
    roll(app, fight, "End turn", 3, 12)
    assert (chips(fight, RATCHET), chips(fight, FOE)) == (["Weakened for 1 turn"], [])
    assert member(fight, RATCHET).health.now == 8
    click(fight, "End turn")
    assert chips(fight, RATCHET) == []


def test_a_test_against_a_foe_takes_real_dice_and_its_modifier_lapses(app, window):
    fight = start(app, "Boss", hd=5)
    pick(fight.panel.choices, "Test an attribute")
    choose(control(fight, "Attribute tested"), "Charisma")
    choose(control(fight, "Against whom"), "Against Boss")
    write(control(fight, "Modifier to the die"), "-2")
    click(fight, "It takes their Action")
    who_rolls(fight, "The players")
    click(fight, "Roll the test")
    call(fight, "7")
    click_log(fight, "tests CHA")
    assert "− 2 (modifier) = 8, under CHA 9: success" in log(fight)
    assert (turn(fight), control(fight, "Modifier to the die").value()) == ("Juno Okafor", 0)
