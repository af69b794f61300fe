"""A campaign's journal: reading its pages, what a user does to them, and what play writes into them."""

import datetime
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from sqlalchemy import Connection, Table, select

from rolecall.errors import UNREADABLE, RolecallError
from rolecall.journal import links, secrets
from rolecall.journal.links import Directory, Target, TargetKind
from rolecall.journal.pages import (
    MOST_LETTERS,
    EventKind,
    JournalEvent,
    Page,
    front_page,
    is_front_page,
    reading_order,
)
from rolecall.library import campaigns
from rolecall.library.library import Library, name_or_count
from rolecall.library.storage import known_names
from rolecall.library.storage.tables import characters, pages
from rolecall.library.storage.transaction import Transaction, encode, now, reading_back
from rolecall.merge.fields import with_new_id
from rolecall.model import Campaign, Character
from rolecall.structs import replace
from rolecall.text import fold, one_line, printable

LINKED_TABLES: dict[TargetKind, Table] = {"character": characters, "page": pages}
_UNMET = "someone"
_EVENING = "Evening"


def today() -> datetime.date:
    return datetime.date.today()


def list_all(library: Library, campaign_id: str) -> list[Page]:
    """Returns the campaign's pages in reading order. An unreadable one is left out, with a warning."""
    with library.read() as connection:
        stored = list(_stored(connection, campaign_id))
    for name, page in stored:
        if page is None:
            library.warn_once(f"The journal's page “{name}” can't be read. A backup may hold it.")
    return sorted((page for _, page in stored if page), key=reading_order)


def with_notes(library: Library, campaign: Campaign) -> list[Page]:
    """Returns the campaign's own notes as a page, and then what `list_all` does."""
    return [front_page(campaign), *list_all(library, campaign.id)]


def mentioning(library: Library, campaign: Campaign, target_id: str) -> list[Page]:
    """Returns the campaign's pages that link to a character or page, with the newest entry first."""
    mark = f"@{target_id}"
    query = select(pages.c.data).filter_by(campaign_id=campaign.id, trashed_at=None)
    with library.read() as connection:
        stored = connection.scalars(query.where(pages.c.data.contains(mark, autoescape=True))).all()
    found = sorted(filter(None, map(_decoded, stored)), key=reading_order)
    entries = [page for page in found if page.kind == "entry"]
    candidates = [*reversed(entries), *found[len(entries) :], front_page(campaign)]
    return [page for page in candidates if mentions(page, target_id)]


def mentions(page: Page, target_id: str) -> bool:
    """Returns whether the page links to a character or to another page."""
    texts = (page.text, *(each.sentence for each in page.events))
    return page.id != target_id and any(
        target_id in text and target_id in links.linked_ids(text) for text in texts
    )


def linked_from(page: Page) -> set[str]:
    """Returns the ids of whatever the page's text and events link to."""
    return links.linked_ids("\n".join([page.text, *(each.sentence for each in page.events)]))


def events(
    library: Library, campaign_id: str, kinds: Collection[EventKind]
) -> list[tuple[datetime.date | None, JournalEvent]]:
    """Returns the campaign's events of these kinds, oldest first, each with the date of its entry."""
    found = list_all(library, campaign_id)
    return [(page.date, event) for page in found for event in page.events if event.kind in kinds]


def create(library: Library, page: Page) -> Page:
    with library.write(f"Add {one_line(page.name)} to the journal") as write:
        page = put(write, page)
        link_waiting_names(write, page.campaign_id, [page])
        return page


def start_entry(library: Library, campaign_id: str) -> Page:
    """Adds an entry for today, in which events land from now on."""
    with library.write("") as write:
        entry = _new_entry(campaign_id, _entries(write.connection, campaign_id))
        write.label = f"Add {entry.name} to the journal"
        return put(write, entry)


def append(library: Library, campaign_id: str, paragraph: str) -> Page:
    """Adds a paragraph to the current entry, or to a new one."""
    with library.write("") as write:
        entries = _entries(write.connection, campaign_id)
        entry = current_entry(entries) or _new_entry(campaign_id, entries)
        write.label = f"Write in {entry.name}"
        return put(write, replace(entry, text=f"{secrets.closed(entry.text)}\n\n{paragraph}".lstrip("\n")))


def delete(library: Library, doomed: Sequence[Page]) -> None:
    """Moves the pages to the trash."""
    with library.write(f"Delete {name_or_count([page.name for page in doomed], 'pages')}") as write:
        write.update(pages.c.id, [page.id for page in doomed], trashed_at=now())


def current_entry(entries: Sequence[Page]) -> Page | None:
    """Returns the entry in which events land: the last of today or yesterday that players may see.

    Yesterday counts so that an evening can run past midnight, and awards can wait for the morning.
    """
    recent = today(), today() - datetime.timedelta(days=1)
    open_to_all = (page for page in entries if page.kind == "entry" and not page.gm_only)
    return max((page for page in open_to_all if page.date in recent), key=reading_order, default=None)


def record(write: Transaction, campaign_id: str, happened: Sequence[JournalEvent]) -> None:
    """Adds events to the current entry, or to a new one, as part of the operation that caused them."""
    if happened:
        entries = _entries(write.connection, campaign_id)
        entry = current_entry(entries) or _new_entry(campaign_id, entries)
        tidy = (
            replace(each, what=one_line(each.what), why=_linked(write, campaign_id, one_line(each.why)))
            for each in happened
        )
        named = (_with_known_names(write, each) for each in tidy)
        put(write, replace(entry, events=(*entry.events, *map(with_new_id, named))))


def _with_known_names(write: Transaction, event: JournalEvent) -> JournalEvent:
    """Returns the event with each NPC's link stored under the words that the players may read.

    The GM reads the present name whatever is stored. An unmet NPC's name is stored only in the reason, which
    the GM typed, and in an event that waits for the GM to share it.
    """
    known = known_names.of_npcs(write.connection, links.linked_ids(event.sentence))
    event = _with_names(event, {key: name for key, name in known.items() if name})
    if event.gm_only:
        return event
    unmet = {key: _UNMET for key, name in known.items() if not name}
    who = links.with_names(event.who, unmet)
    if who.startswith(f"[[{_UNMET}@"):
        who = who.replace(_UNMET, _UNMET.capitalize(), 1)
    return replace(event, who=who, what=links.with_names(event.what, unmet))


def _linked(write: Transaction, campaign_id: str, typed: str) -> str:
    """Returns a line with an id in each link that names one of the campaign's characters or pages."""
    if not links.has_waiting_link(typed):
        return typed
    targets = []
    for kind, table in LINKED_TABLES.items():
        query = select(table.c.id, table.c.name).filter_by(campaign_id=campaign_id, trashed_at=None)
        targets += [Target(key, name, kind) for key, name in write.connection.execute(query)]
    return Directory(targets).with_waiting_linked(typed)


def fight_event(name: str, verdict: str) -> JournalEvent:
    return JournalEvent(kind="fight", who=f"“{name}”", what=f"ended: {verdict[:1].lower()}{verdict[1:]}")


def link_waiting_names(write: Transaction, campaign_id: str, named: Sequence[Character | Page]) -> None:
    """Gives ids to the links that were typed before these characters or pages had their names."""
    pages_now = [page for _, page in _stored(write.connection, campaign_id) if page]
    with suppress(campaigns.UnreadableCampaign):
        pages_now.append(front_page(campaigns.load(write, campaign_id)))
    if not (waiting := [page for page in pages_now if links.has_waiting_link(page.text)]):
        return
    directory = Directory(
        Target(each.id, each.name, "page" if isinstance(each, Page) else "character") for each in named
    )
    for page in waiting:
        if (text := directory.with_waiting_linked(page.text)) == page.text:
            continue
        if is_front_page(page):
            campaigns.put_renamed(write, replace(campaigns.load(write, campaign_id), notes=text))
        else:
            put(write, replace(page, text=text))


def _with_names(event: JournalEvent, names: Mapping[str, str]) -> JournalEvent:
    who, what, why = (links.with_names(each, names) for each in (event.who, event.what, event.why))
    return replace(event, who=who, what=what, why=why)


def put(write: Transaction, page: Page) -> Page:
    """Validates and stores the page, out of the trash, and returns it as stored."""
    page = tidied(page)
    with reading_back(page.name):
        msgspec.json.decode(data := encode(page), type=Page)
    row = {"id": page.id, "campaign_id": page.campaign_id, "name": page.name, "data": data}
    write.put(pages.c.id, [page.id], [row | {"trashed_at": None}])
    return page


def tidied(page: Page) -> Page:
    """Returns the page as it would be stored, with its text cleaned and a date if it is an entry."""
    if not (name := one_line(page.name)):
        raise RolecallError("A page needs a name.")
    if len(page.text) > MOST_LETTERS:
        raise RolecallError(f"“{name}” is past the limit of {MOST_LETTERS:,} characters for one page.")
    date = page.date or (today() if page.kind == "entry" else None)
    return replace(page, name=name, text=printable(page.text), date=date)


def from_plain(plain: Any) -> Page:
    return msgspec.convert(plain, Page)


def _decoded(data: str) -> Page | None:
    with suppress(*UNREADABLE):
        return msgspec.json.decode(data, type=Page)
    return None


def _stored(connection: Connection, campaign_id: str) -> Iterator[tuple[str, Page | None]]:
    query = select(pages.c.name, pages.c.data).filter_by(campaign_id=campaign_id, trashed_at=None)
    return ((name, _decoded(data)) for name, data in connection.execute(query))


def _entries(connection: Connection, campaign_id: str) -> list[Page]:
    return [page for _, page in _stored(connection, campaign_id) if page and page.kind == "entry"]


def _new_entry(campaign_id: str, entries: Sequence[Page]) -> Page:
    """Returns an entry for today, numbered after those that players may see."""
    taken, number = {fold(page.name) for page in entries}, sum(not page.gm_only for page in entries) + 1
    while fold(name := f"{_EVENING} {number}") in taken:
        number += 1
    last = max((page.number for page in entries), default=0)
    return Page(campaign_id=campaign_id, name=name, kind="entry", date=today(), number=last + 1)
