import pytest

from rolecall.exchange.posts.report import round_report
from rolecall.fight.actions import Hide
from rolecall.fight.player_view import public_names, public_text
from rolecall.gamekit.posts.inbox import PostedFight
from rolecall.games.roles.combat.actions import Attack, FormTeam
from rolecall.structs import replace
from tests.core.gamekit.posts.helpers import SHEETS, Steady, Table
from tests.core.games.roles.helpers import role, sheet

HERO = SHEETS["roles"][0]


@pytest.fixture
def table(monkeypatch):
    """Ann and Bob have Fighter 4, Thief 3 and Chef 2. The Guard has 6 dice, which always make 18."""
    game = Table("roles").game
    plain, options = type(game).combat, {"roles.teams": "on", "roles.pumping": "on"}
    monkeypatch.setattr(
        type(game), "combat", lambda self, rules: plain(self, replace(rules, options=options))
    )
    return Table("roles", ("Ann Vex", "Bob"), 1, Steady(d6=3), (HERO, sheet(role("Gangster", 6))))


def left(table, who):
    return [each.left for each in table.state.combatants[who].sheet.roles]


def test_posts_form_a_team_in_which_each_has_their_own_role_and_dice(table):
    table.paste(
        "Ann: I team up with Bob. Fighter: 4d6 ⇒ (3, 3, 3, 4) = 13\n"
        "Bob: I team up with Ann. Thief: 3d6 ⇒ (6, 1, 1) = 8"
    ).resolve()
    assert "Ann Vex leads, and the team makes 19." in table.log
    assert (table.thrown(2, "attack"), table.state.round) == ([(6, 1, 1)], 2)
    assert [each.status.intent for each in table.state.lineup()] == [None] * 3


def test_a_posted_volunteer_takes_the_teams_loss(table):
    table.do(FormTeam((1, 2)))
    table.paste(
        "Ann: Fighter: 4d6 ⇒ (1, 1, 1, 1) = 4. Defence: 4d6 ⇒ (6, 6, 6, 6) = 24\n"
        "Bob: I volunteer. Thief: 3d6 ⇒ (1, 1, 1) = 3"
    ).resolve()
    assert (left(table, 1), left(table, 2)) == ([4, 3, 2], [4, 1, 2])


def test_a_helpers_bare_total_is_rolled_again_and_the_log_says_so(table):
    table.do(FormTeam((1, 2)))
    table.paste("Ann: Fighter: 20\nBob: Thief: 12").resolve()
    assert "a total of 12 does not show its sixes" in table.log
    assert "Ann Vex leads, and the team makes 20." in table.log


def test_a_post_can_pump_and_disband(table):
    table.do(FormTeam((1, 2)))
    table.paste(
        "Ann: We disband, and I pump 2. Fighter: 5d6 ⇒ (6, 6, 6, 6, 6) = 30\nBob: I do nothing"
    ).resolve()
    assert "disbands" in table.log
    assert "Ann Vex loses 2 dice: Fighter 3 → 1." in table.log


@pytest.mark.parametrize("hides_first", [False, True])
def test_nobody_is_seen_to_form_a_team_with_someone_hidden(table, hides_first):
    steps = [FormTeam((1, 2)), Hide((2,))]
    for step in reversed(steps) if hides_first else steps:
        table.do(step)
    events = [event for played in table.record.history for event in played.step.events]
    (line,) = (each for each in events if getattr(each, "kind", "") == "team")
    assert line.text == "Ann Vex and Bob form a team."
    assert public_text(line, public_names(table.record)) is None


@pytest.mark.parametrize(("is_hidden", "other"), [(False, "; The Stranger takes the loss"), (True, "")])
def test_a_report_offers_a_loss_only_to_those_in_sight_by_their_known_names(table, is_hidden, other):
    table.do(FormTeam((1, 2)))
    table.do(Attack(1, "Fighter", 3, "Gangster"), *[1] * 8, *[6] * 6)
    if is_hidden:
        table.do(Hide((2,)))
    fight = PostedFight(table.record, table.fight.rules, {1}, {2: "The Stranger"})
    report = round_report("The docks", fight, table.game, "text")
    assert f"choose with your next post: Ann Vex takes the loss{other}\n" in report
