"""The user's packs, and how they are layered over a game's shipped content."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct, field

from rolecall.model import new_id
from rolecall.packs.entries import Entry
from rolecall.structs import replace
from rolecall.text import fold


class Pack(Struct, frozen=True, kw_only=True):
    """A user's additions to one game's content, or replacements for it.

    `content` has that game's content type. Each table named in `replaces` hides that table in earlier packs.
    """

    id: str = field(default_factory=new_id)
    name: str
    game: str
    replaces: tuple[str, ...] = ()
    content: Any

    def entries(self, table: str) -> tuple[Entry, ...]:
        found: tuple[Entry, ...] = getattr(self.content, table)
        return found

    def with_entries(self, table: str, entries: Iterable[Entry]) -> "Pack":
        """Returns a copy of the pack in which `table` holds only these entries."""
        return replace(self, content=replace(self.content, **{table: tuple(entries)}))


def overlaid(below: Iterable[Entry], above: Iterable[Entry]) -> tuple[Entry, ...]:
    """Merges two tables. An entry in `above` replaces the one of its name, or else goes at the end."""
    return tuple({fold(entry.name): entry for entry in (*below, *above)}.values())


def layered(shipped: Any, packs: Iterable[Pack]) -> Any:
    """Returns the shipped content with each pack applied over it in turn."""
    content = shipped
    for pack in packs:
        tables = {}
        for table in content.__struct_fields__:
            tables[table] = overlaid(
                () if table in pack.replaces else getattr(content, table), pack.entries(table)
            )
        content = replace(content, **tables)
    return content


def with_changes(pack: Pack, before: Pack, after: Pack) -> Pack:
    """Returns `pack` with whatever differs between `before` and `after`, and with its other edits kept."""
    for table in pack.content.__struct_fields__:
        old, new = ({fold(entry.name): entry for entry in each.entries(table)} for each in (before, after))
        kept = (
            entry for entry in pack.entries(table) if fold(entry.name) in new or fold(entry.name) not in old
        )
        pack = pack.with_entries(
            table, overlaid(kept, (entry for key, entry in new.items() if old.get(key) != entry))
        )
    return pack if before.replaces == after.replaces else replace(pack, replaces=after.replaces)


def after_edit(old: Entry, new: Entry) -> Entry:
    """Returns `new`, no longer marked as a stand-in if anything but its wording differs from `old`."""
    wording = ("name", "text", "aliases", "stand_in")
    replaced = any(
        getattr(old, name) != getattr(new, name) for name in old.__struct_fields__ if name not in wording
    )
    return replace(new, stand_in=False) if replaced else new


def entries_in(value: object) -> Iterator[Entry]:
    """Yields the pack entries held anywhere in a value, such as a sheet's own copies."""
    if isinstance(value, Entry):
        yield value
    elif isinstance(value, Struct | tuple):
        for part in (
            value if isinstance(value, tuple) else (getattr(value, f) for f in value.__struct_fields__)
        ):
            if isinstance(part, Struct | tuple):
                yield from entries_in(part)
