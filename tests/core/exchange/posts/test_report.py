import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rolecall.dice.sources import RandomDice
from rolecall.exchange.forum_text import FORMATS
from rolecall.exchange.posts.status import party_status
from rolecall.fight.actions import Entrant, Hide, Join, Narrate, RollDice
from rolecall.fight.events import LogLine
from rolecall.fight.player_view import player_view, public_text
from rolecall.gamekit.actions import Afflict, Heal, Hurt
from rolecall.model import Character, Counter, Health
from tests.core.gamekit.posts.helpers import NAMES, SHEETS, THREADS, Table
from tests.core.games.west_sector import helpers as west
from tests.games import GAMES


@pytest.mark.parametrize("game_id", THREADS)
@pytest.mark.parametrize("format", FORMATS)
def test_a_round_of_four_against_three_takes_at_most_25_lines(game_id, format):
    for seed in range(8):
        report = Table(game_id, dice=RandomDice(seed)).paste(THREADS[game_id]).resolve().report(format)
        assert len(report.splitlines()) <= 25


def test_a_report_has_the_prose_the_actions_and_how_things_stand():
    table = Table("west-sector", NAMES[:1], 1)
    table.do(Afflict(2, "Stuck", turns=0))
    table.paste("Ann: I swing my wrench. Init 1, attack 3, damage 8, defence 2")
    table.change(1, shared=True).resolve()
    assert table.report("bbcode").splitlines() == [
        "[b]The docks: round 1[/b]",
        "Guard: Stuck, until ended.",
        "[i]“I swing my wrench.”[/i]",
        "Ann Vex attacks Guard (Pipe wrench; attack 3). Guard takes 8 damage.",
        "Guard attacks Ann Vex (Gun; defence 2). A miss.",
        "",
        "[b]How things stand[/b]",
        "[b]Ann Vex:[/b] 14/14 HP",
        "[b]Foes:[/b] Guard hurt (Stuck until ended)",
        "[b]Next:[/b] round 2. Roll initiative with your post.",
    ]


MEDDLING = [
    Hide((5,)),
    Hide((5, 6), hidden=False),
    Hide((6, 7)),
    Hide((8,), hidden=False),
    Hide((8,)),
    Hurt(8, "1"),
    Hurt(6, "1"),
    Heal(6, "1"),
    Afflict(8, "Cursed"),
    Narrate("The Lurker is in the rafters."),
    RollDice("d4 + 7000"),
]


@pytest.mark.parametrize("game_id", THREADS)
@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    st.integers(0, 9999),
    st.lists(
        st.tuples(st.lists(st.sampled_from(MEDDLING), max_size=3), st.integers(0, 2)), min_size=1, max_size=3
    ),
)
def test_no_report_shows_what_the_player_view_would_not(game_id, seed, rounds):
    table = Table(game_id, dice=RandomDice(seed))
    table.do(Join((Entrant("Lurker", "Foes", SHEETS[game_id][1]),), hidden=True))
    for meddling, table.usual_answer in rounds:
        for action in meddling:
            if table.combat.is_active(table.state.combatants[action.who if isinstance(action, Hurt) else 1]):
                table.do(action)
        if table.combat.is_over(table.state):
            break
        table.paste(THREADS[game_id]).resolve()
        story, _, status = table.report().partition("How things stand")
        view, names = player_view(table.record, table.game.health, NAMES), table.fight.names
        events = (event for played in table.record.history for event in played.step.events)
        public = [words for e in events if isinstance(e, LogLine) and (words := public_text(e, names))]
        told = [
            line for line in story.splitlines()[1:] if not line.startswith(("“", "Rolled by", "On standing"))
        ]
        rest = re.sub(r"(?:; | \()(?:[a-z ]+ [0-9]+(?:, )?)+\)", "", " ".join(told))
        for words in sorted(public, key=len, reverse=True):
            rest = rest.replace(words.rstrip(")."), "")
        assert not rest.strip(" .)")
        assert set(re.findall(r"Lurker|Guard(?: [0-9])?", " ".join(told) + status)) <= {
            each.name for each in view.order
        }
        assert ("Lurker" in story) <= (8 in names)
        assert "7000" not in story
        figures = sorted(each.health.text for each in view.order if isinstance(each.health, Health))
        assert (
            sorted(re.findall(r"(?:\w+ )?[0-9]+/[0-9]+(?: HP| dice)?", status.replace(": ", ":"))) == figures
        )


def test_the_party_can_be_posted_outside_a_fight():
    sheet = west.hero(hp=9, armour=2, effects=(west.effect("Weakened", 0),))
    ann = Character(
        campaign_id="",
        name="Ann",
        notes="secret",
        counters=(Counter("Credits", 40),),
        sheets={"west-sector": sheet},
    )
    assert party_status(GAMES, "The party", [ann], "simple-html") == (
        "<b>The party</b>\n<b>Ann:</b> 9/14 HP, armour 2 (Weakened until ended); Credits 40\n"
    )
