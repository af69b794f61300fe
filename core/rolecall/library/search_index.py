"""Everything in a library that a search can find, held in memory and kept up with each change."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, get_args

from msgspec import Struct

from rolecall.gamekit.catalogue import Catalogue
from rolecall.journal import links
from rolecall.journal.pages import Page, date_in_words, front_page
from rolecall.library import campaigns, characters, journal
from rolecall.library.fighting import fights
from rolecall.library.library import Library
from rolecall.library.storage import search_texts, tables
from rolecall.library.storage.change_log import RELOADED, Changes
from rolecall.library.storage.queries import names_by_id
from rolecall.model import Campaign, Character, Encounter
from rolecall.structs import replace
from rolecall.text import fold

HitKind = Literal["character", "page", "tie", "stash", "encounter", "fight", "campaign", "command", "rule"]
KINDS: tuple[HitKind, ...] = get_args(HitKind)

_MARKDOWN = re.compile(r"^[ \t]*(?:#{1,6}|>|[-+*])[ \t]+|[*`]+", re.MULTILINE)
_TABLE_ROW = re.compile(r"^\|(?:[-:| ]+|(.*)\| *)$", re.MULTILINE)
_FEW = 500  # changed characters. With more, all of them are read again.
_OPENING_LETTERS = 200
# Only a character who can't be read has no search text, and so needs their name fetched.
_CHARACTERS = """SELECT id, campaign_id, text,
        CASE WHEN text IS NULL THEN (SELECT name FROM characters WHERE id = listed.id) END
    FROM characters AS listed LEFT JOIN search_texts USING (id) WHERE trashed_at IS NULL"""


class Excerpt(Struct, frozen=True, gc=False):
    """A part of a record that a search can match, such as an item or a paragraph of notes."""

    label: str
    text: str
    folded: str


class Findable(Struct, frozen=True, eq=False, gc=False):
    """A record as a search sees it. `text` is all of it, folded. `where` is for one with no campaign.

    A character has only the first five fields, until `SearchIndex.in_detail` reads the rest.
    """

    kind: HitKind
    campaign_id: str
    id: str
    folded_name: str
    text: str
    name: str = ""
    summary: str = ""
    passages: tuple[Excerpt, ...] = ()
    where: str = ""
    portrait_id: str | None = None


def findable(
    kind: HitKind, campaign_id: str, key: str, name: str, summary: str = "", passages: Iterable[Excerpt] = ()
) -> Findable:
    """Returns a record that is found by its name and its passages."""
    passages = tuple(passages)
    text = "\n".join([fold(name), *(each.folded for each in passages)])
    return Findable(kind, campaign_id, key, fold(name), text, name, summary, passages)


def paragraphs(label: str, text: str) -> list[Excerpt]:
    """Returns a passage for each line of the text that is not blank."""
    return [Excerpt(label, line, _fold_prose(line)) for line in text.splitlines() if line.strip()]


def _fold_prose(line: str) -> str:
    """Folds a line word by word. One curly quote would otherwise send all of it the slow way."""
    return " ".join([word if word.isascii() else fold(word) for word in line.split()]).lower()


class SearchIndex:
    """Holds what is outside the trash. It listens to the library, and reads a change when it is next used."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self.campaign_names: dict[str, str] = {}
        self._characters: dict[str, Findable] = {}
        self._changed: set[str] | None = None  # the ids of the characters to read again, or None for all
        # By id: each page as it was last read, the names that it linked to, and what was made of those.
        self._pages: dict[str, tuple[Page, dict[str, str], Findable]] = {}
        self._everything: list[Findable] | None = None
        library.listeners.insert(0, self._note)  # first, since another listener may search

    def _note(self, changes: Changes) -> None:
        self._everything = None
        if self._changed is not None:
            self._changed |= changes.get(tables.characters.name, set())
            if RELOADED in changes or len(self._changed) > _FEW:
                self._changed = None

    def everything(self) -> list[Findable]:
        """Returns all that can be found, as the library now stands."""
        if self._everything is None:
            self._read_characters()
            live = campaigns.list_all(self._library)
            self.campaign_names = {each.id: each.name for each in live}
            found = [each for each in self._characters.values() if each.campaign_id in self.campaign_names]
            self._everything = found + [each for campaign in live for each in self._rest_of(campaign)]
        return self._everything

    def in_detail(self, found: Sequence[Findable]) -> list[Findable]:
        """Returns the records with their names, summaries and passages, which characters lack at first."""
        known = self._characters
        if wanted := [each.id for each in found if each.kind == "character" and not known[each.id].name]:
            with self._library.read() as connection:
                for character in characters.load(connection, wanted):
                    known[character.id] = _detailed(self._library.games, known[character.id], character)
            for key, name in self._names([key for key in wanted if not known[key].name]).items():
                known[key] = replace(known[key], name=name, summary="Can't be read")
        return [known[each.id] if each.kind == "character" else each for each in found]

    def _read_characters(self) -> None:
        if self._changed == set():
            return
        ids = tuple(self._changed or ())
        query = f"{_CHARACTERS} AND id IN ({', '.join('?' * len(ids))})" if ids else _CHARACTERS
        with self._library.read() as connection:
            rows = connection.exec_driver_sql(query, ids).all()
        for key in ids or list(self._characters):
            self._characters.pop(key, None)
        for key, campaign_id, text, name in rows:
            text = text or fold(name)
            self._characters[key] = Findable("character", campaign_id, key, text.partition("\n")[0], text)
        self._changed = set()

    def _rest_of(self, campaign: Campaign) -> Iterator[Findable]:
        """Yields the campaign, and all that is in it but the characters."""
        games = " + ".join(
            self._library.games[key].title for key in campaign.games if key in self._library.games
        )
        yield findable("campaign", campaign.id, campaign.id, campaign.name, games)
        pages = journal.list_all(self._library, campaign.id)
        pages += [front_page(campaign)] if campaign.notes else []
        linked = [journal.linked_from(page) for page in pages]
        names = self._names(list(set().union(*linked))) | {page.id: page.name for page in pages}
        for page, ids in zip(pages, linked, strict=True):
            source = page, {key: names[key] for key in ids if key in names}
            if page.id not in self._pages or self._pages[page.id][:2] != source:
                self._pages[page.id] = *source, _page(*source)
            yield self._pages[page.id][2]
        ends = self._names(
            [key for tie in campaign.ties for key in (tie.source, tie.target) if key in self._characters]
        )
        for tie in (each for each in campaign.ties if each.source in ends and each.target in ends):
            words = f"{ends[tie.source]} {tie.words} {ends[tie.target]}"
            # With no folded name, a tie comes after the characters whom it names. It opens the first.
            yield Findable("tie", campaign.id, tie.source, "", fold(words), words)
        for goods in campaign.stash:
            yield findable(
                "stash", campaign.id, goods.id, goods.name, f"× {goods.count:,}" if goods.count > 1 else ""
            )
        for encounter in campaign.encounters:
            yield _encounter(campaign, encounter)
        for fight in fights.list_all(self._library, campaign.id):
            verdict = paragraphs("Verdict", fight.verdict or "")
            yield findable(
                "fight", campaign.id, fight.id, fight.name, fight.verdict or "In progress", verdict
            )

    def _names(self, ids: Sequence[str]) -> dict[str, str]:
        """Returns the names of those of the ids that are characters'."""
        if not ids:
            return {}
        with self._library.read() as connection:
            return names_by_id(connection, tables.characters, ids, trashed_too=True)


def _detailed(catalogue: Catalogue, brief: Findable, character: Character) -> Findable:
    keywords = search_texts.keywords_of(catalogue, character)
    passages = [Excerpt(each.label, each.name, each.folded) for each in keywords]
    passages += paragraphs("Notes", character.notes) + paragraphs("GM's notes", character.gm_notes)
    passages += [part for each in keywords if each.note for part in paragraphs(each.name, each.note)]
    summary = " · ".join(catalogue[key].headline(sheet) for key, sheet in character.sheets.items())
    return replace(
        brief,
        name=character.name,
        summary=summary,
        passages=tuple(passages),
        portrait_id=character.portrait_id,
    )


def _page(page: Page, names: Mapping[str, str]) -> Findable:
    """Returns a page as it reads: without Markdown's marks, and with today's `names` in its links."""
    directory = links.Directory(links.Target(key, name, "page") for key, name in names.items())
    text = directory.plain(_MARKDOWN.sub("", page.text))
    passages = paragraphs("", _TABLE_ROW.sub(lambda row: (row[1] or "").strip().replace("|", "·"), text))
    passages += paragraphs("", directory.plain("\n".join(each.sentence for each in page.events)))
    opening = passages[0].text[:_OPENING_LETTERS] if passages else ""
    summary = " · ".join(filter(None, [date_in_words(page.date) if page.date else "", opening]))
    return findable("page", page.campaign_id, page.id, page.name, summary, passages)


def _encounter(campaign: Campaign, encounter: Encounter) -> Findable:
    names = [each.name for each in encounter.members]
    passages = paragraphs("Line-up", "\n".join(names)) + paragraphs("Notes", encounter.notes)
    passages += paragraphs("Reminder", "\n".join(each.text for each in encounter.reminders))
    return findable("encounter", campaign.id, encounter.id, encounter.name, ", ".join(names), passages)
