"""Moves money between a party's members, its purse and the world outside, and lists the ledger.

Each operation is one step to undo, writes itself into the journal, and returns a line on what it did.
"""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence

from rolecall.errors import RolecallError, RuleError
from rolecall.gamekit import purses
from rolecall.gamekit.catalogue import Catalogue
from rolecall.gamekit.game import AnyGame
from rolecall.journal import links
from rolecall.journal.pages import LEDGER_KINDS, EventKind, JournalEvent
from rolecall.library import characters, journal, roster
from rolecall.library.library import Library
from rolecall.library.party import party_wording
from rolecall.library.party.party_holdings import OUTSIDE, PARTY, PURSE, Holdings, changing
from rolecall.library.storage import tally_log
from rolecall.merge.cells import steps_of
from rolecall.merge.tallies import Tally
from rolecall.model import Character
from rolecall.text import fold


def ledger(library: Library, campaign_id: str) -> list[tuple[datetime.date | None, JournalEvent]]:
    """Returns the events about experience, money and gear, the latest first.

    They are the journal's, and the changes to money and experience that were made on a sheet.
    """
    found = [*journal.events(library, campaign_id, LEDGER_KINDS), *_made_on_sheets(library, campaign_id)]
    return sorted(found, key=lambda each: each[0] or datetime.date.min)[::-1]


def _made_on_sheets(
    library: Library, campaign_id: str
) -> Iterator[tuple[datetime.date | None, JournalEvent]]:
    with library.read() as connection:
        noted = tally_log.outside_journal(connection, campaign_id)
    people = (
        {row.id: row for row in roster.rows(library, campaign_id, list({key for key, _ in noted}))}
        if noted
        else {}
    )
    for who, row in ((people[key], row) for key, row in noted if key in people):
        for change in row.changes:
            if unit := _unit_of(library.games, change.tally):
                kind: EventKind = "xp" if unit == "XP" else "money"
                verb = "got" if change.amount > 0 else "lost" if kind == "xp" else "paid"
                why = "it may have been noted twice" if change.holds else change.reason or "on the sheet"
                event = JournalEvent(
                    kind=kind, who=links.to(who), what=f"{verb} {abs(change.amount):,} {unit}", why=why
                )
                yield _day_of(row.at), event


def _day_of(time: str) -> datetime.date | None:
    """Returns the local date of a time that may have come in a file, or None if it can't be read."""
    try:
        return datetime.datetime.fromisoformat(time).astimezone().date()
    except (OSError, OverflowError, ValueError):
        return None


def _unit_of(catalogue: Catalogue, tally: Tally) -> str:
    """Returns what a character's tally counts, if that is experience or money, and otherwise ""."""
    if tally.is_gear or len(steps := steps_of(tally.key)) < 2:
        return ""
    holder, game_id, *_ = steps
    if holder == "counters":
        return purses.CREDITS if fold(tally.name) == fold(purses.CREDITS) else ""
    return catalogue[game_id].party.unit_of(tally.name) if game_id in catalogue else ""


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
        holdings.write.label = f"{verb} {characters.group_label(served)}"
        what = f"{'paid' if amount < 0 else 'got'} {words}"
        holdings.tell(
            party_wording.award_event("money", served, what, why, _other_side(holdings, source, amount))
        )
    return " ".join([holdings.summary, *skipped])


def sharers(catalogue: Catalogue, group: Sequence[Character], game: AnyGame) -> list[Character]:
    """Returns those of the group among whom the game's money is split: people who use that currency."""
    alike = [
        each
        for each in catalogue.among({key for who in group for key in who.sheets})
        if purses.currency(each) == purses.currency(game)
    ]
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
        group = sharers(
            library.games, [holdings.members[key] for key in ids if key in holdings.members], game
        )
        if not group:
            raise RolecallError(f"Nobody who is ticked takes a share of {purses.currency(game)}.")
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
        holdings.tell(party_wording.award_event("money", served, f"got {_money(game, share)}", why, tail))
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
    return f"{abs(amount):,} {purses.currency(game)}"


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
            " ".join(party_wording.left_out(refused)) or "Tick someone on the other side of the payment."
        )
    return served, party_wording.left_out(refused)
