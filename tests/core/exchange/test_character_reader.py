import csv
import io
import json

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rolecall.errors import GameUnknown, RolecallError
from rolecall.games.encounter_critical.figures import attacks, damage_text, figure
from rolecall.games.west_sector.sheet import damage_dice
from rolecall.library.transfer.sources import preview_source
from tests.core.exchange.helpers import INPUTS, anonymous, read, roles, sample, summary

SAMPLES = sorted(path.name for path in INPUTS.iterdir())
SCORES = "STR 12, DEX 14, CON 9, INT 10, WIS 11, CHA 8"
KARA = {"STR": 12, "DEX": 14, "CON": 9, "INT": 10, "WIS": 11, "CHA": 8}


def text_of(name):
    return (INPUTS / name).read_text(encoding="utf-8")


def weapons(character):
    sheet = character.sheets["west-sector"]
    return [(each.name, each.entry.reach, damage_dice(sheet, each)) for each in sheet.weapons]


def test_a_forum_post_gives_five_unnamed_characters_and_skips_the_blank_form():
    found = sample("roles-forum-post.txt")
    assert [[dice for _, dice in roles(each)] for each in found] == [[4, 3, 2, 2, 2]] * 5
    assert len({each.name for each in found}) == 5
    frog, *_, bear = found[1].sheets["roles"].roles
    assert (frog.name, frog.note) == ("Frog-Folk", "(gungan): jumps, swims, irritates")
    assert (bear.name, bear.entry.combat, bear.entry.species) == ("Tree Bear Training", True, True)


def test_plain_bbcode_markdown_and_one_line_sheets_are_read_together():
    zoe, tam, droid, thugs = sample("roles-typed-forms.txt")
    assert [each.name for each in (zoe, tam, droid, thugs)] == ["Zoë Marr", "Old Tam", "K-9T", "Dock Thugs"]
    assert roles(zoe) == [("Ace Pilot", 4), ("Gambler", 3), ("Mechanic", 2), ("Pal", 2), ("Soup Critic", 2)]
    assert zoe.notes == "Owes money in three systems."
    assert tam.sheets["roles"].roles[0].note == "remembers the last war, loudly"
    assert (len(roles(tam)), len(roles(droid))) == (5, 5)
    assert (roles(thugs), thugs.kind) == ([("Gangster", 3)], "foe")


def test_typed_west_sector_damage_is_final():
    (kara,), (stalker,) = sample("west-sector-hero.txt"), sample("west-sector-foe.txt")
    assert summary(kara) == {"level": 2, "hp": 14, "max_hp": 14, "class": "Soldier", "scores": KARA}
    assert summary(stalker) == {"level": 3, "hp": 13, "max_hp": 13, "class": "", "scores": {}}
    assert (kara.kind, weapons(kara)) == ("pc", [("Vibro-axe", "Close", "d8")])
    assert (stalker.kind, weapons(stalker)) == ("foe", [("Claws", "Close", "2d4")])


def test_a_roster_gives_a_character_for_each_row():
    kara, inigo, bolt = sample("west-sector-roster.csv")
    assert summary(kara) == {"level": 2, "hp": 9, "max_hp": 14, "class": "Soldier", "scores": KARA}
    assert (kara.player, kara.notes, inigo.name) == ("Sam", "Wanted on Ord, twice", "Íñigo Dray")
    assert summary(bolt)["class"] == "Salvager"


def test_foundry_actors_come_one_a_line_in_an_array_or_alone():
    lurker, hound, mira = found = sample("west-sector-foundry.jsonl")
    assert [each.kind for each in found] == ["foe", "foe", "pc"]
    assert [(summary(each)["hp"], summary(each)["max_hp"]) for each in found] == [(16, 16), (5, 9), (10, 12)]
    assert (weapons(lurker), weapons(hound)) == ([("Attack", "Close", "d10")], [("Bite", "Close", "3")])
    assert (mira.player, mira.notes, summary(mira)["scores"]["DEX"]) == ("Jo", "Light fingers.", 15)
    actors = [json.loads(line) for line in text_of("west-sector-foundry.jsonl").splitlines()]
    assert anonymous(read(json.dumps(actors, indent=2))) == anonymous(found)
    assert anonymous(read(json.dumps(actors[2], indent=2))) == anonymous([mira])


def test_a_risus_actor_has_its_cliches_as_roles_and_the_rest_as_notes():
    items = [
        {"name": "Chef", "type": "cliche", "data": {"dice": "4"}},
        {"name": "Spy (retired)", "type": "cliche", "system": {"dice": 3}},
        {"name": "Ladle", "type": "gear"},
    ]
    (tam,) = read(json.dumps({"name": "Tam", "type": "character", "items": items}))
    assert (roles(tam), tam.notes) == ([("Chef", 4), ("Spy (retired)", 3)], "Ladle (gear)")


def test_typed_encounter_critical_figures_are_final():
    (brakka,), (ogre,) = sample("encounter-critical-hero.txt"), sample("encounter-critical-foe.txt")
    hero, foe = (each.sheets["encounter-critical"] for each in (brakka, ogre))
    assert list(summary(brakka)["scores"].values()) == [9, 16, 10, 8, 7, 11, 6, 5, 15]
    assert [summary(brakka)[key] for key in ("races", "classes", "mutations")] == [
        ["Amazon", "Planetary Ape"],
        ["Warrior"],
        ["Glows When Lying"],
    ]
    names = ("HP", "Melee Attack", "Saving Throw", "Initiative", "Missile Attack", "Missile Damage")
    assert [figure(hero, name).value for name in names] == [10, 70, 56, 2, 96, 8]
    assert [figure(foe, name).value for name in names[:4]] == [16, 45, 30, 0]
    assert [damage_text(sheet, attacks(sheet)[0]) for sheet in (hero, foe)] == ["d8+1", "2d6"]
    assert (brakka.kind, ogre.kind, summary(ogre)["scores"]) == ("pc", "foe", {})


@pytest.mark.parametrize("name", SAMPLES)
def test_line_ends_and_encodings_change_nothing(name):
    expected = anonymous(sample(name))
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"):
        for end in ("\r\n", "\n" if encoding == "cp1252" else "\r"):  # a bare return is a sign of an old Mac
            assert anonymous(read(text_of(name).replace("\n", end).encode(encoding))) == expected


def test_sheets_of_all_three_games_can_be_pasted_at_once():
    names = [name for name in SAMPLES if name.endswith(".txt")]
    expected = [each for name in names for each in sample(name)]
    assert anonymous(read("\n".join(map(text_of, names)))) == anonymous(expected)


@pytest.mark.parametrize(
    "lines",
    [
        "Chef [4]\nSoup Critic [3]",
        "Chef (4d6)\nSoup Critic (3d6)",
        "Chef 4\nSoup Critic 3",
        "Clichés: Chef (4), Soup\xa0Critic (3)",
        "Cliches:\n• Chef – 4\n• Soup Critic — 3",
        "\n4: Chef\n\n3: Soup Critic",
    ],
)
def test_the_ways_to_type_roles(lines):
    for name in ("Name: Tam", "Tam", "# Tam"):
        (tam,) = read(f"{name}\n{lines}")
        assert (tam.name, roles(tam), tam.notes) == ("Tam", [("Chef", 4), ("Soup Critic", 3)], "")


@pytest.mark.parametrize(
    "lines",
    [
        "HP 9/14\nStr: 12\nDex: 14\nCon: 9\nInt: 10\nWis: 11\nCha: 8",
        "Strength 12\nDexterity 14\nConstitution 9\nIntelligence 10\nWisdom 11\nCharisma 8\n\nHP: 9 of 14",
        f"**HP:** 9/14\n\n**Stats**\n{SCORES}".replace(" 1", "\xa01"),
        "HP 9/14\n| STR | DEX | CON | INT | WIS | CHA |\n|-|-|-|-|-|-|\n| 12 | 14 | 9 | 10 | 11 | 8 |",
    ],
)
def test_the_ways_to_type_scores(lines):
    (kara,) = read(f"Name: Kara\nClass: Soldier, Level 2\n{lines}")
    assert summary(kara) == {"level": 2, "hp": 9, "max_hp": 14, "class": "Soldier", "scores": KARA}
    assert kara.notes == ""


def test_foes_may_take_a_line_each():
    reek, rat = read("Reek: HD 6, HP 27\nRat: HD 1, HP 2, Bite 1–4")
    assert (reek.name, reek.kind, summary(reek)["max_hp"]) == ("Reek", "foe", 27)
    assert weapons(rat) == [("Bite", "Close", "d4")]


def test_lines_that_fit_nothing_go_to_the_notes_in_order():
    (kara,) = read(f"Here is mine!\n\nName: Kara\nAge: 31\n{SCORES}\nHates sand\n\nBorn on Ord.")
    assert kara.notes == "Here is mine!\nAge: 31\nHates sand\nBorn on Ord."


def test_the_game_is_asked_for_where_it_does_not_show():
    with pytest.raises(GameUnknown):
        read("Name: Blob\nHP: 4")
    assert summary(read("Name: Blob\nHP: 4", "encounter-critical")[0])["max_hp"] == 4


def test_a_roster_may_have_a_title_gaps_any_case_and_extra_columns():
    header, *rows = csv.reader(io.StringIO(text_of("west-sector-roster.csv")))
    table = [["Our crew"], [], [*map(str.lower, header), "Ship"], *([*row, "Moth"] for row in rows), []]
    book = openpyxl.Workbook()
    for row in table:
        book.active.append([int(cell) if cell.isdigit() else cell for cell in row])
    book.save(saved := io.BytesIO())
    for data in (saved.getvalue(), *("\n".join(map(mark.join, table)) for mark in ";\t")):
        found = read(data)
        assert list(map(summary, found)) == list(map(summary, sample("west-sector-roster.csv")))
        assert found[2].notes == "Rusty\nShip: Moth"


@pytest.mark.parametrize(
    "table",
    [
        'Name,Roles\nTam,"Chef (4), Spy (3)"',
        "Name,Role 1,Role 2\nTam,Chef 4,Spy (3)",
        "Name;Role 1;Dice 1;Role 2;Dice 2\nTam;Chef;4;Spy;3",
        "Name\t4\t3\nTam\tChef\tSpy",
    ],
)
def test_the_ways_to_tabulate_roles(table):
    assert roles(read(table)[0]) == [("Chef", 4), ("Spy", 3)]


def test_totals_and_footers_are_notes_and_not_characters():
    (rat,) = read("```csv\nName,HD,HP\nRat,1,2\nTotal,1,2\n\nSaved today\n```")
    assert rat.notes == "Total, 1, 2\nSaved today"


def test_a_number_after_a_word_is_no_role_where_the_roles_are_marked():
    (tam,) = read("Name: Tam\nRoles: Chef (4), “Soup” Critic (3)\nAge 5")
    assert (roles(tam), tam.notes) == ([("Chef", 4), ("“Soup” Critic", 3)], "Age 5")


def test_an_encounter_critical_roster():
    (brakka,) = read("Name,Race,Class,HP,ADA,STR,Melee Attack,Sneak\nBrakka,Wooky,Warrior,10,9,15,70%,0.4")
    found = summary(brakka)
    assert found["scores"] == {"ADA": 9, "STR": 15}
    assert (found["skills"]["Melee Attack"], found["skills"]["Sneak"]) == (70, 40)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Name: Kara\nCON 9\nSTR: twelve-ish", "line 3: STR must be a whole number, not “twelve-ish”"),
        (f"Name: Kara\n{SCORES.replace('14', 'lots')}", "line 2: DEX must be a whole number"),
        (f"Name: Kara\n{SCORES[:-7]}", "lacks CHA"),
        ("Name,HD,HP\nRat,1,2\n\nBat,1,some", "row 4, column HP: HP must be a whole number"),
        ("Class,Level,HP,STR\nSoldier,1,2,3", "no column headed “Name”"),
        ("Name: Tam\nChef (40)", "line 2: A role's dice must be from 1 to 20"),
        ("Name: Rat\nHD: " + "9" * 5000, "line 2: HD must be from 1 to 50"),
        ("Name: Rat\nHD 1\nAttack: Bite 2000d6", "line 3: A roll can have at most 1,000 dice"),
        ('{"name": "Rat", "data": {"hitDice": 1}}\n{"name": "Ba', "line 2: The JSON is cut short"),
        ('{"a":' * 100_000, "nested too deeply"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\0", "not a text file"),
        (b"PK\x03\x04 and no more", "damaged"),
        ("", "no character"),
    ],
    ids=range(13),
)
def test_bad_input_names_the_file_the_place_and_the_cause(text, message):
    with pytest.raises(RolecallError, match=rf"^pasted\.txt.*{message}"):
        read(text)


def test_text_over_the_limit_is_refused():
    with pytest.raises(RolecallError, match="20 MB"):
        read(b"a" * (20 * 1024 * 1024 + 1))


WORDS = sorted({word for name in SAMPLES for word in text_of(name).split(" ")} | set('\n"[]()*:,-/%d²٣'))
NEAR_MISSES = st.lists(st.sampled_from(WORDS) | st.sampled_from("\n ") | st.text(max_size=3), max_size=30)


@settings(max_examples=250)
@given(
    st.binary() | st.text() | NEAR_MISSES.map(" ".join),
    st.sampled_from([None, "roles", "west-sector", "encounter-critical"]),
)
def test_anything_gives_characters_or_a_message(text, game):
    try:
        found = read(text, game)
    except RolecallError:
        return
    assert all(each.name and each.sheets for each in found)


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("A love–hate thing with the Café, and with José.", "cp1252"),
        ("Jiří žije v přístavu a řídí těžký nákladní člun.", "cp1250"),
        ("Он живёт в порту и водит старую баржу.", "cp1251"),
    ],
)
def test_an_older_encoding_is_read_and_named(words, encoding):
    data = f"Name: Tam\nRoles: Geezer (4)\nNotes: {words}".encode(encoding)
    document = preview_source("tam.txt", data).document
    assert (document.characters()[0].notes, document.encoding) == (words, encoding)
    assert "not in Unicode" in document.remarks[0]


def test_an_xls_is_named_with_what_to_do():
    with pytest.raises(RolecallError, match=r"is an \.xls .* Save it as \.xlsx"):
        preview_source("party.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600))


def test_hidden_rows_are_mentioned():
    book = openpyxl.Workbook()
    for row in (("Name", "Roles"), ("Tam", "Geezer (4)"), ("Bo", "Chef (3)")):
        book.active.append(row)
    book.active.row_dimensions[3].hidden = True
    book.save(data := io.BytesIO())
    assert preview_source("party.xlsx", data.getvalue()).document.remarks == ("Reads 1 hidden row too.",)
