"""Swaps that go wrong in small ways, and questions that are answered late."""

import json
import re
import shutil

import pytest

from rolecall.dice.sources import GivenDice
from rolecall.errors import RolecallError
from rolecall.exchange.pack_file import from_plain
from rolecall.games.west_sector import levels
from rolecall.games.west_sector.content import ArmourEntry, PowerEntry
from rolecall.games.west_sector.sheet import gain
from rolecall.library import campaigns, characters, packs
from rolecall.library.library import Library
from rolecall.library.merging import questions
from rolecall.library.party import party_gear, party_money
from rolecall.library.transfer import importing
from rolecall.model import Counter, Portrait
from rolecall.structs import replace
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
)
from tests.core.library.transfer.test_late_files import (
    INPUTS,
    WEST,
    answer,
    asked,
    award,
    buy,
    by_hand,
    credits,
    cross,
    give,
    holders,
    person,
    swap,
    use_medkit,
)
from tests.games import GAMES


@pytest.fixture
def gm(library):
    kara = person("hero", "Kara", ("Medkit", 3), ("Rope", 1), counters=(Counter("Credits", 100),))
    characters.add(library, TABLE, [kara, person("bo", "Bo"), person("cy", "Cy")])
    return library


@pytest.fixture
def laptop(gm, tmp_path):
    with Library(tmp_path / "laptop.sqlite") as opened:
        take(opened, campaign_file(gm))
        yield opened


def replies(library):
    (question,) = asked(library)
    return [each.words for each in question.replies]


def test_payments_add_up_after_format_2_files_that_crossed(library):
    *crossed, later = (each.read_bytes() for each in sorted(INPUTS.glob("crossed-*")))
    take(library, *crossed)
    by_hand(library, 7)
    take(library, later)
    assert (credits(library), asked(library)) == (577, [])


@pytest.mark.parametrize("notes", ["Ship: Red Kite\nPaint:\n{}", "It is Red. Its paint? {}. Owes Bo."])
def test_an_answer_rewrites_its_own_passage_and_not_the_same_words_elsewhere(gm, laptop, notes):
    edit(gm, notes=notes.format("Blue"))
    swap(gm, laptop)
    edit(gm, notes=notes.format("Red"))
    edit(laptop, notes=notes.format("Green"))
    take(gm, character_file(laptop))
    (question,) = asked(gm)
    questions.answer(gm, question, question.replies[1])
    assert stored(gm).notes == notes.format("Green")


def test_a_debt_that_has_been_paid_since_cannot_be_set_to_nothing(gm, laptop):
    by_hand(gm, -80)
    by_hand(laptop, -70)
    take(gm, character_file(laptop))
    award(gm, 500)
    assert replies(gm) == ["Leave it as it is: 450"]


@pytest.mark.parametrize("exchange", [swap, cross])
@pytest.mark.parametrize(("givers", "left"), [(0, {}), (1, {"Bo": 1}), (2, {"Bo": 1})])
def test_the_only_rope_leaving_both_copies_is_one_event(gm, laptop, exchange, givers, left):
    for number, each in enumerate((gm, laptop)):
        if number < givers:
            give(each, "hero", "bo", "Rope")
        else:
            edit_sheet(each, gear=sheet_of(each).gear[:1])
    exchange(gm, laptop, campaign_file)
    assert [(holders(each, "Rope"), asked(each)) for each in (gm, laptop)] == [(left, [])] * 2


def test_different_new_armour_is_one_question(gm, laptop):
    edit_sheet(gm, armour=ArmourEntry(name="Vest", points=1))
    swap(gm, laptop)
    edit_sheet(gm, armour=ArmourEntry(name="Plate", points=3))
    edit_sheet(laptop, armour=ArmourEntry(name="Mail", points=2))
    take(gm, character_file(laptop))
    answer(gm, "Mail")
    assert (sheet_of(gm).armour.name, asked(gm)) == ("Mail", [])


@pytest.mark.parametrize(
    ("sound", "damaged"),
    [
        (r'"made": "[^"]*"', '"made": "Tuesday"'),
        (r'"key": "counters/credits/value"', '"key": ""'),
        (r'("subject": "Credits", "options": )\[.*?\}\]\}\]', r"\1[]"),
        (r'"item": \{"entry": \{[^{}]*\}[^{}]*\}', '"item": 3'),
    ],
)
def test_damaged_ancestry_breaks_neither_the_preview_nor_the_ledger_nor_the_questions(
    gm, laptop, sound, damaged
):
    for each, taker in ((gm, "bo"), (laptop, "cy")):
        by_hand(each, -20)
        give(each, "hero", taker, "Rope")
    take(laptop, campaign_file(gm))
    text, count = re.subn(sound, damaged, json.dumps(json.loads(campaign_file(laptop))))
    assert count
    for each in planned(gm, text.encode()).incoming:
        assert all(map(questions.prompt_for, each.other_questions))
    take(gm, text.encode())
    assert party_money.ledger(gm, TABLE.id)
    assert (credits(gm), len(asked(gm))) == (80, 2)


def test_a_question_about_a_packs_entry_shows_both_values(gm, laptop):
    def put(library, text):
        plain = {"id": "house", "name": "House", "game": "west-sector"}
        with library.write("Edit") as write:
            packs.put(
                write, from_plain(GAMES, plain | {"content": {"gear": [{"name": "Lamp", "text": text}]}})
            )

    put(gm, "Old")
    campaigns.edit(gm, TABLE.id, "Edit", lambda old: replace(old, packs=("house",)))
    swap(gm, laptop, campaign_file)
    put(gm, "Bright")
    put(laptop, "Dim")
    take(gm, campaign_file(laptop))
    assert replies(gm)[1:] == ["Text: Bright → Dim"]


def test_a_question_about_a_portrait_offers_the_other_picture(gm, laptop):
    for each, image in ((gm, b"one"), (laptop, b"other")):
        characters.set_portrait(each, "hero", Portrait(image, image))
    take(gm, character_file(laptop))
    answer(gm, "Use the other copy's picture")
    assert characters.portrait(gm, stored(gm).portrait_id) == b"other"


def test_payments_add_up_in_a_library_that_was_copied_before_any_export(gm, tmp_path):
    award(gm, 500)
    with Library(shutil.copyfile(gm.database.path, tmp_path / "copy.sqlite")) as copy:
        by_hand(gm, -7)
        by_hand(copy, -30)
        take(gm, campaign_file(copy))
    assert (credits(gm), asked(gm)) == (563, [])


@pytest.mark.parametrize("exchange", [swap, cross])
def test_libraries_that_were_copied_before_any_export_go_on_adding_up(gm, tmp_path, exchange):
    award(gm, 500)
    buy(gm, "Chart", 0)
    with Library(shutil.copyfile(gm.database.path, tmp_path / "copy.sqlite")) as copy:
        edit(gm, player="Sam")
        for total in (563, 526, 489):
            by_hand(gm, -7)
            by_hand(copy, -30)
            exchange(gm, copy, campaign_file)
            for each in (gm, copy):
                assert (credits(each), holders(each, "Chart"), asked(each)) == (total, {"Kara": 1}, [])
                assert stored(each).player == "Sam"


def test_a_first_version_tells_nothing_of_gear_that_came_and_went(gm):
    before = sheet_of(gm).gear
    buy(gm, "Poison", 5)
    edit_sheet(gm, gear=before)
    assert b"poison" not in character_file(gm).lower()


def test_two_suits_of_armour_given_to_one_person_both_still_exist(gm, laptop):
    for who, name in (("hero", "Vest"), ("cy", "Mail")):
        party_gear.buy(gm, TABLE.id, WEST.party.new_goods(ArmourEntry(name=name, points=2), 1), 0, who, who)
    swap(gm, laptop, campaign_file)
    give(gm, "hero", "bo", "Vest")
    give(laptop, "cy", "bo", "Mail")
    take(gm, campaign_file(laptop))
    answer(gm, "Leave it")
    assert [sum(holders(gm, name).values()) for name in ("Vest", "Mail")] == [1, 1]


@pytest.fixture
def two_suits(gm, laptop):
    """Kara has bought a Vest in the GM's library, and Mail on the laptop."""
    for each, name, price in ((gm, "Vest", 10), (laptop, "Mail", 30)):
        goods = WEST.party.new_goods(ArmourEntry(name=name, points=2), 1)
        party_gear.buy(each, TABLE.id, goods, price, "hero", "hero")


def suits(library):
    return holders(library, "Vest"), holders(library, "Mail")


IN_VEST, IN_MAIL = ({"Kara": 1}, {"stash": 1}), ({"stash": 1}, {"Kara": 1})


@pytest.mark.usefixtures("two_suits")
@pytest.mark.parametrize(("reply", "left"), [(0, IN_VEST), (1, IN_MAIL)])
@pytest.mark.parametrize("answerers", [1, 2])
def test_of_two_suits_that_were_paid_for_one_goes_to_the_stash(gm, laptop, reply, left, answerers):
    swap(laptop, gm, campaign_file)
    assert ["Mail goes to the stash" in each for each in replies(gm)] == [True, False]
    for each in (gm, laptop)[:answerers]:
        (question,) = asked(each)
        questions.answer(each, question, question.replies[reply])
    cross(gm, laptop, campaign_file)
    assert [(credits(each), suits(each), asked(each)) for each in (gm, laptop)] == [(60, left, [])] * 2


@pytest.mark.usefixtures("two_suits")
def test_no_suit_is_duplicated_when_two_people_choose_different_ones(gm, laptop):
    swap(laptop, gm, campaign_file)
    answer(gm, "Leave it")
    answer(laptop, "Vest goes to the stash")
    swap(laptop, gm, campaign_file)
    answer(gm, "Leave it")
    assert suits(gm) == IN_VEST


@pytest.mark.usefixtures("two_suits")
@pytest.mark.parametrize(("side", "left"), [("mine", IN_VEST), ("theirs", IN_MAIL)])
def test_a_suit_that_is_turned_down_in_the_preview_goes_to_the_stash(gm, laptop, side, left):
    plan = planned(gm, character_file(laptop))
    (kara,) = plan.incoming
    (conflict,) = kara.merged.conflicts
    importing.apply_plan(gm, plan.with_answers([kara.answered({conflict.path: side})]))
    assert (suits(gm), asked(gm)) == (left, [])
    gm.undo()
    assert suits(gm) == ({"Kara": 1}, {})
    gm.redo()
    swap(gm, laptop, campaign_file)
    assert [(suits(each), asked(each)) for each in (gm, laptop)] == [(left, [])] * 2


def level_up(library, hp, face, power):
    dice, lessons = GivenDice([hp, *[face] * 6]), [PowerEntry(name=power)]
    edit_sheet(library, lambda sheet: levels.level_up(sheet, "add", "", dice, lessons)[0])


@pytest.mark.parametrize("chosen", [0, 1])
@pytest.mark.parametrize("further", [False, True])
def test_a_level_gained_on_both_sides_is_one_question_between_two_whole_sheets(gm, laptop, chosen, further):
    edit_sheet(gm, xp=1, overrides={"HP": 14, "STR": 9})
    swap(gm, laptop)
    level_up(gm, 3, 1, "Push")
    level_up(laptop, 2, 20, "Pull")
    if further:
        edit_sheet(laptop, xp=2)
        level_up(laptop, 4, 1, "Leap")
    sheets = sheet_of(gm), sheet_of(laptop)
    swap(laptop, gm)
    (question,) = asked(gm)
    assert len(question.replies) == 2
    questions.answer(gm, question, question.replies[chosen])
    swap(gm, laptop)
    assert [(sheet_of(each), asked(each)) for each in (gm, laptop)] == [(sheets[chosen], [])] * 2


def test_what_had_no_part_in_a_level_is_kept_whichever_rolls_are_chosen(gm, laptop):
    edit_sheet(gm, xp=1)
    swap(gm, laptop)
    level_up(gm, 3, 1, "Push")
    level_up(laptop, 2, 1, "Push")
    edit_sheet(
        laptop, lambda sheet: gain(replace(sheet, overrides={"HP": 16, "DEX": 5}), "Implant", "STR", 1)
    )
    take(gm, character_file(laptop))
    answer(gm, "Leave it")
    sheet = sheet_of(gm)
    assert (sheet.hp, sheet.overrides) == (17, {"HP": 17, "DEX": 5})
    assert "Implant" in [each.name for each in sheet.gains]


def add_luck(library, value):
    edit(library, counters=(*stored(library).counters[:1], Counter("Luck", value)))


def luck(library):
    (counter,) = stored(library).counters[1:]
    return counter.value


@pytest.mark.parametrize("exchange", [swap, cross])
@pytest.mark.parametrize(("reply", "left"), [(0, 5), (1, 3), (2, 8)])
def test_a_counter_that_both_sides_set_up_is_a_question(gm, laptop, exchange, reply, left):
    add_luck(gm, 3)
    add_luck(laptop, 5)
    exchange(gm, laptop)
    assert replies(gm) == replies(laptop) == ["Leave it as it is: 5", "Luck: 5 → 3", "Luck: 5 → 8"]
    add_luck(laptop, 4)
    (question,) = asked(gm)
    questions.answer(gm, question, question.replies[reply])
    exchange(gm, laptop)
    assert [(luck(each), asked(each)) for each in (gm, laptop)] == [(left - 1, [])] * 2


def test_gains_to_a_shared_counter_that_stood_at_nothing_add_up(gm, laptop):
    add_luck(gm, 0)
    swap(gm, laptop)
    add_luck(gm, 3)
    add_luck(laptop, 5)
    swap(gm, laptop)
    assert (luck(gm), asked(gm)) == (8, [])


@pytest.mark.parametrize("earn", [award, by_hand])
def test_credits_that_were_earned_from_nothing_add_up(gm, laptop, earn):
    edit(gm, counters=())
    swap(gm, laptop)
    award(gm, 500)
    earn(laptop, 30)
    swap(gm, laptop)
    assert (credits(gm), asked(gm)) == (530, [])


def test_a_counter_set_up_in_two_libraries_copied_before_any_export_is_one_question(gm, tmp_path):
    with Library(shutil.copyfile(gm.database.path, tmp_path / "copy.sqlite")) as copy:
        add_luck(gm, 3)
        add_luck(copy, 5)
        take(gm, campaign_file(copy))
    assert replies(gm) == ["Leave it as it is: 5", "Luck: 5 → 3", "Luck: 5 → 8"]


def test_whose_is_it_says_who_has_it_now(gm, laptop):
    give(gm, "hero", "bo", "Rope")
    give(laptop, "hero", "cy", "Rope")
    take(gm, campaign_file(laptop))
    (holder,) = holders(gm, "Rope")
    assert replies(gm)[0] == f"Leave it with {holder}"


def test_whose_is_it_says_who_goes_without_what_was_used(gm, laptop):
    give(gm, "hero", "bo", "Medkit", 3)
    use_medkit(laptop)
    take(gm, campaign_file(laptop))
    assert replies(gm)[0] == "Leave it as it is: Bo has 2"


def with_damaged_amount(library, amount):
    by_hand(library, -30)
    text, count = re.subn(rb'"amount":-30\b', b'"amount":%d' % amount, character_file(library))
    assert count == 1
    return text


@pytest.mark.parametrize("amount", [10**12, -(10**12), 10**9])
def test_an_impossible_amount_in_the_ancestry_gives_way_to_the_sheets_own_difference(gm, laptop, amount):
    by_hand(gm, -7)
    take(gm, with_damaged_amount(laptop, amount))
    assert f"{abs(amount)}" not in repr(party_money.ledger(gm, TABLE.id))
    by_hand(laptop, -1)
    swap(gm, laptop)
    assert [(credits(each), asked(each)) for each in (gm, laptop)] == [(62, [])] * 2


def test_a_total_that_no_file_could_carry_is_refused(gm, laptop):
    by_hand(gm, -7)
    with pytest.raises(RolecallError, match=r"Kara.*Credits.*999,999,999"):
        take(gm, with_damaged_amount(laptop, 999_999_999))
    assert credits(gm) == 93
