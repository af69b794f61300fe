import pytest

from rolecall.dice.sources import RandomDice
from rolecall.errors import RuleError
from rolecall.fight.actions import EndTurn
from rolecall.fight.short_log import paragraphs
from rolecall.games.from_file.combat.state import ApplyOwed, Flee, RollTest, TakeAction
from rolecall.packs.rules import Rules
from tests.core.fight.scripted import scripted
from tests.core.games.from_file.helpers import Fight, typed
from tests.games import GAMES

CAIRN = GAMES["cairn"]
RULES = Rules(CAIRN.shipped)
ANN = "HP 4, Armor 1, STR 10, DEX 12, WIL 9, sword (d8)"
OGRE = "9 HP, 14 STR, 8 DEX, 8 WIL, club (d10)"
PASS, FAIL = 1, 20


def figures(*lines):
    return CAIRN.summary(typed("cairn", *lines))["figures"]


def test_those_who_pass_a_dex_save_act_before_the_foes_and_the_rest_after():
    assert Fight("cairn", {"Ann": ANN, "Bo": ANN}, {"Ogre": OGRE}, 13, 12).order == ["Bo", "Ogre", "Ann"]


def test_a_one_passes_and_a_twenty_fails_whatever_the_score():
    sheet = typed("cairn", "HP 1, STR 25, DEX 0")
    assert [CAIRN.book.ready_test(sheet, each).chance for each in ("STR", "DEX")] == pytest.approx(
        [0.95, 0.05]
    )


def test_armor_adds_up_to_three_and_only_one_suit_counts():
    assert figures("HP 3", "Gear: Plate, Shield, Helmet")["Armor"] == 3
    assert figures("HP 3", "Gear: Brigandine, Chain, Gambeson")["Armor"] == 2


def test_hp_is_zero_while_all_ten_slots_are_full():
    gear = "Gear: Plate, Bow, Halberd, Rope ×3"
    assert [figures("HP 5", f"Fatigue: {n}", gear)["HP"] for n in (0, 1)] == [5, 0]


def test_casting_adds_a_fatigue():
    table = Fight("cairn", {"Ann": "HP 4, STR 9\nGear: Book of Doors"}, {"Ogre": OGRE}, PASS)
    table.do(TakeAction(1, "Cast a spell"))
    assert table.figures("Ann", "Fatigue") == [1]


@pytest.mark.parametrize(("save", "is_up"), [(7, True), (8, False)])
def test_damage_past_hp_comes_off_str_and_the_save_is_against_what_is_left(save, is_up):
    table = Fight("cairn", {"Ann": ANN}, {"Ogre": OGRE}, FAIL)
    table.attack("Ann", 8, save)
    assert (table.figures("Ann", "HP", "STR"), table.is_up("Ann")) == ([0, 7], is_up)


def test_str_zero_is_death_with_no_save():
    table = Fight("cairn", {"Ann": "HP 1, STR 3, DEX 9"}, {"Ogre": OGRE}, FAIL)
    table.attack("Ann", 4)
    assert CAIRN.layout.is_dead(table["Ann"].sheet)


def test_exactly_zero_hp_notes_the_scar_of_that_damage_and_it_is_applied_afterwards():
    table = Fight("cairn", {"Ann": ANN}, {"Ogre": OGRE}, FAIL)
    table.attack("Ann", 5)
    assert [each.name for each in table["Ann"].sheet.owed] == ["A broken bone"]
    assert CAIRN.most_health(table["Ann"].sheet).value == 4
    table.do(ApplyOwed(1), 5, 4)
    assert (CAIRN.most_health(table["Ann"].sheet).value, table["Ann"].sheet.owed) == (9, ())


def test_of_two_attackers_only_the_highest_die_lands():
    table = Fight("cairn", {"Ann": ANN, "Bo": ANN}, {"Ogre": OGRE}, PASS, PASS)
    table.attack("Ogre", 6)
    assert table.figures("Ogre", "HP") == [9]
    table.attack("Ogre", 3)
    assert table.figures("Ogre", "HP") == [3]


def test_a_waiting_blow_lands_when_the_friend_does_something_else():
    table = Fight("cairn", {"Ann": ANN, "Bo": ANN}, {"Ogre": OGRE}, PASS, PASS)
    table.attack("Ogre", 6)
    table.do(EndTurn())
    assert table.figures("Ogre", "HP") == [3]


def test_two_weapons_keep_the_higher_die():
    table = Fight("cairn", {"Ann": "HP 9, DEX 9"}, {"Cat": "3 HP, 9 STR, claws (d6+d6)"}, FAIL)
    table.attack("Ann", 2, 5)
    assert table.figures("Ann", "HP") == [4]


@pytest.mark.parametrize(
    ("attacker", "target", "options", "dice"),
    [
        (ANN, OGRE, {"impaired": True}, "d4"),
        (ANN, OGRE, {"enhanced": True}, "d12"),
        (ANN, f"{OGRE}, detachment", {}, "d4"),
        ("HP 3, bomb (d6, blast)", f"{OGRE}, detachment", {}, "d6"),
        (f"{OGRE}, detachment", ANN, {}, "d12"),
        (f"{OGRE}, detachment", f"{OGRE}, detachment", {}, "d10"),
    ],
)
def test_impaired_enhanced_and_detachments_set_the_die(attacker, target, options, dice):
    sheet = typed("cairn", attacker)
    blow = CAIRN.combat(RULES).blow(sheet, typed("cairn", target), CAIRN.book.attacks(sheet)[0], options)
    assert blow.damage == dice


def test_a_blast_rolls_apart_for_each_target_and_may_ignore_armor():
    toad = {"Toad": "3 HP, 9 STR, spit (d6, blast, ignores armor)"}
    table = Fight("cairn", {"Ann": ANN, "Bo": ANN}, toad, FAIL, FAIL)
    table.attack("Ann", 1, 3, others=["Bo"])
    assert table.figures("Ann", "HP") + table.figures("Bo", "HP") == [3, 1]


def test_a_lone_foe_saves_wil_at_zero_hp_after_its_str_save():
    table = Fight("cairn", {"Ann": ANN}, {"Rat": "2 HP, 9 STR, 8 WIL, bite (d4)"}, PASS)
    table.attack("Rat", 4, PASS, 9)
    assert table["Rat"].left


def test_at_the_first_casualty_a_leader_saves_for_the_group():
    rat = "1 HP, 1 STR, 3 WIL, bite (d4)"
    foes = {"A": rat, "B": rat, "C": rat, "King": "4 HP, 9 STR, 15 WIL, bite (d6), leader"}
    table = Fight("cairn", {"Ann": ANN}, foes, PASS)
    table.attack("A", 5, 15)
    assert [table.is_up(each) for each in foes] == [False, True, True, True]


@pytest.mark.parametrize(("save", "has_left"), [(12, True), (13, False)])
def test_running_takes_a_dex_save(save, has_left):
    table = Fight("cairn", {"Ann": ANN, "Bo": ANN}, {"Ogre": OGRE}, PASS, PASS)
    table.do(Flee(1), save)
    assert table["Ann"].left == has_left


def test_a_save_takes_no_turn():
    table = Fight("cairn", {"Ann": ANN}, {"Ogre": OGRE}, PASS)
    table.do(RollTest(1, "WIL save"), 9)
    assert table.turn == "Ann"
    assert "success" in table.said


def rested(kind, *lines):
    sheet = typed("cairn", "HP 1/5, STR 4/10", "Fatigue: 2", *lines)
    after = scripted(lambda dice: CAIRN.party.take_rest(kind, "Ann", sheet, RULES, dice), ())[0]
    return [CAIRN.layout.value(after, each) for each in ("HP", "STR", "Fatigue")]


def test_each_rest_restores_its_own_and_the_deprived_gain_fatigue():
    assert [rested(each) for each in CAIRN.book.rests] == [[5, 4, 2], [5, 4, 0], [5, 10, 0]]
    assert rested("Safe night", "Conditions: Deprived") == [1, 4, 3]


def test_a_random_character_is_legal():
    for seed in range(60):
        sheet = CAIRN.generate(RULES, RandomDice(seed))
        made = CAIRN.summary(sheet)
        assert 1 <= made["figures"]["HP"] <= 6
        assert 12 <= int(sheet.texts["Age"]) <= 50
        assert {"Rations", "Torch"} <= {each.name for each in sheet.gear}
        assert made["attacks"]
        assert CAIRN.notices(sheet, "pc", RULES) == []


def test_a_spellbook_is_needed_to_cast():
    table = Fight("cairn", {"Ann": ANN}, {"Ogre": OGRE}, PASS)
    with pytest.raises(RuleError, match="spellbook"):
        table.do(TakeAction(1, "Cast a spell"))


def test_the_victims_save_is_not_shown_as_the_attacks_own_roll():
    table = Fight("cairn", {"Ann": ANN}, {"Ogre": OGRE}, FAIL)
    first, *_ = paragraphs(table.attack("Ann", 8, 7), table.state)
    assert (first.rolls, first.sentences[-1][0]) == ({}, "STR save: success.")
