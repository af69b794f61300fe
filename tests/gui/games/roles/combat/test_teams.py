import pytest

from rolecall.games.roles.combat.actions import Disband
from tests.gui.combat.sample_fights import ROLES, start
from tests.gui.interact import choose, click, click_cell, control, dialog, menu, pick, texts, write

TEAM_FIGHT = ROLES[0], "All hands against the tug"


def left(fight, name, role):
    (found,) = (each for each in fight.controller.state.lineup() if each.name == name)
    return found.sheet.role(role).left


@pytest.fixture
def fight(app):
    """Odalys leads with 5 dice and the others have 12, against the tug's 9."""
    return start(app, TEAM_FIGHT)


def test_a_beaten_team_is_asked_who_takes_the_loss_and_a_volunteer_doubles_the_next_attack(app, fight):
    assert "Odalys Quill leads with 5d6, plus the sixes of 12 more." in fight.panel.attack.stakes.text()
    app.script(*[1] * 17, *[2] * 9)
    click(fight, "Roll the attack")
    assert not fight.panel.attack.isVisible()
    pick(fight.panel.loss.takers, "Brother Hesk")
    click(fight, "Volunteer for double")
    click(fight, "Take the loss")
    assert left(fight, "Brother Hesk", "Oathsworn Warrior") == 2
    click(fight, "End turn")
    assert "leads with 10d6" in fight.panel.attack.stakes.text()


def test_each_member_picks_a_role_and_may_pump_and_extra_dice_last_one_roll(app, fight):
    form = fight.panel.attack
    before = form.odds.shares[0][1]
    choose(form.ours.member, "Mumbo: Tree Bear")
    pick(form.roles, "Fighter")
    write(control(form, "Attacker pumps"), "1")
    write(control(form, "Defender's dice for the situation"), "-3")
    assert form.odds.shares[0][1] > before
    app.script(*[6] * 17, *[1] * 6)
    click(fight, "Roll the attack")
    assert (left(fight, "Mumbo", "Fighter"), left(fight, "Repo Tug", "Cyborg Killing Machine")) == (1, 8)
    assert (form.theirs.extra.situation.value(), form.action().picks[0].pump) == (0, 0)


def test_a_team_disbands_and_forms_again(fight):
    assert list(fight.panel.combatant_actions(fight.controller.state.combatants[1]).values()) == [Disband(1)]
    click(fight, "Disband")
    assert left(fight, "Brother Hesk", "Oathsworn Warrior") == 3
    click(fight, "Team up…")
    click_cell(control(dialog(fight), "Allies"), 0, "Joins")
    click(dialog(fight), "Form the team")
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
    assert (fight.scene.text(), fight.panel.attack.roles.value) == (f"Round 1 · {scene}", role)
