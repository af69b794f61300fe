"""Ties between characters. A campaign holds them, so that both ends see the same one."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct
from sqlalchemy import select

from rolecall.errors import RolecallError
from rolecall.library import campaigns
from rolecall.library.library import Library
from rolecall.library.storage import tables
from rolecall.library.storage.queries import names_by_id
from rolecall.library.storage.tables import characters
from rolecall.library.storage.transaction import Transaction
from rolecall.merge.fields import with_new_id
from rolecall.model import Campaign, Character, Tie
from rolecall.structs import replace
from rolecall.text import one_line

_MOST_LETTERS = 200


class NamedTie(Struct, frozen=True):
    """A tie, with today's name of each end."""

    tie: Tie
    source: str
    target: str


def of(library: Library, campaign: Campaign, character_id: str) -> list[NamedTie]:
    """Returns a character's ties, from either end. One to someone who is in the trash waits for them."""
    if not (ties := [tie for tie in campaign.ties if character_id in (tie.source, tie.target)]):
        return []
    ends = {key for tie in ties for key in (tie.source, tie.target)}
    with library.read() as connection:
        names = names_by_id(connection, characters, list(ends))
    whole = (tie for tie in ties if tie.source in names and tie.target in names)
    return [NamedTie(tie, names[tie.source], names[tie.target]) for tie in whole]


def with_tie(campaign: Campaign, tie: Tie, old: Tie | None = None) -> Campaign:
    """Returns the campaign with a new tie, or with this one in place of `old`."""
    if not (words := one_line(tie.words)):
        raise RolecallError("Say what the tie is, such as “owes 200 to” or “is the sister of”.")
    if len(words) > _MOST_LETTERS:
        raise RolecallError(f"A tie's words are past the limit of {_MOST_LETTERS} characters.")
    if tie.source == tie.target:
        raise RolecallError("A tie takes two characters.")
    if old is None:
        return replace(campaign, ties=(*campaign.ties, with_new_id(replace(tie, words=words))))
    new = replace(tie, id=old.id, words=words)
    return replace(campaign, ties=tuple(new if each.id == old.id else each for each in campaign.ties))


def without_tie(campaign: Campaign, tie: Tie) -> Campaign:
    return replace(campaign, ties=tuple(each for each in campaign.ties if each.id != tie.id))


def follow_move(write: Transaction, moved: Sequence[Character], campaign_id: str) -> None:
    """Brings into a campaign each tie of those who have moved there, once both of its ends are in it."""
    ids, arrived = {each.id for each in moved}, list[Tie]()
    there = set(write.connection.scalars(select(characters.c.id).filter_by(campaign_id=campaign_id)))
    for key in write.connection.scalars(select(tables.campaigns.c.id).filter_by(trashed_at=None)).all():
        with suppress(campaigns.UnreadableCampaign):
            old = campaigns.load(write, key)
            ends = ((tie, {tie.source, tie.target}) for tie in old.ties if key != campaign_id)
            if leaving := [tie for tie, both in ends if both & ids and both <= there]:
                campaigns.put(write, replace(old, ties=tuple(tie for tie in old.ties if tie not in leaving)))
                arrived += leaving
    if arrived:
        home = campaigns.load(write, campaign_id)
        campaigns.put(
            write, replace(home, ties=tuple({tie.id: tie for tie in (*home.ties, *arrived)}.values()))
        )
