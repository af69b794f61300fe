"""The pages of a campaign's journal. These structs are stored, so fields only get added."""

import datetime
from typing import Literal

from msgspec import Struct, field

from rolecall.journal import links
from rolecall.merge.fields import ListItem, Text
from rolecall.model import Campaign, new_id
from rolecall.text import natural_sort_key

PageKind = Literal["entry", "place", "faction", "other"]
EventKind = Literal["fight", "xp", "money", "item", "level", "death"]

PAGE_KINDS: dict[PageKind, str] = {"entry": "Entry", "place": "Place", "faction": "Faction", "other": "Page"}
LEDGER_KINDS: tuple[EventKind, ...] = ("xp", "money", "item")
MOST_LETTERS = 1_000_000  # in one page's text


class JournalEvent(ListItem, frozen=True, kw_only=True):
    """Something that happened in play: `who` did `what`, and `why`. Each may hold links, but no Markdown.

    One that is `gm_only` is left out of what players get, even of a page that they may see.
    """

    kind: EventKind
    who: str
    what: str
    why: str = ""
    gm_only: bool = False

    @property
    def name(self) -> str:
        """What a merge calls it."""
        return links.plain(self.sentence)

    @property
    def sentence(self) -> str:
        words = f"{self.who} {self.what}" + (f" ({self.why})" if self.why else "")
        return words if words.endswith((".", "!", "?")) else f"{words}."


class Page(Struct, frozen=True, kw_only=True):
    """An entry for an evening of play, which has a `date`, or a page about something. `text` is Markdown."""

    id: str = field(default_factory=new_id)
    campaign_id: str
    name: str
    kind: PageKind = "other"
    date: datetime.date | None = None
    number: int = 0  # orders the entries of one date: the one that was begun last has the highest
    gm_only: bool = False
    text: Text = ""
    events: tuple[JournalEvent, ...] = ()


def front_page(campaign: Campaign) -> Page:
    """Returns the campaign's own notes as a page, which has the campaign's id and is the GM's alone."""
    return Page(
        id=campaign.id, campaign_id=campaign.id, name="Campaign notes", gm_only=True, text=campaign.notes
    )


def is_front_page(page: Page) -> bool:
    return page.id == page.campaign_id


def new_page(campaign_id: str, name: str, kind: PageKind) -> Page:
    """Returns a page that the GM prepares, which is theirs alone until they share it."""
    return Page(campaign_id=campaign_id, name=name, kind=kind, gm_only=True)


def reading_order(page: Page) -> tuple[int, datetime.date, int, str]:
    """Returns a sort key: entries from the oldest on, and then each other kind by name."""
    date, number = (page.date, page.number) if page.kind == "entry" else (None, 0)
    return list(PAGE_KINDS).index(page.kind), date or datetime.date.min, number, natural_sort_key(page.name)


def date_in_words(date: datetime.date) -> str:
    return f"{date.day} {date:%B} {date.year}"
