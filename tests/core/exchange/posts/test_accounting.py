"""Every figure in a post is in a roll, plainly harmless, or a doubt."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rolecall.exchange.posts.rolls import read_paste
from rolecall.gamekit.posts.resolving import resolve_after_doubts
from rolecall.structs import replace
from tests.core.gamekit.posts.helpers import BOW, SHEETS, THREADS, Steady, Table
from tests.core.games.encounter_critical import helpers as critical

CRITICAL = "encounter-critical"


def account(text):
    lines = read_paste(text)
    rolls = [(roll.dice, roll.total) for line in lines for roll in line.rolls]
    return rolls, [each for line in lines for each in line.unread]


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("Kit shoves Rat 3. The fall cost him 4 damage.\nAttack: 1d20 ⇒ 7", [("1d20", 7)]),
        ("1d8 + 1 = 3 + 1 = 4 crab 2 damage", [("1d8+1", 4)]),
        ("Save: 1D20+2 = [6]+2 = 8\nHit Points 11 (2d8+2)", [("1d20+2", 8)]),
        ("Kit rolled 2 8-sided dice:\n7, 3\nTotal: 10 (2-16)", [("2d8", 10)]),
        ("Backstab [1d4x3] = 2x3 = 6", [("1d4*3", 6)]),
        ("Roll: 3d6\n9 = 1[d6]3[d6]+5[d6]", [("3d6", 9)]),
        ("11 = 3d6 for the Cook", [("3d6", 11)]),
        ("Kit tries his Cook (3) on the stew and gets\n1, 4, 4", [("", 9)]),
        ("Kit lunges (roll: 1d20+3)\nRoller - Today at 6:02 PM\n@Kit rolled 12. (9, 3)", [("1d20+3", 12)]),
        ("The bus was 20 minutes late on 3/4/2026, and 2 crabs are left. HP 9/12.", []),
    ],
)
def test_a_roll_is_read_and_what_is_harmless_raises_no_doubt(text, rolls):
    assert account(text) == (rolls, [])


def test_a_figure_that_may_be_a_roll_is_a_doubt():
    text = "Kit slips by. Hide : 27. Then he looks, Notice: 58.\n[OoC: Reflex +1; Result +8]\nCrab 6."
    assert account(text) == ([], ["Hide : 27", "Notice: 58", "Result +8", "Crab 6"])


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.sampled_from(sorted(THREADS)), st.data())
def test_a_stray_figure_after_any_sentence_of_a_thread_is_kept_or_doubted(game_id, data):
    lines = THREADS[game_id].split("\n")
    ends = [at for at, line in enumerate(lines) if line.endswith((".", "!")) and not line.startswith(">")]
    place = data.draw(st.sampled_from(ends))
    lines[place] += data.draw(st.sampled_from([" 937.", " Also 937", " (937)", " and: 937!"]))
    rolls, unread = account("\n".join(lines))
    is_read = any(lines[place] in each.line.raw and each.line.text for each in read_paste("\n".join(lines)))
    assert not is_read or 937 in [total for _, total in rolls] or any("937" in each for each in unread)


@pytest.fixture
def table():
    hero = replace(critical.thug(30, BOW, Monster_Friend=60, Seduce=60), kind="foe")
    return Table(CRITICAL, ("Kit",), 2, Steady(d100=90), (hero, SHEETS[CRITICAL][1]), begin=(9, 2, 1))


def purposes(post):
    return {roll.purpose: roll.total for roll in post.rolls}


@pytest.mark.parametrize(
    ("text", "rolls", "move", "target"),
    [
        (
            "Kit shoots Guard 1.\nto hit: 91 dmg: 3 save: 12\nEDIT: sorry, to hit was 19 not 91",
            {"attack": 19, "damage": 3, "save": 12},
            "attack:Longbow",
            2,
        ),
        (
            "Kit shoots Guard 1. Attack 9, save 12\nEdit: I shoot the second guard, not Guard 1.",
            {"attack": 9, "save": 12},
            "attack:Longbow",
            3,
        ),
        (
            "Kit has had it with the longbow. He charges Guard 2.\nAttack: 60% - 33, hit! Save: 40% - 71",
            {"attack": 33, "save": 71},
            "attack:Sword",
            3,
        ),
        (
            "Kit hacks at Guard 1 w/ sword. Needed 60, rolled a 77. Would have been 5 damage. Made my save "
            "though with a 14.",
            {"attack": 77, "save": 14},
            "attack:Sword",
            2,
        ),
        (
            "Sorry, the bus was 20 minutes late. "
            "Kit swings his sword at Guard 1 (not trying to grapple yet). Melee 20, save 30",
            {"attack": 20, "save": 30},
            "attack:Sword",
            2,
        ),
    ],
)
def test_a_post_is_read_as_its_writer_meant_it(table, text, rolls, move, target):
    (post,) = table.read(text)
    assert (purposes(post), post.plan.move, post.plan.target, post.doubts) == (rolls, move, target, ())


def test_seducing_is_not_passing_a_blow_on(table):
    (post,) = table.read("Kit punches Guard 1 and tries to Seduce him. Melee 20, Seduce 9, save 30")
    assert post.plan.extras == ("with:Seduce",)


@pytest.mark.parametrize(("face", "asked"), [(23, 2), (95, 0)])
def test_a_skill_that_succeeds_stops_the_round_for_a_ruling_before_its_target_acts(table, face, asked):
    table.paste(f"Kit tries Monster Friend on Guard 1.\nMonster Friend: 1d100={face}\nSaving throw: 1d100=55")
    table.resolve(*("A foe leaves the fight", "Guard 1")[:asked])
    assert (len(table.asked), "Guard 1 attacks" in table.log) == (asked, not asked)


def test_resolving_stops_at_an_open_doubt(table):
    table.paste("Kit shoots Guard 1. Attack 9, damage 2, save 12. Oh and 44.")
    question = next(resolve_after_doubts(table.fight, table.game.tactics(table.rules), table.dice))
    assert "“and 44” may be a roll" in question.text


def test_a_thread_with_edits_skills_and_private_lines_is_resolved_by_rulings_and_leaks_nothing():
    hero = replace(critical.thug(30, BOW, Read_Minds=60, Seduce=60, Steal=60), kind="foe")
    table = Table(
        CRITICAL, ("Kit", "Una"), 2, Steady(d100=90), (hero, SHEETS[CRITICAL][1]), begin=(9, 8, 2, 1)
    )
    posts = table.read(
        "Ana said...\nKit stares at Guard 1 and tries to read his mind. Read Minds: rolled 18. Saving throw "
        "44.\nPrivate to GM: Kit palms the opal.\n\nMay 2, 2026 at 9:14 PM\n\nBen said...\nUna tries to "
        "Seduce Guard 2 into leaving (rolled 09!). If not she punches him, 55 to hit, 2 damage. Save was "
        "30.\n(PM to JM - Una works for the duke.)\n\nMay 2, 2026 at 9:40 PM"
    )
    table.store(table.fight.with_posts(replace(each, secrets=()) for each in posts))
    report = table.resolve().report()
    asked = [each.text.partition(" succeeds")[0] for each in table.asked]
    assert (asked, "opal" in report, "duke" in report) == (["Kit's Read Minds", "Una's Seduce"], False, False)
