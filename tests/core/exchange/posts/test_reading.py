import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rolecall.dice.sources import RandomDice
from rolecall.exchange.forum_text import FORMATS
from rolecall.exchange.posts.reading import read_as, read_thread
from rolecall.exchange.posts.writing import detail_label, roll_slots, write_post
from rolecall.fight.posts import Plan
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from rolecall.text import one_line
from tests.core.gamekit.posts.helpers import PLAYERS, SHEETS, THREADS, Table
from tests.games import FIGHTING, GAMES

CRITICAL, WEST = "encounter-critical", "west-sector"
READINGS = {
    "roles": {
        3: ("attack:Thief", 6, {"attack": 16}),
        1: ("attack:Fighter", 5, {"attack": 18}),
        4: ("attack:Fighter", 7, {"attack": 17, "defence": 15}),
        2: ("attack:Fighter", 7, {"attack": 19}),
    },
    WEST: {
        3: ("attack:Blaster pistol", 6, {"initiative": 4, "attack": 3, "damage": 5, "defence": 2}),
        1: ("attack:Pipe wrench", 5, {"initiative": 18, "attack": 6, "damage": 7}),
        4: ("attack:Blaster pistol", 7, {"initiative": 3, "attack": 15}),
        2: ("attack:", 7, {"initiative": 12, "attack": 2, "damage": 4, "defence": 9}),
    },
    CRITICAL: {
        3: ("attack:Longbow", 6, {"attack": 23, "damage": 5, "save": 11}),
        1: ("attack:Sword", 5, {"initiative": 1, "attack": 31, "damage": 7, "save": 88}),
        4: ("attack:Sword", 7, {"attack": 91, "save": 20}),
        2: ("attack:Sword", 7, {"attack": 31, "damage": 4, "save": 23}),
    },
}


def summary(posts):
    return {
        each.who: (each.plan.move, each.plan.target, {r.purpose: r.total for r in each.rolls})
        for each in posts
    }


@pytest.mark.parametrize("game_id", THREADS)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "  \n\n"])
def test_a_thread_is_read_whatever_its_forums_and_rollers(game_id, ending):
    table = Table(game_id)
    posts = table.read(THREADS[game_id].replace("\n", ending))
    assert summary(posts) == READINGS[game_id]
    assert sum(map(table.fight.count_doubts, posts)) == 0
    assert posts[1].prose.endswith("Guard 1, bellowing.") or "with my sword" in posts[1].prose


@pytest.mark.parametrize(
    "opening",
    [
        "{}:\n",
        "**{}**\n",
        "{}: ",
        "== {} ==\n",
        "{} said...\n",
        "{} wrote:\n",
        "{} says:\nMarch 3, 2026 at 2:05 pm\n",
        "Re: Docks\nby {} » 03 Mar 2026, 14:05\n",
        "{}\nWell-known member\nMar 3, 2026\n#12\n",
        "{}\nHero Member\n*****\nPosts: 1203\nRe: Docks\n« Reply #3 on: March 03, 2026, 02:05:00 PM »\n",
        "{} — 03/03/2026 2:05 PM\n",
        "[2:05 PM] {}: ",
        "{}\n — \nYesterday at 14:05\n",
        "Posted by {} on Mar 3, 2026\n",
        "#4 {} (2 hours ago)\n",
    ],
)
def test_each_kind_of_opening_starts_a_post(opening):
    bodies = {"Cyra": "I stab Guard 2. Melee 5", "Pim": "I shoot Guard 1 as Bob ducks.\nMissile 6"}
    posts = Table(CRITICAL).read("\n".join(opening.format(name) + body for name, body in bodies.items()))
    assert summary(posts) == {3: ("attack:Sword", 6, {"attack": 5}), 1: ("attack:Longbow", 5, {"attack": 6})}
    assert [each.prose for each in posts] == ["I stab Guard 2.", "I shoot Guard 1 as Bob ducks."]


def test_a_paragraph_about_a_character_is_their_post_unless_it_is_within_anothers():
    text = (
        "Cyra stabs Guard 2. Melee 5\n\nBob shoots Guard 1.\nMissile 6\n\nAnn:\nBob is in the way.\nMelee 7"
    )
    assert [(each.who, each.rolls[0].total) for each in Table(CRITICAL).read(text)] == [
        (3, 5),
        (2, 6),
        (1, 7),
    ]


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("Ann: I stab a guard. Melee 5", "The target could be Guard 1, Guard 2 or Guard 3."),
        ("Ann: I stab Guard 9. Melee 5", "Pick a target."),
        ("Ann: Guard 1 and Guard 2 close in. Melee 5", "The target could be Guard 1 or Guard 2."),
        (
            "Ann: I attack Guard 1. Attack 5",
            "The action could be “Attack with Sword” or “Attack with Longbow”.",
        ),
        ("Post by Zed » Mar 3, 2026\nI stab Guard 1. Melee 5", "Say whose the post by Zed is, or remove it."),
        (
            "Ann: I stab Guard 1.\nZed rolled 4 using 1d100. Melee.",
            "The dice were rolled by “Zed”. Is that this player?",
        ),
        (
            "Ann: I stab Guard 1. Melee 90\nBob: hi\nAnn: I stab Guard 2. Melee 5",
            "They posted these rolls twice. This is the later post.",
        ),
    ],
)
def test_an_unsure_match_is_a_doubt(text, doubt):
    table = Table(CRITICAL)
    assert doubt in table.fight.doubts(table.read(text)[0])


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("Damage 41", "d8 gives 1 to 8, not 41."),
        ("Damage: 1d8+6 ⇒ 41", "1d8+6 gives 7 to 14, not 41."),
        ("Damage: 1d8 + 2 ⇒ (3) + 2 = 5", "It adds +2, and the sheet has d8."),
        ("Damage 3+2=5", "It adds +2, and the sheet has d8."),
        ("Damage: 1d12 ⇒ 3", "It is 1d12, and the roll is d8."),
        ("Luck: 1d100 ⇒ 3", "What is this roll for?"),
        ("Melee 4", "What is this roll for?"),
    ],
)
def test_a_roll_that_cannot_be_right_is_flagged(text, problem):
    table = Table(CRITICAL)
    (post,) = table.read(f"Ann: I stab Guard 1 with my sword.\nMelee 5\nSave 6\n{text}")
    assert table.fight.roll_problem(post, post.rolls[-1]).startswith(problem)


def test_private_and_out_of_character_words_are_not_prose():
    text = "Ann: I stab Guard 1.\n[spoiler=GM]I mean to rob Bob.\nMelee 5[/spoiler]\n"
    text += "OOC: away on Friday\nPrivate to GM: psst\n||hush||"
    (post,) = Table(CRITICAL).read(text)
    assert (post.prose, post.rolls[0].total) == ("I stab Guard 1.", 5)


def test_the_last_report_and_idle_chatter_are_left_out():
    table = Table(CRITICAL).paste(THREADS[CRITICAL]).resolve()
    text = f"GM — Today at 9:00\n{table.report('discord')}Go.\nPim — Today at 9:05\nI stab Guard 1. Melee 5"
    thread = read_thread(text, table.fight, PLAYERS)
    assert summary(thread.posts) == {1: ("attack:Sword", 5, {"attack": 5})}
    assert thread.left_out == "Left out: 1 passage with no rolls and no character (GM)."


def test_posts_that_an_earlier_round_used_are_left_out():
    table = Table(CRITICAL).paste(THREADS[CRITICAL]).resolve()
    thread = read_thread(f"{THREADS[CRITICAL]}\nCyra: I stab Guard 1. Melee 5", table.fight, PLAYERS)
    assert ([each.who for each in thread.posts], thread.left_out) == (
        [3],
        "Left out: 4 posts from an earlier round.",
    )


def test_an_author_whom_the_gm_has_placed_is_known_from_then_on():
    table, text = Table(CRITICAL), "Post by xX_Zed » Mar 3, 2026\nI stab Guard 1. Melee 5"
    table.store(table.fight.with_posts([read_as(table.read(text)[0], 3, table.fight)]))
    assert summary(table.resolve().restart().read(text.replace("3,", "4,"))) == {
        3: ("attack:Sword", 5, {"attack": 5})
    }


AWKWARD = [
    "Attack 15.",
    "1d20 ⇒ 3",
    "Bob:",
    "*stars*",
    "[b]",
    "[quote]",
    "<i>",
    "&amp;",
    "\\",
    "> ",
    "OOC:",
    "“Hi”",
    "_",
    "||",
    "\n",
]


@pytest.mark.parametrize("game_id", FIGHTING)
@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.integers(0, 999),
    st.sampled_from(list(FORMATS)),
    st.lists(st.sampled_from(AWKWARD), max_size=4),
    st.data(),
)
def test_a_post_written_from_a_sheet_reads_back_exactly(game_id, seed, format, words, data):
    game, prose = GAMES[game_id], " ".join(words)
    sheet = game.generate(Rules(game.shipped), RandomDice(seed))
    table = Table(game_id, sheets=(sheet, SHEETS[game_id][1]))
    rules = table.fight.rules
    alone = rules.alone("Ann Vex", sheet)
    who = alone.combatants[1]
    move = data.draw(st.sampled_from(rules.moves(table.state, table.state.combatants[1])))
    offered = [each.key for each in rules.extras(alone, who)]
    extras = data.draw(st.lists(st.sampled_from(offered), max_size=2, unique=True)) if offered else []
    plan = Plan(move.key, 0, tuple(extras))
    detail = "Over the rail" if detail_label(rules, alone, 1, plan) else ""
    plan = Plan(move.key, {"": 0, "foe": 6, "friend": 2}[move.aims], plan.extras, detail)
    rolled = roll_slots(rules.slots(alone, who, plan), RandomDice(seed))
    written = write_post(rules, alone, plan, table.fight.names.get(plan.target, ""), prose, rolled, format)
    (post,) = table.read(written)
    assert post.shared == (bool(post.prose) and not post.may_be_private)
    post = replace(post, secrets=())
    assert (post.who, post.plan, post.prose, table.fight.count_doubts(post)) == (1, plan, one_line(prose), 0)
    assert [(each.purpose, each.faces) for each in post.rolls] == [
        (slot.purpose, tuple(die.face for die in made.dice)) for slot, made in rolled
    ]


def test_a_quotation_with_no_end_mark_and_a_line_of_statistics_are_not_part_of_a_post():
    text = """Cyra Dune\tMar 3, 2026, 02:05 pm
Female Human Soldier 1 | HP 14/14
Cyra stabs Guard 2.
Melee: 1d100 ⇒ 9

Bob\t2 hours ago
Cyra Dune wrote:
Cyra stabs Guard 2.
Melee: 1d100 ⇒ 9
I shoot the first guard.
Missile: 1d100 ⇒ 3
"""
    posts = Table(CRITICAL).read(text)
    assert summary(posts) == {3: ("attack:Sword", 6, {"attack": 9}), 2: ("attack:Longbow", 5, {"attack": 3})}
    assert [each.prose for each in posts] == ["Cyra stabs Guard 2.", "I shoot the first guard."]


def test_a_rank_and_a_signature_are_not_part_of_a_post():
    text = """2026-03-03, 02:05 PM\t#12
Brisa
Ogre in the Playground
Join Date: Mar 2012
Originally Posted by Pim
I stab Guard 1. (1d100)[5]
Bob nods at Ann, and swings at Guard 2.
Melee (1d100)[62]
__________________
Best roll ever: Melee 1
"""
    assert summary(Table(CRITICAL).read(text)) == {2: ("attack:Sword", 6, {"attack": 62})}


def test_a_line_with_its_own_name_and_rolls_is_its_own_post():
    posts = Table(CRITICAL).read("Cyra: I'm on 7 HP.\nDag, bleeding, grapples Guard 3. Melee 12, Feat 40")
    assert summary(posts) == {3: ("", 0, {}), 4: ("grapple:Unarmed", 7, {"attack": 12, "feat": 40})}


def test_an_unknown_author_is_matched_by_the_first_name_in_the_post_with_a_doubt():
    (post,) = Table(CRITICAL).read("Zed said...\nCyra stabs Guard 1. Melee 5")
    assert (post.who, post.doubts) == (
        3,
        ("“Zed” is no player's name. This goes by the character named first.",),
    )


def test_a_quotation_that_may_be_someones_whole_post_is_named():
    text = "Pim — Today at 9:05\nI stab Guard 1. Melee 5\n\nBrisa wrote:\nI hit Guard 2. Melee 7\n"
    assert read_thread(text, Table(CRITICAL).fight, PLAYERS).left_out == "Left out: a quotation of Brisa."
    text += "\nBrisa — Today at 9:06\nI hit Guard 2. Melee 7"
    assert not read_thread(text, Table(CRITICAL).fight, PLAYERS).left_out


def test_a_name_is_read_without_the_word_wrote():
    (post,) = Table(CRITICAL).read("Pim wrote on Mar 3, 2026 at 9:05:\nI stab Guard 1. Melee 5")
    assert (post.who, post.author) == (1, "Pim")


@pytest.mark.parametrize(("number", "doubts"), [(1, ()), (3, ("It says round 3, and this is round 1.",))])
def test_a_post_for_another_round_is_in_doubt(number, doubts):
    (post,) = Table(CRITICAL).read(f"Ann: Round {number}. I stab Guard 1. Melee 5")
    assert post.doubts == doubts
