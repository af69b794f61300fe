from typing import Annotated

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Struct

from rolecall.games.encounter_critical.content import AttackProfile
from rolecall.games.encounter_critical.sheet import Sheet as EncounterCritical
from rolecall.games.roles.sheet import BonusTool
from rolecall.games.west_sector.content import ArmourEntry, FeatureEntry, WeaponEntry
from rolecall.games.west_sector.sheet import Feature, Weapon
from rolecall.games.west_sector.sheet import Sheet as WestSector
from rolecall.merge.engine import Merge
from rolecall.merge.fields import Listed, Parts, Prose, with_new_id
from rolecall.model import Counter
from rolecall.structs import replace
from tests.core.games.roles.helpers import role, sheet
from tests.core.library.swapping import after_two_fights as merge

CHEF, SPY = role("Chef"), role("Spy")


@pytest.mark.parametrize(
    ("end", "now", "merged"),
    [
        ([role(), CHEF], [SPY], [SPY]),
        ([role(lost=1), CHEF], [role(), CHEF], [role(lost=1), CHEF]),
        ([role(lost=1), CHEF], [role(lost=2), CHEF], [role(lost=3), CHEF]),
        ([role(lost=1), CHEF], [SPY, CHEF, role(dice=5)], [SPY, CHEF, role(dice=5, lost=1)]),
        ([role(lost=1), CHEF], [CHEF], [CHEF]),
        ([role(), SPY], [role(note="Old"), CHEF], [role(note="Old"), SPY]),
        ([role(tools="lost"), CHEF], [role(tools="substitute"), CHEF], [role(tools="lost"), CHEF]),
    ],
    ids=["sheet only", "fight only", "sum", "reordered", "removed", "swapped in the fight", "fight wins"],
)
def test_a_fights_changes_are_laid_over_edits_made_meanwhile(end, now, merged):
    assert merge(sheet(role(), CHEF), sheet(*end), sheet(*now)) == sheet(*merged)


def merged_value(base, mine, theirs, rule=Parts()):  # noqa: B008
    result = Merge(base, mine, theirs, rule).run()
    assert result.conflicts == []
    assert Merge(base, theirs, mine, rule).run().value == result.value
    return result.value


RIFLE = Weapon(WeaponEntry(name="Rifle", ammo=20), 20)
PLATE, VEST = ArmourEntry(name="Plate", points=4), ArmourEntry(name="Vest", points=2)
LUCK = Feature(FeatureEntry(name="Luck", extra_attack_die=20), 20)


@pytest.mark.parametrize(
    ("field", "start", "both"),
    [
        ("armour", VEST, PLATE),
        ("level", 3, 4),
        ("overrides", {"HP": 9}, {"HP": 12}),
    ],
)
def test_a_choice_made_alike_on_both_sides_is_not_added_up(field, start, both):
    changed = WestSector(**{field: both})
    assert merge(WestSector(**{field: start}), changed, changed) == changed


def test_a_usage_die_that_drops_in_two_fights_drops_two_sizes():
    start, once, twice = (
        WestSector(weapons=(replace(RIFLE, ammo=die),), features=(replace(LUCK, left=die),))
        for die in (20, 12, 10)
    )
    assert merge(start, once, once) == twice


def test_the_same_damage_in_two_fights_counts_twice():
    assert merge(WestSector(hp=9), WestSector(hp=6), WestSector(hp=6)).hp == 3


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "merged"),
    [
        ("a\nb", "a!\nb", "a\nb?", "a!\nb?"),
        ("a", "a\nx", "a\ny", "a\nx\ny"),
        ("", "x", "y", "x\ny"),
        ("a", "a\nx\ny", "a\nx\nz", "a\nx\ny\nz"),
        ("a\nb\nc", "a\nc", "a\nb\nc\nd", "a\nc\nd"),
        ("Owes Bo ten crowns.", "Owes Cy ten crowns.", "Owes Bo six crowns.", "Owes Cy six crowns."),
        ("Tall.", "Tall. Has a cat.", "Tall. Has a scar.", "Tall. Has a cat. Has a scar."),
        ("Tall.", "Tall. Bald.\nRich.", "Tall. Old.", "Tall. Bald.\nRich. Old."),
        ("", "Scars\n\nOne eye", "Week 1\n\nWe ran", "Scars\n\nOne eye\nWeek 1\n\nWe ran"),
        ("a", "a\nMon\nLoot:\nrope", "a\nTue\nLoot:\ngem", "a\nMon\nLoot:\nrope\nTue\nLoot:\ngem"),
        ("a", "a\nx\n\nz", "a\nw\nx\n\ny\nz", "a\nw\nx\n\ny\nz"),
    ],
)
def test_edits_to_different_places_in_text_are_all_kept(base, mine, theirs, merged):
    assert merged_value(base, mine, theirs, Prose()) == merged


@pytest.mark.parametrize(("answer", "middle"), [("mine", "red"), ("theirs", "blue"), ("both", "blue\nred")])
def test_the_same_words_rewritten_are_a_question_about_that_passage_alone(answer, middle):
    merging = Merge("a\nb\ngreen\nc", "A\nb\nred\nc", "a\nb\nblue\nc\nd", Prose())
    (conflict,) = merging.run().conflicts
    assert merging.run({conflict.path: answer}).value == f"A\nb\n{middle}\nc\nd"


@pytest.mark.parametrize(
    ("answer", "middle"), [("mine", "Has rats."), ("theirs", "Has dogs."), ("both", "Has dogs. Has rats.")]
)
def test_a_clash_in_a_paragraph_is_about_one_sentence_and_keeps_the_other_edits(answer, middle):
    paragraph = "Born on {}. Tall. {} Bald. Owes {}.".format
    base, mine = paragraph("Vesta", "Has cats.", "Bo"), paragraph("Ceres", "Has rats.", "Bo")
    merging = Merge(base, mine, paragraph("Vesta", "Has dogs.", "Cy"), Prose())
    (conflict,) = merging.run().conflicts
    assert merging.run({conflict.path: answer}).value == paragraph("Ceres", middle, "Cy")


@settings(max_examples=300)
@given(
    st.lists(
        st.lists(st.sampled_from(["A.", " B!", " c", "d", "\n", " "])).map("".join), min_size=3, max_size=3
    )
)
def test_refusing_every_change_to_a_text_leaves_mine_exactly(versions):
    merging = Merge(*versions, Prose())
    assert merging.run({each.path: "mine" for each in merging.run().changes}).value == versions[1]


def renamed(item, name):
    return replace(item, entry=replace(item.entry, name=name))


@pytest.mark.parametrize(("text", "names"), [("Kicks like a mule", ["Betsy"]), ("", ["Betsy", "Rifle"])])
def test_an_item_renamed_in_format_1_is_known_by_its_description(text, names):
    rifle, betsy = (Weapon(WeaponEntry(name=name, text=text), ammo=8) for name in ("Rifle", "Betsy"))
    base, mine, theirs = (WestSector(weapons=(each,)) for each in (rifle, replace(rifle, ammo=4), betsy))
    weapons = Merge(base, mine, theirs).run().value.weapons
    assert (sorted(each.name for each in weapons), min(each.ammo for each in weapons)) == (names, 4)


def test_an_item_renamed_on_one_side_keeps_the_others_edit():
    base, mine, theirs = (
        WestSector(weapons=(each,)) for each in (RIFLE, renamed(RIFLE, "Betsy"), replace(RIFLE, ammo=8))
    )
    assert merged_value(base, mine, theirs).weapons == (replace(renamed(RIFLE, "Betsy"), ammo=8),)


def test_an_attack_has_no_id_and_is_still_known_after_a_renaming():
    attacks = AttackProfile("Bite", "d4"), AttackProfile("Fangs", "d4"), AttackProfile("Bite", "d8")
    merged = merged_value(*(EncounterCritical(own_attacks=(each,)) for each in attacks))
    assert merged.own_attacks == (AttackProfile("Fangs", "d8"),)


def test_things_added_under_one_placeholder_name_are_both_kept():
    mine, theirs = (sheet(with_new_id(role("New role", dice))) for dice in (1, 2))
    merged = merged_value(replace(mine, roles=()), mine, theirs)
    assert [each.name for each in merged.roles] == ["New role", "New role 2"]
    assert {each.dice for each in merged.roles} == {1, 2}


def test_a_new_bonus_tool_follows_a_role_that_the_other_side_renamed():
    base = sheet(CHEF)
    merged = merged_value(
        base, sheet(renamed(CHEF, "Cook")), replace(base, bonus_tools=(BonusTool("Pan", "Chef"),))
    )
    assert merged.bonus_tools == (BonusTool("Pan", "Cook"),)


def test_removing_what_the_other_side_edited_is_a_question():
    merging = Merge(sheet(CHEF, SPY), sheet(replace(CHEF, dice=1), SPY), sheet(SPY))
    (conflict,) = merging.run().conflicts
    assert (merging.run().value, merging.run({conflict.path: "theirs"}).value) == (merging.mine, sheet(SPY))


def test_a_field_that_declares_nothing_is_a_choice_and_a_tuple_of_items_is_a_list():
    class Later(Struct, frozen=True):
        size: int = 0
        tools: tuple[Counter, ...] = ()

    pan, pot = Counter("Pan"), Counter("Pot")
    result = Merge(Later(), Later(1, (pan,)), Later(2, (pot,))).run()
    assert (result.value, [each.answers for each in result.conflicts]) == (
        Later(1, (pan, pot)),
        [("mine", "theirs")],
    )


class Climber(Struct, frozen=True):
    level: int
    badges: Annotated[tuple[int, ...], Listed(fits=lambda climber, badge: badge <= climber.level)]


def test_what_a_level_brought_goes_when_the_level_is_refused():
    base, lower, higher = Climber(1, (9,)), Climber(2, (9, 2)), Climber(3, (9, 2, 3))
    assert Merge(base, lower, higher).run().value == lower
    assert Merge(base, lower, higher).run({("level",): "theirs"}).value == higher
    assert Merge(base, higher, lower).run({("level",): "theirs"}).value == lower
