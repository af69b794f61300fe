import pytest

from rolecall.errors import RolecallError
from rolecall.exchange import rosters
from rolecall.exchange.forum_text import sheets
from rolecall.games.west_sector.ships.shipyard import with_entry
from rolecall.model import Character
from rolecall.structs import replace
from tests.core.exchange.helpers import document, read, roles, sample, summary
from tests.core.games.west_sector.helpers import GAME, effect, hero
from tests.core.games.west_sector.ships.helpers import CREW, ship
from tests.games import GAMES


def test_the_typed_forms_are_a_starfighter_with_its_pilot_and_an_enemy_ship():
    kestrel, ren = sample("west-sector-ship.txt")
    (raider,) = sample("west-sector-enemy-ship.txt")
    assert (kestrel.kind, kestrel.sheets[GAME.id]) == ("pc", ship("Starfighter", {"Ren Ovo": "Pilot"}))
    assert (raider.kind, raider.sheets[GAME.id]) == ("foe", ship("Raider"))
    assert ("ship" in summary(ren), summary(raider)["ship"]["hd"]) == (False, 2)


def test_a_known_type_supplies_the_figures_and_each_post_names_its_crew():
    text = "Name: Mule\nShip type: freighter\nGunners: Gus, Al\nPilot: Pia\nOperator: Opal\nCommander: Cam"
    assert read(text)[0].sheets[GAME.id] == ship("Freighter", CREW | {"Al": "Gunner"})


@pytest.mark.parametrize("format", ["text", "markdown", "bbcode", "html", "csv"])
def test_ships_read_back_beside_other_sheets(format):
    worn = ship("Corvette", CREW | {"Smith, Al (Jr)": "Gunner", "Zoë": "Passenger"}, ship_die=4, shield_die=0)
    worn = replace(worn, ship=replace(worn.ship, owner="Cam"), effects=(effect("Stunned", 0),))
    odd = with_entry(
        ship("Raider"), replace(ship("Warship").ship.entry, name="Monster", shield_die=0, attacks=8)
    )
    cast = [
        Character(campaign_id="", name=name, kind=kind, sheets={GAME.id: sheet})
        for name, kind, sheet in (("Mule", "pc", worn), ("Cam", "pc", hero()), ("It", "foe", odd))
    ]
    found = (
        read(rosters.write(GAMES, cast), name="a.csv")
        if format == "csv"
        else read(sheets(GAMES, cast, format))
    )
    assert [(each.kind, each.notes, GAME.describe(each.sheets[GAME.id])) for each in found] == [
        (each.kind, "", GAME.describe(each.sheets[GAME.id])) for each in cast
    ]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("Ship die: d7\nShield die: d4", "Ship die must be d4, d6"),
        ("Ship die: d8 of d6\nShield die: d4", "Ship die must be d4, d6"),
        ("Shield die: d4", "needs a Ship die"),
        ("Ship die: d6\nDEX modifier: lots", "DEX modifier must be a whole number"),
        ("Ship die: d6\nHD: 2\nAttacks: 9", "attacks must be from 1 to 8"),
    ],
)
def test_a_bad_figure_is_refused_by_name(lines, message):
    with pytest.raises(RolecallError, match=message):
        read(f"Name: Tub\n{lines}")


@pytest.mark.parametrize(
    ("lines", "doubt"),
    [
        ("Pilot: Ann, Bob", "room for 1 Pilot"),
        ("HD: 2\nPilot: Ann", "both HD and a crew"),
        ("Attacks: 2", "Attacks but no HD"),
        ("HP: 12", "no place for"),
    ],
)
def test_what_does_not_fit_a_ship_is_a_doubt(lines, doubt):
    (reading,) = document(f"Name: Tub\nShip die: d6\n{lines}").readings
    assert [doubt in each.sentence for each in reading.doubts] == [True]


def test_a_ships_labels_are_only_notes_on_any_other_sheet():
    (guard,) = read("Name: Guard\nHD: 2\nCommander: Deacon Rust", GAME.id)
    assert (guard.sheets[GAME.id].ship, guard.notes) == (None, "Commander: Deacon Rust")


@pytest.mark.parametrize("form", ["{}: {}", "{} ({})"])
def test_a_post_is_still_a_role_in_roles(form):
    posts = [("Pilot", 4), ("Gunner", 3), ("Commander", 2)]
    (jo,) = read("\n".join(["Name: Jo", *(form.format(*each) for each in posts)]))
    assert [dice for _, dice in roles(jo)] == [4, 3, 2]


def test_a_plain_type_is_a_ships_only_beside_a_ship_die():
    tub, thug = read("Name: Tub\nType: Freighter\nShip die: d12\n\nName: Thug\nType: Raider\nHD: 2")
    assert (tub.sheets[GAME.id].ship.entry.name, tub.notes) == ("Freighter", "")
    assert (thug.sheets[GAME.id].ship, thug.notes) == (None, "Type: Raider")
