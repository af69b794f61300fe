"""What the report keeps from the players, and that it stays true."""

import pytest

from rolecall.dice.sources import RandomDice
from rolecall.errors import RolecallError
from rolecall.exchange.posts.report import round_report
from rolecall.fight.actions import Entrant, Hide, Join, Narrate, Withdraw
from rolecall.fight.posts import MOVE
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from tests.core.gamekit.posts.helpers import NAMES, SHEETS, THREADS, Steady, Table
from tests.games import GAMES

CRITICAL = "encounter-critical"
ATTACK = "Ann: Ann stabs Guard 1.\nAttack 30, damage 5, save 61\n"


@pytest.mark.parametrize(
    "private",
    [
        "GM only - she serves the Mayor.",
        "Private to GM: a word.\nShe serves the Mayor.",
        "(JM only - she serves the Mayor)",
        "For the GM's eyes only: she serves the Mayor.",
        "(PM to JM - she serves the Mayor.)",
        "[spoiler]She serves the Mayor.[/spoiler]",
        "||She serves the Mayor.||",
        "She serves the Mayor. Don't tell the others!",
    ],
)
def test_a_post_with_a_private_part_waits_for_the_gm(private):
    table = Table(CRITICAL, NAMES[:1]).paste(ATTACK + private)
    with pytest.raises(RolecallError, match="may be private"):
        table.resolve()
    report = table.change(1, secrets=()).resolve().report()
    assert "Ann Vex attacks Guard 1" in report
    assert "Mayor" not in report


def test_pasted_prose_is_repeated_only_if_it_is_ticked():
    post = ATTACK + "Between us, she serves the Mayor."
    assert "Mayor" not in Table(CRITICAL, NAMES[:1]).paste(post).resolve().report()
    assert "Mayor" in Table(CRITICAL, NAMES[:1]).paste(post).change(1, shared=True).resolve().report()


def test_a_secret_act_is_played_and_not_reported():
    thief = GAMES[CRITICAL].generate(Rules(GAMES[CRITICAL].shipped), RandomDice(1))
    table = Table(CRITICAL, NAMES[:1], sheets=(thief, SHEETS[CRITICAL][1])).paste(
        "Ann: Saving throw 44.\nPrivate to GM: Ann lifts a purse. Steal: 11"
    )
    report = table.change(1, secrets=(MOVE,)).resolve().restart().report()
    assert "Steal" in table.log
    assert "Steal" not in report
    assert "11" not in report


def test_a_secret_roll_decides_and_is_not_quoted():
    table = Table("west-sector", NAMES[:1], 1).paste("Ann: I swing. Init 1, attack 3, damage 8, defence 2")
    rolls = tuple(replace(each, secret=each.total == 3) for each in table.fight.inbox.posts[0].rolls)
    report = table.change(1, rolls=rolls).resolve().report()
    assert "Guard takes 8 damage" in report
    assert "defence 2" in report
    assert "attack 3" not in report


def test_a_note_is_the_gms_unless_it_is_shared():
    table = Table("roles")
    table.do(Narrate("The floor is a trap."))
    table.do(Narrate("The floor creaks.", shared=True))
    assert "creaks" in table.report()
    assert "trap" not in table.report()


def with_lurker(game_id):
    table = Table(game_id, NAMES[:1], 2)
    table.do(Join((Entrant("Lurker", "Foes", SHEETS[game_id][1]),)))
    table.do(Hide((4,)))
    return table


@pytest.mark.parametrize("game_id", THREADS)
def test_a_side_is_said_to_flee_though_one_of_them_is_hidden(game_id):
    table = with_lurker(game_id)
    table.do(Withdraw((2, 3, 4)))
    assert "Guard 1 and Guard 2 flee." in table.report()
    assert "Lurker" not in table.report()


@pytest.mark.parametrize(
    ("title", "shown"),
    [("Against Lurker and Guard", "Against Guard"), ("Against the odds", "Against the odds")],
)
def test_a_fight_is_titled_after_the_foes_in_sight(title, shown):
    table = with_lurker("roles")
    assert round_report(title, table.fight, table.game, "text").startswith(f"{shown}: round")


def test_to_quote_the_gm_is_no_sign_of_a_private_part():
    table = Table(CRITICAL, NAMES[:1]).paste(ATTACK + '[quote="GM"]They close in.[/quote]\nShe grins.')
    assert "Ann Vex attacks Guard 1" in table.resolve().report()


def test_the_harm_of_a_secret_attack_is_told_on_a_line_of_its_own():
    table = Table(CRITICAL, NAMES[:1], dice=Steady(d100=99)).paste(ATTACK).change(1, secrets=(MOVE,))
    report = table.resolve().restart().report()
    assert "Guard 1 fails to save (99) and takes 5." in report.splitlines()
    assert "Ann Vex attacks" not in report


def test_a_secret_way_to_defend_is_played_and_not_reported():
    table = Table("roles", NAMES[:1], 1).paste("Ann: I charge the Guard. Fighter: 19")
    plan = replace(table.fight.inbox.posts[0].plan, extras=("defend:Thief",))
    report = table.change(1, plan=plan, secrets=plan.extras).resolve().report()
    assert "Thief" in table.log
    assert "Thief" not in report.partition("How things stand")[0]
