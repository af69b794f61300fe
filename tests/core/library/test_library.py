import pytest

from rolecall.dice.sources import GivenDice
from rolecall.errors import RolecallError
from rolecall.fight.actions import Finish
from rolecall.games.roles.sheet import BonusTool, Sheet
from rolecall.library import campaigns, characters, samples, trash
from rolecall.library.fighting import encounters, fights
from rolecall.library.library import Library
from rolecall.model import Campaign, Counter, Encounter, Member, Portrait
from rolecall.structs import replace
from tests.core.library.helpers import AWAY, HOME, committed, names, person, start_fight, stock, type_notes

NEW = Campaign(name="New", games=("roles",))


def setting(**fields):
    return lambda old: replace(old, **fields)


OPERATIONS = {
    "Create campaign New": lambda library, _: campaigns.create(library, NEW),
    "Edit notes": lambda library, _: campaigns.edit(library, "home", "Edit notes", setting(notes="Hi")),
    "Delete campaign Home": lambda library, _: campaigns.delete(library, HOME),
    "Create Di": lambda library, _: characters.add(library, NEW, [person("Di")], Portrait(b"a", b"b")),
    "Create 501 characters": lambda library, _: characters.add(
        library, HOME, [person(str(number)) for number in range(501)]
    ),
    "Retire 2 characters": lambda library, _: characters.edit(
        library, ["Ann", "Bo"], "Retire {}", setting(state="retired")
    ),
    "Change the portrait of Bo": lambda library, _: characters.set_portrait(
        library, "Bo", Portrait(b"a", b"b")
    ),
    "Duplicate Ann": lambda library, _: characters.duplicate(library, ["Ann"]),
    "Move Ann to Away": lambda library, _: characters.move(library, ["Ann"], AWAY),
    "Delete Ann": lambda library, _: characters.delete(library, ["Ann"]),
    "Restore Cy": lambda library, _: trash.restore(library, trash.contents(library)),
    "Empty the trash": lambda library, _: trash.empty(library),
    "Add the sample campaigns": lambda library, _: samples.install(library),
    "Start Brawl": lambda library, _: start_fight(library),
    "Rename Brawl": lambda library, fight: fights.rename(library, fight.row, "Riot"),
    "Delete Brawl": lambda library, fight: fights.delete(library, fight.row),
    "End Brawl": lambda _, fight: fight.end(fight.record.plan(Finish({1: "Killed"}), GivenDice())),
}


@pytest.mark.parametrize("label", OPERATIONS)
def test_an_operation_is_one_named_step_committed_at_once(library, label):
    fight = stock(library)
    characters.add(library, HOME, [person("Cy")])
    characters.delete(library, ["Cy"])
    before, heard = committed(library), []
    library.listeners.append(heard.append)
    OPERATIONS[label](library, fight)
    after = committed(library)
    assert after != before
    assert (library.undo_label, len(heard)) == (label, 1)
    library.undo()
    assert (committed(library), library.redo_label, library.undo_label) == (before, label, "Delete Cy")
    library.redo()
    assert (committed(library), len(heard)) == (after, 3)
    library.close()
    with Library(library.path) as reopened:
        assert committed(reopened) == after


REFUSALS = {
    "already a campaign": lambda library: campaigns.edit(library, "away", "", setting(name=" HÓME ")),
    "campaign needs a name": lambda library: campaigns.create(library, replace(NEW, name=" ")),
    "character needs a name": lambda library: characters.add(library, NEW, [person("Di"), person("\n")]),
    "no longer": lambda library: characters.edit(library, ["Nobody"], "", setting(notes="Hi")),
    "“Ann” unreadable.*got `null`": lambda library: characters.edit(
        library, ["Ann"], "", setting(sheets={"roles": Sheet(bonus_tools=(BonusTool("Pan", None),))})
    ),
    "“Bo” unreadable": lambda library: characters.edit(library, ["Bo"], "", setting(sheets={})),
    "“Home” unreadable": lambda library: campaigns.edit(library, "home", "", setting(access={"a": None})),
    "“Raid” unreadable": lambda library: encounters.save(
        library, "home", Encounter(name="Raid", game="roles", members=(Member("Orc", "Foes", sheet=7),))
    ),
    "broken character": lambda library: characters.add(
        library, NEW, [person("Di", counters=(Counter("\ud800"),))]
    ),
}


@pytest.mark.parametrize("reason", REFUSALS)
def test_a_refused_operation_writes_nothing(library, reason):
    stock(library)
    before = committed(library), library.undo_label
    with pytest.raises(RolecallError, match=reason):
        REFUSALS[reason](library)
    assert (committed(library), library.undo_label) == before


def test_an_edit_that_changes_nothing_is_no_step(library):
    fight = stock(library)
    characters.edit(library, ["Ann"], "Rename", setting(name=" Ann "))
    campaigns.edit(library, "home", "Rename", setting(name="Home "))
    fights.rename(library, fight.row, "Brawl ")
    assert library.undo_label == "Start Brawl"


def test_a_burst_is_undone_as_one_whatever_rows_it_touches(library):
    stock(library)
    before, burst = committed(library), object()
    for ids, notes in ((["Ann"], "H"), (["Ann"], "Hi"), (["Ann", "Bo"], "Hi!")):
        type_notes(library, ids, "Type", notes, burst)
    library.undo()
    assert committed(library) == before


def test_a_new_operation_ends_redo(library):
    campaigns.create(library, HOME)
    library.undo()
    campaigns.create(library, AWAY)
    assert library.redo_label is None


def test_undo_will_not_orphan_what_another_program_added(library):
    campaigns.create(library, HOME)
    with Library(library.path) as other:
        characters.add(other, HOME, [person("Ann")])
    with pytest.raises(RolecallError, match="another program"):
        library.undo()
    assert (campaigns.list_all(library), names(library)) == ([HOME], ["Ann"])
