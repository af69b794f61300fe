"""The folded text by which each character is found, stored so that a search never has to read a sheet.

It follows from the character's row, so undo keeps no copy of it.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from sqlalchemy import Connection

from rolecall.errors import UNREADABLE
from rolecall.exchange.rolecall_file import read_character
from rolecall.gamekit.catalogue import Catalogue
from rolecall.gamekit.outline.keywords import Keyword, from_names
from rolecall.library.storage.catalogue import games_of
from rolecall.model import Character
from rolecall.text import fold


def keywords_of(catalogue: Catalogue, character: Character) -> list[Keyword]:
    """Returns everything by which a character is found, apart from their name and their own notes."""
    found = from_names("Player", [character.player]) + from_names("Tag", character.tags)
    for game_id, sheet in character.sheets.items():
        found += catalogue[game_id].keywords(sheet)
    return found + from_names("Counter", [each.name for each in character.counters])


def short_text(character: Character, keywords: Sequence[Keyword]) -> str:
    """Returns the folded name on a line of its own, and then the keywords."""
    return f"{fold(character.name)}\n{' '.join([each.folded for each in keywords])}"


def notes_text(character: Character, keywords: Sequence[Keyword]) -> str:
    """Returns every note, folded, to follow the short text. Together those make the full text."""
    notes = [character.notes, character.gm_notes, *[each.note for each in keywords]]
    return "".join([f" {fold(note)}" for note in notes if note])


def store(connection: Connection, texts: Mapping[str, str]) -> None:
    """Stores full texts, by the id of their character."""
    if texts:
        connection.exec_driver_sql("INSERT OR REPLACE INTO search_texts VALUES (?, ?)", list(texts.items()))


def work_out(connection: Connection, ids: Sequence[str], stored: Iterable[tuple[str, str]]) -> None:
    """Replaces the texts for `ids` with those of the `stored` characters, each an id and its JSON."""
    if ids:
        connection.exec_driver_sql("DELETE FROM search_texts WHERE id = ?", [(key,) for key in ids])
    texts = {}
    for key, data in stored:
        with suppress(*UNREADABLE):
            character = read_character(games_of(connection), data)
            keywords = keywords_of(games_of(connection), character)
            texts[key] = short_text(character, keywords) + notes_text(character, keywords)
    store(connection, texts)
