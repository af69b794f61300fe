from rolecall.games.west_sector.ships.sheet import CrewMember
from rolecall.structs import replace
from tests.core.games.west_sector.helpers import CONTENT, hero
from tests.core.games.west_sector.ships.helpers import ship
from tests.core.library.swapping import after_two_fights as merge


def test_a_ships_damage_and_its_new_crew_are_both_kept():
    base = ship("Freighter", {"Pia": "Pilot"})
    hit = replace(base, ship=replace(base.ship, ship_die=6))
    hired = replace(base, ship=replace(base.ship, crew=(*base.ship.crew, CrewMember("Gus", "Gunner"))))
    merged = merge(base, hit, hired).ship
    assert (merged.ship_die, merged.holders("Pilot"), merged.holders("Gunner")) == (6, ["Pia"], ["Gus"])


def test_hits_from_two_fights_each_drop_the_ship_die_a_size():
    hit = ship("Corvette", ship_die=10)
    assert merge(ship("Corvette"), hit, hit).ship.ship_die == 8


def test_powers_and_forms_learned_on_two_copies_are_all_kept():
    base, (first, second, *_) = replace(hero(), sensitive=True), CONTENT.powers
    mine = replace(base, powers=(first,), force_spent=1)
    merged = merge(base, mine, replace(base, powers=(second,), forms=CONTENT.forms[-1:]))
    assert (set(merged.powers), merged.forms, merged.force_spent) == ({first, second}, CONTENT.forms[-1:], 1)
