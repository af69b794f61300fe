import pytest

from rolecall.errors import RuleError
from rolecall.fight.actions import EndTurn, Finish, PlayTurns
from rolecall.gamekit.abilities import Ability, AbilityEntry
from rolecall.gamekit.actions import Afflict, Heal, Hurt, UseAbility
from rolecall.gamekit.conditions import Condition, ConditionEntry
from rolecall.games.roles.combat.actions import Challenge
from rolecall.games.roles.sheet import pool, pool_outside_fight
from rolecall.structs import replace
from tests.core.gamekit.posts.helpers import NAMES, Table
from tests.core.games.roles.helpers import GAME, Fight, foe, hero, role, sheet

ROAR = AbilityEntry(name="Roar", targets="foes", test="Fighter", damage="1", condition="Rattled", uses=1)


@pytest.fixture
def fight():
    return Fight(hero("Ann", role(dice=2), abilities=(Ability(ROAR),)), foe("Orc", role(dice=2), count=2))


LUCKY = Condition("Lucky", 0, ConditionEntry(name="Lucky", modifier=2))


def test_an_ability_is_one_roll_against_each_targets_best_role(fight):
    fight.do(UseAbility(1, ROAR), 4, 4, 1, 2, 4, 4)
    assert (fight.left("Ann", "Orc 1", "Orc 2"), fight.turn) == ([2, 1, 2], "Orc 1")
    assert [len(fight[name].sheet.conditions) for name in ("Orc 1", "Orc 2")] == [1, 0]
    assert fight["Ann"].sheet.abilities[0].left == 0


def test_a_conditions_dice_count_until_its_bearers_turns_are_up(fight):
    fight.do(Afflict(2, "Enraged", 1, modifier=2))
    fight.attack("Orc 1", 1, 1, 1, 1, 1, 1)
    fight.do(EndTurn())
    assert (fight["Orc 1"].sheet.conditions, "Enraged ends for Orc 1" in fight.said) == ((), True)


def test_a_condition_never_takes_the_last_die(fight):
    fight.do(Afflict(1, "Terrified", 0, modifier=-5))
    fight.do(Challenge(1, "Fighter"), 3)
    assert fight.combat.test_chance(fight.state, fight["Ann"], "Fighter", 0) == 0.5


def test_the_stunned_cannot_attack_and_their_turn_is_passed(fight):
    fight.do(Afflict(1, "Stunned"))
    with pytest.raises(RuleError, match="Ann is Stunned"):
        fight.attack("Orc 1")
    fight.do(PlayTurns((1,)))
    assert fight.turn == "Orc 1"


def test_damage_defeats_and_healing_that_role_brings_them_back(fight):
    fight.do(Hurt(2, "5"))
    assert fight["Orc 1"].status.defeated
    fight.do(Heal(2, "1"))
    assert (fight["Orc 1"].status.defeated, fight.left("Orc 1")) == (False, [1])


@pytest.mark.parametrize(
    ("lost", "text", "share"),
    [((0, 0), "7/7 dice", 1), ((1, 2), "Thief 1/3", 1 / 3), ((4, 0), "Fighter 0/4", 0)],
)
def test_health_is_the_worn_role_nearest_to_defeat(lost, text, share):
    health = GAME.health(sheet(role(lost=lost[0]), role("Thief", 3, lost=lost[1])))
    assert (health.text, health.share) == (text, share)


def test_a_sheet_keeps_a_condition_that_is_not_timed_and_rolls_with_it():
    table = Table("roles", NAMES[:1], 1)
    table.do(Afflict(1, "Limping", turns=0, modifier=-1))
    table.do(Afflict(1, "Winded", turns=3))
    table.do(Finish())
    sheet = table.restart().state.combatants[1].sheet
    assert [each.name for each in sheet.conditions] == ["Limping"]
    assert pool(sheet, sheet.role("Fighter")).value == 3
    assert pool_outside_fight(replace(sheet, conditions=(LUCKY,)), None).value == 3
