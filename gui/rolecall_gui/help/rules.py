"""The manual's sections and a campaign's pack entries, as things that a search can find."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from msgspec import Struct

from rolecall.gamekit.abilities import AbilityEntry, ability_words
from rolecall.gamekit.game import AnyGame
from rolecall.library import campaigns
from rolecall.library.library import Library
from rolecall.library.search_index import Findable, findable, paragraphs
from rolecall.model import Campaign
from rolecall.packs.cells import summary
from rolecall.packs.entries import Entry
from rolecall.packs.schema import fields_of
from rolecall.packs.table_entries import TableEntry
from rolecall.structs import replace
from rolecall.text import fold
from rolecall_resources import FOLDER

# An installed copy carries the manual as package data. In a clone, it is the docs folder itself.
MANUAL = FOLDER / "manual" if (FOLDER / "manual").is_dir() else FOLDER.parents[1] / "docs"


def _plain(markdown: str) -> str:
    unlinked = re.sub(r"!?\[([^\[\]]*)\]\([^()]*\)", r"\1", markdown)
    return " ".join(re.sub(r"\*\*|`|\\", "", unlinked).split())


@cache
def in_manual(page: Path) -> tuple[Findable, ...]:
    """Returns each paragraph, item and table's row of a page. Its id is "page#heading#number"."""
    text, found = page.read_text(encoding="utf-8"), list[Findable]()
    text = re.sub(r"(?m)^\|.*\n\|[-|: ]+$|^!\[.*$", "", text)  # tables' headings, and pictures
    title = heading = text.partition("\n")[0].lstrip("# ")
    for part in filter(str.strip, re.split(r"\n\n+|\n(?=\||- |[0-9]+\. )", text)):
        if re.match("#+ ", part):
            heading = _plain(part.lstrip("# "))
            continue
        cells = (
            [_plain(each) for each in re.split(r"(?<!\\)\|", part.strip("|\n"))]
            if part.strip()[0] == "|"
            else []
        )
        name, words = (cells[0], ". ".join(filter(None, cells[1:]))) if cells else (heading, _plain(part))
        made = findable("rule", "", f"{page.stem}#{heading}#{len(found)}", name, words, paragraphs("", words))
        found.append(replace(made, where=title))
    return tuple(found)


def at_hand(library: Library, campaign: Campaign) -> Sequence[Findable]:
    """Returns the rules of the campaign's games: its pack entries, and those games' pages of the manual."""
    pages = (
        page
        for key in campaign.games
        if key not in library.games.files
        for page in sorted(MANUAL.glob(f"{key}*.md"))
    )
    return [*_entries(library, campaign), *(each for page in pages for each in in_manual(page))]


def _namesakes(game: AnyGame, content: object) -> dict[str, list[tuple[str, Entry]]]:
    """Returns the entries by folded name, each after its table's title. A weapon's price has its name."""
    found: dict[str, list[tuple[str, Entry]]] = {}
    for table, title in game.schema.tables.items():
        for entry in (each for each in getattr(content, table) if not isinstance(each, TableEntry)):
            found.setdefault(fold(entry.name), []).append((title, entry))
    return found


def entry_words(library: Library, campaign: Campaign, key: str) -> str:
    """Returns the description and figures of what `at_hand` gave this id, or nothing for a part of the
    manual.
    """
    if not key.startswith("#"):
        return ""
    game_id, name = key[1:].split("/", 1)
    game, content = library.games[game_id], campaigns.rules(library, campaign, game_id).content
    lines = []
    for _, entry in _namesakes(game, content).get(name, ()):
        kind: type[Struct] = type(entry)
        nested = (each.name for each in fields_of(kind) if each.shape in ("record", "records"))
        figures = (
            f"Affects {ability_words(entry)}."
            if isinstance(entry, AbilityEntry)
            else summary(entry, game.schema, content, ("text", "aliases", "numbers", "stand_in", *nested))
        )
        lines += [entry.text, figures + " (stand-in)" * bool(figures and entry.stand_in)]
    return "\n".join(dict.fromkeys(filter(None, lines)))


def _entries(library: Library, campaign: Campaign) -> Iterator[Findable]:
    for game in (library.games[key] for key in campaign.games):
        for name, group in _namesakes(game, campaigns.rules(library, campaign, game.id).content).items():
            title, first = group[0]
            passages = paragraphs(
                "", "\n".join(words for _, each in group for words in (each.text, *each.aliases))
            )
            words = first.text or game.schema.brief(first)
            yield replace(
                findable("rule", "", f"#{game.id}/{name}", first.name, words, passages), where=title
            )
