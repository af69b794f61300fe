"""Gathers what is exported: the bundle for a .rolecall file, or the entries of `list --json`."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from rolecall.collector import without_collecting
from rolecall.errors import UNREADABLE
from rolecall.exchange.lineage import shared_part
from rolecall.exchange.players_copy import PlayersCopy
from rolecall.exchange.rolecall_file import Bundle, StoredFight
from rolecall.gamekit.catalogue import Catalogue
from rolecall.journal import marks
from rolecall.journal.links import Named
from rolecall.library import campaigns, characters, journal, packs, roster, sharing
from rolecall.library.fighting import fights
from rolecall.library.fighting.open_fight import OpenFight
from rolecall.library.library import Library
from rolecall.library.storage import portraits
from rolecall.library.storage.queries import batches
from rolecall.library.transfer.fight_copies import stored_fight
from rolecall.library.transfer.outgoing import with_ancestry
from rolecall.model import Campaign, Character, Portrait
from rolecall.progress import watched
from rolecall.text import fold


@without_collecting()
def members(library: Library, campaign: Campaign, name: str | None = None) -> list[Character]:
    """Returns the campaign's characters sorted by name, or only those called `name`."""
    rows = [row for row in roster.rows(library, campaign.id) if is_called(row, name)]
    ids = [row.id for row in sorted(rows, key=lambda row: row.sort_name)]
    return [each for batch in watched(list(batches(ids))) for each in characters.get_many(library, batch)]


def is_called(who: Named, name: str | None) -> bool:
    """Returns whether someone has this name or id. Everyone answers to None."""
    return name in (None, who.id) or fold(who.name) == fold(name or "")


def summary(catalogue: Catalogue, character: Character, campaign: Campaign) -> dict[str, Any]:
    """Returns the character's entry in `list --json`. Its keys are a public contract."""
    sheets = {key: catalogue[key].summary(sheet) for key, sheet in character.sheets.items()}
    return {
        "id": character.id,
        "name": character.name,
        "campaign": campaign.name,
        "kind": character.kind,
        "sheets": sheets,
    }


def bundle_characters(library: Library, group: Sequence[Character], for_players: bool = False) -> Bundle:
    """Returns a bundle of the characters, with their portraits and the names of their campaigns.

    It always leaves out the GM's notes. With `for_players`, the group is from the players' copy.
    """
    origins = {key: campaigns.get(library, key).name for key in sorted({each.campaign_id for each in group})}
    pictures = _portraits(library, (each.portrait_id for each in group))
    shared = tuple(map(shared_part, group))
    return with_ancestry(
        library,
        Bundle(origins=origins, characters=shared, portraits=pictures, for_players=for_players),
        for_gm=False,
    )


def bundle_setup(library: Library, campaign: Campaign) -> Bundle:
    """Returns a bundle of the rules and packs in the players' copy of a campaign."""
    return bundle_for_players(library, [sharing.setup_of(library, campaign)], whole=False)


def bundle_for_players(library: Library, copies: Sequence[PlayersCopy], whole: bool = True) -> Bundle:
    """Returns a bundle of the players' copies of some campaigns, which are `whole` or else just set-ups."""
    group = tuple(each for copy in copies for each in copy.characters)
    pages = tuple(each for copy in copies for each in copy.pages)
    pictures = marks.picture_ids(each.text for each in pages)
    bundle = Bundle(
        campaigns=tuple(copy.campaign for copy in copies),
        packs=tuple({each.id: each for copy in copies for each in copy.packs}.values()),
        characters=group,
        portraits=_portraits(library, [*(each.portrait_id for each in group), *pictures]),
        pages=pages,
        for_players=True,
    )
    return with_ancestry(library, bundle, for_gm=False, whole=whole)


def bundle_campaigns(library: Library, chosen: Sequence[Campaign], group: Sequence[Character] = ()) -> Bundle:
    """Returns a bundle of whole campaigns, with their packs, characters, portraits, fights and journals.

    A caller that has already read all their characters can pass them as `group`.
    """
    group = group or [each for campaign in chosen for each in members(library, campaign)]
    played = list(_readable_fights(library, chosen))
    portrait_ids = [each.portrait_id for each in group]
    portrait_ids += [each.met.portrait_id for each in group if each.met]
    portrait_ids += [
        each.portrait_id
        for campaign in chosen
        for encounter in campaign.encounters
        for each in encounter.members
    ]
    portrait_ids += [each.portrait_id for fight in played for each in fight.record.everyone()]
    pages = tuple(page for campaign in chosen for page in journal.list_all(library, campaign.id))
    portrait_ids += marks.picture_ids([*(each.text for each in pages), *(each.notes for each in chosen)])
    bundle = Bundle(
        campaigns=tuple(chosen),
        packs=tuple(packs.get_many(library, [key for campaign in chosen for key in campaign.packs])),
        characters=tuple(group),
        portraits=_portraits(library, portrait_ids),
        fights=tuple(_stored_fight(library, fight.row) for fight in played),
        pages=pages,
    )
    return with_ancestry(library, bundle, for_gm=True)


def _readable_fights(library: Library, chosen: Sequence[Campaign]) -> Iterator[OpenFight]:
    for row in (row for campaign in chosen for row in fights.list_all(library, campaign.id)):
        try:
            yield OpenFight(library, row)
        except UNREADABLE:
            library.warn(f"The fight “{row.name}” can't be read, and is left out. A backup may hold it.")


def _portraits(library: Library, ids: Iterable[str | None]) -> dict[str, Portrait]:
    with library.read() as connection:
        return portraits.get_many(connection, filter(None, ids))


def _stored_fight(library: Library, row: fights.FightRow) -> StoredFight:
    with library.read() as connection:
        return stored_fight(connection, row.id)
