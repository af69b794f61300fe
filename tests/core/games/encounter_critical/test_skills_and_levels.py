import re

import pytest

from rolecall.dice.sources import GivenDice, RandomDice
from rolecall.errors import RuleError
from rolecall.gamekit.house_rules import pack_update_changes, updated_sheet
from rolecall.games.encounter_critical import creation, downtime, levels, spells
from rolecall.games.encounter_critical.content import SCORES, Chart, ChartRow
from rolecall.games.encounter_critical.figures import skills
from rolecall.games.encounter_critical.skill_groups import grouped_skills, main_skills, skills_matching
from rolecall.packs.entries import find
from rolecall.packs.updates import EntryUpdater
from rolecall.structs import replace
from tests.core.games.encounter_critical.helpers import GAME, PACK, RULES, hero, scores, thug, value

REAL_SHEET = {
    "ADA": "Appease 56, Camping 63, Consume Alien Food 10, Monster Friend 55, Survival 42",
    "DEX": "Missile Attack 73, Sneak 51, Sneak Attack 62, Steal 35",
    "ESP": "Command Energy 38, Command Matter 40, Psi Resist 33, Psychic Implant 23, Read Minds 28, "
    "See the Future 39",
    "INT": "Alchemist 63, Argue 58, Clue 23, Experience Bonus 4, Scholarship 51",
    "LEA": "Command 45, Crowd Manipulate 20, Interaction 9, Restore Courage 26, Seduce 13",
    "LUC": "Enrich 24, Happenstance 28, Mistaken Identity 16, Saving Throw 36",
    "MAG": "Conjure 30, Ensorcel 97, Invisibility 79, Magical Attack 76",
    "ROB": "Guard 75, Labor 100, Logic 86, Machine Friend 47, Unpleasant Order 84",
    "STR": "Great Feat 13, Lesser Feat 83, Melee Attack 68",
    "Other": "Blind 0, Explore 0, Fake 0, Favor 0, Illicit 0, Meld 0, Murder 0, Provide 0, Tame 0",
}


def warlock():
    sheet = hero(("Klengon",), ("Warlock",), (12, 15, 15, 13, 8, 13, 19, 17, 10))
    return creation.set_forms(sheet, [find(PACK.forms, "Cave")])


@pytest.mark.parametrize("group", REAL_SHEET)
def test_the_real_warlock_comes_within_five_points_under_each_score(group):
    real = {name: int(chance) for name, chance in re.findall(r"(\w[\w ]+) (\d+)", REAL_SHEET[group])}
    assert grouped_skills(warlock())[group] == list(real)
    assert {name: value(warlock(), name) for name in real} == pytest.approx(real, abs=5 * (group in SCORES))


def test_the_real_warlock_has_its_hp_damage_and_one_spell():
    sheet = warlock()
    assert scores(sheet) == [13, 15, 14, 11, 9, 13, 18, 16, 14]
    assert [value(sheet, name) for name in ("HP", "Melee Damage", "Missile Damage")] == [8, 3, 4]
    assert (len(skills(sheet)), spells.spells_due(sheet)) == (50, 1)
    assert [(each.entry.name, each.entry.damage) for each in GAME.combat(RULES).abilities_of(sheet)] == [
        ("Magical Attack", "d4")
    ]


def test_some_class_gives_each_skill_that_no_score_does():
    given = {bonus.skill for each in PACK.classes for bonus in each.skills}
    assert given >= set(grouped_skills(warlock())["Other"])


def test_skills_are_found_by_any_part_of_any_name():
    assert skills_matching(warlock(), PACK, "ranged") == ["Missile Attack"]
    assert skills_matching(warlock(), PACK, "lo") == ["Logic", "Explore"]
    assert main_skills(warlock().with_override("Clue", 9))[5:] == [
        "Alchemist",
        "Clue",
        "Conjure",
        "Ensorcel",
        "Invisibility",
        "Magical Attack",
    ]


def test_only_a_warlock_learns_spells_and_one_a_level():
    bolt, nap = find(PACK.abilities, "Purple Bolt"), find(PACK.abilities, "Sudden Nap")
    with pytest.raises(RuleError, match="No class"):
        spells.learn(hero(), bolt)
    sheet = spells.learn(warlock(), bolt)
    with pytest.raises(RuleError, match="another level"):
        spells.learn(sheet, nap)
    sheet = levels.starting_at(sheet, 2)
    with pytest.raises(RuleError, match="already"):
        spells.learn(sheet, bolt)
    assert bolt not in spells.learnable(sheet, PACK)
    assert [each.name for each in spells.learn(sheet, nap).abilities] == ["Purple Bolt", "Sudden Nap"]


def test_a_classs_bonuses_vary_by_level_and_a_pioneers_counts_for_initiative():
    at = [levels.starting_at(hero(classes=("Pioneer",)), level) for level in (1, 2, 3, 4, 5)]
    assert [value(each, "Explore") for each in at] == [35, 41, 46, 50, 54]
    assert [value(each, "Missile Damage") for each in at] == [3, 3, 4, 4, 4]
    assert [value(each, "Initiative") for each in at] == [3, 3, 4, 4, 4]


def test_a_level_up_shows_the_skills_that_it_raised_and_a_spell_to_learn():
    sheet = spells.random_spells(warlock(), PACK, GivenDice((1,)))
    sheet = replace(sheet, classes=(replace(sheet.classes[0], xp=1200, deed=True),))
    verdict = downtime.level_up(sheet, "Warlock", GivenDice((5,)))[1].verdict
    assert verdict.startswith(
        "Maximum HP 8 → 13. Alchemist 63% → 66%, Conjure 30% → 36%, Ensorcel 97% → 101%"
    )
    assert verdict.endswith("1 spell to learn.")
    assert verdict.count("→") == 6


@pytest.mark.parametrize("seed", range(12))
def test_a_character_can_start_above_level_one(seed):
    sheet = GAME.generate(RULES, RandomDice(seed), level=4)
    assert {(each.level, len(each.hp_rolls), each.xp == each.entry.xp[2]) for each in sheet.classes} == {
        (4, 3, True)
    }
    assert len(sheet.abilities) == 4 * any(each.name == "Warlock" for each in sheet.classes)


@pytest.mark.parametrize("level", [0, 100])
def test_a_starting_level_has_bounds(level):
    with pytest.raises(RuleError, match="from 1 to 99"):
        levels.starting_at(hero(), level)


@pytest.mark.parametrize(("name", "initiative"), [("Doxy", 8), ("Pioneer", 8), ("Warrior", 5)])
def test_initiative_follows_missile_damage_set_by_hand_less_a_warriors_bonus(name, initiative):
    sheet = hero(classes=(name,)).with_override("Missile Damage", 8)
    assert value(sheet, "Initiative") == initiative
    assert value(sheet.with_override("Initiative", 1), "Initiative") == 1
    assert value(thug(Missile_Damage=2), "Initiative") == 2


def test_the_deeds_are_the_games_own():
    assert "crime that is new" in find(PACK.classes, "Criminal").deed
    assert "fighting blind" in find(PACK.classes, "Psi Witch").deed


def test_a_sheet_made_on_earlier_charts_keeps_its_figures_until_it_takes_the_update():
    earlier = Chart(name="STR", columns=("Lesser Feat",), rows=(ChartRow(1, 25, (48,)),))
    old = replace(warlock(), charts=tuple(earlier if each.name == "STR" else each for each in PACK.charts))
    assert value(GAME.tidy(old), "Lesser Feat") == 54
    assert "Lesser Feat: 54% → 81%" in pack_update_changes(GAME, old, EntryUpdater(PACK))
    assert updated_sheet(GAME, old, EntryUpdater(PACK)) == warlock()


def test_a_draft_keeps_only_as_many_spells_as_its_class_can_learn():
    chosen = spells.class_spells(warlock(), PACK)
    assert [each.entry for each in spells.with_spells(warlock(), chosen).abilities] == chosen[:1]
    assert spells.with_spells(hero(), chosen).abilities == ()
