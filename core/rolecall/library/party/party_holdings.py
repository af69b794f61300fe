"""The money and gear of a party and its members, as one operation moves them about."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rolecall.errors import RolecallError, RuleError
from rolecall.gamekit import purses
from rolecall.gamekit.game import AnyGame
from rolecall.journal import links
from rolecall.journal.pages import JournalEvent
from rolecall.library import campaigns, characters, journal
from rolecall.library.library import Library
from rolecall.library.party import party_members, party_wording
from rolecall.library.storage.transaction import Transaction
from rolecall.merge.fields import with_new_id
from rolecall.model import Campaign, Character, Counter, Goods
from rolecall.structs import replace
from rolecall.text import one_line

# A holder of money or gear is a character's id, or one of these.
OUTSIDE, PARTY = "", "(the party)"

PURSE, STASH = "The party's purse", "The party's stash"
MOST_AT_ONCE = 999  # of one item


def with_money(campaign: Campaign, currency: str, amount: int) -> Campaign:
    """Returns the campaign with `amount` more in its purse, or raises RuleError if that can't pay."""
    balance = campaign.in_purse(currency)
    if amount < 0 and balance + amount < 0:
        raise RuleError(f"{PURSE} holds only {balance:,} {currency}.")
    lines = {each.name: campaign.in_purse(each.name) for each in campaign.purse} | {
        currency: balance + amount
    }
    return replace(campaign, purse=tuple(Counter(*line) for line in lines.items()))


def with_goods(campaign: Campaign, goods: Goods) -> Campaign:
    """Returns the campaign with the goods in its stash, on the line of any that are just the same."""
    stash = [each for each in campaign.stash if each.count > 0]
    for place, each in enumerate(stash):
        if replace(each, id=goods.id, count=goods.count) == goods:
            stash[place] = replace(each, count=each.count + goods.count)
            return replace(campaign, stash=tuple(stash))
    return replace(campaign, stash=(*stash, with_new_id(goods)))


def amount_of(name: str, count: int) -> str:
    """Returns an item's name, with its count unless that is one."""
    return name if count == 1 else f"{name} ×{count:,}"


class Holdings:
    """A campaign and some of its characters, as an operation has changed them so far.

    A method that refuses raises RuleError, and changes nothing.
    """

    def __init__(self, write: Transaction, campaign_id: str, holders: Sequence[str]) -> None:
        self.write = write
        self.campaign = self._stored_campaign = campaigns.load(write, campaign_id)
        self._stored = party_members.load(write.connection, list(dict.fromkeys(holders)))
        self.members = {each.id: each for each in self._stored}
        self.events: list[JournalEvent] = []

    def member(self, holder: str) -> Character:
        if holder not in self.members:
            raise RolecallError("That character is no longer in the library.")
        return self.members[holder]

    def sheet(self, holder: str, game: AnyGame) -> object:
        if game.id not in (who := self.member(holder)).sheets:
            raise RuleError(f"{who.name} has no {game.title} sheet.")
        return who.sheets[game.id]

    def set_sheet(self, holder: str, game: AnyGame, sheet: object) -> None:
        self.members[holder] = self.members[holder].with_sheet(game.id, sheet)

    def named(self, holder: str, shared: str) -> str:
        """Returns a holder for the middle of a sentence: a link, or for the party the words `shared`."""
        return shared.lower() if holder == PARTY else links.to(self.member(holder))

    def pay(self, holder: str, game: AnyGame, amount: int) -> None:
        """Adds `amount` of the game's currency to the holder's money. A negative amount is a charge."""
        currency = purses.currency(game)
        if holder == PARTY:
            self.campaign = with_money(self.campaign, currency, amount) if amount else self.campaign
        elif holder != OUTSIDE:
            who = self.member(holder)
            own = next(
                (
                    self.write.games[key]
                    for key in who.sheets
                    if purses.currency(self.write.games[key]) == currency
                ),
                None,
            )
            if own is None:
                raise RuleError(f"They have no sheet for a game that uses {currency}.")
            self.members[holder] = purses.paid(who, own, amount) if amount else who

    def must_pay(self, holder: str, game: AnyGame, amount: int) -> None:
        """Does the same as `pay`, but a refusal names the character."""
        try:
            self.pay(holder, game, amount)
        except RuleError as refusal:
            if holder not in self.members:
                raise
            raise RuleError(party_wording.left_out({str(refusal): [self.members[holder]]})[0]) from refusal

    def give(self, holder: str, goods: Goods) -> None:
        """Gives goods to a holder. Anything that they displace from a sheet goes into the stash."""
        if not 0 < goods.count <= MOST_AT_ONCE:
            raise RuleError(f"From 1 to {MOST_AT_ONCE} of an item can be moved at once.")
        if holder == PARTY:
            self.campaign = with_goods(self.campaign, goods)
            return
        if (game := self.write.games.get(goods.game)) is None:
            raise RuleError(f"{goods.name} is from a game that Rolecall doesn't have.")
        sheet, displaced = game.party.add(self.sheet(holder, game), goods)
        self.set_sheet(holder, game, sheet)
        if displaced:
            self.campaign = with_goods(self.campaign, displaced)
            what = f"put {displaced.name} in {STASH.lower()}"
            self.events.append(JournalEvent(kind="item", who=self.named(holder, STASH), what=what))

    def take_from_stash(self, goods_id: str, count: int) -> Goods:
        """Removes `count` from one line of the stash, and returns them."""
        line = next((each for each in self.campaign.stash if each.id == goods_id), None)
        if line is None or not 0 < count <= line.count:
            raise RuleError(f"{STASH} doesn't hold that any more.")
        left = (
            replace(each, count=each.count - count) if each is line else each for each in self.campaign.stash
        )
        self.campaign = replace(self.campaign, stash=tuple(each for each in left if each.count > 0))
        return replace(line, count=count)

    def tell(self, event: JournalEvent) -> None:
        """Adds the operation's main event, ahead of any that followed from it."""
        self.events.insert(0, event)
        self.write.tallies.reason = one_line(event.why)

    @property
    def summary(self) -> str:
        """The events so far, in plain words and without their reasons."""
        return " ".join(links.plain(replace(each, why="").sentence) for each in self.events)

    def save(self) -> None:
        """Stores the changes. Their events are the GM's alone if only NPCs had a part in them."""
        characters.put(self.write, list(self.members.values()), self._stored)
        if shared := self.campaign != self._stored_campaign:
            campaigns.put(self.write, self.campaign)
        secret = not (shared or party_wording.has_player_character(self._stored))
        journal.record(self.write, self.campaign.id, [replace(each, gm_only=secret) for each in self.events])


@contextmanager
def changing(library: Library, label: str, campaign_id: str, *holders: str) -> Iterator[Holdings]:
    """Runs the block as one operation, and stores what it did to the holdings along with its events."""
    with library.write(label) as write:
        holdings = Holdings(write, campaign_id, holders)
        write.tallies.passes_gear = True
        yield holdings
        holdings.save()
