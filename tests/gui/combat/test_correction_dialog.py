import pytest

from tests.gui.combat.crowd import (
    BOSS,
    WEST,
    begun,
    health,
    with_grenades,
)
from tests.gui.combat.helpers import (
    click_log,
    correcting,
    keys,
    log,
    roll,
    turn,
)
from tests.gui.interact import (
    CTRL,
    Key,
    choose,
    click,
    control,
    dialog,
    pick,
    write,
)


@pytest.fixture
def fight(app):
    """Juno hit Minion 1 for 3, and then Dov hit it for 2, which felled it."""
    fight = begun(app, WEST, equip=with_grenades)
    for damage in (2, 2):
        pick(fight.panel.targets, "Minion 1")
        roll(app, fight, "Roll the attack", 5, damage, 8)
    return fight


@pytest.fixture
def form(fight):
    """The correction of Juno's attack."""
    click_log(fight, "Juno Okafor attacks")
    click_log(fight, "Correct this step")
    return dialog(fight)


def test_a_changed_roll_shows_the_difference_first_and_is_one_step_to_undo(fight, form):
    assert not form.confirm.isEnabled()
    write(control(form, "Juno Okafor attacks: d20"), "", enter=False)
    keys("miss")
    assert "Was: Juno Okafor attacks Minion 1. 3 damage: HP 5 → 2." in form.differences.toPlainText()
    assert "Minion 1: 0/5 HP → 3/5 HP" in form.differences.toPlainText()
    assert (health(fight, 6), form.focusWidget().text()) == ([0], "miss")
    click(form, "Apply the correction")
    assert (health(fight, 6), turn(fight), "The GM corrected this." in log(fight)) == (
        [3],
        "Ilse Varga",
        True,
    )
    assert "Correct: Juno Okafor attacks Minion 1" in fight.undo.toolTip()
    click(fight, "Undo")
    assert (health(fight, 6), "corrected" in log(fight)) == ([0], False)


def test_a_later_step_that_is_no_longer_possible_is_named_and_dropped_only_by_a_tick(fight, form):
    write(control(form, "Ruling: Damage"), "9")
    assert "No longer possible: Dov Halloran attacks Minion 1." in form.differences.toPlainText()
    assert (form.isVisible(), form.confirm.isEnabled()) == (True, False)
    click(form, "Drop what is no longer possible")
    click(form, "Apply the correction")
    assert (turn(fight), "Dov Halloran attacks" in log(fight)) == ("Dov Halloran", False)


def test_a_target_that_the_rules_refuse_can_be_changed_again(fight, form):
    choose(control(form, "Target of Juno Okafor"), "Dov")
    assert (form.problem.text(), form.confirm.isEnabled()) == (
        "Dov Halloran is on Juno Okafor's side.",
        False,
    )
    choose(control(form, "Target of Juno Okafor"), "Boss")
    click(form, "Apply the correction")
    assert health(fight, BOSS, 6) == [27, 3]


def test_a_roll_that_the_dice_cannot_show_is_refused(form):
    write(control(form, "Juno Okafor attacks: d20"), "21", enter=False)
    assert ("a d20 can't show 21" in form.problem.text(), form.confirm.isEnabled()) == (True, False)


def test_a_step_is_taken_out_by_keyboard_and_that_survives_a_restart(app, fight):
    form = correcting(fight)
    keys(Key.Key_Down)
    click(form, "Take this step out altogether")
    keys((Key.Key_Return, CTRL))
    told, row = log(fight), fight.fight.row
    assert (health(fight, 6), "The GM removed a step: Juno Okafor attacks Minion 1." in told) == ([3], True)
    app.restart().fights.open_fight(row)
    assert log(dialog(app.window)) == told


def test_the_key_corrects_the_step_that_is_open_in_the_log(fight):
    click_log(fight, "Juno Okafor attacks")
    assert "Juno Okafor" in correcting(fight).step.currentText()
