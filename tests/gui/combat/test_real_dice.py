import pytest

from tests.gui.combat.crowd import (
    BOSS,
    CRITICAL,
    WEST,
    begun,
    health,
    open_crowd,
    with_grenades,
)
from tests.gui.combat.helpers import (
    asked,
    call,
    do_to,
    keys,
    log,
    roll,
    turn,
    who_rolls,
)
from tests.gui.interact import (
    CTRL,
    Key,
    click,
    control,
    dialog,
    pick,
    write,
)


@pytest.fixture
def fight(app):
    fight = begun(app, WEST, equip=with_grenades)
    who_rolls(fight, "The players")
    return fight


def test_the_choice_of_who_rolls_is_remembered(app, fight):
    row = fight.fight.row
    app.restart().fights.open_fight(row)
    assert control(dialog(app.window), "Who rolls").currentText() == "The players roll"


def test_eleven_on_two_dice_is_shown_as_the_total_before_it_is_taken(fight):
    keys((Key.Key_1, CTRL), "2 11")
    assert fight.prompt.field.accessibleDescription() == "Juno Okafor attacks: 2; Damage: total 11"
    assert health(fight, BOSS) == [30]
    keys(Key.Key_Return)
    assert health(fight, BOSS) == [19]


def test_enter_waits_for_every_roll_and_escape_drops_the_action(fight):
    steps = fight.fight.record.position
    keys("h", Key.Key_Return, "3")
    assert (fight.prompt.field.text(), asked(fight)) == ("h 3", ["Ammunition d8"])
    keys(Key.Key_Escape)
    assert (fight.fight.record.position, fight.prompt.isVisible(), fight.isVisible()) == (steps, False, True)


def test_the_app_rolls_the_rest_on_ctrl_enter(app, fight):
    pick(fight.panel.targets, "Boss")
    dice = app.script(4, 8)
    keys("h", (Key.Key_Return, CTRL))
    assert (dice.left, health(fight, BOSS)) == ([], [25])


def test_ctrl_z_after_an_attack_undoes_the_attack_and_leaves_no_roll_behind(fight):
    pick(fight.panel.targets, "Boss")
    write(fight.panel.narration, "From the hip")
    call(fight, "h5 4")
    fight.panel.narration.setFocus()
    keys((Key.Key_Z, CTRL))
    assert (turn(fight), health(fight, BOSS), fight.panel.narration.text()) == (
        "Juno Okafor",
        [30],
        "",
    )
    keys(Key.Key_Return)
    assert (fight.prompt.isVisible(), fight.prompt.field.text()) == (True, "")


def test_the_rounds_last_attack_shows_and_survives_escape_from_initiative(fight):
    do_to(fight, "Minion", "Leave")
    do_to(fight, "Boss", "Go now")
    for _ in range(4):
        click(fight, "End turn")
    keys("h5 4", Key.Key_Return)
    assert (log(fight).endswith("HP 30 → 25."), len(asked(fight))) == (True, 4)
    keys(Key.Key_Escape)
    assert (health(fight, BOSS), turn(fight)) == ([25], "Round 1 is over")
    keys(Key.Key_Return, "abaa", Key.Key_Return)
    assert (fight.scene.text()[:7], turn(fight)) == ("Round 2", "Dov Halloran")


def test_encounter_critical_opens_by_asking_the_players_for_initiative_on_one_line(app):
    app.window.workspace.settings.setValue("who_rolls", "players")
    fight = open_crowd(app, CRITICAL)
    assert len([each for each in asked(fight) if "initiative" in each]) == 4
    keys((Key.Key_Return, CTRL))
    assert fight.controller.state.round == 1


def test_typing_a_call_takes_a_grapples_choice_too(app):
    fight = begun(app, CRITICAL)
    pick(fight.panel.choices, "Start a grapple")
    pick(fight.panel.targets, "Boss")
    roll(app, fight, "Try to grab", 10, 40, 90, 1)
    who_rolls(fight, "The players")
    pick(fight.panel.choices, "Attack unarmed")
    keys("m", Key.Key_Return)
    assert log(fight).endswith("attacks Boss unarmed. A miss.")
