"""Files that come late, twice, crossed or by way of a third person. Kara has 100 Credits and 14 HP."""

import json
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest

from rolecall.dice.sources import GivenDice
from rolecall.fight.actions import Amend, Begin, EndTurn, Entrant, Finish, Narrate
from rolecall.fight.record import set_up
from rolecall.gamekit import purses
from rolecall.gamekit.actions import Hurt
from rolecall.games.west_sector.content import ArmourEntry, GearEntry, WeaponEntry
from rolecall.games.west_sector.sheet import Gear
from rolecall.journal.pages import Page
from rolecall.library import campaigns, characters, journal, roster, ties, trash
from rolecall.library.fighting import fights
from rolecall.library.fighting.open_fight import OpenFight
from rolecall.library.library import Library
from rolecall.library.merging import questions
from rolecall.library.party import party_gear, party_money
from rolecall.library.party.party_holdings import PARTY
from rolecall.library.safety.pending_edits import save_edit
from rolecall.library.transfer import exporting, importing
from rolecall.library.transfer.sources import read_source
from rolecall.model import Campaign, Counter, Encounter, Tie
from rolecall.packs.rules import Rules
from rolecall.structs import replace
from tests.core.library.helpers import stored_page
from tests.core.library.swapping import (
    TABLE,
    campaign_file,
    character_file,
    edit,
    edit_sheet,
    hero,
    planned,
    sheet_of,
    stored,
    take,
    with_choice,
)
from tests.games import GAMES

WEST = GAMES["west-sector"]
INPUTS = Path(__file__).with_name("inputs")


def person(key, name, *gear, **fields):
    who = hero(**fields)
    carried = tuple(Gear(GearEntry(name=thing), count) for thing, count in gear)
    sheet = replace(who.sheets[WEST.id], hp=14, overrides={"HP": 14}, gear=carried, armour=None, weapons=())
    return replace(who, id=key, name=name, sheets={WEST.id: sheet})


@pytest.fixture
def table(tmp_path, empty_template):
    """Opens another library, which has been sent the GM's whole campaign unless another file is given."""
    with ExitStack() as stack:

        def opened(*files):
            path = tmp_path / f"{len(list(tmp_path.glob('*.sqlite')))}.sqlite"
            new = stack.enter_context(Library(shutil.copyfile(empty_template, path)))
            for file in files:
                take(new, file)
            return new

        yield opened


@pytest.fixture
def gm(library):
    kara = person("hero", "Kara", ("Medkit", 3), ("Rope", 1), counters=(Counter("Credits", 100),))
    others = person("bo", "Bo"), person("cy", "Cy"), person("orc", "Orc", kind="foe")
    characters.add(
        library, TABLE, [replace(kara, notes="Born on Vesta. She has two cats. Owes Bo."), *others]
    )
    return library


@pytest.fixture
def player(gm, table):
    return table(character_file(gm))


@pytest.fixture
def laptop(gm, table):
    return table(campaign_file(gm))


def credits(library):
    return purses.money(stored(library), WEST)


def by_hand(library, amount):
    characters.edit(library, ["hero"], "Edit", lambda old: purses.paid(old, WEST, amount))


def award(library, amount, why=""):
    home = characters.get(library, "hero").campaign_id
    party_money.pay_each(library, home, ["hero"], WEST, amount, why=why)


def buy(library, name, price):
    home, goods = characters.get(library, "hero").campaign_id, WEST.party.new_goods(GearEntry(name=name), 1)
    party_gear.buy(library, home, goods, price, "hero", "hero")


def give(library, giver, taker, name, count=1):
    who = characters.get(library, giver)
    (thing,) = (each for each in WEST.party.possessions(who.sheets[WEST.id]) if each.name == name)
    party_gear.hand_over(library, who.campaign_id, giver, taker, WEST, thing, count)


def use_medkit(library):
    medkit, *others = sheet_of(library).gear
    edit_sheet(library, gear=(replace(medkit, count=medkit.count - 1), *others))


def holders(library, name):
    """How many of a thing each holder has."""
    (home,) = campaigns.list_all(library)
    found = {"stash": sum(each.count for each in home.stash if each.name == name)}
    for who in exporting.members(library, home):
        carried = WEST.party.possessions(who.sheets[WEST.id])
        found[who.name] = sum(each.count for each in carried if each.name == name)
    return {key: count for key, count in found.items() if count}


def asked(library):
    return [each for home in campaigns.list_all(library) for each in questions.in_campaign(library, home)]


def answer(library, words):
    (question,) = asked(library)
    (reply,) = (each for each in question.replies if words in each.words)
    questions.answer(library, question, reply)


def swap(one, other, file=character_file):
    take(other, file(one))
    take(one, file(other))


def cross(one, other, file=character_file):
    files = file(one), file(other)
    take(other, files[0])
    take(one, files[1])


@pytest.mark.parametrize("exchange", [swap, cross])
def test_an_award_and_a_payment_both_count_and_so_does_what_follows(gm, player, exchange):
    award(gm, 500)
    by_hand(player, -30)
    exchange(gm, player)
    assert (credits(gm), credits(player)) == (570, 570)
    by_hand(player, 10)
    take(gm, character_file(player))
    assert (credits(gm), asked(gm), asked(player)) == (580, [], [])


def test_different_things_bought_at_one_price_are_both_paid_for(gm, player):
    buy(gm, "Chart", 30)
    buy(player, "Trap", 30)
    cross(gm, player)
    for each in (gm, player):
        assert (credits(each), holders(each, "Chart"), holders(each, "Trap"), asked(each)) == (
            40,
            {"Kara": 1},
            {"Kara": 1},
            [],
        )


@pytest.mark.parametrize("exchange", [swap, cross])
@pytest.mark.parametrize(("reply", "balance"), [("One event", 80), ("80 → 60", 60)])
def test_an_equal_change_counts_once_until_it_is_answered(gm, player, exchange, reply, balance):
    for each in (gm, player):
        by_hand(each, -20)
    for _ in range(2):
        exchange(gm, player)
        assert (credits(gm), credits(player), len(asked(gm)), len(asked(player))) == (80, 80, 1, 1)
    answer(gm, reply)
    exchange(gm, player)
    assert (credits(gm), credits(player), asked(gm), asked(player)) == (balance, balance, [], [])


def test_the_same_answer_given_on_both_sides_is_one_answer(gm, player):
    for each in (gm, player):
        by_hand(each, -20)
    cross(gm, player)
    for each in (gm, player):
        answer(each, "80 → 60")
    cross(gm, player)
    assert (credits(gm), credits(player), asked(gm)) == (60, 60, [])


@pytest.mark.parametrize(("why", "balance", "count"), [("Bounty", 150, 1), ("", 150, 1), ("Salvage", 200, 0)])
def test_equal_awards_are_two_events_only_if_their_reasons_differ(gm, player, why, balance, count):
    award(gm, 50, "Bounty")
    award(player, 50, why)
    by_hand(player, 7)
    by_hand(player, -7)
    take(gm, character_file(player))
    assert (credits(gm), len(asked(gm))) == (balance, count)


def test_an_award_that_is_undone_after_it_was_sent_is_taken_back(gm, player):
    award(gm, 500)
    take(player, character_file(gm))
    gm.undo()
    by_hand(player, -30)
    swap(player, gm)
    assert (credits(gm), credits(player)) == (70, 70)


def test_money_that_both_spent_goes_into_debt_and_is_asked_about(gm, player):
    by_hand(gm, -80)
    by_hand(player, -70)
    swap(player, gm)
    assert (credits(gm), credits(player)) == (-50, -50)
    answer(player, "-50 → 0")
    take(gm, character_file(player))
    assert (credits(gm), asked(gm)) == (0, [])


@pytest.mark.parametrize("first", ["gm", "player"])
def test_medkits_that_were_stashed_while_one_was_used_are_not_duplicated(gm, player, first):
    give(gm, "hero", PARTY, "Medkit", 3)
    use_medkit(player)
    swap(*((player, gm) if first == "gm" else (gm, player)))
    assert (holders(gm, "Medkit"), holders(player, "Medkit")) == ({"stash": 2}, {})
    assert len(questions.about(gm, "hero")) == len(questions.about(player, "hero")) == 1


@pytest.mark.parametrize("exchange", [swap, cross])
@pytest.mark.parametrize(
    "entry", [GearEntry(name="Idol"), WeaponEntry(name="Idol"), ArmourEntry(name="Idol", points=1)]
)
def test_the_only_idol_given_to_two_people_is_one_idol_and_a_question(gm, table, exchange, entry):
    party_gear.buy(gm, TABLE.id, WEST.party.new_goods(entry, 1), 0, "hero", "hero")
    laptop = table(campaign_file(gm))
    give(gm, "hero", "bo", "Idol")
    give(laptop, "hero", "cy", "Idol")
    exchange(gm, laptop, campaign_file)
    assert holders(gm, "Idol") == holders(laptop, "Idol")
    (has,) = holders(gm, "Idol")
    (lacks,) = {"Bo", "Cy"} - {has}
    assert [len(questions.about(gm, each)) for each in ("bo", "cy")] == [1, 1]
    answer(gm, f"{has}: Loses Idol")
    exchange(gm, laptop, campaign_file)
    assert (holders(gm, "Idol"), holders(laptop, "Idol"), asked(laptop)) == ({lacks: 1}, {lacks: 1}, [])


def test_a_removal_and_a_payment_both_hold_by_way_of_a_third_person(gm, player, table):
    edit_sheet(gm, gear=sheet_of(gm).gear[:1])
    third = table(character_file(gm))
    by_hand(player, -30)
    take(third, character_file(player))
    for each in (gm, player):
        take(each, character_file(third))
    for each in (gm, player, third):
        assert (credits(each), holders(each, "Rope"), asked(each)) == (70, {}, [])


@pytest.mark.parametrize("exchange", [swap, cross])
def test_a_sentence_that_both_rewrote_travels_until_it_is_answered(gm, player, exchange):
    for each, pets in ((gm, "three dogs"), (player, "six geese")):
        edit(each, notes=stored(each).notes.replace("two cats", pets))
    for _ in range(3):
        exchange(gm, player)
    assert stored(gm) == stored(player)
    for each in (gm, player):
        (question,) = questions.about(each, "hero")
        assert {word for reply in question.replies for word in ("dogs", "geese") if word in reply.words} == {
            "dogs",
            "geese",
        }
    (question,) = asked(player)
    questions.answer(
        player, question, next(each for each in question.replies if each.words.count("has") == 2)
    )
    exchange(gm, player)
    assert (stored(gm).notes, asked(gm)) == (
        "Born on Vesta. She has six geese. She has three dogs. Owes Bo.",
        [],
    )


def test_keeping_my_own_value_is_an_answer_that_reaches_the_other_side(gm, player):
    edit(gm, name="Kara Vane")
    edit(player, name="Kara Voss")
    cross(gm, player)
    answer(gm, "Leave it")
    cross(gm, player)
    assert (stored(gm).name, stored(player).name, asked(player)) == ("Kara Vane", "Kara Vane", [])


def test_a_question_about_the_gms_notes_stays_out_of_a_characters_file(gm, laptop):
    edit(gm, gm_notes="A cook")
    swap(gm, laptop, campaign_file)
    edit(gm, gm_notes="A spy")
    edit(laptop, gm_notes="A traitor")
    take(gm, campaign_file(laptop))
    assert len(asked(gm)) == 1
    assert b"traitor" not in character_file(gm)


def test_a_tally_edited_in_the_file_by_hand_is_one_change(gm, player):
    by_hand(player, -30)
    plain = json.loads(character_file(player))
    plain["characters"][0]["counters"][0]["value"] += 5
    award(gm, 500)
    for _ in range(2):
        take(gm, json.dumps(plain).encode())
    swap(player, gm)
    assert (credits(gm), credits(player), asked(gm)) == (575, 575, [])


@pytest.mark.parametrize("order", [1, -1])
def test_purchases_in_format_2_keep_both_things_and_offer_the_second_payment(table, order):
    base, *later = (each.read_bytes() for each in sorted(INPUTS.glob("spend-*")))
    library = table(base, *later[::order])
    assert (holders(library, "Tide chart"), holders(library, "Eel trap")) == ({"Odile Farrow": 1},) * 2
    answer(library, "70 → 40")


@pytest.mark.parametrize("order", [1, -1])
def test_an_idol_given_to_two_people_in_format_2_is_one_idol_and_a_question(table, order):
    base, *later = (each.read_bytes() for each in sorted(INPUTS.glob("stash-*")))
    library = table(base, *later[::order])
    ((has, count),) = holders(library, "Pearl idol").items()
    answer(library, f"{has}: Loses Pearl idol")
    ((other, still),) = holders(library, "Pearl idol").items()
    assert (count, still, other != has) == (1, 1, True)


def test_money_changed_on_a_sheet_is_in_the_ledger_on_both_sides(gm, player):
    by_hand(player, -30)
    take(gm, character_file(player))
    for each in (gm, player):
        ((_, event),) = party_money.ledger(each, characters.get(each, "hero").campaign_id)
        assert (event.what, event.why) == ("paid 30 Credits", "on the sheet")


def start_fight(library):
    combat = WEST.combat(Rules(WEST.shipped))
    entrants = (
        Entrant("Kara", "Party", sheet_of(library), "hero"),
        Entrant("Orc", "Foes", person("", "Orc").sheets[WEST.id]),
    )
    setup = set_up(combat, WEST.tactics(Rules(WEST.shipped)).plain_scene(), entrants, GivenDice())
    fight = OpenFight(library, fights.start(library, TABLE.id, WEST.id, "Brawl", setup))
    play(fight, Begin(), Hurt(1, "8", False))
    return fight


def play(fight, *actions):
    for action in actions:
        fight.take(fight.record.plan(action, GivenDice([10] * 9)))


def end(fight):
    fight.end(fight.record.plan(Finish({}), GivenDice()))


def copies(library):
    return [OpenFight(library, row) for row in fights.list_all(library, TABLE.id)]


@pytest.mark.parametrize("marked", [6, 9])
@pytest.mark.parametrize("imported", ["before the end", "after the end"])
def test_a_fights_record_outranks_a_copy_made_during_it(gm, player, marked, imported):
    fight = start_fight(gm)
    edit_sheet(player, hp=marked)
    file = character_file(player)
    if imported == "before the end":
        take(gm, file)
    end(fight)
    take(gm, file)
    take(player, character_file(gm))
    assert (sheet_of(gm).hp, sheet_of(player).hp, asked(gm)) == (6, 6, [])


def test_a_wound_marked_after_a_fight_that_the_copy_has_not_heard_of_is_a_question(gm, player):
    end(start_fight(gm))
    edit_sheet(player, hp=9)
    take(gm, character_file(player))
    answer(gm, "9")
    assert sheet_of(gm).hp == 9


def test_a_wound_that_the_fight_healed_again_is_not_left_on_the_sheet(gm, player):
    fight = start_fight(gm)
    edit_sheet(player, hp=6)
    take(gm, character_file(player))
    play(fight, Amend(1, replace(fight.record.state.combatants[1].sheet, hp=14)))
    end(fight)
    assert sheet_of(gm).hp == 14


def test_a_medkit_used_in_a_fight_and_marked_by_its_player_counts_once_and_is_asked_about(gm, player):
    fight = start_fight(gm)
    use_medkit(player)
    play(fight, Amend(1, replace(sheet_of(player), hp=6)))
    take(gm, character_file(player))
    end(fight)
    assert holders(gm, "Medkit") == {"Kara": 2}
    answer(gm, "Two events")
    assert holders(gm, "Medkit") == {"Kara": 1}


@pytest.mark.parametrize("ended", [False, True])
def test_a_fight_that_was_played_on_elsewhere_takes_the_later_steps(gm, table, ended):
    start_fight(gm)
    early = campaign_file(gm)
    (there,) = copies(laptop := table(early))
    play(there, EndTurn(), Hurt(1, "2", False))
    if ended:
        end(there)
    take(gm, campaign_file(laptop))
    take(gm, early)
    (here,) = copies(gm)
    assert (here.record.state, here.row.verdict) == (there.record.state, there.row.verdict)
    assert sheet_of(gm).hp == (4 if ended else 14)


def test_a_fight_that_both_played_on_is_kept_twice_and_no_more(gm, table):
    here = start_fight(gm)
    (there,) = copies(laptop := table(campaign_file(gm)))
    play(here, Narrate("Here"))
    play(there, Narrate("There"))
    for _ in range(2):
        cross(gm, laptop, campaign_file)
    play(there, Narrate("Further"))
    swap(laptop, gm, campaign_file)
    for each in (gm, laptop):
        assert sorted(fight.record.position for fight in copies(each)) == [3, 4]


@pytest.mark.parametrize("emptied", [False, True])
@pytest.mark.parametrize("exchange", [swap, cross])
def test_a_deleted_foe_and_page_go_to_the_other_sides_trash(gm, table, exchange, emptied):
    page = journal.create(gm, Page(campaign_id=TABLE.id, name="Docks"))
    early = campaign_file(gm)
    laptop = table(early)
    characters.delete(gm, ["orc"])
    journal.delete(gm, [page])
    if emptied:
        trash.empty(gm)
    exchange(laptop, gm, campaign_file)
    for each in (gm, laptop):
        take(each, early)
        assert (characters.get(each, "orc"), stored_page(each, page.id)) == (None, None)
    assert sorted(each.name for each in trash.contents(laptop)) == ["Docks", "Orc"]
    trash.restore(laptop, trash.contents(laptop))
    exchange(gm, laptop, campaign_file)
    for each in (gm, laptop):
        assert (characters.get(each, "orc").name, stored_page(each, page.id)) == ("Orc", page)


@pytest.mark.parametrize("exchange", [swap, cross])
def test_what_the_other_side_edited_is_not_deleted(gm, table, exchange):
    page = journal.create(gm, Page(campaign_id=TABLE.id, name="Docks"))
    laptop = table(campaign_file(gm))
    journal.delete(gm, [page])
    characters.delete(gm, ["orc"])
    save_edit(laptop, "Edit", page, lambda old: replace(old, text="Foggy"))
    characters.edit(laptop, ["orc"], "Edit", lambda old: replace(old, gm_notes="Limps"))
    for _ in range(2):
        exchange(gm, laptop, campaign_file)
    for each in (gm, laptop):
        assert (stored_page(each, page.id).text, characters.get(each, "orc").gm_notes) == ("Foggy", "Limps")


def test_a_deleted_foe_can_be_taken_back_from_an_old_file(gm):
    early = campaign_file(gm)
    characters.delete(gm, ["orc"])
    trash.empty(gm)
    importing.apply_plan(gm, with_choice(planned(gm, early), "orc", "add"))
    assert characters.get(gm, "orc").name == "Orc"


@pytest.mark.parametrize("is_new", [False, True])
def test_a_campaign_imported_into_another_brings_everything_once(gm, table, is_new):
    def prepare(library, home, notes):
        fields = {"notes": notes, "encounters": (Encounter(name=notes, game=WEST.id),)}
        campaigns.edit(library, home.id, "Edit", lambda old: replace(old, **fields))
        party_money.pay_purse(library, home.id, WEST, 40)
        party_gear.add_to_stash(library, home.id, WEST.party.new_goods(GearEntry(name="Idol"), 1))

    prepare(gm, TABLE, "Theirs")
    campaigns.edit(gm, TABLE.id, "Tie", lambda old: ties.with_tie(old, Tie("hero", "owes", "bo")))
    other, target = table(), Campaign(name="Other", games=(WEST.id,))
    if not is_new:
        prepare(other, campaigns.create(other, target), "Ours")
    for _ in range(2):
        importing.import_sources(other, [read_source("f.rolecall", campaign_file(gm))], target)
        party_money.pay_purse(gm, TABLE.id, WEST, 1)
    (home,) = campaigns.list_all(other)
    both = ["Theirs"] if is_new else ["Ours", "Theirs"]
    assert (home.notes.split(), sorted(each.name for each in home.encounters)) == (both, both)
    assert (home.in_purse("Credits"), holders(other, "Idol")) == (40 * len(both) + 1, {"stash": len(both)})
    assert (len(ties.of(other, home, "hero")), len(roster.rows(other, home.id)), asked(other)) == (1, 4, [])


@pytest.mark.parametrize("groups", [[["hero", "bo"]], [["hero"], ["bo"]]], ids=["together", "in turn"])
def test_a_tie_moves_with_both_of_its_ends(gm, groups):
    for target in ("bo", "cy"):
        campaigns.edit(
            gm, TABLE.id, "Tie", lambda old, to=target: ties.with_tie(old, Tie("hero", "owes", to))
        )
    away = campaigns.create(gm, Campaign(name="Away", games=(WEST.id,)))
    for group in groups:
        characters.move(gm, group, away)
    assert [[tie.target for tie in campaigns.get(gm, each.id).ties] for each in (TABLE, away)] == [
        ["cy"],
        ["bo"],
    ]
