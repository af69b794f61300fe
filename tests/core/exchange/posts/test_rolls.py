import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rolecall.errors import RolecallError
from rolecall.exchange.posts.pasted import MAX_LENGTH
from rolecall.exchange.posts.rolls import read_paste

# The text, and each roll in it as (label, dice, faces, total).
SHAPES = {
    "DEX to dodge: 1d20 + 1 ⇒ (7) + 1 = 8": [("DEX to dodge", "1d20+1", (7,), 8)],
    "Rifle damage: 1d8 ⇒ 5": [("Rifle damage", "1d8", (5,), 5)],
    "Shot: 1d20 + 2 - 1 ⇒ (10) + 2 - 1 = 111d8 + 1 ⇒ (6) + 1 = 7": [
        ("Shot", "1d20+2-1", (10,), 11),
        ("", "1d8+1", (6,), 7),
    ],
    "Shot: 1d20 ⇒ 122d6 ⇒ (6, 1) = 71d4 ⇒ 31d4 ⇒ 2": [
        ("Shot", "1d20", (12,), 12),
        ("", "2d6", (6, 1), 7),
        ("", "1d4", (3,), 3),
        ("", "1d4", (2,), 2),
    ],
    "Hit: 1d20 - 3 ⇒ (1) - 3 = -2Damage: 1d6 + 1d8 ⇒ (2) + (7) = 9": [
        ("Hit", "1d20-3", (1,), -2),
        ("Damage", "1d6+1d8", (2, 7), 9),
    ],
    "[dice=Melee]1d100[/dice]": [],
    "sneak past 35% (1d100)[62]": [("sneak past", "1d100", (62,), 62)],
    "Attack: (1d20+3)[15] Damage: (2d6)[9]": [("Attack", "1d20+3", (12,), 15), ("Damage", "2d6", (), 9)],
    "Chef (3d6)[1][4][5](10)": [("Chef", "3d6", (1, 4, 5), 10)],
    "Dice Roll: 1d20+2\nd20 Results: 11 (Total = 13)": [("", "1d20+2", (11,), 13)],
    "Dice Roll: 2d20k1\nd20 Results: 11, 4 (Total = 4)": [("", "2d20k1", (11, 4), 4)],
    "Kicking the hatch!: 1d20+3 15": [("Kicking the hatch!", "1d20+3", (12,), 15)],
    "Hiding: 1d20+1 *9*": [("Hiding", "1d20+1", (8,), 9)],
    "Guard: 1D20+1 = [13]+1 = 14": [("Guard", "1d20+1", (13,), 14)],
    "Rolled 3d6+1 : 2, 6, 4 + 1, total 13": [("", "3d6+1", (2, 6, 4), 13)],
    "Barge Cook 4d6 : 1, 5, 5, 2, total 13": [("Barge Cook", "4d6", (1, 5, 5, 2), 13)],
    "Rolling 3d6-1:\n(4+4+1)-1: Total = 8": [("", "3d6-1", (4, 4, 1), 8)],
    "**STR test**: 1d20 (6) + 1\n**Total**: 7": [("STR test", "1d20+1", (6,), 7)],
    "STR test: 1d20 (6) + 1\nTotal: 7": [("STR test", "1d20+1", (6,), 7)],
    "**Result**: 2d20kl1 (~~17~~, **1**)\n**Total**: 1": [("", "2d20kl1", (17, 1), 1)],
    "Pim Request: [4d6] Roll: [6, 4, 2, 1] Result: 13 Reason: Clock Mender": [
        ("Clock Mender", "4d6", (6, 4, 2, 1), 13)
    ],
    "Pim Request: `[1d8 + 2]` Roll: `[6]` Result: `8` Reason: `damage`": [("damage", "1d8+2", (6,), 8)],
    "14:05, Today: Brisa rolled 12 using 4d6 with rolls of 3,1,6,2.  Dune Scout.": [
        ("Dune Scout", "4d6", (3, 1, 6, 2), 12)
    ],
    "<orange>OOC: 14:06, Today: Brisa rolled 41 using 1d100.  Melee Attack.</orange>": [
        ("Melee Attack", "1d100", (41,), 41)
    ],
    "Missile Attack (1d100=73)": [("Missile Attack", "1d100", (73,), 73)],
    "Attack (1d100=73), Damage (1d8+2=5)": [("Attack", "1d100", (73,), 73), ("Damage", "1d8+2", (3,), 5)],
    "Melee 31 vs 74%, hit! Damage 9. Save 88 (fail)": [
        ("Melee", "", (), 31),
        ("Damage", "", (), 9),
        ("Save", "", (), 88),
    ],
    "attack: 00, dmg n/a, ST 23/63": [("attack", "", (), 100), ("ST", "", (), 23)],
    "init 4 atk 12 dmg 3": [("init", "", (), 4), ("atk", "", (), 12), ("dmg", "", (), 3)],
    "Attack on Orc 2: 34, damage 5+3=8": [("Attack on Orc 2", "", (), 34), ("damage", "", (5, 3), 8)],
    "I rolled a 15 to hit, for 6 damage": [("hit", "", (), 15), ("damage", "", (), 6)],
    "Dice Roll: 1d6+1d8+1\nd6 Results: 3\nd8 Results: 5 (Total = 9)": [("", "1d6+1d8+1", (3, 5), 9)],
    "Pim Request: [2d6 ! Chef] Roll: [6, 4] Result: 10": [("Chef", "2d6", (6, 4), 10)],
    "Attack, Damage (1d100=73, 1d8=5)": [("Attack", "1d100", (73,), 73), ("Damage", "1d8", (5,), 5)],
    "I rolled 31 for my attack and 88 for the save": [("attack", "", (), 31), ("save", "", (), 88)],
    "Hit with a 23. Saved with 14.": [("Hit", "", (), 23), ("Saved", "", (), 14)],
    "melee 07% vs 74%": [("melee", "", (), 7)],
    "My melee is 70 and I have a save of 56%": [],
    "Sneak 12 vs 51%": [("Sneak", "", (), 12)],
    "Damage 9 (d8+6)": [("Damage", "1d8+6", (3,), 9)],
    "d20+3 = 15 to hit": [("to hit", "1d20+3", (12,), 15)],
    "Save:\nd% → 00": [("Save", "1d100", (100,), 100)],
    "Axe: 2d6 [3, 4] + d8 [8] − 1 = 14": [("Axe", "2d6+1d8-1", (3, 4, 8), 14)],
    "Ann: d20 [9] + 2 = 11 (d20 9 + 2 (HD 3) = 11, under STR 12: hit)": [("Ann", "1d20+2", (9,), 11)],
    "I'm on 7 HP and have 2 grenades left, 30 feet from the door": [],
    "HP 7/10, Melee 70%, Save 56%, Init +2, damage 1d8+2": [],
    "I took 5 damage, so I attack 2 guards with my 2d6 sword 10 feet away at 14:05": [],
    "I attack Orc 2. Round 3, page 2 of 4, 3/4/2026": [],
}


def read_rolls(text):
    return [roll for line in read_paste(text) for roll in line.rolls]


def read(text):
    return [(each.label, each.dice, each.faces, each.total) for each in read_rolls(text)]


@pytest.mark.parametrize("text", SHAPES)
@pytest.mark.parametrize(
    "setting",
    [
        "{}",
        "OOC: {}",
        "She ducks behind the crate. {}",
        "[spoiler][b]{}[/b][/spoiler]",
        "Hm.\r\n\r\n  {}  \r\n",
    ],
)
def test_each_kind_of_roller_is_read_wherever_it_sits(text, setting):
    assert read(setting.format(text)) == SHAPES[text]


def test_a_roller_that_names_who_rolled_is_believed():
    text = "Pim Request: [1d6] Roll: [6] Result: 6\n14:05, Today: Old Brisa rolled 2 using 1d6.\nd6: 3"
    assert [each.who for each in read_rolls(text)] == ["Pim", "Old Brisa", ""]


@pytest.mark.parametrize(
    "quotation",
    [
        '[quote="Pim"]Attack 12\n[quote]Save 3[/quote]\nDamage 4[/quote]',
        "> Attack: 1d20 ⇒ 12",
        "<blockquote>Attack 12</blockquote>",
        "Pim said:\nAttack 12\n\nDamage 4\nClick to expand...",
        "Post by Tam » Tue Mar 03, 2026 2:05 pm\nPim wrote: ↑\nAttack 12\nDamage 4\n",
        "Quote from: Pim on March 03, 2026, 02:05:00 PM\nAttack 12\n",
    ],
)
def test_a_quoted_roll_is_not_read_again(quotation):
    assert read(f"{quotation}\nSave 88") == [("Save", "", (), 88)]


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("Damage: 1d8+6 41", "1d8+6 gives 7 to 14, not 41."),
        ("1d20 + 1 ⇒ (7) + 1 = 18", "Those faces come to 8 on 1d20+1, not 18."),
        ("3d6 : 2, 7, 4, total 13", "A d6 can't show 7."),
        ("4d6 [1, 2] = 3", "4d6 has 4 faces, and this shows 2."),
        ("Attack 1d20+3 (15)", "15 could be the face or the total."),
        ("damage 5+3=9", "5+3 does not come to 9."),
    ],
)
def test_a_roll_that_cannot_be_right_is_doubted(text, doubt):
    assert [each.doubt for each in read_rolls(text)] == [doubt]


def test_a_paste_past_the_limit_is_refused():
    with pytest.raises(RolecallError, match="500,000"):
        read_rolls("x" * (MAX_LENGTH + 1))


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*" ".join(SHAPES).split(), "\n", "0d0", "999d9999", "[quote]"]), max_size=14)
)
def test_any_jumble_is_read_without_a_crash(words):
    for joint in (" ", ""):
        assert all(isinstance(each.total, int) for each in read_rolls(joint.join(words)))
