import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rolecall.dice.sources import RandomDice
from rolecall.exchange import forum_text
from rolecall.exchange.forum_text import FORUM, forum_of, markup_for, messages, sheets
from rolecall.model import Campaign, Character
from rolecall.packs.rules import Rules
from tests.games import GAMES

EVERYONE = [
    Character(
        campaign_id="",
        name="Ann <u>& [url]",
        notes="@everyone\n<script>",
        sheets={game.id: game.generate(Rules(game.shipped), RandomDice(1))},
    )
    for game in GAMES.values()
]


def test_bbcode_has_only_the_tags_that_every_forum_shows_alike():
    assert set(re.findall(r"\[/?([a-z*]+)", sheets(GAMES, EVERYONE, "bbcode"))) == {
        "b",
        "i",
        "quote",
        "list",
        "*",
    }


def test_simple_html_has_only_bold_and_italics():
    assert set(re.findall(r"</?([^>]*)>", sheets(GAMES, EVERYONE, "simple-html"))) == {"b", "i"}


def test_discord_pings_nobody():
    assert "@everyone" not in sheets(GAMES, EVERYONE, "discord")


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(["word ", "x", "🎲", "\n"]), st.integers(1, 2500)), max_size=6))
def test_discord_messages_fit_and_lose_nothing(runs):
    text = "\n".join(piece * count for piece, count in runs)
    parts = messages(text, "discord")
    assert all(len(part.encode("utf-16-le")) <= 4000 for part in parts)
    assert "".join("".join(parts).split()) == "".join(text.split())


def test_messages_are_cut_between_lines():
    assert messages(f"{'a' * 1500}\n{'b' * 600}\nc", "discord") == ["a" * 1500, f"{'b' * 600}\nc"]


@pytest.mark.parametrize(("stored", "forum"), [("discord", "discord"), ("usenet", "text")])
def test_a_campaign_remembers_its_forum(stored, forum):
    assert forum_of(Campaign(name="", games=(), options={FORUM.key: stored})) == forum


def test_discord_keeps_a_web_address_whole_and_smf_gets_no_smiley():
    assert markup_for("discord").escaped("_a_ https://example.org/a_b*") == r"\_a\_ https://example.org/a_b\*"
    assert markup_for("bbcode").escaped("[9, (8)] (18)") == "[9, (8\u200b)] (18)"


def test_long_bbcode_is_split_into_posts_whose_tags_all_close():
    markup, lines = markup_for("bbcode"), [f"line {number}" for number in range(4000)]
    parts = forum_text.messages(markup.items(lines) + "\n" + markup.quoted("\n".join(lines)), "bbcode")
    assert max(map(len, parts)) <= 20_000
    assert sum(part.count("line ") for part in parts) == 8000
    for tag in ("list", "quote"):
        assert [part.count(f"[{tag}]") for part in parts] == [part.count(f"[/{tag}]") for part in parts]
