"""Characters: reading them, and one function for each thing that a user does to them."""

from collections.abc import Callable, Container, Sequence
from typing import Any

import msgspec
from sqlalchemy import Connection, select

from rolecall.errors import UNREADABLE, RolecallError
from rolecall.exchange.rolecall_file import read_character, with_struct_sheets
from rolecall.gamekit.catalogue import Catalogue
from rolecall.library import campaigns, journal_updates, sheet_references, ties
from rolecall.library.library import Library, name_or_count
from rolecall.library.storage import portraits as portrait_store
from rolecall.library.storage import search_texts
from rolecall.library.storage.catalogue import games_of
from rolecall.library.storage.queries import names_by_id, rows_for
from rolecall.library.storage.roster_rows import listing_and_search_text
from rolecall.library.storage.tables import characters, portraits
from rolecall.library.storage.transaction import Transaction, encode, now, reading_back
from rolecall.model import Campaign, Character, Portrait, new_id
from rolecall.progress import watched
from rolecall.structs import replace
from rolecall.text import fold, one_line, printable

_AT_ONCE = 100  # rows, which are made and written in turn so that a crowd's are never all in memory
_PUT = """INSERT INTO characters (id, campaign_id, name, listing, data) VALUES (?, ?, ?, ?, ?)
    ON CONFLICT (id) DO UPDATE SET campaign_id = excluded.campaign_id, name = excluded.name,
        listing = excluded.listing, data = excluded.data, trashed_at = CASE WHEN ? THEN trashed_at END"""


def get(library: Library, character_id: str) -> Character | None:
    """Returns the character, or None if they are gone, in the trash or unreadable."""
    return next(iter(get_many(library, [character_id])), None)


def get_many(library: Library, ids: Sequence[str]) -> list[Character]:
    """Returns the characters in the order of `ids`. Unreadable ones are left out, with a `library.warn`."""
    with library.read() as connection:
        found = load(connection, ids)
        unreadable = names_by_id(connection, characters, list(set(ids) - {each.id for each in found}))
    for character_id, name in unreadable.items():
        library.mark_unreadable(character_id, name)
    return found


def portrait(library: Library, portrait_id: str, thumbnail: bool = False) -> bytes:
    """Returns a portrait's image or thumbnail, or empty bytes if there is none."""
    column = portraits.c.thumbnail if thumbnail else portraits.c.image
    with library.read() as connection:
        return connection.scalar(select(column).where(portraits.c.id == portrait_id)) or b""


def add(
    library: Library, campaign: Campaign, new: Sequence[Character], picture: Portrait | None = None
) -> list[Character]:
    """Adds characters to a campaign, and returns them as stored.

    It also stores the campaign if the library lacks it, so that a first character is one step to undo.
    """
    with library.write(f"Create {group_label(new)}") as write:
        if picture:
            new = [replace(character, portrait_id=put_portrait(write, picture)) for character in new]
        campaign = campaigns.existing_or_new(write, campaign)
        campaigns.ensure_stored_for(write, campaign, new)
        return put(write, [replace(character, campaign_id=campaign.id) for character in new])


def edit(library: Library, ids: Sequence[str], label: str, change: Callable[[Character], Character]) -> None:
    """Applies `change` to each character as now stored.

    In `label`, {} is replaced by the character's name or by their number.
    """
    with library.write(label) as write:
        before = _load_or_raise(write, ids)
        write.label = label.replace("{}", group_label(before), 1)
        put(write, [change(character) for character in before], before)


def set_portrait(library: Library, character_id: str, picture: Portrait | None) -> None:
    with library.write("") as write:
        before = _load_or_raise(write, [character_id])
        write.label = f"{'Change' if picture else 'Remove'} the portrait of {group_label(before)}"
        put(
            write, [replace(before[0], portrait_id=put_portrait(write, picture) if picture else None)], before
        )


def duplicate(library: Library, ids: Sequence[str]) -> list[Character]:
    with library.write("") as write:
        originals = _load_or_raise(write, ids)
        write.label = f"Duplicate {group_label(originals)}"
        copies = [replace(each, id=new_id(), name=f"{each.name} (copy)") for each in originals]
        return put(write, sheet_references.among_copies(library.games, originals, copies))


def move(library: Library, ids: Sequence[str], campaign: Campaign) -> None:
    with library.write("") as write:
        before = _load_or_raise(write, ids)
        write.label = f"Move {group_label(before)} to {campaign.name}"
        campaigns.ensure_stored_for(write, campaign, before)
        put(write, [replace(character, campaign_id=campaign.id) for character in before], before)
        ties.follow_move(write, before, campaign.id)


def delete(library: Library, ids: Sequence[str]) -> None:
    """Moves the characters to the trash, even if they can't be read."""
    with library.write("") as write:
        if not (names := list(names_by_id(write.connection, characters, ids).values())):
            raise RolecallError("That character is no longer in the library.")
        write.label = f"Delete {name_or_count(names, 'characters')}"
        write.update(characters.c.id, ids, trashed_at=now())


def load(connection: Connection, ids: Sequence[str], trashed_too: bool = False) -> list[Character]:
    """Returns the characters in the order of `ids`, silently leaving out missing and unreadable ones."""
    query = "SELECT id, data FROM characters WHERE id IN ({})" + (
        "" if trashed_too else " AND trashed_at IS NULL"
    )
    stored: dict[str, str] = dict(rows_for(connection, query, ids))
    games = games_of(connection)
    return [character for each in ids if each in stored and (character := decoded(games, stored[each]))]


def decoded(catalogue: Catalogue, data: str) -> Character | None:
    """Returns the character in stored JSON, or None if it can't be read."""
    try:
        return read_character(catalogue, data)
    except UNREADABLE:
        return None


def from_plain(catalogue: Catalogue, plain: dict[str, Any]) -> Character:
    """Builds a character, with its sheets, from plain JSON values."""
    return with_struct_sheets(catalogue, msgspec.convert(plain, Character))


def put(
    write: Transaction, new: Sequence[Character], before: Sequence[Character] = (), skip_tidying: bool = False
) -> list[Character]:
    """Stores the characters that differ from their versions in `before`, and returns all of `new`.

    They are tidied first, and their levels and deaths go in the journal, unless `skip_tidying` is set for
    versions that were stored before. A character in `before` who is in the trash stays there.
    """
    old = {character.id: character for character in before}
    new = [each if skip_tidying else tidied(write.games, old.get(each.id), each) for each in new]
    changed = [character for character in new if character != old.get(character.id)]
    store(write, changed, old)
    for each in changed:
        if each.id in old:
            write.tallies.note(old[each.id], each)
    if not skip_tidying:
        journal_updates.follow(write, old, changed)
    return new


def store(
    write: Transaction,
    changed: Sequence[Character],
    known: Container[str] = (),
    readable: Container[str] = (),
) -> None:
    """Writes the characters' rows as they are, or raises RolecallError if one could not be read back.

    Any whose ids are not `known` are taken out of the trash. Those that are `readable` have just been decoded
    from the same JSON, so they are not read back.
    """
    changed, followers = sheet_references.following(write.connection, changed, readable)
    # By id is the order of the indexes, which is quickest to write.
    changed = sorted([*changed, *followers], key=lambda each: each.id)
    write.touch(characters.c.id, [each.id for each in changed])
    for start in watched(range(0, len(changed), _AT_ONCE)):
        rows, texts = [], {}
        for each in changed[start : start + _AT_ONCE]:
            with reading_back(each.name):
                data = encode(each)
                if each.id not in readable:
                    read_character(write.games, data)
            listing, texts[each.id] = listing_and_search_text(write.games, each)
            rows.append(
                (each.id, each.campaign_id, each.name, listing, data, each.id in known or each in followers)
            )
        write.connection.exec_driver_sql(_PUT, rows)
        search_texts.store(write.connection, texts)


def put_portrait(write: Transaction, picture: Portrait) -> str:
    """Stores a portrait and returns its id. Undo leaves it, and closing the library prunes it if unused."""
    return portrait_store.put(write.connection, picture)


def tidied(catalogue: Catalogue, before: Character | None, character: Character) -> Character:
    """Returns the character as it would be stored: text cleaned, tags sorted and sheets reconciled."""
    tags = {fold(tag): one_line(tag) for tag in reversed(character.tags) if one_line(tag)}
    character = replace(
        character,
        name=one_line(character.name),
        player=one_line(character.player),
        notes=printable(character.notes),
        gm_notes=printable(character.gm_notes),
        tags=tuple(tags[key] for key in sorted(tags)),
    )
    if not character.name:
        raise RolecallError("A character needs a name.")
    with reading_back(character.name):
        for game_id in character.sheets:
            character = catalogue[game_id].reconcile(before, character)
    return character


def _load_or_raise(write: Transaction, ids: Sequence[str]) -> list[Character]:
    """Returns those of the characters that can be read, or raises RolecallError if none can."""
    if found := load(write.connection, ids):
        return found
    for name in names_by_id(write.connection, characters, ids).values():
        raise RolecallError(f"“{name}” can't be read. Restore them from their history or a backup.")
    raise RolecallError("That character is no longer in the library.")


def group_label(group: Sequence[Character]) -> str:
    """Returns one character's name, or how many there are, for the label of a step to undo."""
    return one_line(name_or_count([each.name for each in group], "characters"))
