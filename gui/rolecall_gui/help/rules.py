"""The manual's sections and a campaign's pack entries, as things that a search can find."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from rolecall.library import campaigns
from rolecall.library.library import Library
from rolecall.library.search_index import Findable, findable, paragraphs
from rolecall.model import Campaign
from rolecall.packs.table_entries import TableEntry
from rolecall.structs import replace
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
    pages = (page for key in campaign.games for page in sorted(MANUAL.glob(f"{key}*.md")))
    return [*_entries(library, campaign), *(each for page in pages for each in in_manual(page))]


def _entries(library: Library, campaign: Campaign) -> Iterator[Findable]:
    for game in (library.games[key] for key in campaign.games):
        content = campaigns.rules(library, campaign, game.id).content
        for table, title in game.schema.tables.items():
            for entry in (each for each in getattr(content, table) if not isinstance(each, TableEntry)):
                words = "\n".join(dict.fromkeys(filter(None, (entry.text, game.schema.brief(entry)))))
                passages = paragraphs("", "\n".join((words, *entry.aliases)))
                made = findable("rule", "", f"#{game.id}/{table}/{entry.name}", entry.name, words, passages)
                yield replace(made, where=title)
