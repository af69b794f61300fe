"""What a campaign's journal can link to, and the journal as a folder of files."""

from collections.abc import Collection, Sequence

from sqlalchemy import select

from rolecall.exchange.lineage import without_gm_part
from rolecall.journal.links import Directory, Target
from rolecall.journal.pages import PAGE_KINDS, Page, for_players, front_page
from rolecall.library import characters, journal, roster
from rolecall.library.library import Library
from rolecall.library.storage.transaction import batches
from rolecall.library.transfer.omissions import Omissions
from rolecall.model import KINDS, Campaign


def directory(library: Library, campaign: Campaign, pages: Sequence[Page]) -> Directory:
    """Returns the campaign's characters and these pages, and whatever else the pages link to."""
    order = list(KINDS)
    rows = sorted(roster.rows(library, campaign.id), key=lambda row: (order.index(row.kind), row.id))
    targets = [Target(row.id, row.name, "character", KINDS[row.kind]) for row in rows]
    targets += [Target(page.id, page.name, "page", PAGE_KINDS[page.kind]) for page in pages]
    linked = {key for page in (front_page(campaign), *pages) for key in journal.linked_from(page)}
    return Directory([*targets, *looked_up(library, linked - {each.id for each in targets})])


def looked_up(library: Library, ids: Collection[str]) -> list[Target]:
    """Returns the characters and pages that have these ids, even in the trash. None is `offered`."""
    found = []
    with library.read() as connection:
        for kind, table in journal.LINKED_TABLES.items():
            for batch in batches(sorted(ids)):
                rows = connection.execute(select(table.c.id, table.c.name).where(table.c.id.in_(batch)))
                found += [Target(key, name, kind, offered=False) for key, name in rows]
    return found


def vault_files(
    library: Library, campaign: Campaign, for_gm: bool, omissions: Omissions | None = None
) -> dict[str, str]:
    """Returns the files of the journal, the party, and everyone who is linked to or tied.

    The players' copy has only the shared pages and the player characters, without ties or GM's notes.
    Pages and characters that can't be read are noted in `omissions`.
    """
    from rolecall.exchange.journal import vault

    stored = journal.list_all(library, campaign.id)
    pages = [front_page(campaign)] * bool(campaign.notes) + stored
    pages = pages if for_gm else for_players(pages)
    ids = [row.id for row in roster.rows(library, campaign.id) if row.kind == "pc"]
    if for_gm:
        ids += [key for page in pages for key in sorted(journal.linked_from(page))]
        ids += [key for tie in campaign.ties for key in (tie.source, tie.target)]
    cast = characters.get_many(library, list(dict.fromkeys(ids)))
    if omissions is not None:
        omissions.check_pages([campaign], stored)
        omissions.check_characters(set(ids), cast)
    if not for_gm:
        cast = [without_gm_part(each) for each in cast]
    return vault.files(pages, cast, campaign.ties if for_gm else (), directory(library, campaign, stored))
