"""Gathers the players' copy of a campaign from the library, and shares an NPC."""

from collections.abc import Collection, Sequence

from rolecall.errors import RolecallError
from rolecall.exchange.players_copy import PlayersCopy, players_copy
from rolecall.journal.pages import Page
from rolecall.journal.secrets import without_secrets
from rolecall.library import characters, journal, packs, roster
from rolecall.library.library import Library
from rolecall.library.storage import known_names
from rolecall.library.storage.queries import batches
from rolecall.model import Campaign, Introduction
from rolecall.progress import watched
from rolecall.structs import replace
from rolecall.text import natural_sort_key, one_line


def copy_of(library: Library, campaign: Campaign) -> PlayersCopy:
    """Returns the whole of the players' copy, with its characters sorted by the names that they know."""
    found = _copy_with(
        library, campaign, shared_ids(library, campaign), journal.list_all(library, campaign.id)
    )
    return replace(
        found, characters=tuple(sorted(found.characters, key=lambda each: natural_sort_key(each.name)))
    )


def pages_of(library: Library, campaign: Campaign, page_ids: Collection[str]) -> PlayersCopy:
    """Returns as much of the players' copy as it takes to show these pages, which is far quicker.

    It has the characters whom the journal links to, and only the headings of the other pages.
    """
    pages = journal.list_all(library, campaign.id)
    linked = sorted({key for page in pages for key in journal.linked_from(page)})
    ids = [row.id for row in roster.rows(library, campaign.id, linked)] if linked else []
    wanted = [page if page.id in page_ids else replace(page, text="", events=()) for page in pages]
    return _copy_with(library, campaign, ids, wanted)


def setup_of(library: Library, campaign: Campaign) -> PlayersCopy:
    """Returns only the rules and packs of the players' copy."""
    return players_copy(library.games, campaign, packs.get_many(library, campaign.packs), (), ())


def shared_ids(library: Library, campaign: Campaign) -> list[str]:
    """Returns the ids of those who may be in the players' copy, without reading anyone's sheet."""
    with library.read() as connection:
        met = known_names.in_campaign(connection, campaign.id)
    rows = roster.rows(library, campaign.id)
    return [row.id for row in rows if row.kind == "pc" or row.id in met or not row.games]


def _copy_with(
    library: Library, campaign: Campaign, ids: Sequence[str], pages: Sequence[Page]
) -> PlayersCopy:
    cast = (each for batch in watched(list(batches(ids))) for each in characters.get_many(library, batch))
    return players_copy(library.games, campaign, packs.get_many(library, campaign.packs), cast, pages)


def introduce(library: Library, character_id: str, met: Introduction | None) -> None:
    """Sets what the players know of an NPC. None takes them out of the players' copy."""
    if met:
        name, line = (one_line(without_secrets(each)) for each in (met.name, met.line))
        if not name:
            raise RolecallError("Say what the players call them.")
        met = replace(met, name=name, line=line)
    label = "Share {} with the players" if met else "Stop sharing {}"
    characters.edit(library, [character_id], label, lambda old: replace(old, met=met))


def introductions(library: Library, ids: Sequence[str]) -> dict[str, Introduction]:
    """Returns what the players know of each of these characters who is an NPC that they have met, by id."""
    return {each.id: each.met for each in characters.get_many(library, ids) if each.met and each.kind != "pc"}
