import pytest
from PySide6.QtWidgets import QApplication, QLabel

from rolecall import api
from rolecall.dice.sources import RandomDice
from rolecall.exchange.rolecall_file import write_bundle
from rolecall.fight.actions import Entrant
from rolecall.fight.record import set_up
from rolecall.gamekit.posts.inbox import stored_inbox
from rolecall.library import campaigns, characters
from rolecall.library.fighting import fights
from rolecall.library.fighting.open_fight import OpenFight
from rolecall.library.library import Library
from rolecall.library.transfer import exporting
from rolecall.model import Campaign, Character
from rolecall.packs.rules import Rules
from tests.core.gamekit.posts.helpers import NAMES, PLAYERS, SHEETS, THREADS, Steady
from tests.games import GAMES
from tests.gui.interact import (
    CTRL,
    Key,
    choose,
    click,
    control,
    dialog,
    message,
    pick,
    press,
    tab,
    texts,
    write,
)

SAMPLE = "Letters from the Glass Desert"
CRITICAL = "encounter-critical"


def start_fight(app, game_id, forum="bbcode"):
    """Stores a fight of four characters against three guards, and opens it."""
    game, (hero, foe) = GAMES[game_id], SHEETS[game_id]
    options = {"forum": forum} if forum else {}
    campaign = campaigns.create(app.library, Campaign(name="By post", games=(game_id,), options=options))
    party = [
        Character(campaign_id=campaign.id, name=name, player=player, sheets={game_id: hero})
        for name, player in zip(NAMES, PLAYERS.values(), strict=True)
    ]
    with app.library.write("Add the party") as write:
        characters.put(write, party)
    entrants = (
        *(Entrant(each.name, "Party", hero, each.id) for each in party),
        Entrant("Guard", "Foes", foe, count=3),
    )
    rules = Rules(game.shipped)
    setup = set_up(game.combat(rules), game.tactics(rules).plain_scene(), entrants, RandomDice(1))
    fights.start(app.library, campaign.id, game_id, "The docks", setup)
    return open_fight(app)


def open_fight(app):
    tab(app.window.tabs, "Fights")
    click(app.window.fights, "Open")
    return dialog(app.window)


def open_inbox(fight):
    press(fight, Key.Key_M, CTRL)
    return dialog(fight)


def paste(inbox, text):
    QApplication.clipboard().setText(text)
    press(inbox, Key.Key_V, CTRL)


def shown(widget):
    return " ".join(each.text() for each in widget.findChildren(QLabel) if each.isVisible())


@pytest.mark.parametrize("game_id", THREADS)
def test_four_posts_go_from_one_paste_to_a_copied_report_in_seven_inputs(app, game_id):
    inbox = open_inbox(start_fight(app, game_id))  # 1
    paste(inbox, THREADS[game_id])  # 2
    assert inbox.summary.text() == "4 posts in"
    app.restart()
    app.window.workspace.dice.source = RandomDice(4)
    fight = open_fight(app)  # 3 and 4
    click(fight, "Posts")  # 5
    click(dialog(fight), "Resolve the round")  # 6
    click(dialog(fight), "Copy")  # 7
    report = QApplication.clipboard().text()
    assert report.startswith("[b]The docks: round 1[/b]\n")
    assert len(report.splitlines()) <= 25
    assert all(words in report for words in ("Cyra Dune attacks Guard 2", "Bob attacks Guard 3"))
    assert "bellowing" not in report
    assert "/" not in report.partition("Foes:[/b]")[2].splitlines()[0]


def test_a_campaign_with_no_forum_has_no_button_for_posts(app):
    assert not start_fight(app, "roles", forum="").posts.isVisible()


def test_a_doubt_is_settled_with_a_click_and_pasting_again_keeps_that(app):
    inbox, thread = (
        open_inbox(start_fight(app, CRITICAL)),
        "Post by Zed » Mar 3, 2026\nI stab a guard. Melee 5, damage 41",
    )
    paste(inbox, thread)
    click(inbox, "Resolve the round")
    assert message(inbox) == "Say whose the post by Zed is, or remove it."
    choose(inbox.reading.who, "Bob")
    assert "The target could be" in shown(inbox)
    assert "d8 gives 1 to 8, not 41" in shown(inbox)
    choose(inbox.reading.form.target, "Guard 3")
    write(control(inbox, "Result of roll 2"), "4")
    write(control(inbox, "Saving Throw roll"), "00")
    paste(inbox, f"{thread}\nAnn: I shoot Guard 1. Missile 7")
    assert inbox.summary.text() == "2 posts in · 2 to come"
    post = stored_inbox(inbox.parent().fight.record).post_of(2)
    assert (post.plan.target, [each.total for each in post.rolls]) == (7, [5, 4, 100])
    click(inbox, "Copy “waiting on…”")
    assert QApplication.clipboard().text() == "Round 1: waiting on Cyra Dune and Old Dag."


def test_a_post_can_be_removed_and_that_undone(app):
    inbox = open_inbox(start_fight(app, "roles"))
    paste(inbox, "")
    assert "no post" in message(inbox)
    paste(inbox, "Bob: Thief: 9 at Guard 2")
    click(inbox, "Remove this post")
    assert inbox.list.model().entries[1].detail == "Waiting"
    click(inbox, "Undo")
    assert inbox.list.model().entries[1].detail == "Attack as Thief"


def test_the_gm_answers_a_question_or_stops_with_nothing_played(app):
    fight = start_fight(app, "roles")
    inbox = open_inbox(fight)
    choose(inbox.order.action, "Do nothing")
    QApplication.clipboard().setText("Bob: Chef: 12 at Guard 2")
    click(inbox, "Paste the thread")
    before = fight.controller.state
    click(inbox, "Resolve the round")
    assert "Chef is not appropriate" in inbox.question.text()
    press(inbox, Key.Key_Escape)
    assert fight.controller.state == before
    click(inbox, "Resolve the round")
    click(inbox, "Allow it")
    report = dialog(fight)
    assert "Ann Vex's turn ends." in report.text.toPlainText()
    assert "Chef against Gangster (attack 12" in report.text.toPlainText()
    report.close()
    click(fight, "Undo")
    assert fight.controller.state == before


def test_the_report_can_be_edited_and_its_forum_is_remembered(app):
    fight = start_fight(app, CRITICAL)
    app.window.workspace.dice.source = Steady(d100=50)
    click(open_inbox(fight), "Resolve the round")
    report = dialog(fight)
    choose(report.forum, "Discord")
    report.text.appendPlainText("Your move. " * 150)
    click(report, "Copy")
    first = QApplication.clipboard().text()
    click(dialog(report), "Copy the next")
    assert first.startswith("**The docks: round 1**")
    assert QApplication.clipboard().text().startswith("Your move.")
    click(dialog(report), "Close")
    choose(report.forum, "Plain text")
    click(report, "Copy my own full log")
    assert "HP 20 →" in QApplication.clipboard().text()
    assert campaigns.list_all(app.library)[0].options == {"forum": "text"}


def test_the_gm_can_make_a_postponed_choice_by_hand(app):
    fight = start_fight(app, CRITICAL)
    app.window.workspace.dice.source = Steady(d100=70)
    inbox = open_inbox(fight)
    paste(inbox, "Ann: I grapple Guard 1. Melee 10, Feat 30, damage 2")
    click(inbox, "Resolve the round")
    dialog(fight).close()
    assert (fight.turn_bar.turn.text(), fight.turn_bar.go_on.isVisible()) == ("Ann Vex to choose", False)
    assert texts(fight.panel.choices) == ["Immobilize", "Attack unarmed"]


def test_the_sample_has_a_round_waiting_which_travels_in_an_export(app, tmp_path):
    app.open_sample(SAMPLE)
    inbox = open_inbox(open_fight(app))
    assert inbox.summary.text() == "3 posts in · 1 to come · 1 doubt to look at"
    campaign = campaigns.named(app.library, SAMPLE)
    bundle = exporting.bundle_campaigns(app.library, [campaign], exporting.members(app.library, campaign))
    (tmp_path / "sent.rolecall").write_bytes(write_bundle(bundle))
    api.import_file(tmp_path / "sent.rolecall", library=tmp_path / "other.sqlite")
    other = Library(tmp_path / "other.sqlite")
    (row,) = fights.list_all(other, campaigns.named(other, SAMPLE).id)
    assert stored_inbox(OpenFight(other, row).record) == stored_inbox(inbox.parent().fight.record)
    other.close()


def test_the_post_that_a_question_is_about_is_shown(app):
    inbox = open_inbox(start_fight(app, CRITICAL))
    paste(inbox, "Ann: I stab Guard 1. Melee 5\nBob: I stab Guard 2. Melee 5, damage 41")
    pick(inbox.list, "Ann Vex")
    click(inbox, "Resolve the round")
    assert inbox.question.text().startswith("Bob's post is in doubt")
    assert inbox.reading.who.currentText() == "Bob"
