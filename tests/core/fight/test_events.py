"""Events say what happened in fields, and steps keep all that is needed to decide them again."""

import pytest

from rolecall.dice.sources import GivenDice
from rolecall.fight import actions
from rolecall.fight.events import LogLine
from rolecall.fight.record import decide_step
from rolecall.fight.steps import action_of
from rolecall.fight.throws import StepDice, ThrowKey
from rolecall.games.west_sector.combat.actions import Attack
from rolecall.games.west_sector.combat.state import Scene
from tests.core.games.west_sector import helpers as west


def lines(step):
    found = (event for event in step.events if isinstance(event, LogLine))
    return [(line.kind, line.actor, line.targets, line.result, line.audience) for line in found]


def test_a_line_says_its_kind_who_acted_on_whom_with_what_result_and_who_may_see_it():
    fight = west.duel()
    assert lines(fight.do(Attack(who=1, target=2, weapon=west.WRENCH), west.PASS, 5)) == [
        ("attack", 1, (2,), "", "everyone"),
        ("attack", 1, (2,), "pass", "everyone"),
        ("damage", 1, (2,), 5, "everyone"),
        ("damage", 0, (2,), 5, "everyone"),
    ]


def test_whatever_involves_a_hidden_foe_is_for_the_gm_alone():
    fight = west.duel()
    fight.do(actions.Hide((2,)))
    step = fight.do(Attack(who=1, target=2, weapon=west.WRENCH), west.PASS, 5)
    assert {audience for *_, audience in lines(step)} == {"gm"}


def test_throws_have_stable_keys_and_rulings_are_keyed_by_target():
    step = west.duel().do(Attack(who=1, target=2, weapon=west.PISTOL), west.PASS, 5, 8)
    keys = [ThrowKey(1, "attack", 2), ThrowKey(1, "damage", 2), ThrowKey(1, "usage")]
    assert [throw.key for throw in step.throws] == keys
    assert [each.key for each in step.outcomes] == ["2.attack", "2.damage", "1.usage"]


def test_an_override_keeps_the_dice_though_every_label_has_changed(monkeypatch):
    fight = west.duel()
    fight.do(Attack(who=1, target=2, weapon=west.WRENCH), west.PASS, 5)
    monkeypatch.setattr(fight.combat.wording, "roll_label", lambda request: "Wurf")
    fight.override(attack="critical")
    assert fight["Orc"].sheet.hp == 10


@pytest.mark.parametrize(
    "action",
    [
        actions.Join((west.foes("Rat", west.monster(hp=None)),), hidden=True),
        actions.EndTurn(),
        actions.Leave(2),
        actions.ChangeSide(2, "Pirates"),
        actions.Hide((2,)),
        actions.Reorder((2, 1)),
        actions.Narrate("It rains"),
        actions.Amend(1, west.hero(hp=3), ("HP: 14 → 3",)),
        actions.SetScene(Scene(distances=False)),
        actions.Finish({2: "Spared"}),
        Attack(who=1, target=2),
    ],
    ids=lambda action: type(action).__name__,
)
def test_every_stored_step_can_be_decided_again_without_new_dice(action):
    fight = west.duel()
    before, step = fight.state, fight.do_at_random(action, 1)
    stored = fight.reread().last
    assert action_of(fight.combat, stored) == action
    dice = StepDice(GivenDice(), stored.keyed_throws)
    assert decide_step(fight.combat, before, action, dice).events == step.events
