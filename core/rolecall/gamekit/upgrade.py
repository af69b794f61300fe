"""What a game does to bring its stored data from one format to the next."""

from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]


class Upgrade:
    """Each method changes plain JSON in place, and must put up with a file that was badly edited."""

    def sheet(self, sheet: Json) -> None:
        """Upgrades a whole sheet."""
        self.sheet_fields(sheet)

    def sheet_fields(self, fields: Json) -> None:
        """Upgrades some of a sheet's fields, as a fight's event holds them."""

    def status_fields(self, fields: Json) -> None:
        """Upgrades some or all of the fields of a combatant's status."""

    def pack_content(self, content: Json) -> None:
        """Upgrades the lists of a pack."""


def objects_at(value: Any, *path: str) -> Iterator[Json]:
    """Yields each JSON object at the end of a path of keys, going through every item of a list on the way."""
    if isinstance(value, list):
        for item in value:
            yield from objects_at(item, *path)
    elif isinstance(value, dict):
        yield from objects_at(value.get(path[0]), *path[1:]) if path else (value,)
