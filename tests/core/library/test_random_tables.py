import re

import pytest

from rolecall.dice.rolling import Result
from rolecall.dice.sources import GivenDice, RandomDice
from rolecall.dice.tables import RandomTable, TableRow, draw
from rolecall.exchange.journal import markdown
from rolecall.journal import marks
from rolecall.journal.links import Directory
from rolecall.journal.pages import Page
from rolecall.library import (
    campaigns,
    characters,
    house_rules,
    journal,
    random_tables,
    samples,
    sharing,
    table_results,
)
from rolecall.library.generation import generate
from rolecall.library.party import party_members
from rolecall.packs.layers import Pack
from rolecall.packs.table_entries import TableEntry
from rolecall.structs import replace
from rolecall.text import fold


def test_every_shipped_and_sample_table_is_whole_and_its_links_lead_to_tables(library):
    for campaign in samples.install(library):
        tables = random_tables.on_hand(library, campaign)
        if campaign.games[0] in library.games.built_in:
            assert {"names", "epithets", "looks", "wants", "secrets"} <= tables.keys()
        for table in tables.values():
            assert table.doubts == ()
            assert draw(table, RandomDice(1), lambda name, known=tables: known[fold(name)], times=30).verdict


def test_a_packs_table_replaces_ours_stays_private_and_yields_to_the_journal(library):
    home = samples.install(library)[0]
    game = library.games[home.games[0]]
    content = game.content_type(random_tables=(TableEntry(name="Wants", text="Soup, hot\nRevenge\nSleep"),))
    house_rules.add_pack(library, Pack(name="Mine", game=game.id, content=content), home.id)
    home = campaigns.get(library, home.id)
    assert [row.text for row in random_tables.on_hand(library, home)["wants"].rows] == [
        "Soup, hot",
        "Revenge",
        "Sleep",
    ]
    assert "Soup, hot" not in str(sharing.copy_of(library, home))
    journal.create(library, Page(campaign_id=home.id, name="Wants", text="%%1-3 Tea\n4 Gin\n5-6 Milk%%"))
    assert random_tables.on_hand(library, home)["wants"].rows[0].text == "Tea"


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("two repo drones and a Toll Collector; and 3 Repo Drones", {"Repo Drone": 5, "Toll Collector": 1}),
        ("Repo Tug.", {"Repo Tug": 1}),
        ("The tracks of Repo Drones, and a Toll Collector's hat", {}),
    ],
)
def test_only_foes_that_are_counted_are_fought(library, text, counts):
    _, foes = table_results.foes_in(library, samples.install(library)[0], text)
    assert {each.name: each.count for each in foes} == counts


def test_a_secret_in_a_row_goes_only_to_the_gms_notes(library):
    home = samples.install(library)[0]
    text = (
        "# Names (d2)\n- Ann %%(a spy)%%\n- Ann %%(a spy)%%\n# Wants (d2)" + "\n- Gold ||for the cult||" * 2
    )
    journal.create(library, Page(campaign_id=home.id, name="Mine", text=text))
    (made,) = generate(
        library.games, home.id, {}, "npc", 1, RandomDice(1), tables=random_tables.on_hand(library, home)
    )
    assert (made.name, made.notes.split("\n")[1]) == ("Ann", "Wants: Gold")
    assert made.gm_notes.split("\n")[1:] == ["Ann (a spy)", "Wants: Gold for the cult"]


def test_each_clock_has_its_own_name_and_a_row_of_cells_has_none():
    text = "Alarm [1/6] %%why%%\n- [ ] Alarm [4/8]\n\n| a | b |\n|-|-|\n| One [1/6] | Two [2/4] |"
    assert [(line, each.name) for line, each in marks.clocks(text)] == [(0, "Alarm"), (1, "Alarm 2")]
    assert re.findall('href="clock:(.)', markdown.html(text, Directory(), {})) == ["0", "1"]


@pytest.mark.parametrize(
    "text", ["Lose 40 credits", "A bounty of 10-20 credits", "Level x 10 credits", "10 credits × their level"]
)
def test_a_loss_a_range_or_part_of_a_sum_is_no_loot(library, text):
    assert table_results.loot_in(library, samples.install(library)[1], text) == {}


@pytest.mark.parametrize(
    ("typed", "faces", "credits"),
    [
        *(
            ("2d6 x 10", [1, 2], 30),
            ("2D6X10", [1, 2], 30),
            ("d6 × 1,000", [4], 4_000),
            ("10 x 2d6", [1, 2], 30),
        ),
        *(("(1d4+1) * 10", [2], 30), ("100 + 2d6", [1, 2], 103), ("1d6 + 1d4 - 1", [6, 4], 9)),
    ],
)
def test_a_rows_whole_sum_is_rolled_however_it_is_spaced(library, typed, faces, credits):
    table = RandomTable("Finds", "1d2", (TableRow(1, 2, f"A purse (worn) of {typed} credits"),))
    result = draw(table, GivenDice([1, *faces]), lambda _: None)
    assert result.verdict == f"A purse (worn) of {credits} credits"
    assert [*table_results.loot_in(library, samples.install(library)[1], result.verdict)] == [
        f"{credits:,} Credits"
    ]


@pytest.mark.parametrize("state", ["dead", "retired"])
def test_a_tables_fight_leaves_out_those_who_have_left_the_party(library, state):
    home = samples.install(library)[1]
    gone, *others = party_members.rows(library, home.id)
    characters.edit(library, [gone.id], "Leave", lambda old: replace(old, state=state))
    table_results.fight(library, home, Result("Tonight", (), "2 Deacon's Hands"), RandomDice(1))
    (saved,) = (each for each in campaigns.get(library, home.id).encounters if each.name == "Tonight")
    assert {each.character_id for each in saved.members} - {None} == {each.id for each in others}
