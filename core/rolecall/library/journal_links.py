"""What a campaign's journal can link to, and the journal as a folder of files."""

from collections.abc import Collection, Sequence

from rolecall.journal.links import Directory, Target
from rolecall.journal.pages import PAGE_KINDS, Page, front_page
from rolecall.library import characters, journal, roster, sharing
from rolecall.library.library import Library
from rolecall.library.storage import known_names
from rolecall.library.storage.queries import names_by_id
from rolecall.library.transfer.omissions import Omissions
from rolecall.model import KINDS, Campaign


def directory(library: Library, campaign: Campaign, pages: Sequence[Page]) -> Directory:
    """Returns the campaign's characters and these pages, and whatever else the pages link to."""
    order = list(KINDS)
    rows = sorted(roster.rows(library, campaign.id), key=lambda row: (order.index(row.kind), row.id))
    with library.read() as connection:
        met = known_names.in_campaign(connection, campaign.id)
    targets = [
        Target(
            row.id,
            row.name,
            "character",
            KINDS[row.kind],
            public=row.kind == "pc",
            known_as=met.get(row.id, ""),
        )
        for row in rows
    ]
    targets += [
        Target(page.id, page.name, "page", PAGE_KINDS[page.kind], public=not page.gm_only) for page in pages
    ]
    linked = {key for page in (front_page(campaign), *pages) for key in journal.linked_from(page)}
    return Directory([*targets, *looked_up(library, linked - {each.id for each in targets})])


def looked_up(library: Library, ids: Collection[str]) -> list[Target]:
    """Returns the characters and pages that have these ids, even in the trash. None is `offered`."""
    found = []
    with library.read() as connection:
        for kind, table in journal.LINKED_TABLES.items():
            names = names_by_id(connection, table, sorted(ids), trashed_too=True)
            found += [Target(key, name, kind, offered=False) for key, name in names.items()]
    return found


def vault_files(library: Library, campaign: Campaign, for_gm: bool, omissions: Omissions) -> dict[str, str]:
    """Returns the files of the players' copy, or else of the journal and everyone who is linked to or tied.

    Pages and characters that can't be read are noted in `omissions`.
    """
    from rolecall.exchange.journal import vault

    if not for_gm:
        copy = sharing.copy_of(library, campaign)
        omissions.check_players_copy(campaign, copy)
        return vault.files(library.games, copy.pages, copy.characters, (), copy.directory)
    stored = journal.list_all(library, campaign.id)
    pages = [front_page(campaign), *stored] if campaign.notes else stored
    ids = [row.id for row in roster.rows(library, campaign.id) if row.kind == "pc"]
    ids += [key for page in pages for key in sorted(journal.linked_from(page))]
    ids += [key for tie in campaign.ties for key in (tie.source, tie.target)]
    cast = characters.get_many(library, list(dict.fromkeys(ids)))
    omissions.check_pages([campaign], stored)
    omissions.check_characters(set(ids), cast)
    return vault.files(library.games, pages, cast, campaign.ties, directory(library, campaign, stored))
