import pytest

from rolecall.errors import RuleError
from rolecall.games.west_sector.ships import harm, shipyard
from rolecall.games.west_sector.ships.sheet import CrewMember
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from tests.core.games.west_sector.helpers import CONTENT, GAME, outside
from tests.core.games.west_sector.ships.helpers import CREW, ship
from tests.core.library.swapping import after_two_fights as merge


def test_the_pack_has_the_eight_stand_in_ships_and_the_enemies_are_in_the_bestiary():
    crewed = {
        e.name: (e.ship_die, e.shield_die, e.dex_modifier, e.seats, e.occupants)
        for e in CONTENT.ships
        if not e.hd
    }
    assert crewed == {
        "Starfighter": (6, 4, 2, 0, 1),
        "Transport": (6, 6, 0, 1, 12),
        "Freighter": (8, 6, 0, 3, 10),
        "Corvette": (12, 8, -2, 4, 40),
    }
    enemies = {
        name: (ship.ship_die, ship.shield_die, ship.entry.dex_modifier, sheet.level, ship.entry.attacks)
        for name, sheet in GAME.bestiary(Rules(CONTENT))
        if (ship := sheet.ship)
    }
    assert enemies == {
        "Patrol fighter": (4, 0, 2, 1, 1),
        "Raider": (4, 4, 2, 2, 1),
        "Gunboat": (6, 4, 0, 3, 2),
        "Warship": (10, 6, -2, 5, 3),
    }
    assert all(each.stand_in for each in (*CONTENT.ships, *CONTENT.ship_actions))


@pytest.mark.parametrize(
    ("kind", "crew", "problem"),
    [
        ("Freighter", [("A", "Pilot"), ("B", "Pilot")], "room for 1 Pilot, not A and B"),
        ("Transport", [("A", "Gunner"), ("B", "Gunner")], "room for 1 Gunner, not A and B"),
        ("Starfighter", [("A", "Pilot"), ("B", "Passenger")], "room for 1, and 2 are aboard"),
        ("Freighter", [("A", "Pilot"), ("a", "Gunner")], "listed twice"),
    ],
)
def test_a_crew_keeps_to_the_ships_posts_seats_and_room(kind, crew, problem):
    members = tuple(CrewMember(*each) for each in crew)
    assert shipyard.with_crew(ship(kind), members[:1]).ship.crew == members[:1]
    with pytest.raises(RuleError, match=problem):
        shipyard.with_crew(ship(kind), members)


def test_a_smaller_ship_keeps_its_crew_with_a_notice():
    sheet = shipyard.with_entry(ship("Freighter", CREW), ship("Starfighter").ship.entry)
    assert (sheet.ship.ship_die, sheet.ship.shield_die, len(sheet.ship.crew)) == (6, 4, 4)
    assert len(GAME.notices(sheet, "pc", Rules(CONTENT))) == 2


def test_a_larger_ship_keeps_its_damage():
    sheet = shipyard.with_entry(ship("Freighter", ship_die=4), ship("Corvette").ship.entry)
    assert (sheet.ship.ship_die, sheet.ship.shield_die) == (4, 8)


def test_tidying_brings_figures_from_outside_within_bounds():
    sheet = ship("Raider", ship_die=99, shield_die=-3)
    wild = replace(sheet.ship, entry=replace(sheet.ship.entry, ship_die=7, attacks=10**9, hd=10**9))
    tidied = GAME.tidy(replace(sheet, ship=wild))
    assert (tidied.ship.ship_die, tidied.ship.shield_die, tidied.ship.entry.attacks, tidied.level) == (
        6,
        0,
        8,
        50,
    )


@pytest.mark.parametrize(("die", "face", "after"), [(0, 11, 4), (4, 11, 6), (4, 12, 4)])
def test_a_day_in_dock_and_a_passed_int_test_restore_a_size(die, face, after):
    sheet = outside(harm.repair_in_dock, ship("Freighter", ship_die=die), face, intelligence=12)
    assert sheet.ship.ship_die == after


def test_a_whole_ship_needs_no_dock():
    with pytest.raises(RuleError, match="full size"):
        outside(harm.repair_in_dock, ship("Freighter"), intelligence=12)


def test_neither_rest_nor_coming_home_restores_the_ship_die():
    sheet = ship("Freighter", ship_die=4)
    assert [each.passes(sheet).ship for each in GAME.milestones] == [sheet.ship] * len(GAME.milestones)
    assert GAME.party.award_xp(sheet, 1) == sheet
    with pytest.raises(RuleError, match="repairs in dock"):
        GAME.party.take_rest("", "Mule", sheet, None, None)
    assert [each.text for each in GAME.party.conditions(sheet)] == ["Needs repairs"]


def test_damage_in_one_copy_merges_with_a_new_crew_in_another():
    base, damaged = ship("Freighter"), ship("Freighter", ship_die=4)
    assert merge(base, damaged, ship("Freighter", CREW)) == ship("Freighter", CREW, ship_die=4)
    assert GAME.changes(base, damaged) == ["Ship die: d8 → d4 of d8"]
