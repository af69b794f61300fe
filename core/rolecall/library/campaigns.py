"""Campaigns: reading them, and one function for each thing that a user does to one."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from sqlalchemy import Row, select

from rolecall.errors import UNREADABLE, RolecallError
from rolecall.gamekit.catalogue import Catalogue
from rolecall.gamekit.house_rules import rules_for
from rolecall.library import packs
from rolecall.library.library import Library
from rolecall.library.storage.tables import campaigns, characters
from rolecall.library.storage.transaction import Transaction, encode, now, reading_back
from rolecall.model import Campaign, Character, Encounter
from rolecall.packs.rules import AnyRules
from rolecall.structs import replace
from rolecall.text import fold, natural_sort_key, one_line, printable, unused_name


class UnreadableCampaign(RolecallError):
    """One campaign's record is damaged. The rest of the library can still be used."""

    def __init__(self, name: str) -> None:
        super().__init__(f"The campaign “{name}” can't be read. Its history or a backup may hold it.")


def list_all(library: Library) -> list[Campaign]:
    """Returns the campaigns outside the trash, by name. An unreadable one is left out, with a warning."""
    return _readable(library)


def _readable(library: Library, wanted: str | None = None) -> list[Campaign]:
    """Does the work of `list_all`, but raises UnreadableCampaign if `wanted` is the name of one."""
    with library.read() as connection:
        stored = connection.execute(select(campaigns).where(campaigns.c.trashed_at.is_(None))).all()
    found, unreadable = [], {}
    for row in sorted(stored, key=lambda row: natural_sort_key(row.name)):
        try:
            found.append(_decode(library.games, row))
        except UnreadableCampaign:
            unreadable[row.id] = row.name
    for key, name in unreadable.items():
        if wanted is not None and fold(name) == fold(wanted):
            raise UnreadableCampaign(name)
        if key not in library.unreadable_campaigns:
            library.warn(str(UnreadableCampaign(name)))
    library.unreadable_campaigns = unreadable
    return found


def get(library: Library, campaign_id: str) -> Campaign:
    """Returns the campaign, even from the trash, or raises RolecallError if it is gone."""
    with library.read() as connection:
        return _decode(library.games, connection.execute(select(campaigns).filter_by(id=campaign_id)).first())


def named(library: Library, name: str) -> Campaign | None:
    """Returns the campaign of that name, ignoring case and accents, or None."""
    return next((each for each in _readable(library, name) if fold(each.name) == fold(name)), None)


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
    return rules_for(library.games[game_id], campaign, packs.get_many(library, campaign.packs))


def create(library: Library, campaign: Campaign) -> Campaign:
    with library.write(f"Create campaign {one_line(campaign.name)}") as write:
        return put(write, campaign)


def edit(library: Library, campaign_id: str, label: str, change: Callable[[Campaign], Campaign]) -> None:
    """Applies `change` to the campaign as it is now stored."""
    with library.write(label) as write:
        before = load(write, campaign_id)
        if (after := tidied(change(before))) != before:
            put(write, after)


def delete(library: Library, campaign: Campaign) -> None:
    """Moves the campaign to the trash. Its characters and fights are hidden until it is restored."""
    with library.write(f"Delete campaign {campaign.name}") as write:
        write.update(campaigns.c.id, [campaign.id], trashed_at=now())


def start_afresh(library: Library, campaign_id: str, name: str) -> None:
    """Gives an unreadable campaign the usual rules and no notes, so that its characters and fights open."""
    with library.write(f"Repair campaign {name}") as write:
        played = select(characters.c.data).filter_by(campaign_id=campaign_id)
        stored = "".join(write.connection.scalars(played))
        games = tuple(key for key in library.games if f'"{key}":{{' in stored) or tuple(
            library.games.built_in
        )
        put_renamed(write, Campaign(id=campaign_id, name=name, games=games))


def load(write: Transaction, campaign_id: str) -> Campaign:
    """Does the same as `get`, inside a transaction."""
    return _decode(write.games, write.connection.execute(select(campaigns).filter_by(id=campaign_id)).first())


def put(write: Transaction, campaign: Campaign) -> Campaign:
    """Validates and stores the campaign, out of the trash, and returns it as stored."""
    campaign = tidied(campaign)
    if not campaign.name:
        raise RolecallError("A campaign needs a name.")
    if not campaign.games:
        raise RolecallError("A campaign plays at least one game.")
    if fold(campaign.name) in _other_names(write, campaign.id):
        raise RolecallError(f"There is already a campaign called {campaign.name}.")
    stored = write.connection.scalar(select(campaigns.c.data).filter_by(id=campaign.id)) or ""
    for encounter in campaign.encounters:
        if encode(encounter) not in stored:
            _check_encounter(write.games, encounter)
    with suppress(*UNREADABLE):  # a new campaign has no earlier version, and a damaged one is being replaced
        write.tallies.note(msgspec.json.decode(stored, type=Campaign), campaign)
    row = {
        "id": campaign.id,
        "name": campaign.name,
        "data": _readable_json(write.games, campaign),
        "trashed_at": None,
    }
    write.put(campaigns.c.id, [campaign.id], [row])
    return campaign


def existing_or_new(write: Transaction, campaign: Campaign) -> Campaign:
    """Returns `campaign`, unless it is unstored and another program has just stored one of its name.

    In that case it returns the stored one.
    """
    live = write.connection.execute(select(campaigns).where(campaigns.c.trashed_at.is_(None))).all()
    namesakes = [row for row in live if fold(row.name) == fold(campaign.name)]
    return (
        campaign
        if not namesakes or any(row.id == campaign.id for row in live)
        else _decode(write.games, namesakes[0])
    )


def ensure_stored_for(write: Transaction, campaign: Campaign, arrivals: Sequence[Character]) -> None:
    """Makes sure that the campaign is stored, and plays every game that the arrivals have a sheet for.

    A stored campaign keeps its other settings, and comes out of the trash.
    """
    row = write.connection.execute(select(campaigns).filter_by(id=campaign.id)).first()
    campaign = _decode(write.games, row) if row else campaign
    games = tuple(dict.fromkeys([*campaign.games, *(game for each in arrivals for game in each.sheets)]))
    if row is None or row.trashed_at or games != campaign.games:
        put_renamed(write, replace(campaign, games=games))


def put_renamed(write: Transaction, campaign: Campaign) -> Campaign:
    """Stores the campaign as `put` does, adding a number to its name if another campaign has that name."""
    return put(write, replace(campaign, name=unused_name(campaign.name, _other_names(write, campaign.id))))


def tidied(campaign: Campaign) -> Campaign:
    """Returns the campaign as it would be stored, with its text cleaned."""
    return replace(campaign, name=one_line(campaign.name), notes=printable(campaign.notes))


def _other_names(write: Transaction, campaign_id: str) -> set[str]:
    query = select(campaigns.c.name).where(campaigns.c.trashed_at.is_(None), campaigns.c.id != campaign_id)
    return set(map(fold, write.connection.scalars(query)))


def from_plain(catalogue: Catalogue, plain: Any) -> Campaign:
    """Builds a campaign from plain JSON values. It raises one of UNREADABLE if the campaign can't be used."""
    campaign = msgspec.convert(plain, Campaign)
    for game_id in campaign.games:
        # A game is loaded only if it has something to check. One that is unknown raises here.
        if game_id not in catalogue.titles or any(key.startswith(f"{game_id}.") for key in campaign.options):
            for milestone in catalogue[game_id].milestones:
                milestone.number(campaign)
    return campaign


def _readable_json(catalogue: Catalogue, campaign: Campaign) -> str:
    """Returns the campaign as JSON for storing, or raises RolecallError if it could not be read back."""
    with reading_back(campaign.name):
        from_plain(catalogue, msgspec.json.decode(data := encode(campaign)))
    return data


def _check_encounter(catalogue: Catalogue, encounter: Encounter) -> None:
    if game := catalogue.get(encounter.game):
        with reading_back(encounter.name):
            for member in encounter.members:
                if not member.character_id:
                    msgspec.json.decode(encode(member.sheet), type=game.sheet_type)


def _decode(catalogue: Catalogue, row: Row[Any] | None) -> Campaign:
    if row is None:
        raise RolecallError("That campaign is no longer in the library.")
    try:
        return from_plain(catalogue, msgspec.json.decode(row.data))
    except UNREADABLE as error:
        raise UnreadableCampaign(row.name) from error
