"""The players' copy, on its way to a player's library and back."""

import shutil

import pytest

from rolecall.exchange.rolecall_file import write_bundle
from rolecall.journal import links
from rolecall.journal.pages import Page
from rolecall.library import campaigns, characters, journal, packs, samples, sharing
from rolecall.library.library import Library
from rolecall.library.transfer import exporting, importing
from rolecall.library.transfer.sources import read_source
from rolecall.model import Counter, Introduction
from rolecall.structs import replace
from tests.core.library.helpers import stored_page
from tests.games import GAMES


@pytest.fixture
def player(empty_template, tmp_path):
    with Library(shutil.copyfile(empty_template, tmp_path / "player.sqlite")) as library:
        yield library


@pytest.fixture(params=GAMES)
def campaign(library, request):
    return next(each for each in samples.install(library) if each.games[0] == request.param)


def for_players(library, campaign):
    copy = sharing.copy_of(library, campaigns.get(library, campaign.id))
    return write_bundle(exporting.bundle_for_players(library, [copy]))


def in_full(library, campaign):
    return write_bundle(exporting.bundle_campaigns(library, [campaigns.get(library, campaign.id)]))


def take(library, data):
    plan, _ = importing.import_sources(
        library, [read_source("copy.rolecall", data, None, library, None)], None
    )
    assert not any(each.conflicts for each in (*plan.settings, *plan.incoming))


def everything(library, campaign):
    campaign = campaigns.get(library, campaign.id)
    pages = {each.id: each for each in journal.list_all(library, campaign.id)}
    return campaign, exporting.members(library, campaign), pages, packs.list_all(library)


def first(library, campaign, is_player):
    return next(each for each in exporting.members(library, campaign) if (each.kind == "pc") == is_player)


def change(library, who, **fields):
    characters.edit(library, [who.id], "Edit", lambda old: replace(old, **fields))


def put(library, page):
    with library.write("Write") as write:
        journal.put(write, page)


def test_a_player_gets_just_the_copy_and_a_later_one_updates_it(library, player, campaign):
    npc, hero = first(library, campaign, False), first(library, campaign, True)
    page = journal.create(library, Page(campaign_id=campaign.id, name="Ferry", text="It runs. %%It sinks.%%"))
    sharing.introduce(library, npc.id, Introduction("The Stranger", "Tall"))
    take(player, for_players(library, campaign))
    assert {each.name for each in exporting.members(player, campaign) if each.kind != "pc"} == {
        "The Stranger"
    }
    assert stored_page(player, page.id).text == "It runs."

    change(player, hero, notes="Mine")
    change(library, hero, tags=("wanted",))
    put(library, replace(page, text="It runs. It sinks."))
    sharing.introduce(library, npc.id, Introduction("The Duke", "Tall"))
    take(player, for_players(library, campaign))
    own = characters.get(player, hero.id)
    assert (own.notes, own.tags) == ("Mine", ("wanted",))
    assert (characters.get(player, npc.id).name, stored_page(player, page.id).text) == (
        "The Duke",
        "It runs. It sinks.",
    )

    put(library, replace(page, gm_only=True))
    sharing.introduce(library, npc.id, None)
    take(player, for_players(library, campaign))
    assert (characters.get(player, npc.id), stored_page(player, page.id)) == (None, None)


def test_a_copy_that_comes_back_to_the_gm_removes_nothing(library, player, campaign):
    npc = first(library, campaign, False)
    journal.create(library, Page(campaign_id=campaign.id, name="Ferry", text="It runs. %%It sinks.%%"))
    sharing.introduce(library, npc.id, Introduction("The Stranger"))
    early = for_players(library, campaign)
    take(player, early)
    sharing.introduce(library, npc.id, None)
    take(player, later := for_players(library, campaign))
    before = everything(library, campaign)
    for data in (early, later, for_players(player, campaign), in_full(player, campaign)):
        take(library, data)
        assert everything(library, campaign) == before


@pytest.mark.parametrize("export", [for_players, in_full])
def test_the_gm_is_told_of_a_players_edit_to_a_shared_page(library, player, campaign, export):
    def left_out():
        source = read_source("back.rolecall", export(player, campaign), None, library, None)
        plan, _ = importing.import_sources(library, [source], None)
        return [each for each in plan.remarks if each.startswith("Leaves out")]

    page = journal.create(library, Page(campaign_id=campaign.id, name="Ferry", text="It runs. %%It sinks.%%"))
    take(player, for_players(library, campaign))
    assert left_out() == []
    put(player, replace(stored_page(player, page.id), text="It runs late."))
    assert left_out() == ["Leaves out a player's edits to Ferry: only the GM changes a shared page."]
    assert stored_page(library, page.id).text == page.text


def test_a_link_keeps_the_words_that_were_written(library, campaign):
    npc = first(library, campaign, False)
    change(library, npc, name="The Stranger")
    lair = journal.create(library, Page(campaign_id=campaign.id, name="A cave", gm_only=True))
    text = f"{links.to(characters.get(library, npc.id))} went to {links.to(lair)}."
    page = journal.create(library, Page(campaign_id=campaign.id, name="Night", text=text))
    change(library, npc, name="The Duke")
    put(library, replace(lair, name="The Duke's lair"))
    (shared,) = (each for each in sharing.copy_of(library, campaign).pages if each.id == page.id)
    assert shared.text == "The Stranger went to A cave."


def test_notes_kept_on_an_npc_without_a_sheet_stay_out_of_the_copy(library, player, campaign):
    npc = first(library, campaign, False)
    sharing.introduce(library, npc.id, Introduction("The Stranger", "Tall"))
    take(player, for_players(library, campaign))
    change(player, npc, gm_notes="Not to be trusted")
    (shared,) = (each for each in sharing.copy_of(player, campaign).characters if each.id == npc.id)
    assert (shared.name, shared.notes, shared.gm_notes) == ("The Stranger", "Tall", "")
    assert b"Not to be trusted" not in for_players(player, campaign)


def test_a_secret_passage_in_an_npcs_introduction_is_left_out(library, campaign):
    npc = first(library, campaign, False)
    sharing.introduce(library, npc.id, Introduction("The Stranger ||Duke||", "Runs the ferry %%and a cult%%"))
    (shared,) = (each for each in sharing.copy_of(library, campaign).characters if each.id == npc.id)
    assert (shared.name, shared.notes) == ("The Stranger", "Runs the ferry")


def test_an_npc_who_becomes_a_players_character_brings_no_past_gains_or_losses(library, campaign):
    npc = first(library, campaign, False)
    for counters in ((), (Counter("Bribes", 5),), ()):
        change(library, npc, counters=counters)
        in_full(library, campaign)
    assert b"Bribes" in in_full(library, campaign)
    change(library, npc, kind="pc")
    assert b"Bribes" not in for_players(library, campaign)
