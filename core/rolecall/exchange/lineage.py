"""How a .rolecall file names the versions that its characters, campaigns, packs and pages descend from.

A record has two parts, each with versions of its own: what players see, and what only the GM does. So a
player's file, which lacks the second, says nothing about it.
"""

import hashlib
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from rolecall.journal.pages import Page
from rolecall.model import Campaign, Character
from rolecall.packs.layers import Pack

MOST_VERSIONS = 200  # that one part of a record remembers

Parents = Mapping[str, tuple[str, ...]]
Record = TypeVar("Record", Character, Campaign)


class Lineage(Struct, frozen=True):
    """The `version` that a file holds, and the `parents` of it and of each version before it."""

    version: str
    parents: dict[str, tuple[str, ...]] = {}


class Part(Struct, frozen=True):
    """The fields of one kind of record that share a lineage."""

    kind: str
    fields: tuple[str, ...]
    gm_only: bool = False

    def key(self, record: Any) -> str:
        """Returns the name under which files and the library keep this part's lineage."""
        return f"{self.kind}/{record.id}{'/gm' * self.gm_only}"

    def values(self, record: Any) -> dict[str, Any]:
        return {name: getattr(record, name) for name in self.fields}

    def is_empty(self, record: Any) -> bool:
        return not any(getattr(record, name) for name in self.fields)

    def content(self, record: Any) -> bytes:
        """Returns the part as JSON that is the same however a file orders or spaces its keys."""
        values = {name: value for name in self.fields if (value := getattr(record, name))}
        return msgspec.json.encode(values, order="sorted")


def _parts(record_type: type[Struct], *gm_only: str) -> tuple[Part, ...]:
    kind, left_out = record_type.__name__.lower(), ("id", "campaign_id", *gm_only)
    shared = Part(kind, tuple(name for name in record_type.__struct_fields__ if name not in left_out))
    return (shared, Part(kind, gm_only, gm_only=True)) if gm_only else (shared,)


PARTS: dict[type, tuple[Part, ...]] = {
    Character: _parts(Character, "gm_notes"),
    Campaign: _parts(Campaign, "notes", "encounters", "ties", "purse", "stash"),
    Pack: _parts(Pack),
    Page: _parts(Page),
}


def without_gm_part(record: Record) -> Record:
    """Returns a character or campaign as players may have it."""
    hidden = {name for part in PARTS[type(record)] if part.gm_only for name in part.fields}
    fields = msgspec.structs.asdict(record)
    return type(record)(**{name: value for name, value in fields.items() if name not in hidden})


def version_id(content: bytes, parents: Iterable[str]) -> str:
    """Returns a version's id. It follows from the content, so an edit made by hand shows."""
    return hashlib.sha256(content + " ".join(sorted(parents)).encode()).hexdigest()[:16]


def descendant(content: bytes, heads: tuple[str, ...], parents: Parents) -> Lineage:
    """Returns the lineage of content that comes from `heads`. It is a new version only if it has changed."""
    if len(heads) == 1 and version_id(content, parents.get(heads[0], ())) == heads[0]:
        return Lineage(heads[0], ancestry(heads, parents))
    version = version_id(content, heads)
    return Lineage(version, ancestry([version], {**parents, version: heads}))


def ancestry(heads: Iterable[str], parents: Parents) -> dict[str, tuple[str, ...]]:
    """Returns these versions and the nearest of those that they descend from, each with its parents."""
    found: dict[str, tuple[str, ...]] = {}
    queue = list(heads)
    for version in queue:
        if version not in found and len(found) < MOST_VERSIONS:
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
                heads, parents = (named.version,), {named.version: (), **named.parents}
                found[key] = descendant(part.content(record), heads, parents)
                if found[key].version != named.version:
                    plain = msgspec.json.decode(part.content(as_written))
                    found[key] = descendant(msgspec.json.encode(plain, order="sorted"), heads, parents)
    return found
