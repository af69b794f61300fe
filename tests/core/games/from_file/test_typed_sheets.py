import pytest

from rolecall.errors import RolecallError
from rolecall.library.transfer.sources import read_source
from tests.games import GAMES

FRONT = "---\nlayout: default\nparent: Monsters\ntitle: {}\nredirect_from:\n  - /old/\n---\n\n"


def read(text, game_id=None):
    return read_source("pasted.md", text.encode(), game_id).document.readings


def attacks(reading):
    found = GAMES["cairn"].book.attacks(reading.character.sheets["cairn"])
    return [(each.name, each.damage, *sorted({"blast", "ignores armor"} & {*each.traits})) for each in found]


@pytest.mark.parametrize("game_id", [None, "cairn"])
@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("", []),
        (", hook (d8) or spit (d6, _blast_)", [("hook", "d8"), ("spit", "d6", "blast")]),
        (
            ", claws(1d6 + 1d6), cold stare (d4, Ignores Armour)",
            [("claws", "d6+d6"), ("cold stare", "d4", "ignores armor")],
        ),
        (
            ", mill stone (d10,bulky) or flour (d6)or sail (d8)",
            [("mill stone", "d10"), ("flour", "d6"), ("sail", "d8")],
        ),
        (", dust (d6) _blast_ *detachment*", [("dust", "d6", "blast")]),
        (", hoes (d6), _detachment_", [("hoes", "d6")]),
    ],
)
def test_a_monsters_page_is_read_as_a_foe_with_no_doubt(rest, expected, game_id):
    page = (
        f"# Wyrm, Peat\n\n5 HP, 1 Armor, 11 STR, 9 DEX, 7 WIL{rest}\n\n- Comes in 2d6.\n- Armor: wet bark.\n"
    )
    (reading,) = read(FRONT.format("Wyrm, Peat") + page, game_id)
    who = reading.character
    assert (who.name, who.kind, who.notes, reading.doubts) == (
        "Wyrm, Peat",
        "foe",
        "Comes in 2d6.\nArmor: wet bark.",
        (),
    )
    assert GAMES["cairn"].summary(who.sheets["cairn"])["figures"] == {
        "HP": 5,
        "Armor": 1,
        "STR": 11,
        "DEX": 9,
        "WIL": 7,
    }
    assert (attacks(reading), who.sheets["cairn"].numbers["Detachment"]) == (expected, "detachment" in rest)


def test_several_pages_are_read_apart_and_a_title_serves_for_a_missing_heading():
    line = "3 HP, 8 STR, 9 DEX, 7 WIL, beak (d6)\n\n"
    found = read(FRONT.format("Heron") + "# Heron\n" + line + FRONT.format('"Toll Crow"') + line)
    assert [(each.character.name, each.character.notes) for each in found] == [
        ("Heron", ""),
        ("Toll Crow", ""),
    ]


def test_a_missing_score_is_a_doubt():
    (reading,) = read("# Eel\n4 HP, 14 STR, 12 DEX, bite (d8)", "cairn")
    assert [each.sentence for each in reading.doubts] == [
        "Some figures are not given, and are taken as WIL 10."
    ]


def test_a_character_with_only_an_attack_may_be_a_foe():
    (reading,) = read("Rat\nHP 2, STR 4, DEX 12, WIL 3, bite d4", "cairn")
    assert "may be a foe" in reading.doubts[0].sentence


def test_a_knave_monster_has_four_hp_for_each_hd():
    (reading,) = read("Ghoul\nHD: 2\nAC: 13\nMorale: 9\nAttacks: claw d4", "knave")
    made = GAMES["knave"].summary(reading.character.sheets["knave"])
    assert made == {
        "figures": {"HD": 2, "HP": 8, "Armor": 13, "Morale": 9, "Bonus": 2},
        "attacks": [{"name": "claw", "damage": "d4"}],
    }


def test_a_spreadsheets_whole_number_is_read_and_a_fraction_is_refused():
    (reading,) = read("Name,Kind,HP,STR,DEX,WIL\nEel,foe,4.0,\uff19,14,3", "cairn")
    assert (reading.character.sheets["cairn"].numbers["HP"], attacks(reading), reading.doubts) == (4, [], ())
    with pytest.raises(RolecallError, match="HP must be a whole number"):
        read("Name,Kind,HP,STR,DEX,WIL\nEel,foe,4.5,9,14,3", "cairn")


def test_bulky_gear_and_listed_fatigue_fill_slots():
    (reading,) = read("Name: Cy\nHP: 3\nInventory: Longbow (d6, bulky), Fatigue, Rope, Fatigue", "cairn")
    sheet = reading.character.sheets["cairn"]
    assert ([each.entry.slots for each in sheet.gear], sheet.tallies["Fatigue"]) == ([2, 1], 2)


def test_a_second_figure_in_brackets_is_a_doubt():
    (reading,) = read("Wolf\nHD 2, AC 7 [12], Morale 8, bite 1d6", "knave")
    assert [each.sentence for each in reading.doubts] == ["“AC 7 [12]” is read as Armor 7."]
