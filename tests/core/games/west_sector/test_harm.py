import pytest

from rolecall.dice.sources import GivenDice
from rolecall.dice.tree import DiceError
from rolecall.errors import RuleError
from rolecall.fight.actions import Begin, EndTurn, Entrant, Finish
from rolecall.fight.record import set_up
from rolecall.gamekit.actions import Heal, Hurt
from rolecall.games.west_sector import downtime
from rolecall.games.west_sector.combat import harm
from rolecall.games.west_sector.combat.actions import Aid, Attack, Move, Recover
from rolecall.games.west_sector.combat.state import Scene
from rolecall.games.west_sector.sheet import HP, Injury, figure
from rolecall.games.west_sector.sheet_edits import with_override
from rolecall.library import campaigns, characters, milestones
from rolecall.library.fighting import fights
from rolecall.library.fighting.open_fight import OpenFight
from rolecall.model import Campaign, Character
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from tests.core.games.west_sector.helpers import (
    CONTENT,
    FAIL,
    GAME,
    PASS,
    PISTOL,
    duel,
    fight,
    foes,
    hero,
    outside,
    party,
)

HOME = Campaign(id="home", name="Home", games=(GAME.id,))
MISSION, DAY = GAME.milestones


def fallen(falls=1):
    return hero(hp=0, falls=falls)


@pytest.fixture
def rescue():
    """It is Ann's turn, and Bo (2) has just fallen beside her."""
    table = fight(party(), party("Bo"), foes(), rolls=[PASS, PASS])
    table.do(Hurt(2, "99"))
    return table


def test_hp_stops_at_zero_where_a_character_loses_their_turns_and_a_foe_is_defeated(rescue):
    rescue.do(Hurt(2, "5"))
    rescue.do(EndTurn())
    assert (rescue["Bo"].sheet.hp, rescue["Bo"].sheet.falls, rescue.turn) == (0, 1, "Orc")
    rescue.do(Hurt(3, "99"))
    assert (rescue["Orc"].sheet.hp, rescue.verdict) == (0, "Victory for Party")


def test_aid_is_an_action_that_needs_close_and_a_passed_int_test(rescue):
    rescue.do(Aid(who=1, target=2), FAIL)
    assert (rescue["Bo"].sheet.out_of_action, rescue["Ann"].status.acted) == (True, True)
    rescue.undo()
    rescue.do(Aid(who=1, target=2), PASS, 1, 3)
    assert rescue["Bo"].sheet.hp == 3
    rescue.undo()
    rescue.do(Move(who=1, spot=2))
    with pytest.raises(RuleError, match="aid needs Close"):
        rescue.do(Aid(who=1, target=2))


def test_nobody_is_safe_until_the_fight_is_decided(rescue):
    with pytest.raises(RuleError, match="not safe"):
        rescue.do(Recover(who=2))
    rescue.do(Hurt(3, "99"))
    rescue.do(Recover(who=2), 1, 4)
    assert rescue["Bo"].sheet.hp == 4


def test_waking_does_not_restart_a_lost_fight():
    table = duel()
    table.do(Hurt(1, "99"))
    table.do(Recover(who=1), 1, 4)
    assert (table["Ann"].sheet.hp, table.verdict) == (4, "Victory for Foes")


def test_healing_the_fallen_rolls_their_fate_first_and_every_part_of_it_can_be_overridden(rescue):
    with pytest.raises(DiceError):
        rescue.do(Heal(2, "lots"))
    rescue.do(Heal(2, "5"), 6)
    assert (rescue["Bo"].sheet.dead, rescue["Bo"].sheet.hp) == (True, 0)
    rescue.override(3, 2, recovery="4")
    assert (rescue["Bo"].sheet.hp, figure(rescue["Bo"].sheet, "CHA").value) == (7, 7)
    rescue.override(**{"CHA lost": 1, "HP on waking": 4})
    assert (rescue["Bo"].sheet.hp, figure(rescue["Bo"].sheet, "CHA").value) == (9, 9)


@pytest.mark.parametrize(
    ("face", "marks"),
    [
        (1, {}),
        (2, {"dazed": True}),
        (3, {"cracked_bones": True}),
        (5, {"injuries": (Injury("Maimed: a limb is lost"),)}),
    ],
)
def test_a_survivor_wakes_with_d4_hp_and_the_tables_mark(face, marks):
    assert outside(harm.recover, fallen(), face, 3) == replace(fallen(), hp=3, **marks)


@pytest.mark.parametrize(("falls", "face"), [(1, 6), (3, 4), (4, 6)])
def test_each_earlier_fall_adds_one_and_six_or_more_is_death(falls, face):
    assert outside(harm.recover, fallen(falls), face).dead
    assert not outside(harm.recover, fallen(falls), 6 - falls, 1).dead


def test_neither_waking_nor_healing_passes_the_maximum():
    assert outside(harm.recover, with_override(fallen(), HP, 2), 1, 4).hp == 2
    assert outside(harm.heal, hero(hp=13), 6, amount="d6").hp == 14


def test_armour_absorbs_until_spent_and_rest_restores_it_but_heals_once_a_day():
    sheet = outside(harm.hurt, outside(harm.hurt, hero(armour=4), amount="3"), amount="11")
    assert (sheet.hp, sheet.armour_left) == (4, 0)
    rested = outside(harm.rest, sheet, 3)
    assert (rested.hp, rested.armour_left, outside(harm.rest, rested).hp) == (7, 4, 7)
    assert outside(harm.rest, downtime.new_day(rested), 2).hp == 9


def enrol(library, sheet):
    characters.add(
        library, HOME, [Character(id="Ann", campaign_id="home", name="Ann", sheets={GAME.id: sheet})]
    )


def stored(library):
    return characters.get(library, "Ann").sheets[GAME.id]


def play(library, *steps, meanwhile=None):
    entrants = (Entrant("Ann", "Party", stored(library), "Ann"), foes())
    setup = set_up(GAME.combat(Rules(CONTENT)), Scene(), entrants, GivenDice())
    opened = OpenFight(library, fights.start(library, HOME.id, GAME.id, "Brawl", setup))
    for action, *faces in ((Begin(), PASS), *steps):
        opened.take(opened.record.plan(action, GivenDice(faces)))
    if meanwhile:
        characters.edit(library, ["Ann"], "Edit", lambda old: old.with_sheet(GAME.id, meanwhile))
    opened.end(opened.record.plan(Finish(), GivenDice()))


def test_ending_the_mission_clears_falls_dazed_and_cracked_bones_but_not_what_is_permanent(library):
    scarred = outside(harm.recover, outside(harm.hurt, hero(), amount="99"), 4, 3, 2)
    enrol(library, replace(scarred, dazed=True, cracked_bones=True))
    milestones.advance(library, HOME.id, GAME, MISSION)
    assert stored(library) == replace(scarred, falls=0)
    assert MISSION.number(campaigns.get(library, HOME.id)) == 2


def test_a_new_day_brings_back_rests_healing_and_daily_features(library):
    enrol(library, hero(healed_today=True, falls=1).with_left("Second wind", 0))
    milestones.advance(library, HOME.id, GAME, DAY)
    assert stored(library) == hero(falls=1)


def test_death_in_a_fight_reaches_the_roster_and_the_gm_can_take_it_back(library):
    enrol(library, hero())
    play(library, (Hurt(1, "99"),), (Recover(who=1), 6))
    assert (characters.get(library, "Ann").state, stored(library).dead) == ("dead", True)
    characters.edit(library, ["Ann"], "Revive", lambda old: replace(old, state="active"))
    assert (stored(library).dead, stored(library).hp) == (False, 1)


@pytest.mark.parametrize("meanwhile", [0, 4, 6])
def test_ammunition_marked_on_the_roster_too_is_as_the_fight_left_it(library, meanwhile):
    enrol(library, hero())
    shot = (Attack(who=1, target=2, weapon=PISTOL), FAIL, 1)
    play(library, shot, meanwhile=hero().with_ammo(PISTOL, meanwhile))
    assert stored(library).weapon(PISTOL).ammo == 6
