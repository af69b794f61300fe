import pytest

from rolecall.dice.sources import GivenDice, RandomDice
from rolecall.errors import RuleError
from rolecall.games.west_sector import creation, levels
from rolecall.games.west_sector.checks import Adjustments, own_check, roll_check
from rolecall.games.west_sector.combat import harm
from rolecall.games.west_sector.combat.state import Scene
from rolecall.games.west_sector.sheet import HP, Gear, attack_attribute, damage_dice, figure, gain, with_hp
from rolecall.games.west_sector.sheet_edits import with_override
from rolecall.packs.entries import find
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from tests.core.fight.scripted import ScriptedFight, scripted
from tests.core.games.west_sector.helpers import (
    CONTENT,
    GAME,
    WRENCH,
    effect,
    foes,
    hero,
    monster,
    outside,
    party,
)


def verdict(check, *faces):
    return scripted(lambda dice: roll_check(check, dice), faces).verdict


def test_attributes_are_3d6_in_order_and_two_may_be_swapped():
    draft = creation.random_draft(CONTENT, GivenDice([*(n for n in range(1, 7) for _ in "..."), *[1] * 8]))
    assert draft.scores == {"STR": 3, "DEX": 6, "CON": 9, "INT": 12, "WIS": 15, "CHA": 18}
    swapped = creation.build(replace(draft, swap=("STR", "CHA")))
    assert swapped.scores == draft.scores | {"STR": 18, "CHA": 3}


@pytest.mark.parametrize(
    ("kind", "die", "armed", "unarmed", "twice"),
    [
        ("Bounty Hunter", 10, "d8", "d6", ("STR", "DEX")),
        ("Soldier", 10, "d8", "d6", ("STR", "CON")),
        ("Adept", 8, "d6", "d4", ("STR", "WIS")),
        ("Scoundrel", 6, "d6", "d4", ("DEX", "CHA")),
        ("Technician", 4, "d4", "1", ("INT", "WIS")),
    ],
)
def test_a_class_sets_hit_points_and_damage(kind, die, armed, unarmed, twice):
    chosen = find(CONTENT.classes, kind)
    draft = creation.WizardDraft(character_class=chosen, kit=(find(CONTENT.weapons, WRENCH),))
    sheet = creation.build(creation.roll_hp(draft, GivenDice([die])))
    assert (sheet.hp, sheet.max_hp, sheet.hit_die, chosen.rolls_twice) == (die + 4, die + 4, die, twice)
    assert (damage_dice(sheet, sheet.weapons[0]), damage_dice(sheet, None)) == (armed, unarmed)
    assert chosen.stand_in == (kind != "Bounty Hunter")


def test_generated_characters_are_legal():
    for seed in range(60):
        sheet = GAME.generate(Rules(CONTENT), RandomDice(seed))
        assert [3 <= score <= 18 for score in sheet.scores.values()] == [True] * 6
        assert 5 <= sheet.hp == sheet.max_hp <= sheet.hit_die + 4
        assert (sheet.level, [each.ammo for each in sheet.weapons], GAME.tidy(sheet)) == (1, [8, 0], sheet)


def test_each_copy_of_a_foe_rolls_a_d8_per_hit_die():
    orcs = foes(sheet=monster(2, hp=None), count=2)
    table = ScriptedFight(GAME.id, Scene(), party(), orcs, faces=(8, 8, 1, 2), begin=False)
    assert [(each.sheet.hp, each.sheet.max_hp) for each in table.state.lineup()[1:]] == [(16, 16), (3, 3)]


def test_a_foes_damage_follows_its_hit_dice_and_the_bestiary_covers_them_all():
    by_hd = [damage_dice(monster(hd), None) for hd in range(1, 12)]
    assert " ".join(by_hd) == "d4 d6 2d4 d10 d12 d6+d8 2d8 3d6 2d10 d10+d12 d10+d12"
    assert {sheet.level for _, sheet in GAME.bestiary(Rules(CONTENT))} == set(range(1, 11))


def test_hp_stays_within_the_maximum_even_one_set_by_hand():
    assert [with_hp(hero(), hp).hp for hp in (-3, 99)] == [0, 14]
    assert [with_override(hero(hp=hp), HP, most).hp for hp, most in ((9, 6), (9, 20), (14, 20))] == [6, 9, 20]


@pytest.mark.parametrize(
    ("method", "faces", "most"), [("add", [6], 20), ("reroll", [5, 5, 5], 19), ("reroll", [3, 3, 3], 14)]
)
def test_a_level_raises_the_maximum_by_the_campaigns_method(method, faces, most):
    sheet, _ = scripted(lambda d: levels.level_up(hero(level=2, xp=2), method, "STR", d), faces + [1] * 7)
    assert (sheet.level, sheet.hp, sheet.max_hp) == (3, most, most)


def test_a_level_takes_all_experience_and_raises_each_attribute_that_is_rolled_over():
    with pytest.raises(RuleError, match="takes 2 experience"):
        levels.level_up(hero(level=2, xp=1), "add", "STR", GivenDice())
    faces = [1, 20, 20, 10, 11, 1, 1, 1]  # HP, STR twice, DEX, CON and the rest
    sheet, _ = scripted(lambda dice: levels.level_up(hero(level=2, xp=3), "add", "STR", dice), faces)
    assert (sheet.xp, [figure(sheet, code).value for code in sheet.scores]) == (0, [11, 10, 11, 10, 10, 10])


@pytest.mark.parametrize(
    ("name", "damage", "reach"),
    [
        ("Blaster pistol", "d8", "Nearby"),
        ("Heavy blaster pistol", "d8+1", "Faraway"),
        ("Blaster rifle", "d8", "Faraway"),
        ("Blaster carbine", "d8", "Nearby"),
        ("Heavy blaster rifle", "d8+1", "Faraway"),
    ],
)
def test_a_ranged_weapon_uses_dex_and_deals_the_armed_die_and_its_bonus_or_its_own_dice(name, damage, reach):
    sheet = hero(carries=[name], STR=18)
    (weapon,) = sheet.weapons
    assert (damage_dice(sheet, weapon), weapon.entry.reach) == (damage, reach)
    assert attack_attribute(sheet, weapon) == "DEX"
    assert damage_dice(sheet, replace(weapon, entry=replace(weapon.entry, damage="2d6", bonus=0))) == "2d6"


def test_melee_uses_dex_only_where_the_weapon_or_gear_allows_it_and_it_is_higher():
    weave = (Gear(find(CONTENT.gear, "Reflex weave")),)
    sheets = (
        hero(DEX=15),
        hero(DEX=15, gear=weave),
        hero(DEX=15, carries=["Lightsaber"]),
        hero(DEX=5, carries=["Lightsaber"]),
    )
    assert [attack_attribute(each, each.weapons[0]) for each in sheets] == ["STR", "DEX", "DEX", "STR"]


def test_a_test_succeeds_strictly_under_the_attribute_with_modifiers_added_to_the_die():
    assert [verdict(own_check(hero(STR=12), "STR"), face) for face in (12, 11)] == ["Failure", "Success"]
    assert verdict(own_check(hero(STR=12), "STR", Adjustments(modifier=1)), 11) == "Failure"


def test_advantage_keeps_the_lower_die_and_disadvantage_the_higher():
    checks = [own_check(hero(), "WIS", Adjustments(edge=edge)) for edge in ("advantage", "disadvantage")]
    assert [verdict(check, 15, 5) for check in checks] == ["Success", "Failure"]
    assert [check.odds()["pass"] for check in checks] == pytest.approx([1 - 0.55**2, 0.45**2])


def test_edges_do_not_stack_and_one_advantage_cancels_any_number_of_disadvantages():
    wreck = hero(dazed=True, effects=(effect("Weakened"), effect("Stunned")))
    assert verdict(own_check(wreck, "CHA"), 5, 6) == "Success"
    assert verdict(own_check(wreck, "CHA", Adjustments(edge="advantage")), 5) == "Success"


def test_cracked_bones_hinder_only_the_bodys_tests():
    sheet = hero(cracked_bones=True)
    assert [code for code in sheet.scores if own_check(sheet, code).edge] == ["STR", "DEX", "CON"]


def test_a_stronger_opponent_adds_the_difference_and_a_weaker_one_gives_nothing():
    assert [own_check(hero(level=3), "CHA", against_hd=hd).modifier for hd in (1, 3, 7)] == [0, 0, 4]


def test_disfigurement_takes_no_more_than_there_is_so_a_later_gain_counts():
    scarred = outside(harm.recover, hero(CHA=3, hp=0, falls=1), 4, 4, 1)
    assert [figure(each, "CHA").value for each in (scarred, gain(scarred, "Level 2", "CHA", 1))] == [1, 2]


def test_a_level_says_which_rolls_beat_their_score():
    faces = [1, 1, 1, 10, 11, 1, 1, 1]  # HP, STR twice, DEX, CON and the rest
    _, result = scripted(lambda dice: levels.level_up(hero(xp=1), "add", "STR", dice), faces)
    assert [each.label for each in result.rolls[2:4]] == [
        "DEX: not over 10",
        "CON: over 10, so it rises to 11",
    ]


def test_advantage_is_said_to_cancel_only_against_disadvantage():
    helped = own_check(hero(), "DEX").helped("cover")
    assert helped.edge_words == "Advantage (cover)"
    assert helped.hindered("dark").edge_words == "Advantage (cover) and Disadvantage (dark) cancel"
