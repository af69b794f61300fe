"""The words in which an import puts its changes and questions."""

import pytest

from rolecall.games.west_sector.content import ArmourEntry, GearEntry
from rolecall.games.west_sector.sheet import Gear
from rolecall.library import characters
from rolecall.model import Counter, Portrait
from rolecall.structs import replace
from tests.core.library.swapping import character_file, edit, edit_sheet, planned, sheet_of, take


@pytest.fixture
def worded(player, gm):
    """Returns the subject and the effects of the one change that the player's file would make."""

    def run():
        (incoming,) = planned(gm, character_file(player)).incoming
        (words,) = map(incoming.in_words, incoming.merged.changes)
        return words.subject, words.effects

    return run


def test_a_clash_late_in_a_long_sentence_quotes_the_words_that_differ(player, gm, worded):
    start = "on and " * 100 + "she is very fond of "
    edit(player, notes=start + "cats")
    take(gm, character_file(player))
    edit(player, notes=start + "dogs")
    edit(gm, notes=start + "rats")
    effects = worded()[1]
    assert effects["mine"] == "“…is very fond of rats” in place of “…is very fond of cats”"
    assert effects["theirs"] == "“…is very fond of dogs” in place of “…is very fond of cats”"


def test_two_new_portraits_are_told_apart(player, gm, worded):
    characters.set_portrait(player, "hero", Portrait(b"one", b"1"))
    characters.set_portrait(gm, "hero", Portrait(b"two", b"2"))
    assert worded() == ("Portrait", {"mine": "the picture here", "theirs": "the file's picture"})


def test_a_renamed_weapon_is_not_said_to_be_lost(player, worded):
    first, *others = sheet_of(player).weapons
    edit_sheet(player, weapons=(replace(first, entry=replace(first.entry, name="Betsy")), *others))
    assert worded()[1]["theirs"].startswith(f"{first.name} → Betsy")


def test_swapped_armour_is_one_line(player, worded):
    worn = sheet_of(player).armour
    edit_sheet(player, armour=ArmourEntry(name="Plate", points=6))
    assert worded()[1] == {"theirs": f"{worn.name} → Plate: 6/6"}


def test_a_counter_that_both_changed_is_named_with_its_total(player, gm, worded):
    edit(player, counters=(Counter("Cash", 100),))
    take(gm, character_file(player))
    edit(player, counters=(Counter("Cash", 90),))
    edit(gm, counters=(Counter("Cash", 70),))
    assert worded() == ("Cash", {"theirs": "Cash: 70 → 60"})


@pytest.mark.parametrize(("was", "now"), [(1, 2), (2, 1)])
def test_a_count_of_one_is_not_called_nothing(player, gm, worded, was, now):
    edit_sheet(player, gear=(Gear(GearEntry(name="Chart"), was),))
    take(gm, character_file(player))
    edit_sheet(player, gear=(Gear(GearEntry(name="Chart"), now),))
    assert worded()[1] == {"theirs": f"Chart: ×{was} → ×{now}"}
