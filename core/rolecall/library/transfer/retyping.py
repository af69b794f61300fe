"""Matches characters who were read from text, and so have no id of ours, with stored characters."""

import uuid
from collections import Counter
from collections.abc import Sequence

from sqlalchemy import Connection, select

from rolecall.exchange.reading.readings import InputDocument
from rolecall.library import characters, sheet_references
from rolecall.library.storage import tables
from rolecall.library.storage.catalogue import games_of
from rolecall.library.storage.transaction import encode
from rolecall.library.transfer.incoming import ImportChoice
from rolecall.model import Character
from rolecall.structs import replace


def _foundry_ids(document: InputDocument) -> list[str]:
    return [each.foundry_id for each in document.readings if each.character]


def with_ids(group: Sequence[Character], document: InputDocument) -> list[Character]:
    """Gives each an id made from their Foundry id, or else their content, so that a repeat is recognised."""
    seen, found = Counter[str](), []
    for each, foundry_id in zip(group, _foundry_ids(document), strict=True):
        content = f"{each.campaign_id}/{foundry_id}" if foundry_id else encode(replace(each, id=""))
        seen[content] += 1
        found.append(replace(each, id=str(uuid.uuid5(uuid.NAMESPACE_OID, f"{seen[content]}{content}"))))
    return found


def recognised(
    connection: Connection, group: Sequence[Character], document: InputDocument
) -> tuple[list[Character], dict[str, ImportChoice]]:
    """Returns the group under the ids of the stored characters they match, and what to do if they differ.

    A match is just the same, or else the only one with that name, kind, player and games. Foes share names
    too often for the second. A stored character is updated unasked only if nobody has edited them.
    """
    ids, names, table = {each.id for each in group}, Counter(each.name for each in group), tables.characters
    query = select(table.c.id, table.c.name).where(
        table.c.campaign_id.in_({each.campaign_id for each in group}), table.c.trashed_at.is_(None)
    )
    stored = {row.id: row.name for row in connection.execute(query)}
    twins, namesakes = dict[str, list[str]](), dict[object, list[str]]()
    for each in characters.load(
        connection, [k for k, name in stored.items() if name in names and k not in ids]
    ):
        content = encode(replace(sheet_references.unlinked(games_of(connection), each), id=""))
        twins.setdefault(content, []).append(each.id)
        namesakes.setdefault(_likeness(each), []).append(each.id)
    found, choices = [], dict[str, ImportChoice]()
    for each, foundry_id in zip(group, _foundry_ids(document), strict=True):
        alike = namesakes.get(_likeness(each), []) if names[each.name] == 1 and each.kind != "foe" else []
        if each.id in stored:
            choices |= {each.id: "update"} if foundry_id and not _was_edited(connection, each.id) else {}
        elif twins and (same := twins.get(encode(replace(each, id="")))):
            each = replace(each, id=same.pop())
        elif len(alike) == 1:
            each = replace(each, id=alike[0])
            choices[each.id] = "copy" if _was_edited(connection, each.id) else "update"
        found.append(each)
    return found, choices


def _likeness(character: Character) -> object:
    return character.campaign_id, character.name, character.kind, character.player, tuple(character.sheets)


def _was_edited(connection: Connection, character_id: str) -> bool:
    """Whether their history has anything but imports."""
    labels = connection.scalars(select(tables.versions.c.replaced_by).filter_by(record_id=character_id))
    return not all(each.startswith("Import ") for each in labels)
