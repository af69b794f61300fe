"""The players' copy of a campaign, from which everything for players is made.

Each record here is built by naming what goes in. A field that is added later is private until it is named.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

import msgspec
from msgspec import Struct

from rolecall.exchange.lineage import shared_part
from rolecall.exchange.markup_writer import Markdown
from rolecall.gamekit.catalogue import Catalogue
from rolecall.journal import links
from rolecall.journal.links import Directory, Link, Target
from rolecall.journal.pages import PAGE_KINDS, JournalEvent, Page, is_front_page, reading_order
from rolecall.journal.secrets import without_secrets
from rolecall.model import KINDS, Campaign, Character
from rolecall.packs.layers import Pack
from rolecall.structs import replace
from rolecall.text import fold


class PlayersCopy(Struct, frozen=True):
    """All that a campaign's players may have. `characters` are their own, and the NPCs whom they have met."""

    campaign: Campaign
    packs: tuple[Pack, ...]
    characters: tuple[Character, ...]
    pages: tuple[Page, ...]

    @property
    def directory(self) -> Directory:
        """What the pages' links lead to."""
        return _directory(self.characters, self.pages)


def players_copy(
    catalogue: Catalogue,
    campaign: Campaign,
    packs: Iterable[Pack],
    cast: Iterable[Character],
    pages: Iterable[Page],
) -> PlayersCopy:
    """Returns the players' copy of these records."""
    characters = tuple(filter(None, map(character_for_players, cast)))
    shared = sorted(
        (each for each in pages if not each.gm_only and not is_front_page(each)), key=reading_order
    )
    headings = [_heading(each) for each in shared]
    directory = _directory(characters, headings)
    written = tuple(_with_words(new, old, directory) for new, old in zip(headings, shared, strict=True))
    return PlayersCopy(
        shared_part(campaign), tuple(map(partial(_pack, catalogue), packs)), characters, written
    )


def character_for_players(character: Character) -> Character | None:
    """Returns a player's character without the GM's part, what was shared of an NPC, or else None."""
    if character.kind == "pc":
        return shared_part(character)
    if met := character.met:
        return Character(
            id=character.id,
            campaign_id=character.campaign_id,
            kind="npc",
            name=met.name,
            portrait_id=met.portrait_id,
            notes=met.line,
        )
    return shared_part(character) if character.is_acquaintance else None


def _directory(characters: Sequence[Character], pages: Sequence[Page]) -> Directory:
    people = [
        Target(each.id, each.name, "character", KINDS[each.kind], public=each.kind == "pc")
        for each in characters
    ]
    return Directory(
        [*people, *(Target(each.id, each.name, "page", PAGE_KINDS[each.kind], public=True) for each in pages)]
    )


def _heading(page: Page) -> Page:
    name = without_secrets(page.name) or PAGE_KINDS[page.kind]
    return Page(
        id=page.id,
        campaign_id=page.campaign_id,
        name=name,
        kind=page.kind,
        date=page.date,
        number=page.number,
    )


def _with_words(heading: Page, page: Page, directory: Directory) -> Page:
    def told(text: str, escaped: Callable[[str], str] = str) -> str:
        return directory.rewritten(without_secrets(text), lambda link: _link(link, escaped))

    events = tuple(
        JournalEvent(id=each.id, kind=each.kind, who=told(each.who), what=told(each.what), why=told(each.why))
        for each in page.events
        if not each.gm_only
    )
    return replace(heading, text=told(page.text, Markdown().escaped), events=events)


def _link(link: Link, escaped: Callable[[str], str]) -> str:
    """A link to anything outside the copy is just the words that were written, whatever it is called now.

    So is one that calls an NPC by other words than the shared name, since it would tell who they are.
    """
    if not link.target:
        return escaped(link.words)
    if link.target.public or (not link.alias and link.written == links.label(link.target.name)):
        return links.to(link.target, link.alias)
    return escaped(link.alias or link.written)


def _pack(catalogue: Catalogue, pack: Pack) -> Pack:
    """Returns the tables that characters are made from, without what is only there for a foe to use."""
    game, content = catalogue[pack.game], catalogue[pack.game].content_type()
    shared = Pack(id=pack.id, name=pack.name, game=pack.game, replaces=pack.replaces, content=content)
    tables = {
        table: [each for each in pack.entries(table) if not each.is_foe]
        for table in game.schema.players_tables
    }
    everything = (each for table in pack.content.__struct_fields__ for each in pack.entries(table))
    of_foes = _words(each for each in everything if each.is_foe)
    for table in ("abilities", "conditions"):  # in this order, since an ability may name a condition
        others = _words(each for name, kept in tables.items() if name != table for each in kept)
        secret = [each for each in tables.get(table, ()) if fold(each.name) in of_foes - others]
        tables[table] = [each for each in tables.get(table, ()) if each not in secret]
        of_foes |= _words(secret)
    for table, entries in tables.items():
        shared = shared.with_entries(table, entries)
    return shared


def _words(entries: Iterable[object]) -> set[str]:
    """Returns every text in some entries, at any depth, folded."""
    found, waiting = set(), [msgspec.to_builtins(list(entries))]
    for value in waiting:
        if isinstance(value, str):
            found.add(fold(value))
        elif isinstance(value, list | tuple | dict):
            waiting += value.values() if isinstance(value, dict) else value
    return found
