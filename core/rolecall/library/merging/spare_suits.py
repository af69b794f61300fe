"""Where two copies each got someone a suit of armour, the one not chosen goes to the party's stash."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection

from rolecall.errors import RolecallError
from rolecall.gamekit.catalogue import Catalogue
from rolecall.library import campaigns
from rolecall.library.merging.records import CHARACTER, kind_of
from rolecall.library.storage import ancestors, tally_log
from rolecall.library.storage.ancestors import Descent
from rolecall.library.storage.catalogue import games_of
from rolecall.library.storage.transaction import Transaction
from rolecall.merge import cells
from rolecall.merge.fields import Worn
from rolecall.merge.questions import ANSWERED, Question
from rolecall.merge.tallies import TallyChange, digest, with_amount
from rolecall.model import Character, Goods
from rolecall.structs import replace


def offered(
    connection: Connection, who: Any, question: Question, descent: Descent | None = None
) -> list[Goods]:
    """Returns the suits that a question is between, if they were bought or passed on and are still owned.

    One that was typed onto the sheet is only a choice. A suit has the same id in every library. `descent` is
    the character's, where that is not stored yet.
    """
    if question.kind != "value" or not isinstance(cells.find(kind_of(who).rule, who, question.key)[0], Worn):
        return []
    if descent is None:
        key = ancestors.part_keys(CHARACTER.name, who.id)[0]
        descent = ancestors.descents(connection, [key]).get(key, Descent())
    log = [change for each in sorted(descent.notes.values(), key=lambda n: n.made) for change in each.changes]
    log += [change for row in tally_log.since(connection, who.id, descent.logged) for change in row.changes]
    latest = {
        each.tally.key: each
        for each in log
        if cells.above(each.tally.key) == question.key and not each.id.endswith(ANSWERED)
    }
    values = (option.values.get(question.key) for option in question.options)
    names = [each.get("name") for each in values if isinstance(each, dict)]
    gains = (e for e in latest.values() if e.amount > 0 and e.in_journal and e.tally.name in names)
    return [suit for each in gains if (suit := _as_goods(games_of(connection), who, each))]


def _as_goods(catalogue: Catalogue, who: Character, gain: TallyChange) -> Goods | None:
    rule, key = CHARACTER.rule, cells.above(gain.tally.key)
    with suppress(RolecallError):  # a file may have put anything in place of the item
        wearing = CHARACTER.retyped(catalogue, with_amount(rule, who, gain.tally, 1))
        if entry := gain.tally.item and cells.find(rule, wearing, key)[1]:
            goods = catalogue[cells.steps_of(key)[1]].party.new_goods(entry, 1)
            return replace(goods, id=digest(who.id, *gain.identity))
    return None


def unworn(who: Any, question: Question, suits: Iterable[Goods]) -> list[Goods]:
    """Returns those of a question's suits that the character is not wearing."""
    worn = cells.find(kind_of(who).rule, who, question.key)[1]
    return [each for each in suits if each.name != getattr(worn, "name", None)]


def stash(write: Transaction, who: Any, question: Question, suits: list[Goods]) -> None:
    """Leaves the stash with the suits that are not worn, and without one that another answer put there."""
    if suits:
        home, ids = campaigns.load(write, who.campaign_id), {each.id for each in suits}
        lines = (*(each for each in home.stash if each.id not in ids), *unworn(who, question, suits))
        campaigns.put(write, replace(home, stash=lines))
