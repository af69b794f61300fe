"""The random tables that a campaign has on hand: from its games, its packs and its journal."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache

from rolecall.dice.tables import RandomTable, TableRow
from rolecall.errors import RolecallError
from rolecall.exchange.tables.reading import tables_by_line
from rolecall.journal import links, secrets
from rolecall.journal.pages import Page
from rolecall.library import journal, packs
from rolecall.library.library import Library
from rolecall.model import Campaign
from rolecall.packs import table_entries
from rolecall.packs.entries import Entry
from rolecall.packs.shipped import name_parts
from rolecall.structs import replace
from rolecall.text import fold, one_line
from rolecall_resources import FOLDER

Tables = Mapping[str, RandomTable]  # by folded name


def in_page(page: Page) -> list[tuple[int, RandomTable]]:
    """Returns the page's tables, secret or not, each after the number of its first line."""
    return _in_text(page.text, page.name)


@lru_cache(maxsize=4096)
def _in_text(text: str, untitled: str) -> list[tuple[int, RandomTable]]:
    named = links.LINK.sub(
        lambda found: f"[[{links.plain(f'[[{found[1]}]]')}]]", _with_secrets_only_in_rows(text)
    )
    try:
        return tables_by_line(named, untitled)
    except RolecallError:  # a page that is too long for this still opens
        return []


def _with_secrets_only_in_rows(text: str) -> str:
    """Takes the marks from a secret that opens a line or spans several. One inside a row stays marked."""
    found = ""
    for run, is_secret in secrets.pieces(text):
        if not is_secret:
            found += run
        elif "\n" in run or found[-1:] in ("", "\n"):
            found += secrets.bare(run)
        else:
            found += f"{secrets.MARK}{secrets.bare(run)}{secrets.MARK}"
    return found


def on_hand(library: Library, campaign: Campaign) -> Tables:
    """Of tables with one name, the journal's replaces a pack's, and a pack's replaces a shipped one.

    A page's name also calls its first table.
    """
    found = dict(_parts_of_names())
    for game_id in reversed(campaign.games):
        found |= _shipped(game_id)
        if game_id not in library.games.built_in:
            found |= _from_entries(library.games[game_id].shipped.random_tables)
    for pack in packs.get_many(library, campaign.packs):
        found |= _from_entries(each for table in table_entries.TABLES for each in pack.entries(table))
    pages = journal.with_notes(library, campaign)
    found |= {fold(page.name): table for page in pages for _, table in in_page(page)[:1]}
    return found | {fold(table.name): table for page in pages for _, table in in_page(page)}


def _from_entries(entries: Iterable[Entry]) -> Tables:
    return {fold(each.name): _from_entry(each) for each in entries if each.text.strip()}


def _from_entry(entry: Entry) -> RandomTable:
    lines = [one_line(each) for each in entry.text.splitlines() if each.strip()]
    for text in (f"# Rows\n{entry.text}", f"# Rows (d{len(lines)})\n{entry.text}"):
        for _, table in _in_text(text, ""):
            if not table.doubts or len(table.rows) == len(lines) or not lines[-1][0].isupper():
                return replace(table, name=entry.name)
    return _listed(entry.name, lines)


def _listed(name: str, results: Sequence[str]) -> RandomTable:
    return RandomTable(
        name, f"1d{len(results)}", tuple(TableRow(n, n, each) for n, each in enumerate(results, 1))
    )


def called(tables: Tables, typed: str) -> RandomTable | None:
    """Returns the table that has this name, with or without a last "s" and a "roll" before it."""
    name = fold(typed).strip().removeprefix("roll ")
    return tables.get(name) or tables.get(f"{name}s") or tables.get(name.removesuffix("s"))


@cache
def _shipped(game_id: str) -> Tables:
    texts = (each.read_text("utf-8") for each in (FOLDER / "tables").iterdir() if each.stem == game_id)
    return {fold(table.name): table for text in texts for _, table in tables_by_line(text, "")}


@cache
def _parts_of_names() -> Tables:
    return {fold(name): _listed(name, words) for name, words in name_parts().items()}
