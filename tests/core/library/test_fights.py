import pytest

from rolecall.dice.sources import GivenDice
from rolecall.errors import RolecallError
from rolecall.fight.actions import Amend, Begin, EndTurn, Finish, Narrate
from rolecall.games.roles.combat.actions import Attack, Healing
from rolecall.library import characters, trash
from rolecall.library.fighting import fights
from rolecall.library.fighting.open_fight import OpenFight
from rolecall.library.library import Library
from tests.core.fight.scripted import plan_override
from tests.core.games.roles.helpers import role, sheet
from tests.core.library import swapping
from tests.core.library.helpers import HOME, committed, damage, names, person, start_fight, stock


def take(fight, action, *faces):
    fight.take(fight.record.plan(action, GivenDice(faces)))


def finish(fight, fate=""):
    return fight.record.plan(Finish({1: fate}, Healing(0)), GivenDice())


def ann(library):
    return characters.get(library, "Ann")


@pytest.fixture
def fight(library):
    """Ann has lost one die."""
    begun = stock(library)
    take(begun, Attack(1, "Fighter", 2, "Fighter"), 1, 1, 1, 1, 6)
    return begun


def test_a_fight_resumes_where_it_stood_with_its_redo_and_overrides(library, fight):
    take(fight, EndTurn())
    ahead = fight.record.state
    fight.undo()
    library.close()
    with Library(library.path) as reopened:
        resumed = OpenFight(reopened, *fights.list_all(reopened, HOME.id))
        assert resumed.record.state == fight.record.state
        resumed.redo()
        assert resumed.record.state == ahead
        resumed.undo()
        resumed.take(plan_override(resumed.record, {"2.winner": "win"}, GivenDice()))
        again = OpenFight(reopened, fight.row).record
    assert (again.combat.verdict(again.state), again.undone) == ("Victory for Crew", None)


def test_ending_shows_the_changes_first_and_applies_them_once(library, fight):
    second, step = OpenFight(library, fight.row), finish(fight)
    assert [each.changes for each in fight.consequences(step)] == [["Fighter: 4 dice → 3 of 4 dice"]]
    assert ann(library).sheets["roles"] == sheet()
    fight.end(step)
    for window in (fight, second):
        with pytest.raises(RolecallError, match="has ended"):
            window.end(step)
    assert ann(library).sheets["roles"] == sheet(role(lost=1))


def test_a_past_fight_stays_readable_but_cannot_be_changed(library, fight):
    fight.end(finish(fight))
    past = OpenFight(library, fights.get(library, fight.row.id))
    assert (past.row.verdict, past.record.state) == ("Broken off", fight.record.state)
    with pytest.raises(RolecallError, match="has ended"):
        past.undo()


@pytest.mark.parametrize("lost", [0, 1, 2, 5])
def test_ending_keeps_edits_made_meanwhile_and_the_fights_own_gauges(library, fight, lost):
    grown = sheet(role(dice=5, lost=lost), role("Chef"))
    characters.edit(library, ["Ann"], "Edit", lambda old: old.with_sheet("roles", grown))
    fight.end(finish(fight))
    assert ann(library).sheets["roles"] == sheet(role(dice=5, lost=1), role("Chef"))


def test_the_wounds_of_two_fights_add_up(library, fight):
    second = OpenFight(library, start_fight(library))
    take(second, Begin())
    take(second, Attack(1, "Fighter", 2, "Fighter"), 1, 1, 1, 1, 6)
    for each in (fight, second):
        each.end(finish(each))
    assert ann(library).sheets["roles"] == sheet(role(lost=2))


@pytest.mark.parametrize(
    ("fate", "state", "notes"),
    [("Spared", "active", ""), ("Sold", "active", "Brawl: Sold"), ("Killed", "dead", "Brawl: Killed")],
)
def test_a_fate_is_written_to_the_roster(library, fight, fate, state, notes):
    fight.end(finish(fight, fate))
    assert (ann(library).state, ann(library).notes) == (state, notes)


def test_ending_leaves_someone_deleted_meanwhile_in_the_trash(library, fight):
    characters.delete(library, ["Ann"])
    fight.end(finish(fight))
    assert names(library) == ["Bo"]


def test_undoing_the_start_of_a_fight_keeps_its_steps_for_redo(library, fight):
    before = committed(library)
    library.undo()
    assert fights.get(library, fight.row.id) is None
    library.redo()
    assert committed(library) == before


def test_playing_on_after_an_undone_ending_withdraws_its_redo(library, fight):
    fight.end(finish(fight))
    library.undo()
    take(OpenFight(library, fights.get(library, fight.row.id)), EndTurn())
    assert library.redo_label is None


@pytest.mark.parametrize("replaced", [False, True])
def test_a_window_that_has_fallen_behind_cannot_write(library, fight, replaced):
    stale = OpenFight(library, fight.row)
    if replaced:
        fight.undo()
    take(fight, Narrate("Meanwhile"))
    with pytest.raises(RolecallError, match="moved on"):
        take(stale, EndTurn())


def test_undoing_the_start_of_a_fight_that_was_played_puts_it_in_the_trash(library, fight):
    library.warn = (warnings := []).append
    library.undo()
    characters.add(library, HOME, [person("Cy")])
    assert (fights.list_all(library, HOME.id), ["in the trash" in each for each in warnings]) == ([], [True])
    trash.restore(library, trash.contents(library))
    assert OpenFight(library, fight.row).record.state == fight.record.state


def test_undoing_an_import_spares_a_fight_that_was_played_on_since(library, fight, tmp_path):
    with Library(tmp_path / "other.sqlite") as other:
        swapping.take(other, swapping.campaign_file(library))
        take(OpenFight(other, fight.row), EndTurn())
        before = committed(other)
        with pytest.raises(RolecallError, match="would destroy later work"):
            other.undo()
        assert committed(other) == before


def test_a_conflict_with_the_roster_is_listed_before_the_fight_ends(library, fight):
    take(fight, Amend(1, sheet(role(dice=6, lost=1))))
    characters.edit(library, ["Ann"], "Edit", lambda old: old.with_sheet("roles", sheet(role(dice=5))))
    (ending,) = fight.consequences(finish(fight))
    assert ending.changes[-1].startswith(
        "Conflict in Fighter's dice. The roster's: Fighter: 3 of 4 dice → 4 of 5"
    )
    assert ending.changes[-1].endswith("Kept the fight's.")


def test_an_unreadable_fight_is_left_out_of_an_export_with_a_warning(library, fight):
    damage(library.path, "UPDATE fight_steps SET data = '7'")
    library.warn = (warnings := []).append
    assert b'"fights":[]' in swapping.campaign_file(library)
    assert ["“Brawl” can't be read" in each for each in warnings] == [True]
