import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecall.journal import links
from rolecall.journal.links import Directory, Target

KARA = Target("kara", "Kara Dune", "character")
DOCKS = Target("docks", "The Docks", "page")


def test_a_link_follows_a_renaming():
    stored = Directory([KARA]).for_storing("We met [[kara dune]] and [[Kara Dune|the captain]].")
    assert stored == "We met [[Kara Dune@kara]] and [[Kara Dune@kara|the captain]]."
    renamed = Directory([Target("kara", "Kara Vance", "character"), Target("new", "Kara Dune", "character")])
    assert renamed.for_editing(stored) == "We met [[Kara Vance]] and [[Kara Vance|the captain]]."
    assert renamed.plain(stored) == "We met Kara Vance and the captain."
    assert links.plain(stored) == "We met Kara Dune and the captain."


def test_namesakes_keep_their_own_links_through_editing():
    directory = Directory([Target("a", "Guard", "character"), Target("b", "guard", "character")])
    stored = "[[guard@b]] woke [[Guard@a]]"
    assert directory.for_editing(stored) == "[[guard (2)]] woke [[Guard]]"
    assert directory.for_storing(directory.for_editing(stored)) == stored


@pytest.mark.parametrize(
    "typed", ["[[Nobody]]", "[[ half typed ]]", "[[bob@home]]", "[[]]", "[[a\nb]]", "[x]"]
)
def test_what_leads_nowhere_stays_as_typed(typed):
    directory = Directory([KARA])
    assert directory.for_editing(directory.for_storing(typed)) == typed


def test_a_link_to_something_erased_keeps_its_last_name():
    stored = "[[Old Tam@0b7e6f0e-7b53-4c59-9d0f-3f1f6d1c2a11]]"
    assert Directory().for_editing(stored) == "[[Old Tam]]"


@given(st.lists(st.text(min_size=1).filter(str.strip), min_size=1, max_size=4))
def test_any_name_can_be_linked(names):
    targets = [Target(f"id-{number}", name, "character") for number, name in enumerate(names)]
    directory = Directory(targets)
    for target in targets:
        stored = directory.for_storing(directory.typed_link(target))
        assert links.linked_ids(stored) == links.linked_ids(links.to(target)) == {target.id}


def test_offers_ignore_accents_and_put_the_starts_of_names_first():
    names = ["Mandolin", "Big Andy", "Ándre", "Bo"]
    everyone = [Target(str(number), name, "character") for number, name in enumerate(names)]
    directory = Directory([*everyone, Target("gone", "Andrea", "character", offered=False)])
    assert [each.name for each in directory.matching("and", 9)] == ["Ándre", "Big Andy", "Mandolin"]
    assert len(directory.matching("", 2)) == 2


def test_most_of_a_crowd_is_only_counted():
    crowd = [Target(str(number), f"T{number}", "character") for number in range(2_000)]
    assert links.plain(links.to_each(crowd[:2])) == "T0 and T1"
    assert links.plain(links.to_each(crowd)) == "T0, T1, T2 and 1,997 others"
