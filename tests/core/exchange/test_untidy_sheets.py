"""Sheets as they come from bestiaries, rule books and saved pages. The right readings are model-labelled."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rolecall.errors import RolecallError
from rolecall.gamekit import purses
from rolecall.library import characters
from rolecall.library.transfer.importing import import_sources
from rolecall.library.transfer.sources import preview_source, read_source
from rolecall.structs import replace
from tests.core.exchange.test_character_reader import SAMPLES, text_of
from tests.games import GAMES

SCORES = "STR 13, DEX 12, CON 11, INT 9, WIS 10, CHA 8"
CRITICAL_SCORES = "ADA 10, DEX 12, ESP 8, INT 9, LEA 11, LUC 14, MAG 7, ROB 6, STR 15"
PAGE = """<!DOCTYPE html><html><body><h2>Making someone</h2><p>A finished one looks like this:</p>
<blockquote><h3><b>Ida Weir the Miller</b></h3><p><b>Clichés:</b> Miller (4), Liar (3)</p></blockquote>
<p><img alt="Mill" src="mill.png" /></p><h2>Tools</h2>
<p>If you play a Tired Sexton (3), you own a spade. A Lost Earl (2) does not.</p>
<p><b>Example:</b> Wat the Page (3) is cornered by a Swan (5)!</p></body></html>"""


def readings(text):
    return preview_source("paste.txt", text.encode()).document.readings


def summary(reading):
    ((game_id, sheet),) = reading.character.sheets.items()
    return f"{reading.name} ({reading.character.kind}): {GAMES[game_id].headline(sheet)}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Una Tell\nSailor (4), Liar (3); Lucky Shots x3", ["Una Tell (pc): Sailor 4, Liar 3"]),
        (
            "Bestiary\nBog Owl - Hoots. Clichés: Swooper (3), Loud (2)\n\n"
            "Eft - Damp. Clichés: Biter (2), Shy (1)",
            ["Bog Owl (foe): Swooper 3, Loud 2", "Eft (foe): Biter 2, Shy 1"],
        ),
        (
            "Ash Moth\n\nHit Dice: 1\n\nFen Warden\n\nTall, silent figure, staff held high, coat full of "
            "newts."
            "\n\nHit Dice: 3",
            ["Ash Moth (foe): HD 1, Attack d4", "Fen Warden (foe): HD 3, Attack 2d4"],
        ),
        (
            "2) Peat Men, Diggers\nNumber Appearing: d6 HD: 2\nATK: +1, d6 iron spade",
            ["Peat Men (foe): HD 2, Iron spade d6"],
        ),
        (
            "Forge Cat\nHD: 3 (13) | Actions and Specials: 1 claw (1d8), "
            "Spits sparks - d4 nearby targets (d6).",
            ["Forge Cat (foe): HD 3, Claw d8, Spits sparks d6"],
        ),
        (
            "Attic Drake\n• Hoarder (5)\n• Sneezer (2)\nLoot: forks\nSwan (2)\nLoot: down\n"
            "Beadle (3)\nLoot: a hat",
            ["Attic Drake (pc): Hoarder 5, Sneezer 2", "Swan (foe): Swan 2", "Beadle (foe): Beadle 3"],
        ),
        (
            "Eft: HD 3, HP 12\nUsher: HD 1, HP 4",
            ["Eft (foe): HD 3, Attack 2d4", "Usher (foe): HD 1, Attack d4"],
        ),
        (
            "Ada Fenn\n\nAda Fenn, once a clockmaker, lodges over the bakery\nand sleeps late.\n\n"
            "Tinker (4)\nCook (2)",
            ["Ada Fenn (pc): Tinker 4, Cook 2"],
        ),
        (
            "Picking roles\nI like to give each a twist, such\nas Sleepy Guard (4) or Shy Herald [3]. See "
            "the end"
            "\nfor others.\n\nBess Orr\nGuard (4)\nCook (3)",
            ["Bess Orr (pc): Guard 4, Cook 3"],
        ),
        (PAGE, ["Ida Weir the Miller (pc): Miller 4, Liar 3"]),
        (f'<?xml version="1.0"?>\n{PAGE}', ["Ida Weir the Miller (pc): Miller 4, Liar 3"]),
        (
            "[b][url=https://example.com/a]Big Ned[/url][/b]\nGuard (4), Cook (3)",
            ["Big Ned (pc): Guard 4, Cook 3"],
        ),
        ("Mire Dog\nHD 2, HP 9\nLies in wait. It bites for d8 damage.", ["Mire Dog (foe): HD 2, Bite d8"]),
    ],
)
def test_it_is_read_rightly_with_no_doubt(text, expected):
    found = readings(text)
    assert (list(map(summary, found)), [each.doubts for each in found if each.doubts]) == (expected, [])


@pytest.mark.parametrize(
    ("text", "doubted"),
    [
        ("Mud Worm\n\nHit Dice: 6\nNotes: Grip (1d6). It hates salt.", "Grip (1d6)"),
        ("Bog Owl - Hoots. Clichés: Swooper (3), Loud (2)", "may be a foe"),
        ("Joan Hale\nReeve (4), Boxer (3); Porters: The Dock Lads (3)", "Porters"),
        (f"Name: Gudrun\nRace and class: Cave Dwelling Amazon Warrior\n{CRITICAL_SCORES}", "Dwelling"),
    ],
)
def test_what_could_belong_on_the_sheet_is_a_doubt(text, doubted):
    (found,) = readings(text)
    assert doubted in " ".join(each.sentence for each in found.doubts)


@pytest.mark.parametrize(
    ("text", "money"),
    [
        (f"Name: Ros\nClass: Soldier\nHP: 9\n{SCORES}\nCredits: 1,200", 1200),
        ("Ros Bell\nCook (4), Liar (3)\nShe keeps 75 credits in a sock.", 75),
        ("Ros Bell\nCook (4), Liar (3)\nShe owes 75 credits to the cook.", 0),
        (f"Name: Ros\nClass: Warrior\n{CRITICAL_SCORES}\nShe has 28 gold credits left.", 28),
    ],
)
def test_money_is_theirs_wherever_it_is_given(text, money):
    (found,) = readings(text)
    (game_id,) = found.character.sheets
    assert (purses.money(found.character, GAMES[game_id]), found.doubts) == (money, ())


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.sampled_from([each for each in SAMPLES if each.endswith(".txt")]), st.data())
def test_a_stray_figure_anywhere_is_kept_or_doubted(name, data):
    text = text_of(name)
    ends_of_words = [
        found.end() for found in re.finditer(r"[^\s\]](?=\s)", text)
    ]  # alone, it is a page number
    place = data.draw(st.sampled_from(ends_of_words))
    try:
        found = readings(f"{text[:place]} 737{text[place:]}")
    except RolecallError:
        return  # it is refused aloud
    assert any(each.problem or each.doubts or "737" in repr(each.character) for each in found)


def imported(library, text):
    return import_sources(library, [read_source("paste.txt", text.encode(), library=library)])[0].incoming[0]


def actor(name, dice):
    item = {"name": "Cook", "type": "cliche", "system": {"dice": dice}}
    return json.dumps({"_id": "q7", "name": name, "type": "character", "system": {}, "items": [item]})


@pytest.mark.parametrize(
    ("versions", "if_edited"),
    [
        ([f"Name: Dr. Oak\nPlayer: Ana\nRoles: Cook ({dice})" for dice in (2, 3, 4, 5)], "copy"),
        ([actor(name, dice) for name, dice in (("Oak", 2), ("Dr. Oak", 3), ("Oak", 4), ("Oak", 5))], "keep"),
    ],
)
def test_a_changed_sheet_updates_its_character_unless_they_were_edited(library, versions, if_edited):
    key = imported(library, versions[0]).character.id
    for text, dice in zip(versions[1:3], (3, 4), strict=True):
        assert imported(library, text).choice == "update"
        assert characters.get(library, key).sheets["roles"].roles[0].dice == dice
    characters.edit(library, [key], "Edit", lambda old: replace(old, notes="Mine"))
    assert (imported(library, versions[3]).choice, characters.get(library, key).notes) == (if_edited, "Mine")


def test_a_foundry_weapon_keeps_its_attribute_and_a_large_one_its_extra_die():
    scores = dict.fromkeys(
        ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"), 10
    )
    system = {"attributes": scores, "className": "Thief", "hitPoints": 8, "damageDice": {"armed": "d6"}}
    staff = {"name": "Staff", "type": "weapon", "system": {"attribute": "wisdom", "size": "large"}}
    (found,) = readings(json.dumps({"name": "Io", "type": "character", "system": system, "items": [staff]}))
    (weapon,) = found.character.sheets["west-sector"].weapons
    assert (weapon.entry.attribute, weapon.entry.damage) == ("WIS", "d6+d4")
