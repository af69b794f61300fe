"""The party's purse and stash, buying, tests for everyone, and the ledger."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rolecall.dice.sources import FacesNeeded, GivenDice
from rolecall.errors import RolecallError
from rolecall.gamekit import purses
from rolecall.games.west_sector.content import Content, PriceEntry
from rolecall.games.west_sector.ships.shipyard import new_ship
from rolecall.library import campaigns, characters
from rolecall.library.library import Library
from rolecall.library.merging import comparison
from rolecall.library.party import party_actions, party_gear, party_money
from rolecall.library.party.party_holdings import OUTSIDE, PARTY
from rolecall.model import Counter, Goods
from rolecall.packs.entries import Entry, find
from rolecall.packs.layers import Pack, after_edit, layered
from rolecall.structs import replace
from tests.core.library.helpers import committed
from tests.core.library.swapping import TABLE, campaign_file, hero, planned, take
from tests.games import BUILT_IN, GAMES

ROLES, WEST, CRITICAL = BUILT_IN.values()
TRIO = ["Ann", "Bo", "Cy"]
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))


def gather(library, game=WEST):
    trio = [replace(hero(game.id, seed), id=name, name=name) for seed, name in enumerate(TRIO)]
    characters.add(library, TABLE, trio)


def change_sheet(library, name, game=WEST, **fields):
    def changed(old):
        return old.with_sheet(game.id, replace(old.sheets[game.id], **fields))

    characters.edit(library, [name], "Edit", changed)


def sheet(library, name, game=WEST):
    return characters.get(library, name).sheets[game.id]


def balances(library, game=WEST):
    """Each member's money, and then the purse's."""
    own = [purses.money(each, game) for each in characters.get_many(library, TRIO)]
    return [*own, campaigns.get(library, TABLE.id).in_purse(purses.currency(game))]


def stash(library):
    return campaigns.get(library, TABLE.id).stash


def ledger(library):
    return [event.name for _, event in party_money.ledger(library, TABLE.id)]


def new(name, count=1):
    return WEST.party.new_goods(find(WEST.shipped.equipment, name), count)


@pytest.mark.parametrize(
    ("source", "after", "words"),
    [
        (PARTY, [133, 33, 33, 1], " from the party's purse, and 1 stayed in it"),
        (OUTSIDE, [133, 33, 33, 101], ", and 1 went to the party's purse"),
        ("Ann", [34, 33, 33, 100], " from Ann, and 1 stayed with them"),
    ],
)
def test_a_split_says_where_its_remainder_went_and_is_undone_with_its_ledger_line(
    library, source, after, words
):
    gather(library)
    party_money.pay_purse(library, TABLE.id, WEST, 100)
    party_money.pay_each(library, TABLE.id, ["Ann"], WEST, 100)
    before = committed(library)
    party_money.split(library, TABLE.id, TRIO, WEST, 100, source, "bounty")
    assert balances(library) == after
    assert ledger(library)[0] == f"Ann, Bo and Cy got 33 Credits each in a split of 100{words} (bounty)."
    library.undo()
    assert committed(library) == before


def test_a_ship_takes_no_share_and_one_that_cannot_be_held_stays_in_the_purse(library):
    gather(library)
    characters.edit(library, ["Bo"], "", lambda old: replace(old, counters=(Counter("credits", 0, 10),)))
    characters.edit(library, ["Cy"], "", lambda old: old.with_sheet(WEST.id, new_ship(WEST.shipped.ships[0])))
    line = party_money.split(library, TABLE.id, TRIO, WEST, 101, OUTSIDE)
    assert balances(library) == [50, 0, 0, 51]
    assert line.endswith("Bo: their credits counter stops at 10.")


@every_game
@settings(max_examples=12, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(
    moves=st.lists(
        st.tuples(
            st.sampled_from([party_money.split, party_money.pay_each]),
            st.lists(st.sampled_from(TRIO), unique=True),
            st.integers(-300, 700),
            st.sampled_from([PARTY, *TRIO]),
        ),
        max_size=4,
    )
)
def test_money_that_moves_inside_the_party_is_neither_made_nor_lost(library, game, moves):
    gather(library, game)
    party_money.pay_purse(library, TABLE.id, game, 500)
    total = sum(balances(library, game))
    for move, ids, amount, source in moves:
        before = committed(library)
        try:
            move(library, TABLE.id, ids, game, amount, source)
        except RolecallError:
            assert committed(library) == before
        assert sum(balances(library, game)) == total
        assert min(balances(library, game)) >= 0


def test_a_purse_that_cannot_pay_everyone_pays_nobody(library):
    gather(library)
    party_money.pay_purse(library, TABLE.id, WEST, 50)
    with pytest.raises(RolecallError, match="purse holds only 50 Credits"):
        party_money.pay_each(library, TABLE.id, TRIO, WEST, 20, PARTY)
    assert (balances(library), ledger(library)) == ([0, 0, 0, 50], ["The party's purse got 50 Credits."])


def test_credits_reach_every_game_that_uses_them_and_no_other(library):
    trio = [replace(hero(key), id=name, name=name) for key, name in zip(BUILT_IN, TRIO, strict=True)]
    characters.add(library, TABLE, trio)
    line = party_money.pay_each(library, TABLE.id, TRIO, WEST, 5)
    assert line == "Ann and Bo got 5 Credits each. Cy: they have no sheet for a game that uses Credits."


@every_game
def test_gear_comes_back_from_the_stash_as_it_went_in(library, game):
    gather(library, game)
    party_gear.add_to_stash(library, TABLE.id, game.party.new_goods(Entry(name="Brass key"), 2))
    party_gear.take_from_stash(library, TABLE.id, "Ann", stash(library)[0], 2)
    if game is ROLES:  # a tool that is passed is put to use
        tools = sheet(library, "Ann", game).bonus_tools
        change_sheet(library, "Ann", game, bonus_tools=tuple(replace(each, in_use=True) for each in tools))
    before = sheet(library, "Ann", game)
    while held := game.party.possessions(sheet(library, "Ann", game)):
        party_gear.hand_over(library, TABLE.id, "Ann", PARTY, game, held[0], held[0].count)
    assert {each.name: each.count for each in stash(library)}["Brass key"] == 2
    for goods in stash(library):
        party_gear.take_from_stash(library, TABLE.id, "Ann", goods, goods.count)
    assert (game.changes(before, sheet(library, "Ann", game)), stash(library)) == ([], ())


def test_the_stash_neither_reloads_nor_mends_and_takes_the_suit_that_comes_off(library):
    gather(library)
    vest, plate = (find(WEST.shipped.armour, name) for name in ("Flak vest", "Trooper plate"))
    change_sheet(library, "Ann", armour=vest, armour_spent=3, weapons=())
    party_gear.buy(library, TABLE.id, new("Blaster rifle"), 0, "Ann", "Ann")
    change_sheet(library, "Ann", weapons=sheet(library, "Ann").with_ammo("Blaster rifle", 4).weapons)
    change_sheet(library, "Bo", armour=plate, weapons=())
    for held in WEST.party.possessions(sheet(library, "Ann"))[:2]:
        party_gear.hand_over(library, TABLE.id, "Ann", PARTY, WEST, held)
        line = party_gear.take_from_stash(library, TABLE.id, "Bo", stash(library)[0])
    bo = sheet(library, "Bo")
    assert (bo.weapons[0].ammo, bo.armour, bo.armour_left) == (4, vest, 1)
    assert line == "Bo took Flak vest from the party's stash. Bo put Trooper plate in the party's stash."
    assert [each.name for each in stash(library)] == ["Trooper plate"]


def test_a_purchase_is_paid_for_by_a_member_or_the_purse_or_not_made(library):
    gather(library)
    party_money.pay_purse(library, TABLE.id, WEST, 120)
    before = committed(library)
    with pytest.raises(RolecallError, match="Ann: they have only 0 Credits"):
        party_gear.buy(library, TABLE.id, new("Medkit"), 50, "Ann", "Ann")
    with pytest.raises(RolecallError, match="more than one suit"):
        party_gear.buy(library, TABLE.id, new("Flak vest", 2), 5, PARTY, "Ann")
    assert committed(library) == before
    change_sheet(library, "Ann", gear=())
    line = party_gear.buy(library, TABLE.id, new("Medkit", 2), 50, PARTY, "Ann")
    assert line == "Ann bought Medkit ×2 for 100 Credits, paid by the party's purse."
    assert ([(g.name, g.count) for g in sheet(library, "Ann").gear], balances(library)[-1]) == (
        [("Medkit", 2)],
        20,
    )


def test_every_shipped_price_is_a_stand_in_until_a_pack_replaces_it():
    offers = {each.entry.name: each for each in WEST.party.shop(WEST.shipped)}
    assert list(offers) == [each.name for each in WEST.shipped.equipment]
    assert [name for name, each in offers.items() if not each.stand_in] == ["Lightsaber"]
    old = find(WEST.shipped.prices, "Medkit")
    own = Content(prices=(after_edit(old, replace(old, price=7)), PriceEntry(name="Fuel cell", price=9)))
    content = layered(WEST.shipped, [Pack(name="Ours", game=WEST.id, content=own)])
    shop = {each.entry.name: (each.price, each.stand_in) for each in WEST.party.shop(content)}
    assert (shop["Medkit"], shop["Fuel cell"], shop["Lightsaber"]) == ((7, False), (9, False), (None, False))


def test_damaged_goods_are_refused_by_name_and_can_still_be_dropped(library):
    gather(library)
    party_gear.add_to_stash(library, TABLE.id, Goods("Relic", WEST.id, "weapon", details=[1]))
    with pytest.raises(RolecallError, match="Relic can't be read"):
        party_gear.take_from_stash(library, TABLE.id, "Ann", stash(library)[0])
    party_gear.remove_from_stash(library, TABLE.id, stash(library)[0], proceeds=30)
    assert (stash(library), ledger(library)[0]) == ((), "The party's purse got 30 Credits for Relic.")


def test_an_award_says_who_can_now_level(library):
    gather(library)
    change_sheet(library, "Bo", level=3)
    assert party_actions.award_xp(library, TRIO, WEST, 1, "the gate") == (
        "3 characters got 1 XP each. Ann and Cy can now level up."
    )
    assert ledger(library)[0] == "Ann, Bo and Cy got 1 XP each (the gate)."


@pytest.mark.parametrize(
    ("game", "test", "faces"),
    [(WEST, "DEX", (1, 20)), (CRITICAL, "Saving Throw", (1, 100)), (ROLES, "Nobody's", (3, 2))],
)
def test_each_game_has_a_test_for_everyone(library, game, test, faces):
    gather(library, game)
    results = party_actions.roll_test(library, TABLE, TRIO[:2], {game.id: test}, GivenDice(faces))
    assert [(each.name, each.passed) for each in results] == [("Ann", True), ("Bo", False)]
    with pytest.raises(FacesNeeded, match=r"^Bo, "):
        party_actions.roll_test(library, TABLE, TRIO[:2], {game.id: test}, GivenDice(faces[:1]))


def test_the_usual_roles_test_rolls_the_largest_pool(library):
    gather(library, ROLES)
    usual, most = ROLES.party.tests([])[0], max(each.dice for each in sheet(library, "Ann", ROLES).roles)
    (tested,) = party_actions.roll_test(library, TABLE, ["Ann"], {ROLES.id: usual}, GivenDice([1] * 20))
    assert len(tested.result.rolls[0].dice) == most


@pytest.mark.parametrize("start", [0, 100], ids=["a new purse", "a purse in use"])
def test_two_copies_of_a_purse_and_stash_merge_by_adding_up(library, tmp_path, start):
    gather(library)
    party_gear.add_to_stash(library, TABLE.id, new("Medkit", 5))
    if start:
        party_money.pay_purse(library, TABLE.id, WEST, start)
    with Library(tmp_path / "laptop.sqlite") as laptop:
        take(laptop, campaign_file(library))
        for side, amount, used, found in ((library, 30, 1, "Comlink"), (laptop, 7, 2, "Binders")):
            party_money.pay_purse(side, TABLE.id, WEST, amount)
            party_gear.remove_from_stash(side, TABLE.id, stash(side)[0], used)
            party_gear.add_to_stash(side, TABLE.id, new(found))
        plan = planned(library, campaign_file(laptop))
    (incoming,) = (each for each in plan.settings if each.result.id == TABLE.id)
    assert incoming.result.in_purse("Credits") == start + 37
    assert {each.name: each.count for each in incoming.result.stash} == {
        "Medkit": 2,
        "Comlink": 1,
        "Binders": 1,
    }
    assert (incoming.conflicts, incoming.other_questions) == ([], [])
    assert f"Credits in the purse: {start + 30} → {start + 37}" in incoming.changes
    campaigns.edit(library, TABLE.id, "Merge", lambda _: incoming.result)
    party_money.pay_purse(library, TABLE.id, WEST, -37)
    assert campaigns.get(library, TABLE.id).purse == (Counter("Credits", start),)


def test_history_words_the_purse_and_the_stash():
    richer = replace(TABLE, purse=(Counter("Credits", 1200),), stash=(new("Medkit", 2),))
    assert comparison.campaign_changes(GAMES, TABLE, richer) == [
        "Credits in the purse: 0 → 1,200",
        "Medkit in the stash: 0 → 2",
    ]


def test_what_only_npcs_have_a_part_in_is_the_gms_alone(library):
    gather(library)
    characters.edit(library, ["Cy"], "Edit", lambda old: replace(old, kind="npc"))
    party_money.pay_each(library, TABLE.id, ["Cy"], WEST, 50, why="bribe")
    party_actions.award_xp(library, ["Cy"], WEST, 1, "training")
    party_money.pay_each(library, TABLE.id, ["Ann"], WEST, 5, "Cy", "tip")
    party_money.pay_purse(library, TABLE.id, WEST, 5, "Cy", "fee")
    secret = {event.why: event.gm_only for _, event in party_money.ledger(library, TABLE.id)}
    assert secret == {"bribe": True, "training": True, "tip": False, "fee": False}
