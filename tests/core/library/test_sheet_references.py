"""A ship's crew and owner are linked by id, however the ship came into the library."""

import shutil
from pathlib import Path

import pytest

from rolecall import api
from rolecall.dice.sources import RandomDice
from rolecall.exchange import forum_text
from rolecall.exchange.rolecall_file import write_bundle
from rolecall.fight.actions import Begin, Entrant
from rolecall.fight.record import FightRecord, set_up
from rolecall.games.west_sector.combat.state import Scene
from rolecall.games.west_sector.ships.sheet import CrewMember
from rolecall.games.west_sector.ships.shipyard import crew_problems, new_ship
from rolecall.library import campaigns, characters, roster, sharing, trash
from rolecall.library.library import Library
from rolecall.library.transfer import exporting, importing
from rolecall.library.transfer.sources import read_source
from rolecall.model import Campaign, Character, Introduction
from rolecall.packs.entries import find
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from tests.games import GAMES

GAME = GAMES["west-sector"]
RULES = Rules(GAME.shipped)
PORT = Campaign(id="port", name="Port", games=(GAME.id,))
FORMAT_2 = Path(__file__).parents[2] / "fixtures" / "format-2"


def person(key, name):
    return Character(id=key, campaign_id="", name=name, sheets={GAME.id: GAME.generate(RULES, RandomDice(1))})


def vessel(*crew):
    sheet = new_ship(find(GAME.shipped.ships, "Freighter"), "Ren", crew or (CrewMember("Ren", "Pilot"),))
    return Character(id="mule", campaign_id="", name="Mule", sheets={GAME.id: sheet})


def ship(library, key="mule"):
    return characters.get(library, key).sheets[GAME.id].ship


def rename(library, key, name):
    characters.edit(library, [key], "Rename {}", lambda old: replace(old, name=name))


def named(library, name):
    everyone = (
        each for home in campaigns.list_all(library) for each in exporting.members(library, home, name)
    )
    return next(everyone)


def take(library, name, data):
    return importing.import_sources(library, [read_source(name, data)], PORT)[0]


def pilot_in_battle(library, ship_id, *others):
    """Returns the id of the character who takes the Pilot's post."""
    group = characters.get_many(library, [ship_id, *others])
    entrants = [Entrant(each.name, "Party", each.sheets[GAME.id], each.id) for each in group]
    entrants.append(Entrant("Raider", "Foes", new_ship(find(GAME.shipped.ships, "Raider"))))
    combat, dice = GAME.combat(RULES), RandomDice(1)
    record = FightRecord(combat, set_up(combat, Scene(), tuple(entrants), dice))
    record.append(record.plan(Begin(), dice))
    return next(
        (each.character_id for each in record.state.lineup() if each.status.space.post == "Pilot"), None
    )


@pytest.fixture
def crewed(library):
    characters.add(library, PORT, [person("ren", "Ren"), vessel()])
    return library


def test_a_renaming_reaches_the_ship_in_the_same_step(crewed):
    rename(crewed, "ren", "Renata")
    assert (ship(crewed).holders("Pilot"), ship(crewed).owner) == (["Renata"], "Renata")
    assert roster.rows(crewed, PORT.id, ["mule"])[0].headline == "Renata's Freighter"
    assert "Pilot: Renata" in forum_text.sheets(GAMES, [characters.get(crewed, "mule")], "text")
    assert pilot_in_battle(crewed, "mule", "ren") == "ren"
    crewed.undo()
    assert (characters.get(crewed, "ren").name, ship(crewed).holders("Pilot")) == ("Ren", ["Ren"])


def test_a_namesake_never_takes_the_post(crewed):
    characters.add(crewed, PORT, [person("another", "Ren")])
    assert pilot_in_battle(crewed, "mule", "another", "ren") == "ren"
    assert pilot_in_battle(crewed, "mule", "another") is None
    posts, sheets = (
        GAME.post_rules(GAME.combat(RULES)),
        {"Mule": characters.get(crewed, "mule").sheets[GAME.id]},
    )
    sheet = characters.get(crewed, "ren").sheets[GAME.id]
    assert [list(posts.stations("Ren", sheet, sheets, key)) for key in ("ren", "another")] == [
        ["Pilot of Mule"],
        [],
    ]


def test_two_of_a_crew_may_come_to_share_a_name(library):
    crew = CrewMember("Ren", "Pilot"), CrewMember("Sal", "Gunner")
    characters.add(library, PORT, [person("ren", "Ren"), person("sal", "Sal"), vessel(*crew)])
    rename(library, "sal", "Ren")
    assert crew_problems(ship(library)) == []
    assert pilot_in_battle(library, "mule", "sal", "ren") == "ren"


def test_a_name_waits_until_someone_has_it(library):
    characters.add(library, PORT, [vessel()])
    assert ship(library).crew == (CrewMember("Ren", "Pilot"),)
    characters.add(library, PORT, [person("ren", "Ren")])
    assert ship(library).crew == (CrewMember("Ren", "Pilot", "ren"),)


def test_a_ship_in_the_trash_follows_and_stays_there(crewed):
    characters.delete(crewed, ["mule"])
    rename(crewed, "ren", "Renata")
    assert characters.get(crewed, "mule") is None
    trash.restore(crewed, trash.contents(crewed))
    assert ship(crewed).holders("Pilot") == ["Renata"]


def test_a_duplicate_keeps_its_crew_unless_they_are_duplicated_with_it(crewed):
    (alone,) = characters.duplicate(crewed, ["mule"])
    together, pilot = characters.duplicate(crewed, ["mule", "ren"])
    assert ship(crewed, alone.id).crew[0].character_id == "ren"
    assert (ship(crewed, together.id).crew[0].character_id, ship(crewed, together.id).owner) == (
        pilot.id,
        "Ren (copy)",
    )


def test_typed_text_links_on_import_and_is_recognised_the_next_time(library):
    campaigns.create(library, PORT)
    text = forum_text.sheets(GAMES, [vessel(), person("ren", "Ren")], "text").encode()
    take(library, "crew.txt", text)
    assert ship(library, named(library, "Mule").id).crew[0].character_id == named(library, "Ren").id
    assert [each.status for each in take(library, "crew.txt", text).incoming] == ["same", "same"]


def test_a_linked_ship_is_recognised_in_its_own_text(crewed):
    text = forum_text.sheets(GAMES, [characters.get(crewed, "mule")], "text").encode()
    assert [(each.mine.id, each.status) for each in take(crewed, "mule.txt", text).incoming] == [
        ("mule", "same")
    ]


def test_a_renaming_that_arrives_in_a_file_reaches_the_ship(crewed, tmp_path):
    def file_from(library):
        return write_bundle(exporting.bundle_characters(library, [characters.get(library, "ren")]))

    with Library(tmp_path / "player.sqlite") as player:
        take(player, "ren.rolecall", file_from(crewed))
        rename(player, "ren", "Renata")
        take(crewed, "ren.rolecall", file_from(player))
    assert ship(crewed).holders("Pilot") == ["Renata"]


def test_a_ship_that_arrives_without_its_crew_takes_those_of_their_names(crewed, tmp_path):
    data = write_bundle(exporting.bundle_characters(crewed, [characters.get(crewed, "mule")]))
    with Library(tmp_path / "player.sqlite") as player:
        characters.add(player, PORT, [person("typed", "Ren")])
        take(player, "mule.rolecall", data)
        assert pilot_in_battle(player, "mule", "typed") == "typed"


@pytest.mark.parametrize("source", ["library.sqlite", "campaigns.rolecall"])
def test_a_ship_from_an_earlier_release_keeps_its_crew_through_a_renaming(tmp_path, source):
    path = tmp_path / "old.sqlite"
    if source == "library.sqlite":
        shutil.copyfile(FORMAT_2 / source, path)
    else:
        api.import_file(FORMAT_2 / source, library=path)
    with Library(path) as library:
        old = named(library, "Second Notice")
        (pilot,) = exporting.members(library, campaigns.get(library, old.campaign_id), "Ren Ovo")
        assert pilot_in_battle(library, old.id, pilot.id) == pilot.id
        rename(library, pilot.id, "Renata")
        assert ship(library, old.id).holders("Pilot") == ["Renata"]
        assert pilot_in_battle(library, old.id, pilot.id) == pilot.id


@pytest.mark.parametrize("is_met_first", [True, False])
def test_the_partys_ship_lists_an_npc_under_the_shared_name(library, is_met_first):
    characters.add(library, PORT, [replace(person("ren", "Ren"), kind="npc")])
    if is_met_first:
        sharing.introduce(library, "ren", Introduction("The Stranger"))
    characters.add(library, PORT, [vessel()])
    if not is_met_first:
        sharing.introduce(library, "ren", Introduction("The Stranger"))
    assert (ship(library).owner, ship(library).holders("Pilot")) == ("The Stranger", ["The Stranger"])
    assert pilot_in_battle(library, "mule", "ren") == "ren"
