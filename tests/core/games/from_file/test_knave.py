import pytest

from rolecall.errors import RuleError
from rolecall.games.from_file.building import StepAnswer
from rolecall.games.from_file.content import PickEntry
from rolecall.packs.rules import Rules
from tests.core.fight.scripted import scripted
from tests.core.games.from_file.helpers import Fight, typed
from tests.games import GAMES

KNAVE = GAMES["knave"]
RULES = Rules(KNAVE.shipped)
ANN = "HP 6, STR +2, DEX +1, CON +1, INT +1, WIS +4, CHA +1, Level 1\nGear: Sword, Bow, Gambeson"
TROLL = "HD 5, AC 13, Morale 12, claw d6"
PARTY_FIRST, FOES_FIRST = 4, 3


def against_troll(first=PARTY_FIRST):
    return Fight("knave", {"Ann": ANN}, {"Troll": TROLL}, first)


def test_a_d6_decides_the_order_afresh_each_round():
    table = against_troll(FOES_FIRST)
    assert table.order == ["Troll", "Ann"]
    table.attack("Ann", 2)
    table.attack("Troll", 2, PARTY_FIRST)
    assert table.order == ["Ann", "Troll"]


@pytest.mark.parametrize(
    ("weapon", "faces", "hp"),
    [("Sword", (11,), 20), ("Sword", (12, 5), 15), ("Bow", (9,), 20), ("Bow", (10, 3), 17)],
)
def test_an_attack_adds_str_or_wis_and_must_exceed_the_defence(weapon, faces, hp):
    table = against_troll()
    table.attack("Troll", *faces, weapon=weapon)
    assert table.figures("Troll", "HP") == [hp]


def test_nobody_in_melee_can_shoot():
    with pytest.raises(RuleError, match="in melee"):
        against_troll().attack("Troll", weapon="Bow", in_melee=True)


def test_a_natural_twenty_adds_a_die_and_wears_the_armour():
    table = against_troll(FOES_FIRST)
    table.attack("Ann", 20, 1, 2)
    assert table.figures("Ann", "HP") == [3]
    assert [each.wear for each in table["Ann"].sheet.gear] == [0, 0, 1]


def test_a_natural_one_wears_the_weapon_and_a_destroyed_one_is_no_attack():
    table = Fight("knave", {"Ann": "HP 6\nGear: Sword (quality 1 of 3)"}, {"Troll": TROLL}, PARTY_FIRST)
    table.attack("Troll", 1)
    assert KNAVE.summary(table["Ann"].sheet)["attacks"] == []


@pytest.mark.parametrize(("damage", "is_dead"), [(6, False), (7, True)])
def test_zero_hp_is_unconscious_and_below_it_dead(damage, is_dead):
    table = Fight("knave", {"Ann": ANN}, {"Troll": "HD 5, AC 13, club d8"}, FOES_FIRST)
    table.attack("Ann", 8, damage)
    assert (table.is_up("Ann"), KNAVE.layout.is_dead(table["Ann"].sheet)) == (False, is_dead)


@pytest.mark.parametrize(("faces", "flees"), [((4, 3), False), ((4, 4), True)])
def test_a_lone_monster_at_half_hp_flees_on_2d6_over_its_morale(faces, flees):
    table = Fight("knave", {"Ann": ANN}, {"Imp": "HD 2, AC 10, Morale 7, bite d4"}, PARTY_FIRST)
    table.attack("Imp", 15, 4, *faces)
    assert table["Imp"].left == flees


def test_a_monster_adds_its_hd_to_saves_and_to_attacks_unless_it_has_a_bonus():
    ann, combat = typed("knave", ANN), KNAVE.combat(RULES)
    troll, mimic = typed("knave", TROLL), typed("knave", "HD 5, AC 13, bite (d6, +2)")
    chances = [combat.blow(each, ann, KNAVE.book.attacks(each)[0], {}).chance for each in (troll, mimic)]
    assert [*chances, KNAVE.book.ready_test(troll, "WIS").chance] == pytest.approx([0.65, 0.5, 0.5])


def test_advantage_and_an_opponents_defence_change_a_save():
    chosen = {"dice": "Advantage", "against": 12}
    assert KNAVE.book.ready_test(typed("knave", ANN), "STR", chosen).chance == pytest.approx(0.75)


def levelled(sheet, raised, *faces):
    answers = [StepAnswer().taking(PickEntry(name=each) for each in raised), StepAnswer()]
    return scripted(lambda dice: KNAVE.levels.gain(KNAVE.combat(RULES), sheet, answers, dice), faces)[0]


@pytest.mark.parametrize(("faces", "hp"), [((5, 6), 11), ((2, 3), 7)])
def test_a_level_rolls_hp_afresh_and_raises_three_bonuses_and_can_be_taken_back(faces, hp):
    before = typed("knave", ANN, "XP: 1000")
    after = levelled(before, ("STR", "DEX", "WIS"), *faces)
    made = KNAVE.summary(after)["figures"]
    assert [made[each] for each in ("Level", "HP", "STR", "DEX", "CON", "WIS")] == [2, hp, 3, 2, 1, 5]
    assert KNAVE.levels.ways_back(after) == {"Level 2": before}


@pytest.mark.parametrize(
    ("xp", "raised", "reason"),
    [(999, ("STR", "DEX", "WIS"), "999 of 1,000"), (1000, ("STR", "STR", "WIS"), "Still needed")],
)
def test_a_level_needs_its_xp_and_three_different_bonuses(xp, raised, reason):
    with pytest.raises(RuleError, match=reason):
        levelled(typed("knave", ANN, f"XP: {xp}"), raised)


def test_a_meal_and_a_night_heal_d8_plus_con():
    sheet = typed("knave", "HP 1/9, CON +2")
    rested = scripted(lambda dice: KNAVE.party.take_rest("Meal and a night", "Ann", sheet, RULES, dice), [3])[
        0
    ]
    assert KNAVE.health(rested).now == 6
