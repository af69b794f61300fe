import pytest

from rolecall.dice.sources import RandomDice
from rolecall.errors import RuleError
from rolecall.fight.actions import EndTurn, Join
from rolecall.gamekit.actions import Afflict, Hurt
from rolecall.games.west_sector import creation, force, levels
from rolecall.games.west_sector.combat.actions import (
    Aid,
)
from rolecall.games.west_sector.proficiency import handicap
from rolecall.games.west_sector.upgrades import FromFormat1
from rolecall.library import characters, milestones
from rolecall.model import Campaign, Character
from rolecall.packs.entries import find
from rolecall.packs.rules import Rules
from tests.core.fight.scripted import scripted
from tests.core.games.west_sector.helpers import (
    CONTENT,
    FAIL,
    GAME,
    PASS,
    adept,
    duel,
    effect,
    fight,
    foes,
    hero,
    monster,
    party,
)

MISSION, DAY = GAME.milestones


def test_a_sensitive_learns_a_form_at_even_levels_and_a_power_at_odd_ones():
    due = [[count for count, _ in force.lessons_due(adept(level=n), CONTENT)] for n in (1, 2, 3, 4, 5, 50)]
    assert due == [[0, 2], [1, 2], [1, 3], [2, 3], [2, 4], [5, 10]]
    assert [count for count, _ in force.lessons_due(hero(level=4), CONTENT)] == [0, 0]


def test_a_level_can_come_with_a_lesson_but_not_one_already_known():
    soresu = find(CONTENT.forms, "Soresu")
    sheet, result = levels.level_up(adept(xp=1), "add", "STR", RandomDice(1), [soresu])
    assert ([each.name for each in force.known_forms(sheet)], "Soresu" in result.verdict) == (
        ["Sii-Cho", "Soresu"],
        True,
    )
    with pytest.raises(RuleError, match="already know Soresu"):
        force.with_lessons(sheet, [soresu])


@pytest.mark.parametrize(("left", "after"), [(0, 4), (6, 8), (12, 20), (20, 20)])
def test_the_armour_die_rises_a_size_overnight_and_is_full_after_a_mission(left, after):
    hunter = hero("Bounty Hunter")
    worn = hunter.with_left("Armour systems", left)
    assert (DAY.passes(worn), MISSION.passes(worn)) == (hunter.with_left("Armour systems", after), hunter)


def test_the_force_die_rises_a_size_overnight_and_is_full_after_a_mission():
    spent = force.with_force_die(adept(level=3), 0)
    rested = (spent, DAY.passes(spent), MISSION.passes(spent), DAY.passes(adept(level=3)))
    assert [force.force_die(each) for each in rested] == [0, 4, 8, 8]


@pytest.mark.parametrize(("faces", "state"), [((3, 2), "active"), ((4,), "dead")])
def test_ending_a_mission_first_makes_a_third_falls_roll_which_kills_on_three_in_six(library, faces, state):
    home = Campaign(name="Home", games=(GAME.id,))
    sheets = {"Ann": hero(hp=0, falls=3), "Unrolled": hero(hp=0, gains=())}
    characters.add(
        library,
        home,
        [Character(id=n, campaign_id=home.id, name=n, sheets={GAME.id: s}) for n, s in sheets.items()],
    )
    assert "dies on 3 in 6" in dict(milestones.preview(library, home.id, GAME, MISSION))["Ann"][0]
    rolled = scripted(lambda dice: milestones.advance(library, home.id, GAME, MISSION, dice), faces)
    ann = characters.get(library, "Ann")
    assert ([name for name, _ in rolled], ann.state, ann.sheets[GAME.id].falls) == (["Ann"], state, 0)


def test_a_bounty_hunter_with_no_hp_who_rolls_six_has_ten():
    table = fight(party(), foes(), rolls=(PASS,))
    table.do(Join((party("Bob", hero("Bounty Hunter", hp=0, gains=())),)), 6, PASS)
    assert (table["Bob"].sheet.hp, table["Bob"].sheet.max_hp) == (10, 10)


def test_a_one_turn_dose_does_not_free_someone_who_is_stuck_until_a_test():
    table = duel(hero(effects=(effect("Stuck", 0, "STR", costs_action=True),)), rolls=(FAIL,))
    table.do(Afflict(1, "Stuck", 1))
    table.do(EndTurn())
    table.do(EndTurn(), FAIL)
    assert [(each.name, each.test) for each in table["Ann"].sheet.effects] == [("Stuck", "STR")]


def test_someone_whom_ongoing_damage_drops_still_makes_the_test():
    table = duel(hero(hp=1, effects=(effect("Ongoing Damage", 0, "CON"),)), rolls=(PASS, PASS))
    assert (table["Ann"].sheet.out_of_action, table["Ann"].sheet.effects) == (True, ())


def test_an_ally_with_no_attributes_gives_first_aid_on_the_gms_word():
    table = fight(party(), party("Droid", monster()), foes(), rolls=(FAIL,))
    table.do(Hurt(1, "99"))
    table.do(Aid(who=2, target=1), 1, 3)
    assert table["Ann"].sheet.hp == 3
    table.override(aid="fail")
    assert table["Ann"].sheet.out_of_action


def test_a_foe_gains_a_d8_with_each_level_and_loses_it_with_that_level():
    grown, _ = scripted(lambda dice: levels.with_hit_dice(monster(2), 4, dice), (8, 3))
    assert (grown.level, grown.hp, grown.max_hp) == (4, 31, 31)
    assert (levels.with_level(grown, 3).max_hp, levels.with_level(grown, 2)) == (28, monster(2))


def test_starting_above_level_one_rolls_a_die_for_each_level():
    draft = creation.with_level(
        creation.WizardDraft(character_class=find(CONTENT.classes, "Bounty Hunter")), 3
    )
    sheet = creation.build(scripted(lambda dice: creation.roll_hp(draft, dice), (10, 1, 5)))
    assert (sheet.level, sheet.hp, sheet.max_hp) == (3, 20, 20)
    with pytest.raises(RuleError, match="from 1 to 50"):
        GAME.generate(Rules(CONTENT), RandomDice(0), 51)


@pytest.mark.parametrize("level", [1, 6, 50])
def test_generated_characters_can_use_their_weapons_and_know_all_that_they_may(level):
    sheets = [GAME.generate(Rules(CONTENT), RandomDice(seed), level) for seed in range(25)]
    assert {each.sensitive for each in sheets} == {True, False}
    for sheet in sheets:
        assert sheet.level == level <= sheet.hp - 4 <= level * sheet.hit_die
        assert not any(handicap(sheet, each.entry) for each in sheet.weapons)
        assert not any(due for due, _ in force.lessons_due(sheet, CONTENT))


@pytest.mark.parametrize(
    ("kind", "weapon", "untrained", "sensitive"),
    [
        ("Technician", "Blaster rifle 2", ["heavy pistol", "heavy rifle"], False),
        ("Soldier", "Lightsaber", [], True),
        ("Adept", "Blaster carbine", ["heavy pistol", "rifle", "heavy rifle"], True),
    ],
)
def test_an_older_sheet_can_wield_what_it_holds(kind, weapon, untrained, sensitive):
    sheet = {
        "scores": {"STR": 9},
        "character_class": {"name": kind},
        "weapons": [{"entry": {"name": weapon}}],
    }
    FromFormat1().sheet(sheet)
    assert (sheet["untrained"], sheet["sensitive"]) == (untrained, sensitive)


def test_a_draft_takes_only_as_many_lessons_as_its_level_allows():
    draft = creation.WizardDraft(character_class=find(CONTENT.classes, "Adept"))
    for power in CONTENT.powers[:2]:
        draft = creation.with_lesson(draft, power)
    assert draft.lessons == CONTENT.powers[:2]
    with pytest.raises(RuleError, match="allows no more forms"):
        creation.with_lesson(draft, CONTENT.forms[0])
