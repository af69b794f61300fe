import pytest

from rolecall.fight.actions import EndTurn
from rolecall.gamekit.abilities import Ability, AbilityEntry
from rolecall.gamekit.actions import Afflict, Hurt, UseAbility
from rolecall.games.encounter_critical.combat.actions import RollRound
from rolecall.games.encounter_critical.sheet import Gear
from rolecall.packs.entries import find
from rolecall.structs import replace
from tests.core.games.encounter_critical.helpers import PACK, Fight, thug

BOMB, OIL = find(PACK.abilities, "Cherry Bomb"), find(PACK.abilities, "Snake Oil")


def carrying(**counts):
    gear = (Gear(find(PACK.items, name.replace("_", " ")), count=count) for name, count in counts.items())
    return replace(thug(Missile_Attack=60), gear=tuple(gear))


@pytest.mark.parametrize(("faces", "hp"), [((60, 3, 4, 30, 31, 50), [20, 17, 13]), ((61, 50), [20, 20, 20])])
def test_a_bomb_is_one_check_and_one_damage_roll_and_each_target_saves(faces, hp):
    fight = Fight(carrying(Cherry_Bomb=2), thug(), thug()).do(UseAbility(1, BOMB, (2, 3)), *faces)
    assert (fight.hp, fight[1].sheet.gear[0].count, fight.turn) == (hp, 1, (1, 2))


def test_the_last_dose_heals_and_is_gone_and_other_gear_stays():
    fight = Fight(carrying(Snake_Oil=1, Cherry_Bomb=0), thug()).do(Hurt(1, "9", protected=False))
    fight.do(UseAbility(1, OIL, (1,)), 4, 50)
    assert (fight.hp, [each.name for each in fight[1].sheet.gear]) == ([16, 20], ["Cherry Bomb"])


def test_a_free_piercing_ability_allows_no_save_and_keeps_the_turn():
    glare = AbilityEntry(name="Glare", damage="4", piercing=True, free=True, condition="Dazzled")
    fight = Fight(replace(thug(), abilities=(Ability(glare),)), thug()).do(UseAbility(1, glare, (2,)))
    assert (fight.hp, fight.turn, fight.chips(2)) == ([20, 16], (1, 1), ["Dazzled −20% for 1 turn"])


def test_a_named_condition_moves_every_chance_until_it_ends():
    fight = Fight().do(Afflict(2, "Greased", 1, modifier=-20)).do(EndTurn())
    fight.do(RollRound(2, 1, "Sword"), 41, 11)
    assert (fight.hp, fight[2].sheet.conditions) == ([20, 20], ())
    assert fight.do(EndTurn()).do(RollRound(2, 1, "Sword"), 41, 5, 50, 50).hp == [15, 20]


def test_the_stunned_cannot_attack():
    assert Fight().do(Afflict(1, "Stunned")).why_not(RollRound(1, 2)) == "Ann is Stunned, and can't act."
