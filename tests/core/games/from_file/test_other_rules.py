"""24XX, and what the format can say that none of the shipped games needs."""

import pytest

from rolecall.dice.sources import RandomDice
from rolecall.gamekit import sheet_abilities
from rolecall.games.from_file.combat.state import RollTest
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from tests.core.games.from_file.helpers import Fight, small, typed
from tests.games import GAMES

JOBS = GAMES["24xx"]
GRIM = """
[scores]
Agility = { signed = true }
[gauges]
HP = 10
[tallies]
Stress = 0
[lists]
Gear = {}
[entries.Gear]
Knife = { damage = "d4" }
[options]
Push = false
[tests.dodge]
roll = "d20 + Agility"
at_least = 12
[tests.nerve]
roll = "count((2 + Push)d6 >= 5)"
at_least = 1
after = ["if Push: Stress += 2", "if not passes: HP -= 1"]
[fight]
armour = "if(character, d2, 0)"
[fight.attack]
roll = "d20"
at_least = 12
defence = "dodge"
damage = "weapon damage * if(foe and natural = 1, 2, 1)"
after = "if character and natural = 1: lose weapon"
"""


def grim():
    return Fight(small(GRIM), {"Ann": "HP 10, Agility +1\nGear: Knife"}, {"Rat": "HP 3, bite d6"})


@pytest.mark.parametrize(("faces", "hp"), [((11,), 10), ((10, 4, 1), 7), ((1, 4, 1), 3)])
def test_a_character_rolls_defence_and_its_natural_result_reaches_the_damage(faces, hp):
    table = grim()
    table.attack("Rat", 2)
    table.attack("Ann", *faces)
    assert table.figures("Ann", "HP") == [hp]


def test_a_fumble_can_lose_the_weapon():
    table = grim()
    table.attack("Rat", 1)
    assert table["Ann"].sheet.gear == ()


@pytest.mark.parametrize(("push", "faces", "after"), [(False, (4, 2), [9, 0]), (True, (1, 2, 5), [10, 2])])
def test_a_pool_counts_successes_and_changes_follow_it(push, faces, after):
    table = grim()
    table.do(RollTest(1, "nerve", {"push": push}), *faces)
    assert table.figures("Ann", "HP", "Stress") == after


@pytest.mark.parametrize(
    ("skill", "chosen", "dice"),
    [
        ("Hacking", {}, "d10"),
        ("Juggling", {}, "d6"),
        ("Hacking", {"hindered": True}, "d4"),
        ("Hacking", {"helped by luck": True, "ally": "Ally's d8"}, "max(d10, d6, d8)"),
    ],
)
def test_24xx_rolls_the_skills_die_with_any_help(skill, chosen, dice):
    assert JOBS.book.ready_test(typed("24xx", "Skills: Hacking d10"), f"{skill} roll", chosen).dice == dice


def test_a_random_24xx_character_has_the_steps_of_their_speciality_and_origin():
    for seed in range(60):
        sheet = JOBS.generate(Rules(JOBS.shipped), RandomDice(seed))
        origin = next(each.name for each in sheet.choices if each.entry.listed_in == "Origin")
        steps = [each.rank for each in sheet.picks if each.entry.listed_in == "Skills"]
        expected = {"Human": (5, 0), "Android": (3, 0), "Alien": (2, 2)}[origin]
        assert (sum(steps), len(sheet.picks) - len(steps), sheet.tallies["Credits"]) == (*expected, 2)


def test_a_job_brings_a_skill_step_and_up_to_six_credits():
    before = typed("24xx", "Credits: 2", "Skills: Hacking d8")
    after = JOBS.levels.at_random(JOBS.combat(Rules(JOBS.shipped)), before, RandomDice(3))
    assert sum(each.rank for each in after.picks) == 2
    assert 3 <= after.tallies["Credits"] <= 8


def test_a_figure_explains_itself_by_what_is_worn():
    sheet = typed("knave", "HP 3", "Gear: Chain, Shield")
    figure = GAMES["knave"].layout.numbers["character"]["Armor"].figure(sheet)
    assert [(each.label, each.amount) for each in figure.parts] == [("base", 11), ("Chain", 3), ("Shield", 1)]


def test_an_edited_items_ability_follows_the_count_of_the_item():
    game = GAMES["cairn"]
    combat, sheet = game.combat(Rules(game.shipped)), typed("cairn", "HP 3", "Gear: Wound salve")
    entry = sheet_abilities.for_editing(combat, sheet, combat.abilities_of(sheet)[0])
    sheet = sheet_abilities.with_ability(sheet, replace(entry, healing="d8"), entry.name)
    stocks = ((), (replace(sheet.gear[0], count=3),))
    found = [combat.abilities_of(replace(sheet, gear=each))[0] for each in stocks]
    assert [(each.entry.healing, each.left) for each in found] == [("d8", 0), ("d8", 3)]
