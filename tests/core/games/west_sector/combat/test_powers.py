import pytest

from rolecall.dice.sources import GivenDice
from rolecall.errors import RuleError
from rolecall.fight.actions import EndTurn
from rolecall.gamekit.choices.acts import act_called
from rolecall.gamekit.choices.in_play import SheetInPlay
from rolecall.games.west_sector import force
from rolecall.games.west_sector.combat.actions import (
    Attack,
    Move,
)
from rolecall.games.west_sector.combat.attacks import attack_check
from rolecall.games.west_sector.content import ArmourEntry
from rolecall.packs.entries import find
from rolecall.packs.rules import Rules
from tests.core.games.west_sector.helpers import (
    CONTENT,
    FAIL,
    GAME,
    PASS,
    ability,
    adept,
    duel,
    fight,
    foes,
    hero,
    monster,
    party,
)

HOLDS = 5  # a face of the Force die


def using(name, *faces, orc=None, gap=1, target=2, **fields):
    table = duel(adept(name, **fields), orc, gap)
    table.do(ability(table, name, target), *faces)
    return table


def effects(who):
    return [each.name for each in who.sheet.effects]


def test_the_force_die_grows_at_levels_three_five_seven_and_nine():
    dice = [force.force_die(adept(level=level)) for level in (1, 2, 3, 4, 5, 7, 8, 9, 20)]
    assert dice == [6, 6, 8, 8, 10, 12, 12, 20, 20]


@pytest.mark.parametrize(("test", "wear", "left"), [(PASS, 2, 4), (FAIL, 2, 4), (FAIL, 3, 6)])
def test_pass_or_fail_a_power_takes_the_action_and_rolls_the_force_die(test, wear, left):
    table = using("Hold", test, wear)
    assert (force.force_die(table["Ann"].sheet), table.turn) == (left, "Orc")
    assert effects(table["Orc"]) == ["Stuck", "Weakened"] * (test == PASS)


def test_a_power_needs_a_force_die_and_a_target_nearby():
    with pytest.raises(RuleError, match="Force die is gone"):
        using("Push", force_spent=2)
    with pytest.raises(RuleError, match="reaches nobody"):
        using("Push", gap=2)
    assert GAME.combat(Rules(CONTENT)).abilities_of(adept("Push", sensitive=False, features=())) == []


def test_an_offensive_power_is_a_wis_test_with_powerful_foes():
    held = [effects(using("Hold", face, HOLDS, orc=monster(3), WIS=14)["Orc"]) for face in (11, 12)]
    assert held == [["Stuck", "Weakened"], []]


@pytest.mark.parametrize("gap", [0, 1])
def test_push_deals_unarmed_damage_and_moves_the_target_a_spot_away(gap):
    table = using("Push", PASS, 4, HOLDS, gap=gap)
    assert (table["Orc"].sheet.hp, table["Orc"].status.spot - table["Ann"].status.spot) == (16, gap + 1)
    assert force.as_ability(adept(), find(CONTENT.powers, "Push")).damage == "d4"


def test_choke_ignores_armour_and_stuns():
    orc = using("Choke", PASS, 6, HOLDS, orc=monster(armour=ArmourEntry(name="Hide", points=8)))["Orc"]
    assert (orc.sheet.hp, orc.sheet.armour_left, effects(orc)) == (14, 8, ["Stunned"])


def test_lightning_strikes_everyone_at_one_spot_on_its_users_one_test():
    table = fight(party(sheet=adept("Lightning")), party("Bob"), foes(), rolls=(PASS, PASS), gap=1)
    table.do(Move(who=2, spot=table["Orc"].status.spot))
    table.do(ability(table, "Lightning", 3), PASS, 6, HOLDS)
    assert [table[name].sheet.hp for name in ("Ann", "Bob", "Orc")] == [14, 8, 14]


def test_suggest_needs_a_foe_of_no_more_hd_than_the_level():
    assert "harmless suggestion" in using("Suggest", PASS, HOLDS, orc=monster(2), level=2).said
    with pytest.raises(RuleError, match="no more than 2 HD"):
        using("Suggest", orc=monster(3), level=2)


def test_mend_heals_a_roll_of_the_patients_hit_die():
    table = fight(party(sheet=adept("Mend")), party("Bob", hero(hp=1)), foes(), rolls=(PASS, PASS))
    table.do(ability(table, "Mend", 2), PASS, 10, HOLDS)
    assert table["Bob"].sheet.hp == 11


def test_foresee_gives_advantage_in_defence_until_the_next_turn_ends():
    table, claw = using("Foresee", PASS, HOLDS, gap=0), Attack(who=2, target=1, weapon="Claw")
    assert attack_check(table.state, claw).edge == "advantage"
    table.do(EndTurn(), PASS)
    assert (effects(table["Ann"]), attack_check(table.state, Attack(who=1, target=2)).edge) == (
        ["Foresight"],
        "",
    )
    table.do(EndTurn())
    assert attack_check(table.state, claw).edge == ""


@pytest.mark.parametrize(
    ("name", "faces"), [("Push", (PASS, 3, 1)), ("Push", (FAIL, 1)), ("Leap", (PASS, 1))]
)
def test_a_power_used_from_the_sheet_is_tested_and_wears_the_die(name, faces):
    play = SheetInPlay(GAME.choices(GAME.combat(Rules(CONTENT))), "Ann", adept(name))
    after, _, _ = play.play(act_called(play.acts, name), GivenDice(faces))
    assert (force.force_die(after), after.hp) == (4, 14)


@pytest.mark.parametrize(("user", "target", "after"), [(2, 1, 0), (1, 0, 0), (4, 5, 6), (5, 6, 6), (6, 6, 5)])
def test_push_reaches_the_ends_of_the_lane_and_no_further(user, target, after):
    table = duel(adept("Push"), rolls=(FAIL,))
    table.do(Move(who=1, spot=user))
    table.do(EndTurn())
    table.do(Move(who=2, spot=target))
    table.do(ability(table, "Push", 2, end_turn=False), PASS, 1, HOLDS)
    assert table["Orc"].status.spot == after
