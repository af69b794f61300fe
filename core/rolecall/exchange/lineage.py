"""How a .rolecall file names the versions that its characters, campaigns, packs and pages descend from.

A record has two parts, each with versions of its own: what players see, and what only the GM does. So a
player's file, which lacks the second, says nothing about it.
"""

import hashlib
import math
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from rolecall.journal.pages import Page
from rolecall.merge.questions import Question
from rolecall.merge.tallies import TallyChange
from rolecall.model import Campaign, Character
from rolecall.packs.layers import Pack
from rolecall.structs import replace, with_fields

MOST_VERSIONS = 2_000  # that one part of a record remembers

Parents = Mapping[str, tuple[str, ...]]
Record = TypeVar("Record", Character, Campaign)


class VersionNotes(Struct, frozen=True, omit_defaults=True):
    """When a version was made, and the changes to its tallies since its parent.

    `fights` has the start and end of the fight that set a gauge, by the gauge's key. A version that
    `is_merge` is nobody's edit. A record's first version has no notes, and nor has one from format 2 or a
    text editor.
    """

    made: str
    changes: tuple[TallyChange, ...] = ()
    fights: dict[str, tuple[str, str]] = {}
    is_merge: bool = False


class Lineage(Struct, frozen=True, omit_defaults=True):
    """The `version` that a file holds, and the `parents` and `notes` of it and of each version before it.

    `writers` are the versions that last wrote each cell, and `questions` are those that are still open.
    A `partial` one is of a record as the players' copy has it, which must never take the whole one's place.
    """

    version: str
    parents: dict[str, tuple[str, ...]] = {}
    notes: dict[str, VersionNotes] = {}
    writers: dict[str, tuple[str, ...]] = {}
    questions: tuple[Question, ...] = ()
    partial: bool = False


class Deletion(Struct, frozen=True):
    """A record was deleted from a campaign by someone who had seen these `versions` of it."""

    campaign_id: str
    versions: tuple[str, ...]


class RecordPart(Struct, frozen=True):
    """The fields of one kind of record that share a lineage."""

    kind: str
    fields: tuple[str, ...]
    gm_only: bool = False
    partial: bool = False  # the versions that a GM has given the players of a record, kept apart from its own

    def key(self, record: Any) -> str:
        """Returns the name under which files and the library keep this part's lineage."""
        return f"{self.kind}/{record.id}{'/gm' if self.gm_only else '/players' if self.partial else ''}"

    def values(self, record: Any) -> dict[str, Any]:
        return {name: getattr(record, name) for name in self.fields}

    def taken_from(self, other: Any, record: Any) -> Any:
        """Returns the record with this part as `other` has it."""
        return with_fields(record, self.values(other))

    def emptied(self, record: Any) -> Any:
        """Returns the record with nothing in this part, which must be the GM's."""
        return shared_part(record)

    def holds(self, key: str) -> bool:
        """Returns whether the cell at a key is in this part."""
        return key.partition("/")[0] in self.fields

    def is_empty(self, record: Any) -> bool:
        return not any(getattr(record, name) for name in self.fields)

    def content(self, record: Any) -> bytes:
        """Returns the part as JSON that is the same however a file orders or spaces its keys."""
        values = {name: value for name in self.fields if (value := getattr(record, name))}
        return msgspec.json.encode(values, order="sorted")


def _parts(record_type: type[Struct], *shared: str) -> tuple[RecordPart, ...]:
    """Every field that is not named as `shared` is the GM's."""
    kind, named = record_type.__name__.lower(), ("id", "campaign_id", *shared)
    rest = tuple(name for name in record_type.__struct_fields__ if name not in named)
    return (
        (RecordPart(kind, shared), RecordPart(kind, rest, gm_only=True))
        if shared
        else (RecordPart(kind, rest),)
    )


PARTS: dict[type, tuple[RecordPart, ...]] = {
    Character: _parts(
        Character,
        "name",
        "player",
        "kind",
        "state",
        "tags",
        "portrait_id",
        "notes",
        "counters",
        "approved",
        "sheets",
    ),
    Campaign: _parts(Campaign, "name", "games", "options", "packs", "access"),
    Pack: _parts(Pack),
    Page: _parts(Page),
}


def shared_part(record: Record) -> Record:
    """Returns a character or campaign with only the fields that are named as shared."""
    ids = {name: getattr(record, name) for name in ("id", "campaign_id") if hasattr(record, name)}
    return type(record)(**ids, **PARTS[type(record)][0].values(record))


def version_id(content: bytes, parents: Iterable[str], notes: VersionNotes | None = None) -> str:
    """Returns a version's id. It follows from the content, so an edit made by hand shows.

    It follows from the notes too, since two people who each spend 20 have not made the same version.
    """
    words = [*sorted(parents), *([notes.made, *(each.id for each in notes.changes)] if notes else ())]
    return hashlib.sha256(content + " ".join(words).encode()).hexdigest()[:16]


def first_version(content: bytes) -> Lineage:
    """Returns the lineage of content that descends from nothing known."""
    version = version_id(content, ())
    return Lineage(version, {version: ()})


def ancestry(heads: Iterable[str], parents: Parents, most: float = math.inf) -> dict[str, tuple[str, ...]]:
    """Returns these versions and the nearest of those that they descend from, each with its parents."""
    found: dict[str, tuple[str, ...]] = {}
    queue = list(heads)
    for version in queue:
        if version not in found and len(found) < most:
            found[version] = parents.get(version, ())
            queue += [parent for parent in found[version] if parent in parents]
    return found


def verified(
    lineages: Mapping[str, Lineage], records: Iterable[Any], packed: Iterable[Any]
) -> dict[str, Lineage]:
    """Returns the records' lineages, in which one that was edited by hand is a child of the version named.

    `packed` has the same records with their sheets still as the file's JSON. A record from an earlier release
    gains fields as it is read, so only that JSON gives the version which the file names.
    """
    found = {}
    for record, as_written in zip(records, packed, strict=True):
        for part in PARTS[type(record)]:
            if named := lineages.get(key := part.key(record)):
                found[key] = _verified(named, part, record, as_written)
    return found


def _verified(named: Lineage, part: RecordPart, record: Any, as_written: Any) -> Lineage:
    version, parents = named.version, {named.version: (), **named.parents}

    def is_named(content: bytes) -> bool:
        return version_id(content, parents[named.version], named.notes.get(named.version)) == named.version

    if not is_named(part.content(record)):
        content = msgspec.json.encode(msgspec.json.decode(part.content(as_written)), order="sorted")
        if not is_named(content):
            version = version_id(content, [named.version])
            parents[version] = (named.version,)
    parents = ancestry([version], parents, MOST_VERSIONS)
    notes = {key: each for key, each in named.notes.items() if key in parents}
    return replace(named, version=version, parents=parents, notes=notes)
