import pytest

from rolecall.errors import RuleError
from rolecall.fight.actions import EndTurn, Finish
from rolecall.gamekit.abilities import Ability, AbilityEntry
from rolecall.gamekit.actions import Afflict, Hurt, UseAbility
from rolecall.games.west_sector.checks import Adjustments
from rolecall.games.west_sector.combat.actions import Attack, Attempt, Move
from rolecall.games.west_sector.content import WeaponEntry
from rolecall.games.west_sector.sheet import Gear, Weapon
from rolecall.packs.entries import find
from rolecall.packs.rules import Rules
from tests.core.games.west_sector.helpers import (
    CONTENT,
    FAIL,
    GAME,
    PASS,
    WRENCH,
    duel,
    fight,
    foes,
    hero,
    monster,
    party,
)

GRENADE, MEDKIT, WIND, LUCK = (
    find(CONTENT.abilities, name) for name in ("Frag grenade", "Medkit", "Second wind", "Dumb luck")
)
STOMP = AbilityEntry(
    name="Stomp", targets="foes", reach="Nearby", test="DEX", damage="d6", condition="Stunned", uses=1
)
SWING = Attack(who=1, target=2, weapon=WRENCH)


def carrying(name, count=1, **fields):
    return hero(gear=(Gear(find(CONTENT.gear, name), count),), **fields)


def hp(table):
    return [each.sheet.hp for each in table.state.combatants.values()]


def left(table, who):
    return {each.entry.name: each.left for each in table.combat.abilities_of(table[who].sheet)}


@pytest.fixture
def table():
    """Ann (1), with two grenades, is to act. Bo (2) is with her. Two Orcs and an HD 4 Troll are Nearby."""
    ann = party(sheet=carrying("Frag grenade", 2))
    return fight(ann, party("Bo"), foes(count=2), foes("Troll", monster(hd=4)), rolls=(PASS, PASS), gap=1)


@pytest.mark.parametrize(
    ("faces", "after"),
    [((6, 3, 4), [13, 13, 13]), ((7, 3, 4), [13, 13, 20]), ((10,), [20, 20, 20]), ((1, 3, 4), [6, 6, 6])],
)
def test_a_grenade_is_one_test_with_each_foes_own_hd_and_one_damage_roll(table, faces, after):
    table.do(UseAbility(1, GRENADE, (3,)), *faces)
    assert (hp(table), left(table, "Ann")["Frag grenade"], table.turn) == ([14, 14, *after], 1, "Bo")


@pytest.mark.parametrize(("defence", "after"), [(PASS, 14), (FAIL, 7), (20, 0)])
def test_a_character_caught_in_a_grenade_defends_and_a_foe_elsewhere_is_safe(table, defence, after):
    table.do(Move(who=2, spot=3))
    table.do(Move(who=5, spot=4))
    table.do(UseAbility(1, GRENADE, (3,)), PASS, defence, 3, 4)
    assert hp(table) == [14, after, 13, 13, 20]


def test_a_grenade_does_not_reach_faraway():
    with pytest.raises(RuleError, match="reaches nobody"):
        duel(carrying("Frag grenade"), gap=2).do(UseAbility(1, GRENADE, (2,)))


@pytest.mark.parametrize(
    "sheet", [carrying("Frag grenade"), hero(weapons=(Weapon(WeaponEntry(name="Frag grenade")),))]
)
def test_the_last_grenade_is_used_up(sheet):
    table = duel(sheet, gap=1)
    table.do(UseAbility(1, GRENADE, (2,), end_turn=False), FAIL)
    assert "Frag grenade" not in left(table, "Ann")
    with pytest.raises(RuleError, match="no Frag grenade left"):
        table.do(UseAbility(1, GRENADE, (2,)))


def test_an_ability_named_after_a_weapon_does_not_use_the_weapon_up():
    claw = AbilityEntry(name="Claw", damage="2")
    table = duel(orc=monster(abilities=(Ability(claw),)), rolls=(FAIL,))
    table.do(UseAbility(2, claw, (1,)))
    assert (table["Orc"].sheet.weapon("Claw").name, left(table, "Orc")) == ("Claw", {"Claw": None})


def test_a_class_feature_rolls_heals_and_spends_itself():
    table = duel(hero(hp=3))
    uses = left(table, "Ann")["Second wind"]
    table.do(UseAbility(1, WIND), 6)
    assert (hp(table)[0], left(table, "Ann")["Second wind"]) == (9, uses - 1)


def test_a_medkit_on_someone_out_of_action_rolls_their_recovery_first():
    table = fight(party(sheet=carrying("Medkit")), party("Bo"), foes(), rolls=(PASS, PASS))
    table.do(Hurt(2, "14"))
    table.do(UseAbility(1, MEDKIT, (2,)), 1, 2, 5)
    assert (hp(table)[1], table["Ann"].sheet.gear) == (7, ())


def test_luck_is_free_and_helps_one_test():
    table = duel(hero("Scoundrel"))
    table.do(UseAbility(1, LUCK))
    table.do(SWING, FAIL, PASS, 4)
    assert (hp(table)[1], table["Ann"].sheet.effects) == (16, ())


def test_a_foes_special_attack_hits_everyone_nearby_and_stuns_once_a_fight():
    table = fight(
        party(), party("Bo"), foes(sheet=monster(abilities=(Ability(STOMP),))), rolls=(FAIL, FAIL), gap=1
    )
    table.do(UseAbility(3, STOMP), FAIL, PASS, 5)
    assert (hp(table)[:2], [each.name for each in table["Ann"].sheet.effects]) == ([9, 14], ["Stunned"])
    assert (table["Bo"].sheet.effects, left(table, "Orc")) == ((), {"Stomp": 0})
    table.do(Finish())
    assert left(table, "Orc") == {"Stomp": 1}


def test_an_ability_waits_for_its_users_turn_and_action(table):
    table.do(Attempt(who=1, terms=Adjustments("STR")), PASS)
    with pytest.raises(RuleError, match="has used their Action"):
        table.do(UseAbility(1, GRENADE, (3,)))
    table.do(EndTurn())
    with pytest.raises(RuleError, match="not Ann's turn"):
        table.do(UseAbility(1, GRENADE, (3,)))


@pytest.mark.parametrize(("who", "modifier", "highest"), [(1, 2, 11), (1, -2, 7), (2, -2, 11), (2, 2, 7)])
def test_a_named_condition_moves_the_test_whether_it_is_on_the_character_or_the_foe(who, modifier, highest):
    table = duel()
    table.do(Afflict(who, "Hexed", 2, modifier=modifier))
    table.do(SWING, highest + 1)
    table.undo()
    table.do(SWING, highest, 4)
    assert hp(table)[1] == 16


def test_the_bestiarys_foes_come_with_their_special_attacks():
    bestiary = GAME.bestiary(Rules(CONTENT))
    assert {name: each.name for name, sheet in bestiary for each in sheet.abilities} == {
        "Canyon Drake": "Acid spray",
        "Brood Queen": "Brood shriek",
        "Siege Walker": "Shell burst",
    }
