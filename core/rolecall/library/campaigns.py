"""Campaigns: reading them, and one function for each thing that a user does to one."""

from collections.abc import Callable, Sequence

import msgspec
from sqlalchemy import select

from rolecall.errors import UNREADABLE, RolecallError
from rolecall.gamekit.house_rules import rules_for
from rolecall.games.registry import GAMES
from rolecall.library import packs
from rolecall.library.library import Library
from rolecall.library.storage.errors import Damaged
from rolecall.library.storage.tables import campaigns
from rolecall.library.storage.transaction import Transaction, encode, now
from rolecall.model import Campaign, Character
from rolecall.packs.rules import AnyRules
from rolecall.structs import replace
from rolecall.text import fold, natural_sort_key, one_line, printable, unused_name


def list_all(library: Library) -> list[Campaign]:
    """Returns the campaigns that are not in the trash, sorted by name."""
    with library.read() as connection:
        stored = connection.execute(select(campaigns).where(campaigns.c.trashed_at.is_(None))).all()
    found = []
    for row in sorted(stored, key=lambda row: natural_sort_key(row.name)):
        try:
            found.append(_decode(row.data))
        except UNREADABLE as error:
            raise Damaged(f"The campaign “{row.name}” can't be read. A backup may hold it.") from error
    return found


def get(library: Library, campaign_id: str) -> Campaign:
    """Returns the campaign, even from the trash, or raises RolecallError if it is gone."""
    with library.read() as connection:
        return _decode(connection.scalar(select(campaigns.c.data).where(campaigns.c.id == campaign_id)))


def named(library: Library, name: str) -> Campaign | None:
    """Returns the campaign of that name, ignoring case and accents, or None."""
    return next((campaign for campaign in list_all(library) if fold(campaign.name) == fold(name)), None)


def named_or_new(library: Library, name: str | None) -> Campaign | None:
    """Returns the campaign of that name, or else a new, unstored one with no games. No name gives None."""
    return None if name is None else named(library, name) or Campaign(name=one_line(name), games=())


def named_or_all(library: Library, name: str | None) -> list[Campaign]:
    """Returns the campaign of that name in a list, or every campaign if `name` is None."""
    if name is None:
        return list_all(library)
    if (campaign := named(library, name)) is None:
        raise not_found_error(name)
    return [campaign]


def not_found_error(name: str) -> RolecallError:
    return RolecallError(f"There is no campaign called “{one_line(name)}”.")


def rules(library: Library, campaign: Campaign, game_id: str) -> AnyRules:
    """Returns the game's rules with the campaign's packs and house rules applied."""
    return rules_for(GAMES[game_id], campaign, packs.get_many(library, campaign.packs))


def create(library: Library, campaign: Campaign) -> Campaign:
    with library.write(f"Create campaign {one_line(campaign.name)}") as write:
        return put(write, campaign)


def edit(
    library: Library,
    campaign_id: str,
    label: str,
    change: Callable[[Campaign], Campaign],
    burst: object = None,
) -> None:
    """Applies `change` to the campaign as it is now stored. `Library.write` explains `burst`."""
    with library.write(label, burst) as write:
        before = load(write, campaign_id)
        if (after := _tidy(change(before))) != before:
            put(write, after)


def delete(library: Library, campaign: Campaign) -> None:
    """Moves the campaign to the trash. Its characters and fights are hidden until it is restored."""
    with library.write(f"Delete campaign {campaign.name}") as write:
        write.update(campaigns.c.id, [campaign.id], trashed_at=now())


def load(write: Transaction, campaign_id: str) -> Campaign:
    """Does the same as `get`, inside a transaction."""
    return _decode(write.connection.scalar(select(campaigns.c.data).where(campaigns.c.id == campaign_id)))


def put(write: Transaction, campaign: Campaign) -> Campaign:
    """Validates and stores the campaign, out of the trash, and returns it as stored."""
    campaign = _tidy(campaign)
    if not campaign.name:
        raise RolecallError("A campaign needs a name.")
    if not campaign.games:
        raise RolecallError("A campaign plays at least one game.")
    if fold(campaign.name) in _other_names(write, campaign.id):
        raise RolecallError(f"There is already a campaign called {campaign.name}.")
    row = {"id": campaign.id, "name": campaign.name, "data": encode(campaign), "trashed_at": None}
    write.put(campaigns.c.id, [campaign.id], [row])
    return campaign


def existing_or_new(write: Transaction, campaign: Campaign) -> Campaign:
    """Returns `campaign`, unless it is unstored and another program has just stored one of its name.

    In that case it returns the stored one.
    """
    live = write.connection.execute(select(campaigns).where(campaigns.c.trashed_at.is_(None))).all()
    namesakes = [row.data for row in live if fold(row.name) == fold(campaign.name)]
    return campaign if not namesakes or any(row.id == campaign.id for row in live) else _decode(namesakes[0])


def ensure_stored_for(
    write: Transaction, campaign: Campaign, arrivals: Sequence[Character], replacing: bool = False
) -> None:
    """Makes sure that the campaign is stored, and plays every game that the arrivals have a sheet for.

    A stored campaign keeps its other settings, unless `replacing` is set.
    """
    query = select(campaigns.c.data).where(campaigns.c.id == campaign.id, campaigns.c.trashed_at.is_(None))
    stored = write.connection.scalar(query)
    old = _decode(stored) if stored else None
    campaign = campaign if replacing or old is None else old
    games = tuple(dict.fromkeys([*campaign.games, *(game for each in arrivals for game in each.sheets)]))
    if replace(campaign, games=games) != old:
        put_renamed(write, replace(campaign, games=games))


def put_renamed(write: Transaction, campaign: Campaign) -> Campaign:
    """Stores the campaign as `put` does, adding a number to its name if another campaign has that name."""
    return put(write, replace(campaign, name=unused_name(campaign.name, _other_names(write, campaign.id))))


def _tidy(campaign: Campaign) -> Campaign:
    return replace(campaign, name=one_line(campaign.name), notes=printable(campaign.notes))


def _other_names(write: Transaction, campaign_id: str) -> set[str]:
    query = select(campaigns.c.name).where(campaigns.c.trashed_at.is_(None), campaigns.c.id != campaign_id)
    return set(map(fold, write.connection.scalars(query)))


def _decode(data: str | None) -> Campaign:
    if data is None:
        raise RolecallError("That campaign is no longer in the library.")
    return msgspec.json.decode(data, type=Campaign)
