"""Moves gear between a party's members and its stash, and buys and sells it.

Each operation is one step to undo, writes itself into the journal, and returns a line on what it did.
"""

from rolecall.errors import RolecallError
from rolecall.gamekit import purses
from rolecall.gamekit.game import AnyGame
from rolecall.gamekit.party import Possession
from rolecall.journal.pages import JournalEvent
from rolecall.library.library import Library
from rolecall.library.party.party_holdings import PARTY, PURSE, STASH, amount_of, changing
from rolecall.model import Goods


def hand_over(
    library: Library,
    campaign_id: str,
    giver: str,
    taker: str,
    game: AnyGame,
    possession: Possession,
    count: int = 1,
    why: str = "",
) -> str:
    """Moves `count` of a possession from a character to another, or to the stash if `taker` is PARTY."""
    if giver == taker:
        raise RolecallError("Pick someone else to pass it to.")
    things = amount_of(possession.name, count)
    with changing(library, f"Put {things} in the stash", campaign_id, giver, taker) as holdings:
        sheet = holdings.sheet(giver, game)
        if possession not in game.party.possessions(sheet) or not 0 < count <= possession.count:
            raise RolecallError(f"{holdings.member(giver).name} doesn't have that to give.")
        sheet, goods = game.party.remove(sheet, possession, count)
        if taker == PARTY:
            holdings.give(PARTY, goods)
            what = f"put {things} in {STASH.lower()}"
        else:
            holdings.write.label = f"Pass {things} to {holdings.member(taker).name}"
            theirs, displaced = game.party.add(holdings.sheet(taker, game), goods)
            holdings.set_sheet(taker, game, theirs)
            what = f"passed {things} to {holdings.named(taker, STASH)}"
            if displaced:
                sheet, _ = game.party.add(sheet, displaced)
                what += f", in return for {displaced.name}"
        holdings.set_sheet(giver, game, sheet)
        holdings.tell(JournalEvent(kind="item", who=holdings.named(giver, STASH), what=what, why=why))
    return holdings.summary


def take_from_stash(
    library: Library, campaign_id: str, taker: str, goods: Goods, count: int = 1, why: str = ""
) -> str:
    """Moves `count` from a line of the stash to a character."""
    things = amount_of(goods.name, count)
    with changing(library, "", campaign_id, taker) as holdings:
        holdings.write.label = f"Pass {things} to {holdings.member(taker).name}"
        holdings.give(taker, holdings.take_from_stash(goods.id, count))
        what = f"took {things} from {STASH.lower()}"
        holdings.tell(JournalEvent(kind="item", who=holdings.named(taker, STASH), what=what, why=why))
    return holdings.summary


def add_to_stash(library: Library, campaign_id: str, goods: Goods, why: str = "") -> str:
    """Puts goods from outside the party into its stash."""
    things = amount_of(goods.name, goods.count)
    with changing(library, f"Put {things} in the stash", campaign_id) as holdings:
        holdings.give(PARTY, goods)
        holdings.tell(JournalEvent(kind="item", who=STASH, what=f"got {things}", why=why))
    return holdings.summary


def remove_from_stash(
    library: Library, campaign_id: str, goods: Goods, count: int = 1, proceeds: int = 0, why: str = ""
) -> str:
    """Takes `count` from a line of the stash for good. If they were sold, `proceeds` go into the purse."""
    things = amount_of(goods.name, count)
    label = f"Sell {things}" if proceeds else f"Remove {things} from the stash"
    with changing(library, label, campaign_id) as holdings:
        holdings.take_from_stash(goods.id, count)
        who, what = STASH, f"gave up {things}"
        if proceeds:
            game = library.games.get(goods.game) or library.games[holdings.campaign.games[0]]
            holdings.pay(PARTY, game, proceeds)
            who, what = PURSE, f"got {proceeds:,} {purses.currency(game)} for {things}"
        holdings.tell(JournalEvent(kind="item", who=who, what=what, why=why))
    return holdings.summary


def buy(
    library: Library, campaign_id: str, goods: Goods, price: int, payer: str, taker: str, why: str = ""
) -> str:
    """Buys goods at `price` each. As the `payer`, PARTY is the purse, and as the `taker` it is the stash."""
    if price < 0:
        raise RolecallError("A price can't be below 0.")
    game, things, cost = library.games[goods.game], amount_of(goods.name, goods.count), price * goods.count
    with changing(library, f"Buy {things}", campaign_id, payer, taker) as holdings:
        holdings.must_pay(payer, game, -cost)
        holdings.give(taker, goods)
        what = f"bought {things} for {cost:,} {purses.currency(game)}"
        what += f", paid by {holdings.named(payer, PURSE)}" if payer != taker else ""
        who = "The party" if taker == PARTY else holdings.named(taker, STASH)
        holdings.tell(JournalEvent(kind="item", who=who, what=what, why=why))
    return holdings.summary
