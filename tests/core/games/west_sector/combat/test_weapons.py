import pytest

from rolecall.dice.sources import GivenDice
from rolecall.errors import RuleError
from rolecall.fight.actions import EndTurn
from rolecall.gamekit.actions import Hurt
from rolecall.games.west_sector.checks import Adjustments
from rolecall.games.west_sector.combat.actions import (
    Attack,
    Attempt,
    Move,
    TakeAim,
)
from rolecall.games.west_sector.combat.attacks import attack_check
from rolecall.games.west_sector.content import ArmourEntry
from rolecall.games.west_sector.sheet_edits import with_new_gear, with_new_weapon
from rolecall.packs.entries import find
from rolecall.structs import replace
from tests.core.games.west_sector.helpers import (
    CONTENT,
    FAIL,
    PASS,
    PISTOL,
    SABER,
    WRENCH,
    ability,
    duel,
    fight,
    foes,
    hero,
    monster,
    party,
)

HEAVY, RIFLE, HOLDS = "Heavy blaster pistol", "Blaster rifle", 5  # the last is a face of a usage die
SHOT, AIM = Attack(who=1, target=2, weapon=PISTOL), TakeAim(who=1, target=2, weapon=PISTOL, end_turn=True)


def gunslinger(second=PISTOL, kind="Soldier"):
    return with_new_weapon(hero(kind, (PISTOL,), DEX=13), find(CONTENT.weapons, second))


@pytest.mark.parametrize(
    ("kind", "weapon", "edge"),
    [
        ("Technician", RIFLE, "disadvantage"),
        ("Technician", "Blaster carbine", ""),
        ("Adept", PISTOL, ""),
        ("Adept", SABER, ""),
        ("Bounty Hunter", "Heavy blaster rifle", ""),
        ("Bounty Hunter", SABER, "disadvantage"),
    ],
)
def test_a_weapon_without_proficiency_or_a_lightsaber_without_the_force_has_disadvantage(kind, weapon, edge):
    assert attack_check(duel(hero(kind, (weapon,))).state, replace(SHOT, weapon=weapon)).edge == edge


def test_everyone_is_proficient_with_a_pistol():
    assert attack_check(duel(hero(untrained=("pistol",))).state, SHOT).edge == ""


def test_the_off_hands_weight_is_added_to_the_die_and_the_damage_and_both_roll_ammunition():
    pair = replace(SHOT, off_hand=f"{PISTOL} 2")
    missed, hit = duel(gunslinger()), duel(gunslinger())
    missed.do(pair, 12, HOLDS, 1)
    hit.do(pair, 11, 4, 2, HOLDS)
    assert (missed["Orc"].sheet.hp, [each.ammo for each in missed["Ann"].sheet.weapons]) == (20, [8, 6])
    assert (hit["Orc"].sheet.hp, [each.ammo for each in hit["Ann"].sheet.weapons]) == (15, [6, 8])


def test_a_heavy_pistol_in_the_off_hand_weighs_two_and_needs_its_own_proficiency():
    pair, table = replace(SHOT, off_hand=HEAVY), duel(gunslinger(HEAVY))
    table.do(pair, 10, 4, HOLDS, HOLDS)
    assert table["Orc"].sheet.hp == 14
    check = attack_check(duel(gunslinger(HEAVY, "Technician")).state, pair)
    assert (check.modifier, check.edge) == (2, "disadvantage")


@pytest.mark.parametrize(
    ("sheet", "main", "off", "gap", "reason"),
    [
        (gunslinger(RIFLE), PISTOL, RIFLE, 0, "Only two pistols"),
        (gunslinger(RIFLE), RIFLE, PISTOL, 0, "Only two pistols"),
        (gunslinger(), PISTOL, PISTOL, 0, "Only two pistols"),
        (gunslinger(HEAVY).with_ammo(HEAVY, 0), PISTOL, HEAVY, 0, "is empty"),
        (gunslinger(HEAVY), HEAVY, PISTOL, 2, "reaches Nearby"),
    ],
)
def test_a_pair_is_two_loaded_pistols_that_both_reach(sheet, main, off, gap, reason):
    with pytest.raises(RuleError, match=reason):
        duel(sheet, gap=gap).do(replace(SHOT, weapon=main, off_hand=off))


@pytest.mark.parametrize(("dex", "off_hand"), [(17, f"{PISTOL} 2"), (3, "")])
def test_a_forecast_pairs_pistols_only_where_that_does_more_damage(dex, off_hand):
    sheet = gunslinger()
    table = duel(replace(sheet, scores=sheet.scores | {"DEX": dex}))
    (attack,) = table.tactics().choose(table.state, table["Ann"], GivenDice())
    assert attack.off_hand == off_hand


def aimed(turns, orc=None):
    table = duel(hero(armour=4), orc or monster(hp=90, armour=ArmourEntry(name="Hide", points=8)))
    for _ in range(turns):
        table.do(AIM)
        table.do(EndTurn(), PASS)
    return table


def test_after_two_turns_of_aim_a_pass_kills_outright():
    table = aimed(2)
    table.do(SHOT, 9, HOLDS)
    assert (table["Orc"].sheet.hp, table.verdict) == (0, "Victory for Party")
    assert "kills Orc outright" in table.said


def test_a_failed_aimed_shot_still_rolls_normal_damage_and_uses_up_the_aim():
    table = aimed(2, monster())
    table.do(SHOT, 10, 6, HOLDS)
    assert (table["Orc"].sheet.hp, table["Ann"].status.aim) == (14, None)


def test_one_turn_of_aim_is_not_enough():
    table = aimed(1)
    table.do(SHOT, FAIL, HOLDS)
    assert (table["Orc"].sheet.hp, table["Ann"].status.aim) == (90, None)


@pytest.mark.parametrize(
    ("action", "faces", "kept"),
    [
        (Hurt(1, "1"), (), False),
        (Hurt(1, "0"), (), True),
        (Move(who=1, spot=2), (), False),
        (Attempt(who=1, terms=Adjustments("WIS")), (PASS,), False),
        (Attempt(who=1, terms=Adjustments("WIS"), uses_action=False), (PASS,), True),
    ],
)
def test_damage_or_doing_anything_else_spoils_the_aim(action, faces, kept):
    table = aimed(2)
    table.do(action, *faces)
    assert (table["Ann"].status.aim is not None) == kept


def test_aiming_takes_a_whole_turn_and_a_ranged_weapon():
    table = duel(gap=1)
    with pytest.raises(RuleError, match="ranged weapon"):
        table.do(replace(AIM, weapon=WRENCH))
    table.do(replace(AIM, end_turn=False))
    with pytest.raises(RuleError, match="no Move left"):
        table.do(Move(who=1, spot=3))
    table.undo()
    table.do(Move(who=1, spot=3))
    with pytest.raises(RuleError, match="whole turn"):
        table.do(AIM)


def test_a_forecast_finishes_an_aim():
    for turns, kind in ((1, TakeAim), (2, Attack)):
        table = aimed(turns)
        (action,) = table.tactics().choose(table.state, table["Ann"], GivenDice())
        assert (type(action), action.weapon) == (kind, PISTOL)


def test_a_grenade_has_one_test_and_one_damage_roll_and_characters_in_it_defend():
    thrower = with_new_gear(hero(), find(CONTENT.gear, "Frag grenade"))
    sides = party(sheet=thrower), party("Bob"), foes(), foes("Ogre", monster(3))
    table = fight(*sides, rolls=(PASS, PASS), gap=1)
    table.do(Move(who=2, spot=table["Orc"].status.spot))
    table.do(ability(table, "Frag grenade", 3), 8, FAIL, 3, 4)
    assert [table[name].sheet.hp for name in ("Ann", "Bob", "Orc", "Ogre")] == [14, 7, 13, 20]
    assert table["Ann"].sheet.gear == ()
