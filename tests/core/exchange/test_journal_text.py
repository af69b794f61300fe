"""The journal as HTML, as a recap and as a folder."""

import datetime
import re

import pytest

from rolecall.errors import RolecallError
from rolecall.exchange.forum_text import FORMATS
from rolecall.exchange.journal import markdown, vault
from rolecall.exchange.journal.recap import for_paper, recap
from rolecall.exchange.players_copy import PlayersCopy, players_copy
from rolecall.journal.links import Directory, Target
from rolecall.journal.pages import JournalEvent, Page
from rolecall.model import Campaign, Character
from rolecall.structs import replace
from tests.games import GAMES

DIRECTORY = Directory([Target("kara", "Kara <b>*Dune*", "character"), Target("docks", "Docks", "page")])
ENTRY = Page(
    id="one",
    campaign_id="c",
    name="The heist",
    kind="entry",
    date=datetime.date(2026, 3, 7),
    text="# At night\nWe **robbed *all* of** the [[Old docks@docks]].\nThen left.\n\n- one\n  - two\n\n> Go",
    events=(JournalEvent(kind="xp", who="[[Kara@kara|Kara]]", what="got 2 XP", why="a *bold* plan"),),
)
SECRET = Page(id="secret", campaign_id="c", name="Who did it", gm_only=True, text="The butler")
KARA = Character(
    id="kara", campaign_id="c", name="Kara <b>*Dune*", sheets={"roles": GAMES["roles"].sheet_type()}
)
DOCKS = Page(id="docks", campaign_id="c", name="Docks", kind="place")


def told(pages, format):
    copy, ids = (
        players_copy(GAMES, Campaign(name="Run", games=("roles",)), (), [KARA], [*pages, DOCKS]),
        [each.id for each in pages],
    )
    return for_paper(copy, ids) if format == "paper" else recap(copy, ids, format)


def test_html_in_a_page_or_a_name_stays_text_and_nothing_is_loaded():
    shown = markdown.html('<img src="x"> ![a](file:///b.png) [[K@kara]] `[[K@kara]]` [[New]]', DIRECTORY)
    assert "<img" not in shown
    assert '<a href="character:kara">Kara &lt;b&gt;*Dune*</a>' in shown
    assert shown.count("character:kara") == 1
    assert 'href="missing:New"' in shown


def test_a_recap_keeps_emphasis_lists_and_todays_names():
    assert told([ENTRY], "bbcode") == (
        "[b]The heist[/b]\n[i]7 March 2026[/i]\n\n[b][i]At night[/i][/b]\n\n"
        "We [b]robbed[/b] [b][i]all[/i][/b] [b]of[/b] the Docks.\nThen left.\n\n"
        "- one\n   - two\n\n[quote]Go[/quote]\n\n"
        "[b][i]What happened[/i][/b]\n[list]\n[*]Kara got 2 XP (a *bold* plan).\n[/list]\n"
    )


def test_a_recap_keeps_tables_numbers_addresses_and_what_was_struck_out():
    text = "| A | B |\n|---|---|\n| 1 | 2 |\n\n3. [map](http://example.org) ~~rich~~"
    lines = told([replace(ENTRY, text=text, events=())], "text").splitlines()
    assert lines[3:] == ["A · B", "1 · 2", "", "3. map (http://example.org) (struck out: rich)"]


@pytest.mark.parametrize(
    ("format", "live"),
    [("bbcode", "[url=x]"), ("simple-html", "<script>"), ("discord", "@everyone"), ("markdown", " <script>")],
)
def test_a_recap_makes_no_markup_of_what_was_text(format, live):
    page = replace(ENTRY, name=f"A {live}", text=f"Say {live} now")
    written = told([page], format)
    assert "now" in written
    assert live not in written


@pytest.mark.parametrize("format", [*FORMATS, "paper"])
def test_a_recap_holds_nothing_that_is_the_gms_alone(format):
    earlier = replace(ENTRY, id="two", name="The plan", date=datetime.date(2026, 2, 28))
    written = told([ENTRY, SECRET, earlier], format)
    assert written.index("The plan") < written.index("The heist")
    assert not re.search("butler|Who did|@docks", written)
    with pytest.raises(RolecallError, match="GM alone"):
        told([SECRET], format)


def test_every_page_gets_a_file_that_its_links_name_whatever_it_is_called():
    names = ["Docks", "docks", "../A/B: #1 [x]?", "CON"]
    pages = [
        Page(id=f"p{place}", campaign_id="c", name=name, kind="place") for place, name in enumerate(names)
    ]
    directory = Directory(Target(each.id, each.name, "page") for each in pages)
    entry = replace(ENTRY, text=" ".join(f"[[x@{each.id}]]" for each in pages), events=())
    files = vault.files(GAMES, [entry, *pages], [], [], directory)
    stems = ["Docks", "docks 2", "A B 1 x", "_CON"]
    assert list(files) == ["Journal/2026-03-07 The heist.md", *(f"Places/{stem}.md" for stem in stems)]
    assert files["Journal/2026-03-07 The heist.md"] == (
        '---\ntitle: "The heist"\ntype: entry\ndate: 2026-03-07\n---\n\n'
        "[[Docks]] [[docks 2|docks]] [[A B 1 x|../A/B: #1 (x)?]] [[_CON|CON]]\n"
    )


def test_exporting_again_overwrites_nothing(tmp_path):
    first = vault.save(tmp_path, "Run: 2", {"Places/Dök.md": "é\n"})
    second = vault.save(tmp_path, "Run: 2", {"Places/Dök.md": "new"})
    assert (first.name, second.name) == ("Run 2", "Run 2 2")
    assert (first / "Places" / "Dök.md").read_bytes() == "é\n".encode()
    with pytest.raises(RolecallError, match="Couldn't write in"):
        vault.save(tmp_path / "missing", "Run", {})


@pytest.mark.parametrize("format", [*FORMATS, "paper"])
def test_a_recap_leaves_out_an_event_that_is_the_gms_alone(format):
    bribe = JournalEvent(kind="money", who="The butler", what="got 5 Credits", gm_only=True)
    pages = [replace(ENTRY, events=(*ENTRY.events, bribe))]
    written = told(pages, format)
    assert "got 2 XP" in written
    assert "butler" not in written


@pytest.mark.parametrize("bar", ["|", "\\|"])
def test_a_link_with_other_words_stays_in_its_cell_of_a_table(bar):
    text = DIRECTORY.for_storing(
        f"| Where | Why |\n|---|---|\n| [[Docks{bar}home]] | Fish |\n\n[[Docks|out]]"
    )
    assert '<td><a href="page:docks">home</a></td>\n<td>Fish</td>' in markdown.html(text, DIRECTORY)
    entry, docks = replace(ENTRY, text=text, events=()), Page(id="docks", campaign_id="c", name="Docks")
    assert "home · Fish" in told([entry], "text")
    written, _ = vault.files(GAMES, [entry, docks], [], [], DIRECTORY).values()
    assert written.endswith("| [[Docks\\|home]] | Fish |\n\n[[Docks|out]]\n")


def test_a_link_in_code_shows_no_id_and_a_picture_is_a_link():
    shown = markdown.html("`[[Old@docks|x]]` ![Map](https://example.org/a.png) Wow![[Old@docks]]", DIRECTORY)
    assert shown == (
        '<p><code>[[Docks|x]]</code> <a href="https://example.org/a.png">Map</a> '
        'Wow!<a href="page:docks">Docks</a></p>\n'
    )


@pytest.mark.parametrize("format", ["text", "bbcode", "markdown"])
@pytest.mark.parametrize(
    "text",
    [
        "*" * 2000 + "deep" + "*" * 2000,
        "".join(f"{'  ' * n}- deep\n" for n in range(60)),
        ">" * 500 + " deep",
    ],
    ids=["asterisks", "list", "quotation"],
)
def test_no_depth_of_nesting_loses_words(text, format):
    page = Page(campaign_id="c", name="Deep", text=f"{text}\n\nThe end")
    copy = PlayersCopy(Campaign(name="C", games=()), (), (), (page,))
    for shown in (markdown.html(page.text, DIRECTORY), recap(copy, [page.id], format)):
        assert (shown.count("deep"), "The end" in shown) == (text.count("deep"), True)


def test_the_folder_has_each_picture_once_and_points_at_it():
    mark = f"![Map](picture:{'a' * 64})"
    found = vault.with_pictures({"Places/A.md": mark, "Notes.md": mark}, lambda _: b"\x89PNG")
    path = f"Pictures/{'a' * 16}.png"
    assert found == {path: b"\x89PNG", "Places/A.md": f"![Map](../{path})", "Notes.md": f"![Map]({path})"}


def test_obsidian_is_given_nothing_that_it_would_hide_embed_or_forbid():
    odd = Page(id="odd", campaign_id="c", name="50%% off: <now>", kind="place")
    text = "A <a gift>, %%a secret%% for $5. Look![[x@odd]] [[No/such: one]] "
    text += "`<b>` <https://a.example>\n\n    <code>"
    event = JournalEvent(kind="money", who="Hey![[x@odd]]", what="is 100%% sure")
    entry, directory = (
        replace(ENTRY, text=text, events=(event,)),
        Directory([Target("odd", odd.name, "page")]),
    )
    files = vault.files(GAMES, [entry, odd], [], [], directory)
    link = "[[50 off now|50% % off: \u2039now\u203a]]"
    assert list(files)[1] == "Places/50 off now.md"
    assert files["Journal/2026-03-07 The heist.md"].split("\n")[6:] == [
        rf"A \<a gift>, \%\%a secret\%\% for \$5. Look\!{link} "
        "[[No such one|No/such: one]] `<b>` <https://a.example>",
        "",
        "    <code>",
        "",
        "### What happened",
        "",
        rf"- Hey\!{link} is 100\%\% sure.",
        "",
    ]
