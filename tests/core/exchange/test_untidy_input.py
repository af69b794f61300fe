"""Ways in which people type that could be misread without a word."""

import io

import openpyxl
import pytest

from rolecall.errors import RolecallError
from rolecall.games.encounter_critical.figures import attacks
from rolecall.games.west_sector.sheet import damage_dice
from tests.core.exchange.helpers import INPUTS, read, roles, summary

SCORES = "STR 12, DEX 14, CON 9, INT 10, WIS 11, CHA 8"


@pytest.mark.parametrize("mark", [",", ".", " ", "\u202f"])
def test_thousands(mark):
    (read_in,) = read(f"Name: B\nClass: Warrior\nXP: 2{mark}500\nGold Credits: 1{mark}200")
    assert (summary(read_in)["xp"], summary(read_in)["credits"], read_in.notes) == (2500, 1200, "")


def test_a_comma_in_a_number_parts_nothing():
    (ogre,) = read("Name;HP;Melee Attack;Gear\nOgre;16;0,45;1,000 teeth", name="a.csv")
    assert summary(ogre)["skills"]["Melee Attack"] == 45
    assert [each.name for each in ogre.sheets["encounter-critical"].gear] == ["1,000 teeth"]


@pytest.mark.parametrize(
    "typed",
    [
        "1) Pilot (4)\n2) Chef (3)\n3) Spy (2)",
        "1. Pilot [4]\n2. Chef [3]\n3. Spy [2]",
        "4. Pilot\n3. Chef\n2. Spy",
        "Roles: Pilot (4), Chef (3) and Spy (2).",
        "Roles: Pilot (4), Chef (3), and Spy (2)",
        "Roles: Pilot (4) Chef (3) Spy (2)",
        "Roles: Pilot 4 / Chef 3 / “Spy” 2",
        "Pilot (4) - flew with Tom (3) and Al (2)\nChef (3)\nSpy (2)",
        "Pilot (4)\nChef (3)\nSpy (2)\n\nEquipment:\n- Grenades (3)\n- Medkit (2)",
        "Pilot (4)\nChef (3)\nSpy (2)\nNotes: Born on Ord.\nHas two sons, Bob (7) and Tim (5).",
    ],
)
def test_lists_of_roles(typed):
    (jo,) = read(f"Name: Jo\n{typed}", "roles")
    assert [dice for _, dice in roles(jo)] == [4, 3, 2]
    assert [name for name, _ in roles(jo)][1:] == ["Chef", "Spy"]
    assert all(word in jo.notes for word in ("Grenades", "Tim") if word in typed)


def test_a_sentence_in_the_notes_sets_no_figure():
    (kara,) = read(f"Name: Kara\n{SCORES}\nNotes: Tough.\nLevel 3 of the station is haunted.")
    assert (summary(kara)["level"], kara.notes) == (1, "Tough.\nLevel 3 of the station is haunted.")


def test_foes_of_a_line_each_under_a_title_and_between_attacks():
    found = read("Tonight's foes\nReek: HD 6, HP 27\nAttack: Claws (melee) 2d4\nGrunt: HD 1, HP 4")
    assert [(each.name, summary(each)["hp"]) for each in found] == [("Reek", 27), ("Grunt", 4)]


def test_damage_typed_apart_joins_its_attack():
    west = read("Name: Rat\nHD: 1\nAttack: Claws\nDamage: 2d6")[0].sheets["west-sector"]
    assert [(each.name, damage_dice(west, each)) for each in west.weapons] == [("Claws", "2d6")]
    critical = read("Name: Ogre\nHP: 16\nMissile Attack 45%\nDamage: 2-12")[0].sheets["encounter-critical"]
    assert (attacks(critical)[0].dice, attacks(critical)[0].reach) == ("2d6", "missile")


@pytest.mark.parametrize("game", ["west-sector", "encounter-critical"])
def test_current_hp_beside_hp(game):
    found = summary(read("Name: Kara\nHP: 14\nCurrent HP: 9", game)[0])
    assert (found["hp"], found["max_hp"]) == (9, 14)


@pytest.mark.parametrize(
    "typed",
    [
        "STR 12 (+1), DEX 14 (+2), CON 9 (-1), INT 10, WIS 11, CHA 8\nLevel 3",
        f"{SCORES}\nHD: 3d8",
        f"{SCORES}\nLevel: 3\nHD: d8",
        "| Stat | Score |\n|---|---|\n"
        + "".join(f"| {e.replace(' ', ' | ')} |\n" for e in SCORES.split(", "))
        + "| Level | 3 |",
    ],
)
def test_west_sector_figures(typed):
    found = summary(read(f"Name: Kara\n{typed}")[0])
    assert (list(found["scores"].values()), found["level"]) == ([12, 14, 9, 10, 11, 8], 3)


@pytest.mark.parametrize("typed", ["Race: Wooky\nStrength twelve-ish", "HD 2\nHP twelve-ish"])
def test_a_figure_in_words_is_refused(typed):
    with pytest.raises(RolecallError, match=r"line 3: .* not “twelve-ish”"):
        read(f"Name: Kara\n{typed}")


def test_a_foundry_attack_without_dice_is_kept():
    item = '{"name": "Gaze", "type": "creature-attack", "system": {"damage": "special"}}'
    (eye,) = read(f'{{"name": "Eye", "system": {{"hitDice": 2}}, "items": [{item}]}}')
    assert eye.notes == "Gaze: damage special"


def test_a_roster_with_players_names_and_section_rows():
    found = read("Name,Character,HD\nPLAYERS,,\nSam,Kara,2\n,Foes,\n,Rat,1", name="a.csv")
    assert [(each.name, each.player) for each in found] == [("Kara", "Sam"), ("Rat", "")]


def test_a_table_with_an_open_quotation_is_refused():
    text = (INPUTS / "west-sector-roster.csv").read_text("utf-8")
    for spoiled in (text[: text.index('"') + 9], 'Name,HD,Notes\nA,1,"big\nB,2,"small"\n'):
        with pytest.raises(RolecallError, match=r"a\.csv, row 2: A quotation mark is never closed"):
            read(spoiled, name="a.csv")
    assert len(read('Name,HD,Notes\n"Ace" Jones,1,6" tall\nB,2,"two\nlines"', name="a.csv")) == 2


def test_text_cut_inside_a_character_is_refused():
    with pytest.raises(RolecallError, match="cut short"):
        read("Zoë: Chef (3)\nNotes: 山田".encode()[:-1])


def test_a_cell_shown_as_100_percent():
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in (["Name", "HP", "Missile Attack"], ["Ogre", 16, 1.0]):
        book.active.append(row)
    book.active["C2"].number_format = "0%"
    book.save(data)
    assert summary(read(data.getvalue(), name="a.xlsx")[0])["skills"]["Missile Attack"] == 100
