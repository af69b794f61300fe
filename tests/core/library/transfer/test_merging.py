"""A player's and a GM's copies of a character."""

import json
import sqlite3
from contextlib import closing

import pytest

from rolecall.dice.sources import GivenDice
from rolecall.errors import RolecallError
from rolecall.exchange import forum_text, rosters
from rolecall.games.west_sector import levels
from rolecall.games.west_sector.content import WeaponEntry
from rolecall.games.west_sector.sheet_edits import with_new_weapon
from rolecall.library import characters, history, trash
from rolecall.library.library import Library
from rolecall.library.safety import backups
from rolecall.library.transfer import importing
from rolecall.library.transfer.sources import read_source
from rolecall.structs import replace
from tests.core.library.helpers import committed, damage
from tests.core.library.swapping import (
    TABLE,
    campaign_file,
    character_file,
    edit,
    edit_sheet,
    planned,
    sheet_of,
    stored,
    take,
    with_choice,
)
from tests.games import GAMES


def buy_a_dagger(library):
    edit_sheet(library, lambda sheet: with_new_weapon(sheet, WeaponEntry(name="Kris")))


def level_up(library, hp=5, face=1):
    dice = GivenDice([hp, *[face] * 6])
    edit_sheet(library, lambda sheet: levels.level_up(replace(sheet, xp=99), "add", "", dice)[0])


def by_hand(data, change):
    plain = json.loads(data)
    change(plain["characters"][0])
    return json.dumps(plain, indent=2, sort_keys=True).encode()


def in_format_1(data):
    plain = json.loads(data, object_hook=lambda o: o if "name" in o and "sheets" in o else _without(o, "id"))
    return json.dumps(_without(plain, "ancestry") | {"rolecall": 1}).encode()


def _without(plain, key):
    return {name: value for name, value in plain.items() if name != key}


@pytest.mark.parametrize("form", [bytes, in_format_1])
def test_a_dagger_bought_and_a_level_gained_are_both_kept(player, gm, form):
    most = sheet_of(gm).max_hp
    buy_a_dagger(player)
    level_up(gm)
    arrival = take(gm, form(character_file(player)))
    assert (arrival.status, arrival.conflicts, arrival.guessed) == ("both changed", [], form is in_format_1)
    sheet = sheet_of(gm)
    assert (sheet.level, sheet.max_hp, sheet.weapons[-1].name) == (2, most + 5, "Kris")
    take(player, character_file(gm))
    assert stored(player) == stored(gm)


@pytest.mark.parametrize("form", [bytes, in_format_1])
def test_an_older_copy_changes_nothing_and_says_so(player, gm, form):
    old = form(character_file(player))
    buy_a_dagger(player)
    assert take(gm, character_file(player)).status == "newer"
    before = stored(gm), gm.undo_label, len(backups.list_all(gm.path))
    assert take(gm, old).status == "older"
    assert (stored(gm), gm.undo_label, len(backups.list_all(gm.path))) == before


def test_going_back_to_an_earlier_state_is_a_change_and_not_an_older_copy(player, gm):
    full = sheet_of(player).hp
    for hp in (1, full):
        edit_sheet(player, hp=hp)
        assert take(gm, character_file(player)).status == "newer"
        assert sheet_of(gm).hp == hp


def test_the_same_change_on_both_sides_is_remembered_as_shared(player, gm):
    full = sheet_of(player).hp
    for library in (player, gm):
        edit_sheet(library, hp=1)
    assert (take(gm, character_file(player)).status, gm.undo_label) == ("same", "Edit")
    edit_sheet(player, hp=full)
    take(gm, character_file(player))
    assert sheet_of(gm).hp == full


@pytest.mark.parametrize(("answer", "hp"), [("mine", 2), ("theirs", 1)])
def test_a_gauge_that_both_changed_is_a_question_with_no_sum_on_offer(player, gm, answer, hp):
    edit_sheet(player, hp=1)
    edit_sheet(gm, hp=2)
    plan = planned(gm, character_file(player))
    (conflict,) = plan.incoming[0].merged.changes
    assert list(plan.incoming[0].in_words(conflict).effects) == ["mine", "theirs"]
    importing.apply_plan(gm, plan.with_answers([plan.incoming[0].answered({conflict.path: answer})]))
    take(player, character_file(gm))
    assert (sheet_of(gm).hp, sheet_of(player).hp) == (hp, hp)
    assert not gm.has_questions()
    assert not player.has_questions()


def test_a_level_gained_on_both_sides_is_one_level_with_one_set_of_rolls(player, gm):
    level_up(player, hp=2, face=20)
    level_up(gm, hp=3)
    mine = sheet_of(gm)
    assert any("Level 2" in each for each in take(gm, character_file(player)).conflicts)
    assert sheet_of(gm) == mine


def test_an_unticked_change_is_left_out_and_goes_back_as_a_change(player, gm):
    buy_a_dagger(player)
    edit(player, player="Sam")
    plan = planned(gm, character_file(player))
    arrival = plan.incoming[0]
    (dagger,) = (c for c in arrival.merged.changes if "Kris" in arrival.in_words(c).effects["theirs"])
    importing.apply_plan(gm, plan.with_answers([arrival.answered({dagger.path: "mine"})]))
    assert take(player, character_file(gm)).changes == ["Loses Kris"]
    assert stored(gm).player == "Sam"


def test_a_file_that_was_passed_over_or_undone_can_be_imported_later(player, gm):
    buy_a_dagger(player)
    sent = character_file(player)
    importing.apply_plan(gm, with_choice(planned(gm, sent), "hero", "keep"))
    assert take(gm, sent).status == "newer"
    gm.undo()
    assert take(gm, sent).status == "newer"


def test_replacing_takes_the_file_whole_but_keeps_the_gms_notes(player, gm):
    old = character_file(player)
    level_up(gm)
    edit(gm, gm_notes="A spy")
    take(gm, old, replacing=True)
    assert stored(gm) == replace(stored(player), gm_notes="A spy")


def test_a_file_edited_by_hand_is_a_change_from_the_version_that_it_names(player, gm):
    edited = by_hand(character_file(gm), lambda plain: plain.update(player="Sam"))
    level_up(gm)
    arrival = take(gm, edited)
    assert (arrival.guessed, stored(gm).player, sheet_of(gm).level) == (False, "Sam", 2)
    edit(gm, player="Jo")
    assert take(gm, edited).status == "older"
    buy_a_dagger(player)
    assert take(gm, character_file(player)).changes == ["Gains Kris: " + _last_weapon(gm)]


def _last_weapon(library):
    return f"{sheet_of(library).character_class.armed}, Close"


def test_a_file_that_was_only_reformatted_is_the_same_version(player, gm):
    tidied = by_hand(character_file(player), lambda _: None)
    level_up(gm)
    before = committed(gm)
    assert (take(gm, tidied).status, committed(gm)) == ("older", before)


def test_files_that_cross_in_the_post_lose_no_later_change(player, gm):
    full = sheet_of(player).hp
    edit_sheet(player, hp=1)
    edit_sheet(gm, xp=1)
    for _ in range(3):
        files = character_file(player), character_file(gm)
        assert take(gm, files[0]).conflicts == take(player, files[1]).conflicts == []
        assert stored(player) == stored(gm)
        hp, xp = sheet_of(gm).hp, sheet_of(gm).xp
        edit_sheet(gm, hp=full if hp == 1 else 1)
        edit_sheet(player, xp=1 - xp)
    take(gm, character_file(player))
    assert (sheet_of(gm).hp, sheet_of(gm).xp) == (full, 0)


@pytest.mark.parametrize("order", [1, -1])
def test_two_files_of_one_character_in_one_import_both_count(player, gm, tmp_path, order):
    first = character_file(player)
    buy_a_dagger(player)
    level_up(gm)
    with Library(tmp_path / "third.sqlite") as third:
        take(third, first, *[character_file(player), character_file(gm)][::order])
        assert (sheet_of(third).level, sheet_of(third).weapons[-1].name) == (2, "Kris")


def test_copies_whose_ancestor_never_came_here_merge_unasked(player, gm, tmp_path):
    buy_a_dagger(player)
    level_up(gm)
    with Library(tmp_path / "third.sqlite") as third:
        take(third, character_file(gm))
        assert take(third, character_file(player)).conflicts == []
        assert (sheet_of(third).level, sheet_of(third).weapons[-1].name) == (2, "Kris")


def test_someone_in_the_trash_comes_back_with_both_sides_changes(player, gm):
    level_up(gm)
    characters.delete(gm, ["hero"])
    buy_a_dagger(player)
    take(gm, character_file(player))
    assert (sheet_of(gm).level, sheet_of(gm).weapons[-1].name, trash.contents(gm)) == (2, "Kris", [])


def test_a_locked_library_still_exports_a_file_that_merges(player, gm):
    buy_a_dagger(player)
    player.database.lock_timeout = 0
    with closing(sqlite3.connect(player.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        take(gm, character_file(player))
    level_up(gm)
    assert take(player, character_file(gm)).conflicts == []
    assert stored(player) == stored(gm)


def test_the_gms_notes_leave_only_in_the_whole_campaign(player, gm, tmp_path):
    edit(gm, gm_notes="A spy")
    who = characters.get(gm, "hero")
    shown = [
        forum_text.sheets(GAMES, [who], form).encode() for form in ("html", "markdown", "bbcode", "text")
    ]
    assert not any(b"A spy" in each for each in (character_file(gm), rosters.write(GAMES, [who]), *shown))
    buy_a_dagger(player)
    take(gm, character_file(player))
    with Library(tmp_path / "laptop.sqlite") as laptop:
        whole = campaign_file(gm)
        take(laptop, character_file(gm))
        take(laptop, whole)
        edit(laptop, gm_notes="A spy\nFor the Guild")
        edit(gm, gm_notes="A double spy")
        take(gm, campaign_file(laptop))
    assert stored(gm).gm_notes == "A double spy\nFor the Guild"


def test_an_import_that_overwrites_is_backed_up_first_and_keeps_a_version(player, gm):
    assert backups.list_all(gm.path) == []
    before = characters.get(gm, "hero")
    buy_a_dagger(player)
    take(gm, character_file(player))
    (backup,) = backups.list_all(gm.path)
    with Library(backup.path) as copy:
        assert (backup.reason, characters.get(copy, "hero")) == ("import", before)
    assert history.get(gm, history.list_all(gm, "hero")[0]) == before


def test_a_plan_that_has_gone_stale_is_refused(player, gm):
    buy_a_dagger(player)
    plan = planned(gm, character_file(player))
    edit(gm, notes="Written after the preview")
    with pytest.raises(importing.StalePlan, match="Kara has changed"):
        importing.apply_plan(gm, plan)
    assert stored(gm).notes == "Written after the preview"


def test_typed_text_that_came_in_under_another_id_is_still_recognised(library):
    source = read_source("t.txt", b"Thug: Gangster (3)")
    (thug,) = source.bundle.characters
    characters.add(library, TABLE, [replace(thug, id="from format 1")])
    assert importing.plan(library, [source], TABLE).incoming[0].status == "same"


def test_an_ancestry_that_runs_in_a_circle_or_is_damaged_does_no_harm(player, gm):
    buy_a_dagger(player)
    plain = json.loads(character_file(player))
    plain["ancestry"]["character/hero"] = {"version": "a", "parents": {"a": ["b"], "b": ["a", "c"]}}
    damage(gm.path, "UPDATE ancestors SET data = '['")
    take(gm, json.dumps(plain).encode())
    assert stored(gm) == stored(player)


def test_a_list_past_the_limit_is_refused(player):
    many = by_hand(character_file(player), lambda plain: plain.update(counters=[{"name": "C"}] * 2001))
    with pytest.raises(RolecallError, match="counters is past the limit of 2,000"):
        planned(player, many)


def test_a_level_that_is_refused_leaves_none_of_its_gains(player, gm):
    for _ in range(2):
        level_up(player, hp=2)
    level_up(gm, hp=3)
    mine = sheet_of(gm)
    take(gm, character_file(player))
    assert sheet_of(gm) == mine
