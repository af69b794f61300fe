"""Doubts, corrections, and the untidy sides of spreadsheets and Foundry packs."""

import datetime
import json

import pytest

from rolecall.errors import RolecallError
from rolecall.exchange.reading.character_reader import read_document
from rolecall.exchange.reading.readings import Corrections
from rolecall.games.west_sector.sheet import damage_dice
from rolecall.model import GameFile
from rolecall.packs.rules import Rules
from tests.core.exchange.helpers import document, read, roles, summary, workbook
from tests.games import GAMES

STATS = dict.fromkeys(("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"), 10)


def doubts(text, game=None, name="pasted.txt"):
    return [[each.sentence for each in reading.doubts] for reading in document(text, game, name).readings]


def actor(kind, items=(), **system):
    return json.dumps({"name": "It", "type": kind, "system": system, "items": list(items)})


def item(name, kind, /, **system):
    return {"name": name, "type": kind, "system": system}


def test_a_reading_knows_its_lines_and_which_were_used():
    first, second = document("Odile\nLikes herons.\nChef (4), Spy\n(3)\n\nRat: HD 1").readings
    assert (first.first, first.last, first.used) == (1, 4, {1, 3, 4})
    assert (second.first, second.used) == (6, {6})


def test_one_bad_character_leaves_the_others_readable():
    rat, bat = document("Name,HD\nRat,1\nBat,lots", name="a.csv").readings
    assert (rat.character.name, bat.character, bat.first) == ("Rat", None, 3)
    assert "row 3, column HD" in str(bat.problem)


def test_corrections_reach_the_right_actor_where_several_share_a_line():
    pack = f"[{actor('creature', hitDice=1)},{actor('creature', hitDice=2)}]"
    second = document(pack).readings[1]
    found = document(pack, corrections=Corrections(names={second.key: "Ogre"}, kinds={second.key: "npc"}))
    assert [(each.name, each.kind) for each in found.characters()] == [("It", "foe"), ("Ogre", "npc")]


def test_a_split_parts_lines_that_looked_wrapped():
    text = "Odile\nChef (4), Spy (3), Pal\nMedic (2), Kid (1)"
    assert len(read(text)) == 1
    assert roles(document(text, corrections=Corrections(splits=frozenset({3}))).characters()[1])[0] == (
        "Medic",
        2,
    )


def test_the_requested_game_wins_over_a_guess_but_not_over_a_statement():
    text = "Name: Tam\nChef (4), Spy (3)\nHP: 4"
    assert list(read(text, "west-sector")[0].sheets) == ["west-sector"]
    assert doubts(text, "west-sector")[0]
    assert roles(read(f"{text}\nGame: Roles", "west-sector")[0]) == [("Chef", 4), ("Spy", 3)]
    with pytest.raises(RolecallError, match=r"no character for Roles\. It looks like West Sector"):
        read("Reek: HD 6, HP 27", "roles")


def test_a_notes_line_may_be_long():
    (tam,) = read(f"Name: Tam\nChef (4)\nNotes: {'word ' * 100_000}end")
    assert len(tam.notes) == 500_003


def test_a_table_that_cannot_be_read_is_never_taken_for_roles_in_silence():
    assert "headings of a table" in doubts("Beast HD Actions\nbig rat x Bite (1d6)\nTeeth (2)")[0][0]
    with pytest.raises(RolecallError, match="no column headed"):
        read("HD\tActions\n2\tSting (1d6)", name="a.tsv")


@pytest.mark.parametrize("date", ["14-Sep", "Sep-14", "9/14/2025", "14.09.2025", "2025-09-14", "14. Sept"])
def test_hp_that_a_spreadsheet_made_a_date_are_read_back_with_a_doubt(date):
    (reading,) = document(f"Name;HD;HP\nRat;3;{date}", name="a.csv").readings
    assert (summary(reading.character)["hp"], summary(reading.character)["max_hp"]) == (9, 14)
    assert "made a date" in reading.doubts[0].sentence


def test_a_workbooks_dates_formulas_and_hidden_sheets():
    rows = [
        ["Name", "HD", "HP"],
        ["Rat", 3, datetime.datetime(2025, 9, 14)],
        ["Bat", 2, "=B3*4"],
        ["Cat", 2, 45914],
    ]
    found = document(workbook(rows, hidden=[["Name", "HD"], ["Secret", 9]]), name="a.xlsx")
    assert [(each.name, summary(each)["max_hp"]) for each in found.characters()][:2] == [
        ("Rat", 14),
        ("Bat", None),
    ]
    sentences = [reading.doubts[0].sentence for reading in found.readings]
    assert all(
        part in each for part, each in zip(("date", "formula with no value", "date"), sentences, strict=True)
    )
    assert found.remarks == ("Leaves out the hidden sheet Old.",)


def test_a_row_with_a_stray_comma_and_a_misspelt_heading_are_doubts():
    assert "more cells" in doubts("Name,HD\nRat,1,big", name="a.csv")[0][0]
    assert "Hit Pionts" in doubts("Name,HD,Hit Pionts\nRat,1,4", name="a.csv")[0][0]
    assert doubts("Name,HD,Age\nRat,1,4", name="a.csv") == [[]]


def test_headings_in_two_rows_or_down_the_side():
    for table in ("Name,Figures,\n,HD,HP\nRat,1,4\nBat,2,7", "Name,Rat,Bat\nHD,1,2\nHP,4,7"):
        assert [(each.name, summary(each)["hp"]) for each in read(table, name="a.csv")] == [
            ("Rat", 4),
            ("Bat", 7),
        ]


def test_an_attack_that_no_weapon_can_make_becomes_an_ability():
    text = (
        "Lich – HD 9\nRay – INT (1 Nearby) 12 dmg\nWail – DEX (All Nearby) 3 dmg\nClaws – STR (2 Close) 4 dmg"
    )
    sheet = read(text)[0].sheets["west-sector"]
    found = [(e.name, e.entry.test, e.entry.targets, e.entry.reach, e.entry.damage) for e in sheet.abilities]
    assert found == [("Ray", "INT", "foe", "Nearby", "12"), ("Wail", "DEX", "foes", "Nearby", "3")]
    assert [each.name for each in sheet.weapons] == ["Claws"]
    assert doubts(text) == [["“Claws” attacks one target at a time, and not 2."]]


def test_a_foundry_die_of_special_takes_the_default_with_a_doubt():
    text = actor(
        "character", attributes=STATS, className="Monk", damageDice={"armed": "special", "unarmed": "one"}
    )
    monk = read(text)[0].sheets["west-sector"].character_class
    assert (monk.armed, monk.unarmed) == ("d6", "1")
    assert "“special”" in doubts(text)[0][0]


def test_a_foundry_characters_shield_spells_and_links():
    items = [
        item("Shield", "armour", armourValue={"total": 1, "broken": 0}),
        item("Plate", "armour", armourValue={"total": 4, "broken": 2}),
        item("Sleep", "magic", level=1, kind="spell", cast=False, description="<p>See @UUID[a.b]{Naps}.</p>"),
        item("Bow", "weapon", kind="ranged", attribute="dexterity", size="normal", rarity="common"),
    ]
    (hero,) = read(
        actor("character", items, attributes=STATS, className="Monk", hitPoints={"value": 3, "max": 6})
    )
    sheet = hero.sheets["west-sector"]
    assert (sheet.armour.name, sheet.armour_left, sheet.armour.points, hero.notes) == ("Plate", 3, 5, "")
    assert sheet.features[0].entry.text == "Level 1 spell. See Naps."
    assert (sheet.weapons[0].entry.ranged, damage_dice(sheet, sheet.weapons[0])) == (True, "d6")


def test_a_foundry_creatures_hp_are_its_current_value_and_an_untouched_default_is_a_doubt():
    assert summary(read(actor("creature", hitDice=1, hitPoints={"value": 3, "max": 5}))[0])["max_hp"] == 3
    assert "new creature" in doubts(actor("creature", hitDice=8, hitPoints=5))[0][0]


def test_a_compendium_gives_its_actors_and_counts_the_rest():
    entries = [
        json.loads(actor("creature", hitDice=2)),
        item("Coat", "armour"),
        {"_id": "f", "name": "Folder"},
    ]
    for text in (
        "\n".join(map(json.dumps, entries)),
        json.dumps({"package": "x", "type": "Actor", "items": entries}),
    ):
        found = document(text)
        assert [each.name for each in found.readings] == ["It"]
        assert found.remarks == ("Leaves out 2 Foundry items or other entries.",)


def test_a_game_whose_title_has_and_in_it_is_offered_under_that_title():
    text = 'game_format = 1\nid = "salt"\ntitle = "Salt and Iron"\n[scores]\nGrit = "d6"\n'
    games = GAMES.with_files([GameFile(id="salt", name="Salt and Iron", text=text)])
    found = read_document(
        games, "a.txt", b"Name: Tam", lambda key: Rules(games[key].shipped), played=["salt"]
    )
    assert str(found.readings[0].problem).endswith(" or Salt and Iron.")
