import pytest

from rolecall.games.roles.combat.actions import Disband
from tests.gui.combat.sample_fights import ROLES, start
from tests.gui.interact import (
    Key,
    choose,
    click,
    control,
    dialog,
    menu,
    pick,
    press,
    texts,
    write,
)

TEAM_FIGHT = ROLES[0], "All hands against the tug"


def left(fight, name, role):
    (found,) = (each for each in fight.controller.state.lineup() if each.name == name)
    return found.sheet.role(role).left


@pytest.fixture
def fight(app):
    """Odalys leads with 5 dice and the others have 12, against the tug's 9."""
    return start(app, TEAM_FIGHT)


def test_a_beaten_team_is_asked_who_takes_the_loss_and_a_volunteer_doubles_the_next_attack(app, fight):
    assert "Odalys Quill leads with 5d6, plus the sixes of 12 more." in fight.panel.working.text()
    app.script(*[1] * 17, *[2] * 9)
    click(fight, "Roll the attack")
    assert fight.panel.go.text() == "Take the loss"
    pick(fight.panel.choices, "Brother Hesk")
    click(fight, "Volunteer for double")
    click(fight, "Take the loss")
    assert left(fight, "Brother Hesk", "Oathsworn Warrior") == 2
    click(fight, "End turn")
    assert "leads with 10d6" in fight.panel.working.text()


def test_each_member_picks_a_role_and_may_pump_and_extra_dice_last_one_roll(app, fight):
    form = fight.panel
    before = form.odds.shares[0][1]
    choose(control(form, "Attacking member"), "Mumbo")
    choose(control(form, "Attacking role"), "Attacks as Fighter")
    write(control(form, "Attacker pumps"), "1")
    write(control(form, "Defender's dice for the situation"), "-3")
    assert form.odds.shares[0][1] > before
    app.script(*[6] * 17, *[1] * 6)
    click(fight, "Roll the attack")
    assert (left(fight, "Mumbo", "Fighter"), left(fight, "Repo Tug", "Cyborg Killing Machine")) == (1, 8)
    assert (
        control(form, "Defender's dice for the situation").value(),
        form.ready_action().picks[0].pump,
    ) == (0, 0)


def test_a_team_disbands_and_forms_again(fight):
    state = fight.controller.state
    assert list(fight.controller.choices.gm_actions(state, state.combatants[1]).values()) == [Disband(1)]
    pick(fight.panel.choices, "Disband the team", double=True)
    assert left(fight, "Brother Hesk", "Oathsworn Warrior") == 3
    pick(fight.panel.choices, "Team up")
    pick(fight.panel.targets, texts(fight.panel.targets)[0])
    press(fight.panel.targets, Key.Key_Return)
    assert [each.status.leader for each in fight.controller.state.lineup()] == [1, 0, 1, 1, 1, 0]


@pytest.mark.parametrize(
    ("name", "role", "scene"),
    [("Sable Wren", "Dogfighter", "Vehicle"), ("Odalys Quill", "Mechanic", "Mechanic contest")],
)
def test_the_aggressors_role_suggests_the_type_of_fight(window, name, role, scene):
    menu(window, "Play", "Start a fight")
    setup = dialog(window)
    for each in ("Sable Wren", "Odalys Quill"):
        if each not in texts(setup.lineup.table):
            pick(setup.lineup.roster, each, double=True)
    choose(setup.scene.aggressor, name)
    choose(setup.scene.way, role)
    click(setup, "Start the fight")
    fight = dialog(window)
    assert (fight.scene.text(), fight.panel.choice.name) == (f"Round 1 · {scene}", role)
