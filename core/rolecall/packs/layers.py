"""The user's packs, and how they lie over a shipped one."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from rolecall.model import new_id
from rolecall.packs.entries import Entry
from rolecall.packs.schema import fields_of
from rolecall.text import fold


class Pack(Struct, frozen=True, kw_only=True):
    """`content` is of its game's content type. For the tables in `replaces`, the packs below are hidden."""

    id: str = field(default_factory=new_id)
    name: str
    game: str
    replaces: tuple[str, ...] = ()
    content: Any

    def entries(self, table: str) -> tuple[Entry, ...]:
        found: tuple[Entry, ...] = getattr(self.content, table)
        return found

    def with_entries(self, table: str, entries: Iterable[Entry]) -> "Pack":
        return replace(self, content=replace(self.content, **{table: tuple(entries)}))


def overlaid(below: Iterable[Entry], above: Iterable[Entry]) -> tuple[Entry, ...]:
    """An entry takes the place of one with its name. The rest go at the end."""
    return tuple({fold(entry.name): entry for entry in (*below, *above)}.values())


def layered(shipped: Any, packs: Iterable[Pack]) -> Any:
    content = shipped
    for pack in packs:
        tables = {}
        for table in content.__struct_fields__:
            tables[table] = overlaid(
                () if table in pack.replaces else getattr(content, table), pack.entries(table)
            )
        content = replace(content, **tables)
    return content


def after_edit(old: Entry, new: Entry) -> Entry:
    """`new`, which is no longer a stand-in if any of its figures were replaced."""
    wording = ("name", "text", "aliases", "stand_in")
    replaced = any(
        getattr(old, name) != getattr(new, name) for name in old.__struct_fields__ if name not in wording
    )
    return replace(new, stand_in=False) if replaced else new


def entries_in(value: object) -> Iterator[Entry]:
    """The copies of pack entries that a sheet holds."""
    if isinstance(value, Entry):
        yield value
    elif isinstance(value, Struct | tuple):
        for part in (
            value if isinstance(value, tuple) else (getattr(value, f) for f in value.__struct_fields__)
        ):
            if isinstance(part, Struct | tuple):
                yield from entries_in(part)


class EntryUpdater:
    """Finds today's version of an entry that a sheet copied."""

    def __init__(self, content: Struct) -> None:
        listed = list(entries_in(content))
        kinds = {type(entry) for entry in listed}
        # An entry inside another, such as a class's feature, counts where its kind has no table of its own.
        inner = (getattr(entry, slot.name) for entry in listed for slot in fields_of(type(entry)))
        nested = [each for each in entries_in(tuple(inner)) if type(each) not in kinds]
        self._index = {(type(entry), fold(entry.name)): entry for entry in (*nested, *listed)}

    def latest(self, entry: Entry) -> Entry:
        """One that no pack has any more stays as it is."""
        return self._index.get((type(entry), fold(entry.name)), entry)

    def updated(self, value: Any) -> Any:
        if isinstance(value, Entry):
            return self.latest(value)
        if isinstance(value, tuple):
            return tuple(map(self.updated, value))
        if isinstance(value, Struct):
            return replace(
                value, **{name: self.updated(getattr(value, name)) for name in value.__struct_fields__}
            )
        return value
