"""Moves money between a party's members, its purse and the world outside, and lists the ledger.

Each operation is one step to undo, writes itself into the journal, and returns a line on what it did.
"""

import datetime
from collections import defaultdict
from collections.abc import Sequence

from rolecall.errors import RolecallError, RuleError
from rolecall.gamekit.game import AnyGame
from rolecall.games.registry import GAMES
from rolecall.journal.pages import LEDGER_KINDS, JournalEvent
from rolecall.library import journal, party
from rolecall.library.library import Library
from rolecall.library.party_holdings import OUTSIDE, PARTY, PURSE, Holdings, changing
from rolecall.model import Character


def ledger(library: Library, campaign_id: str) -> list[tuple[datetime.date | None, JournalEvent]]:
    """Returns the journal's events about experience, money and gear, the latest first."""
    return journal.events(library, campaign_id, LEDGER_KINDS)[::-1]


def pay_each(
    library: Library,
    campaign_id: str,
    ids: Sequence[str],
    game: AnyGame,
    amount: int,
    source: str = OUTSIDE,
    why: str = "",
) -> str:
    """Gives each character `amount` from `source`, which must have enough for all of them.

    A negative amount is a charge that goes to `source`, and skips anyone who can't pay.
    """
    words = _money(game, amount)
    with changing(library, "", campaign_id, *ids, source) as holdings:
        served, skipped = _pay_all(holdings, [key for key in ids if key != source], game, amount)
        holdings.must_pay(source, game, -amount * len(served))
        verb = f"Take {words} from" if amount < 0 else f"Give {words} to"
        holdings.write.label = f"{verb} {party.group_label(served)}"
        what = f"{'paid' if amount < 0 else 'got'} {words}"
        holdings.tell(party.award_event("money", served, what, why, _other_side(holdings, source, amount)))
    return " ".join([holdings.summary, *skipped])


def sharers(group: Sequence[Character], game: AnyGame) -> list[Character]:
    """Returns those of the group among whom the game's money is split: people who use that currency."""
    alike = [each for each in GAMES.values() if party.currency(each) == party.currency(game)]
    return [
        who
        for who in group
        if any(each.id in who.sheets and each.party.takes_a_share(who.sheets[each.id]) for each in alike)
    ]


def split(
    library: Library,
    campaign_id: str,
    ids: Sequence[str],
    game: AnyGame,
    total: int,
    source: str = PARTY,
    why: str = "",
) -> str:
    """Splits `total` from `source` into equal, whole shares.

    The remainder, with any share that can't be held, stays with `source`. From outside, it goes to the purse.
    """
    if total < 0:
        raise RolecallError("Only an amount above 0 can be split.")
    words, keeper = _money(game, total), source or PARTY
    with changing(library, f"Split {words}", campaign_id, *ids, source) as holdings:
        group = sharers([holdings.members[key] for key in ids if key in holdings.members], game)
        if not group:
            raise RolecallError(f"Nobody who is ticked takes a share of {party.currency(game)}.")
        if not (share := total // len(group)):
            raise RolecallError(f"{words} is too little to split between {len(group):,}.")
        holdings.must_pay(source, game, -total)
        served, skipped = _pay_all(holdings, [each.id for each in group], game, share)
        left = total - share * len(served)
        holdings.must_pay(keeper, game, left)
        tail = " ".join(filter(None, [f"in a split of {total:,}", _other_side(holdings, source, total)]))
        if left:
            fate = {PARTY: "stayed in it", OUTSIDE: f"went to {PURSE.lower()}"}.get(
                source, "stayed with them"
            )
            tail += f", and {left:,} {fate}"
        holdings.tell(party.award_event("money", served, f"got {_money(game, share)}", why, tail))
    return " ".join([holdings.summary, *skipped])


def pay_purse(
    library: Library, campaign_id: str, game: AnyGame, amount: int, source: str = OUTSIDE, why: str = ""
) -> str:
    """Moves `amount` from `source` into the party's purse. A negative amount goes the other way."""
    words = _money(game, amount)
    if source == PARTY:
        raise RolecallError("The purse can't pay itself.")
    label = f"Take {words} from the purse" if amount < 0 else f"Put {words} in the purse"
    with changing(library, label, campaign_id, source) as holdings:
        holdings.must_pay(source, game, -amount)
        holdings.pay(PARTY, game, amount)
        what = f"{'paid' if amount < 0 else 'got'} {words} {_other_side(holdings, source, amount)}"
        holdings.tell(JournalEvent(kind="money", who=PURSE, what=what.strip(), why=why))
    return holdings.summary


def _money(game: AnyGame, amount: int) -> str:
    """Returns the size of an amount with its currency, or raises RolecallError if it is nothing."""
    if not amount:
        raise RolecallError("Type an amount other than 0.")
    return f"{abs(amount):,} {party.currency(game)}"


def _other_side(holdings: Holdings, source: str, amount: int) -> str:
    return f"{'to' if amount < 0 else 'from'} {holdings.named(source, PURSE)}" if source else ""


def _pay_all(
    holdings: Holdings, ids: Sequence[str], game: AnyGame, amount: int
) -> tuple[list[Character], list[str]]:
    """Returns those who were paid or charged, and why any others were not. It refuses if nobody was."""
    served, refused = [], defaultdict(list)
    for who in (holdings.members[key] for key in ids if key in holdings.members):
        try:
            holdings.pay(who.id, game, amount)
        except RuleError as refusal:
            refused[str(refusal)].append(who)
        else:
            served.append(who)
    if not served:
        raise RolecallError(
            " ".join(party.left_out(refused)) or "Tick someone on the other side of the payment."
        )
    return served, party.left_out(refused)
