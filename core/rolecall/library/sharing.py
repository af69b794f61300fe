"""Gathers the players' copy of a campaign from the library, and shares an NPC."""

from collections.abc import Sequence

from rolecall.errors import RolecallError
from rolecall.exchange.players_copy import PlayersCopy, players_copy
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
    found = _copy_with(library, campaign, shared_ids(library, campaign))
    return replace(
        found, characters=tuple(sorted(found.characters, key=lambda each: natural_sort_key(each.name)))
    )


def journal_of(library: Library, campaign: Campaign) -> PlayersCopy:
    """Does the same with only the characters whom the pages link to, which is quicker in a crowd."""
    linked = {key for page in journal.list_all(library, campaign.id) for key in journal.linked_from(page)}
    return _copy_with(
        library,
        campaign,
        [row.id for row in roster.rows(library, campaign.id, sorted(linked))] if linked else [],
    )


def setup_of(library: Library, campaign: Campaign) -> PlayersCopy:
    """Returns only the rules and packs of the players' copy."""
    return players_copy(library.games, campaign, packs.get_many(library, campaign.packs), (), ())


def shared_ids(library: Library, campaign: Campaign) -> list[str]:
    """Returns the ids of those who may be in the players' copy, without reading anyone's sheet."""
    with library.read() as connection:
        met = known_names.in_campaign(connection, campaign.id)
    rows = roster.rows(library, campaign.id)
    return [row.id for row in rows if row.kind == "pc" or row.id in met or not row.games]


def _copy_with(library: Library, campaign: Campaign, ids: Sequence[str]) -> PlayersCopy:
    cast = (each for batch in watched(list(batches(ids))) for each in characters.get_many(library, batch))
    used, pages = packs.get_many(library, campaign.packs), journal.list_all(library, campaign.id)
    return players_copy(library.games, campaign, used, cast, pages)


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
