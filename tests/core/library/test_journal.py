import datetime
import json

import pytest

from rolecall.dice.sources import GivenDice
from rolecall.errors import RolecallError
from rolecall.exchange.rolecall_file import write_bundle
from rolecall.fight.actions import Finish
from rolecall.games.roles.combat.actions import Healing
from rolecall.journal import links
from rolecall.journal.pages import MOST_LETTERS, JournalEvent, Page
from rolecall.library import campaigns, characters, history, journal, journal_links, ties, trash
from rolecall.library.library import Library
from rolecall.library.safety import backups, integrity
from rolecall.library.safety.pending_edits import PendingEdits, save_edit
from rolecall.library.transfer import exporting
from rolecall.library.transfer.omissions import Omissions
from rolecall.model import Tie
from rolecall.structs import replace
from tests.core.library import swapping
from tests.core.library.helpers import AWAY, HOME, committed, damage, stock, stored_page
from tests.core.library.swapping import campaign_file, take

DAY = datetime.date(2026, 3, 7)
DOCKS = Page(
    id="docks", campaign_id=HOME.id, name="Docks", kind="place", text="Wet.\n\n[[Ann@Ann]] lives here."
)


@pytest.fixture(autouse=True)
def day(monkeypatch):
    def set_day(days_later):
        monkeypatch.setattr(journal, "today", lambda: DAY + datetime.timedelta(days=days_later))

    set_day(0)
    return set_day


@pytest.fixture
def fight(library):
    begun = stock(library)
    journal.create(library, DOCKS)
    return begun


@pytest.fixture
def laptop(library, fight, tmp_path):
    with Library(tmp_path / "laptop.sqlite") as opened:
        take(opened, campaign_file(library))
        yield opened


def edit(library, page_id="docks", **fields):
    page = replace(stored_page(library, page_id), **fields)
    save_edit(library, "Edit", page, lambda _: page)


def happen(library, what):
    with library.write("Play") as write:
        journal.record(write, HOME.id, [JournalEvent(kind="xp", who="Bo", what=what)])


def told(library, campaign=HOME):
    entries = [page for page in journal.list_all(library, campaign.id) if page.kind == "entry"]
    return {page.name: [event.name for event in page.events] for page in entries}


def test_a_fights_verdict_and_deaths_land_in_todays_entry_and_go_when_undone(library, fight):
    before = committed(library)
    fight.end(fight.record.plan(Finish({1: "Killed"}, Healing(0)), GivenDice()))
    assert told(library) == {"Evening 1": ["“Brawl” ended: broken off.", "Ann died."]}
    library.undo()
    assert committed(library) == before
    library.redo()
    assert [page.name for page in journal.mentioning(library, HOME, "Ann")] == ["Evening 1", "Docks"]


@pytest.mark.parametrize("game", ["west-sector", "encounter-critical"])
def test_a_level_is_recorded_but_not_a_step_down_or_an_npcs(library, game):
    def set_level(level):
        if game == "west-sector":
            swapping.edit_sheet(library, level=level)
        else:
            swapping.edit_sheet(
                library, classes=(replace(swapping.sheet_of(library).classes[0], level=level),)
            )

    characters.add(library, swapping.TABLE, [swapping.hero(game)])
    set_level(2)
    set_level(1)
    swapping.edit(library, kind="npc")
    set_level(3)
    ((line,),) = told(library, swapping.TABLE).values()
    assert line.startswith("Kara advanced to ")
    assert "2" in line


def test_an_evening_runs_past_midnight_and_a_later_one_gets_its_own_entry(library, fight, day):
    for days, what in ((0, "came"), (1, "stayed"), (2, "left")):
        day(days)
        happen(library, what)
    journal.start_entry(library, HOME.id)
    edit(library, journal.list_all(library, HOME.id)[2].id, name="A second game that day")
    happen(library, "returned")
    assert told(library) == {
        "Evening 1": ["Bo came.", "Bo stayed."],
        "Evening 2": ["Bo left."],
        "A second game that day": ["Bo returned."],
    }


@pytest.mark.parametrize("fields", [{"gm_only": True}, {"date": DAY + datetime.timedelta(days=7)}])
def test_events_stay_out_of_the_gms_own_entries_and_of_those_to_come(library, fight, fields):
    edit(library, journal.start_entry(library, HOME.id).id, name="Plans", **fields)
    happen(library, "came")
    assert told(library)["Plans"] == []
    assert ["Bo came."] in told(library).values()


def test_a_page_has_history_and_waits_in_the_trash(library, fight):
    edit(library, text="Dry.")
    history.restore(library, *history.list_all(library, "docks"))
    assert stored_page(library, "docks") == DOCKS
    journal.delete(library, [DOCKS])
    assert journal.list_all(library, HOME.id) == []
    trash.restore(library, trash.contents(library))
    assert journal.list_all(library, HOME.id) == [DOCKS]


def test_emptying_the_trash_takes_a_deleted_campaigns_pages_and_can_be_undone(library, fight):
    campaigns.delete(library, HOME)
    before = committed(library)
    trash.empty(library)
    assert not any("Docks" in line for line in committed(library))
    library.undo()
    assert committed(library) == before


def test_a_backup_holds_the_journal(library, fight):
    backups.take(library.path, "manual")
    edit(library, text="Dry.")
    library.restore(backups.list_all(library.path)[0])
    assert stored_page(library, "docks") == DOCKS


def test_an_edit_that_had_to_wait_outlasts_a_restart_and_merges(library, fight):
    PendingEdits(library).hold("Write", DOCKS, replace(DOCKS, text=DOCKS.text + "\n\nGulls."))
    edit(library, text=DOCKS.text.replace("Wet", "Dry"))
    PendingEdits(library).save()
    assert stored_page(library, "docks").text == "Dry.\n\n[[Ann@Ann]] lives here.\n\nGulls."


def test_an_unreadable_page_is_named_and_the_rest_are_used(library, fight):
    happen(library, "came")
    damage(library.path, "UPDATE pages SET data = '{' WHERE id = 'docks'")
    library.warn = (warnings := []).append
    happen(library, "left")
    assert told(library) == {"Evening 1": ["Bo came.", "Bo left."]}
    assert "“Docks” can't be read" in warnings[0]
    assert integrity.check(library.path) == ["The page “Docks” can't be read."]


@pytest.mark.parametrize(
    ("fields", "words"), [({"name": " "}, "needs a name"), ({"text": "x" * (MOST_LETTERS + 1)}, "1,000,000")]
)
def test_a_page_that_cannot_be_stored_is_refused_with_the_cause(library, fight, fields, words):
    with pytest.raises(RolecallError, match=words):
        edit(library, **fields)
    assert stored_page(library, "docks") == DOCKS


def test_two_copies_of_a_journal_merge_their_words_and_events(library, laptop):
    happen(library, "came")
    take(laptop, campaign_file(library))
    edit(library, text=DOCKS.text.replace("Wet", "Dry"))
    happen(library, "paid")
    edit(laptop, text=DOCKS.text + "\n\nGulls.", name="Old Docks")
    happen(laptop, "sang")
    take(library, campaign_file(laptop))
    take(laptop, campaign_file(library))
    for each in (library, laptop):
        page = stored_page(each, "docks")
        assert (page.name, page.text) == ("Old Docks", "Dry.\n\n[[Ann@Ann]] lives here.\n\nGulls.")
        assert sorted(told(each)["Evening 1"]) == ["Bo came.", "Bo paid.", "Bo sang."]


def test_an_old_file_erases_no_newer_words_and_a_conflict_is_told_without_ids(library, laptop):
    old = campaign_file(library)
    edit(library, text="Wet.\n\n[[Bo@Bo]] lives here.")
    take(library, old)
    assert stored_page(library, "docks").text == "Wet.\n\n[[Bo@Bo]] lives here."
    edit(laptop, text="Wet.\n\nNobody lives here.")
    plan = swapping.planned(library, campaign_file(laptop))
    (conflict,) = (line for each in plan.settings for line in each.conflicts)
    assert "Bo lives here" in conflict
    assert "@" not in conflict


def test_a_page_whose_campaign_is_not_in_the_file_is_refused(library, fight):
    plain = json.loads(campaign_file(library))
    plain["pages"][0]["campaign_id"] = "elsewhere"
    with pytest.raises(RolecallError, match="campaign of the page “Docks”"):
        swapping.planned(library, json.dumps(plain).encode())


def tie(library, source, words, target):
    campaigns.edit(library, HOME.id, "Tie", lambda old: ties.with_tie(old, Tie(source, words, target)))


def ties_of(library, who):
    found = ties.of(library, campaigns.get(library, HOME.id), who)
    return [f"{each.source} {each.tie.words} {each.target}" for each in found]


def test_a_tie_is_seen_from_both_ends_under_todays_names(library, fight):
    tie(library, "Ann", " owes 200 to ", "Bo")
    characters.edit(library, ["Bo"], "Rename", lambda old: replace(old, name="Beau"))
    assert ties_of(library, "Ann") == ties_of(library, "Bo") == ["Ann owes 200 to Beau"]
    characters.delete(library, ["Bo"])
    assert ties_of(library, "Ann") == []
    library.undo()
    assert ties_of(library, "Ann") == ["Ann owes 200 to Beau"]


def test_ties_made_in_two_copies_are_both_kept(library, laptop):
    tie(library, "Ann", "owes 200 to", "Bo")
    tie(laptop, "Ann", "is the sister of", "Bo")
    take(library, campaign_file(laptop))
    assert sorted(ties_of(library, "Bo")) == ["Ann is the sister of Bo", "Ann owes 200 to Bo"]


def test_the_files_for_players_hold_neither_pages_nor_ties(library, fight):
    tie(library, "Ann", "secretly hates", "Bo")
    home, ann = campaigns.get(library, HOME.id), characters.get(library, "Ann")
    for bundle in (exporting.bundle_setup(library, home), exporting.bundle_characters(library, [ann])):
        assert b"secretly" not in write_bundle(bundle)
        assert b"Docks" not in write_bundle(bundle)


def test_a_link_to_someone_who_has_moved_follows_their_name_but_is_not_offered(library, fight):
    characters.move(library, ["Ann"], AWAY)
    characters.edit(library, ["Ann"], "Rename", lambda old: replace(old, name="Annie"))
    directory = journal_links.directory(library, HOME, [DOCKS])
    assert directory.plain(DOCKS.text) == "Wet.\n\nAnnie lives here."
    assert directory.matching("ann", 5) == []


def test_the_players_copy_of_the_folder_holds_no_secret(library, fight):
    tie(library, "Ann", "secretly hates", "Bo")
    campaigns.edit(library, HOME.id, "Edit", lambda old: replace(old, notes="A secret plan"))
    characters.edit(library, ["Ann"], "Edit", lambda old: replace(old, gm_notes="Her secret"))
    characters.edit(library, ["Bo"], "Edit", lambda old: replace(old, kind="npc"))
    journal.create(library, Page(campaign_id=HOME.id, name="Cult", gm_only=True, text="secret"))
    edit(library, text=f"{links.to(characters.get(library, 'Bo'))} and [[Ann@Ann]]")
    home = campaigns.get(library, HOME.id)
    gms, players = (
        journal_links.vault_files(library, home, for_gm, Omissions(library)) for for_gm in (True, False)
    )
    assert {path for path, text in gms.items() if "secret" in text} == {
        *("Campaign notes.md", "Pages/Cult.md", "Characters/Ann.md", "Characters/Bo.md")
    }
    assert "- [[Ann]] secretly hates [[Bo]]" in gms["Characters/Bo.md"]
    assert list(players) == ["Places/Docks.md", "Characters/Ann.md"]
    assert players["Places/Docks.md"].endswith("Bo and [[Ann]]\n")
    assert not any("secret" in text for text in players.values())


def test_a_link_typed_ahead_of_its_target_is_completed_when_that_arrives(library, fight):
    edit(library, text="[[cy]] hides in [[The Attic]], from [[Ann@Ann]].")
    campaigns.edit(library, HOME.id, "Edit", lambda old: replace(old, notes="Ask [[Cy]]."))
    characters.edit(library, ["Bo"], "Rename", lambda old: replace(old, name="Cy"))
    attic = journal.create(library, Page(id="attic", campaign_id=HOME.id, name="Untitled"))
    edit(library, attic.id, name="The Attic")
    assert stored_page(library, "docks").text == "[[Cy@Bo]] hides in [[The Attic@attic]], from [[Ann@Ann]]."
    assert campaigns.get(library, HOME.id).notes == "Ask [[Cy@Bo]]."


def test_restoring_a_pages_words_keeps_the_events_that_came_since(library, fight):
    happen(library, "came")
    entry = journal.list_all(library, HOME.id)[0]
    edit(library, entry.id, text="A mistake")
    happen(library, "stayed")
    history.restore(library, history.list_all(library, entry.id)[-1])
    assert stored_page(library, entry.id).text == ""
    assert told(library) == {"Evening 1": ["Bo came.", "Bo stayed."]}


def test_a_link_in_an_events_reason_follows_a_renaming(library, fight):
    with library.write("Play") as write:
        event = JournalEvent(kind="xp", who="Bo", what="won", why="saved [[ann]] at [[Docks]]")
        journal.record(write, HOME.id, [event])
    assert journal.linked_from(journal.list_all(library, HOME.id)[0]) == {"Ann", "docks"}


def test_an_npcs_death_is_not_in_the_players_copy_until_it_is_shared(library, fight):
    def players_copy():
        home = campaigns.get(library, HOME.id)
        return "".join(journal_links.vault_files(library, home, False, Omissions(library)).values())

    characters.edit(library, ["Ann"], "Edit", lambda old: replace(old, kind="npc", state="dead"))
    assert told(library) == {"Evening 1": ["Ann died."]}
    assert "died" not in players_copy()
    entry = journal.list_all(library, HOME.id)[0]
    edit(library, entry.id, events=(replace(entry.events[0], gm_only=False),))
    assert "Ann died." in players_copy()
