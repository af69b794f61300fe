"""What every item in a pack has, and how one is found by name."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, TypeVar

from msgspec import Struct

from rolecall.merge.fields import ListItem, Unseen
from rolecall.text import fold


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A named item in a pack, such as a class, weapon or role.

    A sheet keeps its own copy of each entry that it uses, so no change to a pack can break it. Defaults are
    left out when an entry is stored, which makes them part of the format.
    """

    name: str
    text: str = ""
    aliases: tuple[str, ...] = ()
    stand_in: bool = False
    edited: Annotated[tuple[str, ...], Unseen()] = ()  # on a sheet's copy, the fields that were set by hand

    @property
    def is_foe(self) -> bool:
        """Whether it describes an enemy, and so is kept from the players."""
        return False

    @property
    def follows_pack(self) -> bool:
        """Whether a sheet's copy can hold no hand edit, so that an update replaces it whole."""
        return False

    @property
    def known_as(self) -> list[str]:
        """Its name and aliases, folded, with their plurals."""
        return [form for name in (self.name, *self.aliases) for form in _name_forms(name)]

    @property
    def search_text(self) -> str:
        return " ".join([*self.known_as, fold(self.text)])


class HeldEntry(ListItem, frozen=True):
    """An item in one of a sheet's lists that holds its own copy of an entry, and goes by that entry's name.

    A subclass declares `entry` again, with its own type and its rule for merging.
    """

    entry: Entry

    @property
    def name(self) -> str:
        return self.entry.name


E = TypeVar("E", bound=Entry)


def find(entries: Iterable[E], name: str) -> E | None:
    """Returns the entry called `name`, or None. An exact name in any case beats an alias or a plural."""
    wanted, alias_match = fold(name), None
    for entry in entries:
        forms = _name_forms(entry.name)
        if forms[0] == wanted:
            return entry
        if alias_match is None and (wanted in forms or (entry.aliases and wanted in entry.known_as)):
            alias_match = entry
    return alias_match


_PLURAL_ENDINGS = (
    ("person", "people"),
    ("man", "men"),
    ("f", "ves"),
    ("y", "ies"),
    ("ch", "ches"),
    ("", "s"),
)


@lru_cache(maxsize=4096)
def _name_forms(name: str) -> tuple[str, ...]:
    """Returns the folded name with its likely plurals and its spelling without hyphens."""
    name = fold(name)
    plurals = [name.removesuffix(one) + many for one, many in _PLURAL_ENDINGS if name.endswith(one)]
    head, joint, tail = name.partition(" from ")
    return tuple(dict.fromkeys([name, *plurals, f"{head}s{joint}{tail}", name.replace("-", " ")]))
